/* Builds the scenes of the robustness tests. */
#undef NDEBUG
#include "world.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

float chance(dice *random) { return (float)(roll(random) >> 40) * 0x1p-24F; }

static volley_shape random_shape(volley_kind kind, unsigned with, float side, dice *random) {
    volley_shape shape = as_kind(volley_circle(0, 0, 0), kind);
    shape.x = side * chance(random);
    shape.y = side * chance(random);
    shape.radius = 1 + chance(random);
    shape.half_width = 1 + chance(random);
    shape.half_height = 1 + chance(random);
    shape.end_x = shape.x + 2 * chance(random) - 1;
    shape.end_y = shape.y + 2 * chance(random) - 1;
    shape.end_radius = shape.half_width;
    if (kind == VOLLEY_OBB || kind == VOLLEY_ELLIPSE || kind == VOLLEY_INSTANCE) {
        const volley_rotation rotation = volley_degrees(360 * chance(random));
        shape.cos = rotation.cos;
        shape.sin = rotation.sin;
    }
    if (kind == VOLLEY_INSTANCE) {
        shape.geometry = 1 + (uint32_t)below(random, SAMPLE_COUNT);
        shape.cos *= 1.25F * shape.radius;
        shape.sin *= 1.25F * shape.radius;
    }
    if (with & VOLLEY_WITH_MOTION) {
        shape.move_x = 6 * chance(random) - 3;
        shape.move_y = 6 * chance(random) - 3;
        shape.turn = shape.move_x > 2.7F ? shape.move_y / 16 : 0;
    }
    if (with & VOLLEY_WITH_MARGIN) {
        shape.margin = chance(random) / 2;
    }
    if (with & VOLLEY_WITH_FILTER) {
        shape.layer = (uint32_t)(8 * chance(random));
        shape.group = (uint32_t)(8 * chance(random));
    }
    return shape;
}

volley_store *scatter(volley_kind kind, unsigned with, size_t count, uint64_t seed) {
    dice random = {seed};
    const float side = sqrtf(14.6F * (float)count);
    volley_store *store = volley_store_create(kind, with, NULL);
    assert(store != NULL);
    for (size_t row = 0; row < count; row++) {
        const volley_shape shape = random_shape(kind, with, side, &random);
        assert(volley_store_add(store, &shape, 1000 + row) == VOLLEY_OK);
    }
    return store;
}

volley_index *index_of(const volley_batch *batch) {
    volley_index *index = volley_index_create(NULL);
    assert(volley_index_build(index, batch, NULL) == VOLLEY_OK);
    return index;
}

static bool tally(volley_pairs *hits) {
    *(size_t *)hits->user += hits->count;
    hits->count = 0;
    return true;
}

size_t count_pairs(const volley_index *index, size_t part, size_t parts) {
    volley_pair buffer[256];
    size_t total = 0;
    volley_pairs hits = {buffer, 256, 0, tally, &total};
    assert(volley_index_pairs_part(index, NULL, part, parts, &hits) == VOLLEY_OK);
    return total + hits.count;
}

static void run_backward(void (*task)(size_t, void *), size_t count, void *context, void *user) {
    (void)user;
    while (count > 0) {
        task(--count, context);
    }
}

const volley_workers backward_workers = {run_backward, NULL};

/* Moves a row to within a unit of the same row of another store. */
static void lay_beside(volley_store *store, const volley_store *other, size_t row) {
    const float shift_x = other->x[row] + 0.5F - store->x[row];
    const float shift_y = other->y[row] - 0.25F - store->y[row];
    store->x[row] += shift_x;
    store->y[row] += shift_y;
    if (has_end(store->kind)) {
        store->end_x[row] += shift_x;
        store->end_y[row] += shift_y;
    }
}

world *world_create(volley_kind kind_a, volley_kind kind_b, unsigned with, size_t rows) {
    world *scene = malloc(sizeof *scene);
    assert(scene != NULL && rows > 0);

    scene->store_a = scatter(kind_a, with, rows, 1);
    scene->store_b = scatter(kind_b, with, rows, 2);
    scene->a = volley_store_batch(scene->store_a);
    scene->b = volley_store_batch(scene->store_b);
    for (size_t row = 0; row < rows; row++) {
        lay_beside(scene->store_b, scene->store_a, row);
    }
    scene->index_a = index_of(&scene->a);
    scene->index_b = index_of(&scene->b);
    scene->shape = volley_row(&scene->b, rows / 2);
    set_size(&scene->shape, 12);
    scene->shape.layer = 1;
    scene->pairs = malloc(rows * sizeof *scene->pairs);
    assert(scene->pairs != NULL);
    for (uint32_t row = 0; row < rows; row++) {
        scene->pairs[row] = (volley_pair){row, row % 3 == 0 ? row / 2 : row};
    }
    scene->given = (arguments){
        .shape = &scene->shape,
        .a = &scene->a,
        .b = &scene->b,
        .index_a = scene->index_a,
        .index_b = scene->index_b,
        .pairs = scene->pairs,
        .pair_count = rows,
        .capacity = 16 * rows,
        .parts = 1,
        .k = 3,
        .max_distance = INFINITY,
        .how = {.up_y = 1, .step = 0.5F, .snap = 0.5F},
    };
    return scene;
}

void build_indexes(world *scene) {
    assert(volley_index_build(scene->index_a, &scene->a, NULL) == VOLLEY_OK);
    assert(volley_index_build(scene->index_b, &scene->b, NULL) == VOLLEY_OK);
}

void world_destroy(world *scene) {
    volley_store_destroy(scene->store_a);
    volley_store_destroy(scene->store_b);
    volley_index_destroy(scene->index_a);
    volley_index_destroy(scene->index_b);
    free(scene->pairs);
    free(scene);
}
