/* Numbers as spreadsheets write them, with either decimal mark. */
#ifndef SCENE_NUMBER_H
#define SCENE_NUMBER_H

#include "text.h"

#include <stdint.h>

static inline char number_other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/* Whether text is a number when mark is the decimal mark. The other mark, a space or an apostrophe
 * may then part its thousands. value, which may be NULL, is infinite on overflow. */
bool number_read(span text, char mark, double *value);
/* Whether text is a whole number of 32 bits: decimal, or hexadecimal after 0x. As in C, -1 is every
 * bit. */
bool number_read_bits(span text, char mark, uint32_t *bits);

#endif
