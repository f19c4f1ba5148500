/* Plays the platformer in a window. */
#include "../common/window.h"
#include "draw.h"

#include <stdlib.h>

#define CONTROLS "left and right run, up jumps, down drops, Z or space fires, escape quits"

static void frame(void *state, unsigned keys, picture *out) {
    platformer_step(state, keys);
    draw_game(out, state);
}

int main(int argc, char **argv) {
    game *state = platformer_create();
    const program self = {"platformer", CONTROLS, PICTURE_WIDTH, PICTURE_HEIGHT, frame, state};
    const int status = window_main(&self, argc, argv);
    if (status == EXIT_SUCCESS) {
        puts(platformer_summary(state).text);
    }
    platformer_destroy(state);
    return status;
}
