/* Gathers listed rows. Plain loads beat the CPUs' gather instructions, so this needs no backend. */
#include "batch/pick.h"

enum { MOST_AT_ONCE = 3 };

/* Columns with one step go together, so that each row's offset is worked out once. */
typedef struct column_run {
    const unsigned char *from[MOST_AT_ONCE];
    uint32_t *to[MOST_AT_ONCE];
    size_t width, step;
} column_run;

KERNEL void pick_run(column_run run, size_t width, const size_t *rows, size_t count) {
    size_t done = 0;
    UNROLLED_BY_1 for (; done + 4 <= count; done += 4) {
        size_t at[4];
        UNROLLED for (size_t i = 0; i < 4; i++) { at[i] = rows[done + i] * run.step; }
        UNROLLED for (size_t i = 0; i < width; i++) {
            const unsigned char *const from = run.from[i];
            write_four_items(run.to[i] + done, read_item(from + at[0]), read_item(from + at[1]),
                             read_item(from + at[2]), read_item(from + at[3]));
        }
    }
    if (count % GROUP_ROWS == 0) {
        return;
    }
    const size_t last = rows[count - 1] * run.step;
    const size_t first = done < count ? rows[done] * run.step : last;
    const size_t second = done + 1 < count ? rows[done + 1] * run.step : last;
    UNROLLED for (size_t i = 0; i < width; i++) {
        const uint32_t item = read_item(run.from[i] + last);
        write_four_items(run.to[i] + done, read_item(run.from[i] + first),
                         read_item(run.from[i] + second), item, item);
        UNROLLED_BY_1 for (size_t spare = done + 4; spare % GROUP_ROWS != 0; spare += 4) {
            write_four_items(run.to[i] + spare, item, item, item, item);
        }
    }
}

static void finish_run(column_run *run, const size_t *rows, size_t count) {
    if (run->width == 3) {
        pick_run(*run, 3, rows, count);
    } else if (run->width == 2) {
        pick_run(*run, 2, rows, count);
    } else if (run->width == 1) {
        pick_run(*run, 1, rows, count);
    }
    run->width = 0;
}

void volley_pick_columns(const batch_view *from, uint32_t wanted, const size_t *rows, size_t count,
                         const column_space *to) {
    column_run run = {.width = 0};
    uint32_t *slot = to->items;
    FOR_COLUMNS (number, to->columns) {
        if (has_column(wanted, number)) {
            const size_t step = step_of(from->columns[number]);
            if (run.width == MOST_AT_ONCE || (run.width > 0 && step != run.step)) {
                finish_run(&run, rows, count);
            }
            run.from[run.width] = from->columns[number].data;
            run.to[run.width++] = slot;
            run.step = step;
        }
        slot += to->pitch;
    }
    finish_run(&run, rows, count);
}

/* Returns the columns that those kinds need. The others become zeros. */
static uint32_t keep_present_kinds(batch_view *picked, size_t count) {
    uint32_t seen = 0, needed = OPTIONAL_COLUMNS;
    for (size_t i = 0; i < count; i++) {
        const uint32_t kind = read_item(picked->columns[COLUMN_KINDS].data + i * sizeof kind);
        seen |= 1U << (kind <= KINDS ? kind : 0);
    }
    picked->kinds &= seen;
    UNROLLED for (uint32_t kind = 1; kind <= KINDS; kind++) {
        needed |= has_column(picked->kinds, kind) ? facts_of((volley_kind)kind).columns : 0;
    }
    if (seen == picked->kinds && (seen & (seen - 1)) == 0) {
        take_one_kind(picked, (volley_kind)lowest_bit(seen));
    }
    FOR_COLUMNS (number, picked->given & ~needed & ~(1U << COLUMN_KINDS)) {
        picked->columns[number] = zero_column();
    }
    return needed;
}

void volley_pick_rows(const batch_view *from, const size_t *rows, size_t count,
                      const column_space *space, batch_view *picked) {
    start_view(picked, from, space->columns);
    uint32_t *slot = space->items;
    FOR_COLUMNS (number, space->columns) {
        set_column(picked, number, slot, 0);
        slot += space->pitch;
    }
    uint32_t wanted = picked->given;
    if (from->kind == MIXED_KINDS) {
        volley_pick_columns(from, 1U << COLUMN_KINDS, rows, count, space);
        wanted &= keep_present_kinds(picked, count);
    }
    volley_pick_columns(from, wanted, rows, count, space);
}
