/* Tests the candidates that are awake. One call gives a hit its manifold and a miss its gap, since
 * a distance is within the margins exactly when the pair hits. */
#include "tracker/candidates.h"
#include "tracker/manifolds.h"

#include <math.h>

enum { NARROW_BATCH = 256 };

/* This share of a distance covers its own rounding. */
#define TRUSTED_DISTANCE (1 - 0x1p-10f)

typedef struct narrow_phase {
    const row_states *states;
    const volley_batch *moving; /* NULL if the rows have no motion */
    const tracker_loops *loops;
    contact_source source;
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

/* Marks a listed hit whose rows have not changed. Candidates' numbers stay below it. */
#define RESTING 0x80000000U

/* By its sign bit, which costs less than comparing floats. No gap is -0. */
KERNEL uint32_t is_hit(const float *gap) { return read_item(gap) >> 31; }

/* The candidates of a batch that need a test, and those of them that miss. */
typedef struct awake_pairs {
    size_t count;
    volley_pair pairs[NARROW_BATCH];
    uint32_t numbers[NARROW_BATCH];
    float distances[NARROW_BATCH];
    uint64_t misses[NARROW_BATCH / WORD_ROWS];
} awake_pairs;

/* Each is taken for a hit, until it is found to miss. */
static void list_awake(const narrow_phase *own, uint32_t *listed, size_t count,
                       awake_pairs *awake) {
    const volley_pair *const candidates = own->candidates;
    float *const gaps = own->gaps;
    uint32_t marks = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed[i], mark = is_hit(&gaps[number]) * RESTING;
        awake->numbers[i] = number;
        awake->pairs[i] = candidates[number];
        listed[i] = number | mark;
        gaps[number] = GAP_OF_HIT;
        marks |= mark;
    }
    size_t kept = marks != 0 ? 0 : count;
    for (size_t i = kept; i < count; i++) {
        awake->numbers[kept] = awake->numbers[i];
        awake->pairs[kept] = awake->pairs[i];
        kept += listed[i] < RESTING;
    }
    awake->count = kept;
}

/* From separations or manifolds. A manifold of no points is that of a pair which an edge rules out,
 * as it may not a step later, so its distance of 0 serves as a miss's. */
KERNEL void mark_misses(awake_pairs *awake, const uint32_t *margins, const volley_separation *apart,
                        const volley_manifold *found) {
    for (size_t first = 0, count = awake->count; first < count; first += WORD_ROWS) {
        uint64_t word = 0;
        for (size_t i = smaller(first + WORD_ROWS, count); i-- > first;) {
            const volley_pair pair = awake->pairs[i];
            const float distance = found != NULL ? found[i].points[0].distance : apart[i].distance;
            const float margin =
                margins != NULL ? load(margins + pair.a) + load(margins + pair.b) : 0;
            awake->distances[i] = distance;
            word = 2 * word + ((uint64_t)(distance > margin) |
                               (uint64_t)(found != NULL && found[i].count == 0));
        }
        awake->misses[first / WORD_ROWS] = word;
    }
}

static OUT_OF_LINE void measure_separations(const narrow_phase *own, awake_pairs *awake) {
    volley_separation apart[NARROW_BATCH];
    find_contacts(&own->source, awake->pairs, awake->count, ASK_SEPARATION, apart);
    mark_misses(awake, own->states->columns[COLUMN_MARGIN], apart, NULL);
}

static NO_NULLS void measure_manifolds(const narrow_phase *own, awake_pairs *awake,
                                       volley_manifold *found) {
    find_contacts(&own->source, awake->pairs, awake->count, ASK_MANIFOLD, found);
    mark_misses(awake, own->states->columns[COLUMN_MARGIN], NULL, found);
}

/* The separation of a pair that an edge rules out is infinite, which must give no gap. */
static void set_gaps(const narrow_phase *own, const awake_pairs *awake) {
    const float *const allowance = own->states->allowance;
    FOR_SET_BITS (i, awake->misses, awake->count) {
        const volley_pair pair = awake->pairs[i];
        const float distance = awake->distances[i] < INFINITY ? awake->distances[i] : 0;
        const float gap = distance * TRUSTED_DISTANCE - (allowance[pair.a] + allowance[pair.b]);
        own->gaps[awake->numbers[i]] = maximum(gap, LEAST_GAP);
    }
}

/* A pair that misses at time 0 by less than its motion may hit later in the step. */
static void sweep_near_misses(const narrow_phase *own, awake_pairs *awake) {
    size_t count = 0;
    FOR_SET_BITS (i, awake->misses, awake->count) {
        const uint32_t number = awake->numbers[i];
        awake->numbers[count] = number;
        awake->pairs[count] = own->candidates[number];
        count += own->gaps[number] == LEAST_GAP;
    }
    volley_pairs swept = {awake->pairs, count, 0, NULL, NULL};
    (void)volley_overlap_listed(own->moving, NULL, awake->pairs, count, &swept);
    for (size_t i = 0, next = 0; i < count && next < swept.count; i++) {
        if (pair_key(own->candidates[awake->numbers[i]]) == pair_key(swept.items[next])) {
            own->gaps[awake->numbers[i]] = GAP_OF_HIT;
            next++;
        }
    }
}

/* Writes the hits from place on, and returns where they end. Their manifolds are those found, which
 * lie at or after their places, or for resting ones those of the old list. */
KERNEL size_t place_hits(const narrow_phase *own, const uint32_t *listed, size_t count,
                         size_t place, const volley_manifold *found) {
    const volley_pair *const candidates = own->candidates, *const old_pairs = own->hits->old_pairs;
    const volley_manifold *const old_manifolds = own->hits->old_items;
    const float *const gaps = own->gaps;
    volley_pair *const pairs = own->pairs_out;
    volley_manifold *const stored = own->hits->items;
    size_t old = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed[i] & ~RESTING;
        pairs[place] = candidates[number];
        if (found != NULL && number == listed[i]) {
            move_manifold(&stored[place], found++);
        } else if (found != NULL) {
            old = old != SIZE_MAX ? old : volley_old_place(own->hits, pairs[place]);
            while (pair_key(old_pairs[old]) < pair_key(pairs[place])) {
                old++;
            }
            stored[place] = old_manifolds[old];
        }
        place += is_hit(&gaps[number]);
    }
    return place;
}

/* The same where all are awake, and all that miss at time 0 stay misses. */
KERNEL size_t place_awake_hits(const narrow_phase *own, const awake_pairs *awake, size_t place,
                               const volley_manifold *found) {
    volley_pair *const pairs = own->pairs_out;
    volley_manifold *const stored = own->hits->items;
    for (size_t first = 0, count = awake->count; first < count; first += WORD_ROWS) {
        for (uint64_t hits = ~awake->misses[first / WORD_ROWS] & low_bits(count - first); hits != 0;
             hits &= hits - 1, place++) {
            const size_t i = first + lowest_bit(hits);
            pairs[place] = awake->pairs[i];
            if (found != NULL) {
                move_manifold(&stored[place], &found[i]);
            }
        }
    }
    return place;
}

static size_t test_awake(const narrow_phase *own, uint32_t *listed, size_t count, size_t place) {
    awake_pairs awake;
    list_awake(own, listed, count, &awake);
    volley_manifold *found = NULL;
    if (own->hits->item_size > 0) {
        found = (volley_manifold *)own->hits->items + place + (count - awake.count);
        measure_manifolds(own, &awake, found);
    } else {
        measure_separations(own, &awake);
    }
    set_gaps(own, &awake);
    if (own->moving != NULL) {
        sweep_near_misses(own, &awake);
    } else if (awake.count == count) {
        return found != NULL ? place_awake_hits(own, &awake, place, found)
                             : place_awake_hits(own, &awake, place, NULL);
    }
    return found != NULL ? place_hits(own, listed, count, place, found)
                         : place_hits(own, listed, count, place, NULL);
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
                         .moving = rows->view.given & MOTION_COLUMNS ? &rows->batch : NULL,
                         .loops = volley_tracker_loops[current_backend()],
                         .source = contact_source_of(rows, states),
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
