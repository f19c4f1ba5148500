/* Still circles against ellipses, tapers or rows of mixed kinds, as a player is among a game's
 * bullets. Nearly all pairs are settled here, where they lie, with no sort into classes. */
#include "narrow/loops.h"
#include "narrow/overlap.h"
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

/* An instance is left in doubt. */
KERNEL sure_answers disc_and_kind(const placed *disc, cursor at, volley_kind kind) {
    if (needs_atlas(kind)) {
        return (sure_answers){no_lanes(), no_lanes()};
    }
    placed shape;
    load_into(&shape, at, kind, false);
    shape.margin = read_column(at, COLUMN_MARGIN);
    sure_answers sure;
    if (is_simple_kind(kind)) {
        sure.hit = hit(disc, &shape, true, 0);
        sure.miss = but_not(all_lanes(), sure.hit);
    } else {
        const vec2 delta = vec2_sub(disc->position, shape.position);
        const lanes reach = add(add(disc->radius, disc->margin), shape.margin);
        sure = facts_of(kind).family == ELLIPSES ? disc_and_ellipse(&shape, delta, reach)
                                                 : disc_and_taper(&shape, delta, reach);
    }
    return (sure_answers){both(sure.hit, shape.valid),
                          either(sure.miss, but_not(all_lanes(), shape.valid))};
}

#define SIFT_KIND(name, kind)                                                                      \
    if (has_column(served, kind) && any(same_bits(kinds, splat_integer(kind)))) {                  \
        const mask which = same_bits(kinds, splat_integer(kind));                                  \
        const sure_answers sure = disc_and_kind(&disc, at, kind);                                  \
        hitting = either(hitting, both(which, sure.hit));                                          \
        open = either(open, but_not(which, sure.miss));                                            \
    }
uint64_t OWN(sift_by_discs)(const pairing *pairs, uint64_t *hits) {
    const batch_view *const rows = pairs->b.view;
    const uint32_t served = kinds_of_view(rows);
    uint64_t sure_hits = 0, unsure = 0;
    for (size_t i = 0; i < pairs->count; i += LANES) {
        const cursor own = pairs->a.shape != NULL ? at_shape(pairs->a.shape)
                                                  : at_row(pairs->a.view, pairs->a.first + i, 0);
        const cursor at = at_row(rows, pairs->b.first + i, 0);
        placed disc;
        load_into(&disc, own, PARTICLE_KIND, false);
        disc.margin = read_column(own, COLUMN_MARGIN);
        mask wanted =
            both(disc.valid, both(is_size(disc.margin), is_size(read_column(at, COLUMN_MARGIN))));
        if (pairs->traits & HAS_FILTER) {
            wanted = but_not(wanted, kept_apart(load_filters(own), load_filters(at)));
        }
        const lanes kinds = read_kinds(at);
        mask hitting = no_lanes(), open = no_lanes();
        EACH_KIND(SIFT_KIND)
        sure_hits |= (uint64_t)lane_bits(both(wanted, hitting)) << i;
        unsure |= (uint64_t)lane_bits(but_not(both(wanted, open), hitting)) << i;
    }
    *hits = sure_hits & low_bits(pairs->count);
    return unsure & low_bits(pairs->count);
}
