/* Traces the Minkowski difference of two polygons, in time that grows with their corners' sum.
 *
 * The vectors from a point of a to a point of b fill a polygon, whose faces are those of a and of b
 * merged by the angles of their normals. Every normal here points from a to b.
 *
 * 1. Start at a's first face, and at the first of b's that is not before it.
 * 2. Take whichever of the two faces comes first, and move on along that shape. */
#include "narrow/outline.h"

/* Rises with the angle from the x axis, over one whole turn. */
KERNEL lanes diamond_angle(vec2 direction) {
    const lanes ratio = divide(direction.x, taxicab_length(direction));
    return choose(negative(direction.y), add(splat(3), ratio), subtract(splat(1), ratio));
}

KERNEL lanes next_place(lanes place, lanes end) {
    const lanes next = add_integers(place, splat_integer(sizeof(polygon_corner)));
    return choose(same_bits(next, end), zero(), next);
}

KERNEL void start_walk(shape_pair *pair) {
    difference *const restrict traced = pair->minkowski;
    const outline *const b = &pair->b;
    traced->last_normal = read_corner(&pair->a, pair->a.of->corners, 0).normal;
    traced->places[0] = traced->places[1] = traced->faces_left[0] = traced->faces_left[1] = zero();
    const vec2 start = unrotate(vec2_negate(traced->last_normal), b->of->axis);
    const lanes end = place_of_corner(b->corner_count);
    lanes least_angle = splat(INFINITY), place = zero();
    const size_t count = pair->a.family != CIRCLES ? face_count(b) : 0;
    UNROLLED_BY_1 for (size_t i = 0; i < count; i++) {
        lanes fields[4];
        if (i < FEW_CORNERS) {
            gather_quads(b->of->corners, i * sizeof(polygon_corner), fields);
        } else {
            const void *from[LANES];
            find_corners(b->of, place, from);
            gather_quads(from, 0, fields);
        }
        const lanes angle = diamond_angle(unrotate((vec2){fields[2], fields[3]}, start));
        traced->places[1] = choose(less(angle, least_angle), place, traced->places[1]);
        least_angle = minimum(angle, least_angle);
        place = next_place(place, end);
    }
}

/* Both lie within a half turn after the last. A cross product cannot order two that are opposed. */
KERNEL mask comes_first(vec2 normal, vec2 other, vec2 last) {
    const mask opposed = less(dot(normal, other), splat(-0.5f));
    return less_equal(zero(),
                      choose(opposed, dot(vec2_sub(normal, other), last), cross(normal, other)));
}

KERNEL corner choose_corner(mask condition, corner yes, corner no) {
    return (corner){vec2_choose(condition, yes.point, no.point),
                    vec2_choose(condition, yes.normal, no.normal)};
}

/* The corners after the two at hand are read a step early, so that no step waits for its loads. */
KERNEL void merge_faces(shape_pair *restrict pair, size_t count) {
    difference *const restrict traced = pair->minkowski;
    const outline *const a = &pair->a, *const b = &pair->b;
    const lanes a_end = place_of_corner(a->corner_count), b_end = place_of_corner(b->corner_count);
    const lanes a_faces = faces_of(a), b_faces = faces_of(b);
    lanes a_place = traced->places[0], b_place = traced->places[1];
    lanes a_left = traced->faces_left[0], b_left = traced->faces_left[1];
    corner of_a = corner_at(a, a_place), of_b = corner_at(b, b_place);
    vec2 last = traced->last_normal;
    UNROLLED_BY_1 for (size_t k = 0; k < count; k++) {
        const lanes a_next = next_place(a_place, a_end), b_next = next_place(b_place, b_end);
        const corner after_a = corner_at(a, a_next), after_b = corner_at(b, b_next);
        /* Counting the faces closes each lap, whatever rounding did to their order. */
        const mask new_lap = equal(add(a_left, b_left), zero());
        a_left = choose(new_lap, a_faces, a_left);
        b_left = choose(new_lap, b_faces, b_left);
        const vec2 b_normal = vec2_negate(of_b.normal);
        const mask along_a =
            either(equal(b_left, zero()),
                   both(positive(a_left), comes_first(of_a.normal, b_normal, last)));
        last = vec2_choose(along_a, of_a.normal, b_normal);
        traced->window[k] =
            (difference_corner){{vec2_sub(of_b.point, of_a.point), last}, {a_place, b_place}};
        of_a = choose_corner(along_a, after_a, of_a);
        of_b = choose_corner(along_a, of_b, after_b);
        a_place = choose(along_a, a_next, a_place);
        b_place = choose(along_a, b_place, b_next);
        const lanes taken = only_if(along_a, splat(1));
        a_left = subtract(a_left, taken);
        b_left = add(subtract(b_left, splat(1)), taken);
    }
    traced->places[0] = a_place;
    traced->places[1] = b_place;
    traced->faces_left[0] = a_left;
    traced->faces_left[1] = b_left;
    traced->last_normal = last;
}

/* With a point for a, the difference is b itself, and small ones can be read in step. */
KERNEL void copy_faces(shape_pair *restrict pair, size_t count) {
    const lanes end = place_of_corner(pair->b.corner_count);
    lanes place = zero();
    UNROLLED_BY_1 for (size_t k = 0; k < count; k++) {
        const corner of_b = read_corner(&pair->b, pair->b.of->corners, k * sizeof(polygon_corner));
        pair->minkowski->window[k] =
            (difference_corner){{of_b.point, vec2_negate(of_b.normal)}, {zero(), place}};
        place = next_place(place, end);
    }
}

void OWN(trace_difference)(shape_pair *pair, size_t first) {
    const size_t count = smaller(pair->minkowski->face_count + 1 - first, DIFFERENCE_WINDOW);
    pair->minkowski->first = first;
    if (pair->a.family == CIRCLES && pair->b.most_corners <= FEW_CORNERS) {
        copy_faces(pair, count);
        return;
    }
    if (first == 0) {
        start_walk(pair);
    }
    merge_faces(pair, count);
}
