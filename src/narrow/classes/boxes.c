/* Whether boxes and segments hit each other, at time 0 and on the way. */
#include "narrow/boxes.h"

/* Corner number 0 to 3 of core, in the frame of other, whose middle is at -delta from core's. */
KERNEL vec2 corner_seen_by(const core_box *other, vec2 delta, const core_box *core,
                           unsigned number) {
    const vec2 local = {number & 1 ? negate(core->half.x) : core->half.x,
                        number & 2 ? negate(core->half.y) : core->half.y};
    return unrotate(vec2_add(delta, rotate(local, core->axis)), other->axis);
}

/* Boxes that do not overlap are nearest at a corner of one. */
static OUT_OF_LINE mask corners_near(const placed *shape, const placed *other, vec2 delta,
                                     lanes reach) {
    const core_box core = box_of(shape), other_core = box_of(other);
    mask close = no_lanes();
    for (unsigned number = 0; number < 4; number++) {
        const vec2 local = corner_seen_by(&other_core, delta, &core, number);
        close = either(close, point_near_box(local, other_core.half, reach));
    }
    return close;
}

static OUT_OF_LINE mask corners_pass_near(const placed *shape, const placed *other, vec2 delta,
                                          vec2 move, lanes reach) {
    const core_box core = box_of(shape), other_core = box_of(other);
    const vec2 span = unrotate(move, other_core.axis);
    mask close = no_lanes();
    UNROLLED_BY_1 for (unsigned number = 0; number < 4; number++) {
        const vec2 local = corner_seen_by(&other_core, delta, &core, number);
        close = either(close, segment_near_box(path_from(local, span), other_core.half, reach));
    }
    return close;
}

/* SAT on the bare boxes. Where reach rounds them, each corner is tried against the other box. */
mask OWN(boxes_overlap)(shape_pair *pair, mask wanted) {
    const placed *const a = pair->a.of, *const b = pair->b.of;
    const mask overlapping = boxes_overlap(pair->delta, a, BOX_CORE, b, BOX_CORE);
    const mask rounded = but_not(both(wanted, positive(pair->reach)), overlapping);
    if (!any(rounded)) {
        return overlapping;
    }
    const mask close = either(corners_near(a, b, vec2_negate(pair->delta), pair->reach),
                              corners_near(b, a, pair->delta, pair->reach));
    return either(overlapping, both(rounded, close));
}

mask OWN(box_segment_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted, cores_near(beside_segment(pair), BOX_CORE, segment_of(pair), SEGMENT_CORE,
                                   pair->reach));
}

mask OWN(segments_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted,
                cores_near(pair->a.of, SEGMENT_CORE, pair->b.of, SEGMENT_CORE, pair->reach));
}

/* SAT with the motion as one more side, and then, where reach rounds them, each corner's path. The
 * paths alone would not do: between equal boxes that meet head on they all graze, and rounding can
 * make them all miss. */
mask OWN(boxes_sweep)(shape_pair *pair, mask wanted) {
    const placed *const a = pair->a.of, *const b = pair->b.of;
    const core_box a_core = box_of(a), b_core = box_of(b);
    const vec2 delta = pair->delta, move = pair->move;
    const vec2 axes[] = {a->axis, perpendicular(a->axis), b->axis, perpendicular(b->axis),
                         perpendicular(move)};
    mask crossing = all_lanes();
    UNROLLED for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        const lanes before = dot(delta, axes[i]), after = subtract(before, dot(move, axes[i]));
        const lanes least_apart = maximum(minimum(before, after), negate(maximum(before, after)));
        crossing = both(crossing, less_equal(least_apart, shadows(&a_core, &b_core, axes[i])));
    }
    const mask rounded = but_not(both(wanted, positive(pair->reach)), crossing);
    if (!any(rounded)) {
        return crossing;
    }
    const mask close = either(corners_pass_near(a, b, vec2_negate(delta), move, pair->reach),
                              corners_pass_near(b, a, delta, vec2_negate(move), pair->reach));
    return either(crossing, both(rounded, close));
}
