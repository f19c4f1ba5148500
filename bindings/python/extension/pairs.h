/* Hands a list of pairs to Python. */
#ifndef VOLLEY2D_PAIRS_H
#define VOLLEY2D_PAIRS_H

#include "owner.h"

/* The module calls this once. */
bool make_pair_list_type(void);
/* A buffer that owns what volley_pairs_grow allocated. The list must still be released. */
PyObject *take_pairs(volley_pairs *pairs);

#endif
