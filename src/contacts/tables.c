/* Each backend's table of this folder's loops. */
#include "contacts/loops.h"

DEFINE_TABLES(contact_loops);
