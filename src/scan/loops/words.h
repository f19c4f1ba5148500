/* What scans ask of a whole word of rows: which pass the filter, and whether all sizes are safe. */
#ifndef VOLLEY_SCAN_LOOPS_WORDS_H
#define VOLLEY_SCAN_LOOPS_WORDS_H

#include "base/backend.h"
#include "shapes/filters.h"

uint64_t OWN(admitted_rows)(const volley_shape *shape, const batch_view *batch, size_t row,
                            size_t count);

/* A row of a safe size that hits a shape safely in range is valid, provided that the test fails for
 * a NaN in either coordinate. So a scan keeps the largest size in a word and spares the rest. As
 * integers, NaN and negative radii are large. A rotation's square counts as a size. */
KERNEL lanes with_sizes_of(const placed *body, lanes largest) {
    if (body->core == BOX_CORE) {
        largest = larger_top_byte(largest, body->rotation_square);
    }
    if (is_box(body->core)) {
        return larger_top_byte(largest, larger_top_byte(body->half.x, body->half.y));
    }
    largest = larger_top_byte(largest, body->radius);
    return body->core == SEGMENT_CORE ? larger_top_byte(largest, taxicab_length(body->span))
                                      : largest;
}

KERNEL bool all_sizes_safe(lanes largest) {
    const lanes limit = splat_integer(SAFE_SIZE_BITS);
    return every(same_bits(larger_top_byte(largest, limit), limit));
}

#endif
