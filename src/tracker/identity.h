/* Follows rows by their handles, from the numbers that they had to those that they have. */
#ifndef VOLLEY_TRACKER_IDENTITY_H
#define VOLLEY_TRACKER_IDENTITY_H

#include "tracker/rows.h"

/* Between updates, the two lists of handles are the same, and each row went to itself. */
typedef struct row_identity {
    uint64_t *handles, *old_handles;
    uint32_t *went_to; /* for each row of one update ago; VOLLEY_NO_ROW if it is gone */
    uint32_t *slots;   /* a hash table of rows by their handles */
    uint32_t *renamed; /* the rows that came, went or have another handle in this update */
    size_t count, capacity, slot_count, renamed_count;
    bool known; /* the last batch had handles */
    bool moved; /* some row of one update ago is elsewhere now, or another has its number */
    buffer memory;
} row_identity;

/* Runs after the rows were read, of which there were old_count, and marks those that have another
 * handle as changed. Statuses: VOLLEY_NO_MEMORY; VOLLEY_BAD_ROW if two have the same. */
volley_status volley_read_handles(row_identity *own, tracked_rows *rows, size_t old_count,
                                  const row_update *update);
/* Ends the update. */
void volley_forget_old_handles(row_identity *own);

#endif
