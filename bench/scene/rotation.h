/* The turn that a row's cos and sin give. */
#ifndef SCENE_ROTATION_H
#define SCENE_ROTATION_H

#include "value.h"

/* The cells are a direction of any length, and (0, 0) is no turn. out has unit length, since a
 * longer one would scale a polygon. */
bool rotation_read(const record *row, decimal_mark decimal, volley_rotation *out,
                   scene_error *error);

static inline bool rotation_turns(volley_rotation rotation) {
    return rotation.cos != 1 || rotation.sin != 0;
}

#endif
