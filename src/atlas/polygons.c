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

static family family_of_polygon(size_t count) {
    if (count <= CHUNK_CORNERS / 2) {
        return SMALL_POLYGONS;
    }
    return count <= CHUNK_CORNERS ? MEDIUM_POLYGONS : LARGE_POLYGONS;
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
    return (atlas_entry){
        .frame = {(float)anchor.x, (float)anchor.y, 1, 0},
        .size = {(float)(above.x - middle.x), (float)(above.y - middle.y), radius,
                 (float)(reach + (double)radius)},
        .middle = {(float)middle.x, (float)middle.y, (float)count, family_of_polygon(count)},
        .core = {1, 1, (float)centre.x, (float)centre.y},
        .corners = corners,
        .block = block};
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
        entry = volley_discs_entry(hull->corners[0], hull->corners[count - 1], radius, radius,
                                   (int)count);
    }
    entry.kept_count = (uint32_t)count;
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
