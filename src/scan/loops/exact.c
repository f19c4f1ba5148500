/* The loops that test every row of a scan exactly. */
#include "narrow/overlap.h"
#include "scan/loops.h"
#include "scan/loops/words.h"

KERNEL uint64_t valid_of_kind(const batch_view *batch, size_t row, size_t count, volley_kind kind,
                              bool extras) {
    uint64_t word = 0;
    for (size_t group = 0; group < count; group += GROUP_ROWS) {
        mask valid[GROUP_VECTORS];
        UNROLLED_BY_1 for (size_t i = 0; i < GROUP_VECTORS; i++) {
            valid[i] = load_placed(at_row(batch, row, group + i * LANES), kind, extras).valid;
        }
        word |= (uint64_t)group_bits(pack_group(valid)) << group;
    }
    return word;
}

/* Only words with a hit come here and to the filter, so all the scans share one copy. */
#define VALID_OF_KIND(name, same)                                                                  \
    if (batch->kind == VOLLEY_##name) {                                                            \
        return valid_of_kind(batch, row, count, VOLLEY_##name, false);                             \
    }
static OUT_OF_LINE uint64_t valid_rows(const batch_view *batch, size_t row, size_t count) {
    EACH_LIKE_PAIR(VALID_OF_KIND)
    UNREACHABLE();
    return 0;
}

OUT_OF_LINE uint64_t OWN(admitted_rows)(const volley_shape *shape, const batch_view *batch,
                                        size_t row, size_t count) {
    const filters filter = load_filters(at_shape(shape));
    uint64_t word = 0;
    for (size_t group = 0; group < count; group += GROUP_ROWS) {
        word |= (uint64_t)admitted_bits(filter, batch, row, group) << group;
    }
    return word;
}

KERNEL size_t scan_exactly(const volley_shape *shape, const batch_view *batch, unsigned traits,
                           size_t first, size_t count, uint64_t *restrict bits, volley_kind a_kind,
                           volley_kind kind, bool extras) {
    const placed query = load_placed(at_shape(shape), a_kind, extras);

    /* A segment's test may hit with one end invalid. */
    const bool simple =
        !extras && query.core != SEGMENT_CORE && facts_of(kind).core != SEGMENT_CORE;
    const bool trusting = simple && is_safely_in_range(&query);
    const batch_view columns = *batch;

    size_t total = 0;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        const size_t row = first + done, rows = smaller(count - done, WORD_ROWS);
        uint64_t word = 0;
        lanes largest = zero();
        for (size_t group = 0; group < rows; group += GROUP_ROWS) {
            mask hits[GROUP_VECTORS];
            UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const placed body =
                    load_placed(at_row(&columns, row, group + i * LANES), kind, extras);
                hits[i] = hit(&body, &query, extras, traits);
                if (simple) {
                    largest = with_sizes_of(&body, largest);
                }
            }
            word |= (uint64_t)group_bits(pack_group(hits)) << group;
        }
        word &= low_bits(rows);
        if (!(trusting && all_sizes_safe(largest)) && word != 0) {
            word &=
                extras ? valid_of_kind(batch, row, rows, kind, true) : valid_rows(batch, row, rows);
        }
        if (traits & HAS_FILTER && word != 0) {
            word &= OWN(admitted_rows)(shape, batch, row, rows);
        }
        total += count_bits(word);
        bits[done / WORD_ROWS] = word;
    }
    return total;
}

#define DEFINE_EXACT_SCAN(name, a_kind, b_kind, extras)                                            \
    static size_t name(const volley_shape *shape, const batch_view *batch, unsigned traits,        \
                       size_t first, size_t count, uint64_t *bits) {                               \
        return scan_exactly(shape, batch, traits, first, count, bits, a_kind, b_kind, extras);     \
    }
#define DEFINE_PLAIN_SCAN(a, b) DEFINE_EXACT_SCAN(scan_##a##_##b, VOLLEY_##a, VOLLEY_##b, false)
EACH_ORDERED_PAIR(DEFINE_PLAIN_SCAN)
DEFINE_EXACT_SCAN(scan_particles, PARTICLE_KIND, PARTICLE_KIND, true)

#define LIST_SCAN(a, b) [PAIR_##a##_##b] = scan_##a##_##b,
const scan_loops OWN(scan_loops) = {.exact = {[GENERAL_PAIR] = NARROW(scan_by_class),
                                              [PARTICLES_WITH_EXTRAS] = scan_particles,
                                              EACH_ORDERED_PAIR(LIST_SCAN)},
                                    .take_rows = OWN(take_rows),
                                    .skip_far_rows = NARROW(skip_far_rows),
                                    .prefilter = OWN(prefilter),
                                    .prefilter_loose = NARROW(prefilter_loose),
                                    .splits = &OWN(splits),
                                    .short_batches = &NARROW(short_loops),
                                    .narrow_lanes = LANES < 8 ? LANES : 8};
