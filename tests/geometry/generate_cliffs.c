/* Generators of the crowds for which an index has ways of its own. Each edits an ordinary crowd. */
#include "generators.h"

#include "fields.h"
#include "geometries.h"
#include "shapes.h"

#include <stdlib.h>

static world tame_world(dice *random) {
    world place = random_world(random);
    place.scale = ldexp(1, whole_between(random, -30, 10));
    place.origin = times(place.axis, one_in(random, 2) ? 0 : place.scale * 0x1p15);
    place.mixes_kinds = one_in(random, 4);
    return place;
}

/* It is added to the rows' own moves, or replaces them. A few rows go their own way. */
static void share_move(const side *rows, vector move, dice *random) {
    const double own = one_in(random, 2);
    for (volley_shape *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (!one_in(random, 16)) {
            *row = moving(*row, (float)(move.x + own * (double)row->move_x),
                          (float)(move.y + own * (double)row->move_y));
        }
    }
}

static vector random_drift(const world *place, dice *random) {
    const vector way = random_direction(place, random);
    return times(way, place->scale * power_between(random, -2, one_in(random, 4) ? 18 : 7));
}

trial drifting_crowd(dice *random) {
    const world place = tame_world(random);
    const size_t a_count = below(random, one_in(random, 2) ? 500 : 40);
    const size_t b_count = 140 + below(random, 500);
    const trial input = crowd_of(place, a_count, b_count, between(random, 2, 6), random);
    const vector move = random_drift(&place, random);
    share_move(&input.b, move, random);
    if (!one_in(random, 3)) {
        share_move(&input.a, one_in(random, 2) ? move : random_drift(&place, random), random);
    }
    return input;
}

/* Most rows become copies of a few, but for a field that a search must or need not mind. */
trial heaped_crowd(dice *random) {
    const bool of_circles = one_in(random, 2);
    const world place = tame_world(random);
    const trial input =
        of_circles ? crowd_of_circles(random)
                   : crowd_of(place, 1 + below(random, 8), 100 + below(random, 500), 1, random);
    const size_t models = 1 + below(random, 3), varied = below(random, 8);
    const size_t odds = one_in(random, 2) ? 2 : 200;
    for (size_t row = models; row < input.b.count; row++) {
        volley_shape *const copy = &input.b.rows[row];
        if (one_in(random, 16)) {
            continue;
        }
        *copy = input.b.rows[below(random, models)];
        if (one_in(random, odds)) {
            copy->layer = varied == 0 ? 2 : copy->layer;
            copy->mask = varied == 0 ? 1 : copy->mask;
            copy->group = varied == 1 ? 7 : copy->group;
            copy->move_x += varied == 2 ? (float)place.scale : 0;
            copy->radius *= varied == 3 ? 2 : 1;
        }
    }
    for (size_t row = 0; input.b.count > 0 && row < input.a.count; row++) {
        input.a.rows[row].group = varied == 1 && one_in(random, 2) ? 7 : input.a.rows[row].group;
    }
    return input;
}

static volley_shape rod_of(volley_kind kind, vector middle, vector half, double radius) {
    const vector start = minus(middle, half), end = plus(middle, half);
    volley_shape rod =
        volley_capsule((float)start.x, (float)start.y, (float)end.x, (float)end.y, (float)radius);
    if (kind == VOLLEY_OBB || kind == VOLLEY_ELLIPSE) {
        const vector axis = times(half, 1 / length(half));
        rod = volley_obb((float)middle.x, (float)middle.y, (float)length(half), (float)radius,
                         (volley_rotation){(float)axis.x, (float)axis.y});
    }
    rod.kind = kind;
    rod.end_radius = rod.radius / 2;
    return rod;
}

/* Side by side and all but parallel, so that many only just touch. */
static side rods_in(const world *place, size_t count, dice *random) {
    static const volley_kind kinds[] = {VOLLEY_CAPSULE, VOLLEY_OBB, VOLLEY_TAPER, VOLLEY_ELLIPSE};
    const side rows = new_side(kinds[below(random, COUNT_OF(kinds))], count);
    const double radius = place->scale / 2, reach = place->scale * power_between(random, 4, 10);
    for (size_t row = 0; row < count; row++) {
        const vector across = {-place->axis.y, place->axis.x};
        const vector middle =
            plus(place->origin, times(across, place->scale * (double)below(random, count + 1)));
        const double skew = one_in(random, 4) ? between(random, -1, 1) * place->scale : 0;
        volley_shape *const rod = &rows.rows[row];
        *rod =
            rod_of(rows.kind, middle, plus(times(place->axis, reach), times(across, skew)), radius);
        rod->margin = place->margins && one_in(random, 2) ? (float)radius : 0;
        rod->move_x = place->motion && one_in(random, 2) ? (float)(4 * radius) : 0;
    }
    return rows;
}

trial crowd_of_rods(dice *random) {
    world place = tame_world(random);
    const size_t b_count = 32 + below(random, 400);
    trial input = crowd_of(place, 0, b_count, 2, random);
    free(input.a.rows);
    input.a = rods_in(&place, below(random, 100), random);
    if (one_in(random, 2)) {
        free(input.b.rows);
        input.b = rods_in(&place, b_count / 2, random);
    }
    return input;
}

/* Shapes far larger than the crowd lie beside it, so their boxes tell nothing. */
trial crowd_beside_giants(dice *random) {
    world place = tame_world(random);
    trial input = crowd_of(place, 0, 20 + below(random, 500), 2, random);
    free(input.a.rows);
    place.scale *= power_between(random, 3, 10);
    place.older_geometries = geometry_count();
    input.a = new_side(one_in(random, 3) ? VOLLEY_ELLIPSE : random_kind(&place, random),
                       1 + below(random, 12));
    for (size_t row = 0; row < input.a.count; row++) {
        const volley_shape near =
            volley_circle((float)place.origin.x, (float)place.origin.y, (float)(place.scale / 4));
        input.a.rows[row] = random_shape(&place, input.a.kind, random);
        (one_in(random, 2) ? place_near : place_clear)(&input.a.rows[row], &near, &place, random);
    }
    return input;
}
