/* Compares a batch with the last one, and keeps its rows placed. */
#include "tracker/rows.h"

#include "batch/tile.h"
#include "index/sample.h"

/* ---- Layout ---- */

/* The x of a row that is not there: a NaN. */
#define ABSENT_X UINT32_MAX

static void lay_out_rows(tracked_rows *own, const batch_view *batch, block_layout *block) {
    row_states *const states = &own->states;
    const size_t capacity = own->capacity, words = capacity / WORD_ROWS;
    states->view = volley_neutral_view;
    start_view(&states->view, batch, batch->given);
    FOR_COLUMNS (number, batch->given) {
        states->columns[number] = next_array(block, capacity, sizeof(uint32_t));
        set_column(&states->view, number, states->columns[number], 0);
    }
    states->records = next_array(block, capacity, sizeof(placed_record));
    states->keys = next_array(block, capacity, sizeof(uint32_t));
    states->corners = batch->atlas != NULL ? next_array(block, capacity, sizeof(void *)) : NULL;
    states->bounds = next_array(block, capacity, sizeof(box));
    states->fat = next_array(block, capacity, sizeof(box));
    states->step_x = next_array(block, capacity, sizeof(float));
    states->step_y = next_array(block, capacity, sizeof(float));
    states->changed = next_array(block, words, sizeof(uint64_t));
    states->escaped = next_array(block, words, sizeof(uint64_t));
    states->unrepaired = next_array(block, words, sizeof(uint64_t));
    own->changed_words = next_array(block, words, sizeof(uint32_t));
    own->marks = next_array(block, capacity, sizeof(uint8_t));
}

static void blank_rows(const tracked_rows *own) {
    const row_states *const states = &own->states;
    const size_t capacity = own->capacity;
    FOR_COLUMNS (number, states->view.given) {
        const uint32_t item = number == COLUMN_X ? ABSENT_X : neutral_item(number);
        for (size_t row = own->count; row < capacity; row++) {
            states->columns[number][row] = item;
        }
    }
    for (size_t row = 0; row < capacity; row++) {
        states->bounds[row] = states->fat[row] = no_bounds();
    }
    memset(states->step_x, 0, capacity * sizeof(float));
    memset(states->step_y, 0, capacity * sizeof(float));
    memset(states->changed, 0, capacity / WORD_ROWS * sizeof(uint64_t));
    memset(states->escaped, 0, capacity / WORD_ROWS * sizeof(uint64_t));
    memset(states->unrepaired, 0, capacity / WORD_ROWS * sizeof(uint64_t));
    memset(own->marks, 0, capacity);
}

/* Only the columns of the first own->count rows are kept. They lie first in the block. */
static OUT_OF_LINE bool restart_rows(tracked_rows *own, const row_update *update) {
    const size_t count = update->view.count, old_capacity = own->capacity;
    const size_t kept_columns = own->count > 0 ? count_bits(update->view.given) : 0;
    /* An odd number of words, so that the arrays do not share cache sets. */
    const size_t roomy = (VOLLEY_WORDS(count + count / 4) | 1) * WORD_ROWS;
    own->capacity = count > 0 && count <= old_capacity ? smaller(old_capacity, roomy) : roomy;
    block_layout block = {0};
    lay_out_rows(own, &update->view, &block);
    if (!volley_grow_buffer(&own->memory, update->allocator, block.size,
                            kept_columns * old_capacity * sizeof(uint32_t))) {
        own->capacity = old_capacity;
        return false;
    }
    uint32_t *const items = own->memory.data;
    for (size_t i = kept_columns; i-- > 0;) {
        memmove(items + i * own->capacity, items + i * old_capacity, own->count * sizeof *items);
    }
    lay_out_rows(own, &update->view, &(block_layout){own->memory.data, 0});
    blank_rows(own);
    return true;
}

/* Whether the rows to read have the one kind that the others had. */
static bool keep_their_kind(const tracked_rows *own, const row_update *update) {
    const batch_view *const batch = &update->view;
    const volley_kind kind = own->states.view.kind;
    bool same = has_column(batch->kinds, kind);
    for (size_t i = 0; same && i < update->listed_count; i++) {
        same = update->listed[i] >= batch->count || kind_of_row(batch, update->listed[i]) == kind;
    }
    for (size_t row = update->first_unknown; same && row < batch->count; row++) {
        same = kind_of_row(batch, row) == kind;
    }
    return same;
}

/* Rows of one kind are faster. Once they have mixed they stay so, or one that came and went would
 * restart the tracker each time. */
static void settle_their_kind(const tracked_rows *own, row_update *update) {
    if (own->count == 0 || (update->first_unknown == 0 && own->states.view.kind != MIXED_KINDS)) {
        settle_kind(&update->view);
    } else if (update->view.kind == MIXED_KINDS && keep_their_kind(own, update)) {
        take_one_kind(&update->view, own->states.view.kind);
    }
}

/* Returns whether it is the last batch's. */
static bool take_layout(tracked_rows *own, const row_update *update) {
    const batch_view *const batch = &update->view;
    const batch_layout old = own->layout;
    const batch_layout now = {batch->kind,
                              batch->given,
                              batch->kinds,
                              batch->atlas != NULL ? batch->atlas->serial : 0,
                              (uintptr_t)batch->atlas,
                              update->handles.data != NULL};
    own->layout = now;
    return now.kind == old.kind && now.columns == old.columns && now.kinds == old.kinds &&
           now.atlas_serial == old.atlas_serial && now.atlas_address == old.atlas_address &&
           now.has_handles == old.has_handles;
}

/* ---- Reading ---- */

typedef struct row_copying {
    const row_states *states;
    const batch_view *batch;
    size_t first_word;
    slices words;
    uint32_t columns[MOST_TASKS];
} row_copying;

static void copy_slice(size_t i, void *context) {
    row_copying *const own = context;
    const tracker_loops *const loops = current_tracker_loops();
    const size_t end = (own->first_word + slice_start(&own->words, i + 1)) * WORD_ROWS;
    uint32_t columns = 0;
    tile rows;
    volley_tile_open(&rows, own->batch);
    for (size_t first = (own->first_word + slice_start(&own->words, i)) * WORD_ROWS, count = 0;
         first < end; first += count) {
        count = tile_span(&rows, end - first, TASK_ITEMS);
        columns |= loops->copy(tile_range(&rows, first, count), first, count, own->states);
    }
    own->columns[i] = columns;
}

/* No row is marked yet. */
static void copy_words(tracked_rows *own, const row_update *update, size_t first, size_t end) {
    row_copying work = {
        &own->states, &update->view, first, slices_of_words(end - first, update->workers), {0}};
    run_tasks(update->workers, copy_slice, work.words.count, &work);
    for (size_t i = 0; i < work.words.count; i++) {
        own->changed_columns |= work.columns[i];
    }
    for (size_t word = first; word < end; word++) {
        own->changed_words[own->word_count] = (uint32_t)word;
        own->word_count += own->states.changed[word] != 0;
    }
}

static void copy_row(tracked_rows *own, const batch_view *batch, size_t row) {
    uint32_t columns = 0;
    FOR_COLUMNS (number, batch->given) {
        const uint32_t item = item_of(batch->columns[number], row);
        columns |= (uint32_t)(item != own->states.columns[number][row]) << number;
        own->states.columns[number][row] = item;
    }
    if (columns != 0) {
        mark_changed(own, row);
        own->changed_columns |= columns;
        own->states.escaped[row / WORD_ROWS] |= (uint64_t)((columns & FILTER_COLUMNS) != 0)
                                                << row % WORD_ROWS;
    }
}

static void copy_rows_to_read(tracked_rows *own, const row_update *update) {
    const batch_view *const batch = &update->view;
    const size_t first = divide_up(update->first_unknown, WORD_ROWS),
                 end = batch->count / WORD_ROWS;
    if (first < end) {
        copy_words(own, update, first, end);
    }
    for (size_t row = update->first_unknown; row < batch->count; row++) {
        if (row == first * WORD_ROWS && first < end) {
            row = end * WORD_ROWS - 1;
        } else {
            copy_row(own, batch, row);
        }
    }
    for (size_t i = 0; i < update->listed_count; i++) {
        if (update->listed[i] < update->first_unknown) {
            copy_row(own, batch, update->listed[i]);
        }
    }
}

/* A geometry that was removed or added changes the rows that bear its number. */
static void follow_atlas(tracked_rows *own, const volley_atlas *atlas) {
    const uint32_t *const numbers = own->states.columns[COLUMN_GEOMETRY];
    const size_t known = atlas->changes != own->atlas_changes ? own->count : 0;
    for (size_t row = 0; row < known; row++) {
        if (entry_of(atlas, numbers[row])->generation > own->atlas_changes) {
            mark_changed(own, row);
        }
    }
    own->atlas_changes = atlas->changes;
}

/* Sampling costs about what placing some words of rows does. A new frame changes every row's
 * bounds. */
static void follow_drift(tracked_rows *own) {
    enum { WORDS_A_SAMPLE = 16 };
    own->unsampled_words += own->word_count;
    if (!own->restarted && own->unsampled_words < WORDS_A_SAMPLE) {
        return;
    }
    own->unsampled_words = 0;
    drift frame = {0, 0};
    if (own->traits & HAS_MOTION) {
        frame = volley_choose_frame(&own->states.view, own->restarted ? frame : own->states.frame);
    }
    for (size_t row = 0; !is_same_frame(frame, own->states.frame) && row < own->count; row++) {
        mark_changed(own, row);
    }
    own->states.frame = frame;
}

bool volley_read_rows(tracked_rows *own, row_update *update) {
    const batch_view *const batch = &update->view;
    own->count = take_layout(own, update) ? own->count : 0;
    settle_their_kind(own, update);
    if (own->count == 0 || batch->kind != own->states.view.kind) {
        own->count = update->first_unknown = 0;
        own->traits = 0;
    }
    own->restarted = own->count == 0 || batch->count > own->capacity;
    if (own->restarted && !restart_rows(own, update)) {
        return false;
    }
    own->changed_columns = 0;
    copy_rows_to_read(own, update);
    for (size_t row = batch->count; row < own->count; row++) {
        own->states.columns[COLUMN_X][row] = ABSENT_X;
        mark_changed(own, row);
    }
    for (size_t row = own->restarted ? 0 : own->count; row < batch->count; row++) {
        mark_changed(own, row);
    }
    if (batch->atlas != NULL) {
        follow_atlas(own, batch->atlas);
    }
    /* Columns start neutral, so one that has never changed is not in use. */
    own->restarted |= (traits_of_columns(own->changed_columns) & ~own->traits) != 0;
    own->traits |= traits_of_columns(own->changed_columns);
    own->count = own->states.view.count = batch->count;
    follow_drift(own);
    return true;
}

/* ---- Placing ---- */

typedef struct word_work {
    const tracked_rows *rows;
    slices words;
    bool with_skin, died[MOST_TASKS];
} word_work;

static void place_slice(size_t i, void *context) {
    word_work *const own = context;
    const tracker_loops *const loops = current_tracker_loops();
    bool died = false;
    for (size_t at = slice_start(&own->words, i); at < slice_start(&own->words, i + 1); at++) {
        died |= loops->place(&own->rows->states, own->rows->changed_words[at]);
    }
    own->died[i] = died;
}

void volley_place_changed_rows(tracked_rows *own, const row_update *update) {
    word_work work = {.rows = own, .words = slices_of_words(own->word_count, update->workers)};
    run_tasks(update->workers, place_slice, work.words.count, &work);
    own->any_died = false;
    for (size_t i = 0; i < work.words.count; i++) {
        own->any_died |= work.died[i];
    }
    own->changed_count = 0;
    for (size_t i = 0; i < own->word_count; i++) {
        own->changed_count += count_bits(own->states.changed[own->changed_words[i]]);
    }
}

void volley_fatten_escaped_rows(const tracked_rows *own) {
    const tracker_loops *const loops = current_tracker_loops();
    for (size_t i = 0; i < own->word_count; i++) {
        const size_t word = own->changed_words[i];
        if (own->states.escaped[word] != 0) {
            loops->fatten(&own->states, word, own->states.escaped[word], true);
        }
    }
}

bool volley_are_slow(const tracked_rows *own) {
    enum { SAMPLED_ROWS = 128, MOST_FAST_SHARE = 6 };
    const row_states *const states = &own->states;
    size_t fast = 0, samples = 0;
    for (size_t row = 0; row < own->count; row += own->count / SAMPLED_ROWS | 1, samples++) {
        const box bounds = states->bounds[row];
        fast += has_bit(states->changed, row) && bounds.min_x <= bounds.max_x &&
                (fabsf(states->step_x[row]) > FAST_STEP * (bounds.max_x - bounds.min_x) ||
                 fabsf(states->step_y[row]) > FAST_STEP * (bounds.max_y - bounds.min_y));
    }
    return fast * MOST_FAST_SHARE <= samples;
}

static void fatten_slice(size_t i, void *context) {
    const word_work *const own = context;
    const tracker_loops *const loops = current_tracker_loops();
    for (size_t word = slice_start(&own->words, i); word < slice_start(&own->words, i + 1);
         word++) {
        loops->fatten(&own->rows->states, word, UINT64_MAX, own->with_skin);
    }
}

void volley_fatten_all_rows(const tracked_rows *own, bool with_skin, const row_update *update) {
    word_work work = {.rows = own,
                      .words = slices_of_words(VOLLEY_WORDS(own->count), update->workers),
                      .with_skin = with_skin};
    run_tasks(update->workers, fatten_slice, work.words.count, &work);
}

void volley_forget_changes(tracked_rows *own) {
    for (size_t i = 0; i < own->word_count; i++) {
        own->states.changed[own->changed_words[i]] = own->states.escaped[own->changed_words[i]] = 0;
    }
    own->word_count = 0;
}
