/* Turns the times of a finished trial into figures: medians with their spread. */
#ifndef BENCH_FIGURES_H
#define BENCH_FIGURES_H

#include "trial.h"

typedef struct figure {
    const char *measure, *workload, *contender;
    bool is_ratio;
    double median, low, high; /* low and high are the quartiles */
    size_t frames;
    struct figure *next;
} figure;

/* A workload whose times are, round by round, the geometric mean of the parts' times. The parts
 * have the same contenders. */
workload *add_geometric_mean(trial *self, const char *name, workload *const *parts, size_t count);

/* NULL if it did not run. */
const contender *find_contender(const workload *work, const char *name);
figure named(const char *measure, const workload *work, const contender *runner);

/* A ratio is that of two medians, with the relative spread of the rounds' own ratios. A contender
 * that did not run gives no figure. */

/* Each contender's time per unit, for every workload. */
void report_times(trial *self);
/* The baseline's time over each backend's, for every workload. */
void report_speed_ups(trial *self, const char *baseline);
/* The same for each peer that ran. */
void report_peers(trial *self);
/* Each backend's time over that of its contender with the suffix, for every workload. */
void report_alternative(trial *self, const char *measure, const char *suffix);
/* Each backend's time over the baseline's, for every workload. */
void report_multiples(trial *self, const char *baseline);
/* Each backend's time per unit on work over its time on base, times scale. */
void report_costs(trial *self, const char *measure, const workload *work, const workload *base,
                  double scale);
void report_ratio(trial *self, figure names, const contender *above, const contender *below,
                  double scale);

/* For work whose frames differ in cost. Each value is the mean over one of a few runs of frames. */
void report_mean_times(trial *self);
void report_mean_ratio(trial *self, figure names, const contender *above, const contender *below);

#endif
