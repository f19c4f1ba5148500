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
#define EACH_KIND(X)                                                                               \
    X(circle, VOLLEY_CIRCLE)                                                                       \
    X(aabb, VOLLEY_AABB)                                                                           \
    X(obb, VOLLEY_OBB)                                                                             \
    X(capsule, VOLLEY_CAPSULE)                                                                     \
    X(ellipse, VOLLEY_ELLIPSE)                                                                     \
    X(taper, VOLLEY_TAPER)                                                                         \
    X(instance, VOLLEY_INSTANCE)
// clang-format on

#define NUMBER_KIND(name, kind) PLACE_OF_##kind,
enum { EACH_KIND(NUMBER_KIND) KINDS };

/* The public numbers run from 1, with no holes. */
static inline bool is_kind(volley_kind kind) { return (unsigned)kind - 1 < KINDS; }

/* A specialisation's kind, or the data's where that is 0. */
KERNEL volley_kind kind_or(volley_kind fixed, volley_kind actual) {
    return fixed != 0 ? fixed : actual;
}

#define FACTS_OF_KIND(name, kind)                                                                  \
    case kind:                                                                                     \
        return name##_facts();
KERNEL kind_facts facts_of(volley_kind kind) {
    switch (kind) { EACH_KIND(FACTS_OF_KIND) }
    UNREACHABLE();
    return circle_facts();
}

static inline uint32_t columns_with(volley_kind kind, unsigned traits) {
    return facts_of(kind).columns | columns_of_traits(traits);
}

KERNEL bool needs_atlas(volley_kind kind) {
    return has_column(facts_of(kind).columns, COLUMN_GEOMETRY);
}

static inline family family_of_shape(const volley_shape *shape) {
    const family own = facts_of(shape->kind).family;
    return own == FAMILY_OF_ENTRY ? family_in(shape->atlas, shape->geometry) : own;
}

KERNEL void load_extras(bodies *body, cursor at) {
    body->move = (vec2){read_column(at, COLUMN_MOVE_X), read_column(at, COLUMN_MOVE_Y)};
    body->margin = read_column(at, COLUMN_MARGIN);
    body->valid = both(body->valid, both(is_number(body->move), is_size(body->margin)));
}

#define LOAD_KIND(name, kind)                                                                      \
    case kind:                                                                                     \
        if (only_rounded && name##_facts().family != ROUNDED_BOXES) {                              \
            UNREACHABLE();                                                                         \
        }                                                                                          \
        name##_load(body, at);                                                                     \
        return;
KERNEL void load_geometry(bodies *body, cursor at, volley_kind kind, bool only_rounded) {
    switch (kind) { EACH_KIND(LOAD_KIND) }
    UNREACHABLE();
    circle_load(body, at);
}

/* Without extras, the bodies have no motion and no margin. A loop that gets only rounded boxes says
 * so, and is spared the code of the other kinds. */
KERNEL void load_into(bodies *body, cursor at, volley_kind kind, bool extras, bool only_rounded) {
    load_geometry(body, at, kind, only_rounded);
    body->kind = kind;
    if (extras) {
        load_extras(body, at);
    }
}

KERNEL bodies load_bodies(cursor at, volley_kind kind, bool extras) {
    bodies body;
    load_into(&body, at, kind, extras, false);
    return body;
}

#define BOUNDS_OF_KIND(name, kind)                                                                 \
    case kind:                                                                                     \
        return name##_bounds(body);
KERNEL body_bounds bounds_of(const bodies *body) {
    switch (body->kind) { EACH_KIND(BOUNDS_OF_KIND) }
    UNREACHABLE();
    return circle_bounds(body);
}

#define CORE_OF_KIND(name, kind)                                                                   \
    case kind:                                                                                     \
        return name##_core(body);
KERNEL core_box core_of(const bodies *body) {
    switch (body->kind) { EACH_KIND(CORE_OF_KIND) }
    UNREACHABLE();
    return circle_core(body);
}

KERNEL core_box core_of_rounded_box(const bodies *body) {
    return body->core == SEGMENT_CORE ? capsule_core(body) : obb_core(body);
}

#endif
