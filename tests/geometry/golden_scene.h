/* The golden hash's input: the same bits however, and for whatever machine, it is compiled. */
#ifndef GOLDEN_SCENE_H
#define GOLDEN_SCENE_H

#include "trial.h"

/* Each part has a hash of its own, so that a change to one kind shows that the others stayed. */
typedef enum golden_part { ROUNDED_BOXES, OTHER_SHAPES, GOLDEN_PARTS } golden_part;

/* These start a new shared atlas where they need one, so use one trial at a time. */

/* One small trial for each ordered pair of kinds under each of six sets of options. */
size_t golden_trial_count(golden_part part);
trial golden_trial(golden_part part, size_t number);

/* Rows enough to split an index's build among workers, and some of another kind among them. */
trial golden_crowd(golden_part part);

/* Makes solids and their transforms, and hashes their measures, turning sweeps and movers among
 * them, on the backend in use. */
uint64_t hash_golden_level(void);

/* A whole number of 1024ths, which is exact in a float. */
float golden_number(int low, int high, dice *random);

#endif
