/* The public call that moves rows through an index. */
#include "mover/mover.h"

#include "scan/search.h"

/* The skin, as shares of the mover's size and of its coordinates. The second is 8 to 16 steps of a
 * float, so adding the move to the position takes little of it. */
#define SIZE_SKIN 0x1p-10
#define PLACE_SKIN 0x1p-20
#define LEAST_SKIN 0x1p-30

/* A floor that was drawn at just the steepest slope is rounded, and must still count. */
#define SLOPE_LEEWAY 0.25f
#define USUAL_SLOPE 45.0f

static volley_status read_rules(const volley_mover *how, mover_rules *rules) {
    const float sizes[] = {how->max_slope, how->step, how->snap, how->bounce};
    bool are_numbers = fabsf(how->up_x) <= FLT_MAX && fabsf(how->up_y) <= FLT_MAX, are_sizes = true;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        are_numbers &= fabsf(sizes[i]) <= NUMBER_LIMIT;
        are_sizes &= sizes[i] >= 0;
    }
    if (!are_numbers) {
        return VOLLEY_BAD_NUMBER;
    }
    if (!are_sizes || how->max_slope > 90 || how->bounce > 1) {
        return VOLLEY_BAD_SIZE;
    }
    *rules = (mover_rules){.least_floor = {1, 0}, .bounce = (double)how->bounce};
    if (how->up_x != 0 || how->up_y != 0) {
        /* An upright wall is never a floor. */
        const float slope = (how->max_slope > 0 ? how->max_slope : USUAL_SLOPE) + SLOPE_LEEWAY;
        const volley_rotation steepest = volley_degrees(slope < 89 ? slope : 89);
        rules->up = point2_direction(point2_of(how->up_x, how->up_y));
        rules->least_floor = point2_of(steepest.cos, steepest.sin);
        rules->step = (double)how->step;
        rules->snap = (double)how->snap;
    }
    return VOLLEY_OK;
}

static void open_body(const volley_shape *shape, point2 *corners, mover_body *body) {
    body->shape = shape;
    body->core = volley_convex_of(shape, point2_of(shape->x, shape->y), corners);
    body->angle = shape->turn != 0 && may_turn(shape->kind) ? (double)shape->turn : 0;
    if (body->angle != 0) {
        volley_place_convex(&body->core, point2_rotation(body->angle), (point2){0, 0});
    }
    const extent2 sides = volley_convex_extent(&body->core);
    body->last_corner = volley_first_corner(&body->core, -1);
    body->centre = volley_convex_centre(&body->core);
    body->margin = (double)shape->margin;
    body->bounds = grow_extent(sides, body->margin);
    body->size = ((sides.high.x - sides.low.x) + (sides.high.y - sides.low.y)) / 2;
}

static void start_mover(mover_trip *own, const volley_shape *shape, point2 *corners) {
    surroundings *const around = &own->around;
    open_body(shape, corners, &own->body);
    use_body(around, &own->body, false);
    own->wish = point2_of(shape->move_x, shape->move_y);
    around->origin = point2_of(shape->x, shape->y);
    around->time = 0;
    const double place =
        larger_double(fabs(around->origin.x) + fabs(own->body.centre.x) + fabs(own->wish.x),
                      fabs(around->origin.y) + fabs(own->body.centre.y) + fabs(own->wish.y));
    around->skin = SIZE_SKIN * own->body.size + PLACE_SKIN * place + LEAST_SKIN;
    own->give = around->skin + volley_inradius(&own->body) / 4;
    own->is_dropping = false;
    around->set.traits = around->set.all->traits | (shape_traits(shape) & HAS_FILTER);
    around->set.bounds.layer[0] = shape->layer;
    around->set.bounds.mask[0] = shape->mask;
    around->set.bounds.group[0] = shape->group;
}

/* One is on its way while the next looks ahead. */
typedef struct waiting_mover {
    mover_trip trip;
    bool is_valid;
    volley_shape shape;
    point2 corners[VOLLEY_MAX_CORNERS];
} waiting_mover;

static void make_ready(waiting_mover *next, const batch_view *rows, size_t row, uint32_t own_row) {
    next->is_valid =
        volley_read_row(rows, row, &next->shape) == VOLLEY_OK && !is_between_repeats(&next->shape);
    if (next->is_valid) {
        next->trip.around.own_row = own_row;
        start_mover(&next->trip, &next->shape, next->corners);
        volley_look_ahead(&next->trip.around, next->trip.wish);
    }
}

static volley_moved set_off(waiting_mover *ready) {
    if (!ready->is_valid) {
        return (volley_moved){
            .floor = VOLLEY_NO_ROW, .wall = VOLLEY_NO_ROW, .ceiling = VOLLEY_NO_ROW};
    }
    volley_arrive(&ready->trip.around);
    return volley_move_one(&ready->trip);
}

volley_status volley_index_move(const volley_index *index, const volley_batch *movers, size_t first,
                                unsigned options, const volley_mover *how, volley_moved *out) {
    static const volley_mover from_above = {0};
    batch_view rows;
    mover_rules rules;
    how = how != NULL ? how : &from_above;
    const volley_status status =
        first_failure(first_failure(volley_view_queries(index, movers, first, &rows),
                                    options_status(options, MANY_QUERY_OPTIONS)),
                      read_rules(how, &rules));
    if (status != VOLLEY_OK || rows.count == 0) {
        return status;
    }
    if (out == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    waiting_mover line[2];
    for (size_t i = 0; i < smaller(rows.count, 2); i++) {
        mover_trip *const own = &line[i].trip;
        volley_open_set(&own->around.set, index, FOR_OVERLAP, 0, options);
        own->around.loops = volley_mover_loops[current_backend()];
        own->around.one_way = how->one_way;
        own->rules = rules;
        own->stamp = 0;
    }
    for (size_t row = 0; row <= rows.count; row++) {
        if (row < rows.count) {
            make_ready(&line[row % 2], &rows, row,
                       options & VOLLEY_SKIP_OWN_ROW ? (uint32_t)(first + row) : VOLLEY_NO_ROW);
        }
        if (row > 0) {
            out[row - 1] = set_off(&line[(row - 1) % 2]);
        }
    }
    return VOLLEY_OK;
}
