/* Fills the leaves and sums them up, level by level. */
#include "index/fill.h"

#include "batch/pick.h"

/* There is always a level above the blocks, which holds their bounds. */
size_t volley_node_count(size_t rows) {
    size_t level = block_count_of(rows), total = level;
    do {
        level = divide_up(level, GROUP_ROWS);
        total += level;
    } while (level > 1);
    return total;
}

void volley_start_leaves(volley_index *index, const batch_view *batch, unsigned traits) {
    const volley_kind kind = batch->kind;
    leaves *const all = &index->all;
    const uint32_t *next = index->leaf_items;
    all->columns = volley_neutral_view;
    start_view(&all->columns, batch, columns_with(kind, traits));
    FOR_COLUMNS (number, columns_with(kind, traits)) {
        set_column(&all->columns, number, next, 0);
        next += GROUP_ROWS;
    }
    all->blocks = index->levels[0];
    all->stride = leaf_stride(kind, traits);
    all->row_numbers = index->leaf_items + all->stride - GROUP_ROWS;
    all->traits = traits & (HAS_EXTRAS | HAS_FILTER);
    note_atlas_changes(all);
    index->levels[1] = index->levels[0] + block_count_of(index->row_count);
}

static box no_bounds(void) { return (box){FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX}; }

static box join_bounds(box a, box b) {
    return (box){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_y < b.min_y ? a.min_y : b.min_y,
                 a.max_x > b.max_x ? a.max_x : b.max_x, a.max_y > b.max_y ? a.max_y : b.max_y};
}

static void set_filter(node *parent, size_t child, const summary *totals) {
    parent->layer[child] = totals->layer;
    parent->mask[child] = totals->mask;
    parent->group[child] = totals->group;
}

static void set_child(node *parent, size_t child, summary totals) {
    parent->min_x[child] = totals.bounds.min_x;
    parent->min_y[child] = totals.bounds.min_y;
    parent->max_x[child] = totals.bounds.max_x;
    parent->max_y[child] = totals.bounds.max_y;
    set_filter(parent, child, &totals);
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

void volley_refill_block(volley_index *index, const batch_view *batch, uint32_t columns,
                         const build_loops *loops, size_t block) {
    const leaves *const all = &index->all;
    const size_t first = block * GROUP_ROWS,
                 leaf_count = leaf_count_of(rows_in_block(index, block));
    gather_columns(index, batch, columns, block);
    node *const parent = &index->levels[0][block];
    loops->bound(all, index->leaf_items, first, leaf_count, parent);
    for (size_t leaf = 0; leaf < GROUP_ROWS; leaf++) {
        const uint32_t bits = leaf < leaf_count ? UINT32_MAX : 0;
        summary joined = {no_bounds(), bits, bits, 0};
        if (leaf < leaf_count && (all->traits & HAS_FILTER)) {
            const size_t row = (first + leaf) * all->stride;
            joined = join_filters(leaf_column(all, COLUMN_LAYER) + row,
                                  leaf_column(all, COLUMN_MASK) + row,
                                  leaf_column(all, COLUMN_GROUP) + row, GROUP_ROWS);
        }
        set_filter(parent, leaf, &joined);
    }
    set_child(&index->levels[1][block / GROUP_ROWS], block % GROUP_ROWS,
              sum_up(parent, leaf_count));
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
    volley_refill_block(index, batch, ~columns_in_records(batch->kind), sort->loops, block);
}

void volley_raise_tree(volley_index *index) {
    size_t children = block_count_of(index->row_count);
    for (size_t level = 1;; level++) {
        node *const nodes = index->levels[level];
        const size_t count = divide_up(children, GROUP_ROWS);
        for (size_t child = children; child % GROUP_ROWS != 0; child++) {
            set_child(&nodes[count - 1], child % GROUP_ROWS, (summary){no_bounds(), 0, 0, 0});
        }
        if (count == 1) {
            index->level_count = level + 1;
            return;
        }
        index->levels[level + 1] = nodes + count;
        for (size_t i = 0; i < count; i++) {
            set_child(&index->levels[level + 1][i / GROUP_ROWS], i % GROUP_ROWS,
                      sum_up(&nodes[i], smaller(children - i * GROUP_ROWS, GROUP_ROWS)));
        }
        children = count;
    }
}
