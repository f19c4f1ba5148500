/* Finds the columns beside outlines that may either place them or only describe them. */
#ifndef SCENE_AMBIGUITY_H
#define SCENE_AMBIGUITY_H

#include "draft.h"
#include "header.h"

/* False, with the cause and the ways past it, if the draft's polygons have such a column. */
bool ambiguity_check(const header *names, const draft *rows, scene_error *error);

#endif
