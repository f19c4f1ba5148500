/* Figures: colliders of any kind in lanes, for the pairs that have an ellipse, a taper or an
 * instance in them. Such pairs are sorted into classes, and each class has its own routines. */
#ifndef VOLLEY_GEOMETRY_FIGURE_H
#define VOLLEY_GEOMETRY_FIGURE_H

#include "geometry/manifold.h"
#include "geometry/pairing.h"

/* All but corners are lanes. Rounded boxes need only the first part. */
typedef struct figure {
    vec2 position, offset; /* the middle is their sum, which is never rounded */
    vec2 axis, half, move;
    lanes radius, margin;

    lanes rank;
    vec2 stretch; /* of the corners, along axis and across it */
    vec2 centre;  /* an inner point, from the middle */

    lanes end_radius; /* a taper's, whose radius is that of its first end */
    vec2 turns[2];    /* how far an edge's normal may turn at its ends */
    const void *corners[LANES];
} figure;

/* Return the lanes that are valid. */
mask OWN(load_box_figure)(const cursor *at, figure *own);
mask OWN(load_figure)(const cursor *at, figure *own);

KERNEL vec2 between_figures(const figure *a, const figure *b) {
    return vec2_add(vec2_sub(b->position, a->position), vec2_sub(b->offset, a->offset));
}

KERNEL vec2 between_centres(const figure *a, const figure *b, vec2 delta) {
    return vec2_add(delta, vec2_sub(b->centre, a->centre));
}

KERNEL lanes corner_count(const figure *own) {
    const mask two_ends =
        either(equal(own->rank, splat(EDGE_RANK)), equal(own->rank, splat(TAPER_RANK)));
    return choose(two_ends, splat(2), own->rank);
}

/* Of a vector and its opposite, exactly one does, unless they are zero. Taking each pair in the
 * order that this gives makes a test the same whichever operand comes first. */
KERNEL mask points_backward(vec2 delta) {
    return either(negative(delta.x), both(equal(delta.x, zero()), negative(delta.y)));
}

/* A gap up to this counts as a hit. Rounding is smaller, so touching is a hit, and nothing slips
 * between two edges that each round it toward the other. */
KERNEL lanes with_slack(lanes reach, lanes scale) {
    return add(reach, times(add(scale, reach), 0x1p-22f));
}

typedef enum question {
    ASK_HIT,
    ASK_TIME,   /* of the impact */
    ASK_IMPACT, /* with its point and normal */
    ASK_SEPARATION,
    ASK_NEIGHBOR, /* with its point */
    ASK_MANIFOLD
} question;

typedef struct inquiry {
    question what;
    unsigned traits, options;
} inquiry;

/* For a vector of pairs. Only what was asked for is set, and only if a lane is present. */
typedef struct answers {
    findings all;
    manifolds points;
} answers;

/* Points, segments, edges and boxes are polygons to an outline. */
typedef enum outline_form { POLYGON_FORM, TAPER_FORM, ELLIPSE_FORM } outline_form;

static inline outline_form form_of_family(family own) {
    if (own == ELLIPSES) {
        return ELLIPSE_FORM;
    }
    return own == TAPERS ? TAPER_FORM : POLYGON_FORM;
}

/* The families of a class of pairs. Edges and polygons of all sizes can share a vector. */
typedef struct pair_class {
    family lower, higher;
} pair_class;

static inline pair_class class_of(family a, family b) {
    return a < b ? (pair_class){a, b} : (pair_class){b, a};
}

/* These answer for the lanes that are present, and strike those that have no answer. round says
 * which of a and b are plain circles. The second may swap the two, lane by lane, and returns
 * whether it did. */
void OWN(answer_boxes)(const figure *a, const figure *b, const bool round[2], const inquiry *asked,
                       answers *found);
bool OWN(answer_outlines)(figure *a, figure *b, pair_class families, const inquiry *asked,
                          answers *found);

/* Takes the answers for count pairs: those listed in numbers, or for NULL those from first on. */
typedef struct answered_pairs {
    const uint8_t *numbers;
    size_t first, count;
} answered_pairs;
typedef void answer_taker(const answers *found, const answered_pairs *which, void *out);

static inline size_t answered_pair(const answered_pairs *which, size_t lane) {
    return which->first + (which->numbers != NULL ? which->numbers[lane] : lane);
}

/* Pairs that cannot hit may be left out of the answers to a question about hits. */
void OWN(answer_figures)(const pairing *pairs, inquiry asked, answer_taker *take, void *out);
test_loop OWN(test_by_class);

#endif
