/* Rounds a draft's coordinates to floats, from a nearby origin if they would lose their detail. */
#include "origin.h"

#include "kinds.h"

#include <stdlib.h>

/* Up to this share of the smallest shape, rounding is near the library's own, and the scene stays
 * where it is: a shift could part shapes that just touch. */
#define HARMLESS_ROUNDING 0x1p-16
/* Past this share of a row's own size, it is no longer the file's shape. */
#define COARSE_ROUNDING 0x1p-8
/* Rows within this share of their distance from 0 lie together. */
#define CROWD_SHARE 0x1p-4

static bounds core_bounds(const draft *rows, size_t i) {
    const scene_row *row = &rows->scene->rows[i];
    const placement where = rows->placements[i];
    bounds box =
        row->corner_count == 0 ? bounds_with(bounds_around(where.start, 0), where.end) : NO_BOUNDS;
    for (uint32_t k = 0; k < row->corner_count; k++) {
        const scene_point corner = rows->corners[row->first_corner + k];
        box = bounds_with(box, point_placed(corner, &row->shape, where.start));
    }
    return box;
}

static bounds scene_bounds(const draft *rows) {
    bounds box = NO_BOUNDS;
    for (size_t i = 0; i < rows->scene->count; i++) {
        box = bounds_union(box, core_bounds(rows, i));
    }
    return box;
}

static double size_of(const draft *rows, size_t i) {
    const scene_row *row = &rows->scene->rows[i];
    const volley_shape *shape = &row->shape;
    const placement where = rows->placements[i];
    const bounds core = row->corner_count > 0
                            ? draft_corner_bounds(rows, row->first_corner, row->corner_count)
                            : bounds_with(bounds_around(where.start, 0), where.end);
    const float reach = fmaxf(fmaxf(shape->radius, shape->end_radius),
                              fmaxf(shape->half_width, shape->half_height));
    return bounds_longer_side(core) + 2 * (double)reach;
}

/* Points have no size, so a scene of only points is measured as a whole. */
static double smallest_size(const draft *rows, bounds whole) {
    double smallest = HUGE_VAL;
    for (size_t i = 0; i < rows->scene->count; i++) {
        const double size = size_of(rows, i);
        smallest = size > 0 ? fmin(smallest, size) : smallest;
    }
    const double extent = bounds_longer_side(whole);
    return isinf(smallest) && extent > 0 ? extent : smallest;
}

/* An island or a hole may be far smaller than the polygon that has it. */
static double smallest_ring(const draft *rows) {
    double smallest = HUGE_VAL;
    for (size_t i = 0; i < rows->scene->count; i++) {
        const scene_row *row = &rows->scene->rows[i];
        uint32_t first = row->first_corner;
        for (uint32_t k = 0; row->ring_count > 1 && k < row->ring_count; k++) {
            const uint32_t count = rows->scene->rings[row->first_ring + k].corner_count;
            const double size = bounds_longer_side(draft_corner_bounds(rows, first, count));
            smallest = size > 0 ? fmin(smallest, size) : smallest;
            first += count;
        }
    }
    return smallest;
}

static double rounding_of(scene_point point) {
    return fmax(fabs(point.x - (double)(float)point.x), fabs(point.y - (double)(float)point.y));
}

/* Of the rows that it moves by more than a share of their size. A point counts as the smallest. */
static scene_rounding worst_rounding(const draft *rows, double share, double smallest) {
    scene_rounding worst = {0, 0};
    for (size_t i = 0; i < rows->scene->count; i++) {
        const scene_row *row = &rows->scene->rows[i];
        const placement where = rows->placements[i];
        double distance = fmax(rounding_of(where.start), rounding_of(where.end));
        for (uint32_t k = 0; k < row->corner_count; k++) {
            distance = fmax(distance, rounding_of(rows->corners[row->first_corner + k]));
        }
        if (distance > worst.distance && distance > share * fmax(size_of(rows, i), smallest)) {
            worst = (scene_rounding){row->line, distance};
        }
    }
    return worst;
}

/* A row or a scene along one axis. */
typedef struct stretch {
    double low, high;
} stretch;

static int compare_stretches(const void *left, const void *right) {
    const stretch *a = left;
    const stretch *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

/* A scene that is farther from 0 than it is wide gains in every row. Failing that, most rows may
 * lie together, with a stray one at 0. A whole number keeps whole coordinates exact. */
static double origin_among(stretch *rows, size_t count, stretch whole) {
    if (fmax(whole.low, -whole.high) >= whole.high - whole.low) {
        return (double)(int64_t)((whole.low + whole.high) / 2);
    }
    qsort(rows, count, sizeof *rows, compare_stretches);
    const double median = rows[count / 2].low;
    size_t near = 0;
    for (size_t i = 0; i < count; i++) {
        near += fmax(median - rows[i].low, rows[i].high - median) <= CROWD_SHARE * fabs(median);
    }
    return near > count / 2 ? (double)(int64_t)median : 0;
}

static bool find_origin(const draft *rows, bounds whole, scene_point *origin) {
    const size_t count = rows->scene->count;
    stretch *along_x = calloc(count, 2 * sizeof *along_x);
    if (along_x == NULL) {
        return false;
    }
    stretch *along_y = along_x + count;
    for (size_t i = 0; i < count; i++) {
        const bounds box = core_bounds(rows, i);
        along_x[i] = (stretch){box.left, box.right};
        along_y[i] = (stretch){box.bottom, box.top};
    }
    *origin = (scene_point){origin_among(along_x, count, (stretch){whole.left, whole.right}),
                            origin_among(along_y, count, (stretch){whole.bottom, whole.top})};
    free(along_x);
    return true;
}

static scene_point minus(scene_point a, scene_point b) {
    return (scene_point){a.x - b.x, a.y - b.y};
}

static double length_of(scene_point point) { return hypot(point.x, point.y); }

/* A polygon's far numbers may be its corners rather than its position. Those are placed here, so
 * that neighbours' shared corners are rounded alike. */
static void place_far_corners(scene_row *row, scene_point *corners, placement *where) {
    volley_shape *shape = &row->shape;
    if (length_of(point_placed(corners[0], shape, where->start)) >= length_of(corners[0])) {
        return;
    }
    for (uint32_t k = 0; k < row->corner_count; k++) {
        corners[k] = point_placed(corners[k], shape, where->start);
    }
    *where = (placement){{0, 0}, {0, 0}};
    shape->cos = 1;
    shape->sin = 0;
}

static void shift(draft *rows, scene_point origin) {
    rows->scene->origin = origin;
    for (size_t i = 0; i < rows->scene->count; i++) {
        scene_row *row = &rows->scene->rows[i];
        placement *where = &rows->placements[i];
        *where = (placement){minus(where->start, origin), minus(where->end, origin)};
        if (row->corner_count > 0) {
            place_far_corners(row, rows->corners + row->first_corner, where);
        }
    }
}

static void round_positions(const draft *rows) {
    for (size_t i = 0; i < rows->scene->count; i++) {
        volley_shape *shape = &rows->scene->rows[i].shape;
        const placement where = rows->placements[i];
        shape->x = (float)where.start.x;
        shape->y = (float)where.start.y;
        if (kind_has_ends(shape->kind)) {
            shape->end_x = (float)where.end.x;
            shape->end_y = (float)where.end.y;
        }
    }
}

/* Appends it to the scene's corners, but for a last one that only closes it. */
static void round_ring(scene_file *scene, scene_ring *ring, const scene_point *exact) {
    float *corners = scene->corners + 2 * scene->corner_count;
    for (size_t k = 0; k < ring->corner_count; k++) {
        corners[2 * k] = (float)exact[k].x;
        corners[2 * k + 1] = (float)exact[k].y;
    }
    const float *last = corners + 2 * ((size_t)ring->corner_count - 1);
    ring->corner_count -= last > corners && last[0] == corners[0] && last[1] == corners[1];
    scene->corner_count += ring->corner_count;
}

static bool round_corners(const draft *rows) {
    scene_file *scene = rows->scene;
    scene->corners = calloc(scene->corner_count, 2 * sizeof *scene->corners);
    if (scene->corners == NULL) {
        return false;
    }
    scene->corner_count = 0;
    for (scene_row *row = scene->rows; row < scene->rows + scene->count; row++) {
        if (row->corner_count == 0) {
            continue;
        }
        const scene_point *exact = rows->corners + row->first_corner;
        row->first_corner = (uint32_t)scene->corner_count;
        for (uint32_t k = 0; k < row->ring_count; k++) {
            scene_ring *ring = &scene->rings[row->first_ring + k];
            const uint32_t written = ring->corner_count;
            round_ring(scene, ring, exact);
            exact += written;
        }
        row->corner_count = (uint32_t)scene->corner_count - row->first_corner;
    }
    return true;
}

bool origin_round(draft *rows, const scene_options *options) {
    const bounds whole = scene_bounds(rows);
    const double smallest = smallest_size(rows, whole);
    if (!options->keep_origin && worst_rounding(rows, 0, 0).distance >
                                     HARMLESS_ROUNDING * fmin(smallest, smallest_ring(rows))) {
        scene_point origin;
        if (!find_origin(rows, whole, &origin)) {
            return false;
        }
        shift(rows, origin);
    }
    rows->scene->coarse = worst_rounding(rows, COARSE_ROUNDING, smallest);
    round_positions(rows);
    return rows->scene->corner_count == 0 || round_corners(rows);
}
