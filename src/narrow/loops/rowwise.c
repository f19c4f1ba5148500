/* The overlap test row by row, for the pairs of kinds that have loops of their own. */
#include "narrow/loops.h"
#include "narrow/overlap.h"
#include "shapes/filters.h"

KERNEL void test_rows(const batch_view *a, const batch_view *b, unsigned traits, size_t count,
                      uint64_t *restrict bits, volley_kind a_kind, volley_kind b_kind,
                      bool extras) {
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        uint64_t word = 0;
        UNROLLED_BY_1 for (size_t i = 0, end = smaller(count - done, WORD_ROWS); i < end;
                           i += LANES) {
            const cursor in_a = at_row(a, done, i), in_b = at_row(b, done, i);
            const placed one = load_placed(in_a, a_kind, extras);
            const placed other = load_placed(in_b, b_kind, extras);
            mask hits = both(hit(&one, &other, extras, traits), both(one.valid, other.valid));
            if (traits & HAS_FILTER) {
                hits = but_not(hits, kept_apart(load_filters(in_a), load_filters(in_b)));
            }
            word |= (uint64_t)lane_bits(hits) << i;
        }
        bits[done / WORD_ROWS] = word & low_bits(count - done);
    }
}

#define DEFINE_ROWWISE(name, a_kind, b_kind, extras)                                               \
    static void name(const batch_view *a, const batch_view *b, unsigned traits, size_t count,      \
                     uint64_t *bits) {                                                             \
        test_rows(a, b, traits, count, bits, a_kind, b_kind, extras);                              \
    }
#define DEFINE_PLAIN_ROWWISE(a, b)                                                                 \
    DEFINE_ROWWISE(test_rows_##a##_##b, VOLLEY_##a, VOLLEY_##b, false)
EACH_PAIR(DEFINE_PLAIN_ROWWISE)
DEFINE_ROWWISE(test_particle_rows, PARTICLE_KIND, PARTICLE_KIND, true)

#define LIST_ROWWISE(a, b) [PAIR_##a##_##b] = test_rows_##a##_##b,
const narrow_loops OWN(narrow_loops) = {
    OWN(answer_pairs),
    OWN(particle_contacts),
    OWN(sift_pairs),
    OWN(answer_records),
    OWN(drop_misses),
    OWN(sift_by_discs),
    {[PARTICLES_WITH_EXTRAS] = test_particle_rows, EACH_PAIR(LIST_ROWWISE)}};
