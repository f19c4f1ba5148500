/* The table of queries, and the buffers for their answers. */
#include "calls.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARKER = 0xa5,
    TAKES_LISTED = TAKES_A | TAKES_B | TAKES_PAIRS,
    TAKES_MANY = TAKES_INDEX | TAKES_B | TAKES_OPTIONS | TAKES_FIRST
};

const signature signatures[CALL_COUNT] = {
    [CALL_OVERLAP] = {"overlap", TAKES_SHAPE | TAKES_A, GIVES_ROWS},
    [CALL_OVERLAP_BITS] = {"overlap_bits", TAKES_SHAPE | TAKES_A, GIVES_BITS},
    [CALL_OVERLAP_FIRST] = {"overlap_first", TAKES_SHAPE | TAKES_A, GIVES_ROW},
    [CALL_OVERLAP_ROWWISE] = {"overlap_rowwise", TAKES_A | TAKES_B, GIVES_BITS},
    [CALL_OVERLAP_LISTED] = {"overlap_listed", TAKES_LISTED, GIVES_PAIRS},
    [CALL_OVERLAP_PAIRS] = {"overlap_pairs", TAKES_A | TAKES_B, GIVES_PAIRS},
    [CALL_SEPARATIONS] = {"separations", TAKES_LISTED, GIVES_SEPARATIONS},
    [CALL_MANIFOLDS] = {"manifolds", TAKES_LISTED, GIVES_MANIFOLDS},
    [CALL_IMPACTS] = {"impacts", TAKES_LISTED, GIVES_IMPACTS},
    [CALL_CAST] = {"cast", TAKES_SHAPE | TAKES_A | TAKES_OPTIONS, GIVES_IMPACT},
    [CALL_NEAREST] = {"nearest", TAKES_SHAPE | TAKES_A | TAKES_DISTANCE, GIVES_NEIGHBOR},
    [CALL_INDEX_OVERLAP] = {"index_overlap", TAKES_INDEX | TAKES_SHAPE, GIVES_ROWS},
    [CALL_INDEX_NEAREST] = {"index_nearest", TAKES_INDEX | TAKES_SHAPE | TAKES_DISTANCE,
                            GIVES_NEIGHBOR},
    [CALL_INDEX_CAST] = {"index_cast", TAKES_INDEX | TAKES_B | TAKES_OPTIONS, GIVES_IMPACTS},
    [CALL_INDEX_OVERLAP_MANY] = {"index_overlap_many", TAKES_MANY, GIVES_PAIRS},
    [CALL_INDEX_CAST_MANY] = {"index_cast_many", TAKES_MANY | TAKES_K, GIVES_IMPACTS},
    [CALL_INDEX_NEAREST_MANY] = {"index_nearest_many", TAKES_MANY | TAKES_K | TAKES_DISTANCE,
                                 GIVES_IMPACTS},
    [CALL_INDEX_MOVE] = {"index_move", TAKES_MANY, GIVES_MOVES},
    [CALL_INDEX_PAIRS] = {"index_pairs", TAKES_INDEX, GIVES_PAIRS},
    [CALL_INDEX_PAIRS_PART] = {"index_pairs_part", TAKES_INDEX | TAKES_PART, GIVES_PAIRS},
};

volley_status invoke(call which, const arguments *given, void *out) {
    const volley_batch *a = given->a;
    const volley_batch *b = given->b;
    const volley_index *index = given->index_a;
    switch (which) {
    case CALL_OVERLAP:
        return volley_overlap(given->shape, a, out);
    case CALL_OVERLAP_BITS:
        return volley_overlap_bits(given->shape, a, out);
    case CALL_OVERLAP_FIRST:
        return volley_overlap_first(given->shape, a, out);
    case CALL_OVERLAP_ROWWISE:
        return volley_overlap_rowwise(a, b, out);
    case CALL_OVERLAP_LISTED:
        return volley_overlap_listed(a, b, given->pairs, given->pair_count, out);
    case CALL_OVERLAP_PAIRS:
        return volley_overlap_pairs(a, b, out);
    case CALL_SEPARATIONS:
        return volley_separations(a, b, given->pairs, given->pair_count, out);
    case CALL_MANIFOLDS:
        return volley_manifolds(a, b, given->pairs, given->pair_count, out);
    case CALL_IMPACTS:
        return volley_impacts(a, b, given->pairs, given->pair_count, out);
    case CALL_CAST:
        return volley_cast(given->shape, a, given->options, out);
    case CALL_NEAREST:
        return volley_nearest(given->shape, a, given->max_distance, out);
    case CALL_INDEX_OVERLAP:
        return volley_index_overlap(index, given->shape, out);
    case CALL_INDEX_NEAREST:
        return volley_index_nearest(index, given->shape, given->max_distance, out);
    case CALL_INDEX_CAST:
        return volley_index_cast(index, b, given->options, out);
    case CALL_INDEX_OVERLAP_MANY:
        return volley_index_overlap_many(index, b, given->first, given->options, out);
    case CALL_INDEX_CAST_MANY:
        return volley_index_cast_many(index, b, given->first, given->options, given->k, out);
    case CALL_INDEX_NEAREST_MANY:
        return volley_index_nearest_many(index, b, given->first, given->options, given->k,
                                         given->max_distance, out);
    case CALL_INDEX_MOVE:
        return volley_index_move(index, b, given->first, given->options, &given->how, out);
    case CALL_INDEX_PAIRS:
        return volley_index_pairs(index, given->index_b, out);
    case CALL_INDEX_PAIRS_PART:
        return volley_index_pairs_part(index, given->index_b, given->part, given->parts, out);
    case CALL_COUNT:
        break;
    }
    abort();
}

bool is_list(call which) {
    return signatures[which].gives == GIVES_ROWS || signatures[which].gives == GIVES_PAIRS;
}

/* A batch that will be refused still gets one entry, which must stay blank. */
static size_t rows_of(const volley_batch *batch) {
    return batch == NULL || batch->count > VOLLEY_MAX_ROWS ? 1 : batch->count;
}

static size_t room_for(call which, const arguments *given) {
    if (is_list(which)) {
        return given->capacity;
    }
    if (signatures[which].takes & TAKES_PAIRS) {
        return given->pair_count;
    }
    if (signatures[which].gives == GIVES_BITS) {
        return VOLLEY_WORDS(rows_of(given->a));
    }
    if (signatures[which].takes & TAKES_K) {
        return rows_of(given->b) * given->k;
    }
    return which == CALL_INDEX_CAST || which == CALL_INDEX_MOVE ? rows_of(given->b) : 1;
}

answer blank_answer(call which, const arguments *given) {
    static const size_t item_sizes[] = {
        [GIVES_ROWS] = sizeof(uint32_t),
        [GIVES_PAIRS] = sizeof(volley_pair),
        [GIVES_BITS] = sizeof(uint64_t),
        [GIVES_ROW] = sizeof(uint32_t),
        [GIVES_SEPARATIONS] = sizeof(volley_separation),
        [GIVES_MANIFOLDS] = sizeof(volley_manifold),
        [GIVES_IMPACTS] = sizeof(volley_impact),
        [GIVES_IMPACT] = sizeof(volley_impact),
        [GIVES_NEIGHBOR] = sizeof(volley_neighbor),
        [GIVES_MOVES] = sizeof(volley_moved),
    };
    answer result = {.item_size = item_sizes[signatures[which].gives]};
    result.count = result.room = room_for(which, given);
    if (result.room > 0) {
        result.items = malloc(result.room * result.item_size);
        if (result.items == NULL) {
            abort();
        }
        memset(result.items, MARKER, result.room * result.item_size);
    }
    return result;
}

void fill_answer(call which, const arguments *given, answer *result) {
    const size_t stale_count = 12345;
    if (signatures[which].gives == GIVES_ROWS) {
        volley_rows rows = {result->items, result->room, stale_count};
        result->status = invoke(which, given, &rows);
        result->count = rows.count;
    } else if (signatures[which].gives == GIVES_PAIRS) {
        volley_pairs pairs = {result->items, result->room, stale_count, NULL, NULL};
        result->status = invoke(which, given, &pairs);
        result->count = pairs.count;
    } else {
        result->status = invoke(which, given, result->items);
    }
}

answer ask(call which, const arguments *given) {
    answer result = blank_answer(which, given);
    fill_answer(which, given, &result);
    return result;
}

static int compare_rows(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

answer ask_in_order(call which, const arguments *given) {
    const answer result = ask(which, given);
    if (signatures[which].gives == GIVES_PAIRS) {
        volley_sort_pairs(result.items, result.count);
    } else if (signatures[which].gives == GIVES_ROWS && result.count > 0) {
        qsort(result.items, result.count, sizeof(uint32_t), compare_rows);
    }
    return result;
}

void forget(answer *result) { free(result->items); }

bool is_blank_from(const answer *result, size_t first) {
    const unsigned char *bytes = result->items;
    for (size_t i = first * result->item_size; i < result->room * result->item_size; i++) {
        if (bytes[i] != MARKER) {
            return false;
        }
    }
    return true;
}

bool same_answer(const answer *left, const answer *right) {
    return left->status == right->status && left->count == right->count &&
           (left->count == 0 ||
            memcmp(left->items, right->items, left->count * left->item_size) == 0);
}
