/* The loops that a backend provides for scans, and the data that they work on. */
#ifndef VOLLEY_SCAN_LOOPS_H
#define VOLLEY_SCAN_LOOPS_H

#include "base/backend.h"
#include "narrow/specialisations.h"
#include "scan/probe.h"

/* Rows as bit masks: bit i of bits[w] stands for row first[w] + i. Words from next on are unread.
 */
enum { LIST_WORDS = 128 };
typedef struct word_list {
    size_t next, count;
    size_t rows; /* in the unread words; the prefilter does not count them */
    uint64_t bits[LIST_WORDS];
    uint32_t first[LIST_WORDS];
} word_list;

/* Between two plain shapes of such a kind, the exact test costs no more than a test of bounds. */
KERNEL bool is_own_bounds(volley_kind kind) {
    return facts_of(kind).core == POINT_CORE || facts_of(kind).core == UPRIGHT_BOX_CORE;
}

typedef struct prefilter_job {
    const volley_shape *shape;
    bool exact;       /* the shape and the rows are of one kind, which is its own bounds */
    bool interleaved; /* the column of x holds x, y, x, y and so on, and that of y is not read */
    probe around;     /* unless exact */
    unsigned batch_traits;
} prefilter_job;

/* Sets a bit for each of count rows from first on that is valid and hits, and returns how many. */
typedef size_t scan_loop(const volley_shape *shape, const batch_view *batch, unsigned traits,
                         size_t first, size_t count, uint64_t *bits);

/* Appends the rows that might hit, numbered from first_row, until the list is full. Returns how
 * many of the count (whole words) it got through: none if the first word is crowded. */
typedef size_t prefilter_loop(const prefilter_job *job, const batch_view *batch, size_t count,
                              uint32_t first_row, word_list *found);

/* For a shape that is safely in range, and up to LIST_WORDS whole words: sets a bit for each row
 * that surely hits, and returns how many. The others that might hit fill boundary, numbered from
 * first_row. */
typedef size_t split_loop(const volley_shape *shape, const batch_view *batch, unsigned traits,
                          size_t count, uint32_t first_row, uint64_t *hits, word_list *boundary);
/* By the kinds of the shape and the rows, neither of which has extras. */
typedef struct split_table {
    split_loop *of[KINDS + 2][KINDS + 2];
} split_table;

/* volley_overlap for a vector of rows up to SHORT_SCAN_ROWS, with only the kinds and hits checked.
 * Unless shape is valid and both have only plain geometry, it returns what otherwise does. */
enum { SHORT_SCAN_ROWS = 1024 };
typedef volley_status row_query(const volley_shape *shape, const volley_batch *batch,
                                volley_rows *hits);
typedef volley_status short_scan_loop(const volley_shape *shape, const volley_batch *batch,
                                      volley_rows *hits, row_query *otherwise);

/* The same for volley_overlap_pairs, where neither side has more than a word of rows. */
typedef volley_status pair_query(const volley_batch *a, const volley_batch *b, volley_pairs *hits);
typedef volley_status short_pairs_loop(const volley_batch *a, const volley_batch *b,
                                       volley_pairs *hits, pair_query *otherwise);

/* An entry is NULL where a pair of kinds has no such loop. */
typedef struct short_loops {
    short_scan_loop *scan[SPECIALISATIONS];
    short_pairs_loop *pairs[SPECIALISATIONS];
} short_loops;

/* How many of count rows from first on, in whole vectors, have bounds further than limit from the
 * shape's, or are kept from it by the filter. */
typedef size_t skip_loop(const volley_shape *shape, const batch_view *batch, size_t first,
                         size_t count, float limit);

/* The reference takes no short cuts: its prefilters, splits and short loops are NULL. */
typedef struct scan_loops {
    scan_loop *exact[SPECIALISATIONS];
    /* Takes up to room row numbers out of list. */
    size_t (*take_rows)(word_list *list, uint32_t *rows, size_t room);
    skip_loop *skip_far_rows;
    prefilter_loop *prefilter;
    /* For mixed kinds and for structs. It takes the caller's view, and reads from first_row on. */
    prefilter_loop *prefilter_loose;
    const split_table *splits;
    const short_loops *short_batches;
    size_t narrow_lanes; /* of the short loops and the skip loop */
} scan_loops;

extern INTERNAL const scan_loops *const volley_scan_loops[];
/* These serve every vector backend for rows that do not fill its lanes. */
extern INTERNAL const short_loops volley_scalar_short_loops;

/* Starting a scanner takes longer than testing a short batch. NULL means that one is needed. This
 * makes no call, so that its caller needs no frame. */
KERNEL const short_loops *short_loops_for(size_t count) {
    const scan_loops *const chosen = volley_scan_loops[read_shared(&volley_chosen_backend)];
    if (UNLIKELY(chosen == NULL)) {
        return NULL;
    }
    return LIKELY(count >= chosen->narrow_lanes) ? chosen->short_batches
                                                 : &volley_scalar_short_loops;
}

size_t OWN(take_rows)(word_list *restrict list, uint32_t *restrict rows, size_t room);
prefilter_loop OWN(prefilter), NARROW(prefilter_loose);
skip_loop NARROW(skip_far_rows);
scan_loop NARROW(scan_by_class);
extern const split_table OWN(splits);
extern const short_loops NARROW(short_loops);

#endif
