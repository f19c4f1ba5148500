/* Says what was read from a file and what was not, so that no column passes unseen. */
#ifndef SCENE_DESCRIBE_H
#define SCENE_DESCRIBE_H

#include "header.h"

/* Sets the scene's description, ignored_columns and warnings. */
bool describe_scene(const header *names, scene_file *scene, scene_error *error);

#endif
