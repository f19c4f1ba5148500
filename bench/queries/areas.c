/* The rows that a shape overlaps: small areas, beside a packed Hilbert tree. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/random.h"
#include "workload.h"

typedef struct searcher {
    volley_batch batch;
    const volley_index *index; /* NULL to scan the batch */
    uint32_t *buffer;
} searcher;

static void *create_scanner(arena *memory, const volley_store *rows) {
    searcher *self = arena_array(memory, 1, sizeof *self);
    self->batch = volley_store_batch(rows);
    self->buffer = arena_array(memory, rows->count, sizeof(uint32_t));
    return self;
}

static void *create_searcher(arena *memory, const volley_store *rows) {
    searcher *self = create_scanner(memory, rows);
    self->index = create_index(memory, rows);
    return self;
}

static void overlap_each(const void *state, const query_list *queries, const answers *out) {
    const searcher *self = state;
    volley_pairs *const hits = out->hits;
    for (size_t i = 0; i < queries->count; i++) {
        const volley_shape *shape = &queries->shapes[i];
        volley_rows found = {self->buffer, self->batch.count, 0};
        require(self->index != NULL ? volley_index_overlap(self->index, shape, &found)
                                    : volley_overlap(shape, &self->batch, &found));
        if (hits->capacity - hits->count < found.count) {
            reserve_pairs(hits, found.count);
        }
        for (size_t k = 0; k < found.count; k++) {
            hits->items[hits->count++] = (volley_pair){(uint32_t)i, found.items[k]};
        }
    }
}

static void overlap_many(const void *index, const query_list *queries, const answers *out) {
    const volley_batch batch = volley_store_batch(queries->columns);
    require(volley_index_overlap_many(index, &batch, 0, 0, out->hits));
}

static size_t count_rows(const answers *given, size_t entries) {
    (void)entries;
    return given->hits->count;
}

/* A sum of hashes ignores the order, in which an index and a scan differ. */
static uint64_t hash_hits(const volley_pairs *hits) {
    uint64_t sum = hits->count;
    for (size_t i = 0; i < hits->count; i++) {
        sum += scramble((uint64_t)hits->items[i].a << 32 | hits->items[i].b);
    }
    return sum;
}

/* The baseline's areas and rows are on the lattice, so nothing is put down to rounding. */
static bool hits_agree(const query_world *world, const query_list *queries, const answers *ours,
                       const answers *theirs, bool exact) {
    (void)world;
    (void)queries;
    (void)exact;
    return hash_hits(ours->hits) == hash_hits(theirs->hits);
}

const question overlapped_rows = {
    .count_hits = count_rows,
    .agree = hits_agree,
    .methods = {{NULL, create_searcher, overlap_each},
                {MANY_AT_ONCE, create_index, overlap_many},
                {BY_SCAN, create_scanner, overlap_each}},
#ifdef BENCH_HAS_AVX2
    .peer = &hilbert_areas,
#endif
};

volley_shape draw_area(query_world *world) {
    const volley_shape centre = draw_point(world);
    const float size = on_lattice(random_between(&world->seed, 5, 9));
    return volley_aabb(centre.x, centre.y, size, size);
}

void areas_scene(trial *self) {
    const query_world world =
        create_world(&self->memory, VOLLEY_AABB, 0, trial_rows(self, USUAL_ROWS), false);
    add_queries(self,
                (query_plan){"AABBs", &overlapped_rows, world, draw_area, 1, .with_peer = true});
    run_queries(self);
}
