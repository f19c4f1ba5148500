/* Finds a crowd's pairs with an index, and makes neighbour lists of them. */
#include "crowd/tree.h"

#include "crowd/images.h"

/* Once a part's room is full, its spare items take the pairs that are only counted. */
static bool count_surplus(volley_pairs *found) {
    list_part *const part = found->user;
    part->count += found->count;
    found->items = (volley_pair *)part->items + part->room;
    found->capacity = SPARE_ITEMS;
    found->count = 0;
    return part->count <= part->most;
}

static void pair_part(const void *index, list_part *part) {
    volley_pairs found = {part->items, part->room, 0, count_surplus, part};
    (void)volley_pair_rows(index, NULL, false, part->number, part->part_count, &found);
    part->count += found.count;
}

volley_status volley_pair_by_tree(crowd_tree *tree, uint32_t *order, part_list *pairs, buffer *pool,
                                  const crowd_update *update) {
    if (!volley_build_index(tree->index, &update->rows, update->workers)) {
        return VOLLEY_NO_MEMORY;
    }
    (void)volley_index_order(tree->index, &(volley_rows){order, update->rows.count, 0});
    const bool wraps = world_wraps(update);
    volley_status status =
        wraps ? volley_find_seam_rows(&tree->seams, tree->index, update) : VOLLEY_OK;
    if (status == VOLLEY_OK) {
        const list_job job = {sizeof(volley_pair), VOLLEY_MAX_ROWS, pair_part, NULL, tree->index};
        status = volley_gather_parts(pairs, pool, &job, update);
    }
    tree->first_crossing = pairs->count;
    return status == VOLLEY_OK && wraps ? volley_add_crossing_pairs(&tree->seams, pairs, update)
                                        : status;
}

volley_status volley_list_pairs(const part_list *pairs, const uint32_t *order, volley_span *spans,
                                part_list *neighbors, const crowd_update *update) {
    const size_t count = pairs->count, row_count = update->rows.count;
    if (!find_roomy_buffer(&neighbors->items, update, (uint64_t)count * sizeof(volley_pair), 0)) {
        return VOLLEY_NO_MEMORY;
    }
    const volley_pair *const all = pairs->items.data;
    uint32_t *const rows = neighbors->items.data;
    memset(spans, 0, row_count * sizeof *spans);
    for (size_t i = 0; i < count; i++) {
        spans[all[i].a].count++;
        spans[all[i].b].count++;
    }
    uint32_t end = 0;
    for (size_t i = 0; i < row_count; i++) {
        spans[order[i]].first = end += spans[order[i]].count;
    }
    for (size_t i = 0; i < count; i++) {
        const volley_pair pair = all[i];
        rows[--spans[pair.a].first] = pair.b;
        rows[--spans[pair.b].first] = pair.a;
    }
    neighbors->count = 2 * count;
    return VOLLEY_OK;
}
