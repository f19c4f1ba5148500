/* The loops that a backend provides for a crowd of circles, and the grid that they work on.
 *
 * The grid is a cell list. Its strips are as high as the longest reach or more, and are cut into
 * narrow cells, so a row's neighbours lie in three short runs of the sorted rows. */
#ifndef VOLLEY_CROWD_LOOPS_H
#define VOLLEY_CROWD_LOOPS_H

#include "crowd/parts.h"
#include "index/loops.h"

/* Takes a coordinate to a cell or a strip. What lies outside goes to the nearest. */
typedef struct ruler {
    float origin, scale, last;
} ruler;

/* Even a coordinate within the grid is clamped: a host's rounding mode could take it past the edge.
 */
KERNEL lanes measure_by(ruler by, lanes at) {
    const lanes scaled = subtract(times(subtract(at, splat(by.origin)), by.scale), splat(0.5f));
    return round_to_whole(clamp(scaled, zero(), splat(by.last)));
}

/* From up to this many periods away, one step takes a coordinate to within half a period of 0. */
#define NEAR_PERIODS 1.5f

/* It does not round. */
KERNEL lanes wrap_once(lanes at, float period) {
    return subtract(
        at, only_if(less(splat(period / 2), absolute(at)), negate_if(negative(at), splat(period))));
}

/* The same from anywhere. Only the wanted lanes need be numbers. A near lane must not go the far
 * way with its neighbours, since at a tie the two ways end on opposite sides. */
KERNEL lanes wrap_around(lanes at, float period, mask wanted) {
    const mask is_far = both(wanted, less(splat(NEAR_PERIODS * period), absolute(at)));
    if (UNLIKELY(any(is_far))) {
        float each[LANES];
        store(each, only_if(is_far, at));
        UNROLLED_BY_1 for (size_t i = 0; i < LANES; i++) { each[i] = fmodf(each[i], period); }
        at = choose(is_far, load(each), at);
    }
    return wrap_once(at, period);
}

/* Which columns a test has to read. */
typedef enum row_variety { ALIKE_ROWS, SIZED_ROWS, ROWS_WITH_TRAITS, VARIETIES } row_variety;

typedef struct cell_grid {
    ruler along, across; /* to cells by x, and to strips by y */
    float periods[AXES]; /* 0 where no pair can cross. Other coordinates are wrapped around */
    float reach;         /* no pair that hits is further apart */
    uint32_t strip_count;
    uint32_t band_strips; /* a power of two: so many strips are sorted together, in cache */
    uint32_t side_cells;  /* a row's neighbours are at most this many cells to its side */
    uint32_t pitch;       /* a strip's cells, with empty ones at both ends */
    row_variety variety;
    bool has_odd_rows; /* that cannot hit, or lie periods away */
} cell_grid;

/* Only a row that is further from 0 than this may touch another across the edge of a period. */
static inline float seam_limit(const cell_grid *cells, size_t axis) {
    const float half = cells->periods[axis] / 2;
    return half > 0 ? half * (1 - PLACE_PADDING) - cells->reach : INFINITY;
}

/* After each strip come this many rows that hit nothing, so a run may be read past its end. */
enum { STRIP_PADDING = 32 };
/* Set in the cell of a row that is past that limit. */
#define NEAR_SEAM 0x80000000U

/* The rows in the order of their cells. */
typedef struct sorted_rows {
    batch_view view; /* resolved */
    float *x, *y, *radius;
    uint32_t *row, *cell;
    /* pitch entries a strip. The run around cell i starts at entry i, and ends at the entry that is
     * 2 * side_cells + 1 on. */
    uint32_t *starts;
} sorted_rows;

/* Of the rows that can hit. */
typedef struct crowd_survey {
    box centres;
    float least_radius, most_radius, most_size; /* a size is a radius and its margin */
    bool has_left_out;                          /* whether there are others */
} crowd_survey;

/* Some sorted rows of one strip, whose hits go to a part. */
typedef struct sweep_job {
    const cell_grid *grid;
    const sorted_rows *rows;
    uint32_t strip;
    size_t first, end;
    uint32_t *ends; /* where each sorted row's list ends in the part; NULL for pairs */
} sweep_job;

typedef void sweep_loop(const sweep_job *job, list_part *found);

/* The views here are resolved, and the outputs have room for whole groups. */
typedef struct crowd_loops {
    crowd_survey (*survey)(const batch_view *rows, size_t count);
    /* Gives each row the first strip of its band, or the count of strips if it cannot hit. records
     * may be NULL. */
    void (*find_bands)(const cell_grid *grid, const batch_view *rows, size_t count,
                       uint32_t first_row, uint32_t *bands, record *records);
    /* Gives each record of a band its place among that band's starts. */
    void (*find_cells)(const cell_grid *grid, uint32_t first_strip, const record *records,
                       size_t count, uint32_t *cells);
    /* Fills the sorted rows of one strip, whose column of rows holds their places among records. */
    void (*lay_out)(const cell_grid *grid, const record *records, const sorted_rows *to,
                    size_t first, size_t count);
    sweep_loop *pairs[VARIETIES], *lists[VARIETIES];
} crowd_loops;

extern INTERNAL const crowd_loops *const volley_crowd_loops[];

crowd_survey OWN(survey_crowd)(const batch_view *rows, size_t count);
void OWN(find_bands)(const cell_grid *cells, const batch_view *rows, size_t count,
                     uint32_t first_row, uint32_t *bands, record *records);
void OWN(find_band_cells)(const cell_grid *given, uint32_t first_strip, const record *records,
                          size_t count, uint32_t *out);
void OWN(lay_out_strip)(const cell_grid *given, const record *records, const sorted_rows *sorted,
                        size_t first, size_t count);

#endif
