/* Sorts circles into their cells by two counting sorts: into bands of strips, and then within each
 * band, which fits the cache. Both keep the rows' order, so threads cannot change the result. */
#include "index/sort.h"
#include "batch/tile.h"
#include "crowd/grid.h"

enum { PASSED_ROWS = 512 };

typedef struct cell_sorter {
    gridded_crowd *crowd;
    slices chunks;    /* of the caller's rows */
    uint32_t *tables; /* for each chunk, an entry for each strip and one for the rows left out */
    size_t table_step;
    record *records;  /* by band, with a group to spare after each */
    uint32_t *traits; /* the sorted columns of the margins and the filter */
    size_t column_step;
    uint32_t *order;
} cell_sorter;

static uint32_t *table_of_chunk(const cell_sorter *work, size_t chunk) {
    return work->tables + chunk * work->table_step;
}

static uint32_t trait_columns(const batch_view *rows) { return rows->given & OPTIONAL_COLUMNS; }

static bool find_cell_memory(cell_sorter *work, buffer *memory, const crowd_update *update) {
    sorted_rows *const sorted = &work->crowd->sorted;
    const size_t rows = update->rows.count, strips = most_strips_for(rows);
    const uint32_t traits = trait_columns(&update->rows);
    /* Whole cache lines. The columns start an odd number of them apart, to spread over the sets. */
    work->table_step = (strips / GROUP_ROWS + 1) * GROUP_ROWS;
    work->column_step = (((rows + strips * STRIP_PADDING) / GROUP_ROWS + 1) | 1) * GROUP_ROWS;
    const uint64_t cells =
        MOST_CELLS_A_ROW * ((uint64_t)rows + strips) + strips * (2 * MOST_SIDE_CELLS + 1);
    uint64_t size = 0;
    const uint64_t columns_at =
        reserve(&size, work->column_step, (5 + count_bits(traits)) * sizeof(float));
    const uint64_t records_at = reserve(&size, rows + strips * GROUP_ROWS, sizeof(record));
    const uint64_t starts_at = reserve(&size, cells, sizeof(uint32_t));
    const uint64_t tables_at =
        reserve(&size, work->chunks.count, work->table_step * sizeof(uint32_t));
    if (!find_roomy_buffer(memory, update, size, 0)) {
        return false;
    }
    unsigned char *const block = memory->data;
    sorted->x = (void *)(block + columns_at);
    sorted->y = sorted->x + work->column_step;
    sorted->radius = sorted->y + work->column_step;
    sorted->row = (void *)(sorted->radius + work->column_step);
    sorted->cell = sorted->row + work->column_step;
    sorted->starts = (void *)(block + starts_at);
    work->traits = sorted->cell + work->column_step;
    work->records = (void *)(block + records_at);
    work->tables = (void *)(block + tables_at);
    work->crowd->list_ends = (void *)work->records; /* which have served by then */
    sorted->view = volley_neutral_view;
    const uint32_t *next = work->traits;
    FOR_COLUMNS (number, traits) {
        set_column(&sorted->view, number, next, 0);
        next += work->column_step;
    }
    return true;
}

/* ---- Into bands ---- */

/* Counts a chunk's rows by band, or moves them to their places. */
static void pass_over_rows(const cell_sorter *work, size_t chunk, bool moving) {
    const gridded_crowd *const crowd = work->crowd;
    const size_t end = slice_start(&work->chunks, chunk + 1);
    tile rows;
    volley_tile_open(&rows, &crowd->source);
    for (size_t first = slice_start(&work->chunks, chunk), count = 0; first < end; first += count) {
        uint32_t bands[PASSED_ROWS];
        record records[PASSED_ROWS];
        count = tile_span(&rows, end - first, PASSED_ROWS);
        crowd->loops->find_bands(&crowd->cells, tile_range(&rows, first, count), count,
                                 (uint32_t)first, bands, moving ? records : NULL);
        tally_or_scatter(bands, moving ? records : NULL, count, table_of_chunk(work, chunk),
                         work->records);
    }
}

static void count_bands(size_t i, void *context) {
    const cell_sorter *const work = context;
    memset(table_of_chunk(work, i), 0, work->table_step * sizeof(uint32_t));
    pass_over_rows(work, i, false);
}

static void fill_bands(size_t i, void *context) { pass_over_rows(context, i, true); }

static size_t band_count_of(const cell_grid *cells) {
    return divide_up(cells->strip_count, cells->band_strips);
}

/* Its place in a table. The band past the last holds the rows that cannot hit. */
static size_t first_strip_of(const cell_grid *cells, size_t band) {
    return smaller(band * cells->band_strips, cells->strip_count);
}

static void plan_bands(const cell_sorter *work) {
    const cell_grid *const cells = &work->crowd->cells;
    uint32_t next = 0;
    for (size_t band = 0; band <= band_count_of(cells); band++, next += GROUP_ROWS) {
        for (size_t i = 0; i < work->chunks.count; i++) {
            uint32_t *const entry = table_of_chunk(work, i) + first_strip_of(cells, band);
            const uint32_t count = *entry;
            *entry = next;
            next += count;
        }
    }
}

/* After the scatter, the last chunk's places are the bands' ends. */
static size_t end_of_band(const cell_sorter *work, size_t band) {
    return table_of_chunk(work, work->chunks.count - 1)[first_strip_of(&work->crowd->cells, band)];
}

static size_t start_of_band(const cell_sorter *work, size_t band) {
    return band > 0 ? end_of_band(work, band - 1) + GROUP_ROWS : 0;
}

/* ---- Within a band ---- */

static void gather_traits(const cell_sorter *work, size_t first, size_t count) {
    const gridded_crowd *const crowd = work->crowd;
    const uint32_t *const rows = crowd->sorted.row + first;
    uint32_t *to = work->traits + first;
    FOR_COLUMNS (number, trait_columns(&crowd->source)) {
        const column from = crowd->source.columns[number];
        const size_t step = step_of(from);
        UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
            to[i] = read_item(from.data + rows[i] * step);
        }
        to += work->column_step;
    }
}

static void sum_strips(uint32_t *starts, size_t strips, size_t pitch, uint32_t next) {
    for (size_t strip = 0; strip < strips; strip++, starts += pitch, next += STRIP_PADDING) {
        UNROLLED_BY_4 for (size_t i = 0; i < pitch; i++) {
            const uint32_t count = starts[i];
            starts[i] = next;
            next += count;
        }
    }
}

/* Until they are laid out, the band's sorted columns are its scratch. */
static void sort_band(const cell_sorter *work, size_t band) {
    const gridded_crowd *const crowd = work->crowd;
    const cell_grid *const cells = &crowd->cells;
    const size_t start = start_of_band(work, band), count = end_of_band(work, band) - start;
    const size_t first_strip = first_strip_of(cells, band), rows_before = start - band * GROUP_ROWS;
    const size_t strips = first_strip_of(cells, band + 1) - first_strip;
    const size_t first = rows_before + first_strip * STRIP_PADDING;
    record *const records = work->records + start;
    uint32_t *const starts = crowd->sorted.starts + first_strip * cells->pitch;
    uint32_t *const keys = crowd->sorted.cell + first, *const places = crowd->sorted.row;
    uint32_t *const ranks = (void *)(crowd->sorted.radius + first);

    memset(records + count, 0, GROUP_ROWS * sizeof *records);
    crowd->loops->find_cells(cells, (uint32_t)first_strip, records, count, keys);
    memset(starts, 0, strips * cells->pitch * sizeof *starts);
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) { ranks[i] = starts[keys[i]]++; }
    sum_strips(starts, strips, cells->pitch, (uint32_t)first);
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        places[starts[keys[i]] + ranks[i]] = (uint32_t)i;
    }
    for (size_t strip = 0; strip < strips; strip++) {
        const size_t from = starts[strip * cells->pitch];
        const size_t length = starts[(strip + 1) * cells->pitch - 1] - from;
        crowd->loops->lay_out(cells, records, &crowd->sorted, from, length);
        gather_traits(work, from, length + STRIP_PADDING);
        memcpy(work->order + from - (first_strip + strip) * STRIP_PADDING, places + from,
               length * sizeof *places);
    }
}

/* Each task takes the bands that start in its share of the records. */
static void sort_bands(size_t i, void *context) {
    const cell_sorter *const work = context;
    const size_t bands = band_count_of(&work->crowd->cells);
    const size_t share = start_of_band(work, bands) / work->chunks.count + 1;
    for (size_t band = 0; band < bands; band++) {
        if (start_of_band(work, band) - i * share < share) {
            sort_band(work, band);
        }
    }
}

bool volley_sort_into_cells(gridded_crowd *crowd, buffer *memory, uint32_t *order,
                            const crowd_update *update) {
    const size_t count = update->rows.count, bands = band_count_of(&crowd->cells);
    cell_sorter work = {.crowd = crowd, .chunks = slices_of(count, WORD_ROWS, update->workers)};
    crowd->order = work.order = order;
    if (!find_cell_memory(&work, memory, update)) {
        return false;
    }
    run_tasks(update->workers, count_bands, work.chunks.count, &work);
    plan_bands(&work);
    run_tasks(update->workers, fill_bands, work.chunks.count, &work);
    run_tasks(update->workers, sort_bands, work.chunks.count, &work);
    const record *const left_out = work.records + start_of_band(&work, bands);
    crowd->live_count = start_of_band(&work, bands) - bands * GROUP_ROWS;
    for (size_t i = crowd->live_count; i < count; i++) {
        order[i] = left_out[i - crowd->live_count].row;
    }
    return true;
}
