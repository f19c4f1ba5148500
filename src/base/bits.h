/* Counts and bit masks, and the units in which rows are handled. */
#ifndef VOLLEY_BASE_BITS_H
#define VOLLEY_BASE_BITS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rows are tested a group at a time, whatever the lane count. A word is 64 bits, one for each row.
 */
enum { GROUP_ROWS = 16, WORD_ROWS = 64 };

/* Under some hosts a load waits until the addresses of all earlier stores are known. So a loop that
 * stores to places which it loads takes this many items at once, and does their loads first. */
enum { LOADED_TOGETHER = 8 };

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t divide_up(size_t count, size_t share) {
    return count / share + (count % share != 0);
}

/* A word with its count lowest bits set, or all 64. */
static inline uint64_t low_bits(size_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline size_t count_bits(uint64_t bits) {
    /* On x86 without its instruction, the builtin would be a library call. */
#if defined(GNU_EXTENSIONS) && (!defined(CPU_IS_X86) || defined(__POPCNT__))
    return (size_t)__builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)((bits * UINT64_C(0x0101010101010101)) >> 56);
#endif
}

/* Those that are set in the words for count rows. */
static inline size_t count_all_bits(const uint64_t *words, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < divide_up(count, WORD_ROWS); i++) {
        total += count_bits(words[i]);
    }
    return total;
}

/* For these two, bits must not be 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
#if defined(GNU_EXTENSIONS)
    return (uint32_t)__builtin_ctzll(bits);
#else
    return (uint32_t)count_bits(~bits & (bits - 1));
#endif
}

static inline uint32_t highest_bit(uint64_t bits) {
#if defined(GNU_EXTENSIONS)
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return (uint32_t)count_bits(bits) - 1;
#endif
}

#endif
