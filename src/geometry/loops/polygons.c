/* Polygons and tapers by separating axes. The best axis is the normal of a face, or runs between
 * the two nearest corners. scalar/polygons.c decides hits by the same arithmetic in the same order.
 */
#include "geometry/outline.h"

enum { FACES_AT_ONCE = 4 };

void OWN(place_corners)(outline *own, size_t first) {
    const figure *const of = own->of;
    const void *later[LANES];
    if (first > 0) {
        /* A lane that has run out of chunks repeats its last. */
        float counts[LANES];
        store(counts, maximum(of->rank, splat(1)));
        for (size_t i = 0; i < LANES; i++) {
            const size_t last = ((size_t)counts[i] - 1) / CHUNK_CORNERS * CHUNK_CORNERS;
            later[i] = (const polygon_corner *)of->corners[i] + smaller(first, last);
        }
    }
    const void *const *const from = first > 0 ? later : of->corners;
    const size_t left = own->count - first;
    const size_t faces = own->count == 1         ? 1
                         : left <= FACES_AT_ONCE ? FACES_AT_ONCE
                                                 : CHUNK_CORNERS;
    const vec2 axis = of->axis;
    const vec2 across = vec2_scale(axis, of->stretch.x);
    const vec2 up = vec2_scale(perpendicular(axis), of->stretch.y);
    for (size_t i = 0; i <= faces; i++) {
        lanes fields[4];
        gather_quads(from, i * sizeof(polygon_corner), fields);
        own->points[i] = vec2_add(vec2_scale(across, fields[0]), vec2_scale(up, fields[1]));
        own->normals[i] = rotate((vec2){fields[2], fields[3]}, axis);
    }
    own->first = first;
}

lanes OWN(outline_height)(outline *own, vec2 direction) {
    if (own->form == ELLIPSE_FORM) {
        return dot(ellipse_support(own->of, direction), direction);
    }
    if (own->form == TAPER_FORM) {
        return maximum(end_height(own, 1, direction), end_height(own, 0, direction));
    }
    lanes most = splat(-INFINITY);
    for (size_t first = 0; first < own->count; first += CHUNK_CORNERS) {
        for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            most = maximum(dot(own->points[i], direction), most);
        }
    }
    return most;
}

/* The gap beyond each of four faces of own, from face number first on. other's middle is at delta.
 * A point has no face, and gives minus infinity. */
KERNEL const vec2 *gaps_beyond_faces(outline *own, outline *other, vec2 delta, size_t first,
                                     lanes gaps[FACES_AT_ONCE]) {
    const size_t place = first % CHUNK_CORNERS;
    take_chunk(own, first - place);
    const vec2 *const normals = own->normals + place, *const starts = own->points + place;
    lanes lowest[FACES_AT_ONCE];
    UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
        lowest[i] = other->form == TAPER_FORM
                        ? negate(OWN(outline_height)(other, vec2_negate(normals[i])))
                        : splat(INFINITY);
    }
    for (size_t chunk = 0; other->form == POLYGON_FORM && chunk < other->count;
         chunk += CHUNK_CORNERS) {
        UNROLLED_BY_1 for (size_t j = 0, count = take_chunk(other, chunk); j < count; j++) {
            UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
                lowest[i] = minimum(dot(other->points[j], normals[i]), lowest[i]);
            }
        }
    }
    const lanes unless_point = only_if(equal(own->of->rank, splat(1)), splat(INFINITY));
    UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
        gaps[i] = subtract(add(dot(vec2_sub(delta, starts[i]), normals[i]), lowest[i]),
                           add(own->swell[i % 2], unless_point));
    }
    return normals;
}

/* The normal is out of own. */
static separation best_face(outline *own, outline *other, vec2 delta) {
    separation best = {splat(-INFINITY), vec2_splat(1, 0), no_lanes(), vec2_zero()};
    for (size_t first = 0; own->count > 1 && first < own->count; first += FACES_AT_ONCE) {
        lanes gaps[FACES_AT_ONCE];
        const vec2 *const normals = gaps_beyond_faces(own, other, delta, first, gaps);
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            best.normal = vec2_choose(less(best.distance, gaps[i]), normals[i], best.normal);
            best.distance = maximum(gaps[i], best.distance);
        }
    }
    return best;
}

/* From a point to the corner that is nearest to it. */
KERNEL vec2 to_nearest_corner(outline *own, vec2 point) {
    vec2 nearest = vec2_zero();
    lanes shortest = splat(INFINITY);
    for (size_t first = 0; first < own->count; first += CHUNK_CORNERS) {
        for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            const vec2 to_corner = vec2_sub(own->points[i], point);
            const lanes squared = length_squared(to_corner);
            nearest = vec2_choose(less(squared, shortest), to_corner, nearest);
            shortest = minimum(squared, shortest);
        }
    }
    return nearest;
}

KERNEL lanes nearest_corner_squared(outline *own, vec2 point) {
    lanes shortest = splat(INFINITY);
    for (size_t first = 0; first < own->count; first += CHUNK_CORNERS) {
        for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            shortest = minimum(length_squared(vec2_sub(own->points[i], point)), shortest);
        }
    }
    return shortest;
}

/* From a corner of a to one of b. Every pair is tried: the ends of the best face would not do,
 * since rounding chooses between faces that are all but in line. */
static vec2 between_nearest_corners(outline_pair *pair, vec2 delta) {
    outline *const a = &pair->a;
    take_chunk(a, 0);
    vec2 nearest = vec2_sub(a->points[0], delta);
    lanes shortest = splat(INFINITY);
    for (size_t first = 0; a->count > 1 && first < a->count; first += CHUNK_CORNERS) {
        for (size_t i = 0, count = take_chunk(a, first); i < count; i++) {
            const vec2 corner = vec2_sub(a->points[i], delta);
            const lanes squared = nearest_corner_squared(&pair->b, corner);
            nearest = vec2_choose(less(squared, shortest), corner, nearest);
            shortest = minimum(squared, shortest);
        }
    }
    return to_nearest_corner(&pair->b, nearest);
}

/* Tries the line between two corners, whose swells add up to swell. Where they really are the
 * nearest it wins a near tie, since a face's normal would lead past them. */
static void try_corner_axis(outline_pair *pair, vec2 delta, vec2 between, lanes swell, mask wanted,
                            separation *best) {
    const lanes noise = times(outline_scale(pair, delta), 0x1p-22f);
    const polar axis = to_polar(between);
    const lanes gap = gap_along(pair, delta, axis.direction), generous = add(gap, noise);
    const mask nearest = both(less_equal(subtract(axis.length, swell), generous),
                              less_equal(best->distance, generous));
    const mask better = both(wanted, either(nearest, less(best->distance, gap)));
    *best = (separation){choose(wanted, maximum(gap, best->distance), best->distance),
                         vec2_choose(better, axis.direction, best->normal),
                         either(both(better, nearest), but_not(best->at_corners, better)),
                         vec2_choose(better, between, best->between_corners)};
}

/* Each end of a taper may be the one that leads, even when the cores overlap. */
static void try_taper_ends(outline_pair *pair, vec2 delta, separation *best) {
    outline *const a = &pair->a;
    for (size_t end = 0; end < 2; end++) {
        const vec2 centre = vec2_add(delta, pair->b.points[end]);
        for (size_t i = 0; i < (a->form == TAPER_FORM ? 2 : 1); i++) {
            const vec2 to_a = a->form == TAPER_FORM ? vec2_sub(a->points[i], centre)
                                                    : to_nearest_corner(a, centre);
            try_corner_axis(pair, delta, vec2_negate(to_a), add(a->swell[i], pair->b.swell[end]),
                            all_lanes(), best);
        }
    }
}

/* Beyond the tip of a sliver, no face shows more of a gap than rounding does. */
KERNEL mask may_be_apart(lanes face_gap, lanes scale) {
    return less_equal(times(scale, -0x1p-21f), face_gap);
}

separation OWN(separate_polygons)(outline_pair *pair, vec2 delta, lanes limit, mask wanted) {
    separation best = best_face(&pair->a, &pair->b, delta);
    const separation of_b = best_face(&pair->b, &pair->a, vec2_negate(delta));
    best.normal =
        vec2_choose(less(best.distance, of_b.distance), vec2_negate(of_b.normal), best.normal);
    best.distance = maximum(of_b.distance, best.distance);
    const mask open = both(wanted, less_equal(best.distance, limit));
    const mask apart = both(open, may_be_apart(best.distance, outline_scale(pair, delta)));
    if (pair->b.form == TAPER_FORM) {
        if (any(open)) {
            try_taper_ends(pair, delta, &best);
        }
    } else if (any(apart)) {
        try_corner_axis(pair, delta, between_nearest_corners(pair, delta), zero(), apart, &best);
    }
    return best;
}

/* ---- Motion ---- */

/* The least that a gap along normal becomes during the step. */
KERNEL lanes least_on_the_way(lanes gap, vec2 normal, vec2 move) {
    return subtract(gap, maximum(dot(move, normal), zero()));
}

static lanes best_face_on_the_way(outline *own, outline *other, vec2 delta, vec2 move) {
    lanes best = splat(-INFINITY);
    for (size_t first = 0; own->count > 1 && first < own->count; first += FACES_AT_ONCE) {
        lanes gaps[FACES_AT_ONCE];
        const vec2 *const normals = gaps_beyond_faces(own, other, delta, first, gaps);
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            best = maximum(least_on_the_way(gaps[i], normals[i], move), best);
        }
    }
    return best;
}

static lanes gap_on_the_way(outline_pair *pair, vec2 delta, vec2 move, vec2 normal) {
    return least_on_the_way(gap_along(pair, delta, normal), normal, move);
}

/* The motion adds two faces, and the nearest corners may be those at either end of the step. */
mask OWN(polygons_pass)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted) {
    const lanes scale = add(outline_scale(pair, delta), taxicab_length(move));
    const lanes limit = with_slack(reach, scale);
    const vec2 across = perpendicular(to_polar(move).direction);
    lanes gap = maximum(gap_on_the_way(pair, delta, move, across),
                        gap_on_the_way(pair, delta, move, vec2_negate(across)));
    if (!any(both(wanted, less_equal(gap, limit)))) {
        return no_lanes();
    }
    gap = maximum(best_face_on_the_way(&pair->a, &pair->b, delta, move), gap);
    gap = maximum(best_face_on_the_way(&pair->b, &pair->a, vec2_negate(delta), vec2_negate(move)),
                  gap);
    mask passing = both(wanted, less_equal(gap, limit));
    const mask unsure = may_be_apart(gap, scale);
    for (size_t end = 0; end < 2 && any(both(passing, unsure)); end++) {
        const vec2 between = between_nearest_corners(pair, end ? vec2_sub(delta, move) : delta);
        const lanes at_corners = gap_on_the_way(pair, delta, move, to_polar(between).direction);
        passing = but_not(passing, both(unsure, less(limit, at_corners)));
    }
    return passing;
}

/* Each face, moved out by reach, is a line that the path enters or leaves by. */
static void cross_faces(outline *own, outline *other, vec2 delta, vec2 move, lanes reach,
                        lanes noise, bool of_b, slabs *all) {
    /* A path along a face stays as it starts: its speed across is only rounding. */
    const lanes least_speed = times(taxicab_length(move), 0x1p-22f);
    for (size_t first = 0; own->count > 1 && first < own->count; first += FACES_AT_ONCE) {
        lanes gaps[FACES_AT_ONCE];
        const vec2 *const normals = gaps_beyond_faces(own, other, delta, first, gaps);
        for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            const vec2 normal = of_b ? vec2_negate(normals[i]) : normals[i];
            const lanes speed = dot(move, normal);
            const mask entering = less(least_speed, speed);
            const mask leaving = less(speed, negate(least_speed));
            const lanes ahead = subtract(subtract(gaps[i], reach), only_if(leaving, noise));
            const lanes time = divide(ahead, choose(either(entering, leaving), speed, splat(1)));
            const mask later = both(entering, less(all->entry.time, time));
            all->entry = (touch){choose(later, time, all->entry.time),
                                 vec2_choose(later, normal, all->entry.normal)};
            all->exit = choose(leaving, minimum(time, all->exit), all->exit);
        }
    }
}

/* As first_touch does for boxes: in through the faces, then on to the circle around a corner. */
touch OWN(polygons_touch)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted) {
    const lanes noise =
        times(add(add(outline_scale(pair, delta), reach), taxicab_length(move)), 0x1p-21f);
    slabs all = {{zero(), vec2_zero()}, splat(1)};
    cross_faces(&pair->a, &pair->b, delta, move, reach, noise, false, &all);
    cross_faces(&pair->b, &pair->a, vec2_negate(delta), move, reach, noise, true, &all);
    touch first = {maximum(minimum(all.entry.time, all.exit), zero()), all.entry.normal};

    const lanes no_limit = splat(INFINITY);
    const separation found = OWN(separate_polygons)(
        pair, vec2_sub(delta, vec2_scale(move, first.time)), no_limit, wanted);
    const mask outside = less(add(reach, times(noise, 0.5f)), found.distance);
    const mask goes_on = both(wanted, both(outside, found.at_corners));
    const mask no_face = either(equal(first.time, zero()), less(first.time, all.entry.time));
    first.normal = vec2_choose(both(no_face, either(vec2_is_zero(first.normal), positive(reach))),
                               found.normal, first.normal);
    if (any(goes_on)) {
        const touch corner = enter_circle(found.between_corners, reach, move, first.time);
        /* A small circle's normal is noisy, and beside a long face would not separate. */
        const vec2 normal =
            OWN(separate_polygons)(pair, vec2_sub(delta, vec2_scale(move, corner.time)), no_limit,
                                   goes_on)
                .normal;
        first = (touch){choose(goes_on, corner.time, first.time),
                        vec2_choose(goes_on, normal, first.normal)};
    }
    return first;
}
