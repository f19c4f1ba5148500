/* The double loops that a game would write: the nearest centre, and every pair of circles. */
#include "pairs.h"
#include "queries.h"

#include <math.h>

static void find_nearest(const void *state, const query_list *queries, const answers *out) {
    const volley_store *rows = state;
    for (size_t i = 0; i < queries->count; i++) {
        const float x = queries->columns->x[i];
        const float y = queries->columns->y[i];
        float least = INFINITY;
        uint32_t best = 0;
        for (uint32_t row = 0; row < rows->count; row++) {
            const float dx = rows->x[row] - x;
            const float dy = rows->y[row] - y;
            const float squared = dx * dx + dy * dy;
            best = squared < least ? row : best;
            least = squared < least ? squared : least;
        }
        out->nearest[i].row = best;
        out->nearest[i].distance = sqrtf(least) - rows->radius[best];
    }
}

const query_method loop_nearest = {PLAIN_LOOP, NULL, find_nearest};

size_t loop_over_pairs(const volley_batch *a, const volley_batch *b, volley_pair *restrict hits) {
    const volley_batch *inner = b != NULL ? b : a;
    const float *x = inner->x.data;
    const float *y = inner->y.data;
    const float *radius = inner->radius.data;
    size_t found = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        const disc circle = {a->x.data[i], a->y.data[i], a->radius.data[i], i};
        for (uint32_t k = b != NULL ? 0 : i + 1; k < inner->count; k++) {
            const disc other = {x[k], y[k], radius[k], k};
            if (discs_hit(&circle, &other)) {
                hits[found++] = (volley_pair){i, k};
            }
        }
    }
    return found;
}
