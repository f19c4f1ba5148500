/* Finds the points of a chain that only repeat another, exactly or to within rounding. */
#ifndef VOLLEY_ATLAS_REPEATS_H
#define VOLLEY_ATLAS_REPEATS_H

#include "atlas/points.h"

/* For two or more checked points. Gives each the number of the point that stands for it: its own,
 * or that of the first in its run of repeats, which in a closed chain may run past the end. */
void volley_find_repeats(size_t count, const float *points, bool closed, uint32_t *originals);

#endif
