/* The level: a map of tiles, and the bodies that are made from it. */
#ifndef LEVEL_H
#define LEVEL_H

#include "world.h"

enum { MAP_WIDTH = 36, MAP_HEIGHT = 17 };
#define PERSON_RADIUS 0.35F /* a person is a capsule twice as tall as wide */
#define COIN_RADIUS 0.3F
#define BALLOON_HALF_WIDTH 0.4F
#define BALLOON_HALF_HEIGHT 0.5F

/* The tile whose lower left corner is x, y. */
char level_tile(int x, int y);
/* Fills an empty world. The last two bodies are the guard and the player. */
void level_build(world *space);
/* It stays put, and so goes first. Every other body gets a new row. */
void level_spawn_coin(world *space, vector at);

#endif
