/* The least key, or the least few, of those that come a leaf at a time. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_SHORTLIST_H
#define VOLLEY_INDEX_QUERIES_LOOPS_SHORTLIST_H

#include "index/queries/loops/stack.h"

/* Returns the key that a row may now have. Copies lie in order, so few ties take the branch. */
KERNEL float keep_nearest(const lanes keys[GROUP_VECTORS], const uint32_t *rows, uint32_t leaf,
                          ranked_row *best) {
    const float nearest = least_of_group(keys);
    uint32_t place = 0;
    for (uint32_t tied = keys_up_to(keys, nearest); tied != 0;) {
        place = lowest_bit(tied);
        mask lower[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            lower[i] = less_integer(load(rows + i * LANES), read_lanes(rows + place, true));
        }
        tied &= group_bits(pack_group(lower));
    }
    const uint32_t wins = 0U - ranks_before((ranked_row){nearest, rows[place], 0}, *best);
    best->row ^= (best->row ^ rows[place]) & wins;
    best->position ^= (best->position ^ (leaf * GROUP_ROWS + place)) & wins;
    return best->key = nearest < best->key ? nearest : best->key;
}

/* The best rows so far, in order, and then VOLLEY_MAX_ROWS at the furthest distance. */
typedef struct shortlist {
    lanes keys, rows, positions;
} shortlist;

KERNEL shortlist empty_shortlist(float furthest) {
    return (shortlist){splat(furthest), splat_integer(VOLLEY_MAX_ROWS), zero()};
}

/* The lanes that rank after a new item move up, and it takes the first one's place. */
KERNEL lanes insert_item(lanes list, mask after, lanes item) {
    return choose(after, shift_up(item, choose(after, list, item)), list);
}

KERNEL ranked_row shortlisted(const shortlist *list, size_t place) {
    ranked_row found;
    memcpy(&found.key, (const char *)&list->keys + place * sizeof(float), sizeof(float));
    found.row = read_item((const char *)&list->rows + place * sizeof(float));
    found.position = read_item((const char *)&list->positions + place * sizeof(float));
    return found;
}

/* Returns the key that a row may now have. */
KERNEL float shortlist_leaf(shortlist *own, const lanes keys[GROUP_VECTORS], const uint32_t *rows,
                            uint32_t leaf, size_t k, float furthest) {
    float items[GROUP_ROWS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) { store(items + i * LANES, keys[i]); }
    shortlist list = *own;
    for (uint32_t left = keys_up_to(keys, furthest); left != 0; left &= left - 1) {
        const uint32_t place = lowest_bit(left);
        const lanes key = splat(items[place]), row = read_lanes(rows + place, true);
        const mask after = ranks_before_lanes(key, row, list.keys, list.rows);
        list.keys = minimum(list.keys, maximum(shift_up(key, list.keys), key));
        list.rows = insert_item(list.rows, after, row);
        list.positions =
            insert_item(list.positions, after, splat_integer(leaf * GROUP_ROWS + place));
    }
    *own = list;
    return shortlisted(own, k - 1).key;
}

KERNEL void rank_shortlist(const shortlist *list, size_t k, ranking *best) {
    const ranking to = *best;
    size_t count = 0;
    for (; count < k && shortlisted(list, count).row != VOLLEY_MAX_ROWS; count++) {
        put_ranked(&to, count, shortlisted(list, count));
    }
    best->count = count;
}

#endif
