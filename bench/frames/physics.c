/* The frames of the example physics-step, whose player runs right. */
#include "catalogue.h"

#include "../examples/physics-step/game.h"
#include "game.h"

typedef struct counted_game {
    game *state;
    size_t contacts;
} counted_game;

static void destroy(void *state) { platformer_destroy(state); }

static void *create(arena *memory) {
    counted_game *own = arena_array(memory, 1, sizeof *own);
    own->state = arena_own(memory, platformer_create(), destroy);
    return own;
}

static void play_frame(void *state) {
    counted_game *own = state;
    platformer_step(own->state, KEY_RIGHT);
    own->contacts += own->state->space.now.contact_count;
}

static const game *game_of(const void *state) { return ((const counted_game *)state)->state; }

static size_t count_bodies(const void *state) { return game_of(state)->space.now.body_count; }

static size_t count_contacts(const void *state) { return ((const counted_game *)state)->contacts; }

static bool same_game(const void *state, const void *other) {
    return game_of(state)->play.checksum == game_of(other)->play.checksum;
}

void physics_scene(trial *self) {
    play_example(self, &(example){"bodies", 60, create, play_frame, count_bodies, count_contacts,
                                  same_game});
}
