/* The few rows that pass the prefilter are handled one by one, so this needs no backend. */
#include "scan/candidates.h"

size_t volley_list_candidates(word_list *restrict words, uint32_t *restrict rows, size_t room) {
    const size_t end = words->count;
    size_t count = 0, next = words->next;
    for (; next < end && count + 2 <= room; next++) {
        const uint64_t bits = words->bits[next], second = bits & (bits - 1);
        const uint32_t first = words->first[next];
        if (LIKELY((second & (second - 1)) == 0)) {
            /* One row or two. A branch would mispredict, and gcc makes one of second != 0. */
            rows[count] = first + lowest_bit(bits);
            rows[count + 1] = first + lowest_bit(second | UINT64_C(1) << 63);
            count += 1 + (size_t)((0 - second / 2) >> 63);
        } else if (count + count_bits(bits) <= room) {
            for (uint64_t left = bits; left != 0; left &= left - 1) {
                rows[count++] = first + lowest_bit(left);
            }
        } else {
            break;
        }
    }
    words->next = next;
    return count;
}

/* volley_keep would visit only the bits that are set, which is slower when most are. */
void volley_keep_candidates(uint32_t *rows, size_t count, const uint64_t *bits) {
    size_t kept = 0;
    for (size_t first = 0; first < count; first += WORD_ROWS) {
        const size_t end = smaller(first + WORD_ROWS, count);
        uint64_t word = bits[first / WORD_ROWS];
        UNROLLED_BY_4 for (size_t i = first; i < end; i++, word >>= 1) {
            rows[kept] = rows[i];
            kept += word & 1;
        }
    }
}

/* As integers, NaN and negative radii are greater than any safe size. A half extent's sign does not
 * count. */
static bool sizes_are_safe(column from, uint32_t counted_bits, const uint32_t *rows, size_t count) {
    const size_t step = step_of(from);
    uint32_t most = 0;
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        const uint32_t size = read_item(from.data + rows[i] * step) & counted_bits;
        most = size > most ? size : most;
    }
    return most <= SAFE_SIZE_BITS;
}

bool volley_surely_valid(const batch_view *batch, const uint32_t *rows, size_t count) {
    FOR_COLUMNS (number, batch->given & SIZE_COLUMNS) {
        const uint32_t counted_bits = has_column(HALF_COLUMNS, number) ? INT32_MAX : UINT32_MAX;
        if (!sizes_are_safe(batch->columns[number], counted_bits, rows, count)) {
            return false;
        }
    }
    return true;
}
