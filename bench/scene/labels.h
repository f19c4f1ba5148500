/* Tells columns of kinds and of outlines from mere labels, which may even be such as "box". */
#ifndef SCENE_LABELS_H
#define SCENE_LABELS_H

#include "header.h"

/* Reads the rows with their column kind, or else without it, unless that would change a row whose
 * kind is right. Leaves names as they were used. The caller destroys the scene. NULL on failure. */
scene_file *read_with_or_without_kinds(header *names, scene_error *error);

#endif
