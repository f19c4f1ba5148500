/* Takes a mover out of what it overlaps, or is too near. */
#include "atlas/solids/sides.h"
#include "mover/mover.h"

/* Overlaps up to this share of its inradius are pushed out of, which cannot take its centre across
 * anything. A push or an escape may be this many times the depth, as it must be in a wedge. */
#define SHALLOW_SHARE 0.3
#define MOST_LEVERAGE 4.0

static const mover_contact *deepest_contact(const mover_state *now) {
    const mover_contact *deepest = now->contacts;
    for (const mover_contact *at = deepest + 1; at < now->contacts + now->count; at++) {
        deepest = at->gap.distance < deepest->gap.distance ? at : deepest;
    }
    return deepest;
}

/* Opens the deepest contact to a gap, and keeps those that are clear so. Other overlaps wait, since
 * most are the buried sides of tiles, which go with the deepest. */
static bool push_to_gap(mover_trip *own, double gap) {
    mover_state *const now = &own->now;
    const mover_contact *const deepest = deepest_contact(now);
    const double need = gap - deepest->gap.distance;
    half_plane planes[MOST_CONTACTS];
    size_t count = 0;
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        const double distance = at->gap.distance;
        if (at == deepest || distance >= -own->around.skin / 2) {
            const double wanted = distance < gap / 2 ? gap : smaller_double(distance, 0.6 * gap);
            planes[count++] = (half_plane){at->gap.normal, wanted - distance};
        }
    }
    /* Straight up from a floor, or it would creep. */
    const point2 up = own->rules.up, normal = deepest->gap.normal;
    const double rise = point2_dot(normal, up);
    point2 push = deepest->is_floor && rise > 0.5 ? point2_scale(up, need / rise)
                                                  : point2_scale(normal, need);
    if (!volley_nearest_allowed(planes, count, MOST_LEVERAGE * need, &push)) {
        return false;
    }
    now->position = point2_add(now->position, push);
    return true;
}

/* ---- Deep overlaps: the shortest way out, of several directions ---- */

/* How far along a direction the mover has left one obstacle, or past limit. */
static double leave_obstacle(const surroundings *around, const obstacle *from, point2 position,
                             point2 direction, double depth, double limit) {
    double far = depth + 2 * around->skin;
    clearance at = volley_clearance(around, from, point2_advance(position, direction, far));
    while (at.distance <= around->skin || point2_dot(at.normal, direction) <= 0) {
        if (far > limit) {
            return far;
        }
        far *= 2;
        at = volley_clearance(around, from, point2_advance(position, direction, far));
    }
    const double back = volley_time_to_level(around, from, point2_advance(position, direction, far),
                                             point2_scale(direction, -1), around->skin, far, &at);
    return back < far ? far - back : far;
}

/* From a distance on, how far along a direction the mover is clear of everything, or infinity if
 * that is past limit. */
static double march_out(mover_trip *own, point2 direction, double distance, double limit) {
    enum { MOST_HOPS = 256 };
    surroundings *const around = &own->around;
    const double clear = least_clear_distance(own);
    use_body(around, &own->body, true);
    for (size_t hop = 0; hop < MOST_HOPS && distance <= limit; hop++) {
        const point2 position = point2_advance(own->now.position, direction, distance);
        double further = 0;
        volley_start_pass(around, position, (point2){0, 0}, (point2){0, 0});
        for (const obstacle *from; (from = volley_next_obstacle(around)) != NULL;) {
            const double gap = from->is_one_way || faces_away(around, from, position)
                                   ? clear
                                   : volley_clearance(around, from, position).distance;
            if (gap < clear) {
                further = larger_double(further, leave_obstacle(around, from, position, direction,
                                                                fabs(gap), limit - distance));
            }
        }
        if (further == 0) {
            return distance;
        }
        distance += further;
    }
    return (double)INFINITY;
}

bool volley_centre_crosses(mover_trip *own, point2 way, bool *starts_inside) {
    surroundings *const around = &own->around;
    const point2 position = own->now.position;
    point2 centre = own->body.centre;
    const mover_body point = {
        .core = {.count = 1, .corners = &centre}, .centre = centre, .bounds = {centre, centre}};
    bool crosses = false;
    use_body(around, &point, false);
    volley_start_pass(around, position, way, (point2){0, 0});
    for (const obstacle *from; (from = volley_next_obstacle(around)) != NULL;) {
        if (!from->is_piece && !from->is_one_way && !faces_away(around, from, position)) {
            clearance at = volley_clearance(around, from, position);
            const bool is_inside = at.distance <= around->skin / 8;
            *starts_inside |= is_inside;
            crosses |= !is_inside && volley_time_to_level(around, from, position, way,
                                                          around->skin / 4, 1, &at) <= 1;
        }
    }
    use_body(around, &own->body, false);
    return crosses;
}

/* Of the solids that hold the centre, the way out of the deepest. */
static way_out way_out_of_solids(mover_trip *own, bool *is_moving) {
    surroundings *const around = &own->around;
    const point2 centre = point2_add(own->now.position, own->body.centre);
    way_out longest = {.distance = -1};
    volley_start_pass(around, own->now.position, (point2){0, 0}, (point2){0, 0});
    for (const obstacle *from; (from = volley_next_obstacle(around)) != NULL;) {
        volley_shape row;
        volley_read_obstacle(around, from->offset, &row);
        const point2 rotation = point2_of(row.cos, row.sin);
        if (from->is_piece && !from->is_one_way &&
            volley_piece_holds(entry_of(row.atlas, row.geometry), from->pivot, rotation, centre)) {
            const way_out found =
                volley_way_out(entry_of(row.atlas, row.geometry), from->pivot, rotation, centre);
            longest = found.distance > longest.distance ? found : longest;
            *is_moving |= from->turn != 0 || !point2_is_zero(from->move);
        }
    }
    return longest;
}

/* The best way so far that takes the centre through nothing, and the best of any. */
typedef struct escape_search {
    point2 ways[2];
    double lengths[2];
    bool is_buried, is_crushed;
} escape_search;

static void try_direction(mover_trip *own, escape_search *best, point2 direction, double from) {
    const double limit = larger_double(best->lengths[0], best->lengths[1]);
    const double length = march_out(own, direction, from, limit);
    if (length <= limit) {
        const point2 way = point2_scale(direction, length);
        /* An earlier direction wins a tie, whatever the rounding. */
        const double rank = length + own->around.skin / 8;
        if (rank < best->lengths[0] && !volley_centre_crosses(own, way, &best->is_buried)) {
            best->ways[0] = way;
            best->lengths[0] = length;
            best->lengths[1] = 0;
        } else if (rank < best->lengths[1]) {
            best->ways[1] = way;
            best->lengths[1] = length;
        }
    }
}

/* Only a mover whose centre is buried may go through rows, and not one that a moving row crushes.
 */
static OUT_OF_LINE bool escape(mover_trip *own, bool is_start) {
    mover_state *const now = &own->now;
    if (now->escapes_left == 0) {
        return false;
    }
    escape_search best = {.is_buried = now->is_buried, .is_crushed = !is_start};
    const way_out solid = now->is_buried ? way_out_of_solids(own, &best.is_crushed) : (way_out){0};
    half_plane planes[MOST_CONTACTS];
    size_t count = 0;
    for (const mover_contact *at = now->contacts; at < now->contacts + now->count; at++) {
        if (at->gap.distance < own->around.skin) {
            planes[count++] = (half_plane){at->gap.normal, own->around.skin - at->gap.distance};
            best.is_crushed |= !point2_is_zero(at->velocity);
        }
    }
    const double depth = larger_double(now->is_buried ? solid.distance + 2 * own->body.size : 0,
                                       -now->least_distance) +
                         own->around.skin + own->body.margin;
    volley_centre_crosses(own, (point2){0, 0}, &best.is_buried);
    /* Among other movers, the room that it would leap to may be taken in the same step. */
    const bool may_leap = !best.is_crushed && own->around.own_row == VOLLEY_NO_ROW;
    best.lengths[0] = MOST_LEVERAGE * depth + (may_leap ? 2 * own->body.size : 0);
    best.lengths[1] = best.is_buried && !best.is_crushed ? 4 * (double)NUMBER_LIMIT : 0;
    if (now->is_buried) {
        try_direction(own, &best, solid.normal, solid.distance);
    }
    const point2 up = point2_is_zero(own->rules.up) ? (point2){1, 0} : own->rules.up;
    point2 direction = up, corner = {0, 0};
    for (size_t i = 0; i < 8; i++) {
        try_direction(own, &best, direction, 0);
        direction =
            i == 3 ? point2_direction(point2_add(up, point2_left(up))) : point2_left(direction);
    }
    for (size_t i = 0; i < count; i++) {
        try_direction(own, &best, planes[i].normal, 0);
    }
    if (count > 1 && volley_nearest_allowed(planes, count, best.lengths[0], &corner)) {
        try_direction(own, &best, point2_direction(corner), 0);
    }
    use_body(&own->around, &own->body, false);
    const point2 way = point2_is_zero(best.ways[0]) ? best.ways[1] : best.ways[0];
    now->position = point2_add(now->position, way);
    now->escapes_left = point2_is_zero(way) ? 0 : now->escapes_left - 1;
    return !point2_is_zero(way);
}

/* Where the full gap does not fit, it takes less. Returns whether it moved. */
static bool push_out(mover_trip *own) {
    const double skin = own->around.skin, least = own->now.least_distance;
    if (own->now.is_buried ||
        -least > larger_double(skin, SHALLOW_SHARE * volley_inradius(&own->body))) {
        return false;
    }
    return push_to_gap(own, skin) || (least < skin / 8 && push_to_gap(own, skin / 4)) ||
           (least < -skin / 8 && push_to_gap(own, 0));
}

void volley_settle(mover_trip *own, point2 ahead, bool is_start) {
    enum { MOST_PUSHES = 8 };
    mover_state *const now = &own->now;
    const point2 start = now->position;
    now->is_stuck = false;
    volley_sense(own, ahead, is_start);
    for (size_t push = 0; now->is_buried || now->least_distance < own->around.skin / 2; push++) {
        if (push >= MOST_PUSHES || !push_out(own)) {
            if (!now->is_buried && now->least_distance >= least_clear_distance(own)) {
                return;
            }
            if (!escape(own, is_start)) {
                /* The pushes only took it into something else, such as the ground. */
                now->position = start;
                now->is_stuck = true;
                volley_sense(own, ahead, is_start);
                return;
            }
        }
        volley_sense(own, ahead, is_start);
    }
}

void volley_regain_floor(mover_trip *own) {
    mover_state *const now = &own->now;
    const double skin = own->around.skin;
    half_plane planes[MOST_CONTACTS];
    double drop = (double)INFINITY;
    for (size_t i = 0; i < now->count; i++) {
        const clearance gap = now->contacts[i].gap;
        if (now->contacts[i].is_floor) {
            return;
        }
        planes[i] = (half_plane){gap.normal, smaller_double(0.6 * skin - gap.distance, 0)};
        if (gap.distance <= 2 * TOUCHING_SKINS * skin && is_floor_normal(&own->rules, gap.normal)) {
            drop =
                smaller_double(drop, (gap.distance - skin) / point2_dot(gap.normal, own->rules.up));
        }
    }
    point2 way = point2_scale(own->rules.up, -smaller_double(drop, NEAR_SKINS * skin));
    if (drop < NEAR_SKINS * skin / 2 && volley_nearest_allowed(planes, now->count, 0, &way)) {
        now->position = point2_add(now->position, way);
        volley_sense(own, own->wish, false);
    }
}
