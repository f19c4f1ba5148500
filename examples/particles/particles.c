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
/* More parts than cores keeps them all busy. */
enum { PARTS = 8, WALLS = 6 };
/* Grains drift slowly, so their order stays good for this many steps. */
enum { REORDER_STEPS = 16 };

/* One thread's findings. The buffers grow to fit, and are kept from step to step. */
typedef struct contacts {
    volley_pairs pairs;
    volley_separation *separations;
} contacts;

typedef struct world {
    volley_store *grains; /* its motion columns are the velocities */
    volley_index *grain_index, *wall_index;
    volley_batch walls;
    contacts between_grains[PARTS], against_walls[PARTS];
    uint32_t order[MAX_GRAINS];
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

static bool grow(volley_pairs *pairs) {
    contacts *owner = pairs->user;
    pairs->capacity = 2 * pairs->capacity + 256;
    pairs->items = must_exist(realloc(pairs->items, pairs->capacity * sizeof *pairs->items));
    owner->separations =
        must_exist(realloc(owner->separations, pairs->capacity * sizeof *owner->separations));
    return true;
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

/* One part of the grains' pairs with each other (others NULL) or with others, and their depths. */
static void find_part(const world *sand, const volley_index *index, const volley_batch *others,
                      size_t part, contacts *found) {
    const volley_batch grains = still(sand->grains);
    found->pairs.make_room = grow;
    found->pairs.user = found;
    MUST(volley_index_pairs_part(sand->grain_index, index, part, PARTS, &found->pairs));
    MUST(volley_separations(&grains, others, found->pairs.items, found->pairs.count,
                            found->separations));
}

static void find_contacts(size_t part, void *context) {
    world *sand = context;
    find_part(sand, NULL, NULL, part, &sand->between_grains[part]);
    find_part(sand, sand->wall_index, &sand->walls, part, &sand->against_walls[part]);
}

/* A damped spring along each normal. b is a grain, or a wall, which does not give. */
static void push_apart(world *sand, const contacts *found, bool b_is_grain) {
    float *speed_x = sand->grains->move_x;
    float *speed_y = sand->grains->move_y;
    for (size_t i = 0; i < found->pairs.count; i++) {
        const volley_pair pair = found->pairs.items[i];
        const volley_separation gap = found->separations[i];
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
    sand->contact_count += found->pairs.count;
}

/* Grains that touch become close in memory, so the loops over pairs miss the cache less. It
 * renumbers the rows: call it once the step's pairs are used, and before rows come or go. */
static void keep_in_order(world *sand) {
    volley_rows order = {sand->order, MAX_GRAINS, 0};
    MUST(volley_index_order(sand->grain_index, &order));
    MUST(volley_store_reorder(sand->grains, order.items, order.count));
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
    MUST(volley_index_build(sand->grain_index, &batch, &cores));
    run_on_all_cores(find_contacts, PARTS, sand, NULL);
    /* Float sums depend on their order, so one thread adds the parts up, always in this order. */
    for (size_t part = 0; part < PARTS; part++) {
        push_apart(sand, &sand->between_grains[part], true);
        push_apart(sand, &sand->against_walls[part], false);
    }
    volley_store *grains = sand->grains;
    for (size_t row = 0; row < grains->count; row++) {
        grains->move_x[row] *= AIR_DRAG;
        grains->move_y[row] = grains->move_y[row] * AIR_DRAG - GRAVITY;
        grains->x[row] += grains->move_x[row];
        grains->y[row] += grains->move_y[row];
    }
    if (step % REORDER_STEPS == 0) {
        keep_in_order(sand);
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

/* Draws by asking the indexes what lies under each character. */
static void print_picture(const world *sand) {
    for (int y = HEIGHT - 2; y > 0; y -= 4) {
        for (int x = 1; x < WIDTH; x += 2) {
            const volley_shape cell = volley_aabb((float)x, (float)y, 0.5F, 1.5F);
            uint32_t rows[8];
            volley_rows grains = {rows, 8, 0};
            volley_rows no_room = {NULL, 0, 0}; /* so any hit gives VOLLEY_FULL */
            volley_index_overlap(sand->grain_index, &cell, &grains);
            const bool wall = volley_index_overlap(sand->wall_index, &cell, &no_room) != VOLLEY_OK;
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
        .grain_index = must_exist(volley_index_create(NULL)),
        .wall_index = must_exist(volley_index_create(NULL)),
        .walls = volley_shapes(WALLS, walls, sizeof *walls),
    };
    MUST(volley_index_build(sand.wall_index, &sand.walls, NULL)); /* once: walls stay put */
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

    for (size_t part = 0; part < PARTS; part++) {
        free(sand.between_grains[part].pairs.items);
        free(sand.between_grains[part].separations);
        free(sand.against_walls[part].pairs.items);
        free(sand.against_walls[part].separations);
    }
    volley_index_destroy(sand.grain_index);
    volley_index_destroy(sand.wall_index);
    volley_store_destroy(sand.grains);
    return EXIT_SUCCESS;
}
