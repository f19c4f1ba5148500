/* One lane of plain C. This is also the definition of the vocabulary: every other lanes.h offers
 * these calls, with these results in each lane. */
#ifndef VOLLEY_LANES_H
#define VOLLEY_LANES_H

#include "base/bits.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { LANES = 1 };
typedef float lanes;
typedef bool mask;
typedef uint32_t group_mask; /* the masks of 16 rows, in whatever form packs fastest */

KERNEL lanes splat(float value) { return value; }
KERNEL lanes load(const void *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}
KERNEL void store(void *to, lanes value) { memcpy(to, &value, sizeof value); }

/* Between LANES structs of four items and a vector for each field. They are stored step bytes
 * apart and in order, so each may cover the end of the one before. */
KERNEL void load_quads(const void *from, lanes fields[4]) { memcpy(fields, from, 16); }
/* Each struct is offset bytes past an address of its own. */
KERNEL void gather_quads(const void *const from[LANES], size_t offset, lanes fields[4]) {
    load_quads((const char *)from[0] + offset, fields);
}
KERNEL void store_quads(void *to, size_t step, const lanes fields[4]) {
    (void)step;
    memcpy(to, fields, 16);
}
/* Only the narrow phase needs this, so the backend of 16 lanes lacks it. */
KERNEL void scatter_quads(void *const to[LANES], size_t offset, const lanes fields[4]) {
    store_quads((char *)to[0] + offset, 0, fields);
}
/* From LANES structs of two items. */
KERNEL void load_interleaved(const void *from, lanes fields[2]) { memcpy(fields, from, 8); }

KERNEL lanes add(lanes a, lanes b) { return a + b; }
KERNEL lanes subtract(lanes a, lanes b) { return a - b; }
KERNEL lanes multiply(lanes a, lanes b) { return a * b; }
KERNEL lanes divide(lanes a, lanes b) { return a / b; }
KERNEL lanes square_root(lanes a) { return sqrtf(a); }
KERNEL lanes absolute(lanes a) { return fabsf(a); }
KERNEL lanes negate(lanes a) { return -a; }
/* A compare and a select, so that NaN and signed zeros give b on every CPU. */
KERNEL lanes minimum(lanes a, lanes b) { return a < b ? a : b; }
KERNEL lanes maximum(lanes a, lanes b) { return a > b ? a : b; }
/* The least of the lanes, which hold no NaN. The sign of a zero is unspecified. */
KERNEL float least(lanes a) { return a; }

KERNEL mask less(lanes a, lanes b) { return a < b; }
KERNEL mask less_equal(lanes a, lanes b) { return a <= b; }
KERNEL mask equal(lanes a, lanes b) { return a == b; }
KERNEL mask both(mask a, mask b) { return a && b; }
KERNEL mask either(mask a, mask b) { return a || b; }
KERNEL mask but_not(mask a, mask b) { return a && !b; }
KERNEL bool any(mask a) { return a; }
KERNEL lanes choose(mask condition, lanes yes, lanes no) { return condition ? yes : no; }
KERNEL lanes only_if(mask condition, lanes a) { return condition ? a : 0; }
KERNEL lanes negate_if(mask condition, lanes a) { return condition ? -a : a; }

/* These read each lane as a uint32_t. */
KERNEL uint32_t as_integer(lanes a) {
    uint32_t integer;
    memcpy(&integer, &a, sizeof integer);
    return integer;
}
KERNEL lanes add_integers(lanes a, lanes b) {
    const uint32_t sum = as_integer(a) + as_integer(b);
    return load(&sum);
}
KERNEL lanes common_bits(lanes a, lanes b) {
    const uint32_t common = as_integer(a) & as_integer(b);
    return load(&common);
}
/* set, with the bit of that number too. Past bit 30 the result is unspecified. The backend of 16
 * lanes lacks this. */
KERNEL lanes with_bit(lanes set, lanes number) {
    const uint32_t joined = as_integer(set) | 1U << as_integer(number) % 32;
    return load(&joined);
}
/* Only the top byte of the result is specified, which is all that SSE2 can do in one step. */
KERNEL lanes larger_top_byte(lanes a, lanes b) { return as_integer(a) > as_integer(b) ? a : b; }
/* As int32_t. Only searches need these three, so the backend of 16 lanes lacks them. */
KERNEL mask less_integer(lanes a, lanes b) {
    return (int32_t)as_integer(a) < (int32_t)as_integer(b);
}
/* count, which is 1 more where the mask holds. */
KERNEL lanes count_if(mask condition, lanes count) {
    const uint32_t sum = as_integer(count) + condition;
    return load(&sum);
}
/* Each lane of a moves up by one, and the first takes the value in all the lanes of first. */
KERNEL lanes shift_up(lanes first, lanes a) {
    (void)a;
    return first;
}
KERNEL mask same_bits(lanes a, lanes b) { return as_integer(a) == as_integer(b); }
KERNEL mask no_common_bits(lanes a, lanes b) { return (as_integer(a) & as_integer(b)) == 0; }

KERNEL group_mask pack_group(const mask masks[16]) {
    group_mask bits = 0;
    for (uint32_t row = 0; row < 16; row++) {
        bits |= (uint32_t)masks[row] << row;
    }
    return bits;
}
/* A bit for each of 16 rows. */
KERNEL uint32_t group_bits(group_mask group) { return group; }
/* A bit for each of 64 rows, in whatever order packs fastest; in_row_order sorts them. */
KERNEL uint64_t word_bits(const group_mask groups[4]) {
    return groups[0] | groups[1] << 16 | (uint64_t)(groups[2] | groups[3] << 16) << 32;
}
KERNEL uint64_t in_row_order(uint64_t bits) { return bits; }

/* Lists first + i for each bit i set among 16, and returns how many. It may write all 16 slots. */
KERNEL size_t list_bits(uint32_t *list, uint32_t bits, lanes first) {
    size_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        list[count++] = as_integer(first) + lowest_bit(bits);
    }
    return count;
}

/* The backend of 16 lanes has no use for these two. Each lists the LANES items
 * whose bits are set, and returns how many. It may write LANES slots. */
KERNEL size_t list_items(uint32_t *list, const uint32_t *items, uint32_t bits) {
    *list = *items;
    return bits;
}
/* A slot is two items: the one listed and own, the lower first. Both are below 2^31, and own is the
 * same in every lane. */
KERNEL size_t list_pairs(void *list, const uint32_t *items, uint32_t bits, lanes own) {
    const uint32_t other = as_integer(own);
    const uint32_t pair[2] = {*items < other ? *items : other, *items < other ? other : *items};
    memcpy(list, pair, sizeof pair);
    return bits;
}

#endif
