/* The call that scan.js times: one circle against many, giving the rows that hit. */
#include <volley.h>

size_t scan(float at_x, float at_y, float reach, size_t count, const float *x, const float *y,
            const float *radius, uint32_t *rows);

/* Returns the number of hits, or SIZE_MAX for a refusal. */
size_t scan(float at_x, float at_y, float reach, size_t count, const float *x, const float *y,
            const float *radius, uint32_t *rows) {
    const volley_shape player = volley_circle(at_x, at_y, reach);
    const volley_batch bullets = volley_circles(count, x, y, radius);
    volley_rows hits = {NULL, count, 0};
    hits.items = rows;
    return volley_overlap(&player, &bullets, &hits) == VOLLEY_OK ? hits.count : SIZE_MAX;
}
