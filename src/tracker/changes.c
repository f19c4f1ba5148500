/* Compares a batch with the last one. */
#include "tracker/changes.h"

#include "batch/tile.h"

/* An array of a block that is being laid out. Without a block, only its size is counted. */
static void *next_array(unsigned char *block, uint64_t *size, size_t count, size_t item_size) {
    const uint64_t offset = reserve(size, count, item_size);
    return block != NULL ? block + offset : NULL;
}

static uint64_t lay_out_states(row_history *own, unsigned char *block) {
    row_states *const states = &own->states;
    const size_t capacity = own->capacity;
    uint64_t size = 0;
    *states = (row_states){.bounds = next_array(block, &size, capacity, sizeof(tight_bounds))};
    if (has_column(own->given, COLUMN_GEOMETRY)) {
        states->records = next_array(block, &size, capacity, sizeof(placed_record));
    }
    FOR_COLUMNS (number, own->given) {
        states->columns[number] = next_array(block, &size, capacity, sizeof(uint32_t));
    }
    float **const floats[] = {&states->travel, &states->allowance,      &states->fat_x,
                              &states->fat_y,  &states->fat_half_width, &states->fat_half_height};
    for (size_t i = 0; i < sizeof floats / sizeof *floats; i++) {
        *floats[i] = next_array(block, &size, capacity, sizeof(float));
    }
    states->live = next_array(block, &size, capacity / WORD_ROWS, sizeof(uint64_t));
    states->changed = next_array(block, &size, capacity / WORD_ROWS, sizeof(uint64_t));
    states->escaped = next_array(block, &size, capacity / WORD_ROWS, sizeof(uint64_t));
    return size;
}

static bool restart_history(row_history *own, const row_update *rows) {
    const size_t count = rows->view.count;
    /* An odd number of words, so that the arrays do not share cache sets. */
    const size_t roomy = (VOLLEY_WORDS(count + count / 8) | 1) * WORD_ROWS;
    own->count = 0;
    own->capacity = count <= own->capacity ? smaller(own->capacity, roomy) : roomy;
    own->kind = rows->view.kind;
    own->given = rows->view.given;
    own->kinds = rows->view.kinds;
    const uint64_t size = lay_out_states(own, NULL);
    if (!volley_grow_buffer(&own->memory, rows->allocator, size, 0)) {
        return false;
    }
    lay_out_states(own, memset(own->memory.data, 0, (size_t)size));
    return true;
}

/* Makes a row seem to have come from infinitely far: its old x becomes a NaN unlike its new x. */
static void forget_row(const row_history *own, const batch_view *batch, size_t row) {
    const column x = batch->columns[COLUMN_X];
    own->states.columns[COLUMN_X][row] = ~read_item(x.data + row * step_of(x)) | 0x7fc00000U;
}

static bool has_same_atlas(const row_history *own, const volley_atlas *atlas) {
    return atlas == NULL ||
           ((uintptr_t)atlas == own->atlas_address && atlas->serial == own->atlas_serial);
}

/* A geometry that was removed or added changes the rows that bear its number. */
static void follow_atlas(row_history *own, const batch_view *batch) {
    const volley_atlas *const atlas = batch->atlas;
    const column numbers = batch->columns[COLUMN_GEOMETRY];
    const size_t known =
        atlas->changes != own->atlas_changes ? smaller(own->count, batch->count) : 0;
    for (size_t row = 0; row < known; row++) {
        const uint32_t geometry = read_item(numbers.data + row * step_of(numbers));
        if (entry_of(atlas, geometry)->generation > own->atlas_changes) {
            forget_row(own, batch, row);
        }
    }
    own->atlas_address = (uintptr_t)atlas;
    own->atlas_serial = atlas->serial;
    own->atlas_changes = atlas->changes;
}

typedef struct comparison {
    const row_states *states;
    const batch_view *batch;
    const tracker_loops *loops;
    slices rows;
    change_counts counts[MOST_TASKS];
} comparison;

static void compare_slice(size_t i, void *context) {
    comparison *const own = context;
    const size_t end = slice_start(&own->rows, i + 1);
    change_counts counts = {0};
    tile rows;
    volley_tile_open(&rows, own->batch);
    for (size_t first = slice_start(&own->rows, i), count = 0; first < end; first += count) {
        count = tile_span(&rows, end - first, TASK_ITEMS);
        own->loops->compare(tile_range(&rows, first, count), first, count, own->states, &counts);
    }
    own->counts[i] = counts;
}

bool volley_find_changes(row_history *own, row_update *rows) {
    const batch_view *const batch = &rows->view;
    own->restarted = own->count == 0 || batch->count > own->capacity || batch->kind != own->kind ||
                     batch->given != own->given || batch->kinds != own->kinds ||
                     !has_same_atlas(own, batch->atlas);
    if (own->restarted && !restart_history(own, rows)) {
        return false;
    }
    for (size_t row = own->count; row < batch->count; row++) {
        forget_row(own, batch, row);
    }
    if (batch->atlas != NULL) {
        follow_atlas(own, batch);
    }
    comparison work = {.states = &own->states,
                       .batch = batch,
                       .loops = volley_tracker_loops[current_backend()],
                       .rows = slices_of(batch->count, WORD_ROWS, rows->workers)};
    run_tasks(rows->workers, compare_slice, work.rows.count, &work);

    rows->changed = own->states.changed;
    rows->old_count = own->count;
    rows->came_or_went = batch->count != own->count;
    rows->changed_count = rows->changed_columns = 0;
    own->fast_count = 0;
    own->count = batch->count;
    for (size_t i = 0; i < work.rows.count; i++) {
        rows->changed_count += work.counts[i].rows;
        rows->changed_columns |= work.counts[i].columns;
        rows->came_or_went |= work.counts[i].came_or_went;
        own->fast_count += work.counts[i].fast;
    }
    return true;
}
