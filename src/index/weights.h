/* Where most rows are long in one direction, leaves should be too, or their bounds all overlap. */
#ifndef VOLLEY_INDEX_WEIGHTS_H
#define VOLLEY_INDEX_WEIGHTS_H

#include "index/sort.h"

/* From the records of count live rows of a resolved sample, out of row_count within extent. */
axis_weights volley_weigh_axes(const batch_view *sample, const record *records, size_t count,
                               box extent, size_t row_count);

#endif
