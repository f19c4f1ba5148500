/* The tracker's public calls. An update places the rows that changed, keeps the candidates current,
 * streams them through the narrow phase, and matches the hits with the last ones. */
#include "tracker/contacts.h"

typedef struct owned_tracker {
    volley_tracker shown; /* first, so that the two share an address */
    volley_allocator allocator;
    tracked_rows rows;
    row_identity identity;
    candidate_set candidates;
    pair_list list;
    buffer ended_handles, scratch;
    bool is_at_rest; /* nothing changed in the last update */
} owned_tracker;

static void show_list(owned_tracker *own) {
    const pair_list *const list = &own->list;
    const fat_tree *const tree = &own->candidates.tree;
    own->shown = (volley_tracker){list->count,
                                  list->pairs,
                                  list->previous,
                                  list->manifolds,
                                  list->ended_count,
                                  list->ended,
                                  tree->is_queried ? &tree->index : NULL,
                                  own->identity.known ? own->ended_handles.data : NULL};
}

volley_tracker *volley_tracker_create(unsigned with, const volley_allocator *allocator) {
    const unsigned known = VOLLEY_WITH_MANIFOLDS | VOLLEY_WITHOUT_INDEX;
    volley_allocator adopted;
    if ((with & ~known) != 0 || !volley_adopt_allocator(allocator, &adopted)) {
        return NULL;
    }
    owned_tracker *const own = volley_allocate(&adopted, sizeof *own);
    if (own == NULL) {
        return NULL;
    }
    *own = (owned_tracker){.allocator = adopted,
                           .candidates.tree.index.allocator = adopted,
                           .candidates.tree.is_queried = !(with & VOLLEY_WITHOUT_INDEX),
                           .list.has_manifolds = (with & VOLLEY_WITH_MANIFOLDS) != 0};
    volley_trace_curve(&own->candidates.tree.index.curve);
    /* From the start, manifolds is NULL only if the tracker has none. */
    if (!volley_grow_list(&own->list, &adopted, 1)) {
        volley_release(&adopted, own, sizeof *own);
        return NULL;
    }
    show_list(own);
    return &own->shown;
}

void volley_tracker_destroy(volley_tracker *tracker) {
    if (tracker != NULL) {
        owned_tracker *const own = (owned_tracker *)tracker;
        const volley_allocator allocator = own->allocator;
        const volley_index *const index = &own->candidates.tree.index;
        const buffer held[] = {own->rows.memory,
                               own->identity.memory,
                               own->candidates.tree.memory,
                               {index->memory, index->memory_size},
                               own->candidates.pairs,
                               own->candidates.found,
                               own->list.memory,
                               own->ended_handles,
                               own->scratch};
        for (size_t i = 0; i < sizeof held / sizeof *held; i++) {
            release_buffer(&held[i], &allocator);
        }
        volley_release(&allocator, own, sizeof *own);
    }
}

static bool name_ended_pairs(owned_tracker *own) {
    const pair_list *const list = &own->list;
    if (!volley_grow_buffer(&own->ended_handles, &own->allocator,
                            (uint64_t)list->capacity * sizeof(volley_handle_pair), 0)) {
        return false;
    }
    volley_handle_pair *const named = own->ended_handles.data;
    const uint64_t *const handles = own->identity.old_handles;
    for (size_t i = 0; i < list->ended_count; i++) {
        named[i] = (volley_handle_pair){handles[list->ended[i].a], handles[list->ended[i].b]};
    }
    return true;
}

static volley_status follow_changes(owned_tracker *own, const row_update *update) {
    volley_place_changed_rows(&own->rows, update);
    offered_pairs offered;
    const volley_status status =
        volley_find_candidates(&own->candidates, &own->rows, own->list.count, update, &offered);
    return status != VOLLEY_OK
               ? status
               : volley_follow_contacts(&own->list, &offered, &own->rows, &own->identity, update);
}

static volley_status run_update(owned_tracker *own, row_update *update) {
    const size_t old_count = own->rows.count;
    if (!volley_read_rows(&own->rows, update)) {
        return VOLLEY_NO_MEMORY;
    }
    volley_status status = volley_read_handles(&own->identity, &own->rows, old_count, update);
    const bool rests = !own->rows.restarted && own->rows.word_count == 0;
    if (status == VOLLEY_OK && !rests) {
        status = follow_changes(own, update);
    } else if (status == VOLLEY_OK && !own->is_at_rest) {
        volley_keep_list(&own->list);
    }
    own->is_at_rest = rests;
    if (status == VOLLEY_OK && own->identity.known && !name_ended_pairs(own)) {
        status = VOLLEY_NO_MEMORY;
    }
    volley_forget_changes(&own->rows);
    volley_forget_old_handles(&own->identity);
    return status;
}

/* status is that of the arguments that only the caller has. */
static volley_status update_tracker(owned_tracker *own, const volley_batch *batch,
                                    row_update *update, volley_status status) {
    status = batch != NULL ? first_failure(volley_view_batch(batch, &update->view), status)
                           : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK) {
        update->handles = batch->handle;
        update->first_unknown = smaller(update->first_unknown, batch->count);
        update->allocator = &own->allocator;
        update->scratch = &own->scratch;
        status = are_handles(batch->handle, batch->count) ? run_update(own, update)
                                                          : VOLLEY_BAD_ARGUMENT;
    }
    if (status != VOLLEY_OK) {
        own->rows.count = own->list.count = own->list.old_count = own->list.ended_count = 0;
        own->identity.known = false;
        empty_index(&own->candidates.tree.index);
    }
    show_list(own);
    return status;
}

volley_status volley_tracker_update(volley_tracker *tracker, const volley_batch *batch,
                                    const volley_workers *workers) {
    row_update update = {.workers = workers};
    return tracker != NULL ? update_tracker((owned_tracker *)tracker, batch, &update,
                                            are_workers(workers) ? VOLLEY_OK : VOLLEY_BAD_ARGUMENT)
                           : VOLLEY_BAD_ARGUMENT;
}

/* A row that has just been removed may be listed too. */
static volley_status listed_status(const uint32_t *rows, size_t count, size_t end) {
    if (rows == NULL && count > 0) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i] >= end) {
            return VOLLEY_BAD_ROW;
        }
    }
    return VOLLEY_OK;
}

volley_status volley_tracker_update_listed(volley_tracker *tracker, const volley_batch *batch,
                                           const uint32_t *rows, size_t count) {
    if (tracker == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    owned_tracker *const own = (owned_tracker *)tracker;
    const size_t old_count = own->rows.count;
    row_update update = {.listed = rows, .listed_count = count, .first_unknown = old_count};
    const size_t end = batch != NULL && batch->count > old_count ? batch->count : old_count;
    return update_tracker(own, batch, &update, listed_status(rows, count, end));
}
