/* Contacts from a reference face and an incident face, for boxes, capsules and small polygons.
 *
 * 1. The class's own SAT finds the reference face, which separates the cores best.
 * 2. The incident face is the other shape's that is turned most toward it.
 * 3. Cores that are apart are nearest either across the reference face, or between an end of it and
 *    an end of the incident face. So no corners are searched.
 * 4. The second point is where the two faces stop facing each other. */
#ifndef VOLLEY_NARROW_FACES_H
#define VOLLEY_NARROW_FACES_H

#include "narrow/features.h"
#include "narrow/overlap.h"
#include "narrow/pair.h"

/* From its shape's middle, in the world's directions. */
typedef struct core_face {
    vec2 middle, normal;
    lanes half, number;
} core_face;

/* A box's faces are numbered from that on its own x axis. A capsule's 0 and 2 have no length. */
KERNEL core_face box_face(vec2 axis, vec2 half, mask across, mask back) {
    const vec2 normal = vec2_negate_if(back, vec2_choose(across, perpendicular(axis), axis));
    return (core_face){vec2_scale(normal, choose(across, half.y, half.x)), normal,
                       choose(across, half.x, half.y),
                       add(only_if(across, splat(1)), only_if(back, splat(2)))};
}

/* The direction is in the box's frame. */
KERNEL core_face box_face_along(vec2 axis, vec2 half, vec2 local) {
    const mask across = less(absolute(local.x), absolute(local.y));
    return box_face(axis, half, across, negative(choose(across, local.y, local.x)));
}

KERNEL core_face box_face_toward(const placed *shape, vec2 direction) {
    return box_face_along(shape->axis, shape->half, unrotate(direction, shape->axis));
}

/* In the reference face's frame, x runs along its normal and y along it, mirrored so that the
 * incident face rises toward +y. */
typedef struct face_pair {
    vec2 origin, normal; /* the reference face's middle and normal */
    vec2 deepest, slope; /* the incident face's low end, and its direction */
    lanes half, length;  /* half of the reference face; all of the incident one */
    mask of_b, mirrored;
    /* find_nearest sets the rest. */
    lanes foot;     /* the place of the first point on the reference face ... */
    lanes overhang; /* ... and the incident face's low end, from there */
    vec2 tilt;      /* the normal of the contact */
    lanes distance;
    mask at_corners;
} face_pair;

/* Given in the reference face's frame, before that is mirrored. */
KERNEL void set_incident_face(face_pair *restrict faces, vec2 middle, vec2 normal, lanes half) {
    faces->mirrored = negative(normal.y);
    faces->slope = (vec2){absolute(normal.y), negate(normal.x)};
    faces->deepest = vec2_sub((vec2){middle.x, negate_if(faces->mirrored, middle.y)},
                              vec2_scale(faces->slope, half));
    faces->length = add(half, half);
}

KERNEL void pair_faces(const core_face *a, const core_face *b, vec2 delta, mask of_b,
                       face_pair *restrict faces) {
    faces->origin = vec2_choose(of_b, b->middle, a->middle);
    faces->normal = vec2_choose(of_b, b->normal, a->normal);
    faces->half = choose(of_b, b->half, a->half);
    faces->of_b = of_b;
    const vec2 to_incident = vec2_negate_if(of_b, vec2_add(delta, vec2_sub(b->middle, a->middle)));
    const vec2 turn = unrotate(b->normal, a->normal);
    set_incident_face(faces, unrotate(to_incident, faces->normal),
                      (vec2){turn.x, negate_if(of_b, turn.y)}, choose(of_b, a->half, b->half));
}

/* Step 3. Where rounding chose between faces that are all but parallel, the incident face or its
 * far end may be the nearer. Within blur of the reference face's end, it may have chosen between
 * neighbours, and the line between the corners is noise, so the face's own normal is kept. */
KERNEL void find_nearest(face_pair *faces, lanes blur) {
    faces->foot = clamp(faces->deepest.y, negate(faces->half), faces->half);
    const vec2 slope = faces->slope,
               to_low = {faces->deepest.x, subtract(faces->deepest.y, faces->foot)};
    const mask beyond = both(positive(to_low.x), less(blur, absolute(to_low.y)));
    if (!any(beyond)) {
        faces->at_corners = no_lanes();
        faces->overhang = to_low.y;
        faces->tilt = vec2_splat(1, 0);
        faces->distance = to_low.x;
        return;
    }
    const lanes along = negate(dot(to_low, slope)), skipped = clamp(along, zero(), faces->length);
    const vec2 between = vec2_add(to_low, vec2_scale(slope, skipped));
    const mask on_incident = both(beyond, both(positive(along), less(along, faces->length)));
    const polar apart =
        to_polar(vec2_choose(on_incident, (vec2){slope.y, negate(slope.x)}, between));
    faces->at_corners = both(but_not(beyond, on_incident),
                             both(less(blur, absolute(between.y)), apart.has_direction));
    const mask tilted = either(faces->at_corners, on_incident);
    faces->overhang = choose(tilted, negate(skipped), to_low.y);
    faces->tilt =
        (vec2){choose(tilted, apart.direction.x, splat(1)), only_if(tilted, apart.direction.y)};
    faces->distance = choose(faces->at_corners, apart.length,
                             choose(on_incident, cross(to_low, slope), to_low.x));
}

/* The frame's y axis, the contact's normal out of the reference face, and the first point's foot.
 */
KERNEL vec2 along_face(const face_pair *faces) {
    return vec2_negate_if(faces->mirrored, perpendicular(faces->normal));
}
KERNEL vec2 outward_normal(const face_pair *faces) {
    return vec2_add(vec2_scale(faces->normal, faces->tilt.x),
                    vec2_scale(along_face(faces), faces->tilt.y));
}
KERNEL vec2 foot_of(const face_pair *faces) {
    return vec2_add(faces->origin, vec2_scale(along_face(faces), faces->foot));
}

/* The point of b's core that is nearest to a, or deepest in it, from the middle of b. */
KERNEL vec2 nearest_on_b(const face_pair *faces, vec2 delta) {
    const vec2 across = vec2_sub(vec2_scale(outward_normal(faces), faces->distance), delta);
    return vec2_choose(faces->of_b, foot_of(faces), vec2_add(foot_of(faces), across));
}

/* How far a surface has fallen at a place beside its leading corner: round the cap, then straight.
 * A radius of 0 gives the same whether or not it counts as rounded. */
KERNEL lanes fall_at(lanes place, lanes sine, lanes cosine, lanes radius, bool rounded) {
    const lanes tangent = divide(sine, cosine);
    if (!rounded) {
        return multiply(place, tangent);
    }
    const lanes on_cap = minimum(place, multiply(radius, sine));
    const lanes on_flat = multiply(subtract(place, on_cap), tangent);
    return add(
        on_flat,
        maximum(subtract(radius, square_root(subtract(square(radius), square(on_cap)))), zero()));
}

/* All that the points of two faces and their features depend on. Where there are two of a thing,
 * the reference face's comes first. */
typedef struct face_contact {
    face_pair faces;
    vec2 position, offset; /* of the reference face's shape */
    lanes radii[2], margins, scale;
    lanes numbers[2];              /* of the faces */
    lanes corner_counts[2], flush; /* only with a polygon */
    mask capsules[2];              /* whether a and b are, in that order; the caller sets these */
} face_contact;

/* Given the faces. */
KERNEL void take_shapes(face_contact *restrict contact, const placed *a, const placed *b,
                        vec2 delta) {
    const mask of_b = contact->faces.of_b;
    contact->position = vec2_choose(of_b, b->position, a->position);
    contact->offset = vec2_choose(of_b, b->offset, a->offset);
    contact->radii[0] = choose(of_b, b->radius, a->radius);
    contact->radii[1] = choose(of_b, a->radius, b->radius);
    contact->margins = add(a->margin, b->margin);
    contact->scale = scale_of(a, b, delta);
}

/* Puts two values in the other order in some lanes. */
KERNEL void exchange_if(mask condition, lanes first, lanes second, lanes to[2]) {
    to[0] = choose(condition, second, first);
    to[1] = choose(condition, first, second);
}

/* The blur of find_nearest, as a share of the pair's scale. For a polygon it is the rounding over
 * the least turn of a corner in tier 0. */
#define BOX_BLUR 0x1p-21f
#define CORNER_BLUR 0x1p-20f

/* Step 4: sets both points, but for their features, given the distance as found's value. A second
 * counts if the faces are within 7 degrees of parallel, or it is within the margins. Returns the
 * lanes in which the faces share a stretch. */
KERNEL mask place_points(const face_contact *contact, answer *restrict found) {
    const face_pair *const faces = &contact->faces;
    const lanes radius = contact->radii[0], other_radius = contact->radii[1];
    const vec2 position = contact->position, normal = outward_normal(faces);
    const vec2 foot = vec2_add(contact->offset, foot_of(faces));
    found->first.point = vec2_add(
        position, vec2_add(foot, vec2_scale(normal, add(radius, times(found->value, 0.5f)))));
    found->first.distance = found->value;

    const vec2 slope = unrotate(faces->slope, faces->tilt);
    const lanes sine = absolute(faces->tilt.y), other_sine = absolute(slope.x);
    const lanes width = minimum(multiply(subtract(faces->half, faces->foot), faces->tilt.x),
                                add(multiply(faces->length, slope.y), faces->overhang));
    const bool rounded = any(positive(add(radius, other_radius)));
    const lanes fall = fall_at(width, sine, faces->tilt.x, radius, rounded);
    const lanes distance =
        add(found->value, add(fall, fall_at(width, other_sine, slope.y, other_radius, rounded)));
    const vec2 local = {add(subtract(radius, fall), times(distance, 0.5f)),
                        negate_if(faces->mirrored, width)};
    found->second.point = vec2_add(position, vec2_add(foot, rotate(local, normal)));
    found->second.distance = distance;
    const mask shared = both(less(times(contact->scale, 0x1p-20f), width),
                             less_equal(maximum(sine, other_sine), splat(0.70711f)));
    found->has_second = both(shared, either(less_equal(add(sine, other_sine), splat(0.125f)),
                                            less_equal(distance, contact->margins)));
    return shared;
}

/* ---- Features ---- */

/* The two faces in the order in which their features are told. */
typedef struct told_faces {
    mask second_is_reference;
    mask at_last; /* the first point is at the end of the first face that comes last */
    lanes numbers[2], lengths[2];
} told_faces;

KERNEL told_faces tell_faces(const face_contact *contact, mask reversed) {
    const face_pair *const faces = &contact->faces;
    told_faces told;
    told.second_is_reference = differ(faces->of_b, reversed);
    told.at_last = differ(faces->mirrored, told.second_is_reference);
    exchange_if(told.second_is_reference, contact->numbers[0], contact->numbers[1], told.numbers);
    exchange_if(told.second_is_reference, faces->half, faces->length, told.lengths);
    return told;
}

/* A face's part at the end of it that comes last, or else first. A capsule has two corners and two
 * faces, where its flat box has four. */
KERNEL meeting_part part_of_face(const told_faces *told, size_t side, mask capsules,
                                 lanes corner_count, mask last) {
    const lanes number = told->numbers[side], next = add(number, only_if(last, splat(1)));
    const lanes end = only_if(less(next, corner_count), next);
    if (!any(capsules)) {
        return (meeting_part){number, end, corner_count, no_lanes()};
    }
    return (meeting_part){choose(capsules, only_if(less(splat(1), number), splat(1)), number),
                          choose(capsules, only_if(less(splat(1), end), splat(1)), end),
                          choose(capsules, splat(2), corner_count),
                          both(capsules, equal(told->lengths[side], zero()))};
}

/* The difference counts modulo 4, or 2 with a capsule, which is then b. Shifted and made positive,
 * a whole number is its float's lowest bits. */
KERNEL lanes box_feature(const told_faces *told, const mask capsules[2], mask at_last) {
    lanes apart = add(subtract(told->numbers[0], told->numbers[1]), only_if(at_last, splat(1)));
    lanes kept_bits = splat(WHOLE_SHIFT + 3);
    if (any(capsules[1])) {
        const meeting_part a = part_of_face(told, 0, capsules[0], splat(4), at_last);
        const meeting_part b =
            part_of_face(told, 1, all_lanes(), splat(4), but_not(all_lanes(), at_last));
        const mask corner_of_a = either(a.only_corner, but_not(all_lanes(), b.only_corner));
        apart = choose(capsules[1], feature_difference(&a, &b, corner_of_a), apart);
        kept_bits = choose(capsules[1], splat(WHOLE_SHIFT + 1), kept_bits);
    }
    return subtract(common_bits(add(apart, splat(WHOLE_SHIFT + 8)), kept_bits), splat(WHOLE_SHIFT));
}

/* inside is how far the incident face's end lies within the reference face's, at that point. */
KERNEL lanes polygon_feature(const face_contact *contact, const told_faces *told, mask at_last,
                             lanes inside) {
    lanes counts[2];
    exchange_if(told->second_is_reference, contact->corner_counts[0], contact->corner_counts[1],
                counts);
    const meeting_part a = part_of_face(told, 0, contact->capsules[0], counts[0], at_last);
    const meeting_part b =
        part_of_face(told, 1, no_lanes(), counts[1], but_not(all_lanes(), at_last));
    return feature_of(&a, &b,
                      less_equal(negate_if(told->second_is_reference, inside), contact->flush),
                      no_lanes());
}

/* Sets both points and their features, given the distance as found's value. Two families have
 * their own order. Where the shapes are alike it is the caller's, unless that is reversed. */
KERNEL void find_points(const face_contact *contact, mask alike, bool has_polygon,
                        answer *restrict found) {
    const face_pair *const faces = &contact->faces;
    const mask shared = place_points(contact, found);
    const told_faces told = tell_faces(contact, both(alike, found->reversed));
    const mask at_first = but_not(all_lanes(), told.at_last);
    lanes first;
    if (has_polygon) {
        const lanes far_end = add(faces->deepest.y, multiply(faces->length, faces->slope.y));
        first = polygon_feature(contact, &told, told.at_last, add(faces->deepest.y, faces->half));
        found->second.feature =
            polygon_feature(contact, &told, at_first, subtract(faces->half, far_end));
    } else {
        first = box_feature(&told, contact->capsules, told.at_last);
        found->second.feature = box_feature(&told, contact->capsules, at_first);
    }
    found->first.feature = choose(but_not(faces->at_corners, shared), splat(TWO_CORNERS), first);
}

/* ---- Steps 1 and 2 of each class, which leave step 3 to the caller ---- */

/* From a box's frame to that of one of its faces, about the box's middle. */
KERNEL vec2 turn_to_face(vec2 local, mask across, mask back) {
    return vec2_negate_if(back, vec2_choose(across, (vec2){local.y, negate(local.x)}, local));
}

/* By SAT on their four axes. Its terms give the incident face too, with no more turning. */
KERNEL void face_boxes(const placed *a, const placed *b, vec2 delta,
                       face_contact *restrict contact) {
    const vec2 turn = unrotate(b->axis, a->axis), slant = vec2_abs(turn);
    const vec2 in_a = unrotate(delta, a->axis), in_b = unrotate(delta, b->axis);
    const vec2 a_gaps = vec2_sub(vec2_abs(in_a), joint_half(a->half, b->half, slant));
    const vec2 b_gaps = vec2_sub(vec2_abs(in_b), joint_half(b->half, a->half, slant));
    const mask of_b = less(maximum(a_gaps.x, a_gaps.y), maximum(b_gaps.x, b_gaps.y));
    const vec2 gaps = vec2_choose(of_b, b_gaps, a_gaps), local = vec2_choose(of_b, in_b, in_a);
    const mask across = less(gaps.x, gaps.y), behind = negative(choose(across, local.y, local.x));
    const mask back = differ(behind, of_b);
    const vec2 half = vec2_choose(of_b, b->half, a->half);
    const core_face reference = box_face(vec2_choose(of_b, b->axis, a->axis), half, across, back);
    const vec2 axis = turn_to_face((vec2){turn.x, negate_if(of_b, turn.y)}, across, back);
    const core_face incident =
        box_face_along(axis, vec2_choose(of_b, a->half, b->half), (vec2){negate(axis.x), axis.y});
    vec2 middle = turn_to_face(local, across, behind);
    middle.x = subtract(middle.x, choose(across, half.y, half.x));
    face_pair *const faces = &contact->faces;
    faces->origin = reference.middle;
    faces->normal = reference.normal;
    faces->half = reference.half;
    faces->of_b = of_b;
    set_incident_face(faces, vec2_add(middle, incident.middle), incident.normal, incident.half);
    contact->numbers[0] = reference.number;
    contact->numbers[1] = incident.number;
    take_shapes(contact, a, b, delta);
}

/* The normal from a to b of the reference face, and each polygon's face that is turned to the
 * other. */
typedef struct chosen_faces {
    vec2 normal;
    mask of_b;
    lanes numbers[2];
} chosen_faces;

/* b is a polygon of tier 0 (classes/small_polygons.c). A circle needs only the faces. The others
 * take two calls, so that a caller with many pairs need not wait for the first. */
void OWN(face_circle)(const placed *a, const placed *b, face_contact *contact);
void OWN(choose_faces)(const placed *a, family a_family, const placed *b, chosen_faces *chosen);
void OWN(face_polygon)(const placed *a, family a_family, const placed *b,
                       const chosen_faces *chosen, face_contact *contact);

KERNEL mask lanes_if(bool condition) { return condition ? all_lanes() : no_lanes(); }

/* find_points for a pair whose lanes have the same families. */
KERNEL void find_points_of_pair(const shape_pair *pair, face_contact *restrict contact,
                                bool has_polygon, answer *restrict found) {
    contact->capsules[0] = lanes_if(pair->a.family == CAPSULES);
    contact->capsules[1] = lanes_if(pair->b.family == CAPSULES);
    find_points(contact, lanes_if(pair->a.family == pair->b.family), has_polygon, found);
}

/* Sets the distance, the normal and a neighbour's point. */
KERNEL void answer_faces(shape_pair *pair, const face_pair *faces, mask hitting,
                         answer *restrict found) {
    const vec2 normal = outward_normal(faces);
    found->value = found->key =
        on_side_of_test(subtract(faces->distance, pair->radii), pair->margins, hitting);
    found->normal = vec2_negate_if(differ(faces->of_b, pair->swapped), normal);
    if (pair->asked == ASK_NEIGHBOR) {
        const placed *const second = any(pair->swapped) ? pair->a.of : pair->b.of;
        face_pair as_given = *faces;
        as_given.of_b = differ(faces->of_b, pair->swapped);
        const vec2 on_core = nearest_on_b(&as_given, vec2_negate_if(pair->swapped, pair->delta));
        found->point = on_surface(second, on_core, found->normal);
    }
}

#endif
