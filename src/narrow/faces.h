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
#include "narrow/pair.h"

/* From its shape's middle, in the world's directions. */
typedef struct core_face {
    vec2 middle, normal;
    lanes half, number;
} core_face;

/* A box's faces are numbered from that on its own x axis. A capsule's 0 and 2 have no length. */
KERNEL core_face box_face_toward(const placed *shape, vec2 direction) {
    const vec2 local = unrotate(direction, shape->axis);
    const mask across = less(absolute(local.x), absolute(local.y));
    const mask back = negative(choose(across, local.y, local.x));
    const vec2 normal =
        vec2_negate_if(back, vec2_choose(across, perpendicular(shape->axis), shape->axis));
    return (core_face){vec2_scale(normal, choose(across, shape->half.y, shape->half.x)), normal,
                       choose(across, shape->half.x, shape->half.y),
                       add(only_if(across, splat(1)), only_if(back, splat(2)))};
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

KERNEL face_pair pair_faces(const core_face *a, const core_face *b, vec2 delta, mask of_b) {
    face_pair faces;
    faces.origin = vec2_choose(of_b, b->middle, a->middle);
    faces.normal = vec2_choose(of_b, b->normal, a->normal);
    faces.half = choose(of_b, b->half, a->half);
    const lanes incident_half = choose(of_b, a->half, b->half);
    const vec2 to_incident = vec2_negate_if(of_b, vec2_add(delta, vec2_sub(b->middle, a->middle)));
    const vec2 middle = unrotate(to_incident, faces.normal), turn = unrotate(b->normal, a->normal);
    faces.of_b = of_b;
    faces.mirrored = negative(negate_if(of_b, turn.y));
    faces.slope = (vec2){absolute(turn.y), negate(turn.x)};
    faces.deepest = vec2_sub((vec2){middle.x, negate_if(faces.mirrored, middle.y)},
                             vec2_scale(faces.slope, incident_half));
    faces.length = add(incident_half, incident_half);
    return faces;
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

/* Step 4: sets both points, but for their features, given the distance as found's value. A second
 * counts if the faces are within 7 degrees of parallel, or it is within the margins. Returns the
 * lanes in which the faces share a stretch. */
KERNEL mask place_points(const face_pair *faces, const shape_pair *pair, lanes scale,
                         answer *restrict found) {
    const placed *const a = pair->a.of, *const b = pair->b.of;
    const mask of_b = faces->of_b;
    const lanes radius = choose(of_b, b->radius, a->radius),
                other_radius = choose(of_b, a->radius, b->radius);
    const vec2 position = vec2_choose(of_b, b->position, a->position),
               normal = outward_normal(faces);
    const vec2 foot = vec2_add(vec2_choose(of_b, b->offset, a->offset), foot_of(faces));
    found->first.point = vec2_add(
        position, vec2_add(foot, vec2_scale(normal, add(radius, times(found->value, 0.5f)))));
    found->first.distance = found->value;

    const vec2 slope = unrotate(faces->slope, faces->tilt);
    const lanes sine = absolute(faces->tilt.y), other_sine = absolute(slope.x);
    const lanes width = minimum(multiply(subtract(faces->half, faces->foot), faces->tilt.x),
                                add(multiply(faces->length, slope.y), faces->overhang));
    const bool rounded = any(positive(pair->radii));
    const lanes fall = fall_at(width, sine, faces->tilt.x, radius, rounded);
    const lanes distance =
        add(found->value, add(fall, fall_at(width, other_sine, slope.y, other_radius, rounded)));
    const vec2 local = {add(subtract(radius, fall), times(distance, 0.5f)),
                        negate_if(faces->mirrored, width)};
    found->second.point = vec2_add(position, vec2_add(foot, rotate(local, normal)));
    found->second.distance = distance;
    const mask shared = both(less(times(scale, 0x1p-20f), width),
                             less_equal(maximum(sine, other_sine), splat(0.70711f)));
    found->has_second = both(shared, either(less_equal(add(sine, other_sine), splat(0.125f)),
                                            less_equal(distance, pair->margins)));
    return shared;
}

/* A face's part at the end of it that comes last, or else first. A capsule has two corners and two
 * faces, where its flat box has four. */
KERNEL meeting_part part_of_face(const core_face *of, family its, lanes corner_count, mask last) {
    const lanes next = add(of->number, only_if(last, splat(1))),
                end = only_if(less(next, corner_count), next);
    if (its != CAPSULES) {
        return (meeting_part){of->number, end, corner_count, no_lanes()};
    }
    return (meeting_part){only_if(less(splat(1), of->number), splat(1)),
                          only_if(less(splat(1), end), splat(1)), splat(2),
                          equal(of->half, zero())};
}

/* Whether the first point is at the end of a's face that comes last, and so at the first of b's. */
KERNEL mask first_is_last(const face_pair *faces) { return differ(faces->mirrored, faces->of_b); }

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
