/* Copies the listed items of an array. */
#include "base/bits.h"
#include "volley.h"

#include <string.h>

KERNEL void gather_items(unsigned char *to, const unsigned char *from, size_t item_size,
                         const uint32_t *rows, size_t count) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        memcpy(to + i * item_size, from + rows[i] * item_size, item_size);
    }
}

void volley_gather(void *to, const void *from, size_t item_size, const uint32_t *rows,
                   size_t count) {
    if (to == NULL || from == NULL || rows == NULL) {
        return;
    }
    /* With a constant size, each copy is a load and a store. */
    switch (item_size) {
    case sizeof(uint32_t):
        gather_items(to, from, sizeof(uint32_t), rows, count);
        break;
    case sizeof(uint64_t):
        gather_items(to, from, sizeof(uint64_t), rows, count);
        break;
    default:
        gather_items(to, from, item_size, rows, count);
    }
}
