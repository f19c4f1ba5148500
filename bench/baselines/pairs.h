/* Other ways to find every overlapping pair of circles. */
#ifndef BENCH_BASELINES_PAIRS_H
#define BENCH_BASELINES_PAIRS_H

#include "engine/arena.h"
#include "peers.h"

typedef struct disc {
    float x, y, radius;
    uint32_t row;
} disc;

/* The same circles as columns and as structs, for each baseline to read as suits it. */
typedef struct circle_rows {
    size_t count;
    size_t moving; /* the rows from here on never move */
    const float *x, *y, *radius;
    const float *move_x, *move_y; /* the last step */
    disc *discs;
} circle_rows;

typedef struct pair_finder {
    const char *name;
    void *(*create)(arena *memory, const circle_rows *rows);
    /* Called once for every step of the rows. Puts the pairs, either way round, in an empty list
     * from arena_pairs. */
    void (*find)(void *state, const circle_rows *rows, volley_pairs *found);
} pair_finder;

#define GRID "grid"
#define AVX2_GRID "AVX2 grid"

extern const pair_finder grid_finder, avx2_grid_finder;
/* With Box2D's own margin and a tuned one. They list only the pairs of the rows that move. */
extern const pair_finder box2d3_finders[2];

static inline bool discs_hit(const disc *a, const disc *b) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float reach = a->radius + b->radius;
    return dx * dx + dy * dy <= reach * reach;
}

#endif
