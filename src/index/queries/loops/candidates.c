/* Shorter ways to find the one candidate for the nearest circle, where there is no filter. */
#include "index/queries/loops/keys.h"

/* A few rows need no tree: each is tried against a vector of queries. */
void OWN(pick_among_few)(const query_set *set, descent *state) {
    const query_bounds *const queries = &set->bounds;
    const size_t row_count = set->index->row_count;
    float x[FEW_INDEXED_ROWS], y[FEW_INDEXED_ROWS], radius[FEW_INDEXED_ROWS];
    for (size_t row = 0; row < row_count; row += LANES) {
        const cursor at =
            at_leaf(&set->all.columns, row / GROUP_ROWS * set->all.stride, row % GROUP_ROWS, false);
        const children own = rows_of_kind(at, PARTICLE_KIND, false, FOR_NEAREST);
        store_vector(x, y, row, own.low);
        store(radius + row, own.radius);
    }
    for (size_t first = 0; first < set->count; first += LANES) {
        /* A query's box is only its padding, and lies within this reach of its low corner. */
        const vec2 low = {load(queries->min_x + first), load(queries->min_y + first)};
        const vec2 high = {load(queries->max_x + first), load(queries->max_y + first)};
        const lanes reach = add(load(queries->radius + first), taxicab_length(vec2_sub(high, low)));
        lanes best = splat(NO_KEY), second = best, position = zero();
        for (size_t row = 0; row < row_count; row++) {
            const lanes apart = square_root(length_squared(vec2_sub(vec2_at(x, y, row), low)));
            const lanes distance = subtract(apart, add(reach, splat(radius[row])));
            const lanes key =
                key_with(maximum(distance, splat(LEAST_KEY)), position, FEW_INDEXED_ROWS);
            second = minimum(second, maximum(best, key));
            best = minimum(best, key);
            position = add_integers(position, splat_integer(1));
        }
        float bests[LANES], seconds[LANES];
        store(bests, best);
        store(seconds, second);
        for (size_t i = 0; i < LANES; i++) {
            candidate_list *const own = &state->candidates[first + i];
            own->keys[1] = bests[i];
            own->positions[1] = read_item(&bests[i]) % FEW_INDEXED_ROWS;
            own->next_key = seconds[i];
        }
    }
}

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
