/* Hashes the golden scene's results. It does no float arithmetic of its own. */
#include "golden.h"

#include "checks.h"
#include "crowds.h"
#include "golden_hash.h"
#include "golden_scene.h"
#include "layout.h"
#include "outputs.h"
#include "platform.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 8, PARTS_PER_THREAD = 3 };

typedef struct stage {
    uint64_t hash;
    volley_batch a, b;
    volley_index *a_index, *b_index;
} stage;

typedef struct split {
    const volley_index *a, *b;
    size_t parts;
    volley_pairs shares[MOST_THREADS * PARTS_PER_THREAD];
} split;

/* Only what a call that succeeded wrote is part of the contract. */
static void note(stage *run, volley_status status, const void *results, size_t size) {
    run->hash = scramble(run->hash ^ (uint64_t)status);
    digest(&run->hash, results, status == VOLLEY_OK || status == VOLLEY_FULL ? size : 0);
}

static void note_rows(stage *run, volley_status status, const volley_rows *rows) {
    note(run, status, rows->items, rows->count * sizeof *rows->items);
}

static void note_pairs(stage *run, volley_status status, const volley_pairs *pairs) {
    note(run, status, pairs->items, pairs->count * sizeof *pairs->items);
}

static void hash_one_shape(stage *run, const volley_shape *shape, const side *rows) {
    /* From their bits, since a test built with -ffast-math cannot name infinity: 0.5 and +inf. */
    static const union {
        uint32_t bits;
        float value;
    } limits[] = {{0x3f000000}, {0x7f800000}};
    volley_rows hits = room_for_rows(rows->count);
    uint64_t bits[2];
    uint32_t first = 0;
    note_rows(run, volley_overlap(shape, &run->b, &hits), &hits);
    note_rows(run, volley_index_overlap(run->b_index, shape, &hits), &hits);
    hits.capacity = 2;
    note_rows(run, volley_index_overlap(run->b_index, shape, &hits), &hits);
    note(run, volley_overlap_bits(shape, &run->b, bits), bits, sizeof bits);
    note(run, volley_overlap_first(shape, &run->b, &first), &first, sizeof first);
    for (unsigned i = 0; i < 2; i++) {
        volley_impact impact;
        volley_neighbor near;
        note(run, volley_cast(shape, &run->b, i, &impact), &impact, sizeof impact);
        note(run, volley_nearest(shape, &run->b, limits[i].value, &near), &near, sizeof near);
        note(run, volley_index_nearest(run->b_index, shape, limits[i].value, &near), &near,
             sizeof near);
    }
    for (size_t row = 0; row < rows->count; row++) {
        run->hash = scramble(run->hash ^ volley_test(shape, &rows->rows[row]));
    }
}

static void hash_contacts(stage *run, const volley_pair *pairs, size_t count) {
    void *out = before_guard(count * sizeof(volley_manifold));
    note(run, volley_separations(&run->a, &run->b, pairs, count, out), out,
         count * sizeof(volley_separation));
    note(run, volley_manifolds(&run->a, &run->b, pairs, count, out), out,
         count * sizeof(volley_manifold));
    note(run, volley_impacts(&run->a, &run->b, pairs, count, out), out,
         count * sizeof(volley_impact));
}

static void hash_index_casts(stage *run) {
    volley_impact *impacts = before_guard(run->a.count * sizeof *impacts);
    for (unsigned options = 0; options < 2; options++) {
        note(run, volley_index_cast(run->b_index, &run->a, options, impacts), impacts,
             run->a.count * sizeof *impacts);
    }
}

static void hash_pairs(stage *run, dice *random) {
    volley_pairs pairs = growing_pairs();
    note_pairs(run, volley_overlap_pairs(&run->b, NULL, &pairs), &pairs);
    note_pairs(run, volley_index_pairs(run->b_index, NULL, &pairs), &pairs);
    volley_sort_pairs(pairs.items, pairs.count);
    note_pairs(run, VOLLEY_OK, &pairs);
    note_pairs(run, volley_index_pairs(run->a_index, run->b_index, &pairs), &pairs);
    note_pairs(run, volley_overlap_pairs(&run->a, &run->b, &pairs), &pairs);
    hash_contacts(run, pairs.items, pairs.count);
    const volley_pair *listed = random_pairs(70, run->a.count, run->b.count, random);
    hash_contacts(run, listed, 70);
    note_pairs(run, volley_overlap_listed(&run->a, &run->b, listed, 70, &pairs), &pairs);
    free(pairs.items);
}

/* The valid rows go into a store; those that hit the row after them stay. */
static void hash_store(stage *run, const side *rows) {
    volley_store *store = volley_store_create(
        rows->kind, VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER, NULL);
    for (size_t row = 0; row < rows->count; row++) {
        note(run, volley_store_add(store, &rows->rows[row], row), NULL, 0);
    }
    note(run, volley_store_remove(store, 3), NULL, 0);
    const volley_batch all = volley_store_batch(store);
    const volley_batch early = volley_slice(&all, 0, all.count - 1);
    const volley_batch late = volley_slice(&all, 1, all.count - 1);
    uint64_t bits[2] = {0, 0};
    note(run, volley_overlap_rowwise(&early, &late, bits), bits, sizeof bits);
    note(run, volley_store_keep(store, bits), NULL, 0);
    note(run, VOLLEY_OK, store->id, store->count * sizeof *store->id);
    volley_store_destroy(store);
}

static void hash_angles(stage *run, dice *random) {
    float angles[21];
    float rotations[2][COUNT_OF(angles)];
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        angles[i] = i % 4 == 0 ? (float)(whole_between(random, -16000000, 16000000) * 64)
                               : golden_number(-800000, 800000, random);
    }
    note(run, volley_degrees_many(COUNT_OF(angles), angles, rotations[0], rotations[1]), rotations,
         sizeof rotations);
    note(run, volley_radians_many(COUNT_OF(angles), angles, rotations[0], rotations[1]), rotations,
         sizeof rotations);
}

static void set_stage(stage *run, const trial *input, const volley_workers *workers, dice *random) {
    release_guarded();
    run->a = lay_out(&input->a, random);
    run->b = lay_out_as(&input->b, workers != NULL ? PLAIN : (layout)below(random, LAYOUT_COUNT),
                        random);
    note(run, volley_index_build(run->a_index, &run->a, workers), NULL, 0);
    note(run, volley_index_build(run->b_index, &run->b, workers), NULL, 0);
}

static void hash_trials(stage *run, golden_part part) {
    for (size_t number = 0; number < golden_trial_count(part); number++) {
        trial input = golden_trial(part, number);
        dice random = {input.detail};
        set_stage(run, &input, NULL, &random);
        uint32_t bad_row = 0;
        note(run, volley_check(&run->b, &bad_row), NULL, 0);
        note(run, VOLLEY_OK, &bad_row, sizeof bad_row);
        for (size_t row = 0; row < input.a.count; row++) {
            hash_one_shape(run, &input.a.rows[row], &input.b);
        }
        hash_index_casts(run);
        hash_pairs(run, &random);
        hash_store(run, &input.b);
        hash_angles(run, &random);
        free_trial(&input);
    }
}

static void find_share(size_t part, void *context) {
    split *work = context;
    work->shares[part] = growing_pairs();
    volley_index_pairs_part(work->a, work->b, part, work->parts, &work->shares[part]);
}

/* Pair by pair, so that where the parts meet leaves no mark. */
static void hash_parts(stage *run, split work, const volley_workers *workers) {
    workers->run(find_share, work.parts, &work, workers->user);
    for (const volley_pairs *share = work.shares; share < work.shares + work.parts; share++) {
        for (size_t i = 0; i < share->count; i++) {
            run->hash =
                scramble(run->hash ^ ((uint64_t)share->items[i].a << 32 | share->items[i].b));
        }
        free(share->items);
    }
}

/* Long, sparse scans take the prefilter, which the small trials are too short for. */
static void hash_long_scans(stage *run) {
    const volley_batch queries[] = {volley_slice(&run->a, 0, 8), volley_slice(&run->b, 0, 8)};
    volley_pairs pairs = growing_pairs();
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        note_pairs(run, volley_overlap_pairs(&queries[i], &run->b, &pairs), &pairs);
    }
    free(pairs.items);
}

/* Open, and then wrapped at about the scene's width. The circles go to the grid. */
static void hash_crowd_updates(stage *run, const volley_workers *workers) {
    const volley_batch rows = volley_slice(&run->b, 0, 9000);
    for (int wraps = 0; wraps < 2; wraps++) {
        volley_crowd *const crowd =
            volley_crowd_create(ALL_OF_A_CROWD, wraps ? 700.5F : 0, wraps ? 750 : 0, NULL);
        const volley_status status = volley_crowd_update(crowd, &rows, workers);
        note(run, status, crowd->pairs, crowd->count * sizeof *crowd->pairs);
        note(run, status, crowd->separations, crowd->count * sizeof *crowd->separations);
        note(run, status, crowd->neighbors, 2 * crowd->count * sizeof *crowd->neighbors);
        note(run, status, crowd->spans, rows.count * sizeof *crowd->spans);
        note(run, status, crowd->order, rows.count * sizeof *crowd->order);
        volley_crowd_destroy(crowd);
    }
}

static uint64_t hash_crowd(stage run, const trial *crowd, size_t threads) {
    const volley_workers workers = workers_on(&threads);
    const size_t parts = threads == 1 ? 1 : threads * PARTS_PER_THREAD;
    dice random = {crowd->detail};
    set_stage(&run, crowd, &workers, &random);
    hash_parts(&run, (split){.a = run.b_index, .parts = parts}, &workers);
    hash_parts(&run, (split){.a = run.a_index, .b = run.b_index, .parts = parts}, &workers);
    hash_index_casts(&run);
    hash_long_scans(&run);
    hash_crowd_updates(&run, &workers);
    return run.hash;
}

/* Each backend has another number of threads. */
bool compute_golden_hash(golden_part part, uint64_t *hash) {
    stage run = {.a_index = volley_index_create(NULL), .b_index = volley_index_create(NULL)};
    const size_t first_turn = only_best_backend;
    uint64_t found = *hash = 0;
    for (size_t turn = first_turn; found == *hash && take_turn(turn, 0); turn++) {
        run.hash = 0;
        hash_trials(&run, part);
        trial crowd = golden_crowd(part);
        found = hash_crowd(run, &crowd, 1 + turn % MOST_THREADS);
        *hash = turn == first_turn ? found : *hash;
        free_trial(&crowd);
    }
    volley_index_destroy(run.a_index);
    volley_index_destroy(run.b_index);
    REQUIRE_THAT(found == *hash, "0x%016" PRIx64 ", but 0x%016" PRIx64 " on scalar", found, *hash);
    return true;
}

bool golden_crowds_are_the_same_on_any_threads(void) {
    use_best_backend();
    for (golden_part part = ROUNDED_BOXES; part < GOLDEN_PARTS; part++) {
        const stage run = {.a_index = volley_index_create(NULL),
                           .b_index = volley_index_create(NULL)};
        trial crowd = golden_crowd(part);
        const uint64_t alone = hash_crowd(run, &crowd, 1);
        size_t threads = 2;
        while (threads <= MOST_THREADS && hash_crowd(run, &crowd, threads) == alone) {
            threads++;
        }
        free_trial(&crowd);
        volley_index_destroy(run.a_index);
        volley_index_destroy(run.b_index);
        REQUIRE_THAT(threads > MOST_THREADS, "%zu threads give another hash than one", threads);
    }
    return true;
}

bool golden_hash_is_the_recorded_one(void) {
    static const uint64_t recorded[GOLDEN_PARTS] = {GOLDEN_HASH, GOLDEN_HASH_OF_OTHER_SHAPES};
    for (golden_part part = ROUNDED_BOXES; part < GOLDEN_PARTS; part++) {
        uint64_t hash = 0;
        STEP(compute_golden_hash(part, &hash));
        REQUIRE_THAT(
            hash == recorded[part],
            "every backend gives 0x%016" PRIx64
            " for part %d, which is not the recorded hash; if results "
            "were meant to change, put what volley-conformance --record prints in golden_hash.h",
            hash, (int)part + 1);
    }
    for (size_t turn = only_best_backend; take_turn(turn, 0); turn++) {
        const uint64_t hash = hash_golden_level();
        REQUIRE_THAT(hash == GOLDEN_HASH_OF_A_LEVEL, "the level gives 0x%016" PRIx64, hash);
    }
    return true;
}
