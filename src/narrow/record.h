/* Rows that are placed once and kept, for a caller that asks about each of them many times. */
#ifndef VOLLEY_NARROW_RECORD_H
#define VOLLEY_NARROW_RECORD_H

#include "shapes/bounds.h"

/* Each struct is read as a quad. */
typedef struct placed_record {
    struct {
        float x, y, offset_x, offset_y;
    } position;
    struct {
        float cos, sin, half_width, half_height;
    } core;
    struct {
        float radius, margin, scale;
        uint32_t key;
    } extras;
} placed_record;

/* Records describe circles, boxes, capsules and polygons of tier 0. Any other row has this for
 * its key, and its pairs are answered from the columns. */
enum { UNRECORDED = 0, RECORDED_KEYS = POLYGONS + 1 };

static inline bool is_recorded(uint32_t key) { return key >= CIRCLES && key <= POLYGONS; }

KERNEL lanes recorded_key(const placed *body) {
    const lanes key = common_bits(body->key, splat_integer(SORT_KEYS - 1));
    return only_if(is_below(key, RECORDED_KEYS), key);
}

KERNEL void store_records(placed_record *to, const placed *body) {
    store_quads(
        &to->position, sizeof *to,
        (const lanes[]){body->position.x, body->position.y, body->offset.x, body->offset.y});
    store_quads(&to->core, sizeof *to,
                (const lanes[]){body->axis.x, body->axis.y, body->half.x, body->half.y});
    store_quads(&to->extras, sizeof *to,
                (const lanes[]){body->radius, body->margin, body->scale, body->key});
}

/* Sets what contacts at time 0 need, but for a polygon's corners. */
KERNEL void load_records(const void *const from[LANES], family of, placed *restrict body) {
    lanes fields[4];
    gather_quads(from, offsetof(placed_record, position), fields);
    body->position = (vec2){fields[0], fields[1]};
    body->offset = (vec2){fields[2], fields[3]};
    gather_quads(from, offsetof(placed_record, extras), fields);
    body->radius = fields[0];
    body->margin = fields[1];
    body->key = fields[3];
    if (of == POLYGONS) {
        body->scale = fields[2];
    }
    body->half = vec2_zero();
    if (of != CIRCLES) {
        gather_quads(from, offsetof(placed_record, core), fields);
        body->axis = (vec2){fields[0], fields[1]};
        body->half = (vec2){fields[2], fields[3]};
    }
}

typedef struct placed_rows {
    const batch_view *view;
    const placed_record *records;
    const uint32_t *row_keys;   /* from recorded_key */
    const void *const *corners; /* each polygon's list */
    const box *bounds;          /* around all that each row touches during the step */
    const uint64_t *handles;    /* or NULL */
    uint32_t keys;              /* a bit for each sort key that a row may have */
    unsigned traits;            /* the extras that are in use */
} placed_rows;

#endif
