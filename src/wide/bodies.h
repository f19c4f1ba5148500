/* Colliders in lanes: loading them from columns, and telling which are valid and may meet. */
#ifndef VOLLEY_WIDE_BODIES_H
#define VOLLEY_WIDE_BODIES_H

#include "wide/vec2.h"

/* Fields that the kind or the form does not use hold neutral constants, which the compiler drops.
 */
typedef struct bodies {
    vec2 position, half, axis, span, move; /* span runs from a capsule's first end to its second */
    lanes radius, margin;
    mask valid, unit_rotation; /* the second is a part of the first */
    volley_kind kind;
} bodies;

KERNEL bool is_box(volley_kind kind) { return kind == VOLLEY_AABB || kind == VOLLEY_OBB; }

/* A form's kind, or the data's in the general form. */
KERNEL volley_kind kind_or(volley_kind fixed, volley_kind actual) {
    return fixed != 0 ? fixed : actual;
}

/* A place in a batch's columns. A shared column repeats for a word of rows, so only row is masked
 * off for it and offset, which stays below a word, need not be. */
typedef struct cursor {
    const volley_batch *batch;
    size_t row, offset;
    bool broadcast; /* one row into every lane */
    bool in_leaf;   /* the geometry's columns lie a group apart, so one address serves them all */
} cursor;

KERNEL cursor at_row(const volley_batch *batch, size_t row, size_t offset) {
    return (cursor){batch, row, offset, false, false};
}

/* A shape in every lane; one is the shape as a batch. */
KERNEL cursor at_shape(const volley_batch *one) { return (cursor){one, 0, 0, true, false}; }

KERNEL cursor at_leaf(const volley_batch *columns, size_t first, size_t offset, bool broadcast) {
    return (cursor){columns, first, offset, broadcast, true};
}

KERNEL lanes read_words(cursor at, const void *data, size_t row) {
    const char *const from = (const char *)data + (row + at.offset) * sizeof(float);
    if (at.broadcast) {
        float value;
        memcpy(&value, from, sizeof value);
        return splat(value);
    }
    return load(from);
}
KERNEL lanes read_floats(cursor at, volley_floats from) {
    return read_words(at, from.data, at.row & ~from.stride);
}
KERNEL lanes read_uints(cursor at, volley_uints from) {
    return read_words(at, from.data, at.row & ~from.stride);
}
/* order is the column's place among those of its kind. */
KERNEL lanes read_geometry(cursor at, volley_floats from, size_t order) {
    return at.in_leaf ? read_words(at, at.batch->x.data, at.row + order * GROUP_ROWS)
                      : read_floats(at, from);
}

KERNEL mask is_number(vec2 a) {
    return vec2_within(vec2_abs(a), vec2_splat(NUMBER_LIMIT, NUMBER_LIMIT));
}
KERNEL mask is_size(lanes a) {
    return both(less_equal(zero(), a), less_equal(a, splat(NUMBER_LIMIT)));
}

KERNEL bodies load_bodies(cursor at, volley_kind kind, bool extras) {
    const volley_batch *const batch = at.batch;
    const vec2 none = vec2_zero();
    const vec2 position = {read_geometry(at, batch->x, 0), read_geometry(at, batch->y, 1)};
    bodies body = {position, none,   vec2_splat(1, 0),    none,        none,
                   zero(),   zero(), is_number(position), all_lanes(), kind};
    if (is_box(kind)) {
        body.half = (vec2){read_geometry(at, batch->half_width, 2),
                           read_geometry(at, batch->half_height, 3)};
        body.valid = both(body.valid, both(is_size(body.half.x), is_size(body.half.y)));
    } else {
        body.radius = read_geometry(at, batch->radius, 2);
        body.valid = both(body.valid, is_size(body.radius));
    }
    if (kind == VOLLEY_OBB) {
        const vec2 given = {read_geometry(at, batch->cos, 4), read_geometry(at, batch->sin, 5)};
        const lanes squared = length_squared(given);
        /* One Newton step to unit length: used as given, it would hit across a visible gap. */
        body.axis = vec2_scale(given, subtract(splat(1.5f), times(squared, 0.5f)));
        body.unit_rotation =
            less_equal(absolute(subtract(squared, splat(1))), splat(ROTATION_LIMIT));
        body.valid = both(body.valid, body.unit_rotation);
    }
    if (kind == VOLLEY_CAPSULE) {
        const vec2 end = {read_geometry(at, batch->end_x, 3), read_geometry(at, batch->end_y, 4)};
        body.span = vec2_sub(end, position);
        body.valid = both(body.valid, is_number(end));
    }
    if (extras) {
        body.move = (vec2){read_floats(at, batch->move_x), read_floats(at, batch->move_y)};
        body.margin = read_floats(at, batch->margin);
        body.valid = both(body.valid, both(is_number(body.move), is_size(body.margin)));
    }
    return body;
}

/* ---- The filter; lanes hold uint32_t ---- */

typedef struct filters {
    lanes layer, mask, group;
} filters;

KERNEL filters splat_filters(uint32_t layer, uint32_t mask_bits, uint32_t group) {
    return (filters){splat_integer(layer), splat_integer(mask_bits), splat_integer(group)};
}

KERNEL filters load_filters(cursor at) {
    const volley_batch *const batch = at.batch;
    return (filters){read_uints(at, batch->layer), read_uints(at, batch->mask),
                     read_uints(at, batch->group)};
}

KERNEL mask kept_apart(filters a, filters b) {
    const mask same_group = but_not(same_bits(a.group, b.group), same_bits(a.group, zero()));
    return either(either(no_common_bits(a.layer, b.mask), no_common_bits(b.layer, a.mask)),
                  same_group);
}

/* A bit for each row of a group that the filter lets meet a. */
KERNEL uint32_t admitted_bits(filters a, const volley_batch *batch, size_t row, size_t offset) {
    mask apart[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        apart[i] = kept_apart(a, load_filters(at_row(batch, row, offset + i * LANES)));
    }
    return group_bits(pack_group(apart)) ^ 0xffffU;
}

/* ---- Bounds ---- */

KERNEL vec2 low_of(const box *bounds) { return vec2_splat(bounds->min_x, bounds->min_y); }
KERNEL vec2 high_of(const box *bounds) { return vec2_splat(bounds->max_x, bounds->max_y); }

/* At least the distance from a body's middle to any part of it. */
KERNEL lanes size_of(const bodies *body, bool extras) {
    lanes size = is_box(body->kind) ? add(body->half.x, body->half.y) : body->radius;
    if (body->kind == VOLLEY_CAPSULE) {
        size = add(size, times(taxicab_length(body->span), 0.5f));
    }
    return extras ? add(size, add(taxicab_length(body->move), body->margin)) : size;
}

KERNEL vec2 middle_of(const bodies *body) {
    return body->kind == VOLLEY_CAPSULE ? vec2_add(body->position, vec2_half(body->span))
                                        : body->position;
}

/* From the middle of a body to a point. Positions are subtracted first, which is exact for near
 * ones however far out they are; in this order, x86 takes the body's straight from memory. */
KERNEL vec2 from_middle(const bodies *body, vec2 point) {
    const vec2 delta = vec2_sub(point, body->position);
    return body->kind == VOLLEY_CAPSULE ? vec2_sub(delta, vec2_half(body->span)) : delta;
}

/* Half the upright box around a body at time 0, padded for its size. */
KERNEL vec2 upright_half(const bodies *body, bool extras) {
    if (body->kind == VOLLEY_CIRCLE && !extras) {
        const lanes padded = times(body->radius, 1 + SIZE_PADDING);
        return (vec2){padded, padded};
    }
    vec2 half = body->half;
    if (body->kind == VOLLEY_OBB) {
        const vec2 slant = vec2_abs(body->axis);
        half = (vec2){dot(half, slant), dot(half, (vec2){slant.y, slant.x})};
    } else if (body->kind != VOLLEY_AABB) {
        half = vec2_grow(vec2_half(vec2_abs(body->span)), body->radius);
    }
    const lanes padding = times(size_of(body, extras), SIZE_PADDING);
    return vec2_grow(half, extras ? add(padding, body->margin) : padding);
}

/* The upright box around all that a body touches during the step. Its middle is rounded to the
 * world's grid, which a leaf's bounds allow for. */
typedef struct upright {
    vec2 middle, half;
} upright;

KERNEL upright swept_bounds(const bodies *body, bool extras) {
    const upright still = {middle_of(body), upright_half(body, extras)};
    const vec2 halfway = vec2_half(body->move);
    return extras
               ? (upright){vec2_add(still.middle, halfway), vec2_add(still.half, vec2_abs(halfway))}
               : still;
}

#endif
