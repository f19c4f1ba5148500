/* Tests the candidates that are awake. One call gives a hit its manifold and a miss its gap, since
 * a distance is within the margins exactly when the pair hits. */
#include "tracker/candidates.h"

#include <math.h>

enum { NARROW_BATCH = 256 };

/* This share of a distance covers its own rounding. */
#define TRUSTED_DISTANCE (1 - 0x1p-10f)

typedef struct narrow_phase {
    const row_states *states;
    const tracker_loops *loops;
    const volley_batch *moving; /* NULL if the rows have no motion */
    volley_batch bare;
    const volley_pair *candidates;
    float *gaps;
    uint32_t *listed;
    pair_list *hits;
    volley_pair *pairs_out;
    slices all;
    /* A slice writes its hits from written_at on, and they belong at packed_at. */
    struct narrow_slice {
        size_t listed_count, hit_count, written_at, packed_at;
    } parts[MOST_TASKS];
} narrow_phase;

static void list_slice(size_t i, void *context) {
    narrow_phase *const own = context;
    const size_t first = slice_start(&own->all, i);
    own->parts[i].listed_count =
        own->loops->close_gaps(own->states, own->candidates, own->gaps, first,
                               slice_start(&own->all, i + 1), own->listed + first);
}

/* The candidates of a batch that need a test. */
typedef struct awake_pairs {
    size_t count;
    uint32_t numbers[NARROW_BATCH];
    volley_pair pairs[NARROW_BATCH];
} awake_pairs;

/* An infinite distance is that of a pair which an edge rules out, as it may not a step later. */
KERNEL void set_gap(const narrow_phase *own, const awake_pairs *awake, size_t i, float distance) {
    const volley_pair pair = awake->pairs[i];
    const uint32_t *const margins = own->states->columns[COLUMN_MARGIN];
    float gap = GAP_OF_HIT;
    if (distance > (margins != NULL ? load(margins + pair.a) + load(margins + pair.b) : 0)) {
        gap = distance * TRUSTED_DISTANCE -
              (own->states->allowance[pair.a] + own->states->allowance[pair.b]);
        gap = gap > LEAST_GAP && gap < INFINITY ? gap : LEAST_GAP;
    }
    own->gaps[awake->numbers[i]] = gap;
}

static OUT_OF_LINE void measure_separations(const narrow_phase *own, const awake_pairs *awake) {
    volley_separation found[NARROW_BATCH];
    (void)volley_separations(&own->bare, NULL, awake->pairs, awake->count, found);
    for (size_t i = 0; i < awake->count; i++) {
        set_gap(own, awake, i, found[i].distance);
    }
}

static void measure_manifolds(const narrow_phase *own, const awake_pairs *awake,
                              volley_manifold *found) {
    (void)volley_manifolds(&own->bare, NULL, awake->pairs, awake->count, found);
    for (size_t i = 0; i < awake->count; i++) {
        set_gap(own, awake, i, found[i].count > 0 ? found[i].points[0].distance : INFINITY);
    }
}

/* A pair that misses at time 0 by less than its motion may hit later in the step. */
static void sweep_near_misses(const narrow_phase *own, awake_pairs *awake) {
    size_t count = 0;
    for (size_t i = 0; i < awake->count; i++) {
        awake->numbers[count] = awake->numbers[i];
        awake->pairs[count] = awake->pairs[i];
        count += own->gaps[awake->numbers[i]] == LEAST_GAP;
    }
    volley_pairs swept = {awake->pairs, count, 0, NULL, NULL};
    (void)volley_overlap_listed(own->moving, NULL, awake->pairs, count, &swept);
    for (size_t i = 0, next = 0; next < swept.count; i++) {
        if (pair_key(own->candidates[awake->numbers[i]]) == pair_key(swept.items[next])) {
            own->gaps[awake->numbers[i]] = GAP_OF_HIT;
            next++;
        }
    }
}

/* Marks a listed hit whose rows have not changed. Candidates' numbers stay below it. */
#define RESTING 0x80000000U

/* Moves the hits' manifolds to their places, from those found or, for resting ones, from the old
 * list. Found ones lie at or after their places. */
static void place_manifolds(const narrow_phase *own, const uint32_t *listed, size_t count,
                            const volley_manifold *found, volley_manifold *out) {
    const pair_list *const hits = own->hits;
    const volley_manifold *const old_manifolds = hits->old_items;
    size_t old = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        if (listed[i] & RESTING) {
            const volley_pair pair = own->candidates[listed[i] - RESTING];
            old = old != SIZE_MAX ? old : volley_old_place(hits, pair);
            while (pair_key(hits->old_pairs[old]) < pair_key(pair)) {
                old++;
            }
            *out++ = old_manifolds[old];
        } else {
            const volley_manifold next = *found++;
            *out = next;
            out += own->gaps[listed[i]] < 0;
        }
    }
}

/* Writes the hits among some listed candidates from place on, and returns where they end. */
static size_t test_awake(const narrow_phase *own, uint32_t *listed, size_t count, size_t place) {
    awake_pairs awake;
    size_t awake_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed[i];
        const bool resting = own->gaps[number] < 0;
        awake.numbers[awake_count] = number;
        awake.pairs[awake_count] = own->candidates[number];
        awake_count += !resting;
        listed[i] = number | resting * RESTING;
    }
    awake.count = awake_count;
    const bool with_manifolds = own->hits->item_size > 0;
    volley_manifold *const out =
        with_manifolds ? (volley_manifold *)own->hits->items + place : NULL;
    if (with_manifolds) {
        measure_manifolds(own, &awake, out + (count - awake_count));
    } else {
        measure_separations(own, &awake);
    }
    if (own->moving != NULL) {
        sweep_near_misses(own, &awake);
    }
    if (with_manifolds) {
        place_manifolds(own, listed, count, out + (count - awake_count), out);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed[i] & ~RESTING;
        own->pairs_out[place] = own->candidates[number];
        place += own->gaps[number] < 0;
    }
    return place;
}

static void test_slice(size_t i, void *context) {
    narrow_phase *const own = context;
    uint32_t *const listed = own->listed + slice_start(&own->all, i);
    const size_t count = own->parts[i].listed_count;
    size_t place = own->parts[i].written_at;
    for (size_t first = 0; first < count; first += NARROW_BATCH) {
        place = test_awake(own, listed + first, smaller(count - first, NARROW_BATCH), place);
    }
    own->parts[i].hit_count = place - own->parts[i].written_at;
}

/* Closes the holes between the slices. The old manifolds have served, so these take their room. */
static void pack_slice(size_t i, void *context) {
    const narrow_phase *const own = context;
    const struct narrow_slice *const part = &own->parts[i];
    const size_t size = own->hits->item_size;
    memcpy(own->hits->pairs + part->packed_at, own->pairs_out + part->written_at,
           part->hit_count * sizeof(volley_pair));
    memcpy((char *)own->hits->old_items + part->packed_at * size,
           (const char *)own->hits->items + part->written_at * size, part->hit_count * size);
}

bool volley_test_candidates(candidate_set *own, const row_update *rows, const row_states *states,
                            pair_list *hits) {
    const pair_list *const candidates = &own->fat.list;
    volley_age_list(hits);
    if (!volley_grow_buffer(&own->listed, rows->allocator,
                            (uint64_t)candidates->capacity * sizeof(uint32_t), 0)) {
        return false;
    }
    narrow_phase work = {.states = states,
                         .loops = volley_tracker_loops[current_backend()],
                         .moving = rows->view.given & MOTION_COLUMNS ? &rows->batch : NULL,
                         .bare = for_contacts(&rows->batch),
                         .candidates = candidates->pairs,
                         .gaps = candidates->items,
                         .listed = own->listed.data,
                         .hits = hits,
                         .all = slices_of(candidates->count, GROUP_ROWS, rows->workers)};
    for (size_t i = candidates->count; i % GROUP_ROWS != 0; i++) {
        candidates->pairs[i] = (volley_pair){0, 0};
        work.gaps[i] = GAP_UNKNOWN;
    }
    run_tasks(rows->workers, list_slice, work.all.count, &work);

    size_t listed_count = 0;
    for (size_t i = 0; i < work.all.count; i++) {
        work.parts[i].written_at = listed_count;
        listed_count += work.parts[i].listed_count;
    }
    if (!volley_grow_list(hits, rows->allocator, listed_count)) {
        return false;
    }
    work.pairs_out = work.all.count > 1 ? hits->ended : hits->pairs;
    run_tasks(rows->workers, test_slice, work.all.count, &work);

    for (size_t i = 0; i < work.all.count; i++) {
        work.parts[i].packed_at = hits->count;
        hits->count += work.parts[i].hit_count;
    }
    if (work.all.count > 1) {
        run_tasks(rows->workers, pack_slice, work.all.count, &work);
        swap_items(hits);
    }
    volley_match_lists(hits, rows->workers);
    return true;
}
