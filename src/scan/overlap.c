/* The public calls that scan a batch with one shape. */
#include "batch/outputs.h"
#include "scan/scanner.h"

/* Checks the arguments and, if there are rows, starts a scan of them. */
static bool start_scan(scanner *scan, batch_view *view, const volley_shape *shape,
                       const volley_batch *batch, volley_status *status) {
    *status = view_query(shape, batch, view);
    if (*status != VOLLEY_OK || view->count == 0) {
        return false;
    }
    volley_scanner_open(scan, view);
    volley_scanner_start(scan, shape, 0, view->count);
    return true;
}

static OUT_OF_LINE volley_status scan_rows(const volley_shape *shape, const volley_batch *batch,
                                           volley_rows *hits) {
    scanner scan;
    batch_view view;
    volley_status status = VOLLEY_OK;
    if (!start_scan(&scan, &view, shape, batch, &status)) {
        return status;
    }
    hits->count = volley_scanner_take(&scan, hits->items, hits->capacity);
    uint32_t another = 0;
    return hits->count == hits->capacity && volley_scanner_take(&scan, &another, 1) > 0
               ? VOLLEY_FULL
               : VOLLEY_OK;
}

KERNEL short_scan_loop *short_scan_for(const volley_shape *shape, const volley_batch *batch) {
    if (shape == NULL || batch == NULL || batch->count - 1 >= SHORT_SCAN_ROWS ||
        !is_kind(shape->kind) || !is_kind(batch->kind)) {
        return NULL;
    }
    const short_loops *const loops = short_loops_for(batch->count);
    return loops != NULL ? loops->scan[specialisation_of(shape->kind, batch->kind, 0)] : NULL;
}

volley_status volley_overlap(const volley_shape *shape, const volley_batch *batch,
                             volley_rows *hits) {
    if (!start_rows(hits)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    short_scan_loop *const loop = short_scan_for(shape, batch);
    return LIKELY(loop != NULL) ? loop(shape, batch, hits, scan_rows)
                                : scan_rows(shape, batch, hits);
}

volley_status volley_overlap_bits(const volley_shape *shape, const volley_batch *batch,
                                  uint64_t *bits) {
    scanner scan;
    batch_view view;
    volley_status status = VOLLEY_OK;
    if (!start_scan(&scan, &view, shape, batch, &status)) {
        return status;
    }
    if (bits == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    memset(bits, 0, VOLLEY_WORDS(batch->count) * sizeof *bits);
    volley_scanner_mark(&scan, bits);
    return VOLLEY_OK;
}

/* Out of line, so that a short scan does not have two scanners on the stack. */
static OUT_OF_LINE volley_status scan_for_first(const volley_shape *shape,
                                                const volley_batch *batch, uint32_t *row) {
    scanner scan;
    batch_view view;
    volley_status status = VOLLEY_OK;
    if (start_scan(&scan, &view, shape, batch, &status)) {
        volley_scanner_take(&scan, row, 1);
    }
    return status;
}

volley_status volley_overlap_first(const volley_shape *shape, const volley_batch *batch,
                                   uint32_t *row) {
    if (row == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *row = VOLLEY_NO_ROW;
    if (batch != NULL && batch->count <= SHORT_SCAN_ROWS) {
        volley_rows first = {row, 1, 0};
        const volley_status status = volley_overlap(shape, batch, &first);
        return status == VOLLEY_FULL ? VOLLEY_OK : status;
    }
    return scan_for_first(shape, batch, row);
}
