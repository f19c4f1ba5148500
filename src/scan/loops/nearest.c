/* Passes over the rows that a search for the nearest need not look at. */
#include "narrow/overlap.h"
#include "scan/loops.h"
#include "shapes/filters.h"
#include "shapes/gaps.h"

KERNEL lanes gap_from_shape(const placed *query, vec2 delta, vec2 half) {
    const envelope own = envelope_of(query);
    return gap_from_envelope(&own, delta, half);
}

/* Upright boxes rule out most vectors. Once the filter has had to rule one out, it is tried on
 * every vector, since a branch on the boxes would then often be mispredicted. */
KERNEL size_t skip_rows(const volley_shape *shape, const placed *query, const batch_view *batch,
                        size_t first, size_t count, float limit, volley_kind kind) {
    const vec2 query_half = vec2_grow(upright_half(query, false), splat(LEAST_PADDING));
    const vec2 position = query->position, offset = query->offset;
    const lanes reach = splat(padded_distance(limit));
    const filters filter = load_filters(at_shape(shape));
    /* The box of a query that is small beside the limit is as good as its envelope. */
    const bool is_small = any(less(times(minimum(query_half.x, query_half.y), 64), reach));
    bool is_choosy = false;
    size_t skipped = 0;
    for (; skipped < count; skipped += LANES) {
        const cursor at = at_row(batch, first + skipped, 0);
        const placed body = load_placed(at, kind, false);
        const vec2 delta = vec2_add(from_middle(&body, position), offset),
                   half = upright_half(&body, false);
        mask close = point_near_box(delta, vec2_add(query_half, half), reach);
        if (!is_choosy && LIKELY(!any(close))) {
            continue;
        }
        close = but_not(close, kept_apart(filter, load_filters(at)));
        if (!any(close)) {
            is_choosy = true;
        } else if (is_small ||
                   any(but_not(close, less(reach, gap_from_shape(query, delta, half))))) {
            break;
        }
    }
    return skipped;
}

#define SKIP_PLAIN_ROWS(plain)                                                                     \
    if (batch->kind == VOLLEY_##plain) {                                                           \
        return skip_rows(shape, &query, batch, first, count, limit, VOLLEY_##plain);               \
    }
size_t OWN(skip_far_rows)(const volley_shape *shape, const batch_view *batch, size_t first,
                          size_t count, float limit) {
    const placed query = load_placed(at_shape(shape), shape->kind, false);
    EACH_SEARCHED_KIND(SKIP_PLAIN_ROWS)
    return skip_rows(shape, &query, batch, first, count, limit, batch->kind);
}
