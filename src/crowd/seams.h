/* Finds the pairs that a tree misses in a world that wraps. */
#ifndef VOLLEY_CROWD_SEAMS_H
#define VOLLEY_CROWD_SEAMS_H

#include "crowd/parts.h"
#include "index/index.h"

/* A box for each row that may reach another's image, within the first period, and their tree. */
typedef struct seam_rows {
    buffer proxies;
    size_t count, room;
    volley_index *index;
} seam_rows;

/* From an index of the update's rows. Statuses: VOLLEY_BAD_SIZE, VOLLEY_NO_MEMORY, VOLLEY_TOO_MANY.
 */
volley_status volley_find_seam_rows(seam_rows *seams, const volley_index *rows,
                                    const crowd_update *update);

/* Appends the pairs that hit only across a seam, sorted. */
volley_status volley_add_crossing_pairs(const seam_rows *seams, part_list *pairs,
                                        const crowd_update *update);

#endif
