/* The separations of a crowd's pairs. */
#ifndef VOLLEY_CROWD_SEPARATIONS_H
#define VOLLEY_CROWD_SEPARATIONS_H

#include "crowd/parts.h"

/* A pair lies across a seam if it has this place or a later one, or is further apart than this. */
typedef struct crossing_signs {
    size_t first;
    float distance;
} crossing_signs;

void volley_separate_crowd(const part_list *pairs, crossing_signs crossing, volley_separation *out,
                           const crowd_update *update);

#endif
