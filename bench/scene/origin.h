/* Rounds a draft's coordinates to floats, from a nearby origin if they would lose their detail. */
#ifndef SCENE_ORIGIN_H
#define SCENE_ORIGIN_H

#include "draft.h"

/* Completes the draft's scene, which has one row or more. False if memory ran out. */
bool origin_round(draft *rows, const scene_options *options);

#endif
