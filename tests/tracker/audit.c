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

/* A pair by its rows' ids, the lower first, and its place in its list. */
typedef struct known_pair {
    uint64_t low, high;
    uint32_t place;
} known_pair;

static int compare_pairs(const void *left, const void *right) {
    const known_pair *const p = left;
    const known_pair *const q = right;
    return p->low != q->low ? (p->low > q->low) - (p->low < q->low)
                            : (p->high > q->high) - (p->high < q->high);
}

static known_pair known_at(const volley_pairs *list, size_t place, const uint64_t *ids) {
    const volley_pair pair = list->items[place];
    const uint64_t a = ids != NULL ? ids[pair.a] : pair.a;
    const uint64_t b = ids != NULL ? ids[pair.b] : pair.b;
    return (known_pair){a < b ? a : b, a < b ? b : a, (uint32_t)place};
}

static bool has_ended(const auditor *own, const volley_tracker *tracker, size_t i,
                      volley_pair pair) {
    return i < tracker->ended_count && same_bytes(&tracker->ended[i], &pair, sizeof pair) &&
           (own->handles == NULL || tracker->ended_handles == NULL ||
            (tracker->ended_handles[i].a == own->handles[pair.a] &&
             tracker->ended_handles[i].b == own->handles[pair.b]));
}

/* Rows go by their numbers unless both batches have handles. */
static bool events_agree(auditor *own, const volley_tracker *tracker, const volley_pairs *now,
                         const uint64_t *ids) {
    const size_t old_count = own->before.count;
    known_pair *const old = malloc((old_count + 1) * sizeof *old);
    bool *const lasted = calloc(old_count + 1, sizeof *lasted);
    assert(old != NULL && lasted != NULL);
    for (size_t i = 0; i < old_count; i++) {
        old[i] = known_at(&own->before, i, ids != NULL ? own->ids : NULL);
    }
    qsort(old, old_count, sizeof *old, compare_pairs);
    bool good = true;
    for (size_t i = 0; i < now->count; i++) {
        const known_pair pair = known_at(now, i, own->ids != NULL ? ids : NULL);
        const known_pair *const found = bsearch(&pair, old, old_count, sizeof pair, compare_pairs);
        good &= tracker->previous[i] == (found != NULL ? found->place : VOLLEY_NO_ROW);
        lasted[found != NULL ? found->place : old_count] = true;
        own->began += found == NULL && old_count > 0;
        own->lasted += found != NULL;
    }
    size_t ended = 0;
    for (size_t i = 0; i < old_count; i++) {
        good &= lasted[i] || has_ended(own, tracker, ended++, own->before.items[i]);
    }
    own->ended += ended;
    free(old);
    free(lasted);
    return good && ended == tracker->ended_count;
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

/* The calls for many queries, and the pairs with another index, against an index that is new. */
static bool many_queries_agree(const volley_index *index, const volley_batch *batch,
                               const volley_batch *queries) {
    enum { MOST_NEAREST = 3 };
    volley_index *const fresh[] = {volley_index_create(NULL), volley_index_create(NULL)};
    assert(volley_index_build(fresh[0], batch, NULL) == VOLLEY_OK &&
           volley_index_build(fresh[1], queries, NULL) == VOLLEY_OK);
    const volley_index *const asked[] = {fresh[0], index};
    volley_neighbor nearest[2][(1 + MOST_NEAREST) * AUDITED_QUERIES];
    volley_pairs hits[4] = {0};
    for (size_t i = 0; i < 2; i++) {
        hits[i].make_room = hits[i + 2].make_room = volley_pairs_grow;
        assert(volley_index_nearest_many(asked[i], queries, 0, 0, 1, INFINITY, nearest[i]) ==
               VOLLEY_OK);
        assert(volley_index_nearest_many(asked[i], queries, 0, 0, MOST_NEAREST, INFINITY,
                                         nearest[i] + AUDITED_QUERIES) == VOLLEY_OK);
        assert(volley_index_overlap_many(asked[i], queries, 0, 0, &hits[i]) == VOLLEY_OK);
        assert(volley_index_pairs(fresh[1], asked[i], &hits[i + 2]) == VOLLEY_OK);
    }
    bool good = same_bytes(nearest[0], nearest[1], sizeof *nearest);
    for (size_t i = 0; i < 4; i++) {
        volley_sort_pairs(hits[i].items, hits[i].count);
        good &= lists(&hits[0], hits[i].items, hits[i].count);
    }
    for (size_t i = 0; i < 4; i++) {
        free(hits[i].items);
    }
    volley_index_destroy(fresh[0]);
    volley_index_destroy(fresh[1]);
    return good;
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
    if (batch->count == 0) {
        return good;
    }
    volley_shape discs[AUDITED_QUERIES];
    for (size_t i = 0; i < AUDITED_QUERIES; i++) {
        const volley_shape from = volley_row(batch, below(&random, batch->count));
        const volley_shape to = volley_row(batch, below(&random, batch->count));
        const volley_shape ray = volley_ray(from.x, to.y, to.x - from.x, from.y - to.y);
        discs[i] = volley_circle(from.x, to.y, fabsf(to.x - from.x) / 4);
        good &= query_agrees(tracker->index, batch, &ray) &&
                query_agrees(tracker->index, batch, &discs[i]);
    }
    const volley_batch queries = volley_shapes(AUDITED_QUERIES, discs, 0);
    return good && many_queries_agree(tracker->index, batch, &queries);
}

static uint64_t *copy_of(volley_handles from, size_t count) {
    uint64_t *const copy = from.data != NULL ? malloc((count + 1) * sizeof *copy) : NULL;
    for (size_t row = 0; copy != NULL && row < count; row++) {
        memcpy(&copy[row],
               (const char *)from.data + row * (from.stride > 0 ? from.stride : sizeof *copy),
               sizeof *copy);
    }
    return copy;
}

const char *audit_by_ids(auditor *own, const volley_tracker *tracker, const volley_batch *batch,
                         const uint64_t *ids) {
    const volley_pairs now = stateless_pairs(batch);
    const char *fault = NULL;
    if (!lists(&now, tracker->pairs, tracker->count)) {
        fault = "the pairs differ";
    } else if ((tracker->ended_handles != NULL) != (batch->handle.data != NULL)) {
        fault = "ended_handles does not go with the handles";
    } else if (!events_agree(own, tracker, &now, ids)) {
        fault = "previous or ended is wrong";
    } else if (tracker->manifolds != NULL && !manifolds_agree(tracker, batch)) {
        fault = "the manifolds differ";
    } else if (tracker->index != NULL && !index_agrees(tracker, batch)) {
        fault = "the index is out of date";
    } else if (tracker->index != NULL && !order_agrees(tracker->index, batch)) {
        fault = "the index's order is wrong";
    }
    dismiss(own);
    own->before = now;
    own->ids = copy_of((volley_handles){ids, 0}, batch->count);
    own->handles = copy_of(batch->handle, batch->count);
    return fault;
}

const char *audit(auditor *own, const volley_tracker *tracker, const volley_batch *batch) {
    uint64_t *const handles = copy_of(batch->handle, batch->count);
    const char *const fault = audit_by_ids(own, tracker, batch, handles);
    free(handles);
    return fault;
}

const char *audit_failure(auditor *own, const volley_tracker *tracker) {
    const volley_batch none = volley_circles(0, NULL, NULL, NULL);
    own->before.count = 0;
    return audit(own, tracker, &none);
}

void dismiss(auditor *own) {
    free(own->before.items);
    free(own->ids);
    free(own->handles);
}
