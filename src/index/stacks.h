/* A stack is rows that each lie over very many others, as at a spawn point. Their places then tell
 * little, and only the filter can keep their pairs few. So they are sorted by that first, which
 * gives leaves and nodes whose filters rule each other out. */
#ifndef VOLLEY_INDEX_STACKS_H
#define VOLLEY_INDEX_STACKS_H

#include "index/sort.h"

/* Whether row_count rows within extent are one, by the records of count of them. */
bool volley_is_stack(const batch_view *rows, const record *records, size_t count, box extent,
                     size_t row_count);

/* Moves the records that share a common filter ahead of the others, in order, and gives the two
 * runs. Returns false, and changes nothing, unless both would be worth sorting. */
bool volley_part_stack(const sorter *sorting, run whole, run parts[2]);

#endif
