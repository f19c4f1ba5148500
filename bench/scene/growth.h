/* Arrays that double whenever their count is a power of two, so that they need no capacity. */
#ifndef SCENE_GROWTH_H
#define SCENE_GROWTH_H

#include <stdint.h>
#include <stdlib.h>

/* items, with room for one more than count. NULL, with items as they were, if memory ran out. */
static inline void *with_room(void *items, size_t count, size_t item_size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    const size_t capacity = count > 0 ? 2 * count : 1;
    return capacity <= SIZE_MAX / item_size ? realloc(items, capacity * item_size) : NULL;
}

#endif
