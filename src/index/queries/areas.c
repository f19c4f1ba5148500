/* The public calls that ask an index for the rows that shapes overlap. Each level's jobs stay in
 * order, so the hits come by query and then in the index's order. */
#include "index/queries/areas.h"

#include "batch/outputs.h"
#include "index/queries/sets.h"
#include "scan/loops.h"
#include "scan/search.h"

typedef struct area_search {
    query_set set;
    const query_loops *loops;
    /* The first of these that is not NULL tests the rows. The last two get those that are touched.
     */
    row_test_loop *hit_rows;
    scan_loop *scan;
    answer_loop *answer;
    volley_rows *rows; /* the output of one shape, or if NULL ... */
    volley_pairs *pairs;
    uint32_t numbers[SET_QUERIES]; /* of the set's queries */
    bool skips_own_row, is_swapped;
} area_search;

static void open_area_search(area_search *search, const volley_index *index, volley_kind kind,
                             unsigned traits, unsigned options) {
    const uint32_t backend = current_backend();
    volley_open_set(&search->set, index, FOR_OVERLAP, traits, options);
    const size_t pair = specialisation_of(kind, index->all.columns.kind, search->set.traits);
    search->loops = volley_query_loops[backend];
    search->hit_rows = search->loops->hit_rows[pair];
    search->scan = pair != GENERAL_PAIR ? volley_scan_loops[backend]->exact[pair] : NULL;
    search->answer = volley_narrow_loops[backend]->answer;
    search->skips_own_row = options & VOLLEY_SKIP_OWN_ROW;
    search->is_swapped = false;
    search->rows = NULL;
}

/* Only the stretch from a leaf's first touched row to its last is tested. */
static void scan_touched_leaves(const area_search *search, const job_list *leaf_jobs,
                                uint16_t *bits) {
    const query_set *const set = &search->set;
    volley_shape room;
    const volley_shape *shape = NULL;
    for (uint32_t i = 0, query = 0; i < leaf_jobs->count; i++) {
        const uint32_t job = leaf_jobs->jobs[i];
        if (bits[i] == 0) {
            continue;
        }
        if (shape == NULL || query != job_query(job)) {
            query = job_query(job);
            shape = query_shape(set, query, &room);
        }
        uint64_t hits = 0;
        const size_t first = job_target(job) * set->all->stride;
        search->scan(shape, &set->all->columns, set->traits & HAS_EXTRAS, first,
                     highest_bit(bits[i]) + 1, &hits);
        bits[i] &= (uint16_t)hits;
    }
}

enum { TOUCHED_PAIRS = 2 * WORD_ROWS };

/* Tests the touched rows of the jobs from first on together, as many as fit. Returns the next job.
 */
static OUT_OF_LINE size_t test_touched_rows(const area_search *search, const job_list *leaf_jobs,
                                            size_t first, uint16_t *bits) {
    const query_set *const set = &search->set;
    size_t queries[TOUCHED_PAIRS], offsets[TOUCHED_PAIRS], count = 0, end = first;
    for (; end < leaf_jobs->count && count + GROUP_ROWS <= TOUCHED_PAIRS; end++) {
        for (uint32_t left = bits[end]; left != 0; left &= left - 1) {
            queries[count] = job_query(leaf_jobs->jobs[end]);
            offsets[count++] =
                job_target(leaf_jobs->jobs[end]) * set->all->stride + lowest_bit(left);
        }
    }
    if (count == 0) {
        return end;
    }
    uint64_t hits[TOUCHED_PAIRS / WORD_ROWS];
    const pairing pairs = {
        set->shape != NULL ? one_shape(set->shape) : listed_rows(set->queries, queries),
        listed_rows(&set->all->columns, offsets), count, set->traits & HAS_EXTRAS, 0};
    search->answer(&pairs, ASK_HIT, NULL, hits);
    for (size_t job = first, i = 0; job < end; job++) {
        for (uint32_t left = bits[job]; left != 0; left &= left - 1, i++) {
            const bool is_hit = (hits[i / WORD_ROWS] >> i % WORD_ROWS & 1) &&
                                !lost_its_geometry(set->all, offsets[i]);
            bits[job] ^= (uint16_t)((uint32_t)!is_hit << lowest_bit(left));
        }
    }
    return end;
}

/* This and the calls below return false when the output is full. */
static bool emit_area_hits(const area_search *search, const job_list *leaf_jobs,
                           const job_list *hits) {
    const leaves *const all = search->set.all;
    for (size_t i = 0; i < hits->count; i++) {
        const uint32_t job = leaf_jobs->jobs[hits->jobs[i] / GROUP_ROWS];
        const volley_pair pair = {
            search->numbers[job_query(job)],
            all->row_numbers[job_target(job) * all->stride + hits->jobs[i] % GROUP_ROWS]};
        if (pair.b == VOLLEY_NO_ROW || (search->skips_own_row && pair.a == pair.b)) {
            continue;
        }
        if (!(search->rows != NULL
                  ? emit_row(search->rows, pair.b)
                  : emit_pair(search->pairs,
                              search->is_swapped ? (volley_pair){pair.b, pair.a} : pair))) {
            return false;
        }
    }
    return true;
}

static bool search_leaves(const area_search *search, job_list *leaf_jobs) {
    for (size_t i = 0; i < leaf_jobs->count; i++) {
        prefetch_leaf(search->set.index, job_target(leaf_jobs->jobs[i]));
    }
    uint16_t bits[LIST_JOBS + GROUP_ROWS];
    if (search->hit_rows != NULL) {
        search->hit_rows(&search->set, leaf_jobs, bits);
    } else {
        search->loops->touch_rows(&search->set, leaf_jobs, bits);
        if (search->scan != NULL) {
            scan_touched_leaves(search, leaf_jobs, bits);
        }
        for (size_t job = 0; search->scan == NULL && job < leaf_jobs->count;) {
            job = test_touched_rows(search, leaf_jobs, job, bits);
        }
    }
    while (leaf_jobs->next < leaf_jobs->count) {
        job_list hits;
        search->loops->list_rows(leaf_jobs, bits, &hits);
        if (!emit_area_hits(search, leaf_jobs, &hits)) {
            return false;
        }
    }
    return true;
}

/* A list that fills is worked off before the one above it goes on. */
static bool search_areas(const area_search *search) {
    const volley_index *const index = search->set.index;
    const size_t top = top_level(index);
    job_list lists[MOST_LEVELS], leaf_jobs;
    lists[top].next = lists[top].count = 0;
    for (uint32_t left = search->set.valid; left != 0; left &= left - 1) {
        lists[top].jobs[lists[top].count++] = lowest_bit(left) << JOB_SHIFT;
    }
    for (size_t level = top; level <= top;) {
        if (lists[level].next == lists[level].count) {
            level++;
        } else if (level > 0) {
            search->loops->open_nodes(&search->set, index->levels[level], &lists[level],
                                      &lists[level - 1]);
            level--;
        } else {
            search->loops->open_nodes(&search->set, index->levels[0], &lists[0], &leaf_jobs);
            if (!search_leaves(search, &leaf_jobs)) {
                return false;
            }
        }
    }
    return true;
}

static OUT_OF_LINE volley_status search_one_area(const volley_index *index,
                                                 const volley_shape *shape, volley_rows *hits) {
    const volley_status status = query_status(shape);
    if (status != VOLLEY_OK || index->row_count == 0) {
        return status;
    }
    area_search search;
    open_area_search(&search, index, shape->kind, shape_traits(shape), 0);
    search.rows = hits;
    search.numbers[0] = 0;
    set_one_query(&search.set, shape);
    search.loops->bound(&search.set);
    return search_areas(&search) ? VOLLEY_OK : VOLLEY_FULL;
}

volley_status volley_index_overlap(const volley_index *index, const volley_shape *shape,
                                   volley_rows *hits) {
    if (!start_rows(hits) || index == NULL || shape == NULL || !is_kind(shape->kind)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    plain_area_loop *const loop =
        index->row_count > 0 ? volley_query_loops[current_backend()]->plain_area[specialisation_of(
                                   shape->kind, index->all.columns.kind, index->all.traits)]
                             : NULL;
    return loop != NULL ? loop(index, shape, hits, search_one_area)
                        : search_one_area(index, shape, hits);
}

bool volley_meet_bounds(const volley_index *index, const summary *queries, size_t count,
                        volley_pairs *hits) {
    area_search search;
    query_set *const set = &search.set;
    open_area_search(&search, index, MIXED_KINDS, 0, 0);
    search.hit_rows = search.loops->touch_rows;
    search.pairs = hits;
    set->edited = index->all;
    set->edited.columns.kind = MIXED_KINDS; /* so that no row's bounds are worked out afresh */
    set->all = &set->edited;
    set->valid = (uint32_t)low_bits(count);
    set->slanted = false;
    for (size_t i = 0; i < count; i++) {
        search.numbers[i] = (uint32_t)i;
        set->bounds.min_x[i] = queries[i].bounds.min_x;
        set->bounds.min_y[i] = queries[i].bounds.min_y;
        set->bounds.max_x[i] = queries[i].bounds.max_x;
        set->bounds.max_y[i] = queries[i].bounds.max_y;
        set->bounds.layer[i] = queries[i].layer;
        set->bounds.mask[i] = queries[i].mask;
        set->bounds.group[i] = queries[i].group;
    }
    return index->row_count == 0 || search_areas(&search);
}

bool volley_ask_by_leaves(const volley_index *a, const volley_index *b, bool b_asks,
                          size_t first_leaf, size_t end_leaf, volley_pairs *hits) {
    _Static_assert((int)SET_QUERIES == (int)GROUP_ROWS, "a leaf is a set");
    const leaves *const asking = b_asks ? &b->all : &a->all;
    area_search search;
    open_area_search(&search, b_asks ? a : b, asking->columns.kind, asking->traits, 0);
    search.pairs = hits;
    search.is_swapped = b_asks;
    picked_queries picked;
    for (size_t leaf = first_leaf; leaf < end_leaf; leaf++) {
        const size_t first = leaf * asking->stride;
        volley_set_queries(&search.set, &asking->columns, first, GROUP_ROWS, &picked);
        search.loops->bound(&search.set);
        for (uint32_t i = 0; i < GROUP_ROWS; i++) {
            search.numbers[i] = asking->row_numbers[first + i];
            if (search.numbers[i] == VOLLEY_NO_ROW || lost_its_geometry(asking, first + i)) {
                search.set.valid &= ~(1U << i);
            }
        }
        if (!search_areas(&search)) {
            return false;
        }
    }
    return true;
}

static bool find_overlaps(const volley_index *index, const batch_view *queries, size_t first,
                          unsigned options, volley_pairs *hits) {
    if (index->row_count == 0 || queries->count == 0) {
        return true;
    }
    const unsigned traits = volley_traits_in_use(queries);
    area_search search;
    open_area_search(&search, index, queries->kind, traits, options);
    search.pairs = hits;
    batch_view used = *queries;
    keep_only_traits(&used, traits);
    picked_queries picked;
    for (size_t done = 0; done < queries->count; done += SET_QUERIES) {
        for (size_t i = 0; i < SET_QUERIES; i++) {
            search.numbers[i] = (uint32_t)(first + done + i);
        }
        volley_set_queries(&search.set, &used, done, smaller(queries->count - done, SET_QUERIES),
                           &picked);
        search.loops->bound(&search.set);
        if (!search_areas(&search)) {
            return false;
        }
    }
    return true;
}

volley_status volley_index_overlap_many(const volley_index *index, const volley_batch *queries,
                                        size_t first, unsigned options, volley_pairs *hits) {
    batch_view view;
    const volley_status status =
        start_pairs(hits) ? first_failure(volley_view_queries(index, queries, first, &view),
                                          options_status(options, MANY_QUERY_OPTIONS))
                          : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    return find_overlaps(index, &view, first, options, hits) ? VOLLEY_OK : VOLLEY_FULL;
}
