/* The overlap tests of circles, boxes and capsules, in lanes. scalar/overlap.h does the same
 * arithmetic in the same order. reach is the radii and margins together. */
#ifndef VOLLEY_NARROW_OVERLAP_H
#define VOLLEY_NARROW_OVERLAP_H

#include "shapes/bounds.h"

KERNEL mask point_near_origin(vec2 point, lanes reach) {
    return less_equal(length_squared(point), square(reach));
}

/* Whether a disc might reach a body without extras whose middle is delta away. */
KERNEL mask discs_might_meet(vec2 delta, lanes radius, const placed *body) {
    return point_near_origin(delta, times(add(size_of(body, false), radius), 1 + SIZE_PADDING));
}

/* The box is upright, around the origin. In this order, the maximum lets NaN through to miss. */
KERNEL mask point_near_box(vec2 point, vec2 half, lanes reach) {
    return point_near_origin(vec2_max(vec2_zero(), vec2_sub(vec2_abs(point), half)), reach);
}

/* Between the ends of the segment from the origin to span, and within reach of its line. A cross
 * product is exact for a point on the segment, where a projection would round. */
KERNEL mask point_beside_segment(vec2 point, vec2 span, lanes reach) {
    const lanes squared = length_squared(span);
    const lanes along = dot(point, span);
    const mask between = both(positive(along), less(along, squared));
    const mask close =
        less_equal(absolute(cross(span, point)), multiply(reach, square_root(squared)));
    return both(less(splat(TINY_SQUARE), squared), both(between, close));
}

KERNEL mask point_near_segment(vec2 point, vec2 span, lanes reach) {
    const mask near_end =
        either(point_near_origin(point, reach), point_near_origin(vec2_sub(point, span), reach));
    return either(near_end, point_beside_segment(point, span, reach));
}

/* Each end is measured by itself from the place in question. So a long segment is exact near its
 * ends, and two that share an end agree on where it is. */
typedef struct segment {
    vec2 start, end, span;
} segment;

/* b's, from the anchor of a. */
KERNEL segment segment_from(const placed *a, const placed *b) {
    return (segment){from_anchor(a, b->position, b->anchor), from_anchor(a, b->end, b->end_anchor),
                     b->span};
}

KERNEL segment path_from(vec2 start, vec2 move) {
    return (segment){start, vec2_add(start, move), move};
}

/* The segment crosses the upright box, or an end is near the box, or the corner nearest to its
 * line is near the segment. */
KERNEL mask segment_near_box(segment spine, vec2 half, lanes reach) {
    const lanes side = cross(spine.span, spine.start);
    const mask bounds_meet = vec2_within(
        vec2_max(vec2_min(spine.start, spine.end), vec2_negate(vec2_max(spine.start, spine.end))),
        half);
    const mask line_crosses =
        less_equal(absolute(side), dot(half, vec2_abs((vec2){spine.span.y, spine.span.x})));
    const mask end_near =
        either(point_near_box(spine.start, half, reach), point_near_box(spine.end, half, reach));
    const vec2 nearest_corner =
        vec2_negate_if(negative(side), toward(half, perpendicular(spine.span)));
    return either(either(both(bounds_meet, line_crosses), end_near),
                  point_beside_segment(vec2_sub(nearest_corner, spine.start), spine.span, reach));
}

/* The other has an end on each side of the line along span, and starts no further out than their
 * bounds allow: collinear segments seem to straddle each other through rounding alone. */
KERNEL mask straddles_line(segment other, vec2 span) {
    const lanes start_side = cross(span, other.start), end_side = cross(span, other.end);
    const vec2 furthest = vec2_sub(vec2_max(span, vec2_zero()), vec2_min(other.span, vec2_zero()));
    return both(
        both(negative(minimum(start_side, end_side)), positive(maximum(start_side, end_side))),
        vec2_within(other.start, vec2_scale(furthest, splat(STRADDLE_PADDING))));
}

/* In these two, each segment is seen from the start of the other. */
KERNEL mask segments_cross(segment a, segment b) {
    return both(straddles_line(b, a.span), straddles_line(a, b.span));
}

/* An end of one is near the other, or they cross. */
KERNEL mask segments_near(segment a, segment b, lanes reach) {
    const mask a_near = either(point_beside_segment(a.start, b.span, reach),
                               point_near_segment(a.end, b.span, reach));
    const mask b_near = either(point_beside_segment(b.start, a.span, reach),
                               point_near_segment(b.end, a.span, reach));
    return either(either(a_near, b_near),
                  either(point_near_origin(b.start, reach), segments_cross(a, b)));
}

/* Half the shadows of two boxes together, on the axes of the first. slant is |cos|, |sin| of the
 * angle between them. */
KERNEL vec2 joint_half(vec2 value, vec2 other, vec2 slant) {
    return vec2_add(value, (vec2){dot(other, slant), dot(other, (vec2){slant.y, slant.x})});
}

/* A vector in a box's own frame. */
KERNEL vec2 seen_by(const placed *box_shape, core_type core, vec2 world) {
    return core == BOX_CORE ? unrotate(world, box_shape->axis) : world;
}

/* SAT: none of the four axes separates them. Each box projects the same delta on its own axes, so
 * the order of the operands cannot matter. */
KERNEL mask boxes_overlap(vec2 delta, const placed *a, core_type a_core, const placed *b,
                          core_type b_core) {
    if (b_core == UPRIGHT_BOX_CORE) {
        return vec2_within(vec2_abs(delta), vec2_add(a->half, b->half));
    }
    const vec2 slant = vec2_abs(seen_by(a, a_core, b->axis));
    return both(
        vec2_within(vec2_abs(seen_by(a, a_core, delta)), joint_half(a->half, b->half, slant)),
        vec2_within(vec2_abs(seen_by(b, b_core, delta)), joint_half(b->half, a->half, slant)));
}

/* At time 0, with a's core no later than b's. Two boxes ignore reach: classes/boxes.c rounds them.
 */
KERNEL mask cores_near(const placed *a, core_type a_core, const placed *b, core_type b_core,
                       lanes reach) {
    const vec2 delta = from_anchor(a, b->position, b->anchor);
    if (b_core == POINT_CORE) {
        return point_near_origin(delta, reach);
    }
    if (is_box(b_core)) {
        return a_core == POINT_CORE ? point_near_box(seen_by(b, b_core, delta), b->half, reach)
                                    : boxes_overlap(delta, a, a_core, b, b_core);
    }
    const segment spine = segment_from(a, b);
    if (a_core == POINT_CORE) {
        return either(
            either(point_near_origin(spine.start, reach), point_near_origin(spine.end, reach)),
            point_beside_segment(vec2_negate(delta), spine.span, reach));
    }
    if (a_core == SEGMENT_CORE) {
        const segment other = {vec2_negate(delta), from_anchor(b, a->end, a->end_anchor), a->span};
        return segments_near(other, spine, reach);
    }
    const vec2 start = seen_by(a, a_core, spine.start), end = seen_by(a, a_core, spine.end);
    return segment_near_box((segment){start, end, vec2_sub(end, start)}, a->half, reach);
}

/* For plain kinds, and summed in an order that swapping a and b leaves alone. */
KERNEL lanes plain_reach(const placed *a, const placed *b, bool extras) {
    const lanes radii = is_box(a->core)   ? b->radius
                        : is_box(b->core) ? a->radius
                                          : add(a->radius, b->radius);
    return extras ? add(radii, add(a->margin, b->margin)) : radii;
}

/* The test as a specialisation inlines it. Only two circles may move, and only a circle
 * and another may have margins. */
KERNEL mask hit(const placed *a, const placed *b, bool extras, unsigned traits) {
    const lanes reach = plain_reach(a, b, extras);
    const mask at_start = a->core <= b->core ? cores_near(a, a->core, b, b->core, reach)
                                             : cores_near(b, b->core, a, a->core, reach);
    if (!extras || !(traits & HAS_MOTION)) {
        return at_start;
    }
    const vec2 delta = vec2_sub(b->position, a->position);
    return either(at_start, point_near_segment(delta, vec2_sub(a->move, b->move), reach));
}

#endif
