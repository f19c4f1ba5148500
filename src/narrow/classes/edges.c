/* What makes an edge of a chain more than a segment: it has one side, and a range of normals. That
 * range is what prevents ghost collisions at its joints. Both edges at a convex joint allow its
 * whole arc. Neither drops a contact in favour of the other, since a box could then fall between.
 */
#include "narrow/boxes.h"
#include "narrow/outline.h"

/* The edge's own normal is the x axis of this frame, and the edge runs along y. */
KERNEL vec2 edge_normal(const shape_pair *pair) {
    return vec2_negate(perpendicular(pair->a.of->axis));
}

/* A centre on the edge is not behind it, though it was rounded to the world's grid on its way
 * there, as a blast at an impact's point is. */
mask OWN(ignored_by_edge)(const shape_pair *pair) {
    const placed *const other = pair->b.of;
    const vec2 normal = edge_normal(pair), centre = vec2_add(pair->delta, pair->centres);
    const vec2 along_edge = vec2_add(vec2_abs(centre), vec2_abs(pair->a.across));
    const vec2 blur = vec2_add(vec2_scale(along_edge, splat(0x1p-21f)),
                               vec2_scale(vec2_abs(other->position), splat(0x1p-23f)));
    const lanes size = add(add(other->half.x, other->half.y), other->radius);
    const lanes rounding = add(dot(vec2_abs(normal), blur), times(size, 0x1p-20f));
    return either(less(dot(centre, normal), negate(rounding)), vec2_is_zero(pair->turns[0]));
}

/* To these, an edge is a flat box. */
void OWN(separate_from_edge)(const shape_pair *pair, vec2 delta, core_gap *found) {
    found->by_difference = false;
    if (pair->b.family == CIRCLES) {
        const core_box edge = box_of(pair->a.of);
        found->apart = separate_point_and_box(delta, &edge);
        found->corner_of_b = vec2_zero();
    } else {
        OWN(separate_boxes)(pair->a.of, pair->b.of, delta, &found->apart, &found->corner_of_b);
    }
}

KERNEL mask edge_allows(const shape_pair *pair, vec2 normal) {
    const vec2 local = unrotate(normal, edge_normal(pair));
    const vec2 turn = vec2_choose(negative(local.y), pair->turns[0], pair->turns[1]);
    /* The edge's own normal, turned into its frame, gives exactly 0 here. The cosines tell it from
     * its opposite. */
    return both(less_equal(cross(turn, (vec2){local.x, absolute(local.y)}), zero()),
                less(turn.x, add(local.x, splat(0.5f))));
}

mask OWN(past_neighbour)(const shape_pair *pair, vec2 normal, vec2 point) {
    lanes lengths[4];
    OWN(read_entries)(pair->a.of, offsetof(atlas_entry, neighbours), lengths);
    const lanes place = cross(normal, vec2_add(pair->delta, point));
    const vec2 to_end = pair->a.across;
    /* Places rise toward the edge's end, and on beyond it. */
    const mask at_end = positive(place);
    const lanes beyond =
        subtract(negate_if(but_not(all_lanes(), at_end), place), cross(normal, to_end));
    return less(multiply(choose(at_end, lengths[1], lengths[0]), pair->a.of->scale), beyond);
}

static OUT_OF_LINE void try_normal(const shape_pair *pair, vec2 delta, vec2 normal, mask allowed,
                                   widest_gap *best) {
    if (any(allowed)) {
        keep_wider(best, allowed, gap_along(pair, delta, normal), normal);
    }
}

static OUT_OF_LINE void try_maximum(const shape_pair *pair, vec2 delta, vec2 start, mask wanted,
                                    widest_gap *best) {
    if (any(wanted)) {
        const vec2 top = OWN(maximise_gap)(pair, delta, start).normal;
        try_normal(pair, delta, top, both(wanted, edge_allows(pair, top)), best);
    }
}

/* Takes the allowed normal with the widest gap.
 *
 * 1. Try the edge's own, and the ends of the range.
 * 2. Try the faces of b that lie within it.
 * 3. On a curve, go uphill from each of the first three, even the lowest. An ellipse has a maximum
 *    to each side of its long axis, which valleys may part from all three. */
mask OWN(turn_normal)(shape_pair *pair, vec2 delta, vec2 *normal, mask wanted) {
    const mask turned =
        pair->a.family == EDGES ? but_not(wanted, edge_allows(pair, *normal)) : no_lanes();
    if (!any(turned)) {
        return turned;
    }
    const outline *const b = &pair->b;
    const vec2 outward = edge_normal(pair), at_start = {pair->turns[0].x, negate(pair->turns[0].y)};
    widest_gap best = {splat(-INFINITY), *normal};
    const vec2 starts[] = {outward, rotate(at_start, outward), rotate(pair->turns[1], outward)};
    const mask distinct[] = {turned, both(turned, less(at_start.x, splat(1))),
                             both(turned, less(pair->turns[1].x, splat(1)))};
    UNROLLED_BY_1 for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        try_normal(pair, delta, starts[i], distinct[i], &best);
    }
    for (size_t i = 0; i < face_count(b); i++) {
        const corner face = corner_in_turn(b, i);
        const vec2 toward_b = vec2_negate(face.normal);
        const mask allowed = both(turned, edge_allows(pair, toward_b));
        if (any(allowed)) {
            keep_wider(&best, allowed, gap_beyond_face(b, &pair->a, vec2_negate(delta), face, i),
                       toward_b);
        }
    }
    for (size_t i = 0; b->family > POLYGONS && i < sizeof starts / sizeof *starts; i++) {
        try_maximum(pair, delta, starts[i], distinct[i], &best);
    }
    if (b->family == ELLIPSES) {
        const vec2 minor = vec2_choose(less(b->of->half.x, b->of->half.y), b->of->axis,
                                       perpendicular(b->of->axis));
        const mask has_range = either(distinct[1], distinct[2]);
        try_maximum(pair, delta, minor, has_range, &best);
        try_maximum(pair, delta, vec2_negate(minor), has_range, &best);
    }
    *normal = best.normal;
    return turned;
}
