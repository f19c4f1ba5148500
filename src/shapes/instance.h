/* The instance: a geometry of an atlas, moved, turned and scaled. As a body it is the rounded box
 * around that geometry. */
#ifndef VOLLEY_SHAPES_INSTANCE_H
#define VOLLEY_SHAPES_INSTANCE_H

#include "shapes/obb.h"

KERNEL kind_facts instance_facts(void) {
    return (kind_facts){POSITION_COLUMNS | ROTATION_COLUMNS | 1 << COLUMN_GEOMETRY, BOX_CORE, false,
                        FAMILY_OF_ENTRY};
}

/* The columns of instances, and each lane's entry. */
typedef struct placement {
    vec2 origin, rotation;
    lanes scale;
    const void *entries[LANES];
} placement;

KERNEL void load_placement(cursor at, placement *own) {
    const volley_atlas *const atlas = at.of_shape ? at.shape->atlas : at.batch->atlas;
    uint32_t numbers[LANES];
    store(numbers, read_geometry(at, instance_facts(), COLUMN_GEOMETRY));
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        own->entries[i] = entry_of(atlas, numbers[at.broadcast ? 0 : i]);
    }
    own->origin = read_vector(at, instance_facts(), COLUMN_X, COLUMN_Y);
    own->rotation = read_vector(at, instance_facts(), COLUMN_COS, COLUMN_SIN);
    own->scale = square_root(length_squared(own->rotation));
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
    lanes radius, reach, rank;
    mask valid;
} placed_box;

KERNEL placed_box place_box(const placement *own) {
    lanes frame[4], size[4], middle[4];
    gather_quads(own->entries, offsetof(atlas_entry, frame), frame);
    gather_quads(own->entries, offsetof(atlas_entry, size), size);
    gather_quads(own->entries, offsetof(atlas_entry, middle), middle);
    const vec2 anchor = rotate((vec2){frame[0], frame[1]}, own->rotation);
    const vec2 position = vec2_add(own->origin, anchor);
    const vec2 turn = {divide(own->rotation.x, own->scale), divide(own->rotation.y, own->scale)};
    const lanes reach = multiply(size[3], own->scale);
    return (placed_box){position,
                        lost_from_sum(position, own->origin, anchor),
                        rotate((vec2){middle[0], middle[1]}, own->rotation),
                        anchor,
                        rotate((vec2){frame[2], frame[3]}, turn),
                        vec2_scale((vec2){size[0], size[1]}, own->scale),
                        multiply(size[2], own->scale),
                        reach,
                        middle[2],
                        both(both(is_number(own->origin), is_scale(own->scale)),
                             less_equal(reach, splat(NUMBER_LIMIT)))};
}

/* No kernel: it is long, and every loop that reads its kind at run time has it. */
static inline void load_instances(const cursor *at, bodies *body) {
    placement own;
    load_placement(*at, &own);
    const placed_box placed = place_box(&own);
    *body = load_position(*at, instance_facts());
    body->position = placed.position;
    body->span = vec2_scale(vec2_add(placed.lost, placed.shift), splat(2));
    body->axis = placed.axis;
    body->half = placed.half;
    /* An edge's far end is placed by itself, and rounds differently. */
    body->radius = add(placed.radius, times(placed.reach, PLACE_PADDING));
    body->valid = placed.valid;
}

KERNEL bodies instance_load(cursor at) {
    bodies body;
    load_instances(&at, &body);
    return body;
}

KERNEL body_bounds instance_bounds(const bodies *body) {
    const body_bounds core = obb_bounds(body);
    return (body_bounds){vec2_grow(core.half, body->radius), add(core.size, body->radius)};
}

KERNEL core_box instance_core(const bodies *body) {
    return (core_box){vec2_half(body->span), body->axis, body->half};
}

#endif
