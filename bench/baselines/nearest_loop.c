/* The double loop that a game would write for the nearest centre. */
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
