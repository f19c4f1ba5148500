/* Every form of the overlap query, on every backend and in any layout, against volley_test. */
#include "checks.h"
#include "fields.h"
#include "generators.h"
#include "geometries.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

#include <stdlib.h>
#include <string.h>

typedef struct scan {
    const volley_shape *shape;
    const volley_batch *a, *b;
    const volley_pair *candidates;
    size_t count;
} scan;

static volley_status ask_overlap(const void *context, volley_rows *hits) {
    const scan *query = context;
    return volley_overlap(query->shape, query->b, hits);
}

static volley_status ask_listed(const void *context, volley_pairs *hits) {
    const scan *query = context;
    return volley_overlap_listed(query->a, query->b, query->candidates, query->count, hits);
}

static volley_status ask_pairs(const void *context, volley_pairs *hits) {
    const scan *query = context;
    return volley_overlap_pairs(query->a, query->b, hits);
}

static uint64_t *room_for_bits(size_t count) {
    return before_guard(VOLLEY_WORDS(count) * sizeof(uint64_t));
}

/* A step of 0 tests one shape against every row, and a step of 1 goes row by row. */
static volley_rows single_tests(const volley_shape *shapes, size_t step, const side *rows) {
    volley_rows hits = room_for_rows(rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        if (volley_test(&shapes[row * step], &rows->rows[row])) {
            hits.items[hits.count++] = (uint32_t)row;
        }
    }
    return hits;
}

static bool scan_is_refused(const volley_shape *shape, const volley_batch *batch) {
    volley_rows hits = room_for_rows(4);
    uint64_t *bits = room_for_bits(batch->count);
    uint32_t first = 0;
    hits.count = 4;
    REQUIRE(names_a_fault(volley_overlap(shape, batch, &hits), shape));
    REQUIRE(hits.count == 0 && still_marked(hits.items, 4 * sizeof *hits.items));
    REQUIRE(names_a_fault(volley_overlap_bits(shape, batch, bits), shape));
    REQUIRE(still_marked(bits, VOLLEY_WORDS(batch->count) * sizeof *bits));
    REQUIRE(names_a_fault(volley_overlap_first(shape, batch, &first), shape));
    REQUIRE(first == VOLLEY_NO_ROW);
    return true;
}

static bool scan_finds(const volley_shape *shape, const volley_batch *batch,
                       const volley_rows *expected, dice *random) {
    uint64_t *bits = room_for_bits(batch->count);
    REQUIRE(volley_overlap_bits(shape, batch, bits) == VOLLEY_OK);
    STEP(bits_name_rows(bits, batch->count, expected));
    uint32_t first = 12345;
    REQUIRE(volley_overlap_first(shape, batch, &first) == VOLLEY_OK);
    REQUIRE(first == (expected->count > 0 ? expected->items[0] : VOLLEY_NO_ROW));
    return gives_rows(ask_overlap, &(scan){.shape = shape, .b = batch}, expected, random);
}

static bool scans_of_batch_agree(const trial *input, const volley_batch *batch, dice *random) {
    for (size_t query = 0; query < input->a.count; query++) {
        const volley_shape *shape = &input->a.rows[query];
        const volley_rows expected = single_tests(shape, 0, &input->b);
        for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
            STEP(oracle_query_faults(shape) != 0 ? scan_is_refused(shape, batch)
                                                 : scan_finds(shape, batch, &expected, random));
        }
    }
    return true;
}

bool scans_equal_single_tests(const trial *input) {
    dice random = {input->detail};
    const size_t style = below(&random, 6);
    const volley_batch batch = (style == 0   ? lay_out_vectors
                                : style == 1 ? lay_out_packed
                                             : lay_out)(&input->b, &random);
    return scans_of_batch_agree(input, &batch, &random);
}

/* Chance would leave out some counts of some layouts, and tails go wrong one count at a time. */
bool every_count_and_layout_scans_alike(void) {
    dice random = {200};
    bool agrees = true;
    for (size_t count = 0; agrees && count <= 200; count++) {
        forget_geometries();
        trial input = short_scan(&random);
        while (input.b.count < count) {
            free_trial(&input);
            input = short_scan(&random);
        }
        input.a.count = 1;
        input.b.count = count;
        for (layout style = PLAIN; agrees && style < LAYOUT_COUNT; style++) {
            release_guarded();
            input.detail = style;
            const volley_batch batch = lay_out_as(&input.b, style, &random);
            agrees = scans_of_batch_agree(&input, &batch, &random);
        }
        free_trial(&input);
    }
    return agrees;
}

bool rowwise_equals_single_tests(const trial *input) {
    dice random = {input->detail};
    side rows[] = {input->a, input->b};
    const size_t count = rows[0].count < rows[1].count ? rows[0].count : rows[1].count;
    rows[0].count = rows[1].count = count;
    const volley_batch a = lay_out(&rows[0], &random);
    const volley_batch b = lay_out(&rows[1], &random);
    const volley_rows expected = single_tests(rows[0].rows, 1, &rows[1]);
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        uint64_t *bits[] = {room_for_bits(count), room_for_bits(count)};
        REQUIRE(volley_overlap_rowwise(&a, &b, bits[0]) == VOLLEY_OK);
        REQUIRE(volley_overlap_rowwise(&b, &a, bits[1]) == VOLLEY_OK);
        STEP(bits_name_rows(bits[0], count, &expected));
        STEP(bits_name_rows(bits[1], count, &expected));
    }
    return true;
}

static bool filters_in_place(scan query, const volley_pairs *expected) {
    const size_t size = query.count * sizeof(volley_pair);
    volley_pairs hits = {.items = memcpy(before_guard(size), query.candidates, size),
                         .capacity = query.count};
    query.candidates = hits.items;
    REQUIRE(ask_listed(&query, &hits) == VOLLEY_OK);
    return same_pairs(&hits, expected);
}

bool listed_pairs_equal_single_tests(const trial *input) {
    dice random = {input->detail};
    const bool alone = one_in(&random, 4);
    const side *second = alone ? &input->a : &input->b;
    const volley_batch a = lay_out(&input->a, &random);
    const volley_batch b = lay_out(second, &random);
    const size_t count = a.count > 0 && b.count > 0 ? below(&random, 2 * b.count + 70) : 0;
    const scan query = {NULL, &a, alone ? NULL : &b, random_pairs(count, a.count, b.count, &random),
                        count};
    volley_pairs expected = {.items = before_guard(count * sizeof(volley_pair))};
    for (const volley_pair *pair = query.candidates; pair < query.candidates + count; pair++) {
        if (volley_test(&input->a.rows[pair->a], &second->rows[pair->b])) {
            expected.items[expected.count++] = *pair;
        }
    }
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        STEP(gives_pairs(ask_listed, &query, &expected, &random));
        STEP(filters_in_place(query, &expected));
    }
    return true;
}

/* b NULL means a against itself. */
static bool pairs_agree(const side *a, const side *b, uint64_t detail) {
    dice random = {detail};
    const side *second = b != NULL ? b : a;
    const volley_batch first_batch = lay_out(a, &random);
    const volley_batch second_batch = lay_out(second, &random);
    const scan query = {.a = &first_batch, .b = b != NULL ? &second_batch : NULL};
    volley_pairs expected = growing_pairs();
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = b != NULL ? 0 : i + 1; j < second->count; j++) {
            if (volley_test(&a->rows[i], &second->rows[j])) {
                append_pair(&expected, i, j);
            }
        }
    }
    bool agrees = true;
    for (size_t turn = 0; agrees && take_turn(turn, detail); turn++) {
        agrees = gives_pairs(ask_pairs, &query, &expected, &random);
    }
    free(expected.items);
    return agrees;
}

bool all_pairs_equal_single_tests(const trial *input) {
    return pairs_agree(&input->a, &input->b, input->detail) &&
           pairs_agree(&input->b, &input->a, input->detail) &&
           (input->b.count > 1200 || pairs_agree(&input->b, NULL, input->detail));
}

static bool same_shape(volley_shape found, volley_shape expected) {
    REQUIRE(found.kind == expected.kind);
    REQUIRE(expected.kind != VOLLEY_INSTANCE || found.atlas == expected.atlas);
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        REQUIRE_THAT(!uses(expected.kind, which) ||
                         field_bits(&found, which) == field_bits(&expected, which),
                     "%s differs", which->name);
    }
    return true;
}

bool rows_read_back_as_they_were_laid_out(const trial *input) {
    dice random = {input->detail};
    const volley_batch batch = lay_out(&input->b, &random);
    const volley_batch still = volley_still(batch);
    for (size_t row = 0; row < batch.count; row++) {
        STEP(same_shape(volley_row(&batch, row), input->b.rows[row]));
        STEP(same_shape(volley_row(&still, row), held_still(input->b.rows[row])));
    }
    const volley_shape absent = volley_row(&batch, batch.count);
    REQUIRE(!volley_test(&absent, &absent));
    return true;
}

/* Each slice starts past the last invalid row found, so that all of them get their turn. */
bool check_names_the_first_invalid_row(const trial *input) {
    dice random = {input->detail};
    const volley_batch batch = lay_out(&input->b, &random);
    for (size_t first = 0, row = 0; first <= batch.count; first = ++row) {
        while (row < batch.count && oracle_faults(&input->b.rows[row]) == 0) {
            row++;
        }
        const volley_batch rest = volley_slice(&batch, first, batch.count);
        for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
            uint32_t named = 12345;
            const volley_status status = volley_check(&rest, &named);
            REQUIRE(row < batch.count
                        ? named == row - first && names_a_fault(status, &input->b.rows[row])
                        : named == VOLLEY_NO_ROW && status == VOLLEY_OK);
        }
    }
    return true;
}
