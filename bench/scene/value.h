/* The value of a cell, read with the file's decimal mark and checked for its field. */
#ifndef SCENE_VALUE_H
#define SCENE_VALUE_H

#include "record.h"

#include <math.h>

#define LARGEST 0x1p30F

static inline bool is_beyond_limit(double number) { return fabsf((float)number) > LARGEST; }

typedef struct field_value {
    double unrounded;
    float number;
    uint32_t bits; /* for a field that holds_bits */
} field_value;

decimal_mark value_find_mark(const header *names);
/* What a field holds in a row that does not give it. */
field_value value_default(field which, const scene_options *options);
bool value_read(cell value, field which, decimal_mark decimal, field_value *out,
                scene_error *error);

#endif
