/* The tracker's scenes. Its steps differ in cost, so their figures are means, not medians. */
#include "catalogue.h"

#include "baselines/peers.h"
#include "baselines/world.h"
#include "engine/figures.h"
#include "one_row.h"
#include "pairs/crowd.h"

#include <math.h>
#include <string.h>

enum { USUAL_ROWS = 100000, LEVEL_ROWS = 46050, WARM_STEPS = 2, STEPS = 100 };

static moving_batch scripted(body_world *world) {
    return (moving_batch){.store = world->rows,
                          .manifolds = true,
                          .mover = world,
                          .advance = advance_world,
                          .warm_steps = WARM_STEPS};
}

/* Box2D 3 moves the world if this build has it, and is then a contender too. */
static workload *add_simulated(trial *self, const char *name, const char *unit, moving_batch rows) {
#ifdef BENCH_HAS_BOX2D3
    if (self->options->baselines) {
        rows.mover = box2d3_simulate(&self->memory, rows.mover);
        rows.advance = box2d3_advance;
        workload *work = add_tracked(self, name, unit, rows);
        add_contender(self, work, box2d3_stepper(rows.mover));
        return work;
    }
#endif
    return add_tracked(self, name, unit, rows);
}

static void tell_of_recycling(trial *self) {
    self->finding = "The bodies follow a script.";
#ifdef BENCH_HAS_BOX2D3
    const char *told = arena_text(
        &self->memory, "%s simulates the bodies, and none sleeps. Of its manifolds it reused",
        box2d3_title());
    for (size_t i = 0; self->options->baselines && i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        told = arena_text(&self->memory, "%s%s %.0f%% in the %s", told, i > 0 ? "," : "",
                          100 * box2d3_recycled_share(find_contender(work, BOX2D3)->state),
                          work->name);
        self->finding = arena_text(&self->memory, "%s.", told);
    }
#endif
}

static const char *counted_name(trial *self, size_t rows, const char *state) {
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
    for (size_t i = 0; i < self->workload_count; i++) {
        warm_trackers(self->workloads[i]);
    }
    run_trial(self);
    report_mean_times(self);
    report_rivals(self, "speed-up over the stateless calls and a sort", STATELESS, true);
}

void worlds_scene(trial *self) {
    static const struct {
        const char *name;
        world_layout layout;
        size_t rows;
    } worlds[] = {{"pyramid", WORLD_PYRAMID, 5000},
                  {"churn", WORLD_CHURN, 4000},
                  {"rain", WORLD_RAIN, 10000}};
    self->frames = STEPS;
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        body_world *world =
            create_bodies(&self->memory, worlds[i].layout, trial_rows(self, worlds[i].rows));
        add_trackers_without_index(self,
                                   add_simulated(self, worlds[i].name, "body", scripted(world)));
    }
    run_tracked(self);
    tell_of_recycling(self);
    report_rivals(self, "speed-up over " BOX2D3, BOX2D3, false);
}

void level_scene(trial *self) {
    self->frames = STEPS;
    for (size_t scale = 1; scale <= 10; scale *= 10) {
        body_world *world =
            create_bodies(&self->memory, WORLD_LEVEL, scale * trial_rows(self, LEVEL_ROWS));
        moving_batch rows = scripted(world);
        rows.changed = &world->moving;
        add_unlisted_trackers(
            self, add_simulated(self, counted_name(self, world->rows->count, "rows"), NULL, rows));
    }
    run_tracked(self);
    report_rivals(self, "speed-up over " BOX2D3 "'s whole step", BOX2D3, false);
    report_costs(self, "time over a tenth of the rows", self->workloads[1], self->workloads[0], 1);
}

void one_row_scene(trial *self) {
    static const char *const events[ROW_EVENTS] = {"moved", "added", "removed", "switched",
                                                   "teleported"};
    self->frames = STEPS;
    for (size_t i = 0; i < (size_t)2 * ROW_EVENTS; i++) {
        const bool in_level = i < ROW_EVENTS;
        body_world *world = create_bodies(&self->memory, in_level ? WORLD_LEVEL : WORLD_PILE,
                                          trial_rows(self, in_level ? LEVEL_ROWS : 10000));
        const char *name = arena_text(&self->memory, "%s in a %s", events[i % ROW_EVENTS],
                                      in_level ? "level" : "pile");
        add_unlisted_trackers(
            self, add_tracked(self, name, NULL,
                              create_one_row(&self->memory, world, (row_event)(i % ROW_EVENTS))));
    }
    run_tracked(self);
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        for (size_t k = 0; i % ROW_EVENTS != ROW_MOVED && k < work->contender_count; k++) {
            const contender *runner = &work->contenders[k];
            if (strstr(runner->name, STATELESS) == NULL) {
                report_mean_ratio(self, named("time over moving it", work, runner), runner,
                                  &self->workloads[i - i % ROW_EVENTS]->contenders[k]);
            }
        }
    }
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
        volley_rows *moving = arena_array(&self->memory, 1, sizeof *moving);
        moving->items = arena_array(&self->memory, circles->rows.moving, sizeof(uint32_t));
        for (; moving->count < circles->rows.moving; moving->count++) {
            moving->items[moving->count] = (uint32_t)moving->count;
        }
        workload *work =
            add_tracked(self, crowds[i].name, "row",
                        (moving_batch){.batch = circles->batch,
                                       .changed = crowds[i].layout != CROWD_UNIFORM ? moving : NULL,
                                       .mover = circles,
                                       .advance = advance_crowd,
                                       .warm_steps = WARM_STEPS});
        add_rebuilds(self, work);
        if (crowds[i].layout != CROWD_UNIFORM) {
            add_trees(self, work);
        }
    }
    run_tracked(self);
    report_rivals(self, "speed-up over a rebuild", REBUILD, true);
    report_rivals(self, "speed-up over " BOX2D3, BOX2D3, false);
    report_rivals(self, "speed-up over " BOX2D3_TUNED, BOX2D3_TUNED, false);
}

void pile_threads_scene(trial *self) {
    const size_t rows = trial_rows(self, 250000);
    const size_t threads = self->options->threads > 0 ? self->options->threads : 2;
    self->frames = 30;
    workload *work = add_tracked(self, counted_name(self, rows, "settled"), "body",
                                 scripted(create_bodies(&self->memory, WORLD_PILE, rows)));
    const size_t first = work->contender_count;
    add_tracker_threads(self, work, threads);
    run_tracked(self);
    for (size_t i = first; i < work->contender_count; i++) {
        report_ratio(self, named("speed-up over one thread", work, &work->contenders[i]),
                     &work->contenders[0], &work->contenders[i], i == first ? 1 : (double)threads);
    }
}
