/* A crowd of still circles, by a cell list. */
#ifndef VOLLEY_CROWD_GRID_H
#define VOLLEY_CROWD_GRID_H

#include "crowd/loops.h"

/* These bound a grid's memory by the count of rows alone. */
enum { MOST_CELLS_A_ROW = 2, MOST_SIDE_CELLS = 8 };
static inline size_t most_strips_for(size_t rows) { return 2 * (size_t)sqrt((double)rows) + 4; }

typedef struct gridded_crowd {
    const crowd_loops *loops;
    batch_view source; /* the update's rows. If the world is tall, x and y have changed places */
    cell_grid cells;
    sorted_rows sorted;
    size_t live_count; /* of the rows that can hit */
    const uint32_t *order;
    uint32_t *list_ends; /* room for an item for each sorted row */
} gridded_crowd;

typedef enum grid_fit { GRID_FITS, GRID_IS_SLOWER, GRID_LACKS_MEMORY } grid_fit;

/* Sets the first three fields, for a batch with rows. scratch holds a sample. */
grid_fit volley_fit_cells(gridded_crowd *crowd, buffer *scratch, const crowd_update *update);

/* Sets the other fields. order gets every row. Returns false if memory ran out. */
bool volley_sort_into_cells(gridded_crowd *crowd, buffer *memory, uint32_t *order,
                            const crowd_update *update);

volley_status volley_sweep_pairs(const gridded_crowd *crowd, part_list *pairs, buffer *pool,
                                 const crowd_update *update);
volley_status volley_sweep_lists(const gridded_crowd *crowd, volley_span *spans,
                                 part_list *neighbors, buffer *pool, const crowd_update *update);

#endif
