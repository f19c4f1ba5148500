/* The broad phase: keeps the pairs of the rows' fat bounds. */
#include "tracker/candidates.h"

typedef struct fattening {
    const row_states *states;
    const tracker_loops *loops;
    slices rows;
    bool all;
    size_t counts[MOST_TASKS];
} fattening;

static void fatten_slice(size_t i, void *context) {
    fattening *const own = context;
    own->counts[i] = own->loops->fatten(own->states, slice_start(&own->rows, i),
                                        slice_start(&own->rows, i + 1), own->all);
}

/* Returns how many rows got new bounds. */
static size_t fatten_bounds(const row_update *rows, const row_states *states, bool all) {
    fattening work = {.states = states,
                      .loops = volley_tracker_loops[current_backend()],
                      .rows = slices_of(rows->view.count, WORD_ROWS, rows->workers),
                      .all = all};
    run_tasks(rows->workers, fatten_slice, work.rows.count, &work);
    size_t count = 0;
    for (size_t i = 0; i < work.rows.count; i++) {
        count += work.counts[i];
    }
    return count;
}

/* They have the rows' filter, so a candidate has passed it. */
static row_update fat_rows(const row_update *rows, const row_states *states, size_t escaped_count) {
    row_update fat = *rows;
    fat.batch = volley_aabbs(rows->view.count, states->fat_x, states->fat_y, states->fat_half_width,
                             states->fat_half_height);
    fat.batch.layer = rows->batch.layer;
    fat.batch.mask = rows->batch.mask;
    fat.batch.group = rows->batch.group;
    (void)volley_view_batch(&fat.batch, &fat.view);
    fat.changed = states->escaped;
    fat.changed_count = escaped_count;
    fat.changed_columns =
        POSITION_COLUMNS | HALF_COLUMNS | (rows->changed_columns & FILTER_COLUMNS);
    return fat;
}

volley_status volley_find_candidates(candidate_set *own, const row_update *rows,
                                     const row_states *states, finder_scratch *scratch,
                                     size_t most) {
    size_t escaped_count = rows->view.count;
    if (own->age == 0) {
        own->fat.list.count = 0;
    } else {
        escaped_count = fatten_bounds(rows, states, false);
    }
    own->age++;
    if (escaped_count == 0 && !rows->came_or_went) {
        return VOLLEY_OK;
    }
    const row_update fat = fat_rows(rows, states, escaped_count);
    volley_status status = VOLLEY_OK;
    if (escaped_count <= rows->view.count / PATCHED_SHARE) {
        status = volley_find_changed_pairs(&own->fat, &fat, scratch, most);
    } else {
        own->age = 1;
        fatten_bounds(rows, states, true);
        status = volley_find_all_pairs(&own->fat, &fat, scratch, most);
    }
    if (status == VOLLEY_OK) {
        volley_carry_items(&own->fat.list, rows->workers); /* zeros are GAP_UNKNOWN */
    }
    return status;
}
