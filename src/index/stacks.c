/* Finds stacks, and parts them into classes of rows that are alike in some columns. */
#include "index/stacks.h"

#include "index/sample.h"

enum {
    DEPTH_A_CLASS = 32, /* with less, a class's leaves would outgrow its rows */
    TRIED_ROWS = 8,
    CLASS_BITS = 8,
    CLASSES = 1 << CLASS_BITS
};

static float share_in_reach(float reach, float length) {
    return 2 * reach < length ? 2 * reach / length : 1;
}

size_t volley_stack_depth(const batch_view *rows, const record *records, size_t count, box extent,
                          size_t row_count) {
    float depth = count > 0 && (rows->given & FILTER_COLUMNS) ? (float)row_count : 0;
    for (uint32_t i = 0; depth >= LEAST_STACK && i < TRIED_ROWS; i++) {
        volley_shape row;
        (void)volley_read_row(rows, records[scattered_place(i, count)].row, &row);
        const placed body = load_placed(at_shape(&row), row.kind, true);
        const vec2 half = core_of(&body).half;
        const float reach = 2 * (minimum(half.x, half.y) + body.radius + body.margin);
        depth =
            minimum(depth, (float)row_count * share_in_reach(reach, extent.max_x - extent.min_x) *
                               share_in_reach(reach, extent.max_y - extent.min_y));
    }
    return depth >= LEAST_STACK ? (size_t)depth : 0;
}

/* Its top bits are the row's class. What its kind does not use may hold anything, and must not sway
 * the order. */
static uint64_t hash_of_row(const batch_view *rows, uint32_t row, uint32_t columns, uint64_t salt) {
    const volley_kind kind = kind_of_row(rows, row);
    uint64_t hash = salt + (has_column(columns, COLUMN_KINDS) ? (uint64_t)kind << 32 : 0);
    FOR_COLUMNS (number, columns & (facts_of(kind).columns | OPTIONAL_COLUMNS)) {
        hash = (hash ^ hash >> 32 ^ item_of(rows->columns[number], row)) *
               UINT64_C(0x9e3779b97f4a7c15);
    }
    return (hash ^ hash >> 32) * (2 * salt + 1) * UINT64_C(0xbf58476d1ce4e5b9);
}

static size_t class_of_hash(uint64_t hash) { return (size_t)(hash >> (64 - CLASS_BITS)); }

/* Counts the rows of each class, and returns how many classes there are; or 0 if the rows differ,
 * but fall in one by chance. */
static size_t count_classes(const sorter *sorting, run whole, uint32_t columns, uint64_t salt,
                            uint32_t counts[CLASSES]) {
    const record *const records = sorting->records + whole.first;
    const uint64_t first = hash_of_row(sorting->rows, records[0].row, columns, salt);
    size_t classes = 0;
    bool differ = false;
    memset(counts, 0, CLASSES * sizeof *counts);
    for (uint32_t i = 0; i < whole.count; i++) {
        const uint64_t hash = hash_of_row(sorting->rows, records[i].row, columns, salt);
        classes += counts[class_of_hash(hash)]++ == 0;
        differ |= hash != first;
    }
    return differ && classes == 1 ? 0 : classes;
}

/* A counting sort, which keeps the order within a class. */
static size_t part_by_columns(const sorter *sorting, run whole, uint32_t columns, size_t depth,
                              run *parts) {
    enum { SALTS = 4 };
    uint32_t places[CLASSES];
    uint64_t salt = 0;
    size_t classes = 0, part_count = 0;
    while (classes == 0 && salt < SALTS) {
        classes = count_classes(sorting, whole, columns, ++salt, places);
    }
    if (classes < 2 || classes > depth / DEPTH_A_CLASS) {
        return SIZE_MAX;
    }
    for (uint32_t i = 0, first = whole.first; i < CLASSES; i++) {
        const uint32_t count = places[i];
        if (count > UNSORTED_ROWS) {
            parts[part_count++] = (run){first, count, whole.turn};
        }
        places[i] = first;
        first += count;
    }
    memcpy(sorting->spare, sorting->records + whole.first, whole.count * sizeof(record));
    for (const record *own = sorting->spare; own < sorting->spare + whole.count; own++) {
        sorting->records[places[class_of_hash(
            hash_of_row(sorting->rows, own->row, columns, salt))]++] = *own;
    }
    return part_count;
}

size_t volley_part_stack(const sorter *sorting, run whole, box extent, run *parts) {
    static const uint32_t tried[] = {1 << COLUMN_LAYER | 1 << COLUMN_MASK, 1 << COLUMN_GROUP,
                                     ALL_COLUMNS - OPTIONAL_COLUMNS + MARGIN_COLUMNS};
    const bool in_one_place = half_perimeter(extent) == 0;
    const size_t depth = in_one_place
                             ? whole.count
                             : volley_stack_depth(sorting->rows, sorting->records + whole.first,
                                                  whole.count, extent, whole.count);
    size_t part_count = SIZE_MAX;
    for (size_t i = 0; depth >= LEAST_STACK && part_count == SIZE_MAX && i < (in_one_place ? 3 : 2);
         i++) {
        part_count = part_by_columns(sorting, whole, tried[i], depth, parts);
    }
    return part_count;
}
