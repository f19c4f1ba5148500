/* A counting-sort grid, rebuilt every frame, with cells as wide as the largest circle. */
#ifndef BENCH_BASELINES_GRID_H
#define BENCH_BASELINES_GRID_H

#include "pairs.h"

/* Cell c holds the discs of sorted from starts[c] to starts[c + 1]. */
typedef struct grid {
    disc *sorted;
    uint32_t *starts, *cell_of_row;
    size_t most_cells;
    float left, bottom, cells_per_unit;
    uint32_t width, height;
} grid;

grid *create_grid(arena *memory, size_t count);
void fill_grid(grid *self, const circle_rows *rows);
/* Fills the grid, and lists each row's neighbours. listed has room for most, and the count that it
 * returns is more than that if they did not fit. */
size_t list_neighbours(grid *self, const circle_rows *rows, volley_span *spans, uint32_t *listed,
                       size_t most);

static inline uint32_t cell_at(const grid *self, float x, float y) {
    const int32_t column = (int32_t)((x - self->left) * self->cells_per_unit) + 1;
    const int32_t line = (int32_t)((y - self->bottom) * self->cells_per_unit);
    return (uint32_t)line * self->width + (uint32_t)column;
}

/* Half a disc's neighbourhood is two runs of sorted: from the next disc to the end of the next
 * cell, and the three cells above. */
typedef struct neighbours {
    uint32_t beside_end, above_begin, above_end;
} neighbours;

static inline neighbours neighbours_of(const grid *self, const disc *centre) {
    const uint32_t *here = self->starts + cell_at(self, centre->x, centre->y);
    const uint32_t *above = here + self->width;
    return (neighbours){here[2], above[-1], above[2]};
}

#endif
