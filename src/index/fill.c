/* Fills the leaves and sums them up, level by level. */
#include "index/fill.h"

#include "batch/pick.h"
#include "index/copies.h"
#include "index/sample.h"

/* There is always a level above the blocks, which holds their bounds. */
size_t volley_node_count(size_t rows) {
    size_t level = block_count_of(rows), total = level;
    do {
        level = divide_up(level, GROUP_ROWS);
        total += level;
    } while (level > 1);
    return total;
}

void volley_lay_out_levels(volley_index *index, node *nodes, size_t rows) {
    size_t count = block_count_of(rows);
    index->levels[0] = nodes;
    for (size_t level = 1; level == 1 || count > 1; level++) {
        index->levels[level] = index->levels[level - 1] + count;
        count = divide_up(count, GROUP_ROWS);
    }
}

void volley_start_leaves(volley_index *index, const batch_view *batch, uint32_t columns,
                         bool has_bounds, drift frame) {
    leaves *const all = &index->all;
    const uint32_t *next = index->leaf_items;
    all->columns = volley_neutral_view;
    start_view(&all->columns, batch, columns);
    FOR_COLUMNS (number, columns) {
        set_column(&all->columns, number, next, 0);
        next += GROUP_ROWS;
    }
    all->blocks = index->levels[0];
    all->stride = stride_with(columns, has_bounds);
    all->row_numbers = index->leaf_items + all->stride - GROUP_ROWS;
    all->traits = traits_of_columns(columns);
    all->has_bounds = has_bounds;
    all->has_copies = false;
    all->frame = frame;
    note_atlas_changes(all);
}

static void set_filter(node *parent, size_t child, const summary *totals) {
    parent->layer[child] = totals->layer;
    parent->mask[child] = totals->mask;
    parent->group[child] = totals->group;
}

static void set_child(node *parent, size_t child, summary totals) {
    set_child_bounds(parent, child, totals.bounds);
    set_filter(parent, child, &totals);
}

static void clear_children(node *parent, size_t first) {
    for (size_t child = first; child < GROUP_ROWS; child++) {
        set_child(parent, child, (summary){no_bounds(), 0, 0, 0});
    }
}

static summary join_filters(const uint32_t *layers, const uint32_t *masks, const uint32_t *groups,
                            size_t count) {
    summary all = {no_bounds(), 0, 0, groups[0]};
    for (size_t i = 0; i < count; i++) {
        all.layer |= layers[i];
        all.mask |= masks[i];
        all.group = groups[i] == all.group ? all.group : 0;
    }
    return all;
}

static summary sum_up(const node *parent, size_t child_count) {
    summary all = join_filters(parent->layer, parent->mask, parent->group, child_count);
    for (size_t i = 0; i < child_count; i++) {
        all.bounds = join_bounds(all.bounds, child_of(parent, i).bounds);
    }
    return all;
}

static size_t rows_in_block(const volley_index *index, size_t block) {
    return smaller(index->row_count - block * BLOCK_ROWS, BLOCK_ROWS);
}

static uint32_t *first_leaf_of(const volley_index *index, size_t block) {
    return index->leaf_items + block * GROUP_ROWS * index->all.stride;
}

/* The copies that fill up the last leaf bear no row's number. */
static void gather_columns(const volley_index *index, const batch_view *batch, uint32_t wanted,
                           size_t block) {
    const size_t rows = rows_in_block(index, block), stride = index->all.stride;
    const uint32_t columns = index->all.columns.given;
    uint32_t *leaf = first_leaf_of(index, block);
    for (size_t first = 0; (wanted & columns) != 0 && first < rows;
         first += GROUP_ROWS, leaf += stride) {
        size_t listed[GROUP_ROWS];
        for (size_t i = 0; i < GROUP_ROWS; i++) {
            listed[i] = leaf[stride - GROUP_ROWS + i];
        }
        volley_pick_columns(batch, wanted, listed, smaller(rows - first, GROUP_ROWS),
                            &(column_space){leaf, GROUP_ROWS, columns});
    }
    uint32_t *const last_numbers =
        first_leaf_of(index, block) + leaf_count_of(rows) * stride - GROUP_ROWS;
    for (size_t i = rows % GROUP_ROWS; i % GROUP_ROWS != 0; i++) {
        last_numbers[i] = VOLLEY_NO_ROW;
    }
}

void volley_sum_block(volley_index *index, size_t first_leaf) {
    const leaves *const all = &index->all;
    const size_t block = first_leaf / GROUP_ROWS,
                 leaf_count = leaf_count_of(rows_in_block(index, block));
    node *const parent = &index->levels[0][block];
    for (size_t leaf = first_leaf % GROUP_ROWS; leaf < leaf_count; leaf++) {
        summary joined = {no_bounds(), UINT32_MAX, UINT32_MAX, 0};
        if (all->traits & HAS_FILTER) {
            const size_t row = (block * GROUP_ROWS + leaf) * all->stride;
            joined = join_filters(leaf_column(all, COLUMN_LAYER) + row,
                                  leaf_column(all, COLUMN_MASK) + row,
                                  leaf_column(all, COLUMN_GROUP) + row, GROUP_ROWS);
        }
        set_filter(parent, leaf, &joined);
    }
    clear_children(parent, leaf_count);
    set_child(&index->levels[1][block / GROUP_ROWS], block % GROUP_ROWS,
              sum_up(parent, leaf_count));
}

void volley_stretch_leaf(volley_index *index, size_t leaf, const summary *row) {
    for (size_t level = 0, child = leaf; level < index->level_count; level++, child /= GROUP_ROWS) {
        node *const parent = &index->levels[level][child / GROUP_ROWS];
        const summary old = child_of(parent, child % GROUP_ROWS);
        set_child(parent, child % GROUP_ROWS,
                  (summary){join_bounds(old.bounds, row->bounds), old.layer | row->layer,
                            old.mask | row->mask, old.group == row->group ? old.group : 0});
    }
}

/* The columns that travel with a record. It has a row's middle, which is not every kind's position.
 */
static uint32_t columns_in_records(volley_kind kind) {
    const kind_facts facts = facts_of(kind);
    return 1U << lowest_bit(facts.columns - POSITION_COLUMNS) |
           (facts.centred ? POSITION_COLUMNS : 0U);
}

void volley_fill_block(volley_index *index, const batch_view *batch, const sorter *sort,
                       size_t block) {
    const size_t rows = rows_in_block(index, block);
    record *const sorted = sort->records + block * BLOCK_ROWS;
    for (size_t row = rows; row % GROUP_ROWS != 0; row++) {
        sorted[row] = sorted[row - 1];
    }
    sort->loops->unpack(sorted, leaf_count_of(rows), index->all.stride,
                        first_leaf_of(index, block));
    gather_columns(index, batch, ~columns_in_records(batch->kind), block);
    sort->loops->bound(&index->all, index->leaf_items, block * GROUP_ROWS, leaf_count_of(rows),
                       &index->levels[0][block]);
    volley_sum_block(index, block * GROUP_ROWS);
    volley_mark_copies(index, block, leaf_count_of(rows));
}

static float typical_leaf_size(const volley_index *index) {
    enum { SIZED_LEAVES = 7 };
    const size_t leaf_count = leaf_count_of(index->row_count),
                 count = smaller(leaf_count, SIZED_LEAVES);
    float sizes[SIZED_LEAVES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const size_t leaf = scattered_place(i, leaf_count);
        sizes[i] = half_perimeter(
            child_of(&index->levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds);
    }
    return volley_median(sizes, count);
}

void volley_raise_tree(volley_index *index, size_t first_block) {
    index->leaf_size = typical_leaf_size(index);
    size_t children = block_count_of(index->row_count), first = first_block;
    for (size_t level = 1;; level++) {
        node *const nodes = index->levels[level];
        const size_t count = divide_up(children, GROUP_ROWS);
        clear_children(&nodes[count - 1], children - (count - 1) * GROUP_ROWS);
        if (count == 1) {
            index->level_count = level + 1;
            return;
        }
        /* A new level has none of its children yet. */
        first = level + 1 < index->level_count ? first / GROUP_ROWS : 0;
        for (size_t i = first; i < count; i++) {
            set_child(&index->levels[level + 1][i / GROUP_ROWS], i % GROUP_ROWS,
                      sum_up(&nodes[i], smaller(children - i * GROUP_ROWS, GROUP_ROWS)));
        }
        children = count;
    }
}
