/* The public calls on given pairs of rows: row by row, or from a list. */
#include "batch/outputs.h"
#include "batch/tile.h"
#include "contacts/loops.h"

enum { ROWWISE_ROWS = 4096 };

volley_status volley_overlap_rowwise(const volley_batch *a, const volley_batch *b, uint64_t *bits) {
    pair_views views;
    const volley_status status = view_pair(a, b, &views);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (a->count != b->count || (bits == NULL && a->count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (a->count == 0) {
        return VOLLEY_OK;
    }
    const unsigned traits = batch_traits(&views.a) | batch_traits(&views.b);
    const contact_loops *const loops = current_contact_loops();
    tile a_rows, b_rows;
    volley_tile_open(&a_rows, &views.a);
    volley_tile_open(&b_rows, &views.b);
    for (size_t first = 0, count = 0; first < a->count; first += count) {
        count =
            tile_span(&b_rows, tile_span(&a_rows, a->count - first, ROWWISE_ROWS), ROWWISE_ROWS);
        test_rowwise(loops, tile_range(&a_rows, first, count), tile_range(&b_rows, first, count),
                     traits, count, bits + first / WORD_ROWS);
    }
    return VOLLEY_OK;
}

/* Both sides of a list of pairs, a tile at a time. */
typedef struct pair_tiles {
    tile a, b;
    unsigned traits;
} pair_tiles;

/* Row numbers stay below 2^31, so a row past the last sets the top bit of one of these. */
static bool rows_exist(const volley_pair *pairs, size_t count, size_t a_count, size_t b_count) {
    const uint32_t a_last = (uint32_t)a_count - 1, b_last = (uint32_t)b_count - 1;
    uint32_t outside = 0;
    for (size_t i = 0; i < count; i++) {
        outside |= pairs[i].a | (a_last - pairs[i].a) | pairs[i].b | (b_last - pairs[i].b);
    }
    return outside <= VOLLEY_MAX_ROWS;
}

static volley_status open_pairs(pair_tiles *tiles, const volley_batch *a, const volley_batch *b,
                                const volley_pair *pairs, size_t count) {
    const volley_batch *const other = b != NULL ? b : a;
    pair_views views;
    const volley_status status = view_pair(a, other, &views);
    if (status != VOLLEY_OK || count == 0) {
        return status;
    }
    if (pairs == NULL || count > PTRDIFF_MAX / sizeof(volley_manifold)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (!rows_exist(pairs, count, a->count, other->count)) {
        return VOLLEY_BAD_ROW;
    }
    tiles->traits = batch_traits(&views.a) | batch_traits(&views.b);
    volley_tile_open(&tiles->a, &views.a);
    volley_tile_open(&tiles->b, &views.b);
    return VOLLEY_OK;
}

volley_status volley_overlap_listed(const volley_batch *a, const volley_batch *b,
                                    const volley_pair *candidates, size_t count,
                                    volley_pairs *hits) {
    pair_tiles tiles;
    const volley_status status =
        start_pairs(hits) ? open_pairs(&tiles, a, b, candidates, count) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK || count == 0) {
        return status;
    }
    const contact_loops *const loops = current_contact_loops();
    for (size_t first = 0; first < count; first += TILE_ROWS) {
        /* A copy, since the hits may overwrite the candidates. */
        volley_pair pairs[TILE_ROWS];
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        const size_t rows = smaller(count - first, TILE_ROWS);
        memcpy(pairs, candidates + first, rows * sizeof *pairs);
        volley_tile_pick_pairs(&tiles.a, &tiles.b, pairs, rows);
        test_rowwise(loops, &tiles.a.resolved, &tiles.b.resolved, tiles.traits, rows, bits);
        if (!volley_emit_pairs(hits, pairs, volley_keep(pairs, sizeof *pairs, rows, bits))) {
            return VOLLEY_FULL;
        }
    }
    return VOLLEY_OK;
}

static pairing pick_pairs(pair_tiles *tiles, const volley_pair *pairs, size_t count) {
    volley_tile_pick_pairs(&tiles->a, &tiles->b, pairs, count);
    return pair_rowwise(&tiles->a.resolved, &tiles->b.resolved, tiles->traits, count);
}

static volley_status answer_pairs(contact_loop *loop, const volley_batch *a, const volley_batch *b,
                                  const volley_pair *pairs, size_t count, void *out,
                                  size_t entry_size) {
    pair_tiles tiles;
    const volley_status status =
        out != NULL || count == 0 ? open_pairs(&tiles, a, b, pairs, count) : VOLLEY_BAD_ARGUMENT;
    for (size_t first = 0; status == VOLLEY_OK && first < count; first += TILE_ROWS) {
        const size_t rows = smaller(count - first, TILE_ROWS);
        const pairing picked = pick_pairs(&tiles, pairs + first, rows);
        loop(&picked, (char *)out + first * entry_size);
    }
    return status;
}

volley_status volley_separations(const volley_batch *a, const volley_batch *b,
                                 const volley_pair *pairs, size_t count, volley_separation *out) {
    return answer_pairs(current_contact_loops()->separations, a, b, pairs, count, out, sizeof *out);
}

volley_status volley_manifolds(const volley_batch *a, const volley_batch *b,
                               const volley_pair *pairs, size_t count, volley_manifold *out) {
    return answer_pairs(current_contact_loops()->manifolds, a, b, pairs, count, out, sizeof *out);
}

static void impacts_without_keys(const pairing *pairs, void *out) {
    float keys[TILE_ROWS];
    current_contact_loops()->impacts(pairs, keys, out);
}

volley_status volley_impacts(const volley_batch *a, const volley_batch *b, const volley_pair *pairs,
                             size_t count, volley_impact *out) {
    const volley_status status =
        answer_pairs(impacts_without_keys, a, b, pairs, count, out, sizeof *out);
    for (size_t i = 0; status == VOLLEY_OK && i < count; i++) {
        out[i].row = out[i].row == VOLLEY_NO_ROW ? VOLLEY_NO_ROW : pairs[i].b;
    }
    return status;
}
