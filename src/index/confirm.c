/* The exact test for leaves whose rows were only tested by their bounds. Few pairs of rows are
 * left by then, so they are gathered until they fill the lanes. */
#include "batch/view.h"
#include "index/index.h"

/* Rows from anywhere in an index, laid out as one of its leaves, less the filter. */
typedef struct mixed_leaf {
    alignas(64) uint32_t items[MOST_COLUMNS][GROUP_ROWS];
    batch_view columns;
    const uint32_t *source;
    size_t column_count;
} mixed_leaf;

typedef struct waiting_pairs {
    mixed_leaf a, b;
    const contact_loops *loops;
    size_t count;
    uint32_t entries[GROUP_ROWS], bits[GROUP_ROWS]; /* where each pair stands in work->hits */
} waiting_pairs;

static void open_leaf(mixed_leaf *own, const leaves *all) {
    own->columns = volley_neutral_view;
    own->columns.kind = all->columns.kind;
    own->columns.atlas = all->columns.atlas;
    own->source = leaf_column(all, COLUMN_X);
    own->columns.given = columns_with(all->columns.kind, all->traits & HAS_EXTRAS);
    own->column_count = 0;
    FOR_COLUMNS (number, own->columns.given) {
        uint32_t *const slot = own->items[own->column_count++];
        set_column(&own->columns, number, memset(slot, 0, sizeof *own->items), 0);
    }
}

KERNEL void copy_row(mixed_leaf *own, size_t to, size_t from) {
    for (size_t slot = 0; slot < own->column_count; slot++) {
        own->items[slot][to] = own->source[from + slot * GROUP_ROWS];
    }
}

static void strike_misses(leaf_work *work, waiting_pairs *pairs) {
    uint64_t hits = 0;
    test_rowwise(pairs->loops, &pairs->a.columns, &pairs->b.columns, work->traits & HAS_EXTRAS,
                 pairs->count, &hits);
    const uint32_t misses = ~(uint32_t)hits;
    for (size_t i = 0; i < pairs->count; i++) {
        work->hits[pairs->entries[i]] ^= (misses >> i & 1) << pairs->bits[i];
    }
    pairs->count = 0;
}

void volley_confirm_hits(leaf_work *work, const contact_loops *loops) {
    waiting_pairs pairs;
    open_leaf(&pairs.a, work->a);
    open_leaf(&pairs.b, work->b);
    pairs.loops = loops;
    pairs.count = 0;
    for (uint32_t i = 0; i < work->hit_count; i++) {
        const uint32_t entry = work->hits[i];
        const size_t pair = entry >> HIT_PAIR_SHIFT, row = (entry >> HIT_ROW_SHIFT) % GROUP_ROWS;
        for (uint32_t left = (uint16_t)entry; left != 0; left &= left - 1) {
            const size_t in_a = work->a_first[pair] + row,
                         in_b = work->b_first[pair] + lowest_bit(left);
            if (lost_its_geometry(work->a, in_a) || lost_its_geometry(work->b, in_b)) {
                work->hits[i] ^= 1U << lowest_bit(left);
                continue;
            }
            copy_row(&pairs.a, pairs.count, in_a);
            copy_row(&pairs.b, pairs.count, in_b);
            pairs.entries[pairs.count] = i;
            pairs.bits[pairs.count] = lowest_bit(left);
            if (++pairs.count == GROUP_ROWS) {
                strike_misses(work, &pairs);
            }
        }
    }
    strike_misses(work, &pairs);

    size_t kept = 0;
    for (size_t i = 0; i < work->hit_count; i++) {
        work->hits[kept] = work->hits[i];
        kept += (uint16_t)work->hits[i] != 0;
    }
    work->hit_count = kept;
}
