/* Hard cases of ellipses, tapers and polygons, with answers that were computed in high precision.
 */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "known.h"
#include "oracle.h"

typedef enum question { OVERLAP, CONTACT, CAST } question;

/* value is 1 for a hit, a depth or a time. */
typedef struct known_case {
    const char *name;
    volley_shape a, b;
    question asked;
    double value;
    vector normal;
} known_case;

#define POLYGON_OF(radius, ...)                                                                    \
    in_place(add_hull(sizeof(float[]){__VA_ARGS__} / (2 * sizeof(float)), (float[]){__VA_ARGS__},  \
                      radius))

static bool holds_for_each_case(bool (*holds)(const known_case *known)) {
    const known_case cases[] = {
        {"a clockwise triangle far from a circle",
         volley_circle(444, 571, 67),
         POLYGON_OF(0, 777.8997F, 358.20752F, 785.74927F, 227.38174F, 676.38477F, 276.77216F),
         OVERLAP,
         0,
         {0, 0}},
        {"a square at the foot of a leaning slab",
         POLYGON_OF(0, 0, 0, 0, 1, 1, 1, 1, 0),
         POLYGON_OF(0, 0, 0, 1, 4, 2, 4, 1, 0),
         CONTACT,
         0.9701425,
         {0.9701425, -0.242535625}},
        {"a square at its head",
         POLYGON_OF(0, 1, 3, 1, 4, 2, 4, 2, 3),
         POLYGON_OF(0, 0, 0, 1, 4, 2, 4, 1, 0),
         CONTACT,
         0.9701425,
         {-0.9701425, 0.242535625}},
        {"the foot, with the slab listed backward",
         POLYGON_OF(0, 0, 0, 0, 1, 1, 1, 1, 0),
         POLYGON_OF(0, 1, 4, 2, 4, 1, 0, 0, 0),
         CONTACT,
         0.9701425,
         {0.9701425, -0.242535625}},
        {"the head, with the slab listed backward",
         POLYGON_OF(0, 1, 3, 1, 4, 2, 4, 2, 3),
         POLYGON_OF(0, 1, 4, 2, 4, 1, 0, 0, 0),
         CONTACT,
         0.9701425,
         {-0.9701425, 0.242535625}},
        {"two triangles with no corner inside",
         POLYGON_OF(0, 0, 2, -2, -1, 2, -1),
         POLYGON_OF(0, 0.25F, -1.875F, 2.25F, 1.125F, -1.75F, 1.125F),
         CONTACT,
         1.94145069,
         {0.832050294, 0.554700196}},
        {"a ray that starts within",
         moving(volley_circle(1, 1, 0), 0.5F, 0.25F),
         POLYGON_OF(0, 0, 0, 4, 0, 5, 3, 0, 4),
         CAST,
         0,
         {0, 0}},
        {"rounded corners just apart",
         POLYGON_OF(0.8F, 0, 0, -4, 1, -4, -1),
         POLYGON_OF(1.6F, 1.8F, 1.8F, 3.8F, 1.8F, 3.8F, 3.8F, 1.8F, 3.8F),
         OVERLAP,
         0,
         {0, 0}},
        {"rounded corners overlap",
         POLYGON_OF(0.8F, 0, 0, -4, 1, -4, -1),
         POLYGON_OF(1.6F, 1.6F, 1.6F, 3.6F, 1.6F, 3.6F, 3.6F, 1.6F, 3.6F),
         CONTACT,
         0.137258302,
         {0.707106781, 0.707106781}},
        {"a rounded corner runs into another",
         moving(POLYGON_OF(0.8F, 0, 0, -4, 1, -4, -1), 6, 0),
         POLYGON_OF(1.6F, 5, 2, 7, 2, 7, 4, 5, 4),
         CAST,
         0.612225003,
         {0, 0}},
        {"within the long axis, past the short one",
         volley_ellipse(0, 0, 40, 10, volley_degrees(0)),
         volley_circle(0, 20, 5),
         OVERLAP,
         0,
         {0, 0}},
        {"an ellipse turns toward +y",
         volley_ellipse(0, 0, 40, 10, volley_degrees(30)),
         volley_circle(30, 18, 0),
         OVERLAP,
         1,
         {0, 0}},
        {"an ellipse turns away from -y",
         volley_ellipse(0, 0, 40, 10, volley_degrees(30)),
         volley_circle(30, -18, 0),
         OVERLAP,
         0,
         {0, 0}},
        {"outside the ellipse with longer axes, yet touching",
         volley_ellipse(0, 0, 10, 1, volley_degrees(0)),
         volley_circle(9, 5, 5),
         OVERLAP,
         1,
         {0, 0}},
        {"two needles cross",
         volley_ellipse(0, 0, 100, 0.5F, volley_degrees(0)),
         volley_ellipse(37, 11, 100, 0.5F, volley_degrees(80)),
         OVERLAP,
         1,
         {0, 0}},
        {"an ellipse within another",
         volley_ellipse(0, 0, 10, 6, volley_degrees(20)),
         volley_ellipse(1, 2, 2, 1, volley_degrees(70)),
         CONTACT,
         6.10036245,
         {-0.280393157, 0.959885242}},
        {"a circle on a small polygon far out",
         POLYGON_OF(0, 1125.6969F, -4, 1126.1711F, -4, 1126.3976F, -3.5663452F, 1126.1156F,
                    -3.5001984F, 1125.8684F, -3.486084F),
         volley_circle(1126, -3.25F, 0.25F),
         CONTACT,
         0.00679841517,
         {0.0570059137, 0.998373841}},
        {"a ray at a small polygon far out",
         moving(volley_circle(1120, -3.75F, 0), 10, 0),
         POLYGON_OF(0, 1125.6969F, -4, 1126.1711F, -4, 1126.3976F, -3.5663452F, 1126.1156F,
                    -3.5001984F, 1125.8684F, -3.486084F),
         CAST,
         0.578033172,
         {0, 0}},
        {"a circle on a taper's side",
         volley_taper(0, 0, 10, 0, 3, 1),
         volley_circle(5, 2.5F, 1),
         CONTACT,
         0.550510257,
         {0.2, 0.979795897}},
        {"a point just off a taper's side",
         volley_taper(0, 0, 10, 0, 3, 1),
         volley_circle(5, 2.06F, 0),
         OVERLAP,
         0,
         {0, 0}},
        {"a box on a taper's small end",
         volley_taper(0, 0, 10, 0, 3, 1),
         volley_aabb(12, 1, 1.5F, 1),
         CONTACT,
         0.5,
         {1, 0}},
        {"one disc of a taper holds the other",
         volley_taper(0, 0, 1, 0, 3, 1),
         volley_circle(3, 1, 1),
         CONTACT,
         0.83772234,
         {0.948683298, 0.316227766}},
        {"a taper's discs share a centre",
         volley_taper(1, 1, 1, 1, 1, 2),
         volley_circle(3, 2, 1),
         CONTACT,
         0.763932023,
         {0.894427191, 0.447213595}},
        {"a taper that ends in a point",
         volley_taper(0, 0, 10, 0, 2, 0),
         volley_obb(9, 1, 1, 1, volley_degrees(30)),
         CONTACT,
         0.63183527,
         {0.2, 0.979795897}},
        {"two tapers with parallel sides",
         volley_taper(0, 0, 10, 0, 3, 1),
         volley_taper(1, 3.8F, 11, 3.8F, 1, 3),
         CONTACT,
         0.0767756377,
         {0.2, 0.979795897}},
        {"a rounded pentagon on a taper",
         volley_taper(0, 0, 10, 0, 3, 1),
         POLYGON_OF(0.25F, 9, 3, 7.618034F, 4.902113F, 5.381966F, 4.1755705F, 5.381966F, 1.8244295F,
                    7.618034F, 1.0978869F),
         CONTACT,
         0.650688123,
         {0.2, 0.979795897}},
        {"a ray along a taper's axis",
         moving(volley_circle(20, 0, 0), -20, 0),
         volley_taper(0, 0, 10, 0, 3, 1),
         CAST,
         0.45,
         {0, 0}},
        {"a taper sweeps into a box",
         moving(volley_taper(0, 0, 10, 0, 3, 1), 4, 9),
         volley_obb(9, 8, 2, 1, volley_degrees(25)),
         CAST,
         0.482858499,
         {0, 0}},
        {"a point inside, just off the long axis",
         volley_ellipse(0, 0, 10, 2, volley_degrees(0)),
         volley_circle(3, 0.1F, 0),
         CONTACT,
         1.8041585,
         {0.0654947711, 0.997852912}},
        {"a point inside, near the tip",
         volley_ellipse(0, 0, 10, 2, volley_degrees(0)),
         volley_circle(9.8F, 0, 0),
         CONTACT,
         0.199999809,
         {1, 0}},
        {"an ellipse with no height",
         volley_ellipse(0, 0, 5, 0, volley_degrees(30)),
         volley_circle(2, 2, 1),
         CONTACT,
         0.267949192,
         {-0.5, 0.866025404}},
        {"two ellipses far out",
         volley_ellipse(8000, 8000, 3, 1, volley_degrees(45)),
         volley_ellipse(8003, 8000.5F, 3, 1, volley_degrees(100)),
         CONTACT,
         0.34990433,
         {0.999960798, -0.00885453402}},
        {"a ray just over an ellipse",
         moving(volley_circle(-10, 2.66F, 0), 20, 0),
         volley_ellipse(0, 0, 4, 2, volley_degrees(30)),
         CAST,
         MISS,
         {0, 0}},
        {"an ellipse sweeps into another",
         moving(volley_ellipse(-9, 1, 3, 1, volley_degrees(60)), 18, 0),
         volley_ellipse(0, 0, 4, 0.5F, volley_degrees(-20)),
         CAST,
         0.218671362,
         {0, 0}},
        {"a fast triangle meets a sliver",
         moving(POLYGON_OF(0, -49, 0.3F, -50.5F, 1.1660254F, -50.5F, -0.5660254F), 100, 0),
         POLYGON_OF(0, 0, -20, 0.01F, 0, 0, 20),
         CAST,
         0.49,
         {0, 0}},
        {"tip meets tip",
         moving(POLYGON_OF(0, 0, 0, -2, 1, -2, -1), 8, 0),
         POLYGON_OF(0, 4, 0, 6, -1, 6, 1),
         CAST,
         0.5,
         {0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        STEP(holds(&cases[i]));
    }
    return true;
}

static bool oracle_agrees(const known_case *known) {
    const volley_shape *const a = &known->a, *const b = &known->b;
    const signed_gap gap = oracle_measure(a, b, (vector){0, 0}, (vector){0, 0});
    const double time = oracle_first_touch(a, b, 1e-12);
    const double found[] = {
        [OVERLAP] = gap.distance <= 0, [CONTACT] = -gap.distance, [CAST] = time > 1 ? MISS : time};
    /* A rotation in floats differs a little from the angle that an answer is for. */
    const double slack = known->asked == CONTACT ? oracle_tolerance(a, b, 0) / 64 : 1e-7;
    REQUIRE_THAT(fabs(found[known->asked] - known->value) <= slack, "%.9g for '%s'",
                 found[known->asked], known->name);
    REQUIRE_THAT(known->asked != CONTACT || length(minus(gap.normal, known->normal)) <= 1e-6,
                 "the normal (%.9g, %.9g) for '%s'", gap.normal.x, gap.normal.y, known->name);
    return true;
}

static bool library_agrees(const known_case *known) {
    if (known->asked == OVERLAP) {
        return overlap_is(known->name, known->a, known->b, known->value != 0);
    }
    if (known->asked == CAST) {
        return cast_is(known->name, known->a, known->b, known->value);
    }
    return contact_is(known->name, known->a, known->b, known->value, known->normal.x,
                      known->normal.y);
}

static void turn_floats(float *x, float *y) {
    const float old_x = *x;
    *x = -*y;
    *y = old_x;
}

/* A quarter turn about the origin, which is exact. */
static volley_shape quarter_turned(volley_shape shape) {
    turn_floats(&shape.x, &shape.y);
    turn_floats(&shape.end_x, &shape.end_y);
    turn_floats(&shape.move_x, &shape.move_y);
    if (shape.kind == VOLLEY_AABB) {
        const float half_width = shape.half_width;
        shape.half_width = shape.half_height;
        shape.half_height = half_width;
    } else {
        turn_floats(&shape.cos, &shape.sin);
    }
    return shape;
}

/* The same figure, as an instance that scales its geometry by a power of two. */
static volley_shape as_instance(const volley_shape *shape, float scale) {
    recipe made = *recipe_of(shape);
    volley_shape copy = *shape;
    for (size_t i = 0; i < 2 * made.count; i++) {
        made.points[i] /= scale;
    }
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        if (which->role == POSITION || which->role == SIZE) {
            set_field_value(&copy, which, field_value(&copy, which) / (double)scale);
        }
    }
    const uint32_t geometry = made.form == POLYGON
                                  ? add_hull(made.count, made.points, made.radius / scale)
                                  : add_copy(copy);
    return moving(volley_instance(shared_atlas(), geometry, 0, 0, (volley_rotation){scale, 0}),
                  shape->move_x, shape->move_y);
}

static bool holds_in_every_guise(const known_case *known) {
    static const float scales[] = {1, 0x1p-9F, 0x1p9F};
    for (size_t guise = 0; guise <= COUNT_OF(scales); guise++) {
        known_case changed = *known;
        if (guise > 0) {
            changed.a = as_instance(&known->a, scales[guise - 1]);
            changed.b = guise == 2 ? known->b : as_instance(&known->b, scales[guise - 1]);
        }
        for (int turn = 0; turn < 4; turn++) {
            STEP(oracle_agrees(&changed) && library_agrees(&changed));
            changed.a = quarter_turned(changed.a);
            changed.b = quarter_turned(changed.b);
            changed.normal = quarter_turn(changed.normal);
        }
    }
    return true;
}

bool oracle_gives_the_known_answers_for_curves_and_polygons(void) {
    return holds_for_each_case(oracle_agrees);
}

bool curves_and_polygons_have_their_known_answers(void) {
    return holds_for_each_case(library_agrees);
}

bool known_answers_hold_when_turned_and_as_instances(void) {
    return holds_for_each_case(holds_in_every_guise);
}
