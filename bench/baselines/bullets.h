/* Bullets as a game keeps them, and the loop that it would write over them. */
#ifndef BENCH_BASELINES_BULLETS_H
#define BENCH_BASELINES_BULLETS_H

#include "volley.h"

enum { LARGEST_BULLET = 10 /* no part of one is further from its centre */ };

/* 48 bytes: a circle, or an ellipse or a box that points along its velocity. */
typedef struct bullet {
    float x, y, speed_x, speed_y;
    float radius, half_width, half_height;
    uint32_t kind;
    float age;
    uint32_t picture, colour, flags;
} bullet;

/* The bullets within a margin of the player, and those of them that touch it. */
typedef struct near_bullets {
    volley_rows grazing;
    size_t hits;
} near_bullets;

void loop_over_bullets(const bullet *bullets, size_t count, const volley_shape *player,
                       float margin, near_bullets *found);

#endif
