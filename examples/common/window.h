/* Plays a game in an SDL2 window, and records or replays the keys. */
#ifndef WINDOW_H
#define WINDOW_H

#include "paint.h"
#include "recording.h"

typedef struct program {
    const char *name, *controls;
    int width, height;
    void (*frame)(void *state, unsigned keys, picture *out); /* called 60 times a second */
    void *state;
} program;

/* Plays until the window closes or the recording ends. Returns the exit status. */
int window_main(const program *game, int argc, char **argv);
/* A clock for intervals. */
double seconds(void);

#endif
