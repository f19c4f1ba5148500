/* Compacts an array by a bit mask. */
#include "base/bits.h"
#include "volley.h"

#include <string.h>

KERNEL size_t keep(unsigned char *items, size_t item_size, size_t count, const uint64_t *bits) {
    size_t kept = 0;
    for (size_t first = 0; first < count; first += WORD_ROWS) {
        uint64_t word = bits[first / WORD_ROWS] & low_bits(count - first);
        if (word == UINT64_MAX) {
            if (kept != first) {
                memmove(items + kept * item_size, items + first * item_size, WORD_ROWS * item_size);
            }
            kept += WORD_ROWS;
            continue;
        }
        for (; word != 0; word &= word - 1) {
            memmove(items + kept++ * item_size, items + (first + lowest_bit(word)) * item_size,
                    item_size);
        }
    }
    return kept;
}

size_t volley_keep(void *array, size_t item_size, size_t count, const uint64_t *bits) {
    if (array == NULL || bits == NULL) {
        return 0;
    }
    /* With a constant size, each move is a load and a store. */
    switch (item_size) {
    case sizeof(uint32_t):
        return keep(array, sizeof(uint32_t), count, bits);
    case sizeof(uint64_t):
        return keep(array, sizeof(uint64_t), count, bits);
    default:
        return keep(array, item_size, count, bits);
    }
}
