/* The scan for kinds that have no loop of their own. Cheap tests settle most rows, and the rest are
 * listed for the narrow phase. */
#include "narrow/loops.h"
#include "scan/loops.h"
#include "shapes/bounds.h"
#include "shapes/filters.h"

static OUT_OF_LINE uint64_t sift_by_bounds(const pairing *pairs, size_t first, size_t count) {
    placed query, body;
    OWN(place_shape)(pairs->a.shape, 0, &body);
    take_rounded_box(&query, &body);
    load_extras(&query, at_shape(pairs->a.shape));
    query.kind = loaded_as(MIXED_KINDS);
    load_swing(&query, at_shape(pairs->a.shape));
    uint64_t near = 0;
    for (size_t i = 0; i < count; i += LANES) {
        load_into(&body, at_row(pairs->b.view, first + i, 0), MIXED_KINDS, true);
        near |= (uint64_t)lane_bits(swept_bounds_meet(query, body, true)) << i;
    }
    return near;
}

/* The slack is more than the exact test's rounding. An instance need not lie at its position. */
KERNEL mask lies_inside(const placed *frame, cursor at, volley_kind kind) {
    if (needs_atlas(kind)) {
        return no_lanes();
    }
    placed body;
    load_into(&body, at, kind, false);
    const lanes sizes = add(add(taxicab_length(frame->half), frame->radius), size_of(&body, false));
    const lanes slack = add(times(sizes, 2 * SIZE_PADDING), splat(2 * LEAST_PADDING));
    const vec2 place =
        vec2_grow(vec2_abs(unrotate(vec2_sub(body.position, frame->position), frame->axis)), slack);
    return both(body.valid, either(vec2_within(place, frame->half),
                                   less(length_squared(place), square(frame->radius))));
}

#define INSIDE_OF_KIND(name, kind)                                                                 \
    if (has_column(served, kind) && any(same_bits(kinds, splat_integer(kind)))) {                  \
        inside = either(                                                                           \
            inside, both(same_bits(kinds, splat_integer(kind)), lies_inside(&frame, at, kind)));   \
    }
/* The rows that hit a circle or a box since their positions are well inside it, as most are when
 * bullets are culled. No margin or motion can undo that. */
static OUT_OF_LINE uint64_t find_inside(const pairing *pairs, size_t first, size_t count) {
    const batch_view *const rows = pairs->b.view;
    placed frame;
    OWN(place_shape)(pairs->a.shape, 0, &frame);
    const uint32_t served = kinds_of_view(rows);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const cursor at = at_row(rows, first + i, 0);
        const lanes kinds = read_kinds(at);
        mask inside = no_lanes();
        EACH_KIND(INSIDE_OF_KIND)
        placed extras;
        extras.valid = inside;
        load_extras(&extras, at);
        bits |=
            (uint64_t)lane_bits(but_not(
                extras.valid, kept_apart(load_filters(at_shape(pairs->a.shape)), load_filters(at))))
            << i;
    }
    return bits & low_bits(count);
}

/* Sets the rows that surely hit, and returns the others that may. */
static uint64_t sift_word(const pairing *pairs, size_t first, size_t count, uint64_t *hits) {
    const batch_view *const rows = pairs->b.view;
    const volley_kind kind = pairs->a.shape->kind;
    if (are_sifted_by_discs(kind, rows->kind, pairs->traits)) {
        const pairing word = {pairs->a, rows_from(rows, first), count, pairs->traits, 0};
        const uint64_t left = OWN(sift_by_discs)(&word, hits);
        return rows->atlas != NULL && count_bits(left) > LANES
                   ? left & sift_by_bounds(pairs, first, count)
                   : left;
    }
    const bool is_frame = is_simple_kind(kind) && facts_of(kind).centred;
    *hits = is_frame && (rows->kind == MIXED_KINDS || rows->atlas == NULL)
                ? find_inside(pairs, first, count)
                : 0;
    const uint64_t left = ~*hits & low_bits(count);
    return count_bits(left) > count / 4 ? left & sift_by_bounds(pairs, first, count) : left;
}

size_t OWN(scan_by_class)(const volley_shape *shape, const batch_view *batch, unsigned traits,
                          size_t first, size_t count, uint64_t *bits) {
    pairing pairs = {one_shape(shape), rows_from(batch, first), count, traits, 0};
    if (is_simple_kind(shape->kind) && is_simple_kind(batch->kind)) {
        OWN(answer_pairs)(&pairs, ASK_HIT, NULL, bits);
        return count_all_bits(bits, count);
    }
    size_t rows[2 * WORD_ROWS];
    pairs.b = listed_rows(batch, rows);
    pairs.count = 0;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        const size_t in_word = smaller(count - done, WORD_ROWS);
        uint64_t left = sift_word(&pairs, first + done, in_word, &bits[done / WORD_ROWS]);
        for (left &= low_bits(in_word); left != 0; left &= left - 1) {
            rows[pairs.count++] = first + done + lowest_bit(left);
        }
        if (pairs.count > WORD_ROWS || (pairs.count > 0 && done + in_word == count)) {
            uint64_t hits[2];
            OWN(answer_pairs)(&pairs, ASK_HIT, NULL, hits);
            for (size_t i = 0; i < pairs.count; i++) {
                const size_t row = rows[i] - first;
                bits[row / WORD_ROWS] |= (hits[i / WORD_ROWS] >> i % WORD_ROWS & 1)
                                         << row % WORD_ROWS;
            }
            pairs.count = 0;
        }
    }
    return count_all_bits(bits, count);
}
