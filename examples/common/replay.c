/* Replays a recording without a window, on every backend, and fails if they end differently. */
#include "replay.h"

#include <stdlib.h>
#include <string.h>
#include <volley.h>

int replay_main(const char *name, summary (*replay)(const char *path), int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: %s-replay RECORDING\n", name);
        return 2;
    }
    summary first = {{0}};
    for (size_t i = 0; volley_use_backend(volley_backend_name(i)) == VOLLEY_OK; i++) {
        const summary end = replay(argv[1]);
        printf("backend=%s %s\n", volley_backend(), end.text);
        first = i == 0 ? end : first;
        if (strcmp(end.text, first.text) != 0) {
            fputs("the backends disagree\n", stderr);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
