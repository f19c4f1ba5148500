/* Finds stacks, and parts them by their filters. */
#include "index/stacks.h"

#include "index/sample.h"

enum {
    STACK_DEPTH = 128, /* the rows that each lies over */
    TRIED_ROWS = 8,
    RAREST_SHARE = 16 /* a rarer filter would take too many passes to part */
};

static float share_in_reach(float reach, float length) {
    return 2 * reach < length ? 2 * reach / length : 1;
}

bool volley_is_stack(const batch_view *rows, const record *records, size_t count, box extent,
                     size_t row_count) {
    bool is_deep = count > 0 && row_count >= STACK_DEPTH;
    for (uint32_t i = 0; is_deep && i < TRIED_ROWS; i++) {
        volley_shape row;
        (void)volley_read_row(rows, records[scattered_place(i, count)].row, &row);
        const placed body = load_placed(at_shape(&row), row.kind, true);
        const vec2 half = core_of(&body).half;
        const float reach = 2 * (minimum(half.x, half.y) + body.radius + body.margin);
        is_deep = (float)row_count * share_in_reach(reach, extent.max_x - extent.min_x) *
                      share_in_reach(reach, extent.max_y - extent.min_y) >=
                  STACK_DEPTH;
    }
    return is_deep;
}

/* A row's layer and mask, or its group. */
static uint64_t filter_of(const batch_view *rows, uint32_t row, bool by_group) {
    return by_group ? item_of(rows->columns[COLUMN_GROUP], row)
                    : (uint64_t)item_of(rows->columns[COLUMN_LAYER], row) << 32 |
                          item_of(rows->columns[COLUMN_MASK], row);
}

static void part_records(const sorter *sorting, run whole, bool by_group, uint64_t filter) {
    record *const records = sorting->records + whole.first;
    uint32_t alike = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        const record own = records[i];
        records[alike] = sorting->spare[i - alike] = own;
        alike += filter_of(sorting->filtered, own.row, by_group) == filter;
    }
    memcpy(records + alike, sorting->spare, (whole.count - alike) * sizeof *records);
}

static uint32_t count_alike(const sorter *sorting, run whole, bool by_group, uint64_t filter) {
    uint32_t alike = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        alike +=
            filter_of(sorting->filtered, sorting->records[whole.first + i].row, by_group) == filter;
    }
    return alike;
}

static bool part_by(const sorter *sorting, run whole, bool by_group, run parts[2]) {
    for (uint32_t i = 0; i < TRIED_ROWS; i++) {
        const record model = sorting->records[whole.first + scattered_place(i, whole.count)];
        const uint64_t filter = filter_of(sorting->filtered, model.row, by_group);
        const uint32_t alike = count_alike(sorting, whole, by_group, filter);
        if (whole.count - alike <= UNSORTED_ROWS) {
            return false;
        }
        if (alike > UNSORTED_ROWS && alike >= whole.count / RAREST_SHARE) {
            part_records(sorting, whole, by_group, filter);
            parts[0] = (run){whole.first, alike, whole.turn};
            parts[1] = (run){whole.first + alike, whole.count - alike, whole.turn};
            return true;
        }
    }
    return false;
}

bool volley_part_stack(const sorter *sorting, run whole, run parts[2]) {
    return part_by(sorting, whole, false, parts) || part_by(sorting, whole, true, parts);
}
