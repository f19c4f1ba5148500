/* A scene whose coordinates are still doubles, as the file gives them. */
#include "draft.h"

#include "growth.h"

bool draft_create(draft *out) {
    *out = (draft){.scene = calloc(1, sizeof *out->scene)};
    return out->scene != NULL;
}

bool draft_add_row(draft *rows, scene_row row, placement where) {
    scene_file *scene = rows->scene;
    placement *placements = with_room(rows->placements, scene->count, sizeof where);
    if (placements == NULL) {
        return false;
    }
    rows->placements = placements;
    scene_row *grown = with_room(scene->rows, scene->count, sizeof row);
    if (grown == NULL) {
        return false;
    }
    scene->rows = grown;
    placements[scene->count] = where;
    grown[scene->count++] = row;
    return true;
}

bool draft_add_corner(draft *rows, scene_point corner) {
    scene_point *corners = with_room(rows->corners, rows->scene->corner_count, sizeof corner);
    if (corners == NULL) {
        return false;
    }
    rows->corners = corners;
    corners[rows->scene->corner_count++] = corner;
    return true;
}

bool draft_add_ring(draft *rows, scene_ring ring) {
    scene_file *scene = rows->scene;
    scene_ring *rings = with_room(scene->rings, scene->ring_count, sizeof ring);
    if (rings == NULL) {
        return false;
    }
    scene->rings = rings;
    rings[scene->ring_count++] = ring;
    return true;
}

scene_file *draft_release(draft *rows) {
    free(rows->placements);
    free(rows->corners);
    return rows->scene;
}

bounds draft_corner_bounds(const draft *rows, uint32_t first, uint32_t count) {
    bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        box = bounds_with(box, rows->corners[first + i]);
    }
    return box;
}
