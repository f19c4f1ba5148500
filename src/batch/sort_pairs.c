/* Sorts pairs in place, without allocating: a radix sort from the top byte down. */
#include "batch/sort_pairs.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, SHORT_RUN = 40, DEEPEST = 64 / DIGIT_BITS };

static size_t digit_of(volley_pair pair, uint32_t shift) {
    return pair_key(pair) >> shift & (DIGITS - 1);
}

/* Orders pairs by the highest digit in which they differ, and returns its shift. */
static uint32_t partition_pairs(volley_pair *pairs, size_t count) {
    uint64_t differing = 1;
    for (size_t i = 1; i < count; i++) {
        differing |= pair_key(pairs[i]) ^ pair_key(pairs[0]);
    }
    const uint32_t width = highest_bit(differing) + 1;
    const uint32_t shift = width > DIGIT_BITS ? width - DIGIT_BITS : 0;

    size_t next[DIGITS], end[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        end[digit_of(pairs[i], shift)]++;
    }
    for (size_t digit = 0, total = 0; digit < DIGITS; digit++) {
        next[digit] = total;
        end[digit] = total += end[digit];
    }
    /* Each swap puts one pair in its place. Unlike following cycles, swaps do not wait on each
     * other; those displaced are seen to in the next pass. */
    for (bool unfinished = true; unfinished;) {
        unfinished = false;
        for (size_t digit = 0; digit < DIGITS; digit++) {
            for (size_t i = next[digit]; i < end[digit]; i++) {
                const volley_pair moving = pairs[i];
                const size_t place = next[digit_of(moving, shift)]++;
                pairs[i] = pairs[place];
                pairs[place] = moving;
            }
            unfinished |= next[digit] < end[digit];
        }
    }
    return shift;
}

void volley_sort_pairs(volley_pair *pairs, size_t count) {
    if (pairs == NULL) {
        return;
    }
    /* The partitions that hold first, outermost first. Each uses up a digit of the key. */
    struct {
        size_t end;
        uint32_t shift;
    } open[DEEPEST];
    size_t depth = 0, first = 0, end = count;
    while (first < count) {
        if (end - first <= SHORT_RUN) {
            sort_by_insertion(pairs + first, end - first);
            first = end;
        } else {
            const uint32_t shift = partition_pairs(pairs + first, end - first);
            if (shift == 0) {
                first = end;
            } else {
                open[depth].end = end;
                open[depth++].shift = shift;
            }
        }
        while (depth > 0 && open[depth - 1].end == first) {
            depth--;
        }
        if (depth == 0) {
            return;
        }
        const uint32_t shift = open[depth - 1].shift;
        const size_t digit = digit_of(pairs[first], shift);
        for (end = first + 1; end < open[depth - 1].end && digit_of(pairs[end], shift) == digit;) {
            end++;
        }
    }
}
