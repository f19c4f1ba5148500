/* Chooses between the sieve and the exact test, and keeps the hits between calls. */
#include "scanner.h"

#include "candidates.h"
#include "outline.h"

enum {
    SIEVE_ROWS = 16384, /* in one round, which bounds the work past a first hit */
    SIEVE_COLUMNS = (1 << COLUMNS) - 1 - ROTATION_COLUMNS - FILTER_COLUMNS,
    EXACT_ROWS = LIST_WORDS * WORD_ROWS,
    CROWDED_SHARE = 10 /* past one candidate in this many rows, gathering does not pay */
};

void volley_scanner_open(scanner *own, const volley_batch *batch, unsigned batch_traits) {
    own->loops = volley_current_backend();
    own->batch = batch;
    own->job.batch_traits = batch_traits;
    volley_tile_open(&own->rows, batch);
}

void volley_scanner_start(scanner *own, const volley_shape *shape, size_t first) {
    own->job.shape = shape;
    own->traits = own->job.batch_traits | shape_traits(shape);
    own->job.exact = shape->kind == own->batch->kind && shape->kind <= VOLLEY_AABB &&
                     !(own->traits & HAS_EXTRAS);
    const overlap_loops *const loops = own->loops->overlap;
    const size_t form = form_of(shape->kind, own->batch->kind, own->traits);
    own->exact = loops->scan[form];
    own->split = loops->splits != NULL ? loops->splits[form] : NULL;
    own->next_row = first;
    own->probed = own->crowded = own->tested = false;
    own->words.next = own->words.count = own->next_hit = own->hit_count = 0;
}

/* Returns how many of the listed rows hit, and sets a bit for each. */
static size_t test_listed(scanner *own, const uint32_t *rows, size_t count, uint64_t *bits) {
    return own->exact(own->job.shape, volley_tile_pick(&own->rows, rows, count), own->traits, 0,
                      count, bits);
}

/* Adds the hits among the rim's rows to the words, which start at row first. */
static void test_rim(scanner *own, word_list *rim, size_t first) {
    while (rim->next < rim->count) {
        uint32_t rows[TILE_ROWS];
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        const size_t count = volley_list_candidates(rim, rows, TILE_ROWS);
        own->words.rows += test_listed(own, rows, count, bits);
        for (size_t i = 0; i < count; i++) {
            const size_t row = rows[i] - first;
            own->words.bits[row / WORD_ROWS] |= (bits[i / WORD_ROWS] >> i % WORD_ROWS & 1)
                                                << row % WORD_ROWS;
        }
    }
}

/* Fills the words, or returns false where the exact test would be faster. */
static bool split_rows(scanner *own, const volley_batch *rows, size_t first, size_t count) {
    if (own->split == NULL || count <= SHORT_ROWS || !is_modest(own->job.shape)) {
        return false;
    }
    word_list rim;
    own->words.rows = own->split(own->job.shape, rows, own->traits, count, (uint32_t)first,
                                 own->words.bits, &rim);
    if (rim.rows * CROWDED_SHARE > count) {
        own->split = NULL;
        return false;
    }
    test_rim(own, &rim, first);
    return true;
}

static void test_every_row(scanner *own) {
    const size_t first = own->next_row;
    const size_t count = tile_span(&own->rows, own->batch->count - first, EXACT_ROWS);
    const volley_batch *const rows = tile_range(&own->rows, first, count);
    word_list *const words = &own->words;
    if (!split_rows(own, rows, first, count)) {
        words->rows = own->exact(own->job.shape, rows, own->traits, 0, count, words->bits);
    }
    words->count = VOLLEY_WORDS(count);
    for (size_t i = 0; i < words->count; i++) {
        words->first[i] = (uint32_t)(first + i * WORD_ROWS);
    }
    own->next_row += count;
    own->tested = true;
    own->crowded = words->rows * CROWDED_SHARE * 2 > count;
}

static void sieve_rows(scanner *own) {
    if (!own->job.exact && !own->probed) {
        own->job.around = volley_probe(own->job.shape);
        own->probed = true;
    }
    const size_t end = own->next_row + smaller(own->batch->count - own->next_row, SIEVE_ROWS) /
                                           WORD_ROWS * WORD_ROWS;
    while (own->next_row < end && own->words.count < LIST_WORDS && !own->crowded) {
        const size_t row = own->next_row, count = tile_span(&own->rows, end - row, SIEVE_ROWS);
        const volley_batch *const rows = volley_tile_columns(&own->rows, row, count, SIEVE_COLUMNS);
        own->next_row +=
            own->loops->overlap->sieve(&own->job, rows, count, (uint32_t)row, &own->words);
        own->crowded = own->next_row == row;
    }
    own->tested = false;
}

static void next_round(scanner *own) {
    own->words.next = own->words.count = 0;
    const bool worth_sieving = own->loops->overlap->sieve != NULL && !own->crowded &&
                               own->batch->count - own->next_row > SHORT_ROWS;
    if (worth_sieving) {
        sieve_rows(own);
    } else {
        test_every_row(own);
    }
}

static void test_candidates(scanner *own) {
    word_list *const words = &own->words;
    uint32_t *const rows = own->hits;
    const size_t count = volley_list_candidates(words, rows, TILE_ROWS);
    if (words->next < words->count && words->first[words->next] - rows[0] < count * CROWDED_SHARE) {
        /* The rows grew crowded along the way. */
        own->next_row = words->first[words->next];
        words->count = words->next;
        own->crowded = true;
    }
    own->next_hit = 0;
    own->hit_count = count;
    /* After an exact sieve, only validity and the filter are in doubt. */
    if (!own->job.exact || own->traits & HAS_FILTER ||
        !volley_surely_valid(own->job.shape, own->batch, rows, count)) {
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        own->hit_count = test_listed(own, rows, count, bits);
        if (own->hit_count < count) {
            volley_keep_candidates(rows, count, bits);
        }
    }
}

/* Returns whether there are hits waiting, in hits or else in words. */
static bool find_hits(scanner *own) {
    while (own->next_hit == own->hit_count && !(own->tested && own->words.rows > 0)) {
        if (!own->tested && own->words.next < own->words.count) {
            test_candidates(own);
        } else if (own->next_row < own->batch->count) {
            next_round(own);
        } else {
            return false;
        }
    }
    return true;
}

size_t volley_scanner_take(scanner *own, uint32_t *rows, size_t room) {
    size_t taken = 0;
    while (taken < room && find_hits(own)) {
        const size_t waiting = smaller(own->hit_count - own->next_hit, room - taken);
        if (waiting > 0) {
            memcpy(rows + taken, own->hits + own->next_hit, waiting * sizeof *rows);
            own->next_hit += waiting;
            taken += waiting;
        } else {
            taken += own->loops->lists->take_rows(&own->words, rows + taken, room - taken);
        }
    }
    return taken;
}

void volley_scanner_mark(scanner *own, uint64_t *bits) {
    while (find_hits(own)) {
        for (; own->next_hit < own->hit_count; own->next_hit++) {
            const uint32_t row = own->hits[own->next_hit];
            bits[row / WORD_ROWS] |= UINT64_C(1) << row % WORD_ROWS;
        }
        if (own->tested) {
            memcpy(bits + own->words.first[0] / WORD_ROWS, own->words.bits,
                   own->words.count * sizeof *bits);
            own->words.rows = 0;
        }
    }
}
