/* The one list of pairs of kinds that get loops of their own. Every other pair, and every pair with
 * motion or a margin but two circles, is sorted into its class (narrow/loops.h). */
#ifndef VOLLEY_NARROW_SPECIALISATIONS_H
#define VOLLEY_NARROW_SPECIALISATIONS_H

#include "shapes/kinds.h"

/* Each list applies X(a, b), where VOLLEY_a and VOLLEY_b are kinds. */
// clang-format off
#if SMALL_BUILD
#define EACH_LIKE_PAIR(X) X(CIRCLE, CIRCLE) X(AABB, AABB)
#define UNLIKE_PAIRS(ORDER, X) ORDER(X, CIRCLE, AABB)
#define EACH_SPLIT_PAIR(X)
#define EACH_SEARCHED_KIND(X) X(AABB)
#define COSTLY_PAIR GENERAL_PAIR
#else
#define EACH_LIKE_PAIR(X) X(CIRCLE, CIRCLE) X(AABB, AABB) X(OBB, OBB) X(CAPSULE, CAPSULE)
#define UNLIKE_PAIRS(ORDER, X)                                                                     \
    ORDER(X, CIRCLE, AABB) ORDER(X, CIRCLE, OBB) ORDER(X, CIRCLE, CAPSULE)                         \
    ORDER(X, AABB, OBB) ORDER(X, AABB, CAPSULE) ORDER(X, OBB, CAPSULE)

/* Those with a split (scan/loops/split.c), as the shape's kind and then the rows'. A split is
 * worth its code only where it gains a third or more. */
#define EACH_SPLIT_PAIR(X)                                                                         \
    X(CIRCLE, CAPSULE) X(AABB, OBB) X(AABB, CAPSULE) X(OBB, OBB) X(OBB, CAPSULE)               \
    X(AABB, ELLIPSE)
/* The kinds of row that casts and searches for the nearest bound with loops of their own. */
#define EACH_SEARCHED_KIND(X) X(CIRCLE) X(AABB) X(OBB)
/* The one whose test an index runs only where the bounds meet. */
#define COSTLY_PAIR PAIR_CAPSULE_CAPSULE
#endif
/* Those whose test is run on every row of a leaf that an overlap query reaches. */
#define EACH_AREA_PAIR(X) X(CIRCLE, CIRCLE) X(CIRCLE, AABB) X(AABB, CIRCLE) X(AABB, AABB)
// clang-format on

/* The kind of most particles, which has loops of its own with extras too, for contacts, and in
 * the index's build. */
#define PARTICLE_KIND VOLLEY_CIRCLE

/* A loop that treats both sides alike is made once for a pair. One that holds a row of a in every
 * lane against many rows of b is another loop when the kinds change places. */
#define AS_LISTED(X, a, b) X(a, b)
#define MIRRORED(X, a, b) X(b, a)
#define EACH_PAIR(X) EACH_LIKE_PAIR(X) UNLIKE_PAIRS(AS_LISTED, X)
#define EACH_ORDERED_PAIR(X) EACH_PAIR(X) UNLIKE_PAIRS(MIRRORED, X)

#define NUMBER_PAIR(a, b) PAIR_##a##_##b,
enum { GENERAL_PAIR, PARTICLES_WITH_EXTRAS, EACH_ORDERED_PAIR(NUMBER_PAIR) SPECIALISATIONS };
#define NUMBER_UNMIRRORED(a, b) UNMIRRORED_##a##_##b,
enum { BEFORE_PAIRS = PARTICLES_WITH_EXTRAS, EACH_PAIR(NUMBER_UNMIRRORED) FIRST_MIRRORED_PAIR };

#define LIST_PAIR(a, b) [VOLLEY_##a][VOLLEY_##b] = PAIR_##a##_##b,
static inline size_t specialisation_of(volley_kind a, volley_kind b, unsigned traits) {
    static const uint8_t numbers[KINDS + 2][KINDS + 2] = {EACH_ORDERED_PAIR(LIST_PAIR)};
    if (traits & HAS_EXTRAS) {
        return a == PARTICLE_KIND && b == PARTICLE_KIND ? PARTICLES_WITH_EXTRAS : GENERAL_PAIR;
    }
    return numbers[a][b];
}

#endif
