/* The whole scan of a short, plain batch. A call takes tens of cycles here, so each form checks its
 * own arguments, which with the kinds fixed is a handful of instructions. Every call onward is the
 * last thing that its caller does, and so needs no frame. */
#include "columns.h"
#include "outputs.h"
#include "wide/overlap.h"

KERNEL bool is_plain(const volley_shape *shape, const volley_batch *batch, volley_kind kind) {
    uintptr_t unusual = field_of(shape, COLUMN_MOVE_X) | field_of(shape, COLUMN_MOVE_Y) |
                        field_of(shape, COLUMN_MARGIN);
    UNROLLED for (size_t number = 0; number < COLUMNS; number++) {
        const column own = column_of(batch, number);
        if (geometry_columns(kind) >> number & 1) {
            if (own.data == NULL) {
                return false;
            }
            unusual |= own.stride;
        } else if (OPTIONAL_COLUMNS >> number & 1) {
            unusual |= (uintptr_t)own.data;
        }
    }
    return unusual == 0 && (shape->layer & shape->mask) != 0;
}

/* Whether the discs around the two might meet. */
KERNEL mask in_reach(const bodies *query, const bodies *body) {
    vec2 delta = from_middle(body, query->position);
    if (query->kind == VOLLEY_CAPSULE) {
        delta = vec2_add(delta, vec2_half(query->span));
    }
    const lanes radius =
        is_box(query->kind) ? square_root(length_squared(query->half)) : size_of(query, false);
    return discs_might_meet(delta, add(radius, splat(LEAST_PADDING)), body);
}

KERNEL uint32_t group_might_hit(const bodies *query, const volley_batch *batch, size_t row,
                                volley_kind kind) {
    const bool cheap = query->kind <= VOLLEY_AABB && kind <= VOLLEY_AABB;
    mask close;
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        /* As an offset, the row needs no masking: no column is shared. */
        const bodies body = load_bodies(at_row(batch, 0, row + i * LANES), kind, false);
        const mask own = cheap ? hit(&body, query, false, false, 0) : in_reach(query, &body);
        close = i > 0 ? either(close, own) : own;
    }
    return any(close);
}

KERNEL uint64_t hits_in_group(const bodies *query, const volley_batch *batch, size_t first,
                              volley_kind kind) {
    /* A last, partial group steps back over rows of the one before, and shifts them out. */
    const size_t start = smaller(first, batch->count - GROUP_ROWS);
    mask hits[GROUP_VECTORS];
    for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const bodies body = load_bodies(at_row(batch, 0, start + i * LANES), kind, false);
        hits[i] = both(hit(&body, query, false, false, 0), body.valid);
    }
    return group_bits(pack_group(hits)) >> (first - start);
}

/* Lists the hits a word at a time, since the end of each list is a mispredicted branch. */
KERNEL volley_status test_groups(const volley_shape *shape, const volley_batch *batch,
                                 volley_rows *hits, uint32_t groups, volley_kind a_kind,
                                 volley_kind b_kind) {
    const volley_batch one = volley_one(shape);
    const bodies query = load_bodies(at_shape(&one), a_kind, false);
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

typedef volley_status group_test(const volley_shape *shape, const volley_batch *batch,
                                 volley_rows *hits, uint32_t groups);

KERNEL volley_status glance(const volley_shape *shape, const volley_batch *batch, volley_rows *hits,
                            row_query *otherwise, group_test *test, volley_kind a_kind,
                            volley_kind b_kind) {
    const volley_batch one = volley_one(shape);
    const bodies query = load_bodies(at_shape(&one), a_kind, false);
    if (__builtin_expect(!is_plain(shape, batch, b_kind) || !any(query.valid), 0)) {
        return otherwise(shape, batch, hits);
    }
    /* From the end down, so that only the first turn of the loop steps back. */
    uint32_t groups = 0;
    size_t row = batch->count - GROUP_ROWS;
    for (size_t start = (batch->count - 1) / GROUP_ROWS * GROUP_ROWS;; row = start -= GROUP_ROWS) {
        groups = 2 * groups + group_might_hit(&query, batch, row, b_kind);
        if (start == 0) {
            return groups != 0 ? test(shape, batch, hits, groups) : VOLLEY_OK;
        }
    }
}

#define DEFINE_LOOPS(name, a_kind, b_kind, extras)                                                 \
    static NO_NULLS OUT_OF_LINE volley_status test_##name(const volley_shape *shape,               \
                                                          const volley_batch *batch,               \
                                                          volley_rows *hits, uint32_t groups) {    \
        return test_groups(shape, batch, hits, groups, a_kind, b_kind);                            \
    }                                                                                              \
    static NO_NULLS volley_status glance_##name(const volley_shape *shape,                         \
                                                const volley_batch *batch, volley_rows *hits,      \
                                                row_query *otherwise) {                            \
        return glance(shape, batch, hits, otherwise, test_##name, a_kind, b_kind);                 \
    }
EACH_PLAIN_FORM(DEFINE_LOOPS)

#define GLANCE(name, ...) glance_##name,
glance_loop *const OWN(glances)[PLAIN_FORMS] = {EACH_PLAIN_FORM(GLANCE)};
