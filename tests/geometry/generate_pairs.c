/* Generators of single pairs. */
#include "generators.h"

#include "fields.h"
#include "geometries.h"
#include "oracle.h"
#include "shapes.h"

static trial trial_of(volley_shape a, volley_shape b) {
    const trial input = {new_side(a.kind, 1), new_side(b.kind, 1), 0};
    input.a.rows[0] = a;
    input.b.rows[0] = b;
    return input;
}

static trial pair_in(const world *place, dice *random) {
    volley_shape a = random_shape(place, random_kind(place, random), random);
    volley_shape b = random_shape(place, random_kind(place, random), random);
    if (one_in(random, 8)) {
        b = moving(a, b.move_x, b.move_y);
    }
    if (one_in(random, 2)) {
        volley_shape *resting = one_in(random, 2) ? &a : &b;
        *resting = held_still(*resting);
    } else if (one_in(random, 8)) {
        b = moving(b, a.move_x, a.move_y);
    }
    /* A level's instances stay in place, where they are held to a plain shape's accuracy. */
    if (a.kind != VOLLEY_INSTANCE || !one_in(random, 3)) {
        translate(&a, place->origin.x, place->origin.y);
    }
    (one_in(random, 8) ? place_clear : place_near)(&b, &a, place, random);
    if (place->faults) {
        spoil(one_in(random, 2) ? &a : &b, random);
    }
    return place->all_kinds && one_in(random, 2) ? trial_of(b, a) : trial_of(a, b);
}

static trial pair_with(bool margins, bool motion, dice *random) {
    world place = random_world(random);
    place.margins = margins;
    place.motion = motion;
    place.filters = place.faults = false;
    return pair_in(&place, random);
}

trial still_pair(dice *random) { return pair_with(false, false, random); }

trial padded_pair(dice *random) { return pair_with(true, false, random); }

trial moving_pair(dice *random) { return pair_with(one_in(random, 3), true, random); }

trial long_move(dice *random) {
    const trial input = moving_pair(random);
    volley_shape *const a = input.a.rows, *const b = input.b.rows;
    const vector motion = oracle_motion(b, a);
    const double factor =
        fmin(ldexp(1, whole_between(random, 4, 40)), 0x1p29 / fmax(length(motion), 0x1p-90));
    *a = moving(*a, (float)(motion.x * factor), (float)(motion.y * factor));
    *b = held_still(*b);
    return input;
}

trial any_pair(dice *random) {
    const world place = random_world(random);
    return pair_in(&place, random);
}

static vector axis_direction(dice *random) {
    static const vector axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return axes[below(random, COUNT_OF(axes))];
}

static volley_shape whole_shape(int largest, dice *random) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = random_rounded_box(random);
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        if (which->role == SIZE || (which->role == MARGIN && one_in(random, 4))) {
            set_field_value(&shape, which,
                            one_in(random, 5) ? 0 : whole_between(random, 1, largest));
        }
    }
    const vector axis = axis_direction(random);
    const vector end = times(axis, whole_between(random, 0, 2 * largest));
    shape.cos = (float)axis.x;
    shape.sin = (float)axis.y;
    shape.end_x = (float)end.x;
    shape.end_y = (float)end.y;
    return shape;
}

trial whole_pair(dice *random) {
    const int largest = one_in(random, 2) ? 4 : 60;
    volley_shape a = whole_shape(largest, random);
    volley_shape b = whole_shape(largest, random);
    const vector outward = axis_direction(random);
    const int sideways = one_in(random, 2) ? 0 : whole_between(random, -largest, largest);
    const vector afar = turned((vector){1e6, sideways}, outward);
    const double excess = round(oracle_gap_after(&a, &b, afar)) - oracle_margins(&a, &b);
    vector position = minus(afar, times(outward, excess));
    if (one_in(random, 2)) {
        /* It arrives, leaves or slides past, and touches at a whole step of the way. */
        const vector way = axis_direction(random);
        const int steps = whole_between(random, 1, 3 * largest);
        const int before = one_in(random, 2) ? steps : whole_between(random, 0, steps);
        b = moving(b, (float)(way.x * steps), (float)(way.y * steps));
        position = minus(position, times(way, before));
    }
    const int x = whole_between(random, -1000, 1000);
    const int y = whole_between(random, -1000, 1000);
    translate(&a, x, y);
    translate(&b, x + position.x, y + position.y);
    return trial_of(a, b);
}

/* Its faces lie along axis, whichever of its own axes that is. */
static volley_shape box_along(vector axis, vector half, dice *random) {
    if (axis.x == 1 && one_in(random, 2)) {
        return volley_aabb(0, 0, (float)half.x, (float)half.y);
    }
    for (size_t turns = below(random, 4); turns > 0; turns--) {
        axis = quarter_turn(axis);
        half = (vector){half.y, half.x};
    }
    return volley_obb(0, 0, (float)half.x, (float)half.y,
                      (volley_rotation){(float)axis.x, (float)axis.y});
}

/* The same box as an instance: a copy, or a polygon. */
static volley_shape as_instance(volley_shape box, dice *random) {
    const float x = box.half_width, y = box.half_height;
    const float corners[] = {x, y, -x, y, -x, -y, x, -y};
    const uint32_t geometry =
        one_in(random, 4) ? add_copy(volley_aabb(0, 0, x, y)) : add_hull(4, corners, 0);
    return volley_instance(shared_atlas(), geometry, 0, 0, (volley_rotation){box.cos, box.sin});
}

trial resting_pair(dice *random) {
    const vector axis = one_in(random, 2) ? (vector){1, 0} : heading(between(random, 0, 7));
    vector halves[2];
    volley_shape boxes[2];
    for (int i = 0; i < 2; i++) {
        halves[i].x = between(random, 0.5, 4);
        halves[i].y = between(random, 0.5, 4);
        boxes[i] = box_along(axis, halves[i], random);
        boxes[i] = one_in(random, 4) ? as_instance(boxes[i], random) : boxes[i];
    }
    const vector reach = plus(halves[0], halves[1]);
    const double sunk = between(random, -0.02, 0.02);
    vector offset = {reach.x * between(random, -0.7, 0.7), reach.y - sunk};
    if (one_in(random, 2)) {
        offset = (vector){reach.x - sunk, offset.x / reach.x * reach.y};
    }
    offset = turned(times(offset, one_in(random, 2) ? 1 : -1), axis);
    translate(&boxes[1], offset.x, offset.y);
    return trial_of(boxes[0], boxes[1]);
}
