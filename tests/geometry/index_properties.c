/* The index against the scans, and its order across backends and workers. */
#include "checks.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

#include <stdlib.h>
#include <string.h>

/* Above FULLY_CHECKED rows, scanning every pair takes too long, so SAMPLES rows are scanned. */
enum { FULLY_CHECKED = 1500, SAMPLES = 100, MOST_QUERIES = 24 };

typedef struct indexed {
    const side *rows;
    volley_batch batch;
    volley_index *index;
} indexed;

typedef struct search {
    const volley_index *a, *b;
    const volley_shape *shape;
} search;

/* What the scans answer for one query shape. */
typedef struct answers {
    volley_rows rows, index_order;
    volley_impact impacts[2];
    float limits[3];
    volley_neighbor neighbors[3];
} answers;

static volley_status ask_overlap(const void *context, volley_rows *hits) {
    const search *query = context;
    return volley_index_overlap(query->a, query->shape, hits);
}

static volley_status ask_pairs(const void *context, volley_pairs *hits) {
    const search *query = context;
    return volley_index_pairs(query->a, query->b, hits);
}

static indexed new_indexed(const side *rows, dice *random) {
    return (indexed){rows, lay_out(rows, random), volley_index_create(NULL)};
}

/* It is first filled with fewer rows, which must leave no trace. */
static bool rebuild(const indexed *target, dice *random) {
    const volley_batch earlier = volley_slice(&target->batch, 1, below(random, 40));
    size_t threads = 1 + below(random, 8);
    const volley_workers workers = workers_on(&threads);
    const bool threaded = one_in(random, target->batch.count > FULLY_CHECKED ? 1 : 32);
    const bool reference = strcmp(volley_backend(), "scalar") == 0;
    REQUIRE(target->index != NULL);
    REQUIRE(volley_index_build(target->index, &earlier, NULL) == VOLLEY_OK);
    REQUIRE(volley_index_build(target->index, &target->batch,
                               threaded && !reference ? &workers : NULL) == VOLLEY_OK);
    return true;
}

static int compare_rows(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool scan_for(const volley_shape *shape, const indexed *target, answers *expected) {
    const volley_batch *batch = &target->batch;
    expected->impacts[0] = expected->impacts[1] = no_impact();
    if (oracle_query_faults(shape) != 0) {
        return true;
    }
    expected->rows = room_for_rows(batch->count);
    REQUIRE(volley_overlap(shape, batch, &expected->rows) == VOLLEY_OK);
    for (unsigned options = 0; options < 2; options++) {
        REQUIRE(volley_cast(shape, batch, options, &expected->impacts[options]) == VOLLEY_OK);
    }
    volley_neighbor *neighbors = expected->neighbors;
    REQUIRE(volley_nearest(shape, batch, INFINITY, neighbors) == VOLLEY_OK);
    expected->limits[0] = INFINITY;
    expected->limits[1] = fmaxf(neighbors[0].distance, 0);
    expected->limits[2] = nextafterf(expected->limits[1], 0);
    neighbors[1] = neighbors[0];
    neighbors[2] = neighbors[0].distance > 0 ? no_neighbor() : neighbors[0];
    return true;
}

/* The first call fixes the order that later ones must give. */
static bool answers_shape(const search *query, answers *expected, dice *random) {
    if (oracle_query_faults(query->shape) != 0) {
        volley_rows hits = {NULL, 0, 1};
        volley_neighbor found = {0};
        REQUIRE(names_a_fault(ask_overlap(query, &hits), query->shape) && hits.count == 0);
        REQUIRE(
            names_a_fault(volley_index_nearest(query->a, query->shape, 1, &found), query->shape));
        REQUIRE(found.row == VOLLEY_NO_ROW);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(expected->limits); i++) {
        volley_neighbor found;
        REQUIRE(volley_index_nearest(query->a, query->shape, expected->limits[i], &found) ==
                VOLLEY_OK);
        REQUIRE(same_bits(&found, &expected->neighbors[i], sizeof found));
    }
    if (expected->index_order.items == NULL) {
        const size_t count = expected->rows.count;
        expected->index_order = room_for_rows(count);
        REQUIRE(ask_overlap(query, &expected->index_order) == VOLLEY_OK);
        REQUIRE(expected->index_order.count == count);
        const size_t size = count * sizeof(uint32_t);
        uint32_t *sorted = memcpy(before_guard(size), expected->index_order.items, size);
        qsort(sorted, count, sizeof *sorted, compare_rows);
        REQUIRE(same_bits(sorted, expected->rows.items, size));
    }
    return gives_rows(ask_overlap, query, &expected->index_order, random);
}

static bool answers_casts(const volley_index *index, const volley_batch *queries,
                          const answers *expected) {
    for (unsigned options = 0; options < 2; options++) {
        volley_impact *found = before_guard(queries->count * sizeof *found);
        REQUIRE(volley_index_cast(index, queries, options, found) == VOLLEY_OK);
        for (size_t i = 0; i < queries->count; i++) {
            REQUIRE_THAT(same_bits(&found[i], &expected[i].impacts[options], sizeof *found),
                         "query %zu with options %u finds row %d at %.9g, the scan row %d at %.9g",
                         i, options, (int)found[i].row, (double)found[i].time,
                         (int)expected[i].impacts[options].row,
                         (double)expected[i].impacts[options].time);
        }
    }
    return true;
}

static bool queries_agree(const trial *input, const indexed *target, dice *random) {
    side shapes = input->a;
    shapes.count = shapes.count < MOST_QUERIES ? shapes.count : MOST_QUERIES;
    const volley_batch queries = lay_out_queries(&shapes, random);
    answers expected[MOST_QUERIES] = {0};
    use_best_backend();
    for (size_t i = 0; i < shapes.count; i++) {
        STEP(scan_for(&shapes.rows[i], target, &expected[i]));
    }
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        STEP(rebuild(target, random));
        for (size_t i = 0; i < shapes.count; i++) {
            const search query = {target->index, NULL, &shapes.rows[i]};
            STEP(answers_shape(&query, &expected[i], random));
        }
        STEP(answers_casts(target->index, &queries, expected));
    }
    return true;
}

bool index_queries_equal_scans(const trial *input) {
    dice random = {input->detail};
    const indexed target = new_indexed(&input->b, &random);
    const bool agrees = queries_agree(input, &target, &random);
    volley_index_destroy(target.index);
    return agrees;
}

/* Every listed pair hits, and each sampled row of a has all its pairs. */
static bool samples_agree(const indexed *a, const indexed *b, const volley_pairs *sorted,
                          dice *random) {
    const indexed *second = b != NULL ? b : a;
    for (size_t i = 0; i < sorted->count; i++) {
        const volley_pair pair = sorted->items[i];
        REQUIRE(pair.a < a->rows->count && pair.b < second->rows->count);
        REQUIRE(b != NULL || pair.a < pair.b);
        REQUIRE(i == 0 || compare_pairs(&sorted->items[i - 1], &pair) < 0);
        REQUIRE(volley_test(&a->rows->rows[pair.a], &second->rows->rows[pair.b]));
    }
    volley_rows hits = room_for_rows(second->rows->count);
    for (int sample = 0; sample < SAMPLES && a->rows->count > 0; sample++) {
        const uint32_t row = (uint32_t)below(random, a->rows->count);
        volley_overlap(&a->rows->rows[row], &second->batch, &hits);
        for (size_t i = 0; i < hits.count; i++) {
            const uint32_t other = hits.items[i];
            const bool flipped = b == NULL && other < row;
            const volley_pair pair = {flipped ? other : row, flipped ? row : other};
            REQUIRE_THAT((b == NULL && other == row) || holds_pair(sorted, pair),
                         "the pair (%u, %u) is missing", (unsigned)pair.a, (unsigned)pair.b);
        }
    }
    return true;
}

static bool equals_scan(const indexed *a, const indexed *b, const volley_pairs *found,
                        dice *random) {
    volley_pairs sorted = {.items = before_guard(found->count * sizeof(volley_pair))};
    for (; sorted.count < found->count; sorted.count++) {
        sorted.items[sorted.count] = found->items[sorted.count];
    }
    volley_sort_pairs(sorted.items, sorted.count);
    use_best_backend();
    if (a->batch.count > FULLY_CHECKED || (b != NULL && b->batch.count > FULLY_CHECKED)) {
        return samples_agree(a, b, &sorted, random);
    }
    volley_pairs scanned = growing_pairs();
    volley_overlap_pairs(&a->batch, b != NULL ? &b->batch : NULL, &scanned);
    const bool same = same_pairs(&sorted, &scanned);
    free(scanned.items);
    return same;
}

/* Each part gets just the room that is left, so none can write past the whole. */
static bool parts_join_up(const search *query, const volley_pairs *expected, dice *random) {
    const size_t parts = 1 + below(random, one_in(random, 4) ? 70 : 8);
    volley_pairs joined = {.items = before_guard(expected->count * sizeof(volley_pair))};
    for (size_t part = 0; part < parts; part++) {
        volley_pairs share = {.items = joined.items + joined.count,
                              .capacity = expected->count - joined.count};
        REQUIRE(volley_index_pairs_part(query->a, query->b, part, parts, &share) == VOLLEY_OK);
        joined.count += share.count;
    }
    return same_pairs(&joined, expected);
}

/* b NULL means a against itself. */
static bool pairs_agree(const indexed *a, const indexed *b, uint64_t detail, dice *random) {
    const search query = {a->index, b != NULL ? b->index : NULL, NULL};
    volley_pairs reference = growing_pairs();
    bool agrees = true;
    for (size_t turn = 0; agrees && take_turn(turn, detail); turn++) {
        agrees = rebuild(a, random) && (b == NULL || rebuild(b, random));
        if (agrees && turn == 0) {
            ask_pairs(&query, &reference);
            agrees = equals_scan(a, b, &reference, random);
        } else if (agrees) {
            agrees = gives_pairs(ask_pairs, &query, &reference, random);
        }
        agrees = agrees && parts_join_up(&query, &reference, random);
    }
    free(reference.items);
    return agrees;
}

bool index_pairs_equal_scans(const trial *input) {
    dice random = {input->detail};
    const indexed a = new_indexed(&input->a, &random);
    const indexed b = new_indexed(&input->b, &random);
    const bool swapped = one_in(&random, 2);
    const bool agrees = pairs_agree(&b, NULL, input->detail, &random) &&
                        pairs_agree(swapped ? &b : &a, swapped ? &a : &b, input->detail, &random) &&
                        (a.batch.count > 40 || pairs_agree(&a, &a, input->detail, &random));
    volley_index_destroy(a.index);
    volley_index_destroy(b.index);
    return agrees;
}
