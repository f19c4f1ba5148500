/* A shorter way to find the one candidate for the nearest circle, where there is no filter. */
#include "index/queries/loops/keys.h"

/* A query with no others to overlap its waits does better by branches than by lists. */
void OWN(pick_alone)(const query_set *set, descent *state) {
    enum { MOST_LEAVES = 32 }; /* more mean ties, which keys cannot settle */
    const size_t top = state->top;
    float taken_keys[HEIGHTS] = {0}, best = NO_KEY, second = NO_KEY, limit = state->stacks[0].limit;
    uint32_t opened[HEIGHTS] = {0}, position = 0, number = 0, leaves_left = MOST_LEAVES;
    for (size_t height = top;; height--) {
        float key = NO_KEY;
        opened[height] = number;
        if (height > 0) {
            key = find_node_keys(set, 0, &set->index->levels[height - 1][number], FOR_NEAREST, true,
                                 state->keys[height]);
        } else {
            PREFETCH(set->all.row_numbers + number * set->all.stride);
            const float following = key_after(state->keys[1], taken_keys[1]);
            prefetch_leaf(set->index,
                          following <= limit ? child_of_key(opened[1], following) : number);
            const float first =
                find_leaf_keys(set, 0, number, FOR_NEAREST, PARTICLE_KIND, state->keys[0]);
            const float runner_up = key_after(state->keys[0], first),
                        beaten = first < best ? best : first;
            second = runner_up < second ? runner_up : second;
            second = beaten < second ? beaten : second;
            position = first < best ? child_of_key(number, first) : position;
            best = first < best ? first : best;
            limit = --leaves_left > 0 ? limit_of_candidates(set, 0, best, limit) : 0;
        }
        while (key > limit && ++height <= top) {
            key = key_after(state->keys[height], taken_keys[height]);
        }
        if (height > top) {
            break;
        }
        taken_keys[height] = key;
        number = child_of_key(opened[height], key);
    }
    state->stacks[0].limit = limit;
    state->candidates[0].keys[1] = best;
    state->candidates[0].positions[1] = position;
    state->candidates[0].next_key = second;
}
