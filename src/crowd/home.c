/* Slides a period over a histogram of the leaves, around a typical one. Strays do not sway that. */
#include "crowd/home.h"

#include "index/sample.h"

enum { PERIOD_BINS = 256, SAMPLED_LEAVES = 15 };

static float middle_of_leaf(const volley_index *rows, size_t leaf, size_t axis) {
    const box bounds = bounds_of_leaf(rows, leaf);
    return (axis == 0 ? bounds.min_x + bounds.max_x : bounds.min_y + bounds.max_y) / 2;
}

double volley_find_home(const volley_index *rows, size_t axis, float period) {
    const size_t leaf_count = leaf_count_of(rows->row_count);
    if (period == 0 || leaf_count == 0) {
        return 0;
    }
    float middles[SAMPLED_LEAVES];
    for (uint32_t i = 0; i < SAMPLED_LEAVES; i++) {
        middles[i] = middle_of_leaf(rows, scattered_place(i, leaf_count), axis);
    }
    const double first = (double)volley_median(middles, SAMPLED_LEAVES) - (double)period;
    const double width = (double)period / PERIOD_BINS, per_width = 1 / width;
    uint32_t counts[2 * PERIOD_BINS] = {0};
    for (size_t leaf = 0; leaf < leaf_count; leaf++) {
        const double bin = ((double)middle_of_leaf(rows, leaf, axis) - first) * per_width;
        if (bin >= 0 && bin < 2 * PERIOD_BINS) {
            counts[(size_t)bin]++;
        }
    }
    /* Of several starts that hold the most, the middle one keeps the seams clear of the scene. */
    int64_t gained = 0, most = 0;
    size_t earliest = 0, latest = 0;
    for (size_t start = 1; start <= PERIOD_BINS; start++) {
        gained += (int64_t)counts[start + PERIOD_BINS - 1] - (int64_t)counts[start - 1];
        earliest = gained > most ? start : earliest;
        latest = gained >= most ? start : latest;
        most = gained > most ? gained : most;
    }
    return first + (double)(earliest + latest) / 2 * width;
}
