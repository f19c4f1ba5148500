/* What a sample of the rows tells a build. */
#ifndef VOLLEY_INDEX_SAMPLE_H
#define VOLLEY_INDEX_SAMPLE_H

#include "index/sort.h"

/* The ith of a sample among count. Steps of the golden ratio fall in with no period that the rows
 * might have. */
static inline size_t scattered_place(uint32_t i, size_t count) {
    return (size_t)((uint64_t)(uint32_t)(i * 0x9e3779b9U) * count >> 32);
}

/* The middle one of a few, which some huge ones do not sway. It sorts them. */
float volley_median(float *values, size_t count);

/* The frame at rest, or that of the rows' typical move, if far fewer bounds would meet in it than
 * in the current one; and else that. */
drift volley_choose_frame(const batch_view *batch, drift current);

/* Where most rows are long in one direction, leaves should be too, or their bounds all overlap.
 * This takes the records of count live rows of a resolved sample, out of row_count within extent.
 */
axis_weights volley_weigh_axes(const batch_view *sample, const record *records, size_t count,
                               box extent, size_t row_count, drift frame);

#endif
