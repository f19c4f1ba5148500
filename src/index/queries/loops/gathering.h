/* The k least keys of those that come a leaf at a time, with no branch on any row.
 *
 * Every row within the limit is kept, in no order. A histogram of them gives the limit: the first
 * of 16 levels that k are within. Only at the end are the rows put in order, by counting for each
 * how many come before it. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_GATHERING_H
#define VOLLEY_INDEX_QUERIES_LOOPS_GATHERING_H

#include "index/queries/loops/stack.h"

typedef struct gathered_rows {
    lanes counts[GROUP_VECTORS]; /* of the rows within each level */
    float levels[GROUP_ROWS];
    uint32_t *keys, *rows, *positions; /* keys are floats */
    size_t count;
} gathered_rows;

/* For a leaf after k rows and their spare, and for a vector past that. */
static inline size_t gathering_room(size_t k) {
    return (k + k / 2 + 3 * (size_t)GROUP_ROWS) / LANES * LANES;
}

KERNEL void start_gathering(gathered_rows *own, uint32_t *room, size_t k, float furthest) {
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        own->counts[i] = zero();
        store(own->levels + i * LANES, splat(furthest));
    }
    own->keys = room;
    own->rows = room + gathering_room(k);
    own->positions = room + 2 * gathering_room(k);
    own->count = 0;
}

/* Lists a vector of rows from place on, and returns where they end. */
KERNEL size_t keep_rows(const gathered_rows *own, size_t place, const uint32_t *keys,
                        const uint32_t *rows, const uint32_t *positions, float furthest) {
    const uint32_t bits = lane_bits(less_equal(load(keys), splat(furthest)));
    list_items(own->keys + place, keys, bits);
    list_items(own->rows + place, rows, bits);
    return place + list_items(own->positions + place, positions, bits);
}

KERNEL void drop_far_rows(gathered_rows *own, float furthest) {
    const gathered_rows all = *own;
    size_t kept = 0;
    store(all.keys + all.count, splat(INFINITY));
    for (size_t i = 0; i < all.count; i += LANES) {
        kept = keep_rows(&all, kept, all.keys + i, all.rows + i, all.positions + i, furthest);
    }
    own->count = kept;
}

KERNEL void count_keys(gathered_rows *restrict own, const uint32_t *keys, size_t count) {
    UNROLLED_BY_4 for (size_t row = 0; row < count; row++) {
        const lanes key = read_lanes(keys + row, true);
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            own->counts[i] =
                count_if(less_equal(key, load(own->levels + i * LANES)), own->counts[i]);
        }
    }
}

/* The first level that k rows are within, or GROUP_ROWS. */
KERNEL uint32_t level_of_k(const gathered_rows *own, size_t k) {
    mask enough[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        enough[i] = less_integer(splat_integer((uint32_t)k - 1), own->counts[i]);
    }
    return lowest_bit(group_bits(pack_group(enough)) | 1U << GROUP_ROWS);
}

/* Puts the best k rows in the ranking, in order. */
KERNEL void rank_gathered(const gathered_rows *own, size_t k, ranking *best) {
    const gathered_rows all = *own;
    const ranking to = *best;
    for (size_t first = 0; first < all.count; first += LANES) {
        const lanes keys = load(all.keys + first), rows = load(all.rows + first);
        lanes before = zero();
        UNROLLED_BY_2 for (size_t i = 0; i < all.count; i++) {
            before = count_if(ranks_before_lanes(read_lanes(all.keys + i, true),
                                                 read_lanes(all.rows + i, true), keys, rows),
                              before);
        }
        uint32_t places[LANES];
        store(places, before);
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            uint32_t spare[3];
            const size_t place = first + i < all.count ? places[i] : k;
            void *const entry = place < k ? (void *)(to.entries + place * ENTRY_SIZE) : spare;
            memcpy(entry,
                   (const uint32_t[]){all.keys[first + i], all.rows[first + i],
                                      all.positions[first + i]},
                   sizeof(ranked_row));
        }
    }
    best->count = smaller(all.count, k);
}

/* Where rows tie by the dozen, only their numbers can make room. */
static OUT_OF_LINE void keep_best_rows(gathered_rows *own, size_t k, ranking *best) {
    rank_gathered(own, k, best);
    for (own->count = 0; own->count < k; own->count++) {
        const ranked_row kept = ranked_at(best, own->count);
        own->keys[own->count] = read_item(&kept.key);
        own->rows[own->count] = kept.row;
        own->positions[own->count] = kept.position;
    }
}

KERNEL bool is_nearly_full(const gathered_rows *own, size_t k) {
    return own->count + GROUP_ROWS + LANES > gathering_room(k);
}

/* Spreads the levels evenly over the rows within furthest, of which there are k or more. */
KERNEL void fit_levels(gathered_rows *own, size_t k, float furthest, ranking *best) {
    drop_far_rows(own, furthest);
    if (UNLIKELY(is_nearly_full(own, k))) {
        keep_best_rows(own, k, best);
    }
    lanes low = read_lanes(own->keys, true), high = low;
    store(own->keys + own->count, low);
    for (size_t i = 0; i < own->count; i += LANES) {
        low = minimum(low, load(own->keys + i));
        high = maximum(high, load(own->keys + i));
    }
    const float top = greatest(high), step = (top - least(low)) / GROUP_ROWS;
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const lanes steps_down =
            subtract(splat(GROUP_ROWS - 1), from_integers(places_from(i * LANES)));
        store(own->levels + i * LANES, subtract(splat(top), times(steps_down, step)));
        own->counts[i] = zero();
    }
    count_keys(own, own->keys, own->count);
}

/* Takes a leaf's rows, and returns the key that a row may now have. */
KERNEL float gather_leaf(gathered_rows *restrict own, const lanes keys[GROUP_VECTORS],
                         const uint32_t *rows, uint32_t leaf, size_t k, float furthest,
                         ranking *best) {
    enum { LOWEST_FINE_LEVEL = 2 };
    uint32_t items[GROUP_ROWS], positions[GROUP_ROWS];
    UNROLLED for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        store(items + i, keys[i / LANES]);
        store(positions + i, add_integers(splat_integer(leaf * GROUP_ROWS), places_from(i)));
        own->count = keep_rows(own, own->count, items + i, rows + i, positions + i, furthest);
    }
    count_keys(own, items, GROUP_ROWS);
    const uint32_t level = level_of_k(own, k);
    if (level == GROUP_ROWS) {
        return furthest;
    }
    if (level >= LOWEST_FINE_LEVEL && !is_nearly_full(own, k)) {
        return own->levels[level];
    }
    fit_levels(own, k, own->levels[level], best);
    return own->levels[level_of_k(own, k)];
}

#endif
