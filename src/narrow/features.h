/* Features: the labels by which a solver knows a contact from step to step.
 *
 * A contact is a corner of one shape on a face of the other. Where two faces are flush, any jitter
 * changes whose corner it is, and the label must not follow. Corners and faces are numbered
 * anticlockwise, face i running from corner i to the next. */
#ifndef VOLLEY_NARROW_FEATURES_H
#define VOLLEY_NARROW_FEATURES_H

#include "shapes/placed.h"

/* Two corners meet on no face, and get a number of their own. */
enum { TWO_CORNERS = 2 * VOLLEY_MAX_CORNERS * VOLLEY_MAX_CORNERS };

/* One shape's face that is turned to the other, and its corner at one end of the contact. */
typedef struct meeting_part {
    lanes face, corner, corner_count;
    mask only_corner; /* the face has no length, or is too steep to count */
} meeting_part;

/* Faces that end this near each other count as flush. It is no round share, so that shapes which
 * are lined up by design do not rest just there. */
KERNEL lanes flush_distance(const placed *a, const placed *b) {
    return times(minimum(add(a->half.x, a->half.y), add(b->half.x, b->half.y)), 0x1.3p-7f);
}

/* a's number less b's. It is the same whoever's corner is named, stays the same while a corner
 * rolls from one of its faces to the other, and differs at the two ends of a face. But it holds
 * only modulo a count that both shapes have. */
KERNEL lanes feature_difference(const meeting_part *a, const meeting_part *b, mask corner_of_a) {
    return choose(corner_of_a, subtract(a->corner, b->face),
                  add(subtract(a->face, b->corner), splat(1)));
}

/* Shapes with as many corners go by the difference. Others name the corner and the face, and take
 * a's corner unless b's is clearly the one. swapped has the lanes whose order may change. */
KERNEL lanes feature_of(const meeting_part *a, const meeting_part *b, mask a_is_inside,
                        mask swapped) {
    const mask of_a = either(a->only_corner, but_not(a_is_inside, b->only_corner));
    const lanes a_number = choose(of_a, a->corner, a->face),
                b_number = choose(of_a, b->face, b->corner);
    const lanes named =
        add(times(add(times(a_number, VOLLEY_MAX_CORNERS), b_number), 2), only_if(of_a, splat(1)));
    const lanes count = a->corner_count, ordered = feature_difference(a, b, of_a);
    const lanes apart = choose(swapped, subtract(splat(1), ordered), ordered);
    const lanes wrapped = subtract(add(apart, only_if(negative(apart), count)),
                                   only_if(less_equal(count, apart), count));
    return choose(equal(count, b->corner_count), wrapped, named);
}

#endif
