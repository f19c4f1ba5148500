/* An ellipse against anything, and tapers that move, by support points alone. Each routine bisects
 * a range of normals to find one.
 *
 * The vectors from a point of a to a point of b fill a convex set, the Minkowski difference. The
 * gap along a normal is the least that this set reaches along it, and rises as the normal turns
 * toward that extreme vector. */
#include "narrow/outline.h"

/* This many halvings leave an angle of about 2^-21. */
enum { HALVINGS = 23 };

typedef struct extreme {
    witnesses on_cores;
    vec2 between;
} extreme;

KERNEL vec2 support_of(const outline *shape, vec2 direction) {
    return shape->family == ELLIPSES  ? ellipse_support(shape->of, direction)
           : shape->family < POLYGONS ? box_support(shape, direction)
                                      : OWN(outline_support)(shape, direction);
}

KERNEL extreme extreme_along(const shape_pair *pair, vec2 delta, vec2 normal) {
    const witnesses on_cores = {support_of(&pair->a, normal),
                                support_of(&pair->b, vec2_negate(normal))};
    return (extreme){on_cores, vec2_add(delta, vec2_sub(on_cores.on_b, on_cores.on_a))};
}

KERNEL extreme choose_extreme(mask condition, extreme yes, extreme no) {
    return (extreme){choose_witnesses(condition, yes.on_cores, no.on_cores),
                     vec2_choose(condition, yes.between, no.between)};
}

KERNEL vec2 part_way(vec2 from, vec2 to, lanes share) {
    return vec2_add(from, vec2_scale(vec2_sub(to, from), share));
}

/* Where the chord from one extreme to another crosses a line, given their signed distances from it.
 * On a flat face, the extremes themselves are only its ends. */
KERNEL extreme on_chord(extreme from, extreme to, lanes from_side, lanes to_side) {
    const lanes across = subtract(from_side, to_side);
    const mask apart = positive(absolute(across));
    const lanes share =
        only_if(apart, clamp(divide(from_side, choose(apart, across, splat(1))), zero(), splat(1)));
    return (extreme){{part_way(from.on_cores.on_a, to.on_cores.on_a, share),
                      part_way(from.on_cores.on_b, to.on_cores.on_b, share)},
                     part_way(from.between, to.between, share)};
}

/* The normals between two, the second being anticlockwise of the first. */
typedef struct normal_range {
    vec2 low, high;
} normal_range;

KERNEL normal_range half_circle_around(vec2 way) {
    return (normal_range){vec2_negate(perpendicular(way)), perpendicular(way)};
}

/* Keeps the half above or below middle, and returns the new middle. */
KERNEL vec2 halve_range(normal_range *range, vec2 middle, mask above) {
    *range = (normal_range){vec2_choose(above, middle, range->low),
                            vec2_choose(above, range->high, middle)};
    return to_polar(vec2_add(range->low, range->high)).direction;
}

/* ---- Hits ---- */

typedef struct bisection {
    mask apart, undecided;
    vec2 normal; /* one that separates them, or the last that was tried */
} bisection;

/* A normal that separates them has both the vector between their centres and every extreme ahead of
 * it, which tells on which side of the last try it lies. They hit once that vector and an extreme
 * from each side surround the origin. */
static OUT_OF_LINE bisection find_separating_normal(const shape_pair *pair, vec2 delta, vec2 move,
                                                    lanes reach, mask open) {
    const polar centres = to_polar(vec2_add(delta, pair->centres));
    normal_range range = half_circle_around(centres.direction);
    bisection found = {no_lanes(), both(open, centres.has_direction), centres.direction};
    const vec2 travel = vec2_add(vec2_abs(delta), vec2_abs(move));
    vec2 left = vec2_zero(), right = vec2_zero();
    for (size_t step = 0; step < HALVINGS && any(found.undecided); step++) {
        const vec2 normal = found.normal;
        const vec2 swept = vec2_choose(positive(dot(move, normal)), move, vec2_zero());
        const vec2 between = vec2_sub(extreme_along(pair, delta, normal).between,
                                      vec2_add(swept, vec2_scale(normal, reach)));
        const mask separates =
            both(found.undecided, less(rounding_along(pair, travel, normal), dot(between, normal)));
        const mask on_left = positive(cross(centres.direction, between));
        left = vec2_choose(on_left, between, left);
        right = vec2_choose(on_left, right, between);
        open = but_not(found.undecided, either(separates, positive(cross(left, right))));
        found = (bisection){either(found.apart, separates), open,
                            vec2_choose(open, halve_range(&range, normal, on_left), normal)};
    }
    return found;
}

/* Beside a long floor or path, the normals that separate are too few for bisection to find. They
 * lie around that of a face, of the path or of an ellipse's axis, so those are tried as they are.
 */
static OUT_OF_LINE mask apart_on_own_axes(const shape_pair *pair, vec2 move) {
    widest_gap best = OWN(widest_face)(pair, pair->delta, move);
    const vec2 axes[] = {pair->a.of->axis, pair->b.of->axis, to_polar(move).direction};
    UNROLLED_BY_1 for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        vec2 normal = axes[i];
        UNROLLED_BY_1 for (size_t quarter = 0; quarter < 4; quarter++) {
            keep_wider(&best, all_lanes(),
                       least_on_the_way(gap_along(pair, pair->delta, normal), normal, move),
                       normal);
            normal = perpendicular(normal);
        }
    }
    return less(add(pair->reach, rounding_along(pair, pair->delta, best.normal)), best.gap);
}

static mask curves_meet(const shape_pair *pair, vec2 move, mask wanted) {
    const bisection found = find_separating_normal(pair, pair->delta, move, pair->reach, wanted);
    const mask hits = but_not(wanted, found.apart);
    return any(found.undecided)
               ? but_not(hits, both(found.undecided, apart_on_own_axes(pair, move)))
               : hits;
}

mask OWN(ellipses_overlap)(shape_pair *pair, mask wanted) {
    return curves_meet(pair, vec2_zero(), wanted);
}

/* A move is cut off once it has passed the other shape, so that its length costs no accuracy. */
mask OWN(curves_sweep)(shape_pair *pair, mask wanted) {
    const lanes needed = times(add(outline_scale(pair, pair->delta), pair->reach), 2);
    const lanes length = taxicab_length(pair->move);
    const lanes share =
        choose(less(needed, length), divide(needed, maximum(length, splat(FLT_MIN))), splat(1));
    return curves_meet(pair, vec2_scale(pair->move, share), wanted);
}

touch OWN(curves_touch)(const shape_pair *pair, vec2 delta, vec2 move, lanes reach,
                        witnesses *on_cores) {
    const polar way = to_polar(move);
    normal_range range = half_circle_around(way.direction);
    vec2 normal = way.direction;
    extreme left = {{vec2_zero(), vec2_zero()}, vec2_zero()}, right = left;
    mask has_left = no_lanes(), has_right = no_lanes();
    for (size_t step = 0; step < HALVINGS; step++) {
        extreme found = extreme_along(pair, delta, normal);
        found.between = vec2_sub(found.between, vec2_scale(normal, reach));
        const mask on_left = positive(cross(way.direction, found.between));
        /* A path that only grazes has extremes on one side alone. */
        has_left = either(has_left, on_left);
        has_right = either(has_right, but_not(all_lanes(), on_left));
        left = choose_extreme(but_not(has_left, on_left), left, found);
        right = choose_extreme(both(has_right, on_left), right, found);
        normal = halve_range(&range, normal, on_left);
    }
    const extreme entry = on_chord(left, right, cross(way.direction, left.between),
                                   cross(way.direction, right.between));
    *on_cores = entry.on_cores;
    /* A move that is too short to have a direction touches as soon as it starts. */
    const lanes length = choose(way.has_direction, way.length, splat(1));
    const lanes time = divide(dot(entry.between, way.direction), length);
    return (touch){choose(way.has_direction, time, splat(-1)), normal};
}

/* ---- Distances ---- */

/* Steps that halve, each taken if the gap still rises beyond it. Returns the lanes that came to a
 * maximum: the steps add up to less than a half turn. */
static mask ascend_from(const shape_pair *pair, vec2 delta, vec2 normal, gap_maximum *top) {
    const lanes noise = times(outline_scale(pair, delta), 0x1p-22f);
    extreme reached = extreme_along(pair, delta, normal), refused = reached;
    const mask clockwise = negative(cross(normal, reached.between));
    lanes highest = dot(normal, reached.between);
    mask stopped = no_lanes();
    float tangent = 2;
    for (size_t step = 0; step < HALVINGS; step++) {
        const float cosine = 1 / sqrtf(1 + tangent * tangent);
        const vec2 next =
            rotate(normal, (vec2){splat(cosine), negate_if(clockwise, splat(tangent * cosine))});
        const extreme found = extreme_along(pair, delta, next);
        const lanes gap = dot(next, found.between);
        const mask rising = both(positive(negate_if(clockwise, cross(next, found.between))),
                                 less_equal(subtract(highest, noise), gap));
        normal = vec2_choose(rising, next, normal);
        highest = choose(rising, maximum(gap, highest), highest);
        reached = choose_extreme(rising, found, reached);
        refused = choose_extreme(rising, refused, found);
        stopped = either(stopped, but_not(all_lanes(), rising));
        tangent *= 0.5f;
    }
    normal = to_polar(normal).direction;
    *top = (gap_maximum){
        dot(normal, reached.between), normal,
        on_chord(reached, refused, cross(normal, reached.between), cross(normal, refused.between))
            .on_cores,
        less(taxicab_length(vec2_sub(reached.on_cores.on_b, refused.on_cores.on_b)),
             taxicab_length(vec2_sub(reached.on_cores.on_a, refused.on_cores.on_a)))};
    return stopped;
}

gap_maximum OWN(maximise_gap)(const shape_pair *pair, vec2 delta, vec2 normal) {
    gap_maximum top;
    ascend_from(pair, delta, normal, &top);
    return top;
}

/* Enough for a pair that is round and concentric, where every direction is as good as any other. */
enum { CHORD_STACK = 16, MOST_CHORDS = 4096 };

/* Overlapping cores may have several maxima. This goes once round the extremes, and splits each
 * chord until it shows that no normal behind it beats the best by more than tolerance. */
static OUT_OF_LINE vec2 highest_normal(const shape_pair *pair, vec2 delta, gap_maximum best,
                                       lanes tolerance, mask open) {
    vec2 ahead[CHORD_STACK], normal = best.normal;
    UNROLLED_BY_1 for (size_t i = 0; i < CHORD_STACK; i++) {
        normal = i < 4 ? perpendicular(normal) : normal;
        ahead[i] = i < 4 ? extreme_along(pair, delta, normal).between : vec2_zero();
        const lanes gap = i < 4 ? dot(normal, ahead[i]) : best.distance;
        best.normal = vec2_choose(less(best.distance, gap), normal, best.normal);
        best.distance = maximum(gap, best.distance);
    }
    vec2 start = ahead[3];
    lanes depth = splat(4);
    for (size_t step = 0; step < MOST_CHORDS && any(open); step++) {
        const polar chord = to_polar(vec2_sub(ahead[0], start));
        normal = perpendicular(chord.direction);
        const vec2 middle = extreme_along(pair, delta, normal).between;
        const lanes gap = dot(normal, middle);
        const mask better = both(open, less(best.distance, gap));
        best.normal = vec2_choose(better, normal, best.normal);
        best.distance = choose(better, gap, best.distance);

        const mask promising = less(add(best.distance, tolerance), dot(normal, start));
        const mask split =
            both(both(promising, chord.has_direction),
                 both(less(tolerance, chord.length), less(depth, splat(CHORD_STACK))));
        start = vec2_choose(split, start, ahead[0]);
        vec2 pushed = middle;
        UNROLLED_BY_1 for (size_t i = 0; i < CHORD_STACK; i++) {
            const vec2 shape = ahead[i];
            ahead[i] = vec2_choose(split, pushed, ahead[smaller(i + 1, CHORD_STACK - 1)]);
            pushed = shape;
        }
        depth = add(depth, choose(split, splat(1), splat(-1)));
        open = both(open, positive(depth));
    }
    return best.normal;
}

/* The radius of a disc that can roll all the way round inside a core. */
KERNEL lanes rolling_radius(const outline *shape) {
    if (shape->family != ELLIPSES) {
        return zero();
    }
    const vec2 half = shape->of->half;
    const lanes minor = minimum(half.x, half.y);
    return multiply(minor, divide(minor, maximum(maximum(half.x, half.y), splat(FLT_MIN))));
}

gap_maximum OWN(separate_curves)(const shape_pair *pair, vec2 delta, mask wanted) {
    const bisection start = find_separating_normal(pair, delta, vec2_zero(), zero(), wanted);
    gap_maximum top;
    const mask stopped = ascend_from(pair, delta, start.normal, &top);

    /* A maximum is the highest if the cores are apart, or overlap by less than such discs. */
    const lanes tolerance = times(outline_scale(pair, delta), 0x1p-17f);
    const lanes rolling = add(add(rolling_radius(&pair->a), rolling_radius(&pair->b)), tolerance);
    const mask deep = but_not(wanted, both(stopped, less_equal(negate(rolling), top.distance)));
    if (any(deep)) {
        const gap_maximum highest =
            OWN(maximise_gap)(pair, delta, highest_normal(pair, delta, top, tolerance, deep));
        top = (gap_maximum){
            choose(deep, highest.distance, top.distance),
            vec2_choose(deep, highest.normal, top.normal),
            choose_witnesses(deep, highest.on_cores, top.on_cores),
            either(both(deep, highest.a_is_flatter), but_not(top.a_is_flatter, deep))};
    }
    return top;
}
