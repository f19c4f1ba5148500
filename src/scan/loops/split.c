/* The first pass of a crowded scan, which mostly means a large shape over small rows. A row whose
 * position is well inside the shape hits it, so only those on the boundary need their costly test.
 */
#include "narrow/overlap.h"
#include "scan/loops.h"
#include "scan/loops/words.h"

typedef struct placing {
    mask inside, close;
} placing;

/* slack covers the rounding of the exact test, on either side of the query's outline. */
KERNEL placing locate_row(const placed *query, lanes slack, const placed *body) {
    const vec2 delta = vec2_sub(query->position, body->position);
    const lanes extent =
        is_box(body->core) ? size_of(body, false) : add(body->radius, taxicab_length(body->span));
    const lanes reach = times(extent, 1 + SIZE_PADDING);
    if (query->core == POINT_CORE) {
        const lanes inner = maximum(subtract(query->radius, slack), zero());
        return (placing){less(length_squared(delta), square(inner)),
                         point_near_origin(delta, add(reach, add(query->radius, slack)))};
    }
    const vec2 outside =
        vec2_sub(vec2_abs(seen_by(query, query->core, delta)), vec2_grow(query->half, slack));
    /* The narrow phase's rounding grows with the row too. */
    const lanes depth =
        times(is_simple_kind(body->kind) ? slack : add(slack, times(extent, SIZE_PADDING)), -2);
    /* Each axis is compared, since a maximum can lose a NaN. The exact test sees to those close. */
    return (placing){both(less(outside.x, depth), less(outside.y, depth)),
                     less_equal(maximum(outside.x, outside.y), reach)};
}

KERNEL size_t split(const volley_shape *shape, const batch_view *batch, unsigned traits,
                    size_t count, uint32_t first_row, uint64_t *restrict hits,
                    word_list *restrict boundary, volley_kind a_kind, volley_kind b_kind) {
    const batch_view columns = *batch;
    const placed query = load_placed(at_shape(shape), a_kind, false);
    const lanes slack = add(times(size_of(&query, false), SIZE_PADDING), splat(LEAST_PADDING));
    size_t total = 0, boundary_words = 0, boundary_rows = 0;
    for (size_t row = 0; row < count; row += WORD_ROWS) {
        uint64_t sure = 0, close = 0;
        lanes largest = zero();
        UNROLLED_BY_1 for (size_t group = 0; group < WORD_ROWS; group += GROUP_ROWS) {
            mask own_inside[GROUP_VECTORS], own_close[GROUP_VECTORS];
            UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const placed body =
                    load_placed(at_row(&columns, row, group + i * LANES), b_kind, false);
                const placing found = locate_row(&query, slack, &body);
                own_inside[i] = found.inside;
                own_close[i] = found.close;
                largest = with_sizes_of(&body, largest);
            }
            sure |= (uint64_t)group_bits(pack_group(own_inside)) << group;
            close |= (uint64_t)group_bits(pack_group(own_close)) << group;
        }
        sure = all_sizes_safe(largest) ? sure : 0;
        const uint64_t unsure = close & ~sure;
        boundary->bits[boundary_words] = unsure;
        boundary->first[boundary_words] = first_row + (uint32_t)row;
        boundary_words += unsure != 0;
        boundary_rows += count_bits(unsure);
        if (traits & HAS_FILTER) {
            sure &= OWN(admitted_rows)(shape, batch, row, WORD_ROWS);
        }
        hits[row / WORD_ROWS] = sure;
        total += count_bits(sure);
    }
    boundary->next = 0;
    boundary->count = boundary_words;
    boundary->rows = boundary_rows;
    return total;
}

#define DEFINE_SPLIT(a, b)                                                                         \
    static NO_NULLS size_t split_##a##_##b(const volley_shape *shape, const batch_view *batch,     \
                                           unsigned traits, size_t count, uint32_t first_row,      \
                                           uint64_t *hits, word_list *boundary) {                  \
        return split(shape, batch, traits, count, first_row, hits, boundary, VOLLEY_##a,           \
                     VOLLEY_##b);                                                                  \
    }
EACH_SPLIT_PAIR(DEFINE_SPLIT)

#define LIST_SPLIT(a, b) [VOLLEY_##a][VOLLEY_##b] = split_##a##_##b,
const split_table OWN(splits) = {{[0][0] = NULL, EACH_SPLIT_PAIR(LIST_SPLIT)}};
