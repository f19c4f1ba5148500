/* Movers and the rows that stop only feet. */
#include "checks.h"
#include "course.h"

/* A platform 2 m up, as a box, a segment or an edge. */
static bool lay_platform(course *level) {
    static const vector floor[] = {{0, 0}, {20, 0}};
    STEP(LAY(level, floor));
    const vector left = in_world(level, (vector){5, 2}), right = in_world(level, (vector){15, 2});
    const vector start = level->y_sign > 0 ? right : left, end = level->y_sign > 0 ? left : right;
    const float ends[] = {(float)start.x, (float)start.y, (float)end.x, (float)end.y};
    volley_shape *const platform =
        add_block(level, (vector){10, 1.875}, (vector){5, 0.125}, (vector){0, 0});
    uint32_t edge = 0;
    if (level->form == AS_SEGMENTS) {
        *platform = volley_capsule(ends[0], ends[1], ends[2], ends[3], 0);
    } else if (level->form == AS_CHAIN) {
        REQUIRE(volley_atlas_add_chain(level->atlas, 2, ends, false, &edge) == VOLLEY_OK);
        *platform = volley_instance(level->atlas, edge, 0, 0, volley_degrees(0));
    }
    platform->layer = ONE_WAY_LAYER;
    return index_course(level);
}

static bool uses_one_way_platforms(course *level) {
    STEP(lay_platform(level));
    see_from_the_side(level, 0.3, 0.3);
    /* With its feet below the top, it passes the end and falls back. */
    put_mover(level, (vector){0, 0});
    put_mover(level, (vector){3, 1.7 + level->half.y});
    STEP(run_frame(level, (vector){4, 0}));
    REQUIRE(fabs(level->went.x - 4) <= level->slack && level->went.y == 0);
    STEP(run_frame(level, (vector){0, -0.1}));
    REQUIRE(fabs(level->went.y + 0.1) <= level->slack && !is_on_floor(level));
    STEP(push_for(level, 60, 0));
    REQUIRE(mover_feet(level) <= level->slack);
    level->next.y = 0.25;
    STEP(push_for(level, 80, 0));
    REQUIRE(fabs(mover_feet(level) - 2) <= level->slack && level->moved.floor == level->level_rows);
    STEP(walk_to(level, 14, 0.1));
    level->mover.mask = ~(uint32_t)ONE_WAY_LAYER;
    STEP(push_for(level, 40, 0));
    REQUIRE(mover_feet(level) <= level->slack);
    return true;
}

bool one_way_platforms_stop_only_feet(void) { return on_every_course(uses_one_way_platforms, 1); }

static bool drops_between_tiles(course *level) {
    static const vector floor[] = {{0, 0}, {20, 0}};
    STEP(LAY(level, floor));
    for (int tile = 5; tile < 8; tile++) {
        add_block(level, (vector){tile + 0.5, 2.9375}, (vector){0.5, 0.0625}, (vector){0, 0})
            ->layer = ONE_WAY_LAYER;
    }
    see_from_the_side(level, 0.3, 0.3);
    STEP(index_course(level) && drop_mover(level, (vector){5.5, 3}) && walk_to(level, 6.75, 0.05));
    level->mover.mask = ~(uint32_t)ONE_WAY_LAYER;
    STEP(run_frame(level, (vector){0, -0.03}));
    level->mover.mask = UINT32_MAX;
    STEP(push_for(level, 40, 0));
    REQUIRE(mover_feet(level) <= level->slack);
    return true;
}

bool one_way_tiles_let_a_mover_through_at_their_joints(void) {
    return on_every_course(drops_between_tiles, 2);
}

static void add_plank(course *level, vector start, vector end) {
    const vector from = in_world(level, start), to = in_world(level, end);
    volley_shape *const plank = &level->rows[level->row_count++];
    *plank = volley_capsule((float)from.x, (float)from.y, (float)to.x, (float)to.y, 0);
    plank->layer = ONE_WAY_LAYER;
}

/* It is inside a shelf while it stands on a joint, and on the top end of a ramp. */
static bool stands_under_a_shelf(course *level) {
    static const vector floor[] = {{0, 0}, {20, 0}};
    STEP(LAY(level, floor));
    add_plank(level, (vector){3, 3}, (vector){6, 3});
    add_plank(level, (vector){6, 3}, (vector){9, 3});
    add_plank(level, (vector){11, 2}, (vector){14, 3});
    add_plank(level, (vector){3, 3.5}, (vector){16, 3.5});
    see_from_the_side(level, 0.3, 0.3);
    STEP(index_course(level));
    for (int x = 6; x <= (level->figure == A_POINT ? 6 : 14); x += 8) {
        put_mover(level, (vector){0, 0});
        put_mover(level, (vector){x, 3.1 + level->half.y});
        STEP(push_for(level, 40, 0));
        REQUIRE(is_on_floor(level) && fabs(mover_feet(level) - 3) <= 0.04 + level->slack);
    }
    return true;
}

bool one_way_rows_hold_a_mover_that_is_inside_another(void) {
    return on_every_course(stands_under_a_shelf, 2);
}

/* Its feet are above the joint, but a corner of them is under the upper plank. */
static bool falls_back_through_a_slope(course *level) {
    static const vector floor[] = {{0, 0}, {20, 0}};
    if (level->figure != A_BOX && level->figure != A_POLYGON) {
        return true;
    }
    STEP(LAY(level, floor));
    add_plank(level, (vector){6, 1}, (vector){10, 3});
    add_plank(level, (vector){10, 3}, (vector){14, 5});
    see_from_the_side(level, 0.3, 0.3);
    put_mover(level, (vector){10.25, 3.875});
    STEP(index_course(level) && push_for(level, 60, 0));
    REQUIRE(mover_feet(level) <= level->slack);
    return true;
}

bool the_joint_of_a_one_way_slope_is_no_floor(void) {
    return on_every_course(falls_back_through_a_slope, 1);
}
