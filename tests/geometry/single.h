/* The library's answers for one pair of shapes. A refused call stops the program. */
#ifndef SINGLE_H
#define SINGLE_H

#include "trial.h"

volley_separation separation_of(const volley_shape *a, const volley_shape *b);
volley_manifold manifold_of(const volley_shape *a, const volley_shape *b);
volley_impact impact_of(const volley_shape *a, const volley_shape *b);
/* For these two, a must be valid. */
volley_impact cast_at(const volley_shape *a, const volley_shape *b, unsigned options);
volley_neighbor neighbor_of(const volley_shape *a, const volley_shape *b, float max_distance);

volley_impact no_impact(void);
volley_neighbor no_neighbor(void);

/* Whether status names one of the invalid shape's faults. */
bool names_a_fault(volley_status status, const volley_shape *shape);

/* Opens a property of one pair: names the trial's first rows a and b. */
#define TAKE_PAIR(input)                                                                           \
    ASSUME((input)->a.count > 0 && (input)->b.count > 0);                                          \
    const volley_shape *const a = (input)->a.rows;                                                 \
    const volley_shape *const b = (input)->b.rows

#endif
