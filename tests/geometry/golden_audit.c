/* Holds the golden scene's results to the oracle, so that no wrong answer is ever recorded. */
#include "checks.h"
#include "golden_scene.h"
#include "layout.h"
#include "outputs.h"

#include <stdlib.h>

static bool hit_is_right(volley_shape a, volley_shape b) {
    return hits_match_exact_geometry(&(trial){{a.kind, 1, &a}, {b.kind, 1, &b}, 0});
}

/* Each pair against the oracle, then each query against the pairs. */
static bool trial_is_right(const trial *input) {
    static property *const properties[] = {
        scans_equal_single_tests,          rowwise_equals_single_tests,
        listed_pairs_equal_single_tests,   all_pairs_equal_single_tests,
        check_names_the_first_invalid_row, listed_contacts_equal_single_ones,
        casts_find_the_earliest_row,       nearest_finds_the_closest_row,
        index_queries_equal_scans,         index_pairs_equal_scans,
    };
    for (size_t row = 0; row < input->b.count; row++) {
        for (size_t query = 0; query < input->a.count; query++) {
            STEP(pair_matches_the_oracle(input->a.rows[query], input->b.rows[row]));
        }
        for (size_t earlier = 0; earlier < row; earlier++) {
            STEP(hit_is_right(input->b.rows[earlier], input->b.rows[row]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        STEP(attempt(properties[i], input));
    }
    return true;
}

/* Scans every pair, where the index's property would only sample a crowd of this size. */
static bool crowd_pairs_are_right(const side *a, const side *b) {
    dice random = {0};
    const volley_batch batches[] = {lay_out_as(a, PLAIN, &random), lay_out_as(b, PLAIN, &random)};
    volley_index *indexes[] = {volley_index_create(NULL), volley_index_create(NULL)};
    volley_pairs found = growing_pairs();
    volley_pairs scanned = growing_pairs();
    use_best_backend();
    volley_index_build(indexes[0], &batches[0], NULL);
    volley_index_build(indexes[1], &batches[1], NULL);
    volley_index_pairs(indexes[0], a == b ? NULL : indexes[1], &found);
    volley_sort_pairs(found.items, found.count);
    volley_overlap_pairs(&batches[0], a == b ? NULL : &batches[1], &scanned);
    bool right = same_pairs(&found, &scanned);
    for (size_t i = 0; right && i < found.count; i++) {
        const volley_pair pair = found.items[i];
        right = (a == b ? hit_is_right : pair_matches_the_oracle)(a->rows[pair.a], b->rows[pair.b]);
    }
    free(found.items);
    free(scanned.items);
    volley_index_destroy(indexes[0]);
    volley_index_destroy(indexes[1]);
    return right;
}

static bool part_is_right(golden_part part) {
    bool right = true;
    for (size_t number = 0; right && number < golden_trial_count(part); number++) {
        trial input = golden_trial(part, number);
        input.detail |= 1; /* the hash itself ties the emulated backends to the others */
        right = trial_is_right(&input);
        free_trial(&input);
    }
    trial crowd = golden_crowd(part);
    right = right && attempt(index_queries_equal_scans, &crowd) &&
            crowd_pairs_are_right(&crowd.b, &crowd.b) && crowd_pairs_are_right(&crowd.a, &crowd.b);
    free_trial(&crowd);
    return right;
}

bool golden_scene_matches_the_oracle(void) {
    return part_is_right(ROUNDED_BOXES) && part_is_right(OTHER_SHAPES);
}
