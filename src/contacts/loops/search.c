/* The loops that find impacts and neighbours. */
#include "contacts/loops.h"
#include "contacts/loops/reported.h"
#include "geometry/clip.h"
#include "geometry/impact.h"
#include "shapes/bounds.h"

KERNEL findings impacts_of(const loaded_pairs *loaded, unsigned options, bool in_full) {
    const bodies *const a = &loaded->a, *const b = &loaded->b;
    const mask at_start = OWN(hit_at_start)(a, b);
    const mask hitting = both(loaded->eligible, either(at_start, OWN(hit_on_the_way)(a, b)));
    if (!any(hitting)) {
        return (findings){hitting, zero(), zero(), vec2_zero(), vec2_zero()};
    }
    const body_pair pair = pair_bodies(a, b);
    return find_impact(&pair, reach_of(a, b, true), hitting, at_start, options, in_full);
}

static OUT_OF_LINE void find_body_impacts(const pairing *pairs, float *keys, volley_impact *found) {
    loaded_pairs loaded;
    for (size_t number = 0; number < pairs->count; number += LANES) {
        OWN(load_pairs)(pairs, number, &loaded);
        const findings all =
            as_options_leave(impacts_of(&loaded, pairs->options, found != NULL), pairs->options);
        store(keys + number, choose(all.present, all.key, splat(INFINITY)));
        if (found != NULL) {
            write_findings(&all, pairs->count - number, found + number);
        }
    }
}

KERNEL void report_neighbors(const loaded_pairs *loaded, bool general, size_t count, float *keys,
                             volley_impact *found) {
    const body_pair pair = pair_bodies(&loaded->a, &loaded->b);
    const separation apart = separate(&pair, general);
    store(keys, choose(loaded->eligible, apart.distance, splat(INFINITY)));
    if (found != NULL) {
        const vec2 point =
            vec2_add(loaded->b.position, witness_on_b(&pair, pair.delta, apart.normal));
        const findings all = {loaded->eligible, apart.distance, apart.distance, point,
                              apart.normal};
        write_findings(&all, count, found);
    }
}

static OUT_OF_LINE void find_body_neighbors(const pairing *pairs, float *keys,
                                            volley_impact *found) {
    loaded_pairs loaded;
    for (size_t number = 0; number < pairs->count; number += LANES) {
        OWN(load_pairs)(pairs, number, &loaded);
        report_neighbors(&loaded, true, pairs->count - number, keys + number,
                         found != NULL ? found + number : NULL);
    }
}

/* With no extras and no filter. */
static OUT_OF_LINE void find_particle_neighbors(const pairing *pairs, float *keys,
                                                volley_impact *found) {
    for (size_t number = 0; number < pairs->count; number += LANES) {
        loaded_pairs loaded;
        loaded.a = pairs->shape != NULL
                       ? load_bodies(at_shape(pairs->shape), PARTICLE_KIND, false)
                       : load_bodies(at_row(pairs->a, number, 0), PARTICLE_KIND, false);
        loaded.b = load_bodies(at_row(pairs->b, pairs->b_first + number, 0), PARTICLE_KIND, false);
        loaded.eligible = both(loaded.a.valid, loaded.b.valid);
        report_neighbors(&loaded, false, pairs->count - number, keys + number,
                         found != NULL ? found + number : NULL);
    }
}

static void find_impacts(const pairing *pairs, float *keys, volley_impact *found) {
    (pairs_need_figures(pairs) ? NARROW(figure_impacts) : find_body_impacts)(pairs, keys, found);
}

static void find_neighbors(const pairing *pairs, float *keys, volley_impact *found) {
    if (pairs_need_figures(pairs)) {
        NARROW(figure_neighbors)(pairs, keys, found);
    } else if (first_kind(pairs) == PARTICLE_KIND && pairs->b->kind == PARTICLE_KIND &&
               pairs->traits == 0) {
        find_particle_neighbors(pairs, keys, found);
    } else {
        find_body_neighbors(pairs, keys, found);
    }
}

static size_t skip_far_rows(const pairing *pairs, float limit) {
    const bodies shape = load_bodies(at_shape(pairs->shape), pairs->shape->kind, false);
    const vec2 shape_half = vec2_grow(upright_half(&shape, false), splat(LEAST_PADDING));
    size_t skipped = 0;
    for (; skipped < pairs->count; skipped += LANES) {
        const bodies body =
            load_bodies(at_row(pairs->b, pairs->b_first + skipped, 0), pairs->b->kind, false);
        if (any(point_near_box(between_middles(&body, &shape),
                               vec2_add(shape_half, upright_half(&body, false)),
                               splat(padded_distance(limit))))) {
            break;
        }
    }
    return skipped;
}

const contact_loops OWN(contact_loops) = {
    OWN(rowwise_tests), OWN(separations), OWN(manifolds), find_impacts,
    find_neighbors,     skip_far_rows,    LANES};
