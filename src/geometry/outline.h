/* Convex bodies in lanes, as corners or support points: what polygons, tapers and ellipses need. */
#ifndef VOLLEY_GEOMETRY_OUTLINE_H
#define VOLLEY_GEOMETRY_OUTLINE_H

#include "geometry/figure.h"
#include "geometry/impact.h"
#include "geometry/manifold.h"

/* A core, from its middle and in the world's directions. A taper's core keeps the swell of its
 * larger end: what that radius exceeds the smaller by. */
typedef struct outline {
    const figure *of;
    outline_form form; /* of all its lanes */
    size_t count;      /* of corners, in the lane with the most; the other lanes repeat theirs */
    size_t first;      /* of the chunk that is at hand */
    lanes radius, swell[2];
    vec2 points[CHUNK_CORNERS + 1], normals[CHUNK_CORNERS + 1];
} outline;

/* a's rank is no higher than b's. The routines take delta apart, so that b can be moved. */
typedef struct outline_pair {
    outline a, b;
    lanes radii;
    lanes size; /* of both bodies together */
} outline_pair;

/* The scale of the rounding, with the middle of b at delta from the middle of a. */
KERNEL lanes outline_scale(const outline_pair *pair, vec2 delta) {
    return add(pair->size, taxicab_length(delta));
}

KERNEL lanes margins_of(const outline_pair *pair) {
    return add(pair->a.of->margin, pair->b.of->margin);
}

KERNEL lanes reach_of_outlines(const outline_pair *pair) {
    return add(pair->radii, margins_of(pair));
}

/* Puts each pair in order, and returns the lanes that it swapped. */
mask OWN(open_outlines)(outline_pair *pair, figure *a, figure *b, pair_class families);

void OWN(place_corners)(outline *own, size_t first);

/* Brings the chunk from first on to hand, and returns how many corners it has. */
KERNEL size_t take_chunk(outline *own, size_t first) {
    if (own->first != first) {
        OWN(place_corners)(own, first);
    }
    return smaller(own->count - first, CHUNK_CORNERS);
}

KERNEL vec2 face_normal(outline *own, size_t face) {
    take_chunk(own, face - face % CHUNK_CORNERS);
    return own->normals[face % CHUNK_CORNERS];
}

/* A point's one normal stands for no face. */
KERNEL mask has_faces(const figure *own) { return less(splat(1), corner_count(own)); }

/* Most pairs have one chunk each. A loop that is compiled for that case alone makes no calls, and
 * keeps its vectors in registers. */
KERNEL bool in_one_chunk(outline *own) {
    return own->count <= CHUNK_CORNERS && take_chunk(own, 0) > 0;
}
KERNEL size_t chunks_end(const outline *own, bool one_chunk) { return one_chunk ? 1 : own->count; }
KERNEL size_t reach_chunk(outline *own, size_t first, bool one_chunk) {
    return one_chunk ? own->count : take_chunk(own, first);
}

/* A flat ellipse that is seen from the side gives its middle. The exact factor keeps a tiny one
 * from seeming so from every side. */
KERNEL vec2 ellipse_support(const figure *own, vec2 direction) {
    const mask tiny = less(add(own->half.x, own->half.y), splat(1));
    const vec2 local =
        vec2_scale(unrotate(direction, own->axis), choose(tiny, splat(0x1p30f), splat(1)));
    const polar on_circle =
        to_polar((vec2){multiply(local.x, own->half.x), multiply(local.y, own->half.y)});
    const vec2 point = {
        only_if(on_circle.has_direction, multiply(on_circle.direction.x, own->half.x)),
        multiply(on_circle.direction.y, own->half.y)};
    return rotate(point, own->axis);
}

KERNEL lanes end_height(const outline *taper, size_t end, vec2 direction) {
    return add(dot(taper->points[end], direction), taper->swell[end]);
}

/* The point of a core that is furthest along a unit direction. */
KERNEL vec2 outline_support(outline *own, vec2 direction) {
    if (own->form == ELLIPSE_FORM) {
        return ellipse_support(own->of, direction);
    }
    if (own->form == TAPER_FORM) {
        const mask at_end = less(end_height(own, 0, direction), end_height(own, 1, direction));
        return vec2_add(vec2_choose(at_end, own->points[1], own->points[0]),
                        vec2_scale(direction, choose(at_end, own->swell[1], own->swell[0])));
    }
    vec2 furthest = vec2_zero();
    lanes most = splat(-INFINITY);
    for (size_t first = 0; own->count > 1 && first < own->count; first += CHUNK_CORNERS) {
        UNROLLED_BY_1 for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            const lanes height = dot(own->points[i], direction);
            furthest = vec2_choose(less(most, height), own->points[i], furthest);
            most = maximum(height, most);
        }
    }
    /* A point is its own middle; adding zero gives that one sign, whatever shares its vector. */
    return vec2_grow(furthest, zero());
}

/* How far a core reaches along a unit direction. */
lanes OWN(outline_height)(outline *own, vec2 direction);

/* The gap between the cores' shadows on a unit normal. The distance is the greatest of these. */
KERNEL lanes gap_along(outline_pair *pair, vec2 delta, vec2 normal) {
    return subtract(dot(delta, normal), add(OWN(outline_height)(&pair->a, normal),
                                            OWN(outline_height)(&pair->b, vec2_negate(normal))));
}

/* A point of each body, from its own middle. */
typedef struct witnesses {
    vec2 on_a, on_b;
} witnesses;

KERNEL witnesses choose_witnesses(mask condition, witnesses yes, witnesses no) {
    return (witnesses){vec2_choose(condition, yes.on_a, no.on_a),
                       vec2_choose(condition, yes.on_b, no.on_b)};
}

/* From points of the cores to points of the surfaces. */
KERNEL witnesses on_surfaces(const outline_pair *pair, witnesses on_cores, vec2 normal) {
    return (witnesses){vec2_add(on_cores.on_a, vec2_scale(normal, pair->a.radius)),
                       vec2_sub(on_cores.on_b, vec2_scale(normal, pair->b.radius))};
}

/* Results hold only in the wanted lanes, and depend on no other lane. Motion is a's as b sees it.
 */

/* ---- By separating axes (loops/polygons.c) ---- */

typedef struct core_gap {
    separation apart;
    vec2 corner_of_b; /* where the corners are the nearest features: on b's core, from its middle */
} core_gap;

/* For polygons and tapers. A distance above limit may be too low, but is still above it. */
void OWN(separate_polygons)(outline_pair *pair, vec2 delta, lanes limit, mask wanted,
                            core_gap *found);
/* For polygons that do not hit at time 0. The second is for those that do hit on the way,
 * and returns the time. */
mask OWN(polygons_pass)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted);
lanes OWN(polygons_touch)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted,
                          core_gap *found);

/* ---- By support points, for any outlines (loops/curves.c) ---- */

/* A normal at which the gap along it has a maximum. */
typedef struct summit {
    lanes distance;
    vec2 normal;
    witnesses on_cores;
    mask a_is_flatter; /* its support point moves further as the normal passes over */
} summit;

/* Whether the cores come within reach at any time. */
mask OWN(curves_meet)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted);
/* The summit that normal leads up to, and the highest of all. */
summit OWN(climb)(outline_pair *pair, vec2 delta, vec2 normal);
summit OWN(separate_curves)(outline_pair *pair, vec2 delta, mask wanted);
/* Where the path's line first comes within reach: the time may be outside 0..1. */
touch OWN(curves_touch)(outline_pair *pair, vec2 delta, vec2 move, lanes reach,
                        witnesses *on_cores);

/* ---- The faces that meet, for polygons and tapers (loops/faces.c) ---- */

/* The numbers of a side's face, and of the corners at its low and high ends. */
typedef struct side_numbers {
    lanes face, low, high;
    mask only_corner;
} side_numbers;

typedef struct facing_faces {
    clipped_sides sides;
    side_numbers a, b;
} facing_faces;

void OWN(clip_faces)(outline_pair *pair, vec2 delta, vec2 normal, facing_faces *faces);
/* The points of the surfaces that are that gap apart. */
witnesses OWN(find_witnesses)(outline_pair *pair, vec2 delta, const core_gap *gap,
                              const facing_faces *faces, mask wanted);
/* Clips along a normal that was turned. The points follow it where the faces meet across the
 * distance between the cores, and otherwise stay. */
void OWN(clip_again)(outline_pair *pair, vec2 delta, vec2 normal, lanes distance, mask wanted,
                     facing_faces *faces, witnesses *points);
/* Given the first point, names it and adds the second. */
void OWN(finish_manifold)(const outline_pair *pair, vec2 delta, vec2 normal,
                          const facing_faces *faces, mask at_corners, mask swapped,
                          manifolds *points);

/* ---- Edges of chains, which are always a (loops/edges.c) ---- */

KERNEL mask is_edge(const figure *own) { return equal(own->rank, splat(EDGE_RANK)); }

mask OWN(ruled_out_by_edge)(const outline_pair *pair, vec2 delta);
/* Turns the normals that an edge does not allow, and returns those lanes. */
mask OWN(turn_normal)(outline_pair *pair, vec2 delta, vec2 *normal, mask wanted);

/* ---- Sliding casts, whose mover is a unless swapped (loops/sliding.c) ---- */

/* As slides_past and break_corner_tie. */
mask OWN(outline_slides_past)(outline_pair *pair, vec2 delta, vec2 move, mask swapped, vec2 normal);
lanes OWN(break_outline_tie)(outline_pair *pair, vec2 delta, vec2 move, mask swapped, mask hitting,
                             touch *first);

#endif
