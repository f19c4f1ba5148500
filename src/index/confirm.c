/* The exact test for leaves whose rows were only tested by their bounds. Few pairs of rows are
 * left by then, so they are listed until they fill the lanes. */
#include "index/index.h"

enum { WAITING_PAIRS = 128 };

typedef struct waiting_pairs {
    size_t count;
    size_t a[WAITING_PAIRS], b[WAITING_PAIRS]; /* offsets in the leaves */
    uint16_t entries[WAITING_PAIRS];           /* where each pair stands in work->hits */
} waiting_pairs;

static void strike_misses(leaf_work *work, const narrow_loops *loops, waiting_pairs *waiting) {
    const pairing pairs = {listed_rows(&work->a->columns, waiting->a),
                           listed_rows(&work->b->columns, waiting->b), waiting->count,
                           work->traits & HAS_EXTRAS, 0};
    uint64_t hits[WAITING_PAIRS / WORD_ROWS];
    volley_test_listed(loops, &pairs, hits);
    for (size_t i = 0; i < pairs.count; i++) {
        const uint32_t miss = (uint32_t)(~hits[i / WORD_ROWS] >> i % WORD_ROWS & 1);
        work->hits[waiting->entries[i]] ^= miss << waiting->b[i] % GROUP_ROWS;
    }
    waiting->count = 0;
}

void volley_confirm_hits(leaf_work *work, const narrow_loops *loops) {
    waiting_pairs waiting;
    waiting.count = 0;
    for (size_t i = 0; i < work->hit_count; i++) {
        const uint32_t entry = work->hits[i];
        const size_t pair = entry >> HIT_PAIR_SHIFT, row = (entry >> HIT_ROW_SHIFT) % GROUP_ROWS;
        for (uint32_t left = (uint16_t)entry; left != 0; left &= left - 1) {
            const size_t in_a = work->a_first[pair] + row,
                         in_b = work->b_first[pair] + lowest_bit(left);
            if (lost_its_geometry(work->a, in_a) || lost_its_geometry(work->b, in_b)) {
                work->hits[i] ^= 1U << lowest_bit(left);
                continue;
            }
            waiting.a[waiting.count] = in_a;
            waiting.b[waiting.count] = in_b;
            waiting.entries[waiting.count] = (uint16_t)i;
            if (++waiting.count == WAITING_PAIRS) {
                strike_misses(work, loops, &waiting);
            }
        }
    }
    strike_misses(work, loops, &waiting);
    work->hit_count = close_up_hits(work->hits, work->hit_count);
}
