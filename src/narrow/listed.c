/* The public calls on given pairs of rows: row by row, or from a list. */
#include "batch/handles.h"
#include "batch/outputs.h"
#include "batch/tile.h"
#include "narrow/loops.h"

enum { ROWWISE_ROWS = 4096, LISTED_PAIRS = 256 };

/* The loop of its own that a pair of kinds has, or NULL. It may put the sides in its order. */
static rowwise_loop *rowwise_loop_for(const narrow_loops *loops, pairing *pairs) {
    const volley_kind a = pairs->a.view->kind, b = pairs->b.view->kind;
    if (specialisation_of(a, b, pairs->traits) < FIRST_MIRRORED_PAIR) {
        return loops->rowwise[specialisation_of(a, b, pairs->traits)];
    }
    const pair_side first = pairs->a;
    pairs->a = pairs->b;
    pairs->b = first;
    return loops->rowwise[specialisation_of(b, a, pairs->traits)];
}

static OUT_OF_LINE void test_picked(rowwise_loop *loop, const pairing *pairs, uint64_t *bits) {
    enum { ITEMS = TILE_COLUMNS * WORD_ROWS };
    alignas(64) uint32_t storage[2][ITEMS];
    const pair_side *const sides[] = {&pairs->a, &pairs->b};
    uint32_t columns[2];
    for (size_t i = 0; i < 2; i++) {
        columns[i] = sides[i]->view->given & columns_with(sides[i]->view->kind, pairs->traits);
    }
    const size_t capacity = rows_that_fit(ITEMS, columns, WORD_ROWS);
    for (size_t first = 0; first < pairs->count; first += capacity) {
        const size_t count = smaller(pairs->count - first, capacity);
        batch_view picked[2];
        for (size_t i = 0; i < 2; i++) {
            volley_pick_rows(sides[i]->view, sides[i]->rows + first, count,
                             &(column_space){storage[i], capacity, columns[i]}, &picked[i]);
        }
        loop(&picked[0], &picked[1], pairs->traits, count, bits + first / WORD_ROWS);
    }
}

static OUT_OF_LINE uint64_t sift_picked(const narrow_loops *loops, const pairing *pairs,
                                        size_t first, uint64_t *hits) {
    alignas(64) uint32_t storage[2][COLUMNS * WORD_ROWS];
    const size_t count = smaller(pairs->count - first, WORD_ROWS);
    const pair_side *const sides[] = {&pairs->a, &pairs->b};
    batch_view picked[2];
    for (size_t i = 0; i < 2; i++) {
        const batch_view *const from = sides[i]->view;
        const uint32_t columns = from->given & columns_with(from->kind, pairs->traits);
        volley_pick_rows(from, sides[i]->rows + first, count,
                         &(column_space){storage[i], WORD_ROWS, columns}, &picked[i]);
    }
    return loops->sift_by_discs(
        &(pairing){rows_from(&picked[0], 0), rows_from(&picked[1], 0), count, pairs->traits, 0},
        hits);
}

/* The few pairs that the discs leave in doubt go by their classes. */
static OUT_OF_LINE void test_by_discs(const narrow_loops *loops, const pairing *pairs,
                                      uint64_t *bits) {
    size_t a_rows[GROUP_ROWS] = {0}, b_rows[GROUP_ROWS] = {0};
    pairing open = {listed_rows(pairs->a.view, a_rows), listed_rows(pairs->b.view, b_rows), 0,
                    pairs->traits, 0};
    for (size_t first = 0; first < pairs->count; first += WORD_ROWS, bits++) {
        for (uint64_t left = sift_picked(loops, pairs, first, bits), taken = left; left != 0;) {
            for (open.count = 0; open.count < GROUP_ROWS && left != 0; left &= left - 1) {
                a_rows[open.count] = pairs->a.rows[first + lowest_bit(left)];
                b_rows[open.count++] = pairs->b.rows[first + lowest_bit(left)];
            }
            uint64_t hits = 0;
            loops->answer(&open, ASK_HIT, NULL, &hits);
            for (; taken != left; taken &= taken - 1, hits >>= 1) {
                *bits |= (hits & 1) << lowest_bit(taken);
            }
        }
    }
}

/* Instances would all be left in doubt. */
static bool suits_discs(const narrow_loops *loops, const batch_view *a, const batch_view *b,
                        unsigned traits) {
    return loops->sift_by_discs != NULL && b->atlas == NULL &&
           are_sifted_by_discs(a->kind, b->kind, traits);
}

void volley_test_listed(const narrow_loops *loops, const pairing *pairs, uint64_t *bits) {
    pairing ordered = *pairs;
    rowwise_loop *const loop = rowwise_loop_for(loops, &ordered);
    if (loop != NULL) {
        test_picked(loop, &ordered, bits);
    } else if (suits_discs(loops, pairs->a.view, pairs->b.view, pairs->traits)) {
        test_by_discs(loops, pairs, bits);
    } else if (suits_discs(loops, pairs->b.view, pairs->a.view, pairs->traits)) {
        ordered = (pairing){pairs->b, pairs->a, pairs->count, pairs->traits, 0};
        test_by_discs(loops, &ordered, bits);
    } else {
        loops->answer(&ordered, ASK_HIT, NULL, bits);
    }
}

static pairing pairing_of(const pair_views *views, size_t count) {
    return (pairing){listed_rows(&views->a, NULL), listed_rows(&views->b, NULL), count,
                     batch_traits(&views->a) | batch_traits(&views->b), 0};
}

static OUT_OF_LINE void test_ranges(rowwise_loop *loop, const pairing *pairs, uint64_t *bits) {
    tile a, b;
    volley_tile_open(&a, pairs->a.view);
    volley_tile_open(&b, pairs->b.view);
    for (size_t first = 0, count = 0; first < pairs->count; first += count) {
        count = tile_span(&b, tile_span(&a, pairs->count - first, ROWWISE_ROWS), ROWWISE_ROWS);
        loop(tile_range(&a, first, count), tile_range(&b, first, count), pairs->traits, count,
             bits + first / WORD_ROWS);
    }
}

static OUT_OF_LINE void test_by_class(const narrow_loops *loops, pairing pairs, uint64_t *bits) {
    size_t rows[LISTED_PAIRS];
    pairs.a.rows = pairs.b.rows = rows;
    for (size_t first = 0, count = pairs.count; first < count; first += LISTED_PAIRS) {
        pairs.count = smaller(count - first, LISTED_PAIRS);
        for (size_t i = 0; i < pairs.count; i++) {
            rows[i] = first + i;
        }
        loops->answer(&pairs, ASK_HIT, NULL, bits + first / WORD_ROWS);
    }
}

volley_status volley_overlap_rowwise(const volley_batch *a, const volley_batch *b, uint64_t *bits) {
    pair_views views;
    const volley_status status = view_whole_pair(a, b, &views);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (a->count != b->count || (bits == NULL && a->count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    const narrow_loops *const loops = current_narrow_loops();
    pairing pairs = pairing_of(&views, a->count);
    rowwise_loop *const loop = rowwise_loop_for(loops, &pairs);
    if (loop != NULL) {
        test_ranges(loop, &pairs, bits);
    } else {
        test_by_class(loops, pairs, bits);
    }
    return VOLLEY_OK;
}

/* ---- Listed pairs ---- */

/* Row numbers stay below 2^31, so a row past the last sets the top bit of one of these. Both rows
 * of a pair go at once: a borrow between them comes only from one that is past. */
static bool rows_exist(const volley_pair *pairs, size_t count, size_t a_count, size_t b_count) {
    const volley_pair last_rows = {(uint32_t)a_count - 1, (uint32_t)b_count - 1};
    uint64_t last, outside = 0;
    memcpy(&last, &last_rows, sizeof last);
    for (size_t i = 0; i < count; i++) {
        uint64_t rows;
        memcpy(&rows, &pairs[i], sizeof rows);
        outside |= rows | (last - rows);
    }
    return (outside & UINT64_C(0x8000000080000000)) == 0;
}

static volley_status view_listed(const volley_batch *a, const volley_batch *b,
                                 const volley_pair *pairs, size_t count, pair_views *views) {
    const volley_status status = view_pair(a, b != NULL ? b : a, views);
    if (status != VOLLEY_OK || count == 0) {
        return status;
    }
    if (pairs == NULL || count > PTRDIFF_MAX / sizeof(volley_manifold)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    /* Reading every row's kind pays only if the pairs are about as many as the rows. */
    if (count >= (views->a.count + views->b.count) / 4) {
        settle_kind(&views->a);
        settle_kind(&views->b);
    }
    return rows_exist(pairs, count, views->a.count, views->b.count) ? VOLLEY_OK : VOLLEY_BAD_ROW;
}

typedef union row_lists {
    struct {
        size_t a[LISTED_PAIRS], b[LISTED_PAIRS];
    };
    volley_pair pairs[LISTED_PAIRS]; /* once those have served */
} row_lists;

/* Makes the first of the remaining pairs those of some sides. */
static void list_sides(pairing *sides, row_lists *restrict lists, const volley_pair *pairs,
                       size_t remaining) {
    const size_t count = sides->count = smaller(remaining, LISTED_PAIRS);
    sides->a.rows = lists->a;
    sides->b.rows = lists->b;
    for (size_t i = 0; i < count; i++) {
        lists->a[i] = pairs[i].a;
        lists->b[i] = pairs[i].b;
    }
}

volley_status volley_overlap_listed(const volley_batch *a, const volley_batch *b,
                                    const volley_pair *candidates, size_t count,
                                    volley_pairs *hits) {
    pair_views views;
    const volley_status status =
        start_pairs(hits) ? view_listed(a, b, candidates, count, &views) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    const narrow_loops *const loops = current_narrow_loops();
    pairing sides = pairing_of(&views, count);
    for (size_t first = 0; first < count; first += LISTED_PAIRS) {
        row_lists lists;
        uint64_t bits[LISTED_PAIRS / WORD_ROWS];
        list_sides(&sides, &lists, candidates + first, count - first);
        volley_test_listed(loops, &sides, bits);
        /* A copy, since the hits may overwrite the candidates. */
        memcpy(lists.pairs, candidates + first, sides.count * sizeof *candidates);
        const size_t kept = volley_keep(lists.pairs, sizeof *candidates, sides.count, bits);
        if (!volley_emit_pairs(hits, lists.pairs, kept)) {
            return VOLLEY_FULL;
        }
    }
    return VOLLEY_OK;
}

size_t volley_keep_hits(const narrow_loops *loops, pairing sides, volley_pair *pairs) {
    size_t kept = 0;
    sides.traits &= HAS_EXTRAS;
    for (size_t first = 0, count = sides.count; first < count; first += LISTED_PAIRS) {
        row_lists lists;
        uint64_t bits[LISTED_PAIRS / WORD_ROWS] = {0};
        list_sides(&sides, &lists, pairs + first, count - first);
        volley_test_listed(loops, &sides, bits);
        for (size_t i = 0; i < sides.count; i++) {
            pairs[kept] = pairs[first + i];
            kept += bits[i / WORD_ROWS] >> i % WORD_ROWS & 1;
        }
    }
    return kept;
}

OUT_OF_LINE void volley_find_contacts(const narrow_loops *loops, pairing sides,
                                      const volley_pair *pairs, question asked, void *out) {
    const size_t count = sides.count;
    sides.traits &= HAS_EXTRAS;
    for (size_t first = loops->particles(&sides, pairs, asked, out); first < count;
         first += LISTED_PAIRS) {
        row_lists lists;
        list_sides(&sides, &lists, pairs + first, count - first);
        loops->answer(&sides, asked, NULL,
                      asked == ASK_MANIFOLD ? (void *)((volley_manifold *)out + first)
                                            : (void *)((volley_separation *)out + first));
    }
}

static OUT_OF_LINE void find_impacts(pairing sides, const volley_pair *pairs, volley_impact *out) {
    const narrow_loops *const loops = current_narrow_loops();
    for (size_t first = 0, count = sides.count; first < count; first += LISTED_PAIRS) {
        row_lists lists;
        float keys[LISTED_PAIRS];
        list_sides(&sides, &lists, pairs + first, count - first);
        loops->answer(&sides, ASK_IMPACT, keys, out + first);
        /* A find has row 0, and VOLLEY_NO_ROW has every bit. */
        for (size_t i = first, end = first + sides.count; i < end; i++) {
            out[i].row |= pairs[i].b;
        }
    }
}

static volley_status report_pairs(const volley_batch *a, const volley_batch *b,
                                  const volley_pair *pairs, size_t count, question asked,
                                  void *out) {
    pair_views views;
    const volley_status status =
        out != NULL || count == 0 ? view_listed(a, b, pairs, count, &views) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    pairing sides = pairing_of(&views, count);
    b = b != NULL ? b : a;
    if (asked == ASK_MANIFOLD && a->handle.data != NULL && b->handle.data != NULL) {
        if (!are_handles(a->handle, a->count) || !are_handles(b->handle, b->count)) {
            return VOLLEY_BAD_ARGUMENT;
        }
        sides.a.handles = &a->handle;
        sides.b.handles = &b->handle;
    }
    if (asked == ASK_IMPACT) {
        find_impacts(sides, pairs, out);
    } else {
        volley_find_contacts(current_narrow_loops(), sides, pairs, asked, out);
    }
    return VOLLEY_OK;
}

volley_status volley_separations(const volley_batch *a, const volley_batch *b,
                                 const volley_pair *pairs, size_t count, volley_separation *out) {
    return report_pairs(a, b, pairs, count, ASK_SEPARATION, out);
}

volley_status volley_manifolds(const volley_batch *a, const volley_batch *b,
                               const volley_pair *pairs, size_t count, volley_manifold *out) {
    return report_pairs(a, b, pairs, count, ASK_MANIFOLD, out);
}

volley_status volley_impacts(const volley_batch *a, const volley_batch *b, const volley_pair *pairs,
                             size_t count, volley_impact *out) {
    return report_pairs(a, b, pairs, count, ASK_IMPACT, out);
}
