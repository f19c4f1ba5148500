/* A circle against a box or a segment: its centre against the other's core. */
#include "narrow/boxes.h"

mask OWN(circle_box_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted, cores_near(pair->a.of, POINT_CORE, pair->b.of, BOX_CORE, pair->reach));
}

mask OWN(circle_segment_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted, cores_near(beside_segment(pair), POINT_CORE, segment_of(pair), SEGMENT_CORE,
                                   pair->reach));
}

/* A moving circle covers a capsule, so the tests for those serve. */
mask OWN(circle_box_sweep)(shape_pair *pair, mask wanted) {
    const vec2 axis = pair->b.of->axis;
    const segment path =
        path_from(unrotate(vec2_negate(pair->delta), axis), unrotate(pair->move, axis));
    return both(wanted, segment_near_box(path, pair->b.of->half, pair->reach));
}

mask OWN(path_near_segment)(const placed *mover, const placed *line, vec2 move, lanes reach) {
    placed middle;
    middle.position = mover->position;
    middle.anchor = mover->offset;
    const segment ends = segment_from(&middle, line);
    return segments_near(path_from(vec2_negate(ends.start), move), ends, reach);
}

mask OWN(circle_segment_sweep)(shape_pair *pair, mask wanted) {
    const vec2 move = pair->a.family == EDGES ? vec2_negate(pair->move) : pair->move;
    return both(wanted,
                OWN(path_near_segment)(beside_segment(pair), segment_of(pair), move, pair->reach));
}

void OWN(circle_box_contact)(shape_pair *pair, answer *restrict found) {
    const placed *const circle = pair->a.of, *const other = pair->b.of;
    const core_box core = box_of(other);
    const vec2 delta = vec2_negate_if(pair->swapped, pair->delta);
    separation apart = separate_point_and_box(delta, &core);
    part_shared_centres(delta, &core, &apart);
    const mask hitting = hits_at_distance(pair, apart.distance, scale_of(circle, other, delta),
                                          DISTANCE_DOUBT, found->present);
    found->value = found->key =
        on_side_of_test(subtract(apart.distance, pair->radii), pair->margins, hitting);
    found->normal = apart.normal;
    if (pair->asked == ASK_MANIFOLD) {
        found->first =
            circle_contact(circle, vec2_negate_if(pair->swapped, apart.normal), found->value);
        found->has_second = no_lanes();
    } else if (pair->asked == ASK_NEIGHBOR) {
        found->point =
            any(pair->swapped)
                ? on_surface(circle, vec2_zero(), apart.normal)
                : on_surface(other,
                             nearest_on_box(vec2_negate(delta), vec2_negate(apart.normal), &core),
                             apart.normal);
    }
}
