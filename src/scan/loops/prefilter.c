/* The first pass of a long scan: the cheapest test that loses no hit, on the fewest columns. */
#include "scan/loops/rough.h"

/* Instances of unusual reach read their own discs. That takes longer than any test, so one loop
 * serves every probe. */
KERNEL uint64_t prefilter_by_entries(const placed *query, const batch_view *batch, size_t row,
                                     bool extras) {
    const bool by_entries = has_unusual_reach(batch, row);
    uint64_t bits = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        placed body;
        load_as_discs(&body, at_row(batch, row, i), by_entries, extras);
        const mask passed =
            might_hit(query, &body, extras ? BY_TURNED_BOX_WITH_EXTRAS : BY_TURNED_BOX);
        bits |= (uint64_t)lane_bits(passed) << i;
    }
    return bits;
}

static size_t prefilter_unlike_rows(const prefilter_job *job, const batch_view *batch, size_t count,
                                    uint32_t first_row, word_list *found) {
    const placed query = probe_in_lanes(&job->around);
    size_t row = 0;
    for (; row < count && found->count < LIST_WORDS; row += WORD_ROWS) {
        const uint64_t bits = job->batch_traits & HAS_EXTRAS
                                  ? prefilter_by_entries(&query, batch, row, true)
                                  : prefilter_by_entries(&query, batch, row, false);
        if (row == 0 && count_bits(bits) >= CROWDED_WORD) {
            break;
        }
        found->count = note_word(found, found->count, bits, first_row + (uint32_t)row);
    }
    return row;
}

/* Moves the columns on by a word, which is cheaper than indexing them. */
#define ADVANCE_COLUMN(name, field, type)                                                          \
    if (has_column(set, COLUMN_##name)) {                                                          \
        column *const own = &batch->columns[COLUMN_##name];                                        \
        own->data += WORD_ROWS * sizeof(type) & ~own->stride;                                      \
    }
KERNEL void next_word(batch_view *batch, uint32_t set) { EACH_COLUMN(ADVANCE_COLUMN); }

KERNEL void load_roughly(placed *body, cursor at, volley_kind kind, bool extras) {
    if (facts_of(kind).family != FAMILY_OF_ROW) {
        load_into(body, at, kind, extras);
        return;
    }
    load_as_discs(body, at, false, extras);
}

KERNEL group_mask prefilter_group(const placed *query, const batch_view *batch, size_t group,
                                  volley_kind kind, prefilter_method method, bool interleaved) {
    mask passed[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const size_t offset = group * GROUP_ROWS + i * LANES;
        placed body;
        load_roughly(&body, at_row(batch, 0, offset), kind, method == BY_TURNED_BOX_WITH_EXTRAS);
        if (interleaved) {
            lanes fields[2];
            load_interleaved(batch->columns[COLUMN_X].data + offset * sizeof(float[2]), fields);
            body.position = (vec2){fields[0], fields[1]};
        }
        passed[i] = might_hit(query, &body, method);
    }
    return pack_group(passed);
}

KERNEL size_t prefilter(const prefilter_job *job, const batch_view *columns, size_t count,
                        uint32_t first_row, word_list *restrict found, volley_kind kind,
                        prefilter_method method, bool interleaved) {
    const placed query = method == BY_EXACT_TEST ? load_placed(at_shape(job->shape), kind, false)
                                                 : probe_in_lanes(&job->around);
    /* Copies, which the stores cannot alias, stay in registers. */
    batch_view batch = *columns;
    const bool extras = method == BY_TURNED_BOX_WITH_EXTRAS;
    /* Unrolling a whole word gains about a tenth. The rarer loops, and the longer ones on four
     * lanes, are not worth the code. */
    const bool is_cheapest = method <= BY_UPRIGHT_BOX && facts_of(kind).centred;
    const bool unrolled =
        interleaved ? method == BY_EXACT_TEST : is_cheapest || (LANES == 8 && !extras);

    size_t words = found->count, row = 0;
    for (; row < count && words < LIST_WORDS; row += WORD_ROWS) {
        group_mask groups[WORD_GROUPS];
        if (!SMALL_BUILD && unrolled) {
            UNROLLED for (size_t i = 0; i < WORD_GROUPS; i++) {
                groups[i] = prefilter_group(&query, &batch, i, kind, method, interleaved);
            }
        } else {
            UNROLLED_BY_1 for (size_t i = 0; i < WORD_GROUPS; i++) {
                groups[i] = prefilter_group(&query, &batch, i, kind, method, interleaved);
            }
        }
        const uint64_t bits = word_bits(groups);
        if (row == 0 && count_bits(bits) >= CROWDED_WORD) {
            break;
        }
        words = note_word(found, words, bits, first_row + (uint32_t)row);
        next_word(&batch, columns_with(kind, extras ? HAS_EXTRAS : 0));
        next_word(&batch, interleaved ? 1U << COLUMN_X : 0);
    }
    for (size_t i = found->count; i < words; i++) {
        found->bits[i] = in_row_order(found->bits[i]);
    }
    found->count = words;
    return row;
}

KERNEL size_t prefilter_plain(const prefilter_job *job, const batch_view *batch, size_t count,
                              uint32_t first_row, word_list *found, volley_kind kind,
                              bool interleaved) {
    if (is_own_bounds(kind) && job->exact) {
        return prefilter(job, batch, count, first_row, found, kind, BY_EXACT_TEST, interleaved);
    }
    if ((facts_of(kind).core == POINT_CORE || facts_of(kind).core == BOX_CORE) &&
        job->around.round) {
        return prefilter(job, batch, count, first_row, found, kind, BY_DISC, interleaved);
    }
    /* The turned box serves an upright probe too, which spares the rarer layout a loop. */
    return interleaved || job->around.turned
               ? prefilter(job, batch, count, first_row, found, kind, BY_TURNED_BOX, interleaved)
               : prefilter(job, batch, count, first_row, found, kind, BY_UPRIGHT_BOX, interleaved);
}

KERNEL size_t prefilter_kind(const prefilter_job *job, const batch_view *batch, size_t count,
                             uint32_t first_row, word_list *found, volley_kind kind) {
    if (job->batch_traits & HAS_EXTRAS) {
        return prefilter(job, batch, count, first_row, found, kind, BY_TURNED_BOX_WITH_EXTRAS,
                         false);
    }
    return !SMALL_BUILD && facts_of(kind).centred && job->interleaved
               ? prefilter_plain(job, batch, count, first_row, found, kind, true)
               : prefilter_plain(job, batch, count, first_row, found, kind, false);
}

#define PREFILTER_KIND(name, kind)                                                                 \
    case kind:                                                                                     \
        return prefilter_kind(job, batch, count, first_row, found, kind);
size_t OWN(prefilter)(const prefilter_job *job, const batch_view *batch, size_t count,
                      uint32_t first_row, word_list *found) {
    if (batch->atlas != NULL && batch->atlas->unusual_end > 0) {
        return prefilter_unlike_rows(job, batch, count, first_row, found);
    }
    switch (batch->kind) { EACH_KIND(PREFILTER_KIND) }
    UNREACHABLE();
    return 0;
}
