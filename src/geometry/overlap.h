/* The overlap tests in lanes. scalar/overlap.h does the same arithmetic in the same order.
 * reach is the radii and margins together; delta runs from a's position to b's. */
#ifndef VOLLEY_GEOMETRY_OVERLAP_H
#define VOLLEY_GEOMETRY_OVERLAP_H

#include "base/backend.h"
#include "shapes/bounds.h"

KERNEL mask point_near_origin(vec2 point, lanes reach) {
    return less_equal(length_squared(point), square(reach));
}

/* Whether a disc might reach a body without extras whose middle is delta away. */
KERNEL mask discs_might_meet(vec2 delta, lanes radius, const bodies *body) {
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

/* The segment crosses the upright box, or an end is near the box, or the corner nearest to its
 * line is near the segment. */
KERNEL mask segment_near_box(vec2 start, vec2 span, vec2 half, lanes reach) {
    const vec2 halfway = vec2_half(span);
    const lanes side = cross(span, start);
    const mask bounds_meet =
        vec2_within(vec2_abs(vec2_add(start, halfway)), vec2_add(half, vec2_abs(halfway)));
    const mask line_crosses =
        less_equal(absolute(side), dot(half, vec2_abs((vec2){span.y, span.x})));
    const mask end_near = either(point_near_box(start, half, reach),
                                 point_near_box(vec2_add(start, span), half, reach));
    const vec2 corner = vec2_negate_if(negative(side), toward(half, perpendicular(span)));
    return either(either(both(bounds_meet, line_crosses), end_near),
                  point_beside_segment(vec2_sub(corner, start), span, reach));
}

KERNEL mask opposite_sides(vec2 span, vec2 p, vec2 q) {
    const lanes p_side = cross(span, p), q_side = cross(span, q);
    return both(negative(minimum(p_side, q_side)), positive(maximum(p_side, q_side)));
}

/* An end of one is near the other, or they cross. Collinear segments seem to straddle each other
 * through rounding alone, so their bounds must meet too. */
KERNEL mask segments_near(vec2 delta, vec2 a_span, vec2 b_span, lanes reach) {
    const vec2 none = vec2_zero();
    const vec2 b_start = delta, b_end = vec2_add(b_start, b_span);
    const vec2 a_start = vec2_negate(delta), a_end = vec2_add(a_start, a_span);
    const mask b_near = either(point_near_segment(b_start, a_span, reach),
                               point_near_segment(b_end, a_span, reach));
    const mask a_near = either(point_near_segment(a_start, b_span, reach),
                               point_near_segment(a_end, b_span, reach));
    const mask straddle =
        both(opposite_sides(a_span, b_start, b_end), opposite_sides(b_span, a_start, a_end));
    const mask bounds_meet =
        both(vec2_within(b_start, vec2_sub(vec2_max(a_span, none), vec2_min(b_span, none))),
             vec2_within(a_start, vec2_sub(vec2_max(b_span, none), vec2_min(a_span, none))));
    return either(either(a_near, b_near), both(straddle, bounds_meet));
}

/* Half the shadows of two boxes together, on the axes of the first. slant is |cos|, |sin| of the
 * angle between them. */
KERNEL vec2 joint_half(vec2 own, vec2 other, vec2 slant) {
    return vec2_add(own, (vec2){dot(other, slant), dot(other, (vec2){slant.y, slant.x})});
}

/* A vector in a box's own frame. */
KERNEL vec2 seen_by(const bodies *body, vec2 world) {
    return body->core == BOX_CORE ? unrotate(world, body->axis) : world;
}

/* None of the four axes separates them. Each box projects the same delta on its own axes, so the
 * order of the operands cannot matter. */
KERNEL mask boxes_overlap(vec2 delta, const bodies *a, const bodies *b) {
    if (b->core == UPRIGHT_BOX_CORE) {
        return vec2_within(vec2_abs(delta), vec2_add(a->half, b->half));
    }
    const vec2 slant = vec2_abs(seen_by(a, b->axis));
    return both(vec2_within(vec2_abs(seen_by(a, delta)), joint_half(a->half, b->half, slant)),
                vec2_within(vec2_abs(seen_by(b, delta)), joint_half(b->half, a->half, slant)));
}

/* Summed in an order that swapping a and b leaves alone. */
KERNEL lanes reach_of(const bodies *a, const bodies *b, bool extras) {
    const lanes radii = is_box(a->core)   ? b->radius
                        : is_box(b->core) ? a->radius
                                          : add(a->radius, b->radius);
    return extras ? add(radii, add(a->margin, b->margin)) : radii;
}

/* At time 0, with a's core no later than b's. Two boxes ignore reach: loops/general.c rounds them.
 */
KERNEL mask ordered_hit(const bodies *a, const bodies *b, lanes reach) {
    const vec2 delta = vec2_sub(b->position, a->position);
    if (a->core == POINT_CORE) {
        if (b->core == POINT_CORE) {
            return point_near_origin(delta, reach);
        }
        return is_box(b->core) ? point_near_box(seen_by(b, delta), b->half, reach)
                               : point_near_segment(vec2_negate(delta), b->span, reach);
    }
    if (a->core == SEGMENT_CORE) {
        return segments_near(delta, a->span, b->span, reach);
    }
    return is_box(b->core)
               ? boxes_overlap(delta, a, b)
               : segment_near_box(seen_by(a, delta), seen_by(a, b->span), a->half, reach);
}

/* Any cores, with margins: at time 0, and during the step where they move. */
mask OWN(hit_at_start)(const bodies *a, const bodies *b);
mask OWN(hit_on_the_way)(const bodies *a, const bodies *b);

KERNEL mask circle_passes_circle(const bodies *a, const bodies *b, lanes reach) {
    const vec2 move = vec2_sub(a->move, b->move);
    return but_not(point_near_segment(vec2_sub(b->position, a->position), move, reach),
                   vec2_is_zero(move));
}

/* The one predicate. A specialisation inlines it, and the general path makes calls. */
KERNEL mask hit(const bodies *a, const bodies *b, bool general, bool extras, unsigned traits) {
    const bool moving = extras && (traits & HAS_MOTION);
    if (general) {
        const mask at_start = OWN(hit_at_start)(a, b);
        return moving ? either(at_start, OWN(hit_on_the_way)(a, b)) : at_start;
    }
    const lanes reach = reach_of(a, b, extras);
    const mask at_start = a->core <= b->core ? ordered_hit(a, b, reach) : ordered_hit(b, a, reach);
    return moving ? either(at_start, circle_passes_circle(a, b, reach)) : at_start;
}

#endif
