/* The narrow phase as its users see it: list pairs of rows, ask a question, get the answers. */
#ifndef VOLLEY_NARROW_LOOPS_H
#define VOLLEY_NARROW_LOOPS_H

#include "batch/view.h"
#include "narrow/record.h"
#include "narrow/specialisations.h"

/* One side of some pairs. It is a shape in every pair, or else rows of a view. */
typedef struct pair_side {
    const volley_shape *shape;
    const batch_view *view;
    const size_t *rows; /* if NULL, the view is resolved, and they are its rows from first on */
    size_t first;
    const volley_handles *handles; /* for manifolds: NULL unless both sides have them */
} pair_side;

static inline pair_side one_shape(const volley_shape *shape) { return (pair_side){.shape = shape}; }

static inline pair_side listed_rows(const batch_view *view, const size_t *rows) {
    return (pair_side){.view = view, .rows = rows};
}

static inline pair_side rows_from(const batch_view *resolved, size_t first) {
    return (pair_side){.view = resolved, .first = first};
}

static inline volley_kind kind_of_side(const pair_side *of) {
    return of->shape != NULL ? of->shape->kind : of->view->kind;
}

KERNEL size_t row_of_pair(const pair_side *from, size_t number) {
    return from->rows != NULL ? from->rows[number] : from->first + number;
}

/* Returns whether the shape is valid. */
static inline bool read_side(const pair_side *from, size_t number, volley_shape *shape) {
    if (from->shape != NULL) {
        *shape = *from->shape;
        return true;
    }
    return volley_read_row(from->view, row_of_pair(from, number), shape) == VOLLEY_OK;
}

/* traits are those of both sides. The filter applies only if it is among them. */
typedef struct pairing {
    pair_side a, b;
    size_t count;
    unsigned traits, options;
} pairing;

/* Each gives an entry of out for each pair, or a key, or both. A key ranks a pair in a search: it
 * is +infinity where nothing is found, else the distance, or the time, which a sliding cast may
 * delay.
 */
typedef enum question {
    ASK_HIT,        /* a bit, in whole words */
    ASK_TIME,       /* a key */
    ASK_IMPACT,     /* a key, and a volley_impact with row 0 for a find */
    ASK_DISTANCE,   /* a key */
    ASK_NEIGHBOR,   /* as ASK_IMPACT */
    ASK_SEPARATION, /* a volley_separation */
    ASK_MANIFOLD    /* a volley_manifold */
} question;

static inline volley_impact no_impact(void) {
    return (volley_impact){VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
}

/* keys has room for whole groups. */
typedef void answer_loop(const pairing *pairs, question asked, float *keys, void *out);

/* ASK_HIT, row by row, for two resolved views of the kinds that it is made for. */
typedef void rowwise_loop(const batch_view *a, const batch_view *b, unsigned traits, size_t count,
                          uint64_t *bits);

/* Separations or manifolds straight from a list of pairs. It answers only for circles in plain
 * columns, leaves the last few, and returns how many it has answered. */
typedef size_t particle_loop(const pairing *sides, const volley_pair *pairs, question asked,
                             void *out);

/* For up to a word of pairs, whose sides are not listed: sets those that surely hit, and returns
 * the others that may. */
typedef uint64_t disc_sifter(const pairing *pairs, uint64_t *hits);

static inline bool are_sifted_by_discs(volley_kind a, volley_kind b, unsigned traits) {
    return a == PARTICLE_KIND && !(traits & (HAS_MOTION | HAS_TURN)) &&
           (b == MIXED_KINDS || !(is_simple_kind(b) || needs_atlas(b)));
}

/* Up to this many candidates go through the kernels together. */
enum { STREAMED_PAIRS = 512 };

typedef enum verdict { MISS, HIT, UNDECIDED } verdict;

/* Pairs of placed rows, and their answers. Each array has room for one more than STREAMED_PAIRS,
 * where spare lanes write. */
typedef struct pair_stream {
    size_t count;
    volley_pair *pairs;
    volley_manifold *manifolds; /* or NULL */
    /* What is yet to be fetched into cache for the next stream. The address may be past the end. */
    uintptr_t unwritten;
    const volley_pair *upcoming;
    size_t upcoming_count;
    bool by_bounds;
    uint32_t verdicts[STREAMED_PAIRS + GROUP_ROWS];
} pair_stream;

typedef struct narrow_loops {
    answer_loop *answer;
    particle_loop *particles;
    /* Copies the candidates whose bounds meet to pairs, and counts them. */
    size_t (*sift)(const box *bounds, const volley_pair *candidates, size_t count,
                   volley_pair *pairs);
    /* Gives each pair its verdict at time 0, and a hit its manifold. It leaves undecided the pairs
     * that records do not describe, and those that all but touch. Returns whether there are any. */
    bool (*answer_records)(const placed_rows *rows, pair_stream *stream);
    /* Moves the hits to the front, and counts them. */
    size_t (*drop_misses)(pair_stream *stream);
    disc_sifter *sift_by_discs; /* NULL in the reference */
    /* For a pair of kinds in one order only, and NULL where it has none. */
    rowwise_loop *rowwise[FIRST_MIRRORED_PAIR];
} narrow_loops;

extern INTERNAL const narrow_loops *const volley_narrow_loops[];

answer_loop OWN(answer_pairs);
particle_loop OWN(particle_contacts);
disc_sifter OWN(sift_by_discs);
size_t OWN(sift_pairs)(const box *bounds, const volley_pair *candidates, size_t count,
                       volley_pair *pairs);
bool OWN(answer_records)(const placed_rows *rows, pair_stream *stream);
size_t OWN(drop_misses)(pair_stream *stream);

static inline const narrow_loops *current_narrow_loops(void) {
    return volley_narrow_loops[current_backend()];
}

/* Answers again, for hits, times and impacts, the pairs in which a shape turns (turning.c). */
answer_loop volley_answer_turns;

/* ASK_HIT by the fastest way, for listed rows on both sides. */
void volley_test_listed(const narrow_loops *loops, const pairing *pairs, uint64_t *bits);

/* Asks for the separations or the manifolds of any number of pairs. The sides lack their rows. */
void volley_find_contacts(const narrow_loops *loops, pairing sides, const volley_pair *pairs,
                          question asked, void *out);

/* Keeps the pairs that hit, of any number of candidates, and returns how many. The filter does not
 * apply, and the sides lack their rows. */
size_t volley_keep_hits(const narrow_loops *loops, pairing sides, volley_pair *pairs);

/* Writes the hits among the first STREAMED_PAIRS of some candidates of live rows to pairs, in
 * order, with their manifolds unless that is NULL, and returns how many. Both need the room of a
 * pair_stream. The filter does not apply. Testing the bounds first changes only the time. */
size_t volley_stream_pairs(const narrow_loops *loops, const placed_rows *rows, bool by_bounds,
                           const volley_pair *candidates, size_t remaining, volley_pair *pairs,
                           volley_manifold *manifolds);

#endif
