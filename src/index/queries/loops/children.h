/* One query against the children of a node, or the rows of a leaf, by their bounds. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_CHILDREN_H
#define VOLLEY_INDEX_QUERIES_LOOPS_CHILDREN_H

#include "index/queries/loops.h"
#include "shapes/filters.h"

/* Below, plain says that is_plain_set holds. */

/* Boxes, and those that the filter rules out. */
typedef struct children {
    vec2 low, high;
    mask excluded;
} children;

KERNEL filters query_filters(const query_bounds *all, size_t query) {
    return splat_filters(all->layer[query], all->mask[query], all->group[query]);
}

KERNEL filters child_filters(const node *parent, size_t first) {
    return (filters){load(parent->layer + first), load(parent->mask + first),
                     load(parent->group + first)};
}

KERNEL children boxes_in_node(const node *parent, size_t first) {
    return (children){{load(parent->min_x + first), load(parent->min_y + first)},
                      {load(parent->max_x + first), load(parent->max_y + first)},
                      no_lanes()};
}

KERNEL children kept_boxes(const leaves *all, size_t leaf, size_t first) {
    const leaf_bounds *const rows = kept_bounds_of(all, leaf);
    return (children){{load(rows->min_x + first), load(rows->min_y + first)},
                      {load(rows->max_x + first), load(rows->max_y + first)},
                      no_lanes()};
}

KERNEL children children_of(const query_set *set, size_t query, const node *parent, size_t first,
                            bool plain) {
    children boxes = boxes_in_node(parent, first);
    if (!plain && (set->traits & HAS_FILTER)) {
        boxes.excluded =
            kept_apart(query_filters(&set->bounds, query), child_filters(parent, first));
    }
    return boxes;
}

/* A row's corners are rounded to the world's grid. For a row that matters, the padding of the query
 * covers that. */
KERNEL children rows_of_kind(cursor at, volley_kind kind, bool extras, drift frame) {
    const placed body = load_in_frame(at, kind, extras, frame);
    const upright bounds = swept_bounds(&body, extras);
    return (children){vec2_sub(bounds.middle, bounds.half), vec2_add(bounds.middle, bounds.half),
                      no_lanes()};
}

#define ROWS_OF_KIND(name, its_kind)                                                               \
    if (!keeps_bounds(its_kind) && all->columns.kind == (its_kind)) {                              \
        return all->traits & HAS_EXTRAS ? rows_of_kind(at, its_kind, true, all->frame)             \
                                        : rows_of_kind(at, its_kind, false, all->frame);           \
    }
KERNEL children rows_of_any_kind(const leaves *all, size_t leaf, cursor at) {
    EACH_KIND(ROWS_OF_KIND)
    return kept_boxes(all, leaf, at.offset);
}

KERNEL children rows_of(const query_set *set, size_t query, size_t leaf, size_t first) {
    const leaves *const all = set->all;
    const cursor at = at_leaf(&all->columns, leaf * all->stride, first, false);
    children boxes = rows_of_any_kind(all, leaf, at);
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

/* A bit for each child that an area touches. */
KERNEL uint32_t children_touched(const query_set *set, size_t query, const node *parent,
                                 bool plain) {
    mask meet[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const children boxes = children_of(set, query, parent, i * LANES, plain);
        meet[i] = touches(set, query, &boxes, plain);
    }
    return group_bits(pack_group(meet));
}

/* The same for the rows of a leaf, by their bounds. */
KERNEL uint32_t rows_touched(const query_set *set, size_t query, size_t leaf) {
    uint32_t rows = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const children boxes = rows_of(set, query, leaf, i);
        rows |= lane_bits(touches(set, query, &boxes, false)) << i;
    }
    return rows;
}

#endif
