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

/* Each kind, plain and varied, in the same rounds. */
static void varied_scans(trial *self, scan_variant variant, const char *label,
                         scan_function *loop) {
    workload *plain[SCAN_KINDS + 1];
    workload *varied[SCAN_KINDS + 1];
    const size_t rows = trial_rows(self, USUAL_ROWS);
    for (size_t kind = 0; kind < SCAN_KINDS; kind++) {
        const char *name = arena_text(&self->memory, "%s, %s", kind_names[kind], label);
        plain[kind] = add_scan(self, kind_names[kind], (scan_kind)kind, SCAN_PLAIN, rows);
        varied[kind] = add_scan(self, name, (scan_kind)kind, variant, rows);
        if (loop != NULL) {
            add_scan_baseline(self, varied[kind], PER_PAIR_LOOP, loop);
        }
    }
    run_trial(self);
    plain[SCAN_KINDS] = add_geometric_mean(self, "geometric mean", plain, SCAN_KINDS);
    varied[SCAN_KINDS] = add_geometric_mean(
        self, arena_text(&self->memory, "geometric mean, %s", label), varied, SCAN_KINDS);
    report_times(self);
    for (size_t i = 0; i <= SCAN_KINDS; i++) {
        report_costs(self, "time over plain", varied[i], plain[i], 1);
    }
    report_speed_ups(self, PER_PAIR_LOOP);
}

void dense_scan_scene(trial *self) { varied_scans(self, SCAN_DENSE, "dense", loop_over_columns); }

void filtered_scan_scene(trial *self) { varied_scans(self, SCAN_FILTERED, "filter", NULL); }

void shared_scan_scene(trial *self) { varied_scans(self, SCAN_SHARED_SIZE, "shared", NULL); }

void struct_scan_scene(trial *self) {
    varied_scans(self, SCAN_STRUCTS, "structs", loop_over_structs);
}

void interleaved_scan_scene(trial *self) {
    varied_scans(self, SCAN_INTERLEAVED, "interleaved", loop_over_columns);
}

void moving_scan_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const workload *still = add_scan(self, "circle", SCAN_CIRCLE, SCAN_PLAIN, rows);
    const workload *moving = add_scan(self, "moving rows", SCAN_CIRCLE, SCAN_MOVING_ROWS, rows);
    const workload *swept = add_scan(self, "moving query", SCAN_CIRCLE, SCAN_MOVING_QUERY, rows);
    run_trial(self);
    report_times(self);
    report_costs(self, "time over plain", moving, still, 1);
    report_costs(self, "time over plain", swept, still, 1);
}
