/* Other ways to test one shape against many rows, and the input that they share with volley. */
#ifndef BENCH_BASELINES_SCAN_H
#define BENCH_BASELINES_SCAN_H

#include "volley.h"

/* The query's kind, then the rows' if it differs. */
typedef enum scan_kind { SCAN_CIRCLE, SCAN_AABB, SCAN_CIRCLE_OBB, SCAN_OBB_OBB } scan_kind;
enum { SCAN_KINDS = 4 };

/* Called with a constant kind, such a function leaves only that kind's loads and arithmetic. */
#define SPECIALISED __attribute__((always_inline)) static inline
/* Returns function(kind, ...), with a call of its own for each kind. */
#define RETURN_FOR_KIND(kind, function, ...)                                                       \
    switch (kind) {                                                                                \
    case SCAN_CIRCLE:                                                                              \
        return function(SCAN_CIRCLE, __VA_ARGS__);                                                 \
    case SCAN_AABB:                                                                                \
        return function(SCAN_AABB, __VA_ARGS__);                                                   \
    case SCAN_CIRCLE_OBB:                                                                          \
        return function(SCAN_CIRCLE_OBB, __VA_ARGS__);                                             \
    default:                                                                                       \
        return function(SCAN_OBB_OBB, __VA_ARGS__);                                                \
    }

/* A game's own object, of 48 bytes. */
typedef struct sprite {
    float x, y, move_x, move_y;
    float radius, half_width, half_height, cos, sin;
    float age;
    uint32_t picture, flags;
} sprite;

/* The same rows twice: as columns aligned to 64 bytes, and as structs. */
typedef struct scan_rows {
    scan_kind kind;
    size_t count;
    const float *x, *y, *radius, *half_width, *half_height, *cos, *sin;
    const sprite *sprites;
} scan_rows;

/* Runs each query, writing its rows over those of the one before. Returns the hits of all. */
typedef size_t scan_function(const scan_rows *rows, const sprite *queries, size_t query_count,
                             uint32_t *hits);

scan_function loop_over_columns, loop_over_structs, auto_vectorised;
/* Only loads the columns that the kind uses. The result means nothing. */
scan_function read_columns;

#endif
