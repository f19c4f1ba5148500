/* Contacts of boxes and capsules, by the steps of narrow/faces.h. */
#include "narrow/boxes.h"
#include "narrow/faces.h"

void OWN(separate_boxes)(const placed *a, const placed *b, vec2 delta, separation *restrict found,
                         vec2 *restrict on_b) {
    face_contact contact;
    face_boxes(a, b, delta, &contact);
    face_pair *const faces = &contact.faces;
    find_nearest(faces, times(contact.scale, BOX_BLUR));
    const vec2 normal = vec2_negate_if(faces->of_b, outward_normal(faces));
    *found = (separation){faces->distance, normal, faces->at_corners,
                          vec2_scale(normal, faces->distance)};
    *on_b = nearest_on_b(faces, delta);
}

void OWN(boxes_contact)(shape_pair *pair, answer *restrict found) {
    face_contact contact;
    face_boxes(pair->a.of, pair->b.of, pair->delta, &contact);
    find_nearest(&contact.faces, times(contact.scale, BOX_BLUR));
    const mask hitting = hits_at_distance(pair, contact.faces.distance, contact.scale,
                                          DISTANCE_DOUBT, found->present);
    answer_faces(pair, &contact.faces, hitting, found);
    if (pair->asked == ASK_MANIFOLD) {
        find_points_of_pair(pair, &contact, false, found);
    }
}
