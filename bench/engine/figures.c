/* Medians, quartiles and ratios of the times that a trial recorded. */
#include "figures.h"

#include "baselines/peers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share) {
    const double place = share * (double)(count - 1);
    const size_t below = (size_t)place;
    const size_t above = below + 1 < count ? below + 1 : below;
    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

/* Of above's times, divided round by round by below's unless that is NULL. */
static figure summarise(trial *self, figure names, const contender *above, const contender *below,
                        double scale) {
    const size_t count =
        below != NULL && below->frames < above->frames ? below->frames : above->frames;
    double *values = arena_array(&self->memory, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = scale * above->nanoseconds[i] / (below != NULL ? below->nanoseconds[i] : 1);
    }
    qsort(values, count, sizeof *values, compare_doubles);
    names.is_ratio = below != NULL;
    names.frames = count;
    names.low = quantile(values, count, 0.25);
    names.median = quantile(values, count, 0.5);
    names.high = quantile(values, count, 0.75);
    return names;
}

static void append(trial *self, figure summary) {
    figure *added = arena_array(&self->memory, 1, sizeof *added);
    *added = summary;
    *(self->last_figure != NULL ? &self->last_figure->next : &self->figures) = added;
    self->last_figure = added;
}

const contender *find_contender(const workload *work, const char *name) {
    for (size_t i = 0; i < work->contender_count; i++) {
        if (strcmp(work->contenders[i].name, name) == 0) {
            return &work->contenders[i];
        }
    }
    return NULL;
}

workload *add_geometric_mean(trial *self, const char *name, workload *const *parts, size_t count) {
    workload *mean = add_workload(self, (workload){.name = name, .unit = parts[0]->unit});
    for (size_t i = 0; i < parts[0]->contender_count; i++) {
        add_contender(self, mean, parts[0]->contenders[i]);
        contender *runner = &mean->contenders[i];
        for (size_t part = 0; part < count; part++) {
            const size_t frames = parts[part]->contenders[i].frames;
            runner->frames = frames < runner->frames ? frames : runner->frames;
        }
        for (size_t frame = 0; frame < runner->frames; frame++) {
            double product = 1;
            for (size_t part = 0; part < count; part++) {
                product *= parts[part]->contenders[i].nanoseconds[frame];
            }
            runner->nanoseconds[frame] = pow(product, 1 / (double)count);
        }
    }
    return mean;
}

void report_ratio(trial *self, figure names, const contender *above, const contender *below,
                  double scale) {
    if (above != NULL && below != NULL) {
        figure ratio = summarise(self, names, above, below, 1);
        const double of_medians = summarise(self, names, above, NULL, scale).median /
                                  summarise(self, names, below, NULL, 1).median;
        ratio.low = of_medians * (ratio.low / ratio.median);
        ratio.high = of_medians * (ratio.high / ratio.median);
        ratio.median = of_medians;
        append(self, ratio);
    }
}

figure named(const char *measure, const workload *work, const contender *runner) {
    return (figure){.measure = measure, .workload = work->name, .contender = runner->name};
}

/* A contender whose times are the means of some runs of its first frames. */
static contender in_runs(trial *self, const contender *runner, size_t frames) {
    enum { RUN_FRAMES = 20 };
    contender runs = *runner;
    runs.frames = frames > RUN_FRAMES ? frames / RUN_FRAMES : 1;
    runs.nanoseconds = arena_array(&self->memory, runs.frames, sizeof(double));
    for (size_t i = 0; i < runs.frames; i++) {
        const size_t first = i * frames / runs.frames;
        const size_t end = (i + 1) * frames / runs.frames;
        for (size_t frame = first; frame < end; frame++) {
            runs.nanoseconds[i] += runner->nanoseconds[frame] / (double)(end - first);
        }
    }
    return runs;
}

void report_mean_ratio(trial *self, figure names, const contender *above, const contender *below) {
    if (above != NULL && below != NULL) {
        const size_t frames = above->frames < below->frames ? above->frames : below->frames;
        const contender runs[] = {in_runs(self, above, frames), in_runs(self, below, frames)};
        report_ratio(self, names, &runs[0], &runs[1], 1);
    }
}

static void append_times(trial *self, bool means) {
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        const bool whole_frames = strcmp(work->unit, "frame") == 0;
        const char *measure =
            arena_text(&self->memory, "%s per %s", whole_frames ? "ms" : "ns", work->unit);
        for (size_t k = 0; k < work->contender_count; k++) {
            const contender *runner = &work->contenders[k];
            const contender times = means ? in_runs(self, runner, runner->frames) : *runner;
            append(self, summarise(self, named(measure, work, runner), &times, NULL,
                                   whole_frames ? 1e-6 : 1));
        }
    }
}

void report_times(trial *self) { append_times(self, false); }

void report_mean_times(trial *self) { append_times(self, true); }

static void report_against(trial *self, const char *baseline, bool speed_up) {
    const char *measure =
        arena_text(&self->memory, "%s %s", speed_up ? "speed-up over" : "time over", baseline);
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        const contender *base = find_contender(work, baseline);
        for (size_t k = 0; k < work->contender_count; k++) {
            const contender *runner = &work->contenders[k];
            if (runner->backend != NULL && runner != base) {
                report_ratio(self, named(measure, work, runner), speed_up ? base : runner,
                             speed_up ? runner : base, 1);
            }
        }
    }
}

void report_speed_ups(trial *self, const char *baseline) { report_against(self, baseline, true); }

void report_peers(trial *self) {
    for (size_t i = 0; peer_at(i).name != NULL; i++) {
        report_speed_ups(self, peer_at(i).name);
    }
}

void report_alternative(trial *self, const char *measure, const char *suffix) {
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        for (size_t k = 0; k < self->options->backend_count; k++) {
            const contender *runner = &work->contenders[k];
            const char *other = arena_text(&self->memory, "%s %s", runner->name, suffix);
            report_ratio(self, named(measure, work, runner), runner, find_contender(work, other),
                         1);
        }
    }
}

void report_multiples(trial *self, const char *baseline) { report_against(self, baseline, false); }

void report_costs(trial *self, const char *measure, const workload *work, const workload *base,
                  double scale) {
    for (size_t i = 0; i < work->contender_count; i++) {
        const contender *runner = &work->contenders[i];
        if (runner->backend != NULL) {
            report_ratio(self, named(measure, work, runner), runner,
                         find_contender(base, runner->name), scale);
        }
    }
}
