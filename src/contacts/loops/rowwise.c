/* The overlap test row by row, for the pairs of kinds that have loops of their own. */
#include "contacts/loops.h"
#include "geometry/overlap.h"
#include "shapes/filters.h"

KERNEL void test_rows(const pairing *pairs, uint64_t *restrict bits, volley_kind a_kind,
                      volley_kind b_kind, bool extras) {
    const size_t count = pairs->count;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        uint64_t word = 0;
        for (size_t row = done; row < smaller(done + WORD_ROWS, count); row += GROUP_ROWS) {
            mask hits[GROUP_VECTORS];
            for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const cursor in_a = at_row(pairs->a, row, i * LANES);
                const cursor in_b = at_row(pairs->b, row, i * LANES);
                const bodies one = load_bodies(in_a, a_kind, extras);
                const bodies other = load_bodies(in_b, b_kind, extras);
                hits[i] = both(hit(&one, &other, false, extras, pairs->traits),
                               both(one.valid, other.valid));
                if (pairs->traits & HAS_FILTER) {
                    hits[i] = but_not(hits[i], kept_apart(load_filters(in_a), load_filters(in_b)));
                }
            }
            word |= (uint64_t)group_bits(pack_group(hits)) << (row - done);
        }
        bits[done / WORD_ROWS] = word & low_bits(count - done);
    }
}

#define DEFINE_ROWWISE(a, b)                                                                       \
    static void test_rows_##a##_##b(const pairing *pairs, uint64_t *bits) {                        \
        test_rows(pairs, bits, VOLLEY_##a, VOLLEY_##b, false);                                     \
    }
EACH_PAIR(DEFINE_ROWWISE)

static void test_particle_rows(const pairing *pairs, uint64_t *bits) {
    test_rows(pairs, bits, PARTICLE_KIND, PARTICLE_KIND, true);
}

#define LIST_ROWWISE(a, b) [PAIR_##a##_##b] = test_rows_##a##_##b,
test_loop *const OWN(rowwise_tests)[FIRST_MIRRORED_PAIR] = {
    [GENERAL_PAIR] = OWN(test_pairs),
    [PARTICLES_WITH_EXTRAS] = test_particle_rows,
    EACH_PAIR(LIST_ROWWISE)};
