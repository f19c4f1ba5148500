/* The tracker's copy of the rows, by which an update finds and places those that changed. */
#ifndef VOLLEY_TRACKER_ROWS_H
#define VOLLEY_TRACKER_ROWS_H

#include "tracker/loops.h"
#include "tracker/update.h"

/* A batch as it was given. Its atlas may be gone, so only the address is kept. */
typedef struct batch_layout {
    volley_kind kind;
    uint32_t columns, kinds, atlas_serial;
    uintptr_t atlas_address;
    bool has_handles;
} batch_layout;

typedef struct tracked_rows {
    row_states states;
    size_t count, capacity; /* a count of 0 knows nothing */
    unsigned traits;        /* those that any row has had */
    batch_layout layout;
    uint64_t atlas_changes;
    size_t unsampled_words; /* that have changed since the frame was last looked at */
    uint8_t *marks;         /* a byte for each row, which a stage may use and must clear */
    buffer memory;

    /* These describe the current update. */
    uint32_t *changed_words;
    size_t word_count, changed_count;
    uint32_t changed_columns;
    bool any_died;
    bool restarted; /* nothing that was made of the rows holds any longer */
} tracked_rows;

/* Visits each row whose bit is set, in the changed words. */
#define FOR_ROWS(row, own, bits)                                                                   \
    for (size_t place_ = 0; place_ < (own)->word_count; place_++)                                  \
        for (uint64_t word_ = (own)->changed_words[place_], bits_ = (bits)[word_], (row) = 0;      \
             bits_ != 0 && ((row) = word_ * WORD_ROWS + lowest_bit(bits_), true);                  \
             bits_ &= bits_ - 1)

static inline void mark_changed(tracked_rows *own, size_t row) {
    uint64_t *const word = &own->states.changed[row / WORD_ROWS];
    if (*word == 0) {
        own->changed_words[own->word_count++] = (uint32_t)(row / WORD_ROWS);
    }
    *word |= UINT64_C(1) << row % WORD_ROWS;
}

static inline slices slices_of_words(size_t words, const volley_workers *workers) {
    const slices rows = slices_of(words * WORD_ROWS, WORD_ROWS, workers);
    return (slices){rows.count, rows.length / WORD_ROWS, words};
}

static inline bool is_live(const tracked_rows *own, size_t row) {
    return own->states.bounds[row].min_x <= own->states.bounds[row].max_x;
}

static inline summary summary_of_row(const tracked_rows *own, size_t row) {
    const column *const columns = own->states.view.columns;
    return (summary){own->states.fat[row], item_of(columns[COLUMN_LAYER], row),
                     item_of(columns[COLUMN_MASK], row), item_of(columns[COLUMN_GROUP], row)};
}

/* Copies the rows to read, and marks those that changed. If the batch has another layout, the
 * update becomes one of every row. Returns false if memory ran out. */
bool volley_read_rows(tracked_rows *own, row_update *update);
/* Places and counts the changed rows, and marks those that escaped. */
void volley_place_changed_rows(tracked_rows *own, const row_update *update);
/* These two give rows new fat bounds. */
void volley_fatten_escaped_rows(const tracked_rows *own);
void volley_fatten_all_rows(const tracked_rows *own, bool with_skin, const row_update *update);
/* Whether nearly all rows would stay in skins for several updates, by a sample. */
bool volley_are_slow(const tracked_rows *own);
/* Ends the update. */
void volley_forget_changes(tracked_rows *own);

#endif
