/* Generators of many rows. */
#include "generators.h"

#include "fields.h"
#include "forms.h"
#include "geometries.h"
#include "shapes.h"

#include <stdlib.h>

static side mixed_rows(const world *place, size_t count, dice *random) {
    const side rows = new_side(ANY_KIND, count);
    const size_t run = one_in(random, 2) ? 1 : 1 + below(random, count + 1);
    volley_kind kind = VOLLEY_CIRCLE;
    for (size_t row = 0; row < count; row++) {
        kind = row % run == 0 ? random_kind(place, random) : kind;
        rows.rows[row] = random_shape(place, kind, random);
    }
    return rows;
}

static world mixed_world(dice *random) {
    world place = random_world(random);
    place.mixes_kinds = true;
    return place;
}

/* Rows at (0, 0). Often some fields are equal in all of them, so that columns can be shared. */
static side rows_of_kind(const world *place, volley_kind kind, size_t count, dice *random) {
    const side rows = new_side(kind, count);
    const uint64_t shared = one_in(random, 2) ? roll(random) : 0;
    for (size_t row = 0; row < count; row++) {
        rows.rows[row] = random_shape(place, rows.kind, random);
        for (size_t i = 0; i < FIELD_COUNT; i++) {
            const size_t coin = fields[i].role == ROTATION ? FIELD_COUNT : i;
            if ((shared >> coin) & 1) {
                set_field_bits(&rows.rows[row], &fields[i], field_bits(rows.rows, &fields[i]));
            }
        }
    }
    return rows;
}

/* Of the kind that is asked for. ANY_KIND leaves that to the dice. */
static side rows_as_asked(const world *place, volley_kind kind, size_t count, dice *random) {
    if (kind == ANY_KIND && place->mixes_kinds && !one_in(random, 4)) {
        return mixed_rows(place, count, random);
    }
    return rows_of_kind(place, kind == ANY_KIND ? random_kind(place, random) : kind, count, random);
}

static side loose_rows(const world *place, size_t count, dice *random) {
    return rows_as_asked(place, ANY_KIND, count, random);
}

static void spoil_some(const side *rows, const world *place, size_t odds, dice *random) {
    for (size_t row = 0; place->faults && row < rows->count; row++) {
        if (one_in(random, odds)) {
            spoil(&rows->rows[row], random);
        }
    }
}

/* The scan changes its method with the density of hits, so that changes every run rows. With a run
 * of 0, one row in 16 is near throughout. */
static trial scan_in(world place, size_t a_count, size_t b_count, size_t run, dice *random) {
    static const size_t odds[] = {1, 1, 2, 8, 50, 400, 100000};
    trial input = {.a = loose_rows(&place, a_count, random)};
    for (size_t row = 0; row < a_count; row++) {
        translate(&input.a.rows[row], place.origin.x, place.origin.y);
    }
    vary_options(&place, random);
    input.b = loose_rows(&place, b_count, random);
    size_t near = 16;
    for (size_t row = 0; row < b_count; row++) {
        if (run > 0 && row % run == 0) {
            near = odds[below(random, b_count > 200 ? COUNT_OF(odds) : 5)];
        }
        const volley_shape *other = &input.a.rows[row % a_count];
        (one_in(random, near) ? place_near : place_clear)(&input.b.rows[row], other, &place,
                                                          random);
    }
    const bool in_a_column = one_in(random, 16);
    for (size_t row = 0; in_a_column && row < b_count; row++) {
        input.b.rows[row].x = input.b.rows[0].x;
    }
    spoil_some(&input.a, &place, 10, random);
    spoil_some(&input.b, &place, 5, random);
    return input;
}

static trial scan_of(size_t a_count, size_t b_count, size_t run, dice *random) {
    return scan_in(random_world(random), a_count, b_count, run, random);
}

trial mixed_scan(dice *random) {
    const size_t count = below(random, one_in(random, 16) ? 7000 : 400);
    return scan_in(mixed_world(random), 2, count, 201, random);
}

trial mixed_row_by_row(dice *random) {
    const size_t count = below(random, 400);
    return scan_in(mixed_world(random), count, count, 201, random);
}

trial short_scan(dice *random) {
    const size_t queries = 1 + below(random, 3);
    return scan_of(queries, below(random, 201), 201, random);
}

trial long_scan(dice *random) {
    static const size_t starts[] = {200, 990, 4090, 16380, 16384, 32760, 65530, 65536};
    const size_t start = starts[below(random, COUNT_OF(starts))];
    const size_t count = start + below(random, one_in(random, 2) ? 70 : 4400);
    return scan_of(1, count, one_in(random, 2) ? count : 50 + below(random, count / 3), random);
}

trial lopsided_scan(dice *random) {
    const size_t count =
        one_in(random, 4) ? 60000 + below(random, 10000) : 1000 + below(random, 5000);
    const size_t queries = 1 + below(random, count > 6000 ? 3 : 40);
    return scan_of(queries, count, one_in(random, 2) ? count : 50 + below(random, count / 3),
                   random);
}

trial prefiltered_scan(dice *random) { return scan_of(1, 257 + below(random, 200), 0, random); }

static void place_inside(volley_shape *shape, const volley_shape *frame, dice *random) {
    if (frame->kind == VOLLEY_INSTANCE) {
        const vector way = heading(between(random, 0, 7));
        const vector offset =
            plus(centre_of(frame), times(way, thickness_of(frame) * between(random, 0, 0.6)));
        translate(shape, (double)frame->x + offset.x, (double)frame->y + offset.y);
        return;
    }
    const double corner = 0.7 * (double)frame->radius;
    const double x = between(random, -1, 1) * (corner + fabs((double)frame->half_width));
    const double y = between(random, -1, 1) * (corner + fabs((double)frame->half_height));
    const vector offset = turned((vector){x, y}, axis_of(frame));
    translate(shape, (double)frame->x + offset.x, (double)frame->y + offset.y);
}

/* It is the row's position that is placed, which often lands it on the frame's outline. */
static void place_position_near(volley_shape *shape, const volley_shape *frame, const world *place,
                                dice *random) {
    volley_shape point = volley_circle(0, 0, 0);
    place_near(&point, frame, place, random);
    translate(shape, (double)point.x, (double)point.y);
}

static trial framed_scan_in(world place, volley_kind frame_kind, volley_kind row_kind,
                            dice *random) {
    place.stretch = 2;
    if (one_in(random, 8)) {
        place.scale = 0x1p26;
        place.origin = (vector){0x1p30, 0};
    }
    trial input = {.a = rows_as_asked(&place, frame_kind, 1, random)};
    const volley_shape *frame = input.a.rows;
    translate(input.a.rows, place.origin.x, place.origin.y);
    const int most_halvings = one_in(random, 4) ? 24 : 9;
    place.scale = ldexp(place.scale, -whole_between(random, 4, most_halvings));
    place.older_geometries = geometry_count();
    const size_t count = 320 + below(random, one_in(random, 64) ? 20000 : 300);
    input.b = rows_as_asked(&place, row_kind, count, random);
    for (volley_shape *row = input.b.rows; row < input.b.rows + input.b.count; row++) {
        if (one_in(random, 12)) {
            (one_in(random, 2) ? place_near : place_position_near)(row, frame, &place, random);
        } else if (one_in(random, 2)) {
            place_inside(row, frame, random);
        } else {
            place_clear(row, frame, &place, random);
        }
    }
    place.faults = one_in(random, 2);
    spoil_some(&input.b, &place, 30, random);
    return input;
}

/* The scan's short cuts need plain geometry, few rows on the outline and words without a fault. */
static world plain_world(dice *random) {
    world place = random_world(random);
    place.margins = place.motion = false;
    return place;
}

trial framed_scan(dice *random) {
    return framed_scan_in(plain_world(random), ANY_KIND, ANY_KIND, random);
}

trial culled_ellipses(dice *random) {
    return framed_scan_in(plain_world(random), VOLLEY_AABB, VOLLEY_ELLIPSE, random);
}

trial mixed_framed_scan(dice *random) {
    return framed_scan_in(mixed_world(random), ANY_KIND, ANY_KIND, random);
}

/* A player among bullets, of which few are near it. */
trial mixed_bullets(dice *random) {
    world place = mixed_world(random);
    place.motion = false;
    trial input = scan_in(place, 1, 257 + below(random, 400), 0, random);
    volley_shape *const player = input.a.rows;
    input.a.kind = player->kind = VOLLEY_CIRCLE;
    player->radius = (float)random_length(&place, random);
    for (volley_shape *row = input.b.rows; row < input.b.rows + input.b.count; row++) {
        if (one_in(random, 16)) {
            *row = random_shape(&place,
                                row->kind >= VOLLEY_CIRCLE && row->kind <= VOLLEY_INSTANCE
                                    ? row->kind
                                    : VOLLEY_CIRCLE,
                                random);
            place_near(row, player, &place, random);
        }
        row->move_x = row->move_y = 0;
    }
    return input;
}

trial row_by_row(dice *random) {
    const size_t count = below(random, 201);
    return scan_of(count, count, 201, random);
}

/* Some rows are placed by an earlier row, of this side or the other. */
static void scatter(const side *rows, const side *other, const world *place, double width,
                    dice *random) {
    for (size_t row = 0; row < rows->count; row++) {
        volley_shape *shape = &rows->rows[row];
        if (row > 0 && one_in(random, 4)) {
            place_near(shape, &rows->rows[below(random, row)], place, random);
        } else if (other->count > 0 && one_in(random, other->count > rows->count ? 2 : 32)) {
            place_near(shape, &other->rows[below(random, other->count)], place, random);
        } else {
            const double reach = one_in(random, 500) ? width * 1000 : width;
            const double x = round(between(random, -reach, reach) * 4) / 4;
            const double y = round(between(random, -reach, reach) * 4) / 4;
            translate(shape, place->origin.x + x * place->scale,
                      place->origin.y + y * place->scale);
        }
    }
}

trial crowd_of(world place, size_t a_count, size_t b_count, double spacing, dice *random) {
    const double width = spacing * sqrt((double)(a_count + b_count));
    const side nobody = {0};
    trial input = {.b = loose_rows(&place, b_count, random)};
    scatter(&input.b, &nobody, &place, width, random);
    vary_options(&place, random);
    input.a = loose_rows(&place, a_count, random);
    scatter(&input.a, &input.b, &place, width, random);
    spoil_some(&input.a, &place, 10, random);
    spoil_some(&input.b, &place, b_count > 1200 ? 200 : 10, random);
    return input;
}

static trial small_crowd_in(world place, dice *random) {
    const size_t a_count = below(random, one_in(random, 8) ? 300 : 40);
    const size_t b_count = below(random, one_in(random, 16) ? 1201 : 201);
    return crowd_of(place, a_count, b_count, between(random, b_count > 200 ? 2 : 0.5, 6), random);
}

trial small_crowd(dice *random) { return small_crowd_in(random_world(random), random); }

trial mixed_crowd(dice *random) { return small_crowd_in(mixed_world(random), random); }

/* Bounds cannot tell these rows apart, so a search has to judge whole leaves and blocks. */
trial covered_crowd(dice *random) {
    world place = random_world(random);
    place.scale = ldexp(1, whole_between(random, -20, 6));
    trial input = crowd_of(place, 0, 900 + below(random, 900), 1, random);
    free(input.a.rows);
    place.scale *= 0x1p12;
    place.older_geometries = geometry_count();
    input.a = loose_rows(&place, 1 + below(random, 3), random);
    for (size_t row = 0; row < input.a.count; row++) {
        translate(&input.a.rows[row], place.origin.x, place.origin.y);
    }
    return input;
}

trial few_of_a_kind(dice *random) {
    trial input = small_crowd(random);
    free(input.a.rows);
    input.b.count %= 70;
    input.a = new_side(input.b.kind, below(random, input.b.count + 1));
    for (size_t row = 0; row < input.b.count; row++) {
        volley_shape *shape = &input.b.rows[row];
        shape->move_x = shape->move_y = shape->margin = 0;
        shape->layer = shape->mask = UINT32_MAX;
        shape->group = 0;
    }
    for (size_t row = 0; input.b.count > 0 && row < input.a.count; row++) {
        input.a.rows[row] = input.b.rows[below(random, input.b.count)];
    }
    return input;
}

/* On a grid, so that many are equally near. */
trial crowd_of_circles(dice *random) {
    trial input = {.a = new_side(VOLLEY_CIRCLE, 1 + below(random, 40)),
                   .b = new_side(VOLLEY_CIRCLE, below(random, one_in(random, 2) ? 70 : 900))};
    const int steps = 2 << below(random, 12);
    const float radius = (float)below(random, 3), origin = one_in(random, 4) ? 1e6F : 0;
    for (const side *rows = &input.a; rows != NULL; rows = rows == &input.a ? &input.b : NULL) {
        for (size_t row = 0; row < rows->count; row++) {
            const float x = origin + (float)whole_between(random, -steps, steps);
            const float y = (float)whole_between(random, -steps, steps);
            rows->rows[row] = volley_circle(x, y, radius * (float)below(random, 3));
        }
    }
    return input;
}

/* Rows must stay apart after rounding, or nearly all of their pairs would hit. */
trial large_crowd(dice *random) {
    world place = random_world(random);
    place.scale = ldexp(1, whole_between(random, -30, 14));
    place.origin = times(place.axis, one_in(random, 2) ? 0 : place.scale * 0x1p15);
    place.stretch = 2;
    const size_t a_count = 50 + below(random, 3000);
    const size_t b_count = 5000 + below(random, one_in(random, 2) ? 15000 : 65001);
    return crowd_of(place, a_count, b_count, between(random, 3, 8), random);
}

static void size_swarm(const side *rows, const world *place, dice *random) {
    const double radius = one_in(random, 8) ? 0 : place->scale;
    const double spread = one_in(random, 2) ? 0 : between(random, 0, 1);
    const bool one_margin = one_in(random, 2);
    for (volley_shape *row = rows->rows; row < rows->rows + rows->count; row++) {
        *row = random_shape(place, VOLLEY_CIRCLE, random);
        row->radius = (float)(radius * (1 - between(random, 0, spread)));
        row->margin = place->margins
                          ? (float)(place->scale * (one_margin ? 0.5 : between(random, 0, 0.5)))
                          : 0;
    }
}

static trial swarm_of(size_t count, dice *random) {
    world place = random_world(random);
    place.motion = false;
    place.scale = fmin(place.scale, 0x1p14);
    place.origin = times(place.axis, one_in(random, 2) ? 0 : place.scale * 0x1p15);
    const trial input = {new_side(VOLLEY_CIRCLE, 0), new_side(VOLLEY_CIRCLE, count), 0};
    size_swarm(&input.b, &place, random);
    const double side_length =
        place.scale * sqrt((double)count * power_between(random, count > 1000 ? 0 : -3, 6));
    const double aspect = one_in(random, 2) ? 1 : power_between(random, -8, 8);
    const double step = one_in(random, 3) ? place.scale / (double)(1 + below(random, 2)) : 0;
    const size_t clusters = one_in(random, 4) ? 1 + below(random, 5) : 1;
    const double apart = side_length * power_between(random, -1, 6);
    for (size_t row = 0; row < count; row++) {
        volley_shape *const shape = &input.b.rows[row];
        const double far = one_in(random, 700) ? 30 : 1, from = apart * (double)(row % clusters);
        const double x = from + far * between(random, 0, side_length * aspect);
        const double y = from + far * between(random, 0, side_length / aspect);
        if (row > 0 && one_in(random, 8)) {
            place_near(shape, shape - 1, &place, random);
        } else {
            translate(shape, place.origin.x + (step > 0 ? round(x / step) * step : x),
                      place.origin.y + (step > 0 ? round(y / step) * step : y));
        }
    }
    for (size_t row = 0; place.faults && row < count; row++) {
        volley_shape spoilt = input.b.rows[row];
        spoil(&spoilt, random);
        /* Motion, or a giant, would take the swarm to the tree. */
        if (spoilt.move_x == 0 && spoilt.move_y == 0 && spoilt.turn == 0 &&
            (double)(spoilt.radius + spoilt.margin) != 0x1p30 && one_in(random, 20)) {
            input.b.rows[row] = spoilt;
        }
    }
    return input;
}

trial swarm(dice *random) {
    return swarm_of(below(random, one_in(random, 4) ? 1001 : 150), random);
}

trial large_swarm(dice *random) { return swarm_of(5000 + below(random, 20001), random); }

/* Mostly a little, as in one step of a game; now and then at the limit, or past it. */
static trial with_turns(trial input, size_t one_in_so_many, dice *random) {
    static const float edges[] = {64, -64, 64.00001F, NAN, -0.0F};
    for (const side *rows = &input.a; rows != NULL; rows = rows == &input.a ? &input.b : NULL) {
        const bool turns = !one_in(random, 4);
        for (size_t row = 0; turns && row < rows->count; row++) {
            if (one_in(random, 200)) {
                rows->rows[row].turn = edges[below(random, COUNT_OF(edges))];
            } else if (one_in(random, rows->count > 3 ? one_in_so_many : 1)) {
                const double turn = power_between(random, -8, 3);
                rows->rows[row].turn = (float)(one_in(random, 2) ? turn : -turn);
            }
        }
    }
    return input;
}

trial turning_pair(dice *random) {
    return with_turns(one_in(random, 2) ? moving_pair(random) : padded_pair(random), 1, random);
}

trial turning_scan(dice *random) {
    const size_t count = below(random, 600);
    world place = random_world(random);
    place.mixes_kinds = one_in(random, 3);
    return with_turns(scan_in(place, 1, count, 0, random), 2, random);
}

trial turning_row_by_row(dice *random) {
    return with_turns(one_in(random, 3) ? mixed_row_by_row(random) : row_by_row(random), 3, random);
}

trial turning_crowd(dice *random) {
    world place = random_world(random);
    place.mixes_kinds = one_in(random, 3);
    const size_t a_count = below(random, 20), b_count = below(random, 100);
    return with_turns(crowd_of(place, a_count, b_count, between(random, 1, 6), random), 2, random);
}

trial no_rows(dice *random) {
    (void)random;
    return (trial){new_side(VOLLEY_CIRCLE, 0), new_side(VOLLEY_CIRCLE, 0), 0};
}
