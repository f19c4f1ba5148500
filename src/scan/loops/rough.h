/* The rough tests that the prefilters share. */
#ifndef VOLLEY_SCAN_LOOPS_ROUGH_H
#define VOLLEY_SCAN_LOOPS_ROUGH_H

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

#endif
