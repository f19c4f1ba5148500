/* Two circles. Everything follows from the vector between their centres. */
#include "narrow/boxes.h"
#include "narrow/report.h"

mask OWN(circles_overlap)(shape_pair *pair, mask wanted) {
    return both(wanted, point_near_origin(pair->delta, pair->reach));
}

/* A moving circle covers a capsule. */
mask OWN(circles_sweep)(shape_pair *pair, mask wanted) {
    return both(wanted, point_near_segment(pair->delta, pair->move, pair->reach));
}

void OWN(circles_contact)(shape_pair *pair, answer *found) {
    separate_circles(pair->a.of, pair->b.of, pair->margins, pair->asked, found);
}

/* ---- Plain circles, with nothing between placing and writing ---- */

/* The items at some rows of a column. Plain loads beat the CPUs' gather instructions. */
KERNEL lanes gather_column(const unsigned char *data, size_t step, const size_t rows[LANES]) {
    float items[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        memcpy(&items[i], data + rows[i] * step, sizeof(float));
    }
    return load(items);
}

/* Plain columns let each load scale its own row. */
KERNEL placed gather_particles(const batch_view *view, const size_t rows[LANES], bool plain) {
    const column x = view->columns[COLUMN_X], y = view->columns[COLUMN_Y];
    const column radius = view->columns[COLUMN_RADIUS];
    return circle_from(
        (vec2){gather_column(x.data, plain ? sizeof(float) : step_of(x), rows),
               gather_column(y.data, plain ? sizeof(float) : step_of(y), rows)},
        radius.stride == VOLLEY_SHARED
            ? read_lanes(radius.data, true)
            : gather_column(radius.data, plain ? sizeof(float) : step_of(radius), rows));
}

static bool has_plain_particles(const batch_view *view) {
    const column *const columns = view->columns;
    return view->kind == PARTICLE_KIND && step_of(columns[COLUMN_X]) == sizeof(float) &&
           step_of(columns[COLUMN_Y]) == sizeof(float) &&
           step_of(columns[COLUMN_RADIUS]) <= sizeof(float);
}

KERNEL placed gather_side(const batch_view *view, const volley_pair *pairs, bool second,
                          bool with_margins) {
    size_t rows[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) { rows[i] = second ? pairs[i].b : pairs[i].a; }
    placed body = gather_particles(view, rows, true);
    if (with_margins) {
        const column margin = view->columns[COLUMN_MARGIN];
        body.margin = margin.stride == VOLLEY_SHARED
                          ? read_lanes(margin.data, true)
                          : gather_column(margin.data, step_of(margin), rows);
        body.valid = both(body.valid, is_size(body.margin));
    }
    return body;
}

/* The next vector is gathered while this one waits for its root and its quotients. */
KERNEL size_t contacts_of_particles(const pairing *sides, const volley_pair *pairs, question asked,
                                    void *restrict out, bool with_margins) {
    const batch_view *const a_view = sides->a.view, *const b_view = sides->b.view;
    size_t done = 0;
    placed a = gather_side(a_view, pairs, false, with_margins);
    placed b = gather_side(b_view, pairs, true, with_margins);
    for (const size_t count = sides->count; done + 2 * (size_t)LANES <= count; done += LANES) {
        answer found;
        found.second = (contact_point){vec2_zero(), zero(), zero()};
        found.present = both(a.valid, b.valid);
        separate_circles(&a, &b, with_margins ? add(a.margin, b.margin) : zero(), ASK_MANIFOLD,
                         &found);
        a = gather_side(a_view, pairs + done + LANES, false, with_margins);
        b = gather_side(b_view, pairs + done + LANES, true, with_margins);
        if (asked == ASK_MANIFOLD) {
            write_manifolds(&found, (volley_manifold *)out + done);
        } else {
            write_separations(&found, (volley_separation *)out + done);
        }
    }
    return done;
}

size_t OWN(particle_contacts)(const pairing *sides, const volley_pair *pairs, question asked,
                              void *restrict out) {
    if (sides->count < 2 * (size_t)LANES || (sides->traits | HAS_MARGIN) != HAS_MARGIN ||
        !has_plain_particles(sides->a.view) || !has_plain_particles(sides->b.view)) {
        return 0;
    }
    return sides->traits != 0 ? contacts_of_particles(sides, pairs, asked, out, true)
                              : contacts_of_particles(sides, pairs, asked, out, false);
}

KERNEL placed load_particles(const pair_side *from, size_t first, size_t count) {
    if (from->shape != NULL) {
        return load_placed(at_shape(from->shape), PARTICLE_KIND, false);
    }
    if (from->rows == NULL) {
        return load_placed(at_row(from->view, from->first + first, 0), PARTICLE_KIND, false);
    }
    size_t rows[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        rows[i] = from->rows[smaller(first + i, count - 1)];
    }
    return gather_particles(from->view, rows, false);
}

void OWN(answer_particles)(const pairing *pairs, question asked, float *keys, void *out) {
    answer found;
    clear_answer(&found);
    for (size_t first = 0; first < pairs->count; first += LANES) {
        const placed a = load_particles(&pairs->a, first, pairs->count);
        const placed b = load_particles(&pairs->b, first, pairs->count);
        found.present = both(a.valid, b.valid);
        separate_circles(&a, &b, zero(), asked, &found);
        OWN(report)(&found, asked, &(destination){keys, out, NULL, first, pairs->count - first});
    }
}
