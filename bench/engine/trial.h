/* The measuring engine: a trial runs every contender of every workload once per round. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "arena.h"
#include "options.h"

enum { MAX_CONTENDERS = 3 * MAX_BACKENDS + 6, MAX_WORKLOADS = 192 };

typedef struct contender contender;
typedef struct workload workload;

/* One way to do a workload. */
struct contender {
    const char *name;
    const char *backend; /* NULL for a baseline */
    void *state;
    void (*prepare)(void *input, void *state); /* optional, not timed */
    size_t (*run)(void *input, void *state);   /* timed; returns how many hits it found */
    /* Optional, not timed: counts the hits in place of run, where that would be extra work. */
    size_t (*count)(const void *input, const void *state);
    /* Optional: the part of the last run that counts, for a library that times its own stages. */
    double (*seconds)(const void *state);
    bool unchecked; /* it computes no answer */
    void **copies;  /* optional: a state for each of copy_count threads; the first is state */
    int copy_count;

    size_t found;
    size_t frames;
    double *nanoseconds; /* per unit, for each frame that it ran */
    double seconds_spent;
};

/* An input that changes every frame, and the contenders that must agree on it. */
struct workload {
    const char *name;
    const char *unit; /* times are given per one of these */
    double units;     /* in a frame */
    size_t rows;
    size_t queries; /* in a frame, if hits are to be given per query */
    void *input;
    void (*advance)(void *input); /* optional, not timed */
    /* Not timed. The reference is the first contender, which is always volley. */
    bool (*agree)(void *input, const contender *reference, const contender *other);

    contender contenders[MAX_CONTENDERS];
    size_t contender_count;
    double found; /* the mean over the frames; 0 for a workload that is a mean of others */
};

typedef struct trial {
    const options *options;
    size_t frames;       /* unless --frames is given; set it before adding contenders */
    const char *finding; /* optional: a sentence to print above the tables */
    double patience;     /* the seconds after which a slow contender sits out the other rounds */
    arena memory;
    workload *workloads[MAX_WORKLOADS];
    size_t workload_count;
    struct figure *figures, *last_figure;
} trial;

/* --count if it was given, else the scene's own choice. */
size_t trial_rows(const trial *self, size_t usual);
workload *add_workload(trial *self, workload description);
void add_contender(trial *self, workload *work, contender description);
/* Adds a copy of model for each chosen backend, with any state of its own. It takes the backend's
 * name, followed by the model's if that has one, as in "avx2 scan". */
void add_backends(trial *self, workload *work, contender model,
                  void *(*create_state)(arena *memory, const void *input));
/* A control for threads: each does run's whole job by itself with the first backend, all at once.
 */
void add_copies(trial *self, workload *work, size_t threads,
                size_t (*run)(void *input, void *state),
                void *(*create_state)(arena *memory, const void *input));
/* Switches to the contender's backend, if it has one. */
void select_backend(const contender *runner);
/* Runs it once, with any copies, and returns how many hits it found. */
size_t run_contender(const contender *runner, void *input);
/* A round to warm up, then the timed rounds. Contenders that disagree end the process. */
void run_trial(trial *self);

#endif
