/* No size overflows up to VOLLEY_MAX_ROWS. Plain C, since it matters most on 32-bit wasm. */
#undef NDEBUG
#include "columns.h"
#include "each.h"
#include "ledger.h"

#include <assert.h>

/* A size that wrapped round to a small one would be granted, and then be overrun. */
static void expect_no_memory(volley_kind kind, unsigned with, size_t rows) {
    ledger book = {.largest = 1 << 20};
    const volley_allocator allocator = ledger_allocator(&book);
    volley_store *store = volley_store_create(kind, with, &allocator);
    volley_index *index = volley_index_create(&allocator);
    store->atlas = sample_atlas();
    assert(volley_store_resize(store, 1) == VOLLEY_OK);
    assert(volley_store_resize(store, rows) == VOLLEY_NO_MEMORY && store->count == 1);

    volley_batch batch = volley_store_batch(store);
    batch.count = rows;

    EACH_FIELD(which) { set_column(&batch, which, store_column(store, which), VOLLEY_SHARED); }
    assert(volley_index_build(index, &batch, NULL) == VOLLEY_NO_MEMORY);
    volley_index_destroy(index);
    volley_crowd *crowd = volley_crowd_create(VOLLEY_WITH_NEIGHBORS, 0, 0, &allocator);
    assert(volley_crowd_update(crowd, &batch, NULL) == VOLLEY_NO_MEMORY);
    volley_crowd_destroy(crowd);
    volley_store_destroy(store);
    assert(book.held == 0);
}

static void query_the_largest_batch(void) {
    const volley_shape shape = volley_circle(0, 0, 1);
    volley_batch batch = volley_one(&shape);
    batch.count = VOLLEY_MAX_ROWS;
    uint32_t rows[3];
    volley_rows hits = {rows, 3, 0};
    assert(volley_overlap(&shape, &batch, &hits) == VOLLEY_FULL && rows[2] == 2);
    assert(volley_overlap_first(&shape, &batch, rows) == VOLLEY_OK && rows[0] == 0);

    volley_pair last = {VOLLEY_MAX_ROWS - 2, VOLLEY_MAX_ROWS - 1};
    volley_separation separation;
    assert(volley_separations(&batch, NULL, &last, 1, &separation) == VOLLEY_OK);
    assert(separation.distance == -2);
    volley_pairs pairs = {.items = &last, .capacity = 1};
    assert(volley_overlap_pairs(&batch, NULL, &pairs) == VOLLEY_FULL && last.a == 0 && last.b == 1);
}

int main(void) {
    EACH_KIND(kind) {
        /* Just past each count at which rows of 4 to 256 bytes come to 2^32 bytes. */
        for (uint64_t bytes = 4; bytes <= 256; bytes++) {
            const size_t rows = (size_t)(((uint64_t)1 << 32) / bytes) + 1;
            expect_no_memory(kind, 0, rows);
            expect_no_memory(kind, WITH_EVERYTHING, rows);
        }
        expect_no_memory(kind, 0, VOLLEY_MAX_ROWS);
        expect_no_memory(kind, WITH_EVERYTHING, VOLLEY_MAX_ROWS);
    }
    query_the_largest_batch();
    return 0;
}
