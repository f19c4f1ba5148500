/* Movers among rows that move, and movers that start inside rows. */
#include "checks.h"
#include "course.h"
#include "fields.h"

static const vector still = {0, 0}, falling = {0, -0.008};

static bool lay_hall(course *level, double height) {
    const vector floor[] = {{0, 0}, {40, 0}}, ceiling[] = {{0, height}, {40, height}};
    see_from_the_side(level, 0.2, 0.2);
    return lay_course(level, floor, 2, ceiling, 2);
}

static bool set_going(course *level, volley_shape *block, vector move) {
    const vector way = minus(in_world(level, move), level->origin);
    *block = moving(*block, (float)way.x, (float)way.y);
    return index_course(level);
}

/* The lift may be faster than a fall, and may stop only feet. */
static bool rides_a_lift(course *level) {
    STEP(lay_hall(level, 30));
    volley_shape *const lift = add_block(level, (vector){20, 12}, (vector){3, 0.25}, still);
    lift->layer = one_in(&level->random, 2) ? ONE_WAY_LAYER : 1;
    STEP(index_course(level) && drop_mover(level, (vector){20, 12.25}));
    for (int leg = 0; leg < 8; leg++) {
        const vector move = times(heading(leg * HALF_TURN / 4), 0.25);
        const double pace = leg % 2 == 0 ? 0 : leg % 4 == 1 ? 0.0625 : -0.0625;
        STEP(set_going(level, lift, move));
        for (int frame = 0; frame < 12; frame++) {
            STEP(run_frame(level, (vector){pace, falling.y}));
            REQUIRE(length(minus(level->went, plus(move, (vector){pace, 0}))) <= level->slack);
            REQUIRE(level->moved.floor == level->level_rows &&
                    length(minus(level->next, (vector){pace, 0})) < 1e-6);
        }
    }
    return true;
}

bool movers_ride_lifts(void) { return on_every_course(rides_a_lift, 2); }

/* The lift rises faster than the jump. */
static bool jumps_on_a_lift(course *level) {
    STEP(lay_hall(level, 30));
    volley_shape *const lift = add_block(level, (vector){20, 2}, (vector){3, 0.25}, still);
    STEP(index_course(level) && drop_mover(level, (vector){20, 2.25}) &&
         set_going(level, lift, (vector){0, 0.25}) && run_frame(level, (vector){0, 0.125}));
    REQUIRE(!is_on_floor(level) && fabs(level->next.y - 0.375) < 1e-6);
    STEP(push_for(level, 35, 0));
    for (int frame = 0; frame < 10; frame++) {
        STEP(push_for(level, 1, 0));
        REQUIRE(level->moved.floor == level->level_rows && level->next.y == 0);
    }
    return true;
}

bool a_jump_is_from_the_lift(void) { return on_every_course(jumps_on_a_lift, 3); }

/* It rocks through 15 degrees each way, and must leave the mover where it found it. */
static bool rides_a_seesaw(course *level) {
    STEP(lay_hall(level, 30));
    volley_shape *const plank = add_block(level, (vector){20, 12}, (vector){6, 0.25}, still);
    plank->layer = one_in(&level->random, 2) ? ONE_WAY_LAYER : 1;
    STEP(index_course(level) && drop_mover(level, (vector){23, 12.25}));
    const vector start = mover_place(level);
    for (int frame = 0; frame < 200; frame++) {
        plank->turn = (frame + 25) / 50 % 2 == 0 ? 0.01F : -0.01F;
        STEP(index_course(level) && run_any_frame(level, falling));
        REQUIRE(!level->moved.stuck && is_on_floor(level));
        const volley_shape plank_now = held_still(*plank);
        REQUIRE(!volley_test(&plank_now, &level->mover));
    }
    REQUIRE_THAT(length(minus(mover_place(level), start)) < 0.02 + 4 * level->slack,
                 "it has crept");
    return true;
}

bool movers_ride_turning_floors(void) { return on_every_course(rides_a_seesaw, 4); }

/* The wall is thin and fast, so only a sweep finds it. */
static bool is_pushed_and_crushed(course *level) {
    STEP(lay_hall(level, 6));
    volley_shape *const wall = add_block(level, (vector){3, 3}, (vector){0.0625, 2.995}, still);
    if (level->figure == A_POINT) {
        wall->half_height *= 2;
    }
    STEP(index_course(level) && drop_mover(level, (vector){10, 0}) &&
         set_going(level, wall, (vector){4, 0}));
    for (int frame = 1; frame <= 9; frame++) {
        STEP(run_frame(level, falling));
        const double expected = fmax(10, 3.0625 + 4 * frame + level->half.x);
        REQUIRE(fabs(mover_place(level).x - expected) <= level->slack && is_on_floor(level) &&
                level->next.x == 0);
        REQUIRE((level->moved.wall == level->level_rows) == (frame > 1));
    }
    STEP(set_going(level, wall, (vector){0.125, 0}));
    for (int frame = 0; !level->moved.stuck; frame++) {
        REQUIRE_THAT(frame < 8, "it is not crushed");
        STEP(run_any_frame(level, falling));
        REQUIRE(is_in_the_room(level) && mover_place(level).x + level->half.x < 40);
    }
    REQUIRE(40 - in_metres(level, wall->x - (float)level->origin.x, 0).x - 0.0625 <
            2 * level->half.x + 2 * level->slack);
    return true;
}

bool movers_are_pushed_and_then_crushed(void) { return on_every_course(is_pushed_and_crushed, 2); }

static bool is_pressed(course *level) {
    STEP(lay_hall(level, 20));
    volley_shape *const press = add_block(level, (vector){20, 7.03}, (vector){10, 4}, still);
    STEP(index_course(level) && drop_mover(level, (vector){20, 0}) &&
         set_going(level, press, (vector){0, -0.05}));
    const double height = level->figure == A_TAPER ? 1.375 : 2 * level->half.y;
    for (int frame = 1; frame < 62; frame++) {
        STEP(run_any_frame(level, falling));
        const double room = 3.03 - 0.05 * frame - height;
        REQUIRE(fabs(room) <= 3 * level->slack || level->moved.stuck == (room < 0));
        REQUIRE(fabs(mover_feet(level)) <= level->slack &&
                fabs(mover_place(level).x - 20) <= level->slack);
    }
    STEP(set_going(level, press, (vector){0, 3}) && run_any_frame(level, falling) &&
         run_frame(level, falling));
    REQUIRE(is_on_floor(level));
    return true;
}

bool crushed_movers_stay_on_their_floor(void) { return on_every_course(is_pressed, 2); }

/* A small crate comes down on it, turning. There is a way out to the side, but only by a leap. */
static bool is_squeezed(course *level) {
    if (level->figure != A_BOX && level->figure != A_POLYGON) {
        return true;
    }
    STEP(lay_hall(level, 20));
    volley_shape *const crate = add_block(level, (vector){20, 2.05}, (vector){0.5, 0.5}, still);
    STEP(index_course(level) && drop_mover(level, (vector){10, 0}) &&
         run_frame(level, (vector){10, falling.y}));
    crate->turn = 0.002F;
    STEP(set_going(level, crate, (vector){0, -0.02}));
    for (int frame = 0; frame < 6; frame++) {
        STEP(run_any_frame(level, falling));
        REQUIRE(length(level->went) < 0.1 && mover_feet(level) > 0);
    }
    REQUIRE(level->moved.stuck);
    return true;
}

bool a_squeezed_mover_stays_where_it_is(void) { return on_every_course(is_squeezed, 1); }

/* Lines have no inside, so there the centre starts in the room. */
static bool digs_itself_out(course *level) {
    STEP(lay_hall(level, 20));
    const bool is_filled = level->form == AS_SOLID || level->form == AS_TILES;
    for (int attempt = 0; attempt < 20; attempt++) {
        const double x = attempt % 2 == 0 ? whole_between(&level->random, 5, 30)
                                          : between(&level->random, 5, 30);
        const double y =
            is_filled ? between(&level->random, -0.9, 0.5) : between(&level->random, 0.05, 0.5);
        put_mover(level, (vector){x, y});
        STEP(run_frame(level, still));
        REQUIRE(fabs(mover_place(level).y - fmax(y, level->half.y)) <= level->slack &&
                fabs(level->went.x) <= level->slack);
    }
    put_mover(level, (vector){0.2, 0.25});
    STEP(run_frame(level, still));
    REQUIRE(length(minus(mover_place(level),
                         (vector){fmax(level->half.x, 0.2), fmax(level->half.y, 0.25)})) <= 0.1);
    return true;
}

bool buried_movers_leave_by_the_nearest_side(void) { return on_every_course(digs_itself_out, 1); }

/* A flipper's tip goes many times the ball's width in one frame. */
static bool is_struck(course *level) {
    STEP(lay_hall(level, 30));
    level->how = (volley_mover){.bounce = 1};
    volley_shape *const flipper = add_block(level, (vector){20, 10}, (vector){8, 0.0625}, still);
    flipper->turn = (float)(0.5 * level->y_sign);
    put_mover(level, (vector){26, 12});
    STEP(index_course(level) && run_any_frame(level, still));
    const vector arm = minus(mover_place(level), (vector){20, 10});
    REQUIRE(!level->moved.stuck && level->moved.wall == level->level_rows);
    REQUIRE(cross(heading(0.5), arm) > level->half.x && level->next.y > 4 && level->next.y < 7);
    return true;
}

bool a_flipper_strikes_a_mover(void) { return on_every_course(is_struck, 3); }

/* At the origin, its gap is at its least. */
static bool is_swept_round(course *level) {
    if (level->figure != A_POINT) {
        return true;
    }
    const float x = (float)level->origin.x, y = (float)level->origin.y, unit = (float)level->unit;
    level->rows[level->row_count++] = volley_capsule(x, y, x + 5 * unit, y, unit / 10);
    level->rows[0].turn = (float)(1.4 * level->y_sign);
    put_mover(level, times(heading(between(&level->random, 0.2, 0.6)), 1.75));
    STEP(index_course(level) && run_any_frame(level, still));
    REQUIRE(!level->moved.stuck && cross(heading(1.4), mover_place(level)) > 0.1);
    return true;
}

bool a_fast_flipper_sweeps_a_point_along(void) { return on_every_course(is_swept_round, 1); }

/* They press toward one place, and each sees the others where they were. */
bool a_crowd_of_movers_makes_no_leaps(void) {
    enum { WALKERS = 24 };
    volley_shape crowd[WALKERS];
    dice random = {7};
    for (size_t i = 0; i < WALKERS; i++) {
        const vector place = times(heading((double)i), between(&random, 5, 5.2) + (double)i / 4);
        crowd[i] = volley_circle((float)place.x, (float)place.y, 0.4F);
    }
    const volley_batch movers = volley_shapes(WALKERS, crowd, sizeof *crowd);
    const volley_batch standing = volley_still(movers);
    volley_index *const index = volley_index_create(NULL);
    double longest = 0, furthest = 0;
    bool is_ok = true;
    for (int frame = 0; frame < 600; frame++) {
        volley_moved moved[WALKERS] = {{.stuck = 0}};
        for (volley_shape *at = crowd; at < crowd + WALKERS; at++) {
            const double share = -0.1 / fmax(length(widen(at->x, at->y)), 0.1);
            *at = moving(*at, at->x * (float)share, at->y * (float)share);
        }
        is_ok &=
            volley_index_build(index, &standing, NULL) == VOLLEY_OK &&
            volley_index_move(index, &movers, 0, VOLLEY_SKIP_OWN_ROW, NULL, moved) == VOLLEY_OK;
        furthest = 0;
        for (size_t i = 0; i < WALKERS; i++) {
            translate(&crowd[i], (double)moved[i].move_x, (double)moved[i].move_y);
            longest = fmax(longest, length(widen(moved[i].move_x, moved[i].move_y)));
            furthest = fmax(furthest, length(widen(crowd[i].x, crowd[i].y)));
        }
    }
    volley_index_destroy(index);
    REQUIRE_THAT(is_ok && longest < 0.3 && furthest > 1.7 && furthest < 2.6,
                 "a move of %g, and a crowd that reaches %g", longest, furthest);
    return true;
}

/* The mirror rounds the solid by more than a point's gap. */
bool a_point_rests_against_a_mirrored_solid(void) {
    const float square[] = {4016, 64, 4032, 64, 4032, 80, 4016, 80},
                mirror[] = {-1, 0, 0, 1, 4096, 0};
    volley_atlas *const atlas = volley_atlas_create(NULL);
    volley_index *const index = volley_index_create(NULL);
    const uint32_t *given = NULL;
    size_t count = 0;
    volley_shape rows[5], point = moving(volley_circle(86.5F, 66, 0), -2, 0);
    bool is_ok =
        volley_atlas_add_solid(atlas, 1, &(size_t){4}, square, 0, &given, &count) == VOLLEY_OK &&
        count == COUNT_OF(rows);
    for (size_t i = 0; is_ok && i < count; i++) {
        rows[i] = volley_instance(atlas, given[i], 0, 0, volley_degrees(0));
    }
    for (size_t i = 0; is_ok && i < count; i++) {
        is_ok = volley_atlas_add_transformed(atlas, rows[i].geometry, mirror, &rows[i].geometry) ==
                VOLLEY_OK;
    }
    const volley_batch wall = volley_shapes(count, rows, sizeof *rows), movers = volley_one(&point);
    is_ok = is_ok && volley_index_build(index, &wall, NULL) == VOLLEY_OK;
    for (int frame = 0; is_ok && frame < 8; frame++) {
        volley_moved moved;
        is_ok = volley_index_move(index, &movers, 0, 0, NULL, &moved) == VOLLEY_OK && !moved.stuck;
        point.x += is_ok ? moved.move_x : 0;
    }
    volley_index_destroy(index);
    volley_atlas_destroy(atlas);
    REQUIRE(is_ok && point.x > 80 && point.x < 80.001F);
    return true;
}
