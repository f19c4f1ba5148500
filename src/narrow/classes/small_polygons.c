/* A polygon of tier 0, held still, against a circle, a box, a capsule or another such polygon. SAT
 * runs on the corners as they are listed, each shape in its own frame. narrow/faces.h has the other
 * steps. A pair that all but touches gets the test of classes/polygons.c. */
#include "narrow/faces.h"
#include "narrow/outline.h"

/* As a share of the pair's scale: rounding, over the least turn of a corner in tier 0. */
#define CORNER_BLUR 0x1p-20f

/* The first of equals wins, so the repeats that fill a list change nothing. */
typedef struct best_face {
    lanes score, number;
} best_face;

KERNEL void keep_better(best_face *best, lanes score, lanes number) {
    best->number = choose(less(best->score, score), number, best->number);
    best->score = maximum(score, best->score);
}

KERNEL corner listed_corner(const void *const from[LANES], size_t i) {
    lanes fields[4];
    gather_quads(from, i * sizeof(polygon_corner), fields);
    return (corner){{fields[0], fields[1]}, {fields[2], fields[3]}};
}

/* A face in the polygon's own frame, at its scale. */
KERNEL core_face listed_face(const outline *polygon, lanes number) {
    const void *from[LANES];
    find_corners(polygon, place_of_corner(number), from);
    const corner start = listed_corner(from, 0);
    const vec2 end = listed_corner(from, 1).point;
    const lanes share = times(polygon->of->scale, 0.5f);
    return (core_face){vec2_scale(vec2_add(start.point, end), share), start.normal,
                       multiply(absolute(cross(start.normal, vec2_sub(end, start.point))), share),
                       number};
}

KERNEL core_face placed_face(const outline *polygon, lanes number) {
    const core_face listed = listed_face(polygon, number);
    return (core_face){rotate(listed.middle, polygon->of->axis),
                       rotate(listed.normal, polygon->of->axis), listed.half, number};
}

/* The gap beyond a face to a point. */
KERNEL lanes gap_to_point(corner listed, lanes scale, vec2 point) {
    return dot(listed.normal, vec2_sub(point, vec2_scale(listed.point, scale)));
}

/* ---- With a circle ---- */

static OUT_OF_LINE void face_circle(const shape_pair *pair, face_pair *restrict faces) {
    const placed *const polygon = pair->b.of;
    const vec2 centre = unrotate(vec2_negate(pair->delta), polygon->axis);
    best_face best = {splat(-INFINITY), zero()};
    lanes number = zero();
    UNROLLED_BY_1 for (size_t i = 0; i < pair->b.most_corners; i++) {
        keep_better(&best, gap_to_point(listed_corner(polygon->corners, i), polygon->scale, centre),
                    number);
        number = add(number, splat(1));
    }
    const core_face nearest = listed_face(&pair->b, best.number);
    face_pair found = {.origin = rotate(nearest.middle, polygon->axis),
                       .normal = rotate(nearest.normal, polygon->axis),
                       .deepest = unrotate(vec2_sub(centre, nearest.middle), nearest.normal),
                       .slope = vec2_zero(),
                       .half = nearest.half,
                       .of_b = all_lanes(),
                       .mirrored = no_lanes()};
    find_nearest(&found, times(scale_of(pair->a.of, polygon, pair->delta), CORNER_BLUR));
    *faces = found;
}

/* ---- With a box, a capsule or a polygon ---- */

/* The normal from a to b of the face with the widest gap, and whether that is b's. */
typedef struct widest_axis {
    vec2 normal;
    mask of_b;
} widest_axis;

typedef struct best_normal {
    lanes gap;
    vec2 normal;
} best_normal;

KERNEL void keep_normal(best_normal *best, lanes gap, vec2 normal) {
    best->normal = vec2_choose(less(best->gap, gap), normal, best->normal);
    best->gap = maximum(gap, best->gap);
}

/* In a box's frame, its reach along a normal is a sum of two terms, and its own four gaps come from
 * the polygon's bounds. */
KERNEL widest_axis separate_from_box(const shape_pair *pair, corner *restrict corners) {
    const placed *const box_shape = pair->a.of, *const polygon = pair->b.of;
    const vec2 turn = unrotate(polygon->axis, box_shape->axis),
               scaled = vec2_scale(turn, polygon->scale);
    const vec2 middle = unrotate(pair->delta, box_shape->axis);
    vec2 low = vec2_splat(INFINITY, INFINITY), high = vec2_negate(low);
    best_normal best = {splat(-INFINITY), vec2_zero()};
    UNROLLED_BY_1 for (size_t i = 0; i < pair->b.most_corners; i++) {
        corners[i] = listed_corner(polygon->corners, i);
        const vec2 point = vec2_add(middle, rotate(corners[i].point, scaled)),
                   normal = rotate(corners[i].normal, turn);
        keep_normal(&best, negate(add(dot(normal, point), dot(vec2_abs(normal), box_shape->half))),
                    normal);
        low = vec2_min(point, low);
        high = vec2_max(point, high);
    }
    const vec2 gaps = vec2_sub(vec2_max(low, vec2_negate(high)), box_shape->half);
    const vec2 side = toward(vec2_splat(1, 1), vec2_add(low, high));
    const vec2 of_box =
        vec2_choose(less(gaps.x, gaps.y), (vec2){zero(), side.y}, (vec2){side.x, zero()});
    const mask of_b = less(maximum(gaps.x, gaps.y), best.gap);
    return (widest_axis){
        rotate(vec2_choose(of_b, vec2_negate(best.normal), of_box), box_shape->axis), of_b};
}

/* Tries the gap beyond each face of one polygon, two at a time. The normal is in its own frame. */
KERNEL best_normal try_faces(const outline *shape, const corner *corners, const outline *other,
                             const corner *other_corners, vec2 to_other) {
    const vec2 middle = unrotate(to_other, shape->of->axis);
    const vec2 turn = vec2_scale(unrotate(shape->of->axis, other->of->axis), other->of->scale);
    best_normal best = {splat(-INFINITY), vec2_zero()};
    UNROLLED_BY_1 for (size_t i = 0; i < shape->most_corners; i += 2) {
        vec2 normals[2];
        lanes lowest[2];
        UNROLLED for (size_t k = 0; k < 2; k++) {
            normals[k] = rotate(corners[i + k].normal, turn);
            lowest[k] = dot(normals[k], other_corners[0].point);
        }
        UNROLLED for (size_t j = 1; j < FEW_CORNERS; j++) {
            if (j % 2 == 0 && j >= other->most_corners) {
                break;
            }
            UNROLLED for (size_t k = 0; k < 2; k++) {
                lowest[k] = minimum(dot(normals[k], other_corners[j].point), lowest[k]);
            }
        }
        UNROLLED for (size_t k = 0; k < 2; k++) {
            keep_normal(&best,
                        add(gap_to_point(corners[i + k], shape->of->scale, middle), lowest[k]),
                        corners[i + k].normal);
        }
    }
    return best;
}

KERNEL widest_axis separate_from_polygon(const shape_pair *pair,
                                         corner corners[restrict 2][FEW_CORNERS]) {
    const outline *const shapes[] = {&pair->a, &pair->b};
    best_normal best[2];
    UNROLLED_BY_1 for (size_t side = 0; side < 2; side++) {
        size_t i = 0;
        do {
            corners[side][i] = listed_corner(shapes[side]->of->corners, i);
            corners[side][i + 1] = listed_corner(shapes[side]->of->corners, i + 1);
            i += 2;
        } while (i < shapes[side]->most_corners);
    }
    UNROLLED_BY_1 for (size_t side = 0; side < 2; side++) {
        best[side] = try_faces(shapes[side], corners[side], shapes[1 - side], corners[1 - side],
                               side == 0 ? pair->delta : vec2_negate(pair->delta));
    }
    const mask of_b = less(best[0].gap, best[1].gap);
    return (widest_axis){rotate(vec2_choose(of_b, vec2_negate(best[1].normal), best[0].normal),
                                vec2_choose(of_b, pair->b.of->axis, pair->a.of->axis)),
                         of_b};
}

/* The corners turn enough for a cosine to tell the faces apart. */
KERNEL core_face polygon_face_toward(const outline *polygon, const corner *corners,
                                     vec2 direction) {
    const vec2 local = unrotate(direction, polygon->of->axis);
    best_face best = {splat(-INFINITY), zero()};
    lanes number = zero();
    UNROLLED_BY_1 for (size_t i = 0; i < polygon->most_corners; i++) {
        keep_better(&best, dot(corners[i].normal, local), number);
        number = add(number, splat(1));
    }
    return placed_face(polygon, best.number);
}

static OUT_OF_LINE void face_polygon(const shape_pair *pair, core_face turned[restrict 2],
                                     face_pair *restrict faces) {
    corner corners[2][FEW_CORNERS];
    widest_axis axis;
    if (pair->a.family == POLYGONS) {
        axis = separate_from_polygon(pair, corners);
        turned[0] = polygon_face_toward(&pair->a, corners[0], axis.normal);
    } else {
        axis = separate_from_box(pair, corners[1]);
        turned[0] = box_face_toward(pair->a.of, axis.normal);
    }
    turned[1] = polygon_face_toward(&pair->b, corners[1], vec2_negate(axis.normal));
    face_pair found = pair_faces(&turned[0], &turned[1], pair->delta, axis.of_b);
    find_nearest(&found, times(scale_of(pair->a.of, pair->b.of, pair->delta), CORNER_BLUR));
    *faces = found;
}

/* ---- Answers ---- */

/* Returns the lanes that hit. */
KERNEL mask find_faces(shape_pair *pair, mask wanted, core_face turned[2], face_pair *faces) {
    count_corners(&pair->b);
    if (pair->a.family == POLYGONS) {
        count_corners(&pair->a);
    }
    if (pair->a.family == CIRCLES) {
        face_circle(pair, faces);
    } else {
        face_polygon(pair, turned, faces);
    }
    return hits_at_distance(pair, faces->distance, scale_of(pair->a.of, pair->b.of, pair->delta),
                            DISTANCE_DOUBT, wanted);
}

mask OWN(small_polygons_overlap)(shape_pair *pair, mask wanted) {
    core_face turned[2];
    face_pair faces;
    return find_faces(pair, wanted, turned, &faces);
}

mask OWN(small_polygons_decide)(shape_pair *pair, mask wanted) {
    difference room;
    pair->minkowski = &room;
    OWN(open_outlines)(pair);
    const mask hits = OWN(polygons_overlap)(pair, wanted);
    OWN(close_outlines)(pair);
    pair->minkowski = NULL;
    return hits;
}

/* inside is how far the incident face's end lies within the reference face's, at that point. */
KERNEL lanes polygon_feature(const shape_pair *pair, const core_face turned[2], mask of_b,
                             mask at_last, lanes inside) {
    const lanes a_count = pair->a.family == POLYGONS ? pair->a.corner_count : splat(4);
    const meeting_part a = part_of_face(&turned[0], pair->a.family, a_count, at_last);
    const meeting_part b =
        part_of_face(&turned[1], POLYGONS, pair->b.corner_count, but_not(all_lanes(), at_last));
    return feature_of(&a, &b,
                      less_equal(negate_if(of_b, inside), flush_distance(pair->a.of, pair->b.of)),
                      no_lanes());
}

void OWN(small_polygons_contact)(shape_pair *pair, answer *restrict found) {
    core_face turned[2];
    face_pair faces;
    answer_faces(pair, &faces, find_faces(pair, found->present, turned, &faces), found);
    if (pair->asked != ASK_MANIFOLD) {
        return;
    }
    if (pair->a.family == CIRCLES) {
        found->first =
            circle_contact(pair->a.of, vec2_negate_if(pair->swapped, found->normal), found->value);
        found->has_second = no_lanes();
        return;
    }
    const mask shared =
        place_points(&faces, pair, scale_of(pair->a.of, pair->b.of, pair->delta), found);
    const mask at_last = first_is_last(&faces);
    const lanes far_end = add(faces.deepest.y, multiply(faces.length, faces.slope.y));
    found->first.feature = choose(
        but_not(faces.at_corners, shared), splat(TWO_CORNERS),
        polygon_feature(pair, turned, faces.of_b, at_last, add(faces.deepest.y, faces.half)));
    found->second.feature = polygon_feature(pair, turned, faces.of_b, but_not(all_lanes(), at_last),
                                            subtract(faces.half, far_end));
}
