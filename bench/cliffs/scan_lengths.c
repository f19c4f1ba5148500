/* Scans of lengths around every size of vector and block, and what one more row costs. */
#include "catalogue.h"

#include "engine/figures.h"
#include "scan/workload.h"

#include <math.h>
#include <string.h>

static const size_t runs[][2] = {{1, 70},      {127, 129},   {255, 257},   {511, 513},
                                 {1023, 1025}, {2047, 2049}, {4095, 4097}, {16383, 16385}};
static const char step_measure[] = "time, as a multiple of one row fewer";

/* --count leaves out the runs that start above it. */
static void add_lengths(trial *self, const char *kind_name, scan_kind kind) {
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        for (size_t rows = runs[i][0];
             rows <= runs[i][1] && runs[i][0] <= trial_rows(self, SIZE_MAX); rows++) {
            const char *name = arena_text(&self->memory, "%s, %s row%s", kind_name,
                                          arena_number(&self->memory, rows), rows > 1 ? "s" : "");
            workload *work = add_scan(self, name, kind, SCAN_PLAIN, rows);
            work->unit = "scan";
            work->units = (double)work->queries;
        }
    }
}

static const char *describe_extremes(trial *self, const char *backend) {
    figure most = {.workload = "", .median = 0};
    figure least = {.workload = "", .median = HUGE_VAL};
    for (const figure *item = self->figures; item != NULL; item = item->next) {
        if (item->is_ratio && strcmp(item->contender, backend) == 0) {
            most = item->median > most.median ? *item : most;
            least = item->median < least.median ? *item : least;
        }
    }
    return arena_text(
        &self->memory,
        "With %s, one more row multiplies the time by at most %.2f (%s) and at least %.2f (%s).",
        backend, most.median, most.workload, least.median, least.workload);
}

void scan_lengths_scene(trial *self) {
    add_lengths(self, "circle", SCAN_CIRCLE);
    add_lengths(self, "OBB-OBB", SCAN_OBB_OBB);
    run_trial(self);
    report_times(self);
    for (size_t i = 1; i < self->workload_count; i++) {
        if (self->workloads[i]->rows == self->workloads[i - 1]->rows + 1) {
            report_costs(self, step_measure, self->workloads[i], self->workloads[i - 1], 1);
        }
    }
    for (size_t i = 0; i < self->options->backend_count; i++) {
        const char *line = describe_extremes(self, self->options->backends[i]);
        self->finding = i > 0 ? arena_text(&self->memory, "%s\n%s", self->finding, line) : line;
    }
}
