/* Crowds at the edges of a world that wraps, with answers that are worked out on paper. */
#include "checks.h"
#include "crowds.h"
#include "platform.h"

#include <math.h>
#include <string.h>

typedef struct known_crowd {
    const char *name;
    float period_x, period_y;
    volley_shape a, b;
    volley_status status;
    uint32_t count;
    volley_separation separation;
} known_crowd;

static bool crowd_is_known(const known_crowd *known, bool with_a_box) {
    volley_shape rows[] = {known->a, known->b, volley_aabb(0, 0, 0, 0)};
    rows[2].layer = 0; /* it only takes the crowd to the tree */
    const volley_batch batch = volley_shapes(2 + (size_t)with_a_box, rows, 0);
    volley_crowd *const crowd =
        volley_crowd_create(ALL_OF_A_CROWD, known->period_x, known->period_y, NULL);
    const volley_status status = volley_crowd_update(crowd, &batch, NULL);
    const size_t count = crowd->count;
    const volley_separation found = count > 0 ? crowd->separations[0] : (volley_separation){0};
    volley_crowd_destroy(crowd);
    REQUIRE_THAT(status == known->status && count == known->count &&
                     same_bits(&found, &known->separation, sizeof found),
                 "%s: %s, and %zu pairs %.9g apart along %g, %g", known->name,
                 volley_status_text(status), count, (double)found.distance, (double)found.normal_x,
                 (double)found.normal_y);
    return true;
}

bool wrapped_pairs_have_their_known_answers(void) {
    volley_shape runner = volley_circle(8, 5, 0.5F), padded = volley_circle(5, 5, 2);
    volley_shape dead = volley_circle(NAN, 5, 100), off = volley_circle(5, 5, 100);
    runner.move_x = 3;
    padded.margin = 0.75F;
    off.layer = 0;
    const volley_shape small = volley_circle(1, 5, 0.5F);
    const float grain = 0x1p-10F, edge = 1e6F - 0.0625F;
    const known_crowd cases[] = {
        {"across the left",
         10,
         0,
         volley_circle(0.25F, 5, 0.5F),
         volley_circle(9.5F, 5, 0.5F),
         VOLLEY_OK,
         1,
         {-0.25F, -1, 0}},
        {"an open axis",
         0,
         10,
         volley_circle(0.25F, 5, 0.5F),
         volley_circle(9.5F, 5, 0.5F),
         VOLLEY_OK,
         0,
         {0, 0, 0}},
        {"across a corner",
         100,
         50,
         volley_circle(99, 48, 2.5F),
         volley_circle(2, 2, 2.5F),
         VOLLEY_OK,
         1,
         {0, 0.6F, 0.8F}},
        {"a million periods out",
         10,
         10,
         small,
         volley_circle(1e7F + 2, -95, 0.5F),
         VOLLEY_OK,
         1,
         {0, 1, 0}},
        {"grains that touch across a wide world",
         1e6F,
         0,
         volley_circle(grain, 0, grain),
         volley_circle(edge, 0, 0.0625F),
         VOLLEY_OK,
         1,
         {0, -1, 0}},
        {"grains that just miss",
         1e6F,
         0,
         volley_circle(2 * grain, 0, grain),
         volley_circle(edge, 0, 0.0625F),
         VOLLEY_OK,
         0,
         {0, 0, 0}},
        {"touching on both sides",
         10,
         0,
         volley_circle(7.5F, 0, 2.5F),
         volley_circle(2.5F, 0, 2.5F),
         VOLLEY_OK,
         1,
         {0, -1, 0}},
        {"touching on both sides, a rounding past half a period",
         10,
         0,
         volley_circle(-0x1p-30F, 0, 2.5F),
         volley_circle(5, 0, 2.5F),
         VOLLEY_OK,
         1,
         {0, 1, 0}},
        {"running through the seam", 10, 0, runner, small, VOLLEY_OK, 1, {2, 1, 0}},
        {"a capsule that sticks out",
         10,
         0,
         volley_capsule(8, 5, 10.5F, 5, 0),
         small,
         VOLLEY_OK,
         1,
         {0, 1, 0}},
        {"too wide",
         10,
         0,
         volley_circle(5, 5, nextafterf(2.5F, 3)),
         small,
         VOLLEY_BAD_SIZE,
         0,
         {0, 0, 0}},
        {"too wide with its margin", 0, 10, padded, small, VOLLEY_BAD_SIZE, 0, {0, 0, 0}},
        {"too wide with its motion", 7, 0, runner, small, VOLLEY_BAD_SIZE, 0, {0, 0, 0}},
        {"long on the open axis",
         10,
         0,
         volley_aabb(9.75F, 0, 0.75F, 99),
         small,
         VOLLEY_OK,
         1,
         {0, 1, 0}},
        {"wide but invalid", 10, 10, dead, small, VOLLEY_OK, 0, {0, 0, 0}},
        {"wide but switched off", 10, 10, off, small, VOLLEY_OK, 0, {0, 0, 0}}};
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
            STEP(crowd_is_known(&cases[i / 2], i % 2 == 1));
        }
    }
    return true;
}

enum { MOST_SIDE = 72 /* enough rows for workers to share */, AROUND = 8 };

typedef struct lattice {
    size_t columns, lines;
} lattice;

/* The bit of the other's cell among the three by three around a row, or 0. */
static uint32_t cell_around(lattice size, size_t row, size_t other) {
    const size_t column = (other + size.columns + 1 - row % size.columns) % size.columns;
    const size_t line = (other / size.columns + size.lines + 1 - row / size.columns) % size.lines;
    return column < 3 && line < 3 ? 1U << (3 * line + column) : 0;
}

/* Each circle touches the eight around it, which takes in both diagonals of a corner. */
static bool lattice_is_whole(lattice size, float start) {
    static float x[MOST_SIDE * MOST_SIDE], y[COUNT_OF(x)], radius[COUNT_OF(x)];
    static uint32_t paired[COUNT_OF(x)];
    const size_t rows = size.columns * size.lines;
    for (size_t row = 0; row < rows; row++) {
        const size_t line = row / size.columns;
        x[row] = start * (float)size.columns + (float)(row % size.columns) + 0.5F;
        y[row] = start * (float)size.lines + (float)line + 0.5F;
        radius[row] = 0.75F;
        paired[row] = 0;
    }
    const volley_batch batch = volley_circles(rows, x, y, radius);
    volley_crowd *const crowd =
        volley_crowd_create(ALL_OF_A_CROWD, (float)size.columns, (float)size.lines, NULL);
    size_t threads = 2;
    const volley_workers workers = workers_on(&threads);
    bool whole = volley_crowd_update(crowd, &batch, &workers) == VOLLEY_OK &&
                 crowd->count == rows * AROUND / 2;
    for (size_t i = 0; whole && i < crowd->count; i++) {
        const volley_pair pair = crowd->pairs[i];
        paired[pair.a] |= cell_around(size, pair.a, pair.b);
        paired[pair.b] |= cell_around(size, pair.b, pair.a);
    }
    const uint32_t ring = 0757;
    for (size_t row = 0; whole && row < rows; row++) {
        const volley_span span = crowd->spans[row];
        uint32_t listed = 0;
        for (size_t i = 0; i < span.count; i++) {
            listed |= cell_around(size, row, crowd->neighbors[span.first + i]);
        }
        whole = paired[row] == ring && listed == ring && span.count == AROUND;
    }
    volley_crowd_destroy(crowd);
    REQUIRE_THAT(whole, "%zu by %zu, from %g periods", size.columns, size.lines, (double)start);
    return true;
}

bool a_wrapped_lattice_has_no_edge(void) {
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        for (int halves = -2; halves <= 1; halves++) {
            STEP(lattice_is_whole((lattice){32, 14}, (float)halves / 2));
            STEP(lattice_is_whole((lattice){4, 4}, (float)halves / 2));
        }
        STEP(lattice_is_whole((lattice){MOST_SIDE, MOST_SIDE}, 0));
    }
    return true;
}

/* One and a half periods rounds up here, so the first row is at the very edge of its period. */
bool a_far_row_changes_no_others_place_in_the_order(void) {
    const float period = 10.96F, x[] = {1.5F * period, 2 * period, 5, -5}, y[] = {0, 0, 0, 0};
    const float radius[] = {0.5F, 0.5F, 0.5F, 0.5F};
    const volley_batch batch = volley_circles(COUNT_OF(x), x, y, radius);
    uint32_t orders[2][COUNT_OF(x)];
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        volley_crowd *const crowd = volley_crowd_create(VOLLEY_WITH_PAIRS, period, 0, NULL);
        const bool ran = volley_crowd_update(crowd, &batch, NULL) == VOLLEY_OK;
        memcpy(orders[turn > 0], crowd->order, sizeof *orders);
        volley_crowd_destroy(crowd);
        REQUIRE(ran && same_bits(orders[0], orders[turn > 0], sizeof *orders));
    }
    return true;
}
