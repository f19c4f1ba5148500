/* The calls for many queries, with every option, against scans of rows that are edited to suit. */
#include "checks.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

#include <stdlib.h>
#include <string.h>

/* Past two sets of queries. */
enum { MOST_QUERIES = 40 };

typedef struct request {
    const trial *input;
    side queries;
    volley_batch query_batch, row_batch;
    volley_index *index;
    size_t first, k;
    unsigned options;
    float max_distance;
} request;

/* The rows as the options leave them for one query. */
static volley_batch edited_rows(const request *own, size_t query, unsigned options,
                                volley_shape *rows) {
    const side *given = &own->input->b;
    const volley_shape *shape = &own->queries.rows[query];
    for (size_t row = 0; row < given->count; row++) {
        rows[row] = given->rows[row];
        if (options & VOLLEY_BARE_ROWS && oracle_faults(&rows[row]) == 0) {
            rows[row].move_x = rows[row].move_y = rows[row].turn = rows[row].margin = 0;
        }
        if ((options & VOLLEY_SKIP_OWN_ROW && row == own->first + query) ||
            (options & VOLLEY_SKIP_INSIDE && volley_test(shape, &rows[row]) &&
             impact_of(shape, &rows[row]).time == 0)) {
            rows[row].layer = 0;
        }
    }
    return volley_shapes(given->count, rows, 0);
}

/* Each scan's winner is switched off for the next. */
static void rank_by_scans(const request *own, size_t query, bool casting, volley_shape *rows,
                          volley_impact *ranked) {
    const unsigned options =
        own->options & (casting ? ~0U : VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS);
    const volley_shape *shape = &own->queries.rows[query];
    const volley_batch batch = edited_rows(own, query, options, rows);
    for (size_t place = 0; place < own->k; place++) {
        volley_neighbor nearest;
        if (place > 0 && ranked[place - 1].row == VOLLEY_NO_ROW) {
            ranked[place] = no_impact();
        } else if (casting) {
            volley_cast(shape, &batch, options & VOLLEY_SKIP_RECEDING, &ranked[place]);
        } else {
            volley_nearest(shape, &batch, own->max_distance, &nearest);
            memcpy(&ranked[place], &nearest, sizeof nearest);
        }
        if (ranked[place].row != VOLLEY_NO_ROW) {
            rows[ranked[place].row].layer = 0;
        }
    }
}

static bool same_answers(const request *own, const volley_impact *found,
                         const volley_impact *expected) {
    for (size_t i = 0; i < own->queries.count * own->k; i++) {
        REQUIRE_THAT(same_bits(&found[i], &expected[i], sizeof *found),
                     "answer %zu of %zu to query %zu with options %u is row %d at %.9g, and the "
                     "scan's row %d at %.9g",
                     i % own->k, own->k, i / own->k, own->options, (int)found[i].row,
                     (double)found[i].time, (int)expected[i].row, (double)expected[i].time);
    }
    return true;
}

static bool single_casts_agree(request own, const volley_impact *expected) {
    const size_t k = own.k;
    volley_impact *firsts = before_guard(own.queries.count * sizeof *firsts);
    volley_impact *found = before_guard(own.queries.count * sizeof *found);
    own.k = 1;
    for (size_t i = 0; i < own.queries.count; i++) {
        firsts[i] = expected[i * k];
        volley_cast(&own.queries.rows[i], &own.row_batch, own.options, &found[i]);
    }
    STEP(same_answers(&own, found, firsts));
    REQUIRE(volley_index_cast(own.index, &own.query_batch, own.options, found) == VOLLEY_OK);
    return same_answers(&own, found, firsts);
}

static bool rankings_agree(const request *own, bool casting) {
    const size_t size = own->queries.count * own->k * sizeof(volley_impact);
    volley_impact *expected = before_guard(size);
    volley_shape *rows = before_guard(own->input->b.count * sizeof *rows);
    use_best_backend();
    for (size_t i = 0; i < own->queries.count; i++) {
        rank_by_scans(own, i, casting, rows, expected + i * own->k);
    }
    for (size_t turn = 0; take_turn(turn, own->input->detail); turn++) {
        void *found = before_guard(size);
        const unsigned any_call = own->options & (VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS);
        REQUIRE((casting ? volley_index_cast_many(own->index, &own->query_batch, own->first,
                                                  own->options, own->k, found)
                         : volley_index_nearest_many(own->index, &own->query_batch, own->first,
                                                     any_call, own->k, own->max_distance, found)) ==
                VOLLEY_OK);
        STEP(same_answers(own, found, expected));
        STEP(!casting || own->options & VOLLEY_SKIP_OWN_ROW || single_casts_agree(*own, expected));
    }
    return true;
}

static volley_status ask_overlaps(const void *context, volley_pairs *hits) {
    const request *own = context;
    return volley_index_overlap_many(own->index, &own->query_batch, own->first,
                                     own->options & (VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS), hits);
}

/* The edited rows say which are hit, and the index says in what order. */
static void list_overlaps(const request *own, volley_pairs *expected) {
    const size_t count = own->input->b.count;
    volley_shape *rows = before_guard(count * sizeof *rows);
    volley_rows order = room_for_rows(count);
    volley_index_order(own->index, &order);
    for (size_t i = 0; i < own->queries.count; i++) {
        edited_rows(own, i, own->options & (VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS), rows);
        for (size_t place = 0; place < order.count; place++) {
            if (volley_test(&own->queries.rows[i], &rows[order.items[place]])) {
                append_pair(expected, own->first + i, order.items[place]);
            }
        }
    }
}

static bool overlaps_agree(const request *own, dice *random) {
    volley_pairs expected = growing_pairs();
    list_overlaps(own, &expected);
    bool agrees = true;
    for (size_t turn = 0; agrees && take_turn(turn, own->input->detail); turn++) {
        agrees = gives_pairs(ask_overlaps, own, &expected, random);
    }
    free(expected.items);
    return agrees;
}

/* Mostly small, and sometimes past the length at which a ranking becomes a heap. */
static size_t random_k(dice *random) {
    if (one_in(random, 12)) {
        return 60 + below(random, 90);
    }
    return one_in(random, 3) ? 1 : 1 + below(random, 10);
}

static request random_request(const trial *input, dice *random) {
    request own = {.input = input, .queries = input->a, .k = random_k(random)};
    own.options = (unsigned)below(random, 16);
    if (one_in(random, 3)) {
        /* Rows ask about their own neighbours, as a flock's do. */
        own.first = below(random, input->b.count + 1);
        own.queries = input->b;
        own.queries.rows += own.first;
        own.queries.count -= own.first;
    }
    const size_t most = own.k > 10 || input->b.count > 1200 ? 3 : MOST_QUERIES;
    own.queries.count = own.queries.count < most ? own.queries.count : most;
    own.query_batch = lay_out_queries(&own.queries, random);
    own.row_batch = lay_out(&input->b, random);
    own.max_distance = INFINITY;
    if (own.queries.count > 0 && input->b.count > 0 && one_in(random, 2)) {
        const volley_shape *row = &input->b.rows[below(random, input->b.count)];
        own.max_distance = fmaxf(separation_of(own.queries.rows, row).distance, 0);
    }
    return own;
}

bool many_queries_equal_scans(const trial *input) {
    dice random = {input->detail};
    request own = random_request(input, &random);
    own.index = volley_index_create(NULL);
    const bool agrees = volley_index_build(own.index, &own.row_batch, NULL) == VOLLEY_OK &&
                        rankings_agree(&own, true) && rankings_agree(&own, false) &&
                        overlaps_agree(&own, &random);
    volley_index_destroy(own.index);
    return agrees;
}

/* More shots than the search takes at once, among as many enemies as it takes and one more. */
bool homing_shots_find_what_scans_find(void) {
    enum { SHOTS = 601, MOST_ENEMIES = 129 };
    static const size_t counts[] = {1, 3, 17, 64, 128, MOST_ENEMIES};
    static volley_shape shots[SHOTS], enemies[MOST_ENEMIES];
    static volley_neighbor found[SHOTS], wanted[SHOTS];
    dice random = {23};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        for (size_t row = 0; row < SHOTS + MOST_ENEMIES; row++) {
            volley_shape *const own = row < SHOTS ? &shots[row] : &enemies[row - SHOTS];
            const float x = (float)whole_between(&random, -20, 20);
            *own = volley_circle(x, (float)whole_between(&random, -20, 20), 1);
            own->margin = i % 2 == 1 ? (float)below(&random, 3) : 0;
            own->group = i % 2 == 1 ? (uint32_t)below(&random, 3) : 0;
        }
        release_guarded();
        const volley_batch rows = lay_out(&(side){VOLLEY_CIRCLE, counts[i / 2], enemies}, &random);
        const volley_batch queries = lay_out(&(side){VOLLEY_CIRCLE, SHOTS, shots}, &random);
        for (size_t row = 0; row < SHOTS; row++) {
            REQUIRE(volley_nearest(&shots[row], &rows, 12, &wanted[row]) == VOLLEY_OK);
        }
        for (size_t turn = 0; take_turn(turn, 1); turn++) {
            volley_index *const index = volley_index_create(NULL);
            const bool ran =
                volley_index_build(index, &rows, NULL) == VOLLEY_OK &&
                volley_index_nearest_many(index, &queries, 0, 0, 1, 12, found) == VOLLEY_OK;
            volley_index_destroy(index);
            REQUIRE_THAT(ran && same_bits(found, wanted, sizeof found), "case %zu", i);
        }
    }
    return true;
}
