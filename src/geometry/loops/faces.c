/* Where polygons and tapers meet: the face of each that is turned to the other, clipped. */
#include "geometry/outline.h"

typedef struct numbered_face {
    vec2 start, end, normal;
    lanes number;
} numbered_face;

/* The face whose normal is nearest to direction. A cosine alone could not tell small angles apart.
 */
KERNEL numbered_face face_toward(outline *own, vec2 direction, bool one_chunk) {
    numbered_face best = {vec2_zero(), vec2_zero(), direction, zero()};
    lanes most = splat(-INFINITY), number = zero();
    for (size_t first = 0; first < chunks_end(own, one_chunk); first += CHUNK_CORNERS) {
        UNROLLED_BY_1 for (size_t i = 0, count = reach_chunk(own, first, one_chunk); i < count;
                           i++) {
            const vec2 turn = unrotate(own->normals[i], direction);
            const lanes nearness = subtract(turn.x, absolute(turn.y));
            const mask better = less(most, nearness);
            best = (numbered_face){vec2_choose(better, own->points[i], best.start),
                                   vec2_choose(better, own->points[i + 1], best.end),
                                   vec2_choose(better, own->normals[i], best.normal),
                                   choose(better, number, best.number)};
            most = maximum(nearness, most);
            number = add(number, splat(1));
        }
    }
    return best;
}

static OUT_OF_LINE numbered_face face_of_many_toward(outline *own, vec2 direction) {
    return face_toward(own, direction, false);
}

/* As facing_side. A face that falls away by more than 45 degrees leaves only its leading corner. */
KERNEL side outline_side(outline *own, vec2 normal, lanes middle, bool backward,
                         side_numbers *numbers) {
    const vec2 direction = backward ? vec2_negate(normal) : normal;
    const numbered_face face =
        in_one_chunk(own) ? face_toward(own, direction, true) : face_of_many_toward(own, direction);
    const mask first_face = equal(face.number, zero());
    const lanes start_swell = choose(first_face, own->swell[0], own->swell[1]);
    const lanes end_swell = choose(first_face, own->swell[1], own->swell[0]);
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
    const lanes end = only_if(less(next, corner_count(own->of)), next);
    const lanes first = choose(both(steep, end_leads), end, face.number);
    const lanes last = choose(but_not(steep, end_leads), face.number, end);
    *numbers = (side_numbers){face.number, backward ? last : first, backward ? first : last, steep};
    return (side){direction,
                  choose(end_leads, end_height, start_height),
                  leading,
                  minimum(leading, trailing),
                  maximum(leading, trailing),
                  choose(steep, zero(), sine),
                  divide(choose(steep, zero(), sine), choose(steep, splat(1), cosine)),
                  add(own->radius, choose(end_leads, end_swell, start_swell))};
}

void OWN(clip_faces)(outline_pair *pair, vec2 delta, vec2 normal, facing_faces *faces) {
    const side a = outline_side(&pair->a, normal, cross(delta, normal), false, &faces->a);
    const side b = outline_side(&pair->b, normal, zero(), true, &faces->b);
    faces->sides = clip_facing(a, b, dot(delta, normal), true, true);
}

KERNEL witnesses clipped_witnesses(const clipped_sides *sides, vec2 delta, vec2 normal) {
    const clip_point deeper = sides->deeper;
    const vec2 on_b = rotate((vec2){deeper.b_height, deeper.place}, normal);
    return (witnesses){vec2_add(delta, vec2_sub(on_b, vec2_scale(normal, deeper.distance))), on_b};
}

/* The lanes whose faces do not meet across the distance between the cores. Of faces that are all
 * but in line, rounding may have chosen one beside the contact. */
KERNEL mask clip_has_missed(const outline_pair *pair, const clipped_sides *sides, vec2 delta,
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

void OWN(clip_again)(outline_pair *pair, vec2 delta, vec2 normal, lanes distance, mask wanted,
                     facing_faces *faces, witnesses *points) {
    OWN(clip_faces)(pair, delta, normal, faces);
    const mask met = but_not(wanted, clip_has_missed(pair, &faces->sides, delta, distance));
    *points = choose_witnesses(met, clipped_witnesses(&faces->sides, delta, normal), *points);
}

/* The point of b's core that faces one of a, across from it. The summit's normal is a little
 * different, so only one of its two points can stay: the other slides along the flatter body. A
 * taper's swell would magnify the angle, so the one that stays goes round its end. */
static vec2 witness_by_summit(outline_pair *pair, const clipped_sides *sides, vec2 delta,
                              vec2 normal, vec2 across) {
    const summit top = OWN(climb)(pair, delta, normal);
    const vec2 turn = vec2_sub(normal, top.normal);
    const vec2 on_a =
        vec2_add(top.on_cores.on_a, vec2_scale(turn, subtract(sides->a.radius, pair->a.radius)));
    const vec2 on_b =
        vec2_sub(top.on_cores.on_b, vec2_scale(turn, subtract(sides->b.radius, pair->b.radius)));
    return vec2_choose(top.a_is_flatter, on_b, vec2_sub(on_a, across));
}

witnesses OWN(find_witnesses)(outline_pair *pair, vec2 delta, const core_gap *gap,
                              const facing_faces *faces, mask wanted) {
    const vec2 normal = gap->apart.normal;
    const clipped_sides *const sides = &faces->sides;
    const witnesses clipped = clipped_witnesses(sides, delta, normal);
    const mask missed = both(wanted, clip_has_missed(pair, sides, delta, gap->apart.distance));
    if (!any(missed)) {
        return clipped;
    }
    const vec2 across = vec2_sub(delta, vec2_scale(normal, gap->apart.distance));
    vec2 on_core = gap->corner_of_b;
    if (any(but_not(missed, gap->apart.at_corners))) {
        on_core = vec2_choose(gap->apart.at_corners, on_core,
                              witness_by_summit(pair, sides, delta, normal, across));
    }
    const witnesses on_cores = {vec2_add(on_core, across), on_core};
    return choose_witnesses(missed, on_surfaces(pair, on_cores, normal), clipped);
}

/* ---- Manifolds ---- */

enum { TWO_OUTLINE_CORNERS = 2 * VOLLEY_MAX_CORNERS * VOLLEY_MAX_CORNERS };

/* A feature names the corner that ends the stretch, and the face that it meets. Two bodies with as
 * many corners may be stacked flush, so they go by the difference instead, as boxes do. */
KERNEL lanes outline_feature(const outline_pair *pair, const facing_faces *faces, mask at_low,
                             mask swapped) {
    const side *const a = &faces->sides.a, *const b = &faces->sides.b;
    const mask a_is_inside = either(both(at_low, less_equal(b->low, a->low)),
                                    but_not(less_equal(a->high, b->high), at_low));
    const mask of_a = either(faces->a.only_corner, but_not(a_is_inside, faces->b.only_corner));
    const lanes a_number = choose(of_a, choose(at_low, faces->a.low, faces->a.high), faces->a.face);
    const lanes b_number = choose(of_a, faces->b.face, choose(at_low, faces->b.low, faces->b.high));
    const lanes reading = choose(of_a, zero(), splat(1));
    const lanes named = add(times(add(times(a_number, VOLLEY_MAX_CORNERS), b_number), 2), reading);

    const lanes count = corner_count(pair->a.of),
                ordered = add(subtract(a_number, b_number), reading);
    const lanes difference = choose(swapped, subtract(splat(1), ordered), ordered);
    const lanes wrapped = subtract(add(difference, only_if(negative(difference), count)),
                                   only_if(less_equal(count, difference), count));
    return choose(equal(pair->a.of->rank, pair->b.of->rank), wrapped, named);
}

void OWN(finish_manifold)(const outline_pair *pair, vec2 delta, vec2 normal,
                          const facing_faces *faces, mask at_corners, mask swapped,
                          manifolds *points) {
    const figure *const a = pair->a.of, *const b = pair->b.of;
    const clipped_sides *const sides = &faces->sides;
    const mask distinct = less(times(outline_scale(pair, delta), 0x1p-20f), sides->width);
    const mask round = either(equal(a->rank, splat(1)), equal(b->rank, splat(1)));
    const lanes feature = choose(but_not(at_corners, distinct), splat(TWO_OUTLINE_CORNERS),
                                 outline_feature(pair, faces, sides->low_is_deeper, swapped));
    points->first.feature = choose(round, zero(), feature);

    const lanes distance = maximum(sides->shallower.distance, points->first.distance);
    const vec2 midway = {subtract(sides->shallower.b_height, times(distance, 0.5f)),
                         sides->shallower.place};
    points->second = (contacts){
        vec2_add(b->position, vec2_add(b->offset, rotate(midway, normal))), distance,
        outline_feature(pair, faces, but_not(all_lanes(), sides->low_is_deeper), swapped)};
    points->has_second =
        both(distinct, second_point_counts(sides, distance, add(a->margin, b->margin)));
}
