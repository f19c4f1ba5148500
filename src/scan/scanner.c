/* Chooses between the prefilter and the exact test, and keeps the hits between calls. */
#include "scan/scanner.h"

#include "scan/candidates.h"
#include "shapes/bounds.h"

enum {
    PREFILTER_ROWS = 16384, /* in one round, which bounds the work past a first hit */
    FEW_ROWS = 256,         /* up to here, a first pass costs more than it saves */
    STRETCH_ROWS = 2048,
    EXACT_ROWS = LIST_WORDS * WORD_ROWS,
    CROWDED_SHARE = 10 /* past one candidate in this many rows, gathering does not pay */
};

/* A rotation only turns a centred kind within its disc. */
static uint32_t prefilter_columns(volley_kind kind) {
    return ALL_COLUMNS - FILTER_COLUMNS - (facts_of(kind).centred ? ROTATION_COLUMNS : 0);
}

/* An array of an engine's vectors, beside plain columns: the prefilter reads that where it lies. */
static bool only_position_is_interleaved(const batch_view *batch) {
    const column x = batch->columns[COLUMN_X], y = batch->columns[COLUMN_Y];
    if (x.stride != sizeof(float[2]) || y.stride != x.stride || y.data != x.data + sizeof(float) ||
        !facts_of(batch->kind).centred || batch_traits(batch) & HAS_EXTRAS) {
        return false;
    }
    FOR_COLUMNS (number, batch->given & (prefilter_columns(batch->kind) - POSITION_COLUMNS)) {
        if (step_of(batch->columns[number]) > sizeof(float)) {
            return false;
        }
    }
    return true;
}

static void use_view(scanner *own, const batch_view *batch) {
    own->batch = batch;
    own->job.batch_traits = batch_traits(batch);
    own->job.interleaved = only_position_is_interleaved(batch);
    volley_tile_open(&own->rows, batch);
}

void volley_scanner_open(scanner *own, const batch_view *batch) {
    own->loops = volley_scan_loops[current_backend()];
    own->whole = batch;
    use_view(own, batch);
}

/* Rows that have a column of kinds mostly have one kind, and are then scanned as that. They are
 * looked at a stretch at a time, which the scan then finds in the cache. */
static void start_stretch(scanner *own) {
    own->end_row = own->last_end;
    if (own->whole->kind == MIXED_KINDS) {
        own->end_row = smaller(own->next_row + STRETCH_ROWS, own->last_end);
        own->settled = *own->whole;
        volley_settle_kind(&own->settled, own->next_row, own->end_row - own->next_row);
        use_view(own, &own->settled);
    }
    const volley_kind kind = own->job.shape->kind;
    own->job.exact = kind == own->batch->kind && is_own_bounds(kind) && !(own->traits & HAS_EXTRAS);
    const size_t pair = specialisation_of(kind, own->batch->kind, own->traits);
    own->exact = own->loops->exact[pair];
    own->split = own->loops->splits != NULL ? own->loops->splits[pair] : NULL;
}

void volley_scanner_start(scanner *own, const volley_shape *shape, size_t first, size_t end) {
    own->job.shape = shape;
    own->traits = own->job.batch_traits | shape_traits(shape);
    own->next_row = first;
    own->last_end = end;
    own->probed = own->crowded = own->tested = false;
    own->words.next = own->words.count = own->next_hit = own->hit_count = 0;
    start_stretch(own);
}

static bool has_safe_shape(const scanner *own) {
    const placed shape = load_placed(at_shape(own->job.shape), own->job.shape->kind, false);
    return is_safely_in_range(&shape);
}

/* Returns how many of the listed rows hit, and sets a bit for each. */
static size_t test_listed(scanner *own, const uint32_t *rows, size_t count, uint64_t *bits) {
    size_t listed[TILE_ROWS];
    for (size_t i = 0; i < count; i++) {
        listed[i] = rows[i];
    }
    return own->exact(own->job.shape, tile_pick(&own->rows, listed, count), own->traits, 0, count,
                      bits);
}

/* Adds the hits among the boundary's rows to the words, which start at row first. */
static void test_boundary(scanner *own, word_list *boundary, size_t first) {
    while (boundary->next < boundary->count) {
        uint32_t rows[TILE_ROWS];
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        const size_t count = volley_list_candidates(boundary, rows, TILE_ROWS);
        own->words.rows += test_listed(own, rows, count, bits);
        for (size_t i = 0; i < count; i++) {
            const size_t row = rows[i] - first;
            own->words.bits[row / WORD_ROWS] |= (bits[i / WORD_ROWS] >> i % WORD_ROWS & 1)
                                                << row % WORD_ROWS;
        }
    }
}

/* Fills the words, or returns false where the exact test would be faster. */
static bool split_rows(scanner *own, const batch_view *rows, size_t first, size_t count) {
    if (own->split == NULL || count <= FEW_ROWS || !has_safe_shape(own)) {
        return false;
    }
    word_list boundary;
    own->words.rows = own->split(own->job.shape, rows, own->traits, count, (uint32_t)first,
                                 own->words.bits, &boundary);
    if (boundary.rows * CROWDED_SHARE > count) {
        own->split = NULL;
        return false;
    }
    test_boundary(own, &boundary, first);
    return true;
}

static void test_every_row(scanner *own) {
    const size_t first = own->next_row;
    const size_t count = tile_span(&own->rows, own->end_row - first, EXACT_ROWS);
    const batch_view *const rows = tile_range(&own->rows, first, count);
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

/* Returns how many of the rows, which are whole words, it got through. */
static size_t prefilter_words(scanner *own, size_t row, size_t count) {
    const uint32_t wanted = prefilter_columns(own->batch->kind);
    if (own->job.interleaved) {
        volley_tile_columns(&own->rows, row, count, wanted - POSITION_COLUMNS);
        set_column(&own->rows.resolved, COLUMN_X,
                   own->batch->columns[COLUMN_X].data + row * sizeof(float[2]), 0);
    } else {
        count = tile_span(&own->rows, count, PREFILTER_ROWS);
        volley_tile_columns(&own->rows, row, count, wanted);
    }
    return own->loops->prefilter(&own->job, &own->rows.resolved, count, (uint32_t)row, &own->words);
}

/* Stepping back over rows of the word before costs much less than padding a partial one. */
static void prefilter_last_rows(scanner *own) {
    word_list *const words = &own->words;
    const size_t last = words->count, seen = WORD_ROWS - (own->end_row - own->next_row);
    if (prefilter_words(own, own->next_row - seen, WORD_ROWS) == 0) {
        return;
    }
    if (words->count > last) {
        words->bits[last] >>= seen;
        words->first[last] = (uint32_t)own->next_row;
        words->count = last + (words->bits[last] != 0);
    }
    own->next_row = own->end_row;
}

static void prefilter_rows(scanner *own) {
    if (!own->job.exact && !own->probed) {
        own->job.around = volley_probe(own->job.shape);
        own->probed = true;
    }
    const size_t end = own->next_row + smaller(own->end_row - own->next_row, PREFILTER_ROWS) /
                                           WORD_ROWS * WORD_ROWS;
    while (own->next_row < end && own->words.count < LIST_WORDS && !own->crowded) {
        const size_t done = prefilter_words(own, own->next_row, end - own->next_row);
        own->next_row += done;
        own->crowded = done == 0;
    }
    const size_t left = own->end_row - own->next_row;
    if (left > 0 && left < WORD_ROWS && own->words.count < LIST_WORDS) {
        prefilter_last_rows(own);
    }
    own->tested = false;
}

static void next_round(scanner *own) {
    own->words.next = own->words.count = 0;
    const bool worth_prefiltering =
        own->loops->prefilter != NULL && !own->crowded && own->end_row - own->next_row > FEW_ROWS;
    if (worth_prefiltering) {
        prefilter_rows(own);
    } else {
        test_every_row(own);
    }
}

static void test_candidates(scanner *own) {
    word_list *const words = &own->words;
    uint32_t *const rows = own->hits;
    const size_t count = volley_list_candidates(words, rows, own->rows.capacity);
    if (words->next < words->count && words->first[words->next] - rows[0] < count * CROWDED_SHARE) {
        /* The rows grew crowded along the way. */
        own->next_row = words->first[words->next];
        words->count = words->next;
        own->crowded = true;
    }
    own->next_hit = 0;
    own->hit_count = count;
    /* After an exact prefilter, only validity and the filter are in doubt. */
    if (!own->job.exact || own->traits & HAS_FILTER || !has_safe_shape(own) ||
        !volley_surely_valid(own->batch, rows, count)) {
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
        } else if (own->next_row < own->end_row) {
            next_round(own);
        } else if (own->next_row < own->last_end) {
            start_stretch(own);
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
            taken += own->loops->take_rows(&own->words, rows + taken, room - taken);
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
