/* Turns and shifts placed shapes, and asks the narrow phase for their contact. */
#include "narrow/poses.h"

#include "narrow/pair.h"

static point2 as_point(vec2 value) { return point2_of(value.x, value.y); }
static vec2 as_lane(point2 value) { return (vec2){(float)value.x, (float)value.y}; }

/* A point is a position and a small vector from it. The position stays, so that the world's grid
 * rounds nothing. */
static vec2 pose_offset(const posed_shape *pose, point2 rotation, vec2 position, vec2 offset) {
    const point2 arm = point2_sub(as_point(position), point2_of(pose->shape->x, pose->shape->y));
    const point2 whole = point2_add(arm, as_point(offset));
    const point2 swing = point2_sub(point2_rotate(whole, rotation), whole);
    return as_lane(point2_add(as_point(offset), point2_add(swing, pose->shift)));
}

static family place_posed(const posed_shape *pose, placed *body) {
    family of = family_of_key(key_of_shape(pose->shape));
    if (pose->plain) {
        of = of == EDGES ? CAPSULES : of == PIECES ? POLYGONS : of;
    }
    *body = (placed){.margin = pose->shape->margin};
    OWN(place_shape)(pose->shape, 1U << of, body);
    const point2 rotation = point2_rotation(pose->angle);
    body->anchor = pose_offset(pose, rotation, body->position, body->anchor);
    body->offset = pose_offset(pose, rotation, body->position, body->offset);
    body->axis = as_lane(point2_rotate(as_point(body->axis), rotation));
    if (has_ends(of)) {
        body->end_anchor = pose_offset(pose, rotation, body->end, body->end_anchor);
        body->span = as_lane(point2_rotate(as_point(body->span), rotation));
    }
    return of;
}

posed_contact volley_posed_contact(const posed_shape pair[2], question asked) {
    static const pairing still = {.count = 1, .traits = HAS_MARGIN};
    placed shapes[2];
    row_class class = {.careful = false};
    for (size_t side = 0; side < 2; side++) {
        class.families[side] = place_posed(&pair[side], &shapes[side]);
        class.careful |= key_of_shape(pair[side].shape) >> TIER_SHIFT != 0;
    }
    answer found;
    clear_answer(&found);
    found.present = true;
    OWN(answer_vector)(&still, asked, shapes, class, &found);
    return (posed_contact){found.present, found.value, as_point(found.normal),
                           as_point(found.point)};
}
