/* What changes an index's way to its answers, and must not change them: whether it takes queries in
 * turns, how it ranks k rows, and the frame and the order of its own rows. */
#include "checks.h"
#include "fields.h"
#include "layout.h"
#include "platform.h"
#include "single.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS = 1500, MOST_RANKED = 40 };

static volley_shape lattice_point(int reach, float radius, dice *random) {
    const float x = (float)whole_between(random, -reach, reach);
    return volley_circle(x, (float)whole_between(random, -reach, reach), radius);
}

static volley_index *index_of(const volley_shape *rows, size_t count) {
    const volley_batch batch = volley_shapes(count, rows, 0);
    volley_index *const index = volley_index_create(NULL);
    if (volley_index_build(index, &batch, NULL) != VOLLEY_OK) {
        abort();
    }
    return index;
}

static volley_status ask_many(const volley_index *index, const volley_batch *queries, size_t first,
                              bool casting, size_t k, void *out) {
    return casting
               ? volley_index_cast_many(index, queries, first, VOLLEY_SKIP_OWN_ROW, k, out)
               : volley_index_nearest_many(index, queries, first, VOLLEY_SKIP_OWN_ROW, k, 30, out);
}

static bool many_equal_singles(const volley_index *index, const volley_batch *queries, bool casting,
                               size_t k) {
    volley_impact *const found = before_guard(queries->count * k * sizeof *found);
    REQUIRE(ask_many(index, queries, 3, casting, k, found) == VOLLEY_OK);
    for (size_t i = 0; i < queries->count; i++) {
        const volley_batch one = volley_slice(queries, i, 1);
        volley_impact wanted[MOST_RANKED];
        REQUIRE(ask_many(index, &one, 3 + i, casting, k, wanted) == VOLLEY_OK);
        REQUIRE_THAT(same_bits(found + i * k, wanted, k * sizeof *wanted), "query %zu of %zu", i,
                     queries->count);
    }
    return true;
}

/* The first queries are the rows themselves. Some are invalid or far out, or all lie in one place.
 */
bool queries_in_turns_equal_single_ones(void) {
    static const size_t counts[] = {2, 3, 700, 2000, 900, 500};
    static const float strays[] = {NAN, INFINITY, -1e9F, 3e9F};
    static volley_shape shapes[3 + 2000];
    dice random = {24};
    use_best_backend();
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (size_t row = 0; row < COUNT_OF(shapes); row++) {
            shapes[row] = lattice_point(100, 1, &random);
        }
        volley_index *const index = index_of(shapes, ROWS);
        for (size_t row = 3; row < COUNT_OF(shapes); row++) {
            shapes[row] = moving(shapes[i == 2 ? 3 : row], 5, (float)whole_between(&random, -9, 9));
            shapes[row].y =
                row > 3 && one_in(&random, 50) ? strays[row % COUNT_OF(strays)] : shapes[row].y;
        }
        release_guarded();
        const volley_batch queries =
            lay_out(&(side){VOLLEY_CIRCLE, counts[i], shapes + 3}, &random);
        const size_t k = (size_t[]){1, 3, MOST_RANKED}[i % 3];
        const bool agree = many_equal_singles(index, &queries, false, k) &&
                           many_equal_singles(index, &queries, true, k);
        volley_index_destroy(index);
        STEP(agree);
    }
    return true;
}

static int by_distance_and_row(const void *a, const void *b) {
    const volley_neighbor *const one = a, *const other = b;
    if (one->distance != other->distance) {
        return one->distance < other->distance ? -1 : 1;
    }
    return one->row < other->row ? -1 : 1;
}

/* On a small lattice nearly every distance is shared, and a third of the rows are one heap. */
bool every_k_ranks_ties_by_row(void) {
    enum { POINTS = 600 };
    static volley_shape rows[POINTS];
    static volley_neighbor wanted[POINTS + 2], found[POINTS + 2];
    dice random = {17};
    const volley_shape query = volley_circle(1, 2, 0.5F);
    const volley_batch one = volley_one(&query);
    for (uint32_t row = 0; row < POINTS; row++) {
        rows[row] = lattice_point(row % 3 == 0 ? 0 : 12, 0.25F, &random);
        const volley_batch alone = volley_one(&rows[row]);
        REQUIRE(volley_nearest(&query, &alone, INFINITY, &wanted[row]) == VOLLEY_OK);
        wanted[row].row = row;
    }
    qsort(wanted, POINTS, sizeof *wanted, by_distance_and_row);
    wanted[POINTS] = wanted[POINTS + 1] = no_neighbor();
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        volley_index *const index = index_of(rows, POINTS);
        size_t k = 1;
        while (k <= POINTS + 2 &&
               volley_index_nearest_many(index, &one, 0, 0, k, INFINITY, found) == VOLLEY_OK &&
               same_bits(found, wanted, k * sizeof *found)) {
            k++;
        }
        volley_index_destroy(index);
        REQUIRE_THAT(k > POINTS + 2, "the %zu nearest differ", k);
    }
    return true;
}

static bool finds_rows_from(const volley_index *index, const volley_shape *query, bool casting,
                            size_t k, uint32_t first) {
    const volley_batch one = volley_one(query);
    volley_impact found[MOST_RANKED];
    REQUIRE(ask_many(index, &one, 0, casting, k, found) == VOLLEY_OK);
    for (uint32_t place = 0; place < k; place++) {
        REQUIRE_THAT(found[place].row == first + place, "answer %u of %zu is row %d",
                     (unsigned)place, k, (int)found[place].row);
    }
    return true;
}

/* The heap fills whole leaves. The query is row 0, and its last rows are moving or on a layer of
 * their own, which makes them no copies for some queries. */
bool a_heap_gives_its_lowest_rows(void) {
    enum { HEAP = 512, LAST = HEAP - MOST_RANKED };
    static volley_shape rows[HEAP];
    const volley_shape past = volley_ray(-9, 5, 18, 0), through = volley_ray(-9, 0, 18, 0);
    volley_shape choosy = through;
    choosy.mask = 2;
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        for (size_t varied = 0; varied < 3; varied++) {
            for (size_t row = 0; row < HEAP; row++) {
                rows[row] = moving(volley_circle(0, 0, 1), 0, varied == 1 && row >= LAST ? 10 : 0);
                rows[row].layer = varied == 2 && row >= LAST ? 2 : 1;
            }
            const volley_shape *const query =
                (const volley_shape *[]){&through, &past, &choosy}[varied];
            volley_index *const index = index_of(rows, HEAP);
            bool found = true;
            for (size_t k = 1; found && k <= MOST_RANKED; k++) {
                found = finds_rows_from(index, query, true, k, varied == 0 ? 1 : LAST) &&
                        finds_rows_from(index, query, false, k, varied == 2 ? LAST : 1);
            }
            volley_index_destroy(index);
            STEP(found);
        }
    }
    return true;
}

/* Otherwise each leaf would hold every class, and none could be ruled out. Sizes count only where
 * the rows share a place. */
bool a_stack_is_ordered_by_its_classes(void) {
    enum { STACKED = 40 * 64 }; /* any two classes are still a stack */
    static volley_shape rows[STACKED];
    static uint32_t items[STACKED];
    dice random = {5};
    for (uint32_t classes = 2; classes <= 40; classes++) {
        const uint32_t varied = classes % 3;
        for (uint32_t row = 0; row < STACKED; row++) {
            const uint32_t own = 1 + row % classes;
            rows[row] =
                varied == 0 ? volley_circle(3, 4, (float)own) : lattice_point(20, 30, &random);
            rows[row].layer = varied == 1 ? own : 1;
            rows[row].group = varied == 2 ? own : 0;
        }
        volley_index *const index = index_of(rows, STACKED);
        const volley_status status = volley_index_order(index, &(volley_rows){items, STACKED, 0});
        volley_index_destroy(index);
        size_t mixed_leaves = 0;
        for (size_t first = 0; first + 16 <= STACKED; first += 16) {
            bool mixed = false;
            for (size_t i = first; i < first + 16; i++) {
                mixed |= items[i] % classes != items[first] % classes;
            }
            mixed_leaves += mixed;
        }
        REQUIRE_THAT(status == VOLLEY_OK && mixed_leaves < classes, "%u classes mix in %zu leaves",
                     (unsigned)classes, mixed_leaves);
    }
    return true;
}

/* A few blocks stand or move among the movers. Far off, enough rows share a move to give the index
 * their frame; some of the blocks share it too. */
bool a_far_stream_changes_no_move(void) {
    enum { BLOCKS = 30, STREAM = 300, MOVERS = 200 };
    static volley_shape rows[BLOCKS + STREAM], movers[MOVERS];
    static volley_moved wanted[MOVERS], found[MOVERS];
    dice random = {9};
    use_best_backend();
    for (size_t scene = 0; scene < 20; scene++) {
        const volley_shape way = lattice_point(30, 0, &random);
        for (size_t row = 0; row < BLOCKS + STREAM; row++) {
            rows[row] = lattice_point(60, 2, &random);
            rows[row].x += row < BLOCKS ? 0 : 5000;
            rows[row] = row < BLOCKS && row % 2 == 0 ? rows[row] : moving(rows[row], way.x, way.y);
        }
        for (size_t i = 0; i < MOVERS; i++) {
            const volley_shape move = lattice_point(i % 2 == 0 ? 2 : 60, 0, &random);
            movers[i] = moving(lattice_point(60, 0.5F, &random), move.x, move.y);
        }
        const volley_batch batch = volley_shapes(MOVERS, movers, 0);
        volley_index *const without = index_of(rows, BLOCKS), *const with =
                                                                  index_of(rows, BLOCKS + STREAM);
        const bool ran = volley_index_move(without, &batch, 0, 0, NULL, wanted) == VOLLEY_OK &&
                         volley_index_move(with, &batch, 0, 0, NULL, found) == VOLLEY_OK;
        volley_index_destroy(without);
        volley_index_destroy(with);
        REQUIRE_THAT(ran && same_bits(found, wanted, sizeof found), "scene %zu", scene);
    }
    return true;
}
