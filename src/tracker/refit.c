/* Keeps an index current. */
#include "tracker/refit.h"

#include "index/fill.h"

enum { SCATTERED_SHARE = 4 /* up to one row in this many is written singly */ };

/* The mean growth of the leaves' areas, and so of the leaves that a query visits. */
#define MOST_GROWTH 2.5f

static float leaf_size(const volley_index *index, size_t leaf) {
    const box bounds = child_of(&index->levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds;
    return (bounds.max_x - bounds.min_x) + (bounds.max_y - bounds.min_y);
}

bool volley_rebuild_index(fitted_index *own, const row_update *rows) {
    const size_t count = rows->view.count;
    if (!grow_array(&own->places, rows->allocator, count, sizeof(uint32_t), 0) ||
        !grow_array(&own->built_sizes, rows->allocator, leaf_count_of(count), sizeof(float), 0) ||
        !grow_array(&own->stale, rows->allocator, block_count_of(count), sizeof(bool), 0) ||
        volley_index_build(own->index, &rows->batch, rows->workers) != VOLLEY_OK) {
        return false;
    }
    float *const sizes = own->built_sizes.data;
    for (size_t leaf = 0; leaf < leaf_count_of(own->index->row_count); leaf++) {
        sizes[leaf] = leaf_size(own->index, leaf);
    }
    own->places_known = false;
    return true;
}

static bool is_overgrown(const fitted_index *own) {
    const size_t leaf_count = leaf_count_of(own->index->row_count);
    const float *const sizes = own->built_sizes.data;
    double sum = 0;
    for (size_t leaf = 0; leaf < leaf_count; leaf++) {
        const double growth = (double)(leaf_size(own->index, leaf) / sizes[leaf]);
        sum += growth * growth;
    }
    return sum > (double)MOST_GROWTH * (double)leaf_count;
}

static void find_places(fitted_index *own, size_t count) {
    const volley_index *const index = own->index;
    uint32_t *const places = memset(own->places.data, 0xff, count * sizeof(uint32_t));
    for (size_t leaf = 0; leaf < leaf_count_of(index->row_count); leaf++) {
        const uint32_t *const numbers = index->all.row_numbers + leaf * index->all.stride;
        for (size_t i = 0; i < rows_in_leaf(index, leaf); i++) {
            places[numbers[i]] = (uint32_t)(leaf * GROUP_ROWS + i);
        }
    }
    own->places_known = true;
}

/* Writes the rows that changed into their leaves, and marks their blocks. */
static void scatter_changes(fitted_index *own, const row_update *rows) {
    const volley_index *const index = own->index;
    if (!own->places_known) {
        find_places(own, rows->view.count);
    }
    const uint32_t *const places = own->places.data;
    bool *const stale = memset(own->stale.data, 0, block_count_of(index->row_count) * sizeof(bool));
    FOR_COLUMNS (number, rows->changed_columns) {
        const column from = rows->view.columns[number];
        const size_t step = step_of(from), stride = index->all.stride;
        uint32_t *const to = index->leaf_items + slot_of(index, number) * GROUP_ROWS;
        FOR_SET_BITS (row, rows->changed, rows->view.count) {
            const size_t place = places[row];
            if (place != VOLLEY_NO_ROW) {
                to[place / GROUP_ROWS * stride + place % GROUP_ROWS] =
                    read_item(from.data + row * step);
                stale[place / BLOCK_ROWS] = true;
            }
        }
    }
}

typedef struct refill {
    volley_index *index;
    const row_update *rows;
    const build_loops *loops;
    const bool *stale; /* NULL if every block is, and has yet to read its rows */
    slices places;
} refill;

static void refill_slice(size_t i, void *context) {
    const refill *const own = context;
    const size_t last = block_count_of(own->index->row_count) - 1;
    const size_t end = block_count_of(slice_start(&own->places, i + 1));
    for (size_t block = slice_start(&own->places, i) / BLOCK_ROWS; block < end; block++) {
        if (own->stale == NULL || own->stale[block]) {
            /* The last block ends in copies of a row, which no scatter reaches. */
            const bool unread = own->stale == NULL || block == last;
            volley_refill_block(own->index, &own->rows->view,
                                unread ? own->rows->changed_columns : 0, own->loops, block);
        }
    }
}

bool volley_refit_index(fitted_index *own, const row_update *rows) {
    volley_index *const index = own->index;
    /* The leaves lack the columns that were neutral throughout. */
    if (rows->came_or_went || index->row_count == 0 ||
        (rows->changed_columns & ~index->all.columns.given) != 0) {
        return volley_rebuild_index(own, rows);
    }
    note_atlas_changes(&index->all); /* the rows that those concern are among the changed */
    refill work = {index, rows, volley_index_loops[current_backend()]->build, NULL,
                   slices_of(index->row_count, BLOCK_ROWS, rows->workers)};
    if (rows->changed_count <= rows->view.count / SCATTERED_SHARE) {
        scatter_changes(own, rows);
        work.stale = own->stale.data;
    }
    run_tasks(rows->workers, refill_slice, work.places.count, &work);
    volley_raise_tree(index);
    return !is_overgrown(own) || volley_rebuild_index(own, rows);
}

void volley_release_fitted_index(const fitted_index *own, const volley_allocator *allocator) {
    volley_index_destroy(own->index);
    release_buffer(&own->places, allocator);
    release_buffer(&own->built_sizes, allocator);
    release_buffer(&own->stale, allocator);
}
