/* A taper against anything but an ellipse, by SAT. A taper is a polygon of two corners that each
 * have a radius of their own. Those that move go by support points, as ellipses do.
 *
 * 1. Try the faces of both.
 * 2. Try the line from each end of the taper to the corner that is nearest to it. Either end may be
 *    the one that leads, even when the cores overlap. */
#include "narrow/outline.h"

/* From a point to the corner that is nearest to it. */
static vec2 to_nearest_corner(const outline *shape, vec2 point) {
    vec2 nearest = vec2_zero();
    lanes shortest = splat(INFINITY);
    UNROLLED_BY_1 for (size_t i = 0; i < shape->most_corners; i++) {
        const vec2 to_corner = vec2_sub(corner_in_turn(shape, i).point, point);
        const lanes squared = length_squared(to_corner);
        nearest = vec2_choose(less(squared, shortest), to_corner, nearest);
        shortest = minimum(squared, shortest);
    }
    return nearest;
}

/* Tries the line that runs between two corners, which have these swells, and ends at corner_of_b.
 * Where they really are the nearest it wins a near tie, since a face's normal would lead past them.
 */
static void try_corner_axis(const shape_pair *pair, vec2 delta, vec2 between, vec2 corner_of_b,
                            vec2 swells, core_gap *found) {
    const separation best = found->apart;
    const lanes noise = times(outline_scale(pair, delta), 0x1p-21f);
    const polar axis = to_polar(between);
    const lanes gap = gap_along(pair, delta, axis.direction), generous = add(gap, noise);
    const mask nearest = both(less_equal(subtract(axis.length, add(swells.x, swells.y)), generous),
                              less_equal(best.distance, generous));
    const mask wider = less(add(best.distance, only_if(best.at_corners, noise)), gap);
    const mask better = either(nearest, wider);
    found->apart =
        (separation){maximum(gap, best.distance), vec2_choose(better, axis.direction, best.normal),
                     either(nearest, but_not(best.at_corners, better)),
                     vec2_choose(better, between, best.between_corners)};
    found->corner_of_b = vec2_choose(
        better, vec2_sub(corner_of_b, vec2_scale(axis.direction, swells.y)), found->corner_of_b);
}

void OWN(separate_tapers)(const shape_pair *pair, vec2 delta, core_gap *found) {
    const outline *const a = &pair->a, *const b = &pair->b;
    const widest_gap face = OWN(widest_face)(pair, delta, vec2_zero());
    found->apart = (separation){face.gap, face.normal, no_lanes(), vec2_zero()};
    found->by_difference = false;
    found->corner_of_b = vec2_zero();
    const size_t a_ends = a->family == TAPERS ? 2 : 1;
    UNROLLED_BY_1 for (size_t end = 0; end < 2; end++) {
        const vec2 centre = vec2_add(delta, b->cache[end].point);
        UNROLLED_BY_1 for (size_t i = 0; i < a_ends; i++) {
            const vec2 to_a = a->family == TAPERS ? vec2_sub(a->cache[i].point, centre)
                                                  : to_nearest_corner(a, centre);
            try_corner_axis(pair, delta, vec2_negate(to_a), b->cache[end].point,
                            (vec2){a->swell[i], b->swell[end]}, found);
        }
    }
}

/* Two that share their middle have no order, and must surely hit. */
mask OWN(tapers_overlap)(shape_pair *pair, mask wanted) {
    core_gap gap;
    OWN(separate_tapers)(pair, pair->delta, &gap);
    const lanes limit = add(pair->reach, rounding_along(pair, pair->delta, gap.apart.normal));
    return both(wanted, either(less_equal(gap.apart.distance, limit), vec2_is_zero(pair->delta)));
}
