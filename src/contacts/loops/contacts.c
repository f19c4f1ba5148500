/* The loops that report separations and manifolds. */
#include "contacts/loops.h"
#include "contacts/loops/reported.h"
#include "geometry/manifold.h"

KERNEL void separate_rows(const batch_view *a, const batch_view *b, size_t count,
                          volley_separation *restrict out, volley_kind kind) {
    for (size_t row = 0; row < count; row += LANES) {
        const bodies one = load_bodies(at_row(a, row, 0), kind_or(kind, a->kind), kind == 0);
        const bodies other = load_bodies(at_row(b, row, 0), kind_or(kind, b->kind), kind == 0);
        const body_pair pair = pair_bodies(&one, &other);
        const separation found = separate(&pair, kind == 0);
        const mask valid = both(one.valid, other.valid);
        const vec2 normal = reported(valid, found.normal);
        const lanes fields[4] = {choose(valid, found.distance, splat(INFINITY)), normal.x, normal.y,
                                 zero()};
        /* The next entry covers each quad's last item, so the very last needs room to spare. */
        volley_separation last[LANES + 1];
        const bool is_last = row + LANES >= count;
        store_quads(is_last ? last : out + row, sizeof *out, fields);
        if (is_last) {
            memcpy(out + row, last, (count - row) * sizeof *out);
        }
    }
}

static size_t specialisation_for(const pairing *pairs) {
    return specialisation_of(pairs->a->kind, pairs->b->kind, pairs->traits);
}

#define SEPARATE_PAIR(kind, same)                                                                  \
    case PAIR_##kind##_##same:                                                                     \
        separate_rows(pairs->a, pairs->b, pairs->count, out, VOLLEY_##kind);                       \
        break;
void OWN(separations)(const pairing *pairs, void *out) {
    switch (specialisation_for(pairs)) {
        EACH_SEPARATION_PAIR(SEPARATE_PAIR)
    default:
        separate_rows(pairs->a, pairs->b, pairs->count, out, 0);
    }
}

KERNEL void store_contacts(volley_manifold *out, size_t place, mask present, contacts found) {
    const vec2 point = reported(present, found.point);
    const lanes fields[4] = {point.x, point.y, only_if(present, found.distance),
                             to_integers(only_if(present, found.feature))};
    store_quads((char *)out + offsetof(volley_manifold, points) + place * sizeof(volley_contact),
                sizeof *out, fields);
}

KERNEL void manifold_rows(const batch_view *a, const batch_view *b, size_t count,
                          volley_manifold *restrict out, volley_kind kind) {
    for (size_t row = 0; row < count; row += LANES) {
        const bodies one = load_bodies(at_row(a, row, 0), kind_or(kind, a->kind), kind == 0);
        const bodies other = load_bodies(at_row(b, row, 0), kind_or(kind, b->kind), kind == 0);
        const body_pair pair = pair_bodies(&one, &other);
        const separation found = separate(&pair, kind == 0);
        const manifolds points = manifold_of(&pair, &found);

        const mask valid = both(one.valid, other.valid), two = both(valid, points.has_second);
        const vec2 normal = reported(valid, found.normal);
        const lanes point_count = add(only_if(valid, splat(1)), only_if(two, splat(1)));
        const lanes head_fields[4] = {normal.x, normal.y, to_integers(point_count), zero()};
        volley_manifold last[LANES];
        const bool partial = row + LANES > count;
        volley_manifold *const to = partial ? last : out + row;
        store_quads(to, sizeof *to, head_fields);
        store_contacts(to, 0, valid, points.first);
        store_contacts(to, 1, two, points.second);
        if (partial) {
            memcpy(out + row, last, (count - row) * sizeof *out);
        }
    }
}

#define MANIFOLD_PAIR(kind, same)                                                                  \
    case PAIR_##kind##_##same:                                                                     \
        manifold_rows(pairs->a, pairs->b, pairs->count, out, VOLLEY_##kind);                       \
        break;
void OWN(manifolds)(const pairing *pairs, void *out) {
    switch (specialisation_for(pairs)) {
        EACH_MANIFOLD_PAIR(MANIFOLD_PAIR)
    default:
        manifold_rows(pairs->a, pairs->b, pairs->count, out, 0);
    }
}
