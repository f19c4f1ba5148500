/* Chooses between the prefilter and the exact test, and keeps the hits between calls. */
#include "scan/scanner.h"

#include "scan/candidates.h"
#include "shapes/bounds.h"

enum {
    PREFILTER_ROWS = 16384, /* in one round, which bounds the work past a first hit */
    FEW_ROWS = 256,         /* up to here, a first pass costs more than it saves an inlined test */
    STRETCH_ROWS = 2048,
    EXACT_ROWS = LIST_WORDS * WORD_ROWS,
    CROWDED_SHARE = 10 /* past one candidate in this many rows, gathering does not pay */
};

/* A rotation only turns a centred kind within its disc. */
static uint32_t prefilter_columns(volley_kind kind) {
    return (uint32_t)(ALL_COLUMNS - FILTER_COLUMNS -
                      (facts_of(kind).centred ? ROTATION_COLUMNS : 0) -
                      (may_turn(kind) ? 0 : TURN_COLUMNS));
}

static uint32_t strided_columns(const batch_view *batch) {
    uint32_t strided = 0;
    FOR_COLUMNS (number, batch->given & prefilter_columns(batch->kind)) {
        strided |= (uint32_t)(step_of(batch->columns[number]) > sizeof(float)) << number;
    }
    return strided;
}

/* An array of an engine's vectors, beside plain columns: the prefilter reads that where it lies. */
static bool is_interleaved(const batch_view *batch) {
    const column x = batch->columns[COLUMN_X], y = batch->columns[COLUMN_Y];
    return x.stride == sizeof(float[2]) && y.stride == x.stride &&
           y.data == x.data + sizeof(float) && facts_of(batch->kind).centred &&
           !(batch_traits(batch) & HAS_EXTRAS);
}

static void use_view(scanner *scan, const batch_view *batch) {
    const uint32_t strided = batch->kind != MIXED_KINDS ? strided_columns(batch) : ALL_COLUMNS;
    scan->batch = batch;
    scan->job.interleaved = !SMALL_BUILD && strided == POSITION_COLUMNS && is_interleaved(batch);
    scan->loose = strided != 0 && !scan->job.interleaved;
    volley_tile_open(&scan->rows, batch);
}

void volley_scanner_open(scanner *scan, const batch_view *batch) {
    scan->loops = volley_scan_loops[current_backend()];
    scan->whole = batch;
    scan->job.batch_traits = batch_traits(batch);
    use_view(scan, batch);
}

/* Rows that have a column of kinds often have one kind, and are then scanned as that. They are
 * looked at a stretch at a time, which the scan then finds in the cache. */
static void start_stretch(scanner *scan) {
    scan->end_row = scan->last_end;
    if (scan->whole->kind == MIXED_KINDS) {
        const size_t left = scan->last_end - scan->next_row;
        const volley_kind only =
            volley_only_kind(scan->whole, scan->next_row, smaller(left, STRETCH_ROWS));
        scan->end_row = scan->next_row + smaller(left, only != 0 ? STRETCH_ROWS : PREFILTER_ROWS);
        if (only != 0) {
            scan->settled = *scan->whole;
            take_one_kind(&scan->settled, only);
            use_view(scan, &scan->settled);
        } else if (scan->batch != scan->whole) {
            use_view(scan, scan->whole);
        }
    }
    const volley_kind kind = scan->job.shape->kind;
    scan->job.exact = !scan->loose && kind == scan->batch->kind && is_own_bounds(kind) &&
                      !(scan->traits & HAS_EXTRAS);
    const size_t pair = specialisation_of(kind, scan->batch->kind, scan->traits);
    scan->exact = scan->loops->exact[pair];
    scan->few_rows = pair != GENERAL_PAIR ? FEW_ROWS : WORD_ROWS - 1;
    scan->split = scan->loops->splits != NULL && !(scan->traits & HAS_EXTRAS)
                      ? scan->loops->splits->of[kind][scan->batch->kind]
                      : NULL;
}

void volley_scanner_start(scanner *scan, const volley_shape *shape, size_t first, size_t end) {
    scan->job.shape = shape;
    scan->traits = scan->job.batch_traits | shape_traits(shape);
    scan->next_row = first;
    scan->last_end = end;
    scan->probed = scan->crowded = scan->tested = false;
    scan->words.next = scan->words.count = scan->next_hit = scan->hit_count = 0;
    start_stretch(scan);
}

static bool has_safe_shape(const scanner *scan) {
    const placed shape = load_placed(at_shape(scan->job.shape), scan->job.shape->kind, false);
    return is_safely_in_range(&shape);
}

/* Returns how many of the listed rows hit, and sets a bit for each. */
static size_t test_listed(scanner *scan, const uint32_t *rows, size_t count, uint64_t *bits) {
    size_t listed[TILE_ROWS];
    for (size_t i = 0; i < count; i++) {
        listed[i] = rows[i];
    }
    return scan->exact(scan->job.shape, tile_pick(&scan->rows, listed, count), scan->traits, 0,
                       count, bits);
}

/* Adds the hits among the boundary's rows to the words, which start at row first. */
static void test_boundary(scanner *scan, word_list *boundary, size_t first) {
    while (boundary->next < boundary->count) {
        uint32_t rows[TILE_ROWS];
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        const size_t count = volley_list_candidates(boundary, rows, TILE_ROWS);
        scan->words.rows += test_listed(scan, rows, count, bits);
        for (size_t i = 0; i < count; i++) {
            const size_t row = rows[i] - first;
            scan->words.bits[row / WORD_ROWS] |= (bits[i / WORD_ROWS] >> i % WORD_ROWS & 1)
                                                 << row % WORD_ROWS;
        }
    }
}

/* Fills the words, or returns false where the exact test would be faster. */
static bool split_rows(scanner *scan, const batch_view *rows, size_t first, size_t count) {
    if (scan->split == NULL || count <= FEW_ROWS || !has_safe_shape(scan)) {
        return false;
    }
    word_list boundary;
    scan->words.rows = scan->split(scan->job.shape, rows, scan->traits, count, (uint32_t)first,
                                   scan->words.bits, &boundary);
    if (boundary.rows * CROWDED_SHARE > count) {
        scan->split = NULL;
        return false;
    }
    test_boundary(scan, &boundary, first);
    return true;
}

static void test_every_row(scanner *scan) {
    const size_t first = scan->next_row;
    const size_t count = tile_span(&scan->rows, scan->end_row - first, EXACT_ROWS);
    const batch_view *const rows = tile_range(&scan->rows, first, count);
    word_list *const words = &scan->words;
    if (!split_rows(scan, rows, first, count)) {
        words->rows = scan->exact(scan->job.shape, rows, scan->traits, 0, count, words->bits);
    }
    words->count = VOLLEY_WORDS(count);
    for (size_t i = 0; i < words->count; i++) {
        words->first[i] = (uint32_t)(first + i * WORD_ROWS);
    }
    scan->next_row += count;
    scan->tested = true;
    scan->crowded = words->rows * CROWDED_SHARE * 2 > count;
}

/* Returns how many of the rows, which are whole words, it got through. */
static size_t prefilter_words(scanner *scan, size_t row, size_t count) {
    const uint32_t wanted = prefilter_columns(scan->batch->kind);
    if (scan->loose) {
        return scan->loops->prefilter_loose(&scan->job, scan->batch, count, (uint32_t)row,
                                            &scan->words);
    }
    volley_tile_columns(&scan->rows, row, count,
                        wanted - (scan->job.interleaved ? POSITION_COLUMNS : 0));
    if (scan->job.interleaved) {
        set_column(&scan->rows.resolved, COLUMN_X,
                   scan->batch->columns[COLUMN_X].data + row * sizeof(float[2]), 0);
    }
    return scan->loops->prefilter(&scan->job, &scan->rows.resolved, count, (uint32_t)row,
                                  &scan->words);
}

/* Stepping back over rows of the word before costs much less than padding a partial one. */
static void prefilter_last_rows(scanner *scan) {
    word_list *const words = &scan->words;
    const size_t last = words->count, seen = WORD_ROWS - (scan->end_row - scan->next_row);
    if (prefilter_words(scan, scan->next_row - seen, WORD_ROWS) == 0) {
        return;
    }
    if (words->count > last) {
        words->bits[last] >>= seen;
        words->first[last] = (uint32_t)scan->next_row;
        words->count = last + (words->bits[last] != 0);
    }
    scan->next_row = scan->end_row;
}

static void prefilter_rows(scanner *scan) {
    if (!scan->job.exact && !scan->probed) {
        scan->job.around = volley_probe(scan->job.shape);
        scan->probed = true;
    }
    const size_t end = scan->next_row + smaller(scan->end_row - scan->next_row, PREFILTER_ROWS) /
                                            WORD_ROWS * WORD_ROWS;
    while (scan->next_row < end && scan->words.count < LIST_WORDS && !scan->crowded) {
        const size_t done = prefilter_words(scan, scan->next_row, end - scan->next_row);
        scan->next_row += done;
        scan->crowded = done == 0;
    }
    const size_t left = scan->end_row - scan->next_row;
    if (left > 0 && left < WORD_ROWS && scan->words.count < LIST_WORDS) {
        prefilter_last_rows(scan);
    }
    scan->tested = false;
}

static void next_round(scanner *scan) {
    scan->words.next = scan->words.count = 0;
    const bool worth_prefiltering = scan->loops->prefilter != NULL && !scan->crowded &&
                                    scan->end_row - scan->next_row > scan->few_rows;
    if (worth_prefiltering) {
        prefilter_rows(scan);
    } else {
        test_every_row(scan);
    }
}

static void test_candidates(scanner *scan) {
    word_list *const words = &scan->words;
    uint32_t *const rows = scan->hits;
    const size_t count = volley_list_candidates(words, rows, scan->rows.capacity);
    if (words->next < words->count && words->first[words->next] - rows[0] < count * CROWDED_SHARE) {
        /* The rows grew crowded along the way. */
        scan->next_row = words->first[words->next];
        words->count = words->next;
        scan->crowded = true;
    }
    scan->next_hit = 0;
    scan->hit_count = count;
    /* After an exact prefilter, only validity and the filter are in doubt. */
    if (!scan->job.exact || scan->traits & HAS_FILTER || !has_safe_shape(scan) ||
        !volley_surely_valid(scan->batch, rows, count)) {
        uint64_t bits[TILE_ROWS / WORD_ROWS];
        scan->hit_count = test_listed(scan, rows, count, bits);
        if (scan->hit_count < count) {
            volley_keep_candidates(rows, count, bits);
        }
    }
}

/* Returns whether there are hits waiting, in hits or else in words. */
static bool find_hits(scanner *scan) {
    while (scan->next_hit == scan->hit_count && !(scan->tested && scan->words.rows > 0)) {
        if (!scan->tested && scan->words.next < scan->words.count) {
            test_candidates(scan);
        } else if (scan->next_row < scan->end_row) {
            next_round(scan);
        } else if (scan->next_row < scan->last_end) {
            start_stretch(scan);
        } else {
            return false;
        }
    }
    return true;
}

size_t volley_scanner_take(scanner *scan, uint32_t *rows, size_t room) {
    size_t taken = 0;
    while (taken < room && find_hits(scan)) {
        const size_t waiting = smaller(scan->hit_count - scan->next_hit, room - taken);
        if (waiting > 0) {
            memcpy(rows + taken, scan->hits + scan->next_hit, waiting * sizeof *rows);
            scan->next_hit += waiting;
            taken += waiting;
        } else {
            taken += scan->loops->take_rows(&scan->words, rows + taken, room - taken);
        }
    }
    return taken;
}

void volley_scanner_mark(scanner *scan, uint64_t *bits) {
    while (find_hits(scan)) {
        for (; scan->next_hit < scan->hit_count; scan->next_hit++) {
            const uint32_t row = scan->hits[scan->next_hit];
            bits[row / WORD_ROWS] |= UINT64_C(1) << row % WORD_ROWS;
        }
        if (scan->tested) {
            memcpy(bits + scan->words.first[0] / WORD_ROWS, scan->words.bits,
                   scan->words.count * sizeof *bits);
            scan->words.rows = 0;
        }
    }
}
