/* The loops that report separations and manifolds. */
#include "contacts/loops.h"
#include "contacts/loops/reported.h"
#include "geometry/manifold.h"

KERNEL void separate_rows(const batch_view *a, const batch_view *b, size_t count,
                          volley_separation *restrict out, volley_kind kind) {
    for (size_t row = 0; row < count; row += LANES) {
        bodies one, other;
        load_into(&one, at_row(a, row, 0), kind_or(kind, a->kind), kind == 0, true);
        load_into(&other, at_row(b, row, 0), kind_or(kind, b->kind), kind == 0, true);
        const body_pair pair = pair_bodies(&one, &other);
        const separation found = separate(&pair, kind == 0);
        write_separations(out + row, count - row, both(one.valid, other.valid), found.distance,
                          found.normal);
    }
}

static size_t specialisation_for(const pairing *pairs) {
    return specialisation_of(pairs->a->kind, pairs->b->kind, pairs->traits);
}

#define SEPARATE_PAIR(kind, same)                                                                  \
    case PAIR_##kind##_##same:                                                                     \
        separate_rows(pairs->a, pairs->b, pairs->count, out, VOLLEY_##kind);                       \
        break;
static OUT_OF_LINE void body_separations(const pairing *pairs, void *out) {
    switch (specialisation_for(pairs)) {
        EACH_SEPARATION_PAIR(SEPARATE_PAIR)
    default:
        separate_rows(pairs->a, pairs->b, pairs->count, out, 0);
    }
}

KERNEL void manifold_rows(const batch_view *a, const batch_view *b, size_t count,
                          volley_manifold *restrict out, volley_kind kind) {
    for (size_t row = 0; row < count; row += LANES) {
        bodies one, other;
        load_into(&one, at_row(a, row, 0), kind_or(kind, a->kind), kind == 0, true);
        load_into(&other, at_row(b, row, 0), kind_or(kind, b->kind), kind == 0, true);
        const body_pair pair = pair_bodies(&one, &other);
        const separation found = separate(&pair, kind == 0);
        const manifolds points = manifold_of(&pair, &found);
        write_manifolds(out + row, count - row, both(one.valid, other.valid), found.normal,
                        &points);
    }
}

#define MANIFOLD_PAIR(kind, same)                                                                  \
    case PAIR_##kind##_##same:                                                                     \
        manifold_rows(pairs->a, pairs->b, pairs->count, out, VOLLEY_##kind);                       \
        break;
static OUT_OF_LINE void body_manifolds(const pairing *pairs, void *out) {
    switch (specialisation_for(pairs)) {
        EACH_MANIFOLD_PAIR(MANIFOLD_PAIR)
    default:
        manifold_rows(pairs->a, pairs->b, pairs->count, out, 0);
    }
}

void OWN(separations)(const pairing *pairs, void *out) {
    (pairs_need_figures(pairs) ? NARROW(figure_separations) : body_separations)(pairs, out);
}

void OWN(manifolds)(const pairing *pairs, void *out) {
    (pairs_need_figures(pairs) ? NARROW(figure_manifolds) : body_manifolds)(pairs, out);
}
