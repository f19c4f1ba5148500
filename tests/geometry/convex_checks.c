/* The oracle's gaps against a plain search of thousands of directions, on every form of shape. */
#include "checks.h"
#include "convex.h"

enum { CASES = 1500, DIRECTIONS = 2048 };

typedef struct sample {
    convex a, b;
    vector path;
} sample;

static void make_polygon(convex *shape, vector anchor, dice *random) {
    const int count = whole_between(random, 3, one_in(random, 8) ? MOST_DISCS : 8);
    const double radius = one_in(random, 2) ? 0 : between(random, 0, 1);
    const double squash = between(random, 0, 1);
    make_disc(shape, anchor, 0);
    shape->count = 0;
    for (int i = 0; i < count; i++) {
        const vector corner = heading(2 * HALF_TURN * (i + between(random, 0, 1)) / count);
        add_disc(shape, (vector){corner.x, corner.y * squash}, radius);
    }
}

/* Nearly round ellipses with nearly one centre have the most peaks, and the flattest. */
static void make_any(convex *shape, double spread, dice *random) {
    const vector anchor = times(heading(between(random, 0, 7)), spread);
    const vector axis = heading(between(random, 0, 7));
    const double small = ldexp(1, -whole_between(random, 0, one_in(random, 4) ? 44 : 6));
    const double radius = between(random, 0, 1);
    switch (below(random, 5)) {
    case 0:
        make_polygon(shape, anchor, random);
        break;
    case 1:
        make_disc(shape, anchor, radius);
        add_disc(shape, times(axis, small), between(random, 0, 1));
        break;
    case 2:
        make_ellipse(shape, anchor, axis, (vector){1, 1 - small * radius});
        break;
    default:
        make_ellipse(shape, anchor, axis, (vector){small * radius, 1});
    }
}

static double room_at(const sample *pair, vector direction) {
    return dot(minus(pair->b.anchor, pair->a.anchor), direction) +
           fmin(dot(pair->path, direction), 0) - convex_reach(&pair->a, direction) -
           convex_reach(&pair->b, times(direction, -1));
}

static double climb(const sample *pair, double low, double high) {
    for (int step = 0; step < 60; step++) {
        const double third = (high - low) / 3;
        if (room_at(pair, heading(low + third)) < room_at(pair, heading(high - third))) {
            low += third;
        } else {
            high -= third;
        }
    }
    return room_at(pair, heading(low));
}

static double most_room(const sample *pair) {
    const double step = 2 * HALF_TURN / DIRECTIONS;
    double before = room_at(pair, heading(-step));
    double here = room_at(pair, heading(0));
    double most = here;
    for (int i = 0; i < DIRECTIONS; i++) {
        const double after = room_at(pair, heading((i + 1) * step));
        if (here > before && here >= after) {
            most = fmax(most, climb(pair, (i - 1) * step, (i + 1) * step));
        }
        before = here;
        here = after;
    }
    return most;
}

bool no_direction_beats_the_oracle(void) {
    dice random = {0};
    for (int i = 0; i < CASES; i++) {
        sample pair = {.path = {0, 0}};
        const double spread = ldexp(3, one_in(&random, 2) ? 0 : -whole_between(&random, 0, 12));
        make_any(&pair.a, 0, &random);
        make_any(&pair.b, spread * between(&random, 0, 1), &random);
        if (one_in(&random, 4)) {
            pair.path = times(heading(between(&random, 0, 7)), spread);
        }
        const signed_gap gap = convex_gap(&pair.a, &pair.b, (vector){0, 0}, pair.path);
        const double most = most_room(&pair);
        REQUIRE(fabs(room_at(&pair, gap.normal) - gap.distance) <= 0x1p-44);
        REQUIRE_THAT(most - gap.distance <= (most > 0 ? 0x1p-36 : 0x1p-22),
                     "case %d has a gap of %.12g, and the oracle gives %.12g", i, most,
                     gap.distance);
    }
    return true;
}
