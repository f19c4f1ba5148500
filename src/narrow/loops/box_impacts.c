/* When circles, boxes and capsules first touch, in closed form.
 *
 * 1. Enter the slabs of both cores' axes, widened by reach.
 * 2. If that is beside a corner, go on to the corner's circle.
 * 3. Where two sharp corners meet, choose the face to slide along. */
#include "narrow/boxes.h"
#include "narrow/impact.h"

/* In the caller's order. */
typedef struct box_sweep {
    const placed *a, *b;
    core_box a_core, b_core;
    vec2 delta, move, axes[4];
    size_t first_axis, end_axis; /* a circle has none */
    lanes reach, scale;
} box_sweep;

KERNEL lanes extent_along(const box_sweep *sweep, vec2 axis) {
    return add(shadows(&sweep->a_core, &sweep->b_core, axis), sweep->reach);
}

KERNEL vec2 delta_at(const box_sweep *sweep, lanes time) {
    return vec2_sub(sweep->delta, vec2_scale(sweep->move, time));
}

static OUT_OF_LINE void separate_at(const box_sweep *sweep, lanes time,
                                    separation *restrict found) {
    const vec2 delta = delta_at(sweep, time);
    const bool a_round = sweep->first_axis > 0, b_round = sweep->end_axis < 4;
    if (a_round && b_round) {
        const polar apart = to_polar(delta);
        *found = (separation){apart.length, apart.direction, all_lanes(), delta};
    } else if (a_round || b_round) {
        const core_box *const core = a_round ? &sweep->b_core : &sweep->a_core;
        *found = separate_point_and_box(delta, core);
        part_shared_centres(delta, core, found);
    } else {
        vec2 on_b;
        OWN(separate_boxes)(sweep->a, sweep->b, delta, found, &on_b);
    }
}

/* Time 0, and no normal, if the path starts inside every slab. */
KERNEL touch enter_slabs(const box_sweep *sweep) {
    const vec2 move = sweep->move;
    passage path = whole_step();
    UNROLLED_BY_1 for (size_t i = sweep->first_axis; i < sweep->end_axis; i++) {
        const vec2 forward = vec2_negate_if(negative(dot(move, sweep->axes[i])), sweep->axes[i]);
        const lanes speed = dot(move, forward), ahead = dot(sweep->delta, forward);
        const lanes extent = extent_along(sweep, sweep->axes[i]);
        /* A path along the slab stays as it starts: its speed across is only rounding. */
        const mask crossing = less(times(taxicab_length(move), 0x1p-21f), speed);
        const lanes divisor = choose(crossing, speed, splat(1));
        const lanes leaving =
            divide(add(add(ahead, extent), times(sweep->scale, 0x1p-20f)), divisor);
        enter_later(&path, crossing, divide(subtract(ahead, extent), divisor), forward);
        path.exit = choose(crossing, minimum(leaving, path.exit), path.exit);
    }
    return (touch){entry_time(&path), path.entry.normal};
}

KERNEL touch first_touch(const box_sweep *sweep, mask hitting, mask at_start) {
    touch first = enter_slabs(sweep);
    first.time = choose(at_start, zero(), first.time);
    /* A sharp polygon is entered through the face of its last slab. */
    const mask unsure = both(hitting, either(equal(first.time, zero()), positive(sweep->reach)));
    if (any(unsure)) {
        separation apart;
        separate_at(sweep, first.time, &apart);
        const mask goes_on = but_not(both(unsure, apart.at_corners), at_start);
        first.normal = vec2_choose(equal(first.time, zero()), apart.normal, first.normal);
        if (any(goes_on)) {
            touch rounded =
                enter_circle(apart.between_corners, sweep->reach, sweep->move, first.time);
            /* A small circle's normal is noisy, and beside a long face would not separate. */
            if (sweep->first_axis < sweep->end_axis) {
                separate_at(sweep, rounded.time, &apart);
                rounded.normal = apart.normal;
            }
            first = (touch){choose(goes_on, rounded.time, first.time),
                            vec2_choose(goes_on, rounded.normal, first.normal)};
        }
    }
    first.time = choose(at_start, zero(), maximum(first.time, splat(LEAST_TIME)));
    return first;
}

KERNEL mask mover_has_face(const box_sweep *sweep, vec2 normal) {
    const vec2 slant = vec2_abs(unrotate(normal, sweep->a_core.axis));
    return less_equal(minimum(slant.x, slant.y), splat(sweep->first_axis == 0 ? RIVAL_SINE : -1));
}

/* Returns the delay. */
KERNEL lanes break_box_tie(const box_sweep *sweep, lanes rounding, mask hitting, touch *first) {
    const core_box *const a = &sweep->a_core, *const b = &sweep->b_core;
    const mask sharp = both(hitting, may_tie(rounding, sweep->reach, a->half, first->time));
    if (!any(sharp)) {
        return zero();
    }
    const vec2 delta = delta_at(sweep, first->time);
    const rival_face met = {first->normal, zero(), shadow(a, first->normal),
                            shadows(a, b, first->normal), mover_has_face(sweep, first->normal)};
    corner_tie tie = start_tie(sweep->move, first->time, &met, rounding, sweep->scale, sharp);
    UNROLLED_BY_1 for (size_t i = sweep->first_axis; i < sweep->end_axis; i++) {
        const vec2 normal = vec2_negate_if(negative(dot(delta, sweep->axes[i])), sweep->axes[i]);
        const lanes extent = extent_along(sweep, normal);
        const rival_face face = {normal, subtract(extent, dot(delta, normal)), shadow(a, normal),
                                 extent, mover_has_face(sweep, normal)};
        if (any(is_rival(&tie, normal, face.depth))) {
            try_rival(&tie, &face);
        }
    }
    first->normal = tie.best;
    return delay_of(&tie);
}

KERNEL mask box_slides_past(const box_sweep *sweep, lanes margins, lanes rounding, vec2 normal) {
    const polar way = to_polar(sweep->move);
    const vec2 across = perpendicular(way.direction);
    const lanes overlap =
        subtract(extent_along(sweep, across), absolute(dot(sweep->delta, across)));
    const lanes width = add(add(shadow(&sweep->a_core, across), sweep->a->radius), margins);
    return recedes_or_grazes(dot(sweep->move, normal), way.length, overlap, width, rounding);
}

void OWN(boxes_impact)(shape_pair *pair, mask at_start, answer *restrict found) {
    box_sweep sweep;
    const outline *const mover = any(pair->swapped) ? &pair->b : &pair->a, *const other =
                                                                               mover == &pair->a
                                                                                   ? &pair->b
                                                                                   : &pair->a;
    const placed *const a = sweep.a = mover->of, *const b = sweep.b = other->of;
    sweep.a_core = box_of(a);
    sweep.b_core = box_of(b);
    sweep.delta = vec2_negate_if(pair->swapped, pair->delta);
    sweep.move = vec2_sub(a->move, b->move);
    sweep.axes[0] = a->axis;
    sweep.axes[1] = perpendicular(a->axis);
    sweep.axes[2] = b->axis;
    sweep.axes[3] = perpendicular(b->axis);
    sweep.first_axis = mover->family == CIRCLES ? 2 : 0;
    sweep.end_axis = other->family == CIRCLES ? 2 : 4;
    sweep.reach = pair->reach;
    sweep.scale = add(scale_of(a, b, sweep.delta), pair->reach);

    touch first = first_touch(&sweep, found->present, at_start);
    found->value = found->key = first.time;
    const bool sliding = pair->options & VOLLEY_SKIP_RECEDING;
    if (!sliding && pair->asked == ASK_TIME) {
        return;
    }
    const lanes rounding = rounding_at_rest(sweep.scale, a->position);
    const lanes delay = break_box_tie(&sweep, rounding, found->present, &first);
    found->normal = first.normal;
    if (sliding) {
        found->present =
            but_not(found->present, box_slides_past(&sweep, pair->margins, rounding, first.normal));
        found->key = minimum(add(first.time, delay), splat(1));
    }
    if (pair->asked == ASK_IMPACT) {
        vec2 on_b = vec2_zero();
        if (other->family != CIRCLES && mover->family == CIRCLES) {
            on_b = nearest_on_box(vec2_negate(delta_at(&sweep, first.time)),
                                  vec2_negate(first.normal), &sweep.b_core);
        } else if (other->family != CIRCLES) {
            separation apart;
            OWN(separate_boxes)(a, b, delta_at(&sweep, first.time), &apart, &on_b);
        }
        found->point = on_surface(b, vec2_add(vec2_scale(b->move, first.time), on_b), first.normal);
    }
}
