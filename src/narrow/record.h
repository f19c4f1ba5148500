/* A placed shape at rest in memory, for a caller that asks about each row many times. */
#ifndef VOLLEY_NARROW_RECORD_H
#define VOLLEY_NARROW_RECORD_H

#include "shapes/kinds.h"

/* One cache line. Each struct is read as a quad. */
typedef struct placed_record {
    struct {
        float x, y, anchor_x, anchor_y;
    } position;
    /* The axis and the half extents, or a segment's second end and its anchor. */
    struct {
        float first_x, first_y, second_x, second_y;
    } core;
    struct {
        float radius, margin, move_x, move_y;
    } extras;
    struct {
        float scale, narrowing;
        uint32_t geometry, key;
    } outline;
} placed_record;

/* For a shape that was placed with every family, and has its extras. */
KERNEL void store_records(placed_record *to, const placed *body) {
    const mask segments = is_segment_key(body->key);
    const vec2 first = vec2_choose(segments, body->end, body->axis);
    const vec2 second = vec2_choose(segments, body->end_anchor, body->half);
    store_quads(
        &to->position, sizeof *to,
        (const lanes[]){body->position.x, body->position.y, body->anchor.x, body->anchor.y});
    store_quads(&to->core, sizeof *to, (const lanes[]){first.x, first.y, second.x, second.y});
    store_quads(&to->extras, sizeof *to,
                (const lanes[]){body->radius, body->margin, body->move.x, body->move.y});
    store_quads(&to->outline, sizeof *to,
                (const lanes[]){body->scale, body->narrowing, body->geometry, body->key});
}

/* Transposes the listed records, which are all of one family. body has their atlas. */
KERNEL void load_records(const placed_record *all, const size_t rows[LANES], family of,
                         placed *restrict body) {
    const void *from[LANES];
    lanes fields[4];
    UNROLLED for (size_t i = 0; i < LANES; i++) { from[i] = all + rows[i]; }
    gather_quads(from, offsetof(placed_record, position), fields);
    body->position = (vec2){fields[0], fields[1]};
    body->anchor = body->offset = (vec2){fields[2], fields[3]};
    gather_quads(from, offsetof(placed_record, extras), fields);
    body->radius = fields[0];
    body->margin = fields[1];
    body->move = (vec2){fields[2], fields[3]};
    body->valid = all_lanes();
    body->axis = vec2_splat(1, 0);
    body->half = vec2_zero();
    if (of != CIRCLES) {
        gather_quads(from, offsetof(placed_record, core), fields);
        body->axis = body->end = (vec2){fields[0], fields[1]};
        body->half = body->end_anchor = (vec2){fields[2], fields[3]};
    }
    if (has_ends(of)) {
        join_ends(body);
    }
    if (of == EDGES || of == POLYGONS || of == TAPERS) {
        gather_quads(from, offsetof(placed_record, outline), fields);
        body->scale = fields[0];
        body->narrowing = fields[1];
        body->geometry = fields[2];
        body->key = fields[3];
    }
    if (of == POLYGONS) {
        find_entries(body->atlas, body->geometry, from);
        take_corners(body, from);
    }
}

#endif
