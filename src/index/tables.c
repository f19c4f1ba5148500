/* Each backend's table of this folder's loops. */
#include "index/loops.h"

DEFINE_TABLES(index_loops);
