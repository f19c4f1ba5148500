/* Watches the C library's heap itself, through the linker's --wrap. */
#include "each.h"
#include "ledger.h"
#include "world.h"

#include <criterion/criterion.h>

void *real_malloc(size_t size) __asm__("__real_malloc");
void *watched_malloc(size_t size) __asm__("__wrap_malloc");

static size_t requests;
static bool exhausted;

void *watched_malloc(size_t size) {
    requests++;
    return exhausted ? NULL : real_malloc(size);
}

static void expect_no_requests(const world *scene) {
    EACH_CALL(which) {
        answer result = blank_answer(which, &scene->given);
        const size_t before = requests;
        fill_answer(which, &scene->given, &result);
        if (signatures[which].gives == GIVES_PAIRS) {
            volley_sort_pairs(result.items, result.count);
        }
        cr_assert(result.status == VOLLEY_OK && requests == before, "%s", signatures[which].name);
        forget(&result);
    }
    const size_t before = requests;
    cr_assert_eq(volley_index_build(scene->index_a, &scene->a, NULL), VOLLEY_OK);
    cr_assert_eq(requests, before);
}

Test(heap, no_query_and_no_steady_rebuild_touches_it) {
    EACH_KIND(kind_a) {
        EACH_KIND(kind_b) {
            world *scene = world_create(kind_a, kind_b, kind_a < kind_b ? WITH_EVERYTHING : 0, 300);
            EACH_BACKEND { expect_no_requests(scene); }
            world_destroy(scene);
        }
    }
}

/* This also shows that the watch sees the library's requests. */
Test(heap, its_exhaustion_is_reported) {
    world *scene = world_create(VOLLEY_CIRCLE, VOLLEY_CIRCLE, 0, 100);
    volley_index *index = volley_index_create(NULL);
    exhausted = true;
    const bool created = volley_index_create(NULL) || volley_store_create(VOLLEY_CIRCLE, 0, NULL) ||
                         volley_atlas_create(NULL);
    const volley_status built = volley_index_build(index, &scene->a, NULL);
    const volley_status resized = volley_store_resize(scene->store_a, 100000);
    exhausted = false;
    cr_assert(!created && built == VOLLEY_NO_MEMORY && resized == VOLLEY_NO_MEMORY);
    volley_index_destroy(index);
    world_destroy(scene);
}

Test(heap, a_lent_allocator_gets_every_request) {
    ledger book = {0};
    const volley_allocator allocator = ledger_allocator(&book);
    const size_t before = requests;
    volley_store *store = volley_store_create(VOLLEY_OBB, WITH_EVERYTHING, &allocator);
    volley_index *index = volley_index_create(&allocator);
    volley_atlas *atlas = volley_atlas_create(&allocator);
    add_samples(atlas);
    cr_assert_eq(volley_store_resize(store, 5000), VOLLEY_OK);
    const volley_batch batch = volley_store_batch(store);
    cr_assert_eq(volley_index_build(index, &batch, NULL), VOLLEY_OK);
    cr_assert_eq(requests - before, book.requests,
                 "the ledger makes one request for each of its own");
    volley_index_destroy(index);
    volley_store_destroy(store);
    volley_atlas_destroy(atlas);
}
