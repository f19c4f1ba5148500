/* The nearest row: among many points, among a few enemies, and where an index finds it hard. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/geometry.h"
#include "engine/random.h"
#include "workload.h"

#include <string.h>

enum { SHOTS = 200, VOLLEYS = 50 /* in a frame, so that it is long enough to time */ };

static void ask_index(const void *index, const query_list *queries, const answers *out) {
    for (size_t i = 0; i < queries->count; i++) {
        require(volley_index_nearest(index, &queries->shapes[i], INFINITY, &out->nearest[i]));
    }
}

static void ask_many(const void *index, const query_list *queries, const answers *out) {
    const volley_batch batch = volley_store_batch(queries->columns);
    require(volley_index_nearest_many(index, &batch, 0, 0, queries->k, INFINITY, out->nearest));
}

static void scan_rows(const void *rows, const query_list *queries, const answers *out) {
    const volley_batch batch = volley_store_batch(rows);
    for (size_t i = 0; i < queries->count; i++) {
        require(volley_nearest(&queries->shapes[i], &batch, INFINITY, &out->nearest[i]));
    }
}

static size_t count_found(const answers *given, size_t queries) {
    size_t found = 0;
    for (size_t i = 0; i < queries; i++) {
        found += given->nearest[i].row != VOLLEY_NO_ROW;
    }
    return found;
}

/* Whether the row is at that distance, within rounding. */
static bool lies_at(const query_world *world, const volley_shape *query, uint32_t row,
                    float distance) {
    const volley_shape found = shape_in_store(world->rows, row);
    const double gap = gap_between(query, &found);
    return row < world->rows->count &&
           fabs(gap - (double)distance) <= 0x1p-18 * (fabs(gap) + (double)found.radius);
}

/* A baseline may choose another of the rows that tie. */
static bool nearest_agree(const query_world *world, const query_list *queries, const answers *ours,
                          const answers *theirs, bool exact) {
    const size_t count = queries->count * queries->k;
    if (exact) {
        return memcmp(ours->nearest, theirs->nearest, count * sizeof *ours->nearest) == 0;
    }
    bool same = true;
    for (size_t i = 0; same && i < count; i++) {
        const volley_shape *query = &queries->shapes[i / queries->k];
        same = i % queries->k >= world->rows->count ||
               (lies_at(world, query, ours->nearest[i].row, theirs->nearest[i].distance) &&
                lies_at(world, query, theirs->nearest[i].row, ours->nearest[i].distance));
    }
    return same;
}

static const question nearest_row = {count_found, nearest_agree, "query", 1};
static const question nearest_rows = {count_found, nearest_agree, "query", MOST_NEIGHBORS};
static const query_method by_index = {NULL, create_index, ask_index};
static const query_method by_scan = {BY_SCAN, NULL, scan_rows};
static const query_method by_many = {MANY_AT_ONCE, create_index, ask_many};
static const query_method *const indexed[] = {&by_index, &by_many, NULL};
static const query_method by_many_alone = {NULL, create_index, ask_many};
static const query_method *const only_many[] = {&by_many_alone, NULL};
static const query_method *const indexed_and_scanned[] = {&by_index, &by_scan, NULL};

static query_world equal_circles(trial *self, size_t usual_rows, float radius, bool clustered) {
    const size_t rows = trial_rows(self, usual_rows);
    const query_world world = create_world(&self->memory, VOLLEY_CIRCLE, 0, rows, clustered);
    for (size_t row = 0; row < rows; row++) {
        world.rows->radius[row] = radius;
    }
    return world;
}

static volley_shape draw_beside_a_row(query_world *world) {
    const size_t row = random_bits(&world->seed) % world->rows->count;
    const float x = world->rows->x[row] + on_lattice(random_between(&world->seed, -8, 8));
    const float y = world->rows->y[row] + on_lattice(random_between(&world->seed, -8, 8));
    return volley_circle(x, y, 0);
}

static void add_points(trial *self, const char *name, const question *asked, bool clustered,
                       volley_shape (*draw)(query_world *world)) {
    static const query_method *const peers[] = {
#ifdef BENCH_HAS_NANOFLANN
        &nanoflann_nearest,
#endif
        NULL,
    };
    const query_world world = equal_circles(self, USUAL_ROWS, 0, clustered);
    add_queries(self, (query_plan){name, asked, world, usual_queries(&world), draw,
                                   asked->k == 1 ? indexed : only_many, peers});
}

static void ask_about_points(trial *self, const question *asked) {
    add_points(self, "uniform", asked, false, draw_point);
    add_points(self, "clustered, from inside", asked, true, draw_beside_a_row);
    add_points(self, "clustered, from anywhere", asked, true, draw_point);
    run_queries(self);
}

void nearest_scene(trial *self) { ask_about_points(self, &nearest_row); }

void eight_nearest_scene(trial *self) { ask_about_points(self, &nearest_rows); }

typedef struct enemy_index {
    volley_index *index;
    volley_batch enemies;
} enemy_index;

static void *create_enemy_index(arena *memory, const volley_store *rows) {
    enemy_index *const own = arena_array(memory, 1, sizeof *own);
    *own = (enemy_index){create_index(memory, rows), volley_store_batch(rows)};
    return own;
}

static void ask_by_volleys(const enemy_index *own, const query_list *queries, const answers *out,
                           bool rebuilds) {
    volley_batch shots = volley_store_batch(queries->columns);
    shots.count = SHOTS;
    for (size_t first = 0; first < queries->count; first += SHOTS) {
        shots.x.data = queries->columns->x + first;
        shots.y.data = queries->columns->y + first;
        require(rebuilds ? volley_index_build(own->index, &own->enemies, NULL) : VOLLEY_OK);
        require(
            volley_index_nearest_many(own->index, &shots, 0, 0, 1, INFINITY, out->nearest + first));
    }
}

static void home_in(const void *own, const query_list *queries, const answers *out) {
    ask_by_volleys(own, queries, out, false);
}

static void build_and_home_in(const void *own, const query_list *queries, const answers *out) {
    ask_by_volleys(own, queries, out, true);
}

void homing_scene(trial *self) {
    static const query_method in_one_call = {NULL, create_enemy_index, home_in};
    static const query_method with_build = {"with build", create_enemy_index, build_and_home_in};
    static const query_method *const ways[] = {&in_one_call, &with_build, NULL};
    static const query_method *const loop[] = {&loop_nearest, NULL};
    static const size_t enemies[] = {3, 10, 100};
    for (size_t i = 0; i < (self->options->count > 0 ? 1 : sizeof enemies / sizeof *enemies); i++) {
        const query_world world = equal_circles(self, enemies[i], 1, false);
        const char *const name = arena_text(&self->memory, "%d shots, %s enemies", SHOTS,
                                            arena_number(&self->memory, world.rows->count));
        add_queries(self, (query_plan){name, &nearest_row, world, (size_t)SHOTS * VOLLEYS,
                                       draw_point, ways, loop});
    }
    run_queries(self);
}

static volley_shape draw_far_point(query_world *world) {
    const volley_rotation direction = random_rotation(&world->seed);
    return volley_circle(1e8F * direction.cos, 1e8F * direction.sin, 0);
}

static volley_shape draw_origin(query_world *world) {
    (void)world;
    return volley_circle(0, 0, 0);
}

static volley_shape draw_choosy_point(query_world *world) {
    volley_shape point = draw_point(world);
    point.layer = point.mask = 1;
    return point;
}

static void add_hard(trial *self, const char *name, query_world world,
                     volley_shape (*draw)(query_world *world)) {
    add_queries(self, (query_plan){name, &nearest_row, world, FEW_QUERIES, draw,
                                   indexed_and_scanned, NULL});
}

void hard_nearest_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const query_world even = create_world(&self->memory, VOLLEY_CIRCLE, 0, rows, false);
    query_world ring = equal_circles(self, USUAL_ROWS, 1, false);
    const query_world layered =
        create_world(&self->memory, VOLLEY_CIRCLE, VOLLEY_WITH_FILTER, rows, false);
    for (size_t row = 0; row < rows; row++) {
        const volley_rotation direction = random_rotation(&ring.seed);
        ring.rows->x[row] = ring.side * direction.cos;
        ring.rows->y[row] = ring.side * direction.sin;
        /* Half fail on their layer and half on their mask, so no union of bits rules out all. */
        layered.rows->layer[row] = 1U << row % 2;
        layered.rows->mask[row] = 2U >> row % 2;
    }
    add_hard(self, "an ordinary point", even, draw_point);
    add_hard(self, "a long slanted capsule", even, draw_beam);
    add_hard(self, "a point at 1e8", even, draw_far_point);
    add_hard(self, "the centre of a ring", ring, draw_origin);
    add_hard(self, "a filter that admits nothing", layered, draw_choosy_point);
    run_queries(self);
}
