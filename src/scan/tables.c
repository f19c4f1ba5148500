/* Each backend's table of this folder's loops. */
#include "scan/loops.h"

DEFINE_TABLES(scan_loops);
