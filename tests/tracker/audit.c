/* Compares a tracker's pairs, events, manifolds and index with what the stateless calls give. */
#undef NDEBUG
#include "audit.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this many rows, trying every pair takes too long, and a new index stands in. */
enum { MOST_SCANNED_ROWS = 2000, AUDITED_QUERIES = 3 };

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static volley_pairs sorted_pairs_of(const volley_index *index) {
    volley_pairs list = {.make_room = volley_pairs_grow};
    assert(volley_index_pairs(index, NULL, &list) == VOLLEY_OK);
    volley_sort_pairs(list.items, list.count);
    return list;
}

static volley_pairs stateless_pairs(const volley_batch *batch) {
    volley_pairs list = {.make_room = volley_pairs_grow};
    if (batch->count <= MOST_SCANNED_ROWS) {
        assert(volley_overlap_pairs(batch, NULL, &list) == VOLLEY_OK);
        return list;
    }
    volley_index *const index = volley_index_create(NULL);
    assert(volley_index_build(index, batch, NULL) == VOLLEY_OK);
    list = sorted_pairs_of(index);
    volley_index_destroy(index);
    return list;
}

static bool lists(const volley_pairs *list, const volley_pair *pairs, size_t count) {
    return list->count == count && same_bytes(list->items, pairs, count * sizeof *pairs);
}

static int compare_pairs(const void *left, const void *right) {
    const volley_pair *const p = left;
    const volley_pair *const q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static uint32_t place_in(const volley_pairs *list, volley_pair pair) {
    const volley_pair *const found =
        list->count > 0 ? bsearch(&pair, list->items, list->count, sizeof pair, compare_pairs)
                        : NULL;
    return found != NULL ? (uint32_t)(found - list->items) : VOLLEY_NO_ROW;
}

static bool events_agree(auditor *own, const volley_tracker *tracker, const volley_pairs *now) {
    for (size_t i = 0; i < now->count; i++) {
        if (tracker->previous[i] != place_in(&own->before, now->items[i])) {
            return false;
        }
        own->began += tracker->previous[i] == VOLLEY_NO_ROW && own->before.count > 0;
        own->lasted += tracker->previous[i] != VOLLEY_NO_ROW;
    }
    size_t ended = 0;
    for (size_t i = 0; i < own->before.count; i++) {
        const volley_pair *const pair = &own->before.items[i];
        if (place_in(now, *pair) == VOLLEY_NO_ROW &&
            (ended == tracker->ended_count || compare_pairs(&tracker->ended[ended++], pair) != 0)) {
            return false;
        }
    }
    own->ended += ended;
    return ended == tracker->ended_count;
}

static bool manifolds_agree(const volley_tracker *tracker, const volley_batch *batch) {
    volley_manifold *const expected = malloc((tracker->count + 1) * sizeof *expected);
    assert(volley_manifolds(batch, NULL, tracker->pairs, tracker->count, expected) == VOLLEY_OK);
    const bool same = same_bytes(tracker->manifolds, expected, tracker->count * sizeof *expected);
    free(expected);
    return same;
}

static bool query_agrees(const volley_index *index, const volley_batch *batch,
                         const volley_shape *shape) {
    volley_neighbor nearest[2];
    volley_impact earliest[2];
    const volley_batch one = volley_one(shape);
    (void)volley_nearest(shape, batch, INFINITY, &nearest[0]);
    (void)volley_index_nearest(index, shape, INFINITY, &nearest[1]);
    (void)volley_cast(shape, batch, 0, &earliest[0]);
    (void)volley_index_cast(index, &one, 0, &earliest[1]);
    return same_bytes(&nearest[0], &nearest[1], sizeof *nearest) &&
           same_bytes(&earliest[0], &earliest[1], sizeof *earliest);
}

/* Each row comes once, and none that is live after one that is not. */
static bool order_agrees(const volley_index *index, const volley_batch *batch) {
    volley_rows order = {malloc((batch->count + 1) * sizeof(uint32_t)), batch->count, 0};
    bool *const seen = calloc(batch->count + 1, sizeof *seen);
    assert(order.items != NULL && seen != NULL);
    bool good = volley_index_order(index, &order) == VOLLEY_OK && order.count == batch->count;
    bool all_live = true;
    for (size_t i = 0; good && i < order.count; i++) {
        const uint32_t row = order.items[i];
        const volley_shape shape = volley_row(batch, row);
        const volley_batch one = volley_one(&shape);
        const bool live = volley_check(&one, NULL) == VOLLEY_OK && shape.layer && shape.mask;
        good = row < batch->count && !seen[row] && (all_live || !live);
        seen[good ? row : 0] = true;
        all_live &= live;
    }
    free(seen);
    free(order.items);
    return good;
}

static bool index_agrees(const volley_tracker *tracker, const volley_batch *batch) {
    const volley_pairs found = sorted_pairs_of(tracker->index);
    bool good = lists(&found, tracker->pairs, tracker->count);
    free(found.items);
    dice random = {tracker->count};
    for (size_t i = 0; good && batch->count > 0 && i < AUDITED_QUERIES; i++) {
        const volley_shape from = volley_row(batch, below(&random, batch->count));
        const volley_shape to = volley_row(batch, below(&random, batch->count));
        const volley_shape ray = volley_ray(from.x, to.y, to.x - from.x, from.y - to.y);
        good = query_agrees(tracker->index, batch, &ray);
    }
    return good;
}

const char *audit(auditor *own, const volley_tracker *tracker, const volley_batch *batch) {
    const volley_pairs now = stateless_pairs(batch);
    const char *fault = NULL;
    if (!lists(&now, tracker->pairs, tracker->count)) {
        fault = "the pairs differ";
    } else if (!events_agree(own, tracker, &now)) {
        fault = "previous or ended is wrong";
    } else if (tracker->manifolds != NULL && !manifolds_agree(tracker, batch)) {
        fault = "the manifolds differ";
    } else if (!index_agrees(tracker, batch)) {
        fault = "the index is out of date";
    } else if (!order_agrees(tracker->index, batch)) {
        fault = "the index's order is wrong";
    }
    free(own->before.items);
    own->before = now;
    return fault;
}

const char *audit_failure(auditor *own, const volley_tracker *tracker) {
    const volley_batch none = volley_circles(0, NULL, NULL, NULL);
    own->before.count = 0;
    return audit(own, tracker, &none);
}

void dismiss(auditor *own) { free(own->before.items); }
