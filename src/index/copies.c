/* Finds the heaps of identical rows in a new index. */
#include "index/copies.h"

/* Whether a leaf's rows all repeat the row at an offset, under ascending numbers. They may move
 * differently, which only a cast has to mind. */
static bool repeats_row(const leaves *all, size_t leaf, size_t model) {
    const size_t first = leaf * all->stride;
    FOR_COLUMNS (number, all->columns.given & ~(uint32_t)(MOTION_COLUMNS | TURN_COLUMNS)) {
        const uint32_t *const items = leaf_column(all, number);
        for (size_t i = GROUP_ROWS; i-- > 0;) {
            if (items[first + i] != items[model]) {
                return false;
            }
        }
    }
    bool ascends = all->row_numbers[model] <= all->row_numbers[first];
    for (size_t i = 1; i < GROUP_ROWS; i++) {
        ascends &= all->row_numbers[first + i - 1] <= all->row_numbers[first + i];
    }
    return ascends;
}

void volley_mark_copies(volley_index *index, size_t block, size_t leaf_count) {
    const leaves *const all = &index->all;
    uint32_t *const marks = index->levels[0][block].copies, any_marked = 0;
    memset(marks, 0, GROUP_ROWS * sizeof *marks);
    for (size_t i = 0, leaf = block * GROUP_ROWS; i < leaf_count; i++, leaf++) {
        const uint32_t *const x = leaf_column(all, COLUMN_X) + leaf * all->stride;
        if (UNLIKELY(x[0] == x[GROUP_ROWS - 1])) {
            any_marked |= marks[i] = repeats_row(all, leaf, leaf * all->stride);
        }
    }
    index->levels[1][block / GROUP_ROWS].copies[block % GROUP_ROWS] = any_marked;
}

static uint32_t *copies_of(const volley_index *index, size_t level, size_t child) {
    return &index->levels[level][child / GROUP_ROWS].copies[child % GROUP_ROWS];
}

static void count_leaves(const volley_index *index) {
    const leaves *const all = &index->all;
    uint32_t before = 0;
    for (size_t leaf = 0; leaf < leaf_count_of(index->row_count); leaf++) {
        uint32_t *const own = copies_of(index, 0, leaf);
        const uint32_t marked = *own;
        const bool goes_on = marked && before > 0 &&
                             repeats_row(all, leaf, (leaf - 1) * all->stride + GROUP_ROWS - 1);
        *own = goes_on ? before : 0;
        before = *own + marked;
    }
}

void volley_count_copies(volley_index *index) {
    for (size_t block = 0; block < block_count_of(index->row_count); block++) {
        index->all.has_copies |= *copies_of(index, 1, block) != 0;
    }
    if (!index->all.has_copies) {
        return;
    }
    count_leaves(index);
    size_t children = leaf_count_of(index->row_count);
    for (size_t level = 1; level < index->level_count; level++) {
        const size_t parents = divide_up(children, GROUP_ROWS);
        memset(index->levels[level][(parents - 1) / GROUP_ROWS].copies, 0,
               sizeof(uint32_t[GROUP_ROWS]));
        for (size_t child = 0; child < children; child++) {
            uint32_t *const least = copies_of(index, level, child / GROUP_ROWS);
            const uint32_t own = *copies_of(index, level - 1, child);
            *least = child % GROUP_ROWS == 0 || own < *least ? own : *least;
        }
        children = parents;
    }
}
