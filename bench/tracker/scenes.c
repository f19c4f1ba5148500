/* The tracker's scenes. Its steps differ in cost, so their figures are means, not medians. */
#include "catalogue.h"

#include "baselines/peers.h"
#include "engine/figures.h"
#include "pairs/crowd.h"
#include "pile.h"
#include "workload.h"

#include <math.h>

enum { USUAL_ROWS = 100000, WARM_STEPS = 2, STEPS = 100 };

static workload *add_pile(trial *self, const char *name, const char *unit, pile *bodies) {
    return add_tracked(
        self, name, unit,
        (moving_batch){volley_store_batch(bodies->instances), true, bodies, advance_pile,
                       bodies->motion == PILE_EVENTFUL ? EVENTFUL_STEPS : WARM_STEPS});
}

static const char *pile_name(trial *self, size_t rows, const char *state) {
    return arena_text(&self->memory, "%s %s", arena_number(&self->memory, rows), state);
}

/* The mean time of each backend's rival over its own. */
static void report_rivals(trial *self, const char *measure, const char *rival, bool per_backend) {
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        for (size_t k = 0; k < self->options->backend_count; k++) {
            const contender *runner = &work->contenders[k];
            const char *name =
                per_backend ? arena_text(&self->memory, "%s %s", runner->name, rival) : rival;
            report_mean_ratio(self, named(measure, work, runner), find_contender(work, name),
                              runner);
        }
    }
}

static void run_tracked(trial *self) {
    self->patience = HUGE_VAL; /* a mean needs every step */
    run_trial(self);
    report_mean_times(self);
    report_rivals(self, "speed-up over the stateless calls and a sort", STATELESS, true);
}

void pile_scene(trial *self) {
    self->frames = STEPS;
    for (pile_motion motion = PILE_SETTLED; motion <= PILE_SHAKEN; motion++) {
        for (size_t rows = trial_rows(self, 1000); rows <= trial_rows(self, 10000); rows *= 10) {
            const char *name = pile_name(self, rows, motion == PILE_SETTLED ? "settled" : "shaken");
            add_pile_baselines(self,
                               add_pile(self, name, "body",
                                        create_pile(&self->memory, rows, motion, false, true)));
        }
    }
    run_tracked(self);
    report_rivals(self, "speed-up over a batch for each kind", BY_KIND, true);
    report_rivals(self, "speed-up over " BOX2D3, BOX2D3, false);
}

void tracked_circles_scene(trial *self) {
    static const struct {
        const char *name;
        crowd_layout layout;
        float speed;
    } crowds[] = {{"0.1% moving", CROWD_ASLEEP, 1},
                  {"1% moving", CROWD_RESTING, 1},
                  {"all moving fast", CROWD_UNIFORM, 4}};
    self->frames = STEPS;
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++) {
        crowd *circles =
            create_crowd(&self->memory, crowds[i].layout, trial_rows(self, USUAL_ROWS));
        for (size_t row = 0; row < circles->batch.count; row++) {
            circles->move_x[row] *= crowds[i].speed;
            circles->move_y[row] *= crowds[i].speed;
        }
        workload *work =
            add_tracked(self, crowds[i].name, "row",
                        (moving_batch){circles->batch, false, circles, advance_crowd, WARM_STEPS});
        add_rebuilds(self, work);
        if (crowds[i].layout != CROWD_UNIFORM) {
            add_trees(self, work);
        }
    }
    run_tracked(self);
    report_rivals(self, "speed-up over a rebuild", REBUILD, true);
    report_rivals(self, "speed-up over " BOX2D, BOX2D, false);
    report_rivals(self, "speed-up over " BOX2D3, BOX2D3, false);
}

void pile_threads_scene(trial *self) {
    const size_t rows = trial_rows(self, USUAL_ROWS);
    const size_t threads = self->options->threads > 0 ? self->options->threads : 2;
    self->frames = 30;
    workload *work = add_pile(self, pile_name(self, rows, "settled"), "body",
                              create_pile(&self->memory, rows, PILE_SETTLED, false, false));
    const size_t first = work->contender_count;
    add_tracker_threads(self, work, threads);
    run_tracked(self);
    for (size_t i = first; i < work->contender_count; i++) {
        report_ratio(self, named("speed-up over one thread", work, &work->contenders[i]),
                     &work->contenders[0], &work->contenders[i], i == first ? 1 : (double)threads);
    }
}

void large_pile_scene(trial *self) {
    self->frames = 20;
    for (size_t rows = trial_rows(self, 25000); rows <= trial_rows(self, 250000); rows *= 10) {
        workload *work = add_pile(self, pile_name(self, rows, "settled"), NULL,
                                  create_pile(&self->memory, rows, PILE_SETTLED, true, false));
        add_tracker_threads(self, work, self->options->threads);
    }
    run_tracked(self);
    for (size_t i = 1; i < self->workload_count; i++) {
        report_costs(self, "time over a tenth of the rows", self->workloads[i],
                     self->workloads[i - 1], 1);
    }
}

/* The pile repeats itself, so each step of its cycle is judged by its median. */
void worst_step_scene(trial *self) {
    const size_t rows = trial_rows(self, 10000);
    self->frames = (size_t)5 * EVENTFUL_STEPS;
    const workload *work = add_pile(self, pile_name(self, rows, "eventful"), "body",
                                    create_pile(&self->memory, rows, PILE_EVENTFUL, false, true));
    run_tracked(self);
    for (size_t k = 0; k < self->options->backend_count; k++) {
        const contender *runner = &work->contenders[k];
        report_worst_ratio(
            self, named("the worst step, in stateless steps", work, runner), runner,
            find_contender(work, arena_text(&self->memory, "%s " STATELESS, runner->name)),
            EVENTFUL_STEPS);
    }
}
