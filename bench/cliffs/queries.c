/* Queries that trouble an index or a scan, beside ordinary ones and beside a scan. */
#include "catalogue.h"

#include "cliff.h"
#include "engine/random.h"
#include "queries/workload.h"

/* Queries that may cost as much as a scan of true ellipses come in the smaller number. */
enum { QUERIES = 1000, FEW_QUERIES = 32, FEWER_ROWS = 20000, CORRIDOR_HALF_WIDTH = 4 };

/* ---- Changes to a world's rows ---- */

static void move_far(query_world *world, size_t row) {
    world->left = 1e7F;
    world->rows->x[row] += world->left;
}

static void heap_up(query_world *world, size_t row) {
    world->nearby = 0;
    world->rows->x[row] = (float)(row % 2);
    world->rows->y[row] = world->rows->radius[row] = 0;
}

static void shrink_to_point(query_world *world, size_t row) {
    world->nearby = world->rows->radius[row] = 0;
}

static void put_on_ring(query_world *world, size_t row) {
    const volley_rotation direction = random_rotation(&world->seed);
    world->rows->x[row] = world->side * direction.cos;
    world->rows->y[row] = world->side * direction.sin;
    world->rows->radius[row] = 1;
}

static void give_layer(query_world *world, size_t row) {
    world->rows->layer[row] = row % 1000 == 0 ? 2 : 1;
    world->rows->mask[row] = UINT32_MAX;
}

/* Rows that are in the way go to the corridor's side. */
static void clear_corridor(query_world *world, size_t row, float middle) {
    float *y = &world->rows->y[row];
    if (fabsf(*y - middle) < 2 * CORRIDOR_HALF_WIDTH) {
        *y += copysignf(2 * CORRIDOR_HALF_WIDTH, *y - middle);
    }
}

static void clear_level(query_world *world, size_t row) {
    clear_corridor(world, row, world->side / 2);
}

static void clear_slanted(query_world *world, size_t row) {
    clear_corridor(world, row, world->rows->x[row]);
}

/* ---- Queries ---- */

static volley_shape draw_far_point(query_world *world) {
    const volley_rotation direction = random_rotation(&world->seed);
    return volley_circle(1e8F * direction.cos, 1e8F * direction.sin, 0);
}

static volley_shape draw_origin(query_world *world) {
    (void)world;
    return volley_circle(0, 0, 0);
}

static volley_shape draw_with_mask(query_world *world, uint32_t mask) {
    volley_shape point = draw_point(world);
    point.mask = mask;
    return point;
}

static volley_shape draw_for_most(query_world *world) { return draw_with_mask(world, 1); }

static volley_shape draw_for_few(query_world *world) { return draw_with_mask(world, 2); }

/* Just off a corner of the world. */
static volley_shape draw_big_circle(query_world *world) {
    return volley_circle(-world->side, -world->side,
                         world->side * random_between(&world->seed, 1.39F, 1.4F));
}

static volley_shape draw_big_ellipse(query_world *world) {
    const volley_shape circle = draw_big_circle(world);
    return volley_ellipse(circle.x, circle.y, circle.radius, 0.992F * circle.radius,
                          volley_degrees(45));
}

/* A thin capsule from near one corner of the world to near the opposite one. */
static volley_shape draw_beam(query_world *world) {
    const volley_shape start = draw_point(world);
    const volley_shape end = draw_point(world);
    return volley_capsule(start.x / 8, start.y / 8, world->side - end.x / 8,
                          world->side - end.y / 8, 0.5F);
}

static float across_corridor(query_world *world) {
    return on_lattice(random_between(&world->seed, -0.75F, 0.75F) * CORRIDOR_HALF_WIDTH);
}

static volley_shape draw_level_ray(query_world *world) {
    return volley_ray(0, world->side / 2 + across_corridor(world), world->side, 0);
}

static volley_shape draw_slanted_ray(query_world *world) {
    return volley_ray(0, across_corridor(world), world->side, world->side);
}

/* ---- Cases ---- */

typedef struct query_case {
    const char *name;
    const question *asked;
    volley_kind kind;
    size_t rows;
    void (*change)(query_world *world, size_t row); /* optional */
    query_drawer *draw;
    size_t queries, k;
} query_case;

/* Those before the first ordinary one have no twin, and are measured only by a scan. */
static const query_case nearest_cases[] = {
    {"a long slanted capsule", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, NULL, draw_beam,
     FEW_QUERIES, 1},
    {"a point at 1e8", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, NULL, draw_far_point, FEW_QUERIES,
     1},
    {"the centre of a ring", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, put_on_ring, draw_origin,
     FEW_QUERIES, 1},
    {ORDINARY "a point", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, NULL, draw_point, QUERIES, 1},
    {"the world at x = 1e7", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, move_far, draw_point,
     QUERIES, 1},
    {ORDINARY "4 of spread points", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, shrink_to_point,
     draw_beside_a_row, QUERIES, 4},
    {"4 among duplicates", &nearest_rows, VOLLEY_CIRCLE, USUAL_ROWS, heap_up, draw_beside_a_row,
     QUERIES, 4},
    {ORDINARY "most circles pass", &nearest_rows, VOLLEY_CIRCLE, FEWER_ROWS, give_layer,
     draw_for_most, FEW_QUERIES, 1},
    {"0.1% of circles pass", &nearest_rows, VOLLEY_CIRCLE, FEWER_ROWS, give_layer, draw_for_few,
     FEW_QUERIES, 1},
    {ORDINARY "most ellipses pass", &nearest_rows, VOLLEY_ELLIPSE, FEWER_ROWS, give_layer,
     draw_for_most, FEW_QUERIES, 1},
    {"0.1% of ellipses pass", &nearest_rows, VOLLEY_ELLIPSE, FEWER_ROWS, give_layer, draw_for_few,
     FEW_QUERIES, 1},
    {ORDINARY "a big circle", &nearest_rows, VOLLEY_CIRCLE, FEWER_ROWS, NULL, draw_big_circle,
     FEW_QUERIES, 1},
    {"a big round ellipse", &nearest_rows, VOLLEY_CIRCLE, FEWER_ROWS, NULL, draw_big_ellipse,
     FEW_QUERIES, 1},
};

static const query_case ray_cases[] = {
    {"the rows on a slanted beam", &overlapped_rows, VOLLEY_CIRCLE, USUAL_ROWS, NULL, draw_beam,
     FEW_QUERIES, 1},
    {ORDINARY "a short ray", &earliest_hit, VOLLEY_AABB, USUAL_ROWS, NULL, draw_short_ray, QUERIES,
     1},
    {"the world at x = 1e7", &earliest_hit, VOLLEY_AABB, USUAL_ROWS, move_far, draw_short_ray,
     QUERIES, 1},
    {"down a level corridor", &earliest_hit, VOLLEY_AABB, USUAL_ROWS, clear_level, draw_level_ray,
     QUERIES, 1},
    {"down a slanted corridor", &earliest_hit, VOLLEY_AABB, USUAL_ROWS, clear_slanted,
     draw_slanted_ray, QUERIES, 1},
};

static void run_cases(trial *self, const query_case *cases, size_t count) {
    for (const query_case *each = cases; each < cases + count; each++) {
        const size_t rows = trial_rows(self, each->rows);
        const unsigned with = each->change == give_layer ? VOLLEY_WITH_FILTER : 0;
        query_world world = create_world(&self->memory, each->kind, with, rows, false);
        for (size_t row = 0; each->change != NULL && row < rows; row++) {
            each->change(&world, row);
        }
        /* A scan finds only one row. Embree rounds in world coordinates, so it fails far away. */
        add_queries(self,
                    (query_plan){each->name, each->asked, world, each->draw, each->k, each->queries,
                                 .with_scan = each->k == 1,
                                 .with_peer = each->asked == &earliest_hit && world.left == 0});
    }
    run_queries(self);
    report_twins(self);
}

void hard_nearest_scene(trial *self) {
    run_cases(self, nearest_cases, sizeof nearest_cases / sizeof *nearest_cases);
}

void hard_rays_scene(trial *self) {
    run_cases(self, ray_cases, sizeof ray_cases / sizeof *ray_cases);
}
