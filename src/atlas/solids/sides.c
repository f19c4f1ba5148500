/* Builds the BVH of a solid's sides, and answers for points inside it. */
#include "atlas/solids/sides.h"

#include "atlas/solids/rings.h"

enum { LEAF_SIDES = 4, DEEPEST_SIDE = 32 };

static extent2 extent_of_box(volley_box bounds) {
    return (extent2){point2_of(bounds.min_x, bounds.min_y), point2_of(bounds.max_x, bounds.max_y)};
}

static volley_box box_of_extent(extent2 sides) {
    return (volley_box){(float)sides.low.x, (float)sides.low.y, (float)sides.high.x,
                        (float)sides.high.y};
}

/* The 16 bits of a share, in the even places. */
static uint32_t spread_share(double offset, double size) {
    uint32_t bits = (uint32_t)(offset / size * UINT16_MAX);
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

/* By the Morton code of their starts. Those that share a cell keep the order of their rings. */
static void sort_sides(const ring_list *outline, solid_sides *all, volley_pair *order,
                       uint32_t *ends) {
    const float *const points = outline->points.memory.data;
    extent2 whole = {point2_at(points, 0), point2_at(points, 0)};
    for (size_t ring = 0, i = 0; ring < outline->ends.count; ring++) {
        for (const size_t first = i, end = ring_start(outline, ring + 1); i < end; i++) {
            whole = extent_with(whole, point2_at(points, i));
            ends[i] = (uint32_t)(i + 1 < end ? i + 1 : first);
        }
    }
    const double size = larger_double(whole.high.x - whole.low.x, whole.high.y - whole.low.y);
    for (uint32_t i = 0; i < all->count; i++) {
        const point2 offset = point2_sub(point2_at(points, i), whole.low);
        order[i] =
            (volley_pair){spread_share(offset.x, size) | spread_share(offset.y, size) << 1, i};
    }
    volley_sort_pairs(order, all->count);
    for (size_t i = 0; i < all->count; i++) {
        const float *const start = points + 2 * (size_t)order[i].b;
        const float *const end = points + 2 * (size_t)ends[order[i].b];
        all->sides[i] = (solid_side){{start[0], start[1]}, {end[0], end[1]}};
    }
}

/* Leaves past the last side repeat it. */
static const solid_side *side_in_leaf(const solid_sides *all, size_t leaf, size_t place) {
    return &all->sides[smaller((leaf - all->leaf_count) * LEAF_SIDES + place, all->count - 1)];
}

static void bound_sides(const solid_sides *all) {
    for (size_t number = 2 * all->leaf_count - 1; number > 0; number--) {
        extent2 sides;
        if (number >= all->leaf_count) {
            point2 ends[2 * LEAF_SIDES];
            for (size_t i = 0; i < LEAF_SIDES; i++) {
                ends[2 * i] = point2_at(side_in_leaf(all, number, i)->start, 0);
                ends[2 * i + 1] = point2_at(side_in_leaf(all, number, i)->end, 0);
            }
            sides = extent_of_points(2 * (size_t)LEAF_SIDES, ends);
        } else {
            const extent2 other = extent_of_box(all->nodes[2 * number + 1]);
            sides = extent_with(extent_with(extent_of_box(all->nodes[2 * number]), other.low),
                                other.high);
        }
        all->nodes[number] = box_of_extent(sides);
    }
}

solid_sides *volley_make_sides(solid_work *work, const ring_list *outline) {
    const size_t count = outline->points.count;
    const size_t leaf_count = (size_t)2 << highest_bit((count - 1) / LEAF_SIDES | 1);
    pile room = {{NULL, 0}, 0};
    volley_pair *const order = extend_pile(work, &room, count, sizeof *order + sizeof(uint32_t));
    const uint64_t size = sizeof(solid_sides) + 2 * (uint64_t)leaf_count * sizeof(volley_box) +
                          (uint64_t)count * sizeof(solid_side);
    solid_sides *const all = order != NULL ? volley_allocate(work->allocator, size) : NULL;
    if (all != NULL) {
        volley_box *const nodes = (void *)(all + 1);
        *all = (solid_sides){size, 1, count, leaf_count, nodes, (void *)(nodes + 2 * leaf_count)};
        sort_sides(outline, all, order, (void *)(order + count));
        bound_sides(all);
    } else if (order != NULL) {
        work->status = VOLLEY_NO_MEMORY;
    }
    release_pile(work, &room);
    return all;
}

void volley_let_go_of_sides(solid_sides *all, const volley_allocator *allocator) {
    if (all != NULL && --all->users == 0) {
        volley_release(allocator, all, all->size);
    }
}

/* ---- Points inside ---- */

static point2 into_solid(point2 origin, point2 rotation, point2 point) {
    return point2_scale(point2_unrotate(point2_sub(point, origin), rotation),
                        1 / point2_dot(rotation, rotation));
}

/* The solid's edges are placed in float. Where that rounds, a piece must reach as far as they do.
 */
static double slack_of(const atlas_entry *piece, point2 rotation) {
    const bool is_exact = rotation.x * rotation.y == 0 && point2_dot(rotation, rotation) == 1;
    return fill_of(piece)->slack + (double)piece->anchor.reach * (is_exact ? 0x1p-44 : 0x1p-22);
}

bool volley_piece_holds(const atlas_entry *piece, point2 origin, point2 rotation, point2 point) {
    const point2 local = into_solid(origin, rotation, point);
    /* Most points are well outside its box, which spares reading its corners. */
    const point2 offset = point2_sub(point2_sub(local, point2_of(piece->anchor.x, piece->anchor.y)),
                                     point2_of(piece->middle.x, piece->middle.y));
    if (larger_double(fabs(offset.x) - (double)piece->box.half_width,
                      fabs(offset.y) - (double)piece->box.half_height) >
        0x1p-16 * (double)piece->anchor.reach) {
        return false;
    }
    const point2 *const corners = kept_points(piece);
    const size_t count = piece->disc.kept_count;
    const double slack = slack_of(piece, rotation);
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const point2 way = point2_sub(corners[i], corners[before]);
        if (point2_cross(way, point2_sub(local, corners[i])) <
            -slack * (fabs(way.x) + fabs(way.y))) {
            return false;
        }
    }
    /* The slack alone would draw a sharp corner far out. */
    const extent2 sides = grow_extent(extent_of_points(count, corners), slack);
    return holds_extent(sides, (extent2){local, local});
}

/* The map has the point at its origin. */
static double squared_distance_to_box(const affine *map, volley_box bounds) {
    const extent2 sides = extent_of_box(bounds);
    const point2 middle = map_point(map, point2_scale(point2_add(sides.low, sides.high), 0.5));
    const point2 half = point2_scale(point2_sub(sides.high, sides.low), 0.5);
    const point2 outside = {
        larger_double(fabs(middle.x) - fabs(map->across.x) * half.x - fabs(map->up.x) * half.y, 0),
        larger_double(fabs(middle.y) - fabs(map->across.y) * half.x - fabs(map->up.y) * half.y, 0)};
    return point2_dot(outside, outside);
}

typedef struct nearest_side {
    double squared, share;
    point2 point, way;
} nearest_side;

static void try_side(const affine *map, const solid_side *side, nearest_side *best) {
    const point2 start = map_point(map, point2_at(side->start, 0));
    nearest_side found = {.way = point2_sub(map_point(map, point2_at(side->end, 0)), start)};
    found.point = nearest_on_segment(start, found.way, &found.share);
    found.squared = point2_dot(found.point, found.point);
    if (found.squared < best->squared) {
        *best = found;
    }
}

static nearest_side find_nearest_side(const solid_sides *all, const affine *map) {
    nearest_side best = {.squared = (double)INFINITY};
    size_t waiting[DEEPEST_SIDE] = {1};
    for (size_t count = 1; count > 0;) {
        const size_t number = waiting[--count];
        if (squared_distance_to_box(map, all->nodes[number]) >= best.squared) {
            continue;
        }
        if (number >= all->leaf_count) {
            for (size_t i = 0; i < LEAF_SIDES; i++) {
                try_side(map, side_in_leaf(all, number, i), &best);
            }
            continue;
        }
        const size_t nearer =
            2 * number + (squared_distance_to_box(map, all->nodes[2 * number + 1]) <
                          squared_distance_to_box(map, all->nodes[2 * number]));
        waiting[count++] = nearer ^ 1;
        waiting[count++] = nearer;
    }
    return best;
}

way_out volley_way_out(const atlas_entry *piece, point2 origin, point2 rotation, point2 point) {
    affine map = fill_of(piece)->map;
    map.shift = point2_sub(map.shift, into_solid(origin, rotation, point));
    const nearest_side best = find_nearest_side(fill_of(piece)->sides, &map);
    const bool is_deep = sqrt(best.squared) > 2 * slack_of(piece, rotation);
    const bool by_corner = (best.share == 0 || best.share == 1) && is_deep;
    const point2 outward = by_corner       ? best.point
                           : mirrors(&map) ? point2_left(best.way)
                                           : point2_right(best.way);
    const point2 offset = point2_rotate(best.point, rotation);
    return (way_out){point2_add(point, offset), point2_direction(point2_rotate(outward, rotation)),
                     point2_length(offset), is_deep};
}
