/* The reference overlap test of any two shapes. Instances are placed by the lanes' text, on one
 * lane, and pairs with a taper, an ellipse, a solid's piece or a turn are tested by it. */
#include "narrow/pair.h"
#include "scalar/polygons.h"

typedef struct reference_shape {
    collider body;
    family family;
    const atlas_entry *entry; /* NULL but for an instance */
    float scale;
} reference_shape;

static vector as_vector(vec2 value) { return (vector){value.x, value.y}; }

static void place_reference(const volley_shape *shape, family of, reference_shape *reference) {
    reference->family = of;
    reference->entry = NULL;
    if (shape->kind != VOLLEY_INSTANCE) {
        reference->body = collider_of(shape);
        return;
    }
    placed from = {.kind = shape->kind};
    OWN(place_shape)(shape, 1U << of, &from);
    reference->entry = entry_of(shape->atlas, shape->geometry);
    reference->scale = from.scale;
    reference->body = (collider){of == CIRCLES  ? ROUND
                                 : has_ends(of) ? LINEAR
                                                : RECTANGULAR,
                                 as_vector(from.position),
                                 as_vector(from.anchor),
                                 as_vector(from.offset),
                                 as_vector(from.end),
                                 as_vector(from.end_anchor),
                                 as_vector(from.span),
                                 {as_vector(from.axis), as_vector(from.half)},
                                 {shape->move_x, shape->move_y},
                                 from.radius,
                                 shape->margin};
}

static polygon polygon_of(const reference_shape *reference) {
    const collider *const body = &reference->body;
    const vector axis = body->core.axis;
    if (reference->family == POLYGONS) {
        return (polygon){reference->entry->corners, reference->entry->middle.key >> CORNERS_SHIFT,
                         axis, scaled(axis, reference->scale),
                         scaled(left_of(axis), reference->scale)};
    }
    if (body->form == RECTANGULAR) {
        return (polygon){volley_box_corners, 4, axis, scaled(axis, body->core.half.x),
                         scaled(left_of(axis), body->core.half.y)};
    }
    return body->form == LINEAR
               ? (polygon){volley_segment_corners, 2, axis, scaled(body->span, 0.5f), {0, 0}}
               : (polygon){volley_point_corners, 0, axis, {0, 0}, {0, 0}};
}

static bool edge_ignores(const reference_shape *edge, const reference_shape *other) {
    if (other->family == EDGES ||
        (edge->entry->turns.start_cos == 0 && edge->entry->turns.start_sin == 0)) {
        return true;
    }
    const collider *const body = &other->body;
    vector centre = between_middles_of(&edge->body, body);
    if (other->family == POLYGONS) {
        const polygon corners = polygon_of(other);
        centre = plus(centre, plus(scaled(corners.across, other->entry->centroid.x),
                                   scaled(corners.up, other->entry->centroid.y)));
    }
    const vector normal = reversed(left_of(edge->body.core.axis)),
                 half = scaled(edge->body.span, 0.5f);
    const float blur_x =
        (fabsf(centre.x) + fabsf(half.x)) * 0x1p-21f + fabsf(body->position.x) * 0x1p-23f;
    const float blur_y =
        (fabsf(centre.y) + fabsf(half.y)) * 0x1p-21f + fabsf(body->position.y) * 0x1p-23f;
    const float size = (body->core.half.x + body->core.half.y) + body->radius;
    return dot_product(centre, normal) <
           -((fabsf(normal.x) * blur_x + fabsf(normal.y) * blur_y) + size * 0x1p-20f);
}

/* b is a polygon. Of two, the one with fewer corners comes first, or else the one on the left. */
static bool polygon_hit(const reference_shape *a, const reference_shape *b) {
    const polygon one = polygon_of(a), other = polygon_of(b);
    const vector delta = between_middles_of(&a->body, &b->body),
                 move = minus(a->body.move, b->body.move);
    const float reach = joint_reach(&a->body, &b->body);
    const bool backward = delta.x != 0 ? delta.x < 0 : delta.y < 0;
    if (a->family == POLYGONS &&
        (one.face_count != other.face_count ? one.face_count > other.face_count : backward)) {
        return volley_polygons_reach(&other, &one, reversed(delta), reversed(move), reach);
    }
    return volley_polygons_reach(&one, &other, delta, move, reach) ||
           (a->body.form == LINEAR && moves_against(&a->body, &b->body) &&
            middle_passes(&b->body, &a->body, 0));
}

static OUT_OF_LINE bool hit_on_one_lane(const volley_shape *a, const volley_shape *b) {
    const pairing pairs = {one_shape(a), one_shape(b), 1, HAS_EXTRAS, 0};
    uint64_t bits = 0;
    OWN(answer_pairs)(&pairs, ASK_HIT, NULL, &bits);
    return bits != 0;
}

bool volley_reference_hit(const volley_shape *a, const volley_shape *b) {
    const family a_family = family_of_key(key_of_shape(a)),
                 b_family = family_of_key(key_of_shape(b));
    if (a_family > POLYGONS || b_family > POLYGONS || a->turn != 0 || b->turn != 0) {
        return hit_on_one_lane(a, b);
    }
    reference_shape shapes[2];
    place_reference(a, a_family, &shapes[a_family > b_family]);
    place_reference(b, b_family, &shapes[a_family <= b_family]);
    if (shapes[0].family == EDGES && edge_ignores(&shapes[0], &shapes[1])) {
        return false;
    }
    if (shapes[1].family == POLYGONS) {
        return polygon_hit(&shapes[0], &shapes[1]);
    }
    const collider *const first = &shapes[shapes[0].family == EDGES].body;
    const collider *const second = &shapes[shapes[0].family != EDGES].body;
    return touch_at_start(first, second) ||
           (moves_against(first, second) &&
            touch_on_the_way(first, second, shapes[0].family == EDGES));
}
