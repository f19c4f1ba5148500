/* Each backend's table of this folder's loops. */
#include "narrow/loops.h"

DEFINE_NARROW_TABLES(narrow_loops);
