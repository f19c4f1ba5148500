/* Takes the pairs of proxies that meet to the pairs of rows that hit across a seam. */
#include "batch/sort_pairs.h"
#include "crowd/images.h"
#include "crowd/seams.h"

typedef struct crossing_search {
    const seam_proxy *proxies;
    const crowd_update *update;
    part_list *pairs;
    size_t waiting_count;
    volley_pair waiting[IMAGE_PAIRS];
    volley_status status;
} crossing_search;

static void test_waiting_images(crossing_search *search) {
    part_list *const pairs = search->pairs;
    const size_t hits =
        volley_keep_crossing_hits(search->update, search->waiting, search->waiting_count);
    const size_t held = pairs->count * sizeof(volley_pair), added = hits * sizeof(volley_pair);
    search->waiting_count = 0;
    if (hits > VOLLEY_MAX_ROWS - pairs->count) {
        search->status = VOLLEY_TOO_MANY;
    } else if (!find_roomy_buffer(&pairs->items, search->update, (uint64_t)held + added, held)) {
        search->status = VOLLEY_NO_MEMORY;
    } else {
        memcpy((unsigned char *)pairs->items.data + held, search->waiting, added);
        pairs->count += hits;
    }
}

static bool take_proxy_pairs(volley_pairs *found) {
    crossing_search *const search = found->user;
    for (size_t i = 0; i < found->count && search->status == VOLLEY_OK; i++) {
        const seam_proxy *const a = &search->proxies[found->items[i].a];
        const seam_proxy *const b = &search->proxies[found->items[i].b];
        if (lies_across_seam(a, b, search->update->periods)) {
            search->waiting[search->waiting_count++] =
                a->row < b->row ? (volley_pair){a->row, b->row} : (volley_pair){b->row, a->row};
        }
        if (search->waiting_count == IMAGE_PAIRS) {
            test_waiting_images(search);
        }
    }
    found->count = 0;
    return search->status == VOLLEY_OK;
}

volley_status volley_add_crossing_pairs(const seam_rows *seams, part_list *pairs,
                                        const crowd_update *update) {
    crossing_search search = {.proxies = seams->proxies.data, .update = update, .pairs = pairs};
    const size_t first = pairs->count;
    volley_pair room[WORD_ROWS];
    volley_pairs found = {room, WORD_ROWS, 0, take_proxy_pairs, &search};
    (void)volley_index_pairs(seams->index, NULL, &found);
    if (take_proxy_pairs(&found)) {
        test_waiting_images(&search);
    }
    /* Ghosts that meet each other repeat a pair. */
    volley_pair *const all = pairs->items.data;
    volley_sort_pairs(all + first, pairs->count - first);
    size_t kept = first;
    for (size_t i = first; i < pairs->count; i++) {
        all[kept] = all[i];
        kept += kept == first || pair_key(all[kept - 1]) != pair_key(all[i]);
    }
    pairs->count = kept;
    return search.status;
}
