/* One mover on its way. It goes in straight legs: it senses what it touches, chooses a velocity
 * that those contacts allow, and casts along that to the next contact.
 *
 * Its gap is the skin, but it rests anywhere from half of that to one and a half, so rounding never
 * sets it moving. Only a row that would come nearer than that stops a cast, so no joint does. */
#ifndef VOLLEY_MOVER_MOVER_H
#define VOLLEY_MOVER_MOVER_H

#include "mover/obstacles.h"

typedef struct mover_rules {
    point2 up;          /* unit, or zero */
    point2 least_floor; /* the turn from up to the steepest floor's normal */
    double step, snap, bounce;
} mover_rules;

typedef struct mover_contact {
    clearance gap;
    point2 velocity; /* of the row, where the mover is */
    size_t offset;
    uint32_t row;
    bool is_active; /* it limits the velocity */
    bool is_one_way, is_floor;
    bool is_ledge; /* the brink of a floor, with a steeper normal; a floor if it touches */
    double brink;  /* a ledge's height along up */
} mover_contact;

enum { SENSED_CONTACTS = 8, MOST_CONTACTS = 12, MOST_PASSED = 8 };

/* All that an attempt, such as a step up, changes. */
typedef struct mover_state {
    point2 position;
    double least_distance;
    bool is_buried; /* its centre is in a solid */
    bool is_stuck;
    bool was_crushed; /* at some time, no velocity cleared the rows that move */
    size_t escapes_left;
    uint32_t wall, ceiling; /* the last that it met */
    uint32_t prop;          /* a floor that it bounced off, or a steep side that holds it up */
    point2 last_normal;
    size_t passed_count;
    size_t passed[MOST_PASSED]; /* the offsets of the one-way rows that it is inside */
    size_t count;
    mover_contact contacts[MOST_CONTACTS]; /* those that it sensed come first, in order */
} mover_state;

typedef struct mover_trip {
    mover_rules rules;
    mover_body body;
    point2 wish;
    uint64_t stamp;   /* changes with the position and the time */
    double give;      /* how deep a one-way row may cut in as it turns, and still hold the mover */
    bool is_dropping; /* it began that shallow in such a row, on its way through */
    mover_state now;
    surroundings around;
} mover_trip;

static inline bool is_floor_normal(const mover_rules *rules, point2 normal) {
    return point2_dot(normal, rules->up) >= rules->least_floor.x;
}

/* The nearer, but a face before a corner that is as near. */
static inline bool comes_first(const mover_contact *one, const mover_contact *other, double skin) {
    const double rank = one->gap.distance + (one->gap.at_corner ? skin / 16 : 0);
    const double other_rank = other->gap.distance + (other->gap.at_corner ? skin / 16 : 0);
    return rank < other_rank || (rank == other_rank && one->row < other->row);
}

/* ---- contacts.c ---- */

/* The radius of a disc about its centre that the mover holds. */
double volley_inradius(const mover_body *body);
/* The least distance that is no overlap. A mover with a width may fit a gap exactly, but a thin one
 * would slip through a seam. */
static inline double least_clear_distance(const mover_trip *own) {
    const double skin = own->around.skin;
    return volley_inradius(&own->body) > skin ? -skin / 8 : skin / 8;
}

/* The clearance where the mover is, or NULL if the obstacle ignores it. */
const clearance *volley_near(mover_trip *own, obstacle *from);
/* An obstacle's velocity where the mover is, and for how long that holds if it turns. */
point2 volley_velocity_of(const mover_trip *own, const obstacle *from, point2 own_velocity,
                          double *duration);
mover_contact volley_contact_with(const mover_trip *own, const obstacle *from, clearance gap);
/* Finds the contacts. ahead is where the mover may go next. */
void volley_sense(mover_trip *own, point2 ahead, bool in_solids);
/* The height along up of the mover's point that leads against a normal. */
double volley_height_against(const mover_trip *own, point2 normal);

/* ---- corners.c ---- */

/* Whether a one-way row that the mover is not inside stops it, where they meet with a normal. */
bool volley_lands_on(const mover_trip *own, size_t offset, point2 normal);
/* If its one contact is two sharp corners that meet head on, gives that the normal of a face. */
void volley_turn_aside(mover_trip *own, point2 wish);

/* ---- escape.c ---- */

/* Senses, and leaves whatever is too near. */
void volley_settle(mover_trip *own, point2 ahead, bool is_start);
/* Whether the mover's centre enters any row on a way. Notes if it starts in one. */
bool volley_centre_crosses(mover_trip *own, point2 way, bool *starts_inside);
/* Brings it back to a floor that rounding has lifted it just clear of. */
void volley_regain_floor(mover_trip *own);

/* ---- velocity.c ---- */

/* A vector is allowed if it reaches at least need along the unit normal. */
typedef struct half_plane {
    point2 normal;
    double need;
} half_plane;

/* Moves a vector to the nearest that is allowed, unless that is further than limit from it. */
bool volley_nearest_allowed(const half_plane *planes, size_t count, double limit, point2 *vector);

typedef struct chosen_velocity {
    point2 velocity;
    point2 unpushed; /* what is left of the wish */
    double lift;     /* what a floor added to the wish along up */
    point2 held;     /* what a floor keeps back of a rebound, until the step is over */
    bool is_crushed; /* no velocity clears the rows that move */
} chosen_velocity;

/* For a mover that is carried along, and wishes for more. It notes the rows that it meets. */
chosen_velocity volley_choose_velocity(mover_trip *own, point2 wish, point2 carry, double left);

/* ---- cast.c ---- */

typedef struct cast_result {
    double time;
    bool is_blocked; /* by a row that touches already */
    mover_contact blocker;
} cast_result;

/* The velocity is known to clear the active contacts, unless heeds_all. */
void volley_cast_mover(mover_trip *own, point2 velocity, double duration, bool heeds_all,
                       cast_result *found);

/* ---- slide.c ---- */

/* The whole move of one valid mover. */
volley_moved volley_move_one(mover_trip *own);

#endif
