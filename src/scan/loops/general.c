/* The scan for kinds that have no loop of their own. Cheap tests settle most rows, and the rest are
 * listed for the narrow phase. */
#include "narrow/loops.h"
#include "scan/loops.h"
#include "shapes/bounds.h"
#include "shapes/filters.h"

/* ---- One still circle against ellipses or tapers, as in a game's bullets ---- */

typedef struct sure_answers {
    mask hit, miss;
} sure_answers;

/* More than the rounding here and the deciding test's together. */
KERNEL lanes doubt_of(lanes size, vec2 delta) {
    return add(times(add(size, taxicab_length(delta)), 0x1p-16f), splat(0x1p-30f));
}

/* The ellipse with both axes longer by reach lies within the grown one, and its normal at the
 * circle's centre is close to the one that separates best. */
KERNEL sure_answers disc_and_ellipse(const placed *shape, vec2 delta, lanes reach) {
    const vec2 local = vec2_abs(unrotate(delta, shape->axis));
    const lanes doubt = doubt_of(add(add(shape->half.x, shape->half.y), reach), delta);
    const vec2 grown = vec2_grow(shape->half, add(reach, times(doubt, 0.25f)));
    const vec2 shrink = {divide(splat(1), grown.x), divide(splat(1), grown.y)};
    const vec2 outer = vec2_grow(local, doubt);
    const vec2 on_circle = {multiply(outer.x, shrink.x), multiply(outer.y, shrink.y)};
    const vec2 normal = {multiply(on_circle.x, shrink.x), multiply(on_circle.y, shrink.y)};
    const vec2 unit = vec2_scale(normal, divide(splat(1), taxicab_length(normal)));
    const vec2 stretched = {multiply(unit.x, shape->half.x), multiply(unit.y, shape->half.y)};
    const lanes height = add(square_root(length_squared(stretched)),
                             multiply(reach, square_root(length_squared(unit))));
    return (sure_answers){less(length_squared(on_circle), splat(1)),
                          less(add(height, doubt), dot(local, unit))};
}

/* The taper is the union of the discs along its axis, and this finds the one that is nearest. */
KERNEL sure_answers disc_and_taper(const placed *shape, vec2 delta, lanes reach) {
    const lanes squared = length_squared(shape->span), narrowing = shape->narrowing;
    const lanes first_radius = add(shape->radius, minimum(narrowing, zero()));
    const lanes side_squared = subtract(squared, square(narrowing));
    const lanes ahead = subtract(dot(delta, shape->span),
                                 divide(multiply(absolute(cross(shape->span, delta)), narrowing),
                                        square_root(maximum(side_squared, zero()))));
    const lanes share = clamp(divide(ahead, squared), zero(), splat(1));
    const lanes distance =
        square_root(length_squared(vec2_sub(delta, vec2_scale(shape->span, share))));
    const lanes gap =
        subtract(distance, add(subtract(first_radius, multiply(narrowing, share)), reach));
    const lanes doubt =
        doubt_of(add(add(taxicab_length(shape->span), shape->radius), reach), delta);
    /* Any disc shows a hit. Where one end all but holds the other, this may not be the nearest. */
    const mask has_sides = less(add(times(squared, 0x1p-6f), splat(0x1p-60f)), side_squared);
    return (sure_answers){less(gap, negate(doubt)), both(has_sides, less(doubt, gap))};
}

/* For up to a word of rows: sets those that surely hit, and returns the others that may. */
KERNEL uint64_t sift_for_disc(const pairing *pairs, size_t first, size_t count, volley_kind kind,
                              uint64_t *hits) {
    const volley_shape *const disc = pairs->a.shape;
    uint64_t sure_hits = 0, unsure = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const cursor at = at_row(pairs->b.view, first + i, 0);
        const placed shape = load_placed(at, kind, true);
        const vec2 delta = vec2_sub(vec2_splat(disc->x, disc->y), shape.position);
        const lanes reach = add(splat(disc->radius + disc->margin), shape.margin);
        const sure_answers sure = facts_of(kind).family == ELLIPSES
                                      ? disc_and_ellipse(&shape, delta, reach)
                                      : disc_and_taper(&shape, delta, reach);
        mask wanted = shape.valid;
        if (pairs->traits & HAS_FILTER) {
            wanted = but_not(wanted, kept_apart(load_filters(at_shape(disc)), load_filters(at)));
        }
        sure_hits |= (uint64_t)lane_bits(both(wanted, sure.hit)) << i;
        unsure |= (uint64_t)lane_bits(but_not(wanted, either(sure.hit, sure.miss))) << i;
    }
    *hits = sure_hits & low_bits(count);
    return unsure;
}

/* ---- Any kinds ---- */

static OUT_OF_LINE uint64_t sift_by_bounds(const pairing *pairs, size_t first, size_t count) {
    placed query, body;
    OWN(place_shape)(pairs->a.shape, 0, &body);
    take_rounded_box(&query, &body);
    load_extras(&query, at_shape(pairs->a.shape));
    query.kind = loaded_as(MIXED_KINDS);
    load_swing(&query, at_shape(pairs->a.shape));
    uint64_t near = 0;
    for (size_t i = 0; i < count; i += LANES) {
        load_into(&body, at_row(pairs->b.view, first + i, 0), MIXED_KINDS, true);
        near |= (uint64_t)lane_bits(swept_bounds_meet(query, body, true)) << i;
    }
    return near;
}

static OUT_OF_LINE uint64_t sift_word(const pairing *pairs, size_t first, size_t count,
                                      uint64_t *hits) {
    const volley_kind kind = pairs->b.view->kind;
    *hits = 0;
    if (facts_of(pairs->a.shape->kind).family == CIRCLES &&
        !(pairs->traits & (HAS_MOTION | HAS_TURN))) {
        if (kind == VOLLEY_ELLIPSE) {
            return sift_for_disc(pairs, first, count, VOLLEY_ELLIPSE, hits);
        }
        if (kind == VOLLEY_TAPER) {
            return sift_for_disc(pairs, first, count, VOLLEY_TAPER, hits);
        }
    }
    return sift_by_bounds(pairs, first, count);
}

size_t OWN(scan_by_class)(const volley_shape *shape, const batch_view *batch, unsigned traits,
                          size_t first, size_t count, uint64_t *bits) {
    pairing pairs = {one_shape(shape), rows_from(batch, first), count, traits, 0};
    if (is_simple_kind(shape->kind) && is_simple_kind(batch->kind)) {
        OWN(answer_pairs)(&pairs, ASK_HIT, NULL, bits);
        return count_all_bits(bits, count);
    }
    size_t rows[2 * WORD_ROWS];
    pairs.b = listed_rows(batch, rows);
    pairs.count = 0;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        const size_t in_word = smaller(count - done, WORD_ROWS);
        uint64_t left = sift_word(&pairs, first + done, in_word, &bits[done / WORD_ROWS]);
        for (left &= low_bits(in_word); left != 0; left &= left - 1) {
            rows[pairs.count++] = first + done + lowest_bit(left);
        }
        if (pairs.count > WORD_ROWS || (pairs.count > 0 && done + in_word == count)) {
            uint64_t hits[2];
            OWN(answer_pairs)(&pairs, ASK_HIT, NULL, hits);
            for (size_t i = 0; i < pairs.count; i++) {
                const size_t row = rows[i] - first;
                bits[row / WORD_ROWS] |= (hits[i / WORD_ROWS] >> i % WORD_ROWS & 1)
                                         << row % WORD_ROWS;
            }
            pairs.count = 0;
        }
    }
    return count_all_bits(bits, count);
}
