/* Sorts pairs into classes, so that each routine gets full vectors of the pairs that it serves.
 *
 * 1. Read each row's sort key, unless all the rows of a side must have the same one.
 * 2. List the pairs of each class that is present.
 * 3. Gather a block of their rows, and place a vector at a time.
 * 4. Run the class's routines, and write the answers to the pairs' own places. */
#include "batch/handles.h"
#include "batch/pick.h"
#include "narrow/report.h"
#include "shapes/filters.h"

enum {
    SORTED_PAIRS = 256,
    BLOCK_ITEMS = 320,    /* of a side's gathered columns: a word of rows, unless they are many */
    CACHED_ENTRIES = 1024 /* an atlas of more than this does not stay in the nearer caches */
};

typedef struct narrow_job {
    const pairing *pairs;
    question asked;
    row_class class;
    destination to;
    placed shapes[2];
} narrow_job;

static const pair_side *side_of(const pairing *pairs, size_t side) {
    return side == 0 ? &pairs->a : &pairs->b;
}

/* ---- Pairs of one class ---- */

/* A block of one side's rows, in a resolved view from first on. */
typedef struct row_block {
    alignas(sizeof(lanes)) uint32_t items[BLOCK_ITEMS];
    batch_view picked;
    const batch_view *view;
    size_t first;
} row_block;

static uint32_t columns_to_gather(const pair_side *from, unsigned traits) {
    const uint32_t unused = traits & HAS_FILTER ? 0 : FILTER_COLUMNS;
    return from->shape != NULL ? 0 : from->view->given & ~unused;
}

static OUT_OF_LINE void gather_block(const pair_side *from, const destination *at, size_t count,
                                     const column_space *space, row_block *block) {
    const bool has_picked = block->view == &block->picked && from->view->kind != MIXED_KINDS;
    block->view = from->view;
    block->first = from->first + at->first;
    if (from->shape != NULL || (from->rows == NULL && at->places == NULL)) {
        return;
    }
    size_t listed[WORD_ROWS];
    const size_t *rows = from->rows != NULL ? from->rows + at->first : NULL;
    if (at->places != NULL) {
        const uint32_t *const places = at->places;
        const size_t first = block->first;
        UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
            listed[i] = rows != NULL ? rows[places[i]] : first + places[i];
        }
        rows = listed;
    }
    block->first = 0;
    if (has_picked) {
        volley_pick_columns(from->view, space->columns, rows, count, space);
    } else {
        volley_pick_rows(from->view, rows, count, space, &block->picked);
    }
    block->view = &block->picked;
}

KERNEL void place_side(const pair_side *from, const row_block *block, size_t done, family of,
                       bool afresh, placed *shape) {
    if (from->shape != NULL) {
        OWN(place_shape)(from->shape, 1U << of, shape);
        load_extras(shape, at_shape(from->shape));
    } else {
        OWN(place_rows)(block->view, block->first + done, 1U << of, shape);
        /* Placing one kind leaves the zeros of absent extras as they are. */
        if (afresh || (block->view->given & (columns_of_traits(HAS_EXTRAS) | 1U << COLUMN_KINDS))) {
            load_extras(shape, at_row(block->view, block->first + done, 0));
        }
    }
}

KERNEL filters filters_of_side(const pair_side *from, const row_block *block, size_t done) {
    return from->shape != NULL ? load_filters(at_shape(from->shape))
                               : load_filters(at_row(block->view, block->first + done, 0));
}

/* A bit for each of the next count pairs, up to a word, whose b has the lower handle. */
static OUT_OF_LINE uint64_t reversed_by_handles(const pairing *pairs, const destination *at,
                                                size_t count) {
    const unsigned char *const a = address_of_handle(*pairs->a.handles, 0),
                               *const b = address_of_handle(*pairs->b.handles, 0);
    const size_t a_step = step_of_handles(*pairs->a.handles),
                 b_step = step_of_handles(*pairs->b.handles);
    uint64_t bits = 0;
    UNROLLED_BY_1 for (size_t i = count; i-- > 0;) {
        const size_t place = at->first + (at->places != NULL ? at->places[i] : i);
        bits = 2 * bits + (read_handle_at(b + pairs->b.rows[place] * b_step) <
                           read_handle_at(a + pairs->a.rows[place] * a_step));
    }
    return bits;
}

static void answer_block(narrow_job *job, const row_block blocks[2], size_t count) {
    static const float lane_numbers[GROUP_ROWS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                   8, 9, 10, 11, 12, 13, 14, 15};
    const pairing *const pairs = job->pairs;
    const bool may_swap =
        job->class.families[0] == job->class.families[1] && job->class.families[0] >= POLYGONS;
    /* A circle's one contact has no label. */
    const bool by_handles = pairs->a.handles != NULL && job->class.families[0] != CIRCLES &&
                            job->class.families[1] != CIRCLES;
    const uint64_t reversed = by_handles ? reversed_by_handles(pairs, &job->to, count) : 0;
    answer found;
    clear_answer(&found);
    for (size_t done = 0; done < count; done += LANES) {
        UNROLLED_BY_1 for (size_t side = 0; side < 2; side++) {
            const pair_side *const from = side_of(pairs, side);
            const bool afresh = done == 0 || may_swap;
            if (from->shape == NULL || afresh) {
                place_side(from, &blocks[side], done, job->class.families[side], afresh,
                           &job->shapes[side]);
            }
        }
        found.present = both(both(job->shapes[0].valid, job->shapes[1].valid),
                             less(load(lane_numbers), splat((float)(int)(count - done))));
        if (pairs->traits & HAS_FILTER) {
            found.present =
                but_not(found.present, kept_apart(filters_of_side(&pairs->a, &blocks[0], done),
                                                  filters_of_side(&pairs->b, &blocks[1], done)));
        }
        if (by_handles) {
            found.reversed = lanes_with_bits((uint32_t)(reversed >> done));
        }
        OWN(answer_vector)(pairs, job->asked, job->shapes, job->class, &found);
        OWN(report)(&found, job->asked, &job->to);
        job->to.count -= smaller(job->to.count, LANES);
        if (job->to.places != NULL) {
            job->to.places += LANES;
        } else {
            job->to.first += LANES;
        }
    }
}

/* Answers all the pairs that the job's destination has left. */
static OUT_OF_LINE void answer_class(narrow_job *job) {
    const pairing *const pairs = job->pairs;
    const uint32_t columns[] = {columns_to_gather(&pairs->a, pairs->traits),
                                columns_to_gather(&pairs->b, pairs->traits)};
    const size_t capacity = smaller(rows_that_fit(BLOCK_ITEMS, columns, GROUP_ROWS), WORD_ROWS);
    row_block blocks[2];
    blocks[0].view = blocks[1].view = NULL;
    while (job->to.count > 0) {
        const size_t count = smaller(job->to.count, capacity);
        UNROLLED_BY_1 for (size_t side = 0; side < 2; side++) {
            gather_block(side_of(pairs, side), &job->to, count,
                         &(column_space){blocks[side].items, capacity, columns[side]},
                         &blocks[side]);
        }
        answer_block(job, blocks, count);
    }
}

/* ---- Sorting ---- */

/* The set of the sort keys that a side's valid rows may have. */
static uint32_t keys_of_side(const pair_side *from) {
    if (from->shape != NULL) {
        return 1U << key_of_shape(from->shape);
    }
    if (!needs_atlas(from->view->kind)) {
        return 1U << facts_of(from->view->kind).family;
    }
    /* Reading the keys fetches the entries early, which a large atlas needs. */
    const volley_atlas *const atlas = from->view->atlas;
    if (from->view->kind == MIXED_KINDS || atlas->count > CACHED_ENTRIES) {
        return UINT32_MAX;
    }
    return atlas->keys != 0 ? atlas->keys : 1U << CIRCLES;
}

static bool is_single(uint32_t set) { return (set & (set - 1)) == 0; }

static uint32_t key_of_mixed_row(const batch_view *view, size_t row) {
    const volley_kind kind = kind_of_row(view, row);
    if (kind == 0) {
        return CIRCLES;
    }
    return needs_atlas(kind)
               ? key_of_entry(entry_of(view->atlas, item_of(view->columns[COLUMN_GEOMETRY], row)))
               : facts_of(kind).family;
}

static void read_keys(const pair_side *given, size_t first, size_t count, uint8_t *restrict keys) {
    const pair_side from = *given;
    const uint32_t possible = keys_of_side(&from);
    if (is_single(possible)) {
        memset(keys, (int)lowest_bit(possible), count);
    } else if (from.view->kind == MIXED_KINDS) {
        for (size_t i = 0; i < count; i++) {
            keys[i] = (uint8_t)key_of_mixed_row(from.view, row_of_pair(&from, first + i));
        }
    } else {
        const volley_atlas *const atlas = from.view->atlas;
        const column numbers = from.view->columns[COLUMN_GEOMETRY];
        const bool is_large = atlas->count > CACHED_ENTRIES;
        for (size_t i = 0; i < count; i++) {
            const atlas_entry *const entry =
                entry_of(atlas, item_of(numbers, row_of_pair(&from, first + i)));
            keys[i] = (uint8_t)key_of_entry(entry);
            if (is_large && key_of_entry(entry) == POLYGONS) {
                PREFETCH(entry->corners);
                PREFETCH(entry->corners + FEW_CORNERS / 2);
            }
        }
    }
}

/* A pair's class has its two families in the caller's order, and the larger tier above them. */
enum { FAMILY_BITS = (1 << TIER_SHIFT) - 1, CLASSES_IN_A_TIER = 1 << 2 * TIER_SHIFT };

/* Also notes the classes that are present, in a word for each tier. */
static OUT_OF_LINE void classify_pairs(const pairing *pairs, size_t first, size_t count,
                                       uint8_t *restrict classes, uint64_t present[TIERS]) {
    uint8_t of_b[SORTED_PAIRS];
    read_keys(&pairs->a, first, count, classes);
    read_keys(&pairs->b, first, count, of_b);
    for (size_t i = 0; i < count; i++) {
        const uint8_t a = classes[i], b = of_b[i], larger = a > b ? a : b;
        classes[i] = (uint8_t)(((larger & ~FAMILY_BITS) | (a & FAMILY_BITS)) << TIER_SHIFT |
                               (b & FAMILY_BITS));
    }
    uint64_t small = 0;
    for (size_t i = 0; i < count; i++) {
        if (LIKELY(classes[i] < CLASSES_IN_A_TIER)) {
            small |= UINT64_C(1) << classes[i];
        } else {
            present[classes[i] / CLASSES_IN_A_TIER] |= UINT64_C(1)
                                                       << classes[i] % CLASSES_IN_A_TIER;
        }
    }
    present[0] = small;
}

static size_t list_class(const uint8_t *classes, size_t count, size_t wanted, uint32_t *places) {
    size_t listed = 0;
    for (uint32_t first = 0; first < count; first += GROUP_ROWS) {
        const uint32_t bits =
            equal_bytes(classes + first, (uint8_t)wanted) & (uint32_t)low_bits(count - first);
        listed += list_bits(places + listed, bits, splat_integer(first));
    }
    return listed;
}

KERNEL void answer_sorted(narrow_job *job, size_t first, size_t count, uint8_t *classes,
                          uint32_t *places) {
    uint64_t present[TIERS] = {0};
    classify_pairs(job->pairs, first, count, classes, present);
    for (size_t tier = 0; tier < TIERS; tier++) {
        for (uint64_t left = present[tier]; left != 0; left &= left - 1) {
            job->class.families[0] = family_of_key(lowest_bit(left) >> TIER_SHIFT);
            job->class.families[1] = family_of_key(lowest_bit(left));
            job->class.careful = tier > 0;
            job->to.first = first;
            job->to.count =
                list_class(classes, count, tier * CLASSES_IN_A_TIER + lowest_bit(left), places);
            job->to.places = job->to.count < count ? places : NULL;
            answer_class(job);
        }
    }
    job->to.places = NULL;
}

static OUT_OF_LINE void answer_many_sorted(narrow_job *job, size_t first, size_t count) {
    uint8_t classes[SORTED_PAIRS] = {0};
    uint32_t places[SORTED_PAIRS + GROUP_ROWS];
    answer_sorted(job, first, count, classes, places);
}

/* Scans and searches ask for no more than these, and have little stack left. */
static OUT_OF_LINE void answer_few_sorted(narrow_job *job, size_t first, size_t count) {
    uint8_t classes[SORTED_PAIRS / 2] = {0};
    uint32_t places[SORTED_PAIRS / 2 + GROUP_ROWS];
    answer_sorted(job, first, count, classes, places);
}

static OUT_OF_LINE void answer_by_class(const pairing *pairs, question asked, float *keys,
                                        void *out) {
    narrow_job job;
    job.pairs = pairs;
    job.asked = asked;
    job.to = (destination){.out = out, .count = pairs->count};
    job.to.keys = keys;
    if (asked == ASK_HIT) {
        memset(out, 0, VOLLEY_WORDS(pairs->count) * sizeof(uint64_t));
    }
    const uint32_t a_keys = keys_of_side(&pairs->a), b_keys = keys_of_side(&pairs->b);
    if (is_single(a_keys) && is_single(b_keys)) {
        job.class.families[0] = family_of_key(lowest_bit(a_keys));
        job.class.families[1] = family_of_key(lowest_bit(b_keys));
        job.class.careful = (a_keys | b_keys) >> (1U << TIER_SHIFT) != 0;
        answer_class(&job);
        return;
    }
    for (size_t first = 0; first < pairs->count; first += SORTED_PAIRS) {
        const size_t count = smaller(pairs->count - first, SORTED_PAIRS);
        (count > SORTED_PAIRS / 2 ? answer_many_sorted : answer_few_sorted)(&job, first, count);
    }
}

void OWN(answer_pairs)(const pairing *pairs, question asked, float *keys, void *out) {
    const bool particles = asked >= ASK_DISTANCE && pairs->traits == 0 &&
                           kind_of_side(&pairs->a) == PARTICLE_KIND &&
                           kind_of_side(&pairs->b) == PARTICLE_KIND;
    (particles ? OWN(answer_particles) : answer_by_class)(pairs, asked, keys, out);
    if (UNLIKELY(pairs->traits & HAS_TURN) && asked <= ASK_IMPACT) {
        volley_answer_turns(pairs, asked, keys, out);
    }
}
