/* The game's state and rules. The same keys give the same bits, so keys are all a replay needs. */
#ifndef GAME_H
#define GAME_H

#include "../common/replay.h"

#include <volley.h>

enum { FIELD = 800, BOSS_X = 400, BOSS_Y = 300, ARMS = 6, FAN = 14, DRONES = 12 };
enum { LASER_LINKS = 64, GRAZE_MARGIN = 20, MAX_MISSILES = 64, MAX_BULLETS = 1 << 16 };
/* A bullet's id is arm * FAN + its place in the arm's fan, or PETAL, plus GRAZED once it is. */
enum { PETAL = ARMS * FAN, GRAZED = 256 };

typedef struct score {
    uint32_t grazes, laser_grazes, bullet_hits, laser_hits, kills, missile_kills, fired, culled,
        cleared;
} score;

typedef struct game {
    uint32_t frame, safe_until;
    volley_shape player;
    volley_shape drones[DRONES];
    uint32_t drone_returns[DRONES]; /* the frame from which each is alive */
    float laser_x[LASER_LINKS + 1], laser_y[LASER_LINKS + 1], laser_radius[LASER_LINKS + 1];
    volley_store *bullets, *shots, *missiles;
    volley_index *drone_index;
    score score;
} game;

game game_create(void);
void game_destroy(game *state);

/* A frame is these three in order. Motion runs forward from x, y, so collide before moving. */
void game_steer(game *state, unsigned keys);
void game_collide(game *state);
void game_move(game *state);

/* One line: the score, and a checksum of everything that moves. */
summary game_summary(const game *state);

#endif
