/* Fuzzes sequences of calls on stores, atlases, indexes and trackers, with failing allocations. */
#undef NDEBUG
#include "../robustness/ledger.h"
#include "../robustness/world.h"
#include "../tracker/audit.h"
#include "agreement.h"
#include "input.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 300, MOST_STEPS = 64, MOST_GEOMETRIES = 400 };

typedef struct entry {
    volley_shape shape;
    uint64_t id, handle;
} entry;

typedef struct machine {
    input from;
    ledger book;
    volley_allocator allocator;
    volley_store *store;
    unsigned with;
    volley_index *index; /* outlives each store, so it is rebuilt with other kinds and columns */
    entry model[MOST_ROWS];
    size_t count;
    volley_store *saved; /* for rollback */
    entry saved_model[MOST_ROWS];
    uint64_t last_id, gone_handle;
    volley_tracker *tracker;
    auditor books;
    entry tracked[MOST_ROWS]; /* the model at the last update */
    volley_atlas *atlas;
    bool held[MOST_GEOMETRIES + 2 * MOST_POINTS]; /* which numbers the atlas has given out */
} machine;

/* Whether the call that has just returned met the allocation that fails. */
static bool ran_out(machine *state) {
    const bool failed = state->book.fail_at != 0 && state->book.requests >= state->book.fail_at;
    state->book.fail_at = failed ? 0 : state->book.fail_at;
    return failed;
}

/* Handles tell rows apart within one line of history. So a tracker starts afresh with another
 * store, and is updated straight after a rollback. */
static void empty_tracker(machine *state) {
    assert(volley_tracker_update(state->tracker, NULL, NULL) == VOLLEY_BAD_ARGUMENT);
    assert(audit_failure(&state->books, state->tracker) == NULL);
}

static void replace_store(machine *state) {
    const volley_kind kind = (volley_kind)(VOLLEY_CIRCLE + take_below(&state->from, KIND_COUNT));
    const unsigned with = flag_set(take_below(&state->from, FLAG_SETS));
    volley_store *store = volley_store_create(kind, with, &state->allocator);
    assert(ran_out(state) == (store == NULL));
    if (store != NULL) {
        volley_store_destroy(state->store);
        volley_store_destroy(state->saved);
        state->saved = NULL;
        empty_tracker(state);
        store->atlas = kind == VOLLEY_INSTANCE ? state->atlas : NULL;
        state->store = store;
        state->with = with;
        state->count = state->gone_handle = 0;
    }
}

static void add(machine *state) {
    for (unsigned left = take_below(&state->from, 24); left > 0 && state->count < MOST_ROWS;
         left--) {
        const volley_shape shape = take_shape(&state->from, state->store->kind, state->with);
        const volley_batch one = volley_one(&shape);
        const volley_status status = volley_store_add(state->store, &shape, ++state->last_id);
        assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : volley_check(&one, NULL)));
        if (status == VOLLEY_OK) {
            state->model[state->count] =
                (entry){volley_row(&one, 0), state->last_id, state->store->handle[state->count]};
            state->count++;
        }
    }
}

static void resize(machine *state) {
    const size_t choice = take_below(&state->from, 256);
    const size_t count = choice * choice * choice / 56000;
    const volley_status status = volley_store_resize(state->store, count);
    assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : VOLLEY_OK));
    if (status == VOLLEY_OK) {
        for (size_t row = state->count; row < count; row++) {
            assert(state->store->id[row] == 0);
            state->store->id[row] = ++state->last_id;
            state->model[row] =
                (entry){volley_circle(0, 0, 0), state->last_id, state->store->handle[row]};
            state->model[row].shape.kind = state->store->kind;
            state->model[row].shape.atlas = state->store->atlas;
        }
        state->count = count;
    }
}

static void remove_one(machine *state) {
    const uint32_t row = take_below(&state->from, 64);
    assert(volley_store_remove(state->store, row) ==
           (row < state->count ? VOLLEY_OK : VOLLEY_BAD_ROW));
    if (row < state->count) {
        state->gone_handle = state->model[row].handle;
        state->model[row] = state->model[--state->count];
    }
}

static void keep(machine *state) {
    uint64_t bits[VOLLEY_WORDS(MOST_ROWS)];
    for (size_t word = 0; word < VOLLEY_WORDS(MOST_ROWS); word++) {
        const unsigned choice = take_below(&state->from, 256);
        bits[word] = choice < 64 ? UINT64_MAX * (choice % 2) : scramble(choice);
    }
    assert(volley_store_keep(state->store, bits) == VOLLEY_OK);
    state->count = volley_keep(state->model, sizeof *state->model, state->count, bits);
}

static void reorder(machine *state) {
    uint32_t order[MOST_ROWS];
    dice random = {take_below(&state->from, 256)};
    for (uint32_t row = 0; row < state->count; row++) {
        const size_t other = one_in(&random, 4) ? below(&random, row + 1) : row;
        order[row] = row;
        order[row] = order[other];
        order[other] = row;
    }
    const volley_status status = volley_store_reorder(state->store, order, state->count);
    assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : VOLLEY_OK));
    if (status == VOLLEY_OK) {
        entry before[MOST_ROWS];
        memcpy(before, state->model, sizeof before);
        volley_gather(state->model, before, sizeof *before, order, state->count);
    }
}

static void track(machine *state) {
    uint32_t rows[MOST_ROWS];
    size_t count = 0;
    for (uint32_t row = 0; row < state->count; row++) {
        rows[count] = row;
        count += memcmp(&state->tracked[row], &state->model[row], sizeof(entry)) != 0;
        state->tracked[row] = state->model[row];
    }
    const volley_batch batch = volley_store_batch(state->store);
    const volley_status status =
        take_below(&state->from, 2)
            ? volley_tracker_update_listed(state->tracker, &batch, rows, count)
            : volley_tracker_update(state->tracker, &batch, NULL);
    assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : VOLLEY_OK));
    assert((status == VOLLEY_OK
                ? audit_by_ids(&state->books, state->tracker, &batch, state->store->id)
                : audit_failure(&state->books, state->tracker)) == NULL);
}

static void save(machine *state) {
    if (state->saved == NULL) {
        state->saved = volley_store_create(state->store->kind, state->with, &state->allocator);
        assert(ran_out(state) == (state->saved == NULL));
    }
    if (state->saved != NULL) {
        const volley_status status = volley_store_copy(state->saved, state->store);
        assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : VOLLEY_OK));
        if (status == VOLLEY_OK) {
            memcpy(state->saved_model, state->model, sizeof state->model);
        }
    }
}

static void roll_back(machine *state) {
    if (state->saved != NULL) {
        const volley_atlas *const atlas = state->store->atlas;
        assert(volley_store_copy(state->store, state->saved) == VOLLEY_OK);
        state->store->atlas = atlas; /* the first save may have failed */
        memcpy(state->model, state->saved_model, sizeof state->model);
        state->count = state->saved->count;
        state->gone_handle = 0;
        track(state);
    }
}

/* Writing straight to a column is how a store comes to hold an invalid row. */
static void overwrite(machine *state) {
    const field *which = &fields[take_below(&state->from, FIELD_COUNT)];
    const size_t row = take_below(&state->from, 256) * state->count / 256;
    const float value = take_float(&state->from);
    float *column = store_column(state->store, which);
    if (column != NULL && state->count > 0) {
        memcpy(column + row, &value, sizeof value);
        memcpy((char *)&state->model[row].shape + which->in_shape, &value, sizeof value);
    }
}

static uint32_t lowest_free_number(const machine *state) {
    uint32_t number = 1;
    while (state->held[number]) {
        number++;
    }
    return number;
}

static void add_geometry(machine *state) {
    if (lowest_free_number(state) >= MOST_GEOMETRIES) {
        return;
    }
    uint32_t numbers[MOST_POINTS + 1] = {0};
    const volley_status status = take_geometry(&state->from, state->atlas, numbers);
    assert(ran_out(state) == (status == VOLLEY_NO_MEMORY));
    assert((status == VOLLEY_OK) == (numbers[0] != 0));
    for (const uint32_t *number = numbers; *number != 0; number++) {
        assert(*number == lowest_free_number(state));
        state->held[*number] = true;
    }
}

/* The index may still hold it, and must stay safe to query. */
static void remove_geometry(machine *state) {
    const uint32_t number = take_below(&state->from, 16);
    assert(volley_atlas_remove(state->atlas, number) ==
           (state->held[number] ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY));
    state->held[number] = false;
    const volley_shape shape = volley_circle(0, 0, 8);
    volley_neighbor nearest;
    assert(volley_index_nearest(state->index, &shape, INFINITY, &nearest) == VOLLEY_OK);
}

static void switch_backend(machine *state) { use_backend_number(take_below(&state->from, 4)); }

static void arm_failure(machine *state) {
    state->book.fail_at = state->book.requests + 1 + take_below(&state->from, 3);
}

static void rebuild_and_query(machine *state) {
    volley_batch batch = volley_store_batch(state->store);
    const volley_workers *workers = take_below(&state->from, 2) ? &backward_workers : NULL;
    const volley_status status = volley_index_build(state->index, &batch, workers);
    assert(status == (ran_out(state) ? VOLLEY_NO_MEMORY : VOLLEY_OK));
    batch.count = status == VOLLEY_OK ? batch.count : 0;

    const volley_kind kind = take_kind(&state->from);
    const volley_shape shape =
        take_shape(&state->from, kind, flag_set(take_below(&state->from, FLAG_SETS)));
    const volley_batch one = volley_one(&shape);
    arguments given = {.shape = &shape,
                       .k = 2,
                       .a = &batch,
                       .index_a = state->index,
                       .parts = 3,
                       .max_distance = INFINITY};
    volley_index *other = volley_index_create(NULL);
    if (batch.count > 40) {
        volley_index_build(other, &one, NULL);
        given.b = &one;
        given.index_b = other;
    }
    require_index_equals_scan(&given);
    volley_index_destroy(other);
}

static void require_store_equals_model(const machine *state) {
    const volley_batch batch = volley_store_batch(state->store);
    assert(batch.count == state->count && batch.count <= state->store->capacity);
    for (size_t row = 0; row < state->count; row++) {
        const volley_shape shape = volley_row(&batch, row);
        assert(memcmp(&shape, &state->model[row].shape, sizeof shape) == 0);
        assert(state->store->id[row] == state->model[row].id);
        assert(volley_store_find(state->store, state->model[row].handle) == row);
    }
    assert(volley_store_find(state->store, state->gone_handle) == VOLLEY_NO_ROW);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(machine *) = {
        add,           add,     add_geometry, add_geometry,   remove_geometry, resize,
        remove_one,    keep,    overwrite,    switch_backend, arm_failure,     rebuild_and_query,
        replace_store, reorder, track,        track,          track,           save,
        roll_back};
    machine state = {.from = {data, size, 0}};
    state.allocator = ledger_allocator(&state.book);
    state.index = volley_index_create(&state.allocator);
    state.tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, &state.allocator);
    input_atlas = state.atlas = volley_atlas_create(&state.allocator);
    add_samples(state.atlas);
    memset(state.held + 1, true, SAMPLE_COUNT);
    use_backend_number(0);
    replace_store(&state);
    assert(state.store != NULL);
    for (size_t step = 0; step < MOST_STEPS && step < size / 4; step++) {
        steps[take_below(&state.from, sizeof steps / sizeof *steps)](&state);
        require_store_equals_model(&state);
    }
    volley_store_destroy(state.store);
    volley_store_destroy(state.saved);
    volley_tracker_destroy(state.tracker);
    dismiss(&state.books);
    volley_index_destroy(state.index);
    volley_atlas_destroy(state.atlas);
    assert(state.book.held == 0);
    return 0;
}
