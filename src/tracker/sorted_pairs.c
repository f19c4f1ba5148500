/* A radix sort of pairs, and searches of sorted ones. */
#include "tracker/sorted_pairs.h"

enum { INSERTED_PAIRS = 24 };

typedef struct pair_digit {
    bool of_a;
    uint32_t shift, bits;
} pair_digit;

KERNEL void tally_pairs(const volley_pair *restrict from, size_t count, pair_digit by,
                        uint32_t *restrict places, volley_pair *restrict to) {
    size_t digits[LOADED_TOGETHER];
    UNROLLED for (size_t i = 0; i < count; i++) {
        digits[i] = (by.of_a ? from[i].a : from[i].b) >> by.shift & by.bits;
    }
    UNROLLED for (size_t i = 0; i < count; i++) { digits[i] = places[digits[i]]++; }
    UNROLLED for (size_t i = 0; to != NULL && i < count; i++) { to[digits[i]] = from[i]; }
}

/* Counts the pairs of each digit and, unless to is NULL, moves each to the place so counted. */
KERNEL void pass_over_pairs(const volley_pair *from, size_t count, pair_digit by, uint32_t *places,
                            volley_pair *to) {
    size_t done = 0;
    for (; done + LOADED_TOGETHER <= count; done += LOADED_TOGETHER) {
        tally_pairs(from + done, LOADED_TOGETHER, by, places, to);
    }
    for (; done < count; done++) {
        tally_pairs(from + done, 1, by, places, to);
    }
}

KERNEL void order_by_digit(const volley_pair *from, volley_pair *to, size_t count, pair_digit by,
                           uint32_t *places, size_t digits) {
    memset(places, 0, digits * sizeof *places);
    pass_over_pairs(from, count, by, places, NULL);
    uint32_t next = 0;
    UNROLLED_BY_4 for (size_t digit = 0; digit < digits; digit++) {
        const uint32_t share = places[digit];
        places[digit] = next;
        next += share;
    }
    if (to == NULL) {
        UNREACHABLE();
    }
    pass_over_pairs(from, count, by, places, to);
}

bool volley_order_pairs(volley_pair *pairs, size_t count, size_t row_count,
                        const row_update *update) {
    if (count <= INSERTED_PAIRS) {
        sort_by_insertion(pairs, count);
        return true;
    }
    /* A digit is a whole row if there are pairs enough to pay for its table. */
    const uint32_t row_bits = highest_bit(row_count) + 1;
    const uint32_t passes = (uint32_t)divide_up(row_bits, highest_bit(count) + 3);
    const uint32_t width = (uint32_t)divide_up(row_bits, passes), bits = (uint32_t)low_bits(width);
    const size_t digits = passes == 1 ? row_count : (size_t)bits + 1;
    if (!grow_array(update->scratch, update->allocator, (uint64_t)count + digits / 2 + 1,
                    sizeof *pairs, 0)) {
        return false;
    }
    volley_pair *const lists[] = {pairs, update->scratch->data};
    uint32_t *const places = (void *)(lists[1] + count);
    if (passes == 1) {
        order_by_digit(lists[0], lists[1], count, (pair_digit){false, 0, UINT32_MAX}, places,
                       digits);
        order_by_digit(lists[1], lists[0], count, (pair_digit){true, 0, UINT32_MAX}, places,
                       digits);
    }
    for (uint32_t pass = 0; passes > 1 && pass < 2 * passes; pass++) {
        order_by_digit(lists[pass % 2], lists[1 - pass % 2], count,
                       (pair_digit){pass >= passes, pass % passes * width, bits}, places, digits);
    }
    return true;
}

size_t volley_place_of_pair(const volley_pair *pairs, size_t count, size_t hint, volley_pair pair) {
    const uint64_t key = pair_key(pair);
    size_t low = hint, high = hint;
    for (size_t step = 1; high < count && pair_key(pairs[high]) < key; step *= 2) {
        low = high + 1;
        high = smaller(high + step, count);
    }
    for (size_t step = 1; low > 0 && pair_key(pairs[low - 1]) >= key; step *= 2) {
        high = low - 1;
        low -= smaller(low, step);
    }
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const bool before = pair_key(pairs[middle]) < key;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

KERNEL bool has_marked_row(const volley_pair *pairs, size_t count, const uint8_t *marks) {
    uint8_t any_row = 0;
    UNROLLED for (size_t i = 0; i < count; i++) {
        any_row |= marks[pairs[i].a] | marks[pairs[i].b];
    }
    return any_row != 0;
}

size_t volley_pick_marked_pairs(const volley_pair *pairs, size_t count, const uint8_t *marks,
                                volley_pair *picked, uint32_t *places) {
    enum { SKIPPED_PAIRS = 8 };
    size_t found = 0;
    for (size_t first = 0; first < count; first += SKIPPED_PAIRS) {
        const size_t end = smaller(first + SKIPPED_PAIRS, count);
        if (end - first == SKIPPED_PAIRS && !has_marked_row(pairs + first, SKIPPED_PAIRS, marks)) {
            continue;
        }
        for (size_t i = first; i < end; i++) {
            picked[found] = pairs[i];
            places[found] = (uint32_t)i;
            found += has_marked_row(pairs + i, 1, marks);
        }
    }
    return found;
}
