/* Each backend's table of this folder's loops. */
#include "tracker/loops.h"

DEFINE_NARROW_TABLES(tracker_loops);
