/* Manifolds of outlines, by clipping.
 *
 * 1. Take the face of each shape that is turned most toward the other.
 * 2. Clip the two to the stretch that they share. Its ends are the points.
 * 3. Name each point by the corner and the face that meet there. */
#include "narrow/faces.h"
#include "narrow/outline.h"

typedef struct numbered_face {
    vec2 start, end, normal;
    lanes number;
} numbered_face;

/* Greatest for the normal nearest to direction. A cosine alone could not tell small angles apart.
 */
KERNEL lanes nearness(vec2 normal, vec2 direction) {
    const vec2 turn = unrotate(normal, direction);
    return subtract(turn.x, absolute(turn.y));
}

/* Of the two faces from the first corner to the third. */
KERNEL numbered_face nearer_face(const corner corners[3], const lanes numbers[2], vec2 direction) {
    const mask second =
        less(nearness(corners[0].normal, direction), nearness(corners[1].normal, direction));
    return (numbered_face){vec2_choose(second, corners[1].point, corners[0].point),
                           vec2_choose(second, corners[2].point, corners[1].point),
                           vec2_choose(second, corners[1].normal, corners[0].normal),
                           choose(second, numbers[1], numbers[0])};
}

/* The number of a corner that starts or ends the face nearest to direction. */
static OUT_OF_LINE lanes search_faces(const outline *shape, vec2 direction) {
    if (shape->family != POLYGONS) {
        return shape->family == BOXES ? box_face_toward(shape->of, direction).number : zero();
    }
    lanes most = splat(-INFINITY), best = zero();
    UNROLLED_BY_1 for (size_t i = 0, count = face_count(shape); i < count; i++) {
        const lanes score = nearness(corner_in_turn(shape, i).normal, direction);
        best = choose(less(most, score), splat((float)(int)i), best);
        most = maximum(score, most);
    }
    return best;
}

KERNEL numbered_face face_toward(const outline *shape, vec2 direction, const lanes *place) {
    if (shape->family == TAPERS) {
        const corner corners[] = {shape->cache[0], shape->cache[1], shape->cache[0]};
        return nearer_face(corners, (const lanes[]){zero(), splat(1)}, direction);
    }
    const lanes number = place != NULL ? times(from_integers(*place), 1.0f / sizeof(polygon_corner))
                                       : search_faces(shape, direction);
    const lanes before = subtract(choose(positive(number), number, shape->corner_count), splat(1));
    const void *from[LANES];
    corner corners[3];
    find_corners(shape->of, place_of_corner(before), from);
    UNROLLED for (size_t i = 0; i < 3; i++) {
        corners[i] = read_corner(shape, from, i * sizeof(polygon_corner));
    }
    return nearer_face(corners, (const lanes[]){before, number}, direction);
}

/* b's places run backward. A face that falls away by more than 45 degrees leaves only its leading
 * corner. */
KERNEL clip_side outline_side(const outline *shape, vec2 normal, lanes middle, bool backward,
                              const lanes *place, side_numbers *numbers) {
    const vec2 direction = backward ? vec2_negate(normal) : normal;
    const numbered_face face = face_toward(shape, direction, place);
    const mask first_face = equal(face.number, zero());
    const lanes start_swell = choose(first_face, shape->swell[0], shape->swell[1]);
    const lanes end_swell = choose(first_face, shape->swell[1], shape->swell[0]);
    const lanes start_height = dot(face.start, direction), end_height = dot(face.end, direction);
    const mask end_leads = less(add(start_height, start_swell), add(end_height, end_swell));
    const vec2 trailing_corner =
        vec2_add(vec2_choose(end_leads, face.start, face.end),
                 vec2_scale(face.normal, choose(end_leads, start_swell, end_swell)));

    const lanes cosine = dot(face.normal, direction),
                sine = absolute(cross(face.normal, direction));
    const mask steep = less(cosine, sine);
    const lanes leading = add(middle, cross(normal, vec2_choose(end_leads, face.end, face.start)));
    const lanes trailing = choose(steep, leading, add(middle, cross(normal, trailing_corner)));

    const lanes next = add(face.number, splat(1));
    const lanes end = only_if(less(next, shape->corner_count), next);
    const lanes first = choose(both(steep, end_leads), end, face.number);
    const lanes last = choose(but_not(steep, end_leads), face.number, end);
    *numbers = (side_numbers){face.number, backward ? last : first, backward ? first : last, steep};
    return (clip_side){choose(end_leads, end_height, start_height),
                       leading,
                       minimum(leading, trailing),
                       maximum(leading, trailing),
                       choose(steep, zero(), sine),
                       divide(choose(steep, zero(), sine), choose(steep, splat(1), cosine)),
                       add(shape->radius, choose(end_leads, end_swell, start_swell))};
}

void OWN(clip_faces)(const shape_pair *pair, vec2 delta, vec2 normal, const lanes *places,
                     facing_faces *restrict faces) {
    faces->sides.a = outline_side(&pair->a, normal, cross(delta, normal), false, places, &faces->a);
    faces->sides.b =
        outline_side(&pair->b, normal, zero(), true, places != NULL ? places + 1 : NULL, &faces->b);
    clip_sides(&faces->sides, dot(delta, normal));
}

KERNEL witnesses clipped_witnesses(const clipped_sides *sides, vec2 delta, vec2 normal) {
    const clip_point deeper = sides->deeper;
    const vec2 on_b = rotate((vec2){deeper.b_height, deeper.place}, normal);
    return (witnesses){vec2_add(delta, vec2_sub(on_b, vec2_scale(normal, deeper.distance))), on_b};
}

/* The lanes whose faces do not meet across the distance between the cores. Of faces that are all
 * but in line, rounding may have chosen one beside the contact. */
KERNEL mask clip_has_missed(const shape_pair *pair, const clipped_sides *sides, vec2 delta,
                            lanes distance) {
    const lanes beside =
        maximum(subtract(sides->a.low, sides->b.high), subtract(sides->b.low, sides->a.high));
    const lanes error = maximum(
        beside, absolute(subtract(sides->deeper.distance, subtract(distance, pair->radii))));
    /* Corners that are too close to give a direction leave a face's normal, and this much error. */
    const lanes noise =
        add(times(add(outline_scale(pair, delta), pair->radii), 0x1p-21f), splat(0x1p-61f));
    return less(noise, error);
}

void OWN(clip_again)(const shape_pair *pair, vec2 delta, vec2 normal, lanes distance, mask wanted,
                     facing_faces *faces, witnesses *points) {
    OWN(clip_faces)(pair, delta, normal, NULL, faces);
    const mask met = but_not(wanted, clip_has_missed(pair, &faces->sides, delta, distance));
    *points = choose_witnesses(met, clipped_witnesses(&faces->sides, delta, normal), *points);
}

/* The point of b's core that faces one of a, across from it. The maximum's normal is a little
 * different, so only one of its two points can stay: the other slides along the flatter body. A
 * taper's swell would magnify the angle, so the one that stays goes round its end. */
static OUT_OF_LINE vec2 witness_by_ascent(const shape_pair *pair, const clipped_sides *sides,
                                          vec2 delta, vec2 normal, vec2 across) {
    const gap_maximum top = OWN(maximise_gap)(pair, delta, normal);
    const vec2 turn = vec2_sub(normal, top.normal);
    const vec2 on_a =
        vec2_add(top.on_cores.on_a, vec2_scale(turn, subtract(sides->a.radius, pair->a.radius)));
    const vec2 on_b =
        vec2_sub(top.on_cores.on_b, vec2_scale(turn, subtract(sides->b.radius, pair->b.radius)));
    return vec2_choose(top.a_is_flatter, on_b, vec2_sub(on_a, across));
}

witnesses OWN(find_witnesses)(const shape_pair *pair, vec2 delta, const core_gap *gap,
                              const facing_faces *faces, mask wanted) {
    const vec2 normal = gap->apart.normal;
    const clipped_sides *const sides = &faces->sides;
    const witnesses clipped = clipped_witnesses(sides, delta, normal);
    const mask missed = both(wanted, clip_has_missed(pair, sides, delta, gap->apart.distance));
    if (!any(missed)) {
        return clipped;
    }
    const vec2 across = vec2_sub(delta, vec2_scale(normal, gap->apart.distance));
    vec2 on_core =
        gap->by_difference ? corner_at(&pair->b, gap->places[1]).point : gap->corner_of_b;
    if (any(but_not(missed, gap->apart.at_corners))) {
        on_core = vec2_choose(gap->apart.at_corners, on_core,
                              witness_by_ascent(pair, sides, delta, normal, across));
    }
    const witnesses on_cores = {vec2_add(on_core, across), on_core};
    return choose_witnesses(missed, on_surfaces(pair, on_cores, normal), clipped);
}

/* ---- Manifolds ---- */

KERNEL lanes outline_feature(const shape_pair *pair, const facing_faces *faces, mask at_low,
                             lanes flush, mask reversed) {
    const clip_side *const a = &faces->sides.a, *const b = &faces->sides.b;
    const lanes a_outside = choose(at_low, subtract(b->low, a->low), subtract(a->high, b->high));
    const meeting_part of_a = {faces->a.face, choose(at_low, faces->a.low, faces->a.high),
                               pair->a.corner_count, faces->a.only_corner};
    const meeting_part of_b = {faces->b.face, choose(at_low, faces->b.low, faces->b.high),
                               pair->b.corner_count, faces->b.only_corner};
    return feature_of(&of_a, &of_b, less_equal(a_outside, flush), differ(pair->swapped, reversed));
}

void OWN(finish_manifold)(const shape_pair *pair, vec2 normal, const facing_faces *faces,
                          mask at_corners, answer *restrict found) {
    const clipped_sides *const sides = &faces->sides;
    const mask distinct = has_two_ends(sides, outline_scale(pair, pair->delta));
    const lanes flush = flush_distance(pair->a.of, pair->b.of);
    found->first.feature =
        choose(but_not(at_corners, distinct), splat(TWO_CORNERS),
               outline_feature(pair, faces, sides->low_is_deeper, flush, found->reversed));
    const lanes distance = maximum(sides->shallower.distance, found->value);
    found->second =
        contact_at(pair->b.of, normal, sides->shallower, distance,
                   outline_feature(pair, faces, but_not(all_lanes(), sides->low_is_deeper), flush,
                                   found->reversed));
    found->has_second = both(distinct, second_point_counts(sides, distance, pair->margins));
}
