/* The frames of the example particles, on one thread. */
#include "catalogue.h"

#include "../examples/particles/sand.h"
#include "game.h"

static void destroy(void *sand) { sand_destroy(sand); }

static void *create(arena *memory) {
    sand_world *sand = arena_array(memory, 1, sizeof *sand);
    *sand = sand_create();
    return arena_own(memory, sand, destroy);
}

static void play_frame(void *sand) { sand_step(sand, NULL); }

static size_t count_grains(const void *sand) { return ((const sand_world *)sand)->grains->count; }

static size_t count_contacts(const void *sand) { return ((const sand_world *)sand)->contact_count; }

static bool same_sand(const void *sand, const void *other) {
    return sand_checksum(sand) == sand_checksum(other);
}

void particles_scene(trial *self) {
    play_example(self, &(example){"grains", 1500, create, play_frame, count_grains, count_contacts,
                                  same_sand});
}
