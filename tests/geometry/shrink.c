/* Shrinking: drop rows, move to the origin, then drop corners and round numbers, for as long as the
 * failure lasts.
 */
#include "shrink.h"

#include "fields.h"
#include "geometries.h"
#include "platform.h"

#include <stdlib.h>
#include <string.h>

/* A failure that needs many rows is left large: it is replayed from its seed. */
enum { MOST_ROUNDED = 24, BUDGET_IN_ROWS = 4000000 };

typedef struct search {
    property *holds;
    trial *best;
    size_t spent;
} search;

static side copy_side(const side *original) {
    const side copy = new_side(original->kind, original->count);
    memcpy(copy.rows, original->rows, copy.count * sizeof *copy.rows);
    return copy;
}

static trial copy_best(const search *state) {
    return (trial){copy_side(&state->best->a), copy_side(&state->best->b), state->best->detail};
}

static side *side_of(trial *input, int which) { return which == 0 ? &input->a : &input->b; }

/* Takes ownership of candidate. */
static bool adopt_if_failing(search *state, trial candidate) {
    state->spent += 100 + candidate.a.count + candidate.b.count;
    const bool fails = state->spent < BUDGET_IN_ROWS && !attempt(state->holds, &candidate);
    free_trial(fails ? state->best : &candidate);
    if (fails) {
        *state->best = candidate;
    }
    return fails;
}

static void cut(side *rows, size_t first, size_t count) {
    if (first + count <= rows->count) {
        rows->count -= count;
        memmove(rows->rows + first, rows->rows + first + count,
                (rows->count - first) * sizeof *rows->rows);
    }
}

/* in_step cuts the other side too, which keeps row i of a beside row i of b. */
static bool drop_rows(search *state, int which, bool in_step) {
    const side *rows = side_of(state->best, which);
    const size_t before = rows->count;
    for (size_t run = before; run > 0; run /= 2) {
        for (size_t first = 0; first + run <= rows->count && state->spent < BUDGET_IN_ROWS;) {
            trial candidate = copy_best(state);
            cut(side_of(&candidate, which), first, run);
            cut(side_of(&candidate, 1 - which), first, in_step ? run : 0);
            first += adopt_if_failing(state, candidate) ? 0 : run;
        }
    }
    return rows->count < before;
}

static void move_to_origin(search *state) {
    if (state->best->a.count == 0) {
        return;
    }
    const volley_shape first = state->best->a.rows[0];
    trial candidate = copy_best(state);
    for (int which = 0; which < 2; which++) {
        const side *rows = side_of(&candidate, which);
        for (size_t i = 0; i < rows->count; i++) {
            translate(&rows->rows[i], -(double)first.x, -(double)first.y);
        }
    }
    adopt_if_failing(state, candidate);
}

/* Tries the neutral value, then more and more of the leading bits. */
static bool round_field(search *state, int which, size_t row, const field *target) {
    const uint32_t bits = field_bits(&side_of(state->best, which)->rows[row], target);
    for (int dropped = 27; dropped > 0; dropped -= 4) {
        const uint32_t plainer = dropped > 23 ? target->neutral : bits >> dropped << dropped;
        if (plainer == bits) {
            return false;
        }
        trial candidate = copy_best(state);
        set_field_bits(&side_of(&candidate, which)->rows[row], target, plainer);
        if (adopt_if_failing(state, candidate)) {
            return true;
        }
    }
    return false;
}

/* Tries the polygon without each corner in turn, and last without its radius. */
static bool simplify_polygon(search *state, int which, size_t row) {
    const recipe polygon = *recipe_of(&side_of(state->best, which)->rows[row]);
    for (size_t dropped = 0; polygon.form == POLYGON && dropped <= polygon.count; dropped++) {
        recipe plainer = polygon;
        if (dropped < polygon.count && polygon.count > 1) {
            plainer.count--;
            memmove(plainer.points + 2 * dropped, plainer.points + 2 * plainer.count,
                    2 * sizeof(float));
        } else if (polygon.radius > 0) {
            plainer.radius = 0;
        } else {
            break;
        }
        trial candidate = copy_best(state);
        side_of(&candidate, which)->rows[row].geometry =
            add_hull(plainer.count, plainer.points, plainer.radius);
        if (adopt_if_failing(state, candidate)) {
            return true;
        }
    }
    return false;
}

static bool round_side(search *state, int which) {
    bool changed = false;
    for (size_t row = 0; row < side_of(state->best, which)->count && row < MOST_ROUNDED; row++) {
        for (size_t i = FIELD_COUNT; i-- > 0;) {
            changed |= fields[i].role == GEOMETRY ? simplify_polygon(state, which, row)
                                                  : round_field(state, which, row, &fields[i]);
        }
    }
    return changed;
}

void shrink(property *holds, trial *input) {
    search state = {holds, input, 0};
    for (bool changed = true; changed;) {
        changed = drop_rows(&state, 0, true);
        changed |= drop_rows(&state, 0, false);
        changed |= drop_rows(&state, 1, false);
        move_to_origin(&state);
        changed |= round_side(&state, 0);
        changed |= round_side(&state, 1);
    }
}
