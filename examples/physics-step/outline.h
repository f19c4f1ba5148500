/* Turns a map's solid tiles into closed outlines, with no seams between tiles. */
#ifndef OUTLINE_H
#define OUTLINE_H

#include "level.h"

/* A side leads from a corner of the grid to one of the eight around it. */
enum { DIRECTIONS = 8, MAX_OUTLINE = MAX_BODIES };

typedef struct outlines {
    bool has_side[MAP_HEIGHT + 1][MAP_WIDTH + 1][DIRECTIONS];
} outlines;

/* '#' is a block, '<' and '>' are slopes, and any other tile is empty. */
void outlines_add_tile(outlines *map, int x, int y, char tile);
/* Takes one outline out, with the solid on its left. Returns its corners' count, 0 for no more. */
size_t outlines_take(outlines *map, float points[2 * MAX_OUTLINE]);

#endif
