/* Each backend's table of this folder's loops. */
#include "index/loops.h"

DEFINE_NARROW_TABLES(index_loops);
