/* Puts points in order along a space-filling curve, with a radix sort. */
#ifndef BENCH_BASELINES_CURVES_H
#define BENCH_BASELINES_CURVES_H

#include "engine/arena.h"

typedef enum curve {
    COARSE_MORTON, /* 11 bits an axis, which is enough for queries and saves a pass */
    MORTON,        /* 16 bits an axis */
    HILBERT
} curve;

typedef struct curve_sorter {
    uint32_t *keys, *orders[2];
} curve_sorter;

curve_sorter create_sorter(arena *memory, size_t count);
/* The rows' numbers in that order, in the sorter's memory. */
const uint32_t *sort_along(const curve_sorter *sorter, curve along, const volley_store *rows);

#endif
