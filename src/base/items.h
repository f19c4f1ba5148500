/* Moves the 32-bit items of columns, floats and integers alike, four to a store where it can. */
#ifndef VOLLEY_BASE_ITEMS_H
#define VOLLEY_BASE_ITEMS_H

#include "base/bits.h"

#include <string.h>

static inline uint32_t read_item(const void *address) {
    uint32_t item;
    memcpy(&item, address, sizeof item);
    return item;
}

#if defined(GNU_EXTENSIONS)
typedef uint32_t four_items __attribute__((vector_size(16)));
#else
typedef uint32_t four_items[4];
#endif

KERNEL void write_four_items(void *to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const four_items items = {a, b, c, d};
    memcpy(to, &items, sizeof items);
}

/* A bit for each of 16 bytes that equals value. Each byte's top bit says so, and a product brings
 * those together. */
static inline uint32_t equal_bytes(const uint8_t *bytes, uint8_t value) {
    const uint64_t ones = UINT64_C(0x0101010101010101), low = 0x7f * ones;
    uint32_t bits = 0;
    UNROLLED for (size_t half = 0; half < 2; half++) {
        uint64_t word = 0;
        UNROLLED for (size_t i = 0; i < 8; i++) { word |= (uint64_t)bytes[8 * half + i] << 8 * i; }
        word ^= value * ones;
        const uint64_t zeros = ~(((word & low) + low) | word | low);
        bits |= (uint32_t)((zeros >> 7) * UINT64_C(0x0102040810204080) >> 56) << 8 * half;
    }
    return bits;
}

/* From four rows of two items each to two columns. */
KERNEL void deinterleave_items(const uint64_t rows[4], uint32_t *first, uint32_t *second) {
#if defined(GNU_EXTENSIONS)
    typedef uint64_t two_rows __attribute__((vector_size(16)));
    const four_items low = (four_items)(two_rows){rows[0], rows[1]};
    const four_items high = (four_items)(two_rows){rows[2], rows[3]};
#if defined(__clang__)
    const four_items firsts = __builtin_shufflevector(low, high, 0, 2, 4, 6);
    const four_items seconds = __builtin_shufflevector(low, high, 1, 3, 5, 7);
#else
    const four_items firsts = __builtin_shuffle(low, high, (four_items){0, 2, 4, 6});
    const four_items seconds = __builtin_shuffle(low, high, (four_items){1, 3, 5, 7});
#endif
    memcpy(first, &firsts, sizeof firsts);
    memcpy(second, &seconds, sizeof seconds);
#else
    for (size_t i = 0; i < 4; i++) {
        first[i] = read_item(&rows[i]);
        second[i] = read_item((const char *)&rows[i] + sizeof *first);
    }
#endif
}

#endif
