/* Decides which of the optional columns hold what their names mean. */
#ifndef SCENE_OPTIONAL_H
#define SCENE_OPTIONAL_H

#include "value.h"

/* Ignores the others, each with a warning, and sets the header's doubt if that loses right
 * cells. Boxes whose cos and sin are kept become turned boxes, and capsules whose end_radius is
 * kept become tapers. */
void optional_check(header *names);

#endif
