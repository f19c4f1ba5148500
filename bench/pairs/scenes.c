/* The scenes of every pair among many colliders, and the ratios that each reports. */
#include "catalogue.h"

#include "engine/figures.h"
#include "workload.h"

enum { USUAL_ROWS = 100000 };
#define CROWD_GAIN "time by index, as a multiple of a crowd's"

static const char *rows_name(trial *self, size_t rows) {
    return arena_text(&self->memory, "%s rows", arena_number(&self->memory, rows));
}

static void run_against_baselines(trial *self) {
    for (size_t i = 0; i < self->workload_count; i++) {
        add_grids(self, self->workloads[i]);
        add_crowd_updates(self, self->workloads[i]);
    }
    run_trial(self);
    report_times(self);
    report_alternative(self, CROWD_GAIN, BY_CROWD);
    report_speed_ups(self, GRID);
    report_speed_ups(self, AVX2_GRID);
    report_threading(self);
}

void uniform_scene(trial *self) {
    for (size_t rows = trial_rows(self, 10000); rows <= trial_rows(self, 1000000); rows *= 10) {
        add_crowd(self, rows_name(self, rows), CROWD_UNIFORM, rows);
    }
    run_against_baselines(self);
    for (size_t i = 1; i < self->workload_count; i++) {
        report_costs(self, "time over a tenth of the rows", self->workloads[i],
                     self->workloads[i - 1], 10);
    }
}

void uneven_scene(trial *self) {
    add_crowd(self, "mixed sizes", CROWD_MIXED, trial_rows(self, USUAL_ROWS));
    add_crowd(self, "clustered", CROWD_CLUSTERED, trial_rows(self, USUAL_ROWS));
    run_against_baselines(self);
}

void awkward_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const workload *uniform = add_crowd(self, "uniform", CROWD_UNIFORM, rows);
    add_crowd(self, "one row at 1e9", CROWD_OUTLIER, rows);
    add_crowd(self, "two clusters far apart", CROWD_FAR_APART, rows);
    add_crowd(self, "all on a line", CROWD_LINE, rows);
    add_crowd(self, "a sorted run listed twice", CROWD_RUN_TWICE, trial_rows(self, 30000));
    add_crowd(self, "a NaN row after each", CROWD_NAN_ROWS, rows);
    /* Their pairs grow with the square, so --count only lowers their number. */
    add_crowd(self, "identical boxes", CROWD_IDENTICAL_BOXES, rows < 2000 ? rows : 2000);
    for (size_t i = 0; i < self->workload_count; i++) {
        add_crowd_updates(self, self->workloads[i]);
    }
    run_trial(self);
    report_times(self);
    report_alternative(self, CROWD_GAIN, BY_CROWD);
    for (size_t i = 1; i < self->workload_count; i++) {
        report_awkwardness(self, self->workloads[i], uniform);
    }
    report_threading(self);
}

void threads_scene(trial *self) {
    const size_t threads = self->options->threads > 0 ? self->options->threads : 2;
    for (size_t rows = trial_rows(self, USUAL_ROWS); rows <= trial_rows(self, 1000000);
         rows *= 10) {
        crowd *input = create_crowd(&self->memory, CROWD_UNIFORM, rows);
        add_independent_threads(self, add_pairs(self, rows_name(self, rows), input, rows, threads));
    }
    run_trial(self);
    report_times(self);
    report_threading(self);
}
