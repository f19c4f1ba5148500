/* The game's state and rules. The same keys give the same bits, so keys are all a replay needs. */
#ifndef GAME_H
#define GAME_H

#include "../common/replay.h"

#include <volley.h>

enum { FIELD = 800, BOSS_X = 400, BOSS_Y = 300, ARMS = 6, FAN = 14, DRONES = 12 };
enum { GRAZE_MARGIN = 20, MAX_MISSILES = 64, MAX_BULLETS = 1 << 16 };
/* A bullet's look is arm * FAN + its place in the arm's fan, or one of these. */
enum { PETAL = ARMS * FAN, KNIFE };

/* The game's own struct, which volley reads where it lies. */
typedef struct bullet {
    float x, y, speed_x, speed_y;
    float radius, half_length, half_width;
    uint32_t kind; /* a volley_kind: a circle, an ellipse or an OBB */
    float curve;   /* degrees a frame, while it is young */
    uint32_t age, look, grazed;
} bullet;

typedef struct score {
    uint32_t grazes, laser_grazes, bullet_hits, laser_hits, kills, missile_kills, fired, culled,
        cleared;
} score;

typedef struct game {
    uint32_t frame, safe_until;
    volley_shape player;
    volley_shape drones[DRONES];
    uint32_t drone_returns[DRONES]; /* the frame from which each is alive */
    volley_shape laser;             /* switched off while it only warns */
    bullet *bullets;
    size_t bullet_count;
    volley_store *shots, *missiles;
    volley_index *drone_index;
    score score;
} game;

game game_create(void);
void game_destroy(game *state);

/* Good until bullets come or go. */
volley_batch game_bullets(const game *state);

/* A frame is these three in order. Motion runs forward from x, y, so collide before moving. */
void game_steer(game *state, unsigned keys);
void game_collide(game *state);
void game_move(game *state);

/* One line: the score, and a checksum of everything that moves. */
summary game_summary(const game *state);

#endif
