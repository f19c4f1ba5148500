/* The keys of a run, as lines such as "12 LF": for 12 frames, hold left and fire. */
#ifndef RECORDING_H
#define RECORDING_H

#include <stdbool.h>
#include <stdio.h>

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4, KEY_DOWN = 8, KEY_FIRE = 16, KEY_SLOW = 32 };

typedef struct recording {
    FILE *file;
    const char *path;
    bool is_output;
    unsigned keys;
    unsigned long frames, line;
} recording;

/* mode is fopen's. All of these print a message and exit when they fail. */
recording recording_open(const char *path, const char *mode);
void recording_close(recording *run);
/* One frame's keys. Reading returns false at the end. */
bool recording_read(recording *run, unsigned *keys);
void recording_write(recording *run, unsigned keys);

#endif
