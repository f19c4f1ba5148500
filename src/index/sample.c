/* Finds the rows' typical move and proportions. */
#include "index/sample.h"

enum { LEAST_WEIGHED_ROWS = 1024, WEIGHED_SAMPLES = 32 };

/* Leaves stay square unless the rows' proportions pass the first. */
#define LEAST_WEIGHT 8.0f
#define MOST_WEIGHT 0x1p24f

/* The gap between rows counts as part of their size, so that short rows that lie far apart, however
 * thin, keep the square leaves that queries need. */
static float weight_across(float length, float thickness, float area_per_row) {
    const float even_gap = sqrtf(area_per_row);
    const float gap = length > even_gap ? area_per_row / length : even_gap;
    const float weight = (length + gap) / (thickness + gap + LEAST_PADDING);
    return weight >= LEAST_WEIGHT ? minimum(weight, MOST_WEIGHT) : 1;
}

float volley_median(float *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const float moving = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > moving; place--) {
            values[place] = values[place - 1];
        }
        values[place] = moving;
    }
    return values[count / 2];
}

drift volley_find_drift(const batch_view *batch) {
    enum { LEAST_DRIFTING_ROWS = 128, MOVES = 15, MOST_TRIES = 128 };
    float x[MOVES] = {0}, y[MOVES] = {0}, sorted[2][MOVES];
    size_t count = 0, alike = 0;
    for (uint32_t i = 0; batch->count >= LEAST_DRIFTING_ROWS && i < MOST_TRIES && count < MOVES;
         i++) {
        volley_shape row;
        if (volley_read_row(batch, scattered_place(i, batch->count), &row) == VOLLEY_OK &&
            row.layer != 0 && row.mask != 0) {
            x[count] = row.move_x;
            y[count++] = row.move_y;
        }
    }
    memcpy(sorted[0], x, sizeof x);
    memcpy(sorted[1], y, sizeof y);
    const drift typical = {volley_median(sorted[0], count), volley_median(sorted[1], count)};
    for (size_t i = 0; i < count; i++) {
        alike += 2 * (fabsf(x[i] - typical.x) + fabsf(y[i] - typical.y)) <
                 fabsf(typical.x) + fabsf(typical.y);
    }
    return 2 * alike > count ? typical : (drift){0, 0};
}

axis_weights volley_weigh_axes(const batch_view *sample, const record *records, size_t count,
                               box extent, size_t row_count, drift frame) {
    const size_t weighed = row_count >= LEAST_WEIGHED_ROWS ? smaller(count, WEIGHED_SAMPLES) : 0;
    float widths[WEIGHED_SAMPLES] = {0}, heights[WEIGHED_SAMPLES] = {0};
    size_t wide = 0, tall = 0;
    for (size_t i = 0; i < weighed && i - (wide > tall ? wide : tall) <= weighed / 4; i++) {
        const placed body =
            load_in_frame(at_row(sample, records[i].row, 0), sample->kind, true, frame);
        const vec2 half = swept_bounds(&body, true).half;
        widths[i] = 2 * half.x;
        heights[i] = 2 * half.y;
        wide += half.x > LEAST_WEIGHT * half.y;
        tall += half.y > LEAST_WEIGHT * half.x;
    }
    /* The loop ends early only if neither can reach this. */
    if (weighed == 0 || (wide > tall ? wide : tall) < weighed - weighed / 4) {
        return (axis_weights){1, 1};
    }
    const float width = volley_median(widths, weighed), height = volley_median(heights, weighed);
    const float area_per_row =
        (extent.max_x - extent.min_x) * (extent.max_y - extent.min_y) / (float)row_count;
    return (axis_weights){weight_across(height, width, area_per_row),
                          weight_across(width, height, area_per_row)};
}
