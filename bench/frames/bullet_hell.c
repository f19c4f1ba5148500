/* The frames of the example bullet-hell, whose player stands and fires. */
#include "catalogue.h"

#include "../examples/bullet-hell/game.h"
#include "game.h"

#include <string.h>

static void destroy(void *state) { game_destroy(state); }

static void *create(arena *memory) {
    game *state = arena_array(memory, 1, sizeof *state);
    *state = game_create();
    return arena_own(memory, state, destroy);
}

static void play_frame(void *state) {
    game_steer(state, KEY_FIRE);
    game_collide(state);
    game_move(state);
}

static size_t count_bullets(const void *state) { return ((const game *)state)->bullet_count; }

static size_t count_grazes(const void *state) { return ((const game *)state)->score.grazes; }

static bool same_game(const void *state, const void *other) {
    return strcmp(game_summary(state).text, game_summary(other).text) == 0;
}

void bullet_hell_scene(trial *self) {
    play_example(self, &(example){"bullets", 600, create, play_frame, count_bullets, count_grazes,
                                  same_game});
}
