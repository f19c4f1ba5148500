/* Pairs in a world that wraps. The narrow phase answers copies of their rows, moved to where they
 * are nearest. */
#ifndef VOLLEY_CROWD_IMAGES_H
#define VOLLEY_CROWD_IMAGES_H

#include "crowd/update.h"

static inline bool world_wraps(const crowd_update *update) {
    return update->periods[0] > 0 || update->periods[1] > 0;
}

/* Each call takes up to this many pairs, of valid rows. */
enum { IMAGE_PAIRS = 16 };

/* Keeps the pairs that hit across a seam and not as they lie, and returns how many. */
size_t volley_keep_crossing_hits(const crowd_update *update, volley_pair *pairs, size_t count);

/* For the pairs at some places of a list. */
void volley_separate_images(const crowd_update *update, const volley_pair *pairs,
                            const size_t *places, size_t count, volley_separation *out);

#endif
