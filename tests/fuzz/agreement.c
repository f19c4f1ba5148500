/* Compares backends with scalar, indexes with scans, and one call with another. */
#undef NDEBUG
#include "agreement.h"

#include "../robustness/each.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, call which, const char *breach) {
    if (!holds) {
        fprintf(stderr, "volley_%s on %s: %s\n", signatures[which].name, volley_backend(), breach);
        abort();
    }
}

static bool has_nan(call which, const answer *result) {
    /* For each output, the 4-byte words of an entry that are floats. */
    static const unsigned float_words[] = {
        [GIVES_SEPARATIONS] = 0x7, [GIVES_MANIFOLDS] = 0x3bb, [GIVES_IMPACTS] = 0x3e,
        [GIVES_IMPACT] = 0x3e,     [GIVES_NEIGHBOR] = 0x3e,   [GIVES_MOVES] = 0x3f};
    const size_t words = result->item_size / sizeof(float);
    const float *values = result->items;
    for (size_t i = 0; i < result->count * words; i++) {
        if ((float_words[signatures[which].gives] >> i % words & 1) && isnan(values[i])) {
            return true;
        }
    }
    return false;
}

void require_backends_agree(const arguments *given) {
    const char *before = volley_backend();
    EACH_CALL(which) {
        assert(volley_use_backend("scalar") == VOLLEY_OK);
        answer expected = ask(which, given);
        require(expected.status != VOLLEY_OK || !has_nan(which, &expected), which, "gave NaN");
        require(expected.count <= expected.room, which, "counted past the capacity");
        require(expected.status != VOLLEY_FULL || expected.count == expected.room, which,
                "was not full");
        for (size_t backend = 0; volley_backend_name(backend + 1) != NULL; backend++) {
            use_backend_number(backend);
            answer result = ask(which, given);
            require(same_answer(&result, &expected), which, "differs from scalar");
            require(is_blank_from(&result, result.count), which, "wrote past the count");
            forget(&result);
        }
        forget(&expected);
    }
    assert(volley_use_backend(before) == VOLLEY_OK);
}

static void require_same_when_sorted(call indexed, call scanned, const arguments *given) {
    answer result = ask_in_order(indexed, given);
    answer expected = ask(scanned, given);
    require(result.status == expected.status &&
                (result.status != VOLLEY_OK || same_answer(&result, &expected)),
            indexed, "differs from the scan");
    forget(&result);
    forget(&expected);
}

static void require_casts_agree(const arguments *given) {
    answer indexed = ask(CALL_INDEX_CAST, given);
    const volley_impact *impacts = indexed.items;
    for (size_t row = 0; indexed.status == VOLLEY_OK && row < indexed.count; row++) {
        const volley_shape shape = volley_row(given->b, row);
        volley_impact expected = {0};
        if (volley_cast(&shape, given->a, given->options, &expected) != VOLLEY_OK) {
            expected = (volley_impact){.row = VOLLEY_NO_ROW, .time = INFINITY};
        }
        require(memcmp(&impacts[row], &expected, sizeof expected) == 0, CALL_INDEX_CAST,
                "differs from the scan");
    }
    forget(&indexed);
}

/* What one query of many finds in one row, by a scan of that row as the options leave it. */
static volley_impact found_in_row(call which, const arguments *given, size_t query, uint32_t row) {
    const volley_shape shape = volley_row(given->b, query);
    volley_shape other = volley_row(given->a, row);
    const volley_batch one = volley_one(&other);
    volley_impact found = {.row = VOLLEY_NO_ROW};
    if (volley_check(&one, NULL) != VOLLEY_OK ||
        (given->options & VOLLEY_SKIP_OWN_ROW && row == given->first + query)) {
        return found;
    }
    if (given->options & VOLLEY_BARE_ROWS) {
        other.move_x = other.move_y = other.turn = other.margin = 0;
    }
    if (which == CALL_INDEX_NEAREST_MANY) {
        volley_neighbor nearest;
        volley_nearest(&shape, &one, given->max_distance, &nearest);
        memcpy(&found, &nearest, sizeof found);
    } else {
        volley_cast(&shape, &one, given->options & (VOLLEY_SKIP_RECEDING | VOLLEY_SKIP_INSIDE),
                    &found);
    }
    found.row = found.row == 0 ? row : VOLLEY_NO_ROW;
    return found;
}

static bool comes_before(const volley_impact *a, const volley_impact *b) {
    return a->time < b->time || (a->time == b->time && a->row < b->row);
}

/* A sliding cast may rank a corner later than its time says, so only the others' order is known. */
static void require_best_rows(call which, const arguments *given, size_t query,
                              const volley_impact *ranked) {
    const bool ordered = !(given->options & VOLLEY_SKIP_RECEDING);
    size_t findable = 0;
    size_t listed = 0;
    for (uint32_t row = 0; row < given->a->count; row++) {
        const volley_impact found = found_in_row(which, given, query, row);
        size_t place = 0;
        while (place < given->k && ranked[place].row != row) {
            place++;
        }
        findable += found.row == row;
        listed += place < given->k;
        if (place < given->k) {
            require(memcmp(&ranked[place], &found, sizeof found) == 0, which,
                    "differs from the scan");
            require(!ordered || place == 0 || comes_before(&ranked[place - 1], &found), which,
                    "is out of order");
        } else if (found.row == row && ordered) {
            require(comes_before(&ranked[given->k - 1], &found), which, "left out a better row");
        }
    }
    require(listed == (findable < given->k ? findable : given->k), which, "left out a row");
}

static void require_many_agree(const arguments *given) {
    for (call which = CALL_INDEX_CAST_MANY; which <= CALL_INDEX_NEAREST_MANY; which++) {
        answer result = ask(which, given);
        for (size_t query = 0; result.status == VOLLEY_OK && query < given->b->count && query < 4;
             query++) {
            require_best_rows(which, given, query,
                              (volley_impact *)result.items + query * given->k);
        }
        forget(&result);
    }
    answer hits = ask_in_order(CALL_INDEX_OVERLAP_MANY, given);
    const volley_pair *pairs = hits.items;
    size_t next = 0;
    for (size_t query = 0; hits.status == VOLLEY_OK && query < given->b->count && query < 4;
         query++) {
        for (uint32_t row = 0; row < given->a->count; row++) {
            const bool is_listed =
                next < hits.count && pairs[next].a == given->first + query && pairs[next].b == row;
            require(is_listed ==
                        (found_in_row(CALL_INDEX_OVERLAP_MANY, given, query, row).row == row),
                    CALL_INDEX_OVERLAP_MANY, "differs from the scan");
            next += is_listed;
        }
    }
    forget(&hits);
}

static void require_parts_join(arguments given) {
    answer whole = ask(CALL_INDEX_PAIRS, &given);
    size_t joined = 0;
    for (given.part = 0; given.part < given.parts; given.part++) {
        answer part = ask(CALL_INDEX_PAIRS_PART, &given);
        require(part.status == VOLLEY_OK && joined + part.count <= whole.count &&
                    memcmp(part.items, (volley_pair *)whole.items + joined,
                           part.count * part.item_size) == 0,
                CALL_INDEX_PAIRS_PART, "is not the next run of the whole");
        joined += part.count;
        forget(&part);
    }
    require(given.parts == 0 || joined == whole.count, CALL_INDEX_PAIRS_PART, "left pairs out");
    forget(&whole);
}

static bool is_well_formed(const volley_batch *batch) {
    const volley_status status = volley_check(batch, NULL);
    return status != VOLLEY_BAD_ARGUMENT && status != VOLLEY_TOO_MANY;
}

void require_index_equals_scan(const arguments *given) {
    const volley_batch *b = given->b == NULL ? given->a : given->b;
    if (!is_well_formed(given->a) || !is_well_formed(b)) {
        return;
    }
    arguments ample = *given;
    ample.capacity = (given->a->count + 1) * (b->count + 1);
    require_same_when_sorted(CALL_INDEX_OVERLAP, CALL_OVERLAP, &ample);
    require_same_when_sorted(CALL_INDEX_PAIRS, CALL_OVERLAP_PAIRS, &ample);
    require_same_when_sorted(CALL_INDEX_NEAREST, CALL_NEAREST, &ample);
    require_parts_join(ample);
    ample.b = b;
    require_casts_agree(&ample);
    require_many_agree(&ample);
}

void require_one_predicate(const arguments *given) {
    arguments ample = *given;
    ample.capacity = given->pair_count;
    answer listed = ask(CALL_OVERLAP_LISTED, &ample);
    answer impacts = ask(CALL_IMPACTS, &ample);
    require(listed.status == impacts.status, CALL_IMPACTS, "has another status than the overlap");
    size_t hits = 0;
    for (size_t i = 0; listed.status == VOLLEY_OK && i < given->pair_count; i++) {
        const volley_pair pair = given->pairs[i];
        const volley_shape a = volley_row(given->a, pair.a);
        const volley_shape b = volley_row(given->b == NULL ? given->a : given->b, pair.b);
        const bool hit = volley_test(&a, &b);
        require(volley_test(&b, &a) == hit, CALL_OVERLAP_LISTED, "volley_test is not symmetric");
        require(((volley_impact *)impacts.items)[i].row == (hit ? pair.b : VOLLEY_NO_ROW),
                CALL_IMPACTS, "differs from volley_test");
        require(!hit || (hits < listed.count &&
                         memcmp((volley_pair *)listed.items + hits, &pair, sizeof pair) == 0),
                CALL_OVERLAP_LISTED, "lacks a hit of volley_test");
        hits += hit;
    }
    require(hits == listed.count, CALL_OVERLAP_LISTED, "has a hit that volley_test lacks");
    forget(&listed);
    forget(&impacts);
}
