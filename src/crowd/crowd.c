/* The crowd's public calls. An update takes the grid where that fits, and else the tree. */
#include "crowd/grid.h"
#include "crowd/separations.h"
#include "crowd/tree.h"

typedef struct owned_crowd {
    volley_crowd shown; /* first, so that the two share an address */
    volley_allocator allocator;
    unsigned with;
    float periods[AXES];
    part_list pairs, neighbors;
    buffer order, spans, separations;
    buffer pool, sample, cells;
    crowd_tree tree;
} owned_crowd;

static void show_crowd(owned_crowd *own, size_t count) {
    const bool lists = (own->with & VOLLEY_WITH_NEIGHBORS) != 0;
    own->shown = (volley_crowd){count,
                                own->with & VOLLEY_WITH_PAIRS ? own->pairs.items.data : NULL,
                                own->with & VOLLEY_WITH_SEPARATIONS ? own->separations.data : NULL,
                                lists ? own->spans.data : NULL,
                                lists ? own->neighbors.items.data : NULL,
                                own->order.data};
}

static bool is_period(float period) { return period >= 0 && period <= NUMBER_LIMIT; }

/* From the start, a field is NULL only if it was not asked for. */
static bool start_outputs(owned_crowd *own) {
    buffer *const outputs[] = {&own->pairs.items, &own->separations, &own->spans,
                               &own->neighbors.items, &own->order};
    for (size_t i = 0; i < sizeof outputs / sizeof(buffer *); i++) {
        if (!volley_grow_buffer(outputs[i], &own->allocator, CACHE_LINE, 0)) {
            return false;
        }
    }
    show_crowd(own, 0);
    return true;
}

volley_crowd *volley_crowd_create(unsigned with, float period_x, float period_y,
                                  const volley_allocator *allocator) {
    const unsigned known = VOLLEY_WITH_PAIRS | VOLLEY_WITH_SEPARATIONS | VOLLEY_WITH_NEIGHBORS;
    volley_allocator adopted;
    if (with == 0 || (with & ~known) != 0 || !is_period(period_x) || !is_period(period_y) ||
        !volley_adopt_allocator(allocator, &adopted)) {
        return NULL;
    }
    owned_crowd *const own = volley_allocate(&adopted, sizeof *own);
    if (own == NULL) {
        return NULL;
    }
    *own = (owned_crowd){.allocator = adopted,
                         .with = with & VOLLEY_WITH_SEPARATIONS ? with | VOLLEY_WITH_PAIRS : with,
                         .periods = {period_x, period_y}};
    own->tree.index = volley_index_create(&adopted);
    own->tree.seams.index = volley_index_create(&adopted);
    if (own->tree.index == NULL || own->tree.seams.index == NULL || !start_outputs(own)) {
        volley_crowd_destroy(&own->shown);
        return NULL;
    }
    return &own->shown;
}

void volley_crowd_destroy(volley_crowd *crowd) {
    if (crowd != NULL) {
        owned_crowd *const own = (owned_crowd *)crowd;
        const volley_allocator allocator = own->allocator;
        const buffer held[] = {own->pairs.items,     own->neighbors.items, own->order,
                               own->spans,           own->separations,     own->pool,
                               own->sample,          own->cells,           own->tree.seams.proxies,
                               own->tree.seams.marks};
        for (size_t i = 0; i < sizeof held / sizeof *held; i++) {
            release_buffer(&held[i], &allocator);
        }
        volley_index_destroy(own->tree.index);
        volley_index_destroy(own->tree.seams.index);
        volley_release(&allocator, own, sizeof *own);
    }
}

static volley_status update_by_grid(owned_crowd *own, gridded_crowd *crowd,
                                    const crowd_update *update) {
    if (!volley_sort_into_cells(crowd, &own->cells, own->order.data, update)) {
        return VOLLEY_NO_MEMORY;
    }
    const volley_status status = own->with & VOLLEY_WITH_PAIRS
                                     ? volley_sweep_pairs(crowd, &own->pairs, &own->pool, update)
                                     : VOLLEY_OK;
    return status == VOLLEY_OK && own->with & VOLLEY_WITH_NEIGHBORS
               ? volley_sweep_lists(crowd, own->spans.data, &own->neighbors, &own->pool, update)
               : status;
}

static volley_status update_by_tree(owned_crowd *own, const crowd_update *update) {
    const volley_status status =
        volley_pair_by_tree(&own->tree, own->order.data, &own->pairs, &own->pool, update);
    return status == VOLLEY_OK && own->with & VOLLEY_WITH_NEIGHBORS
               ? volley_list_pairs(&own->pairs, own->order.data, own->spans.data, &own->neighbors,
                                   update)
               : status;
}

static volley_status update_crowd(owned_crowd *own, const crowd_update *update) {
    const uint64_t rows = update->rows.count;
    const uint64_t listed = own->with & VOLLEY_WITH_NEIGHBORS ? rows : 0;
    if (!find_roomy_buffer(&own->order, update, rows * sizeof(uint32_t), 0) ||
        !find_roomy_buffer(&own->spans, update, listed * sizeof(volley_span), 0)) {
        return VOLLEY_NO_MEMORY;
    }
    gridded_crowd crowd;
    const grid_fit fit = volley_fit_cells(&crowd, &own->sample, update);
    if (fit == GRID_LACKS_MEMORY) {
        return VOLLEY_NO_MEMORY;
    }
    const volley_status status =
        fit == GRID_FITS ? update_by_grid(own, &crowd, update) : update_by_tree(own, update);
    if (status != VOLLEY_OK || !(own->with & VOLLEY_WITH_SEPARATIONS)) {
        return status;
    }
    if (!find_roomy_buffer(&own->separations, update,
                           (uint64_t)own->pairs.count * sizeof(volley_separation), 0)) {
        return VOLLEY_NO_MEMORY;
    }
    /* In a grid, a period is at least four times the reach. */
    const crossing_signs crossing = fit == GRID_FITS
                                        ? (crossing_signs){SIZE_MAX, crowd.cells.reach}
                                        : (crossing_signs){own->tree.first_crossing, INFINITY};
    volley_separate_crowd(&own->pairs, crossing, own->separations.data, update);
    return VOLLEY_OK;
}

volley_status volley_crowd_update(volley_crowd *crowd, const volley_batch *batch,
                                  const volley_workers *workers) {
    if (crowd == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    owned_crowd *const own = (owned_crowd *)crowd;
    crowd_update update = {.periods = {own->periods[0], own->periods[1]},
                           .workers = workers,
                           .allocator = &own->allocator};
    volley_status status =
        are_workers(workers) ? view_whole_batch(batch, &update.rows) : VOLLEY_BAD_ARGUMENT;
    size_t count = 0;
    if (status == VOLLEY_OK && update.rows.count > 0) {
        keep_only_traits(&update.rows, volley_traits_in_use(&update.rows));
        status = update_crowd(own, &update);
        count = own->with & VOLLEY_WITH_PAIRS ? own->pairs.count : own->neighbors.count / 2;
    }
    show_crowd(own, status == VOLLEY_OK ? count : 0);
    return status;
}
