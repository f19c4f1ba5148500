/* The instance: a geometry of an atlas, moved, turned and scaled. As a body it is the rounded box
 * around that geometry. */
#ifndef VOLLEY_SHAPES_INSTANCE_H
#define VOLLEY_SHAPES_INSTANCE_H

#include "base/backend.h"
#include "shapes/obb.h"

KERNEL kind_facts instance_facts(void) {
    return (kind_facts){POSITION_COLUMNS | ROTATION_COLUMNS | 1 << COLUMN_GEOMETRY, BOX_CORE, false,
                        FAMILY_OF_ENTRY};
}

/* The columns of instances, and each lane's entry. */
typedef struct placement {
    vec2 origin, rotation;
    const void *entries[LANES];
} placement;

KERNEL const volley_atlas *atlas_at(cursor at) {
    return at.of_shape ? at.shape->atlas : at.batch->atlas;
}

KERNEL void find_entries(const volley_atlas *atlas, lanes geometries, placement *own) {
    const volley_atlas lookup = {.entries = atlas->entries, .count = atlas->count};
    uint32_t numbers[LANES];
    store(numbers, geometries);
    UNROLLED for (size_t i = 0; i < LANES; i++) { own->entries[i] = entry_of(&lookup, numbers[i]); }
}

KERNEL void load_placement(cursor at, placement *own) {
    find_entries(atlas_at(at), read_geometry(at, instance_facts(), COLUMN_GEOMETRY), own);
    own->origin = read_vector(at, instance_facts(), COLUMN_X, COLUMN_Y);
    own->rotation = read_vector(at, instance_facts(), COLUMN_COS, COLUMN_SIN);
}

KERNEL lanes scale_of_placement(const placement *own) {
    return square_root(length_squared(own->rotation));
}

KERNEL mask is_scale(lanes scale) {
    return both(less_equal(splat(1 / SCALE_LIMIT), scale), less_equal(scale, splat(SCALE_LIMIT)));
}

/* What rounding took from sum, which is a + b. */
KERNEL vec2 lost_from_sum(vec2 sum, vec2 a, vec2 b) {
    const vec2 b_share = vec2_sub(sum, a);
    return vec2_add(vec2_sub(a, vec2_sub(sum, b_share)), vec2_sub(b, b_share));
}

typedef struct placed_box {
    vec2 position; /* the anchor, rounded to the world's grid ... */
    vec2 lost;     /* ... which took this from it */
    vec2 shift;    /* from the anchor to the middle */
    vec2 anchor;   /* from the origin */
    vec2 axis, half;
    lanes scale, radius, reach, rank;
    lanes family; /* as uint32_t */
    mask valid;
} placed_box;

KERNEL placed_box place_box(const placement *own) {
    lanes frame[4], size[4], middle[4];
    gather_quads(own->entries, offsetof(atlas_entry, frame), frame);
    gather_quads(own->entries, offsetof(atlas_entry, size), size);
    gather_quads(own->entries, offsetof(atlas_entry, middle), middle);
    const lanes scale = scale_of_placement(own);
    const vec2 anchor = rotate((vec2){frame[0], frame[1]}, own->rotation);
    const vec2 position = vec2_add(own->origin, anchor);
    const vec2 turn = {divide(own->rotation.x, scale), divide(own->rotation.y, scale)};
    const lanes reach = multiply(size[3], scale);
    return (placed_box){position,
                        lost_from_sum(position, own->origin, anchor),
                        rotate((vec2){middle[0], middle[1]}, own->rotation),
                        anchor,
                        rotate((vec2){frame[2], frame[3]}, turn),
                        vec2_scale((vec2){size[0], size[1]}, scale),
                        scale,
                        multiply(size[2], scale),
                        reach,
                        middle[2],
                        middle[3],
                        both(both(is_number(own->origin), is_scale(scale)),
                             less_equal(reach, splat(NUMBER_LIMIT)))};
}

/* Out of line, since every loop that reads its kind at run time has it (loops/instances.c). */
void OWN(place_instances)(const volley_atlas *atlas, const lanes columns[5], placed_box *placed);

KERNEL void load_placed(bodies *body, cursor at, placed_box *placed) {
    load_position(body, at, instance_facts());
    const vec2 rotation = read_vector(at, instance_facts(), COLUMN_COS, COLUMN_SIN);
    const lanes columns[] = {body->position.x, body->position.y, rotation.x, rotation.y,
                             read_geometry(at, instance_facts(), COLUMN_GEOMETRY)};
    OWN(place_instances)(atlas_at(at), columns, placed);
    body->position = placed->position;
    body->span = vec2_scale(vec2_add(placed->lost, placed->shift), splat(2));
    body->axis = placed->axis;
    body->half = placed->half;
    /* An edge's far end is placed by itself, and rounds differently. */
    body->radius = add(placed->radius, times(placed->reach, PLACE_PADDING));
    body->valid = placed->valid;
}

KERNEL void instance_load(bodies *body, cursor at) {
    placed_box placed;
    load_placed(body, at, &placed);
}

/* Discs that hold the instances whatever their geometries, and so need no entries. The octagon that
 * stands in for the rotation's length is never shorter than it. */
KERNEL void load_instance_discs(bodies *body, cursor at) {
    load_position(body, at, instance_facts());
    const vec2 slant = vec2_abs(read_vector(at, instance_facts(), COLUMN_COS, COLUMN_SIN));
    const lanes scale = add(maximum(slant.x, slant.y), times(minimum(slant.x, slant.y), 0.4143f));
    body->radius = times(scale, atlas_at(at)->reach);
    body->kind = VOLLEY_CIRCLE;
    body->core = POINT_CORE;
}

KERNEL body_bounds instance_bounds(const bodies *body) {
    const body_bounds core = obb_bounds(body);
    return (body_bounds){vec2_grow(core.half, body->radius), add(core.size, body->radius)};
}

KERNEL core_box instance_core(const bodies *body) {
    return (core_box){vec2_half(body->span), body->axis, body->half};
}

#endif
