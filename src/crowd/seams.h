/* Finds the pairs that a tree misses in a world that wraps. */
#ifndef VOLLEY_CROWD_SEAMS_H
#define VOLLEY_CROWD_SEAMS_H

#include "crowd/parts.h"
#include "index/index.h"

/* The bounds of one image of a row. */
typedef struct seam_proxy {
    float middle[AXES], half[AXES];
    uint32_t layer, mask, group, row;
    double shift[AXES]; /* how far the row was moved: about a whole number of periods */
} seam_proxy;

/* Rows that were moved alike have met in the tree already. An open axis moves none. */
static inline bool lies_across_seam(const seam_proxy *a, const seam_proxy *b,
                                    const float periods[AXES]) {
    return a->row != b->row && (fabs(a->shift[0] - b->shift[0]) > (double)periods[0] / 2 ||
                                fabs(a->shift[1] - b->shift[1]) > (double)periods[1] / 2);
}

/* The proxies of the rows that may reach another's image, and their tree. */
typedef struct seam_rows {
    buffer proxies, marks;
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
