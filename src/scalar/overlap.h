/* The reference overlap tests, one pair at a time. The vector backends must match them bit for bit,
 * so the order of the arithmetic is part of the definition. docs/geometry.md has the figures. */
#ifndef VOLLEY_SCALAR_OVERLAP_H
#define VOLLEY_SCALAR_OVERLAP_H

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
static inline float half_shadow(const rectangle *own, vector direction) {
    const vector local = into_frame(own, direction);
    return own->half.x * fabsf(local.x) + own->half.y * fabsf(local.y);
}

static inline vector corner_of(const rectangle *own, int number) {
    const float x = number % 2 ? -own->half.x : own->half.x;
    const float y = number / 2 ? -own->half.y : own->half.y;
    return plus(scaled(own->axis, x), scaled(left_of(own->axis), y));
}

/* ---- Points and segments. reach is the radii and margins together. ---- */

static inline bool within(vector offset, float reach) {
    return dot_product(offset, offset) <= reach * reach;
}

static inline bool point_reaches_box(vector point, const rectangle *own, float reach) {
    const vector local = into_frame(own, point);
    const vector outside = {at_least_zero(fabsf(local.x) - own->half.x),
                            at_least_zero(fabsf(local.y) - own->half.y)};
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

static inline bool segment_reaches_box(vector world_start, vector world_span, const rectangle *own,
                                       float reach) {
    const rectangle unturned = {{1, 0}, own->half};
    const vector start = into_frame(own, world_start), span = into_frame(own, world_span);
    const vector half = own->half, middle = plus(start, scaled(span, 0.5f));
    const float aside = cross_product(span, start);
    const bool crosses = fabsf(middle.x) <= half.x + fabsf(span.x * 0.5f) &&
                         fabsf(middle.y) <= half.y + fabsf(span.y * 0.5f) &&
                         fabsf(aside) <= half_shadow(&unturned, left_of(span));
    if (crosses || point_reaches_box(start, &unturned, reach) ||
        point_reaches_box(plus(start, span), &unturned, reach)) {
        return true;
    }
    const vector leftmost = {span.y > 0 ? -half.x : half.x, span.x < 0 ? -half.y : half.y};
    return point_reaches_side(minus(aside < 0 ? reversed(leftmost) : leftmost, start), span, reach);
}

/* The segment from start along span against the one from the origin along own. */
static inline bool end_near_segment(vector start, vector span, vector own, float reach) {
    return point_reaches_segment(start, own, reach) ||
           point_reaches_segment(plus(start, span), own, reach);
}

/* It has an end on each side of own's line, and starts no further out than their bounds allow. */
static inline bool straddles(vector start, vector span, vector own) {
    const float first = cross_product(own, start), second = cross_product(own, plus(start, span));
    return ((first < 0 && second > 0) || (first > 0 && second < 0)) &&
           start.x <= at_least_zero(own.x) + at_least_zero(-span.x) &&
           start.y <= at_least_zero(own.y) + at_least_zero(-span.y);
}

static inline bool segments_reach(vector delta, vector a_span, vector b_span, float reach) {
    return end_near_segment(delta, b_span, a_span, reach) ||
           end_near_segment(reversed(delta), a_span, b_span, reach) ||
           (straddles(delta, b_span, a_span) && straddles(reversed(delta), a_span, b_span));
}

/* ---- Boxes. delta runs from the middle of own to the middle of other. ---- */

static inline bool own_axis_separates(vector delta, const rectangle *own, const rectangle *other) {
    const vector local = into_frame(own, delta);
    return fabsf(local.x) > own->half.x + half_shadow(other, own->axis) ||
           fabsf(local.y) > own->half.y + half_shadow(other, left_of(own->axis));
}

static inline bool other_corner_near(vector delta, const rectangle *own, const rectangle *other,
                                     float reach) {
    for (int number = 0; number < 4; number++) {
        if (point_reaches_box(plus(delta, corner_of(other, number)), own, reach)) {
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

static inline bool other_corner_passes(vector delta, vector move, const rectangle *own,
                                       const rectangle *other, float reach) {
    for (int number = 0; number < 4; number++) {
        if (segment_reaches_box(plus(delta, corner_of(other, number)), move, own, reach)) {
            return true;
        }
    }
    return false;
}

static inline bool box_passes_box(vector delta, vector move, const rectangle *a, const rectangle *b,
                                  float reach) {
    const vector axes[] = {a->axis, left_of(a->axis), b->axis, left_of(b->axis), left_of(move)};
    const vector halfway = scaled(move, 0.5f);
    bool separated = false;
    for (size_t i = 0; i < sizeof axes / sizeof *axes && !separated; i++) {
        separated = fabsf(dot_product(minus(delta, halfway), axes[i])) >
                    (half_shadow(a, axes[i]) + half_shadow(b, axes[i])) +
                        fabsf(dot_product(halfway, axes[i]));
    }
    return !separated || (reach > 0 && (other_corner_passes(delta, reversed(move), a, b, reach) ||
                                        other_corner_passes(reversed(delta), move, b, a, reach)));
}

/* ---- Shapes, with a's rank no higher than b's ---- */

static inline int rank_of(const volley_shape *shape) {
    switch (shape->kind) {
    case VOLLEY_CIRCLE:
        return 0;
    case VOLLEY_AABB:
        return 1;
    case VOLLEY_OBB:
        return 2;
    case VOLLEY_CAPSULE:
    case VOLLEY_ELLIPSE:
    case VOLLEY_TAPER:
    case VOLLEY_INSTANCE:
        break;
    }
    return 3;
}

static inline float radius_of(const volley_shape *shape) {
    return shape->kind == VOLLEY_CIRCLE || shape->kind == VOLLEY_CAPSULE ? shape->radius : 0;
}

static inline vector span_of(const volley_shape *shape) {
    return shape->kind == VOLLEY_CAPSULE
               ? (vector){shape->end_x - shape->x, shape->end_y - shape->y}
               : (vector){0, 0};
}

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

static inline rectangle rectangle_of(const volley_shape *shape) {
    rectangle own = {{1, 0}, {fabsf(shape->half_width), fabsf(shape->half_height)}};
    if (shape->kind == VOLLEY_OBB) {
        own.axis = axis_of((vector){shape->cos, shape->sin});
    } else if (shape->kind == VOLLEY_CAPSULE) {
        const vector span = scaled(span_of(shape), DIRECTION_SCALE);
        const float length = sqrtf(dot_product(span, span));
        if (dot_product(span, span) > TINY_SQUARE * DIRECTION_SCALE * DIRECTION_SCALE) {
            own.axis = (vector){span.x / length, span.y / length};
        }
        own.half = (vector){length * (1 / DIRECTION_SCALE) * 0.5f, 0};
    }
    return own;
}

static inline bool touch_at_start(const volley_shape *a, const volley_shape *b, vector delta,
                                  float reach) {
    if (b->kind == VOLLEY_CIRCLE) {
        return within(delta, reach);
    }
    if (b->kind == VOLLEY_CAPSULE) {
        if (a->kind == VOLLEY_CIRCLE) {
            return point_reaches_segment(reversed(delta), span_of(b), reach);
        }
        if (a->kind == VOLLEY_CAPSULE) {
            return segments_reach(delta, span_of(a), span_of(b), reach);
        }
        const rectangle a_box = rectangle_of(a);
        return segment_reaches_box(delta, span_of(b), &a_box, reach);
    }
    const rectangle b_box = rectangle_of(b);
    if (a->kind == VOLLEY_CIRCLE) {
        return point_reaches_box(delta, &b_box, reach);
    }
    const rectangle a_box = rectangle_of(a);
    return boxes_near(delta, &a_box, &b_box, reach);
}

static inline bool touch_on_the_way(const volley_shape *a, const volley_shape *b, vector delta,
                                    vector move, float reach) {
    if (b->kind == VOLLEY_CIRCLE) {
        return point_reaches_segment(delta, move, reach);
    }
    if (a->kind == VOLLEY_CIRCLE && b->kind == VOLLEY_CAPSULE) {
        return segments_reach(delta, move, span_of(b), reach);
    }
    const rectangle b_box = rectangle_of(b);
    if (a->kind == VOLLEY_CIRCLE) {
        return segment_reaches_box(reversed(delta), move, &b_box, reach);
    }
    const rectangle a_box = rectangle_of(a);
    const vector middles = plus(delta, minus(scaled(span_of(b), 0.5f), scaled(span_of(a), 0.5f)));
    return box_passes_box(middles, move, &a_box, &b_box, reach);
}

static inline bool filter_passes(const volley_shape *a, const volley_shape *b) {
    return (a->layer & b->mask) && (b->layer & a->mask) && (a->group == 0 || a->group != b->group);
}

/* Whether two valid rounded boxes pass the filter and touch at some time in the step. */
static inline bool reference_hit(const volley_shape *a, const volley_shape *b) {
    if (!filter_passes(a, b)) {
        return false;
    }
    const volley_shape *const first = rank_of(a) <= rank_of(b) ? a : b;
    const volley_shape *const second = first == a ? b : a;
    const float reach = (radius_of(first) + radius_of(second)) + (first->margin + second->margin);
    const vector delta = {second->x - first->x, second->y - first->y};
    const vector move = {first->move_x - second->move_x, first->move_y - second->move_y};
    return touch_at_start(first, second, delta, reach) ||
           ((move.x != 0 || move.y != 0) && touch_on_the_way(first, second, delta, move, reach));
}

/* The same for any kinds, and its part for those that go by figures, which minds no filter. */
bool volley_reference_hit(const volley_shape *a, const volley_shape *b);
bool volley_reference_figures_hit(const volley_shape *a, const volley_shape *b);

#endif
