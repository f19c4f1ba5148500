/* Whole frames of the examples: each backend plays its own copy, and all must reach one state. */
#ifndef BENCH_FRAMES_GAME_H
#define BENCH_FRAMES_GAME_H

#include "engine/trial.h"

typedef struct example {
    const char *noun;   /* what the rows are */
    size_t warm_frames; /* played untimed, until its rows are as many as they get */
    void *(*create)(arena *memory);
    void (*play_frame)(void *state);
    size_t (*count_rows)(const void *state);
    size_t (*count_hits)(const void *state); /* in all frames so far */
    bool (*same_state)(const void *state, const void *other);
} example;

/* --count ends the warm-up once there are so many rows. */
void play_example(trial *self, const example *played);

#endif
