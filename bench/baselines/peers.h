/* The names of the plain loop and the other libraries, and the versions that this build has. */
#ifndef BENCH_BASELINES_PEERS_H
#define BENCH_BASELINES_PEERS_H

#include "engine/arena.h"

#define PER_PAIR_LOOP "per-pair loop"
#define BOX2D "Box2D"
#define BOX2D3 "Box2D 3"
#define BOX2D3_TUNED BOX2D3 " tuned"
#define PICO_TREE "pico_tree"
#define NANOFLANN "nanoflann"
#define EMBREE "Embree"

typedef struct peer {
    const char *name;  /* of its contenders */
    const char *title; /* the library and its version */
} peer;

/* Past the last one, the name is NULL. */
peer peer_at(size_t index);
/* The name of a contender, with the version of any peer that it starts with. */
const char *title_of(arena *memory, const char *name);

const char *box2d3_title(void);

#endif
