/* Sorts rows into leaves, and moves those that escaped. */
#include "tracker/tree.h"

#include "batch/pick.h"
#include "index/fill.h"
#include "index/sample.h"

/* A row stays in its leaf while that is no more than this many times as large as when filled. */
#define MOST_STRETCH 1.5f

/* With more positions than this, all rows are sorted again. */
static size_t most_positions(size_t rows) { return rows + rows / 4 + 2 * (size_t)BLOCK_ROWS; }

static uint32_t *items_of_leaf(const fat_tree *own, size_t leaf) {
    return own->index.leaf_items + leaf * own->index.all.stride;
}

static uint32_t *numbers_in_leaf(const fat_tree *own, size_t leaf) {
    return items_of_leaf(own, leaf + 1) - GROUP_ROWS;
}

static leaf_bounds *bounds_in_leaf(const fat_tree *own, size_t leaf) {
    return (leaf_bounds *)(void *)numbers_in_leaf(own, leaf) - 1;
}

/* ---- Sorting ---- */

static bool open_sorter(const fat_tree *own, const tracked_rows *rows, const row_update *update,
                        sorter *sorting) {
    uint64_t size = 0;
    const uint64_t records_at = reserve(&size, rows->capacity + GROUP_ROWS, sizeof(record));
    const uint64_t spare_at = reserve(&size, rows->capacity + GROUP_ROWS, sizeof(record));
    const uint64_t pending_at = reserve(&size, rows->capacity / UNSORTED_ROWS + 1, sizeof(run));
    if (!volley_grow_buffer(update->scratch, update->allocator, size, 0)) {
        return false;
    }
    unsigned char *const memory = update->scratch->data;
    *sorting = (sorter){volley_index_loops[current_backend()]->build,
                        &own->index.curve,
                        own->weights,
                        (void *)(memory + records_at),
                        (void *)(memory + spare_at),
                        (void *)(memory + pending_at),
                        &rows->states.view};
    return true;
}

static record record_of_row(const tracked_rows *rows, size_t row) {
    const box bounds = rows->states.bounds[row];
    return (record){0.5f * (bounds.min_x + bounds.max_x), 0.5f * (bounds.min_y + bounds.max_y), 0,
                    (uint32_t)row};
}

typedef struct leaf_filling {
    fat_tree *tree;
    const tracked_rows *rows;
    const record *sorted; /* from first_leaf on */
    size_t first_leaf;
    slices positions; /* from the start of its block */
} leaf_filling;

static void fill_leaf(const leaf_filling *work, const tracker_loops *loops, size_t leaf) {
    fat_tree *const own = work->tree;
    const row_states *const states = &work->rows->states;
    const size_t count = smaller(own->index.row_count - leaf * GROUP_ROWS, GROUP_ROWS);
    const record *const sorted = work->sorted + (leaf - work->first_leaf) * GROUP_ROWS;
    uint32_t *restrict const numbers = numbers_in_leaf(own, leaf), *restrict const positions =
                                                                       own->positions;
    const box none = no_bounds();
    const void *boxes[GROUP_ROWS];
    size_t listed[GROUP_ROWS];
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        const uint32_t row = numbers[i] = sorted[i].row;
        listed[i] = row;
        boxes[i] = &states->fat[row];
        positions[row] = (uint32_t)(leaf * GROUP_ROWS + i);
    }
    for (size_t i = count; i < GROUP_ROWS; i++) {
        numbers[i] = VOLLEY_NO_ROW;
        boxes[i] = &none;
    }
    const uint32_t columns = own->index.all.columns.given;
    volley_pick_columns(&states->view, columns, listed, count,
                        &(column_space){items_of_leaf(own, leaf), GROUP_ROWS, columns});
    const box whole = loops->gather_bounds(boxes, bounds_in_leaf(own, leaf));
    set_child_bounds(&own->index.levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS, whole);
    own->sorted_sizes[leaf] = half_perimeter(whole);
}

static void fill_slice(size_t i, void *context) {
    const leaf_filling *const work = context;
    const tracker_loops *const loops = current_tracker_loops();
    const size_t origin = work->first_leaf - work->first_leaf % GROUP_ROWS;
    const size_t end = origin + leaf_count_of(slice_start(&work->positions, i + 1));
    size_t leaf = i > 0 ? origin + slice_start(&work->positions, i) / GROUP_ROWS : work->first_leaf;
    while (leaf < end) {
        const size_t first = leaf;
        do {
            fill_leaf(work, loops, leaf++);
        } while (leaf < end && leaf % GROUP_ROWS != 0);
        volley_sum_block(&work->tree->index, first);
    }
}

/* The leaves from one on become those of count records, at least one. */
static void sort_into_leaves(fat_tree *own, const tracked_rows *rows, const sorter *sorting,
                             size_t count, size_t first_leaf, const volley_workers *workers) {
    volley_sort_run(sorting, (run){0, (uint32_t)count, 0});
    own->index.row_count = first_leaf * GROUP_ROWS + count;
    leaf_filling work = {
        own, rows, sorting->records, first_leaf,
        slices_of(first_leaf % GROUP_ROWS * GROUP_ROWS + count, BLOCK_ROWS, workers)};
    run_tasks(workers, fill_slice, work.positions.count, &work);
    volley_raise_tree(&own->index, first_leaf / GROUP_ROWS);
}

static void lay_out_tree(fat_tree *own, size_t capacity, uint32_t columns, block_layout *block) {
    const size_t room = most_positions(capacity);
    own->index.leaf_items =
        next_array(block, leaf_count_of(room), stride_with(columns, true) * sizeof(uint32_t));
    own->index.positions = own->positions = next_array(block, capacity, sizeof(uint32_t));
    own->sorted_sizes = next_array(block, leaf_count_of(room), sizeof(float));
    node *const nodes = next_array(block, volley_node_count(room), sizeof(node));
    if (nodes != NULL) {
        volley_lay_out_levels(&own->index, nodes, room);
    }
}

static OUT_OF_LINE axis_weights weigh_records(const tracked_rows *rows, const sorter *sorting,
                                              size_t count) {
    enum { WEIGHED_RECORDS = 128 };
    record sample[WEIGHED_RECORDS];
    const size_t sampled = smaller(count, WEIGHED_RECORDS);
    for (uint32_t i = 0; i < sampled; i++) {
        sample[i] = sorting->records[scattered_place(i, count)];
    }
    return volley_weigh_axes(&rows->states.view, sample, sampled,
                             sorting->loops->extent(sample, sampled), count, rows->states.frame);
}

bool volley_sort_tree(fat_tree *own, const tracked_rows *rows, const row_update *update) {
    const batch_view *const view = &rows->states.view;
    const uint32_t columns = own->is_queried ? columns_with(view->kind, rows->traits)
                                             : columns_of_traits(rows->traits & HAS_FILTER);
    empty_index(&own->index);
    block_layout block = {0};
    lay_out_tree(own, rows->capacity, columns, &block);
    sorter sorting;
    if (!volley_grow_buffer(&own->memory, update->allocator, block.size, 0) ||
        !open_sorter(own, rows, update, &sorting)) {
        return false;
    }
    lay_out_tree(own, rows->capacity, columns, &(block_layout){own->memory.data, 0});
    volley_start_leaves(&own->index, view, columns, true, rows->states.frame);
    memset(own->positions, 0xff, rows->capacity * sizeof *own->positions);
    size_t count = 0;
    for (size_t row = 0, end = rows->count; row < end; row++) {
        sorting.records[count] = record_of_row(rows, row);
        count += is_live(rows, row);
    }
    own->index.position_count = rows->count;
    own->live_count = own->tail_start = own->latest_start = count;
    own->weights = sorting.weights = weigh_records(rows, &sorting, count);
    if (count > 0) {
        sort_into_leaves(own, rows, &sorting, count, 0, update->workers);
    }
    return true;
}

/* ---- Refitting ---- */

typedef struct leaf_writing {
    const fat_tree *tree;
    const tracked_rows *rows;
    slices words;
} leaf_writing;

/* The columns that changed, and their places in a leaf. */
typedef struct column_routes {
    size_t count, offsets[COLUMNS];
    const uint32_t *from[COLUMNS];
} column_routes;

/* Four rows go together, changed or not, so that their places stay in registers. */
static void write_word(const fat_tree *own, const column_routes *routes, size_t word,
                       uint64_t changed) {
    const uint32_t *const positions = own->positions;
    uint32_t *const items = own->index.leaf_items, nowhere[COLUMNS * GROUP_ROWS];
    const size_t stride = own->index.all.stride;
    for (size_t row = word * WORD_ROWS; changed != 0; row += 4, changed >>= 4) {
        if (changed % 16 == 0) {
            continue;
        }
        uint32_t *to[4];
        UNROLLED for (size_t i = 0; i < 4; i++) {
            const size_t position = positions[row + i];
            to[i] = position != VOLLEY_NO_ROW
                        ? items + position / GROUP_ROWS * stride + position % GROUP_ROWS
                        : nowhere;
        }
        UNROLLED_BY_1 for (size_t place = 0; place < routes->count; place++) {
            const uint32_t *const from = routes->from[place] + row;
            const uint32_t values[4] = {from[0], from[1], from[2], from[3]};
            const size_t offset = routes->offsets[place];
            UNROLLED for (size_t i = 0; i < 4; i++) { to[i][offset] = values[i]; }
        }
    }
}

static void write_slice(size_t i, void *context) {
    const leaf_writing *const work = context;
    const tracked_rows *const rows = work->rows;
    const uint32_t kept = work->tree->index.all.columns.given;
    column_routes routes = {0};
    FOR_COLUMNS (number, kept & rows->changed_columns) {
        routes.from[routes.count] = rows->states.columns[number];
        routes.offsets[routes.count++] = count_bits(kept & low_bits(number)) * GROUP_ROWS;
    }
    for (size_t at = slice_start(&work->words, i); at < slice_start(&work->words, i + 1); at++) {
        write_word(work->tree, &routes, rows->changed_words[at],
                   rows->states.changed[rows->changed_words[at]]);
    }
}

static void set_bounds_at(const fat_tree *own, size_t position, box fat) {
    leaf_bounds *const bounds = bounds_in_leaf(own, position / GROUP_ROWS);
    bounds->min_x[position % GROUP_ROWS] = fat.min_x;
    bounds->min_y[position % GROUP_ROWS] = fat.min_y;
    bounds->max_x[position % GROUP_ROWS] = fat.max_x;
    bounds->max_y[position % GROUP_ROWS] = fat.max_y;
}

/* Returns whether a row that has a position keeps it. */
static bool refit_row(fat_tree *own, const tracked_rows *rows, size_t row) {
    const size_t position = own->positions[row], leaf = position / GROUP_ROWS;
    const summary now = summary_of_row(rows, row);
    const box old = child_of(&own->index.levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds;
    if (is_live(rows, row) &&
        half_perimeter(join_bounds(old, now.bounds)) <= MOST_STRETCH * own->sorted_sizes[leaf]) {
        set_bounds_at(own, position, now.bounds);
        volley_stretch_leaf(&own->index, leaf, &now);
        return true;
    }
    set_bounds_at(own, position, no_bounds());
    own->positions[row] = numbers_in_leaf(own, leaf)[position % GROUP_ROWS] = VOLLEY_NO_ROW;
    own->live_count--;
    return false;
}

/* Rows join the last leaf. When that fills, the latest rows are sorted together, and when those are
 * many, the whole tail. This share makes the cost of the two about equal. */
static bool has_many_latest(const fat_tree *own, size_t end) {
    const uint64_t latest = (end - smaller(own->latest_start, end)) / 8;
    return latest * latest > end - smaller(own->tail_start, end) + WORD_ROWS;
}

/* The first count records have no positions yet. */
static void append_records(fat_tree *own, const tracked_rows *rows, const sorter *sorting,
                           size_t count, const volley_workers *workers) {
    const size_t end = own->index.row_count;
    const bool whole_tail = has_many_latest(own, end + count),
               fills = end % GROUP_ROWS + count >= GROUP_ROWS;
    const size_t start = whole_tail ? own->tail_start : fills ? own->latest_start : end;
    const size_t first_leaf = smaller(start, end) / GROUP_ROWS;
    for (size_t position = first_leaf * GROUP_ROWS; position < end; position++) {
        const uint32_t row = numbers_in_leaf(own, position / GROUP_ROWS)[position % GROUP_ROWS];
        if (row != VOLLEY_NO_ROW) {
            sorting->records[count++] = record_of_row(rows, row);
        }
    }
    sort_into_leaves(own, rows, sorting, count, first_leaf, workers);
    own->latest_start = whole_tail ? own->index.row_count : own->latest_start;
}

bool volley_refit_tree(fat_tree *own, const tracked_rows *rows, const row_update *update) {
    sorter sorting;
    if (!open_sorter(own, rows, update, &sorting)) {
        return false;
    }
    own->index.position_count = rows->count;
    own->index.all.frame = rows->states.frame;
    note_atlas_changes(&own->index.all); /* the rows that those concern are among the changed */
    size_t count = 0;
    FOR_ROWS (row, rows, rows->states.escaped) {
        const bool stays =
            own->positions[row] != VOLLEY_NO_ROW && refit_row(own, rows, (size_t)row);
        if (!stays && is_live(rows, (size_t)row)) {
            sorting.records[count++] = record_of_row(rows, (size_t)row);
        }
    }
    own->live_count += count;
    if (own->index.row_count + count > most_positions(own->live_count)) {
        return volley_sort_tree(own, rows, update);
    }
    /* Only now, so that a hole keeps numbers that are valid, as queries take for granted. */
    if (own->index.all.columns.given & rows->changed_columns) {
        leaf_writing work = {own, rows, slices_of_words(rows->word_count, update->workers)};
        run_tasks(update->workers, write_slice, work.words.count, &work);
    }
    if (count > 0) {
        append_records(own, rows, &sorting, count, update->workers);
    }
    return true;
}
