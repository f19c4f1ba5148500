/* Contacts, casts and nearest over many rows and on every backend, against one pair at a time. */
#include "checks.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

typedef struct contacts {
    volley_separation *separations;
    volley_manifold *manifolds;
    volley_impact *impacts;
} contacts;

static contacts room_for_contacts(size_t count) {
    return (contacts){before_guard(count * sizeof(volley_separation)),
                      before_guard(count * sizeof(volley_manifold)),
                      before_guard(count * sizeof(volley_impact))};
}

bool listed_contacts_equal_single_ones(const trial *input) {
    dice random = {input->detail};
    const bool alone = one_in(&random, 8);
    const side *second = alone ? &input->a : &input->b;
    const volley_batch a = lay_out(&input->a, &random);
    const volley_batch other = lay_out(second, &random);
    const volley_batch *b = alone ? NULL : &other;
    const size_t count = a.count > 0 && other.count > 0 ? other.count + below(&random, 20) : 0;
    const volley_pair *pairs = random_pairs(count, a.count, other.count, &random);
    const contacts expected = room_for_contacts(count);
    for (size_t i = 0; i < count; i++) {
        const volley_shape *shapes[] = {&input->a.rows[pairs[i].a], &second->rows[pairs[i].b]};
        expected.separations[i] = separation_of(shapes[0], shapes[1]);
        expected.manifolds[i] = manifold_of(shapes[0], shapes[1]);
        expected.impacts[i] = impact_of(shapes[0], shapes[1]);
        if (expected.impacts[i].row != VOLLEY_NO_ROW) {
            expected.impacts[i].row = pairs[i].b;
        }
    }
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        const contacts found = room_for_contacts(count);
        REQUIRE(volley_separations(&a, b, pairs, count, found.separations) == VOLLEY_OK);
        REQUIRE(volley_manifolds(&a, b, pairs, count, found.manifolds) == VOLLEY_OK);
        REQUIRE(volley_impacts(&a, b, pairs, count, found.impacts) == VOLLEY_OK);
        for (size_t i = 0; i < count; i++) {
            REQUIRE(same_bits(found.separations + i, expected.separations + i,
                              sizeof(volley_separation)));
            REQUIRE(
                same_bits(found.manifolds + i, expected.manifolds + i, sizeof(volley_manifold)));
            REQUIRE(same_bits(found.impacts + i, expected.impacts + i, sizeof(volley_impact)));
        }
    }
    return true;
}

static volley_impact earliest_of(const volley_shape *shape, const side *rows, unsigned options) {
    volley_impact earliest = no_impact();
    for (size_t row = 0; row < rows->count; row++) {
        const volley_impact impact = cast_at(shape, &rows->rows[row], options);
        if (impact.time < earliest.time) {
            earliest = impact;
            earliest.row = (uint32_t)row;
        }
    }
    return earliest;
}

/* A sliding cast lets a row that is met corner to corner yield to one met within rounding of it. */
static bool may_yield(const volley_shape *shape, const volley_shape *row, volley_impact corner,
                      volley_impact later) {
    const vector motion = oracle_motion(shape, row);
    const double rounding = 2 * (oracle_tolerance(shape, row, length(motion)) +
                                 oracle_rounding(widen(shape->x, shape->y)));
    REQUIRE((double)(later.time - corner.time) * length(motion) <= rounding);
    const vector there = times(motion, (double)corner.time);
    const vector aside = times(quarter_turn(widen(corner.normal_x, corner.normal_y)), 4 * rounding);
    const double gap = oracle_gap_after(shape, row, there);
    REQUIRE_THAT(fmax(oracle_gap_after(shape, row, plus(there, aside)),
                      oracle_gap_after(shape, row, minus(there, aside))) > gap + 0x1p-12 * rounding,
                 "row %u yields, though it is met by a face", (unsigned)corner.row);
    return true;
}

static bool allow_for_corners(const volley_shape *shape, const side *rows,
                              const volley_batch *batch, volley_impact *expected) {
    volley_impact chosen;
    REQUIRE(volley_cast(shape, batch, VOLLEY_SKIP_RECEDING, &chosen) == VOLLEY_OK);
    if (chosen.row != expected->row && chosen.row < rows->count && expected->row < rows->count) {
        volley_impact alone = cast_at(shape, &rows->rows[chosen.row], VOLLEY_SKIP_RECEDING);
        STEP(may_yield(shape, &rows->rows[expected->row], *expected, alone));
        alone.row = chosen.row;
        *expected = alone;
    }
    return true;
}

static bool cast_agrees(const trial *input, const volley_shape *shape, const volley_batch *batch,
                        unsigned options) {
    const bool valid = oracle_query_faults(shape) == 0;
    take_turn(0, 0);
    volley_impact expected = valid ? earliest_of(shape, &input->b, options) : no_impact();
    STEP(!valid || options == 0 || allow_for_corners(shape, &input->b, batch, &expected));
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        volley_impact *found = before_guard(sizeof *found);
        const volley_status status = volley_cast(shape, batch, options, found);
        REQUIRE(valid ? status == VOLLEY_OK : names_a_fault(status, shape));
        REQUIRE(found->row == expected.row);
        REQUIRE(!valid || same_bits(found, &expected, sizeof expected));
    }
    return true;
}

bool casts_find_the_earliest_row(const trial *input) {
    dice random = {input->detail};
    const volley_batch batch = lay_out(&input->b, &random);
    for (size_t query = 0; query < input->a.count; query++) {
        STEP(cast_agrees(input, &input->a.rows[query], &batch, 0));
        STEP(cast_agrees(input, &input->a.rows[query], &batch, VOLLEY_SKIP_RECEDING));
    }
    return true;
}

static volley_neighbor closest_of(const volley_shape *shape, const side *rows) {
    volley_neighbor closest = no_neighbor();
    for (size_t row = 0; row < rows->count; row++) {
        const volley_neighbor neighbor = neighbor_of(shape, &rows->rows[row], INFINITY);
        if (neighbor.distance < closest.distance) {
            closest = neighbor;
            closest.row = (uint32_t)row;
        }
    }
    return closest;
}

static bool nearest_agrees(const trial *input, const volley_shape *shape,
                           const volley_batch *batch) {
    const bool valid = oracle_query_faults(shape) == 0;
    take_turn(0, 0);
    const volley_neighbor closest = valid ? closest_of(shape, &input->b) : no_neighbor();
    const float just_enough = fmaxf(closest.distance, 0);
    const float limits[] = {INFINITY, just_enough, nextafterf(just_enough, 0)};
    for (size_t turn = 0; take_turn(turn, input->detail); turn++) {
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            const volley_neighbor expected =
                closest.distance <= limits[i] ? closest : no_neighbor();
            volley_neighbor *found = before_guard(sizeof *found);
            const volley_status status = volley_nearest(shape, batch, limits[i], found);
            REQUIRE(valid ? status == VOLLEY_OK : names_a_fault(status, shape));
            REQUIRE(found->row == expected.row);
            REQUIRE(!valid || same_bits(found, &expected, sizeof expected));
        }
    }
    return true;
}

bool nearest_finds_the_closest_row(const trial *input) {
    dice random = {input->detail};
    const volley_batch batch = lay_out(&input->b, &random);
    for (size_t query = 0; query < input->a.count; query++) {
        STEP(nearest_agrees(input, &input->a.rows[query], &batch));
    }
    return true;
}
