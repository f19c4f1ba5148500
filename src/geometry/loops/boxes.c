/* Answers for pairs of figures that are rounded boxes. */
#include "geometry/boxes.h"

#include "geometry/impact.h"

/* The gap between the shadows on a unit axis of all that the cores sweep. */
KERNEL lanes swept_gap(const body_pair *pair, vec2 halfway, vec2 axis) {
    return subtract(absolute(dot(vec2_sub(pair->delta, halfway), axis)),
                    add(shadows(&pair->a_core, &pair->b_core, axis), absolute(dot(halfway, axis))));
}

/* The best axis is a face's, the motion's, or the normal at either end of the step. */
static mask boxes_pass(const body_pair *pair, vec2 move, lanes reach, vec2 normal_at_start,
                       mask wanted) {
    const lanes limit = with_slack(reach, add(scale_of(pair), taxicab_length(move)));
    const vec2 halfway = vec2_half(move);
    const vec2 axes[] = {perpendicular(to_polar(move).direction),
                         normal_at_start,
                         pair->a_core.axis,
                         perpendicular(pair->a_core.axis),
                         pair->b_core.axis,
                         perpendicular(pair->b_core.axis)};
    lanes gap = splat(-INFINITY);
    UNROLLED for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        gap = maximum(swept_gap(pair, halfway, axes[i]), gap);
    }
    const mask passing = both(wanted, less_equal(gap, limit));
    const mask unsure = both(passing, positive(gap));
    if (!any(unsure)) {
        return passing;
    }
    const vec2 normal_at_end = separate_in_order(pair, vec2_sub(pair->delta, move)).normal;
    return but_not(passing, both(unsure, less(limit, swept_gap(pair, halfway, normal_at_end))));
}

static void answer_box_motion(const body_pair *pair, lanes reach, vec2 normal_at_start,
                              mask at_start, const inquiry *asked, answers *found) {
    const vec2 move = vec2_sub(pair->a->move, pair->b->move);
    const mask open = but_not(found->all.present, either(at_start, vec2_is_zero(move)));
    found->all.present = both(found->all.present, at_start);
    if (any(open)) {
        found->all.present =
            either(found->all.present, boxes_pass(pair, move, reach, normal_at_start, open));
    }
    if (asked->what != ASK_HIT && any(found->all.present)) {
        found->all = find_impact(pair, reach, found->all.present, at_start, asked->options,
                                 asked->what == ASK_IMPACT);
    }
}

KERNEL void answer_for_cores(const figure *a, const figure *b, bool a_round, bool b_round,
                             const inquiry *asked, answers *restrict found) {
    const bodies one = body_of_figure(a, a_round), other = body_of_figure(b, b_round);
    const body_pair pair = pair_figures(a, b, &one, &other);
    separation apart = separate_in_order(&pair, pair.delta);
    if (asked->what == ASK_HIT && !(asked->traits & HAS_MOTION)) {
        found->all.present = both(found->all.present, boxes_hit(&pair, apart.distance));
    } else if (asked->what < ASK_SEPARATION) {
        /* Copies, so that the other questions keep the pair in registers. */
        const bodies moving[] = {one, other};
        const body_pair copy = {&moving[0], &moving[1], pair.a_core, pair.b_core, pair.delta};
        answer_box_motion(&copy, reach_of(&one, &other, true), apart.normal,
                          boxes_hit(&pair, apart.distance), asked, found);
    } else {
        apart.distance = distance_of_boxes(&pair, apart.distance);
        found->all.value = found->all.key = apart.distance;
        found->all.normal = apart.normal;
        if (asked->what == ASK_MANIFOLD) {
            found->points = manifold_of(&pair, &apart);
        } else if (asked->what == ASK_NEIGHBOR) {
            found->all.point = vec2_add(b->position, witness_on_b(&pair, pair.delta, apart.normal));
        }
    }
}

void OWN(answer_boxes)(const figure *a, const figure *b, const bool round[2], const inquiry *asked,
                       answers *found) {
    if (round[0] || round[1]) {
        answer_for_cores(a, b, round[0], !round[0], asked, found);
    } else {
        answer_for_cores(a, b, false, false, asked, found);
    }
}
