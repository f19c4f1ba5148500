/* Writes a vector of answers as users get them, into as many entries as there are lanes. */
#ifndef VOLLEY_NARROW_REPORT_H
#define VOLLEY_NARROW_REPORT_H

#include "narrow/pair.h"

/* Zero where there is none, and never -0. */
KERNEL vec2 reported(mask present, vec2 value) {
    return (vec2){only_if(present, add(value.x, zero())), only_if(present, add(value.y, zero()))};
}

/* The next entry covers each quad's last item, so this needs one entry more. */
KERNEL void write_separations(const answer *found, volley_separation *out) {
    const vec2 normal = reported(found->present, found->normal);
    const lanes distance = choose(found->present, add(found->value, zero()), splat(INFINITY));
    store_quads(out, sizeof *out, (const lanes[]){distance, normal.x, normal.y, zero()});
}

/* The first point covers the end of the quad before it. */
KERNEL void write_points(mask present, const contact_point *found, void *const to[LANES],
                         size_t number) {
    const vec2 point = reported(present, found->point);
    scatter_quads(to, offsetof(volley_manifold, points) + number * sizeof(volley_contact),
                  (const lanes[]){point.x, point.y, only_if(present, add(found->distance, zero())),
                                  only_if(present, to_integers(found->feature))});
}

/* Each lane has an address of its own. */
KERNEL void scatter_manifolds(const answer *found, void *const to[LANES]) {
    const mask two = both(found->present, found->has_second);
    const vec2 normal = reported(found->present, found->normal);
    const lanes count = only_if(found->present, choose(two, splat_integer(2), splat_integer(1)));
    scatter_quads(to, 0, (const lanes[]){normal.x, normal.y, count, zero()});
    write_points(found->present, &found->first, to, 0);
    if (any(two)) {
        write_points(two, &found->second, to, 1);
    } else {
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            write_four_items(&((volley_manifold *)to[i])->points[1], 0, 0, 0, 0);
        }
    }
}

KERNEL void write_manifolds(const answer *found, volley_manifold *out) {
    void *to[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) { to[i] = out + i; }
    scatter_manifolds(found, to);
}

/* Neighbours too. The normal is reported out of b. */
KERNEL void write_impacts(const answer *found, lanes rows, volley_impact *out) {
    const vec2 point = reported(found->present, found->point);
    const vec2 outward = reported(found->present, vec2_negate(found->normal));
    const lanes value = choose(found->present, add(found->value, zero()), splat(INFINITY));
    const lanes row = choose(found->present, rows, splat_integer(VOLLEY_NO_ROW));
    store_quads(out, sizeof *out, (const lanes[]){row, value, point.x, point.y});
    store_quads(&out->x, sizeof *out, (const lanes[]){point.x, point.y, outward.x, outward.y});
}

KERNEL lanes keys_of(const answer *found) {
    return choose(found->present, found->key, splat(INFINITY));
}

/* Where a vector's answers go: to the listed places, or for NULL to those from first on. count is
 * the pairs that are left, and may be more or fewer than the lanes. */
typedef struct destination {
    float *keys;
    void *out;
    const uint32_t *places;
    size_t first, count;
} destination;

void OWN(report)(const answer *found, question asked, const destination *to);

#endif
