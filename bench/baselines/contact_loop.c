/* The separations of listed circles, as a game would write them: one pair at a time, unchecked. */
#include "contacts.h"

#include <math.h>

static void *create_results(arena *memory, const listed_pairs *input) {
    return arena_array(memory, input->count, sizeof(volley_separation));
}

static void separate_circles(void *state, const listed_pairs *input) {
    volley_separation *restrict out = state;
    const float *const x = input->bodies->x, *const y = input->bodies->y;
    const float *const radius = input->bodies->radius;
    for (size_t i = 0; i < input->count; i++) {
        const volley_pair pair = input->pairs[i];
        const float dx = x[pair.b] - x[pair.a], dy = y[pair.b] - y[pair.a];
        const float length = sqrtf(dx * dx + dy * dy), inverse = length > 0 ? 1 / length : 0;
        out[i] = (volley_separation){length - radius[pair.a] - radius[pair.b],
                                     length > 0 ? dx * inverse : 1, dy * inverse};
    }
}

static volley_separation contact(const void *state, size_t pair) {
    return ((const volley_separation *)state)[pair];
}

const narrow_phase circle_loop = {PER_PAIR_LOOP, create_results, NULL, separate_circles, contact};
