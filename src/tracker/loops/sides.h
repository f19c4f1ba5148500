/* Reads what is known of the two rows of a vector of pairs. */
#ifndef VOLLEY_TRACKER_LOOPS_SIDES_H
#define VOLLEY_TRACKER_LOOPS_SIDES_H

#include "base/vec2.h"
#include "tracker/loops.h"

/* The rows' items lie step bytes apart. */
KERNEL void gather_sides(const void *items, size_t step, const volley_pair *pairs, lanes sides[2]) {
    uint32_t of_a[LANES], of_b[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        of_a[i] = read_item((const char *)items + pairs[i].a * step);
        of_b[i] = read_item((const char *)items + pairs[i].b * step);
    }
    sides[0] = load(of_a);
    sides[1] = load(of_b);
}

/* For gather_quads, from the pairs at the listed places. */
typedef struct side_records {
    const void *a[LANES], *b[LANES];
} side_records;

KERNEL void find_records(const void *records, size_t size, const volley_pair *pairs,
                         const uint32_t *places, side_records *found) {
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        found->a[i] = (const char *)records + pairs[places[i]].a * size;
        found->b[i] = (const char *)records + pairs[places[i]].b * size;
    }
}

/* Fills up a list's last vector with its last place. */
KERNEL void fill_last_vector(uint32_t *places, size_t count) {
    if (count > 0) {
        store(places + count, splat_integer(places[count - 1]));
    }
}

#endif
