/* The scalar backend's overlap loops, which ask the reference about one row at a time. */
#include "batch/view.h"
#include "narrow/loops.h"
#include "scalar/overlap.h"
#include "scan/loops.h"

static void answer_by_reference(const pairing *pairs, question asked, float *keys, void *out) {
    if (asked != ASK_HIT) {
        OWN(answer_pairs)(pairs, asked, keys, out);
        return;
    }
    uint64_t *const bits = memset(out, 0, VOLLEY_WORDS(pairs->count) * sizeof *bits);
    for (size_t i = 0; i < pairs->count; i++) {
        volley_shape a, b;
        const bool hits = read_side(&pairs->a, i, &a) && read_side(&pairs->b, i, &b) &&
                          (!(pairs->traits & HAS_FILTER) || filter_passes(&a, &b)) &&
                          volley_reference_hit(&a, &b);
        bits[i / WORD_ROWS] |= (uint64_t)hits << i % WORD_ROWS;
    }
}

const narrow_loops OWN(narrow_loops) = {.answer = answer_by_reference,
                                        .particles = OWN(particle_contacts),
                                        .sift = OWN(sift_pairs),
                                        .answer_records = OWN(answer_records),
                                        .drop_misses = OWN(drop_misses)};

static size_t scan_by_reference(const volley_shape *shape, const batch_view *batch, unsigned traits,
                                size_t first, size_t count, uint64_t *bits) {
    const pairing pairs = {one_shape(shape), rows_from(batch, first), count, traits, 0};
    answer_by_reference(&pairs, ASK_HIT, NULL, bits);
    return count_all_bits(bits, count);
}

#define LIST_SCAN(a, b) [PAIR_##a##_##b] = scan_by_reference,
const scan_loops OWN(scan_loops) = {.exact = {[GENERAL_PAIR] = scan_by_reference,
                                              [PARTICLES_WITH_EXTRAS] = scan_by_reference,
                                              EACH_ORDERED_PAIR(LIST_SCAN)},
                                    .take_rows = OWN(take_rows),
                                    .skip_far_rows = OWN(skip_far_rows),
                                    .narrow_lanes = LANES};
