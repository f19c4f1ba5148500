/* The reference overlap test of polygons, by their Minkowski difference. The order of its
 * arithmetic is part of the definition. */
#include "scalar/polygons.h"

/* Face i runs from corner i to the next. The last corner and normal repeat the first. */
typedef struct difference_polygon {
    size_t count;
    vector corners[2 * VOLLEY_MAX_CORNERS + 1], normals[2 * VOLLEY_MAX_CORNERS + 1];
} difference_polygon;

static const polygon_corner *listed_corner(const polygon *shape, size_t i) {
    return &shape->corners[i < shape->face_count ? i : i - shape->face_count];
}

static vector placed_corner(const polygon *shape, size_t i) {
    return plus(scaled(shape->across, listed_corner(shape, i)->x),
                scaled(shape->up, listed_corner(shape, i)->y));
}

static vector placed_normal(const polygon *shape, size_t i) {
    return plus(scaled(shape->axis, listed_corner(shape, i)->normal_x),
                scaled(left_of(shape->axis), listed_corner(shape, i)->normal_y));
}

/* The first face, going round, whose normal is not before direction. */
static size_t first_face_from(const polygon *shape, vector direction) {
    const rectangle frame = {into_frame(&(rectangle){shape->axis, {0, 0}}, direction), {0, 0}};
    size_t first = 0;
    float least_turn = INFINITY;
    for (size_t i = 0; i < shape->face_count; i++) {
        const vector turn =
            into_frame(&frame, (vector){shape->corners[i].normal_x, shape->corners[i].normal_y});
        const float ratio = turn.x / (fabsf(turn.x) + fabsf(turn.y));
        const float quarters = turn.y < 0 ? 3 + ratio : 1 - ratio;
        if (quarters < least_turn) {
            least_turn = quarters;
            first = i;
        }
    }
    return first;
}

static void subtract_polygons(const polygon *a, const polygon *b, difference_polygon *minkowski) {
    vector last = placed_normal(a, 0);
    const size_t b_first = a->face_count > 0 ? first_face_from(b, reversed(last)) : 0;
    minkowski->count = a->face_count + b->face_count;
    size_t k = 0, i = 0, j = 0;
    do {
        const vector of_a = placed_normal(a, i), of_b = reversed(placed_normal(b, b_first + j));
        const float order = dot_product(of_a, of_b) < -0.5f ? dot_product(minus(of_a, of_b), last)
                                                            : cross_product(of_a, of_b);
        const bool along_a = j == b->face_count || (i < a->face_count && order >= 0);
        minkowski->corners[k] = minus(placed_corner(b, b_first + j), placed_corner(a, i));
        minkowski->normals[k] = last = along_a ? of_a : of_b;
        i += along_a;
        j += !along_a;
    } while (++k < minkowski->count);
    minkowski->corners[k] = minkowski->corners[0];
    minkowski->normals[k] = minkowski->normals[0];
}

/* Whether the origin is within reach of the difference, once that is moved by delta. */
static bool origin_reaches(const difference_polygon *minkowski, vector delta, float reach) {
    float widest = -INFINITY;
    /* A segment too short to have a direction may leave no face facing the origin. */
    bool reaches = dot_product(minkowski->normals[0], plus(delta, minkowski->corners[0])) <= reach;
    for (size_t k = 0; k < minkowski->count; k++) {
        const vector start = plus(delta, minkowski->corners[k]),
                     end = plus(delta, minkowski->corners[k + 1]);
        const vector normal = minkowski->normals[k], next = minkowski->normals[k + 1];
        const float end_side = cross_product(normal, end), next_side = cross_product(next, end);
        if (end_side > 0 ? next_side >= 0 : cross_product(normal, start) < 0) {
            continue;
        }
        const float gap = dot_product(normal, end);
        const bool at_corner =
            end_side > 0 && (gap + dot_product(next, end)) + (end_side - next_side) > 0;
        const float score = at_corner ? dot_product(end, end) : gap * fabsf(gap);
        if (score > widest) {
            const vector large = scaled(end, DIRECTION_SCALE);
            const float squared = dot_product(large, large);
            const bool by_corner =
                at_corner && squared > TINY_SQUARE * DIRECTION_SCALE * DIRECTION_SCALE;
            widest = score;
            reaches = (by_corner ? sqrtf(squared) * (1 / DIRECTION_SCALE) : gap) <= reach ||
                      point_reaches_side(reversed(start), minus(end, start), reach);
        }
    }
    return reaches || (delta.x == 0 && delta.y == 0);
}

static bool origin_passes(const difference_polygon *minkowski, vector delta, vector move,
                          float reach) {
    for (size_t k = 0; k < minkowski->count; k++) {
        const vector start = plus(delta, minkowski->corners[k]),
                     end = plus(delta, minkowski->corners[k + 1]);
        if (lines_cross(line_along(reversed(start), move), (line){start, end, minus(end, start)}) ||
            point_reaches_side(end, move, reach)) {
            return true;
        }
    }
    return origin_reaches(minkowski, minus(delta, move), reach);
}

bool volley_polygons_reach(const polygon *a, const polygon *b, vector delta, vector move,
                           float reach) {
    difference_polygon minkowski;
    subtract_polygons(a, b, &minkowski);
    return origin_reaches(&minkowski, delta, reach) ||
           ((move.x != 0 || move.y != 0) && origin_passes(&minkowski, delta, move, reach));
}
