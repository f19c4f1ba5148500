/* What a mover touches, and which of that it can stand on. */
#include "atlas/solids/sides.h"
#include "mover/mover.h"

double volley_inradius(const mover_body *body) {
    const convex *const core = &body->core;
    if (core->form == OVAL) {
        return smaller_double(point2_length(core->axes[0]), point2_length(core->axes[1]));
    }
    double least = core->count > 2 ? (double)INFINITY : 0;
    for (size_t i = 0; core->count > 2 && i < core->count; i++) {
        const point2 face = point2_sub(core->corners[(i + 1) % core->count], core->corners[i]);
        least = smaller_double(least, point2_cross(point2_direction(face),
                                                   point2_sub(body->centre, core->corners[i])));
    }
    return least + (core->radius + radius_at(core, 1)) / 2;
}

const clearance *volley_near(mover_trip *own, obstacle *from) {
    const surroundings *const around = &own->around;
    if (from->is_piece || faces_away(around, from, own->now.position)) {
        return NULL;
    }
    if (from->stamp != own->stamp) {
        from->stamp = own->stamp;
        from->near = volley_clearance(around, from, own->now.position);
    }
    if (!from->is_one_way || from->near.distance >= -around->skin) {
        return &from->near;
    }
    const bool has_cut_in = from->turn != 0 && from->near.distance >= -own->give &&
                            is_floor_normal(&own->rules, from->near.normal);
    own->is_dropping |= has_cut_in && around->time == 0;
    return has_cut_in && !own->is_dropping ? &from->near : NULL;
}

/* A turn counts as a straight move for as long as that errs by no more than a push can mend. */
point2 volley_velocity_of(const mover_trip *own, const obstacle *from, point2 own_velocity,
                          double *duration) {
    enum { MOST_STRETCHES = 256 };
    const surroundings *const around = &own->around;
    *duration = 1;
    if (from->turn == 0 || around->time >= 1) {
        return around->time < 1 ? from->move : (point2){0, 0};
    }
    const point2 arm = point2_sub(point2_add(own->now.position, own->body.centre),
                                  point2_advance(from->pivot, from->move, around->time));
    const double rate = fabs(from->turn), radius = point2_length(arm);
    const double speed = point2_length(point2_sub(own_velocity, from->move));
    const double error = larger_double(volley_inradius(&own->body) / 8, around->skin / 8);
    const double straight =
        smaller_double(error / (rate * own->body.size + DBL_MIN),
                       sqrt(error / (rate * (rate * radius + 2 * speed) + DBL_MIN)));
    const double clear = (from->near.distance - around->skin) /
                         (speed + rate * (radius + speed + 2 * own->body.size) + DBL_MIN);
    *duration = clamp_double(larger_double(straight, clear), 1.0 / MOST_STRETCHES, 1);
    const double span = smaller_double(*duration, 1 - around->time);
    const point2 turned = point2_rotate(arm, point2_direction(point2_rotation(from->turn * span)));
    /* Where the shortest stretch errs by more, the row pushes that much harder. */
    const double excess =
        larger_double(straight, clear) < span
            ? rate * span * (rate * radius + 2 * speed + own->body.size / span) - error / span
            : 0;
    return point2_advance(point2_advance(from->move, point2_sub(turned, arm), 1 / span),
                          from->near.normal,
                          volley_inradius(&own->body) > around->skin ? 0 : excess);
}

double volley_height_against(const mover_trip *own, point2 normal) {
    const point2 point = volley_convex_support(&own->body.core, point2_scale(normal, -1));
    return point2_dot(point2_add(own->now.position, point), own->rules.up);
}

/* Whether the surface beyond a row's corner, on the side that is further up, is a floor. */
static bool leads_to_floor(const mover_trip *own, const volley_shape *row, const convex *shape,
                           size_t corner, bool forward) {
    if (shape->count == 1 || shape->form == TWO_DISCS) {
        return true;
    }
    const size_t other = (corner + (forward ? 1 : shape->count - 1)) % shape->count;
    point2 face =
        point2_scale(point2_sub(shape->corners[other], shape->corners[corner]), forward ? 1 : -1);
    if (family_of_key(key_of_shape(row)) == EDGES && corner == forward) {
        const point2 beyond = volley_neighbour_of(entry_of(row->atlas, row->geometry),
                                                  point2_scale(face, -1), forward);
        face = point2_is_zero(beyond) ? face : beyond;
    }
    return is_floor_normal(&own->rules, point2_right(point2_direction(face)));
}

/* A round mover meets the corner of a stair with a steep normal, and any mover a low bevel. It
 * stands there if a floor begins within its step. */
static OUT_OF_LINE void look_for_ledge(const mover_trip *own, mover_contact *contact) {
    const surroundings *const around = &own->around;
    const mover_rules *const rules = &own->rules;
    volley_shape row;
    point2 corners[VOLLEY_MAX_CORNERS];
    volley_read_obstacle(around, contact->offset, &row);
    const convex shape = volley_turned_row(around, &row, corners);
    const bool forward = point2_cross(contact->gap.normal, rules->up) > 0;
    const point2 steepest =
        point2_rotate(rules->up, (point2){rules->least_floor.x,
                                          forward ? -rules->least_floor.y : rules->least_floor.y});
    const point2 brink = point2_advance(volley_convex_support(&shape, steepest),
                                        point2_of(row.move_x, row.move_y), around->time);
    contact->brink = point2_dot(brink, rules->up);
    const double slack = 2 * around->skin + own->body.margin + (double)row.margin;
    const bool is_touched =
        contact->brink <= volley_height_against(own, contact->gap.normal) + slack;
    const double limit = is_touched ? larger_double(rules->step, rules->snap) : rules->step;
    contact->is_ledge =
        contact->brink - volley_height_against(own, rules->up) <= limit &&
        leads_to_floor(own, &row, &shape, volley_leading_corner(&shape, steepest), forward);
}

mover_contact volley_contact_with(const mover_trip *own, const obstacle *from, clearance gap) {
    const mover_rules *const rules = &own->rules;
    double duration;
    mover_contact contact = {.gap = gap,
                             .velocity = volley_velocity_of(own, from, own->wish, &duration),
                             .offset = from->offset,
                             .row = from->row,
                             .is_one_way = from->is_one_way};
    if (gap.distance <= LEDGE_SKINS * own->around.skin) {
        const bool is_level = is_floor_normal(rules, gap.normal);
        if (!is_level && rules->step + rules->snap > 0 && rules->bounce == 0 &&
            point2_dot(gap.normal, rules->up) > 0x1p-10) {
            look_for_ledge(own, &contact);
        }
        contact.is_active = gap.distance <= TOUCHING_SKINS * own->around.skin;
        contact.is_floor = contact.is_active && (is_level || contact.is_ledge);
    }
    return contact;
}

static void insert_contact(mover_state *now, const mover_contact *contact, double skin) {
    size_t place = now->count;
    for (; place > 0 && comes_first(contact, &now->contacts[place - 1], skin); place--) {
        now->contacts[place] = now->contacts[place - 1];
    }
    now->contacts[place] = *contact;
    now->count += now->count < SENSED_CONTACTS;
}

/* A contact that lies on or under the plane of a nearer one is a ghost, such as the corner of the
 * next tile, or is slight enough to be left to the cast. */
static bool is_hidden_by(const mover_contact *far, mover_contact *near, double skin) {
    const double cosine = point2_dot(far->gap.normal, near->gap.normal);
    if (cosine < 0.25 || far->gap.distance * cosine < near->gap.distance - skin / 8) {
        return false;
    }
    if (far->is_ledge && !near->is_floor && cosine > 0.999) {
        near->is_ledge = true;
        near->is_floor = far->is_floor;
        near->brink = far->brink;
    }
    return true;
}

static void drop_passed_platforms(mover_trip *own) {
    mover_state *const now = &own->now;
    size_t kept = 0;
    now->least_distance = (double)INFINITY;
    for (size_t i = 0; i < now->count; i++) {
        const mover_contact *const contact = &now->contacts[i];
        if (!contact->is_one_way || volley_lands_on(own, contact->offset, contact->gap.normal)) {
            now->least_distance = smaller_double(now->least_distance, contact->gap.distance);
            if (kept++ != i) {
                now->contacts[kept - 1] = *contact;
            }
        }
    }
    now->count = kept;
}

static void drop_ghosts(mover_state *now, double skin) {
    size_t kept = 0;
    for (size_t i = 0; i < now->count; i++) {
        mover_contact *const contact = &now->contacts[i];
        bool is_hidden = false;
        for (size_t j = 0; j < kept && !is_hidden; j++) {
            is_hidden = is_hidden_by(contact, &now->contacts[j], skin);
        }
        /* With no gap to keep, a corner's normal tells nothing. */
        if (now->least_distance < skin / 4 && contact->gap.at_corner) {
            contact->is_active = false;
            contact->is_floor &= contact->gap.distance > skin / 4;
        }
        if (!is_hidden && kept++ != i) {
            now->contacts[kept - 1] = *contact;
        }
    }
    now->count = kept;
}

/* A piece reaches a rounding past the edges, which a point may be resting on. */
static bool holds_centre(const mover_trip *own, const obstacle *piece) {
    volley_shape row;
    volley_read_obstacle(&own->around, piece->offset, &row);
    const atlas_entry *const entry = entry_of(row.atlas, row.geometry);
    const point2 rotation = point2_of(row.cos, row.sin);
    const point2 centre = point2_add(own->now.position, own->body.centre);
    return !piece->is_one_way && volley_piece_holds(entry, piece->pivot, rotation, centre) &&
           (volley_inradius(&own->body) > own->around.skin ||
            volley_way_out(entry, piece->pivot, rotation, centre).is_deep);
}

void volley_sense(mover_trip *own, point2 ahead, bool in_solids) {
    surroundings *const around = &own->around;
    mover_state *const now = &own->now;
    own->stamp++;
    now->count = now->passed_count = 0;
    now->is_buried = false;
    volley_start_pass(around, now->position, (point2){0, 0}, ahead);
    for (obstacle *from; (from = volley_next_obstacle(around)) != NULL;) {
        const clearance *const gap = volley_near(own, from);
        if (gap == NULL) {
            now->is_buried |= in_solids && from->is_piece && holds_centre(own, from);
            if (from->is_one_way && from->stamp == own->stamp && now->passed_count < MOST_PASSED) {
                now->passed[now->passed_count++] = from->offset;
            }
        } else if (gap->distance <= NEAR_SKINS * around->skin &&
                   (!from->is_one_way || is_floor_normal(&own->rules, gap->normal))) {
            const mover_contact contact = volley_contact_with(own, from, *gap);
            insert_contact(now, &contact, around->skin);
        }
    }
    drop_passed_platforms(own);
    drop_ghosts(now, around->skin);
}
