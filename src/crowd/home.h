/* Where a scene lies, in a world that wraps. */
#ifndef VOLLEY_CROWD_HOME_H
#define VOLLEY_CROWD_HOME_H

#include "index/index.h"

static inline box bounds_of_leaf(const volley_index *index, size_t leaf) {
    return child_of(&index->levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds;
}

/* The start of a period along an axis that holds about as many leaves as any does; 0 for an open
 * axis. It changes only the time of an update. */
double volley_find_home(const volley_index *rows, size_t axis, float period);

#endif
