/* A sorted list of pairs, the list of one update ago, and how the two correspond. */
#ifndef VOLLEY_TRACKER_PAIR_LIST_H
#define VOLLEY_TRACKER_PAIR_LIST_H

#include "tracker/update.h"

/* Each pair has an item, which is a manifold, a float or nothing. Every array has room for capacity
 * entries, which are whole groups. */
typedef struct pair_list {
    volley_pair *pairs, *old_pairs;
    volley_pair *ended; /* scratch, until the lists are matched */
    uint32_t *previous;
    void *items, *old_items;
    size_t count, old_count, ended_count, capacity, item_size;
    buffer memory;
} pair_list;

static inline uint64_t pair_key(volley_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

static inline void swap_items(pair_list *own) {
    void *const items = own->items;
    own->items = own->old_items;
    own->old_items = items;
}

/* The list becomes the old one, and an empty one takes its place. */
void volley_age_list(pair_list *own);
/* Keeps the old list with its items, and the new pairs. Returns false if memory ran out. */
bool volley_grow_list(pair_list *own, const volley_allocator *allocator, size_t capacity);

/* Where a pair is in the old list, or would be. */
size_t volley_old_place(const pair_list *own, volley_pair pair);

/* Fills previous and ended. */
void volley_match_lists(pair_list *own, const volley_workers *workers);
/* The same, but it makes the new list too, for which there is room: the old pairs of rows whose
 * byte in touched is 0, and the sorted pairs found for the others. */
void volley_patch_list(pair_list *own, const uint8_t *touched, const volley_pair *found,
                       size_t found_count);
/* Gives each pair its old item, or zeros if it began. */
void volley_carry_items(const pair_list *own, const volley_workers *workers);

#endif
