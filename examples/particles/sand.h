/* Sand that pours through a funnel. Lengths are in grain widths, times in steps, and y is up. */
#ifndef SAND_H
#define SAND_H

#include <volley.h>

enum { WIDTH = 160, HEIGHT = 120, WALLS = 6 };

typedef struct sand_world {
    volley_store *grains; /* its motion columns are the velocities */
    volley_crowd *crowd;
    volley_shape walls[WALLS];
    volley_pairs against_walls; /* it grows to fit, and is kept from step to step */
    uint32_t step;
    size_t spawned, drained, leaked, contact_count;
    float deepest;
} sand_world;

sand_world sand_create(void);
void sand_destroy(sand_world *sand);
/* Any workers, or NULL for none, give the same bits. */
void sand_step(sand_world *sand, const volley_workers *workers);
uint64_t sand_checksum(const sand_world *sand);

/* The grains where they are now, not swept along their velocities. */
volley_batch sand_grains(const sand_world *sand);
volley_batch sand_walls(const sand_world *sand);

#endif
