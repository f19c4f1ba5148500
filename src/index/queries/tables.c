/* Each backend's table of this folder's loops. */
#include "index/queries/loops.h"

DEFINE_NARROW_TABLES(query_loops);
