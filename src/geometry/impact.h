/* When a pair that is known to hit first touches, in closed form. The motion is a's as b sees it.
 *
 * The offsets at which the bodies touch form a polygon with rounded corners. The path enters the
 * polygon's slabs; if it does so beside a corner, it goes on to that corner's circle. */
#ifndef VOLLEY_GEOMETRY_IMPACT_H
#define VOLLEY_GEOMETRY_IMPACT_H

#include "geometry/clip.h"

/* Time 0 is kept for pairs that hit before they move. */
#define LEAST_TIME 0x1p-40f

/* The normal points from a to b. */
typedef struct touch {
    lanes time;
    vec2 normal;
} touch;

typedef struct slabs {
    touch entry;
    lanes exit;
} slabs;

KERNEL void cross_slab(slabs *all, const body_pair *pair, vec2 move, lanes reach, lanes noise,
                       vec2 axis) {
    const vec2 forward = vec2_negate_if(negative(dot(move, axis)), axis);
    const lanes speed = dot(move, forward), ahead = dot(pair->delta, forward);
    const lanes extent = add(shadows(&pair->a_core, &pair->b_core, axis), reach);
    /* A path along the slab stays as it starts: its speed across is only rounding. */
    const mask crossing = less(times(taxicab_length(move), 0x1p-21f), speed);
    const lanes divisor = choose(crossing, speed, splat(1));
    const lanes entry = divide(subtract(ahead, extent), divisor);
    const lanes leaving = divide(add(add(ahead, extent), noise), divisor);
    const mask later = both(crossing, less(all->entry.time, entry));
    all->entry = (touch){choose(later, entry, all->entry.time),
                         vec2_choose(later, forward, all->entry.normal)};
    all->exit = choose(crossing, minimum(leaving, all->exit), all->exit);
}

/* Time 0, and no normal, if the path starts inside every slab. */
KERNEL touch enter_slabs(const body_pair *pair, vec2 move, lanes reach) {
    const lanes noise = times(add(add(scale_of(pair), reach), taxicab_length(move)), 0x1p-21f);
    slabs all = {{zero(), vec2_zero()}, splat(1)};
    if (pair->a->core != POINT_CORE) {
        cross_slab(&all, pair, move, reach, noise, pair->a_core.axis);
        cross_slab(&all, pair, move, reach, noise, perpendicular(pair->a_core.axis));
    }
    if (pair->b->core != POINT_CORE) {
        cross_slab(&all, pair, move, reach, noise, pair->b_core.axis);
        cross_slab(&all, pair, move, reach, noise, perpendicular(pair->b_core.axis));
    }
    /* A shallow path may seem to enter one slab only after it has left another. */
    all.entry.time = maximum(minimum(all.entry.time, all.exit), zero());
    return all.entry;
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

KERNEL separation separation_at(const body_pair *pair, vec2 move, lanes time) {
    return separate_cores(pair, vec2_sub(pair->delta, vec2_scale(move, time)));
}

KERNEL touch first_touch(const body_pair *pair, vec2 move, lanes reach, mask hitting,
                         mask at_start) {
    touch first = enter_slabs(pair, move, reach);
    first.time = choose(at_start, zero(), first.time);
    /* A sharp polygon is entered through the face of its last slab. */
    const mask unsure = both(hitting, either(equal(first.time, zero()), positive(reach)));
    if (any(unsure)) {
        const separation found = separation_at(pair, move, first.time);
        const mask goes_on = but_not(both(unsure, found.at_corners), at_start);
        first.normal = vec2_choose(equal(first.time, zero()), found.normal, first.normal);
        if (any(goes_on)) {
            touch corner = enter_circle(found.between_corners, reach, move, first.time);
            /* A small circle's normal is noisy, and beside a long face would not separate. */
            if (pair->a->core != POINT_CORE || pair->b->core != POINT_CORE) {
                corner.normal = separation_at(pair, move, corner.time).normal;
            }
            first = (touch){choose(goes_on, corner.time, first.time),
                            vec2_choose(goes_on, corner.normal, first.normal)};
        }
    }
    first.time = choose(at_start, zero(), maximum(first.time, splat(LEAST_TIME)));
    return first;
}

/* The rounding in a pair's geometry over a distance, and in the place where a has come to rest. */
KERNEL lanes rounding_at_rest(lanes scale, vec2 place) {
    return add(times(scale, 0x1p-20f), times(taxicab_length(place), 0x1p-23f));
}
KERNEL lanes resting_noise(const body_pair *pair, lanes reach, lanes distance) {
    return rounding_at_rest(add(add(scale_of(pair), reach), distance), pair->a->position);
}

/* How much a slide along a face would cost a: least where it is approached least, so that a box
 * rides onto a ramp. A face that a is flat against comes last, and then the one approached most is
 * the best, since a could slip along it between two rows that meet. */
KERNEL lanes hindrance_of(vec2 move, vec2 face, lanes a_width, lanes rounding) {
    const lanes approach = dot(move, face);
    return choose(less(rounding, a_width), approach,
                  subtract(times(taxicab_length(move), 4), approach));
}
KERNEL lanes hindrance(const body_pair *pair, vec2 move, lanes rounding, vec2 face) {
    return hindrance_of(move, face, shadow(&pair->a_core, face), rounding);
}

/* Faces at a smaller angle than this are one face, not a corner. */
#define RIVAL_SINE 0x1p-10f

/* A rival face at a small angle is shallow even where its corner is far along the face found. */
KERNEL mask corner_is_near(lanes depth, vec2 face, vec2 found, lanes rounding) {
    const lanes share = minimum(times(absolute(cross(face, found)), 4), splat(1));
    return less_equal(depth, multiply(rounding, share));
}

KERNEL mask is_approached(vec2 move, vec2 face) {
    return less(times(taxicab_length(move), 0x1p-18f), dot(move, face));
}

/* The time that it takes to cross the rounding. */
KERNEL lanes delay_of(mask head_on, lanes speed, lanes rounding) {
    return only_if(head_on, divide(rounding, maximum(speed, maximum(rounding, splat(FLT_MIN)))));
}

/* Where two sharp corners meet, the faces on both sides of them touch, and either normal is right.
 * This takes the one that hinders least.
 *
 * Returns how much later a sliding cast ranks the touch. One pair cannot tell the next tile of a
 * floor from that of a wall, so the row that a's face rests on must come first. */
KERNEL lanes break_corner_tie(const body_pair *pair, vec2 move, lanes reach, mask hitting,
                              touch *first) {
    const lanes speed = taxicab_length(move), travelled = multiply(speed, first->time);
    const lanes rounding = resting_noise(pair, reach, travelled);
    const mask has_size = less(rounding, taxicab_length(pair->a_core.half));
    const mask at_start = equal(first->time, zero());
    const mask sharp = both(both(hitting, less_equal(reach, rounding)), either(has_size, at_start));
    if (!any(sharp)) {
        return zero();
    }
    const lanes noise = times(add(scale_of(pair), travelled), 0x1p-21f);
    const vec2 delta = vec2_sub(pair->delta, vec2_scale(move, first->time)), found = first->normal;
    const vec2 axes[] = {pair->a_core.axis, perpendicular(pair->a_core.axis), pair->b_core.axis,
                         perpendicular(pair->b_core.axis)};
    /* A slab that is no wider than the rounding has no outside. */
    const mask solid = both(sharp, less(rounding, shadows(&pair->a_core, &pair->b_core, found)));
    mask head_on = no_lanes();
    const size_t end = pair->b->core == POINT_CORE ? 2 : 4;
    for (size_t i = pair->a->core == POINT_CORE ? 2 : 0; i < end; i++) {
        const vec2 face = vec2_negate_if(negative(dot(delta, axes[i])), axes[i]);
        const lanes extent = add(shadows(&pair->a_core, &pair->b_core, face), reach);
        const lanes depth = subtract(extent, dot(delta, face));
        /* A point has axes, but no faces. */
        const mask faceless =
            may_have_points(pair) ? is_point(i < 2 ? &pair->a_core : &pair->b_core) : no_lanes();
        const mask rival = both(both(but_not(solid, faceless), less(rounding, extent)),
                                less(splat(RIVAL_SINE), absolute(cross(face, found))));
        const mask entered = is_approached(move, face);
        head_on = either(head_on,
                         both(both(rival, entered), corner_is_near(depth, face, found, rounding)));
        const mask easier = less(hindrance(pair, move, rounding, face),
                                 hindrance(pair, move, rounding, first->normal));
        const mask better =
            both(both(rival, either(entered, at_start)), both(less_equal(depth, noise), easier));
        first->normal = vec2_choose(better, face, first->normal);
    }
    head_on = both(head_on, positive(dot(move, found)));
    return delay_of(head_on, speed, rounding);
}

/* A graze: across the path, the shadows overlap by no more than the rounding of a's resting place.
 * That needs a wider than the rounding, or it would slip between abutting rows. */
KERNEL mask recedes_or_grazes(lanes approach, lanes speed, lanes overlap, lanes a_width,
                              lanes noise) {
    return either(less_equal(approach, times(speed, 0x1p-18f)),
                  both(less_equal(overlap, noise), less(noise, a_width)));
}

/* What VOLLEY_SKIP_RECEDING passes over. */
KERNEL mask slides_past(const body_pair *pair, vec2 move, lanes reach, vec2 normal) {
    const polar way = to_polar(move);
    const vec2 across = perpendicular(way.direction);
    const lanes overlap = subtract(add(shadows(&pair->a_core, &pair->b_core, across), reach),
                                   absolute(dot(pair->delta, across)));
    const lanes a_width = add(add(shadow(&pair->a_core, across), pair->a->radius),
                              add(pair->a->margin, pair->b->margin));
    return recedes_or_grazes(dot(move, normal), way.length, overlap, a_width,
                             resting_noise(pair, reach, way.length));
}

/* For the lanes that hit. Without in_full, it finds no more than the keys need. */
KERNEL findings find_impact(const body_pair *pair, lanes reach, mask hitting, mask at_start,
                            unsigned options, bool in_full) {
    const bodies *const b = pair->b;
    const vec2 move = vec2_sub(pair->a->move, b->move);
    touch first = first_touch(pair, move, reach, hitting, at_start);
    const bool sliding = options & VOLLEY_SKIP_RECEDING;
    const lanes delay =
        sliding || in_full ? break_corner_tie(pair, move, reach, hitting, &first) : zero();
    findings all = {hitting, first.time, first.time, vec2_zero(), first.normal};
    if (sliding) {
        all.present = but_not(hitting, slides_past(pair, move, reach, first.normal));
        all.key = minimum(add(first.time, delay), splat(1));
    }
    if (in_full) {
        const vec2 delta = vec2_sub(pair->delta, vec2_scale(move, first.time));
        all.point = vec2_add(b->position, vec2_add(vec2_scale(b->move, first.time),
                                                   witness_on_b(pair, delta, first.normal)));
    }
    return all;
}

#endif
