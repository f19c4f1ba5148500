/* The tracker's public calls. An update takes the cheapest of three ways to the same pairs: it
 * patches those of a few changed rows, tests candidates, or finds them all afresh. */
#include "tracker/candidates.h"
#include "tracker/changes.h"
#include "tracker/manifolds.h"

enum {
    QUIET_UPDATES = 8,    /* candidates outlast a lull this long, since finding them is costly */
    LEAST_USEFUL_AGE = 3, /* those that do not last this many updates have not paid */
    PAUSED_UPDATES = 32,  /* and then none are sought for this many */
    MOST_CANDIDATES = 8,  /* for each row and pair: bounds say little about long slanted rows */
    MANIFOLD_BATCH = 128
};

typedef struct owned_tracker {
    volley_tracker shown; /* first, so that the two share an address */
    volley_allocator allocator;
    row_history history;
    pair_finder hits; /* the items are manifolds, if any */
    candidate_set candidates;
    finder_scratch scratch;
    size_t quiet_updates, paused_updates;
} owned_tracker;

static void show_list(owned_tracker *own) {
    const pair_list *const list = &own->hits.list;
    own->shown = (volley_tracker){list->count,           list->pairs,
                                  list->previous,        list->item_size > 0 ? list->items : NULL,
                                  list->ended_count,     list->ended,
                                  own->hits.fitted.index};
}

volley_tracker *volley_tracker_create(unsigned with, const volley_allocator *allocator) {
    volley_allocator adopted;
    if ((with & ~(unsigned)VOLLEY_WITH_MANIFOLDS) != 0 ||
        !volley_adopt_allocator(allocator, &adopted)) {
        return NULL;
    }
    owned_tracker *const own = volley_allocate(&adopted, sizeof *own);
    if (own == NULL) {
        return NULL;
    }
    *own = (owned_tracker){.allocator = adopted,
                           .hits.list.item_size = with != 0 ? sizeof(volley_manifold) : 0,
                           .candidates.fat.list.item_size = sizeof(float)};
    own->hits.fitted.index = volley_index_create(&adopted);
    own->candidates.fat.fitted.index = volley_index_create(&adopted);
    /* From the start, manifolds is NULL only if the tracker has none. */
    if (own->hits.fitted.index == NULL || own->candidates.fat.fitted.index == NULL ||
        !volley_grow_list(&own->hits.list, &adopted, 1)) {
        volley_tracker_destroy(&own->shown);
        return NULL;
    }
    show_list(own);
    return &own->shown;
}

void volley_tracker_destroy(volley_tracker *tracker) {
    if (tracker != NULL) {
        owned_tracker *const own = (owned_tracker *)tracker;
        const volley_allocator allocator = own->allocator;
        release_finder(&own->hits, &allocator);
        release_finder(&own->candidates.fat, &allocator);
        release_buffer(&own->candidates.listed, &allocator);
        release_buffer(&own->history.memory, &allocator);
        release_buffer(&own->scratch.tallies, &allocator);
        release_buffer(&own->scratch.found, &allocator);
        volley_release(&allocator, own, sizeof *own);
    }
}

/* ---- Afresh ---- */

typedef struct manifold_work {
    const pair_list *list;
    contact_source source;
    slices pairs;
} manifold_work;

static void find_slice_manifolds(size_t i, void *context) {
    const manifold_work *const own = context;
    const size_t first = slice_start(&own->pairs, i);
    find_contacts(&own->source, own->list->pairs + first, slice_start(&own->pairs, i + 1) - first,
                  ASK_MANIFOLD, (volley_manifold *)own->list->items + first);
}

static volley_status update_afresh(owned_tracker *own, const row_update *rows) {
    const pair_list *const list = &own->hits.list;
    own->candidates.age = 0;
    const volley_status status =
        volley_find_all_pairs(&own->hits, rows, &own->scratch, VOLLEY_MAX_ROWS);
    if (status == VOLLEY_OK && list->item_size > 0) {
        manifold_work work = {list, contact_source_of(rows, &own->history.states),
                              slices_of(list->count, GROUP_ROWS, rows->workers)};
        run_tasks(rows->workers, find_slice_manifolds, work.pairs.count, &work);
    }
    return status;
}

/* ---- By patching ---- */

static OUT_OF_LINE void patch_manifolds(const owned_tracker *own, const row_update *rows) {
    const pair_list *const list = &own->hits.list;
    const volley_pair *const found = own->scratch.found.data;
    const contact_source source = contact_source_of(rows, &own->history.states);
    volley_manifold *const stored = list->items;
    volley_carry_items(list, rows->workers);
    for (size_t first = 0, place = 0; first < own->scratch.found_count; first += MANIFOLD_BATCH) {
        const size_t count = smaller(own->scratch.found_count - first, MANIFOLD_BATCH);
        volley_manifold fresh[MANIFOLD_BATCH];
        find_contacts(&source, found + first, count, ASK_MANIFOLD, fresh);
        for (size_t i = 0; i < count; i++) {
            while (pair_key(list->pairs[place]) < pair_key(found[first + i])) {
                place++;
            }
            stored[place] = fresh[i];
        }
    }
}

static volley_status update_by_patching(owned_tracker *own, const row_update *rows) {
    own->candidates.age = 0;
    const volley_status status =
        volley_find_changed_pairs(&own->hits, rows, &own->scratch, VOLLEY_MAX_ROWS);
    if (status == VOLLEY_OK && own->hits.list.item_size > 0) {
        patch_manifolds(own, rows);
    }
    return status;
}

/* ---- By candidates ---- */

static volley_status update_by_candidates(owned_tracker *own, const row_update *rows) {
    const size_t age = own->candidates.age;
    const uint64_t most = ((uint64_t)rows->view.count + own->hits.list.count) * MOST_CANDIDATES;
    const volley_status status =
        volley_find_candidates(&own->candidates, rows, &own->history.states, &own->scratch,
                               (size_t)(most < VOLLEY_MAX_ROWS ? most : VOLLEY_MAX_ROWS));
    if (status == VOLLEY_TOO_MANY) {
        own->paused_updates = PAUSED_UPDATES;
        return update_afresh(own, rows);
    }
    if (age > 0 && age < LEAST_USEFUL_AGE && own->candidates.age == 1) {
        own->paused_updates = PAUSED_UPDATES;
    }
    return status == VOLLEY_OK && volley_refit_index(&own->hits.fitted, rows) &&
                   volley_test_candidates(&own->candidates, rows, &own->history.states,
                                          &own->hits.list)
               ? VOLLEY_OK
               : VOLLEY_NO_MEMORY;
}

/* ---- Choosing ---- */

static void keep_pairs(pair_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        list->previous[i] = (uint32_t)i;
    }
    list->ended_count = 0;
}

/* It keeps its memory, and its list. */
static void forget_rows(owned_tracker *own) {
    own->history.count = own->quiet_updates = own->paused_updates = 0;
    (void)volley_index_build(own->hits.fitted.index, NULL, NULL);
}

static volley_status update_rows(owned_tracker *own, row_update *rows) {
    if (rows->view.count == 0) {
        forget_rows(own);
        volley_age_list(&own->hits.list);
        volley_match_lists(&own->hits.list, NULL);
        return VOLLEY_OK;
    }
    if (!volley_find_changes(&own->history, rows) || !volley_grow_scratch(&own->scratch, rows)) {
        return VOLLEY_NO_MEMORY;
    }
    if (own->history.restarted) {
        return update_afresh(own, rows);
    }
    if (rows->changed_count == 0 && !rows->came_or_went) {
        keep_pairs(&own->hits.list);
        return VOLLEY_OK;
    }
    const size_t few = rows->view.count / PATCHED_SHARE;
    const bool has_candidates = own->candidates.age > 0, paused = own->paused_updates > 0;
    own->paused_updates -= paused;
    own->quiet_updates = rows->changed_count <= few ? own->quiet_updates + 1 : 0;
    if (own->quiet_updates > (has_candidates && !paused ? QUIET_UPDATES : 0U)) {
        return update_by_patching(own, rows);
    }
    return !paused && own->history.fast_count <= (has_candidates ? few : few / 2)
               ? update_by_candidates(own, rows)
               : update_afresh(own, rows);
}

volley_status volley_tracker_update(volley_tracker *tracker, const volley_batch *batch,
                                    const volley_workers *workers) {
    if (tracker == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    owned_tracker *const own = (owned_tracker *)tracker;
    row_update rows = {.workers = workers, .allocator = &own->allocator};
    volley_status status =
        are_workers(workers) ? view_whole_batch(batch, &rows.view) : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK) {
        rows.batch = *batch;
        status = update_rows(own, &rows);
    }
    if (status != VOLLEY_OK) {
        forget_rows(own);
        own->hits.list.count = own->hits.list.ended_count = 0;
    }
    show_list(own);
    return status;
}
