/* The public call that tries every pair of two batches. Each row of the shorter scans the longer.
 */
#include "batch/outputs.h"
#include "scan/scanner.h"

/* Each row of a, from first on, scans b: the pairs come out in order. */
static OUT_OF_LINE volley_status scan_b_by_a(const pair_views *views, size_t first, bool within_one,
                                             volley_pairs *hits) {
    scanner scan;
    volley_scanner_open(&scan, &views->b);
    for (uint32_t row = (uint32_t)first; row < views->a.count; row++) {
        volley_shape shape;
        if (volley_read_row(&views->a, row, &shape) != VOLLEY_OK) {
            continue;
        }
        volley_scanner_start(&scan, &shape, within_one ? row + 1 : 0, views->b.count);
        for (size_t count = TILE_ROWS; count == TILE_ROWS;) {
            uint32_t rows[TILE_ROWS];
            volley_pair pairs[TILE_ROWS];
            count = volley_scanner_take(&scan, rows, TILE_ROWS);
            for (size_t i = 0; i < count; i++) {
                pairs[i] = (volley_pair){row, rows[i]};
            }
            if (!volley_emit_pairs(hits, pairs, count)) {
                return VOLLEY_FULL;
            }
        }
    }
    return VOLLEY_OK;
}

/* The other way round, the pairs of a stretch of a wait on the stack to be sorted. Each is a key:
 * a's row within the stretch in its upper half, and b's row in its lower. */
enum { WAITING_KEYS = 512, KEY_SHIFT = 16, LONGEST_STRETCH = 1 << KEY_SHIFT, KEY_DIGITS = 256 };

/* Returns how many keys there are. If they fill the list, some may be missing. */
static size_t scan_stretch(scanner *scan, const batch_view *b, size_t first, size_t end,
                           uint32_t *keys) {
    size_t count = 0;
    for (uint32_t row = 0; row < b->count && count < WAITING_KEYS; row++) {
        volley_shape shape;
        if (volley_read_row(b, row, &shape) == VOLLEY_OK) {
            volley_scanner_start(scan, &shape, first, end);
            const size_t found = volley_scanner_take(scan, keys + count, WAITING_KEYS - count);
            for (size_t i = count; i < count + found; i++) {
                keys[i] = (keys[i] - (uint32_t)first) << KEY_SHIFT | row;
            }
            count += found;
        }
    }
    return count;
}

/* A stable counting sort by one digit. */
static void sort_by_digit(const uint32_t *restrict from, uint32_t *restrict to, size_t count,
                          uint32_t shift) {
    uint16_t places[KEY_DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        places[from[i] >> shift & (KEY_DIGITS - 1)]++;
    }
    for (uint32_t digit = 0, total = 0; digit < KEY_DIGITS; digit++) {
        total += places[digit];
        places[digit] = (uint16_t)total;
    }
    for (size_t i = count; i-- > 0;) {
        to[--places[from[i] >> shift & (KEY_DIGITS - 1)]] = from[i];
    }
}

/* The keys come by ascending rows of b, so only a's half needs sorting. */
static OUT_OF_LINE bool emit_stretch(uint32_t *keys, size_t count, size_t first, bool in_order,
                                     volley_pairs *hits) {
    if (!in_order) {
        uint32_t spare[WAITING_KEYS];
        sort_by_digit(keys, spare, count, KEY_SHIFT);
        sort_by_digit(spare, keys, count, KEY_SHIFT + 8);
    }
    for (size_t done = 0; done < count; done += TILE_ROWS) {
        volley_pair pairs[TILE_ROWS];
        const size_t rows = smaller(count - done, TILE_ROWS);
        for (size_t i = 0; i < rows; i++) {
            const uint32_t key = keys[done + i];
            pairs[i] = (volley_pair){(uint32_t)first + (key >> KEY_SHIFT), (uint16_t)key};
        }
        if (!volley_emit_pairs(hits, pairs, rows)) {
            return false;
        }
    }
    return true;
}

/* Each row of b scans a, in stretches that are sized by the pairs found so far. It stops at *first
 * when a stretch would be no longer than b. Returns false if the output is full. */
static OUT_OF_LINE bool scan_a_by_b(const pair_views *views, size_t *first, volley_pairs *hits) {
    scanner scan;
    volley_scanner_open(&scan, &views->a);
    /* A short first stretch finds out how crowded the pairs are. */
    size_t stretch = views->b.count < WORD_ROWS / 4 ? LONGEST_STRETCH : 2 * WAITING_KEYS;
    while (*first < views->a.count) {
        const size_t rows = smaller(stretch, views->a.count - *first);
        if (rows <= views->b.count) {
            break;
        }
        uint32_t keys[WAITING_KEYS];
        const size_t count = scan_stretch(&scan, &views->b, *first, *first + rows, keys);
        if (count == WAITING_KEYS) {
            stretch = rows / 4;
            continue;
        }
        if (!emit_stretch(keys, count, *first, views->b.count == 1 || count < 2, hits)) {
            return false;
        }
        *first += rows;
        const size_t fitting = rows * (WAITING_KEYS * 3 / 4) / (count + 1);
        stretch = smaller(fitting, LONGEST_STRETCH) / WORD_ROWS * WORD_ROWS;
    }
    return true;
}

static OUT_OF_LINE volley_status scan_pairs(const volley_batch *a, const volley_batch *b,
                                            volley_pairs *hits) {
    pair_views views;
    const volley_status status = view_whole_pair(a, b != NULL ? b : a, &views);
    if (status != VOLLEY_OK || views.a.count == 0 || views.b.count == 0) {
        return status;
    }
    size_t first = 0;
    if (views.a.count > views.b.count && !scan_a_by_b(&views, &first, hits)) {
        return VOLLEY_FULL;
    }
    return first < views.a.count ? scan_b_by_a(&views, first, b == NULL, hits) : VOLLEY_OK;
}

KERNEL short_pairs_loop *short_pairs_for(const volley_batch *a, const volley_batch *b) {
    if (a == NULL || a->count - 1 >= WORD_ROWS || b->count - 1 >= WORD_ROWS || !is_kind(a->kind) ||
        !is_kind(b->kind)) {
        return NULL;
    }
    const short_loops *const loops = short_loops_for(b->count);
    return loops != NULL ? loops->pairs[specialisation_of(a->kind, b->kind, 0)] : NULL;
}

volley_status volley_overlap_pairs(const volley_batch *a, const volley_batch *b,
                                   volley_pairs *hits) {
    if (!start_pairs(hits)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    short_pairs_loop *const loop = short_pairs_for(a, b != NULL ? b : a);
    return loop != NULL ? loop(a, b, hits, scan_pairs) : scan_pairs(a, b, hits);
}
