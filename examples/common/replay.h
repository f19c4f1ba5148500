/* Replays a recording without a window, on every backend, and fails if they end differently. */
#ifndef REPLAY_H
#define REPLAY_H

#include "recording.h"

/* How a run ended, as one line of name=value words. */
typedef struct summary {
    char text[400];
} summary;

/* replay plays the recording at path from the start. Returns the exit status. */
int replay_main(const char *name, summary (*replay)(const char *path), int argc, char **argv);

#endif
