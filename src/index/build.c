/* Creates and builds an index. Each stage is a set of tasks that write apart from each other, and
 * whose number depends on the rows alone, so threads cannot change the result. */
#include "base/allocation.h"
#include "base/tasks.h"
#include "batch/tile.h"
#include "index/copies.h"
#include "index/fill.h"
#include "index/sample.h"
#include "index/stacks.h"

enum {
    MOST_CHUNKS = 16, /* of the input: the more, the more cache lines of a bucket they share */
    MOST_SHARES = 32, /* of the buckets */
    SAMPLES = TILE_ROWS,
    BUCKET_ROWS = 400 /* the first partition leaves about this many together: they sort in cache */
};

typedef struct builder {
    volley_index *index;
    const batch_view *batch;
    unsigned traits;
    drift frame;
    sorter sort;           /* spare is NULL where the leaves serve */
    uint32_t *records_end; /* a group past the last that the sort may use */
    size_t chunk_count, chunk_rows;
    partition first_pass;
    uint32_t *tables; /* for each chunk, a table of cells and then one for the rows left out */
    size_t share_count, share_rows;
    struct share {
        uint32_t position, row; /* of its first bucket; the next share's mark its end */
    } shares[MOST_SHARES + 1];
} builder;

volley_index *volley_index_create(const volley_allocator *allocator) {
    volley_allocator adopted;
    volley_index *const index = volley_adopt_allocator(allocator, &adopted)
                                    ? volley_allocate(&adopted, sizeof *index)
                                    : NULL;
    if (index != NULL) {
        *index = (volley_index){.allocator = adopted};
        volley_trace_curve(&index->curve);
    }
    return index;
}

void volley_index_destroy(volley_index *index) {
    if (index != NULL) {
        const volley_allocator allocator = index->allocator;
        volley_release(&allocator, index->memory, index->memory_size);
        volley_release(&allocator, index, sizeof *index);
    }
}

/* Whole cache lines, since neighbouring tables are written by different threads. */
static size_t table_step_of(const partition *pass) { return table_size_of(pass) + GROUP_ROWS; }

static bool find_memory(builder *build, unsigned possible_traits) {
    volley_index *const index = build->index;
    const size_t rows = build->batch->count, leaf_count = leaf_count_of(rows);
    /* Whether this frame's rows move or coincide must not change the memory that they need. */
    const size_t stride = leaf_stride(build->batch->kind, possible_traits);
    const partition finest =
        volley_fit_grid((box){0, 0, 1, 1}, (axis_weights){1, 1}, rows, BUCKET_ROWS, 0);
    uint64_t size = 0;
    const uint64_t leaves_at = reserve(&size, leaf_count, stride * sizeof(float));
    const uint64_t records_at = reserve(&size, leaf_count + 1, GROUP_ROWS * sizeof(record));
    const uint64_t nodes_at = reserve(&size, volley_node_count(rows), sizeof(node));
    const uint64_t pending_at = reserve(&size, rows / UNSORTED_ROWS + 1, sizeof(run));
    const uint64_t tables_at =
        reserve(&size, build->chunk_count, table_step_of(&finest) * sizeof(uint32_t));
    if (size > index->memory_size) {
        /* A little to spare, so that a slowly growing scene does not allocate every frame. */
        const uint64_t roomy = size + UINT64_C(2) * rows;
        volley_release(&index->allocator, index->memory, index->memory_size);
        index->memory = volley_allocate(&index->allocator, roomy);
        index->memory_size = index->memory != NULL ? roomy : 0;
        if (index->memory == NULL) {
            return false;
        }
    }
    /* Leaves that hold nothing but records are sorted where they lie, and leave most of the other
     * array untouched. Larger ones are their own scratch until they are filled. */
    const bool in_place = leaf_stride(build->batch->kind, build->traits) * sizeof(float) ==
                          GROUP_ROWS * sizeof(record);
    index->leaf_items = (void *)(index->memory + leaves_at);
    build->records_end = (void *)(index->memory + nodes_at);
    build->sort.records = (void *)(index->memory + (in_place ? leaves_at : records_at));
    build->sort.spare = in_place ? (void *)(index->memory + records_at) : NULL;
    build->sort.pending = (void *)(index->memory + pending_at);
    build->tables = (void *)(index->memory + tables_at);
    volley_lay_out_levels(index, (void *)(index->memory + nodes_at), rows);
    return true;
}

static uint32_t *table_of(const builder *build, size_t chunk) {
    return build->tables + chunk * table_step_of(&build->first_pass);
}

/* The first grid is fitted to a sample, which saves a pass and overlooks a few far rows. */
static OUT_OF_LINE void fit_first_grid(builder *build) {
    tile rows;
    volley_tile_open(&rows, build->batch);
    const size_t count = smaller(build->batch->count, rows.capacity);
    size_t picks[SAMPLES] = {0};
    uint32_t left_out[SAMPLES];
    for (uint32_t i = 0; i < count; i++) {
        picks[i] = scattered_place(i, build->batch->count);
    }
    record records[SAMPLES];
    const grid one_cell = {0};
    const batch_view *const sample = tile_pick(&rows, picks, count);
    build->sort.loops->classify(sample, build->traits, count, 0, &one_cell, 1, left_out, records);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        records[kept] = records[i];
        kept += left_out[i] == 0;
    }
    const box extent = build->sort.loops->extent(records, kept);
    build->sort.weights =
        volley_weigh_axes(sample, records, kept, extent, build->batch->count, build->frame);
    /* A stack stays one bucket, so that it is parted by its filters only once. */
    const bool stacked = (build->traits & HAS_FILTER) &&
                         volley_stack_depth(sample, records, kept, extent, build->batch->count) > 0;
    build->first_pass = volley_fit_grid(stacked ? (box){0} : extent, build->sort.weights,
                                        build->batch->count, BUCKET_ROWS, 0);
}

/* Counts a chunk's rows by cell, or moves them to their places. Reading the caller's columns twice
 * costs less than keeping a copy. */
static void pass_over_chunk(const builder *build, size_t chunk, bool moving) {
    const size_t end = smaller((chunk + 1) * build->chunk_rows, build->batch->count);
    uint32_t *const table = table_of(build, chunk);
    tile rows;
    volley_tile_open(&rows, build->batch);
    for (size_t first = chunk * build->chunk_rows, count = 0; first < end; first += count) {
        uint32_t cells[BLOCK_ROWS];
        record records[BLOCK_ROWS];
        count = tile_span(&rows, end - first, BLOCK_ROWS);
        build->sort.loops->classify(tile_range(&rows, first, count), build->traits, count,
                                    (uint32_t)first, &build->first_pass.over,
                                    (uint32_t)table_size_of(&build->first_pass), cells,
                                    moving ? records : NULL);
        tally_or_scatter(cells, moving ? records : NULL, count, table, build->sort.records);
    }
}

static void count_chunk(size_t i, void *context) {
    const builder *const build = context;
    memset(table_of(build, i), 0, table_step_of(&build->first_pass) * sizeof(uint32_t));
    pass_over_chunk(build, i, false);
}

static void scatter_chunk(size_t i, void *context) { pass_over_chunk(context, i, true); }

/* Turns a cell's counts into places, chunk by chunk from next on, and returns where it ends. */
static uint32_t plan_cell(const builder *build, size_t cell, uint32_t next) {
    for (size_t i = 0; i < build->chunk_count; i++) {
        const uint32_t count = table_of(build, i)[cell];
        table_of(build, i)[cell] = next;
        next += count;
    }
    return next;
}

/* The cells follow the curve, and the rows left out go past the end. Returns how many rows stay. */
static size_t plan_buckets(builder *build) {
    const size_t cells = cell_count_of(&build->first_pass);
    uint32_t next = 0;
    for (uint32_t position = 0; position < cells; position++) {
        if (next >= build->share_count * build->share_rows && next < build->batch->count) {
            build->shares[build->share_count++] = (struct share){position, next};
        }
        next = plan_cell(build, build->index->curve.cells[position], next);
    }
    build->shares[build->share_count] = (struct share){(uint32_t)cells, next};
    plan_cell(build, table_size_of(&build->first_pass), next);
    return next;
}

/* Their numbers move to the far end of the records, where neither the sort nor a leaf reaches. */
static void list_left_out(const builder *build) {
    volley_index *const index = build->index;
    index->left_out_count = build->batch->count - index->row_count;
    uint32_t *const numbers = build->records_end - index->left_out_count;
    for (size_t i = index->left_out_count; i-- > 0;) {
        numbers[i] = build->sort.records[index->row_count + i].row;
    }
    index->left_out = numbers;
}

/* Scratch for a bucket from row first on, which no other share uses and no filled leaf lies in. */
static record *spare_for(const builder *build, const struct share *share, size_t first) {
    const size_t row_items = build->index->all.stride / GROUP_ROWS;
    /* Sorting in place, each share keeps to one spot, which so stays in cache. */
    return build->sort.spare != NULL ? build->sort.spare + share->row
                                     : (void *)(build->index->leaf_items + first * row_items);
}

/* Sorts a share's buckets, and fills each block that lies within it while that is in cache. After
 * the scatter, the last chunk's places are the buckets' ends. */
static void finish_share(size_t i, void *context) {
    const builder *const build = context;
    const uint32_t *const ends = table_of(build, build->chunk_count - 1);
    const struct share *const share = &build->shares[i];
    sorter task = build->sort;
    task.pending += share->row / UNSORTED_ROWS;
    size_t block = block_count_of(share->row);
    for (uint32_t position = share->position, first = share->row; position < share[1].position;
         position++) {
        const uint32_t end = ends[build->index->curve.cells[position]];
        task.spare = spare_for(build, share, first);
        volley_sort_run(&task,
                        (run){first, end - first, volley_turn_in(&build->first_pass, position)});
        for (; block < end / BLOCK_ROWS; block++) {
            volley_fill_block(build->index, build->batch, &task, block);
        }
        first = end;
    }
}

/* Fills the blocks in which a share ends. */
static void fill_seams(const builder *build) {
    size_t next_block = 0;
    for (size_t i = 1; i <= build->share_count; i++) {
        const size_t row = build->shares[i].row;
        if (row % BLOCK_ROWS != 0 && row / BLOCK_ROWS >= next_block) {
            volley_fill_block(build->index, build->batch, &build->sort, row / BLOCK_ROWS);
            next_block = block_count_of(row);
        }
    }
}

bool volley_build_index(volley_index *index, const batch_view *batch,
                        const volley_workers *workers) {
    empty_index(index);
    if (batch->count == 0) {
        return true;
    }
    builder build = {.index = index, .batch = batch};
    build.traits = volley_traits_in_use(batch);
    build.sort.loops = volley_index_loops[current_backend()]->build;
    build.sort.curve = &index->curve;
    build.sort.rows = batch;
    if (build.traits & HAS_MOTION) {
        build.frame = volley_choose_frame(batch, (drift){0, 0});
    }
    const size_t wanted_chunks = tasks_for(batch->count, MOST_CHUNKS);
    build.chunk_rows = divide_up(batch->count, wanted_chunks * WORD_ROWS) * WORD_ROWS;
    build.chunk_count = divide_up(batch->count, build.chunk_rows);
    build.share_rows = divide_up(batch->count, tasks_for(batch->count, MOST_SHARES));
    if (!find_memory(&build, batch_traits(batch))) {
        return false;
    }

    fit_first_grid(&build);
    run_tasks(workers, count_chunk, build.chunk_count, &build);
    index->row_count = plan_buckets(&build);
    run_tasks(workers, scatter_chunk, build.chunk_count, &build);
    list_left_out(&build);
    if (index->row_count == 0) {
        return true;
    }
    volley_start_leaves(index, batch, columns_with(batch->kind, build.traits),
                        keeps_bounds(batch->kind), build.frame);
    run_tasks(workers, finish_share, build.share_count, &build);
    fill_seams(&build);
    volley_raise_tree(index, 0);
    volley_count_copies(index);
    return true;
}

volley_status volley_index_build(volley_index *index, const volley_batch *batch,
                                 const volley_workers *workers) {
    if (index == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    batch_view rows;
    const volley_status status =
        are_workers(workers) ? view_whole_batch(batch, &rows) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        empty_index(index);
        return status;
    }
    return volley_build_index(index, &rows, workers) ? VOLLEY_OK : VOLLEY_NO_MEMORY;
}
