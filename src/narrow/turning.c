/* Sweeps in which a shape turns, by conservative advancement: the pair steps on by its gap over the
 * fastest that the gap can close, so it never passes a touch. */
#include "atlas/convex.h"
#include "narrow/impact.h"
#include "narrow/poses.h"
#include "shapes/filters.h"

/* A pair touches once its gap is down to its rounding. Where the steps shrink slowly, as in a
 * graze, that tolerance grows with each, up to shares of the size and the reach of what turns. */
#define GAP_ROUNDING 0x1p-20
#define LEAST_ROUNDING 0x1p-62
#define TOLERANCE_GROWTH 1.25
#define SIZE_TOLERANCE 0x1p-11
#define REACH_TOLERANCE 0x1p-15

/* The first shape has all the motion between the two. */
typedef struct turning_pair {
    posed_shape poses[2];
    double turns[2];
    point2 move;
    double scale;     /* of the rounding in a gap */
    double swing;     /* the most that turning moves their cores in the whole step */
    double fastest;   /* the most that their gap can close in it */
    double tolerance; /* at its widest */
} turning_pair;

/* A long shape, such as a laser, comes no faster than its part that can reach the other. */
static void open_turning_pair(const volley_shape *a, const volley_shape *b, turning_pair *pair) {
    *pair = (turning_pair){
        .poses = {{.shape = a}, {.shape = b}},
        .move = point2_sub(point2_of(a->move_x, a->move_y), point2_of(b->move_x, b->move_y))};
    double reaches[2], sizes[2];
    for (size_t side = 0; side < 2; side++) {
        const volley_shape *const shape = pair->poses[side].shape;
        point2 corners[VOLLEY_MAX_CORNERS];
        const convex core = volley_convex_of(shape, point2_of(shape->x, shape->y), corners);
        reaches[side] = volley_core_reach(&core);
        sizes[side] = volley_convex_size(&core);
        pair->scale += sizes[side] + (double)shape->margin;
    }
    pair->fastest = point2_length(pair->move);
    const double apart =
        point2_length(point2_sub(point2_of(a->x, a->y), point2_of(b->x, b->y))) + pair->fastest;
    for (size_t side = 0; side < 2; side++) {
        const volley_shape *const shape = pair->poses[side].shape;
        if (shape->turn != 0 && may_turn(shape->kind) && reaches[side] > 0) {
            const double arm = smaller_double(reaches[side], apart + reaches[1 - side]);
            pair->turns[side] = (double)shape->turn;
            pair->scale += reaches[side];
            pair->swing += fabs(pair->turns[side]) * reaches[side];
            pair->fastest += fabs(pair->turns[side]) * arm;
            pair->tolerance +=
                SIZE_TOLERANCE * smaller_double(sizes[side], 2 * arm) + REACH_TOLERANCE * arm;
        }
    }
}

static posed_contact contact_at(turning_pair *pair, double time, bool plain, question asked) {
    pair->poses[0].shift = point2_scale(pair->move, time);
    for (size_t side = 0; side < 2; side++) {
        pair->poses[side].angle = pair->turns[side] * time;
        pair->poses[side].plain = plain;
    }
    return volley_posed_contact(pair->poses, asked);
}

static float margins_of(const turning_pair *pair) {
    return pair->poses[0].shape->margin + pair->poses[1].shape->margin;
}

/* Whether the points that touch at the time of the poses are closing. */
static bool is_approaching(turning_pair *pair, double time) {
    const posed_contact touching = contact_at(pair, time, true, ASK_NEIGHBOR);
    point2 velocity = pair->move;
    for (size_t side = 0; side < 2; side++) {
        const posed_shape *const pose = &pair->poses[side];
        const point2 pivot = point2_add(point2_of(pose->shape->x, pose->shape->y), pose->shift);
        velocity = point2_advance(velocity, point2_left(point2_sub(touching.point, pivot)),
                                  side == 0 ? pair->turns[side] : -pair->turns[side]);
    }
    return point2_dot(velocity, touching.normal) > 0x1p-18 * pair->fastest;
}

/* The time of the first touch after the start, or one past 1. */
static double advance_to_touch(turning_pair *pair, bool skips_receding) {
    const double length = point2_length(pair->move);
    double time = 0, tolerance = 0;
    while (time <= 1) {
        const posed_contact now = contact_at(pair, time, true, ASK_SEPARATION);
        const double gap = (double)now.distance - (double)margins_of(pair);
        const double rounding = GAP_ROUNDING * (pair->scale + length * time) + LEAST_ROUNDING;
        tolerance = larger_double(smaller_double(tolerance * TOLERANCE_GROWTH, pair->tolerance),
                                  2 * rounding);
        const double closing =
            smaller_double(point2_dot(pair->move, now.normal) + pair->swing, pair->fastest);
        double step = gap - rounding;
        if (gap <= tolerance) {
            if (!skips_receding || is_approaching(pair, time)) {
                return time;
            }
            step = larger_double(-gap, larger_double(tolerance, pair->tolerance));
        }
        time = step <= closing ? time + step / closing : 2;
    }
    return time;
}

static bool is_solid_edge(const volley_shape *shape) {
    return needs_atlas(shape->kind) &&
           entry_of(shape->atlas, shape->geometry)->middle.key == SOLID_EDGE;
}

/* An edge of a solid may come round to face a shape that it ignores at the start. */
static bool may_come_round(const volley_shape *edge, const volley_shape *other) {
    const family of = family_of_key(key_of_shape(other));
    return is_solid_edge(edge) && of != EDGES && of != PIECES;
}

/* 0 for a pair that hits before it moves, and past 1 for a miss. */
static double first_touch(turning_pair *pair, unsigned options) {
    const volley_shape *const a = pair->poses[0].shape, *const b = pair->poses[1].shape;
    const bool skips_receding = options & VOLLEY_SKIP_RECEDING;
    const posed_contact start = contact_at(pair, 0, false, ASK_NEIGHBOR);
    if (!start.present) {
        if (!(may_come_round(a, b) || may_come_round(b, a)) ||
            contact_at(pair, 0, true, ASK_SEPARATION).distance <= margins_of(pair)) {
            return 2;
        }
    } else if (start.distance <= margins_of(pair)) {
        if (options & VOLLEY_SKIP_INSIDE) {
            return 2;
        }
        if (!skips_receding || is_approaching(pair, 0)) {
            return 0;
        }
    }
    return larger_double(advance_to_touch(pair, skips_receding), (double)LEAST_TIME);
}

/* The first of what sets their relative motion in which the two differ; 0 if they move as one. */
static int compare_motion(const volley_shape *a, const volley_shape *b) {
    static const uint8_t columns[] = {COLUMN_X, COLUMN_Y, COLUMN_MOVE_X, COLUMN_MOVE_Y,
                                      COLUMN_TURN};
    for (size_t i = 0; i < sizeof columns; i++) {
        const float one = read_column(at_shape(a), columns[i]);
        const float other = read_column(at_shape(b), columns[i]);
        if (one != other) {
            return one < other ? -1 : 1;
        }
    }
    return may_turn(a->kind) - may_turn(b->kind);
}

/* Where b is touched at that time, with row 0. */
static volley_impact impact_at(const volley_shape *a, const volley_shape *b, double time) {
    turning_pair pair;
    open_turning_pair(a, b, &pair);
    posed_contact met = contact_at(&pair, time, false, ASK_NEIGHBOR);
    if (!met.present) {
        met = contact_at(&pair, time, true, ASK_NEIGHBOR);
    }
    const point2 point = point2_advance(met.point, point2_of(b->move_x, b->move_y), time);
    return (volley_impact){0,
                           (float)time,
                           (float)point.x + 0,
                           (float)point.y + 0,
                           0 - (float)met.normal.x,
                           0 - (float)met.normal.y};
}

/* Returns false if no turn changes the pair. The two go in an order that swapping them leaves
 * alone. */
static bool sweep_with_turn(const volley_shape *a, const volley_shape *b, unsigned options,
                            double *time) {
    const int order = compare_motion(a, b);
    turning_pair pair;
    open_turning_pair(order < 0 ? a : b, order < 0 ? b : a, &pair);
    if (order == 0 || pair.swing == 0) {
        return false;
    }
    *time = first_touch(&pair, options);
    return true;
}

static bool has_turn(const pair_side *from, size_t number) {
    if (from->shape != NULL) {
        return from->shape->turn != 0 && may_turn(from->shape->kind);
    }
    return item_of(from->view->columns[COLUMN_TURN], row_of_pair(from, number)) << 1 != 0;
}

/* A store with motion has the column whether or not anything turns, so this must be quick. */
static bool any_turns(const pair_side *from, size_t count) {
    if (from->shape != NULL) {
        return has_turn(from, 0);
    }
    const batch_view *const view = from->view;
    if (!(view->given & TURN_COLUMNS) || (view->kind != MIXED_KINDS && !may_turn(view->kind))) {
        return false;
    }
    const column turns = view->columns[COLUMN_TURN];
    uint32_t bits = 0;
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        bits |= item_of(turns, row_of_pair(from, i));
    }
    return bits != 0;
}

static OUT_OF_LINE void answer_turn(const pairing *pairs, size_t number, question asked,
                                    float *keys, void *out) {
    volley_shape a, b;
    double time = 0;
    if (!read_side(&pairs->a, number, &a) || !read_side(&pairs->b, number, &b) ||
        ((pairs->traits & HAS_FILTER) &&
         kept_apart(load_filters(at_shape(&a)), load_filters(at_shape(&b)))) ||
        !sweep_with_turn(&a, &b, pairs->options, &time)) {
        return;
    }
    if (asked == ASK_HIT) {
        uint64_t *const word = (uint64_t *)out + number / WORD_ROWS;
        *word = (*word & ~(UINT64_C(1) << number % WORD_ROWS)) | (uint64_t)(time <= 1)
                                                                     << number % WORD_ROWS;
        return;
    }
    keys[number] = time <= 1 ? (float)time : INFINITY;
    if (asked == ASK_IMPACT) {
        ((volley_impact *)out)[number] = time <= 1 ? impact_at(&a, &b, time) : no_impact();
    }
}

void volley_answer_turns(const pairing *pairs, question asked, float *keys, void *out) {
    if (!any_turns(&pairs->a, pairs->count) && !any_turns(&pairs->b, pairs->count)) {
        return;
    }
    for (size_t number = 0; number < pairs->count; number++) {
        if (has_turn(&pairs->a, number) || has_turn(&pairs->b, number)) {
            answer_turn(pairs, number, asked, keys, out);
        }
    }
}
