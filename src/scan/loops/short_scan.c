/* The whole of a call on short, plain batches. It takes tens of cycles, so each loop checks its own
 * arguments, which with the kinds fixed is a handful of instructions. Every call onward is the last
 * thing that its caller does, and so needs no frame.
 *
 * Nothing is read past a column: a last, partial vector steps back over rows of the one before. */
#include "batch/outputs.h"
#include "batch/view.h"
#include "narrow/overlap.h"
#include "scan/loops.h"

KERNEL bool is_plain_shape(const volley_shape *shape) {
    return !has_extras(shape) && (shape->layer & shape->mask) != 0;
}

KERNEL placed load_plain_shape(const volley_shape *shape, volley_kind kind) {
    return load_placed(at_shape(shape), kind, false);
}

/* As an offset, the row needs no masking: no column is shared. */
KERNEL placed load_plain_rows(const volley_batch *batch, size_t row, volley_kind kind,
                              bool broadcast) {
    const batch_view view = view_unchecked(batch);
    return load_placed(broadcast ? at_one_row(&view, 0, row) : at_row(&view, 0, row), kind, false);
}

/* ---- One shape against a batch ---- */

/* By the exact test where that is cheap, and else by the discs around the two. */
KERNEL mask might_touch(const placed *query, const placed *body) {
    if (is_own_bounds(query->kind) && is_own_bounds(body->kind)) {
        return hit(body, query, false, 0);
    }
    const lanes radius =
        is_box(query->core) ? square_root(length_squared(query->half)) : size_of(query, false);
    return discs_might_meet(between_middles(body, query), add(radius, splat(LEAST_PADDING)), body);
}

/* The group's last vector lies last rows after its first. */
KERNEL bool group_might_hit(const placed *query, const volley_batch *batch, size_t row, size_t last,
                            volley_kind kind) {
    mask close = no_lanes();
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const size_t offset = i + 1 < GROUP_VECTORS ? smaller(i * LANES, last) : last;
        const placed body = load_plain_rows(batch, row + offset, kind, false);
        close = i > 0 ? either(close, might_touch(query, &body)) : might_touch(query, &body);
    }
    return any(close);
}

KERNEL uint64_t hits_in_group(const placed *query, const volley_batch *batch, size_t first,
                              volley_kind kind) {
    uint64_t bits = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const size_t start = smaller(first + i, batch->count - LANES);
        const placed body = load_plain_rows(batch, start, kind, false);
        const mask hits = both(hit(&body, query, false, 0), body.valid);
        bits |= lane_bits(hits) >> (first + i - start) << i;
    }
    return bits;
}

/* Lists the hits a word at a time, since the end of each list is a mispredicted branch. */
KERNEL volley_status test_groups(const volley_shape *shape, const volley_batch *batch,
                                 volley_rows *hits, uint64_t groups, volley_kind a_kind,
                                 volley_kind b_kind) {
    const placed query = load_plain_shape(shape, a_kind);
    while (groups != 0) {
        const uint32_t first = lowest_bit(groups) / WORD_GROUPS * WORD_ROWS;
        const uint64_t in_word = low_bits(WORD_GROUPS) << first / GROUP_ROWS;
        uint64_t word = 0;
        do {
            const uint32_t row = lowest_bit(groups) * GROUP_ROWS;
            word |= hits_in_group(&query, batch, row, b_kind) << row % WORD_ROWS;
            groups &= groups - 1;
        } while ((groups & in_word) != 0);
        for (; word != 0; word &= word - 1) {
            if (!emit_row(hits, first + lowest_bit(word))) {
                return VOLLEY_FULL;
            }
        }
    }
    return VOLLEY_OK;
}

/* One lane only ever gets a few rows, and can branch on each. */
KERNEL volley_status list_few_hits(const placed *query, const volley_batch *batch,
                                   volley_rows *hits, volley_kind kind) {
    for (uint32_t row = 0; row < batch->count; row++) {
        const placed body = load_plain_rows(batch, row, kind, false);
        if (any(might_touch(query, &body)) && any(hit(&body, query, false, 0)) && any(body.valid) &&
            !emit_row(hits, row)) {
            return VOLLEY_FULL;
        }
    }
    return VOLLEY_OK;
}

typedef volley_status group_test(const volley_shape *shape, const volley_batch *batch,
                                 volley_rows *hits, uint64_t groups);

KERNEL volley_status short_scan(const volley_shape *shape, const volley_batch *batch,
                                volley_rows *hits, row_query *otherwise, group_test *test,
                                volley_kind a_kind, volley_kind b_kind) {
    const placed query = load_plain_shape(shape, a_kind);
    if (UNLIKELY(!is_plain_batch(batch, b_kind) || !is_plain_shape(shape) || !any(query.valid))) {
        return otherwise(shape, batch, hits);
    }
    if (LANES == 1) {
        return list_few_hits(&query, batch, hits, b_kind);
    }
    /* From the end down, so that only the first turn of the loop steps back. */
    const size_t span = smaller(batch->count, GROUP_ROWS);
    uint64_t groups = 0;
    size_t row = batch->count - span;
    for (size_t start = (batch->count - 1) / GROUP_ROWS * GROUP_ROWS;; row = start -= GROUP_ROWS) {
        groups = 2 * groups + group_might_hit(&query, batch, row, span - LANES, b_kind);
        if (start == 0) {
            return groups != 0 ? test(shape, batch, hits, groups) : VOLLEY_OK;
        }
    }
}

#define DEFINE_SHORT_SCAN(a, b)                                                                    \
    static NO_NULLS OUT_OF_LINE volley_status test_groups_##a##_##b(                               \
        const volley_shape *shape, const volley_batch *batch, volley_rows *hits,                   \
        uint64_t groups) {                                                                         \
        return test_groups(shape, batch, hits, groups, VOLLEY_##a, VOLLEY_##b);                    \
    }                                                                                              \
    static NO_NULLS volley_status short_scan_##a##_##b(const volley_shape *shape,                  \
                                                       const volley_batch *batch,                  \
                                                       volley_rows *hits, row_query *otherwise) {  \
        return short_scan(shape, batch, hits, otherwise, test_groups_##a##_##b, VOLLEY_##a,        \
                          VOLLEY_##b);                                                             \
    }
EACH_ORDERED_PAIR(DEFINE_SHORT_SCAN)

/* ---- A batch against another of its kind, or against itself ---- */

/* The valid rows that query hits, of those from first on and perhaps a few before. */
KERNEL uint64_t hits_from(const placed *query, const volley_batch *batch, size_t first,
                          volley_kind kind) {
    uint64_t word = 0;
    for (size_t end = batch->count; end > first;) {
        end = end > LANES ? end - LANES : 0;
        const placed body = load_plain_rows(batch, end, kind, false);
        if (is_own_bounds(kind) || any(might_touch(query, &body))) {
            word |= (uint64_t)lane_bits(hit(&body, query, false, 0)) << end;
        }
    }
    return word;
}

KERNEL uint64_t valid_plain_rows(const volley_batch *batch, volley_kind kind) {
    uint64_t word = 0;
    for (size_t end = batch->count; end > 0;) {
        end = end > LANES ? end - LANES : 0;
        word |= (uint64_t)lane_bits(load_plain_rows(batch, end, kind, false).valid) << end;
    }
    return word;
}

KERNEL volley_status short_pairs(const volley_batch *a, const volley_batch *b, volley_pairs *hits,
                                 pair_query *otherwise, volley_kind kind) {
    if (UNLIKELY(!is_plain_batch(a, kind) || (b != NULL && !is_plain_batch(b, kind)))) {
        return otherwise(a, b, hits);
    }
    const volley_batch *const other = b != NULL ? b : a;
    const size_t within_one = b == NULL;
    uint64_t wanted = valid_plain_rows(other, kind);
    for (uint32_t row = 0; row < a->count - within_one; row++) {
        const placed query = load_plain_rows(a, row, kind, true);
        wanted &= ~((uint64_t)within_one << row);
        uint64_t word = wanted & hits_from(&query, other, within_one * (row + 1), kind);
        if (word == 0 || !any(query.valid)) {
            continue;
        }
        for (; word != 0; word &= word - 1) {
            if (!emit_pair(hits, (volley_pair){row, lowest_bit(word)})) {
                return VOLLEY_FULL;
            }
        }
    }
    return VOLLEY_OK;
}

#define DEFINE_SHORT_PAIRS(kind, same)                                                             \
    static volley_status short_pairs_##kind(const volley_batch *a, const volley_batch *b,          \
                                            volley_pairs *hits, pair_query *otherwise) {           \
        return short_pairs(a, b, hits, otherwise, VOLLEY_##kind);                                  \
    }
EACH_LIKE_PAIR(DEFINE_SHORT_PAIRS)

#define LIST_SHORT_SCAN(a, b) [PAIR_##a##_##b] = short_scan_##a##_##b,
#define LIST_SHORT_PAIRS(a, b) [PAIR_##a##_##b] = short_pairs_##a,
const short_loops OWN(short_loops) = {{EACH_ORDERED_PAIR(LIST_SHORT_SCAN)},
                                      {EACH_LIKE_PAIR(LIST_SHORT_PAIRS)}};
