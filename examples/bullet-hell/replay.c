/* Replays the game without a window. */
#include "game.h"

static summary replay(const char *path) {
    recording file = recording_open(path, "r");
    game state = game_create();
    for (unsigned keys; recording_read(&file, &keys);) {
        game_steer(&state, keys);
        game_collide(&state);
        game_move(&state);
    }
    const summary end = game_summary(&state);
    game_destroy(&state);
    recording_close(&file);
    return end;
}

int main(int argc, char **argv) { return replay_main("bullet-hell", replay, argc, argv); }
