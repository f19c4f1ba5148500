/* Two circles. Everything follows from the vector between their centres. */
#include "batch/pick.h"
#include "narrow/overlap.h"
#include "narrow/report.h"

mask OWN(circles_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted, point_near_origin(pair->delta, pair->reach));
}

/* A moving circle covers a capsule. */
mask OWN(circles_sweep)(shape_pair *pair, mask wanted) {
    return both(wanted, point_near_segment(pair->delta, pair->move, pair->reach));
}

KERNEL void separate_circles(const placed *a, const placed *b, lanes margins, question asked,
                             answer *restrict found) {
    const vec2 delta = middle_to_middle(a, b);
    const polar apart = to_polar(delta);
    const lanes radii = add(a->radius, b->radius);
    const lanes distance = on_side_of_test(subtract(apart.length, radii), margins,
                                           point_near_origin(delta, add(radii, margins)));
    found->value = found->key = distance;
    found->normal = apart.direction;
    if (asked == ASK_MANIFOLD) {
        found->first = circle_contact(b, vec2_negate(apart.direction), distance);
        found->has_second = no_lanes();
    } else if (asked == ASK_NEIGHBOR) {
        found->point = circle_contact(b, vec2_negate(apart.direction), zero()).point;
    }
}

void OWN(circles_contact)(shape_pair *pair, answer *found) {
    separate_circles(pair->a.of, pair->b.of, pair->margins, pair->asked, found);
}

/* ---- Plain circles, with nothing between placing and writing ---- */

enum { PARTICLE_COLUMNS = 3 };

KERNEL placed load_particles(const pair_side *from, size_t first) {
    return from->shape != NULL
               ? load_placed(at_shape(from->shape), PARTICLE_KIND, false)
               : load_placed(at_row(from->view, from->first + first, 0), PARTICLE_KIND, false);
}

KERNEL void answer_resolved(const pair_side sides[2], question asked, destination to,
                            size_t count) {
    for (size_t done = 0; done < count; done += LANES, to.first += LANES, to.count -= LANES) {
        const placed a = load_particles(&sides[0], done), b = load_particles(&sides[1], done);
        answer found;
        found.second = (contact_point){vec2_zero(), zero(), zero()};
        found.present = both(a.valid, b.valid);
        separate_circles(&a, &b, zero(), asked, &found);
        if (asked == ASK_SEPARATION && to.count > LANES) {
            write_separations(&found, (volley_separation *)to.out + to.first);
        } else if (asked == ASK_MANIFOLD && to.count >= LANES) {
            write_manifolds(&found, (volley_manifold *)to.out + to.first);
        } else {
            const destination copy = to;
            answer whole = {.present = found.present,
                            .value = found.value,
                            .key = found.key,
                            .normal = found.normal};
            if (asked == ASK_MANIFOLD) {
                whole.first = found.first;
            } else if (asked == ASK_NEIGHBOR) {
                whole.point = found.point;
            }
            OWN(report)(&whole, asked, &copy);
        }
    }
}

void OWN(answer_particles)(const pairing *pairs, question asked, float *keys, void *out) {
    enum { BLOCK = 2 * WORD_ROWS };
    for (size_t first = 0; first < pairs->count; first += BLOCK) {
        alignas(sizeof(lanes)) uint32_t items[2][PARTICLE_COLUMNS * BLOCK];
        const destination to = {keys, out, NULL, first, pairs->count - first};
        const size_t count = smaller(to.count, BLOCK);
        pair_side sides[] = {pairs->a, pairs->b};
        batch_view picked[2];
        UNROLLED_BY_1 for (size_t side = 0; side < 2; side++) {
            sides[side].first += first;
            if (sides[side].rows != NULL) {
                const column_space space = {items[side], BLOCK, facts_of(PARTICLE_KIND).columns};
                volley_pick_rows(sides[side].view, sides[side].rows + first, count, space,
                                 &picked[side]);
                sides[side] = rows_from(&picked[side], 0);
            }
        }
        if (asked == ASK_MANIFOLD) {
            answer_resolved(sides, ASK_MANIFOLD, to, count);
        } else {
            answer_resolved(sides,
                            asked == ASK_SEPARATION ? ASK_SEPARATION
                            : asked == ASK_NEIGHBOR ? ASK_NEIGHBOR
                                                    : ASK_DISTANCE,
                            to, count);
        }
    }
}
