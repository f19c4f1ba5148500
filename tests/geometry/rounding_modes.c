/* A host may have set any rounding mode. Answers then stay within the band, though two ways of
 * asking may differ within it. */
#include "checks.h"
#include "edges.h"
#include "generators.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_QUERIES = 20 };

static bool may_be(bool hit, const volley_shape *a, const volley_shape *b) {
    return hit == volley_test(a, b) || is_within_the_band(hit, a, b) ||
           is_within_the_band(hit, b, a);
}

/* Each pair comes once, and none is wrong or missing by more than the band. */
static bool lists_the_hits(volley_pairs *found, const side *a, const side *b, bool ascending) {
    volley_sort_pairs(found->items, found->count);
    size_t next = 0;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = ascending ? i + 1 : 0; j < b->count; j++) {
            const bool listed =
                next < found->count && found->items[next].a == i && found->items[next].b == j;
            REQUIRE_THAT(may_be(listed, &a->rows[i], &b->rows[j]), "(%zu, %zu) is %s", i, j,
                         listed ? "listed" : "missing");
            next += listed;
        }
    }
    REQUIRE(next == found->count);
    found->count = 0;
    return true;
}

/* Asked for more than there are, a ranking has each row that a scan of it alone would find. */
static bool ranks_each_row_once(const volley_neighbor *ranked, size_t k, const volley_shape *query,
                                const side *rows) {
    uint32_t *const places = memset(before_guard(k * sizeof *places), 0, k * sizeof *places);
    for (uint32_t place = 0; place < k; place++) {
        const uint32_t row = ranked[place].row;
        REQUIRE(row == VOLLEY_NO_ROW ? ranked[place].distance == INFINITY
                                     : row < rows->count && places[row] == 0);
        REQUIRE(place == 0 || ranked[place - 1].distance <= ranked[place].distance);
        places[row == VOLLEY_NO_ROW ? k - 1 : row] = place + 1;
    }
    for (size_t row = 0; row < rows->count; row++) {
        const volley_shape *const other = &rows->rows[row];
        const bool listed = places[row] != 0, passes = oracle_filter_passes(query, other);
        REQUIRE(listed == (passes && is_answered(query, other)) ||
                listed == (passes && is_answered(other, query)));
        if (listed && is_answered(query, other)) {
            const double wanted = (double)neighbor_of(query, other, INFINITY).distance;
            REQUIRE(fabs((double)ranked[places[row] - 1].distance - wanted) <=
                    2 * oracle_distance_tolerance(query, other, fabs(wanted)));
        }
    }
    return true;
}

static bool index_answers(const volley_index *index, const side *queries, const side *rows,
                          volley_pairs *found, dice *random) {
    const volley_batch asked = lay_out_queries(queries, random);
    REQUIRE(volley_index_pairs(index, NULL, found) == VOLLEY_OK);
    STEP(lists_the_hits(found, rows, rows, true));
    REQUIRE(volley_index_overlap_many(index, &asked, 0, 0, found) == VOLLEY_OK);
    STEP(lists_the_hits(found, queries, rows, false));

    const size_t k = rows->count + 2, entries = queries->count * k;
    volley_impact *const impacts = before_guard(entries * sizeof *impacts);
    REQUIRE(volley_index_cast_many(index, &asked, 0, 0, k, impacts) == VOLLEY_OK);
    for (size_t i = 0; i < entries; i++) {
        if (impacts[i].row != VOLLEY_NO_ROW) {
            append_pair(found, i / k, impacts[i].row);
        }
    }
    STEP(lists_the_hits(found, queries, rows, false));

    volley_neighbor *const ranked = before_guard(entries * sizeof *ranked);
    REQUIRE(volley_index_nearest_many(index, &asked, 0, 0, k, INFINITY, ranked) == VOLLEY_OK);
    for (size_t i = 0; i < queries->count && i < 3; i++) {
        STEP(ranks_each_row_once(ranked + i * k, k, &queries->rows[i], rows));
    }
    return true;
}

/* A second update, of fewer rows, takes the tracker's ways of mending what it has. */
static bool tracker_answers(volley_tracker *tracker, side rows, volley_pairs *found, dice *random) {
    for (int update = 0; update < 2; update++, rows.count -= rows.count / 8) {
        const volley_batch batch = lay_out(&rows, random);
        REQUIRE(volley_tracker_update(tracker, &batch, NULL) == VOLLEY_OK);
        for (size_t i = 0; i < tracker->count; i++) {
            append_pair(found, tracker->pairs[i].a, tracker->pairs[i].b);
        }
        STEP(lists_the_hits(found, &rows, &rows, true));
    }
    return true;
}

static bool crowd_answers(volley_crowd *crowd, const volley_batch *batch, const side *rows,
                          volley_pairs *found) {
    REQUIRE(volley_crowd_update(crowd, batch, NULL) == VOLLEY_OK);
    for (size_t i = 0; i < crowd->count; i++) {
        append_pair(found, crowd->pairs[i].a, crowd->pairs[i].b);
    }
    return lists_the_hits(found, rows, rows, true);
}

static bool lists_stay_within_the_band(const trial *input) {
    dice random = {input->detail};
    side queries = input->a;
    queries.count = queries.count < MOST_QUERIES ? queries.count : MOST_QUERIES;
    const volley_batch a = lay_out(&queries, &random), b = lay_out(&input->b, &random);
    volley_index *const index = volley_index_create(NULL);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    volley_crowd *const crowd = volley_crowd_create(VOLLEY_WITH_PAIRS, 0, 0, NULL);
    volley_pairs found = growing_pairs();
    bool held = true;
    for (size_t turn = 0; held && take_turn(turn, input->detail); turn++) {
        held = volley_overlap_pairs(&a, &b, &found) == VOLLEY_OK &&
               lists_the_hits(&found, &queries, &input->b, false) &&
               volley_index_build(index, &b, NULL) == VOLLEY_OK &&
               index_answers(index, &queries, &input->b, &found, &random) &&
               crowd_answers(crowd, &b, &input->b, &found) &&
               tracker_answers(tracker, input->b, &found, &random);
    }
    free(found.items);
    volley_crowd_destroy(crowd);
    volley_tracker_destroy(tracker);
    volley_index_destroy(index);
    return held;
}

#define RUN(property, generator, cases) STEP(run_property(#property, property, generator, cases))

static bool properties_hold(void) {
    RUN(hits_match_exact_geometry, any_pair, 6000);
    RUN(whole_number_touching_is_a_hit, whole_pair, 1000);
    RUN(separations_are_the_shortest_way_out, any_pair, 2000);
    RUN(manifolds_lie_between_the_surfaces, any_pair, 2000);
    RUN(faces_keep_two_points_and_their_features, resting_pair, 300);
    RUN(impacts_are_the_first_touch, moving_pair, 2000);
    RUN(neighbors_lie_on_the_surface, any_pair, 1000);
    RUN(lists_stay_within_the_band, any_pair, 300);
    RUN(lists_stay_within_the_band, short_scan, 20);
    RUN(lists_stay_within_the_band, small_crowd, 6);
    RUN(lists_stay_within_the_band, crowd_of_circles, 6);
    RUN(lists_stay_within_the_band, swarm, 6);
    STEP(angles_match_libm() && right_angles_are_exact() && a_rocking_corner_keeps_its_feature());
    STEP(hard_hulls_have_their_known_corners() && awkward_scenes_give_the_right_pairs());
    return no_ray_leaks_through_a_joint();
}

bool answers_stay_within_the_band_in_any_rounding_mode(void) {
    static const int modes[] = {
#if defined(FE_UPWARD) /* WebAssembly has only the default */
        FE_UPWARD,
        FE_DOWNWARD,
        FE_TOWARDZERO
#else
        FE_TONEAREST
#endif
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        REQUIRE(fesetround(modes[i]) == 0);
        const bool held = properties_hold();
        REQUIRE(fesetround(FE_TONEAREST) == 0);
        if (!held) {
            (void)fprintf(stderr, "In rounding mode 0x%x:\n", (unsigned)modes[i]);
            return false;
        }
    }
    return true;
}
