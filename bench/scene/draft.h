/* A scene whose coordinates are still doubles, as the file gives them. */
#ifndef SCENE_DRAFT_H
#define SCENE_DRAFT_H

#include "bounds.h"

/* end is start, for a kind without ends. */
typedef struct placement {
    scene_point start, end;
} placement;

/* The scene's rows lack their x, y, end_x, end_y and corners until origin_round sets them. */
typedef struct draft {
    scene_file *scene;
    placement *placements; /* one for each row */
    scene_point *corners;
    uint32_t srid; /* the reference system that its outlines name, or 0 */
} draft;

/* These four return false if memory ran out. The caller releases the draft even then. */
bool draft_create(draft *out);
bool draft_add_row(draft *rows, scene_row row, placement where);
bool draft_add_corner(draft *rows, scene_point corner);
bool draft_add_ring(draft *rows, scene_ring ring);
/* Returns the scene, for the caller to destroy. */
scene_file *draft_release(draft *rows);

/* Of a run of corners, before their polygon is placed. */
bounds draft_corner_bounds(const draft *rows, uint32_t first, uint32_t count);

#endif
