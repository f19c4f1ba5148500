/* A vector of placed pairs of one class, the routines that a class has, and what they answer. */
#ifndef VOLLEY_NARROW_PAIR_H
#define VOLLEY_NARROW_PAIR_H

#include "narrow/loops.h"

/* ---- Answers ---- */

typedef struct contact_point {
    vec2 point;
    lanes distance, feature;
} contact_point;

/* In the caller's order. Only what was asked for is set, and it holds only where present. */
typedef struct answer {
    mask present;
    lanes value; /* the time or the distance */
    lanes key;   /* the same, but that a sliding cast may rank a touch later */
    vec2 normal; /* from a to b */
    vec2 point;  /* on b */
    contact_point first, second;
    mask has_second;
    mask reversed; /* given: the lanes whose features are told from the side of b */
} answer;

/* Field by field, since gcc would clear the whole struct with a slow string instruction. */
KERNEL void clear_answer(answer *found) {
    found->present = found->has_second = found->reversed = no_lanes();
    found->value = found->key = found->first.distance = found->first.feature = zero();
    found->second.distance = found->second.feature = zero();
    found->normal = found->point = found->first.point = found->second.point = vec2_zero();
}

/* Between two cores. The normal points from a to b. */
typedef struct separation {
    lanes distance;
    vec2 normal;
    mask at_corners;      /* the nearest features are two corners ... */
    vec2 between_corners; /* ... this far apart */
} separation;

/* ---- Pairs ---- */

/* A corner, and the normal of the face that runs from it to the next. */
typedef struct corner {
    vec2 point, normal;
} corner;

/* One shape of a pair. The fields after its family are set only in the classes that go by outlines
 * (narrow/outline.h). They describe its core, from its middle and in the world's directions. */
typedef struct outline {
    placed *of;
    family family;
    size_t most_corners, cached_corners;
    lanes corner_count;
    vec2 across, up; /* what the listed corners' x and y stand for */
    /* A taper's core keeps the swell of its larger end: what that radius exceeds the smaller by. */
    lanes radius, swell[2];
    corner *cache;
} outline;

/* A corner of the Minkowski difference, and where in their lists the two that make it are. */
typedef struct difference_corner {
    corner at;
    lanes places[2]; /* in bytes, as uint32_t */
} difference_corner;

enum { DIFFERENCE_WINDOW = 2 * FEW_CORNERS + 1 };

/* The part of a difference that is at hand, and how far the walk round it has come. */
typedef struct difference {
    size_t face_count, first;
    lanes places[2], faces_left[2];
    vec2 last_normal;
    difference_corner window[DIFFERENCE_WINDOW];
} difference;

/* a's family is no later than b's. */
typedef struct shape_pair {
    outline a, b;
    const struct pair_class *routines;
    question asked;
    unsigned options;
    mask swapped; /* from the caller's order */
    vec2 delta;   /* from the middle of a to the middle of b */
    vec2 move;    /* a's, as b sees it */
    lanes radii, margins, reach;
    /* For outlines alone. */
    lanes size;       /* of both cores together */
    vec2 centres;     /* what turns delta into the vector between two inner points */
    vec2 turns[2];    /* how far an edge's normal may turn at its ends */
    corner b_ends[2]; /* the cache of a taper */
    /* A class keeps only one of these on the stack. */
    corner *a_cache;       /* if b is a taper or an ellipse, which go over a's corners many times */
    difference *minkowski; /* otherwise */
} shape_pair;

/* A result holds only in the lanes that are wanted or present, and depends on no other lane. */
typedef mask pair_test(shape_pair *pair, mask wanted);
typedef void contact_routine(shape_pair *pair, answer *found);
typedef void impact_routine(shape_pair *pair, mask at_start, answer *found);

typedef struct pair_class {
    pair_test *overlap; /* at time 0 */
    pair_test *decide;  /* the same, without the help of a distance */
    pair_test *sweep;   /* on the way, for pairs that move and do not overlap */
    contact_routine *contact;
    impact_routine *impact; /* for pairs that hit */
    bool by_outlines;
} pair_class;

pair_test OWN(circles_overlap), OWN(circles_sweep), OWN(circle_box_overlap), OWN(circle_box_sweep),
    OWN(circle_segment_overlap), OWN(circle_segment_sweep), OWN(boxes_overlap),
    OWN(box_segment_overlap), OWN(segments_overlap), OWN(boxes_sweep), OWN(polygons_overlap),
    OWN(polygons_sweep), OWN(small_polygons_overlap), OWN(small_polygons_decide),
    OWN(tapers_overlap), OWN(ellipses_overlap), OWN(curves_sweep);
contact_routine OWN(circles_contact), OWN(circle_box_contact), OWN(boxes_contact),
    OWN(small_polygons_contact), OWN(outlines_contact);
impact_routine OWN(boxes_impact), OWN(outlines_impact);

/* What the pairs of a vector have in common, in the caller's order. */
typedef struct row_class {
    family families[2];
    bool careful; /* a polygon is above tier 0 */
} row_class;

/* Answers for the lanes that are present, and strikes those that have no answer. Two shapes of one
 * family may be left swapped, lane by lane. */
void OWN(answer_vector)(const pairing *pairs, question asked, placed shapes[2], row_class class,
                        answer *found);

/* The same for a solid's piece and a shape that is neither that nor an edge (classes/pieces.c). */
void OWN(answer_fill)(unsigned options, question asked, placed shapes[2], size_t other, family of,
                      answer *found);

/* Distances, neighbours, separations and manifolds of plain circles, without extras or a filter. */
answer_loop OWN(answer_particles);

/* Whether the middle of mover comes within reach of a segment on its way. */
mask OWN(path_near_segment)(const placed *mover, const placed *line, vec2 move, lanes reach);

/* ---- Shared by the classes ---- */

/* The overlap test has the last word: a distance that rounds to the other side of the margins is
 * moved to the test's side. */
KERNEL lanes on_side_of_test(lanes distance, lanes margins, mask hitting) {
    const lanes limit = absolute(margins);
    const lanes just_over = maximum(add_integers(limit, splat_integer(1)), splat(FLT_MIN));
    return choose(hitting, minimum(distance, limit), maximum(distance, just_over));
}

/* A distance between cores settles a pair, unless it is within a share of scale of the reach. That
 * covers the errors of both the distance and the overlap test. */
typedef struct distance_verdict {
    mask hits, unsure;
} distance_verdict;

KERNEL distance_verdict judge_distance(lanes distance, lanes reach, lanes scale, float share) {
    const lanes excess = subtract(distance, reach);
    const lanes doubt = add(times(add(scale, reach), share), splat(4 * LEAST_PADDING));
    return (distance_verdict){less(excess, negate(doubt)), less_equal(absolute(excess), doubt)};
}

/* What the overlap test says. It is run only where the distance leaves a doubt. */
KERNEL mask hits_at_distance(shape_pair *pair, lanes distance, lanes scale, float share,
                             mask wanted) {
    const distance_verdict found = judge_distance(distance, pair->reach, scale, share);
    const mask unsure = both(wanted, found.unsure);
    return any(unsure) ? either(found.hits, both(unsure, pair->routines->decide(pair, unsure)))
                       : found.hits;
}

/* Those shares: four times the accuracy that is promised. */
#define DISTANCE_DOUBT 0x1p-16f
#define ELLIPSE_DOUBT 0x1p-12f

/* The point of b's surface, in the world, over one of its core. */
KERNEL vec2 on_surface(const placed *b, vec2 on_core, vec2 normal) {
    return vec2_add(b->position,
                    vec2_add(b->offset, vec2_sub(on_core, vec2_scale(normal, b->radius))));
}

/* The scale of the rounding in what is computed from a pair's cores. */
KERNEL lanes scale_of(const placed *a, const placed *b, vec2 delta) {
    const vec2 halves = vec2_add(a->half, b->half);
    return add(add(halves.x, halves.y), taxicab_length(delta));
}

/* The only contact of a circle, given the normal that points away from it. */
KERNEL contact_point circle_contact(const placed *circle, vec2 outward, lanes distance) {
    const vec2 midway = vec2_scale(outward, add(circle->radius, times(distance, 0.5f)));
    return (contact_point){vec2_add(circle->position, vec2_add(circle->offset, midway)), distance,
                           zero()};
}

#endif
