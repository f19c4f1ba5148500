/* A polygon of tier 0, held still, against a circle, a box, a capsule or another such polygon. SAT
 * runs on the corners as they are listed, each shape in its own frame. narrow/faces.h has the other
 * steps. A pair that all but touches gets the test of classes/polygons.c. */
#include "narrow/faces.h"
#include "narrow/outline.h"

typedef struct small_polygon {
    const placed *of;
    lanes corner_count;
    size_t most_corners;
} small_polygon;

KERNEL small_polygon count_small_polygon(const placed *polygon) {
    const lanes count = corner_count_of(polygon);
    const int most = (int)greatest(count);
    if (most < 1) {
        UNREACHABLE();
    }
    return (small_polygon){polygon, count, (size_t)most};
}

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
KERNEL core_face listed_face(const placed *polygon, lanes number) {
    const void *from[LANES];
    find_corners(polygon, place_of_corner(number), from);
    const corner start = listed_corner(from, 0);
    const vec2 end = listed_corner(from, 1).point;
    const lanes share = times(polygon->scale, 0.5f);
    return (core_face){vec2_scale(vec2_add(start.point, end), share), start.normal,
                       multiply(absolute(cross(start.normal, vec2_sub(end, start.point))), share),
                       number};
}

KERNEL core_face placed_face(const placed *polygon, lanes number) {
    const core_face listed = listed_face(polygon, number);
    return (core_face){rotate(listed.middle, polygon->axis), rotate(listed.normal, polygon->axis),
                       listed.half, number};
}

/* The gap beyond a face to a point. */
KERNEL lanes gap_to_point(corner listed, lanes scale, vec2 point) {
    return dot(listed.normal, vec2_sub(point, vec2_scale(listed.point, scale)));
}

/* ---- With a circle ---- */

void OWN(face_circle)(const placed *a, const placed *b, face_contact *restrict contact) {
    const small_polygon polygon = count_small_polygon(b);
    const vec2 delta = middle_to_middle(a, b), centre = unrotate(vec2_negate(delta), b->axis);
    best_face best = {splat(-INFINITY), zero()};
    lanes number = zero();
    UNROLLED_BY_1 for (size_t i = 0; i < polygon.most_corners; i++) {
        keep_better(&best, gap_to_point(listed_corner(b->corners, i), b->scale, centre), number);
        number = add(number, splat(1));
    }
    const core_face nearest = listed_face(b, best.number);
    face_pair *const faces = &contact->faces;
    faces->origin = rotate(nearest.middle, b->axis);
    faces->normal = rotate(nearest.normal, b->axis);
    faces->deepest = unrotate(vec2_sub(centre, nearest.middle), nearest.normal);
    faces->slope = vec2_zero();
    faces->half = nearest.half;
    faces->length = zero();
    faces->of_b = all_lanes();
    faces->mirrored = no_lanes();
    contact->scale = scale_of(a, b, delta);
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
KERNEL widest_axis separate_from_box(const placed *box_shape, const small_polygon *b, vec2 delta,
                                     corner *restrict corners) {
    const placed *const polygon = b->of;
    const vec2 turn = unrotate(polygon->axis, box_shape->axis),
               scaled = vec2_scale(turn, polygon->scale);
    const vec2 middle = unrotate(delta, box_shape->axis);
    vec2 low = vec2_splat(INFINITY, INFINITY), high = vec2_negate(low);
    best_normal best = {splat(-INFINITY), vec2_zero()};
    UNROLLED_BY_1 for (size_t i = 0; i < b->most_corners; i++) {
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
KERNEL best_normal try_faces(const small_polygon *shape, const corner *corners,
                             const small_polygon *other, const corner *other_corners,
                             vec2 to_other) {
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
            if (j >= 4 && j >= other->most_corners) {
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

KERNEL widest_axis separate_from_polygon(const small_polygon *a, const small_polygon *b, vec2 delta,
                                         corner corners[restrict 2][FEW_CORNERS]) {
    const small_polygon *const shapes[] = {a, b};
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
                               side == 0 ? delta : vec2_negate(delta));
    }
    const mask of_b = less(best[0].gap, best[1].gap);
    return (widest_axis){rotate(vec2_choose(of_b, vec2_negate(best[1].normal), best[0].normal),
                                vec2_choose(of_b, b->of->axis, a->of->axis)),
                         of_b};
}

/* The corners turn enough for a cosine to tell the faces apart. */
KERNEL lanes polygon_face_toward(const small_polygon *polygon, const corner *corners,
                                 vec2 direction) {
    const vec2 local = unrotate(direction, polygon->of->axis);
    best_face best = {splat(-INFINITY), zero()};
    lanes number = zero();
    UNROLLED_BY_1 for (size_t i = 0; i < polygon->most_corners; i++) {
        keep_better(&best, dot(corners[i].normal, local), number);
        number = add(number, splat(1));
    }
    return best.number;
}

void OWN(choose_faces)(const placed *a, family a_family, const placed *b,
                       chosen_faces *restrict chosen) {
    const vec2 delta = middle_to_middle(a, b);
    const small_polygon of_b = count_small_polygon(b);
    corner corners[2][FEW_CORNERS];
    widest_axis axis;
    if (a_family == POLYGONS) {
        const small_polygon of_a = count_small_polygon(a);
        axis = separate_from_polygon(&of_a, &of_b, delta, corners);
        chosen->numbers[0] = polygon_face_toward(&of_a, corners[0], axis.normal);
    } else {
        axis = separate_from_box(a, &of_b, delta, corners[1]);
    }
    chosen->numbers[1] = polygon_face_toward(&of_b, corners[1], vec2_negate(axis.normal));
    chosen->normal = axis.normal;
    chosen->of_b = axis.of_b;
}

void OWN(face_polygon)(const placed *a, family a_family, const placed *b,
                       const chosen_faces *chosen, face_contact *restrict contact) {
    const vec2 delta = middle_to_middle(a, b);
    const core_face a_face = a_family == POLYGONS ? placed_face(a, chosen->numbers[0])
                                                  : box_face_toward(a, chosen->normal);
    const core_face b_face = placed_face(b, chosen->numbers[1]);
    pair_faces(&a_face, &b_face, delta, chosen->of_b, &contact->faces);
    exchange_if(chosen->of_b, a_face.number, b_face.number, contact->numbers);
    exchange_if(chosen->of_b, a_family == POLYGONS ? corner_count_of(a) : splat(4),
                corner_count_of(b), contact->corner_counts);
    contact->flush = flush_distance(a, b);
    take_shapes(contact, a, b, delta);
}

/* ---- Answers ---- */

/* Returns the lanes that hit. */
static mask find_faces(shape_pair *pair, mask wanted, face_contact *restrict contact) {
    if (pair->a.family == CIRCLES) {
        OWN(face_circle)(pair->a.of, pair->b.of, contact);
    } else {
        chosen_faces chosen;
        OWN(choose_faces)(pair->a.of, pair->a.family, pair->b.of, &chosen);
        OWN(face_polygon)(pair->a.of, pair->a.family, pair->b.of, &chosen, contact);
    }
    find_nearest(&contact->faces, times(contact->scale, CORNER_BLUR));
    return hits_at_distance(pair, contact->faces.distance, contact->scale, DISTANCE_DOUBT, wanted);
}

mask OWN(small_polygons_overlap)(shape_pair *pair, mask wanted) {
    face_contact contact;
    return find_faces(pair, wanted, &contact);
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

void OWN(small_polygons_contact)(shape_pair *pair, answer *restrict found) {
    face_contact contact;
    answer_faces(pair, &contact.faces, find_faces(pair, found->present, &contact), found);
    if (pair->asked == ASK_MANIFOLD && pair->a.family == CIRCLES) {
        found->first =
            circle_contact(pair->a.of, vec2_negate_if(pair->swapped, found->normal), found->value);
        found->has_second = no_lanes();
    } else if (pair->asked == ASK_MANIFOLD) {
        find_points_of_pair(pair, &contact, true, found);
    }
}
