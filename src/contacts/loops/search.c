/* The loops that find impacts and neighbours. */
#include "contacts/loops.h"
#include "contacts/loops/reported.h"
#include "geometry/clip.h"
#include "geometry/impact.h"
#include "shapes/bounds.h"

/* What is found for a vector of pairs. The normal points from a to b, and is reported out of b. */
typedef struct findings {
    mask present;
    lanes value; /* the time or the distance */
    vec2 point, normal;
} findings;

static void write_findings(const findings *all, size_t count, volley_impact *found) {
    const vec2 point = reported(all->present, all->point);
    const vec2 outward = reported(all->present, vec2_negate(all->normal));
    float value[LANES], x[LANES], y[LANES], normal_x[LANES], normal_y[LANES];
    store(value, choose(all->present, all->value, splat(INFINITY)));
    store(x, point.x);
    store(y, point.y);
    store(normal_x, outward.x);
    store(normal_y, outward.y);
    for (size_t i = 0; i < smaller(LANES, count); i++) {
        found[i] = (volley_impact){value[i] < INFINITY ? 0 : VOLLEY_NO_ROW,
                                   value[i],
                                   x[i],
                                   y[i],
                                   normal_x[i],
                                   normal_y[i]};
    }
}

/* Returns the keys. Without in_full, it finds no more than they need. */
KERNEL lanes impacts_of(const loaded_pairs *loaded, unsigned options, bool in_full, findings *all) {
    const bodies *const a = &loaded->a, *const b = &loaded->b;
    const mask at_start = OWN(hit_at_start)(a, b);
    mask hitting = both(loaded->eligible, either(at_start, OWN(hit_on_the_way)(a, b)));
    *all = (findings){hitting, zero(), vec2_zero(), vec2_zero()};
    if (!any(hitting)) {
        return splat(INFINITY);
    }
    const body_pair pair = pair_bodies(a, b);
    const vec2 move = vec2_sub(a->move, b->move);
    const lanes reach = reach_of(a, b, true);
    touch first = first_touch(&pair, move, reach, hitting, at_start);
    const bool sliding = options & VOLLEY_SKIP_RECEDING;
    const lanes delay =
        sliding || in_full ? break_corner_tie(&pair, move, reach, hitting, &first) : zero();
    if (sliding) {
        hitting = but_not(hitting, slides_past(&pair, move, reach, first.normal));
    }
    if (in_full) {
        const vec2 delta = vec2_sub(pair.delta, vec2_scale(move, first.time));
        const vec2 offset =
            vec2_add(vec2_scale(b->move, first.time), witness_on_b(&pair, delta, first.normal));
        *all = (findings){hitting, first.time, vec2_add(b->position, offset), first.normal};
    }
    return choose(hitting, sliding ? minimum(add(first.time, delay), splat(1)) : first.time,
                  splat(INFINITY));
}

static void find_impacts(const pairing *pairs, float *keys, volley_impact *found) {
    loaded_pairs loaded;
    for (size_t number = 0; number < pairs->count; number += LANES) {
        OWN(load_pairs)(pairs, number, &loaded);
        findings all;
        store(keys + number, impacts_of(&loaded, pairs->options, found != NULL, &all));
        if (found != NULL) {
            write_findings(&all, pairs->count - number, found + number);
        }
    }
}

static void find_neighbors(const pairing *pairs, float *keys, volley_impact *found) {
    loaded_pairs loaded;
    for (size_t number = 0; number < pairs->count; number += LANES) {
        OWN(load_pairs)(pairs, number, &loaded);
        const body_pair pair = pair_bodies(&loaded.a, &loaded.b);
        const separation apart = separate(&pair, true);
        store(keys + number, choose(loaded.eligible, apart.distance, splat(INFINITY)));
        if (found != NULL) {
            const vec2 point =
                vec2_add(loaded.b.position, witness_on_b(&pair, pair.delta, apart.normal));
            const findings all = {loaded.eligible, apart.distance, point, apart.normal};
            write_findings(&all, pairs->count - number, found + number);
        }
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
