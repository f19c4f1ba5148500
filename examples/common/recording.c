/* The keys of a run, as lines such as "12 LF": for 12 frames, hold left and fire. */
#include "recording.h"

#include <stdlib.h>
#include <string.h>

/* In the order of the KEY_ bits. */
static const char letters[] = "LRUDFS";
enum { LONGEST_HOLD = 1000000 };

static void stop(const recording *run) {
    perror(run->path);
    exit(EXIT_FAILURE);
}

recording recording_open(const char *path, const char *mode) {
    const recording run = {.file = fopen(path, mode), .path = path, .is_output = *mode == 'w'};
    if (run.file == NULL) {
        stop(&run);
    }
    return run;
}

bool recording_read(recording *run, unsigned *keys) {
    char line[64];
    while (run->frames == 0) {
        if (fgets(line, sizeof line, run->file) == NULL) {
            return false;
        }
        char *rest;
        run->line++;
        run->frames = strtoul(line, &rest, 10);
        rest += strspn(rest, " ");
        for (run->keys = 0; strspn(rest, letters) > 0; rest++) {
            run->keys |= 1U << (strchr(letters, *rest) - letters);
        }
        if (rest[strspn(rest, " \r\n")] != '\0' || run->frames > LONGEST_HOLD ||
            (run->frames == 0 && run->keys != 0)) {
            fprintf(stderr, "%s: line %lu: expected up to %d frames, then keys among %s\n",
                    run->path, run->line, LONGEST_HOLD, letters);
            exit(EXIT_FAILURE);
        }
    }
    run->frames--;
    *keys = run->keys;
    return true;
}

static void end_line(recording *run) {
    if (run->frames > 0) {
        fprintf(run->file, run->keys != 0 ? "%lu " : "%lu", run->frames);
        for (unsigned i = 0; letters[i] != '\0'; i++) {
            if (run->keys >> i & 1) {
                fputc(letters[i], run->file);
            }
        }
        fputc('\n', run->file);
    }
    run->frames = 0;
}

void recording_write(recording *run, unsigned keys) {
    if (keys != run->keys || run->frames == LONGEST_HOLD) {
        end_line(run);
    }
    run->keys = keys;
    run->frames++;
}

void recording_close(recording *run) {
    if (run->is_output) {
        end_line(run);
    }
    if (ferror(run->file) || fclose(run->file) != 0) {
        stop(run);
    }
}
