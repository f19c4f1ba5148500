/* Makes a collider of one row's cells. */
#ifndef SCENE_SHAPE_H
#define SCENE_SHAPE_H

#include "draft.h"
#include "value.h"

/* Appends it to rows, unless its outline is EMPTY. */
bool shape_add(const record *row, const header *names, draft *rows, scene_error *error);

#endif
