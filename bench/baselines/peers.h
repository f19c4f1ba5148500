/* The names of the plain loop and the other libraries, and the versions that this build has. */
#ifndef BENCH_BASELINES_PEERS_H
#define BENCH_BASELINES_PEERS_H

#include <stddef.h>

#define PER_PAIR_LOOP "per-pair loop"
#define CHIPMUNK "Chipmunk"
#define BOX2D "Box2D"
#define BOX2D3 "Box2D 3"
#define NANOFLANN "nanoflann"
#define EMBREE "Embree"

typedef struct peer {
    const char *name;  /* of its contenders */
    const char *title; /* the library and its version */
} peer;

/* Past the last one, the name is NULL. */
peer peer_at(size_t index);
/* The library and its version for a peer's name; any other name as it is. */
const char *title_of(const char *name);

const char *box2d3_title(void);

#endif
