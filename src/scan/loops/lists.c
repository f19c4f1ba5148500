/* Row numbers out of bit masks. */
#include "scan/loops.h"

/* Lists a whole word. It writes up to a group too far, which later rows must cover. */
KERNEL size_t list_word(uint32_t *rows, uint64_t bits, uint32_t first) {
    UNROLLED for (uint32_t shift = 0; shift < WORD_ROWS; shift += GROUP_ROWS) {
        rows += list_bits(rows, (uint16_t)(bits >> shift),
                          add_integers(splat_integer(first), splat_integer(shift)));
    }
    return count_bits(bits);
}

size_t OWN(take_rows)(word_list *restrict list, uint32_t *restrict rows, size_t room) {
    const size_t wanted = smaller(room, list->rows);
    size_t taken = 0, next = list->next;
    while (taken < wanted) {
        uint64_t bits = list->bits[next];
        const uint32_t first = list->first[next];
        if (taken + count_bits(bits) + GROUP_ROWS <= wanted) {
            taken += list_word(rows + taken, bits, first);
            next++;
            continue;
        }
        for (; bits != 0 && taken < wanted; bits &= bits - 1) {
            rows[taken++] = first + lowest_bit(bits);
        }
        list->bits[next] = bits;
        next += bits == 0;
    }
    list->next = next;
    list->rows -= taken;
    return taken;
}
