/* The loop that finds the candidates which need a test. It lists without branching, since no
 * predictor could guess them. */
#include "tracker/loops/sides.h"

enum { GAP_BATCH = 256 };

/* Shrinking a gap first makes up for rounding, which could lose a small travel at every step. */
#define GAP_SHRINKAGE (1 - 0x1p-22f)

/* Returns the candidates that did not hit, and may now. */
KERNEL uint32_t close_group(const float *travels, const volley_pair *candidates, float *gaps) {
    mask woken[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        lanes sides[2];
        gather_sides(travels, sizeof *travels, candidates + i * LANES, sides);
        const lanes gap = load(gaps + i * LANES), travel = add(sides[0], sides[1]);
        const lanes left = maximum(subtract(times(gap, GAP_SHRINKAGE), travel), splat(GAP_UNKNOWN));
        store(gaps + i * LANES, choose(positive(travel), left, gap));
        woken[i] = but_not(equal(left, splat(GAP_UNKNOWN)), negative(gap));
    }
    return group_bits(pack_group(woken));
}

/* Many that wake go back to sleep on their bounds alone. */
KERNEL void measure_bounds(const tight_bounds *bounds, const volley_pair *candidates,
                           const uint32_t *woken, size_t count, float *gaps) {
    float found[GAP_BATCH];
    for (size_t done = 0; done < count; done += LANES) {
        side_records rows;
        lanes a[4], b[4];
        find_records(bounds, sizeof *bounds, candidates, woken + done, &rows);
        gather_quads(rows.a, 0, a);
        gather_quads(rows.b, 0, b);
        const lanes across = subtract(absolute(subtract(a[0], b[0])), add(a[2], b[2]));
        const lanes up = subtract(absolute(subtract(a[1], b[1])), add(a[3], b[3]));
        store(found + done, maximum(times(maximum(across, up), GAP_SHRINKAGE), zero()));
    }
    for (size_t i = 0; i < count; i++) {
        gaps[woken[i]] = found[i];
    }
}

size_t OWN(close_gaps)(const row_states *states, const volley_pair *candidates, float *gaps,
                       size_t first, size_t end, uint32_t *listed) {
    const float *const travel = states->travel;
    size_t count = 0;
    for (size_t start = first; start < end; start += GAP_BATCH) {
        const size_t stop = smaller(start + GAP_BATCH, end);
        uint32_t bits[GAP_BATCH / GROUP_ROWS], woken[GAP_BATCH + GROUP_ROWS];
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            bits[(group - start) / GROUP_ROWS] =
                close_group(travel, candidates + group, gaps + group) &
                (uint32_t)low_bits(stop - group);
        }
        size_t woken_count = 0;
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            woken_count += list_bits(woken + woken_count, bits[(group - start) / GROUP_ROWS],
                                     splat_integer((uint32_t)group));
        }
        fill_last_vector(woken, woken_count);
        measure_bounds(states->bounds, candidates, woken, woken_count, gaps);
        for (size_t group = start; group < stop; group += GROUP_ROWS) {
            mask closed[GROUP_VECTORS];
            UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
                closed[i] = less_equal(load(gaps + group + i * LANES), zero());
            }
            count += list_bits(listed + count,
                               group_bits(pack_group(closed)) & (uint32_t)low_bits(stop - group),
                               splat_integer((uint32_t)group));
        }
    }
    return count;
}
