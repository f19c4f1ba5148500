/* One hash of every query's results, in their order, over the golden scene. */
#ifndef GOLDEN_H
#define GOLDEN_H

#include "golden_scene.h"

/* Fails unless all backends give the same hash. */
bool compute_golden_hash(golden_part part, uint64_t *hash);

#endif
