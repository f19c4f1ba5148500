/* The memory of a list of pairs, and the merges of its two generations. */
#include "tracker/pair_list.h"

void volley_age_list(pair_list *own) {
    volley_pair *const pairs = own->pairs;
    own->pairs = own->old_pairs;
    own->old_pairs = pairs;
    swap_items(own);
    own->old_count = own->count;
    own->count = own->ended_count = 0;
}

static void *move_array(void *to, const void *from, size_t size) {
    return size > 0 ? memcpy(to, from, size) : to;
}

bool volley_grow_list(pair_list *own, const volley_allocator *allocator, size_t capacity) {
    if (capacity <= own->capacity) {
        return true;
    }
    const uint64_t roomy = ((uint64_t)capacity + capacity / 4) / WORD_ROWS * WORD_ROWS + WORD_ROWS;
    uint64_t size = 0;
    const uint64_t pairs_at = reserve(&size, roomy, sizeof(volley_pair));
    const uint64_t old_pairs_at = reserve(&size, roomy, sizeof(volley_pair));
    const uint64_t ended_at = reserve(&size, roomy, sizeof(volley_pair));
    const uint64_t previous_at = reserve(&size, roomy, sizeof(uint32_t));
    const uint64_t items_at = reserve(&size, roomy, own->item_size);
    const uint64_t old_items_at = reserve(&size, roomy, own->item_size);
    unsigned char *const block = volley_allocate(allocator, size);
    if (block == NULL) {
        return false;
    }
    own->pairs = move_array(block + pairs_at, own->pairs, own->count * sizeof(volley_pair));
    own->old_pairs =
        move_array(block + old_pairs_at, own->old_pairs, own->old_count * sizeof(volley_pair));
    own->old_items =
        move_array(block + old_items_at, own->old_items, own->old_count * own->item_size);
    own->ended = (void *)(block + ended_at);
    own->previous = (void *)(block + previous_at);
    own->items = block + items_at;
    own->capacity = (size_t)roomy;
    release_buffer(&own->memory, allocator);
    own->memory = (buffer){block, size};
    return true;
}

size_t volley_old_place(const pair_list *own, volley_pair pair) {
    size_t low = 0, high = own->old_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (pair_key(own->old_pairs[middle]) < pair_key(pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* ---- Matching ---- */

/* A slice of the new list goes with the stretch of the old one that has the same range of rows, and
 * writes the pairs that ended from where that stretch starts. */
typedef struct matching {
    const pair_list *list;
    slices pairs;
    size_t old_starts[MOST_TASKS + 1], ended_counts[MOST_TASKS];
} matching;

enum { SAME_RUN = 4 };

/* Where little has changed, most runs are the same. Elsewhere no branch could guess. */
static void match_slice(size_t i, void *context) {
    matching *const own = context;
    const volley_pair *const pairs = own->list->pairs, *const old_pairs = own->list->old_pairs;
    uint32_t *const previous = own->list->previous;
    volley_pair *const ended = own->list->ended;
    const size_t end = slice_start(&own->pairs, i + 1), old_end = own->old_starts[i + 1];
    size_t place = slice_start(&own->pairs, i), old = own->old_starts[i], next_ended = old;
    while (place < end && old < old_end) {
        const size_t steps = smaller(smaller(end - place, old_end - old), SAME_RUN);
        if (steps == SAME_RUN &&
            memcmp(pairs + place, old_pairs + old, SAME_RUN * sizeof *pairs) == 0) {
            UNROLLED for (size_t step = 0; step < SAME_RUN; step++) {
                previous[place++] = (uint32_t)old++;
            }
            continue;
        }
        for (size_t step = 0; step < steps; step++) {
            const uint64_t key = pair_key(pairs[place]), old_key = pair_key(old_pairs[old]);
            previous[place] = (uint32_t)old | (0U - (key != old_key));
            ended[next_ended] = old_pairs[old];
            next_ended += old_key < key;
            place += key <= old_key;
            old += old_key <= key;
        }
    }
    for (; place < end; place++) {
        previous[place] = VOLLEY_NO_ROW;
    }
    for (; old < old_end; old++) {
        ended[next_ended++] = old_pairs[old];
    }
    own->ended_counts[i] = next_ended - own->old_starts[i];
}

void volley_match_lists(pair_list *own, const volley_workers *workers) {
    matching work = {.list = own, .pairs = slices_of(own->count, GROUP_ROWS, workers)};
    for (size_t i = 1; i < work.pairs.count; i++) {
        work.old_starts[i] = volley_old_place(own, own->pairs[slice_start(&work.pairs, i)]);
    }
    work.old_starts[work.pairs.count] = own->old_count;
    run_tasks(workers, match_slice, work.pairs.count, &work);
    own->ended_count = work.ended_counts[0];
    for (size_t i = 1; i < work.pairs.count; i++) {
        memmove(own->ended + own->ended_count, own->ended + work.old_starts[i],
                work.ended_counts[i] * sizeof *own->ended);
        own->ended_count += work.ended_counts[i];
    }
}

/* ---- Patching ---- */

enum { UNTOUCHED_RUN = 8 };

KERNEL bool is_untouched(const volley_pair *pairs, size_t count, const uint8_t *touched) {
    uint8_t any_row = 0;
    UNROLLED for (size_t i = 0; i < count; i++) {
        any_row |= touched[pairs[i].a] | touched[pairs[i].b];
    }
    return any_row == 0;
}

/* Moves the old pairs from old on that come before key, and returns where they end. */
KERNEL size_t keep_untouched(pair_list *own, size_t old, uint64_t key, const uint8_t *touched) {
    const volley_pair *const old_pairs = own->old_pairs;
    volley_pair *const pairs = own->pairs;
    uint32_t *const previous = own->previous;
    const size_t old_count = own->old_count;
    size_t count = own->count;
    while (old < old_count && pair_key(old_pairs[old]) < key) {
        for (; old + UNTOUCHED_RUN <= old_count &&
               pair_key(old_pairs[old + UNTOUCHED_RUN - 1]) < key &&
               is_untouched(old_pairs + old, UNTOUCHED_RUN, touched);
             old += UNTOUCHED_RUN, count += UNTOUCHED_RUN) {
            memcpy(pairs + count, old_pairs + old, UNTOUCHED_RUN * sizeof *pairs);
            for (uint32_t i = 0; i < UNTOUCHED_RUN; i++) {
                previous[count + i] = (uint32_t)old + i;
            }
        }
        for (; old < old_count && pair_key(old_pairs[old]) < key; old++) {
            if (!is_untouched(old_pairs + old, 1, touched)) {
                own->ended[own->ended_count++] = old_pairs[old++];
                break;
            }
            pairs[count] = old_pairs[old];
            previous[count++] = (uint32_t)old;
        }
    }
    own->count = count;
    return old;
}

void volley_patch_list(pair_list *own, const uint8_t *touched, const volley_pair *found,
                       size_t found_count) {
    size_t old = 0;
    for (size_t next = 0; next <= found_count; next++) {
        const uint64_t key = next < found_count ? pair_key(found[next]) : UINT64_MAX;
        old = keep_untouched(own, old, key, touched);
        if (next < found_count) {
            const bool lasts = old < own->old_count && pair_key(own->old_pairs[old]) == key;
            own->pairs[own->count] = found[next];
            own->previous[own->count++] = lasts ? (uint32_t)old : VOLLEY_NO_ROW;
            old += lasts;
        }
    }
}

/* ---- Items ---- */

typedef struct carrying {
    const pair_list *list;
    slices pairs;
} carrying;

KERNEL void carry_range(const pair_list *list, size_t first, size_t end, size_t item_size) {
    unsigned char *const items = list->items;
    const unsigned char *const old_items = list->old_items;
    const uint32_t *const previous = list->previous;
    for (size_t i = first; i < end; i++) {
        if (previous[i] != VOLLEY_NO_ROW) {
            memcpy(items + i * item_size, old_items + previous[i] * item_size, item_size);
        } else {
            memset(items + i * item_size, 0, item_size);
        }
    }
}

static void carry_slice(size_t i, void *context) {
    const carrying *const own = context;
    const size_t first = slice_start(&own->pairs, i), end = slice_start(&own->pairs, i + 1);
    if (own->list->item_size == sizeof(float)) {
        carry_range(own->list, first, end, sizeof(float));
    } else if (own->list->item_size == sizeof(volley_manifold)) {
        carry_range(own->list, first, end, sizeof(volley_manifold));
    }
}

void volley_carry_items(const pair_list *own, const volley_workers *workers) {
    carrying work = {own, slices_of(own->count, GROUP_ROWS, workers)};
    run_tasks(workers, carry_slice, work.pairs.count, &work);
}
