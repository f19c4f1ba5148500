/* Gaps from support functions, by one sweep over all directions.
 *
 * The signed gap is the most room that any direction leaves between the two shadows. The normals of
 * the flat sides cut the circle of directions into arcs, over each of which the same two discs face
 * each other. The room on an arc is then a cosine, whose peak is known. An ellipse adds a smooth
 * term, and the peaks are found from the sign of the derivative. No pair of kinds is a special
 * case, and nothing depends on a starting guess. */
#include "convex.h"

#include <stdbool.h>

enum { MOST_CUTS = 2 * (MOST_DISCS + 4) + 6, HALVINGS = 40 };

typedef struct cut {
    double order;
    vector direction;
} cut;

typedef struct fan {
    int count;
    cut cuts[MOST_CUTS];
} fan;

/* What holds over one arc: the discs that face each other are offset apart. */
typedef struct arc {
    const convex *a, *b;
    vector offset;
    double radii;
} arc;

typedef struct probe {
    vector direction, bulge; /* the ellipses' support points, summed */
    double room, slope;
} probe;

static const vector nothing = {0, 0};

void make_disc(convex *shape, vector anchor, double radius) {
    shape->anchor = anchor;
    shape->half_axes[0] = shape->half_axes[1] = nothing;
    shape->count = 0;
    add_disc(shape, nothing, radius);
}

void add_disc(convex *shape, vector centre, double radius) {
    shape->discs[shape->count++] = (disc){centre, radius};
}

void make_ellipse(convex *shape, vector anchor, vector axis, vector half) {
    const vector half_axes[] = {times(axis, half.x), times(quarter_turn(axis), half.y)};
    make_disc(shape, anchor, 0);
    if (fmin(half.x, half.y) > 0x1p-36 * fmax(half.x, half.y)) {
        shape->half_axes[0] = half_axes[0];
        shape->half_axes[1] = half_axes[1];
    } else {
        /* A flat one has corners, where its support function has no derivative. */
        shape->discs[0].centre = half_axes[half.x < half.y];
        add_disc(shape, times(shape->discs[0].centre, -1), 0);
    }
}

static bool is_curved(const convex *shape) {
    return shape->half_axes[0].x != 0 || shape->half_axes[0].y != 0;
}

static vector ellipse_support(const convex *shape, vector direction) {
    if (!is_curved(shape)) {
        return nothing;
    }
    const vector *const half = shape->half_axes;
    const vector phase = normalised((vector){dot(half[0], direction), dot(half[1], direction)});
    return plus(times(half[0], phase.x), times(half[1], phase.y));
}

static const disc *furthest_disc(const convex *shape, vector direction) {
    const disc *best = shape->discs;
    double most = dot(best->centre, direction) + best->radius;
    for (const disc *next = best + 1; next < shape->discs + shape->count; next++) {
        const double reach = dot(next->centre, direction) + next->radius;
        best = reach > most ? next : best;
        most = reach > most ? reach : most;
    }
    return best;
}

double convex_reach(const convex *shape, vector direction) {
    const disc *const outer = furthest_disc(shape, direction);
    return dot(plus(outer->centre, ellipse_support(shape, direction)), direction) + outer->radius;
}

/* Keeps the cuts sorted by a number that grows with the angle. */
static void add_cut(fan *all, vector direction) {
    const double run = direction.x / (fabs(direction.x) + fabs(direction.y));
    const double order = direction.y < 0 ? 3 + run : 1 - run;
    int place = all->count++;
    for (; place > 0 && all->cuts[place - 1].order > order; place--) {
        all->cuts[place] = all->cuts[place - 1];
    }
    all->cuts[place] = (cut){order, direction};
}

static void cut_both_ways(fan *all, vector direction) {
    add_cut(all, direction);
    add_cut(all, times(direction, -1));
}

/* sign is -1 for b, which faces the other way. */
static void cut_at_sides(fan *all, const convex *shape, double sign) {
    for (int i = 0; i < shape->count; i++) {
        const disc from = shape->discs[i];
        const disc to = shape->discs[i + 1 < shape->count ? i + 1 : 0];
        const vector side = minus(to.centre, from.centre);
        const double span = length(side);
        /* Unless one disc holds the other, this is the normal of their outer tangent. */
        if (span > fabs(from.radius - to.radius)) {
            const double lean = (from.radius - to.radius) / span;
            const vector local = {lean, -sqrt((1 - lean) * (1 + lean))};
            add_cut(all, turned(local, times(side, sign / span)));
        }
    }
    for (int i = 0; i < 2 && is_curved(shape); i++) {
        cut_both_ways(all, normalised(shape->half_axes[i]));
    }
}

static probe probe_at(const arc *over, vector direction, signed_gap *best) {
    const vector bulge =
        plus(ellipse_support(over->a, direction), ellipse_support(over->b, direction));
    const vector across = minus(over->offset, bulge);
    const probe found = {direction, bulge, dot(direction, across) - over->radii,
                         cross(direction, across)};
    if (found.room > best->distance) {
        *best = (signed_gap){found.room, direction};
    }
    return found;
}

static probe probe_between(const arc *over, const probe *low, const probe *high, signed_gap *best) {
    return probe_at(over, normalised(plus(low->direction, high->direction)), best);
}

static void find_peak(const arc *over, probe low, probe high, signed_gap *best) {
    if (low.slope <= 0 || high.slope >= 0) {
        return;
    }
    if (!is_curved(over->a) && !is_curved(over->b)) {
        /* On an arc of no width, rounding can make the trough look like a peak. */
        if (dot(over->offset, plus(low.direction, high.direction)) > 0) {
            probe_at(over, normalised(over->offset), best);
        }
        return;
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        const probe middle = probe_between(over, &low, &high, best);
        *(middle.slope > 0 ? &low : &high) = middle;
    }
}

/* An arc may hold several peaks, so it is taken in pieces over which neither the direction nor the
 * ellipses' support points move far. Two peaks in one piece are all but equally high. */
static void find_all_peaks(const arc *over, probe low, probe high, signed_gap *best) {
    double size = 0;
    for (int i = 0; i < 2; i++) {
        size += length(over->a->half_axes[i]) + length(over->b->half_axes[i]);
    }
    probe ends[HALVINGS + 1];
    ends[0] = high;
    for (int top = 0; top >= 0;) {
        const bool is_long = cross(low.direction, ends[top].direction) > 0x1p-5 ||
                             length(minus(ends[top].bulge, low.bulge)) > 0x1p-4 * size;
        if (is_long && top < HALVINGS && cross(low.direction, ends[top].direction) > 0x1p-44) {
            ends[top + 1] = probe_between(over, &low, &ends[top], best);
            top++;
        } else {
            find_peak(over, low, ends[top], best);
            low = ends[top--];
        }
    }
}

static signed_gap sweep(const fan *all, const convex *a, const convex *b, vector apart, vector path,
                        void (*search)(const arc *, probe, probe, signed_gap *)) {
    signed_gap best = {-HUGE_VAL, {1, 0}};
    for (int i = 0; i < all->count; i++) {
        const vector from = all->cuts[i].direction;
        const vector to = all->cuts[i + 1 < all->count ? i + 1 : 0].direction;
        if (from.x == to.x && from.y == to.y) {
            continue;
        }
        /* This ranks discs by their mean reach at both ends and between. Along one direction
         * alone, a disc that touches another from within would tie with it. */
        const vector middle = times(plus(plus(from, to), normalised(plus(from, to))), 1.0 / 3);
        const disc *const of_a = furthest_disc(a, middle);
        const disc *const of_b = furthest_disc(b, times(middle, -1));
        const vector nearest = dot(path, middle) < 0 ? plus(apart, path) : apart;
        const arc over = {a, b, plus(nearest, minus(of_b->centre, of_a->centre)),
                          of_a->radius + of_b->radius};
        const probe low = probe_at(&over, from, &best);
        search(&over, low, probe_at(&over, to, &best), &best);
    }
    return best;
}

static double room_along(const convex *a, const convex *b, vector apart, vector path,
                         vector direction) {
    return dot(apart, direction) + fmin(dot(path, direction), 0) - convex_reach(a, direction) -
           convex_reach(b, times(direction, -1));
}

/* Where the room is above zero it has only one peak, so it is enough that it falls to both sides.
 */
static bool is_only_peak(const convex *a, const convex *b, vector apart, vector path,
                         signed_gap found) {
    const vector aside = times(quarter_turn(found.normal), 0x1p-20);
    return found.distance > 0 &&
           room_along(a, b, apart, path, normalised(plus(found.normal, aside))) < found.distance &&
           room_along(a, b, apart, path, normalised(minus(found.normal, aside))) < found.distance;
}

signed_gap convex_gap(const convex *a, const convex *b, vector shift, vector path) {
    fan all;
    all.count = 0;
    /* No arc may span over a quarter turn. */
    cut_both_ways(&all, (vector){1, 0});
    cut_both_ways(&all, (vector){0, 1});
    cut_at_sides(&all, a, 1);
    cut_at_sides(&all, b, -1);
    if (path.x != 0 || path.y != 0) {
        cut_both_ways(&all, quarter_turn(normalised(path)));
    }
    const vector apart = plus(minus(b->anchor, a->anchor), shift);
    const signed_gap found = sweep(&all, a, b, apart, path, find_peak);
    const bool is_sure = (!is_curved(a) && !is_curved(b)) || is_only_peak(a, b, apart, path, found);
    return is_sure ? found : sweep(&all, a, b, apart, path, find_all_peaks);
}
