/* Tables that turn a byte of a hit mask into row numbers. */
#ifndef VOLLEY_BASE_BIT_TABLES_H
#define VOLLEY_BASE_BIT_TABLES_H

#include "base/bits.h"

/* The positions of a byte's set bits, ascending, then zeros. */
extern INTERNAL const uint8_t volley_bit_positions[256][9];
extern INTERNAL const uint8_t volley_bit_counts[256];

#endif
