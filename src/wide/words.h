/* What scans ask of a whole word of rows: which pass the filter, and whether all are modest. */
#ifndef VOLLEY_WIDE_WORDS_H
#define VOLLEY_WIDE_WORDS_H

#include "columns.h"
#include "wide/bodies.h"

static inline uint64_t admitted_rows(const volley_shape *shape, const volley_batch *batch,
                                     size_t row, size_t count) {
    const filters own = splat_filters(shape->layer, shape->mask, shape->group);
    uint64_t word = 0;
    for (size_t group = 0; group < count; group += GROUP_ROWS) {
        word |= (uint64_t)admitted_bits(own, batch, row, group) << group;
    }
    return word;
}

/* A modest row that hits a modest shape lacks only its rotation to be valid, provided that the test
 * fails for a NaN in either coordinate. So a scan keeps the largest size in a word and spares the
 * rest. As integers, NaN and negative sizes are large. */
KERNEL lanes with_sizes_of(const bodies *body, lanes largest) {
    if (is_box(body->kind)) {
        return larger_top_byte(largest, larger_top_byte(body->half.x, body->half.y));
    }
    largest = larger_top_byte(largest, body->radius);
    return body->kind == VOLLEY_CAPSULE ? larger_top_byte(largest, taxicab_length(body->span))
                                        : largest;
}

KERNEL bool all_modest(lanes largest) {
    const lanes limit = splat_integer(MODEST_BITS);
    return !any(but_not(all_lanes(), same_bits(larger_top_byte(largest, limit), limit)));
}

/* Where the kind has no rotation, this costs nothing. */
KERNEL mask with_unit_rotation(const bodies *body, mask hits) {
    return body->kind == VOLLEY_OBB ? both(hits, body->unit_rotation) : hits;
}

#endif
