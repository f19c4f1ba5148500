/* The reference overlap test for a pair with an ellipse, a taper or an instance in it. Polygons and
 * edges have their own text here, and the order of its arithmetic is part of the definition. Other
 * pairs run the lanes' text on one lane. docs/geometry.md has the figures. */
#include "geometry/figure.h"
#include "scalar/overlap.h"

/* From its middle, in the world's directions. Face i runs from corner i to the next. */
typedef struct polygon {
    size_t count;
    vector corners[VOLLEY_MAX_CORNERS], normals[VOLLEY_MAX_CORNERS];
} polygon;

static vector as_vector(vec2 own) { return (vector){own.x, own.y}; }

static void place_polygon(const figure *from, polygon *own) {
    const polygon_corner *const listed = from->corners[0];
    const vector axis = as_vector(from->axis);
    const vector across = scaled(axis, from->stretch.x),
                 up = scaled(left_of(axis), from->stretch.y);
    own->count = from->rank == EDGE_RANK ? 2 : (size_t)from->rank;
    for (size_t i = 0; i < own->count; i++) {
        own->corners[i] = plus(scaled(across, listed[i].x), scaled(up, listed[i].y));
        own->normals[i] =
            plus(scaled(axis, listed[i].normal_x), scaled(left_of(axis), listed[i].normal_y));
    }
}

static float lowest_along(const polygon *own, vector direction) {
    float lowest = INFINITY;
    for (size_t i = 0; i < own->count; i++) {
        const float height = dot_product(own->corners[i], direction);
        lowest = height < lowest ? height : lowest;
    }
    return lowest;
}

static float greater(float a, float b) { return a > b ? a : b; }

/* In each of these, b's middle is at delta from a's, and a moves by move. The result is the least
 * gap during the step between their shadows on an axis. */
static float gap_on_axis(const polygon *a, const polygon *b, vector delta, vector move,
                         vector axis) {
    const float heights = -lowest_along(a, reversed(axis)) - lowest_along(b, axis);
    return (dot_product(delta, axis) - heights) - at_least_zero(dot_product(move, axis));
}

static float widest_gap_on_faces(const polygon *a, const polygon *b, vector delta, vector move) {
    float widest = -INFINITY;
    for (size_t i = 0; a->count > 1 && i < a->count; i++) {
        const vector normal = a->normals[i];
        const float gap =
            dot_product(minus(delta, a->corners[i]), normal) + lowest_along(b, normal);
        widest = greater(gap - at_least_zero(dot_product(move, normal)), widest);
    }
    return widest;
}

static vector direction_of(vector own) {
    return as_vector(to_polar((vec2){own.x, own.y}).direction);
}

static vector axis_of_nearest_corners(const polygon *a, const polygon *b, vector delta) {
    vector nearest = {0, 0};
    float shortest = INFINITY;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; j < b->count; j++) {
            const vector between = minus(b->corners[j], minus(a->corners[i], delta));
            if (dot_product(between, between) < shortest) {
                shortest = dot_product(between, between);
                nearest = between;
            }
        }
    }
    return direction_of(nearest);
}

/* Whether no axis shows a gap above reach and its slack. scale includes the motion. */
static bool polygons_reach(const polygon *a, const polygon *b, vector delta, vector move,
                           float reach, float scale) {
    const float limit = reach + (scale + reach) * 0x1p-22f;
    const bool moving = move.x != 0 || move.y != 0;
    float gap = greater(widest_gap_on_faces(a, b, delta, move),
                        widest_gap_on_faces(b, a, reversed(delta), reversed(move)));
    if (moving) {
        const vector across = left_of(direction_of(move));
        gap = greater(gap, greater(gap_on_axis(a, b, delta, move, across),
                                   gap_on_axis(a, b, delta, move, reversed(across))));
    }
    if (gap > limit || gap < (moving ? scale + TINY_SCALE : scale) * -0x1p-21f) {
        return gap <= limit;
    }
    return gap_on_axis(a, b, delta, move, axis_of_nearest_corners(a, b, delta)) <= limit &&
           (!moving || gap_on_axis(a, b, delta, move,
                                   axis_of_nearest_corners(a, b, minus(delta, move))) <= limit);
}

static vector middle_to_middle(const figure *a, const figure *b) {
    return plus(minus(as_vector(b->position), as_vector(a->position)),
                minus(as_vector(b->offset), as_vector(a->offset)));
}

static vector centre_to_centre(const figure *a, const figure *b) {
    return plus(middle_to_middle(a, b), minus(as_vector(b->centre), as_vector(a->centre)));
}

static bool comes_first(const figure *a, const figure *b) {
    const vector centres = centre_to_centre(a, b);
    if (a->rank != b->rank) {
        return a->rank < b->rank;
    }
    return centres.x != 0 ? centres.x > 0 : centres.y >= 0;
}

static bool polygons_hit(const figure *a, const figure *b) {
    const vector delta = middle_to_middle(a, b), centres = centre_to_centre(a, b);
    const float scale =
        ((a->half.x + a->half.y) + (b->half.x + b->half.y)) + (fabsf(delta.x) + fabsf(delta.y));
    if (a->rank == EDGE_RANK &&
        (b->rank == EDGE_RANK || (a->turns[0].x == 0 && a->turns[0].y == 0) ||
         cross_product(centres, as_vector(a->axis)) < scale * -0x1p-22f)) {
        return false;
    }
    polygon one, other;
    place_polygon(a, &one);
    place_polygon(b, &other);
    const float reach = (a->radius + b->radius) + (a->margin + b->margin);
    const vector move = minus(as_vector(a->move), as_vector(b->move));
    return (centres.x == 0 && centres.y == 0) ||
           polygons_reach(&one, &other, delta, (vector){0, 0}, reach, scale) ||
           ((move.x != 0 || move.y != 0) &&
            polygons_reach(&one, &other, delta, move, reach,
                           scale + (fabsf(move.x) + fabsf(move.y))));
}

bool volley_reference_figures_hit(const volley_shape *a, const volley_shape *b) {
    const cursor in_a = at_shape(a), in_b = at_shape(b);
    figure one, other;
    OWN(load_figure)(&in_a, &one);
    OWN(load_figure)(&in_b, &other);
    const pair_class families = class_of(family_of_shape(a), family_of_shape(b));
    const inquiry asked = {ASK_HIT, HAS_EXTRAS, 0};
    answers found = {.all.present = true};
    if (families.higher == ROUNDED_BOXES) {
        const bool round[] = {a->kind == VOLLEY_CIRCLE, b->kind == VOLLEY_CIRCLE};
        OWN(answer_boxes)(&one, &other, round, &asked, &found);
    } else if (form_of_family(families.higher) != POLYGON_FORM) {
        OWN(answer_outlines)(&one, &other, families, &asked, &found);
    } else {
        return comes_first(&one, &other) ? polygons_hit(&one, &other) : polygons_hit(&other, &one);
    }
    return found.all.present;
}
