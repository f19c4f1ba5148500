/* The rows around a mover, in double and from where it starts.
 *
 * A mover does not turn on its way. So each row becomes one convex obstacle, their Minkowski
 * difference, and the mover a point. */
#ifndef VOLLEY_MOVER_OBSTACLES_H
#define VOLLEY_MOVER_OBSTACLES_H

#include "atlas/convex.h"
#include "mover/loops.h"

typedef struct mover_body {
    const volley_shape *shape; /* NULL for a bare point */
    double angle;              /* of its own turn */
    convex core;
    size_t last_corner; /* by x and then y */
    point2 centre;
    extent2 bounds; /* with its margin */
    double size, margin;
} mover_body;

/* From an obstacle to the mover. The distance leaves out what their margins ask for. */
typedef struct clearance {
    double distance;
    point2 normal;
    bool at_corner;
} clearance;

typedef struct obstacle {
    uint32_t row;
    bool is_edge, is_piece, is_one_way;
    bool is_curved;  /* it or the mover is an ellipse or a taper, so it has no corners */
    size_t offset;   /* in the leaves */
    size_t count;    /* of the corners, after which the first comes again */
    point2 *corners; /* for its turn at that time, but not its move */
    double time, radius;
    point2 pivot, move;
    double turn;
    point2
        front; /* an edge's normal; the mover is behind it if it is less than height along that */
    double height;
    uint64_t stamp; /* of the place and time at which near was measured */
    clearance near;
} obstacle;

enum { HELD_OBSTACLES = 24, HELD_CORNERS = 3 * VOLLEY_MAX_CORNERS, FOUND_LEAVES = 8 };

typedef struct found_leaf {
    size_t offset;
    uint32_t rows; /* those that are yet to be taken */
} found_leaf;

/* A box, cut by a strip if across is not zero. */
typedef struct region {
    extent2 bounds;
    point2 across;
    double middle, width;
} region;

/* It holds the obstacles of a region for as long as that serves. If they are too many, each pass
 * walks the tree again and takes them a few at a time. */
typedef struct surroundings {
    query_set set;
    const mover_loops *loops;
    const mover_body *body;
    point2 origin;
    double skin; /* the gap that the mover keeps */
    double time;
    uint32_t own_row, one_way;
    bool with_pieces; /* otherwise a solid's pieces come without their corners */
    bool holds_all;
    region held;
    nearby_walk walker;
    bool has_walked;
    size_t leaf_count, next_leaf;
    found_leaf found[FOUND_LEAVES];
    size_t count, next;
    obstacle obstacles[HELD_OBSTACLES];
    point2 corners[HELD_CORNERS];
} surroundings;

/* As multiples of the skin: what a pass finds around the mover, and what counts as touching it. */
#define NEAR_SKINS 12.0
#define TOUCHING_SKINS 1.5
#define LEDGE_SKINS 1.75 /* as far as rounding can lift a mover that touched */

static inline void use_body(surroundings *around, const mover_body *body, bool with_pieces) {
    around->body = body;
    around->with_pieces = with_pieces;
    around->holds_all = false;
}

/* Before the first pass, these two find the rows near the start, and then take them. Other work in
 * between hides the wait for memory. */
void volley_look_ahead(surroundings *around, point2 ahead);
void volley_arrive(surroundings *around);
/* Starts a pass over at least the obstacles that are near the mover on its way from a position. If
 * it must look for them, it looks as far as ahead too. Their order means nothing. */
void volley_start_pass(surroundings *around, point2 position, point2 way, point2 ahead);
/* NULL at the end. */
obstacle *volley_next_obstacle(surroundings *around);
/* Brings its corners to the time. */
void volley_turn_obstacle(const surroundings *around, obstacle *turning);

/* The row at an offset in the leaves. */
void volley_read_obstacle(const surroundings *around, size_t offset, volley_shape *row);
/* Its own geometry, turned as it is at the time, but not moved. */
convex volley_turned_row(const surroundings *around, const volley_shape *row, point2 *room);

/* ---- One obstacle (gaps.c) ---- */

/* The first corner by x and then y, or with a sign of -1 the last. */
size_t volley_first_corner(const convex *shape, double sign);
/* Writes the corners of the difference, and returns their count. */
size_t volley_subtract_body(const convex *row, const mover_body *body, point2 *corners);
/* With the mover at a position, and the obstacle where it is at the time. */
clearance volley_clearance(const surroundings *around, const obstacle *from, point2 position);
/* When a mover with a velocity, as the obstacle sees it, comes within level; past horizon if it
 * never does. at is the clearance at the start, and gets the one at that time. */
double volley_time_to_level(const surroundings *around, const obstacle *from, point2 position,
                            point2 velocity, double level, double horizon, clearance *at);

/* Such an edge of a chain is a valid row with no shape. */
static inline bool is_between_repeats(const volley_shape *row) {
    if (family_of_key(key_of_shape(row)) != EDGES) {
        return false;
    }
    const atlas_entry *const edge = entry_of(row->atlas, row->geometry);
    return edge->anchor.x == edge->end.x && edge->anchor.y == edge->end.y;
}

/* How far the mover's centre is in front of an edge. */
static inline double height_over_edge(const surroundings *around, const obstacle *edge,
                                      point2 position) {
    return point2_dot(point2_advance(position, edge->move, -around->time), edge->front) -
           edge->height;
}

/* Whether it is an edge that ignores the mover. */
static inline bool faces_away(const surroundings *around, const obstacle *from, point2 position) {
    return from->is_edge && height_over_edge(around, from, position) < -around->skin / 4;
}

#endif
