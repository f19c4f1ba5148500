/* Every number is drawn as an integer and converted exactly, so no compiler flag can change it. */
#include "golden_scene.h"

#include "geometries.h"
#include "shapes.h"

enum { UNIT = 1024, PLANS = 6 };
enum { MARGINS = 1, MOVES = 2, FILTERS = 4, FAULTS = 8, ON_GRID = 16 };

typedef struct scheme {
    unsigned options;
    int centre, reach; /* in 1024ths */
} scheme;

static float from_fixed(int value) { return (float)value * (1.0F / UNIT); }

float golden_number(int low, int high, dice *random) {
    return from_fixed(whole_between(random, low, high));
}

/* On the grid, shapes touch exactly and results tie. */
static int draw(const scheme *plan, int low, int high, dice *random) {
    const int value = whole_between(random, low, high);
    return plan->options & ON_GRID ? value / UNIT * UNIT : value;
}

static float draw_size(const scheme *plan, int most, dice *random) {
    return one_in(random, 8) ? 0 : from_fixed(draw(plan, 0, most, random));
}

static volley_rotation draw_rotation(const scheme *plan, dice *random) {
    if (plan->options & ON_GRID) {
        return volley_degrees((float)(45 * whole_between(random, -8, 8)));
    }
    if (one_in(random, 8)) {
        return (volley_rotation){from_fixed(615), from_fixed(-819)}; /* a little too long */
    }
    return volley_radians(golden_number(-8 * UNIT, 8 * UNIT, random));
}

static volley_shape draw_shape(const scheme *plan, volley_kind kind, dice *random) {
    const int x = plan->centre + draw(plan, -plan->reach, plan->reach, random);
    const int y = draw(plan, -plan->reach, plan->reach, random) - plan->centre;
    volley_shape shape =
        volley_obb(from_fixed(x), from_fixed(y), 0, 0, draw_rotation(plan, random));
    shape.kind = kind;
    shape.radius = draw_size(plan, 2 * UNIT, random);
    shape.half_width = draw_size(plan, 3 * UNIT, random);
    shape.half_height = draw_size(plan, 2 * UNIT, random);
    shape.end_x = from_fixed(x + draw(plan, -4 * UNIT, 4 * UNIT, random));
    shape.end_y = from_fixed(y + draw(plan, -4 * UNIT, 4 * UNIT, random));
    if (plan->options & MARGINS) {
        shape.margin = draw_size(plan, UNIT + UNIT / 2, random);
    }
    if (plan->options & MOVES && !one_in(random, 4)) {
        shape.move_x = from_fixed(draw(plan, -9 * UNIT, 9 * UNIT, random));
        shape.move_y = from_fixed(draw(plan, -9 * UNIT, 9 * UNIT, random));
    }
    if (plan->options & FILTERS) {
        shape.layer = (uint32_t)below(random, 8);
        shape.mask = (uint32_t)below(random, 8);
        shape.group = (uint32_t)below(random, 4);
    }
    return shape;
}

static const volley_kind kinds[] = {VOLLEY_CIRCLE,  VOLLEY_AABB,  VOLLEY_OBB,     VOLLEY_CAPSULE,
                                    VOLLEY_ELLIPSE, VOLLEY_TAPER, VOLLEY_INSTANCE};

static volley_shape draw_plain(const scheme *plan, volley_kind kind, dice *random) {
    volley_shape shape = draw_shape(plan, kind, random);
    if (kind != VOLLEY_INSTANCE && one_in(random, 4)) {
        /* Mirrored, and pointing along a velocity, which may be 0. */
        shape.half_height = -shape.half_height;
        shape.cos = from_fixed(draw(plan, -2 * UNIT, 2 * UNIT, random));
        shape.sin = from_fixed(draw(plan, -2 * UNIT, 2 * UNIT, random));
    }
    if (kind == VOLLEY_TAPER) {
        shape.end_radius = draw_size(plan, 2 * UNIT, random);
    }
    return shape;
}

/* Points on a parabola are all corners. */
static uint32_t draw_parabola(int count) {
    float points[2 * VOLLEY_MAX_CORNERS];
    for (int i = 0, x = 1 - count; i < 2 * count; i += 2, x += 2) {
        points[i] = from_fixed(x * 2 * UNIT / count);
        points[i + 1] = from_fixed(x * x * (3 * UNIT / count / count + 1) - UNIT);
    }
    return add_hull((size_t)count, points, 0);
}

/* Copies of each plain kind, polygons of few corners and of many, and an open and a closed chain.
 */
static void draw_geometries(const scheme *plan, dice *random) {
    const scheme frame = {plan->options, 0, 2 * UNIT};
    static const float outline[] = {-4, 0, -2, 0, 0, 0, 1, -2, 2, 0, 2, 3, -3, 2};
    float points[2 * 12];
    forget_geometries();
    for (size_t kind = 0; kinds[kind] != VOLLEY_INSTANCE; kind++) {
        add_copy(draw_plain(&frame, kinds[kind], random));
    }
    for (size_t count = 1; count <= COUNT_OF(points) / 2; count++) {
        for (size_t i = 0; i < 2 * count; i++) {
            points[i] = from_fixed(draw(plan, -3 * UNIT, 3 * UNIT, random));
        }
        add_hull(count, points, count % 3 == 0 ? draw_size(plan, UNIT + UNIT / 2, random) : 0);
    }
    draw_parabola(8);
    draw_parabola(9);
    draw_parabola(VOLLEY_MAX_CORNERS);
    add_chain(3, outline, false);
    add_chain(COUNT_OF(outline) / 2, outline, true);
}

static volley_shape draw_row(const scheme *plan, volley_kind kind, dice *random) {
    volley_shape shape = draw_plain(plan, kind, random);
    if (kind == VOLLEY_INSTANCE) {
        shape.atlas = shared_atlas();
        shape.geometry = 1 + (uint32_t)below(random, geometry_count());
        if (one_in(random, 3)) {
            shape.cos = golden_number(UNIT / 4, UNIT + UNIT / 2, random);
            shape.sin = golden_number(-UNIT, UNIT, random);
        }
    }
    return shape;
}

static side draw_side(const scheme *plan, volley_kind kind, size_t count, dice *random) {
    const side rows = new_side(kind, count);
    for (size_t row = 0; row < count; row++) {
        rows.rows[row] = draw_row(plan, rows.kind, random);
        if (plan->options & FAULTS && one_in(random, 8)) {
            spoil(&rows.rows[row], random);
        }
    }
    return rows;
}

size_t golden_trial_count(golden_part part) {
    return (size_t)PLANS * (part == ROUNDED_BOXES ? 4 * 4 : 7 * 7 - 4 * 4);
}

/* An ordered pair of kinds. The other shapes' part has those that the first leaves out. */
static void choose_kinds(golden_part part, size_t number, volley_kind *a, volley_kind *b) {
    const size_t beside_boxes = (size_t)3 * 4;
    if (part == ROUNDED_BOXES) {
        *a = kinds[number % 4];
        *b = kinds[number / 4];
    } else if (number < beside_boxes) {
        *a = kinds[4 + number / 4];
        *b = kinds[number % 4];
    } else {
        *a = kinds[(number - beside_boxes) % 7];
        *b = kinds[4 + (number - beside_boxes) / 7];
    }
}

trial golden_trial(golden_part part, size_t number) {
    static const scheme plans[PLANS] = {
        {0, 0, 12 * UNIT},
        {MARGINS, 0, 14 * UNIT},
        {MOVES, 0, 20 * UNIT},
        {FILTERS | FAULTS, 100 * UNIT, 10 * UNIT},
        {MARGINS | MOVES | ON_GRID, 0, 16 * UNIT},
        {MARGINS | MOVES | FILTERS | FAULTS, 8000 * UNIT, 16 * UNIT},
    };
    const size_t pairs = golden_trial_count(part) / PLANS;
    const scheme *plan = &plans[number / pairs];
    dice random = {number};
    volley_kind a = VOLLEY_CIRCLE, b = VOLLEY_CIRCLE;
    choose_kinds(part, number % pairs, &a, &b);
    if (part == OTHER_SHAPES) {
        draw_geometries(plan, &random);
    }
    trial input = {.a = draw_side(plan, a, 8, &random)};
    input.b = draw_side(plan, b, 65 + number % 23, &random);
    input.detail = roll(&random);
    return input;
}

trial golden_crowd(golden_part part) {
    const scheme many = {0, 0, 400 * UNIT};
    const scheme few = {MARGINS | MOVES | FILTERS, 0, 400 * UNIT};
    const bool is_first = part == ROUNDED_BOXES;
    dice random = {golden_trial_count(part)};
    if (!is_first) {
        draw_geometries(&many, &random);
    }
    trial input = {.a = draw_side(&few, is_first ? VOLLEY_OBB : VOLLEY_TAPER, 1000, &random)};
    input.b = draw_side(&many, is_first ? VOLLEY_CIRCLE : VOLLEY_INSTANCE, is_first ? 50000 : 33000,
                        &random);
    /* A far row makes the others' keys collide, and a row that is switched off is left out. */
    input.b.rows[31000].x = 0x1p22F;
    input.b.rows[17].layer = 0;
    input.detail = 1;
    return input;
}
