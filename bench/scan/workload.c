/* Makes rows and queries for a scan, runs them and compares the rows that come out. */
#include "workload.h"

#include "engine/fail.h"
#include "engine/geometry.h"
#include "engine/random.h"

#include <string.h>

/* A frame has enough queries to test about 2^21 rows. */
enum { LEAST_SIZE = 2, MOST_SIZE = 6, SPEED = 6 };
enum { ROWS_PER_FRAME = 1 << 21, LEAST_QUERIES = 8, MOST_QUERIES = 4096 };

typedef struct scan {
    scan_rows rows; /* first, so that a scan_function of volley's can find the rest */
    scan_variant variant;
    const volley_store *store;
    float *places; /* x, y, x, y ... for SCAN_INTERLEAVED */
    sprite *queries;
    size_t query_count;
    uint32_t *hits, *other_hits;
    uint64_t seed;
} scan;

typedef struct scanner {
    scan_function *function;
} scanner;

static inline volley_shape shape_of(scan_kind kind, const sprite *query) {
    if (kind == SCAN_AABB) {
        return volley_aabb(query->x, query->y, query->half_width, query->half_height);
    }
    if (kind == SCAN_OBB_OBB) {
        return volley_obb(query->x, query->y, query->half_width, query->half_height,
                          (volley_rotation){query->cos, query->sin});
    }
    return volley_circle(query->x, query->y, query->radius);
}

static inline volley_batch batch_of(scan_kind kind, const scan_rows *rows) {
    if (kind == SCAN_CIRCLE) {
        return volley_circles(rows->count, rows->x, rows->y, rows->radius);
    }
    if (kind == SCAN_AABB) {
        return volley_aabbs(rows->count, rows->x, rows->y, rows->half_width, rows->half_height);
    }
    return volley_obbs(rows->count, rows->x, rows->y, rows->half_width, rows->half_height,
                       rows->cos, rows->sin);
}

static void apply_variant(const scan *input, const sprite *query, volley_shape *shape,
                          volley_batch *batch) {
    const sprite *first = input->rows.sprites;
    if (input->variant == SCAN_FILTERED || input->variant == SCAN_MOVING_ROWS) {
        *batch = volley_store_batch(input->store);
        shape->mask = input->variant == SCAN_FILTERED ? 3 : UINT32_MAX;
        shape->group = input->variant == SCAN_FILTERED ? 1 : 0;
    } else if (input->variant == SCAN_SHARED_SIZE) {
        batch->radius.stride = batch->half_width.stride = batch->half_height.stride = VOLLEY_SHARED;
    } else if (input->variant == SCAN_STRUCTS) {
        batch->x = (volley_floats){&first->x, sizeof *first};
        batch->y = (volley_floats){&first->y, sizeof *first};
        batch->radius = (volley_floats){&first->radius, sizeof *first};
        batch->half_width = (volley_floats){&first->half_width, sizeof *first};
        batch->half_height = (volley_floats){&first->half_height, sizeof *first};
        batch->cos = (volley_floats){&first->cos, sizeof *first};
        batch->sin = (volley_floats){&first->sin, sizeof *first};
    } else if (input->variant == SCAN_INTERLEAVED) {
        batch->x = (volley_floats){input->places, 2 * sizeof(float)};
        batch->y = (volley_floats){input->places + 1, 2 * sizeof(float)};
    } else if (input->variant == SCAN_MOVING_QUERY) {
        shape->move_x = query->move_x;
        shape->move_y = query->move_y;
    }
}

/* Every query pays for its constructors, as a caller's would. */
SPECIALISED size_t overlap_each(scan_kind kind, const scan *input, const sprite *queries,
                                size_t query_count, uint32_t *hits) {
    size_t total = 0;
    for (size_t i = 0; i < query_count; i++) {
        volley_shape shape = shape_of(kind, &queries[i]);
        volley_batch batch = batch_of(kind, &input->rows);
        if (input->variant != SCAN_PLAIN) {
            apply_variant(input, &queries[i], &shape, &batch);
        }
        volley_rows found = {.capacity = batch.count};
        found.items = hits;
        require(volley_overlap(&shape, &batch, &found));
        total += found.count;
    }
    return total;
}

static size_t scan_with_volley(const scan_rows *rows, const sprite *queries, size_t query_count,
                               uint32_t *hits) {
    RETURN_FOR_KIND(rows->kind, overlap_each, (const scan *)rows, queries, query_count, hits)
}

static sprite random_sprite(uint64_t *seed, float border) {
    const volley_rotation rotation = random_rotation(seed);
    sprite made = {.cos = rotation.cos, .sin = rotation.sin};
    made.x = random_between(seed, border, SCAN_FIELD - border);
    made.y = random_between(seed, border, SCAN_FIELD - border);
    made.move_x = random_between(seed, -SPEED, SPEED);
    made.move_y = random_between(seed, -SPEED, SPEED);
    made.radius = random_between(seed, LEAST_SIZE, MOST_SIZE);
    made.half_width = random_between(seed, LEAST_SIZE, MOST_SIZE);
    made.half_height = random_between(seed, LEAST_SIZE, MOST_SIZE);
    return made;
}

/* New queries every frame, sized to cover the share of the field that should hit. */
static void draw_queries(void *context) {
    scan *input = context;
    const float area = (input->variant == SCAN_DENSE ? 0.5F : 0.005F) * SCAN_FIELD * SCAN_FIELD;
    const float radius = sqrtf(area / 3.14159265F);
    const float half_side = sqrtf(area) / 2 - SCAN_MEAN_SIZE;
    for (size_t i = 0; i < input->query_count; i++) {
        sprite *query = &input->queries[i];
        const float aspect = random_between(&input->seed, 0.9F, 1.1F);
        *query = random_sprite(&input->seed, radius);
        query->radius = radius - SCAN_MEAN_SIZE;
        query->half_width = half_side * aspect;
        query->half_height = half_side / aspect;
    }
    /* Brings the rows back into the cache, so that the first contender does not pay for it. */
    const sprite spare = random_sprite(&input->seed, radius);
    read_columns(&input->rows, &spare, 1, input->hits);
    scan_with_volley(&input->rows, &spare, 1, input->hits);
}

static size_t run_scan(void *context, void *state) {
    const scan *input = context;
    return ((const scanner *)state)
        ->function(&input->rows, input->queries, input->query_count, input->hits);
}

static size_t rerun_query(const scan *input, const contender *runner, size_t query,
                          uint32_t *hits) {
    select_backend(runner);
    return ((const scanner *)runner->state)
        ->function(&input->rows, &input->queries[query], 1, hits);
}

/* A baseline rounds differently, so it may differ on a row that only just touches. */
static bool differ_by_rounding(const scan *input, size_t query, size_t count, size_t other_count) {
    const volley_shape shape = shape_of(input->rows.kind, &input->queries[query]);
    for (size_t i = 0, k = 0; i < count || k < other_count;) {
        const uint32_t ours = i < count ? input->hits[i] : VOLLEY_NO_ROW;
        const uint32_t theirs = k < other_count ? input->other_hits[k] : VOLLEY_NO_ROW;
        if (ours != theirs) {
            const volley_shape row = shape_in_store(input->store, ours < theirs ? ours : theirs);
            if (!barely_touching(&shape, &row)) {
                return false;
            }
        }
        i += ours <= theirs;
        k += theirs <= ours;
    }
    return true;
}

/* Timed queries share one buffer, so each is run again here to compare its rows. */
static bool scans_agree(void *context, const contender *reference, const contender *other) {
    const scan *input = context;
    size_t total = 0;
    size_t other_total = 0;
    for (size_t query = 0; query < input->query_count; query++) {
        const size_t count = rerun_query(input, reference, query, input->hits);
        const size_t other_count = rerun_query(input, other, query, input->other_hits);
        const bool equal = count == other_count &&
                           memcmp(input->hits, input->other_hits, count * sizeof(uint32_t)) == 0;
        if (!equal &&
            (other->backend != NULL || !differ_by_rounding(input, query, count, other_count))) {
            return false;
        }
        total += count;
        other_total += other_count;
    }
    return total == reference->found && other_total == other->found;
}

static void create_rows(arena *memory, scan *input, scan_kind kind, size_t count) {
    static const volley_kind kinds[] = {VOLLEY_CIRCLE, VOLLEY_AABB, VOLLEY_OBB, VOLLEY_OBB};
    const bool filtered = input->variant == SCAN_FILTERED;
    const bool moving = input->variant == SCAN_MOVING_ROWS;
    volley_store *store =
        arena_store(memory, kinds[kind],
                    (filtered ? VOLLEY_WITH_FILTER : 0U) | (moving ? VOLLEY_WITH_MOTION : 0U), 0);
    sprite *sprites =
        arena_array(memory, input->variant == SCAN_STRUCTS ? count : 1, sizeof(sprite));
    for (size_t i = 0; i < count; i++) {
        sprite row = random_sprite(&input->seed, 0);
        if (input->variant == SCAN_SHARED_SIZE) {
            row.radius = row.half_width = row.half_height = SCAN_MEAN_SIZE;
        }
        volley_shape shape = shape_of(kind == SCAN_CIRCLE_OBB ? SCAN_OBB_OBB : kind, &row);
        shape.move_x = moving ? row.move_x : 0;
        shape.move_y = moving ? row.move_y : 0;
        if (filtered) {
            shape.layer = 1U << random_bits(&input->seed) % 4;
            shape.group = (uint32_t)(random_bits(&input->seed) % 16);
        }
        require(volley_store_add(store, &shape, i));
        sprites[input->variant == SCAN_STRUCTS ? i : 0] = row;
    }
    /* A baseline names every column, and the compiler drops those that its kind does not use. */
    float *x = store->x;
    const bool round = kind == SCAN_CIRCLE;
    const bool turned = store->cos != NULL;
    input->store = store;
    input->rows = (scan_rows){.kind = kind,
                              .count = count,
                              .x = x,
                              .y = store->y,
                              .radius = round ? store->radius : x,
                              .half_width = round ? x : store->half_width,
                              .half_height = round ? x : store->half_height,
                              .cos = turned ? store->cos : x,
                              .sin = turned ? store->sin : x,
                              .sprites = sprites};
}

static void *create_scanner(arena *memory, const void *input) {
    (void)input;
    scanner *state = arena_array(memory, 1, sizeof *state);
    state->function = scan_with_volley;
    return state;
}

static workload *add_queries(trial *self, const char *name, scan *input) {
    arena *memory = &self->memory;
    const size_t count = input->rows.count;
    const size_t queries =
        count > ROWS_PER_FRAME / MOST_QUERIES ? ROWS_PER_FRAME / count : MOST_QUERIES;
    input->query_count = queries < LEAST_QUERIES ? LEAST_QUERIES : queries;
    self->patience = 0.4;
    input->queries = arena_array(memory, input->query_count, sizeof(sprite));
    input->hits = arena_array(memory, count, sizeof(uint32_t));
    input->other_hits = arena_array(memory, count, sizeof(uint32_t));
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "row",
                                                   .units = (double)(count * input->query_count),
                                                   .rows = count,
                                                   .queries = input->query_count,
                                                   .input = input,
                                                   .advance = draw_queries,
                                                   .agree = scans_agree});
    add_backends(self, work, (contender){.run = run_scan}, create_scanner);
    return work;
}

workload *add_scan(trial *self, const char *name, scan_kind kind, scan_variant variant,
                   size_t count) {
    arena *memory = &self->memory;
    scan *input = arena_array(memory, 1, sizeof *input);
    input->variant = variant;
    create_rows(memory, input, kind, count);
    if (variant == SCAN_INTERLEAVED) {
        input->places = arena_array(memory, 2 * count, sizeof(float));
        for (size_t row = 0; row < count; row++) {
            input->places[2 * row] = input->rows.x[row];
            input->places[2 * row + 1] = input->rows.y[row];
        }
    }
    return add_queries(self, name, input);
}

void add_scan_baseline(trial *self, workload *work, const char *name, scan_function *function) {
    if (self->options->baselines) {
        scanner *state = create_scanner(&self->memory, NULL);
        state->function = function;
        add_contender(self, work,
                      (contender){.name = name,
                                  .state = state,
                                  .run = run_scan,
                                  .unchecked = function == read_columns});
    }
}
