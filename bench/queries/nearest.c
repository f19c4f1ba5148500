/* The nearest rows: among many points beside a k-d tree, and among a few enemies. */
#include "catalogue.h"

#include "engine/fail.h"
#include "workload.h"

#include <math.h>
#include <string.h>

enum { SHOTS = 200, VOLLEYS = 50 /* in a frame, so that it is long enough to time */ };
/* Every contender holds a frame's answers, so a large k gets fewer queries. */
enum { MOST_ANSWERS = 640000 };

static void ask_index(const void *index, const query_list *queries, const answers *out) {
    for (size_t i = 0; i < queries->count; i++) {
        if (queries->k == 1) {
            require(volley_index_nearest(index, &queries->shapes[i], INFINITY, &out->nearest[i]));
        } else {
            const volley_batch one = volley_one(&queries->shapes[i]);
            require(volley_index_nearest_many(index, &one, 0, 0, queries->k, INFINITY,
                                              &out->nearest[i * queries->k]));
        }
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

static size_t count_found(const answers *given, size_t entries) {
    size_t found = 0;
    for (size_t i = 0; i < entries; i++) {
        found += given->nearest[i].row != VOLLEY_NO_ROW;
    }
    return found;
}

/* Whether the row is at that distance, within rounding. */
static bool lies_at(const query_world *world, const volley_shape *query, uint32_t row,
                    float distance) {
    const volley_store *rows = world->rows;
    if (row >= rows->count) {
        return false;
    }
    const double dx = (double)rows->x[row] - (double)query->x;
    const double dy = (double)rows->y[row] - (double)query->y;
    const double radius = (double)rows->radius[row];
    const double gap = sqrt(dx * dx + dy * dy) - radius;
    return fabs(gap - (double)distance) <= 0x1p-18 * (fabs(gap) + radius);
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

const question nearest_rows = {
    .count_hits = count_found,
    .agree = nearest_agree,
    .methods = {{NULL, create_index, ask_index},
                {MANY_AT_ONCE, create_index, ask_many},
                {BY_SCAN, NULL, scan_rows}},
#if defined(BENCH_HAS_PICO_TREE) || defined(BENCH_HAS_NANOFLANN)
    .peer = &kd_tree_nearest,
#endif
};

static void add_points(trial *self, const char *layout, query_world world, query_drawer *draw,
                       size_t k) {
    const bool too_many = world.rows->count / ROWS_PER_QUERY * k > MOST_ANSWERS;
    add_queries(self,
                (query_plan){arena_text(&self->memory, "k = %zu, %s", k, layout), &nearest_rows,
                             world, draw, k, too_many ? MOST_ANSWERS / k : 0, .with_peer = true});
}

void nearest_scene(trial *self) {
    static const size_t counts[] = {1, 8, 16, 17, 64, MOST_NEIGHBORS};
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const query_world even = create_equal_circles(&self->memory, rows, 0, false);
    const query_world clusters = create_equal_circles(&self->memory, rows, 0, true);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        add_points(self, "uniform", even, draw_point, counts[i]);
    }
    add_points(self, "clustered", clusters, draw_beside_a_row, 1);
    add_points(self, "clustered", clusters, draw_beside_a_row, 8);
    run_queries(self);
}

void ask_about_centres(trial *self, const volley_store *rows) {
    query_world at = {.rows = arena_store(&self->memory, VOLLEY_CIRCLE, 0, rows->count)};
    float left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
    for (size_t row = 0; row < rows->count; row++) {
        at.rows->x[row] = rows->x[row];
        at.rows->y[row] = rows->y[row];
        at.rows->radius[row] = 0;
        left = fminf(left, rows->x[row]);
        right = fmaxf(right, rows->x[row]);
        bottom = fminf(bottom, rows->y[row]);
        top = fmaxf(top, rows->y[row]);
    }
    /* Half the spacing that the points would have if they were evenly spread. */
    query_world beside = at;
    beside.nearby = fmaxf(right - left, top - bottom) / sqrtf((float)rows->count) / 2;
    for (size_t k = 1; k <= 8; k *= 8) {
        for (size_t i = 0; i < 2; i++) {
            const char *name =
                arena_text(&self->memory, "k = %zu, %s its points", k, i == 0 ? "at" : "beside");
            add_queries(self,
                        (query_plan){name, &nearest_rows, i == 0 ? at : beside, draw_beside_a_row,
                                     k, USUAL_ROWS / ROWS_PER_QUERY, .with_peer = true});
        }
    }
    run_queries(self);
}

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
    static const question nearest_enemy = {count_found,
                                           nearest_agree,
                                           {{NULL, create_enemy_index, home_in},
                                            {"with build", create_enemy_index, build_and_home_in}},
                                           &loop_nearest};
    static const size_t enemies[] = {3, 10, 100};
    for (size_t i = 0; i < (self->options->count > 0 ? 1 : sizeof enemies / sizeof *enemies); i++) {
        const query_world world =
            create_equal_circles(&self->memory, trial_rows(self, enemies[i]), 1, false);
        const char *const name = arena_text(&self->memory, "%d shots, %s enemies", SHOTS,
                                            arena_number(&self->memory, world.rows->count));
        add_queries(self, (query_plan){name, &nearest_enemy, world, draw_point, 1,
                                       (size_t)SHOTS * VOLLEYS, .with_peer = true});
    }
    run_queries(self);
}
