/* Contacts of boxes and capsules, by SAT on their four axes. narrow/faces.h has the other steps. */
#include "narrow/boxes.h"
#include "narrow/faces.h"

/* Sets the face of each that is turned to the other. */
KERNEL face_pair face_boxes(const placed *a, const placed *b, vec2 delta, core_face *a_face,
                            core_face *b_face) {
    const vec2 slant = vec2_abs(unrotate(b->axis, a->axis));
    const vec2 in_a = unrotate(delta, a->axis), in_b = unrotate(delta, b->axis);
    const vec2 a_gaps = vec2_sub(vec2_abs(in_a), joint_half(a->half, b->half, slant));
    const vec2 b_gaps = vec2_sub(vec2_abs(in_b), joint_half(b->half, a->half, slant));
    const mask of_b = less(maximum(a_gaps.x, a_gaps.y), maximum(b_gaps.x, b_gaps.y));
    const vec2 gaps = vec2_choose(of_b, b_gaps, a_gaps), local = vec2_choose(of_b, in_b, in_a);
    const vec2 axis = vec2_choose(of_b, b->axis, a->axis);
    const mask across = less(gaps.x, gaps.y);
    const vec2 normal = vec2_negate_if(negative(choose(across, local.y, local.x)),
                                       vec2_choose(across, perpendicular(axis), axis));
    *a_face = box_face_toward(a, normal);
    *b_face = box_face_toward(b, vec2_negate(normal));
    face_pair faces = pair_faces(a_face, b_face, delta, of_b);
    find_nearest(&faces, times(scale_of(a, b, delta), 0x1p-21f));
    return faces;
}

void OWN(separate_boxes)(const placed *a, const placed *b, vec2 delta, separation *restrict found,
                         vec2 *restrict on_b) {
    core_face a_face, b_face;
    const face_pair faces = face_boxes(a, b, delta, &a_face, &b_face);
    const vec2 normal = vec2_negate_if(faces.of_b, outward_normal(&faces));
    *found =
        (separation){faces.distance, normal, faces.at_corners, vec2_scale(normal, faces.distance)};
    *on_b = nearest_on_b(&faces, delta);
}

/* The difference counts modulo 4, or 2 with a capsule. Shifted and made positive, a whole number is
 * its float's lowest bits. */
KERNEL lanes box_feature(const shape_pair *pair, const core_face *a_face, const core_face *b_face,
                         mask at_last) {
    lanes apart = add(subtract(a_face->number, b_face->number), only_if(at_last, splat(1)));
    if (pair->b.family == CAPSULES) {
        const meeting_part a = part_of_face(a_face, pair->a.family, splat(4), at_last);
        const meeting_part b =
            part_of_face(b_face, CAPSULES, splat(4), but_not(all_lanes(), at_last));
        apart =
            feature_difference(&a, &b, either(a.only_corner, but_not(all_lanes(), b.only_corner)));
    }
    const lanes kept_bits = splat(pair->b.family == CAPSULES ? WHOLE_SHIFT + 1 : WHOLE_SHIFT + 3);
    return subtract(common_bits(add(apart, splat(WHOLE_SHIFT + 8)), kept_bits), splat(WHOLE_SHIFT));
}

void OWN(boxes_contact)(shape_pair *pair, answer *restrict found) {
    core_face a_face, b_face;
    const face_pair faces = face_boxes(pair->a.of, pair->b.of, pair->delta, &a_face, &b_face);
    const lanes scale = scale_of(pair->a.of, pair->b.of, pair->delta);
    answer_faces(pair, &faces,
                 hits_at_distance(pair, faces.distance, scale, DISTANCE_DOUBT, found->present),
                 found);
    if (pair->asked == ASK_MANIFOLD) {
        const mask shared = place_points(&faces, pair, scale, found),
                   at_last = first_is_last(&faces);
        found->first.feature = choose(but_not(faces.at_corners, shared), splat(TWO_CORNERS),
                                      box_feature(pair, &a_face, &b_face, at_last));
        found->second.feature = box_feature(pair, &a_face, &b_face, but_not(all_lanes(), at_last));
    }
}
