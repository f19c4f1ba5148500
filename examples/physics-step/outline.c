/* Turns a map's solid tiles into closed outlines, with no seams between tiles. */
#include "outline.h"
#include "../common/must.h"

/* Directions count eighths of a turn from the x axis. */
static const int step_x[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int step_y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

void outlines_add_tile(outlines *map, int x, int y, char tile) {
    /* The directions of a walk around the tile from its lower left corner. */
    const char *walk = tile == '#' ? "0246" : tile == '<' ? "025" : tile == '>' ? "036" : "";
    for (; *walk != '\0'; walk++) {
        const int way = *walk - '0';
        bool *side = &map->has_side[y][x][way];
        x += step_x[way];
        y += step_y[way];
        /* Two tiles walk the side that they share in opposite directions, and it cancels. */
        bool *opposite = &map->has_side[y][x][(way + DIRECTIONS / 2) % DIRECTIONS];
        *side = !*opposite;
        *opposite = false;
    }
}

/* The side that turns furthest left, which keeps tiles that only share a corner apart; or -1. */
static int next_side(const bool *sides, int way) {
    for (int turn = 3; turn > -5; turn--) {
        const int next = (way + turn + DIRECTIONS) % DIRECTIONS;
        if (sides[next]) {
            return next;
        }
    }
    return -1;
}

size_t outlines_take(outlines *map, float points[2 * MAX_OUTLINE]) {
    size_t count = 0;
    /* The first point of the grid that has a side is a corner of its outline. */
    for (int start = 0; count == 0 && start < (MAP_WIDTH + 1) * (MAP_HEIGHT + 1); start++) {
        int x = start % (MAP_WIDTH + 1);
        int y = start / (MAP_WIDTH + 1);
        for (int way = -1, next; (next = next_side(map->has_side[y][x], way)) >= 0; way = next) {
            if (next != way) {
                MUST(count < MAX_OUTLINE ? VOLLEY_OK : VOLLEY_TOO_MANY);
                points[2 * count] = (float)x;
                points[2 * count++ + 1] = (float)y;
            }
            map->has_side[y][x][next] = false;
            x += step_x[next];
            y += step_y[next];
        }
    }
    return count;
}
