/* Places rows of any kind in the world, for the loops that learn the kind at run time. */
#include "shapes/kinds.h"

/* Knuth's two-sum: what rounding took from sum, which is a + b. */
KERNEL vec2 lost_from_sum(vec2 sum, vec2 a, vec2 b) {
    const vec2 b_share = vec2_sub(sum, a);
    return vec2_add(vec2_sub(a, vec2_sub(sum, b_share)), vec2_sub(b, b_share));
}

KERNEL void take_lanes(mask which, placed *restrict to, const placed *restrict from) {
    UNROLLED_BY_1 for (size_t i = 0; i < offsetof(placed, rotation_square); i += sizeof(lanes)) {
        store((char *)to + i, choose(which, load((const char *)from + i), load((char *)to + i)));
    }
}

/* Each end is placed by itself, so that segments which share one agree on where it is. */
KERNEL void place_ends(const void *const entries[LANES], vec2 origin, vec2 rotation, vec2 lost,
                       mask segments, placed *restrict body) {
    lanes fields[4];
    gather_quads(entries, offsetof(atlas_entry, end), fields);
    const vec2 end = rotate((vec2){fields[0], fields[1]}, rotation);
    placed joined;
    joined.position = body->position;
    joined.anchor = lost;
    body->end = joined.end = vec2_add(origin, end);
    body->end_anchor = joined.end_anchor = lost_from_sum(joined.end, origin, end);
    join_ends(&joined);
    body->span = joined.span;
    body->anchor = vec2_choose(segments, lost, body->anchor);
    body->offset = vec2_choose(segments, joined.offset, body->offset);
    body->axis = vec2_choose(segments, joined.axis, body->axis);
    body->half = vec2_choose(segments, joined.half, body->half);
}

/* Transposes the lanes' entries, then scales, turns and moves them. body has the geometry column,
 * and the origin and the rotation as its position and axis. */
static OUT_OF_LINE void place_instances(uint32_t families, placed *restrict body) {
    const vec2 origin = body->position, rotation = body->axis;
    const void *entries[LANES];
    lanes anchor[4], frame[4], middle[4];
    find_entries(body->atlas, body->geometry, entries);
    gather_quads(entries, offsetof(atlas_entry, anchor), anchor);
    const lanes scale = square_root(length_squared(rotation)), reach = multiply(anchor[3], scale);
    const vec2 from_origin = rotate((vec2){anchor[0], anchor[1]}, rotation);
    body->position = vec2_add(origin, from_origin);
    const vec2 lost = lost_from_sum(body->position, origin, from_origin);
    body->radius = multiply(anchor[2], scale);
    body->scale = scale;
    body->padding = times(reach, PLACE_PADDING);
    body->valid =
        both(both(is_number(origin), is_scale(scale)), less_equal(reach, splat(NUMBER_LIMIT)));
    if (families == 1U << CIRCLES) {
        body->anchor = body->offset = lost;
        body->axis = vec2_splat(1, 0);
        body->half = vec2_zero();
        return;
    }
    gather_quads(entries, offsetof(atlas_entry, box), frame);
    gather_quads(entries, offsetof(atlas_entry, middle), middle);
    const vec2 turn = {divide(rotation.x, scale), divide(rotation.y, scale)};
    body->anchor = body->offset = vec2_add(lost, rotate((vec2){middle[0], middle[1]}, rotation));
    body->axis = rotate((vec2){frame[0], frame[1]}, turn);
    body->half = vec2_scale((vec2){frame[2], frame[3]}, scale);
    body->key = middle[2];
    body->narrowing = multiply(middle[3], scale);
    if (families & (1U << POLYGONS | 1U << PIECES)) {
        take_corners(body, entries);
    }
    if (families & SEGMENT_FAMILIES) {
        place_ends(entries, origin, rotation, lost, is_segment_key(body->key), body);
    } else if (families == 1U << PIECES) {
        body->end = origin;
        body->end_anchor = rotation;
    }
}

KERNEL void place_instance_rows(cursor at, uint32_t families, placed *restrict body) {
    body->position = (vec2){read_column(at, COLUMN_X), read_column(at, COLUMN_Y)};
    body->axis = (vec2){read_column(at, COLUMN_COS), read_column(at, COLUMN_SIN)};
    body->geometry = read_column(at, COLUMN_GEOMETRY);
    body->atlas = at.of_shape ? at.shape->atlas : at.batch->atlas;
    place_instances(families, body);
}

/* Only what the kind has is stored. */
KERNEL void store_plain(placed *restrict plain, volley_kind kind, placed *restrict body) {
    plain->kind = kind;
    const core_box core = core_of(plain);
    body->position = plain->position;
    body->anchor = plain->anchor;
    body->offset = plain->offset;
    body->axis = core.axis;
    body->half = core.half;
    body->radius = plain->radius;
    body->valid = plain->valid;
    body->key = splat_integer(facts_of(kind).family);
    body->padding = zero();
    if (has_ends(facts_of(kind).family)) {
        body->end = plain->end;
        body->end_anchor = plain->end_anchor;
        body->span = plain->span;
        body->narrowing = plain->narrowing;
    }
}

#define PLACE_PLAIN_KIND(name, its_kind)                                                           \
    case its_kind:                                                                                 \
        name##_load(&plain, at);                                                                   \
        store_plain(&plain, its_kind, body);                                                       \
        break;
KERNEL void place_kind(cursor at, volley_kind kind, uint32_t families, placed *restrict body) {
    placed plain;
    switch (kind) {
        EACH_PLAIN_KIND(PLACE_PLAIN_KIND)
    case VOLLEY_INSTANCE:
        place_instance_rows(at, families, body);
        break;
    }
}

void OWN(place_shape)(const volley_shape *shape, uint32_t families, placed *body) {
    place_kind(at_shape(shape), shape->kind, families, body);
}

static void place_as(const batch_view *batch, size_t row, volley_kind kind, uint32_t families,
                     placed *body) {
    place_kind(at_row(batch, row, 0), kind, families, body);
}

/* Places the whole vector as each kind that is in it, and keeps that kind's lanes. */
static OUT_OF_LINE void place_mixed(const batch_view *batch, size_t row, uint32_t families,
                                    placed *body) {
    const lanes kinds = read_column(at_row(batch, row, 0), COLUMN_KINDS);
    placed as_kind = {.atlas = batch->atlas};
    *body = as_kind;
    for (uint32_t left = batch->kinds; left != 0; left &= left - 1) {
        const mask which = same_bits(kinds, splat_integer(lowest_bit(left)));
        if (any(which)) {
            place_as(batch, row, (volley_kind)lowest_bit(left), families, &as_kind);
            take_lanes(which, body, &as_kind);
            body->valid = either(body->valid, both(which, as_kind.valid));
        }
    }
    memcpy(body->corners, as_kind.corners, sizeof body->corners);
}

void OWN(place_rows)(const batch_view *batch, size_t row, uint32_t families, placed *body) {
    if (batch->kind == MIXED_KINDS) {
        place_mixed(batch, row, families, body);
    } else {
        place_as(batch, row, batch->kind, families, body);
    }
}
