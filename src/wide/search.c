/* The loops that report impacts, and that search rows for the earliest or the nearest. */
#include "wide/contacts.h"
#include "wide/facing.h"
#include "wide/impact.h"

/* A volley_impact for each lane; time is +infinity where nothing was found. A search keeps the
 * lane of least rank, which is the time unless break_corner_tie delays it. */
typedef struct findings {
    float time[LANES], x[LANES], y[LANES], normal_x[LANES], normal_y[LANES], rank[LANES];
} findings;

/* normal points from a to b, and is reported out of b. */
KERNEL void write_findings(findings *out, mask present, lanes time, vec2 point, vec2 normal) {
    const vec2 place = reported(present, point), outward = reported(present, vec2_negate(normal));
    store(out->time, choose(present, time, splat(INFINITY)));
    store(out->rank, choose(present, time, splat(INFINITY)));
    store(out->x, place.x);
    store(out->y, place.y);
    store(out->normal_x, outward.x);
    store(out->normal_y, outward.y);
}

static volley_impact finding(const findings *all, size_t lane, uint32_t row) {
    return (volley_impact){all->time[lane] < INFINITY ? row : VOLLEY_NO_ROW,
                           all->time[lane],
                           all->x[lane],
                           all->y[lane],
                           all->normal_x[lane],
                           all->normal_y[lane]};
}

KERNEL mask eligible(const bodies *a, cursor in_a, const bodies *b, cursor in_b, unsigned traits) {
    const mask valid = both(a->valid, b->valid);
    return traits & HAS_FILTER ? but_not(valid, kept_apart(load_filters(in_a), load_filters(in_b)))
                               : valid;
}

/* Returns false, with nothing written, if no wanted lane has an impact by time limit. */
static bool find_impacts(const bodies *a, const bodies *b, mask wanted, unsigned options,
                         float limit, findings *out) {
    const mask at_start = OWN(hit_at_start)(a, b);
    mask hitting = both(wanted, either(at_start, OWN(hit_on_the_way)(a, b)));
    if (!any(hitting)) {
        return false;
    }
    const couple pair = couple_of(a, b);
    const vec2 move = vec2_sub(a->move, b->move);
    const lanes reach = reach_of(a, b, true);
    touch first = first_touch(&pair, move, reach, hitting, at_start);
    hitting = both(hitting, less_equal(first.time, splat(limit)));
    const lanes delay = break_corner_tie(&pair, move, reach, hitting, &first);
    if (options & VOLLEY_SKIP_RECEDING) {
        hitting = but_not(hitting, slides_past(&pair, move, reach, first.normal));
    }
    if (!any(hitting)) {
        return false;
    }
    const vec2 delta = vec2_sub(pair.delta, vec2_scale(move, first.time));
    const vec2 offset =
        vec2_add(vec2_scale(b->move, first.time), witness_on_b(&pair, delta, first.normal));
    write_findings(out, hitting, first.time, vec2_add(b->position, offset), first.normal);
    if (options & VOLLEY_SKIP_RECEDING) {
        const lanes rank = minimum(add(first.time, delay), splat(1));
        store(out->rank, choose(hitting, rank, splat(INFINITY)));
    }
    return true;
}

static bool find_neighbors(const bodies *a, const bodies *b, mask wanted, float limit,
                           findings *out) {
    const couple pair = couple_of(a, b);
    const gap found = separate(&pair, true);
    const mask close = both(wanted, less_equal(found.distance, splat(limit)));
    if (!any(close)) {
        return false;
    }
    const vec2 point = vec2_add(b->position, witness_on_b(&pair, pair.delta, found.normal));
    write_findings(out, close, found.distance, point, found.normal);
    return true;
}

static void impacts(const volley_batch *a, const volley_batch *b, unsigned traits, size_t count,
                    void *out) {
    for (size_t row = 0; row < count; row += LANES) {
        const cursor in_a = at_row(a, row, 0), in_b = at_row(b, row, 0);
        const bodies one = load_bodies(in_a, a->kind, true),
                     other = load_bodies(in_b, b->kind, true);
        findings all;
        if (!find_impacts(&one, &other, eligible(&one, in_a, &other, in_b, traits), 0, 1, &all)) {
            write_findings(&all, no_lanes(), zero(), vec2_zero(), vec2_zero());
        }
        for (size_t i = 0; i < smaller(LANES, count - row); i++) {
            ((volley_impact *)out)[row + i] = finding(&all, i, 0);
        }
    }
}

/* Ties go to the lowest row, in whatever order the rows come. */
static void keep_best(search *state, const findings *all, const search_rows *rows, size_t done) {
    for (size_t i = 0; i < smaller(LANES, rows->count - done); i++) {
        if (all->rank[i] <= state->best.time && all->rank[i] < INFINITY) {
            const uint32_t row = rows->names != NULL ? rows->names[done + i]
                                                     : rows->first_name + (uint32_t)(done + i);
            if (all->rank[i] < state->best.time || row < state->best.row) {
                state->best = finding(all, i, row);
                state->best.time = all->rank[i];
                state->time_found = all->time[i];
            }
        }
    }
}

static void earliest(search *state, const search_rows *rows) {
    const cursor in_shape = at_shape(state->shape);
    const bodies shape = load_bodies(in_shape, state->shape->kind, true);
    for (size_t done = 0; done < rows->count; done += LANES) {
        const cursor at = at_row(rows->batch, rows->first + done, 0);
        const bodies body = load_bodies(at, rows->batch->kind, true);
        findings all;
        if (find_impacts(&shape, &body, eligible(&shape, in_shape, &body, at, state->traits),
                         state->options, state->best.time, &all)) {
            keep_best(state, &all, rows, done);
        }
    }
}

static void nearest(search *state, const search_rows *rows) {
    const cursor in_shape = at_shape(state->shape);
    const bodies shape = load_bodies(in_shape, state->shape->kind, true);

    const vec2 shape_half = vec2_grow(upright_half(&shape, false), splat(LEAST_PADDING));
    for (size_t done = 0; done < rows->count; done += LANES) {
        /* Once a near row is known, bounds rule out most of the others. */
        const cursor at = at_row(rows->batch, rows->first + done, 0);
        const bodies outline = load_bodies(at, rows->batch->kind, false);
        const vec2 delta = vec2_add(from_middle(&outline, shape.position), vec2_half(shape.span));
        const mask close =
            point_near_box(delta, vec2_add(shape_half, upright_half(&outline, false)),
                           splat(padded_distance(state->best.time)));
        if (any(close)) {
            const bodies body = load_bodies(at, rows->batch->kind, true);
            findings all;
            if (find_neighbors(&shape, &body, eligible(&shape, in_shape, &body, at, state->traits),
                               state->best.time, &all)) {
                keep_best(state, &all, rows, done);
            }
        }
    }
}

const contact_loops OWN(contact_loops) = {OWN(separations), OWN(manifolds), impacts, earliest,
                                          nearest};
