/* The sand's step: a crowd finds the grains that touch, and springs push them apart. */
#include "sand.h"

#include "../common/checksum.h"
#include "../common/must.h"

#include <math.h>

#define GRAVITY 0.0008F
#define STIFFNESS 0.25F
#define DAMPING 0.1F
#define AIR_DRAG 0.997F
enum { MAX_GRAINS = 1 << 14, SPOUTS = 90 };
/* Grains drift slowly, so their order stays good for this many steps. */
enum { REORDER_STEPS = 16 };

sand_world sand_create(void) {
    return (sand_world){
        .grains = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .crowd = must_exist(volley_crowd_create(VOLLEY_WITH_SEPARATIONS, 0, 0, NULL)),
        .against_walls = {.make_room = volley_pairs_grow},
        .walls = {volley_capsule(10, 2 * HEIGHT, 10, 60, 2),
                  volley_capsule(150, 2 * HEIGHT, 150, 60, 2), volley_capsule(10, 60, 72, 14, 2),
                  volley_capsule(150, 60, 88, 14, 2), volley_capsule(72, 14, 72, -9, 2),
                  volley_capsule(88, 14, 88, -9, 2)},
    };
}

void sand_destroy(sand_world *sand) {
    volley_pairs_release(&sand->against_walls);
    volley_crowd_destroy(sand->crowd);
    volley_store_destroy(sand->grains);
}

volley_batch sand_grains(const sand_world *sand) {
    return volley_still(volley_store_batch(sand->grains));
}

volley_batch sand_walls(const sand_world *sand) {
    return volley_shapes(WALLS, sand->walls, sizeof *sand->walls);
}

static void spawn(sand_world *sand, uint32_t step) {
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
static void push_apart(sand_world *sand, const volley_pair *pairs, const volley_separation *gaps,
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
static void meet_walls(sand_world *sand, const volley_batch *grains) {
    enum { AT_ONCE = 256 };
    const volley_batch walls = sand_walls(sand);
    const volley_pairs *found = &sand->against_walls;
    MUST(volley_overlap_pairs(grains, &walls, &sand->against_walls));
    for (size_t first = 0; first < found->count; first += AT_ONCE) {
        volley_separation gaps[AT_ONCE];
        const size_t count = found->count - first < AT_ONCE ? found->count - first : AT_ONCE;
        MUST(volley_separations(grains, &walls, found->items + first, count, gaps));
        push_apart(sand, found->items + first, gaps, count, false);
    }
}

static void remove_fallen(sand_world *sand) {
    uint64_t inside[VOLLEY_WORDS(MAX_GRAINS)];
    const volley_shape room = volley_aabb(WIDTH / 2.0F, HEIGHT, WIDTH / 2.0F, HEIGHT);
    const volley_batch grains = sand_grains(sand);
    MUST(volley_overlap_bits(&room, &grains, inside));
    for (size_t row = 0; row < grains.count; row++) {
        if (!(inside[row / 64] >> (row % 64) & 1)) {
            const bool by_the_drain = fabsf(sand->grains->x[row] - WIDTH / 2.0F) < 10;
            *(by_the_drain ? &sand->drained : &sand->leaked) += 1;
        }
    }
    MUST(volley_store_keep(sand->grains, inside));
}

void sand_step(sand_world *sand, const volley_workers *workers) {
    const uint32_t step = sand->step++;
    spawn(sand, step);
    const volley_batch batch = sand_grains(sand);
    MUST(volley_crowd_update(sand->crowd, &batch, workers));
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

uint64_t sand_checksum(const sand_world *sand) {
    const size_t size = sand->grains->count * sizeof(float);
    return checksum_add(checksum_add(CHECKSUM_START, sand->grains->x, size), sand->grains->y, size);
}
