/* Rows that are copies of each other tie in every search, and the lowest win. The sort keeps them
 * together and in order, so a search for k rows can pass over all but the first few of a heap.
 *
 * A node's copies tell, for each child, how many leaves of the same copies come before every one of
 * its leaves. They are set only where the leaves say that they have copies. */
#ifndef VOLLEY_INDEX_COPIES_H
#define VOLLEY_INDEX_COPIES_H

#include "index/index.h"

/* For a block that has just been filled: marks the leaves that hold nothing but copies. */
void volley_mark_copies(volley_index *index, size_t block, size_t leaf_count);

/* Turns the marks into counts, once the tree stands. */
void volley_count_copies(volley_index *index);

#endif
