/* Loads figures. */
#include "geometry/figure.h"

/* The parts that only outlines need. An edge runs between its joints as placed, not along its own
 * turned axis, so that its neighbours agree with it on where those are. */
KERNEL void load_entry_outline(const placement *from, const placed_box *placed, figure *own) {
    lanes core[4], end[4] = {zero(), zero(), zero(), zero()};
    gather_quads(from->entries, offsetof(atlas_entry, core), core);
    own->rank = placed->rank;
    own->stretch = vec2_scale((vec2){core[0], core[1]}, placed->scale);
    own->centre = rotate((vec2){core[2], core[3]}, from->rotation);
    own->turns[0] = own->turns[1] = vec2_zero();
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        own->corners[i] = ((const atlas_entry *)from->entries[i])->corners;
    }
    const mask edge = equal(own->rank, splat(EDGE_RANK));
    const mask taper = equal(own->rank, splat(TAPER_RANK));
    if (any(either(edge, taper))) {
        gather_quads(from->entries, offsetof(atlas_entry, end), end);
        own->radius = choose(taper, multiply(end[2], placed->scale), own->radius);
    }
    own->end_radius = multiply(end[3], placed->scale);
    if (any(edge)) {
        const vec2 span = vec2_sub(rotate((vec2){end[0], end[1]}, from->rotation), placed->anchor);
        const polar along = to_polar(span);
        own->offset = vec2_choose(edge, vec2_add(placed->lost, vec2_half(span)), own->offset);
        own->axis = vec2_choose(both(edge, along.has_direction), along.direction, own->axis);
        own->half.x = choose(edge, times(along.length, 0.5f), own->half.x);
        own->stretch.x = choose(edge, own->half.x, own->stretch.x);
        lanes turns[4];
        gather_quads(from->entries, offsetof(atlas_entry, turns), turns);
        own->turns[0] = (vec2){turns[0], turns[1]};
        own->turns[1] = (vec2){turns[2], turns[3]};
    }
}

KERNEL mask load_entries(cursor at, figure *restrict own, bool in_full) {
    placement from;
    load_placement(at, &from);
    const placed_box placed = place_box(&from);
    own->position = placed.position;
    own->offset = vec2_add(placed.lost, placed.shift);
    own->axis = placed.axis;
    own->half = placed.half;
    own->radius = placed.radius;
    if (in_full) {
        load_entry_outline(&from, &placed, own);
    }
    return placed.valid;
}

KERNEL void load_plain_outline(cursor at, kind_facts kind, figure *own) {
    const void *corners = volley_box_corners;
    float rank = kind.family == ELLIPSES ? ELLIPSE_RANK : 4;
    if (!is_box(kind.core)) {
        corners = kind.core == POINT_CORE ? volley_point_corners : volley_segment_corners;
        rank = kind.core == POINT_CORE ? 1 : 2;
    }
    own->end_radius = own->radius;
    if (kind.family == TAPERS) {
        rank = TAPER_RANK;
        own->radius = read_column(at, COLUMN_RADIUS);
        own->end_radius = read_column(at, COLUMN_END_RADIUS);
    }
    own->rank = splat(rank);
    own->stretch = own->half;
    own->centre = own->turns[0] = own->turns[1] = vec2_zero();
    for (size_t i = 0; i < LANES; i++) {
        own->corners[i] = corners;
    }
}

KERNEL mask load_plain(cursor at, volley_kind kind, figure *restrict own, bool in_full) {
    const bodies body = load_bodies(at, kind, false);
    const core_box core = core_of(&body);
    own->position = body.position;
    own->offset = core.offset;
    own->axis = core.axis;
    own->half = core.half;
    own->radius = body.radius;
    if (in_full) {
        load_plain_outline(at, facts_of(kind), own);
    }
    return body.valid;
}

KERNEL mask load_figure_at(cursor at, volley_kind kind, figure *own, bool in_full) {
    const mask valid = facts_of(kind).family == FAMILY_OF_ENTRY
                           ? load_entries(at, own, in_full)
                           : load_plain(at, kind, own, in_full);
    own->move = (vec2){read_column(at, COLUMN_MOVE_X), read_column(at, COLUMN_MOVE_Y)};
    own->margin = read_column(at, COLUMN_MARGIN);
    return both(valid, both(is_number(own->move), is_size(own->margin)));
}

static mask load_shape_figure(const volley_shape *shape, figure *own) {
    return load_figure_at(at_shape(shape), shape->kind, own, true);
}

mask OWN(load_box_figure)(const cursor *at, figure *own) {
    return at->of_shape
               ? load_shape_figure(at->shape, own)
               : load_figure_at(at_row(at->batch, at->row, 0), at->batch->kind, own, false);
}

mask OWN(load_figure)(const cursor *at, figure *own) {
    return at->of_shape ? load_shape_figure(at->shape, own)
                        : load_figure_at(at_row(at->batch, at->row, 0), at->batch->kind, own, true);
}
