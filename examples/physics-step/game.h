/* The platformer's state and rules. The same keys give the same bits. */
#ifndef GAME_H
#define GAME_H

#include "../common/replay.h"
#include "level.h"

enum { SIGHT_RAYS = 48, RELOAD_FRAMES = 20 };

typedef struct score {
    uint32_t coins, dives, surfacings, popped, most_pierced;
    uint32_t slope_frames, lift_frames, seen_frames, sunk_frames;
} score;

/* What the rules remember. With the world's scene, it is a saved game. */
typedef struct progress {
    uint32_t frame, reload;
    float facing; /* 1 or -1 */
    bool is_seen, is_standing;
    vector velocity; /* kept from the solver, where it would drive crates through walls */
    vector shot_start, shot_end, sight_ends[SIGHT_RAYS];
    score score;
    uint64_t checksum; /* of every frame so far */
} progress;

typedef struct game {
    world space;
    progress play;
} game;

game *platformer_create(void);
void platformer_destroy(game *state);
void platformer_step(game *state, unsigned keys);
summary platformer_summary(const game *state);

static inline size_t player_row(const scene *now) { return now->body_count - 1; }
static inline size_t guard_row(const scene *now) { return now->body_count - 2; }

#endif
