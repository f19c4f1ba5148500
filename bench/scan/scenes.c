/* The scenes of one shape against many rows, and the ratios that each reports. */
#include "catalogue.h"

#include "engine/figures.h"
#include "workload.h"

enum { USUAL_ROWS = 16384 };

static const char *const kind_names[SCAN_KINDS] = {"circle", "AABB", "circle-OBB", "OBB-OBB"};

static void plain_scans(trial *self, size_t usual_rows) {
    workload *kinds[SCAN_KINDS];
    for (size_t kind = 0; kind < SCAN_KINDS; kind++) {
        kinds[kind] = add_scan(self, kind_names[kind], (scan_kind)kind, SCAN_PLAIN,
                               trial_rows(self, usual_rows));
        add_scan_baseline(self, kinds[kind], PER_PAIR_LOOP, loop_over_columns);
        add_scan_baseline(self, kinds[kind], AUTO_VECTORISED, auto_vectorised);
        add_scan_baseline(self, kinds[kind], READING, read_columns);
    }
    run_trial(self);
    add_geometric_mean(self, "geometric mean", kinds, SCAN_KINDS);
    report_times(self);
    report_speed_ups(self, PER_PAIR_LOOP);
    report_speed_ups(self, AUTO_VECTORISED);
    report_multiples(self, READING);
}

void scan_scene(trial *self) { plain_scans(self, USUAL_ROWS); }

void large_scan_scene(trial *self) { plain_scans(self, 1000000); }

void small_scan_scene(trial *self) { plain_scans(self, 64); }

void scan_variants_scene(trial *self) {
    static const struct {
        const char *name;
        scan_variant variant;
        scan_function *loop;
    } variants[] = {{"circle", SCAN_PLAIN, NULL},
                    {"half the rows hit", SCAN_DENSE, loop_over_columns},
                    {"a filter", SCAN_FILTERED, NULL},
                    {"one shared size", SCAN_SHARED_SIZE, NULL},
                    {"48-byte structs", SCAN_STRUCTS, loop_over_structs},
                    {"x and y interleaved", SCAN_INTERLEAVED, NULL},
                    {"moving rows", SCAN_MOVING_ROWS, NULL},
                    {"a moving query", SCAN_MOVING_QUERY, NULL}};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        workload *work = add_scan(self, variants[i].name, SCAN_CIRCLE, variants[i].variant,
                                  trial_rows(self, USUAL_ROWS));
        if (variants[i].loop != NULL) {
            add_scan_baseline(self, work, PER_PAIR_LOOP, variants[i].loop);
        }
    }
    run_trial(self);
    report_times(self);
    for (size_t i = 1; i < self->workload_count; i++) {
        report_costs(self, "time over plain", self->workloads[i], self->workloads[0], 1);
    }
    report_speed_ups(self, PER_PAIR_LOOP);
}
