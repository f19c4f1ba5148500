/* What a sliding cast needs to know of outlines. geometry/impact.h does the same for boxes, and
 * gives the reasons. */
#include "geometry/outline.h"

/* Half the width of each core along a unit direction: the mover's, then both together. */
static vec2 half_widths(outline_pair *pair, vec2 direction, mask swapped) {
    const vec2 back = vec2_negate(direction);
    const lanes of_a =
        add(OWN(outline_height)(&pair->a, direction), OWN(outline_height)(&pair->a, back));
    const lanes of_b =
        add(OWN(outline_height)(&pair->b, direction), OWN(outline_height)(&pair->b, back));
    return vec2_half((vec2){choose(swapped, of_b, of_a), add(of_a, of_b)});
}

KERNEL lanes mover_rounding(const outline_pair *pair, vec2 delta, mask swapped, lanes distance) {
    return rounding_at_rest(add(add(outline_scale(pair, delta), reach_of_outlines(pair)), distance),
                            vec2_choose(swapped, pair->b.of->position, pair->a.of->position));
}

mask OWN(outline_slides_past)(outline_pair *pair, vec2 delta, vec2 move, mask swapped,
                              vec2 normal) {
    const polar way = to_polar(move);
    const vec2 across = perpendicular(way.direction);
    const lanes gap =
        maximum(gap_along(pair, delta, across), gap_along(pair, delta, vec2_negate(across)));
    const lanes width = add(half_widths(pair, across, swapped).x,
                            add(choose(swapped, pair->b.radius, pair->a.radius), margins_of(pair)));
    return recedes_or_grazes(dot(move, normal), way.length, subtract(reach_of_outlines(pair), gap),
                             width, mover_rounding(pair, delta, swapped, way.length));
}

/* The best normal so far, at the time of a touch. */
typedef struct corner_tie {
    vec2 delta, move, found, best;
    lanes rounding, noise, least_hindrance;
    mask solid, at_start, swapped, head_on;
} corner_tie;

static void try_rival_face(outline_pair *pair, vec2 face, mask is_face, corner_tie *tie) {
    const lanes reach = reach_of_outlines(pair);
    const lanes depth = subtract(reach, gap_along(pair, tie->delta, face));
    const mask other = both(is_face, less(splat(RIVAL_SINE), absolute(cross(face, tie->found))));
    const mask touching = both(both(tie->solid, other), less_equal(depth, tie->rounding));
    if (!any(touching)) {
        return;
    }
    const vec2 widths = half_widths(pair, face, tie->swapped);
    const mask rival = both(touching, less(tie->rounding, add(widths.y, reach)));
    const mask entered = is_approached(tie->move, face);
    const lanes own = hindrance_of(tie->move, face, widths.x, tie->rounding);
    const mask better = both(both(rival, either(entered, tie->at_start)),
                             both(less_equal(depth, tie->noise), less(own, tie->least_hindrance)));
    tie->head_on =
        either(tie->head_on,
               both(both(rival, entered), corner_is_near(depth, face, tie->found, tie->rounding)));
    tie->best = vec2_choose(better, face, tie->best);
    tie->least_hindrance = choose(better, own, tie->least_hindrance);
}

lanes OWN(break_outline_tie)(outline_pair *pair, vec2 delta, vec2 move, mask swapped, mask hitting,
                             touch *first) {
    const lanes speed = taxicab_length(move), travelled = multiply(speed, first->time);
    corner_tie tie;
    tie.rounding = mover_rounding(pair, delta, swapped, travelled);
    tie.at_start = equal(first->time, zero());
    const vec2 half = vec2_choose(swapped, pair->b.of->half, pair->a.of->half);
    const mask has_size = less(tie.rounding, taxicab_length(half));
    /* An edge has its own rule for normals. */
    const mask sharp =
        both(both(but_not(hitting, is_edge(pair->a.of)), either(has_size, tie.at_start)),
             less_equal(reach_of_outlines(pair), tie.rounding));
    if (pair->b.form != POLYGON_FORM || !any(sharp)) {
        return zero();
    }
    const vec2 widths = half_widths(pair, first->normal, swapped);
    tie.delta = vec2_sub(delta, vec2_scale(move, first->time));
    tie.move = move;
    tie.found = tie.best = first->normal;
    tie.noise = times(add(outline_scale(pair, delta), travelled), 0x1p-21f);
    tie.least_hindrance = hindrance_of(move, first->normal, widths.x, tie.rounding);
    tie.solid = both(sharp, less(tie.rounding, widths.y));
    tie.swapped = swapped;
    tie.head_on = no_lanes();
    for (size_t of_b = 0; of_b < 2; of_b++) {
        outline *const own = of_b ? &pair->b : &pair->a;
        for (size_t i = 0; own->count > 1 && i < own->count; i++) {
            const vec2 outward = face_normal(own, i);
            try_rival_face(pair, of_b ? vec2_negate(outward) : outward, has_faces(own->of), &tie);
        }
    }
    first->normal = tie.best;
    return delay_of(both(tie.head_on, positive(dot(move, tie.found))), speed, tie.rounding);
}
