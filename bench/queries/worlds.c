/* The rows that queries ask about, and the points from which they ask. */
#include "workload.h"

#include "contacts/bodies.h"
#include "engine/fail.h"
#include "pairs/crowd.h"

enum { AREA_PER_ROW = 100 };

query_world create_world(arena *memory, volley_kind kind, unsigned with, size_t count,
                         bool clustered) {
    query_world world = {.rows = arena_store(memory, kind, with, count),
                         .side = sqrtf(AREA_PER_ROW * (float)count),
                         .nearby = 8};
    scatter_bodies(world.rows, &world.seed, world.side);
    if (clustered) {
        const crowd *clusters = create_crowd(memory, CROWD_CLUSTERED, count);
        const float scale = sqrtf(AREA_PER_ROW / CROWD_AREA_PER_ROW);
        for (size_t row = 0; row < count; row++) {
            world.rows->x[row] = on_lattice(scale * clusters->x[row]);
            world.rows->y[row] = on_lattice(scale * clusters->y[row]);
        }
    }
    return world;
}

query_world create_equal_circles(arena *memory, size_t count, float radius, bool clustered) {
    const query_world world = create_world(memory, VOLLEY_CIRCLE, 0, count, clustered);
    for (size_t row = 0; row < count; row++) {
        world.rows->radius[row] = radius;
    }
    return world;
}

volley_shape draw_point(query_world *world) {
    const float x = world->left + on_lattice(random_between(&world->seed, 0, world->side));
    return volley_circle(x, on_lattice(random_between(&world->seed, 0, world->side)), 0);
}

volley_shape draw_beside_a_row(query_world *world) {
    const size_t row = random_bits(&world->seed) % world->rows->count;
    const float x = world->rows->x[row] + world->nearby * random_between(&world->seed, -1, 1);
    const float y = world->rows->y[row] + world->nearby * random_between(&world->seed, -1, 1);
    return volley_circle(x, y, 0);
}

void *create_index(arena *memory, const volley_store *rows) {
    const volley_batch batch = volley_store_batch(rows);
    volley_index *index = arena_index(memory);
    require(volley_index_build(index, &batch, NULL));
    return index;
}
