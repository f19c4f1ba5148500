/* Plays the game in a window, and times its collisions. */
#include "../common/window.h"
#include "draw.h"

#include <stdlib.h>

#define CONTROLS "arrows move, Z or space fires, shift slows, B switches backend, escape quits"

static void frame(void *state, unsigned keys, picture *out) {
    static double collision_seconds;
    game_steer(state, keys);
    const double start = seconds();
    game_collide(state);
    collision_seconds += (seconds() - start - collision_seconds) / 30; /* steady to read */
    game_move(state);
    draw_game(out, state, collision_seconds * 1e6);
}

int main(int argc, char **argv) {
    game state = game_create();
    const program self = {"bullet-hell", CONTROLS, PICTURE_WIDTH, PICTURE_HEIGHT, frame, &state};
    const int status = window_main(&self, argc, argv);
    if (status == EXIT_SUCCESS) {
        puts(game_summary(&state).text);
    }
    game_destroy(&state);
    return status;
}
