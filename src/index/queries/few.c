/* Answers many queries for their nearest row without the tree, where the rows are a few circles. */
#include "batch/tile.h"
#include "index/queries/search.h"

/* By ascending row numbers, so that the first of two that tie is the right one. */
static void list_few_circles(const volley_index *index, unsigned options, few_circles *few) {
    const leaves *const all = &index->all;
    volley_pair order[MOST_FEW_ROWS];
    few->count = 0;
    for (uint32_t position = 0; position < index->row_count; position++) {
        const uint32_t offset = (uint32_t)leaf_offset(all, position);
        order[few->count] = (volley_pair){all->row_numbers[offset], offset};
        few->count += all->row_numbers[offset] != VOLLEY_NO_ROW;
    }
    volley_sort_pairs(order, few->count);
    for (size_t i = 0; i < few->count; i++) {
        const cursor at = at_one_row(&all->columns, order[i].b, 0);
        few->rows[i] = (few_circle){read_column(at, COLUMN_X),
                                    read_column(at, COLUMN_Y),
                                    read_column(at, COLUMN_RADIUS),
                                    order[i].a,
                                    options & VOLLEY_BARE_ROWS ? 0 : read_column(at, COLUMN_MARGIN),
                                    item_of(all->columns.columns[COLUMN_LAYER], order[i].b),
                                    item_of(all->columns.columns[COLUMN_MASK], order[i].b),
                                    item_of(all->columns.columns[COLUMN_GROUP], order[i].b)};
    }
    few->rows[few->count] = (few_circle){.row = VOLLEY_NO_ROW};
}

OUT_OF_LINE bool volley_search_few(const volley_index *index, const batch_view *queries,
                                   size_t first, unsigned options, float furthest, void *out) {
    const query_loops *const loops = volley_query_loops[current_backend()];
    /* Listing the rows costs about what a search for one query in four of them does. */
    if (queries->kind != PARTICLE_KIND || index->all.columns.kind != PARTICLE_KIND ||
        index->row_count >
            smaller(loops->few_rows, GROUP_ROWS + 4 * smaller(queries->count, MOST_FEW_ROWS))) {
        return false;
    }
    few_circles few;
    list_few_circles(index, options, &few);
    few.furthest = furthest;
    few.is_plain = !((index->all.traits | batch_traits(queries)) & (HAS_MARGIN | HAS_FILTER)) &&
                   !(options & VOLLEY_SKIP_OWN_ROW);
    tile window;
    volley_tile_open(&window, queries);
    for (size_t done = 0, count = 0; done < queries->count; done += count) {
        count = tile_span(&window, queries->count - done, VOLLEY_MAX_ROWS);
        const size_t own_row = (options & VOLLEY_SKIP_OWN_ROW ? first : VOLLEY_MAX_ROWS) + done;
        loops->nearest_of_few(&few, tile_range(&window, done, count), count, (uint32_t)own_row,
                              (volley_impact *)out + done);
    }
    return true;
}
