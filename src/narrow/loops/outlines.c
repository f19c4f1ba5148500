/* Makes outlines of placed shapes, and finds their support points. */
#include "narrow/outline.h"

/* ---- Opening ---- */

/* Where one disc holds the other, both ends become the larger. */
static void open_taper(outline *shape) {
    const placed *const of = shape->of;
    const lanes length = times(of->half.x, 2);
    const mask has_sides = less(absolute(of->narrowing), length);
    const lanes narrowing = only_if(has_sides, of->narrowing);
    const vec2 end = vec2_half(of->span), larger = vec2_negate_if(positive(of->narrowing), end);
    const lanes sine = divide(narrowing, choose(has_sides, length, splat(1)));
    const lanes cosine = square_root(multiply(subtract(splat(1), sine), add(splat(1), sine)));
    shape->cache[0] = (corner){vec2_choose(has_sides, vec2_negate(end), larger),
                               rotate((vec2){sine, negate(cosine)}, of->axis)};
    shape->cache[1] =
        (corner){vec2_choose(has_sides, end, larger), rotate((vec2){sine, cosine}, of->axis)};
    shape->cached_corners = 2;
    shape->radius = subtract(of->radius, absolute(narrowing));
    shape->swell[0] = maximum(narrowing, zero());
    shape->swell[1] = maximum(negate(narrowing), zero());
}

/* All but a polygon have a list that their family shares. */
KERNEL void list_corners(outline *shape) {
    static const uint8_t counts[FAMILIES] = {
        [EDGES] = 2, [CIRCLES] = 1, [BOXES] = 4, [CAPSULES] = 2, [TAPERS] = 2};
    if (shape->family == POLYGONS) {
        count_corners(shape);
        return;
    }
    const size_t count = shape->most_corners = counts[shape->family];
    const polygon_corner *const list = count == 4   ? volley_box_corners
                                       : count == 2 ? volley_segment_corners
                                                    : volley_point_corners;
    UNROLLED for (size_t i = 0; i < LANES; i++) { shape->of->corners[i] = list; }
    shape->corner_count = splat((float)(int)count);
}

KERNEL void open_outline(outline *shape, corner *cache) {
    const placed *const of = shape->of;
    const vec2 stretch = shape->family == POLYGONS ? (vec2){of->scale, of->scale} : of->half;
    shape->across = has_ends(shape->family) ? vec2_half(of->span) : vec2_scale(of->axis, stretch.x);
    shape->up = vec2_scale(perpendicular(of->axis), stretch.y);
    shape->cache = cache;
    shape->cached_corners = 0;
    shape->radius = of->radius;
    shape->swell[0] = shape->swell[1] = zero();
    if (shape->family == TAPERS) {
        open_taper(shape);
    }
}

KERNEL void swap_lanes(mask which, void *a, void *b) {
    const lanes one = load(a), other = load(b);
    store(a, choose(which, other, one));
    store(b, choose(which, one, other));
}

/* Of a vector and its opposite, exactly one does, unless they are zero. */
KERNEL mask points_backward(vec2 delta) {
    return either(negative(delta.x), both(equal(delta.x, zero()), negative(delta.y)));
}

static OUT_OF_LINE void swap_shapes(shape_pair *pair, mask swapped) {
    outline *const a = &pair->a, *const b = &pair->b;
    const uint32_t bits = lane_bits(swapped);
    if (bits == 0) {
        return;
    }
    const size_t end = a->family == TAPERS ? offsetof(placed, end) : offsetof(placed, span);
    UNROLLED_BY_4 for (size_t i = 0; i < end; i += sizeof(lanes)) {
        swap_lanes(swapped, (char *)a->of + i, (char *)b->of + i);
    }
    swap_lanes(swapped, &a->corner_count, &b->corner_count);
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        const void *const lists[] = {a->of->corners[i], b->of->corners[i]};
        a->of->corners[i] = lists[bits >> i & 1];
        b->of->corners[i] = lists[~bits >> i & 1];
    }
    a->most_corners = (size_t)(int)greatest(a->corner_count);
    b->most_corners = (size_t)(int)greatest(b->corner_count);
    pair->swapped = differ(pair->swapped, swapped);
    pair->delta = vec2_negate_if(swapped, pair->delta);
    pair->move = vec2_negate_if(swapped, pair->move);
}

OUT_OF_LINE void OWN(read_entries)(const placed *of, size_t offset, lanes fields[4]) {
    const void *entries[LANES];
    find_entries(of->atlas, of->geometry, entries);
    gather_quads(entries, offset, fields);
}

static vec2 centroid_of(const outline *polygon) {
    lanes fields[4];
    OWN(read_entries)(polygon->of, offsetof(atlas_entry, centroid), fields);
    return vec2_add(vec2_scale(polygon->across, fields[0]), vec2_scale(polygon->up, fields[1]));
}

void OWN(open_outlines)(shape_pair *pair) {
    outline *const a = &pair->a, *const b = &pair->b;
    list_corners(a);
    list_corners(b);
    if (a->family == b->family) {
        /* The one with fewer corners comes first, or else the one on the left. */
        const mask as_many = equal(a->corner_count, b->corner_count);
        swap_shapes(pair, either(less(b->corner_count, a->corner_count),
                                 both(as_many, points_backward(pair->delta))));
    }
    open_outline(a, pair->a_cache);
    open_outline(b, pair->b_ends);
    const vec2 halves = vec2_add(a->of->half, b->of->half);
    pair->size = add(halves.x, halves.y);
    pair->centres = vec2_zero();
    if (a->family == EDGES) {
        lanes turns[4];
        OWN(read_entries)(a->of, offsetof(atlas_entry, turns), turns);
        pair->turns[0] = (vec2){turns[0], turns[1]};
        pair->turns[1] = (vec2){turns[2], turns[3]};
        pair->centres = b->family == POLYGONS ? centroid_of(b) : vec2_zero();
    }
    if (b->family <= POLYGONS) {
        pair->minkowski->face_count = (size_t)(int)greatest(add(faces_of(a), faces_of(b)));
        pair->minkowski->first = SIZE_MAX / 2;
    } else {
        pair->radii = add(a->radius, b->radius);
        pair->size =
            add(pair->size, add(add(a->swell[0], a->swell[1]), add(b->swell[0], b->swell[1])));
        pair->centres = a->family == POLYGONS ? vec2_negate(centroid_of(a)) : vec2_zero();
        for (size_t i = a->cached_corners; i < smaller(a->most_corners, FEW_CORNERS); i++) {
            a->cache[i] = OWN(uncached_corner)(a, i);
            a->cached_corners++;
        }
    }
}

vec2 OWN(open_alone)(outline *shape, corner *cache) {
    list_corners(shape);
    open_outline(shape, cache);
    return shape->family == POLYGONS ? centroid_of(shape) : vec2_zero();
}

void OWN(close_outlines)(shape_pair *pair) {
    if (pair->a.family == pair->b.family) {
        swap_shapes(pair, pair->swapped);
    }
}

/* ---- Corners and support points ---- */

corner OWN(uncached_corner)(const outline *shape, size_t i) {
    if (i < FEW_CORNERS) {
        return read_corner(shape, shape->of->corners, i * sizeof(polygon_corner));
    }
    const lanes number = minimum(splat((float)(int)i), subtract(shape->corner_count, splat(1)));
    return corner_at(shape, place_of_corner(number));
}

KERNEL lanes end_height(const outline *taper, size_t end, vec2 direction) {
    return add(dot(taper->cache[end].point, direction), taper->swell[end]);
}

vec2 OWN(outline_support)(const outline *shape, vec2 direction) {
    if (shape->family == ELLIPSES) {
        return ellipse_support(shape->of, direction);
    }
    if (shape->family == TAPERS) {
        const mask at_end = less(end_height(shape, 0, direction), end_height(shape, 1, direction));
        return vec2_add(vec2_choose(at_end, shape->cache[1].point, shape->cache[0].point),
                        vec2_scale(direction, choose(at_end, shape->swell[1], shape->swell[0])));
    }
    if (shape->family != POLYGONS) {
        return box_support(shape, direction);
    }
    vec2 furthest = vec2_zero();
    lanes most = splat(-INFINITY);
    UNROLLED_BY_1 for (size_t i = 0, count = face_count(shape); i < count; i++) {
        const vec2 point = corner_in_turn(shape, i).point;
        const lanes height = dot(point, direction);
        furthest = vec2_choose(less(most, height), point, furthest);
        most = maximum(height, most);
    }
    return furthest;
}

lanes OWN(outline_height)(const outline *shape, vec2 direction) {
    if (shape->family == TAPERS) {
        return maximum(end_height(shape, 1, direction), end_height(shape, 0, direction));
    }
    return dot(OWN(outline_support)(shape, direction), direction);
}

widest_gap OWN(widest_face)(const shape_pair *pair, vec2 delta, vec2 move) {
    widest_gap best = {splat(-INFINITY), vec2_splat(1, 0)};
    const outline *shape = &pair->a, *other = &pair->b;
    UNROLLED_BY_1 for (size_t turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < face_count(shape); i++) {
            const corner face = corner_in_turn(shape, i);
            const lanes gap = gap_beyond_face(shape, other, delta, face, i);
            keep_wider(&best, all_lanes(), least_on_the_way(gap, face.normal, move), face.normal);
        }
        /* The same again as b sees it, and then back. */
        shape = &pair->b;
        other = &pair->a;
        delta = vec2_negate(delta);
        move = vec2_negate(move);
        best.normal = vec2_negate(best.normal);
    }
    return best;
}
