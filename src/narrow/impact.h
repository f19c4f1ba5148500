/* What the impacts of all classes share. The motion is a's as b sees it.
 *
 * The offsets at which two shapes touch form a polygon with rounded corners: their Minkowski
 * difference, grown by reach. The path enters that polygon's faces; if it does so beside a corner,
 * it goes on to that corner's circle. */
#ifndef VOLLEY_NARROW_IMPACT_H
#define VOLLEY_NARROW_IMPACT_H

#include "narrow/pair.h"

/* Time 0 is kept for pairs that hit before they move. The longest move goes nowhere in this. */
#define LEAST_TIME 0x1p-96f

/* The normal points from a to b. */
typedef struct touch {
    lanes time;
    vec2 normal;
} touch;

/* The latest entry through a face so far, and the earliest exit. */
typedef struct passage {
    touch entry;
    lanes exit;
} passage;

KERNEL passage whole_step(void) { return (passage){{zero(), vec2_zero()}, splat(1)}; }

KERNEL void enter_later(passage *path, mask entering, lanes time, vec2 normal) {
    const mask later = both(entering, less(path->entry.time, time));
    path->entry = (touch){choose(later, time, path->entry.time),
                          vec2_choose(later, normal, path->entry.normal)};
}

/* A shallow path may seem to enter through one face only after it has left through another. */
KERNEL lanes entry_time(const passage *path) {
    return maximum(minimum(path->entry.time, path->exit), zero());
}

/* Where the path meets the circle of radius reach, which is at centre at the given time; or its
 * closest approach, if rounding makes it miss. Going by that approach, unlike the quadratic
 * formula, subtracts no two large squares. */
KERNEL touch enter_circle(vec2 centre, lanes reach, vec2 move, lanes time) {
    const polar way = to_polar(move);
    const vec2 local = unrotate(centre, way.direction);
    const lanes half_chord =
        square_root(maximum(multiply(subtract(reach, local.y), add(reach, local.y)), zero()));
    const lanes ahead_at_start = add(local.x, multiply(way.length, time));
    const lanes ahead = clamp(half_chord, subtract(ahead_at_start, way.length), ahead_at_start);
    const lanes divisor = choose(way.has_direction, way.length, splat(1));
    return (touch){clamp(add(time, divide(subtract(local.x, ahead), divisor)), zero(), splat(1)),
                   rotate(to_polar((vec2){ahead, local.y}).direction, way.direction)};
}

/* ---- Sliding ---- */

/* The rounding in a pair's geometry, and in the place where the mover has come to rest. scale has
 * the distance between the two in it, so a move adds nothing by going on past. */
KERNEL lanes rounding_at_rest(lanes scale, vec2 place) {
    return add(times(scale, 0x1p-20f), times(taxicab_length(place), 0x1p-23f));
}

/* What VOLLEY_SKIP_RECEDING passes over: a touch that is not approached, or a graze. In that, the
 * shadows across the path overlap by no more than the rounding. It needs a mover wider than the
 * rounding, which could otherwise slip between abutting rows. */
KERNEL mask recedes_or_grazes(lanes approach, lanes speed, lanes overlap, lanes mover_width,
                              lanes rounding) {
    return either(less_equal(approach, times(speed, 0x1p-18f)),
                  both(less_equal(overlap, rounding), less(rounding, mover_width)));
}

/* Where two sharp corners meet, the faces on both sides of them touch, and either normal is right.
 * A tie takes the one that hinders a slide least. */
typedef struct corner_tie {
    vec2 move, found, best;
    lanes rounding, noise, least_hindrance;
    mask open, at_start, head_on;
} corner_tie;

/* A face that might be touched: how deep the pair is along it, half the shadows on it of the
 * mover's core and of both shapes, and whether the mover has such a face. */
typedef struct rival_face {
    vec2 normal;
    lanes depth, mover_width, joint_width;
    mask of_mover;
} rival_face;

KERNEL mask is_entered(const corner_tie *tie, vec2 normal) {
    return less(times(taxicab_length(tie->move), 0x1p-18f), dot(tie->move, normal));
}

/* Least where a face is approached least. But of two that are entered, one that the mover lacks
 * comes first: where tiles meet, that is the surface which they share, so a box rides up a ramp. A
 * face that the mover is flat against comes last, and then the one approached most is the best,
 * since it could slip along that between two rows that meet. */
KERNEL lanes hindrance_of(const corner_tie *tie, const rival_face *face) {
    const lanes approach = dot(tie->move, face->normal), speed = taxicab_length(tie->move);
    const lanes handicap = only_if(both(face->of_mover, is_entered(tie, face->normal)), speed);
    return choose(less(tie->rounding, face->mover_width), add(approach, handicap),
                  subtract(times(speed, 4), approach));
}

/* The lanes in which a tie can arise, given the rounding: sharp shapes, and a mover with a size. */
KERNEL mask may_tie(lanes rounding, lanes reach, vec2 mover_half, lanes time) {
    return both(less_equal(reach, rounding),
                either(less(rounding, taxicab_length(mover_half)), equal(time, zero())));
}

/* The face is the one found, without its depth. A slab that is no wider than the rounding has no
 * outside. */
KERNEL corner_tie start_tie(vec2 move, lanes time, const rival_face *face, lanes rounding,
                            lanes scale, mask sharp) {
    corner_tie tie = {move,
                      face->normal,
                      face->normal,
                      rounding,
                      times(scale, 0x1p-21f),
                      zero(),
                      both(sharp, less(rounding, face->joint_width)),
                      equal(time, zero()),
                      no_lanes()};
    tie.least_hindrance = hindrance_of(&tie, face);
    return tie;
}

/* Faces at a smaller angle than this are one face, not a corner. */
#define RIVAL_SINE 0x1p-10f

KERNEL mask is_rival(const corner_tie *tie, vec2 normal, lanes depth) {
    return both(both(tie->open, less_equal(depth, tie->rounding)),
                less(splat(RIVAL_SINE), absolute(cross(normal, tie->found))));
}

KERNEL void try_rival(corner_tie *tie, const rival_face *face) {
    const mask rival =
        both(is_rival(tie, face->normal, face->depth), less(tie->rounding, face->joint_width));
    const mask entered = is_entered(tie, face->normal);
    /* A face at a small angle is shallow even where its corner is far along the one found. */
    const lanes share = minimum(times(absolute(cross(face->normal, tie->found)), 4), splat(1));
    const mask corner_is_near = less_equal(face->depth, multiply(tie->rounding, share));
    const lanes hindrance = hindrance_of(tie, face);
    const mask better =
        both(both(rival, either(entered, tie->at_start)),
             both(less_equal(face->depth, tie->noise), less(hindrance, tie->least_hindrance)));
    tie->head_on = either(tie->head_on, both(both(rival, entered), corner_is_near));
    tie->best = vec2_choose(better, face->normal, tie->best);
    tie->least_hindrance = choose(better, hindrance, tie->least_hindrance);
}

/* How much later a sliding cast ranks the touch: the time that it takes to cross the rounding. One
 * pair cannot tell the next tile of a floor from that of a wall, so the row that the mover's face
 * rests on must come first. */
KERNEL lanes delay_of(const corner_tie *tie) {
    const lanes speed = maximum(taxicab_length(tie->move), maximum(tie->rounding, splat(FLT_MIN)));
    return only_if(both(tie->head_on, positive(dot(tie->move, tie->found))),
                   divide(tie->rounding, speed));
}

#endif
