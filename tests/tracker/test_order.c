/* Rows in spatial order: an index's order, and reordering stores and arrays by it. */
#include "../robustness/each.h"
#include "../robustness/ledger.h"
#include "../robustness/world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { ROWS = 5003 };

static uint32_t rows[ROWS + 1];

static void order_rows(const volley_store *store) {
    const volley_batch batch = volley_store_batch(store);
    volley_index *const index = index_of(&batch);
    volley_rows order = {rows, store->count, 0};
    cr_assert_eq(volley_index_order(index, &order), VOLLEY_OK);
    cr_assert_eq(order.count, store->count);
    volley_index_destroy(index);
}

static float path_length(const volley_store *store) {
    float length = 0;
    for (size_t row = 1; row < store->count; row++) {
        length += hypotf(store->x[row] - store->x[row - 1], store->y[row] - store->y[row - 1]);
    }
    return length;
}

Test(order, brings_near_rows_together_with_all_their_columns) {
    EACH_KIND(kind) {
        volley_store *const store = scatter(kind, kind % 2 ? 0 : WITH_EVERYTHING, ROWS, 1);
        volley_store *const original = scatter(kind, kind % 2 ? 0 : WITH_EVERYTHING, ROWS, 1);
        const float *const x = store->x;
        order_rows(store);
        cr_assert_eq(volley_store_reorder(store, rows, ROWS), VOLLEY_OK);
        cr_assert_eq(store->x, x);
        cr_assert_lt(path_length(store), path_length(original) / 5);
        for (size_t row = 0; row < ROWS; row++) {
            bool same = store->id[row] == original->id[rows[row]];
            EACH_FIELD(which) {
                const char *const items = (const char *)store_column(store, which);
                same &= items == NULL ||
                        memcmp(items + row * sizeof(float),
                               (const char *)(store_column(original, which) + rows[row]),
                               sizeof(float)) == 0;
            }
            cr_assert(same, "row %zu", row);
        }
        volley_store_destroy(store);
        volley_store_destroy(original);
    }
}

/* Along one axis: the mean step from row to row in the index's order. */
static float mean_step(const float *places) {
    float sum = 0;
    for (size_t i = 1; i < ROWS; i++) {
        sum += fabsf(places[rows[i]] - places[rows[i - 1]]);
    }
    return sum / ROWS;
}

Test(order, follows_long_bars_across_but_not_short_ones_that_lie_far_apart) {
    for (size_t i = 0; i < 4; i++) {
        const bool upright = i % 2 != 0;
        const bool lengthy = i < 2;
        volley_store *const store = scatter(VOLLEY_AABB, 0, ROWS, i);
        float *const across = upright ? store->x : store->y;
        for (size_t row = 0; row < ROWS; row++) {
            (upright ? store->half_height : store->half_width)[row] = lengthy ? 1000 : 0.5F;
            (upright ? store->half_width : store->half_height)[row] = 0;
        }
        order_rows(store);
        const float ratio = mean_step(upright ? store->y : store->x) / mean_step(across);
        cr_assert(lengthy ? ratio > 50 : ratio > 0.5F && ratio < 2, "case %zu: %g", i,
                  (double)ratio);
        volley_store_destroy(store);
    }
}

Test(order, rows_that_are_in_order_build_the_same_pairs) {
    volley_store *const store = scatter(VOLLEY_CIRCLE, 0, ROWS, 1);
    size_t counts[3];
    for (size_t i = 0; i < 3; i++) {
        const volley_batch batch = volley_store_batch(store);
        volley_index *const index = index_of(&batch);
        counts[i] = count_pairs(index, 0, 1);
        cr_assert_eq(counts[i], counts[0]);
        volley_index_destroy(index);
        order_rows(store);
        cr_assert_eq(volley_store_reorder(store, rows, ROWS), VOLLEY_OK);
    }
    volley_store_destroy(store);
}

Test(order, lists_invalid_rows_last_however_many_they_are) {
    static const size_t counts[] = {1, 16, 17, 31, 300, ROWS};
    for (size_t i = 0; i < 6 * sizeof counts / sizeof *counts; i++) {
        const size_t count = counts[i / 6];
        const size_t period = 1 + i % 3 * (i % 3) * 4;
        volley_store *const store = scatter(i % 2 ? VOLLEY_CIRCLE : VOLLEY_OBB, 0, count, i);
        for (size_t row = 0; row < count; row += period) {
            store->y[row] = NAN;
        }
        order_rows(store);
        cr_assert_eq(volley_store_reorder(store, rows, count), VOLLEY_OK);
        for (size_t row = 0; row < count; row++) {
            cr_assert_eq(isnan(store->y[row]) != 0, row >= count - (count + period - 1) / period);
        }
        volley_store_destroy(store);
    }
}

Test(order, fills_a_short_list_and_no_more) {
    volley_store *const store = scatter(VOLLEY_CIRCLE, 0, 40, 1);
    store->x[3] = store->x[4] = NAN;
    order_rows(store);
    const volley_batch batch = volley_store_batch(store);
    volley_index *const index = index_of(&batch);
    for (size_t capacity = 0; capacity < 40; capacity++) {
        uint32_t items[40];
        items[capacity] = VOLLEY_NO_ROW;
        volley_rows order = {items, capacity, 0};
        cr_assert_eq(volley_index_order(index, &order), VOLLEY_FULL);
        cr_assert(order.count == capacity && items[capacity] == VOLLEY_NO_ROW);
        cr_assert_eq(memcmp(items, rows, capacity * sizeof *rows), 0);
    }
    volley_rows order = {rows, 40, 7};
    cr_assert(volley_index_order(NULL, &order) == VOLLEY_BAD_ARGUMENT && order.count == 0);
    cr_assert_eq(volley_index_order(index, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_index_build(index, NULL, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert(volley_index_order(index, &order) == VOLLEY_OK && order.count == 0);
    volley_index_destroy(index);
    volley_store_destroy(store);
}

Test(order, a_reorder_that_fails_changes_nothing) {
    ledger book = {0};
    const volley_allocator allocator = ledger_allocator(&book);
    volley_store *const store = volley_store_create(VOLLEY_CIRCLE, 0, &allocator);
    cr_assert_eq(volley_store_resize(store, 3), VOLLEY_OK);
    store->x[0] = 1;
    const uint32_t good[] = {2, 0, 1, 3};
    book.fail_at = book.requests + 1;
    cr_assert_eq(volley_store_reorder(store, good, 3), VOLLEY_NO_MEMORY);
    cr_assert_eq(volley_store_reorder(store, (uint32_t[]){2, 0, 2}, 3), VOLLEY_BAD_ROW);
    cr_assert_eq(volley_store_reorder(store, (uint32_t[]){2, 0, 3}, 3), VOLLEY_BAD_ROW);
    cr_assert_eq(volley_store_reorder(store, (uint32_t[]){1, 0}, 2), VOLLEY_BAD_ROW);
    cr_assert_eq(volley_store_reorder(store, good, 4), VOLLEY_BAD_ROW);
    cr_assert_eq(volley_store_reorder(store, NULL, 3), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_store_reorder(NULL, good, 3), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(store->x[0], 1);
    const size_t requests = book.requests;
    cr_assert(volley_store_reorder(store, good, 3) == VOLLEY_OK && store->x[1] == 1);
    cr_assert_eq(book.requests, requests);
    volley_store_destroy(store);
    cr_assert_eq(book.held, 0);
}

Test(order, gathers_items_of_any_size) {
    unsigned char from[5 * 20];
    for (size_t i = 0; i < sizeof from; i++) {
        from[i] = (unsigned char)(i + 1);
    }
    const uint32_t picks[] = {4, 0, 4, 2, 1, 3};
    for (size_t size = 1; size <= 20; size++) {
        unsigned char to[6 * 20 + 1] = {0};
        volley_gather(to, NULL, size, picks, 6);
        volley_gather(to, from, size, NULL, 6);
        volley_gather(NULL, from, size, picks, 6);
        cr_assert_eq(to[0], 0);
        volley_gather(to, from, size, picks, 6);
        for (size_t i = 0; i < 6; i++) {
            cr_assert_eq(memcmp(to + i * size, from + picks[i] * size, size), 0);
        }
        cr_assert_eq(to[6 * size], 0);
    }
}
