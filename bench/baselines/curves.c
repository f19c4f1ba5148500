/* Morton and Hilbert keys, in loops that vectorise, and a radix sort of them. */
#include "curves.h"

enum { AXIS_BITS = 16, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, PASSES = 3 };

curve_sorter create_sorter(arena *memory, size_t count) {
    return (curve_sorter){arena_array(memory, count, sizeof(uint32_t)),
                          {arena_array(memory, count, sizeof(uint32_t)),
                           arena_array(memory, count, sizeof(uint32_t))}};
}

static inline uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

/* Each bit picks a quadrant, and the lower two mirror the curve inside them. */
static inline uint32_t hilbert_key(uint32_t x, uint32_t y) {
    uint32_t key = 0;
#pragma GCC unroll 16
    for (int bit = AXIS_BITS - 1; bit >= 0; bit--) {
        const uint32_t right = x >> bit & 1;
        const uint32_t upper = y >> bit & 1;
        const uint32_t mirror = ((x ^ y) ^ -right) & (upper - 1);
        key = key << 2 | (3 * right ^ upper);
        x ^= mirror;
        y ^= mirror;
    }
    return key;
}

static void write_keys(uint32_t *restrict keys, curve along, const float *x, const float *y,
                       size_t count) {
    float left = x[0], right = x[0], bottom = y[0], top = y[0];
    for (size_t i = 0; i < count; i++) {
        left = x[i] < left ? x[i] : left;
        right = x[i] > right ? x[i] : right;
        bottom = y[i] < bottom ? y[i] : bottom;
        top = y[i] > top ? y[i] : top;
    }
    const float side = right - left > top - bottom ? right - left : top - bottom;
    const float scale = side > 1e-30F ? (float)((1 << AXIS_BITS) - 1) / side : 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t column = (uint32_t)(int32_t)((x[i] - left) * scale);
        const uint32_t line = (uint32_t)(int32_t)((y[i] - bottom) * scale);
        keys[i] = along == HILBERT ? hilbert_key(column, line)
                                   : spread_bits(column) | spread_bits(line) << 1;
    }
}

/* The last pass takes the highest bits. */
static inline uint32_t digit_of(uint32_t key, size_t pass) {
    return (uint32_t)((uint64_t)key << 1 >> pass * DIGIT_BITS) % DIGITS;
}

const uint32_t *sort_along(const curve_sorter *sorter, curve along, const volley_store *rows) {
    const size_t count = rows->count;
    const size_t first_pass = along == COARSE_MORTON ? 1 : 0;
    const uint32_t *const keys = sorter->keys;
    const uint32_t *order = NULL;
    write_keys(sorter->keys, along, rows->x, rows->y, count);
    for (size_t pass = first_pass; pass < PASSES; pass++) {
        uint32_t places[DIGITS] = {0};
        for (size_t i = 0; i < count; i++) {
            places[digit_of(keys[i], pass)]++;
        }
        for (uint32_t digit = 0, sum = 0; digit < DIGITS; digit++) {
            sum += places[digit];
            places[digit] = sum - places[digit];
        }
        uint32_t *const sorted = sorter->orders[pass % 2];
        for (size_t i = 0; i < count; i++) {
            const uint32_t row = order != NULL ? order[i] : (uint32_t)i;
            sorted[places[digit_of(keys[row], pass)]++] = row;
        }
        order = sorted;
    }
    return order;
}
