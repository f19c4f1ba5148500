/* The reference overlap tests, one pair at a time. The vector backends must match them bit for bit,
 * so the order of the arithmetic is part of the definition. */
#ifndef VOLLEY_SCALAR_OVERLAP_H
#define VOLLEY_SCALAR_OVERLAP_H

#include "base/tolerances.h"
#include "shapes/columns.h"

#include <math.h>

typedef struct vector {
    float x, y;
} vector;

static inline vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y}; }
static inline vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y}; }
static inline vector scaled(vector a, float factor) { return (vector){a.x * factor, a.y * factor}; }
static inline vector reversed(vector a) { return (vector){-a.x, -a.y}; }
static inline vector left_of(vector a) { return (vector){-a.y, a.x}; }
static inline float dot_product(vector a, vector b) { return a.x * b.x + a.y * b.y; }
static inline float cross_product(vector a, vector b) { return a.x * b.y - a.y * b.x; }
static inline float at_least_zero(float a) { return a > 0 ? a : 0; }

/* A box around the origin. A capsule's core is a flat one. */
typedef struct rectangle {
    vector axis, half;
} rectangle;

static inline vector into_frame(const rectangle *frame, vector world) {
    return (vector){dot_product(frame->axis, world), cross_product(frame->axis, world)};
}

/* Half the length of the box's shadow on direction. */
static inline float half_shadow(const rectangle *frame, vector direction) {
    const vector local = into_frame(frame, direction);
    return frame->half.x * fabsf(local.x) + frame->half.y * fabsf(local.y);
}

static inline vector corner_of(const rectangle *frame, int number) {
    const float x = number % 2 ? -frame->half.x : frame->half.x;
    const float y = number / 2 ? -frame->half.y : frame->half.y;
    return plus(scaled(frame->axis, x), scaled(left_of(frame->axis), y));
}

/* ---- Points and segments. reach is the radii and margins together. ---- */

static inline bool within(vector offset, float reach) {
    return dot_product(offset, offset) <= reach * reach;
}

static inline bool point_reaches_box(vector point, const rectangle *frame, float reach) {
    const vector local = into_frame(frame, point);
    const vector outside = {at_least_zero(fabsf(local.x) - frame->half.x),
                            at_least_zero(fabsf(local.y) - frame->half.y)};
    return within(outside, reach);
}

/* The segment runs from the origin to span. */
static inline bool point_reaches_side(vector point, vector span, float reach) {
    const float along = dot_product(point, span), length_squared = dot_product(span, span);
    if (length_squared <= TINY_SQUARE || along <= 0 || along >= length_squared) {
        return false;
    }
    return fabsf(cross_product(span, point)) <= reach * sqrtf(length_squared);
}

static inline bool point_reaches_segment(vector point, vector span, float reach) {
    return within(point, reach) || within(minus(point, span), reach) ||
           point_reaches_side(point, span, reach);
}

/* Each end is measured by itself. span leads from the first to the second. */
typedef struct line {
    vector start, end, span;
} line;

static inline line line_along(vector start, vector span) {
    return (line){start, plus(start, span), span};
}

/* The line is in the frame of a box with these half extents. */
static inline bool line_reaches_box(line path, vector half, float reach) {
    const rectangle unturned = {{1, 0}, half};
    const vector start = path.start, end = path.end, span = path.span;
    const float aside = cross_product(span, start);
    const bool crosses =
        (start.x <= half.x || end.x <= half.x) && (start.x >= -half.x || end.x >= -half.x) &&
        (start.y <= half.y || end.y <= half.y) && (start.y >= -half.y || end.y >= -half.y) &&
        fabsf(aside) <= half_shadow(&unturned, left_of(span));
    if (crosses || point_reaches_box(start, &unturned, reach) ||
        point_reaches_box(end, &unturned, reach)) {
        return true;
    }
    const vector leftmost = {span.y > 0 ? -half.x : half.x, span.x < 0 ? -half.y : half.y};
    return point_reaches_side(minus(aside < 0 ? reversed(leftmost) : leftmost, start), span, reach);
}

static inline bool path_reaches_box(vector start, vector move, const rectangle *frame,
                                    float reach) {
    return line_reaches_box(line_along(into_frame(frame, start), into_frame(frame, move)),
                            frame->half, reach);
}

/* It has an end on each side of the line along own, and starts no further out than their bounds
 * allow. */
static inline bool straddles(line other, vector own) {
    const float first = cross_product(own, other.start), second = cross_product(own, other.end);
    return ((first < 0 && second > 0) || (first > 0 && second < 0)) &&
           other.start.x <=
               (at_least_zero(own.x) + at_least_zero(-other.span.x)) * STRADDLE_PADDING &&
           other.start.y <=
               (at_least_zero(own.y) + at_least_zero(-other.span.y)) * STRADDLE_PADDING;
}

/* In these two, each is seen from the start of the other. */
static inline bool lines_cross(line a, line b) {
    return straddles(a, b.span) && straddles(b, a.span);
}

static inline bool lines_reach(line a, line b, float reach) {
    return within(b.start, reach) || point_reaches_side(a.start, b.span, reach) ||
           point_reaches_side(b.start, a.span, reach) ||
           point_reaches_segment(a.end, b.span, reach) ||
           point_reaches_segment(b.end, a.span, reach) || lines_cross(a, b);
}

/* ---- Boxes. delta runs from the middle of own to the middle of other. ---- */

static inline bool own_axis_separates(vector delta, const rectangle *frame,
                                      const rectangle *other) {
    const vector local = into_frame(frame, delta);
    return fabsf(local.x) > frame->half.x + half_shadow(other, frame->axis) ||
           fabsf(local.y) > frame->half.y + half_shadow(other, left_of(frame->axis));
}

static inline bool other_corner_near(vector delta, const rectangle *frame, const rectangle *other,
                                     float reach) {
    for (int number = 0; number < 4; number++) {
        if (point_reaches_box(plus(delta, corner_of(other, number)), frame, reach)) {
            return true;
        }
    }
    return false;
}

static inline bool boxes_near(vector delta, const rectangle *a, const rectangle *b, float reach) {
    if (!own_axis_separates(delta, a, b) && !own_axis_separates(delta, b, a)) {
        return true;
    }
    return reach > 0 && (other_corner_near(delta, a, b, reach) ||
                         other_corner_near(reversed(delta), b, a, reach));
}

static inline bool other_corner_passes(vector delta, vector move, const rectangle *frame,
                                       const rectangle *other, float reach) {
    for (int number = 0; number < 4; number++) {
        if (path_reaches_box(plus(delta, corner_of(other, number)), move, frame, reach)) {
            return true;
        }
    }
    return false;
}

static inline bool box_passes_box(vector delta, vector move, const rectangle *a, const rectangle *b,
                                  float reach) {
    const vector axes[] = {a->axis, left_of(a->axis), b->axis, left_of(b->axis), left_of(move)};
    bool separated = false;
    for (size_t i = 0; i < sizeof axes / sizeof *axes && !separated; i++) {
        const float extent = half_shadow(a, axes[i]) + half_shadow(b, axes[i]);
        const float before = dot_product(delta, axes[i]),
                    after = before - dot_product(move, axes[i]);
        separated = (before > extent && after > extent) || (before < -extent && after < -extent);
    }
    return !separated || (reach > 0 && (other_corner_passes(delta, reversed(move), a, b, reach) ||
                                        other_corner_passes(reversed(delta), move, b, a, reach)));
}

/* ---- Circles, boxes and capsules ---- */

typedef enum form { ROUND, RECTANGULAR, LINEAR } form;

/* A point is a position and a small offset, which is zero but for an instance. */
typedef struct collider {
    form form;
    vector position, to_start, to_middle; /* the start of all but a capsule is its middle */
    vector end, to_end, span;
    rectangle core;
    vector move;
    float radius, margin;
} collider;

static inline vector between_points(vector from, vector from_offset, vector to, vector to_offset) {
    return minus(minus(to, from), minus(from_offset, to_offset));
}

static inline vector between_middles_of(const collider *a, const collider *b) {
    return between_points(a->position, a->to_middle, b->position, b->to_middle);
}

static inline line line_seen_from(vector position, vector offset, const collider *capsule) {
    return (line){between_points(position, offset, capsule->position, capsule->to_start),
                  between_points(position, offset, capsule->end, capsule->to_end), capsule->span};
}

static inline float joint_reach(const collider *a, const collider *b) {
    return (a->radius + b->radius) + (a->margin + b->margin);
}

/* In these two, a's form is no later than b's. */
static inline bool touch_at_start(const collider *a, const collider *b) {
    const float reach = joint_reach(a, b);
    if (b->form != LINEAR) {
        const vector delta = between_middles_of(a, b);
        if (b->form == ROUND) {
            return within(delta, reach);
        }
        return a->form == ROUND ? point_reaches_box(delta, &b->core, reach)
                                : boxes_near(delta, &a->core, &b->core, reach);
    }
    const line ends = line_seen_from(a->position, a->to_start, b);
    if (a->form == ROUND) {
        return within(ends.start, reach) || within(ends.end, reach) ||
               point_reaches_side(reversed(ends.start), ends.span, reach);
    }
    if (a->form == LINEAR) {
        return lines_reach(line_seen_from(b->position, b->to_start, a), ends, reach);
    }
    const vector start = into_frame(&a->core, ends.start), end = into_frame(&a->core, ends.end);
    return line_reaches_box((line){start, end, minus(end, start)}, a->core.half, reach);
}

static inline bool middle_passes(const collider *mover, const collider *capsule, float reach) {
    const line ends = line_seen_from(mover->position, mover->to_middle, capsule);
    return lines_reach(line_along(reversed(ends.start), minus(mover->move, capsule->move)), ends,
                       reach);
}

static inline bool touch_on_the_way(const collider *a, const collider *b, bool b_is_edge) {
    const vector delta = between_middles_of(a, b), move = minus(a->move, b->move);
    const float reach = joint_reach(a, b);
    if (b->form == ROUND) {
        return point_reaches_segment(delta, move, reach);
    }
    if (a->form == ROUND) {
        return b->form == LINEAR ? middle_passes(a, b, reach)
                                 : path_reaches_box(reversed(delta), move, &b->core, reach);
    }
    return box_passes_box(delta, move, &a->core, &b->core, reach) ||
           (b->form == LINEAR && middle_passes(a, b, 0)) ||
           (a->form == LINEAR && !b_is_edge && middle_passes(b, a, 0));
}

static inline bool moves_against(const collider *a, const collider *b) {
    return a->move.x != b->move.x || a->move.y != b->move.y;
}

/* ---- Plain shapes ---- */

static inline vector axis_of(vector given) {
    const float squared = dot_product(given, given);
    if (fabsf(squared - 1) <= NEARLY_UNIT) {
        return scaled(given, 1.5f - 0.5f * squared);
    }
    if (given.x == 0 && given.y == 0) {
        return (vector){1, given.y};
    }
    if (fabsf(given.x) < 1 / ORDINARY_LENGTH && fabsf(given.y) < 1 / ORDINARY_LENGTH) {
        given = scaled(given, EXTREME_RESCALE);
    } else if (fabsf(given.x) > ORDINARY_LENGTH || fabsf(given.y) > ORDINARY_LENGTH) {
        given = scaled(given, 1 / EXTREME_RESCALE);
    }
    const float length = sqrtf(dot_product(given, given));
    return (vector){given.x / length, given.y / length};
}

/* For a circle, a box or a capsule. */
static inline collider collider_of(const volley_shape *shape) {
    collider body = {.form = ROUND,
                     .position = {shape->x, shape->y},
                     .core.axis = {1, 0},
                     .move = {shape->move_x, shape->move_y},
                     .margin = shape->margin};
    if (shape->kind == VOLLEY_AABB || shape->kind == VOLLEY_OBB) {
        body.form = RECTANGULAR;
        body.core.half = (vector){fabsf(shape->half_width), fabsf(shape->half_height)};
        body.core.axis =
            shape->kind == VOLLEY_OBB ? axis_of((vector){shape->cos, shape->sin}) : body.core.axis;
        return body;
    }
    body.radius = shape->radius;
    if (shape->kind == VOLLEY_CAPSULE) {
        body.form = LINEAR;
        body.end = (vector){shape->end_x, shape->end_y};
        body.span = minus(body.end, body.position);
        body.to_middle = scaled(body.span, 0.5f);
        const vector span = scaled(body.span, DIRECTION_SCALE);
        const float length = sqrtf(dot_product(span, span));
        if (dot_product(span, span) > TINY_SQUARE * DIRECTION_SCALE * DIRECTION_SCALE) {
            body.core.axis = (vector){span.x / length, span.y / length};
        }
        body.core.half.x = length * (1 / DIRECTION_SCALE) * 0.5f;
    }
    return body;
}

static inline bool filter_passes(const volley_shape *a, const volley_shape *b) {
    return (a->layer & b->mask) && (b->layer & a->mask) && (a->group == 0 || a->group != b->group);
}

/* Whether two valid circles, boxes or capsules touch at time 0. */
static inline bool plain_shapes_touch(const volley_shape *a, const volley_shape *b) {
    const collider one = collider_of(a), other = collider_of(b);
    return one.form <= other.form ? touch_at_start(&one, &other) : touch_at_start(&other, &one);
}

/* Whether two valid shapes of any kinds touch at some time in the step. It minds no filter. */
bool volley_reference_hit(const volley_shape *a, const volley_shape *b);

#endif
