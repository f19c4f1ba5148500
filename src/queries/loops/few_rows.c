/* The nearest of a few rows needs no tree: each row is tried against a vector of queries. */
#include "queries/loops/children.h"

typedef struct row_bounds {
    float min_x[FEW_INDEXED_ROWS], min_y[FEW_INDEXED_ROWS];
    float max_x[FEW_INDEXED_ROWS], max_y[FEW_INDEXED_ROWS], radius[FEW_INDEXED_ROWS];
} row_bounds;

static void bound_few_rows(const query_set *set, row_bounds *all) {
    for (size_t row = 0; row < set->index->row_count; row += LANES) {
        const children own = rows_of(set, 0, row / GROUP_ROWS, row % GROUP_ROWS, FOR_NEAREST);
        store_vector(all->min_x, all->min_y, row, own.low);
        store_vector(all->max_x, all->max_y, row, own.high);
        store(all->radius + row, own.radius);
    }
}

void OWN(guess_among_few)(const query_set *set, descent *state) {
    const query_bounds *const queries = &set->bounds;
    row_bounds rows;
    bound_few_rows(set, &rows);
    for (size_t first = 0; first < set->count; first += LANES) {
        const vec2 low = {load(queries->min_x + first), load(queries->min_y + first)};
        const vec2 high = {load(queries->max_x + first), load(queries->max_y + first)};
        const lanes radius = load(queries->radius + first);
        lanes best = splat(NO_KEY), second = best, position = zero();
        for (size_t row = 0; row < set->index->row_count; row++) {
            const lanes apart =
                distance_between_boxes(vec2_at(rows.min_x, rows.min_y, row),
                                       vec2_at(rows.max_x, rows.max_y, row), low, high);
            const lanes distance = subtract(apart, add(radius, splat(rows.radius[row])));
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
