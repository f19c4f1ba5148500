/* A world that Box2D 3 simulates, and its own time for it. */
#ifndef BENCH_BASELINES_WORLD_H
#define BENCH_BASELINES_WORLD_H

#include "engine/trial.h"
#include "tracker/world.h"

typedef struct simulation simulation;

/* Only in a level may bodies sleep. */
simulation *box2d3_simulate(arena *memory, body_world *world);
/* Gives the world's rows the transforms that Box2D's next step will collide. */
void box2d3_advance(void *input);
/* It takes that step. Its time is that of the pairs, collide and refit stages in Box2D's profile,
 * or in a level that of the whole step. */
contender box2d3_stepper(simulation *self);
/* Whether the tracker's pairs touch in Box2D. It keeps a contact as it was until the bodies have
 * moved some way, so a few shallow ones may not. */
bool box2d3_world_has(const simulation *self, const volley_tracker *tracker);
/* Of the contacts that those steps visited, the share whose manifolds it reused. */
double box2d3_recycled_share(const simulation *self);

#endif
