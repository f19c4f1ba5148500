/* The prefilter for rows of mixed kinds, and for fields of structs.
 *
 * Fields that lie together are loaded four at a time and transposed, a word of rows at once. One
 * test then serves all the kinds that lie about their x, y, as discs. Each other kind has a pass of
 * its own, in the words that hold it. */
#include "batch/view.h"
#include "scan/loops/rough.h"

enum {
    QUAD_FIELDS = 4,
    QUAD_BYTES = QUAD_FIELDS * sizeof(float),
    MOST_LOOSE_COLUMNS = COLUMNS - 2 /* none of the filter, and a spare */
};

/* Some fields of a struct, within QUAD_BYTES of the first. */
typedef struct field_quad {
    const unsigned char *first;
    size_t step;
    uint32_t *to[QUAD_FIELDS]; /* the spare column, for a field that is not wanted */
} field_quad;

typedef struct loose_rows {
    alignas(64) uint32_t items[MOST_LOOSE_COLUMNS][WORD_ROWS];
    batch_view word; /* what is not plain is in items, as if shared */
    field_quad quads[MOST_LOOSE_COLUMNS];
    size_t quad_count, column_count;
    uint32_t others; /* a bit for each kind that a row may have, and that is not centred */
} loose_rows;

KERNEL bool is_centred(uint32_t kind) { return facts_of((volley_kind)kind).centred; }

/* ---- Reading ---- */

static uint32_t *take_loose_column(loose_rows *rows, size_t number) {
    uint32_t *const items = rows->items[++rows->column_count];
    set_column(&rows->word, number, items, VOLLEY_SHARED);
    return items;
}

static void repeat_item(loose_rows *rows, size_t number, uint32_t item) {
    uint32_t *const items = take_loose_column(rows, number);
    UNROLLED for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        store(items + i, splat_integer(item));
    }
}

/* Starts at the lowest field that is left, and returns the columns that it takes. */
static uint32_t plan_quad(loose_rows *rows, const batch_view *batch, uint32_t left) {
    column lowest = batch->columns[lowest_bit(left)];
    FOR_COLUMNS (number, left) {
        lowest = (uintptr_t)batch->columns[number].data < (uintptr_t)lowest.data
                     ? batch->columns[number]
                     : lowest;
    }
    uint32_t *const spare = rows->items[0], taken = 0;
    field_quad *const quad = &rows->quads[rows->quad_count++];
    *quad = (field_quad){lowest.data, lowest.stride, {spare, spare, spare, spare}};
    FOR_COLUMNS (number, left) {
        const uintptr_t offset = (uintptr_t)batch->columns[number].data - (uintptr_t)lowest.data;
        if (offset < QUAD_BYTES && offset % sizeof(float) == 0 &&
            batch->columns[number].stride == lowest.stride) {
            uint32_t **const to = &quad->to[offset / sizeof(float)];
            *to = *to == spare ? take_loose_column(rows, number) : *to;
            set_column(&rows->word, number, *to, VOLLEY_SHARED);
            taken |= 1U << number;
        }
    }
    return taken;
}

static void plan_loose_rows(loose_rows *rows, const batch_view *batch) {
    const uint32_t sizes = POSITION_COLUMNS | 1 << COLUMN_RADIUS | HALF_COLUMNS;
    const uint32_t kinds = kinds_of_view(batch);
    uint32_t wanted = sizes | MOTION_COLUMNS | MARGIN_COLUMNS | 1 << COLUMN_KINDS, strided = 0;
    rows->others = 0;
    UNROLLED for (uint32_t kind = 1; kind <= KINDS; kind++) {
        if (has_column(kinds, kind) && !is_centred(kind)) {
            rows->others |= 1U << kind;
            wanted |= facts_of((volley_kind)kind).columns | TURN_COLUMNS;
        }
    }
    rows->word = *batch;
    rows->quad_count = rows->column_count = 0;
    FOR_COLUMNS (number, sizes & ~batch->given) {
        rows->word.columns[number] = zero_column();
    }
    if (batch->kind != MIXED_KINDS) {
        repeat_item(rows, COLUMN_KINDS, batch->kind);
    }
    FOR_COLUMNS (number, wanted & batch->given) {
        const size_t step = step_of(batch->columns[number]);
        strided |= (uint32_t)(step > sizeof(float)) << number;
        rows->word.columns[number].stride = 0;
        if (step == 0) {
            repeat_item(rows, number, item_of(batch->columns[number], 0));
        }
    }
    while (strided != 0) {
        strided -= plan_quad(rows, batch, strided);
    }
}

/* A quad of the last rows might reach past its column, so those are read field by field. */
static OUT_OF_LINE void read_last_fields(const loose_rows *rows, const field_quad *quad,
                                         size_t row) {
    for (size_t field = 0; field < QUAD_FIELDS; field++) {
        const unsigned char *const from = quad->first + row * quad->step + field * sizeof(float);
        for (size_t i = WORD_ROWS - LANES; quad->to[field] != rows->items[0] && i < WORD_ROWS;
             i++) {
            quad->to[field][i] = read_item(from + i * quad->step);
        }
    }
}

KERNEL void transpose_fields(const field_quad *quad, size_t row, size_t count, size_t fields_used) {
    uint32_t *const to[] = {quad->to[0], quad->to[1], quad->to[2], quad->to[3]};
    const size_t step = quad->step;
    const unsigned char *next = quad->first + row * step;
    UNROLLED_BY_1 for (size_t i = 0; i < count; i += LANES, next += LANES * step) {
        const void *from[LANES];
        lanes fields[QUAD_FIELDS];
        UNROLLED for (size_t lane = 0; lane < LANES; lane++) { from[lane] = next + lane * step; }
        gather_quads(from, 0, fields);
        UNROLLED for (size_t field = 0; field < fields_used; field++) {
            store(to[field] + i, fields[field]);
        }
    }
}

static OUT_OF_LINE void transpose_word(const loose_rows *rows, size_t row, bool is_last) {
    const size_t whole = is_last ? WORD_ROWS - LANES : WORD_ROWS;
    for (const field_quad *quad = rows->quads; quad < rows->quads + rows->quad_count; quad++) {
        if (quad->to[2] == quad->to[3]) {
            transpose_fields(quad, row, whole, 2);
        } else {
            transpose_fields(quad, row, whole, QUAD_FIELDS);
        }
        if (is_last) {
            read_last_fields(rows, quad, row);
        }
    }
}

/* ---- Testing ---- */

/* For any other kind the answer means nothing. A turn keeps a row within its disc. */
KERNEL mask centred_might_hit(const placed *query, cursor at, bool round, bool extras) {
    const vec2 half = {read_column(at, COLUMN_HALF_WIDTH), read_column(at, COLUMN_HALF_HEIGHT)};
    lanes size = choose(same_bits(read_column(at, COLUMN_KINDS), splat_integer(PARTICLE_KIND)),
                        read_column(at, COLUMN_RADIUS), taxicab_length(half));
    if (extras) {
        const vec2 move = {read_column(at, COLUMN_MOVE_X), read_column(at, COLUMN_MOVE_Y)};
        size = add(times(size, 1 + 2 * TURN_PADDING),
                   add(taxicab_length(move), read_column(at, COLUMN_MARGIN)));
    }
    const placed disc =
        circle_from((vec2){read_column(at, COLUMN_X), read_column(at, COLUMN_Y)}, size);
    return might_hit(query, &disc, round ? BY_DISC : BY_TURNED_BOX);
}

KERNEL uint64_t pass_of_kind(const placed *query, const batch_view *word, size_t row,
                             volley_kind kind) {
    const lanes wanted = splat_integer(kind);
    const bool by_entries =
        needs_atlas(kind) && word->atlas->unusual_end > 0 && has_unusual_reach(word, row);
    uint64_t bits = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        const cursor at = at_row(word, row, i);
        placed body;
        if (needs_atlas(kind)) {
            load_as_discs(&body, at, by_entries, true);
        } else {
            load_into(&body, at, kind, true);
        }
        bits |= (uint64_t)lane_bits(both(same_bits(read_column(at, COLUMN_KINDS), wanted),
                                         might_hit(query, &body, BY_TURNED_BOX_WITH_EXTRAS)))
                << i;
    }
    return bits;
}

KERNEL bool has_any_kind(lanes seen, uint32_t kinds) {
    return !every(no_common_bits(seen, splat_integer(kinds)));
}

#define PASS_OF_KIND(name, kind)                                                                   \
    if (!is_centred(kind) && has_any_kind(seen, rows->others & 1U << (kind))) {                    \
        bits |= pass_of_kind(&query, &rows->word, row, kind);                                      \
    }
static OUT_OF_LINE uint64_t others_might_hit(const probe *around, const loose_rows *rows,
                                             size_t row, const lanes *kinds) {
    const placed query = probe_in_lanes(around);
    const lanes seen = *kinds;
    uint64_t bits = 0;
    EACH_KIND(PASS_OF_KIND)
    return bits;
}

KERNEL uint64_t word_might_hit(const probe *around, const loose_rows *rows, size_t row, bool round,
                               bool extras) {
    const placed query = probe_in_lanes(around);
    uint64_t bits = 0;
    lanes seen = zero();
    UNROLLED_BY_1 for (size_t group = 0; group < WORD_ROWS; group += GROUP_ROWS) {
        mask passed[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const cursor at = at_row(&rows->word, row, group + i * LANES);
            passed[i] = centred_might_hit(&query, at, round, extras);
            seen = with_bit(seen, read_column(at, COLUMN_KINDS));
        }
        bits |= (uint64_t)group_bits(pack_group(passed)) << group;
    }
    if (has_any_kind(seen, rows->others)) {
        const lanes kinds = seen;
        bits |= others_might_hit(around, rows, row, &kinds);
    }
    return bits;
}

size_t OWN(prefilter_loose)(const prefilter_job *job, const batch_view *batch, size_t count,
                            uint32_t first_row, word_list *found) {
    loose_rows rows;
    plan_loose_rows(&rows, batch);
    const bool extras = (job->batch_traits & HAS_EXTRAS) != 0;
    size_t words = found->count, done = 0;
    for (; done < count && words < LIST_WORDS; done += WORD_ROWS) {
        const size_t row = first_row + done;
        if (rows.quad_count > 0) {
            transpose_word(&rows, row, batch->count - row <= WORD_ROWS + 1);
        }
        const uint64_t bits = extras ? word_might_hit(&job->around, &rows, row, false, true)
                              : job->around.round
                                  ? word_might_hit(&job->around, &rows, row, true, false)
                                  : word_might_hit(&job->around, &rows, row, false, false);
        if (done == 0 && count_bits(bits) >= CROWDED_WORD) {
            break;
        }
        words = note_word(found, words, bits, (uint32_t)row);
    }
    found->count = words;
    return done;
}
