/* Per-pair loops of a circle against ellipses, tapers and polygons, by bounding circle first. */
#include "ellipse.h"

/* Each test takes the circle's centre relative to the row's x, y. */
typedef bool row_test(const shape_rows *shapes, size_t row, float dx, float dy, float radius);

#define UNLIKELY(condition) __builtin_expect(condition, 0)

SPECIALISED bool hits_ellipse(const shape_rows *shapes, size_t row, float dx, float dy,
                              float radius) {
    const volley_store *rows = shapes->store;
    const float a = rows->half_width[row];
    const float b = rows->half_height[row];
    if (!UNLIKELY(within(dx, dy, radius + larger(a, b)))) {
        return false;
    }
    const float x = fabsf(dx * rows->cos[row] + dy * rows->sin[row]);
    const float y = fabsf(dy * rows->cos[row] - dx * rows->sin[row]);
    return reaches_ellipse(x, y, a, b, radius);
}

SPECIALISED bool hits_taper(const shape_rows *shapes, size_t row, float dx, float dy,
                            float radius) {
    const volley_store *rows = shapes->store;
    const float span_x = rows->end_x[row] - rows->x[row];
    const float span_y = rows->end_y[row] - rows->y[row];
    const float start = rows->radius[row] + radius;
    const float end = rows->end_radius[row] + radius;
    if (!UNLIKELY(within(dx, dy, fabsf(span_x) + fabsf(span_y) + larger(start, end)))) {
        return false;
    }
    if (within(dx, dy, start) || within(dx - span_x, dy - span_y, end)) {
        return true;
    }
    /* What is left lies between the tangents. Everything here is scaled by the length squared. */
    const float length_squared = span_x * span_x + span_y * span_y;
    const float narrowing = start - end;
    const float tangent = sqrtf(larger(length_squared - narrowing * narrowing, 0));
    const float along = dx * span_x + dy * span_y;
    const float across = fabsf(dx * span_y - dy * span_x);
    const float on_tangent = along * tangent - across * narrowing;
    return on_tangent > 0 && on_tangent < tangent * length_squared &&
           along * narrowing + across * tangent <= start * length_squared;
}

/* The nearest point is on the side whose line the centre is furthest beyond. */
SPECIALISED bool hits_polygon(const shape_rows *shapes, size_t row, float dx, float dy,
                              float radius) {
    const volley_store *rows = shapes->store;
    if (!UNLIKELY(within(dx, dy, radius + shapes->bounding_radii[rows->geometry[row]]))) {
        return false;
    }
    const polygon_sides *polygon = &shapes->polygons[rows->geometry[row]];
    const float x = dx * rows->cos[row] + dy * rows->sin[row];
    const float y = dy * rows->cos[row] - dx * rows->sin[row];
    const struct polygon_side *nearest = polygon->sides;
    float beyond = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const struct polygon_side *side = &polygon->sides[i];
        const float gap = (x - side->x) * side->along_y - (y - side->y) * side->along_x;
        nearest = gap > beyond ? side : nearest;
        beyond = larger(gap, beyond);
    }
    const float along = (x - nearest->x) * nearest->along_x + (y - nearest->y) * nearest->along_y;
    return beyond == 0 ||
           within(larger(larger(-along, along - nearest->length), 0), beyond, radius);
}

SPECIALISED size_t loop(row_test *test, const scan_rows *input, const sprite *queries,
                        size_t query_count, uint32_t *restrict hits) {
    /* Copies, so that the columns' addresses stay in registers. */
    const volley_store rows = *input->shapes.store;
    const shape_rows shapes = {&rows, input->shapes.polygons, input->shapes.bounding_radii};
    size_t total = 0;
    for (size_t turn = 0; turn < query_count; turn++) {
        const sprite query = queries[turn];
        size_t found = 0;
        for (size_t i = 0; i < rows.count; i++) {
            if (test(&shapes, i, query.x - rows.x[i], query.y - rows.y[i], query.radius)) {
                hits[found++] = (uint32_t)i;
            }
        }
        total += found;
    }
    return total;
}

size_t loop_over_ellipses(const scan_rows *rows, const sprite *queries, size_t query_count,
                          uint32_t *hits) {
    return loop(hits_ellipse, rows, queries, query_count, hits);
}

size_t loop_over_tapers(const scan_rows *rows, const sprite *queries, size_t query_count,
                        uint32_t *hits) {
    return loop(hits_taper, rows, queries, query_count, hits);
}

size_t loop_over_polygons(const scan_rows *rows, const sprite *queries, size_t query_count,
                          uint32_t *hits) {
    return loop(hits_polygon, rows, queries, query_count, hits);
}
