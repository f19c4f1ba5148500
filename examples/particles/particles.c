/* Sand pours through a funnel, on all cores. Any number of threads gives the same bits. */
#include "../common/checksum.h"
#include "../common/must.h"

#include <inttypes.h>
#include <math.h>

/* Lengths are in grain widths, times in steps, and y is up. */
#define GRAVITY 0.0008F
#define STIFFNESS 0.25F
#define DAMPING 0.1F
#define AIR_DRAG 0.997F
enum { STEPS = 1500, WIDTH = 160, HEIGHT = 120, MAX_GRAINS = 1 << 14, SPOUTS = 90 };
enum { WALLS = 6 };
/* Grains drift slowly, so their order stays good for this many steps. */
enum { REORDER_STEPS = 16 };

typedef struct world {
    volley_store *grains; /* its motion columns are the velocities */
    volley_crowd *crowd;
    volley_batch walls;
    volley_pairs against_walls; /* it grows to fit, and is kept from step to step */
    size_t spawned, drained, leaked, contact_count;
    float deepest;
} world;

static void run_on_all_cores(void (*task)(size_t i, void *context), size_t count, void *context,
                             void *user) {
    (void)user;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        task(i, context);
    }
}

/* The grains where they are now, not swept along their velocities. */
static volley_batch still(const volley_store *grains) {
    return volley_still(volley_store_batch(grains));
}

static void spawn(world *sand, uint32_t step) {
    for (uint32_t i = 0; i < SPOUTS && sand->grains->count < MAX_GRAINS; i++) {
        /* Each spout fires at a step of its own, and its grains vary a little in size. */
        if ((step + i * 7) % 12 == 0) {
            const float radius = 0.4F + (float)((step + i * i) % 11) / 100;
            volley_shape grain = volley_circle(26 + 1.2F * (float)i, HEIGHT - 2, radius);
            grain.move_y = -0.1F;
            MUST(volley_store_add(sand->grains, &grain, sand->spawned++));
        }
    }
}

/* A damped spring along each normal. b is a grain, or a wall, which does not give. */
static void push_apart(world *sand, const volley_pair *pairs, const volley_separation *gaps,
                       size_t count, bool b_is_grain) {
    float *speed_x = sand->grains->move_x;
    float *speed_y = sand->grains->move_y;
    for (size_t i = 0; i < count; i++) {
        const volley_pair pair = pairs[i];
        const volley_separation gap = gaps[i];
        const float closing_x = speed_x[pair.a] - (b_is_grain ? speed_x[pair.b] : 0);
        const float closing_y = speed_y[pair.a] - (b_is_grain ? speed_y[pair.b] : 0);
        const float closing = closing_x * gap.normal_x + closing_y * gap.normal_y;
        const float push = fmaxf(0, DAMPING * closing - STIFFNESS * gap.distance);
        speed_x[pair.a] -= push * gap.normal_x;
        speed_y[pair.a] -= push * gap.normal_y;
        if (b_is_grain) {
            speed_x[pair.b] += push * gap.normal_x;
            speed_y[pair.b] += push * gap.normal_y;
        }
        sand->deepest = fmaxf(sand->deepest, -gap.distance);
    }
    sand->contact_count += count;
}

/* A few walls need no index: each scans the grains. */
static void meet_walls(world *sand, const volley_batch *grains) {
    enum { AT_ONCE = 256 };
    const volley_pairs *found = &sand->against_walls;
    MUST(volley_overlap_pairs(grains, &sand->walls, &sand->against_walls));
    for (size_t first = 0; first < found->count; first += AT_ONCE) {
        volley_separation gaps[AT_ONCE];
        const size_t count = found->count - first < AT_ONCE ? found->count - first : AT_ONCE;
        MUST(volley_separations(grains, &sand->walls, found->items + first, count, gaps));
        push_apart(sand, found->items + first, gaps, count, false);
    }
}

static void remove_fallen(world *sand) {
    uint64_t inside[VOLLEY_WORDS(MAX_GRAINS)];
    const volley_shape room = volley_aabb(WIDTH / 2.0F, HEIGHT, WIDTH / 2.0F, HEIGHT);
    const volley_batch grains = still(sand->grains);
    MUST(volley_overlap_bits(&room, &grains, inside));
    for (size_t row = 0; row < grains.count; row++) {
        if (!(inside[row / 64] >> (row % 64) & 1)) {
            const bool by_the_drain = fabsf(sand->grains->x[row] - WIDTH / 2.0F) < 10;
            *(by_the_drain ? &sand->drained : &sand->leaked) += 1;
        }
    }
    MUST(volley_store_keep(sand->grains, inside));
}

static void step_world(world *sand, uint32_t step) {
    const volley_workers cores = {run_on_all_cores, NULL};
    spawn(sand, step);
    const volley_batch batch = still(sand->grains);
    MUST(volley_crowd_update(sand->crowd, &batch, &cores));
    /* Float sums depend on their order, so one thread adds the pushes up. */
    push_apart(sand, sand->crowd->pairs, sand->crowd->separations, sand->crowd->count, true);
    meet_walls(sand, &batch);
    volley_store *grains = sand->grains;
    for (size_t row = 0; row < grains->count; row++) {
        grains->move_x[row] *= AIR_DRAG;
        grains->move_y[row] = grains->move_y[row] * AIR_DRAG - GRAVITY;
        grains->x[row] += grains->move_x[row];
        grains->y[row] += grains->move_y[row];
    }
    /* Grains that touch become close in memory, so the loops over pairs miss the cache less. This
     * renumbers the rows: do it once the step's pairs are used, and before rows come or go. */
    if (step % REORDER_STEPS == 0) {
        MUST(volley_store_reorder(grains, sand->crowd->order, grains->count));
    }
    remove_fallen(sand);
}

/* The mean distance from a grain to the one in the next row. */
static double mean_row_distance(const volley_store *grains) {
    double sum = 0;
    for (size_t row = 1; row < grains->count; row++) {
        sum += (double)hypotf(grains->x[row] - grains->x[row - 1],
                              grains->y[row] - grains->y[row - 1]);
    }
    return sum / (double)(grains->count - 1);
}

/* Draws by asking what lies under each character. */
static void print_picture(const world *sand) {
    const volley_batch all = still(sand->grains);
    for (int y = HEIGHT - 2; y > 0; y -= 4) {
        for (int x = 1; x < WIDTH; x += 2) {
            const volley_shape cell = volley_aabb((float)x, (float)y, 0.5F, 1.5F);
            uint32_t rows[8];
            volley_rows grains = {rows, 8, 0};
            volley_rows no_room = {NULL, 0, 0}; /* so any hit gives VOLLEY_FULL */
            volley_overlap(&cell, &all, &grains);
            const bool wall = volley_overlap(&cell, &sand->walls, &no_room) != VOLLEY_OK;
            putchar(wall ? '#' : " ..:::ooo"[grains.count]);
        }
        putchar('\n');
    }
}

int main(void) {
    const volley_shape walls[WALLS] = {
        volley_capsule(10, 2 * HEIGHT, 10, 60, 2), volley_capsule(150, 2 * HEIGHT, 150, 60, 2),
        volley_capsule(10, 60, 72, 14, 2),         volley_capsule(150, 60, 88, 14, 2),
        volley_capsule(72, 14, 72, -9, 2),         volley_capsule(88, 14, 88, -9, 2),
    };
    world sand = {
        .grains = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .crowd = must_exist(volley_crowd_create(VOLLEY_WITH_SEPARATIONS, 0, 0, NULL)),
        .against_walls = {.make_room = volley_pairs_grow},
        .walls = volley_shapes(WALLS, walls, sizeof *walls),
    };
    for (uint32_t step = 0; step < STEPS; step++) {
        step_world(&sand, step);
    }

    const size_t count = sand.grains->count;
    uint64_t sum = checksum_add(CHECKSUM_START, sand.grains->x, count * sizeof(float));
    sum = checksum_add(sum, sand.grains->y, count * sizeof(float));
    print_picture(&sand);
    printf("grains=%zu spawned=%zu drained=%zu leaked=%zu contacts=%zu deepest=%.3f "
           "checksum=%016" PRIx64 " row_distance=%.2f\n",
           count, sand.spawned, sand.drained, sand.leaked, sand.contact_count, (double)sand.deepest,
           sum, mean_row_distance(sand.grains));

    volley_pairs_release(&sand.against_walls);
    volley_crowd_destroy(sand.crowd);
    volley_store_destroy(sand.grains);
    return EXIT_SUCCESS;
}
