/* Colliders in lanes: what each kind's file loads, and the reading that they share. */
#ifndef VOLLEY_SHAPES_BODIES_H
#define VOLLEY_SHAPES_BODIES_H

#include "base/vec2.h"
#include "shapes/columns.h"
#include "shapes/entry.h"

/* What is left of a body without its radius. The geometry goes by this, not by the kind, and takes
 * a pair in this order. */
typedef enum core_type {
    POINT_CORE,
    UPRIGHT_BOX_CORE,
    BOX_CORE,
    SEGMENT_CORE,
    ROUNDED_BOX_CORE /* any of those, lane by lane (geometry/loops/boxes.c) */
} core_type;

KERNEL bool is_box(core_type type) { return type == UPRIGHT_BOX_CORE || type == BOX_CORE; }

typedef struct kind_facts {
    uint32_t columns; /* those that are not optional */
    core_type core;
    bool centred; /* x, y is the middle of its bounds */
    /* With any but ROUNDED_BOXES, a body only bounds the shape, and pairs go by figures. */
    family family;
} kind_facts;

/* Fields that the kind or the loop does not use hold neutral constants, which the compiler drops.
 */
typedef struct bodies {
    vec2 position, half, axis, move;
    vec2 span; /* a body that is not centred has its middle halfway along this */
    lanes radius, margin;
    lanes rotation_square; /* of its length as given */
    mask valid;
    volley_kind kind;
    core_type core;
} bodies;

/* Of a body at time 0, without its margin, from its middle. */
typedef struct body_bounds {
    vec2 half;  /* of the upright box around it */
    lanes size; /* at least the distance to any part of it */
} body_bounds;

/* A core as a box, which may be flat or a point. It gives the body's support points. */
typedef struct core_box {
    vec2 offset; /* from the body's position to its middle */
    vec2 axis, half;
} core_box;

KERNEL mask is_point(const core_box *own) { return vec2_is_zero(own->half); }

/* ---- Reading ---- */

/* A shape, or a place in a resolved view. A shared column repeats for a word of rows, so only row
 * is masked off for it and offset, which stays below a word, need not be. */
typedef struct cursor {
    const volley_shape *shape;
    const batch_view *batch;
    size_t row, offset;
    bool of_shape;
    bool broadcast; /* one row into every lane */
    bool in_leaf;   /* the kind's columns lie a group apart, so one address serves them all */
} cursor;

KERNEL cursor at_row(const batch_view *batch, size_t row, size_t offset) {
    return (cursor){NULL, batch, row, offset, false, false, false};
}

KERNEL cursor at_one_row(const batch_view *batch, size_t row, size_t offset) {
    return (cursor){NULL, batch, row, offset, false, true, false};
}

KERNEL cursor at_shape(const volley_shape *shape) {
    return (cursor){shape, NULL, 0, 0, true, true, false};
}

KERNEL cursor at_leaf(const batch_view *columns, size_t first, size_t offset, bool broadcast) {
    return (cursor){NULL, columns, first, offset, false, broadcast, true};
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
KERNEL void load_position(bodies *body, cursor at, kind_facts kind) {
    body->position = read_vector(at, kind, COLUMN_X, COLUMN_Y);
    body->half = body->move = body->span = vec2_zero();
    body->axis = vec2_splat(1, 0);
    body->radius = body->margin = body->rotation_square = zero();
    body->valid = is_number(body->position);
    body->core = kind.core;
}

KERNEL void load_radius(bodies *body, cursor at, kind_facts kind) {
    body->radius = read_geometry(at, kind, COLUMN_RADIUS);
    body->valid = both(body->valid, is_size(body->radius));
}

/* A negative one is mirrored, which leaves a box or an ellipse as it is. */
KERNEL void load_half_extents(bodies *body, cursor at, kind_facts kind) {
    const vec2 given = read_vector(at, kind, COLUMN_HALF_WIDTH, COLUMN_HALF_HEIGHT);
    body->half = vec2_abs(given);
    body->valid = both(body->valid, is_number(given));
}

#endif
