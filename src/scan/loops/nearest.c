/* Passes over the rows that a search for the nearest need not look at. */
#include "narrow/overlap.h"
#include "scan/loops.h"

size_t OWN(skip_far_rows)(const volley_shape *shape, const batch_view *batch, size_t first,
                          size_t count, float limit) {
    const placed query = load_placed(at_shape(shape), shape->kind, false);
    const vec2 query_half = vec2_grow(upright_half(&query, false), splat(LEAST_PADDING));
    size_t skipped = 0;
    for (; skipped < count; skipped += LANES) {
        const placed body = load_placed(at_row(batch, first + skipped, 0), batch->kind, false);
        if (any(point_near_box(between_middles(&body, &query),
                               vec2_add(query_half, upright_half(&body, false)),
                               splat(padded_distance(limit))))) {
            break;
        }
    }
    return skipped;
}
