/* Prints finished trials, as tables or as one JSON document. */
#ifndef BENCH_OUTPUT_H
#define BENCH_OUTPUT_H

#include "engine/trial.h"

#include <stdio.h>

typedef struct machine {
    char cpu[128];
    const char *compiler;
} machine;

typedef struct output_format {
    void (*begin)(FILE *stream, const machine *host);
    /* number counts the scenes printed before this one. */
    void (*scene)(FILE *stream, size_t number, const char *name, const char *summary, trial *done);
    void (*end)(FILE *stream);
} output_format;

extern const output_format table_format, json_format;

machine describe_machine(void);

/* The decimals that give a figure three significant digits. */
static inline int decimals_for(double value) { return (value < 1) + (value < 10) + (value < 100); }

/* A measure in plain words, with the version of any peer that it names. */
const char *label_of(arena *memory, const char *measure);
/* Keeps a few sentences on a scene's main result, if it has one, for print_headlines. */
void note_headline(const char *scene, trial *done);
void print_headlines(FILE *stream);

#endif
