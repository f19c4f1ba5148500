/* Paints the platformer into pixels. */
#ifndef DRAW_H
#define DRAW_H

#include "../common/paint.h"
#include "game.h"

enum { TILE = 28, PICTURE_WIDTH = MAP_WIDTH * TILE, PICTURE_HEIGHT = MAP_HEIGHT * TILE };

void draw_game(picture *out, const game *state);

#endif
