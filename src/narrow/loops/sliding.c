/* What a sliding cast needs to know of outlines. narrow/impact.h has the rules, and their reasons.
 */
#include "narrow/outline.h"

/* Half the width of each core along a unit direction: the mover's, then both together. */
static OUT_OF_LINE vec2 half_widths(const shape_pair *pair, vec2 direction) {
    const vec2 back = vec2_negate(direction);
    const lanes of_a =
        add(OWN(outline_height)(&pair->a, direction), OWN(outline_height)(&pair->a, back));
    const lanes of_b =
        add(OWN(outline_height)(&pair->b, direction), OWN(outline_height)(&pair->b, back));
    return vec2_half((vec2){choose(pair->swapped, of_b, of_a), add(of_a, of_b)});
}

/* Whether a shape has a face that looks along a unit direction. */
static OUT_OF_LINE mask has_face(const outline *shape, vec2 direction) {
    mask found = no_lanes();
    UNROLLED_BY_1 for (size_t i = 0, count = face_count(shape); i < count; i++) {
        const vec2 turn = unrotate(corner_in_turn(shape, i).normal, direction);
        found =
            either(found, both(positive(turn.x), less_equal(absolute(turn.y), splat(RIVAL_SINE))));
    }
    return found;
}

KERNEL rival_face rival_along(const shape_pair *pair, vec2 normal, lanes depth, lanes reach) {
    const vec2 widths = half_widths(pair, normal);
    return (rival_face){normal, depth, widths.x, add(widths.y, reach),
                        either(but_not(has_face(&pair->a, normal), pair->swapped),
                               both(has_face(&pair->b, vec2_negate(normal)), pair->swapped))};
}

KERNEL lanes sweep_scale(const shape_pair *pair) {
    return add(outline_scale(pair, pair->delta), pair->reach);
}

KERNEL lanes mover_rounding(const shape_pair *pair) {
    return rounding_at_rest(sweep_scale(pair),
                            vec2_choose(pair->swapped, pair->b.of->position, pair->a.of->position));
}

mask OWN(outline_slides_past)(const shape_pair *pair, vec2 normal) {
    const polar way = to_polar(pair->move);
    const vec2 across = perpendicular(way.direction);
    const lanes gap = maximum(gap_along(pair, pair->delta, across),
                              gap_along(pair, pair->delta, vec2_negate(across)));
    const lanes width =
        add(half_widths(pair, across).x,
            add(choose(pair->swapped, pair->b.radius, pair->a.radius), pair->margins));
    return recedes_or_grazes(dot(pair->move, normal), way.length, subtract(pair->reach, gap), width,
                             mover_rounding(pair));
}

/* The rivals are the faces of the Minkowski difference. An edge has its own rule for normals. */
lanes OWN(break_outline_tie)(shape_pair *pair, mask hitting, touch *first) {
    const lanes rounding = mover_rounding(pair);
    const vec2 half = vec2_choose(pair->swapped, pair->b.of->half, pair->a.of->half);
    const mask sharp = both(hitting, may_tie(rounding, pair->reach, half, first->time));
    if (pair->a.family == EDGES || pair->b.family != POLYGONS || !any(sharp)) {
        return zero();
    }
    const vec2 delta = vec2_sub(pair->delta, vec2_scale(pair->move, first->time));
    /* Most touches have no rival, so the face that was found is measured only once there is one. */
    corner_tie tie;
    tie.found = first->normal;
    tie.rounding = rounding;
    tie.open = sharp;
    bool started = false;
    for (size_t k = 0; k < pair->minkowski->face_count; k++) {
        const corner face = difference_at(pair, k)->at;
        const lanes depth = subtract(pair->reach, dot(vec2_add(delta, face.point), face.normal));
        if (any(is_rival(&tie, face.normal, depth))) {
            if (!started) {
                const rival_face met = rival_along(pair, first->normal, zero(), zero());
                tie = start_tie(pair->move, first->time, &met, rounding, sweep_scale(pair), sharp);
                started = true;
            }
            const rival_face rival = rival_along(pair, face.normal, depth, pair->reach);
            try_rival(&tie, &rival);
        }
    }
    if (!started) {
        return zero();
    }
    first->normal = tie.best;
    return delay_of(&tie);
}
