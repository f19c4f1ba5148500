/* The public calls that scan a batch with one shape after another. */

#include "outputs.h"
#include "scanner.h"

/* Checks the arguments and, if there are rows, starts a scan of them. */
static bool start_scan(scanner *scan, const volley_shape *shape, const volley_batch *batch,
                       volley_status *status) {
    unsigned traits = 0;
    *status = query_status(shape, batch, &traits);
    if (*status != VOLLEY_OK || batch->count == 0) {
        return false;
    }
    volley_scanner_open(scan, batch, traits);
    volley_scanner_start(scan, shape, 0);
    return true;
}

static OUT_OF_LINE volley_status scan_rows(const volley_shape *shape, const volley_batch *batch,
                                           volley_rows *hits) {
    scanner scan;
    volley_status status = VOLLEY_OK;
    if (!start_scan(&scan, shape, batch, &status)) {
        return status;
    }
    hits->count = volley_scanner_take(&scan, hits->items, hits->capacity);
    uint32_t another = 0;
    return hits->count == hits->capacity && volley_scanner_take(&scan, &another, 1) > 0
               ? VOLLEY_FULL
               : VOLLEY_OK;
}

/* Starting a scanner takes longer than testing a short batch. NULL means that one is needed. */
KERNEL glance_loop *glance_for(const volley_shape *shape, const volley_batch *batch) {
    const backend *const loops = backend_if_chosen();
    if (shape == NULL || batch == NULL || batch->count < GROUP_ROWS || batch->count > SHORT_ROWS ||
        !is_kind(shape->kind) || !is_kind(batch->kind) || loops == NULL ||
        loops->overlap->glances == NULL) {
        return NULL;
    }
    return loops->overlap->glances[form_of(shape->kind, batch->kind, 0)];
}

volley_status volley_overlap(const volley_shape *shape, const volley_batch *batch,
                             volley_rows *hits) {
    if (!start_rows(hits)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    glance_loop *const glance = glance_for(shape, batch);
    return __builtin_expect(glance != NULL, 1) ? glance(shape, batch, hits, scan_rows)
                                               : scan_rows(shape, batch, hits);
}

volley_status volley_overlap_bits(const volley_shape *shape, const volley_batch *batch,
                                  uint64_t *bits) {
    scanner scan;
    volley_status status = VOLLEY_OK;
    if (!start_scan(&scan, shape, batch, &status)) {
        return status;
    }
    if (bits == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    memset(bits, 0, VOLLEY_WORDS(batch->count) * sizeof *bits);
    volley_scanner_mark(&scan, bits);
    return VOLLEY_OK;
}

volley_status volley_overlap_first(const volley_shape *shape, const volley_batch *batch,
                                   uint32_t *row) {
    if (row == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *row = VOLLEY_NO_ROW;
    if (batch != NULL && batch->count <= SHORT_ROWS) {
        volley_rows first = {row, 1, 0};
        const volley_status status = volley_overlap(shape, batch, &first);
        return status == VOLLEY_FULL ? VOLLEY_OK : status;
    }
    scanner scan;
    volley_status status = VOLLEY_OK;
    if (start_scan(&scan, shape, batch, &status)) {
        volley_scanner_take(&scan, row, 1);
    }
    return status;
}

static bool emit_hits(scanner *scan, uint32_t a_row, volley_pairs *hits) {
    uint32_t rows[TILE_ROWS];
    volley_pair pairs[TILE_ROWS];
    size_t count = TILE_ROWS;
    while (count == TILE_ROWS) {
        count = volley_scanner_take(scan, rows, TILE_ROWS);
        for (size_t i = 0; i < count; i++) {
            pairs[i] = (volley_pair){a_row, rows[i]};
        }
        if (!volley_emit_pairs(hits, pairs, count)) {
            return false;
        }
    }
    return true;
}

volley_status volley_overlap_pairs(const volley_batch *a, const volley_batch *b,
                                   volley_pairs *hits) {
    const volley_batch *const other = b != NULL ? b : a;
    unsigned a_traits = 0, b_traits = 0;
    const volley_status status =
        start_pairs(hits) ? batches_status(a, other, &a_traits, &b_traits) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK || other->count == 0) {
        return status;
    }
    scanner scan;
    volley_scanner_open(&scan, other, b_traits);
    for (uint32_t row = 0; row < a->count; row++) {
        const volley_shape shape = volley_row_shape(a, row);
        if (shape_status(&shape) == VOLLEY_OK) {
            volley_scanner_start(&scan, &shape, b != NULL ? 0 : row + 1);
            if (!emit_hits(&scan, row, hits)) {
                return VOLLEY_FULL;
            }
        }
    }
    return VOLLEY_OK;
}
