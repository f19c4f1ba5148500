/* Convex shapes as lists of corners or by their support points: what edges, polygons, tapers and
 * ellipses need. To these routines a circle, a capsule or a box has 1, 2 or 4 corners.
 *
 * They take delta, from the middle of a to the middle of b, apart from the pair, so that b can be
 * moved. */
#ifndef VOLLEY_NARROW_OUTLINE_H
#define VOLLEY_NARROW_OUTLINE_H

#include "narrow/clip.h"
#include "narrow/features.h"
#include "narrow/impact.h"

/* ---- Corners and support points (loops/outlines.c) ---- */

/* Sets the pair's outlines, and puts two of one family in an order that is the same whichever the
 * caller gave first. */
void OWN(open_outlines)(shape_pair *pair);

/* The same for one shape, with room for a taper's two corners. Returns its centre, from its middle.
 */
vec2 OWN(open_alone)(outline *shape, corner *cache);

/* Undoes that order. */
void OWN(close_outlines)(shape_pair *pair);

/* One quad of each lane's entry in the atlas. */
void OWN(read_entries)(const placed *of, size_t offset, lanes fields[4]);

/* Sets a polygon's counts. */
KERNEL void count_corners(outline *polygon) {
    polygon->corner_count = corner_count_of(polygon->of);
    polygon->most_corners = (size_t)(int)greatest(polygon->corner_count);
}

/* The scale of the rounding. */
KERNEL lanes outline_scale(const shape_pair *pair, vec2 delta) {
    return add(pair->size, taxicab_length(delta));
}

/* A bound on the rounding of a gap along a normal. It goes axis by axis, so that the length of a
 * level floor adds nothing to it. */
KERNEL lanes rounding_along(const shape_pair *pair, vec2 delta, vec2 normal) {
    const vec2 halves = vec2_add(obb_bounds(pair->a.of).half, obb_bounds(pair->b.of).half);
    const lanes radii = add(add(pair->a.of->radius, pair->b.of->radius), pair->margins);
    return times(add(dot(vec2_abs(normal), vec2_add(halves, vec2_abs(delta))), radii), 0x1p-23f);
}

KERNEL lanes faces_of(const outline *shape) {
    return shape->family == CIRCLES ? zero() : shape->corner_count;
}

/* The most that any lane has. */
KERNEL size_t face_count(const outline *shape) {
    return shape->family == CIRCLES ? 0 : shape->most_corners;
}

/* The corner that lies offset bytes past each lane's address. */
KERNEL corner read_corner(const outline *shape, const void *const from[LANES], size_t offset) {
    lanes fields[4];
    gather_quads(from, offset, fields);
    return (corner){
        vec2_add(vec2_scale(shape->across, fields[0]), vec2_scale(shape->up, fields[1])),
        rotate((vec2){fields[2], fields[3]}, shape->of->axis)};
}

KERNEL void find_corners(const placed *shape, lanes places, const void *from[LANES]) {
    uint32_t bytes[LANES];
    store(bytes, places);
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        from[i] = (const char *)shape->corners[i] + bytes[i];
    }
}

KERNEL lanes place_of_corner(lanes number) {
    return to_integers(times(number, sizeof(polygon_corner)));
}

KERNEL corner corner_at(const outline *shape, lanes places) {
    const void *from[LANES];
    find_corners(shape->of, places, from);
    return read_corner(shape, from, 0);
}

/* Corner i of each lane. A lane that has run out repeats those that it has had. */
corner OWN(uncached_corner)(const outline *shape, size_t i);
KERNEL corner corner_in_turn(const outline *shape, size_t i) {
    return LIKELY(i < shape->cached_corners) ? shape->cache[i] : OWN(uncached_corner)(shape, i);
}

/* A flat ellipse that is seen from the side gives its middle. The exact factor keeps a tiny one
 * from seeming so from every side. */
KERNEL vec2 ellipse_support(const placed *ellipse, vec2 direction) {
    const vec2 half = ellipse->half;
    const mask tiny = less(add(half.x, half.y), splat(1));
    const vec2 local =
        vec2_scale(unrotate(direction, ellipse->axis), choose(tiny, splat(0x1p30f), splat(1)));
    const polar on_circle = to_polar((vec2){multiply(local.x, half.x), multiply(local.y, half.y)});
    const vec2 point = {only_if(on_circle.has_direction, multiply(on_circle.direction.x, half.x)),
                        multiply(on_circle.direction.y, half.y)};
    return rotate(point, ellipse->axis);
}

/* For the families before polygons. */
KERNEL vec2 box_support(const outline *shape, vec2 direction) {
    const vec2 signs = toward(vec2_splat(1, 1), unrotate(direction, shape->of->axis));
    return vec2_add(vec2_scale(shape->across, signs.x), vec2_scale(shape->up, signs.y));
}

/* The point of a core that is furthest along a unit direction, and how far it reaches. */
vec2 OWN(outline_support)(const outline *shape, vec2 direction);
lanes OWN(outline_height)(const outline *shape, vec2 direction);

/* The gap between the cores' shadows on a unit normal. The distance is the greatest of these. */
KERNEL lanes gap_along(const shape_pair *pair, vec2 delta, vec2 normal) {
    return subtract(dot(delta, normal), add(OWN(outline_height)(&pair->a, normal),
                                            OWN(outline_height)(&pair->b, vec2_negate(normal))));
}

/* The same for face i of one shape, which needs no search of its own corners. */
KERNEL lanes gap_beyond_face(const outline *shape, const outline *other, vec2 to_other, corner face,
                             size_t i) {
    return subtract(subtract(dot(vec2_sub(to_other, face.point), face.normal), shape->swell[i % 2]),
                    OWN(outline_height)(other, vec2_negate(face.normal)));
}

/* The best normal so far, by its gap. */
typedef struct widest_gap {
    lanes gap;
    vec2 normal;
} widest_gap;

KERNEL void keep_wider(widest_gap *best, mask allowed, lanes gap, vec2 normal) {
    const mask better = both(allowed, less(best->gap, gap));
    *best = (widest_gap){choose(better, gap, best->gap), vec2_choose(better, normal, best->normal)};
}

/* The least that a gap along normal becomes during a move. */
KERNEL lanes least_on_the_way(lanes gap, vec2 normal, vec2 move) {
    return subtract(gap, maximum(dot(move, normal), zero()));
}

/* SAT over the faces of both, for a pair in which one has no more than two. */
widest_gap OWN(widest_face)(const shape_pair *pair, vec2 delta, vec2 move);

/* A point of each shape, from its own middle. */
typedef struct witnesses {
    vec2 on_a, on_b;
} witnesses;

KERNEL witnesses choose_witnesses(mask condition, witnesses yes, witnesses no) {
    return (witnesses){vec2_choose(condition, yes.on_a, no.on_a),
                       vec2_choose(condition, yes.on_b, no.on_b)};
}

/* From points of the cores to points of the surfaces. */
KERNEL witnesses on_surfaces(const shape_pair *pair, witnesses on_cores, vec2 normal) {
    return (witnesses){vec2_add(on_cores.on_a, vec2_scale(normal, pair->a.radius)),
                       vec2_sub(on_cores.on_b, vec2_scale(normal, pair->b.radius))};
}

/* ---- The Minkowski difference of two polygons (loops/minkowski.c) ---- */

void OWN(trace_difference)(shape_pair *pair, size_t first);

/* Its corners, less delta, for k from 0 up to and including its count of faces. They must be taken
 * in order. A lane with fewer goes round again. */
KERNEL const difference_corner *difference_at(shape_pair *pair, size_t k) {
    if (UNLIKELY(k - pair->minkowski->first >= DIFFERENCE_WINDOW)) {
        OWN(trace_difference)(pair, k);
    }
    return &pair->minkowski->window[k - pair->minkowski->first];
}

/* ---- Polygons and tapers (classes/polygons.c and tapers.c) ---- */

typedef struct core_gap {
    separation apart;
    bool by_difference; /* if so, it has these two ... */
    lanes places[2];    /* of a corner of each that is, or ends, the nearest feature */
    vec2 face[2];       /* the ends of the difference's nearest face */
    vec2 corner_of_b;   /* ... and otherwise, where corners are nearest, b's from its middle */
} core_gap;

void OWN(separate_polygons)(shape_pair *pair, vec2 delta, core_gap *found);
void OWN(separate_tapers)(const shape_pair *pair, vec2 delta, core_gap *found);
/* For polygons that hit on the way. Returns the time. */
lanes OWN(polygons_touch)(shape_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted,
                          core_gap *found);

/* ---- Any outlines, by support points (classes/ellipses.c) ---- */

/* A normal at which the gap along it has a local maximum. */
typedef struct gap_maximum {
    lanes distance;
    vec2 normal;
    witnesses on_cores;
    mask a_is_flatter; /* its support point moves further as the normal passes over */
} gap_maximum;

/* The maximum that normal leads up to, and the greatest of all. */
gap_maximum OWN(maximise_gap)(const shape_pair *pair, vec2 delta, vec2 normal);
gap_maximum OWN(separate_curves)(const shape_pair *pair, vec2 delta, mask wanted);
/* Where the path's line first comes within reach: the time may be outside 0..1. */
touch OWN(curves_touch)(const shape_pair *pair, vec2 delta, vec2 move, lanes reach,
                        witnesses *on_cores);

/* ---- The faces that meet, for all but ellipses (loops/outline_faces.c) ---- */

/* The numbers of a side's face, and of the corners at its low and high ends. */
typedef struct side_numbers {
    lanes face, low, high;
    mask only_corner;
} side_numbers;

typedef struct facing_faces {
    clipped_sides sides;
    side_numbers a, b;
} facing_faces;

/* The faces are those beside the corners at two places, or for NULL are searched for. */
void OWN(clip_faces)(const shape_pair *pair, vec2 delta, vec2 normal, const lanes *places,
                     facing_faces *faces);
/* The points of the surfaces that are that gap apart. */
witnesses OWN(find_witnesses)(const shape_pair *pair, vec2 delta, const core_gap *gap,
                              const facing_faces *faces, mask wanted);
/* Clips along a normal that was turned. The points follow it where the faces meet across the
 * distance between the cores, and otherwise stay. */
void OWN(clip_again)(const shape_pair *pair, vec2 delta, vec2 normal, lanes distance, mask wanted,
                     facing_faces *faces, witnesses *points);
/* Given the first point, names it and adds the second. */
void OWN(finish_manifold)(const shape_pair *pair, vec2 normal, const facing_faces *faces,
                          mask at_corners, answer *found);

/* ---- Edges of chains, which are always a (classes/edges.c) ---- */

mask OWN(ignored_by_edge)(const shape_pair *pair);
/* From a circle, a box or a capsule. */
void OWN(separate_from_edge)(const shape_pair *pair, vec2 delta, core_gap *found);
/* Whether a point of b, from its middle, lies across a turned normal from the joint by more than
 * the neighbour there is long. */
mask OWN(past_neighbour)(const shape_pair *pair, vec2 normal, vec2 point);
/* Turns the normals that an edge does not allow, and returns those lanes. */
mask OWN(turn_normal)(shape_pair *pair, vec2 delta, vec2 *normal, mask wanted);

/* ---- Sliding casts, whose mover is a unless swapped (loops/sliding.c) ---- */

mask OWN(outline_slides_past)(const shape_pair *pair, vec2 normal);
/* May choose another normal. Returns how much later a sliding cast ranks the touch. */
lanes OWN(break_outline_tie)(shape_pair *pair, mask hitting, touch *first);

#endif
