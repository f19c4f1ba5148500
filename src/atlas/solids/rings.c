/* Prepares a caller's rings for the sweep, and tidies the outline that it finds. */
#include "atlas/solids/rings.h"

#include "atlas/repeats.h"

/* Upright sides, and level ones, are put in line if they are within a share of the largest
 * coordinate, and of their own length. The second keeps detail that is exact but far from the
 * origin. */
#define WELD_ROUNDING 0x1p-21
#define WELD_EDGE_SHARE 0x1p-10

typedef float float_point[2];

static double turn_between(const float *points, size_t before, size_t at, size_t after) {
    return point2_cross(point2_sub(point2_at(points, at), point2_at(points, before)),
                        point2_sub(point2_at(points, after), point2_at(points, at)));
}

void volley_end_straightened(solid_work *work, ring_list *rings) {
    const size_t count = rings->points.count - ring_start(rings, rings->ends.count);
    if (work->status != VOLLEY_OK || count == 0) {
        return;
    }
    float *const points = ring_points(rings, rings->ends.count);
    size_t first = 0, end = 0;
    for (size_t i = 0; i < count; i++) {
        while (end > 1 && turn_between(points, end - 2, end - 1, i) == 0) {
            end--;
        }
        memmove(points + 2 * end++, points + 2 * i, sizeof(float_point));
    }
    /* Then where its ends meet. */
    while (end - first > 2) {
        if (turn_between(points, end - 2, end - 1, first) == 0) {
            end--;
        } else if (turn_between(points, end - 1, first, first + 1) == 0) {
            first++;
        } else {
            break;
        }
    }
    memmove(points, points + 2 * first, (end - first) * sizeof(float_point));
    end_ring(work, rings, end - first);
}

static void copy_ring(solid_work *work, ring_list *rings, size_t count, const float *points) {
    float *const copy = extend_pile(work, &rings->points, count, sizeof(float_point));
    if (copy != NULL && count > 0) {
        memcpy(copy, points, count * sizeof(float_point));
        volley_end_straightened(work, rings);
    }
}

/* ---- Welding ---- */

/* How far each point may move along an axis: not at all, unless it ends a side across that. */
static void find_weld_limits(const ring_list *rings, size_t axis, float *limits) {
    const point2 largest = largest_coordinates(rings->points.count, rings->points.memory.data);
    const double rounding = WELD_ROUNDING * larger_double(largest.x, largest.y);
    memset(limits, 0, rings->points.count * sizeof *limits);
    for (size_t ring = 0; ring < rings->ends.count; limits += ring_length(rings, ring++)) {
        const float *const points = ring_points(rings, ring);
        for (size_t i = 0, before = ring_length(rings, ring) - 1; i < ring_length(rings, ring);
             before = i++) {
            const point2 side = point2_sub(point2_at(points, i), point2_at(points, before));
            const double limit =
                smaller_double(rounding, WELD_EDGE_SHARE * (fabs(side.x) + fabs(side.y)));
            if (fabs(axis == 0 ? side.x : side.y) <= limit) {
                limits[before] = limits[i] = (float)limit;
            }
        }
    }
}

/* Equal coordinates stay equal. */
static void weld_axis(const volley_pair *sorted, size_t count, const float *limits, float *values) {
    float run_start = -FLT_MAX;
    for (size_t first = 0, end = 0; first < count; first = end) {
        float limit = 0;
        for (; end < count && sorted[end].a == sorted[first].a; end++) {
            limit = limits[sorted[end].b] > limit ? limits[sorted[end].b] : limit;
        }
        const float value = float_of_key(sorted[first].a);
        run_start = limit > 0 && value - run_start > limit ? value : run_start;
        for (size_t i = first; limit > 0 && i < end; i++) {
            values[2 * (size_t)sorted[i].b] = run_start;
        }
    }
}

/* A tile's far side, as x + width, is often a float away from the next tile's x. */
static void weld_coordinates(line_sweep *line, const ring_list *rings) {
    const size_t count = rings->points.count;
    float *const points = rings->points.memory.data;
    pile room = {{NULL, 0}, 0};
    volley_pair *const sorted = refill_pile(line->work, &line->sorted, count, sizeof *sorted);
    float *const limits = extend_pile(line->work, &room, count, sizeof *limits);
    for (size_t axis = 0; limits != NULL && count > 0 && axis < 2; axis++) {
        find_weld_limits(rings, axis, limits);
        for (uint32_t i = 0; i < count; i++) {
            sorted[i] = (volley_pair){key_of_float(points[2 * (size_t)i + axis]), i};
        }
        volley_sort_pairs(sorted, count);
        weld_axis(sorted, count, limits, points + axis);
    }
    release_pile(line->work, &room);
}

/* ---- Unions ---- */

/* 1 if it is convex and turns from x toward y, -1 if it is convex the other way round, or else 0.
 */
static int convex_winding(size_t count, const float *points) {
    size_t left_turns = 0, reversals = 0;
    for (size_t i = 0, before = count - 2, at = count - 1; i < count; before = at, at = i++) {
        const point2 in = point2_sub(point2_at(points, at), point2_at(points, before));
        const point2 out = point2_sub(point2_at(points, i), point2_at(points, at));
        left_turns += point2_cross(in, out) > 0;
        reversals += (in.x != 0 ? in.x > 0 : in.y > 0) != (out.x != 0 ? out.x > 0 : out.y > 0);
    }
    return reversals > 2 ? 0 : (left_turns == count) - (left_turns == 0);
}

/* Gives each ring's own region a winding number of 1. Only a concave one needs a sweep for that. */
static void orient_rings(line_sweep *line, const ring_list *rings, ring_list *oriented) {
    solid_work *const work = line->work;
    ring_list alone = {0};
    for (size_t ring = 0; work->status == VOLLEY_OK && ring < rings->ends.count; ring++) {
        const float *const points = ring_points(rings, ring);
        const size_t count = ring_length(rings, ring);
        const int winding = convex_winding(count, points);
        if (winding == 0) {
            alone.points.count = alone.ends.count = 0;
            copy_ring(work, &alone, count, points);
            volley_trace_outline(line, &alone, ODD_WINDING, oriented);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            push_item(work, &oriented->points, points + 2 * (winding > 0 ? i : count - 1 - i),
                      sizeof(float_point));
        }
        volley_end_straightened(work, oriented);
    }
    release_rings(work, &alone);
}

/* ---- The outline ---- */

/* As in a chain. A ring that is no wider than rounding keeps its points, or it would be lost. */
static void drop_repeats(solid_work *work, const ring_list *rings, ring_list *outline) {
    pile room = {{NULL, 0}, 0};
    for (size_t ring = 0; work->status == VOLLEY_OK && ring < rings->ends.count; ring++) {
        const float *const points = ring_points(rings, ring);
        const size_t count = ring_length(rings, ring), kept = outline->ends.count;
        uint32_t *const originals = refill_pile(work, &room, count, sizeof *originals);
        if (originals != NULL) {
            volley_find_repeats(count, points, true, originals);
            for (size_t i = 0; i < count; i++) {
                if (originals[i] == i) {
                    push_item(work, &outline->points, points + 2 * i, sizeof(float_point));
                }
            }
            volley_end_straightened(work, outline);
        }
        if (outline->ends.count == kept) {
            copy_ring(work, outline, count, points);
        }
    }
    release_pile(work, &room);
}

void volley_find_outline(line_sweep *line, size_t rings, const size_t *counts, const float *points,
                         bool merged, ring_list *outline) {
    solid_work *const work = line->work;
    ring_list given = {0}, found = {0};
    for (size_t ring = 0, first = 0; ring < rings; first += counts[ring++]) {
        if (counts[ring] > 2) {
            copy_ring(work, &given, counts[ring], points + 2 * first);
        }
    }
    if (given.ends.count > 1) {
        weld_coordinates(line, &given);
    }
    if (merged && work->status == VOLLEY_OK) {
        ring_list oriented = {0};
        orient_rings(line, &given, &oriented);
        release_rings(work, &given);
        given = oriented;
    }
    volley_trace_outline(line, &given, merged ? POSITIVE_WINDING : ODD_WINDING, &found);
    drop_repeats(work, &found, outline);
    release_rings(work, &given);
    release_rings(work, &found);
}
