/* The loops that turn the overlap test into bit masks. */
#include "wide/overlap.h"
#include "wide/words.h"

KERNEL uint64_t valid_rows(const volley_batch *batch, size_t row, size_t count, volley_kind kind,
                           bool extras) {
    uint64_t word = 0;
    for (size_t group = 0; group < count; group += GROUP_ROWS) {
        mask valid[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            valid[i] = load_bodies(at_row(batch, row, group + i * LANES), kind, extras).valid;
        }
        word |= (uint64_t)group_bits(pack_group(valid)) << group;
    }
    return word;
}

KERNEL size_t scan(const volley_shape *shape, const volley_batch *batch, unsigned traits,
                   size_t first, size_t count, uint64_t *restrict bits, volley_kind a_kind,
                   volley_kind b_kind, bool extras) {
    const volley_batch one = volley_one(shape);
    const bodies query = load_bodies(at_shape(&one), kind_or(a_kind, shape->kind), extras);
    const volley_kind kind = kind_or(b_kind, batch->kind);

    /* A capsule's test may hit with one end invalid. */
    const bool simple = !extras && a_kind != VOLLEY_CAPSULE && b_kind != VOLLEY_CAPSULE;
    const bool vouching = simple && is_modest(shape);
    const volley_batch columns = *batch;

    size_t total = 0;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        const size_t row = first + done, rows = smaller(count - done, WORD_ROWS);
        uint64_t word = 0;
        lanes largest = zero();
        for (size_t group = 0; group < rows; group += GROUP_ROWS) {
            mask hits[GROUP_VECTORS];
            for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const bodies body =
                    load_bodies(at_row(&columns, row, group + i * LANES), kind, extras);
                hits[i] = hit(&body, &query, a_kind == 0, extras, traits);
                if (simple) {
                    largest = with_sizes_of(&body, largest);
                    hits[i] = with_unit_rotation(&body, hits[i]);
                }
            }
            word |= (uint64_t)group_bits(pack_group(hits)) << group;
        }
        word &= low_bits(rows);
        if (!(vouching && all_modest(largest)) && word != 0) {
            word &= valid_rows(batch, row, rows, kind, extras);
        }
        if (traits & HAS_FILTER && word != 0) {
            word &= admitted_rows(shape, batch, row, rows);
        }
        total += count_bits(word);
        bits[done / WORD_ROWS] = word;
    }
    return total;
}

KERNEL void rowwise(const volley_batch *a, const volley_batch *b, unsigned traits, size_t count,
                    uint64_t *restrict bits, volley_kind a_kind, volley_kind b_kind, bool extras) {
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        uint64_t word = 0;
        for (size_t row = done; row < smaller(done + WORD_ROWS, count); row += GROUP_ROWS) {
            mask hits[GROUP_VECTORS];
            for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const cursor in_a = at_row(a, row, i * LANES), in_b = at_row(b, row, i * LANES);
                const bodies one = load_bodies(in_a, kind_or(a_kind, a->kind), extras);
                const bodies other = load_bodies(in_b, kind_or(b_kind, b->kind), extras);
                hits[i] = both(hit(&one, &other, a_kind == 0, extras, traits),
                               both(one.valid, other.valid));
                if (traits & HAS_FILTER) {
                    hits[i] = but_not(hits[i], kept_apart(load_filters(in_a), load_filters(in_b)));
                }
            }
            word |= (uint64_t)group_bits(pack_group(hits)) << (row - done);
        }
        bits[done / WORD_ROWS] = word & low_bits(count - done);
    }
}

#define DEFINE_LOOPS(name, a_kind, b_kind, extras)                                                 \
    static size_t scan_##name(const volley_shape *shape, const volley_batch *batch,                \
                              unsigned traits, size_t first, size_t count, uint64_t *bits) {       \
        return scan(shape, batch, traits, first, count, bits, a_kind, b_kind, extras);             \
    }                                                                                              \
    static void rowwise_##name(const volley_batch *a, const volley_batch *b, unsigned traits,      \
                               size_t count, uint64_t *bits) {                                     \
        rowwise(a, b, traits, count, bits, a_kind, b_kind, extras);                                \
    }
EACH_FORM(DEFINE_LOOPS)

#define SCAN(name, ...) scan_##name,
#define ROWWISE(name, ...) rowwise_##name,
const overlap_loops OWN(overlap_loops) = {
    {EACH_FORM(SCAN)}, {EACH_FORM(ROWWISE)}, OWN(sieve), OWN(splits), OWN(glances)};
