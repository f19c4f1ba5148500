/* Movers on still courses: long random input, and each thing that a level has. */
#include "checks.h"
#include "course.h"
#include "fields.h"

static bool is_round(const course *level) {
    return level->figure != A_BOX && level->figure != A_POLYGON && level->figure != A_POINT;
}

/* Slopes of every steepness, steps, and a ceiling that in places comes down to a wedge. */
static bool lay_rough_ground(course *level) {
    enum { POINTS = 40 };
    dice *const random = &level->random;
    vector floor[POINTS] = {{0, 0}, {3, 0}}, ceiling[POINTS] = {{0, 5}, {3, 5}};
    for (size_t i = 2; i < POINTS; i++) {
        const bool upright = floor[i - 1].x > floor[i - 2].x && i + 1 < POINTS && one_in(random, 5);
        const double run = upright ? 0 : whole_between(random, 1, 8) / 4.0;
        const double rise = !upright && one_in(random, 3) ? 0 : between(random, -1, 1);
        floor[i] = plus(floor[i - 1], (vector){run, rise});
        ceiling[i] = upright ? plus(ceiling[i - 1], (vector){0, rise})
                             : plus(floor[i], (vector){0, between(random, 1.2, 6)});
    }
    ceiling[POINTS - 1].y = floor[POINTS - 1].y + 0.01;
    return lay_course(level, floor, POINTS, ceiling, POINTS);
}

/* What a cast with room to spare finds clear, the mover goes without any change. */
static bool run_watched_frame(course *level, vector wish) {
    const float move[] = {(float)(wish.x * level->unit),
                          (float)(wish.y * level->unit * level->y_sign)};
    const volley_shape wide = with_margin(moving(level->mover, move[0], move[1]),
                                          (float)(2 * level->slack * level->unit));
    const volley_batch asked = volley_one(&wide);
    volley_impact impact;
    REQUIRE(volley_index_cast(level->fence_index, &asked, 0, &impact) == VOLLEY_OK);
    STEP(run_frame(level, wish));
    REQUIRE(impact.row != VOLLEY_NO_ROW ||
            (level->moved.move_x == move[0] && level->moved.move_y == move[1] &&
             level->moved.next_x == move[0] && level->moved.next_y == move[1] &&
             (level->moved.floor & level->moved.wall & level->moved.ceiling) == VOLLEY_NO_ROW));
    return true;
}

/* A steady push never takes it back, so it cannot jitter: it either gains or stays. */
static bool roams_from_above(course *level) {
    dice *const random = &level->random;
    STEP(lay_rough_ground(level));
    put_mover(level, (vector){1.5, 2});
    for (int push = 0; push < 40; push++) {
        const vector way = one_in(random, 3) ? heading(whole_between(random, -2, 3) * HALF_TURN / 4)
                                             : heading(between(random, -2.5, 2.5));
        const double speed = ldexp(between(random, 1, 2), whole_between(random, -5, 2));
        int idle = 0;
        for (int frame = 0; frame < 40; frame++) {
            STEP(run_watched_frame(level, times(way, speed)));
            REQUIRE_THAT(dot(level->went, way) >= -level->slack, "it goes back against (%g, %g)",
                         way.x, way.y);
            REQUIRE(length(level->went) <= speed + 2 * level->slack &&
                    level->moved.floor == VOLLEY_NO_ROW);
            idle = level->next.x == 0 && level->next.y == 0 ? idle + 1 : 0;
            REQUIRE_THAT(idle < 4 || length(level->went) == 0, "it jitters against (%g, %g)", way.x,
                         way.y);
        }
    }
    return true;
}

bool movers_roam_rough_ground_from_above(void) { return on_every_course(roams_from_above, 2); }

static bool runs_and_jumps(course *level) {
    dice *const random = &level->random;
    STEP(lay_rough_ground(level));
    see_from_the_side(level, one_in(random, 3) ? 0 : 0.3, one_in(random, 3) ? 0 : 0.3);
    STEP(drop_mover(level, (vector){1.5, 0}));
    for (int push = 0; push < 50; push++) {
        const double speed = one_in(random, 3) ? 0 : between(random, -0.15, 0.3);
        const bool jumps = one_in(random, 2);
        int resting = 0;
        for (int frame = 0; frame < 40; frame++) {
            const bool stood = is_on_floor(level), leaves = stood && jumps && frame % 16 == 0;
            const vector wish = {speed, leaves ? 0.25 : level->next.y - GRAVITY};
            STEP(stood ? run_frame(level, wish) : run_watched_frame(level, wish));
            resting = stood && speed == 0 && wish.y < 0 ? resting + 1 : 0;
            REQUIRE_THAT(resting < 3 || (is_on_floor(level) && length(level->went) == 0),
                         "it does not rest");
            REQUIRE_THAT(level->next.y <= fmax(wish.y, 0) + 1e-6, "it is thrown up at %g",
                         level->next.y);
            REQUIRE(!is_on_floor(level) ||
                    in_metres(level, level->moved.normal_x, level->moved.normal_y).y * level->unit >
                        0.7);
        }
    }
    return true;
}

bool movers_run_and_jump_on_rough_ground(void) { return on_every_course(runs_and_jumps, 2); }

static bool crosses_hills(course *level) {
    vector floor[30] = {{0, 0}, {2, 0}};
    for (size_t i = 2; i < COUNT_OF(floor); i++) {
        const double run = whole_between(&level->random, 2, 8) / 4.0;
        floor[i] =
            plus(floor[i - 1], (vector){run, run * whole_between(&level->random, -4, 4) / 4.0});
    }
    STEP(LAY(level, floor));
    see_from_the_side(level, 0, 0.7);
    STEP(drop_mover(level, (vector){1, 0}));
    return walk_to(level, floor[COUNT_OF(floor) - 1].x - 1, between(&level->random, 0.05, 0.3)) &&
           walk_to(level, 1, 0.25);
}

bool movers_keep_their_speed_over_hills(void) { return on_every_course(crosses_hills, 1); }

/* Ten minutes at 60 frames a second: rounding must not add up. */
static bool paces_a_slope(course *level) {
    static const vector floor[] = {{0, 0}, {100, 17}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0, 0);
    STEP(drop_mover(level, (vector){10, 2}));
    level->mover.margin = (float)(0.02 * level->unit);
    double speed = 0.1;
    for (int frame = 0; frame < 36000; frame++) {
        volley_neighbor ground;
        STEP(run_any_frame(level, (vector){speed, -0.03}));
        speed = mover_place(level).x > 90 ? -0.1 : mover_place(level).x < 10 ? 0.1 : speed;
        REQUIRE(volley_index_nearest(level->fence_index, &level->mover, INFINITY, &ground) ==
                VOLLEY_OK);
        const double gap = (double)ground.distance / level->unit;
        REQUIRE_THAT(fabs(gap - 0.02) <= level->slack && gap > 0.02 - level->slack / 8 &&
                         is_on_floor(level),
                     "its gap is %g in frame %d", gap, frame);
    }
    return true;
}

bool movers_never_sink_into_a_slope(void) { return on_every_course(paces_a_slope, 40); }

static bool climbs_ramps(course *level) {
    const double rise = one_in(&level->random, 2) ? 20 : 5;
    const vector floor[] = {{0, 0}, {2, 0}, {22, rise}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0, 0);
    STEP(drop_mover(level, (vector){1, 0}));
    return walk_to(level, 20, rise == 20 ? 2 / 32.0 : 2.25 / 32);
}

bool movers_climb_ramps_of_tiles(void) { return on_every_course(climbs_ramps, 2); }

/* Stairs just as high as the step, a low bevel, and at last a ledge that is too high. */
static bool takes_stairs(course *level) {
    static const vector floor[] = {{0, 0},     {3, 0},      {3, 0.25},  {3.5, 0.25},
                                   {3.5, 0.5}, {4, 0.5},    {4, 0.75},  {7, 0.75},
                                   {7, 0.875}, {10, 0.875}, {10, 1.25}, {13, 1.25}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0.25, 0.3);
    STEP(drop_mover(level, (vector){1, 0}));
    const double speed = fmax(between(&level->random, 0.01, 0.2), 2 * level->slack);
    STEP(walk_to(level, 9, speed) && push_for(level, (int)(1 / speed) + 20, speed));
    REQUIRE(fabs(mover_feet(level) - 0.875) <= level->slack && length(level->went) == 0);
    REQUIRE(level->moved.wall != VOLLEY_NO_ROW && is_on_floor(level) && level->next.x == 0);
    STEP(walk_to(level, 1, speed));
    REQUIRE(fabs(mover_feet(level)) <= level->slack);
    see_from_the_side(level, 0, 0);
    STEP(push_for(level, 40, 0.1));
    REQUIRE(fabs(mover_feet(level)) <= level->slack && mover_place(level).x < 3);
    return true;
}

bool movers_take_stairs_up_to_their_step(void) { return on_every_course(takes_stairs, 1); }

/* At a corner the riser's end can hide the tread's, but only in a rare climb. */
static bool takes_bare_stairs_often(course *level) {
    const bool is_round = level->figure == AN_ELLIPSE || level->figure == A_TAPER;
    for (int climb = 0; is_round && level->form == AS_SEGMENTS && climb < 12; climb++) {
        STEP(takes_stairs(level));
    }
    return true;
}

bool round_movers_take_stairs_of_plain_segments(void) {
    return on_every_course(takes_bare_stairs_often, 1);
}

/* A frame ends at each of many places just past a stair's corner, and the walk goes on from there.
 */
static bool walks_on_from_corners(course *level) {
    enum { PLACES = 24 };
    static const vector floor[] = {{0, 0}, {3, 0}, {3, 0.25}, {6, 0.25}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0.25, 0.3);
    for (int place = 0; place < PLACES; place++) {
        STEP(drop_mover(level, (vector){3.1, 0.25}));
        const double past = level->half.x + level->slack * place / PLACES;
        STEP(walk_to(level, 3, mover_place(level).x - 3 + past));
        const double speed = between(&level->random, 0.05, 0.2);
        STEP(walk_to(level, 2.5, speed) && walk_to(level, 3.1, speed));
    }
    return true;
}

bool movers_keep_the_floor_at_a_stairs_corner(void) {
    return on_every_course(walks_on_from_corners, 1);
}

static bool keeps_off_steep_slopes(course *level) {
    static const vector floor[] = {{0, 0}, {4, 0}, {9, 8}, {12, 8}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0.3, 0.3);
    STEP(drop_mover(level, (vector){1, 0}) && push_for(level, 60, 0.2));
    REQUIRE(mover_feet(level) <= level->slack && level->moved.wall != VOLLEY_NO_ROW);
    put_mover(level, (vector){7, 7});
    STEP(push_for(level, 400, one_in(&level->random, 2) ? 0.2 : 0));
    REQUIRE_THAT(mover_feet(level) <= level->slack && is_on_floor(level), "it hangs on the slope");
    level->how.max_slope = 60;
    return walk_to(level, 8, 0.1);
}

bool movers_slide_down_what_is_too_steep(void) {
    return on_every_course(keeps_off_steep_slopes, 1);
}

/* It jumps into a level ceiling, walks in under a sloping one, and falls into a pit with steep
 * sides. */
static bool meets_ceilings_and_wedges(course *level) {
    static const vector floor[] = {{0, 0}, {1, 0}, {3, -5}, {5, 0}, {20, 0}};
    static const vector ceiling[] = {{0, 3}, {10, 3}, {20, 0.001}};
    STEP(lay_course(level, floor, COUNT_OF(floor), ceiling, COUNT_OF(ceiling)));
    see_from_the_side(level, 0.3, 0.3);
    STEP(drop_mover(level, (vector){7, 0}) && run_frame(level, (vector){0.25, 4}));
    REQUIRE(level->moved.ceiling != VOLLEY_NO_ROW && !is_on_floor(level) &&
            level->moved.wall == VOLLEY_NO_ROW);
    REQUIRE(fabs(level->next.x - 0.25) < 1e-4 && fabs(level->next.y) < 1e-4 &&
            fabs(level->went.x - 0.25) <= level->slack);
    STEP(push_for(level, 100, 0.2));
    REQUIRE(length(level->went) == 0 && is_on_floor(level));
    REQUIRE(level->moved.ceiling != VOLLEY_NO_ROW || level->figure == A_POINT);
    STEP(walk_to(level, 6, 0.2));
    put_mover(level, (vector){2.6, 1});
    STEP(push_for(level, 100, 0));
    REQUIRE(length(level->went) == 0 && is_on_floor(level) && length(level->next) == 0);
    STEP(run_frame(level, (vector){0, 0.5}));
    REQUIRE(fabs(level->went.y - 0.5) <= level->slack);
    return true;
}

bool movers_meet_ceilings_and_wedges(void) { return on_every_course(meets_ceilings_and_wedges, 1); }

/* At full bounce it keeps its speed, and at any it stays inside. */
static bool bounces_round(course *level) {
    static const vector floor[] = {{0, 0}, {11.75, -0.625}, {12.5, 6}};
    static const vector ceiling[] = {{0, 6.5}, {5.25, 10.375}, {12.5, 6.001}};
    STEP(lay_course(level, floor, COUNT_OF(floor), ceiling, COUNT_OF(ceiling)));
    for (int degrees = 0; degrees < 360; degrees += level->figure == A_POINT ? 7 : 67) {
        const double speed = degrees % 5 == 0 ? 30 : 0.9375;
        level->how.bounce = degrees % 3 == 2 ? 0.5F : 1;
        level->next = times(heading(degrees * HALF_TURN / 180), speed);
        put_mover(level, (vector){6.25, 4.75});
        for (int frame = 0; frame < (speed > 1 ? 10 : 100); frame++) {
            STEP(run_frame(level, level->next));
        }
        REQUIRE(level->how.bounce < 1 ? length(level->next) < speed
                                      : fabs(length(level->next) / speed - 1) < 1e-4);
    }
    put_mover(level, (vector){2, 3});
    level->how.bounce = 1;
    STEP(run_frame(level, (vector){-3, 1}));
    REQUIRE(length(minus(mover_place(level), (vector){1 + 2 * level->half.x, 4})) <=
            2 * level->slack + 0.01);
    REQUIRE(length(minus(level->next, (vector){3, 1})) < 0.01 && level->moved.normal_x > 0.9999F);
    return true;
}

bool bouncing_movers_stay_in_their_room(void) { return on_every_course(bounces_round, 1); }

/* Whatever its bounce, short of a full one. */
static bool comes_to_rest(course *level) {
    static const vector floor[] = {{0, 0}, {20, 0}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0, 0);
    level->how.bounce = (float)between(&level->random, 0.5, 0.9);
    put_mover(level, (vector){10, 3});
    double highest = 0;
    for (int frame = 0; frame < 400; frame++) {
        STEP(run_frame(level, (vector){0, level->next.y - 4 * GRAVITY}));
        highest = level->next.y > 0 ? fmax(highest, mover_feet(level)) : highest;
        REQUIRE(frame < 380 || (is_on_floor(level) && length(level->went) == 0));
    }
    REQUIRE_THAT(highest > 0.3, "it does not bounce");
    return true;
}

bool a_bouncing_mover_comes_to_rest(void) { return on_every_course(comes_to_rest, 3); }

static bool passes_a_corner(course *level) {
    static const vector floor[] = {{0, 0}, {8, 0}, {8, 4}, {12, 4}};
    if (level->figure != A_BOX && level->figure != A_POINT) {
        return true;
    }
    STEP(LAY(level, floor));
    put_mover(level, (vector){0, 0});
    put_mover(level, plus((vector){7, 5}, (vector){-level->half.x, level->half.y}));
    for (int frame = 0; frame < 24; frame++) {
        STEP(run_frame(level, (vector){0.125, -0.125}));
        REQUIRE(length(level->went) > 0.04);
    }
    REQUIRE(mover_place(level).x > 9 || mover_feet(level) < 3);
    return true;
}

bool corner_to_corner_a_mover_takes_a_side(void) { return on_every_course(passes_a_corner, 1); }

/* It runs up the ramp faster than it jumps. */
static bool loses_its_jump(course *level) {
    static const vector floor[] = {{0, 0}, {2, 0}, {22, 16}};
    STEP(LAY(level, floor));
    see_from_the_side(level, 0.3, 0.3);
    STEP(drop_mover(level, (vector){1, 0}) && walk_to(level, 5, 0.25) &&
         run_frame(level, (vector){0.25, 0.125}));
    REQUIRE(is_on_floor(level) && level->next.y == 0);
    return true;
}

bool a_jump_that_clears_nothing_is_over(void) { return on_every_course(loses_its_jump, 3); }

/* It is longer than the corridor is wide, so it is stuck for much of each turn. */
static bool spins_in_a_corridor(course *level) {
    static const vector floor[] = {{0, 0}, {10, 0}}, ceiling[] = {{0, 1.4}, {10, 1.4}};
    STEP(lay_course(level, floor, 2, ceiling, 2));
    const vector place = in_world(level, (vector){5, 0.7});
    const float turn = (float)between(&level->random, 0.01, 0.1), unit = (float)level->unit;
    for (int frame = 0; frame < 600; frame++) {
        const volley_rotation way = volley_radians(turn * (float)frame);
        level->mover = (level->figure == AN_ELLIPSE ? volley_ellipse : volley_obb)(
            frame == 0 ? (float)place.x : level->mover.x,
            frame == 0 ? (float)place.y : level->mover.y, unit, unit / 10, way);
        level->mover.turn = turn;
        STEP(run_any_frame(level, times(widen(way.cos, way.sin), 0.15)));
        REQUIRE(is_in_the_room(level));
    }
    return true;
}

bool a_mover_that_turns_stays_in_its_room(void) { return on_every_course(spins_in_a_corridor, 6); }

/* In whole pixels, a box is as wide as its corridor. There is no room for a gap. */
static bool fits_exactly(course *level) {
    static const vector floor[] = {{0, 0}, {30, 0}}, ceiling[] = {{0, 1.5}, {30, 1.5}};
    if (level->figure != A_BOX || level->origin.x != 0) {
        return true;
    }
    STEP(lay_course(level, floor, 2, ceiling, 2));
    put_mover(level, (vector){1.375, 0.75});
    for (int frame = 0; frame < 200; frame++) {
        STEP(run_any_frame(level, (vector){0.125, (frame % 3 - 1) * 0.25}));
        REQUIRE(!level->moved.stuck && level->went.x == 0.125 && level->went.y == 0);
    }
    return true;
}

bool a_box_goes_down_a_corridor_of_its_own_width(void) { return on_every_course(fits_exactly, 1); }

/* More rows than the mover holds at once. */
static bool crosses_fine_ground(course *level) {
    vector floor[180];
    for (size_t i = 0; i < COUNT_OF(floor); i++) {
        floor[i] = (vector){(double)i / 64, 0.05 * sin((double)i / 20)};
    }
    if (level->origin.x > 1000) {
        return true;
    }
    STEP(LAY(level, floor));
    see_from_the_side(level, 0, is_round(level) ? 0.1 : 0.05);
    STEP(drop_mover(level, (vector){0.5, 0.1}) && walk_to(level, 2.3, 0.03) &&
         push_for(level, 30, 0.03));
    REQUIRE(level->moved.wall != VOLLEY_NO_ROW && length(level->went) == 0);
    return true;
}

bool movers_cross_finely_divided_ground(void) { return on_every_course(crosses_fine_ground, 3); }
