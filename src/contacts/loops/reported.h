/* Writes a vector of answers as users get them. count is the entries that out has left. */
#ifndef VOLLEY_CONTACTS_LOOPS_REPORTED_H
#define VOLLEY_CONTACTS_LOOPS_REPORTED_H

#include "geometry/manifold.h"

/* Zero where there is none, and never -0. */
KERNEL vec2 reported(mask present, vec2 value) {
    return (vec2){only_if(present, add(value.x, zero())), only_if(present, add(value.y, zero()))};
}

KERNEL void write_separations(volley_separation *out, size_t count, mask valid, lanes distance,
                              vec2 normal) {
    normal = reported(valid, normal);
    const lanes fields[4] = {choose(valid, distance, splat(INFINITY)), normal.x, normal.y, zero()};
    /* The next entry covers each quad's last item, so the very last needs room to spare. */
    volley_separation last[LANES + 1];
    store_quads(count <= LANES ? last : out, sizeof *out, fields);
    if (count <= LANES) {
        memcpy(out, last, count * sizeof *out);
    }
}

KERNEL void contact_fields(mask present, contacts found, lanes fields[4]) {
    const vec2 point = reported(present, found.point);
    fields[0] = point.x;
    fields[1] = point.y;
    fields[2] = only_if(present, found.distance);
    fields[3] = to_integers(only_if(present, found.feature));
}

/* A manifold is written as three quads, in order, since the second covers the end of the first. */
typedef struct manifold_quads {
    lanes fields[3][4];
} manifold_quads;

KERNEL size_t quad_offset(size_t quad) {
    return quad == 0 ? 0 : offsetof(volley_manifold, points) + (quad - 1) * sizeof(volley_contact);
}

KERNEL manifold_quads quads_of_manifolds(mask valid, vec2 normal, const manifolds *points) {
    const mask two = both(valid, points->has_second);
    normal = reported(valid, normal);
    const lanes point_count = add(only_if(valid, splat(1)), only_if(two, splat(1)));
    manifold_quads own = {{{normal.x, normal.y, to_integers(point_count), zero()}}};
    contact_fields(valid, points->first, own.fields[1]);
    contact_fields(two, points->second, own.fields[2]);
    return own;
}

KERNEL void write_manifolds(volley_manifold *out, size_t count, mask valid, vec2 normal,
                            const manifolds *points) {
    const manifold_quads quads = quads_of_manifolds(valid, normal, points);
    volley_manifold last[LANES];
    char *const to = (char *)(count < LANES ? last : out);
    UNROLLED for (size_t quad = 0; quad < 3; quad++) {
        store_quads(to + quad_offset(quad), sizeof *out, quads.fields[quad]);
    }
    if (count < LANES) {
        memcpy(out, last, count * sizeof *out);
    }
}

KERNEL findings as_options_leave(findings all, unsigned options) {
    if (options & VOLLEY_SKIP_INSIDE) {
        all.present = but_not(all.present, equal(all.value, zero()));
    }
    return all;
}

/* The normal points from a to b, and is reported out of b. */
static inline void write_findings(const findings *all, size_t count, volley_impact *found) {
    const vec2 point = reported(all->present, all->point);
    const vec2 outward = reported(all->present, vec2_negate(all->normal));
    const lanes value = choose(all->present, all->value, splat(INFINITY));
    const lanes row = choose(less(value, splat(INFINITY)), zero(), splat_integer(VOLLEY_NO_ROW));
    volley_impact last[LANES];
    volley_impact *const to = count < LANES ? last : found;
    store_quads(to, sizeof *to, (const lanes[]){row, value, point.x, point.y});
    store_quads((char *)to + offsetof(volley_impact, x), sizeof *to,
                (const lanes[]){point.x, point.y, outward.x, outward.y});
    for (size_t i = 0; count < LANES && i < count; i++) {
        found[i] = last[i];
    }
}

#endif
