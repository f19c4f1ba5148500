/* Batches: borrowed columns of colliders. */
#ifndef VOLLEY_BATCHES_H
#define VOLLEY_BATCHES_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* stride is the bytes from row to row, a multiple of 4: 0 for a plain array (the fast path), the
 * struct's size for a field in an array of structs, VOLLEY_SHARED for one value for all rows. */
#define VOLLEY_SHARED SIZE_MAX
typedef struct volley_floats {
    const float *data;
    size_t stride;
} volley_floats;
typedef struct volley_uints {
    const uint32_t *data;
    size_t stride;
} volley_uints;
typedef struct volley_handles {
    const uint64_t *data;
    size_t stride;
} volley_handles;

/* count colliders, with a column for each field of volley_shape that the kind uses. A batch owns
 * nothing: its columns must outlive the calls that it is passed to. */
typedef struct volley_batch {
    volley_kind kind;
    size_t count;
    volley_floats x, y, radius, half_width, half_height, cos, sin, end_x, end_y;
    volley_floats move_x, move_y, margin; /* optional: NULL data means 0 */
    volley_uints layer, mask;             /* optional: NULL data means every bit */
    volley_uints group;                   /* optional: NULL data means 0 */
    volley_floats end_radius;
    volley_uints geometry;
    const volley_atlas *atlas; /* of all the instances; NULL counts as a missing column */
    /* Optional: a volley_kind for each row, in place of kind. A row whose kind is unknown or lacks
     * a column is invalid. Rows of one kind are the fastest. */
    volley_uints kinds;
    volley_floats turn; /* optional: NULL data means 0 */
    /* Optional: what a tracker knows each row by, in place of its number. Any value serves that no
     * other row has. Features are told from the side of the lower handle. A store gives these. */
    volley_handles handle;
} volley_batch;

/* Batches over plain arrays of count floats, with no optional columns. Given NULL, these and the
 * calls below return a batch that lacks its columns, which queries refuse. */
VOLLEY_API volley_batch volley_circles(size_t count, const float *x, const float *y,
                                       const float *radius);
VOLLEY_API volley_batch volley_aabbs(size_t count, const float *x, const float *y,
                                     const float *half_width, const float *half_height);
VOLLEY_API volley_batch volley_obbs(size_t count, const float *x, const float *y,
                                    const float *half_width, const float *half_height,
                                    const float *cos, const float *sin);
VOLLEY_API volley_batch volley_capsules(size_t count, const float *x, const float *y,
                                        const float *end_x, const float *end_y,
                                        const float *radius);
VOLLEY_API volley_batch volley_ellipses(size_t count, const float *x, const float *y,
                                        const float *half_width, const float *half_height,
                                        const float *cos, const float *sin);
VOLLEY_API volley_batch volley_tapers(size_t count, const float *x, const float *y,
                                      const float *end_x, const float *end_y, const float *radius,
                                      const float *end_radius);
VOLLEY_API volley_batch volley_instances(size_t count, const volley_atlas *atlas,
                                         const uint32_t *geometry, const float *x, const float *y,
                                         const float *cos, const float *sin);
/* A batch that points into an array of count shapes, stride bytes apart: sizeof(volley_shape), or
 * the size of your struct that holds one. The shapes may be of any kinds. It reads their atlas
 * once, here; unless all the instances have the same one, queries refuse the batch. It has every
 * optional column: queries are faster if you set the data of those you do not use to NULL. */
VOLLEY_API volley_batch volley_shapes(size_t count, const volley_shape *shapes, size_t stride);
/* A batch of one row that points into shape. Raise its count to repeat the row. */
VOLLEY_API volley_batch volley_one(const volley_shape *shape);
/* Up to count rows from first on, cut at the batch's end. Rows restart at 0. */
VOLLEY_API volley_batch volley_slice(const volley_batch *batch, size_t first, size_t count);
/* The same rows, held still: without their move and turn columns. */
VOLLEY_API volley_batch volley_still(volley_batch batch);
/* The same rows without their filter, so that even those switched off are found: cull with this. */
VOLLEY_API volley_batch volley_unfiltered(volley_batch batch);
/* A copy of one row, valid or not. For a row that is not there, or whose kind is unknown or lacks a
 * column, a shape that queries refuse. */
VOLLEY_API volley_shape volley_row(const volley_batch *batch, size_t row);

/* A row is invalid with NaN, infinity, a magnitude above 2^30 in anything but a direction, a
 * negative radius or margin, a turn beyond 64, or as kinds and volley_instance say. It hits nothing
 * and disturbs no other row. This finds the first and returns why, as a shape status; else
 * VOLLEY_OK or a batch status, with VOLLEY_NO_ROW. bad_row may be NULL. */
VOLLEY_API volley_status volley_check(const volley_batch *batch, uint32_t *bad_row);

#ifdef __cplusplus
}
#endif
#endif
