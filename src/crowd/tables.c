/* Each backend's table of this folder's loops. */
#include "crowd/loops.h"

DEFINE_NARROW_TABLES(crowd_loops);
