/* The loops that a backend provides for turning angles into rotations. */
#ifndef VOLLEY_ROTATION_LOOPS_H
#define VOLLEY_ROTATION_LOOPS_H

#include "base/backend.h"

/* What a bad angle gives. The NaN that arithmetic makes has other bits on x86 than on ARM. */
enum { NAN_BITS = 0x7fc00000 };

/* These read and write exactly count floats. */
typedef void rotation_loop(size_t count, const float *angles, float *cos, float *sin);
typedef struct rotation_loops {
    rotation_loop *degrees, *radians;
} rotation_loops;

extern INTERNAL const rotation_loops *const volley_rotation_loops[];
/* One angle needs one lane. */
extern INTERNAL const rotation_loops volley_scalar_rotation_loops;

#endif
