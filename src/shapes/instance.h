/* The instance: a geometry of an atlas, moved, turned and scaled. Its bounds are those of the
 * rounded box around that geometry. Rows of mixed kinds are bounded in the same way. */
#ifndef VOLLEY_SHAPES_INSTANCE_H
#define VOLLEY_SHAPES_INSTANCE_H

#include "base/backend.h"
#include "shapes/circle.h"
#include "shapes/obb.h"

KERNEL kind_facts instance_facts(void) {
    return (kind_facts){POSITION_COLUMNS | ROTATION_COLUMNS | 1 << COLUMN_GEOMETRY, BOX_CORE, false,
                        FAMILY_OF_ROW};
}

/* These place the geometry of any kind, without its motion and margin (loops/place.c). families is
 * a set that has the family of each valid lane, or is 0 if only the rounded box is wanted. */
void OWN(place_rows)(const batch_view *batch, size_t row, uint32_t families, placed *body);
void OWN(place_shape)(const volley_shape *shape, uint32_t families, placed *body);

/* For uint32_t, and an end of no more than 2^31. The top bits tell. */
KERNEL mask is_below(lanes numbers, uint32_t end) {
    const lanes top = splat_integer(1U << 31);
    return but_not(no_common_bits(numbers, top),
                   no_common_bits(add_integers(numbers, splat_integer(0 - end)), top));
}

/* As entry_of does. */
KERNEL void find_entries(const volley_atlas *atlas, lanes geometries, const void *entries[LANES]) {
    const atlas_entry *const all = atlas->entries;
    uint32_t numbers[LANES];
    store(numbers, only_if(is_below(geometries, atlas->count), geometries));
    UNROLLED for (size_t i = 0; i < LANES; i++) { entries[i] = all + numbers[i]; }
}

KERNEL void take_corners(placed *restrict body, const void *const entries[LANES]) {
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        body->corners[i] = ((const atlas_entry *)entries[i])->corners;
    }
}

/* Of a polygon. An invalid row has a point's list. */
KERNEL lanes corner_count_of(const placed *polygon) {
    const lanes shifted = common_bits(polygon->key, splat_integer(~0U << CORNERS_SHIFT));
    return maximum(times(from_integers(shifted), 1.0f / (1 << CORNERS_SHIFT)), splat(1));
}

KERNEL mask is_scale(lanes scale) {
    return both(less_equal(splat(1 / SCALE_LIMIT), scale), less_equal(scale, splat(SCALE_LIMIT)));
}

/* The rounded box around a shape that has been placed. */
KERNEL void take_rounded_box(placed *body, const placed *from) {
    body->position = from->position;
    body->anchor = body->offset = from->offset;
    body->axis = from->axis;
    body->half = from->half;
    body->radius = add(from->radius, from->padding);
    body->valid = from->valid;
    body->move = body->end = body->end_anchor = body->span = vec2_zero();
    body->margin = body->swing = body->narrowing = body->rotation_square = zero();
    body->core = BOX_CORE;
}

/* By a call, since every loop that reads its kind at run time has this. */
KERNEL void instance_load(placed *body, cursor at) {
    placed whole;
    if (at.of_shape) {
        OWN(place_shape)(at.shape, 0, &whole);
    } else {
        OWN(place_rows)(at.batch, at.row + at.offset, 0, &whole);
    }
    take_rounded_box(body, &whole);
    body->key = whole.key;
}

/* Whether any of a word of rows may have a geometry of unusual reach. */
KERNEL bool has_unusual_reach(const batch_view *batch, size_t row) {
    const uint32_t first = batch->atlas->unusual_first, count = batch->atlas->unusual_end - first;
    mask found = no_lanes();
    UNROLLED for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        const lanes numbers = read_column(at_row(batch, row, i), COLUMN_GEOMETRY);
        found = either(found, is_below(add_integers(numbers, splat_integer(0 - first)), count));
    }
    return any(found);
}

/* Discs that hold the instances. For geometries of the usual reach, one about the origin serves,
 * and needs no entries. The octagon that stands in for the rotation's length is never shorter than
 * it. */
KERNEL void load_instance_discs(placed *body, cursor at, bool by_entries) {
    load_position(body, at, circle_facts());
    const vec2 rotation = read_vector(at, instance_facts(), COLUMN_COS, COLUMN_SIN);
    const vec2 slant = vec2_abs(rotation);
    const lanes scale = add(maximum(slant.x, slant.y), times(minimum(slant.x, slant.y), 0.4143f));
    body->kind = VOLLEY_CIRCLE;
    body->radius = times(scale, at.batch->atlas->usual_reach);
    if (by_entries) {
        const void *entries[LANES];
        lanes disc[4];
        find_entries(at.batch->atlas, read_column(at, COLUMN_GEOMETRY), entries);
        gather_quads(entries, offsetof(atlas_entry, disc), disc);
        body->position = vec2_add(body->position, rotate((vec2){disc[0], disc[1]}, rotation));
        body->radius = multiply(scale, disc[2]);
    }
}

KERNEL body_bounds instance_bounds(const placed *body) {
    const body_bounds core = obb_bounds(body);
    return (body_bounds){vec2_grow(core.half, body->radius), add(core.size, body->radius)};
}

KERNEL core_box instance_core(const placed *body) { return obb_core(body); }

#endif
