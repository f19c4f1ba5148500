/* The public call that adds a mirrored, stretched or sheared copy of a geometry. */
#include "atlas/convex.h"

/* Stretches that differ by less than this share are the rounding of a turn's matrix. */
#define EVEN_STRETCH 0x1p-21
/* A stretched radius is traced this closely, as a share of the size. That leaves room within the
 * promised 2^-8 for dropping corners. */
#define TRACE_TOLERANCE 0x1p-10
/* The most points that such a trace has: those of a circle, and two for each corner. */
enum { TRACED_POINTS = 128 + 2 * VOLLEY_MAX_CORNERS };

/* The half axes of the ellipse that a map makes of the unit circle, and the way of the longer. */
typedef struct stretching {
    double most, least;
    point2 axis;
} stretching;

static stretching stretch_of(point2 across, point2 up) {
    const point2 turning = {across.x + up.y, across.y - up.x};
    const point2 mirroring = {across.x - up.y, across.y + up.x};
    const double most = (point2_length(turning) + point2_length(mirroring)) / 2;
    /* The long axis lies midway between the angles of the two parts. */
    const point2 one = point2_direction(turning), other = point2_direction(mirroring);
    const point2 midway =
        point2_dot(one, other) >= 0 ? point2_add(one, other) : point2_left(point2_sub(one, other));
    return (stretching){most, most > 0 ? fabs(point2_cross(across, up)) / most : 0,
                        point2_direction(midway)};
}

/* Leaves them turning from x toward y. */
static void map_points(const affine *map, size_t count, point2 *points) {
    for (size_t i = 0; i < count; i++) {
        points[i] = map_point(map, points[i]);
    }
    for (size_t i = 0; mirrors(map) && i < count / 2; i++) {
        const point2 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
}

static bool is_within_limit(size_t count, const point2 *points, double radius) {
    const extent2 sides = extent_of_points(count, points);
    return larger_double(larger_double(-sides.low.x, -sides.low.y),
                         larger_double(larger_double(sides.high.x, sides.high.y), radius)) <=
           (double)NUMBER_LIMIT;
}

static volley_status add_oval(volley_atlas *atlas, const convex *from, const affine *map,
                              uint32_t *added) {
    const point2 across = from->form == OVAL ? from->axes[0] : (point2){from->radius, 0};
    const point2 up = from->form == OVAL ? from->axes[1] : (point2){0, from->radius};
    const stretching oval = stretch_of(map_vector(map, across), map_vector(map, up));
    const point2 centre = map_point(map, from->corners[0]);
    if (!is_within_limit(1, &centre, oval.most)) {
        return VOLLEY_BAD_NUMBER;
    }
    const bool is_round = oval.most - oval.least <= EVEN_STRETCH * oval.most;
    const volley_shape shape =
        volley_ellipse((float)centre.x, (float)centre.y, (float)oval.most,
                       (float)(is_round ? oval.most : oval.least),
                       (volley_rotation){(float)oval.axis.x, (float)oval.axis.y});
    return volley_atlas_add(atlas, &shape, added);
}

static volley_status add_edge(volley_atlas *atlas, const atlas_entry *from, const affine *map,
                              uint32_t *added) {
    point2 ends[] = {point2_of(from->anchor.x, from->anchor.y),
                     point2_of(from->end.x, from->end.y)};
    const point2 way = point2_sub(ends[1], ends[0]);
    map_points(map, 2, ends);
    if (!is_within_limit(2, ends, 0)) {
        return VOLLEY_BAD_NUMBER;
    }
    /* A mirrored edge runs the other way, which keeps the solid on its left. */
    const bool reversed = mirrors(map);
    point2 neighbours[2];
    for (size_t end = 0; end < 2; end++) {
        const point2 neighbour = volley_neighbour_of(from, way, (end == 1) != reversed);
        neighbours[end] = point2_scale(map_vector(map, neighbour), reversed ? -1 : 1);
    }
    atlas_entry entry = volley_edge_entry(point2_rounded(ends[0]), point2_rounded(ends[1]),
                                          neighbours[0], neighbours[1]);
    entry.middle.key = from->middle.key;
    return volley_add_entry(atlas, &entry, added);
}

/* Whether it takes floats to floats: it only mirrors, and turns by quarters. */
static bool is_exact(const affine *map) {
    const point2 across = map->across, up = map->up;
    return across.x * across.y == 0 && point2_dot(across, up) == 0 && point2_is_zero(map->shift) &&
           point2_dot(across, across) == 1 && point2_dot(up, up) == 1;
}

static piece_fill map_fill(const atlas_entry *piece, const affine *map, double most_stretch) {
    const piece_fill *const old = fill_of(piece);
    const double reach = most_stretch * (double)piece->anchor.reach + point2_length(map->shift);
    return (piece_fill){old->sides,
                        {map_vector(map, old->map.across), map_vector(map, old->map.up),
                         map_point(map, old->map.shift)},
                        most_stretch * old->slack + (is_exact(map) ? 0 : 0x1p-23 * reach)};
}

/* Drops the corner that stands out least, until a polygon can hold the rest. */
static size_t drop_flattest(size_t count, point2 *points) {
    while (count > VOLLEY_MAX_CORNERS) {
        size_t flattest = 0;
        double least = (double)INFINITY;
        for (size_t i = 0; i < count; i++) {
            const point2 before = points[(i + count - 1) % count];
            const point2 chord = point2_direction(point2_sub(points[(i + 1) % count], before));
            const double height = point2_cross(point2_sub(points[i], before), chord);
            flattest = height < least ? i : flattest;
            least = smaller_double(height, least);
        }
        count = remove_point(count, points, flattest);
    }
    return count;
}

static point2 furthest_from(point2 place, size_t count, const point2 *points) {
    point2 furthest = place;
    for (size_t i = 0; i < count; i++) {
        if (point2_length(point2_sub(points[i], place)) >
            point2_length(point2_sub(furthest, place))) {
            furthest = points[i];
        }
    }
    return furthest;
}

static volley_status add_mapped_polygon(volley_atlas *atlas, size_t count, point2 *points,
                                        double radius, const piece_fill *fill, uint32_t *added) {
    if (!is_within_limit(count, points, radius)) {
        return VOLLEY_BAD_NUMBER;
    }
    point2 sliver[3] = {points[0], points[0]};
    for (size_t end = 0; end < 2; end++) {
        sliver[end] = furthest_from(sliver[1 - end], count, points);
    }
    count = drop_flattest(volley_keep_left_turns(count, points), points);
    if (count > 2) {
        return volley_add_corners(atlas, count, points, (float)radius, fill, added);
    }
    /* One so thin that even doubles flatten it gets the least width that they can hold. */
    const point2 way = point2_direction(point2_sub(sliver[1], sliver[0]));
    const double width =
        0x1p-46 * (point2_length(sliver[0]) + point2_length(sliver[1])) + (double)LEAST_PADDING;
    sliver[1] = point2_advance(sliver[1], way, width);
    sliver[2] = point2_advance(sliver[1], point2_left(way), width);
    return volley_add_corners(atlas, 3, sliver, (float)radius, fill, added);
}

static volley_status add_traced(volley_atlas *atlas, const convex *from, const affine *map,
                                uint32_t *added) {
    point2 points[TRACED_POINTS];
    size_t count = 0;
    const double radius = larger_double(from->radius, radius_at(from, 1));
    rim_walk walker = {.shape = from, .tolerance = TRACE_TOLERANCE * radius};
    while (count < TRACED_POINTS && volley_next_rim_point(&walker, &points[count])) {
        count++;
    }
    map_points(map, count, points);
    return add_mapped_polygon(atlas, count, points, 0, NULL, added);
}

static volley_status add_mapped(volley_atlas *atlas, const atlas_entry *entry, const affine *map,
                                uint32_t *added) {
    const family of = family_of_key(entry->middle.key);
    if (of == EDGES) {
        return add_edge(atlas, entry, map, added);
    }
    point2 corners[VOLLEY_MAX_CORNERS];
    const convex from = volley_convex_of_entry(entry, corners);
    if (from.count == 1) {
        return add_oval(atlas, &from, map, added);
    }
    const stretching by = stretch_of(map->across, map->up);
    const double radius = by.most * from.radius, end_radius = by.most * radius_at(&from, 1);
    /* A radius that is lost beside the size stays a radius. */
    const double distortion = (1 - by.least / by.most) * larger_double(radius, end_radius);
    if (by.most - by.least > EVEN_STRETCH * by.most &&
        distortion > TRACE_TOLERANCE * by.least * volley_convex_size(&from)) {
        return add_traced(atlas, &from, map, added);
    }
    if (from.count > 2) {
        const bool only_overlaps = entry->block != NULL && entry->only_overlaps;
        const piece_fill fill = of == PIECES ? map_fill(entry, map, by.most) : (piece_fill){0};
        map_points(map, from.count, corners);
        return add_mapped_polygon(atlas, from.count, corners,
                                  only_overlaps ? (double)ONLY_OVERLAP : radius,
                                  of == PIECES ? &fill : NULL, added);
    }
    const point2 ends[] = {map_point(map, corners[0]), map_point(map, corners[1])};
    if (!is_within_limit(2, ends, larger_double(radius, end_radius))) {
        return VOLLEY_BAD_NUMBER;
    }
    atlas_entry discs = volley_discs_entry(point2_rounded(ends[0]), point2_rounded(ends[1]),
                                           (float)radius, (float)end_radius);
    discs.disc.kept_count = entry->disc.kept_count;
    return volley_add_entry(atlas, &discs, added);
}

volley_status volley_atlas_add_transformed(volley_atlas *atlas, uint32_t geometry,
                                           const float matrix[6], uint32_t *transformed) {
    const volley_status status =
        atlas != NULL && transformed != NULL ? points_status(3, matrix, 3) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    const affine map = {point2_at(matrix, 0), point2_at(matrix, 1), point2_at(matrix, 2)};
    const double rounding = 0x1p-22 * fabs(map.across.x * map.up.y);
    /* A copy, since the entries move as the atlas grows. */
    const atlas_entry entry = *entry_of(atlas, geometry);
    if (is_free(&entry) || fabs(point2_cross(map.across, map.up)) <= rounding) {
        return VOLLEY_BAD_GEOMETRY;
    }
    return add_mapped(atlas, &entry, &map, transformed);
}
