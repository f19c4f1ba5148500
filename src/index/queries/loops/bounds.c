/* Checks a set of queries, and finds their padded bounds. */
#include "index/queries/loops/children.h"
#include "shapes/gaps.h"
#include "shapes/swept_cores.h"

/* The padding covers a move too small to divide by. */
KERNEL lanes rate_of(lanes move) {
    const lanes least_move = splat(0x1p-62f);
    return divide(splat(1), choose(less(least_move, absolute(move)), move, least_move));
}

/* These two return the lanes that gain by what they store. */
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

static OUT_OF_LINE mask store_envelopes(const placed *body, vec2 half, query_set *set,
                                        size_t first) {
    query_bounds *const all = &set->bounds;
    const envelope own = envelope_of(body);
    store_vector(all->axis_x, all->axis_y, first, own.core.axis);
    store_vector(all->core_x, all->core_y, first, own.core.half);
    store(all->rounding + first, own.rounding);
    set->ellipses |= lane_bits(own.is_ellipse) << first;
    return less(splat(set->index->leaf_size), times(minimum(half.x, half.y), 8));
}

KERNEL void bound_vector(query_set *set, cursor at, volley_kind kind, query_purpose purpose,
                         size_t first) {
    query_bounds *const all = &set->bounds;
    placed body = load_in_frame(at, kind, true, set->all->frame);
    const uint32_t valid = lane_bits(body.valid) & (uint32_t)low_bits(set->count - first);
    set->valid |= valid << first;
    if (purpose == FOR_NEAREST) {
        body.move = vec2_zero();
        body.margin = body.swing = zero();
    }
    upright bounds = purpose == FOR_CAST ? still_bounds(&body, true) : swept_bounds(&body, true);
    if (purpose == FOR_NEAREST) {
        const bool round = body.core == POINT_CORE;
        store(all->radius + first, round ? bounds.half.x : zero());
        bounds.half = round ? vec2_zero() : bounds.half;
    }
    if (purpose != FOR_OVERLAP) {
        store_vector(all->x, all->y, first, body.position);
        store_vector(all->offset_x, all->offset_y, first, body.offset);
        store_vector(all->half_x, all->half_y, first, vec2_grow(bounds.half, splat(LEAST_PADDING)));
    }
    vec2 half = vec2_add(vec2_grow(bounds.half, splat(LEAST_PADDING)),
                         vec2_scale(vec2_abs(bounds.middle), splat(PLACE_PADDING)));
    if (purpose == FOR_CAST) {
        const vec2 rate = {rate_of(body.move.x), rate_of(body.move.y)};
        store_vector(all->rate_x, all->rate_y, first, rate);
        store(all->entry_x + first, choose(negative(rate.x), splat_integer(offsetof(node, max_x)),
                                           splat_integer(offsetof(node, min_x))));
        store(all->entry_y + first, choose(negative(rate.y), splat_integer(offsetof(node, max_y)),
                                           splat_integer(offsetof(node, min_y))));
        half = toward(half, rate);
    }
    store_vector(all->min_x, all->min_y, first, vec2_sub(bounds.middle, half));
    store_vector(all->max_x, all->max_y, first, vec2_add(bounds.middle, half));

    const bool always_upright = (body.core == POINT_CORE || body.core == UPRIGHT_BOX_CORE) &&
                                (purpose == FOR_NEAREST || !(set->traits & HAS_MOTION));
    if (purpose != FOR_CAST && !always_upright) {
        const placed copy = body; /* so that only this branch keeps it in memory */
        const mask gains = purpose == FOR_NEAREST ? store_envelopes(&copy, half, set, first)
                                                  : store_strips(&copy, half, all, first);
        set->slanted |= (lane_bits(gains) & valid) != 0;
    }
    if (set->traits & HAS_FILTER) {
        const filters filter = load_filters(at);
        store(all->layer + first, filter.layer);
        store(all->mask + first, filter.mask);
        store(all->group + first, filter.group);
    }
}

static OUT_OF_LINE void bound_any_queries(query_set *set) {
    if (set->shape != NULL) {
        bound_vector(set, at_shape(set->shape), set->shape->kind, set->purpose, 0);
        return;
    }
    for (size_t first = 0; first < set->count; first += LANES) {
        bound_vector(set, at_row(set->queries, first, 0), set->queries->kind, set->purpose, first);
    }
}

void OWN(bound_queries)(query_set *set) {
    set->valid = set->ellipses = 0;
    set->slanted = false;
    if (set->purpose == FOR_CAST && set->shape != NULL && set->shape->kind == PARTICLE_KIND) {
        bound_vector(set, at_shape(set->shape), PARTICLE_KIND, FOR_CAST, 0);
    } else {
        bound_any_queries(set);
    }
}
