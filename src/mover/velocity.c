/* The velocity that a mover's contacts allow. */
#include "mover/mover.h"

/* A ledge makes two planes. */
enum { MOST_PLANES = 2 * MOST_CONTACTS };

/* Rows that close on a mover may squeeze it out at up to this many times their speed. */
#define MOST_SQUEEZE 8.0

static double shortfall(half_plane plane, point2 vector) {
    return plane.need - point2_dot(plane.normal, vector);
}

static bool is_allowed(const half_plane *planes, size_t count, point2 vector, double rounding) {
    for (size_t i = 0; i < count; i++) {
        if (shortfall(planes[i], vector) > rounding) {
            return false;
        }
    }
    return true;
}

static double rounding_of(point2 vector, double limit) {
    return 0x1p-40 * (fabs(vector.x) + fabs(vector.y) + limit);
}

/* In a plane, it is the vector itself, or lies on one boundary, or where two cross. */
bool volley_nearest_allowed(const half_plane *planes, size_t count, double limit, point2 *vector) {
    const point2 wanted = *vector;
    const double rounding = rounding_of(wanted, limit);
    if (is_allowed(planes, count, wanted, rounding)) {
        return true;
    }
    double least = (limit + rounding) * (limit + rounding);
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        const half_plane one = planes[i];
        for (size_t j = i; j < count; j++) {
            const half_plane other = planes[j];
            const double sine = point2_cross(one.normal, other.normal);
            if (j > i && fabs(sine) < 0x1p-30) {
                continue;
            }
            const point2 tried =
                j == i
                    ? point2_advance(wanted, one.normal, shortfall(one, wanted))
                    : point2_scale(point2_right(point2_sub(point2_scale(other.normal, one.need),
                                                           point2_scale(one.normal, other.need))),
                                   1 / sine);
            const point2 change = point2_sub(tried, wanted);
            if (point2_dot(change, change) <= least && is_allowed(planes, count, tried, rounding)) {
                least = point2_dot(change, change);
                *vector = tried;
                found = true;
            }
        }
    }
    return found;
}

/* The floors come first. */
typedef struct plane_set {
    size_t floor_count, count;
    half_plane planes[MOST_PLANES];
    double most_need;
} plane_set;

static half_plane plane_of(const mover_contact *contact, point2 normal, point2 carry) {
    return (half_plane){normal, point2_dot(point2_sub(contact->velocity, carry), normal)};
}

static void list_planes(const mover_trip *own, point2 carry, plane_set *set) {
    const mover_state *const now = &own->now;
    set->count = 0;
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->is_active && at->is_floor) {
            set->planes[set->count++] =
                plane_of(at, at->is_ledge ? own->rules.up : at->gap.normal, carry);
        }
    }
    set->floor_count = set->count;
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->is_active && (!at->is_floor || at->is_ledge)) {
            set->planes[set->count++] = plane_of(at, at->gap.normal, carry);
        }
    }
    set->most_need = 0;
    for (size_t i = 0; i < set->count; i++) {
        set->most_need = larger_double(set->most_need, set->planes[i].need);
    }
}

/* Floors act straight up. So a mover keeps its speed across, and never creeps down a slope. */
static point2 lift_by_floors(const plane_set *set, point2 up, point2 wish) {
    const point2 side = point2_right(up);
    const double across = point2_dot(wish, side), wished = point2_dot(wish, up);
    double rise = wished;
    for (const half_plane *at = set->planes; at < set->planes + set->floor_count; at++) {
        rise = larger_double(rise, (at->need - across * point2_dot(at->normal, side)) /
                                       point2_dot(at->normal, up));
    }
    return rise > wished ? point2_advance(point2_scale(side, across), up, rise) : wish;
}

/* A wall takes away the speed across before anything else, so that no push climbs a steep slope. On
 * a floor a ceiling does too. */
static point2 stop_at_walls(const plane_set *set, point2 up, point2 wish) {
    const point2 lifted = lift_by_floors(set, up, wish);
    if (set->count == set->floor_count) {
        return lifted;
    }
    const point2 vertical = point2_scale(up, point2_dot(wish, up));
    const point2 halted = lift_by_floors(set, up, vertical);
    const bool on_floor = !point2_equal(lifted, wish);
    double kept = 1;
    for (const half_plane *at = set->planes + set->floor_count; at < set->planes + set->count;
         at++) {
        const double missing = shortfall(*at, lifted), spare = -shortfall(*at, halted);
        if (missing > 0 && missing > -spare && (on_floor || point2_dot(at->normal, up) >= 0)) {
            kept = smaller_double(kept, larger_double(spare, 0) / (missing + spare));
        }
    }
    return kept < 1
               ? lift_by_floors(set, up, point2_advance(vertical, point2_sub(wish, vertical), kept))
               : lifted;
}

/* In a corner it may reflect several times before it leaves. */
static point2 reflect_off(const plane_set *set, double bounce, point2 velocity) {
    enum { MOST_REFLECTIONS = 32 };
    for (size_t turn = 0; turn < MOST_REFLECTIONS; turn++) {
        const half_plane *hardest = set->planes;
        for (const half_plane *at = hardest + 1; at < set->planes + set->count; at++) {
            hardest = shortfall(*at, velocity) > shortfall(*hardest, velocity) ? at : hardest;
        }
        if (shortfall(*hardest, velocity) <= 0) {
            break;
        }
        velocity =
            point2_advance(velocity, hardest->normal, (1 + bounce) * shortfall(*hardest, velocity));
    }
    return velocity;
}

static bool solve_planes(const mover_rules *rules, const plane_set *set, point2 *velocity) {
    *velocity = rules->bounce > 0           ? reflect_off(set, rules->bounce, *velocity)
                : point2_is_zero(rules->up) ? *velocity
                                            : stop_at_walls(set, rules->up, *velocity);
    const double limit =
        2 * (fabs(velocity->x) + fabs(velocity->y)) + MOST_SQUEEZE * set->most_need;
    return volley_nearest_allowed(set->planes, set->count, limit, velocity);
}

/* As if no row came toward the mover, which always leaves standing still. */
static point2 solve_unpushed(const mover_rules *rules, plane_set *set, point2 wish) {
    for (size_t i = 0; i < set->count; i++) {
        set->planes[i].need = smaller_double(set->planes[i].need, 0);
    }
    set->most_need = 0;
    return solve_planes(rules, set, &wish) ? wish : (point2){0, 0};
}

/* The rows that stood in the way of the wish, as the floors left it. */
static void note_rows_met(mover_trip *own, point2 wish, point2 carry, point2 chosen) {
    mover_state *const now = &own->now;
    const mover_rules *const rules = &own->rules;
    const double rounding = rounding_of(wish, 0);
    /* Two steep sides that meet hold a mover up as a floor would. */
    const bool is_held =
        point2_dot(wish, rules->up) < 0 && fabs(chosen.x) + fabs(chosen.y) <= rounding;
    for (size_t i = now->count; i-- > 0;) {
        const mover_contact *const at = &now->contacts[i];
        if (!at->is_active || shortfall(plane_of(at, at->gap.normal, carry), wish) <= rounding) {
            continue;
        }
        now->last_normal = at->gap.normal;
        if (is_floor_normal(rules, at->gap.normal)) {
            now->prop = rules->bounce > 0 ? at->row : now->prop;
        } else if (is_floor_normal(rules, point2_scale(at->gap.normal, -1))) {
            now->ceiling = at->row;
        } else {
            now->wall = at->row;
            now->prop = is_held && rules->bounce == 0 ? at->row : now->prop;
        }
    }
}

/* A ball that rose from a floor for longer than it fell, within one step, would gain from its
 * caller's gravity and hop for ever. */
static point2 rebound_to_hold(const plane_set *set, point2 wish, point2 rebound, double left) {
    for (const half_plane *at = set->planes; at < set->planes + set->floor_count; at++) {
        const point2 held = point2_scale(at->normal, -shortfall(*at, rebound) * (2 - 1 / left));
        if (left > 0.5 && shortfall(*at, wish) > 0 &&
            is_allowed(set->planes, set->count, point2_sub(rebound, held),
                       rounding_of(rebound, 0))) {
            return held;
        }
    }
    return (point2){0, 0};
}

chosen_velocity volley_choose_velocity(mover_trip *own, point2 wish, point2 carry, double left) {
    const mover_rules *const rules = &own->rules;
    chosen_velocity chosen = {.velocity = point2_add(wish, carry), .unpushed = wish};
    plane_set set;
    list_planes(own, carry, &set);
    if (is_allowed(set.planes, set.count, wish, 0)) {
        return chosen;
    }
    const point2 lifted = rules->bounce == 0 ? lift_by_floors(&set, rules->up, wish) : wish;
    point2 own_share = wish;
    chosen.is_crushed = !solve_planes(rules, &set, &own_share);
    if (rules->bounce > 0 && rules->bounce < 1 && !chosen.is_crushed) {
        chosen.held = rebound_to_hold(&set, wish, own_share, left);
        own_share = point2_sub(own_share, chosen.held);
    }
    chosen.velocity = point2_add(own_share, carry);
    chosen.lift = point2_dot(point2_sub(lifted, wish), rules->up);
    chosen.unpushed = chosen.is_crushed || (set.most_need > 0 && rules->bounce == 0)
                          ? solve_unpushed(rules, &set, wish)
                          : own_share;
    note_rows_met(own, lifted, carry, own_share);
    if (chosen.is_crushed) {
        /* What stands still wins, so it is never pressed through a floor. */
        list_planes(own, (point2){0, 0}, &set);
        chosen.velocity = solve_unpushed(rules, &set, wish);
    }
    return chosen;
}
