/* Replays the platformer without a window: straight, then with rollbacks, which must end alike. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

enum { ROLLBACK_EVERY = 50, GUESSED_FRAMES = 20 };

/* As netcode does: runs ahead on a guess at the keys, which proves wrong, and goes back. */
static void guess_and_roll_back(game *state, unsigned guess) {
    const game saved = *state;
    for (int i = 0; i < GUESSED_FRAMES; i++) {
        platformer_step(state, guess);
    }
    state->play = saved.play;
    world_restore(&state->space, &saved.space.now);
}

static summary run(const char *path, bool rolls_back) {
    recording file = recording_open(path, "r");
    game *state = platformer_create();
    for (unsigned keys; recording_read(&file, &keys);) {
        if (rolls_back && state->play.frame % ROLLBACK_EVERY == ROLLBACK_EVERY / 2) {
            guess_and_roll_back(state, keys ^ (KEY_RIGHT | KEY_UP | KEY_FIRE));
        }
        platformer_step(state, keys);
    }
    const summary end = platformer_summary(state);
    platformer_destroy(state);
    recording_close(&file);
    return end;
}

static summary replay(const char *path) {
    const summary straight = run(path, false);
    const summary rolled_back = run(path, true);
    if (strcmp(straight.text, rolled_back.text) != 0) {
        fprintf(stderr, "rollbacks changed the run on %s:\n%s\n%s\n", volley_backend(),
                straight.text, rolled_back.text);
        exit(EXIT_FAILURE);
    }
    return straight;
}

int main(int argc, char **argv) { return replay_main("platformer", replay, argc, argv); }
