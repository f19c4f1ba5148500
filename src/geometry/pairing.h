/* The general path, which serves any two kinds. Its users rule rows out by their bounds, gather the
 * rest into a pairing, and hand that to one of a few loops that read the kinds at run time. */
#ifndef VOLLEY_GEOMETRY_PAIRING_H
#define VOLLEY_GEOMETRY_PAIRING_H

#include "base/backend.h"
#include "shapes/kinds.h"

/* count pairs in resolved views. Pair i is row b_first + i of b, with shape if that is not NULL,
 * and else with row i of a. traits are those of both sides. */
typedef struct pairing {
    const volley_shape *shape;
    const batch_view *a, *b;
    size_t b_first, count;
    unsigned traits, options;
} pairing;

static inline pairing pair_rowwise(const batch_view *a, const batch_view *b, unsigned traits,
                                   size_t count) {
    return (pairing){NULL, a, b, 0, count, traits, 0};
}

static inline pairing pair_with_shape(const volley_shape *shape, const batch_view *batch,
                                      unsigned traits, size_t first, size_t count) {
    return (pairing){shape, NULL, batch, first, count, traits, 0};
}

/* Bodies only bound some kinds, whose pairs go by figures instead (geometry/figure.h). */
static inline bool need_figures(volley_kind a, volley_kind b) {
    return facts_of(a).family != ROUNDED_BOXES || facts_of(b).family != ROUNDED_BOXES;
}

static inline volley_kind first_kind(const pairing *pairs) {
    return pairs->shape != NULL ? pairs->shape->kind : pairs->a->kind;
}

static inline bool pairs_need_figures(const pairing *pairs) {
    return need_figures(first_kind(pairs), pairs->b->kind);
}

/* Sets a bit for each pair that is valid and hits. */
typedef void test_loop(const pairing *pairs, uint64_t *bits);
test_loop OWN(test_pairs), NARROW(test_figures);

typedef struct loaded_pairs {
    bodies a, b;
    mask eligible; /* both are valid, and pass the filter */
} loaded_pairs;

/* The pairs from number on. A shape is loaded only for number 0, and then kept. */
void OWN(load_pairs)(const pairing *pairs, size_t number, loaded_pairs *loaded);

#endif
