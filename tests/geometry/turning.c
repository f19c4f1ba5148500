/* Sweeps with a turn, held to the oracle's forms at many times. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "oracle.h"

static void form_at(const volley_shape *shape, double time, convex *form) {
    const vector pivot = widen(shape->x, shape->y);
    const vector rotation = heading(shape->kind == VOLLEY_AABB ? 0 : (double)shape->turn * time);
    oracle_form(shape, form);
    for (disc *each = form->discs; each < form->discs + form->count; each++) {
        each->centre = plus(turned(plus(minus(form->anchor, pivot), each->centre), rotation),
                            times(widen(shape->move_x, shape->move_y), time));
    }
    for (int i = 0; i < 2; i++) {
        form->half_axes[i] = turned(form->half_axes[i], rotation);
    }
    form->anchor = pivot;
}

static signed_gap gap_at(const volley_shape *a, const volley_shape *b, double time) {
    convex forms[2];
    form_at(a, time, &forms[0]);
    form_at(b, time, &forms[1]);
    signed_gap gap = convex_gap(&forms[0], &forms[1], (vector){0, 0}, (vector){0, 0});
    gap.distance -= oracle_margins(a, b);
    return gap;
}

static bool impact_between(const volley_shape *a, const volley_shape *b, volley_impact *impact) {
    const volley_batch one = volley_one(a), other = volley_one(b);
    REQUIRE(volley_impacts(&one, &other, &(volley_pair){0, 0}, 1, impact) == VOLLEY_OK);
    REQUIRE((impact->row == 0) == volley_test(a, b));
    return true;
}

static bool bounds_hold_the_turn(const volley_shape *shape, double time) {
    const volley_batch one = volley_one(shape);
    const vector sides[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    volley_box box;
    convex form;
    REQUIRE(volley_bounds(&one, &box) == VOLLEY_OK);
    const float found[] = {-box.min_x, -box.min_y, box.max_x, box.max_y};
    form_at(shape, time, &form);
    for (size_t i = 0; i < 4; i++) {
        const double reach = dot(form.anchor, sides[i]) + convex_reach(&form, sides[i]);
        REQUIRE((double)found[i] >=
                reach - 0x1p-21 * (size_of(shape) + scaled_reach(shape)) - 0x1p-40 * fabs(reach));
    }
    return true;
}

bool turning_sweeps_find_the_first_touch(const trial *input) {
    ASSUME(input->a.count > 0 && input->b.count > 0);
    const volley_shape *const a = input->a.rows, *const b = input->b.rows;
    ASSUME(oracle_both_valid(a, b) && oracle_filter_passes(a, b) && recipe_of(a)->form != EDGE &&
           recipe_of(b)->form != EDGE);
    volley_impact impact, swapped;
    STEP(impact_between(a, b, &impact) && impact_between(b, a, &swapped));
    REQUIRE(impact.row == swapped.row);
    const double sizes = oracle_size(a, b) + scaled_reach(a) + scaled_reach(b),
                 end = fmin((double)impact.time, 1);
    const double rounding =
        oracle_distance_tolerance(a, b, sizes + length(oracle_motion(a, b)) * end);
    for (int i = 0; i <= 60 && impact.time > 0; i++) {
        const double time = end * i / 60 * (1 - 0x1p-23);
        REQUIRE_THAT(gap_at(a, b, time).distance >= -rounding,
                     "they overlap by %g at %g, before %g", -gap_at(a, b, time).distance, time,
                     (double)impact.time);
    }
    STEP(bounds_hold_the_turn(a, (double)(input->detail % 101) / 100));
    if (impact.row == 0) {
        const signed_gap there = gap_at(a, b, end);
        const volley_shape still[] = {held_still(*a), held_still(*b)};
        REQUIRE((impact.time == 0) == volley_test(&still[0], &still[1]));
        REQUIRE_THAT(there.distance <= 0x1p-10 * sizes + rounding, "they are %g apart at %g",
                     there.distance, end);
        convex form, point;
        form_at(b, end, &form);
        make_disc(&point, widen(impact.x, impact.y), 0);
        const double blur = rounding + 4 * oracle_rounding(point.anchor) +
                            0x1p-16 * (sizes + length(widen(b->move_x, b->move_y)));
        REQUIRE(impact.time == 0 ||
                fabs(convex_gap(&form, &point, (vector){0, 0}, (vector){0, 0}).distance) <= blur);
        REQUIRE(fabs(length(widen(impact.normal_x, impact.normal_y)) - 1) < 1e-5);
    }
    return true;
}

static volley_shape turning(volley_shape shape, float turn) {
    shape.turn = turn;
    return shape;
}

static bool touches_at(volley_shape a, volley_shape b, unsigned options, double time) {
    for (size_t turn = 0; take_turn(turn / 2, 0); turn++) {
        const volley_batch rows = volley_one(turn % 2 == 0 ? &b : &a);
        volley_impact impact;
        REQUIRE(volley_cast(turn % 2 == 0 ? &a : &b, &rows, options, &impact) == VOLLEY_OK);
        REQUIRE_THAT(time > 1
                         ? impact.row == VOLLEY_NO_ROW
                         : (double)impact.time <= time + 1e-6 && (double)impact.time > time - 2e-4,
                     "at %.7g, not %.7g", (double)impact.time, time);
    }
    return true;
}

bool turning_sweeps_have_their_known_answers(void) {
    const volley_rotation low = volley_radians(-0.5F);
    const volley_shape flipper =
        turning(volley_taper(0, 0, 10.561F * low.cos, 10.561F * low.sin, 1.95F, 0.989F), 1);
    const volley_shape plank = turning(volley_obb(0, 0, 5, 0.1F, volley_degrees(0)), 3.1415927F);
    const volley_shape crate =
        turning(moving(volley_obb(53.474274F, -50.252514F, 2.5F, 2.5F, volley_radians(4.42875F)),
                       1.121204F, -0.830959F),
                0.2610503F);
    const volley_shape laser = turning(volley_capsule(0, 0, 1000, 0, 0), 0.02F),
                       resting = volley_circle(4, -0.35F, 0.25F + 1e-6F);
    STEP(touches_at(flipper, volley_circle(9, 0, 1), 0, 0.257171));
    STEP(touches_at(plank, volley_circle(0, 4, 0.25F), 0, 0.472112));
    STEP(touches_at(volley_obb(24, -60, 25, 5, volley_radians(2.95F)), crate, 0, 2));
    STEP(touches_at(laser, volley_circle(900, 9, 1), 0,
                    (atan2(9, 900) - asin(1 / hypot(9, 900))) / 0.02));
    STEP(touches_at(turning(volley_aabb(0, 0, 5, 0.1F), 3), volley_circle(0, 4, 0.25F), 0, 2));
    /* The plank leaves a ball, and its other end comes round to it. */
    STEP(touches_at(plank, resting, 0, 0) && touches_at(plank, resting, VOLLEY_SKIP_INSIDE, 2));
    volley_impact impact;
    const volley_batch ball = volley_one(&resting);
    REQUIRE(volley_cast(&plank, &ball, VOLLEY_SKIP_RECEDING, &impact) == VOLLEY_OK);
    REQUIRE(fabs((double)impact.time - (1 - 2 * atan2(0.35, 4) / HALF_TURN)) < 1e-3);
    /* Parts of one wheel, a hair apart. */
    volley_shape spokes[] = {turning(in_place(add_copy(volley_aabb(3, 1, 2, 1))), 64),
                             turning(in_place(add_copy(volley_aabb(3, -1.0001F, 2, 1))), 64)};
    return touches_at(spokes[0], spokes[1], 0, 2);
}
