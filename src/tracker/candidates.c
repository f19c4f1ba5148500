/* Asks the tree for the pairs of all rows, of those that escaped, or of those that changed. */
#include "tracker/candidates.h"

#include "index/queries/areas.h"
#include "tracker/sorted_pairs.h"

enum {
    REPAIRED_SHARE = 12,   /* repairing for one row in this many costs as much as starting again */
    ASKED_CANDIDATES = 24, /* a row that asks the tree costs as much as testing this many */
    MOST_CANDIDATES = 8    /* for each row and pair */
};

/* ---- Gathering ---- */

typedef struct gathering {
    volley_pairs pairs; /* in memory */
    buffer *memory;
    candidate_set *set;
    const tracked_rows *rows;
    const volley_allocator *allocator;
    size_t most;    /* past this many, they are thinned */
    size_t thinned; /* how many have been, or SIZE_MAX before that starts */
    volley_status failure;
} gathering;

static void thin_pairs(gathering *own) {
    const batch_view *const view = &own->rows->states.view;
    const size_t first = own->thinned != SIZE_MAX ? own->thinned : 0;
    const pairing sides = {listed_rows(view, NULL), listed_rows(view, NULL),
                           own->pairs.count - first, own->rows->traits, 0};
    own->pairs.count = own->thinned =
        first + volley_keep_hits(current_narrow_loops(), sides, own->pairs.items + first);
    own->set->are_thinned = true;
}

static bool needs_thinning(const gathering *own) {
    return own->thinned != SIZE_MAX || own->pairs.count > own->most;
}

/* It leaves room for a pair for every other row, at least. */
static bool grow_gathering(volley_pairs *pairs) {
    gathering *const own = pairs->user;
    if (pairs->count > VOLLEY_MAX_ROWS) {
        own->failure = VOLLEY_TOO_MANY;
    } else if (!grow_array(own->memory, own->allocator,
                           (uint64_t)pairs->count + own->rows->count / 2 + 1, sizeof(volley_pair),
                           pairs->count)) {
        own->failure = VOLLEY_NO_MEMORY;
    }
    pairs->items = own->memory->data;
    pairs->capacity = (size_t)(own->memory->size / sizeof(volley_pair));
    return own->failure == VOLLEY_OK;
}

static bool thin_or_grow(volley_pairs *pairs) {
    if (needs_thinning(pairs->user)) {
        thin_pairs(pairs->user);
    }
    return grow_gathering(pairs);
}

/* Whether they are thinned follows from their number, and not from the memory or the threads. */
static volley_status finish_gathering(gathering *own, const row_update *update) {
    if (own->failure == VOLLEY_OK && needs_thinning(own)) {
        thin_pairs(own);
    }
    if (own->failure == VOLLEY_OK && own->pairs.count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    return own->failure != VOLLEY_OK ||
                   volley_order_pairs(own->pairs.items, own->pairs.count, own->rows->count, update)
               ? own->failure
               : VOLLEY_NO_MEMORY;
}

/* ---- All rows ---- */

typedef struct shared_gathering {
    const fat_tree *tree;
    volley_pair *pairs;
    size_t parts, share;
    size_t counts[MOST_TASKS]; /* SIZE_MAX for a part that is yet to be found */
} shared_gathering;

/* Workers cannot allocate, so each part has an equal share of the list, or is left for later. */
static void gather_part(size_t part, void *context) {
    shared_gathering *const own = context;
    volley_pairs found = {own->pairs + part * own->share, own->share, 0, NULL, NULL};
    own->counts[part] =
        volley_pair_rows(&own->tree->index, NULL, is_fat(own->tree), part, own->parts, &found)
            ? found.count
            : SIZE_MAX;
}

static void gather_all(gathering *own, const volley_workers *workers) {
    const size_t parts = slices_of(own->rows->count, 1, workers).count;
    shared_gathering work = {
        &own->set->tree, own->pairs.items, parts, own->pairs.capacity / parts, {SIZE_MAX}};
    if (parts > 1) {
        run_tasks(workers, gather_part, parts, &work);
    }
    for (size_t part = 0; part < parts; part++) {
        if (work.counts[part] != SIZE_MAX) {
            memmove(work.pairs + own->pairs.count, work.pairs + part * work.share,
                    work.counts[part] * sizeof(volley_pair));
            own->pairs.count += work.counts[part];
        }
    }
    own->pairs.make_room = thin_or_grow;
    for (size_t part = 0; part < parts && own->failure == VOLLEY_OK; part++) {
        if (work.counts[part] == SIZE_MAX) {
            (void)volley_pair_rows(&work.tree->index, NULL, is_fat(work.tree), part, parts,
                                   &own->pairs);
        }
    }
}

static volley_status renew_candidates(gathering *work, const row_update *update) {
    candidate_set *const own = work->set;
    const tracked_rows *const rows = work->rows;
    const volley_kind kind = rows->states.view.kind;
    own->are_tight = !volley_are_slow(rows);
    own->are_thinned = own->need_repair = false;
    memset(rows->states.unrepaired, 0, rows->capacity / WORD_ROWS * sizeof(uint64_t));
    /* Nothing will last, and an index tests such rows as quickly as their bounds. */
    const bool exactly = own->are_tight && !is_costly(specialisation_of(kind, kind, rows->traits));
    if (exactly) {
        work->most = SIZE_MAX;
    } else {
        volley_fatten_all_rows(rows, !own->are_tight, update);
    }
    if (!(exactly ? volley_build_index(&own->tree.index, &rows->states.view, update->workers)
                  : volley_sort_tree(&own->tree, rows, update)) ||
        !grow_gathering(&work->pairs)) {
        return VOLLEY_NO_MEMORY;
    }
    const uint64_t size = own->pairs.size;
    gather_all(work, update->workers);
    const volley_status status = finish_gathering(work, update);
    own->count = own->sifted_count = work->pairs.count;
    /* A list that had to grow ends with room for repairs, and for the larger skins of rows that
     * start to move, wherever its last growth fell. */
    const uint64_t roomy = own->pairs.size > size ? 2 * (uint64_t)own->count : 0;
    return status != VOLLEY_OK ||
                   volley_grow_buffer(&own->pairs, update->allocator, roomy * sizeof(volley_pair),
                                      own->count * sizeof(volley_pair))
               ? status
               : VOLLEY_NO_MEMORY;
}

/* ---- Some rows ---- */

/* Drops their candidates, and any others whose fat bounds have parted. */
static void sift_candidates(candidate_set *own, const tracked_rows *rows) {
    const narrow_loops *const loops = current_narrow_loops();
    FOR_ROWS (row, rows, rows->states.escaped) {
        rows->states.fat[row] = no_bounds();
    }
    volley_pair *const pairs = own->pairs.data;
    size_t kept = 0;
    for (size_t first = 0; first < own->count; first += STREAMED_PAIRS) {
        kept += loops->sift(rows->states.fat, pairs + first,
                            smaller(own->count - first, STREAMED_PAIRS), pairs + kept);
    }
    own->count = kept;
}

static void gather_for_rows(gathering *own, const uint64_t *asking, const box *bounds,
                            const uint32_t *numbers, size_t count) {
    summary queries[SET_QUERIES];
    for (size_t i = 0; i < count; i++) {
        queries[i] = summary_of_row(own->rows, numbers[i]);
        queries[i].bounds = bounds[numbers[i]];
    }
    size_t kept = own->pairs.count;
    if (own->failure != VOLLEY_OK ||
        !volley_meet_bounds(&own->set->tree.index, queries, count, &own->pairs)) {
        return;
    }
    volley_pair *const pairs = own->pairs.items;
    for (size_t i = kept, end = own->pairs.count; i < end; i++) {
        const uint32_t row = numbers[pairs[i].a], other = pairs[i].b;
        pairs[kept] = pair_of_rows(row, other);
        /* A row finds itself, and two that ask find each other. */
        kept += (size_t)(row < other) | (size_t)!has_bit(asking, other);
    }
    own->pairs.count = kept;
    if (needs_thinning(own)) {
        thin_pairs(own);
    }
}

/* Refits the tree, and then finds what the bounds of some of the rows meet. */
static OUT_OF_LINE volley_status gather_some(gathering *own, const uint64_t *asking,
                                             const box *bounds, const row_update *update) {
    volley_fatten_escaped_rows(own->rows);
    if (!volley_refit_tree(&own->set->tree, own->rows, update) || !grow_gathering(&own->pairs)) {
        return VOLLEY_NO_MEMORY;
    }
    uint32_t numbers[SET_QUERIES] = {0};
    size_t count = 0;
    FOR_ROWS (row, own->rows, asking) {
        numbers[count] = (uint32_t)row;
        count += is_live(own->rows, (size_t)row);
        if (count == SET_QUERIES) {
            gather_for_rows(own, asking, bounds, numbers, count);
            count = 0;
        }
    }
    if (count > 0) {
        gather_for_rows(own, asking, bounds, numbers, count);
    }
    return finish_gathering(own, update);
}

/* Adds those of some sorted pairs that are new. */
static bool merge_candidates(candidate_set *own, volley_pair *found, size_t found_count,
                             const row_update *update) {
    if (!grow_array(update->scratch, update->allocator, found_count, sizeof(size_t), 0)) {
        return false;
    }
    size_t *const places = update->scratch->data, added = 0;
    for (size_t i = 0, place = 0; i < found_count; i++) {
        place = volley_place_of_pair(own->pairs.data, own->count, place, found[i]);
        places[added] = place;
        found[added] = found[i];
        added += !is_pair_at(own->pairs.data, own->count, place, found[i]);
    }
    if (!grow_array(&own->pairs, update->allocator, (uint64_t)own->count + added, sizeof *found,
                    own->count)) {
        return false;
    }
    volley_pair *const pairs = own->pairs.data;
    for (size_t i = added, end = own->count; i-- > 0; end = places[i]) {
        memmove(pairs + places[i] + i + 1, pairs + places[i], (end - places[i]) * sizeof *pairs);
        pairs[places[i] + i] = found[i];
    }
    own->count += added;
    return true;
}

static volley_status repair_candidates(gathering *work, const row_update *update) {
    candidate_set *const own = work->set;
    const tracked_rows *const rows = work->rows;
    /* Otherwise a candidate that is out of date does no harm. */
    const bool sifts = rows->any_died || (rows->changed_columns & FILTER_COLUMNS) ||
                       own->are_thinned || own->need_repair ||
                       own->count > own->sifted_count + own->sifted_count / 4 + WORD_ROWS;
    if (sifts) {
        sift_candidates(own, rows);
    }
    own->are_tight = own->need_repair = false;
    const volley_status status = gather_some(work, rows->states.escaped, rows->states.fat, update);
    if (status != VOLLEY_OK ||
        !merge_candidates(own, work->pairs.items, work->pairs.count, update)) {
        return first_failure(status, VOLLEY_NO_MEMORY);
    }
    own->sifted_count = sifts ? own->count : own->sifted_count;
    return VOLLEY_OK;
}

/* ---- Choosing ---- */

static void put_off_repairs(candidate_set *own, const tracked_rows *rows) {
    const uint64_t *const stale = own->are_thinned ? rows->states.changed : rows->states.escaped;
    for (size_t i = 0; i < rows->word_count; i++) {
        rows->states.unrepaired[rows->changed_words[i]] |= stale[rows->changed_words[i]];
        own->need_repair |= stale[rows->changed_words[i]] != 0;
    }
}

/* Makes every row that needs its candidates one that escaped, and counts them. */
static size_t list_repairs(const candidate_set *own, tracked_rows *rows) {
    const row_states *const states = &rows->states;
    for (uint32_t word = 0; own->need_repair && word < rows->capacity / WORD_ROWS; word++) {
        if (states->unrepaired[word] != 0 && states->changed[word] == 0) {
            rows->changed_words[rows->word_count++] = word;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < rows->word_count; i++) {
        const size_t word = rows->changed_words[i];
        states->escaped[word] |=
            states->unrepaired[word] | (own->are_thinned ? states->changed[word] : 0);
        states->unrepaired[word] = 0;
        count += count_bits(states->escaped[word]);
    }
    return count;
}

volley_status volley_find_candidates(candidate_set *own, tracked_rows *rows, size_t pair_count,
                                     const row_update *update, offered_pairs *offered) {
    const uint64_t most = ((uint64_t)rows->count + pair_count) * MOST_CANDIDATES;
    gathering work = {.pairs = {.make_room = grow_gathering, .user = &work},
                      .memory = &own->found,
                      .set = own,
                      .rows = rows,
                      .allocator = update->allocator,
                      .most = (size_t)(most < VOLLEY_MAX_ROWS / 2 ? most : VOLLEY_MAX_ROWS / 2),
                      .thinned = SIZE_MAX};
    volley_status status = VOLLEY_OK;
    const bool lasts = !rows->restarted && is_fat(&own->tree);
    if (lasts && rows->changed_count <= smaller(own->count / ASKED_CANDIDATES, rows->count / 4)) {
        put_off_repairs(own, rows);
        status = gather_some(&work, rows->states.changed, rows->states.bounds, update);
        *offered = (offered_pairs){work.pairs.items, work.pairs.count, false, false, false};
        return status;
    }
    if (list_repairs(own, rows) > rows->count / REPAIRED_SHARE || !lasts) {
        work.memory = &own->pairs;
        status = renew_candidates(&work, update);
    } else {
        status = repair_candidates(&work, update);
    }
    *offered =
        (offered_pairs){own->pairs.data, own->count, own->are_tight, !is_fat(&own->tree), true};
    return status;
}
