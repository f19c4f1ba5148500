/* Long, slanted rows have boxes that meet far more than they do. Where many of two leaves' rows
 * seem to meet, each row of a is taken for a strip, and b's shadows are held against it. */
#include "index/loops.h"
#include "shapes/swept_cores.h"

/* Fewer pairs of rows than this do not repay placing both leaves. */
enum { CROWDED_PAIRS = 48 };

typedef struct leaf_strips {
    float middle_x[GROUP_ROWS], middle_y[GROUP_ROWS];
    float across_x[GROUP_ROWS], across_y[GROUP_ROWS], width[GROUP_ROWS];
} leaf_strips;

static OUT_OF_LINE void sweep_leaf(const leaves *all, size_t first, drift frame,
                                   swept_core cores[GROUP_VECTORS]) {
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const placed body = load_in_frame(at_leaf(&all->columns, first, i * LANES, false),
                                          all->columns.kind, true, frame);
        cores[i] = sweep_core(&body);
    }
}

KERNEL void find_strips(const swept_core cores[GROUP_VECTORS], leaf_strips *strips) {
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const vec2 across = perpendicular(long_axis(&cores[i]));
        store_vector(strips->middle_x, strips->middle_y, i * LANES, cores[i].middle);
        store_vector(strips->across_x, strips->across_y, i * LANES, across);
        store(strips->width + i * LANES, swept_shadow(&cores[i], across));
    }
}

KERNEL uint32_t rows_on_strip(const leaf_strips *strips, size_t row,
                              const swept_core cores[GROUP_VECTORS]) {
    const vec2 middle = vec2_at(strips->middle_x, strips->middle_y, row);
    const vec2 across = vec2_at(strips->across_x, strips->across_y, row);
    mask meet[GROUP_VECTORS];
    UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        meet[i] = less_equal(absolute(dot(vec2_sub(cores[i].middle, middle), across)),
                             add(swept_shadow(&cores[i], across), splat(strips->width[row])));
    }
    return group_bits(pack_group(meet));
}

void OWN(thin_slanted)(leaf_work *work) {
    swept_core cores[GROUP_VECTORS];
    leaf_strips strips;
    size_t stripped = SIZE_MAX; /* where the leaf that those are of begins */
    for (size_t first = 0, end = 0; first < work->hit_count; first = end) {
        const size_t pair = work->hits[first] >> HIT_PAIR_SHIFT;
        size_t count = 0;
        for (; end < work->hit_count && work->hits[end] >> HIT_PAIR_SHIFT == pair; end++) {
            count += count_bits((uint16_t)work->hits[end]);
        }
        if (LIKELY(count < CROWDED_PAIRS)) {
            continue;
        }
        if (stripped != work->a_first[pair]) {
            stripped = work->a_first[pair];
            sweep_leaf(work->a, stripped, work->b->frame, cores);
            find_strips(cores, &strips);
        }
        sweep_leaf(work->b, work->b_first[pair], work->b->frame, cores);
        for (size_t i = first; i < end; i++) {
            const size_t row = (work->hits[i] >> HIT_ROW_SHIFT) % GROUP_ROWS;
            work->hits[i] &= ~0U << HIT_ROW_SHIFT | rows_on_strip(&strips, row, cores);
        }
    }
}
