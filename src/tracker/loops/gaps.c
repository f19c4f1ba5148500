/* The loop that finds the candidates which need a test. It lists without branching, since no
 * predictor could guess them. */
#include "base/vec2.h"
#include "tracker/loops.h"

enum { GAP_BATCH = 256 };

/* Shrinking a gap first makes up for rounding, which could lose a small travel at every step. */
#define GAP_SHRINKAGE (1 - 0x1p-22f)

/* Returns the candidates that did not hit, and may now. */
KERNEL uint32_t close_group(const float *travels, float *gaps) {
    mask woken[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const lanes gap = load(gaps + i * LANES), travel = load(travels + i * LANES);
        const lanes left = maximum(subtract(times(gap, GAP_SHRINKAGE), travel), splat(GAP_UNKNOWN));
        store(gaps + i * LANES, choose(positive(travel), left, gap));
        woken[i] = but_not(equal(left, splat(GAP_UNKNOWN)), negative(gap));
    }
    return group_bits(pack_group(woken));
}

static float gap_between(const tight_bounds *a, const tight_bounds *b) {
    const float across = fabsf(a->x - b->x) - (a->half_width + b->half_width);
    const float up = fabsf(a->y - b->y) - (a->half_height + b->half_height);
    const float gap = across > up ? across : up;
    return (gap + fabsf(gap)) * (0.5f * GAP_SHRINKAGE);
}

size_t OWN(close_gaps)(const row_states *states, const volley_pair *candidates, float *gaps,
                       size_t first, size_t end, uint32_t *listed) {
    const float *const travel = states->travel;
    const tight_bounds *const bounds = states->bounds;
    size_t count = 0;
    for (size_t start = first; start < end; start += GAP_BATCH) {
        const size_t stop = smaller(start + GAP_BATCH, end);
        float travels[GAP_BATCH];
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            UNROLLED for (size_t i = 0; i < GROUP_ROWS; i++) {
                const volley_pair pair = candidates[group + i];
                travels[group - start + i] = travel[pair.a] + travel[pair.b];
            }
        }
        uint32_t woken[GAP_BATCH];
        size_t woken_count = 0;
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            const uint32_t bits = close_group(travels + (group - start), gaps + group);
            woken_count += list_bits(woken + woken_count, bits & (uint32_t)low_bits(stop - group),
                                     splat_integer((uint32_t)group));
        }
        /* Many go back to sleep on their bounds alone. */
        for (size_t i = 0; i < woken_count; i++) {
            const volley_pair pair = candidates[woken[i]];
            gaps[woken[i]] = gap_between(&bounds[pair.a], &bounds[pair.b]);
        }
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            mask closed[GROUP_VECTORS];
            UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
                closed[i] = less_equal(load(gaps + group + i * LANES), zero());
            }
            const uint32_t bits = group_bits(pack_group(closed)) & (uint32_t)low_bits(stop - group);
            count += list_bits(listed + count, bits, splat_integer((uint32_t)group));
        }
    }
    return count;
}
