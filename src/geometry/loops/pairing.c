/* Loads and tests the pairs of the general path. */
#include "geometry/pairing.h"

#include "geometry/overlap.h"
#include "shapes/filters.h"

void OWN(load_pairs)(const pairing *pairs, size_t number, loaded_pairs *loaded) {
    const volley_shape *const shape = pairs->shape;
    const cursor in_a = at_row(pairs->a, number, 0);
    const cursor in_b = at_row(pairs->b, pairs->b_first + number, 0);
    if (shape == NULL) {
        load_into(&loaded->a, in_a, pairs->a->kind, true, true);
    } else if (number == 0) {
        load_into(&loaded->a, at_shape(shape), shape->kind, true, true);
    }
    load_into(&loaded->b, in_b, pairs->b->kind, true, true);
    loaded->eligible = both(loaded->a.valid, loaded->b.valid);
    if (pairs->traits & HAS_FILTER) {
        const filters own = shape == NULL ? load_filters(in_a) : load_filters(at_shape(shape));
        loaded->eligible = but_not(loaded->eligible, kept_apart(own, load_filters(in_b)));
    }
}

static OUT_OF_LINE void test_bodies(const pairing *pairs, uint64_t *bits) {
    loaded_pairs loaded;
    for (size_t done = 0; done < pairs->count; done += WORD_ROWS) {
        uint64_t word = 0;
        for (size_t i = 0; i < smaller(WORD_ROWS, pairs->count - done); i += LANES) {
            OWN(load_pairs)(pairs, done + i, &loaded);
            const mask hits = hit(&loaded.a, &loaded.b, true, true, pairs->traits);
            word |= (uint64_t)lane_bits(both(hits, loaded.eligible)) << i;
        }
        bits[done / WORD_ROWS] = word & low_bits(pairs->count - done);
    }
}

void OWN(test_pairs)(const pairing *pairs, uint64_t *bits) {
    (pairs_need_figures(pairs) ? NARROW(test_figures) : test_bodies)(pairs, bits);
}
