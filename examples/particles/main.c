/* Pours the sand on all cores, and prints a picture of it. */
#include "sand.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 1500 };

static void run_on_all_cores(void (*task)(size_t i, void *context), size_t count, void *context,
                             void *user) {
    (void)user;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        task(i, context);
    }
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
static void print_picture(const sand_world *sand) {
    const volley_batch all = sand_grains(sand);
    const volley_batch walls = sand_walls(sand);
    for (int y = HEIGHT - 2; y > 0; y -= 4) {
        for (int x = 1; x < WIDTH; x += 2) {
            const volley_shape cell = volley_aabb((float)x, (float)y, 0.5F, 1.5F);
            uint32_t rows[8];
            volley_rows grains = {rows, 8, 0};
            volley_rows no_room = {NULL, 0, 0}; /* so any hit gives VOLLEY_FULL */
            volley_overlap(&cell, &all, &grains);
            const bool wall = volley_overlap(&cell, &walls, &no_room) != VOLLEY_OK;
            putchar(wall ? '#' : " ..:::ooo"[grains.count]);
        }
        putchar('\n');
    }
}

int main(void) {
    const volley_workers cores = {run_on_all_cores, NULL};
    sand_world sand = sand_create();
    while (sand.step < STEPS) {
        sand_step(&sand, &cores);
    }
    print_picture(&sand);
    printf("grains=%zu spawned=%zu drained=%zu leaked=%zu contacts=%zu deepest=%.3f "
           "checksum=%016" PRIx64 " row_distance=%.2f\n",
           sand.grains->count, sand.spawned, sand.drained, sand.leaked, sand.contact_count,
           (double)sand.deepest, sand_checksum(&sand), mean_row_distance(sand.grains));
    sand_destroy(&sand);
    return EXIT_SUCCESS;
}
