/* Sorts circles into the grid, and finds its pairs in plain C. */
#include "grid.h"

#include <math.h>
#include <string.h>

grid *create_grid(arena *memory, size_t count) {
    grid *self = arena_array(memory, 1, sizeof *self);
    self->most_cells = 4 * count + 64;
    self->sorted = arena_array(memory, count, sizeof(disc));
    self->starts = arena_array(memory, self->most_cells + 1, sizeof(uint32_t));
    self->cell_of_row = arena_array(memory, count, sizeof(uint32_t));
    return self;
}

/* An empty column on each side and an empty row on top spare the search any edge cases. */
static void lay_out_cells(grid *self, const circle_rows *rows) {
    float left = rows->x[0];
    float right = left;
    float bottom = rows->y[0];
    float top = bottom;
    float largest = 0x1p-5F;
    for (size_t i = 0; i < rows->count; i++) {
        left = fminf(left, rows->x[i]);
        right = fmaxf(right, rows->x[i]);
        bottom = fminf(bottom, rows->y[i]);
        top = fmaxf(top, rows->y[i]);
        largest = fmaxf(largest, rows->radius[i]);
    }
    self->left = left;
    self->bottom = bottom;
    /* Slightly wider than a diameter, so that rounding cannot put a pair two cells apart. */
    self->cells_per_unit = 0.999F / largest;
    do {
        self->cells_per_unit /= 2;
        self->width = (uint32_t)((right - left) * self->cells_per_unit) + 4;
        self->height = (uint32_t)((top - bottom) * self->cells_per_unit) + 3;
    } while ((size_t)self->width * self->height > self->most_cells);
}

void fill_grid(grid *self, const circle_rows *rows) {
    lay_out_cells(self, rows);
    /* Copies, which no store can change, so that their fields stay in registers. */
    const grid cells = *self;
    const circle_rows input = *rows;
    const size_t cell_count = (size_t)cells.width * cells.height;
    for (size_t i = 0; i < input.count; i++) {
        cells.cell_of_row[i] = cell_at(&cells, input.x[i], input.y[i]);
    }
    memset(cells.starts, 0, (cell_count + 1) * sizeof *cells.starts);
    for (size_t i = 0; i < input.count; i++) {
        cells.starts[cells.cell_of_row[i]]++;
    }
    uint32_t total = 0;
    for (size_t cell = 0; cell <= cell_count; cell++) {
        total += cells.starts[cell];
        cells.starts[cell] = total;
    }
    for (size_t i = 0; i < input.count; i++) {
        cells.sorted[--cells.starts[cells.cell_of_row[i]]] =
            (disc){input.x[i], input.y[i], input.radius[i], (uint32_t)i};
    }
}

static void *create_plain(arena *memory, const circle_rows *rows) {
    return create_grid(memory, rows->count);
}

/* One loop walks both runs and writes every candidate, counting those that hit: the only branch
 * left to mispredict is its end. */
static void find_plain(void *state, const circle_rows *rows, volley_pairs *found) {
    fill_grid(state, rows);
    const grid cells = *(const grid *)state;
    const uint32_t disc_count = (uint32_t)rows->count;
    volley_pair *out = found->items;
    size_t count = 0;
    for (uint32_t i = 0; i < disc_count; i++) {
        const disc centre = cells.sorted[i];
        const neighbours near = neighbours_of(&cells, &centre);
        uint32_t left = near.beside_end - (i + 1) + near.above_end - near.above_begin;
        if (found->capacity - count < left) {
            found->count = count;
            reserve_pairs(found, left);
            out = found->items;
        }
        for (uint32_t other = i + 1; left > 0; left--, other++) {
            other = other == near.beside_end ? near.above_begin : other;
            out[count] = (volley_pair){centre.row, cells.sorted[other].row};
            count += discs_hit(&centre, &cells.sorted[other]);
        }
    }
    found->count = count;
}

size_t list_neighbours(grid *self, const circle_rows *rows, volley_span *spans,
                       uint32_t *restrict listed, size_t most) {
    fill_grid(self, rows);
    const grid cells = *self;
    const uint32_t disc_count = (uint32_t)rows->count;
    size_t count = 0;
    for (uint32_t i = 0; i < disc_count; i++) {
        const disc centre = cells.sorted[i];
        const uint32_t own = cell_at(&cells, centre.x, centre.y), first = (uint32_t)count;
        for (uint32_t cell = own >= cells.width ? own - cells.width : own;
             cell <= own + cells.width; cell += cells.width) {
            const uint32_t begin = cells.starts[cell - 1], end = cells.starts[cell + 2];
            if (count + (end - begin) > most) {
                return most + 1;
            }
            for (uint32_t other = begin; other < end; other++) {
                listed[count] = cells.sorted[other].row;
                count +=
                    (unsigned)discs_hit(&centre, &cells.sorted[other]) & (unsigned)(other != i);
            }
        }
        spans[centre.row] = (volley_span){first, (uint32_t)count - first};
    }
    return count;
}

const pair_finder grid_finder = {GRID, create_plain, find_plain};
