/* Makes a collider of one row's cells. */
#ifndef SCENE_SHAPE_H
#define SCENE_SHAPE_H

#include "value.h"

/* Appends it to scene. */
bool shape_add(const record *row, const header *names, scene_file *scene, scene_error *error);

#endif
