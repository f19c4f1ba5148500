/* Polygons and tapers by separating axes. The best axis is the normal of a face, or runs between
 * the two nearest corners. scalar/polygons.c decides hits by the same arithmetic in the same order.
 */
#include "geometry/outline.h"

enum { FACES_AT_ONCE = 4 };

void OWN(place_corners)(outline *own, size_t first) {
    const figure *const of = own->of;
    const void *from[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) { from[i] = of->corners[i]; }
    if (first > 0) {
        /* A lane that has run out of chunks repeats its last. */
        float counts[LANES];
        store(counts, maximum(of->rank, splat(1)));
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            const size_t last = (size_t)((int)counts[i] - 1) / CHUNK_CORNERS * CHUNK_CORNERS;
            from[i] = (const polygon_corner *)from[i] + smaller(first, last);
        }
    }
    const size_t left = own->count - first;
    const size_t faces = own->count == 1         ? 1
                         : left <= FACES_AT_ONCE ? FACES_AT_ONCE
                                                 : CHUNK_CORNERS;
    const vec2 axis = of->axis;
    const vec2 across = vec2_scale(axis, of->stretch.x);
    const vec2 up = vec2_scale(perpendicular(axis), of->stretch.y);
    const bool whole = own->count <= CHUNK_CORNERS;
    UNROLLED_BY_1 for (size_t i = 0; i < faces + !whole; i++) {
        lanes fields[4];
        gather_quads(from, i * sizeof(polygon_corner), fields);
        own->points[i] = vec2_add(vec2_scale(across, fields[0]), vec2_scale(up, fields[1]));
        own->normals[i] = rotate((vec2){fields[2], fields[3]}, axis);
    }
    if (whole) {
        own->points[faces] = own->points[0];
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
        UNROLLED_BY_1 for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            most = maximum(dot(own->points[i], direction), most);
        }
    }
    return most;
}

/* The gap beyond each of four faces of own, from face number first on. other's middle is at delta.
 * A point has no face, and gives minus infinity. */
KERNEL const vec2 *gaps_beyond_faces(outline *own, outline *other, vec2 delta, size_t first,
                                     lanes gaps[FACES_AT_ONCE], bool one_chunk) {
    const size_t place = first % CHUNK_CORNERS;
    reach_chunk(own, first - place, one_chunk);
    const vec2 *const normals = own->normals + place, *const starts = own->points + place;
    lanes lowest[FACES_AT_ONCE];
    if (!one_chunk && other->form == TAPER_FORM) {
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            lowest[i] = minimum(subtract(dot(other->points[1], normals[i]), other->swell[1]),
                                subtract(dot(other->points[0], normals[i]), other->swell[0]));
        }
    } else {
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) { lowest[i] = splat(INFINITY); }
        for (size_t chunk = 0; chunk < chunks_end(other, one_chunk); chunk += CHUNK_CORNERS) {
            UNROLLED_BY_1 for (size_t j = 0, count = reach_chunk(other, chunk, one_chunk);
                               j < count; j++) {
                UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
                    lowest[i] = minimum(dot(other->points[j], normals[i]), lowest[i]);
                }
            }
        }
    }
    const lanes unless_point = only_if(equal(own->of->rank, splat(1)), splat(INFINITY));
    UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
        gaps[i] = subtract(add(dot(vec2_sub(delta, starts[i]), normals[i]), lowest[i]),
                           one_chunk ? unless_point : add(own->swell[i % 2], unless_point));
    }
    return normals;
}

KERNEL bool are_small_polygons(outline_pair *pair) {
    return pair->b.form == POLYGON_FORM && in_one_chunk(&pair->a) && in_one_chunk(&pair->b);
}

/* The gap beyond a face, and its normal. */
typedef struct face_gap {
    lanes distance;
    vec2 normal;
} face_gap;

KERNEL face_gap best_face(outline_pair *pair, vec2 delta, bool one_chunk) {
    face_gap best = {splat(-INFINITY), vec2_splat(1, 0)};
    outline *own = &pair->a, *other = &pair->b;
    UNROLLED_BY_1 for (size_t turn = 0; turn < 2; turn++) {
        for (size_t first = 0; own->count > 1 && first < own->count; first += FACES_AT_ONCE) {
            lanes gaps[FACES_AT_ONCE];
            const vec2 *const normals =
                gaps_beyond_faces(own, other, delta, first, gaps, one_chunk);
            UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
                best.normal = vec2_choose(less(best.distance, gaps[i]), normals[i], best.normal);
                best.distance = maximum(gaps[i], best.distance);
            }
        }
        /* The same again as b sees it, and then back. */
        own = &pair->b;
        other = &pair->a;
        delta = vec2_negate(delta);
        best.normal = vec2_negate(best.normal);
    }
    return best;
}

static OUT_OF_LINE face_gap best_face_of_any(outline_pair *pair, vec2 delta) {
    return best_face(pair, delta, false);
}

/* From a point to the corner that is nearest to it. */
static vec2 to_nearest_corner(outline *own, vec2 point) {
    vec2 nearest = vec2_zero();
    lanes shortest = splat(INFINITY);
    for (size_t first = 0; first < own->count; first += CHUNK_CORNERS) {
        UNROLLED_BY_1 for (size_t i = 0, count = take_chunk(own, first); i < count; i++) {
            const vec2 to_corner = vec2_sub(own->points[i], point);
            const lanes squared = length_squared(to_corner);
            nearest = vec2_choose(less(squared, shortest), to_corner, nearest);
            shortest = minimum(squared, shortest);
        }
    }
    return nearest;
}

/* Of a's corners, from b's middle, the one that is nearest to a corner of b. Every pair is tried:
 * the ends of the best face would not do, since rounding chooses between faces that are all but in
 * line. */
KERNEL vec2 find_nearest_corner(outline_pair *pair, vec2 delta, bool one_chunk) {
    outline *const a = &pair->a, *const b = &pair->b;
    reach_chunk(a, 0, one_chunk);
    vec2 nearest = vec2_sub(a->points[0], delta);
    lanes shortest = splat(INFINITY);
    for (size_t first = 0; a->count > 1 && first < a->count; first += FACES_AT_ONCE) {
        reach_chunk(a, first - first % CHUNK_CORNERS, one_chunk);
        vec2 corners[FACES_AT_ONCE];
        lanes squares[FACES_AT_ONCE];
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            corners[i] = vec2_sub(a->points[first % CHUNK_CORNERS + i], delta);
            squares[i] = splat(INFINITY);
        }
        for (size_t chunk = 0; chunk < chunks_end(b, one_chunk); chunk += CHUNK_CORNERS) {
            UNROLLED_BY_1 for (size_t j = 0, count = reach_chunk(b, chunk, one_chunk); j < count;
                               j++) {
                UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
                    squares[i] =
                        minimum(length_squared(vec2_sub(b->points[j], corners[i])), squares[i]);
                }
            }
        }
        UNROLLED for (size_t i = 0; i < FACES_AT_ONCE; i++) {
            nearest = vec2_choose(less(squares[i], shortest), corners[i], nearest);
            shortest = minimum(squares[i], shortest);
        }
    }
    return nearest;
}

static OUT_OF_LINE vec2 nearest_corner_of_a(outline_pair *pair, vec2 delta) {
    return find_nearest_corner(pair, delta, false);
}

/* Tries the line that runs between two corners, which have these swells, and ends at corner_of_b.
 * Where they really are the nearest it wins a near tie, since a face's normal would lead past them.
 */
static void try_corner_axis(outline_pair *pair, vec2 delta, vec2 between, vec2 corner_of_b,
                            vec2 swells, mask wanted, core_gap *found) {
    const separation best = found->apart;
    const lanes noise = times(outline_scale(pair, delta), 0x1p-21f);
    const polar axis = to_polar(between);
    const lanes gap = gap_along(pair, delta, axis.direction), generous = add(gap, noise);
    const mask nearest = both(less_equal(subtract(axis.length, add(swells.x, swells.y)), generous),
                              less_equal(best.distance, generous));
    const mask wider = less(add(best.distance, only_if(best.at_corners, noise)), gap);
    const mask better = both(wanted, either(nearest, wider));
    *found =
        (core_gap){{choose(wanted, maximum(gap, best.distance), best.distance),
                    vec2_choose(better, axis.direction, best.normal),
                    either(both(better, nearest), but_not(best.at_corners, better)),
                    vec2_choose(better, between, best.between_corners)},
                   vec2_choose(better, vec2_sub(corner_of_b, vec2_scale(axis.direction, swells.y)),
                               found->corner_of_b)};
}

/* Each end of a taper may be the one that leads, even when the cores overlap. */
static void try_taper_ends(outline_pair *pair, vec2 delta, core_gap *found) {
    outline *const a = &pair->a, *const b = &pair->b;
    for (size_t end = 0; end < 2; end++) {
        const vec2 centre = vec2_add(delta, b->points[end]);
        for (size_t i = 0; i < (a->form == TAPER_FORM ? 2 : 1); i++) {
            const vec2 to_a = a->form == TAPER_FORM ? vec2_sub(a->points[i], centre)
                                                    : to_nearest_corner(a, centre);
            try_corner_axis(pair, delta, vec2_negate(to_a), b->points[end],
                            (vec2){a->swell[i], b->swell[end]}, all_lanes(), found);
        }
    }
}

/* Beyond the tip of a sliver, no face shows more of a gap than rounding does. */
KERNEL mask may_be_apart(lanes by_faces, lanes scale) {
    return less_equal(times(scale, -0x1p-21f), by_faces);
}

void OWN(separate_polygons)(outline_pair *pair, vec2 delta, lanes limit, mask wanted,
                            core_gap *found) {
    const bool one_chunk = are_small_polygons(pair);
    const face_gap face = one_chunk ? best_face(pair, delta, true) : best_face_of_any(pair, delta);
    const lanes distance = face.distance;
    *found = (core_gap){{distance, face.normal, no_lanes(), vec2_zero()}, vec2_zero()};
    const mask open = both(wanted, less_equal(distance, limit));
    const mask apart = both(open, may_be_apart(distance, outline_scale(pair, delta)));
    if (pair->b.form == TAPER_FORM) {
        if (any(open)) {
            try_taper_ends(pair, delta, found);
        }
    } else if (any(apart)) {
        const vec2 corner =
            one_chunk ? find_nearest_corner(pair, delta, true) : nearest_corner_of_a(pair, delta);
        const vec2 between = to_nearest_corner(&pair->b, corner);
        try_corner_axis(pair, delta, between, vec2_add(corner, between), vec2_zero(), apart, found);
    }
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
        const vec2 *const normals = gaps_beyond_faces(own, other, delta, first, gaps, false);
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
    /* A move that is too short to have a direction adds no faces, and so counts as rounding. */
    const mask unsure = may_be_apart(gap, add(scale, splat(TINY_SCALE)));
    for (size_t end = 0; end < 2 && any(both(passing, unsure)); end++) {
        const vec2 between = to_nearest_corner(
            &pair->b, nearest_corner_of_a(pair, end ? vec2_sub(delta, move) : delta));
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
        const vec2 *const normals = gaps_beyond_faces(own, other, delta, first, gaps, false);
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
lanes OWN(polygons_touch)(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted,
                          core_gap *found) {
    const lanes noise =
        times(add(add(outline_scale(pair, delta), reach), taxicab_length(move)), 0x1p-21f);
    slabs all = {{zero(), vec2_zero()}, splat(1)};
    cross_faces(&pair->a, &pair->b, delta, move, reach, noise, false, &all);
    cross_faces(&pair->b, &pair->a, vec2_negate(delta), move, reach, noise, true, &all);
    const lanes no_limit = splat(INFINITY);
    lanes time = maximum(minimum(all.entry.time, all.exit), zero());
    OWN(separate_polygons)(pair, vec2_sub(delta, vec2_scale(move, time)), no_limit, wanted, found);
    separation *const apart = &found->apart;
    const mask outside = less(add(reach, times(noise, 0.5f)), apart->distance);
    const mask goes_on = both(wanted, both(outside, apart->at_corners));
    if (any(goes_on)) {
        time = choose(goes_on, enter_circle(apart->between_corners, reach, move, time).time, time);
        OWN(separate_polygons)
        (pair, vec2_sub(delta, vec2_scale(move, time)), no_limit, wanted, found);
    }
    /* Cores that touch do not tell which side of a thin one was met. The face that was entered
     * does.
     */
    const mask by_face = but_not(both(less_equal(reach, noise), positive(all.entry.time)), goes_on);
    apart->normal = vec2_choose(by_face, all.entry.normal, apart->normal);
    apart->at_corners = but_not(apart->at_corners, by_face);
    return time;
}
