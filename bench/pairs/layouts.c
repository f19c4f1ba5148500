/* How the rows' proportions and order change what an index costs: level bars, and sorted rows. */
#include "catalogue.h"

#include "engine/figures.h"
#include "engine/random.h"
#include "workload.h"

#include <stdlib.h>

enum { USUAL_ROWS = 100000 };

/* One bar to a line, in random order. No two touch. */
static crowd *create_bars(arena *memory, size_t count) {
    volley_store *bars = arena_store(memory, VOLLEY_AABB, 0, count);
    uint64_t seed = 0;
    for (size_t row = 0; row < count; row++) {
        const size_t other = random_bits(&seed) % (row + 1);
        bars->y[row] = bars->y[other];
        bars->y[other] = (float)row;
        bars->x[row] = random_between(&seed, 0, 1e6F);
        bars->half_width[row] = 5e5F;
        bars->half_height[row] = 0.4F;
    }
    crowd *self = arena_array(memory, 1, sizeof *self);
    self->batch = volley_store_batch(bars);
    return self;
}

void bars_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const workload *uniform =
        add_pairs(self, "uniform", create_crowd(&self->memory, CROWD_UNIFORM, rows), rows, 0);
    const workload *bars = add_pairs(self, "level bars", create_bars(&self->memory, rows), rows, 0);
    run_trial(self);
    report_times(self);
    report_costs(self, "time, as a multiple of the uniform scene", bars, uniform, 1);
}

/* The place along a Z-order curve through cells of one unit. */
static uint64_t curve_place(const disc *circle) {
    const uint64_t x = (uint64_t)circle->x;
    const uint64_t y = (uint64_t)circle->y;
    uint64_t place = 0;
    for (unsigned bit = 0; (x | y) >> bit != 0; bit++) {
        place |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    }
    return place;
}

static int compare_words(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static volley_store *sort_along_curve(arena *memory, const circle_rows *rows) {
    uint64_t *keys = arena_array(memory, rows->count, sizeof *keys);
    for (size_t row = 0; row < rows->count; row++) {
        keys[row] = curve_place(&rows->discs[row]) << 32 | row;
    }
    qsort(keys, rows->count, sizeof *keys, compare_words);
    volley_store *sorted = arena_store(memory, VOLLEY_CIRCLE, 0, rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        const disc *circle = &rows->discs[(uint32_t)keys[row]];
        sorted->x[row] = circle->x;
        sorted->y[row] = circle->y;
        sorted->radius[row] = circle->radius;
    }
    return sorted;
}

void row_order_scene(trial *self) {
    arena *memory = &self->memory;
    for (size_t rows = trial_rows(self, USUAL_ROWS); rows <= trial_rows(self, 1000000);
         rows *= 10) {
        const crowd *uniform = create_crowd(memory, CROWD_UNIFORM, rows);
        const volley_batch orders[] = {
            uniform->batch, volley_store_batch(sort_along_curve(memory, &uniform->rows))};
        for (size_t i = 0; i < 2; i++) {
            crowd *still = arena_array(memory, 1, sizeof *still);
            still->batch = orders[i];
            add_builds(self,
                       arena_text(memory, "%s rows, %s", arena_number(memory, rows),
                                  i == 0 ? "shuffled" : "in spatial order"),
                       still);
        }
    }
    run_trial(self);
    report_times(self);
    for (size_t i = 0; i < self->workload_count; i += 2) {
        report_costs(self, "time, as a multiple of shuffled rows", self->workloads[i + 1],
                     self->workloads[i], 1);
    }
}
