/* The placed shape: a collider of any kind in the world, a lane per row. Scans, bounds and the
 * narrow phase all take this. It also has the reading that the kinds' files share. */
#ifndef VOLLEY_SHAPES_PLACED_H
#define VOLLEY_SHAPES_PLACED_H

#include "base/vec2.h"
#include "shapes/columns.h"
#include "shapes/entry.h"

/* What is left of a shape without its radius. An overlap test takes a pair in this order. */
typedef enum core_type { POINT_CORE, UPRIGHT_BOX_CORE, BOX_CORE, SEGMENT_CORE } core_type;

KERNEL bool is_box(core_type type) { return type == UPRIGHT_BOX_CORE || type == BOX_CORE; }

typedef struct kind_facts {
    uint32_t columns; /* those that are not optional */
    core_type core;   /* of the shape, or of the rounded box around it */
    bool centred;     /* x, y is the middle of its bounds */
    family family;
} kind_facts;

/* Fields that the kind or the loop does not use hold neutral constants, which the compiler drops.
 *
 * Placing an instance rounds to the world's grid. So a point is a position there and a small vector
 * from it, and the two are never added before positions have been subtracted. */
typedef struct placed {
    vec2 position;
    vec2 offset; /* from position to the middle */
    vec2 axis, half, move;
    lanes radius, margin; /* a taper has its larger radius */
    lanes swing;          /* for bounds: how far its turn may take any part of it */
    lanes scale;          /* an instance's */
    vec2 span;            /* from a segment's first end to its second */
    lanes narrowing;      /* a taper's first radius less its second */
    /* A segment's second end is their sum. A solid's piece has its row's x, y and rotation here. */
    vec2 end, end_anchor;
    vec2 anchor; /* from position to a segment's first end, or else to the middle */
    lanes geometry;
    lanes key;             /* as in its atlas_entry */
    lanes padding;         /* covers the rounding of an instance's ends, for its bounds */
    lanes rotation_square; /* of its length as given */
    mask valid;
    const volley_atlas *atlas;
    const void *corners[LANES]; /* a polygon's list */
    volley_kind kind;
    core_type core;
} placed;

/* From the anchor of a to a point that is offset from a position. Subtracting a zero costs a plain
 * kind nothing, where adding one would. */
KERNEL vec2 from_anchor(const placed *a, vec2 position, vec2 offset) {
    return vec2_sub(vec2_sub(position, a->position), vec2_sub(a->anchor, offset));
}

/* From the middle of a to the middle of b. */
KERNEL vec2 middle_to_middle(const placed *a, const placed *b) {
    return vec2_sub(vec2_sub(b->position, a->position), vec2_sub(a->offset, b->offset));
}

KERNEL mask is_of_family(lanes key, family of) {
    return same_bits(common_bits(key, splat_integer((1U << TIER_SHIFT) - 1)), splat_integer(of));
}

KERNEL mask is_segment_key(lanes key) {
    return either(either(is_of_family(key, EDGES), is_of_family(key, CAPSULES)),
                  is_of_family(key, TAPERS));
}

/* Of a body at time 0, without its margin, from its middle. */
typedef struct body_bounds {
    vec2 half;  /* of the upright box around it */
    lanes size; /* at least the distance to any part of it */
} body_bounds;

/* A core as a box, which may be flat or a point. */
typedef struct core_box {
    vec2 axis, half;
} core_box;

/* ---- Reading ---- */

/* A shape, or a place in a resolved view. A shared column repeats for a word of rows, so only row
 * is masked off for it and offset, which stays below a word, need not be. */
typedef struct cursor {
    union {
        const batch_view *batch;
        const volley_shape *shape; /* if of_shape */
    };
    size_t row, offset;
    bool of_shape;
    bool broadcast; /* one row into every lane */
    bool in_leaf;   /* the kind's columns lie a group apart, so one address serves them all */
} cursor;

KERNEL cursor at_row(const batch_view *batch, size_t row, size_t offset) {
    return (cursor){.batch = batch, .row = row, .offset = offset};
}

KERNEL cursor at_one_row(const batch_view *batch, size_t row, size_t offset) {
    return (cursor){.batch = batch, .row = row, .offset = offset, .broadcast = true};
}

KERNEL cursor at_shape(const volley_shape *shape) {
    return (cursor){.shape = shape, .of_shape = true, .broadcast = true};
}

KERNEL cursor at_leaf(const batch_view *columns, size_t first, size_t offset, bool broadcast) {
    return (cursor){
        .batch = columns, .row = first, .offset = offset, .broadcast = broadcast, .in_leaf = true};
}

KERNEL lanes read_lanes(const void *from, bool broadcast) {
    if (broadcast) {
        float value;
        memcpy(&value, from, sizeof value);
        return splat(value);
    }
    return load(from);
}

KERNEL lanes read_column(cursor at, size_t number) {
    if (at.of_shape) {
        return read_lanes(field_of(at.shape, number), true);
    }
    const column from = at.batch->columns[number];
    return read_lanes(from.data + ((at.row & ~from.stride) + at.offset) * sizeof(float),
                      at.broadcast);
}

/* One of a kind's own columns. */
KERNEL lanes read_geometry(cursor at, kind_facts kind, size_t number) {
    if (!at.in_leaf) {
        return read_column(at, number);
    }
    const size_t first = at.row + count_bits(kind.columns & low_bits(number)) * GROUP_ROWS;
    return read_lanes(at.batch->columns[COLUMN_X].data + (first + at.offset) * sizeof(float),
                      at.broadcast);
}

KERNEL vec2 read_vector(cursor at, kind_facts kind, size_t x_number, size_t y_number) {
    return (vec2){read_geometry(at, kind, x_number), read_geometry(at, kind, y_number)};
}

KERNEL mask is_number(vec2 a) {
    return vec2_within(vec2_abs(a), vec2_splat(NUMBER_LIMIT, NUMBER_LIMIT));
}
KERNEL mask is_size(lanes a) {
    return both(less_equal(zero(), a), less_equal(a, splat(NUMBER_LIMIT)));
}

/* The steps from which each kind's loading is made. This one comes first. They set fields one by
 * one, since gcc would copy a whole struct of this size through memory. */
KERNEL void load_position(placed *body, cursor at, kind_facts kind) {
    body->position = read_vector(at, kind, COLUMN_X, COLUMN_Y);
    body->anchor = body->offset = body->half = body->move = vec2_zero();
    body->end = body->end_anchor = body->span = vec2_zero();
    body->axis = vec2_splat(1, 0);
    body->radius = body->margin = body->swing = body->scale = zero();
    body->narrowing = body->rotation_square = body->key = zero();
    body->valid = is_number(body->position);
    body->core = kind.core;
}

KERNEL void load_radius(placed *body, cursor at, kind_facts kind) {
    body->radius = read_geometry(at, kind, COLUMN_RADIUS);
    body->valid = both(body->valid, is_size(body->radius));
}

/* A negative one is mirrored, which leaves a box or an ellipse as it is. */
KERNEL void load_half_extents(placed *body, cursor at, kind_facts kind) {
    const vec2 given = read_vector(at, kind, COLUMN_HALF_WIDTH, COLUMN_HALF_HEIGHT);
    body->half = vec2_abs(given);
    body->valid = both(body->valid, is_number(given));
}

#endif
