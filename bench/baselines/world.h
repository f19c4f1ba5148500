/* Box2D 3's own collision stage, in a world that holds a pile. */
#ifndef BENCH_BASELINES_WORLD_H
#define BENCH_BASELINES_WORLD_H

#include "engine/trial.h"
#include "tracker/pile.h"

/* Its time is that of finding pairs and colliding them, as Box2D's profile has it. */
contender box2d3_world(arena *memory, const pile *bodies);
/* Whether the tracker's pairs touch in Box2D. It keeps a contact as it was until the bodies have
 * moved some way, so a few shallow ones may not. */
bool box2d3_world_has(const void *state, const volley_tracker *tracker);

#endif
