/* Fills tiles. Plain loads beat the CPUs' gather instructions, so this needs no backend. */
#include "batch/tile.h"

void volley_tile_open(tile *own, const batch_view *source) {
    own->resolved = volley_neutral_view;
    own->resolved.kind = source->kind;
    own->resolved.atlas = source->atlas;
    own->resolved.given = source->given;
    own->row_count = source->count;
    size_t feed_count = 0, shared_slot = MOST_COLUMNS;
    bool strided = false;
    FOR_COLUMNS (number, source->given) {
        const column from = source->columns[number];
        const size_t step = step_of(from);
        if (step != 0) {
            own->feeds[feed_count++] = (struct feed){from.data, step, number};
            strided |= step != sizeof(uint32_t);
        } else {
            uint32_t *const slot = own->storage[--shared_slot];
            const uint32_t value = read_item(from.data);
            for (size_t row = 0; row < WORD_ROWS; row++) {
                slot[row] = value;
            }
            set_column(&own->resolved, number, slot, VOLLEY_SHARED);
        }
    }
    own->feed_count = feed_count;
    own->strided = strided;
}

/* Points a feed's column at its storage. The rows that fill up the last group are zero. */
static uint32_t *use_storage(tile *own, size_t feed, size_t count) {
    uint32_t *const slot = own->storage[feed];
    if (count % GROUP_ROWS != 0) {
        memset(slot + count / GROUP_ROWS * GROUP_ROWS, 0, GROUP_ROWS * sizeof *slot);
    }
    set_column(&own->resolved, own->feeds[feed].number, slot, 0);
    return slot;
}

/* The first field of a range of structs waits for memory. The others would leave it idle, so they
 * ask for what lies this many bytes ahead, unless that is 0. */
KERNEL void fetch_ahead(const unsigned char *from, size_t ahead) {
    if (ahead != 0) {
        PREFETCH(from + ahead);
    }
}

/* Fields that lie side by side in a struct, as x and y do, are fetched two to a load. */
static void gather_two(const unsigned char *from, size_t step, size_t ahead, size_t count,
                       uint32_t *first, uint32_t *second) {
    size_t row = 0;
    for (; row + 4 <= count; row += 4) {
        uint64_t rows[4];
        UNROLLED for (size_t i = 0; i < 4; i++) {
            fetch_ahead(from + (row + i) * step, ahead);
            memcpy(&rows[i], from + (row + i) * step, sizeof *rows);
        }
        deinterleave_items(rows, first + row, second + row);
    }
    for (; row < count; row++) {
        first[row] = read_item(from + row * step);
        second[row] = read_item(from + row * step + sizeof *first);
    }
}

static bool side_by_side(const tile *own, size_t feed) {
    const struct feed *const one = &own->feeds[feed], *const next = one + 1;
    return feed + 1 < own->feed_count && next->step == one->step &&
           next->data == one->data + sizeof(uint32_t);
}

const batch_view *volley_tile_columns(tile *own, size_t first, size_t count, uint32_t wanted) {
    const bool more_follow = own->row_count - first - count >= count;
    for (size_t i = 0; i < own->feed_count; i++) {
        const size_t step = own->feeds[i].step;
        const unsigned char *const from = own->feeds[i].data + first * step;
        const size_t ahead = i > 0 && more_follow ? count * step : 0;
        if (!has_column(wanted, own->feeds[i].number)) {
            set_column(&own->resolved, own->feeds[i].number, own->storage[i], VOLLEY_SHARED);
        } else if (step == sizeof(uint32_t) && count % GROUP_ROWS == 0) {
            set_column(&own->resolved, own->feeds[i].number, from, 0);
        } else if (step == sizeof(uint32_t)) {
            memcpy(use_storage(own, i, count), from, count * step);
        } else if (side_by_side(own, i)) {
            gather_two(from, step, ahead, count, use_storage(own, i, count),
                       use_storage(own, i + 1, count));
            i++;
        } else {
            uint32_t *const slot = use_storage(own, i, count);
            UNROLLED_BY_4 for (size_t row = 0; row < count; row++) {
                fetch_ahead(from + row * step, ahead);
                slot[row] = read_item(from + row * step);
            }
        }
    }
    return &own->resolved;
}

/* width feeds with one step, from first on, so that each row's offset is worked out once. spacing
 * is the bytes from one listed row number to the next. */
KERNEL void pick_feeds(tile *own, size_t first, size_t width, const void *rows, size_t spacing,
                       size_t count) {
    const size_t step = own->feeds[first].step;
    const unsigned char *from[3];
    UNROLLED for (size_t i = 0; i < width; i++) {
        from[i] = own->feeds[first + i].data;
        use_storage(own, first + i, count);
    }
    size_t row = 0;
    for (; row + 4 <= count; row += 4) {
        size_t at[4];
        UNROLLED for (size_t i = 0; i < 4; i++) {
            at[i] = read_item((const char *)rows + (row + i) * spacing) * step;
        }
        UNROLLED for (size_t i = 0; i < width; i++) {
            write_four_items(&own->storage[first + i][row], read_item(from[i] + at[0]),
                             read_item(from[i] + at[1]), read_item(from[i] + at[2]),
                             read_item(from[i] + at[3]));
        }
    }
    for (; row < count; row++) {
        const size_t at = read_item((const char *)rows + row * spacing) * step;
        UNROLLED for (size_t i = 0; i < width; i++) {
            own->storage[first + i][row] = read_item(from[i] + at);
        }
    }
}

static bool same_step(const tile *own, size_t feed, size_t other) {
    return other < own->feed_count && own->feeds[other].step == own->feeds[feed].step;
}

KERNEL void pick(tile *own, const void *rows, size_t spacing, size_t count) {
    for (size_t i = 0; i < own->feed_count;) {
        if (same_step(own, i, i + 1) && same_step(own, i, i + 2)) {
            pick_feeds(own, i, 3, rows, spacing, count);
            i += 3;
        } else {
            pick_feeds(own, i++, 1, rows, spacing, count);
        }
    }
}

const batch_view *volley_tile_pick(tile *own, const uint32_t *rows, size_t count) {
    pick(own, rows, sizeof *rows, count);
    return &own->resolved;
}

void volley_tile_pick_pairs(tile *a, tile *b, const volley_pair *pairs, size_t count) {
    pick(a, (const char *)pairs + offsetof(volley_pair, a), sizeof *pairs, count);
    pick(b, (const char *)pairs + offsetof(volley_pair, b), sizeof *pairs, count);
}
