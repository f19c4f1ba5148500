/* The overlap test for any two rounded boxes, with margins and motion, compiled once rather than
 * per loop. */
#include "geometry/cores.h"
#include "geometry/overlap.h"

/* Corner number 0 to 3 of own, in the frame of other, whose middle is at -delta from own's. */
KERNEL vec2 corner_seen_by(const core_box *other, vec2 delta, const core_box *own,
                           unsigned number) {
    const vec2 corner = {number & 1 ? negate(own->half.x) : own->half.x,
                         number & 2 ? negate(own->half.y) : own->half.y};
    return unrotate(vec2_add(delta, rotate(corner, own->axis)), other->axis);
}

/* Boxes that do not overlap are nearest at a corner of one. */
static mask corners_near(const core_box *own, const core_box *other, vec2 delta, lanes reach) {
    mask close = no_lanes();
    for (unsigned number = 0; number < 4; number++) {
        const vec2 corner = corner_seen_by(other, delta, own, number);
        close = either(close, point_near_box(corner, other->half, reach));
    }
    return close;
}

static mask corners_pass_near(const core_box *own, const core_box *other, vec2 delta, vec2 move,
                              lanes reach) {
    const vec2 span = unrotate(move, other->axis);
    mask close = no_lanes();
    for (unsigned number = 0; number < 4; number++) {
        const vec2 corner = corner_seen_by(other, delta, own, number);
        close = either(close, segment_near_box(corner, span, other->half, reach));
    }
    return close;
}

/* Separating axes again, with the motion as one more side. The corners' paths alone would not do:
 * between equal boxes that meet head on they all graze, and rounding can make them all miss. */
static mask cores_cross(const core_box *a, const core_box *b, vec2 delta, vec2 move) {
    const vec2 halfway = vec2_half(move);
    const vec2 middle = vec2_sub(delta, halfway);
    const vec2 axes[] = {a->axis, perpendicular(a->axis), b->axis, perpendicular(b->axis),
                         perpendicular(move)};
    mask crossing = all_lanes();
    UNROLLED for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        const lanes extent = add(shadows(a, b, axes[i]), absolute(dot(halfway, axes[i])));
        crossing = both(crossing, less_equal(absolute(dot(middle, axes[i])), extent));
    }
    return crossing;
}

static mask hull_passes_hull(const bodies *a, const bodies *b, vec2 move, lanes reach) {
    const core_box a_core = core_of_rounded_box(a), b_core = core_of_rounded_box(b);
    const vec2 delta = between_cores(a, &a_core, b, &b_core);
    const mask crossing = cores_cross(&a_core, &b_core, delta, move);
    const mask rounded = but_not(positive(reach), crossing);
    if (!any(rounded)) {
        return crossing;
    }
    const mask close = either(corners_pass_near(&a_core, &b_core, vec2_negate(delta), move, reach),
                              corners_pass_near(&b_core, &a_core, delta, vec2_negate(move), reach));
    return either(crossing, both(rounded, close));
}

mask OWN(hit_at_start)(const bodies *a, const bodies *b) {
    const bodies *const first = a->core <= b->core ? a : b;
    const bodies *const second = first == a ? b : a;
    const lanes reach = reach_of(first, second, true);
    const mask overlapping = ordered_hit(first, second, reach);
    const mask rounded = but_not(positive(reach), overlapping);
    if (!is_box(a->core) || !is_box(b->core) || !any(rounded)) {
        return overlapping;
    }
    const core_box a_core = core_of_rounded_box(a), b_core = core_of_rounded_box(b);
    const vec2 delta = vec2_sub(b->position, a->position);
    const mask close = either(corners_near(&a_core, &b_core, vec2_negate(delta), reach),
                              corners_near(&b_core, &a_core, delta, reach));
    return either(overlapping, both(rounded, close));
}

mask OWN(hit_on_the_way)(const bodies *a, const bodies *b) {
    const bodies *const first = a->core <= b->core ? a : b;
    const bodies *const second = first == a ? b : a;
    const lanes reach = reach_of(first, second, true);
    if (second->core == POINT_CORE) {
        return circle_passes_circle(first, second, reach);
    }
    const vec2 delta = vec2_sub(second->position, first->position);
    const vec2 move = vec2_sub(first->move, second->move);
    /* A moving circle covers a capsule. */
    mask passing;
    if (first->core != POINT_CORE) {
        passing = hull_passes_hull(first, second, move, reach);
    } else if (second->core == SEGMENT_CORE) {
        passing = segments_near(delta, move, second->span, reach);
    } else {
        passing = segment_near_box(seen_by(second, vec2_negate(delta)), seen_by(second, move),
                                   second->half, reach);
    }
    return but_not(passing, vec2_is_zero(move));
}
