/* How far a mover can go in a straight line. */
#include "mover/mover.h"

/* A row that touches is judged over at least this many skins of the way, however slow the mover. */
#define JUDGED_SKINS 64.0

static bool is_heeded(const mover_state *now, uint32_t row) {
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->row == row && at->is_active) {
            return true;
        }
    }
    return false;
}

/* How near a row must come to stop a cast. Where the mover has no room for its gap, that is less.
 */
static double stopping_level(const mover_trip *own) {
    const double skin = own->around.skin, least = own->now.least_distance;
    return least >= skin / 2
               ? 0.375 * skin
               : larger_double(least - skin / 8, least_clear_distance(own) - skin / 16);
}

/* A row that stops the mover does so a whole skin away. */
static void cast_against(const mover_trip *own, const obstacle *from, point2 relative, double level,
                         double horizon, cast_result *found) {
    const surroundings *const around = &own->around;
    const point2 position = own->now.position;
    const bool touches =
        from->near.distance <= TOUCHING_SKINS * around->skin &&
        (!from->is_one_way || volley_lands_on(own, from->offset, from->near.normal));
    if (touches) {
        horizon = larger_double(horizon, JUDGED_SKINS * around->skin /
                                             (fabs(relative.x) + fabs(relative.y)));
    }
    clearance at = from->near;
    const double time = volley_time_to_level(around, from, position, relative, level, horizon, &at);
    if (time > horizon ||
        (from->is_one_way && !touches && !volley_lands_on(own, from->offset, at.normal))) {
        return;
    }
    if (touches) {
        /* It takes the plane that it would meet: at a joint, the nearest point is only a corner. */
        at.distance = from->near.distance;
        const mover_contact contact = volley_contact_with(own, from, at);
        if (!found->is_blocked || comes_first(&contact, &found->blocker, around->skin)) {
            *found = (cast_result){0, true, contact};
        }
        return;
    }
    at = from->near;
    const double earlier =
        volley_time_to_level(around, from, position, relative, around->skin, time, &at);
    const bool stops_there =
        earlier <= time && (!from->is_one_way || volley_lands_on(own, from->offset, at.normal));
    found->time = smaller_double(found->time, stops_there ? earlier : time);
}

/* Takes the obstacle as going straight, and returns for how long that holds. */
static double cast_while_straight(mover_trip *own, obstacle *from, point2 velocity, double level,
                                  double duration, bool is_wanted, cast_result *found) {
    const bool is_ignored = volley_near(own, from) == NULL;
    if (is_ignored && from->turn == 0) {
        return duration;
    }
    if (is_ignored) {
        /* It may come round to face the mover. */
        from->near = volley_clearance(&own->around, from, own->now.position);
    }
    double straight;
    const point2 relative =
        point2_sub(velocity, volley_velocity_of(own, from, velocity, &straight));
    if (is_wanted && !is_ignored && point2_dot(relative, from->near.normal) < 0) {
        cast_against(own, from, relative, level, smaller_double(duration, straight), found);
    }
    return straight;
}

/* A stretch at a time. Only a row that truly comes near ends the leg, so the way does not depend on
 * which far ones the index offers. */
static OUT_OF_LINE void cast_on_turning(mover_trip *own, obstacle *from, point2 velocity,
                                        double level, double duration, double straight,
                                        cast_result *found) {
    surroundings *const around = &own->around;
    const point2 start = own->now.position;
    const double start_time = around->time;
    double time = straight;
    while (time < found->time) {
        own->now.position = point2_advance(start, velocity, time);
        around->time = start_time + time;
        volley_turn_obstacle(around, from);
        from->stamp = 0;
        cast_result later = {.time = (double)INFINITY};
        straight = cast_while_straight(own, from, velocity, level, duration - time, true, &later);
        found->time = smaller_double(found->time, time + later.time);
        time += straight;
    }
    from->stamp = 0;
    own->now.position = start;
    around->time = start_time;
}

void volley_cast_mover(mover_trip *own, point2 velocity, double duration, bool heeds_all,
                       cast_result *found) {
    surroundings *const around = &own->around;
    const double level = stopping_level(own);
    found->time = duration;
    found->is_blocked = false;
    volley_start_pass(around, own->now.position, point2_scale(velocity, duration), (point2){0, 0});
    for (obstacle *from; (from = volley_next_obstacle(around)) != NULL;) {
        if (from->is_piece) {
            continue;
        }
        const bool is_held = is_heeded(&own->now, from->row);
        const double straight =
            cast_while_straight(own, from, velocity, level, duration, heeds_all || !is_held, found);
        if (straight >= found->time) {
            continue;
        }
        if (!is_held) {
            cast_on_turning(own, from, velocity, level, duration, straight, found);
        } else if (!own->now.is_stuck) {
            found->time = straight;
        }
    }
}
