/* Paints the game into pixels. */
#ifndef DRAW_H
#define DRAW_H

#include "../common/paint.h"
#include "game.h"

enum { PANEL = 64, PICTURE_WIDTH = FIELD, PICTURE_HEIGHT = FIELD + PANEL };

void draw_game(picture *out, const game *state, double collision_microseconds);

#endif
