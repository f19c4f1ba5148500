/* The level: a map of tiles, and the bodies that are made from it. */
#ifndef LEVEL_H
#define LEVEL_H

#include "world.h"

enum { MAP_WIDTH = 36, MAP_HEIGHT = 17 };

/* Fills an empty world. The last two bodies are the guard and the player. */
void level_build(world *space);
/* It stays put, and so goes first. Every other body gets a new row. */
void level_spawn_coin(world *space, vector at);

#endif
