/* Takes a mover along its legs, up a step, and down to the floor. */
#include "mover/mover.h"

/* A mover that needs more legs than this stops short. */
enum { MOST_LEGS = 512 };
/* One to start, and one in case a turning row has cut into it. */
enum { MOST_ESCAPES = 2 };

/* Goes straight until something stops it, once the step is over. Returns the share that it went. */
static double go_straight(mover_trip *own, point2 way) {
    cast_result found;
    volley_cast_mover(own, way, 1, true, &found);
    own->now.position = point2_advance(own->now.position, way, found.time);
    volley_settle(own, (point2){0, 0}, false);
    return found.time;
}

/* ---- Sliding ---- */

/* The floor that it is not leaving, or NULL. */
static const mover_contact *floor_under(const mover_trip *own, point2 wish) {
    const mover_state *const now = &own->now;
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->is_floor && (point2_dot(wish, own->rules.up) <= 0 ||
                             (!at->is_ledge && point2_dot(wish, at->gap.normal) <= 0))) {
            return at;
        }
    }
    return NULL;
}

/* Rounding may have lifted it just off one, and at so steep a normal no drop would regain it. */
static bool is_by_ledge(const mover_state *now) {
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->is_ledge) {
            return true;
        }
    }
    return false;
}

typedef struct slide_result {
    point2 next;
    point2 lost; /* of the wish */
    double lift; /* what floors added to it along up */
    bool ends_lifted;
} slide_result;

/* Adds the rows that touch and would stop it to the contacts, until it can set off. */
static chosen_velocity plan_leg(mover_trip *own, point2 wish, point2 carry, double left,
                                double *time) {
    mover_state *const now = &own->now;
    volley_turn_aside(own, wish);
    for (;;) {
        chosen_velocity chosen = volley_choose_velocity(own, wish, carry, left);
        cast_result found;
        volley_cast_mover(own, chosen.velocity, left, false, &found);
        *time = found.time;
        if (!found.is_blocked) {
            return chosen;
        }
        if (now->count == MOST_CONTACTS) {
            *time = left;
            return (chosen_velocity){.is_crushed = chosen.is_crushed};
        }
        now->contacts[now->count++] = found.blocker;
    }
}

/* Following a slope down at once costs much less than leaving it and snapping back. */
static point2 down_the_slope(const mover_trip *own, const mover_contact *floor, point2 wish,
                             double snap) {
    if (snap == 0 || floor == NULL || floor->is_ledge || floor->gap.at_corner) {
        return wish;
    }
    const point2 normal = floor->gap.normal, up = own->rules.up;
    const double drop = point2_dot(wish, normal) / point2_dot(up, normal);
    return drop > 0 && drop <= snap ? point2_advance(wish, up, -drop) : wish;
}

/* The rows move with it if the step is not over. It has settled before, and has after. */
static slide_result slide(mover_trip *own, point2 wish, double snap) {
    surroundings *const around = &own->around;
    mover_state *const now = &own->now;
    const bool rows_move = around->time < 1 && (around->set.all->traits & (HAS_MOTION | HAS_TURN));
    slide_result result = {.next = wish};
    point2 carry = {0, 0}, held = {0, 0};
    double left = 1;
    for (size_t leg = 1; left > 0; leg++) {
        const mover_contact *const floor = own->rules.bounce == 0 ? floor_under(own, wish) : NULL;
        carry = floor != NULL ? floor->velocity : carry;
        now->prop = own->rules.bounce > 0 ? now->prop : VOLLEY_NO_ROW;
        double time;
        const chosen_velocity chosen =
            plan_leg(own, down_the_slope(own, floor, wish, snap), carry, left, &time);
        now->position = point2_advance(now->position, chosen.velocity, time);
        now->was_crushed |= chosen.is_crushed;
        now->escapes_left = chosen.is_crushed ? 0 : now->escapes_left;
        held = now->ceiling == VOLLEY_NO_ROW ? point2_add(held, chosen.held) : chosen.held;
        result.next = point2_add(chosen.unpushed, held);
        result.ends_lifted = chosen.lift > 0;
        result.lost = point2_advance(result.lost, point2_sub(wish, chosen.unpushed), time);
        result.lift += chosen.lift * time;
        wish = own->rules.bounce > 0 ? chosen.unpushed : wish;
        left = leg < MOST_LEGS ? left - time : 0;
        around->time = rows_move ? 1 - left : 1;
        if (rows_move || !point2_is_zero(chosen.velocity)) {
            volley_settle(own, point2_scale(chosen.velocity, left), false);
        }
    }
    return result;
}

/* ---- Walking ---- */

static void copy_state(mover_state *to, const mover_state *from) {
    memcpy(to, from, offsetof(mover_state, contacts) + from->count * sizeof *from->contacts);
}

static void go_back(mover_trip *own, const mover_state *before) {
    copy_state(&own->now, before);
    own->stamp++;
}

/* Up, across and down again. It stands only if it has gained, on a floor that is low enough. */
static OUT_OF_LINE void try_step(mover_trip *own, double across, slide_result *result) {
    const mover_rules *const rules = &own->rules;
    const double skin = own->around.skin;
    const point2 side = point2_scale(point2_right(rules->up), across > 0 ? 1 : -1);
    const double highest = volley_height_against(own, rules->up) + rules->step + skin;
    mover_state before;
    copy_state(&before, &own->now);
    own->now.wall = VOLLEY_NO_ROW;
    const double rise =
        (rules->step + skin) * go_straight(own, point2_scale(rules->up, rules->step + skin));
    /* Far enough to be over the brink, however slowly it walks. */
    const slide_result onward =
        slide(own, point2_scale(side, larger_double(fabs(across), 3 * skin)), 0);
    const double gain = point2_dot(point2_sub(own->now.position, before.position), side);
    go_straight(own, point2_scale(rules->up, -(rise + rules->snap + 2 * skin)));
    const mover_contact *const floor = floor_under(own, (point2){0, 0});
    if (floor == NULL || own->now.is_stuck || gain < 2 * skin ||
        (floor->is_ledge ? floor->brink : volley_height_against(own, floor->gap.normal)) >
            highest) {
        go_back(own, &before);
    } else if (point2_dot(onward.next, side) > 0) {
        result->next = own->wish;
    }
}

static OUT_OF_LINE void try_snap(mover_trip *own, double drop) {
    mover_state before;
    copy_state(&before, &own->now);
    go_straight(own, point2_scale(own->rules.up, -(drop + own->around.skin)));
    if (floor_under(own, (point2){0, 0}) == NULL || own->now.is_stuck) {
        go_back(own, &before);
    }
}

static void follow_floor(mover_trip *own, slide_result *result) {
    const mover_rules *const rules = &own->rules;
    const point2 side = point2_right(rules->up);
    const double across = point2_dot(result->lost, side);
    if (rules->step > 0 && own->now.wall != VOLLEY_NO_ROW &&
        across * point2_dot(own->wish, side) > 0) {
        try_step(own, across, result);
    }
    /* What the floor held back of its fall takes it over a crest. */
    const double drop = larger_double(rules->snap, result->lift);
    if (drop > 0 && floor_under(own, own->wish) == NULL) {
        try_snap(own, drop);
    }
}

/* A jump is from the floor, so one that rises adds its own speed. */
static void add_rise_of_floor(mover_trip *own) {
    const mover_contact *const floor = floor_under(own, (point2){0, 0});
    const double rise = floor != NULL ? point2_dot(floor->velocity, own->rules.up) : 0;
    own->wish = point2_advance(own->wish, own->rules.up, larger_double(rise, 0));
}

/* An overlap's normal may be any, so one that it began stuck in cannot keep it on its own side. */
static OUT_OF_LINE void keep_centre_clear(mover_trip *own, point2 start) {
    const point2 end = own->now.position;
    bool starts_inside = false;
    own->now.position = start;
    if (volley_centre_crosses(own, point2_sub(end, start), &starts_inside)) {
        own->now.is_stuck = true;
        volley_sense(own, (point2){0, 0}, false);
    } else {
        own->now.position = end;
    }
}

volley_moved volley_move_one(mover_trip *own) {
    const mover_rules *const rules = &own->rules;
    mover_state *const now = &own->now;
    now->position = now->last_normal = (point2){0, 0};
    now->was_crushed = false;
    now->escapes_left = MOST_ESCAPES;
    now->wall = now->ceiling = now->prop = VOLLEY_NO_ROW;
    volley_settle(own, own->wish, true);
    const point2 start = now->position;
    const bool began_stuck = now->is_stuck;
    if (rules->bounce == 0) {
        (point2_dot(own->wish, rules->up) > 0 ? add_rise_of_floor : volley_regain_floor)(own);
    }
    const double rise = point2_dot(own->wish, rules->up);
    const bool walks = rules->bounce == 0 && rise <= 0 &&
                       (floor_under(own, own->wish) != NULL || is_by_ledge(now));
    slide_result result = slide(own, own->wish, walks ? rules->snap : 0);
    if (walks && !now->is_stuck) {
        follow_floor(own, &result);
    }
    if (began_stuck) {
        keep_centre_clear(own, start);
    }
    const point2 leaving = rules->bounce > 0 ? result.next : own->wish;
    const mover_contact *const floor =
        floor_under(own, result.ends_lifted ? (point2){0, 0} : leaving);
    point2 normal = now->prop != VOLLEY_NO_ROW && rules->bounce == 0 ? rules->up : now->last_normal;
    if (floor != NULL) {
        normal = floor->is_ledge ? rules->up : floor->gap.normal;
    }
    if (rules->bounce == 0) {
        /* A slope gives no speed up, or the mover would fly off its top, and a floor leaves none.
         */
        const double planned = point2_dot(result.next, rules->up);
        const double kept =
            floor != NULL ? 0
                          : clamp_double(planned, walks ? rise : planned, larger_double(rise, 0));
        result.next = point2_advance(result.next, rules->up, kept - planned);
    }
    /* What crushes a thin mover passes over it, and leaves no overlap. */
    const bool is_stuck = now->is_stuck || (now->was_crushed && least_clear_distance(own) > 0);
    return (volley_moved){(float)now->position.x + 0,
                          (float)now->position.y + 0,
                          (float)result.next.x + 0,
                          (float)result.next.y + 0,
                          (float)normal.x + 0,
                          (float)normal.y + 0,
                          floor != NULL ? floor->row : now->prop,
                          now->wall,
                          now->ceiling,
                          is_stuck};
}
