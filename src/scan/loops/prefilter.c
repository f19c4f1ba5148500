/* The first pass of a long scan: the cheapest test that loses no hit, on the fewest columns. */
#include "narrow/overlap.h"
#include "scan/loops.h"

enum { CROWDED_WORD = 8 };

typedef enum prefilter_method {
    BY_EXACT_TEST,
    BY_DISC,
    BY_UPRIGHT_BOX,
    BY_TURNED_BOX, /* rows as discs, against a query that is long and slanted */
    BY_TURNED_BOX_WITH_EXTRAS
} prefilter_method;

/* No test here minds which way round the two are. From AVX on, x86 takes a second operand straight
 * from memory; SSE overwrites the first, so there the freshly loaded row should be that one. */
enum { ROW_FIRST = LANES == 4 };

/* query is the shape for the exact test, and its probe otherwise. */
KERNEL mask might_hit(const placed *query, const placed *body, prefilter_method method) {
    if (method == BY_EXACT_TEST) {
        return ROW_FIRST ? hit(query, body, false, 0) : hit(body, query, false, 0);
    }
    const vec2 delta = ROW_FIRST && facts_of(body->kind).centred
                           ? vec2_sub(body->position, query->position)
                           : from_middle(body, query->position);
    if (method == BY_DISC) {
        return discs_might_meet(delta, query->radius, body);
    }
    const vec2 local = method == BY_UPRIGHT_BOX ? delta : unrotate(delta, query->axis);
    const vec2 outside = vec2_sub(vec2_abs(local), query->half);
    if (method == BY_UPRIGHT_BOX && body->core == UPRIGHT_BOX_CORE) {
        return vec2_within(outside, upright_half(body, false));
    }
    if (method == BY_UPRIGHT_BOX && body->core == SEGMENT_CORE) {
        const vec2 half = vec2_abs(vec2_half(body->span)), beyond = vec2_sub(outside, half);
        const lanes padding = times(add(add(half.x, half.y), body->radius), SIZE_PADDING);
        return less_equal(maximum(beyond.x, beyond.y), add(body->radius, padding));
    }
    /* As a disc, an OBB needs no rotation: a third of its columns stay unread. */
    const lanes size = size_of(body, method == BY_TURNED_BOX_WITH_EXTRAS);
    return less_equal(maximum(outside.x, outside.y), times(size, 1 + SIZE_PADDING));
}

/* A disc has no swing, so its margin stands in. */
KERNEL void load_as_discs(placed *body, cursor at, bool by_entries, bool extras) {
    load_instance_discs(body, at, by_entries);
    if (extras) {
        load_extras(body, at);
        load_swing(body, at);
        body->margin = add(body->margin, body->swing);
    }
}

KERNEL void load_roughly(placed *body, cursor at, volley_kind kind, bool extras) {
    if (facts_of(kind).family != FAMILY_OF_ROW) {
        load_into(body, at, kind, extras);
        return;
    }
    load_as_discs(body, at, false, extras);
}

/* Rows of mixed kinds are placed, and instances of unusual reach read their own discs. That takes
 * longer than any test, so one loop serves every probe. */
KERNEL uint64_t prefilter_by_rows(const placed *query, const batch_view *batch, size_t row,
                                  volley_kind kind, bool extras) {
    const bool by_entries = kind != MIXED_KINDS && has_unusual_reach(batch, row);
    uint64_t bits = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        const cursor at = at_row(batch, row, i);
        placed body;
        if (kind == MIXED_KINDS) {
            load_into(&body, at, MIXED_KINDS, extras);
        } else {
            load_as_discs(&body, at, by_entries, extras);
        }
        const mask passed =
            might_hit(query, &body, extras ? BY_TURNED_BOX_WITH_EXTRAS : BY_TURNED_BOX);
        bits |= (uint64_t)lane_bits(passed) << i;
    }
    return bits;
}

KERNEL placed probe_in_lanes(const probe *around) {
    return (placed){.position = vec2_splat(around->x, around->y),
                    .half = vec2_splat(around->half_width, around->half_height),
                    .axis = vec2_splat(around->cos, around->sin),
                    .radius = splat(around->radius)};
}

/* Written always and kept if not empty: a branch here could not be predicted. */
KERNEL size_t note_word(word_list *found, size_t words, uint64_t bits, uint32_t first) {
    found->bits[words] = bits;
    found->first[words] = first;
    return words + (bits != 0);
}

static size_t prefilter_unlike_rows(const prefilter_job *job, const batch_view *batch, size_t count,
                                    uint32_t first_row, word_list *found) {
    const placed query = probe_in_lanes(&job->around);
    size_t row = 0;
    for (; row < count && found->count < LIST_WORDS; row += WORD_ROWS) {
        const uint64_t bits = batch->kind == MIXED_KINDS
                                  ? prefilter_by_rows(&query, batch, row, MIXED_KINDS, true)
                              : job->batch_traits & HAS_EXTRAS
                                  ? prefilter_by_rows(&query, batch, row, VOLLEY_INSTANCE, true)
                                  : prefilter_by_rows(&query, batch, row, VOLLEY_INSTANCE, false);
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
        if (unrolled) {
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
    return facts_of(kind).centred && job->interleaved
               ? prefilter_plain(job, batch, count, first_row, found, kind, true)
               : prefilter_plain(job, batch, count, first_row, found, kind, false);
}

#define PREFILTER_KIND(name, kind)                                                                 \
    case kind:                                                                                     \
        return prefilter_kind(job, batch, count, first_row, found, kind);
size_t OWN(prefilter)(const prefilter_job *job, const batch_view *batch, size_t count,
                      uint32_t first_row, word_list *found) {
    if (batch->kind == MIXED_KINDS || (batch->atlas != NULL && batch->atlas->unusual_end > 0)) {
        return prefilter_unlike_rows(job, batch, count, first_row, found);
    }
    switch (batch->kind) { EACH_KIND(PREFILTER_KIND) }
    UNREACHABLE();
    return 0;
}
