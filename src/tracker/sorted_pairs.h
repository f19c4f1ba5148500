/* Lists of pairs in order of a and then b: sorting them, and finding pairs in them. */
#ifndef VOLLEY_TRACKER_SORTED_PAIRS_H
#define VOLLEY_TRACKER_SORTED_PAIRS_H

#include "batch/sort_pairs.h"
#include "tracker/update.h"

static inline volley_pair pair_of_rows(uint32_t one, uint32_t other) {
    return (volley_pair){one < other ? one : other, one < other ? other : one};
}

/* For rows below row_count. It uses the scratch, and returns false if memory ran out. */
bool volley_order_pairs(volley_pair *pairs, size_t count, size_t row_count,
                        const row_update *update);

/* Where a pair is, or would be. The nearer that is to hint, which is at most count, the faster. */
size_t volley_place_of_pair(const volley_pair *pairs, size_t count, size_t hint, volley_pair pair);

static inline bool is_pair_at(const volley_pair *pairs, size_t count, size_t place,
                              volley_pair pair) {
    return place < count && pair_key(pairs[place]) == pair_key(pair);
}

/* Copies the pairs that have a marked row, and their places. Returns how many. */
size_t volley_pick_marked_pairs(const volley_pair *pairs, size_t count, const uint8_t *marks,
                                volley_pair *picked, uint32_t *places);

#endif
