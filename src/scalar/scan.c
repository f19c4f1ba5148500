/* The reference's overlap loops, one row at a time. */
#include "columns.h"
#include "scalar/overlap.h"
#include "wide/table.h"

static inline float value_at(volley_floats from, size_t row) {
    return from.data[row & ~from.stride];
}

/* A row's geometry alone. */
static inline volley_shape plain_row(const volley_batch *batch, size_t row, volley_kind kind) {
    volley_shape shape = volley_circle(value_at(batch->x, row), value_at(batch->y, row), 0);
    shape.kind = kind;
    if (kind == VOLLEY_AABB || kind == VOLLEY_OBB) {
        shape.half_width = value_at(batch->half_width, row);
        shape.half_height = value_at(batch->half_height, row);
    } else {
        shape.radius = value_at(batch->radius, row);
    }
    if (kind == VOLLEY_OBB) {
        shape.cos = value_at(batch->cos, row);
        shape.sin = value_at(batch->sin, row);
    } else if (kind == VOLLEY_CAPSULE) {
        shape.end_x = value_at(batch->end_x, row);
        shape.end_y = value_at(batch->end_y, row);
    }
    return shape;
}

static OUT_OF_LINE bool row_hits(const volley_shape *shape, const volley_batch *batch, size_t row) {
    const volley_shape other = volley_row_shape(batch, row);
    return volley_test(shape, &other);
}

/* With the kinds fixed and no extras, the test shrinks to a few lines that pass over the misses. */
static inline size_t scan(const volley_shape *shape, const volley_batch *batch, size_t first,
                          size_t count, uint64_t *restrict bits, volley_kind a_kind,
                          volley_kind b_kind, bool extras) {
    const volley_batch one = volley_one(shape);
    const volley_shape query = plain_row(&one, 0, extras ? shape->kind : a_kind);
    memset(bits, 0, VOLLEY_WORDS(count) * sizeof *bits);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!extras) {
            const volley_shape other = plain_row(batch, first + i, b_kind);
            if (!reference_hit(&query, &other)) {
                continue;
            }
        }
        if (row_hits(shape, batch, first + i)) {
            bits[i / WORD_ROWS] |= UINT64_C(1) << i % WORD_ROWS;
            total++;
        }
    }
    return total;
}

static void rowwise(const volley_batch *a, const volley_batch *b, unsigned traits, size_t count,
                    uint64_t *bits) {
    (void)traits;
    memset(bits, 0, VOLLEY_WORDS(count) * sizeof *bits);
    for (size_t i = 0; i < count; i++) {
        const volley_shape shape = volley_row_shape(a, i);
        if (row_hits(&shape, b, i)) {
            bits[i / WORD_ROWS] |= UINT64_C(1) << i % WORD_ROWS;
        }
    }
}

#define DEFINE_SCAN(name, a_kind, b_kind, extras)                                                  \
    __attribute__((flatten)) static size_t scan_##name(                                            \
        const volley_shape *shape, const volley_batch *batch, unsigned traits, size_t first,       \
        size_t count, uint64_t *bits) {                                                            \
        (void)traits;                                                                              \
        return scan(shape, batch, first, count, bits, a_kind, b_kind, extras);                     \
    }
EACH_FORM(DEFINE_SCAN)

#define SCAN(name, ...) scan_##name,
#define ROWWISE(...) rowwise,
const overlap_loops OWN(overlap_loops) = {
    {EACH_FORM(SCAN)}, {EACH_FORM(ROWWISE)}, NULL, NULL, NULL};
