/* Passes over the rows that a search for the nearest need not look at. */
#include "narrow/overlap.h"
#include "scan/loops.h"

KERNEL size_t skip_rows(const placed *query, const batch_view *batch, size_t first, size_t count,
                        float limit, volley_kind kind) {
    const vec2 query_half = vec2_grow(upright_half(query, false), splat(LEAST_PADDING));
    const vec2 position = query->position, offset = query->offset;
    size_t skipped = 0;
    for (; skipped < count; skipped += LANES) {
        const placed body = load_placed(at_row(batch, first + skipped, 0), kind, false);
        if (any(point_near_box(vec2_add(from_middle(&body, position), offset),
                               vec2_add(query_half, upright_half(&body, false)),
                               splat(padded_distance(limit))))) {
            break;
        }
    }
    return skipped;
}

#define SKIP_PLAIN_ROWS(plain)                                                                     \
    if (batch->kind == VOLLEY_##plain) {                                                           \
        return skip_rows(&query, batch, first, count, limit, VOLLEY_##plain);                      \
    }
size_t OWN(skip_far_rows)(const volley_shape *shape, const batch_view *batch, size_t first,
                          size_t count, float limit) {
    const placed query = load_placed(at_shape(shape), shape->kind, false);
    EACH_SEARCHED_KIND(SKIP_PLAIN_ROWS)
    return skip_rows(&query, batch, first, count, limit, batch->kind);
}
