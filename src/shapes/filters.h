/* The filter, in lanes that hold uint32_t. */
#ifndef VOLLEY_SHAPES_FILTERS_H
#define VOLLEY_SHAPES_FILTERS_H

#include "shapes/placed.h"

typedef struct filters {
    lanes layer, mask, group;
} filters;

KERNEL filters splat_filters(uint32_t layer, uint32_t mask_bits, uint32_t group) {
    return (filters){splat_integer(layer), splat_integer(mask_bits), splat_integer(group)};
}

KERNEL filters load_filters(cursor at) {
    return (filters){read_column(at, COLUMN_LAYER), read_column(at, COLUMN_MASK),
                     read_column(at, COLUMN_GROUP)};
}

KERNEL mask kept_apart(filters a, filters b) {
    const mask same_group = but_not(same_bits(a.group, b.group), same_bits(a.group, zero()));
    return either(either(no_common_bits(a.layer, b.mask), no_common_bits(b.layer, a.mask)),
                  same_group);
}

KERNEL mask is_switched_off(cursor at) {
    return kept_apart(splat_filters(UINT32_MAX, UINT32_MAX, 0), load_filters(at));
}

/* A bit for each row of a group that the filter lets meet a. */
KERNEL uint32_t admitted_bits(filters a, const batch_view *batch, size_t row, size_t offset) {
    mask apart[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        apart[i] = kept_apart(a, load_filters(at_row(batch, row, offset + i * LANES)));
    }
    return group_bits(pack_group(apart)) ^ 0xffffU;
}

#endif
