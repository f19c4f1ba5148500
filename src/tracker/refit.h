/* An index that follows its rows. They keep their leaves, whose bounds stretch, until a new build
 * pays. It is at all times an index like any other. */
#ifndef VOLLEY_TRACKER_REFIT_H
#define VOLLEY_TRACKER_REFIT_H

#include "tracker/update.h"

typedef struct fitted_index {
    volley_index *index;
    buffer places;      /* each row's place among the leaves' rows, or VOLLEY_NO_ROW */
    buffer built_sizes; /* a float for each leaf */
    buffer stale;       /* a bool for each block */
    bool places_known;
} fitted_index;

/* These return false if memory ran out. A refit needs the rows of the last update. */
bool volley_rebuild_index(fitted_index *own, const row_update *rows);
bool volley_refit_index(fitted_index *own, const row_update *rows);

void volley_release_fitted_index(const fitted_index *own, const volley_allocator *allocator);

#endif
