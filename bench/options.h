/* The command line of volley-bench. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_BACKENDS = 8, MAX_IGNORED = 64, DEFAULT_FRAMES = 31 };

typedef struct options {
    const char *scene;
    const char *backends[MAX_BACKENDS];
    size_t backend_count;
    size_t count, frames, threads; /* 0 leaves the choice to the scene */
    float radius;                  /* negative when not given */
    char decimal;                  /* '.', ',' or 0 */
    const char *svg;
    const char *ignored[MAX_IGNORED]; /* columns of a file */
    size_t ignored_count;
    bool relative_outlines, keep_origin, baselines, json, pairs, nearest, help;
} options;

/* Ends the process with a message if the command line is wrong. */
options parse_options(int count, char **arguments);
void print_flags(void);

#endif
