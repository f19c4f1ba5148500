/* The rows that a shape overlaps: small areas beside Box2D's trees, and beams beside a scan. */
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
    for (size_t i = 0; i < queries->count; i++) {
        const volley_shape *shape = &queries->shapes[i];
        volley_rows found = {self->buffer, self->batch.count, 0};
        require(self->index != NULL ? volley_index_overlap(self->index, shape, &found)
                                    : volley_overlap(shape, &self->batch, &found));
        for (size_t k = 0; k < found.count; k++) {
            append_hit(out->hits, i, found.items[k]);
        }
    }
}

static void overlap_many(const void *index, const query_list *queries, const answers *out) {
    const volley_batch batch = volley_store_batch(queries->columns);
    require(volley_index_overlap_many(index, &batch, 0, 0, out->hits));
}

static size_t count_rows(const answers *given, size_t queries) {
    (void)queries;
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

/* The baselines' areas and rows are on the lattice, so nothing is put down to rounding. */
static bool hits_agree(const query_world *world, const query_list *queries, const answers *ours,
                       const answers *theirs, bool exact) {
    (void)world;
    (void)queries;
    (void)exact;
    return hash_hits(ours->hits) == hash_hits(theirs->hits);
}

static const question overlapped_rows = {count_rows, hits_agree, "query", 1};
static const query_method by_index = {NULL, create_searcher, overlap_each};
static const query_method by_many = {MANY_AT_ONCE, create_index, overlap_many};
static const query_method by_scan = {BY_SCAN, create_scanner, overlap_each};

/* Of the rows' kind, and large enough for two or three of them. */
static volley_shape draw_area(query_world *world) {
    const volley_shape centre = draw_point(world);
    const float size = on_lattice(random_between(&world->seed, 5, 9));
    return world->rows->kind == VOLLEY_CIRCLE ? volley_circle(centre.x, centre.y, size)
                                              : volley_aabb(centre.x, centre.y, size, size);
}

static void add_areas(trial *self, const char *name, volley_kind kind) {
    static const query_method *const methods[] = {&by_index, &by_many, NULL};
    static const query_method *const peers[] = {
#ifdef BENCH_HAS_BOX2D
        &box2d_areas,
#endif
#ifdef BENCH_HAS_BOX2D3
        &box2d3_areas,
#endif
        NULL,
    };
    const query_world world =
        create_world(&self->memory, kind, 0, trial_rows(self, USUAL_ROWS), false);
    add_queries(self, (query_plan){name, &overlapped_rows, world, usual_queries(&world), draw_area,
                                   methods, peers});
}

void areas_scene(trial *self) {
    add_areas(self, "AABBs", VOLLEY_AABB);
    add_areas(self, "circles", VOLLEY_CIRCLE);
    run_queries(self);
}

static volley_shape draw_slanted_ray(query_world *world) {
    const volley_shape beam = draw_beam(world);
    return volley_ray(beam.x, beam.y, beam.end_x - beam.x, beam.end_y - beam.y);
}

static volley_shape draw_slanted_box(query_world *world) {
    const volley_shape ray = draw_slanted_ray(world);
    const float length = hypotf(ray.move_x, ray.move_y);
    return volley_obb(ray.x + ray.move_x / 2, ray.y + ray.move_y / 2, length / 2, 0.5F,
                      (volley_rotation){ray.move_x / length, ray.move_y / length});
}

void beams_scene(trial *self) {
    static const query_method *const methods[] = {&by_index, &by_scan, NULL};
    static const struct {
        const char *name;
        volley_shape (*draw)(query_world *world);
    } beams[] = {{"a slanted capsule", draw_beam},
                 {"a slanted OBB", draw_slanted_box},
                 {"a slanted ray", draw_slanted_ray}};
    const query_world world =
        create_world(&self->memory, VOLLEY_CIRCLE, 0, trial_rows(self, USUAL_ROWS), false);
    for (size_t i = 0; i < sizeof beams / sizeof *beams; i++) {
        add_queries(self, (query_plan){beams[i].name, &overlapped_rows, world, FEW_QUERIES,
                                       beams[i].draw, methods, NULL});
    }
    run_queries(self);
}
