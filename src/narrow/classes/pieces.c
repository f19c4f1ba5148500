/* A solid's piece against a shape. It answers only while the shape's centre is in it, and then for
 * the whole solid: the contact leads out by the nearest side. The edges answer for all other
 * places.
 */
#include "atlas/solids/sides.h"
#include "narrow/outline.h"

typedef struct lane_points {
    float x[LANES], y[LANES];
} lane_points;

static lane_points each_lane(vec2 value) {
    lane_points each;
    store(each.x, value.x);
    store(each.y, value.y);
    return each;
}

static point2 point_in_lane(vec2 value, size_t lane) {
    const lane_points each = each_lane(value);
    return point2_of(each.x[lane], each.y[lane]);
}

typedef struct ways_out {
    lane_points point, normal;
    float distance[LANES];
} ways_out;

/* A lane at a time, in double. Returns those whose centres are inside. */
static OUT_OF_LINE uint32_t find_ways_out(const placed *piece, const placed *other, vec2 centre,
                                          uint32_t wanted, ways_out *found) {
    uint32_t numbers[LANES], inside = 0;
    store(numbers, piece->geometry);
    for (; wanted != 0; wanted &= wanted - 1) {
        const uint32_t lane = lowest_bit(wanted);
        const atlas_entry *const entry = entry_of(piece->atlas, numbers[lane]);
        const point2 origin = point_in_lane(piece->end, lane),
                     rotation = point_in_lane(piece->end_anchor, lane);
        const point2 point =
            point2_add(point_in_lane(other->position, lane), point_in_lane(centre, lane));
        if (!volley_piece_holds(entry, origin, rotation, point)) {
            continue;
        }
        inside |= 1U << lane;
        if (found != NULL) {
            const way_out way = volley_way_out(entry, origin, rotation, point);
            found->point.x[lane] = (float)way.point.x;
            found->point.y[lane] = (float)way.point.y;
            found->normal.x[lane] = (float)way.normal.x;
            found->normal.y[lane] = (float)way.normal.y;
            found->distance[lane] = (float)way.distance;
        }
    }
    return inside;
}

void OWN(answer_fill)(unsigned options, question asked, placed shapes[2], size_t other, family of,
                      answer *found) {
    corner cache[2];
    outline shape;
    shape.of = &shapes[other];
    shape.family = of;
    const placed *const piece = &shapes[1 - other];
    const vec2 centre = OWN(open_alone)(&shape, cache);
    const uint32_t wanted = options & VOLLEY_SKIP_INSIDE ? 0 : lane_bits(found->present);
    ways_out ways = {0};
    found->present =
        lanes_with_bits(find_ways_out(piece, shape.of, vec2_add(shape.of->offset, centre), wanted,
                                      asked != ASK_HIT ? &ways : NULL));
    if (asked == ASK_HIT || !any(found->present)) {
        return;
    }
    const vec2 outward = {load(ways.normal.x), load(ways.normal.y)}, inward = vec2_negate(outward);
    const vec2 deepest =
        vec2_add(OWN(outline_support)(&shape, inward), vec2_scale(inward, shape.radius));
    const lanes depth =
        add(load(ways.distance), maximum(dot(vec2_sub(deepest, centre), inward), zero()));
    const vec2 on_shape = vec2_add(shape.of->offset, deepest);
    found->value = found->key = asked >= ASK_DISTANCE ? negate(depth) : zero();
    found->normal = other == 1 ? outward : inward;
    found->point = other == 1 ? vec2_add(shape.of->position, on_shape)
                              : (vec2){load(ways.point.x), load(ways.point.y)};
    found->first = (contact_point){
        vec2_add(shape.of->position, vec2_add(on_shape, vec2_scale(outward, times(depth, 0.5f)))),
        negate(depth), zero()};
    found->has_second = no_lanes();
    if (options & VOLLEY_SKIP_RECEDING) {
        const vec2 move = vec2_sub(shape.of->move, piece->move);
        found->present =
            both(found->present, less(times(taxicab_length(move), 0x1p-18f), dot(move, inward)));
    }
}
