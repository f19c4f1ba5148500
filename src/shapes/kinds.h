/* The one list of kinds, and the calls that go to a kind's own file.
 *
 * The switches have no default, so a kind that is missing from the list fails to compile, as does
 * one whose file lacks a call. The order of the kinds means nothing. */
#ifndef VOLLEY_SHAPES_KINDS_H
#define VOLLEY_SHAPES_KINDS_H

#include "shapes/aabb.h"
#include "shapes/capsule.h"
#include "shapes/circle.h"
#include "shapes/ellipse.h"
#include "shapes/instance.h"
#include "shapes/obb.h"
#include "shapes/taper.h"

// clang-format off
#define EACH_PLAIN_KIND(X)                                                                         \
    X(circle, VOLLEY_CIRCLE)                                                                       \
    X(aabb, VOLLEY_AABB)                                                                           \
    X(obb, VOLLEY_OBB)                                                                             \
    X(capsule, VOLLEY_CAPSULE)                                                                     \
    X(ellipse, VOLLEY_ELLIPSE)                                                                     \
    X(taper, VOLLEY_TAPER)
#define EACH_KIND(X)                                                                               \
    EACH_PLAIN_KIND(X)                                                                             \
    X(instance, VOLLEY_INSTANCE)
// clang-format on

#define NUMBER_KIND(name, kind) PLACE_OF_##kind,
enum { EACH_KIND(NUMBER_KIND) KINDS };

/* The public numbers run from 1, with no holes. */
static inline bool is_kind(volley_kind kind) { return (unsigned)kind - 1 < KINDS; }

/* The kind of a view whose rows each have their own. It has the columns of them all. */
#define MIXED_KINDS ((volley_kind)(KINDS + 1))

/* Such rows are loaded and bounded as instances are. */
KERNEL volley_kind loaded_as(volley_kind kind) {
    return kind == MIXED_KINDS ? VOLLEY_INSTANCE : kind;
}

/* A bit for each kind that a valid row may have. */
static inline uint32_t kinds_of_view(const batch_view *view) {
    return view->kind == MIXED_KINDS ? view->kinds : 1U << view->kind;
}

KERNEL lanes read_kinds(cursor at) {
    return at.batch->kind == MIXED_KINDS ? read_column(at, COLUMN_KINDS)
                                         : splat_integer(at.batch->kind);
}

#define FACTS_OF_KIND(name, kind)                                                                  \
    case kind:                                                                                     \
        return name##_facts();
KERNEL kind_facts facts_of(volley_kind kind) {
    switch (kind) { EACH_KIND(FACTS_OF_KIND) }
    return (kind_facts){ALL_COLUMNS - OPTIONAL_COLUMNS, BOX_CORE, false, FAMILY_OF_ROW};
}

static inline uint32_t columns_with(volley_kind kind, unsigned traits) {
    return facts_of(kind).columns | columns_of_traits(traits);
}

KERNEL bool needs_atlas(volley_kind kind) {
    return has_column(facts_of(kind).columns, COLUMN_GEOMETRY);
}

/* Whether a kind is a circle, a box or a capsule, and so needs no more than its core and radius. */
KERNEL bool is_simple_kind(volley_kind kind) { return facts_of(kind).family < POLYGONS; }

/* A turn leaves the others as they are. */
KERNEL bool may_turn(volley_kind kind) {
    return facts_of(kind).core != POINT_CORE && facts_of(kind).core != UPRIGHT_BOX_CORE;
}

static inline uint32_t key_of_shape(const volley_shape *shape) {
    return needs_atlas(shape->kind) ? key_of_entry(entry_of(shape->atlas, shape->geometry))
                                    : facts_of(shape->kind).family;
}

KERNEL void load_extras(placed *body, cursor at) {
    body->move = (vec2){read_column(at, COLUMN_MOVE_X), read_column(at, COLUMN_MOVE_Y)};
    body->margin = read_column(at, COLUMN_MARGIN);
    const mask is_turn = less_equal(absolute(read_column(at, COLUMN_TURN)), splat(TURN_LIMIT));
    body->valid =
        both(both(body->valid, is_turn), both(is_number(body->move), is_size(body->margin)));
}

#define BOUNDS_OF_KIND(name, kind)                                                                 \
    case kind:                                                                                     \
        return name##_bounds(body);
KERNEL body_bounds bounds_of(const placed *body) {
    switch (body->kind) { EACH_KIND(BOUNDS_OF_KIND) }
    UNREACHABLE();
    return circle_bounds(body);
}

/* No point goes further than its arc, or than the width of its circle. */
KERNEL void load_swing(placed *body, cursor at) {
    const lanes turn = absolute(read_column(at, COLUMN_TURN));
    if (UNLIKELY(any(positive(turn)))) {
        const vec2 pivot = {read_column(at, COLUMN_X), read_column(at, COLUMN_Y)};
        const vec2 arm = vec2_add(vec2_sub(body->position, pivot), body->offset);
        const lanes reach = add(taxicab_length(arm), bounds_of(body).size);
        body->swing = only_if(positive(turn),
                              multiply(reach, add(minimum(turn, splat(2)), splat(TURN_PADDING))));
    }
}

#define LOAD_KIND(name, kind)                                                                      \
    case kind:                                                                                     \
        name##_load(body, at);                                                                     \
        return;
KERNEL void load_geometry(placed *body, cursor at, volley_kind kind) {
    switch (loaded_as(kind)) { EACH_KIND(LOAD_KIND) }
    UNREACHABLE();
    circle_load(body, at);
}

/* What bounds and the overlap tests of simple kinds need. Without extras, it leaves no motion and
 * no margin. */
KERNEL void load_into(placed *body, cursor at, volley_kind kind, bool extras) {
    load_geometry(body, at, kind);
    body->kind = loaded_as(kind);
    if (extras) {
        load_extras(body, at);
        if (may_turn(kind)) {
            load_swing(body, at);
        }
    }
}

KERNEL placed load_placed(cursor at, volley_kind kind, bool extras) {
    placed body;
    load_into(&body, at, kind, extras);
    return body;
}

#define CORE_OF_KIND(name, kind)                                                                   \
    case kind:                                                                                     \
        return name##_core(body);
KERNEL core_box core_of(const placed *body) {
    switch (body->kind) { EACH_KIND(CORE_OF_KIND) }
    UNREACHABLE();
    return circle_core(body);
}

#endif
