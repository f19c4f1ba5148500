/* The nearest of a few circles needs no tree: each is tried against a vector of queries. */
#include "queries/loops/children.h"

void OWN(guess_among_few)(const query_set *set, descent *state) {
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
            guess *const own = &state->guesses[first + i];
            own->keys[1] = bests[i];
            own->positions[1] = read_item(&bests[i]) % FEW_INDEXED_ROWS;
            own->next_key = seconds[i];
        }
    }
}
