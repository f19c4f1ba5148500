/* The two ways from candidates to pairs: all of them into a new list, or a few into a patch. */
#include "tracker/contacts.h"

#include "base/atomic.h"

enum { STREAM_ROOM = STREAMED_PAIRS + 1 };

typedef struct contact_job {
    pair_list *list;
    placed_rows rows;
    const volley_pair *candidates;
    size_t count;
    bool by_bounds, are_hits;
    const uint32_t *went_to;
    const row_update *update;
} contact_job;

static volley_manifold *manifolds_from(volley_manifold *all, size_t first) {
    return all != NULL ? all + first : NULL;
}

/* first starts a stream, and end does too or is the count. The outputs have room for the
 * candidates, and STREAM_ROOM more. Returns the count of hits. */
static size_t stream_range(const contact_job *job, size_t first, size_t end, volley_pair *pairs,
                           volley_manifold *manifolds) {
    const narrow_loops *const loops = current_narrow_loops();
    size_t count = 0;
    for (; first < end; first += STREAMED_PAIRS) {
        count += volley_stream_pairs(loops, &job->rows, job->by_bounds, job->candidates + first,
                                     job->count - first, pairs + count,
                                     manifolds_from(manifolds, count));
    }
    return count;
}

/* ---- All candidates ---- */

static bool stream_alone(const contact_job *job) {
    pair_list *const list = job->list;
    const size_t capacity = list->capacity;
    for (size_t first = 0; first < job->count; first += STREAMED_PAIRS) {
        if (!volley_grow_list(list, job->update->allocator, list->count + STREAM_ROOM)) {
            return false;
        }
        list->count +=
            stream_range(job, first, smaller(first + STREAMED_PAIRS, job->count),
                         list->pairs + list->count, manifolds_from(list->manifolds, list->count));
    }
    /* A list that had to grow ends with room to spare, wherever its last growth fell. */
    return list->capacity == capacity ||
           volley_grow_list(list, job->update->allocator,
                            list->count + list->count / 4 + STREAM_ROOM);
}

/* No slice knows where its hits will start until those before it have ended. */
typedef struct shared_stream {
    const contact_job *job;
    slices candidates;
    volley_pair *pairs;
    volley_manifold *manifolds;
    shared_number counts[MOST_TASKS]; /* 1 more than its hits, once a slice has ended */
    bool in_list[MOST_TASKS];
} shared_stream;

static size_t staged_start(const shared_stream *own, size_t i) {
    return slice_start(&own->candidates, i) + i * STREAM_ROOM;
}

/* It does nothing if an earlier slice is yet to end, or the list is too short. */
static void unstage_slice(size_t i, void *context) {
    shared_stream *const own = context;
    const pair_list *const list = own->job->list;
    const size_t count = read_shared(&own->counts[i]) - 1;
    size_t first = 0;
    for (size_t earlier = 0; earlier < i; earlier++) {
        const size_t ended = read_shared(&own->counts[earlier]);
        if (ended == 0) {
            return;
        }
        first += ended - 1;
    }
    if (!own->in_list[i] && first + count <= list->capacity) {
        copy_array(list->pairs + first, own->pairs + staged_start(own, i), count,
                   sizeof *own->pairs);
        if (list->has_manifolds) {
            copy_array(list->manifolds + first, own->manifolds + staged_start(own, i), count,
                       sizeof *own->manifolds);
        }
        own->in_list[i] = true;
    }
}

/* Mostly the earlier slices have ended too, and the hits move on while they are still in cache. */
static void stage_slice(size_t i, void *context) {
    shared_stream *const own = context;
    const size_t count = stream_range(
        own->job, slice_start(&own->candidates, i), slice_start(&own->candidates, i + 1),
        own->pairs + staged_start(own, i), manifolds_from(own->manifolds, staged_start(own, i)));
    write_shared(&own->counts[i], (uint32_t)count + 1);
    unstage_slice(i, own);
}

static bool stream_with_workers(const contact_job *job, slices candidates) {
    const row_update *const update = job->update;
    pair_list *const list = job->list;
    shared_stream work = {.job = job, .candidates = candidates};
    const size_t room = staged_start(&work, candidates.count);
    const size_t item_size =
        sizeof *work.pairs + (list->has_manifolds ? sizeof *work.manifolds : 0);
    if (!grow_array(update->scratch, update->allocator, room, item_size, 0)) {
        return false;
    }
    work.pairs = update->scratch->data;
    work.manifolds = list->has_manifolds ? (void *)(work.pairs + room) : NULL;
    run_tasks(update->workers, stage_slice, candidates.count, &work);
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        count += read_shared(&work.counts[i]) - 1;
    }
    if (count + STREAM_ROOM > list->capacity) {
        memset(work.in_list, 0, sizeof work.in_list);
    }
    if (!volley_grow_list(list, update->allocator, count + STREAM_ROOM)) {
        return false;
    }
    run_tasks(update->workers, unstage_slice, candidates.count, &work);
    list->count = count;
    return true;
}

static bool stream_all(const contact_job *job) {
    pair_list *const list = job->list;
    volley_pair *const old_pairs = list->pairs;
    list->pairs = list->old_pairs;
    list->old_pairs = old_pairs;
    list->old_count = list->count;
    list->count = 0;
    const slices candidates = slices_of(job->count, STREAMED_PAIRS, job->update->workers);
    if (job->are_hits && !list->has_manifolds) {
        if (!volley_grow_list(list, job->update->allocator, job->count + 1)) {
            return false;
        }
        copy_array(list->pairs, job->candidates, job->count, sizeof *list->pairs);
        list->count = job->count;
    } else if (!(candidates.count > 1 ? stream_with_workers(job, candidates) : stream_alone(job))) {
        return false;
    }
    list->ended_count = volley_match_pairs(
        &(pair_matching){list->pairs, list->old_pairs, list->count, list->old_count, job->went_to,
                         list->previous, list->ended},
        job->update->workers);
    return true;
}

/* ---- Those of the changed rows ---- */

static uint32_t *lay_out_patch(const contact_job *job, pair_patch *patch, block_layout *block) {
    const pair_list *const list = job->list;
    const uint64_t room = (uint64_t)job->count + STREAM_ROOM;
    patch->pairs = next_array(block, room, sizeof *patch->pairs);
    patch->manifolds =
        list->has_manifolds ? next_array(block, room, sizeof *patch->manifolds) : NULL;
    patch->previous = next_array(block, room, sizeof *patch->previous);
    patch->targets = next_array(block, room, sizeof *patch->targets);
    patch->runs = next_array(block, room + list->count, sizeof *patch->runs);
    return next_array(block, (uint64_t)list->count + 1, sizeof(uint32_t));
}

static void mark_changed_rows(const tracked_rows *rows, uint8_t value) {
    FOR_ROWS (row, rows, rows->states.changed) {
        rows->marks[row] = value;
    }
}

static bool stream_patch(const contact_job *job, const tracked_rows *rows) {
    const row_update *const update = job->update;
    pair_list *const list = job->list;
    pair_patch patch;
    block_layout block = {0};
    lay_out_patch(job, &patch, &block);
    if (!grow_array(update->scratch, update->allocator, block.size, 1, 0)) {
        return false;
    }
    uint32_t *const places = lay_out_patch(job, &patch, &(block_layout){update->scratch->data, 0});
    patch.count = stream_range(job, 0, job->count, patch.pairs, patch.manifolds);
    mark_changed_rows(rows, 1);
    list->old_count =
        volley_pick_marked_pairs(list->pairs, list->count, rows->marks, list->old_pairs, places);
    mark_changed_rows(rows, 0);
    if (!volley_grow_list(list, update->allocator,
                          list->count - list->old_count + patch.count + 1)) {
        return false;
    }
    volley_patch_list(list, places, &patch, job->went_to);
    return true;
}

static uint32_t keys_of_rows(const batch_view *view) {
    if (view->kind == MIXED_KINDS) {
        return UINT32_MAX;
    }
    return view->atlas != NULL ? view->atlas->keys : 1U << facts_of(view->kind).family;
}

volley_status volley_follow_contacts(pair_list *list, const offered_pairs *candidates,
                                     const tracked_rows *rows, const row_identity *identity,
                                     const row_update *update) {
    const row_states *const states = &rows->states;
    const contact_job job = {
        .list = list,
        .rows = {&states->view, states->records, states->keys, states->corners, states->bounds,
                 identity->known ? identity->handles : NULL, keys_of_rows(&states->view),
                 rows->traits & HAS_EXTRAS},
        .candidates = candidates->pairs,
        .count = candidates->count,
        /* Bounds change no answer, so they are skipped where nearly all would meet. */
        .by_bounds =
            !candidates->are_tight &&
            (!candidates->are_all || list->count < candidates->count - candidates->count / 8),
        .are_hits = candidates->are_hits,
        .went_to = identity->moved ? identity->went_to : NULL,
        .update = update};
    if (!(candidates->are_all ? stream_all(&job) : stream_patch(&job, rows))) {
        return VOLLEY_NO_MEMORY;
    }
    return list->count <= VOLLEY_MAX_ROWS ? VOLLEY_OK : VOLLEY_TOO_MANY;
}
