/* The memory of the lists, and patching them where they lie. */
#include "tracker/pair_list.h"

static void lay_out_list(pair_list *own, block_layout *block) {
    own->pairs = next_array(block, own->capacity, sizeof(volley_pair));
    own->old_pairs = next_array(block, own->capacity, sizeof(volley_pair));
    own->ended = next_array(block, own->capacity, sizeof(volley_pair));
    own->previous = next_array(block, own->capacity, sizeof(uint32_t));
    own->manifolds =
        own->has_manifolds ? next_array(block, own->capacity, sizeof(volley_manifold)) : NULL;
}

bool volley_grow_list(pair_list *own, const volley_allocator *allocator, size_t capacity) {
    if (capacity <= own->capacity) {
        return true;
    }
    pair_list grown = *own;
    grown.capacity = capacity + capacity / 4;
    grown.memory = (buffer){0};
    block_layout block = {0};
    lay_out_list(&grown, &block);
    if (!volley_grow_buffer(&grown.memory, allocator, block.size, 0)) {
        return false;
    }
    lay_out_list(&grown, &(block_layout){grown.memory.data, 0});
    copy_array(grown.pairs, own->pairs, own->count, sizeof(volley_pair));
    copy_array(grown.old_pairs, own->old_pairs, own->old_count, sizeof(volley_pair));
    copy_array(grown.manifolds, own->manifolds, grown.manifolds != NULL ? own->count : 0,
               sizeof(volley_manifold));
    release_buffer(&own->memory, allocator);
    *own = grown;
    return true;
}

static void count_up_from(uint32_t *places, uint32_t first, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4, first += 4) {
        write_four_items(places + i, first, first + 1, first + 2, first + 3);
    }
    for (; i < count; i++) {
        places[i] = first++;
    }
}

void volley_keep_list(pair_list *own) {
    count_up_from(own->previous, 0, own->count);
    own->ended_count = 0;
}

/* Gives each of the patch's pairs its target, and returns the count of runs. Only a pair that comes
 * or goes ends a run: one that is replaced moves with it. */
static size_t plan_runs(const pair_list *own, const uint32_t *dropped_places,
                        const pair_patch *patch) {
    struct kept_run *open = patch->runs;
    *open = (struct kept_run){0};
    for (size_t dropped = 0, i = 0, place = 0; dropped < own->old_count || i < patch->count;) {
        const uint64_t old_key =
            dropped < own->old_count ? pair_key(own->old_pairs[dropped]) : UINT64_MAX;
        const uint64_t key = i < patch->count ? pair_key(patch->pairs[i]) : UINT64_MAX;
        const bool comes = key < old_key, goes = old_key < key;
        place = comes ? volley_place_of_pair(own->pairs, own->count, place, patch->pairs[i])
                      : dropped_places[dropped++];
        open->count = (uint32_t)place - open->from;
        const uint32_t target = open->to + open->count;
        if (!goes) {
            patch->targets[i++] = target;
        }
        if (comes || goes) {
            *++open = (struct kept_run){(uint32_t)place + goes, target + comes, 0};
        }
    }
    open->count = (uint32_t)own->count - open->from;
    return (size_t)(open - patch->runs) + 1;
}

static void move_run(const pair_list *own, struct kept_run kept) {
    memmove(own->pairs + kept.to, own->pairs + kept.from, kept.count * sizeof *own->pairs);
    if (own->has_manifolds) {
        memmove(own->manifolds + kept.to, own->manifolds + kept.from,
                kept.count * sizeof *own->manifolds);
    }
}

void volley_patch_list(pair_list *own, const uint32_t *dropped_places, const pair_patch *patch,
                       const uint32_t *went_to) {
    own->ended_count =
        volley_match_pairs(&(pair_matching){patch->pairs, own->old_pairs, patch->count,
                                            own->old_count, went_to, patch->previous, own->ended},
                           NULL);
    const size_t run_count = plan_runs(own, dropped_places, patch);
    /* In these orders, no run covers one that is yet to move. */
    for (size_t i = 0; i < run_count; i++) {
        count_up_from(own->previous + patch->runs[i].to, patch->runs[i].from, patch->runs[i].count);
        if (patch->runs[i].to < patch->runs[i].from) {
            move_run(own, patch->runs[i]);
        }
    }
    for (size_t i = run_count; i-- > 0;) {
        if (patch->runs[i].to > patch->runs[i].from) {
            move_run(own, patch->runs[i]);
        }
    }
    for (size_t i = 0; i < patch->count; i++) {
        const uint32_t target = patch->targets[i], before = patch->previous[i];
        own->pairs[target] = patch->pairs[i];
        own->previous[target] = before != VOLLEY_NO_ROW ? dropped_places[before] : before;
        if (own->has_manifolds) {
            own->manifolds[target] = patch->manifolds[i];
        }
    }
    own->count += patch->count - own->old_count;
}
