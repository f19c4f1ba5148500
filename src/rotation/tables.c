/* Each backend's table of this folder's loops. */
#include "rotation/loops.h"

DEFINE_TABLES(rotation_loops);
