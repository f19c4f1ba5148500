/* The library's shapes as the oracle sees them: their validity, their gaps and their tolerances. */
#include "oracle.h"

#include "fields.h"
#include "geometries.h"

static const vector nothing = {0, 0};

static unsigned instance_faults(const volley_shape *shape) {
    const double scale = length(widen(shape->cos, shape->sin));
    const unsigned faults = scale < 0x1p-10 || scale > 0x1p10 ? 1U << VOLLEY_BAD_ROTATION : 0;
    if (recipe_of(shape)->form == ABSENT) {
        return faults | 1U << VOLLEY_BAD_GEOMETRY;
    }
    return scaled_reach(shape) > 0x1p30 ? faults | 1U << VOLLEY_BAD_NUMBER : faults;
}

unsigned oracle_faults(const volley_shape *shape) {
    unsigned faults = 0;
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        const double value =
            is_float(which) && uses(shape->kind, which) ? field_value(shape, which) : 0;
        if (is_direction(shape->kind, which) ? !isfinite(value)
                                             : !(fabs(value) <= (is_turn(which) ? 64 : 0x1p30))) {
            faults |= 1U << VOLLEY_BAD_NUMBER;
        }
        if (value < 0 && is_radius(which)) {
            faults |= 1U << VOLLEY_BAD_SIZE;
        }
    }
    return shape->kind == VOLLEY_INSTANCE ? faults | instance_faults(shape) : faults;
}

unsigned oracle_query_faults(const volley_shape *shape) {
    return oracle_faults(shape) |
           (shape->layer == 0 && shape->mask == 0 ? 1U << VOLLEY_BAD_ARGUMENT : 0);
}

bool oracle_both_valid(const volley_shape *a, const volley_shape *b) {
    return oracle_faults(a) == 0 && oracle_faults(b) == 0;
}

bool oracle_filter_passes(const volley_shape *a, const volley_shape *b) {
    return (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0 &&
           (a->group == 0 || a->group != b->group);
}

signed_gap oracle_measure(const volley_shape *a, const volley_shape *b, vector shift, vector path) {
    convex forms[2];
    oracle_form(a, &forms[0]);
    oracle_form(b, &forms[1]);
    return convex_gap(&forms[0], &forms[1], shift, path);
}

double oracle_gap_after(const volley_shape *a, const volley_shape *b, vector shift) {
    return oracle_measure(a, b, shift, nothing).distance;
}

double oracle_gap_at(const volley_shape *a, const volley_shape *b, double time) {
    return oracle_gap_after(a, b, times(oracle_motion(a, b), time));
}

/* No part of one is further than this from any part of the other. */
static double span_of_pair(const volley_shape *a, const volley_shape *b) {
    const vector apart =
        plus(minus(widen(b->x, b->y), widen(a->x, a->y)), minus(centre_of(b), centre_of(a)));
    return length(apart) + 2 * oracle_size(a, b);
}

double oracle_travel(const volley_shape *a, const volley_shape *b) {
    const double whole = length(oracle_motion(a, b));
    return whole > 0 ? fmin(whole, fmax(oracle_gap_at(a, b, 0), 0) + oracle_size(a, b)) : 0;
}

/* A path that goes on long after that would cost the oracle its own precision. */
static double time_when_past(const volley_shape *a, const volley_shape *b, double until) {
    return fmin(until, (4 * span_of_pair(a, b) + 0x1p-58) / length(oracle_motion(a, b)));
}

double oracle_swept_gap(const volley_shape *a, const volley_shape *b, double until) {
    return oracle_measure(a, b, nothing, times(oracle_motion(a, b), time_when_past(a, b, until)))
        .distance;
}

double oracle_gap_along(const volley_shape *a, const volley_shape *b, double time,
                        vector direction) {
    convex forms[2];
    oracle_form(a, &forms[0]);
    oracle_form(b, &forms[1]);
    const vector unit = normalised(direction);
    const vector apart =
        plus(minus(forms[1].anchor, forms[0].anchor), times(oracle_motion(a, b), time));
    return dot(apart, unit) - convex_reach(&forms[0], unit) -
           convex_reach(&forms[1], times(unit, -1));
}

double oracle_first_touch(const volley_shape *a, const volley_shape *b, double level) {
    if (oracle_gap_at(a, b, 0) <= level) {
        return 0;
    }
    if (oracle_swept_gap(a, b, 1) > level) {
        return 2;
    }
    double apart = 0;
    double touched = time_when_past(a, b, 1);
    for (int halving = 0; halving < 40; halving++) {
        const double middle = (apart + touched) / 2;
        const vector path = times(oracle_motion(a, b), middle);
        *(oracle_measure(a, b, nothing, path).distance <= level ? &touched : &apart) = middle;
    }
    return touched;
}

double oracle_surface_distance(const volley_shape *shape, double time, vector point) {
    convex forms[2];
    make_disc(&forms[0], point, 0);
    oracle_form(shape, &forms[1]);
    const vector travelled = times(widen(shape->move_x, shape->move_y), time);
    return convex_gap(&forms[0], &forms[1], travelled, nothing).distance;
}

vector oracle_motion(const volley_shape *a, const volley_shape *b) {
    return minus(widen(b->move_x, b->move_y), widen(a->move_x, a->move_y));
}

double oracle_margins(const volley_shape *a, const volley_shape *b) {
    return (double)a->margin + (double)b->margin;
}

double oracle_size(const volley_shape *a, const volley_shape *b) {
    return size_of(a) + size_of(b) + oracle_margins(a, b);
}

double oracle_placement_error(const volley_shape *shape) {
    return is_in_place(shape) ? 0 : 0x1p-21 * scaled_reach(shape);
}

static double tolerance_of(const volley_shape *a, const volley_shape *b, double reach,
                           double share) {
    return share * (oracle_size(a, b) + fabs(reach)) + oracle_placement_error(a) +
           oracle_placement_error(b) + 0x1p-60;
}

double oracle_tolerance(const volley_shape *a, const volley_shape *b, double reach) {
    return tolerance_of(a, b, reach, 0x1p-18);
}

bool has_ellipse(const volley_shape *a, const volley_shape *b) {
    return plain_kind(a) == VOLLEY_ELLIPSE || plain_kind(b) == VOLLEY_ELLIPSE;
}

double oracle_distance_tolerance(const volley_shape *a, const volley_shape *b, double reach) {
    return tolerance_of(a, b, reach, has_ellipse(a, b) ? 0x1p-14 : 0x1p-18);
}

double oracle_rounding(vector point) { return 0x1p-23 * (fabs(point.x) + fabs(point.y)); }
