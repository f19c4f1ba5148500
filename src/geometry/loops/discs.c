/* One still circle against ellipses or tapers, as in a game's bullets. A few steps with no loop
 * tell all but the rows that nearly touch, and those go to the one test that decides. */
#include "geometry/figure.h"
#include "shapes/filters.h"

typedef struct sure_answers {
    mask hit, miss;
} sure_answers;

/* More than the rounding here and the deciding test's together. */
KERNEL lanes doubt_of(lanes size, vec2 delta) {
    return add(times(add(size, taxicab_length(delta)), 0x1p-16f), splat(0x1p-30f));
}

/* The ellipse with both axes longer by reach lies within the grown one, and its normal at the
 * circle's centre is close to the one that separates best. */
KERNEL sure_answers disc_and_ellipse(const bodies *own, vec2 delta, lanes reach) {
    const vec2 local = vec2_abs(unrotate(delta, own->axis));
    const lanes doubt = doubt_of(add(add(own->half.x, own->half.y), reach), delta);
    const vec2 grown = vec2_grow(own->half, add(reach, times(doubt, 0.25f)));
    const vec2 shrink = {divide(splat(1), grown.x), divide(splat(1), grown.y)};
    const vec2 outer = vec2_grow(local, doubt);
    const vec2 on_circle = {multiply(outer.x, shrink.x), multiply(outer.y, shrink.y)};
    const vec2 normal = {multiply(on_circle.x, shrink.x), multiply(on_circle.y, shrink.y)};
    const vec2 unit = vec2_scale(normal, divide(splat(1), taxicab_length(normal)));
    const vec2 stretched = {multiply(unit.x, own->half.x), multiply(unit.y, own->half.y)};
    const lanes height = add(square_root(length_squared(stretched)),
                             multiply(reach, square_root(length_squared(unit))));
    return (sure_answers){less(length_squared(on_circle), splat(1)),
                          less(add(height, doubt), dot(local, unit))};
}

/* The taper is the union of the discs along its axis, and this finds the one that is nearest. */
KERNEL sure_answers disc_and_taper(const bodies *own, vec2 radii, vec2 delta, lanes reach) {
    const lanes squared = length_squared(own->span), narrowing = subtract(radii.x, radii.y);
    const lanes side_squared = subtract(squared, square(narrowing));
    const lanes ahead = subtract(dot(delta, own->span),
                                 divide(multiply(absolute(cross(own->span, delta)), narrowing),
                                        square_root(maximum(side_squared, zero()))));
    const lanes share = clamp(divide(ahead, squared), zero(), splat(1));
    const lanes distance =
        square_root(length_squared(vec2_sub(delta, vec2_scale(own->span, share))));
    const lanes gap = subtract(distance, add(subtract(radii.x, multiply(narrowing, share)), reach));
    const lanes doubt = doubt_of(add(add(taxicab_length(own->span), own->radius), reach), delta);
    /* Any disc shows a hit. Where one end all but holds the other, this may not be the nearest. */
    const mask has_sides = less(add(times(squared, 0x1p-6f), splat(0x1p-60f)), side_squared);
    return (sure_answers){less(gap, negate(doubt)), both(has_sides, less(doubt, gap))};
}

KERNEL void test_disc(const pairing *pairs, uint64_t *restrict bits, volley_kind kind) {
    const volley_shape *const disc = pairs->shape;
    const vec2 centre = vec2_splat(disc->x, disc->y);
    for (size_t done = 0; done < pairs->count; done += LANES) {
        const cursor at = at_row(pairs->b, pairs->b_first + done, 0);
        const bodies own = load_bodies(at, kind, true);
        const vec2 delta = vec2_sub(centre, own.position);
        const lanes reach = add(splat(disc->radius + disc->margin), own.margin);
        const sure_answers sure = facts_of(kind).family == ELLIPSES
                                      ? disc_and_ellipse(&own, delta, reach)
                                      : disc_and_taper(&own,
                                                       (vec2){read_column(at, COLUMN_RADIUS),
                                                              read_column(at, COLUMN_END_RADIUS)},
                                                       delta, reach);
        mask wanted = own.valid;
        if (pairs->traits & HAS_FILTER) {
            wanted = but_not(wanted, kept_apart(load_filters(at_shape(disc)), load_filters(at)));
        }
        const size_t count = smaller(pairs->count - done, LANES);
        uint64_t hits = lane_bits(both(wanted, sure.hit)) & low_bits(count);
        if (lane_bits(but_not(wanted, either(sure.hit, sure.miss))) & low_bits(count)) {
            const pairing doubtful =
                pair_with_shape(disc, pairs->b, pairs->traits, pairs->b_first + done, count);
            OWN(test_by_class)(&doubtful, &hits);
        }
        bits[done / WORD_ROWS] |= hits << done % WORD_ROWS;
    }
}

void OWN(test_figures)(const pairing *pairs, uint64_t *bits) {
    const family rows = facts_of(pairs->b->kind).family;
    if (pairs->shape == NULL || facts_of(pairs->shape->kind).core != POINT_CORE ||
        pairs->traits & HAS_MOTION || rows == FAMILY_OF_ENTRY) {
        OWN(test_by_class)(pairs, bits);
        return;
    }
    memset(bits, 0, VOLLEY_WORDS(pairs->count) * sizeof *bits);
    if (rows == ELLIPSES) {
        test_disc(pairs, bits, VOLLEY_ELLIPSE);
    } else {
        test_disc(pairs, bits, VOLLEY_TAPER);
    }
}
