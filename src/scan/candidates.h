/* What happens to the rows that pass a scan's prefilter, short of the exact test. */
#ifndef VOLLEY_SCAN_CANDIDATES_H
#define VOLLEY_SCAN_CANDIDATES_H

#include "scan/loops.h"

/* Takes the rows of as many whole words as fit, and may spoil the rest of the room. No word may be
 * empty, and the room is at least a word. */
size_t volley_list_candidates(word_list *words, uint32_t *rows, size_t room);

/* Moves the rows whose bit is set to the front. */
void volley_keep_candidates(uint32_t *rows, size_t count, const uint64_t *bits);

/* For rows that passed an exact prefilter for a shape that is safely in range: tells from their
 * sizes alone that all are valid. False means only that they need a full check. */
bool volley_surely_valid(const batch_view *batch, const uint32_t *rows, size_t count);

#endif
