/* The public calls that add polygons and hulls to an atlas. */
#include "atlas/atlas.h"

#include "atlas/solids/sides.h"

point2 volley_centroid(size_t count, const point2 *points) {
    point2 sum = {0, 0};
    double total = 0;
    for (size_t i = 2; i < count; i++) {
        const point2 one = point2_sub(points[i - 1], points[0]);
        const point2 other = point2_sub(points[i], points[0]);
        const double area = point2_cross(one, other);
        sum = (point2){sum.x + area * (one.x + other.x), sum.y + area * (one.y + other.y)};
        total += area;
    }
    return total > 0 ? (point2){sum.x / (3 * total), sum.y / (3 * total)} : sum;
}

/* Where a corner turns by less than this sine, rounding could choose a face far from the contact.
 */
#define LEAST_CLEAR_TURN 0.25f

static uint32_t key_of_polygon(const polygon_corner *corners, size_t count, family of) {
    uint32_t tier = count > FEW_CORNERS ? highest_bit((count - 1) / FEW_CORNERS) + 1 : 0;
    for (const polygon_corner *at = corners; tier == 0 && at < corners + count; at++) {
        tier = at->normal_x * at[1].normal_y - at->normal_y * at[1].normal_x < LEAST_CLEAR_TURN;
    }
    return of | tier << TIER_SHIFT | (uint32_t)count << CORNERS_SHIFT;
}

/* How far a corner may be from a box's, as a share of the half extent in that direction. */
#define RECTANGLE_MISFIT 0x1p-21

/* Makes a rectangle's entry a box's, along its first side. A turned one is rounded outward, so that
 * what touched a corner still does. */
static void recognise_rectangle(const point2 points[4], atlas_entry *entry) {
    const point2 axis = point2_direction(point2_sub(points[1], points[0]));
    const point2 anchor = point2_of(entry->anchor.x, entry->anchor.y);
    point2 local[4];
    for (size_t i = 0; i < 4; i++) {
        local[i] = point2_unrotate(point2_sub(points[i], anchor), axis);
    }
    const extent2 sides = extent_of_points(4, local);
    const point2 low = sides.low, high = sides.high;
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

/* The float nearest to the first corner is the anchor. */
static atlas_entry polygon_entry(size_t count, const point2 *points, float radius, family of,
                                 void *block) {
    const point2 anchor = point2_rounded(points[0]);
    polygon_corner *const corners = block;
    const extent2 sides = extent_of_points(count, points);
    const point2 low = point2_sub(sides.low, anchor), high = point2_sub(sides.high, anchor);
    const point2 middle = point2_scale(point2_add(high, low), 0.5);
    double reach = 0;
    for (size_t i = 0; i < listed_corners(count); i++) {
        const point2 start = points[i % count], end = points[(i + 1) % count];
        const point2 corner = point2_sub(point2_sub(start, anchor), middle);
        const point2 along = point2_direction(point2_sub(end, start));
        corners[i] =
            (polygon_corner){(float)corner.x, (float)corner.y, (float)along.y, (float)-along.x};
        reach = larger_double(reach, point2_length(start));
    }
    const bool only_overlaps = radius == ONLY_OVERLAP;
    if (only_overlaps) {
        const double size = (high.x - low.x + high.y - low.y) / 2;
        radius = (float)(0x1p-21 * size + smaller_double(0x1p-22 * reach, 0x1p-12 * size));
    }
    memcpy(points_in_block(block, count), points, count * sizeof *points);
    const point2 centre = point2_sub(
        point2_add(volley_centroid(count, points), point2_sub(points[0], anchor)), middle);
    return (atlas_entry){
        .anchor = {(float)anchor.x, (float)anchor.y, radius, (float)(reach + (double)radius)},
        .box = {1, 0, (float)(high.x - middle.x), (float)(high.y - middle.y)},
        .middle = {(float)middle.x, (float)middle.y, key_of_polygon(corners, count, of), 0},
        .only_overlaps = only_overlaps,
        .corners = corners,
        .disc.kept_count = (uint32_t)count,
        .block = block,
        .centroid = {(float)centre.x, (float)centre.y}};
}

uint32_t volley_insert_polygon(volley_atlas *atlas, size_t count, const point2 *points,
                               float radius, const piece_fill *fill, void *block) {
    atlas_entry entry =
        polygon_entry(count, points, radius, fill != NULL ? PIECES : POLYGONS, block);
    if (fill != NULL) {
        *fill_of(&entry) = *fill;
        fill->sides->users++;
    } else if (count == 4) {
        recognise_rectangle(points, &entry);
    }
    return volley_atlas_insert(atlas, &entry);
}

volley_status volley_add_corners(volley_atlas *atlas, size_t count, const point2 *points,
                                 float radius, const piece_fill *fill, uint32_t *geometry) {
    const volley_status status = volley_atlas_reserve(atlas, 1);
    if (status != VOLLEY_OK) {
        return status;
    }
    void *const block = volley_allocate(
        &atlas->allocator, polygon_block_size(count, fill != NULL ? PIECES : POLYGONS));
    if (block == NULL) {
        return VOLLEY_NO_MEMORY;
    }
    *geometry = volley_insert_polygon(atlas, count, points, radius, fill, block);
    return VOLLEY_OK;
}

size_t volley_keep_left_turns(size_t count, point2 *points) {
    /* A repeat goes first, or it would hide the turn of the corner before it. */
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_repeat = point2_equal(points[i], points[i + 1 < count ? i + 1 : 0]);
        points[distinct] = points[i];
        distinct += !is_repeat;
    }
    count = distinct;
    for (size_t i = 0, checked = 0; count > 2 && checked < count; i = (i + 1) % count) {
        const point2 before = point2_sub(points[i], points[(i + count - 1) % count]);
        const point2 after = point2_sub(points[(i + 1) % count], points[i]);
        checked++;
        if (point2_cross(before, after) <= 0) {
            count = remove_point(count, points, i);
            i = (i + 2 * count - 2) % count;
            checked = 0;
        }
    }
    return count;
}

static volley_status insert_hull(volley_atlas *atlas, const convex_hull *hull, float radius,
                                 uint32_t *geometry) {
    const size_t count = hull->count;
    if (count > 2) {
        return volley_add_corners(atlas, count, hull->corners, radius, NULL, geometry);
    }
    atlas_entry entry =
        volley_discs_entry(hull->corners[0], hull->corners[count - 1], radius, radius);
    entry.disc.kept_count = (uint32_t)count;
    return volley_add_entry(atlas, &entry, geometry);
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
