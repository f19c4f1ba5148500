/* Interleaves the contenders, times them and has their answers compared. */
#include "trial.h"

#include "fail.h"
#include "progress.h"
#include "threads.h"

/* A slow contender still runs this many frames, unless they have taken very long. */
enum { LEAST_FRAMES = 3, VERY_LONG_SECONDS = 5 };

size_t trial_rows(const trial *self, size_t usual) {
    return self->options->count > 0 ? self->options->count : usual;
}

static size_t trial_frames(const trial *self) {
    return self->options->frames > 0 ? self->options->frames : self->frames;
}

workload *add_workload(trial *self, workload description) {
    if (self->workload_count == MAX_WORKLOADS) {
        fail(EXIT_TROUBLE, "too many workloads in one scene");
    }
    workload *work = arena_array(&self->memory, 1, sizeof *work);
    *work = description;
    self->workloads[self->workload_count++] = work;
    return work;
}

void add_contender(trial *self, workload *work, contender description) {
    if (work->contender_count == MAX_CONTENDERS) {
        fail(EXIT_TROUBLE, "too many contenders for one workload");
    }
    description.nanoseconds = arena_array(&self->memory, trial_frames(self), sizeof(double));
    work->contenders[work->contender_count++] = description;
}

void add_backends(trial *self, workload *work, contender model,
                  void *(*create_state)(arena *memory, const void *input)) {
    const char *suffix = model.name;
    for (size_t i = 0; i < self->options->backend_count; i++) {
        model.backend = self->options->backends[i];
        model.name = suffix != NULL ? arena_text(&self->memory, "%s %s", model.backend, suffix)
                                    : model.backend;
        select_backend(&model);
        model.state = create_state != NULL ? create_state(&self->memory, work->input) : NULL;
        add_contender(self, work, model);
    }
}

void add_copies(trial *self, workload *work, size_t threads,
                size_t (*run)(void *input, void *state),
                void *(*create_state)(arena *memory, const void *input)) {
    void **const copies = arena_array(&self->memory, threads, sizeof(void *));
    for (size_t i = 0; i < threads; i++) {
        copies[i] = create_state(&self->memory, work->input);
    }
    add_contender(self, work,
                  (contender){.name = arena_text(&self->memory, "%zu at once", threads),
                              .backend = self->options->backends[0],
                              .state = copies[0],
                              .run = run,
                              .copies = copies,
                              .copy_count = (int)threads});
}

typedef struct copies_run {
    const contender *runner;
    void *input;
    size_t found; /* by the first */
} copies_run;

static void run_copy(size_t i, void *context) {
    copies_run *const all = context;
    const size_t found = all->runner->run(all->input, all->runner->copies[i]);
    if (i == 0) {
        all->found = found;
    }
}

size_t run_contender(const contender *runner, void *input) {
    if (runner->copies == NULL) {
        return runner->run(input, runner->state);
    }
    copies_run all = {runner, input, 0};
    int threads = runner->copy_count;
    run_on_threads(run_copy, (size_t)threads, &all, &threads);
    return all.found;
}

void select_backend(const contender *runner) {
    if (runner->backend != NULL) {
        require(volley_use_backend(runner->backend));
    }
}

/* The reference runs every round, and with --frames so does every backend. */
static bool sits_out(const trial *self, const workload *work, const contender *runner) {
    const bool may =
        runner != work->contenders && (runner->backend == NULL || self->options->frames == 0);
    return may && runner->seconds_spent >
                      (runner->frames < LEAST_FRAMES ? VERY_LONG_SECONDS : self->patience);
}

static void time_contender(const workload *work, contender *runner, size_t round) {
    select_backend(runner);
    if (runner->prepare != NULL) {
        runner->prepare(work->input, runner->state);
    }
    const double start = seconds_now();
    runner->found = run_contender(runner, work->input);
    const double spent = seconds_now() - start;
    const double seconds = runner->seconds != NULL ? runner->seconds(runner->state) : spent;
    if (runner->count != NULL) {
        runner->found = runner->count(work->input, runner->state);
    }
    if (round > 0) {
        /* Never 0, even with a coarse clock, since times divide each other. */
        runner->nanoseconds[runner->frames++] = (seconds > 0 ? 1e9 * seconds : 1) / work->units;
        runner->seconds_spent += spent;
    }
}

static void run_round(const trial *self, workload *work, size_t round) {
    const contender *reference = &work->contenders[0];
    select_backend(reference);
    if (work->advance != NULL) {
        work->advance(work->input);
    }
    /* The order rotates, so that no contender always inherits the warmest cache. */
    for (size_t turn = 0; turn < work->contender_count; turn++) {
        contender *runner = &work->contenders[(turn + round) % work->contender_count];
        if (!sits_out(self, work, runner)) {
            show_progress(work->name, runner->name, round, trial_frames(self));
            time_contender(work, runner, round);
        }
    }
    for (size_t i = 1; i < work->contender_count; i++) {
        const contender *other = &work->contenders[i];
        if (other->frames == round && !other->unchecked &&
            !work->agree(work->input, reference, other)) {
            fail(EXIT_MISMATCH, "mismatch in '%s', frame %zu: %s (%zu hits) and %s (%zu hits)",
                 work->name, round, reference->name, reference->found, other->name, other->found);
        }
    }
    work->found += round > 0 ? (double)reference->found : 0;
}

void run_trial(trial *self) {
    const size_t frames = trial_frames(self);
    for (size_t round = 0; round <= frames; round++) {
        for (size_t i = 0; i < self->workload_count; i++) {
            run_round(self, self->workloads[i], round);
        }
    }
    for (size_t i = 0; i < self->workload_count; i++) {
        workload *work = self->workloads[i];
        work->found /= (double)frames * (double)(work->queries > 0 ? work->queries : 1);
    }
    clear_progress();
}
