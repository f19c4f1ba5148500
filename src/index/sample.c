/* Finds the rows' typical move and proportions. */
#include "index/sample.h"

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

/* ---- The frame ---- */

enum { LEAST_DRIFTING_ROWS = 128, FIRST_MOVES = 15, MOST_MOVES = 64, MOST_TRIES = 4 * MOST_MOVES };

/* Some live rows. */
typedef struct move_sample {
    size_t count;
    uint32_t tries;
    float x[MOST_MOVES], y[MOST_MOVES], move_x[MOST_MOVES], move_y[MOST_MOVES];
    float rows_a_unit[MOST_MOVES]; /* the root of the density around each */
} move_sample;

static void sample_moves(const batch_view *batch, size_t wanted, move_sample *own) {
    while (own->count < wanted && own->tries < smaller(MOST_TRIES, batch->count / 2)) {
        volley_shape row;
        if (volley_read_row(batch, scattered_place(own->tries++, batch->count), &row) ==
                VOLLEY_OK &&
            row.layer != 0 && row.mask != 0) {
            own->x[own->count] = row.x;
            own->y[own->count] = row.y;
            own->move_x[own->count] = row.move_x;
            own->move_y[own->count++] = row.move_y;
        }
    }
}

/* The move that most of the first few all but share, or none. */
static drift typical_move(const move_sample *own) {
    float x[FIRST_MOVES] = {0}, y[FIRST_MOVES] = {0};
    memcpy(x, own->move_x, own->count * sizeof *x);
    memcpy(y, own->move_y, own->count * sizeof *y);
    const drift middle = {volley_median(x, own->count), volley_median(y, own->count)};
    size_t alike = 0;
    for (size_t i = 0; i < own->count; i++) {
        alike += 2 * (fabsf(own->move_x[i] - middle.x) + fabsf(own->move_y[i] - middle.y)) <
                 fabsf(middle.x) + fabsf(middle.y);
    }
    return 2 * alike > own->count ? middle : (drift){0, 0};
}

/* By the square that reaches each one's third neighbour in the sample. */
static void find_densities(move_sample *own, size_t row_count) {
    const float rows_in_square = 3 * (float)row_count / (float)own->tries;
    for (size_t i = 0; i < own->count; i++) {
        float nearest[4] = {INFINITY, INFINITY, INFINITY, INFINITY}; /* itself first */
        for (size_t j = 0; j < own->count; j++) {
            float apart = maximum(fabsf(own->x[j] - own->x[i]), fabsf(own->y[j] - own->y[i]));
            UNROLLED for (size_t place = 0; place < 4; place++) {
                const float further = maximum(apart, nearest[place]);
                nearest[place] = minimum(apart, nearest[place]);
                apart = further;
            }
        }
        own->rows_a_unit[i] = sqrtf(rows_in_square) / (2 * nearest[3] + LEAST_PADDING);
    }
}

/* The rows that a leaf, 4 rows wide, covers as it moves in a frame, summed over the sample. */
static float rows_swept(const move_sample *own, drift frame, size_t row_count) {
    const float most = sqrtf((float)row_count);
    float total = 0;
    for (size_t i = 0; i < own->count; i++) {
        total += (4 + minimum(fabsf(own->move_x[i] - frame.x) * own->rows_a_unit[i], most)) *
                 (4 + minimum(fabsf(own->move_y[i] - frame.y) * own->rows_a_unit[i], most));
    }
    return total;
}

/* A majority is not enough: sparse rain gains nothing from its frame, in which a pile's bounds
 * would all meet. */
drift volley_choose_frame(const batch_view *batch, drift current) {
    const drift at_rest = {0, 0};
    if (batch->count < LEAST_DRIFTING_ROWS) {
        return current;
    }
    move_sample sample;
    sample.count = sample.tries = 0;
    sample_moves(batch, FIRST_MOVES, &sample);
    const drift typical = typical_move(&sample);
    if (is_same_frame(typical, at_rest) && is_same_frame(current, at_rest)) {
        return at_rest;
    }
    sample_moves(batch, smaller(batch->count / 8, MOST_MOVES), &sample);
    find_densities(&sample, batch->count);
    const float resting = rows_swept(&sample, at_rest, batch->count),
                moving = rows_swept(&sample, typical, batch->count);
    if (1.5f * minimum(resting, moving) >= rows_swept(&sample, current, batch->count)) {
        return current;
    }
    return moving < resting ? typical : at_rest;
}

/* ---- The proportions ---- */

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
