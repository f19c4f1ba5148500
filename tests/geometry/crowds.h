/* What the checks of crowds share. */
#ifndef CROWDS_H
#define CROWDS_H

#include <volley.h>

enum { ALL_OF_A_CROWD = VOLLEY_WITH_PAIRS | VOLLEY_WITH_SEPARATIONS | VOLLEY_WITH_NEIGHBORS };

#endif
