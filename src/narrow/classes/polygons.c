/* A polygon against a circle, a box, a segment or another polygon. Each question is one about the
 * origin and their Minkowski difference. scalar/polygons.c decides hits by the same arithmetic in
 * the same order. */
#include "narrow/outline.h"
#include "narrow/overlap.h"

/* By Voronoi regions.
 *
 * 1. Going round the difference, find each face or corner at which the distance stops falling.
 * 2. Take the one with the widest gap, which for a corner is its distance.
 *
 * Signs alone find the regions, so nothing is lost where faces are tiny or all but in line. Gaps
 * are compared by their signed squares, which spares a root for each corner. */
void OWN(separate_polygons)(shape_pair *pair, vec2 delta, core_gap *restrict found) {
    const difference_corner *next = difference_at(pair, 0);
    vec2 start = vec2_add(delta, next->at.point), normal = next->at.normal;
    lanes start_side = cross(normal, start), widest = splat(-INFINITY);
    vec2 best_normal = normal, best_start = start, best_end = start;
    lanes a_place = zero(), b_place = zero();
    mask best_is_corner = no_lanes();
    UNROLLED_BY_1 for (size_t k = 1, count = pair->minkowski->face_count; k <= count; k++) {
        next = difference_at(pair, k);
        const vec2 end = vec2_add(delta, next->at.point);
        const lanes end_side = cross(normal, end), next_side = cross(next->at.normal, end);
        const lanes gap = dot(normal, end);
        const mask at_face = both(less_equal(zero(), start_side), less_equal(end_side, zero()));
        const mask at_end = both(positive(end_side), negative(next_side));
        /* Between faces that are in line, rounding can put a point of the inside there too. */
        const mask at_corner =
            both(at_end,
                 positive(add(add(gap, dot(next->at.normal, end)), subtract(end_side, next_side))));
        const lanes score = choose(at_corner, length_squared(end), multiply(gap, absolute(gap)));
        const mask better = both(either(at_face, at_end), less(widest, score));
        widest = choose(better, score, widest);
        best_normal = vec2_choose(better, normal, best_normal);
        best_start = vec2_choose(better, start, best_start);
        best_end = vec2_choose(better, end, best_end);
        a_place = choose(better, next->places[0], a_place);
        b_place = choose(better, next->places[1], b_place);
        best_is_corner = either(both(better, at_corner), but_not(best_is_corner, better));
        start = end;
        normal = next->at.normal;
        start_side = next_side;
    }
    const polar to_corner = to_polar(best_end);
    const mask at_corners = both(best_is_corner, to_corner.has_direction);
    found->apart = (separation){choose(at_corners, to_corner.length, dot(best_normal, best_end)),
                                vec2_choose(at_corners, to_corner.direction, best_normal),
                                at_corners, best_end};
    found->by_difference = true;
    found->places[0] = a_place;
    found->places[1] = b_place;
    found->face[0] = best_start;
    found->face[1] = best_end;
}

/* The nearest face is tried as a segment too, which is exact for whole numbers where its normal is
 * rounded. Two that share their middle have no order, and must surely hit. */
static mask polygons_near(shape_pair *pair, vec2 delta) {
    core_gap gap;
    OWN(separate_polygons)(pair, delta, &gap);
    const mask on_face = point_beside_segment(vec2_negate(gap.face[0]),
                                              vec2_sub(gap.face[1], gap.face[0]), pair->reach);
    return either(either(less_equal(gap.apart.distance, pair->reach), on_face),
                  vec2_is_zero(delta));
}

mask OWN(polygons_overlap)(shape_pair *pair, mask wanted) {
    return any(wanted) ? polygons_near(pair, pair->delta) : wanted;
}

/* The origin's path crosses a face, passes within reach of a corner, or ends within reach. */
mask OWN(polygons_sweep)(shape_pair *pair, mask wanted) {
    const vec2 delta = pair->delta, move = pair->move;
    vec2 start = vec2_add(delta, difference_at(pair, 0)->at.point);
    mask hits = no_lanes();
    UNROLLED_BY_1 for (size_t k = 1; k <= pair->minkowski->face_count; k++) {
        const vec2 end = vec2_add(delta, difference_at(pair, k)->at.point);
        const segment face = {start, end, vec2_sub(end, start)};
        hits = either(hits, either(segments_cross(path_from(vec2_negate(start), move), face),
                                   point_beside_segment(end, move, pair->reach)));
        start = end;
    }
    return any(but_not(wanted, hits)) ? either(hits, polygons_near(pair, vec2_sub(delta, move)))
                                      : hits;
}

/* As narrow/impact.h says: in through the faces, then on to the circle around a corner. */
lanes OWN(polygons_touch)(shape_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted,
                          core_gap *found) {
    const lanes noise = times(add(outline_scale(pair, delta), reach), 0x1p-21f);
    /* A path along a face stays as it starts: its speed across is only rounding. */
    const lanes least_speed = times(taxicab_length(move), 0x1p-22f);
    passage path = whole_step();
    UNROLLED_BY_1 for (size_t k = 0; k < pair->minkowski->face_count; k++) {
        const corner face = difference_at(pair, k)->at;
        const lanes speed = dot(move, face.normal),
                    gap = dot(vec2_add(delta, face.point), face.normal);
        const mask entering = less(least_speed, speed), leaving = less(speed, negate(least_speed));
        const lanes ahead = subtract(subtract(gap, reach), only_if(leaving, add(noise, noise)));
        const lanes time = divide(ahead, choose(either(entering, leaving), speed, splat(1)));
        enter_later(&path, entering, time, face.normal);
        path.exit = choose(leaving, minimum(time, path.exit), path.exit);
    }
    lanes time = entry_time(&path);
    OWN(separate_polygons)(pair, vec2_sub(delta, vec2_scale(move, time)), found);
    separation *const apart = &found->apart;
    const mask outside = less(add(reach, times(noise, 0.5f)), apart->distance);
    const mask goes_on = both(wanted, both(outside, apart->at_corners));
    if (any(goes_on)) {
        time = choose(goes_on, enter_circle(apart->between_corners, reach, move, time).time, time);
        OWN(separate_polygons)(pair, vec2_sub(delta, vec2_scale(move, time)), found);
    }
    /* Cores that touch do not tell which side of a thin one was met. The face that was entered
     * does. */
    const mask by_face =
        but_not(both(less_equal(reach, noise), positive(path.entry.time)), goes_on);
    apart->normal = vec2_choose(by_face, path.entry.normal, apart->normal);
    apart->at_corners = but_not(apart->at_corners, by_face);
    return time;
}
