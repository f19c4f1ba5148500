/* Fills tiles with ranges of rows. */
#include "batch/tile.h"

void volley_tile_open(tile *window, const batch_view *source) {
    window->source = source;
    window->capacity = source->kind == MIXED_KINDS ? TILE_ROWS / 2 : TILE_ROWS;
    window->strided = false;
    FOR_COLUMNS (number, source->given) {
        window->strided |= step_of(source->columns[number]) > sizeof(uint32_t);
    }
}

/* Points a column at its slot. The rows that fill up the last group are zero. */
static uint32_t *use_slot(tile *window, size_t number, uint32_t *slot, size_t count) {
    if (count % GROUP_ROWS != 0) {
        memset(slot + count / GROUP_ROWS * GROUP_ROWS, 0, GROUP_ROWS * sizeof *slot);
    }
    set_column(&window->resolved, number, slot, 0);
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

static bool side_by_side(column one, column next) {
    return next.stride == one.stride && next.data == one.data + sizeof(uint32_t);
}

const batch_view *volley_tile_columns(tile *window, size_t first, size_t count, uint32_t wanted) {
    const batch_view *const source = window->source;
    const bool more_follow = source->count - first - count >= count;
    start_view(&window->resolved, source, source->given);
    uint32_t *slot = window->storage;
    for (uint32_t left = source->given; left != 0; slot += window->capacity) {
        const size_t number = lowest_bit(left), step = step_of(source->columns[number]);
        const unsigned char *const from = source->columns[number].data + first * step;
        const size_t ahead = slot != window->storage && more_follow ? count * step : 0;
        left &= left - 1;
        if (!has_column(wanted, number) || step == 0) {
            for (size_t row = 0; has_column(wanted, number) && row < WORD_ROWS; row += 4) {
                const uint32_t item = read_item(from);
                write_four_items(slot + row, item, item, item, item);
            }
            set_column(&window->resolved, number, slot, VOLLEY_SHARED);
        } else if (step == sizeof(uint32_t) && count % GROUP_ROWS == 0) {
            set_column(&window->resolved, number, from, 0);
        } else if (step == sizeof(uint32_t)) {
            memcpy(use_slot(window, number, slot, count), from, count * step);
        } else if (left != 0 &&
                   side_by_side(source->columns[number], source->columns[lowest_bit(left)])) {
            gather_two(from, step, ahead, count, use_slot(window, number, slot, count),
                       use_slot(window, lowest_bit(left), slot + window->capacity, count));
            left &= left - 1;
            slot += window->capacity;
        } else {
            use_slot(window, number, slot, count);
            UNROLLED_BY_4 for (size_t row = 0; row < count; row++) {
                fetch_ahead(from + row * step, ahead);
                slot[row] = read_item(from + row * step);
            }
        }
    }
    return &window->resolved;
}
