/* Each backend's table of this folder's loops. */
#include "tracker/loops.h"

DEFINE_TABLES(tracker_loops);
