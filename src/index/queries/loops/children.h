/* One query against the children of a node, or the rows of a leaf, by their bounds. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_CHILDREN_H
#define VOLLEY_INDEX_QUERIES_LOOPS_CHILDREN_H

#include "index/queries/loops.h"
#include "shapes/filters.h"

/* Below, plain says that is_plain_set holds. */

/* Boxes, rounded by radius, and those that the filter rules out. */
typedef struct children {
    vec2 low, high;
    lanes radius;
    mask excluded;
} children;

KERNEL vec2 vec2_at(const float *x, const float *y, size_t place) {
    return vec2_splat(x[place], y[place]);
}

KERNEL void store_vector(float *x, float *y, size_t first, vec2 value) {
    store(x + first, value.x);
    store(y + first, value.y);
}

/* A value with its lowest bits given over to a place among count, a power of two. */
KERNEL lanes key_with(lanes value, lanes place, uint32_t count) {
    return add_integers(common_bits(value, splat_integer(0U - count)), place);
}

KERNEL lanes distance_between_boxes(vec2 a_low, vec2 a_high, vec2 b_low, vec2 b_high) {
    const vec2 apart = vec2_max(vec2_sub(a_low, b_high), vec2_sub(b_low, a_high));
    return square_root(length_squared(vec2_max(apart, vec2_zero())));
}

KERNEL filters query_filters(const query_bounds *all, size_t query) {
    return splat_filters(all->layer[query], all->mask[query], all->group[query]);
}

KERNEL children children_of(const query_set *set, size_t query, const node *parent, size_t first,
                            bool plain) {
    children boxes = {{load(parent->min_x + first), load(parent->min_y + first)},
                      {load(parent->max_x + first), load(parent->max_y + first)},
                      zero(),
                      no_lanes()};
    if (!plain && (set->traits & HAS_FILTER)) {
        const filters joined = {load(parent->layer + first), load(parent->mask + first),
                                load(parent->group + first)};
        boxes.excluded = kept_apart(query_filters(&set->bounds, query), joined);
    }
    return boxes;
}

/* A row's corners are rounded to the world's grid. For a row that matters, the padding of the query
 * and of the limit covers that. */
KERNEL children rows_of_kind(cursor at, volley_kind kind, bool extras, query_purpose purpose) {
    const placed body = load_placed(at, kind, extras);
    if (purpose == FOR_NEAREST && body.core == POINT_CORE) {
        return (children){body.position, body.position, upright_half(&body, false).x, no_lanes()};
    }
    const upright bounds = swept_bounds(&body, extras);
    return (children){vec2_sub(bounds.middle, bounds.half), vec2_add(bounds.middle, bounds.half),
                      zero(), no_lanes()};
}

#define ROWS_OF_KIND(name, its_kind)                                                               \
    if (!keeps_bounds(its_kind) && all->columns.kind == (its_kind)) {                              \
        return extras ? rows_of_kind(at, its_kind, true, purpose)                                  \
                      : rows_of_kind(at, its_kind, false, purpose);                                \
    }
KERNEL children rows_of_any_kind(const leaves *all, size_t leaf, cursor at, bool extras,
                                 query_purpose purpose) {
    EACH_KIND(ROWS_OF_KIND)
    const leaf_bounds *const rows = kept_bounds_of(all, leaf);
    return (children){{load(rows->min_x + at.offset), load(rows->min_y + at.offset)},
                      {load(rows->max_x + at.offset), load(rows->max_y + at.offset)},
                      zero(),
                      no_lanes()};
}

KERNEL children rows_of(const query_set *set, size_t query, size_t leaf, size_t first,
                        query_purpose purpose) {
    const leaves *const all = &set->all;
    const cursor at = at_leaf(&all->columns, leaf * all->stride, first, false);
    const bool extras = purpose != FOR_NEAREST && (all->traits & HAS_EXTRAS);
    children boxes = rows_of_any_kind(all, leaf, at, extras, purpose);
    if (set->traits & HAS_FILTER) {
        boxes.excluded = kept_apart(query_filters(&set->bounds, query), load_filters(at));
    }
    return boxes;
}

/* How far the boxes lie outside a slanted query's strip. */
KERNEL lanes outside_strip(const query_bounds *all, size_t query, const children *boxes) {
    const vec2 across = vec2_at(all->across_x, all->across_y, query);
    const vec2 middle = vec2_at(all->middle_x, all->middle_y, query);
    const vec2 twice_delta = vec2_add(vec2_sub(boxes->low, middle), vec2_sub(boxes->high, middle));
    const vec2 size = vec2_sub(boxes->high, boxes->low);
    const lanes twice_extent =
        add(dot(size, vec2_abs(across)), times(taxicab_length(size), SIZE_PADDING));
    return subtract(times(subtract(absolute(dot(twice_delta, across)), twice_extent), 0.5f),
                    splat(all->width[query]));
}

KERNEL mask touches(const query_set *set, size_t query, const children *boxes, bool plain) {
    const query_bounds *const all = &set->bounds;
    mask meet = both(vec2_within(boxes->low, vec2_at(all->max_x, all->max_y, query)),
                     vec2_within(vec2_at(all->min_x, all->min_y, query), boxes->high));
    if (!plain && set->slanted) {
        meet = but_not(meet, positive(outside_strip(all, query, boxes)));
    }
    return plain ? meet : but_not(meet, boxes->excluded);
}

/* The least time or distance at which the query could find something, or NO_KEY. */
KERNEL lanes least_value(const query_set *set, size_t query, const children *boxes,
                         query_purpose purpose, bool plain) {
    const query_bounds *const all = &set->bounds;
    const vec2 low = vec2_at(all->min_x, all->min_y, query);
    const vec2 high = vec2_at(all->max_x, all->max_y, query);
    if (purpose == FOR_CAST) {
        const vec2 to_low = vec2_sub(boxes->low, high), to_high = vec2_sub(boxes->high, low);
        const vec2 rate = vec2_at(all->rate_x, all->rate_y, query);
        const vec2 one = {multiply(to_low.x, rate.x), multiply(to_low.y, rate.y)};
        const vec2 other = {multiply(to_high.x, rate.x), multiply(to_high.y, rate.y)};
        const vec2 entry = vec2_min(one, other), leaving = vec2_max(one, other);
        const lanes time = maximum(maximum(entry.x, entry.y), zero());
        /* A missing child's bounds are inside out, which a slab cannot tell. */
        const mask missed =
            either(less(minimum(leaving.x, leaving.y), time), less(boxes->high.x, boxes->low.x));
        return maximum(time,
                       only_if(plain ? missed : either(missed, boxes->excluded), splat(NO_KEY)));
    }
    lanes distance = subtract(distance_between_boxes(boxes->low, boxes->high, low, high),
                              splat(all->radius[query]));
    if (!plain && set->slanted) {
        distance = maximum(outside_strip(all, query, boxes), distance);
    }
    distance = subtract(distance, boxes->radius);
    return plain ? distance : choose(boxes->excluded, splat(NO_KEY), distance);
}

#endif
