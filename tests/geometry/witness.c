/* Points and normals are judged by what they do, since ties leave several right answers. */
#include "witness.h"

#include "edges.h"
#include "trial.h"

/* Moving b along normal takes the gap from what it is to start, and on from there. */
static bool widens_gap(const volley_shape *a, const volley_shape *b, double time, vector normal,
                       double start, double tolerance) {
    const vector there = times(oracle_motion(a, b), time);
    const double gap = oracle_gap_after(a, b, there);
    /* The gap along the normal is the limit of goals that are ever further out. */
    const double along = oracle_gap_along(a, b, time, normal);
    REQUIRE_THAT(along >= gap - tolerance,
                 "the normal (%.9g, %.9g) shows %.9g of a gap of %.9g; the tolerance is %.3g",
                 normal.x, normal.y, along, gap, tolerance);
    const double goals[] = {start, start + 4 * tolerance};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        const double after = oracle_gap_after(a, b, plus(there, times(normal, goals[i] - gap)));
        REQUIRE_THAT(fabs(after - goals[i]) <= 2 * tolerance,
                     "from a gap of %.9g, the normal (%.9g, %.9g) leads to %.9g in place of %.9g; "
                     "the tolerance is %.3g",
                     gap, normal.x, normal.y, after, goals[i], 2 * tolerance);
    }
    return true;
}

bool leads_out(const volley_shape *a, const volley_shape *b, vector normal, double tolerance) {
    return widens_gap(a, b, 0, normal, 0, tolerance);
}

bool lies_on(const volley_shape *shape, double time, vector point, double tolerance) {
    const double distance = oracle_surface_distance(shape, time, point);
    REQUIRE_THAT(fabs(distance) <= tolerance,
                 "(%.9g, %.9g) is %.9g from the surface of kind %d at time %.9g; the tolerance is "
                 "%.3g",
                 point.x, point.y, distance, (int)shape->kind, time, tolerance);
    return true;
}

bool faces(const volley_shape *a, const volley_shape *b, double time, vector point, vector normal,
           double tolerance) {
    const double rounding = oracle_rounding(point) + oracle_rounding(widen(b->x, b->y)) +
                            oracle_rounding(times(widen(b->move_x, b->move_y), time));
    STEP(normal_is_allowed(b, a, normal));
    STEP(lies_on(b, time, point, tolerance + rounding));
    if (normal_is_turned(a, b, time)) {
        return true;
    }
    const double slack = 2 * tolerance + rounding;
    const double gap = oracle_gap_at(a, b, time);
    STEP(widens_gap(b, a, time, normal, fmax(gap, 0), tolerance));
    const double height = 4096 * tolerance;
    const double above = oracle_surface_distance(b, time, plus(point, times(normal, height)));
    REQUIRE_THAT(fabs(above - height) <= slack, "the normal leads %.9g out of b in place of %.9g",
                 above, height);
    if (gap < 0) {
        return lies_on(a, time, plus(point, times(normal, gap)), slack);
    }
    const double to_a = oracle_surface_distance(a, time, point);
    REQUIRE_THAT(fabs(to_a - gap) <= slack, "the point is %.9g from a, across a gap of %.9g", to_a,
                 gap);
    return true;
}
