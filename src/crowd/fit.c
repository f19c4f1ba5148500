/* Fits a grid to a crowd, and judges by a sample whether it will beat the tree. Only the rows
 * decide that, and no sum depends on the lanes or the threads, so the order of the results does
 * not. */
#include "batch/tile.h"
#include "crowd/grid.h"
#include "narrow/loops.h"

enum {
    MOST_STRIP_ROWS = 1 << 19, /* more get no more cells, which a float must tell apart */
    BAND_ROWS = 8192,
    /* The grid tests this many rows in the time that the tree takes for a row, or for a pair. */
    TESTS_FOR_A_ROW = 40,
    TESTS_FOR_A_PAIR = 12
};

/* ---- All rows ---- */

typedef struct surveying {
    const gridded_crowd *crowd;
    slices all;
    crowd_survey found[MOST_TASKS];
} surveying;

static crowd_survey join_surveys(crowd_survey a, crowd_survey b) {
    return (crowd_survey){join_bounds(a.centres, b.centres),
                          minimum(a.least_radius, b.least_radius),
                          maximum(a.most_radius, b.most_radius), maximum(a.most_size, b.most_size),
                          a.has_left_out || b.has_left_out};
}

static void survey_slice(size_t i, void *context) {
    surveying *const work = context;
    crowd_survey found = {no_bounds(), INFINITY, 0, 0, false};
    tile rows;
    volley_tile_open(&rows, &work->crowd->source);
    const size_t end = slice_start(&work->all, i + 1);
    for (size_t first = slice_start(&work->all, i), count = 0; first < end; first += count) {
        count = tile_span(&rows, end - first, VOLLEY_MAX_ROWS);
        found =
            join_surveys(found, work->crowd->loops->survey(tile_range(&rows, first, count), count));
    }
    work->found[i] = found;
}

static OUT_OF_LINE crowd_survey survey_all(const gridded_crowd *crowd,
                                           const volley_workers *workers) {
    surveying work = {.crowd = crowd, .all = slices_of(crowd->source.count, WORD_ROWS, workers)};
    run_tasks(workers, survey_slice, work.all.count, &work);
    for (size_t i = 1; i < work.all.count; i++) {
        work.found[0] = join_surveys(work.found[0], work.found[i]);
    }
    return work.found[0];
}

/* ---- A sample ---- */

typedef struct sampled_row {
    float at[AXES];
    uint32_t row;
} sampled_row;

/* A slot of a hash table: the sampled rows in one run of cells. */
typedef struct sampled_run {
    uint32_t key, count, last_row;
} sampled_run;

typedef struct row_sample {
    size_t count, tried;
    sampled_row *rows;
    sampled_run *runs;
    uint32_t run_bits;
    float low[AXES], high[AXES];
} row_sample;

/* Evenly spread places would never be near each other, and so would miss crowding in sorted rows.
 */
static size_t random_place(uint32_t i, size_t count) {
    uint32_t mixed = (i + 1) * 0x9e3779b9U;
    mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
    mixed = (mixed ^ mixed >> 13) * 0xc2b2ae35U;
    return (size_t)((uint64_t)mixed * count >> 32);
}

static bool can_hit(const batch_view *rows, size_t row) {
    volley_shape shape;
    return volley_read_row(rows, row, &shape) == VOLLEY_OK && shape.layer != 0 && shape.mask != 0;
}

static void take_sample(row_sample *sample, const gridded_crowd *crowd) {
    const batch_view *const rows = &crowd->source;
    for (uint32_t i = 0; i < sample->tried; i++) {
        const size_t row = random_place(i, rows->count);
        if (!can_hit(rows, row)) {
            continue;
        }
        sampled_row *const own = &sample->rows[sample->count++];
        own->row = (uint32_t)row;
        for (size_t axis = 0; axis < AXES; axis++) {
            const uint32_t item = item_of(rows->columns[COLUMN_X + axis], row);
            const float period = crowd->cells.periods[axis];
            own->at[axis] = period > 0 ? wrap_around(load(&item), period, true) : load(&item);
            sample->low[axis] = minimum(sample->low[axis], own->at[axis]);
            sample->high[axis] = maximum(sample->high[axis], own->at[axis]);
        }
    }
}

/* Two sampled rows share a run as often as any two do, which tells a run's length as its rows see
 * it. Some of those pairs are then tested, to tell how much of that work is wasted. */
static OUT_OF_LINE bool grid_wastes_time(const row_sample *sample, const gridded_crowd *crowd) {
    const cell_grid *const cells = &crowd->cells;
    const uint32_t last_slot = (1U << sample->run_bits) - 1;
    size_t a_rows[WORD_ROWS], b_rows[WORD_ROWS], listed = 0;
    uint64_t sharing = 0;
    memset(sample->runs, 0, (last_slot + (size_t)1) * sizeof *sample->runs);
    for (size_t i = 0; i < sample->count; i++) {
        const sampled_row own = sample->rows[i];
        const uint32_t key =
            (uint32_t)measure_by(cells->across, own.at[1]) * cells->pitch +
            (uint32_t)measure_by(cells->along, own.at[0]) / (2 * cells->side_cells + 1);
        uint32_t slot = key * 0x9e3779b9U >> (32 - sample->run_bits);
        while (sample->runs[slot].count > 0 && sample->runs[slot].key != key) {
            slot = (slot + 1) & last_slot;
        }
        const sampled_run met = sample->runs[slot];
        if (met.count > 0 && met.last_row != own.row && listed < WORD_ROWS) {
            a_rows[listed] = met.last_row;
            b_rows[listed++] = own.row;
        }
        sharing += met.count;
        sample->runs[slot] = (sampled_run){key, met.count + 1, own.row};
    }
    const double length = 2 * (double)sharing * (double)crowd->source.count /
                          ((double)sample->tried * (double)sample->count);
    if (listed == 0 || length <= TESTS_FOR_A_ROW) {
        return false;
    }
    const batch_view *const rows = &crowd->source;
    uint64_t hits = 0;
    volley_test_listed(current_narrow_loops(),
                       &(pairing){listed_rows(rows, a_rows), listed_rows(rows, b_rows), listed,
                                  batch_traits(rows), 0},
                       &hits);
    return length * (1 - TESTS_FOR_A_PAIR * (double)count_bits(hits) / (double)listed) >
           TESTS_FOR_A_ROW;
}

/* ---- The grid ---- */

typedef struct grid_span {
    double low, length;
} grid_span;

/* Rows well outside the sample go to the cells at the edge, so a far one costs nothing. */
static grid_span span_of(const row_sample *sample, size_t axis, float low, float high) {
    const float spare = (sample->high[axis] - sample->low[axis]) / 8;
    low = maximum(low, sample->low[axis] - spare);
    high = minimum(high, sample->high[axis] + spare);
    return (grid_span){(double)low, (double)high - (double)low};
}

/* A little more than the reach, for the rounding of a ruler of this length. */
static double least_step(const cell_grid *cells, grid_span span) {
    return (double)cells->reach + span.length * 2 * (double)PLACE_PADDING;
}

/* Steps of at least step, and no more of them than most. */
static ruler ruler_over(grid_span span, double step, size_t most) {
    const double even = span.length / (double)most;
    step = step > even ? step : even;
    return (ruler){(float)span.low, (float)(1 / step),
                   (float)smaller((size_t)(span.length / step), most - 1)};
}

/* In a sparse crowd, strips grow until a square of their height holds about half a row. */
static double strip_height(const cell_grid *cells, grid_span along, grid_span across, size_t rows) {
    const double sparse = sqrt(along.length * across.length / (2 * (double)rows));
    return sparse > least_step(cells, across) ? sparse : least_step(cells, across);
}

/* About a cell for each row is best: more shorten the runs, and lengthen the sort. */
static void lay_out_cells(cell_grid *cells, grid_span along, grid_span across, size_t rows) {
    cells->across =
        ruler_over(across, strip_height(cells, along, across, rows), most_strips_for(rows));
    cells->strip_count = (uint32_t)cells->across.last + 1;
    const size_t strip_rows = smaller(rows / cells->strip_count + 1, MOST_STRIP_ROWS);
    const double reach = least_step(cells, along);
    cells->side_cells = 1;
    while (cells->side_cells < MOST_SIDE_CELLS &&
           along.length * (cells->side_cells + 1) <= reach * 1.4 * (double)strip_rows) {
        cells->side_cells++;
    }
    cells->along = ruler_over(along, reach / cells->side_cells,
                              cells->side_cells > 1 ? MOST_CELLS_A_ROW * strip_rows : strip_rows);
    cells->pitch = (uint32_t)cells->along.last + 2 * cells->side_cells + 2;
    cells->band_strips = 1;
    while (2 * strip_rows * cells->band_strips <= BAND_ROWS) {
        cells->band_strips *= 2;
    }
}

static void swap_floats(float both_axes[AXES]) {
    const float first = both_axes[0];
    both_axes[0] = both_axes[1];
    both_axes[1] = first;
}

/* No test minds which axis is which, and long strips need less padding. */
static void swap_axes(gridded_crowd *crowd, row_sample *sample) {
    const column x = crowd->source.columns[COLUMN_X];
    crowd->source.columns[COLUMN_X] = crowd->source.columns[COLUMN_Y];
    crowd->source.columns[COLUMN_Y] = x;
    swap_floats(crowd->cells.periods);
    for (size_t i = 0; i < sample->count; i++) {
        swap_floats(sample->rows[i].at);
    }
}

static row_variety variety_of(const batch_view *rows, const crowd_survey *all) {
    const bool one_margin = rows->columns[COLUMN_MARGIN].stride == VOLLEY_SHARED;
    if (all->least_radius == all->most_radius && one_margin && !(batch_traits(rows) & HAS_FILTER)) {
        return ALIKE_ROWS;
    }
    return batch_traits(rows) != 0 ? ROWS_WITH_TRAITS : SIZED_ROWS;
}

/* An axis stays open if its rows cannot reach each other's images. Returns false if a row is so
 * large that moving it by half a period could round. */
static bool choose_periods(cell_grid *cells, const float periods[AXES], float low[AXES],
                           float high[AXES]) {
    for (size_t axis = 0; axis < AXES; axis++) {
        const float period = periods[axis];
        if (period > 0 && cells->reach > period / 4) {
            return false;
        }
        if (period > 0 && high[axis] - low[axis] + cells->reach >= period * (1 - PLACE_PADDING)) {
            cells->periods[axis] = period;
            cells->has_odd_rows |= maximum(high[axis], -low[axis]) > NEAR_PERIODS * period;
            low[axis] = -period / 2;
            high[axis] = period / 2;
        }
    }
    return true;
}

static bool find_sample_memory(row_sample *sample, buffer *scratch, const crowd_update *update) {
    const size_t tried = (size_t)sqrt((double)update->rows.count) + GROUP_ROWS;
    *sample = (row_sample){.tried = tried,
                           .run_bits = highest_bit(tried) + 2,
                           .low = {INFINITY, INFINITY},
                           .high = {-INFINITY, -INFINITY}};
    uint64_t size = 0;
    reserve(&size, tried, sizeof *sample->rows);
    const uint64_t runs_at = reserve(&size, UINT64_C(1) << sample->run_bits, sizeof *sample->runs);
    if (!find_roomy_buffer(scratch, update, size, 0)) {
        return false;
    }
    sample->rows = scratch->data;
    sample->runs = (void *)((unsigned char *)scratch->data + runs_at);
    return true;
}

grid_fit volley_fit_cells(gridded_crowd *crowd, buffer *scratch, const crowd_update *update) {
    const size_t count = update->rows.count;
    /* The padding of a larger grid would take its places past 32 bits. */
    if (update->rows.kind != PARTICLE_KIND ||
        batch_traits(&update->rows) & (HAS_MOTION | HAS_TURN) || count > VOLLEY_MAX_ROWS / 2) {
        return GRID_IS_SLOWER;
    }
    row_sample sample;
    if (!find_sample_memory(&sample, scratch, update)) {
        return GRID_LACKS_MEMORY;
    }
    crowd->loops = volley_crowd_loops[current_backend()];
    crowd->source = update->rows;
    const crowd_survey all = survey_all(crowd, update->workers);
    cell_grid *const cells = &crowd->cells;
    *cells = (cell_grid){.reach = padded_distance(2 * all.most_size) + LEAST_PADDING,
                         .variety = variety_of(&crowd->source, &all),
                         .has_odd_rows = all.has_left_out};
    float low[AXES] = {all.centres.min_x, all.centres.min_y};
    float high[AXES] = {all.centres.max_x, all.centres.max_y};
    if (!choose_periods(cells, update->periods, low, high)) {
        return GRID_IS_SLOWER;
    }
    take_sample(&sample, crowd);
    if (sample.count == 0) {
        return GRID_IS_SLOWER;
    }
    const grid_span x = span_of(&sample, 0, low[0], high[0]),
                    y = span_of(&sample, 1, low[1], high[1]);
    const bool is_tall =
        y.length > strip_height(cells, x, y, count) * (double)most_strips_for(count);
    if (is_tall) {
        swap_axes(crowd, &sample);
    }
    lay_out_cells(cells, is_tall ? y : x, is_tall ? x : y, count);
    return grid_wastes_time(&sample, crowd) ? GRID_IS_SLOWER : GRID_FITS;
}
