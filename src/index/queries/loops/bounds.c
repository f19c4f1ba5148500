/* Checks a set of queries, and finds their padded bounds. */
#include "index/queries/loops/children.h"
#include "shapes/swept_cores.h"

/* The padding covers a move too small to divide by. */
KERNEL lanes rate_of(lanes move) {
    const lanes least_move = splat(0x1p-62f);
    return divide(splat(1), choose(less(least_move, absolute(move)), move, least_move));
}

/* Returns the lanes that gain by their strip. */
static OUT_OF_LINE mask store_strips(const placed *body, vec2 half, query_bounds *all,
                                     size_t first) {
    const swept_core swept = sweep_core(body);
    const vec2 across = perpendicular(long_axis(&swept));
    const lanes width = swept_shadow(&swept, across);
    store_vector(all->middle_x, all->middle_y, first, swept.middle);
    store_vector(all->across_x, all->across_y, first, across);
    store(all->width + first, width);
    return less(times(width, 4), minimum(half.x, half.y));
}

KERNEL void bound_vector(query_set *set, cursor at, volley_kind kind, size_t first) {
    query_bounds *const all = &set->bounds;
    placed body = load_placed(at, kind, true);
    const uint32_t valid = lane_bits(body.valid) & (uint32_t)low_bits(set->count - first);
    set->valid |= valid << first;
    if (set->purpose == FOR_NEAREST) {
        body.move = vec2_zero();
        body.margin = body.swing = zero();
    }
    upright bounds =
        set->purpose == FOR_CAST ? still_bounds(&body, true) : swept_bounds(&body, true);
    if (set->purpose == FOR_CAST) {
        store_vector(all->rate_x, all->rate_y, first,
                     (vec2){rate_of(body.move.x), rate_of(body.move.y)});
    } else if (set->purpose == FOR_NEAREST) {
        const bool round = body.core == POINT_CORE;
        store(all->radius + first, round ? bounds.half.x : zero());
        bounds.half = round ? vec2_zero() : bounds.half;
    }
    const vec2 half = vec2_grow(bounds.half, place_padding(bounds.middle));
    store_vector(all->min_x, all->min_y, first, vec2_sub(bounds.middle, half));
    store_vector(all->max_x, all->max_y, first, vec2_add(bounds.middle, half));

    const bool always_upright = (body.core == POINT_CORE || body.core == UPRIGHT_BOX_CORE) &&
                                (set->purpose == FOR_NEAREST || !(set->traits & HAS_MOTION));
    if (set->purpose != FOR_CAST && !always_upright) {
        const placed copy = body; /* so that only this branch keeps it in memory */
        set->slanted |= (lane_bits(store_strips(&copy, half, all, first)) & valid) != 0;
    }
    if (set->traits & HAS_FILTER) {
        const filters filter = load_filters(at);
        store(all->layer + first, filter.layer);
        store(all->mask + first, filter.mask);
        store(all->group + first, filter.group);
    }
}

void OWN(bound_queries)(query_set *set) {
    set->valid = 0;
    set->slanted = false;
    if (set->shape != NULL) {
        bound_vector(set, at_shape(set->shape), set->shape->kind, 0);
        return;
    }
    for (size_t first = 0; first < set->count; first += LANES) {
        bound_vector(set, at_row(set->queries, first, 0), set->queries->kind, first);
    }
}
