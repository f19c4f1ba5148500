/* An edge's side and its range of normals. */
#include "edges.h"

#include "geometries.h"
#include "oracle.h"
#include "single.h"

/* In the world, with start measured from the row's x, y. */
typedef struct edge {
    vector start, direction;
    double turns[2]; /* how far the normal may turn toward the start, and toward the end */
    double blur;     /* the angle by which rounding may turn it, or a neighbour */
} edge;

bool is_edge(const volley_shape *shape) { return recipe_of(shape)->form == EDGE; }

static double angle_from(vector from, vector to) { return atan2(cross(from, to), dot(from, to)); }

static edge edge_of(const volley_shape *shape) {
    const recipe *const made = recipe_of(shape);
    const vector rotation = widen(shape->cos, shape->sin);
    const vector start = widen(made->points[0], made->points[1]);
    const vector end = widen(made->points[2], made->points[3]);
    const vector span = minus(end, start);
    const vector before = minus(start, widen(made->beyond[0][0], made->beyond[0][1]));
    const vector after = minus(widen(made->beyond[1][0], made->beyond[1][1]), end);
    return (edge){turned(start, rotation),
                  normalised(turned(span, rotation)),
                  {made->joined[0] ? fmax(angle_from(before, span), 0) : HALF_TURN / 2,
                   made->joined[1] ? fmax(angle_from(span, after), 0) : HALF_TURN / 2},
                  0x1p-18 + (oracle_placement_error(shape) + 0x1p-60) / size_of(shape)};
}

static vector outward(const edge *line) { return times(quarter_turn(line->direction), -1); }

bool is_answered(const volley_shape *a, const volley_shape *b) {
    if (!oracle_both_valid(a, b) || is_edge(a) == is_edge(b)) {
        return oracle_both_valid(a, b) && !is_edge(a);
    }
    const volley_shape *const own = is_edge(a) ? a : b;
    const volley_shape *const other = is_edge(a) ? b : a;
    const edge line = edge_of(own);
    const vector apart = minus(widen(other->x, other->y), widen(own->x, own->y));
    const vector centre = plus(apart, minus(centre_of(other), line.start));
    const double height = dot(centre, outward(&line));
    /* A centre that is on the line to within the rounding of its coordinates is in front. */
    const double blur = oracle_tolerance(a, b, 0) + line.blur * length(centre);
    const double rounding = oracle_rounding(plus(widen(other->x, other->y), centre_of(other)));
    if (height <= blur && height >= -blur - rounding) {
        return isfinite(separation_of(a, b).distance);
    }
    return height > 0;
}

/* The angle by which the normal is outside the edge's range, or less than 0. */
static double overshoot(const volley_shape *a, const volley_shape *b, vector normal) {
    const edge line = edge_of(is_edge(a) ? a : b);
    const double angle = angle_from(outward(&line), times(normal, is_edge(a) ? 1 : -1));
    return fmax(-angle - line.turns[0], angle - line.turns[1]);
}

bool normal_is_turned(const volley_shape *a, const volley_shape *b, double time) {
    if (!is_edge(a) && !is_edge(b)) {
        return false;
    }
    const vector there = times(oracle_motion(a, b), time);
    const signed_gap gap = oracle_measure(a, b, there, (vector){0, 0});
    if (overshoot(a, b, gap.normal) > 0x1p-30) {
        return true;
    }
    /* Rounding decides whether a shape is just past the edge's end. From afar, that of the edge's
     * direction adds to it. A taper or an ellipse is placed by comparing gaps, which are flat near
     * their maximum, so there the doubt is the root of the rounding. */
    const edge line = edge_of(is_edge(a) ? a : b);
    const double size = oracle_size(a, b);
    const double apart = fmax(gap.distance, 0);
    const bool by_gaps =
        has_ellipse(a, b) || plain_kind(a) == VOLLEY_TAPER || plain_kind(b) == VOLLEY_TAPER;
    const double doubt =
        line.blur * apart +
        (by_gaps ? fmin(0x1p-10 * sqrt(apart * (apart + size)), size) : oracle_tolerance(a, b, 0));
    for (int way = -1; apart > 0 && way <= 1; way += 2) {
        const vector aside = plus(there, times(line.direction, way * doubt));
        if (overshoot(a, b, oracle_measure(a, b, aside, (vector){0, 0}).normal) > 0x1p-30) {
            return true;
        }
    }
    return false;
}

bool normal_is_allowed(const volley_shape *a, const volley_shape *b, vector normal) {
    REQUIRE_THAT(fabs(length(normal) - 1) <= 0x1p-20, "a normal of length %.9g", length(normal));
    if (is_edge(a) || is_edge(b)) {
        REQUIRE_THAT(overshoot(a, b, normal) <= edge_of(is_edge(a) ? a : b).blur,
                     "the normal (%.9g, %.9g) is %.3g radians outside the edge's range", normal.x,
                     normal.y, overshoot(a, b, normal));
    }
    return true;
}

bool may_pass_neighbour(const volley_shape *a, const volley_shape *b, vector normal) {
    const volley_shape *const own = is_edge(a) ? a : b;
    const volley_shape *const other = is_edge(a) ? b : a;
    const recipe *const made = recipe_of(own);
    const vector along = quarter_turn(times(normal, is_edge(a) ? 1 : -1));
    for (size_t end = 0; end < 2; end++) {
        const vector joint = widen(made->points[2 * end], made->points[2 * end + 1]);
        const vector beyond = widen(made->beyond[end][0], made->beyond[end][1]);
        const double scale = length(widen(own->cos, own->sin));
        const double room = made->joined[end] ? length(minus(beyond, joint)) * scale : 0;
        const vector way = times(along, end == 0 ? -1 : 1);
        convex forms[2];
        oracle_form(own, &forms[0]);
        oracle_form(other, &forms[1]);
        const double overhang = dot(minus(forms[1].anchor, forms[0].anchor), way) +
                                convex_reach(&forms[1], way) - convex_reach(&forms[0], way);
        if (overhang >= room - oracle_tolerance(a, b, room)) {
            return true;
        }
    }
    return false;
}
