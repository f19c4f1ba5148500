/* Outputs take the caller's memory as it is: full buffers, exact fits, no rows, make_room. */
#include "each.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static world *scene;

static void open_scene(void) { scene = world_create(VOLLEY_CIRCLE, VOLLEY_AABB, 0, 150); }
static void close_scene(void) { world_destroy(scene); }

TestSuite(outputs, .init = open_scene, .fini = close_scene);

static void expect_prefixes(call which, arguments given) {
    const char *name = signatures[which].name;
    answer whole = ask(which, &given);
    cr_assert(whole.status == VOLLEY_OK && whole.count > 16, "%s", name);
    for (given.capacity = 0; given.capacity < whole.count + 20; given.capacity++) {
        answer expected = whole;
        if (given.capacity < whole.count) {
            expected.status = VOLLEY_FULL;
            expected.count = given.capacity;
        }
        answer result = ask(which, &given);
        cr_assert(same_answer(&result, &expected) && is_blank_from(&result, result.count),
                  "%s on %s with room for %zu of %zu", name, volley_backend(), given.capacity,
                  whole.count);
        forget(&result);
    }
    forget(&whole);
}

Test(outputs, every_capacity_gets_a_prefix_and_nothing_past_the_count) {
    arguments alone = scene->given;
    alone.b = NULL;
    alone.index_b = NULL;
    EACH_BACKEND {
        EACH_CALL(which) {
            if (is_list(which)) {
                expect_prefixes(which, scene->given);
            }
        }
        expect_prefixes(CALL_OVERLAP_PAIRS, alone);
        expect_prefixes(CALL_INDEX_PAIRS, alone);
    }
}

Test(outputs, bits_past_the_last_row_are_zero) {
    const volley_shape shape = volley_circle(0, 0, 1);
    volley_batch batch = volley_one(&shape);
    const arguments given = {.shape = &shape, .a = &batch, .b = &batch};
    EACH_BACKEND {
        for (batch.count = 0; batch.count <= 200; batch.count++) {
            uint64_t words[4] = {0};
            for (size_t row = 0; row < batch.count; row++) {
                words[row / 64] |= (uint64_t)1 << row % 64;
            }
            const answer expected = {VOLLEY_OK, words, 8, 4, VOLLEY_WORDS(batch.count)};
            answer bits = ask(CALL_OVERLAP_BITS, &given);
            answer rowwise = ask(CALL_OVERLAP_ROWWISE, &given);
            cr_assert(same_answer(&bits, &expected) && same_answer(&rowwise, &expected));
            forget(&bits);
            forget(&rowwise);
        }
    }
}

static void expect_nothing_found(const arguments *given) {
    const volley_impact no_impact = {.row = VOLLEY_NO_ROW, .time = INFINITY};
    const volley_neighbor no_neighbor = {.row = VOLLEY_NO_ROW, .distance = INFINITY};
    EACH_CALL(which) {
        const char *name = signatures[which].name;
        answer result = ask(which, given);
        const void *none =
            signatures[which].gives == GIVES_NEIGHBOR ? (const void *)&no_neighbor : &no_impact;
        cr_assert_eq(result.status, VOLLEY_OK, "%s", name);
        cr_assert(!is_list(which) || result.count == 0, "%s", name);
        cr_assert(result.count == 0 || memcmp(result.items, none, result.item_size) == 0, "%s",
                  name);
        forget(&result);
    }
}

Test(outputs, no_rows_need_no_columns_and_no_buffers) {
    scene->given.pairs = NULL;
    scene->given.pair_count = scene->given.capacity = 0;
    EACH_KIND(kind) {
        scene->a = scene->b = (volley_batch){.kind = kind};
        cr_assert_eq(volley_check(&scene->a, NULL), VOLLEY_OK);
        cr_assert_eq(volley_index_build(scene->index_a, &scene->a, NULL), VOLLEY_OK);
        expect_nothing_found(&scene->given);
    }
}

Test(outputs, an_index_that_was_never_built_is_empty) {
    volley_index *fresh = volley_index_create(NULL);
    scene->a.count = scene->b.count = scene->given.pair_count = 0;
    scene->given.index_a = fresh;
    expect_nothing_found(&scene->given);
    volley_pairs hits = {0};
    cr_assert_eq(volley_index_pairs(scene->index_b, fresh, &hits), VOLLEY_OK);
    cr_assert_eq(volley_index_pairs(fresh, NULL, &hits), VOLLEY_OK);
    const volley_batch queries = volley_one(&scene->shape);
    volley_impact impact;
    cr_assert_eq(volley_index_cast(fresh, &queries, 0, &impact), VOLLEY_OK);
    cr_assert_eq(impact.row, VOLLEY_NO_ROW);
    volley_index_destroy(fresh);
}

static bool grow_by_three(volley_pairs *hits) {
    cr_assert_eq(hits->count, hits->capacity, "make_room was called before the buffer was full");
    hits->capacity += 3;
    hits->items = realloc(hits->items, hits->capacity * sizeof *hits->items);
    return hits->items != NULL;
}

/* Runs a query of its own, as the contract allows. */
static bool grow_and_query(volley_pairs *hits) {
    return count_pairs(scene->index_a, 0, 1) > 0 && grow_by_three(hits);
}

static bool only_pretend(volley_pairs *hits) { return ++*(size_t *)hits->user > 0; }
static bool decline(volley_pairs *hits) { return !only_pretend(hits); }

static void expect_room_is_made(call which, const answer *whole) {
    bool (*const growers[])(volley_pairs *) = {grow_by_three, grow_and_query};
    for (size_t i = 0; i < 2; i++) {
        volley_pairs hits = {.make_room = growers[i]};
        const volley_status status = invoke(which, &scene->given, &hits);
        answer grown = {status, hits.items, sizeof *hits.items, hits.capacity, hits.count};
        cr_assert(same_answer(&grown, whole), "%s", signatures[which].name);
        cr_assert_lt(hits.capacity, hits.count + 3, "room was asked for that no pair needed");
        forget(&grown);
    }
}

Test(outputs, the_ready_make_room_keeps_every_pair_and_its_memory) {
    enum { STACKED = 300, PAIRS = STACKED * (STACKED - 1) / 2 };
    const volley_shape disc = volley_circle(0, 0, 1);
    volley_batch stack = volley_one(&disc);
    stack.count = STACKED;
    volley_pairs hits = {.make_room = volley_pairs_grow, .user = &stack};
    for (int use = 0; use < 2; use++) {
        cr_assert_eq(volley_overlap_pairs(&stack, NULL, &hits), VOLLEY_OK);
        cr_assert(hits.count == PAIRS && hits.capacity < (size_t)2 * PAIRS);
        const volley_pair *next = hits.items;
        for (uint32_t a = 0; a < STACKED; a++) {
            for (uint32_t b = a + 1; b < STACKED; b++, next++) {
                cr_assert(next->a == a && next->b == b);
            }
        }
        const volley_pairs grown = hits;
        cr_assert_eq(volley_overlap_pairs(&stack, NULL, &hits), VOLLEY_OK);
        cr_assert(hits.items == grown.items && hits.capacity == grown.capacity);
        volley_pairs_release(&hits);
        cr_assert(hits.items == NULL && hits.capacity == 0 && hits.count == 0 &&
                  hits.user == &stack);
    }
    volley_pairs_release(&hits);
    volley_pairs_release(NULL);
    hits.capacity = SIZE_MAX / sizeof(volley_pair) / 2 + 1;
    cr_assert(!volley_pairs_grow(&hits) && hits.items == NULL && !volley_pairs_grow(NULL));
}

static void expect_full_without_room(call which, const answer *whole) {
    bool (*const refusers[])(volley_pairs *) = {only_pretend, decline};
    for (size_t i = 0; i < 2; i++) {
        volley_pair items[5];
        size_t calls = 0;
        volley_pairs hits = {items, 5, 0, refusers[i], &calls};
        cr_assert_eq(invoke(which, &scene->given, &hits), VOLLEY_FULL);
        cr_assert(calls == 1 && hits.count == 5, "%s", signatures[which].name);
        cr_assert_arr_eq(items, whole->items, sizeof items);
    }
}

Test(outputs, make_room_is_called_only_when_needed_and_obeyed) {
    EACH_CALL(which) {
        if (signatures[which].gives == GIVES_PAIRS) {
            answer whole = ask(which, &scene->given);
            expect_room_is_made(which, &whole);
            expect_full_without_room(which, &whole);
            forget(&whole);
        }
    }
}

Test(outputs, candidates_can_be_narrowed_in_place) {
    answer apart = ask(CALL_OVERLAP_LISTED, &scene->given);
    volley_pairs hits = {.items = scene->pairs, .capacity = scene->given.pair_count};
    cr_assert_eq(invoke(CALL_OVERLAP_LISTED, &scene->given, &hits), VOLLEY_OK);
    cr_assert(hits.count == apart.count && hits.count < scene->given.pair_count);
    cr_assert_arr_eq(hits.items, apart.items, hits.count * sizeof *hits.items);
    forget(&apart);
}
