/* A horde frame: pack the enemies' structs, index them, shoot, push them apart and unpack. */
#include "catalogue.h"
#include "game.h"

enum { SHOTS = 200, SHOT_SPEED = 8, HEALTH = 3 };
static const float walking_speed = 0.05F;

typedef struct enemy {
    float x, y, radius;
    int32_t health;
} enemy;

typedef struct horde {
    enemy *enemies;
    volley_store *packed, *shots;
    volley_index *index;
    contact_list contacts;
    volley_impact impacts[SHOTS];
    float rim; /* of the crowd, which presses on the origin */
    uint64_t seed;
} horde;

static enemy spawn(horde *self, float distance) {
    const volley_rotation from = random_rotation(&self->seed);
    return (enemy){distance * from.cos, distance * from.sin,
                   random_between(&self->seed, 0.8F, 1.2F), HEALTH};
}

static void walk_and_pack(horde *self) {
    volley_store *packed = self->packed;
    for (size_t i = 0; i < packed->count; i++) {
        const enemy *walker = &self->enemies[i];
        const float step = walking_speed / sqrtf(walker->x * walker->x + walker->y * walker->y + 1);
        packed->x[i] = walker->x - step * walker->x;
        packed->y[i] = walker->y - step * walker->y;
        packed->radius[i] = walker->radius;
    }
}

/* Shots fly inward from outside the crowd, and start again when they land. */
static void fire(horde *self, size_t shot) {
    const volley_rotation from = random_rotation(&self->seed);
    const float distance = self->rim + random_between(&self->seed, 0, 4 * SHOT_SPEED);
    self->shots->x[shot] = distance * from.cos;
    self->shots->y[shot] = distance * from.sin;
    self->shots->move_x[shot] = -SHOT_SPEED * from.cos;
    self->shots->move_y[shot] = -SHOT_SPEED * from.sin;
    self->shots->radius[shot] = 0.25F;
}

static size_t land_shots(horde *self) {
    volley_store *shots = self->shots;
    size_t hits = 0;
    for (size_t i = 0; i < SHOTS; i++) {
        const uint32_t row = self->impacts[i].row;
        shots->x[i] += shots->move_x[i];
        shots->y[i] += shots->move_y[i];
        if (row != VOLLEY_NO_ROW && --self->enemies[row].health <= 0) {
            self->enemies[row] = spawn(self, self->rim);
        }
        const bool past = shots->x[i] * shots->move_x[i] + shots->y[i] * shots->move_y[i] > 0;
        if (row != VOLLEY_NO_ROW || past) {
            fire(self, i);
        }
        hits += row != VOLLEY_NO_ROW;
    }
    return hits;
}

static size_t play_frame(void *state) {
    horde *self = state;
    walk_and_pack(self);
    const volley_batch crowd = volley_store_batch(self->packed);
    const volley_batch shots = volley_store_batch(self->shots);
    require(volley_index_build(self->index, &crowd, NULL));
    require(volley_index_cast(self->index, &shots, 0, self->impacts));
    require(volley_index_pairs(self->index, NULL, self->contacts.pairs));
    const size_t pairs = push_listed(&self->contacts, self->packed, NULL, 0.4F);
    for (size_t i = 0; i < crowd.count; i++) {
        self->enemies[i].x = self->packed->x[i];
        self->enemies[i].y = self->packed->y[i];
    }
    return pairs + land_shots(self);
}

static void *create(arena *memory, size_t rows) {
    horde *self = arena_array(memory, 1, sizeof *self);
    self->enemies = arena_array(memory, rows, sizeof(enemy));
    self->packed = arena_store(memory, VOLLEY_CIRCLE, 0, rows);
    self->shots = arena_store(memory, VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, SHOTS);
    self->index = arena_index(memory);
    self->contacts = create_contact_list(memory);
    /* The enemies' own area fills the disc, so they start shoulder to shoulder. */
    self->rim = sqrtf((float)rows);
    for (size_t i = 0; i < rows; i++) {
        self->enemies[i] = spawn(self, self->rim * sqrtf(random_between(&self->seed, 0, 1)));
    }
    for (size_t i = 0; i < SHOTS; i++) {
        fire(self, i);
    }
    return self;
}

static uint64_t hash(const void *state) {
    const horde *self = state;
    const uint64_t crowd = hash_items(0, self->enemies, self->packed->count, sizeof(enemy));
    return hash_items(crowd, self->impacts, SHOTS, sizeof(volley_impact));
}

void horde_scene(trial *self) {
    static const game rules = {"enemies", create, play_frame, hash};
    play_game(self, &rules, (const size_t[]){10000, 0});
}
