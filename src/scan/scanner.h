/* Walks one shape along a batch and hands out its hits in order.
 *
 * While hits are rare, a prefilter finds candidates, which are gathered and tested exactly. While
 * they are common, the exact test runs on every row, or on those that a split leaves in doubt. The
 * hits are the same either way. */
#ifndef VOLLEY_SCAN_SCANNER_H
#define VOLLEY_SCAN_SCANNER_H

#include "batch/tile.h"
#include "scan/loops.h"

typedef struct scanner {
    tile rows;
    const scan_loops *loops;
    const batch_view *whole;
    batch_view settled;      /* that, with the one kind that a stretch of its mixed rows has */
    const batch_view *batch; /* whichever of those serves the stretch at hand */
    prefilter_job job;
    scan_loop *exact;
    split_loop *split;        /* NULL where it does not pay */
    size_t next_row, end_row; /* of the stretch */
    size_t last_end;          /* of the scan */
    size_t few_rows;          /* too few to prefilter */
    unsigned traits;
    bool loose; /* the rows are of mixed kinds, or lie in structs */
    bool probed, crowded;
    bool tested;     /* words holds hits, not candidates */
    word_list words; /* these come after ... */
    size_t next_hit, hit_count;
    uint32_t hits[TILE_ROWS]; /* ... these */
} scanner;

/* For a batch with at least one row. */
void volley_scanner_open(scanner *scan, const batch_view *batch);

/* Starts, or starts again, with a valid shape along the rows from first up to end. */
void volley_scanner_start(scanner *scan, const volley_shape *shape, size_t first, size_t end);

/* The next hits. Fewer than room means that there are no more. */
size_t volley_scanner_take(scanner *scan, uint32_t *rows, size_t room);

/* All hits of a scan that started at row 0, into zeroed words. */
void volley_scanner_mark(scanner *scan, uint64_t *bits);

#endif
