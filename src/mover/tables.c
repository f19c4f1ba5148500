/* Each backend's loops for the mover. */
#include "mover/loops.h"

DEFINE_NARROW_TABLES(mover_loops);
