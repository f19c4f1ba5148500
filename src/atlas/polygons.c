/* The public calls that add polygons and hulls to an atlas. */
#include "atlas/atlas.h"

#include "base/allocation.h"

/* Of three or more corners, from the first. */
static point2 centroid_of(const convex_hull *hull) {
    point2 sum = {0, 0};
    double total = 0;
    for (size_t i = 2; i < hull->count; i++) {
        const point2 one = point2_sub(hull->corners[i - 1], hull->corners[0]);
        const point2 other = point2_sub(hull->corners[i], hull->corners[0]);
        const double area = point2_cross(one, other);
        sum = (point2){sum.x + area * (one.x + other.x), sum.y + area * (one.y + other.y)};
        total += area;
    }
    return (point2){sum.x / (3 * total), sum.y / (3 * total)};
}

/* Where a corner turns by less than this sine, rounding could choose a face far from the contact.
 */
#define LEAST_CLEAR_TURN 0.25f

static uint32_t key_of_polygon(const polygon_corner *corners, size_t count) {
    uint32_t tier = count > FEW_CORNERS ? highest_bit((count - 1) / FEW_CORNERS) + 1 : 0;
    for (const polygon_corner *at = corners; tier == 0 && at < corners + count; at++) {
        tier = at->normal_x * at[1].normal_y - at->normal_y * at[1].normal_x < LEAST_CLEAR_TURN;
    }
    return POLYGONS | tier << TIER_SHIFT | (uint32_t)count << CORNERS_SHIFT;
}

/* How far a corner may be from a box's, as a share of the half extent in that direction. */
#define RECTANGLE_MISFIT 0x1p-21

/* Makes a rectangle's entry a box's, along its first side. A turned one is rounded outward, so that
 * what touched a corner still does. */
static void recognise_rectangle(const convex_hull *hull, atlas_entry *entry) {
    const point2 axis = point2_direction(point2_sub(hull->corners[1], hull->corners[0]));
    point2 local[4], low = {0, 0}, high = {0, 0};
    for (size_t i = 0; i < 4; i++) {
        const point2 corner = point2_sub(hull->corners[i], hull->corners[0]);
        local[i] = (point2){point2_dot(axis, corner), point2_cross(axis, corner)};
        low = (point2){smaller_double(low.x, local[i].x), smaller_double(low.y, local[i].y)};
        high = (point2){larger_double(high.x, local[i].x), larger_double(high.y, local[i].y)};
    }
    const point2 half = {(high.x - low.x) / 2, (high.y - low.y) / 2};
    for (size_t i = 0; i < 4; i++) {
        const point2 misfit =
            point2_sub(local[i], (point2){i % 3 != 0 ? high.x : low.x, i > 1 ? high.y : low.y});
        if (fabs(misfit.x) > half.x * RECTANGLE_MISFIT ||
            fabs(misfit.y) > half.y * RECTANGLE_MISFIT) {
            return;
        }
    }
    entry->middle.key = BOXES;
    if (axis.x != 0 && axis.y != 0) {
        const point2 middle = {low.x + half.x, low.y + half.y};
        entry->middle.x = (float)(axis.x * middle.x - axis.y * middle.y);
        entry->middle.y = (float)(axis.y * middle.x + axis.x * middle.y);
        entry->box.cos = (float)axis.x;
        entry->box.sin = (float)axis.y;
        entry->box.half_width = (float)(half.x * (1 + 0x1p-22));
        entry->box.half_height = (float)(half.y * (1 + 0x1p-22));
    }
}

/* The first corner is the anchor. */
static atlas_entry polygon_entry(const convex_hull *hull, float radius, void *block) {
    const size_t count = hull->count;
    const point2 anchor = hull->corners[0];
    polygon_corner *const corners = block;
    float *const kept = (float *)(corners + listed_corners(count));
    point2 below = {0, 0}, above = {0, 0};
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        const point2 corner = point2_sub(hull->corners[i], anchor);
        below = (point2){larger_double(below.x, -corner.x), larger_double(below.y, -corner.y)};
        above = (point2){larger_double(above.x, corner.x), larger_double(above.y, corner.y)};
        reach = larger_double(reach, point2_length(hull->corners[i]));
        kept[2 * i] = (float)hull->corners[i].x;
        kept[2 * i + 1] = (float)hull->corners[i].y;
    }
    const point2 middle = {(above.x - below.x) / 2, (above.y - below.y) / 2};
    for (size_t i = 0; i < listed_corners(count); i++) {
        const point2 start = hull->corners[i % count], end = hull->corners[(i + 1) % count];
        const point2 corner = point2_sub(point2_sub(start, anchor), middle);
        const point2 along = point2_direction(point2_sub(end, start));
        corners[i] =
            (polygon_corner){(float)corner.x, (float)corner.y, (float)along.y, (float)-along.x};
    }
    const point2 centre = point2_sub(centroid_of(hull), middle);
    atlas_entry entry = {
        .anchor = {(float)anchor.x, (float)anchor.y, radius, (float)(reach + (double)radius)},
        .box = {1, 0, (float)(above.x - middle.x), (float)(above.y - middle.y)},
        .middle = {(float)middle.x, (float)middle.y, key_of_polygon(corners, count), 0},
        .corners = corners,
        .block = block,
        .centroid = {(float)centre.x, (float)centre.y}};
    if (count == 4) {
        recognise_rectangle(hull, &entry);
    }
    return entry;
}

static volley_status insert_hull(volley_atlas *atlas, const convex_hull *hull, float radius,
                                 uint32_t *geometry) {
    const size_t count = hull->count;
    const volley_status status = volley_atlas_reserve(atlas, 1);
    if (status != VOLLEY_OK) {
        return status;
    }
    atlas_entry entry;
    if (count > 2) {
        void *const block = volley_allocate(&atlas->allocator, polygon_block_size(count));
        if (block == NULL) {
            return VOLLEY_NO_MEMORY;
        }
        entry = polygon_entry(hull, radius, block);
    } else {
        entry = volley_discs_entry(hull->corners[0], hull->corners[count - 1], radius, radius);
    }
    entry.disc.kept_count = (uint32_t)count;
    *geometry = volley_atlas_insert(atlas, &entry);
    return VOLLEY_OK;
}

static volley_status add_points(volley_atlas *atlas, size_t count, const float *points,
                                float radius, bool in_order, uint32_t *geometry) {
    if (atlas == NULL || geometry == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    volley_status status = points_status(count, points, 1);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (!(fabsf(radius) <= NUMBER_LIMIT)) {
        return VOLLEY_BAD_NUMBER;
    }
    if (radius < 0) {
        return VOLLEY_BAD_SIZE;
    }
    convex_hull hull;
    status = volley_find_hull(&atlas->allocator, count, points, &hull);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (in_order && !volley_follows_hull(count, points, &hull)) {
        return VOLLEY_BAD_GEOMETRY;
    }
    return insert_hull(atlas, &hull, radius, geometry);
}

volley_status volley_atlas_add_polygon(volley_atlas *atlas, size_t count, const float *points,
                                       float radius, uint32_t *geometry) {
    return add_points(atlas, count, points, radius, true, geometry);
}

volley_status volley_atlas_add_hull(volley_atlas *atlas, size_t count, const float *points,
                                    float radius, uint32_t *geometry) {
    return add_points(atlas, count, points, radius, false, geometry);
}
