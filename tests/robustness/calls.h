/* Every query behind one signature, so that a check written once holds for all of them. */
#ifndef CALLS_H
#define CALLS_H

#include "volley.h"

typedef struct arguments {
    const volley_shape *shape;
    const volley_batch *a, *b;
    const volley_index *index_a, *index_b;
    const volley_pair *pairs;
    size_t pair_count;
    size_t capacity; /* of an output of rows or pairs */
    size_t part, parts;
    size_t first, k;
    unsigned options;
    float max_distance;
    volley_mover how;
} arguments;

enum {
    TAKES_SHAPE = 1,
    TAKES_A = 2,
    TAKES_B = 4,
    TAKES_INDEX = 8,
    TAKES_PAIRS = 16,
    TAKES_OPTIONS = 32,
    TAKES_DISTANCE = 64,
    TAKES_PART = 128,
    TAKES_FIRST = 256,
    TAKES_K = 512
};

typedef enum output {
    GIVES_ROWS,
    GIVES_PAIRS,
    GIVES_BITS,
    GIVES_ROW,
    GIVES_SEPARATIONS,
    GIVES_MANIFOLDS,
    GIVES_IMPACTS,
    GIVES_IMPACT,
    GIVES_NEIGHBOR,
    GIVES_MOVES
} output;

typedef enum call {
    CALL_OVERLAP,
    CALL_OVERLAP_BITS,
    CALL_OVERLAP_FIRST,
    CALL_OVERLAP_ROWWISE,
    CALL_OVERLAP_LISTED,
    CALL_OVERLAP_PAIRS,
    CALL_SEPARATIONS,
    CALL_MANIFOLDS,
    CALL_IMPACTS,
    CALL_CAST,
    CALL_NEAREST,
    CALL_INDEX_OVERLAP,
    CALL_INDEX_NEAREST,
    CALL_INDEX_CAST,
    CALL_INDEX_OVERLAP_MANY,
    CALL_INDEX_CAST_MANY,
    CALL_INDEX_NEAREST_MANY,
    CALL_INDEX_MOVE,
    CALL_INDEX_PAIRS,
    CALL_INDEX_PAIRS_PART,
    CALL_COUNT
} call;

typedef struct signature {
    const char *name;
    unsigned takes;
    output gives;
} signature;

extern const signature signatures[CALL_COUNT];

/* items is an allocation of exactly room entries, so that ASan sees a write past it. */
typedef struct answer {
    volley_status status;
    void *items;
    size_t item_size, room;
    size_t count; /* what the call reported for rows and pairs; otherwise room */
} answer;

/* The call itself, with out as its last argument. */
volley_status invoke(call which, const arguments *given, void *out);
/* An answer with room for the call's output, filled with a marker. */
answer blank_answer(call which, const arguments *given);
/* Runs the call into a blank answer, allocating nothing. */
void fill_answer(call which, const arguments *given, answer *result);
answer ask(call which, const arguments *given);
/* The same, with rows or pairs sorted, since an index lists them in an order of its own. */
answer ask_in_order(call which, const arguments *given);
void forget(answer *result);

bool is_list(call which);
/* Whether the entries from first on still hold the marker. */
bool is_blank_from(const answer *result, size_t first);
bool same_answer(const answer *left, const answer *right);

#endif
