/* A stack is rows that each lie over very many others, as at a spawn point. Their places then tell
 * little, and only the filter can keep their pairs few. So they are sorted by that first, which
 * gives leaves and nodes whose filters rule each other out. Rows in one place are also sorted by
 * their shapes, which brings copies together. */
#ifndef VOLLEY_INDEX_STACKS_H
#define VOLLEY_INDEX_STACKS_H

#include "index/sort.h"

enum { LEAST_STACK = 128 };

/* About how many others each of row_count rows within extent lies over, by the records of count of
 * them. It is 0 unless they are a stack and have a filter. */
size_t volley_stack_depth(const batch_view *rows, const record *records, size_t count, box extent,
                          size_t row_count);

/* Sorts a run within extent into classes, if it is a stack that has a few. Lists those that are
 * worth sorting further, and returns how many, or else SIZE_MAX. */
size_t volley_part_stack(const sorter *sorting, run whole, box extent, run *parts);

#endif
