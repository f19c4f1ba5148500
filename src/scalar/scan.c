/* The reference's overlap loops, one row at a time. */
#include "batch/view.h"
#include "contacts/loops.h"
#include "scalar/overlap.h"
#include "scan/loops.h"

/* A row's geometry alone. */
#define READ_PLAIN_FIELD(name, field, type)                                                        \
    set_field(&shape, COLUMN_##name,                                                               \
              has_column(own, COLUMN_##name) ? as_integer(read_column(at, COLUMN_##name))          \
                                             : neutral_item(COLUMN_##name));
static inline volley_shape plain_row(cursor at, volley_kind kind) {
    const uint32_t own = facts_of(kind).columns;
    volley_shape shape;
    shape.kind = kind;
    EACH_COLUMN(READ_PLAIN_FIELD)
    return shape;
}

static OUT_OF_LINE bool row_hits(const volley_shape *shape, const batch_view *batch, size_t row) {
    volley_shape other;
    return volley_read_row(batch, row, &other) == VOLLEY_OK && volley_reference_hit(shape, &other);
}

/* With the kinds fixed and no extras, the test shrinks to a few lines that pass over the misses.
 * Kind 0 is for any other pair. */
static inline size_t scan_one_by_one(const volley_shape *shape, const batch_view *batch,
                                     size_t first, size_t count, uint64_t *restrict bits,
                                     volley_kind a_kind, volley_kind b_kind) {
    const volley_shape query = a_kind != 0 ? plain_row(at_shape(shape), a_kind) : *shape;
    memset(bits, 0, VOLLEY_WORDS(count) * sizeof *bits);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (a_kind != 0) {
            const volley_shape other = plain_row(at_row(batch, first + i, 0), b_kind);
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

#define DEFINE_REFERENCE_SCAN(name, a_kind, b_kind)                                                \
    static ALL_INLINED size_t name(const volley_shape *shape, const batch_view *batch,             \
                                   unsigned traits, size_t first, size_t count, uint64_t *bits) {  \
        (void)traits;                                                                              \
        return scan_one_by_one(shape, batch, first, count, bits, a_kind, b_kind);                  \
    }
#define DEFINE_PLAIN_SCAN(a, b) DEFINE_REFERENCE_SCAN(scan_##a##_##b, VOLLEY_##a, VOLLEY_##b)
EACH_ORDERED_PAIR(DEFINE_PLAIN_SCAN)
DEFINE_REFERENCE_SCAN(scan_any_pair, 0, 0)

#define LIST_SCAN(a, b) [PAIR_##a##_##b] = scan_##a##_##b,
const scan_loops OWN(scan_loops) = {.exact = {[GENERAL_PAIR] = scan_any_pair,
                                              [PARTICLES_WITH_EXTRAS] = scan_any_pair,
                                              EACH_ORDERED_PAIR(LIST_SCAN)},
                                    .narrow = &NARROW(scan_loops),
                                    .take_rows = OWN(take_rows)};

static void test_one_by_one(const pairing *pairs, uint64_t *bits) {
    memset(bits, 0, VOLLEY_WORDS(pairs->count) * sizeof *bits);
    for (size_t i = 0; i < pairs->count; i++) {
        volley_shape shape;
        if (volley_read_row(pairs->a, i, &shape) == VOLLEY_OK && row_hits(&shape, pairs->b, i)) {
            bits[i / WORD_ROWS] |= UINT64_C(1) << i % WORD_ROWS;
        }
    }
}

#define LIST_TEST(a, b) [PAIR_##a##_##b] = test_one_by_one,
test_loop *const OWN(rowwise_tests)[FIRST_MIRRORED_PAIR] = {
    [GENERAL_PAIR] = test_one_by_one,
    [PARTICLES_WITH_EXTRAS] = test_one_by_one,
    EACH_PAIR(LIST_TEST)};
