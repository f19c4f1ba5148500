/* Random instances, and the geometries behind them. */
#include "fields.h"
#include "geometries.h"
#include "shapes.h"

/* Rows share a few geometries, as a game's do. */
enum { PALETTE = 12 };

static void put_point(float *points, size_t i, vector point) {
    points[2 * i] = (float)point.x;
    points[2 * i + 1] = (float)point.y;
}

/* Mostly few corners, and often just either side of 8, where the library changes its method. */
static size_t random_corner_count(dice *random) {
    static const size_t counts[] = {1, 2, 3, 4, 7, 8, 9, 16, 17, VOLLEY_MAX_CORNERS};
    if (one_in(random, 2)) {
        return 3 + below(random, one_in(random, 8) ? VOLLEY_MAX_CORNERS - 2 : 6);
    }
    return counts[below(random, sizeof counts / sizeof *counts)];
}

/* Corners on an ellipse, evenly spaced or not. Some have one that stands barely proud of a side. */
static uint32_t random_polygon(const world *frame, vector centre, dice *random) {
    float points[2 * VOLLEY_MAX_CORNERS];
    vector corners[VOLLEY_MAX_CORNERS];
    const size_t count = random_corner_count(random);
    const vector axis = random_direction(frame, random);
    const double half_width = random_length(frame, random);
    const double half_height = one_in(random, 3) ? half_width : random_length(frame, random);
    const double jitter = one_in(random, 2) ? 0 : 0.5;
    for (size_t i = 0; i < count; i++) {
        const double step = (double)i + 0.5 + between(random, -jitter, jitter);
        const vector round = heading(2 * HALF_TURN * step / (double)count);
        corners[i] =
            snap_both(frame, turned((vector){round.x * half_width, round.y * half_height}, axis));
    }
    if (count > 3 && one_in(random, 6)) {
        const vector chord = minus(corners[2], corners[0]);
        const double along = between(random, 0.1, 0.9);
        corners[1] =
            plus(corners[0], turned((vector){along, -power_between(random, -24, -8)}, chord));
    }
    for (size_t i = 0; i < count; i++) {
        put_point(points, i, plus(centre, corners[i]));
    }
    return add_hull(count, points, one_in(random, 2) ? 0 : (float)random_length(frame, random));
}

/* Each end is open, or a joint that is straight, barely bent, square, or bent either way. */
static uint32_t random_edge(const world *frame, vector centre, dice *random) {
    static const double bends[] = {0, 0, 0x1p-12, -0x1p-12, HALF_TURN / 2, -HALF_TURN / 2};
    const double shortest = fmax(frame->scale / 4, 0x1p-10 * length(centre));
    const vector direction = random_direction(frame, random);
    const vector half = times(direction, fmax(random_length(frame, random), shortest));
    float points[8];
    for (size_t end = 0; end < 2; end++) {
        const double bend = one_in(random, 2) ? between(random, -3, 3)
                                              : bends[below(random, sizeof bends / sizeof *bends)];
        const vector arm = times(half, end == 0 ? -1 : 1);
        put_point(points, 1 + end, plus(centre, arm));
        put_point(points, 3 * end, plus(plus(centre, arm), turned(arm, heading(bend))));
    }
    const size_t first = below(random, 4) == 0;
    const size_t last = one_in(random, 4) ? 2 : 3;
    return add_edge(1 - first, last + 1 - first, points + 2 * first);
}

static uint32_t random_geometry(const world *frame, dice *random) {
    static const volley_kind plain[] = {VOLLEY_CIRCLE,  VOLLEY_AABB,    VOLLEY_OBB,
                                        VOLLEY_CAPSULE, VOLLEY_ELLIPSE, VOLLEY_TAPER};
    vector centre = {0, 0};
    if (one_in(random, 3)) {
        const double distance = frame->scale * power_between(random, -2, frame->stretch);
        centre = snap_both(frame, times(random_direction(frame, random), distance));
    }
    if (one_in(random, 2)) {
        return random_polygon(frame, centre, random);
    }
    if (one_in(random, 3)) {
        return random_edge(frame, centre, random);
    }
    /* It keeps its motion, margin and filter, which the atlas must ignore. */
    volley_shape shape =
        random_shape(frame, plain[below(random, sizeof plain / sizeof *plain)], random);
    translate(&shape, centre.x, centre.y);
    return add_copy(shape);
}

/* An instance's scale stays 2^-9 to 2^9, and its geometry so small that neither this nor a spoiled
 * rotation of length 2 brings its reach near the limit of 2^30. */
void make_instance(volley_shape *shape, const world *place, dice *random) {
    world frame = *place;
    frame.scale = fmin(place->scale, 0x1p9) / place->zoom;
    if (frame.scale > 0x1p9) {
        frame.scale = 0x1p9;
    }
    const uint32_t known = geometry_count() - place->older_geometries;
    shape->atlas = shared_atlas();
    shape->geometry = known >= PALETTE
                          ? place->older_geometries + 1 + (uint32_t)below(random, known)
                          : random_geometry(&frame, random);
    if (place->zoom != 1 || !one_in(random, 4)) {
        const double scale = place->zoom * (one_in(random, 2) ? 1 : between(random, 0.7, 1.4));
        const vector rotation = times(random_direction(place, random), scale);
        shape->cos = (float)rotation.x;
        shape->sin = (float)rotation.y;
    }
}
