/* What makes an edge of a chain more than a segment: it has one side, and a range of normals. */
#include "geometry/outline.h"

/* The edge's own normal is the x axis of this frame, and the edge runs along y. */
KERNEL vec2 edge_normal(const figure *edge) { return vec2_negate(perpendicular(edge->axis)); }

mask OWN(ruled_out_by_edge)(const outline_pair *pair, vec2 delta) {
    const figure *const edge = pair->a.of, *const other = pair->b.of;
    const lanes height = dot(between_centres(edge, other, delta), edge_normal(edge));
    const mask behind = negative(add(height, with_slack(zero(), outline_scale(pair, delta))));
    const mask dropped = vec2_is_zero(edge->turns[0]);
    return both(is_edge(edge), either(either(is_edge(other), behind), dropped));
}

KERNEL mask edge_allows(const figure *edge, vec2 normal) {
    const vec2 local = unrotate(normal, edge_normal(edge));
    const vec2 turn = vec2_choose(negative(local.y), edge->turns[0], edge->turns[1]);
    /* The edge's own normal, turned into its frame, gives exactly 0 here. The cosines tell it from
     * its opposite. */
    return both(less_equal(cross(turn, (vec2){local.x, absolute(local.y)}), zero()),
                less(turn.x, add(local.x, splat(0.5f))));
}

static void try_normal(outline_pair *pair, vec2 delta, vec2 normal, mask allowed,
                       separation *best) {
    if (any(allowed)) {
        const lanes gap = gap_along(pair, delta, normal);
        const mask better = both(allowed, less(best->distance, gap));
        best->normal = vec2_choose(better, normal, best->normal);
        best->distance = choose(better, gap, best->distance);
    }
}

static void try_summit(outline_pair *pair, vec2 delta, vec2 start, mask wanted, separation *best) {
    if (any(wanted)) {
        const vec2 top = OWN(climb)(pair, delta, start).normal;
        try_normal(pair, delta, top, both(wanted, edge_allows(pair->a.of, top)), best);
    }
}

/* The one that separates best is the edge's own, an end of the range, or a face of b within it. On
 * a curve, it may lie uphill from any of the first three, even the lowest. An ellipse has a
 * summit to each side of its long axis, which valleys may part from all three. */
mask OWN(turn_normal)(outline_pair *pair, vec2 delta, vec2 *normal, mask wanted) {
    const figure *const edge = pair->a.of;
    const mask turned = but_not(both(wanted, is_edge(edge)), edge_allows(edge, *normal));
    if (!any(turned)) {
        return turned;
    }
    const vec2 own = edge_normal(edge), at_start = {edge->turns[0].x, negate(edge->turns[0].y)};
    separation best = {splat(-INFINITY), *normal, no_lanes(), vec2_zero()};
    const vec2 starts[] = {own, rotate(at_start, own), rotate(edge->turns[1], own)};
    const mask distinct[] = {turned, both(turned, less(at_start.x, splat(1))),
                             both(turned, less(edge->turns[1].x, splat(1)))};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        try_normal(pair, delta, starts[i], distinct[i], &best);
    }
    const mask by_faces = both(turned, has_faces(pair->b.of));
    for (size_t face = 0; face < pair->b.count; face++) {
        const vec2 toward_b = vec2_negate(face_normal(&pair->b, face));
        try_normal(pair, delta, toward_b, both(by_faces, edge_allows(edge, toward_b)), &best);
    }
    for (size_t i = 0; pair->b.form != POLYGON_FORM && i < sizeof starts / sizeof *starts; i++) {
        try_summit(pair, delta, starts[i], distinct[i], &best);
    }
    if (pair->b.form == ELLIPSE_FORM) {
        const figure *const ellipse = pair->b.of;
        const vec2 minor = vec2_choose(less(ellipse->half.x, ellipse->half.y), ellipse->axis,
                                       perpendicular(ellipse->axis));
        const mask has_range = either(distinct[1], distinct[2]);
        try_summit(pair, delta, minor, has_range, &best);
        try_summit(pair, delta, vec2_negate(minor), has_range, &best);
    }
    *normal = best.normal;
    return turned;
}
