/* Adds the geometries of a scene's rows to an atlas. */
#ifndef SCENE_GEOMETRIES_H
#define SCENE_GEOMETRIES_H

#include "scene.h"

/* Row i has the numbers from starts[i] up to starts[i + 1]. */
typedef struct geometry_list {
    uint32_t *numbers;
    size_t *starts;
} geometry_list;

/* The caller releases out, after a failure too. */
bool geometries_add(volley_atlas *atlas, const scene_file *scene, geometry_list *out,
                    scene_error *error);
void geometries_release(geometry_list *list);

static inline bool geometries_are_solid(const geometry_list *list, size_t row) {
    return list->starts[row + 1] - list->starts[row] > 1;
}

#endif
