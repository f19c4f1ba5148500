/* The keys of a vector of boxes, from place first on: the least time or distance at which a query
 * could find something in each. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_KEYS_H
#define VOLLEY_INDEX_QUERIES_LOOPS_KEYS_H

#include "index/queries/loops/stack.h"
#include "shapes/gaps.h"

/* ---- Casts ---- */

/* The padding keeps whatever is hit from being left as early as LEAST_KEY. */
KERNEL lanes time_in_slabs(vec2 entry, vec2 leaving, size_t first) {
    const lanes time = maximum(maximum(entry.x, entry.y), splat(LEAST_KEY));
    return choose(less(minimum(leaving.x, leaving.y), time), splat(NO_KEY),
                  with_places(time, first));
}

/* The sides of a box that a cast enters by and leaves by, as places among a node's or a leaf's
 * bounds, and the query's own sides that meet them. A missing child is so left before it is
 * entered. */
typedef struct slabs {
    size_t entry_x, entry_y, exit_x, exit_y;
    vec2 front, back, rate;
} slabs;

KERNEL slabs slabs_of(const query_bounds *all, size_t query, query_purpose purpose) {
    _Static_assert(offsetof(node, max_y) == offsetof(leaf_bounds, max_y), "they share a layout");
    if (purpose != FOR_CAST) {
        return (slabs){0};
    }
    const size_t entry_x = all->entry_x[query], entry_y = all->entry_y[query];
    return (slabs){entry_x,
                   entry_y,
                   offsetof(node, min_x) + offsetof(node, max_x) - entry_x,
                   offsetof(node, min_y) + offsetof(node, max_y) - entry_y,
                   vec2_at(all->max_x, all->max_y, query),
                   vec2_at(all->min_x, all->min_y, query),
                   vec2_at(all->rate_x, all->rate_y, query)};
}

KERNEL lanes time_to_boxes(const slabs *path, const void *bounds, size_t first) {
    const char *const sides = (const char *)bounds + first * sizeof(float);
    const vec2 entry = {load(sides + path->entry_x), load(sides + path->entry_y)};
    const vec2 leaving = {load(sides + path->exit_x), load(sides + path->exit_y)};
    return time_in_slabs(vec2_multiply(vec2_sub(entry, path->front), path->rate),
                         vec2_multiply(vec2_sub(leaving, path->back), path->rate), first);
}

/* ---- Boxes from the query's middle ---- */

typedef struct near_boxes {
    vec2 delta, half;
    lanes radius; /* rounds them, for the nearest */
} near_boxes;

KERNEL near_boxes near_rows(const query_set *set, size_t query, cursor at, volley_kind kind,
                            bool extras, query_purpose purpose) {
    const query_bounds *const all = &set->bounds;
    placed body = load_in_frame(at, kind, extras, set->all->frame);
    body.position = vec2_sub(body.position, vec2_at(all->x, all->y, query));
    const upright bounds = swept_bounds(&body, extras);
    const vec2 delta = vec2_sub(bounds.middle, vec2_at(all->offset_x, all->offset_y, query));
    return purpose == FOR_NEAREST && body.core == POINT_CORE
               ? (near_boxes){delta, vec2_zero(), times(bounds.half.x, 1 + SUPPORT_PADDING)}
               : (near_boxes){delta, bounds.half, zero()};
}

KERNEL lanes time_to_rows(const query_bounds *all, size_t query, const near_boxes *rows,
                          size_t first) {
    const vec2 rate = vec2_at(all->rate_x, all->rate_y, query);
    const vec2 middle = vec2_multiply(rows->delta, rate);
    const vec2 half = vec2_multiply(vec2_add(rows->half, vec2_at(all->half_x, all->half_y, query)),
                                    vec2_abs(rate));
    return time_in_slabs(vec2_sub(middle, half), vec2_add(middle, half), first);
}

/* ---- The nearest ---- */

static OUT_OF_LINE lanes gap_from_query(const query_set *set, size_t query, vec2 delta, vec2 half) {
    const query_bounds *const all = &set->bounds;
    const envelope own = {
        {vec2_at(all->axis_x, all->axis_y, query), vec2_at(all->core_x, all->core_y, query)},
        splat(all->rounding[query]),
        set->ellipses >> query & 1 ? all_lanes() : no_lanes()};
    return gap_from_envelope(&own, delta, half);
}

/* apart is how far the boxes are from the query's along each axis. A missing child's gap may be
 * NaN, which the maximum drops. */
KERNEL lanes least_distance(const query_set *set, size_t query, vec2 apart, near_boxes boxes,
                            size_t first, bool plain) {
    lanes distance = subtract(square_root(length_squared(vec2_max(apart, vec2_zero()))),
                              splat(set->bounds.radius[query]));
    if (!plain && set->slanted) {
        distance = maximum(gap_from_query(set, query, boxes.delta, boxes.half), distance);
    }
    return with_places(clamp(subtract(distance, boxes.radius), splat(LEAST_KEY), splat(NO_KEY)),
                       first);
}

KERNEL lanes distance_to_rows(const query_set *set, size_t query, const near_boxes *rows,
                              size_t first, bool plain) {
    const vec2 half = vec2_add(rows->half, vec2_at(set->bounds.half_x, set->bounds.half_y, query));
    return least_distance(set, query, vec2_sub(vec2_abs(rows->delta), half), *rows, first, plain);
}

KERNEL lanes distance_to_boxes(const query_set *set, size_t query, children boxes, size_t first,
                               bool plain) {
    const query_bounds *const all = &set->bounds;
    const vec2 apart = vec2_max(vec2_sub(boxes.low, vec2_at(all->max_x, all->max_y, query)),
                                vec2_sub(vec2_at(all->min_x, all->min_y, query), boxes.high));
    const vec2 half = vec2_half(vec2_sub(boxes.high, boxes.low));
    const vec2 low = vec2_sub(vec2_sub(boxes.low, vec2_at(all->x, all->y, query)),
                              vec2_at(all->offset_x, all->offset_y, query));
    return least_distance(set, query, apart, (near_boxes){vec2_add(low, half), half, zero()}, first,
                          plain);
}

#endif
