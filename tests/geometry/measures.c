/* Bounds, masses, outlines and transforms of every kind, held to the oracle's forms. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "oracle.h"

#include <stdlib.h>

static double reach_in_world(const convex *form, vector direction) {
    return dot(form->anchor, direction) + convex_reach(form, direction);
}

static double rounding_of(const volley_shape *shape) {
    return 0x1p-20 * (size_of(shape) + scaled_reach(shape)) +
           0x1p-22 * length(widen(shape->x, shape->y)) + 0x1p-120;
}

static bool has_tight_bounds(const volley_shape *shape, const convex *form) {
    const volley_batch one = volley_one(shape);
    volley_box box;
    REQUIRE(volley_bounds(&one, &box) == VOLLEY_OK);
    const vector sides[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}},
                 move = widen(shape->move_x, shape->move_y);
    const float found[] = {-box.min_x, -box.min_y, box.max_x, box.max_y};
    for (size_t i = 0; i < 4; i++) {
        const double reach =
            reach_in_world(form, sides[i]) + (double)shape->margin + fmax(dot(move, sides[i]), 0);
        const double rounding = rounding_of(shape) + 0x1p-22 * fabs(reach);
        REQUIRE_THAT(fabs((double)found[i] - reach) <= rounding, "side %zu is at %.9g, not %.9g", i,
                     (double)found[i], reach);
    }
    return true;
}

/* Convex polygons are within a distance of each other if their reaches are, in all directions. */
static bool has_a_close_outline(const volley_shape *shape, const convex *form, double share) {
    static float points[2 * 400];
    const float tolerance = (float)(share * size_of(shape)) + 0x1p-100F;
    const size_t count = volley_outline(shape, tolerance, points, 400);
    REQUIRE(count > 0 && count <= 400 && volley_outline(shape, tolerance, NULL, 0) == count);
    for (int i = 0; i < 97; i++) {
        const vector direction = heading(i * 2 * HALF_TURN / 97);
        double reach = -HUGE_VAL;
        for (size_t j = 0; j < count; j++) {
            reach = fmax(reach, dot(widen(points[2 * j], points[2 * j + 1]), direction));
        }
        const double short_by = reach_in_world(form, direction) - reach;
        REQUIRE_THAT(
            short_by >= -rounding_of(shape) && short_by <= (double)tolerance + rounding_of(shape),
            "the outline is %g short, with a tolerance of %g", short_by, (double)tolerance);
    }
    return true;
}

/* From a fine outline about the shape's own position, which has been checked by itself. */
static bool has_its_outlines_mass(volley_shape shape) {
    static float points[2 * 2000];
    translate(&shape, -(double)shape.x, -(double)shape.y);
    const double size = size_of(&shape), blur = 0x1p-16 * size + 4 * rounding_of(&shape);
    const size_t count = volley_outline(&shape, (float)(0x1p-17 * size) + 0x1p-100F, points, 2000);
    const volley_batch one = volley_one(&shape);
    volley_mass mass;
    REQUIRE(count <= 2000 && volley_masses(&one, &mass) == VOLLEY_OK);
    const vector centre = widen(mass.x, mass.y);
    double area = 0, inertia = 0;
    vector moment = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const vector a = minus(widen(points[2 * i], points[2 * i + 1]), centre);
        const vector b =
            minus(widen(points[2 * ((i + 1) % count)], points[2 * ((i + 1) % count) + 1]), centre);
        area += cross(a, b) / 2;
        moment = plus(moment, times(plus(a, b), cross(a, b) / 6));
        inertia += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
    }
    const double error = 8 * blur * (size + blur);
    REQUIRE_THAT(fabs(area - (double)mass.area) <= error + 0x1p-126, "the area is %g, not %g",
                 (double)mass.area, area);
    REQUIRE(length(moment) <= error * (size + blur));
    REQUIRE_THAT(fabs(inertia - (double)mass.inertia) <=
                     4 * error * (size + blur) * (size + blur) + 0x1p-126,
                 "the inertia is %g, not %g", (double)mass.inertia, inertia);
    return true;
}

bool measures_match_the_oracle(const trial *input) {
    ASSUME(input->a.count > 0);
    const volley_shape *const shape = input->a.rows;
    const volley_batch one = volley_one(shape);
    if (oracle_faults(shape) != 0) {
        volley_box box;
        volley_mass mass;
        REQUIRE(volley_bounds(&one, &box) == VOLLEY_OK && box.min_x > box.max_x &&
                box.min_y > box.max_y);
        REQUIRE(volley_masses(&one, &mass) == VOLLEY_OK &&
                same_bits(&mass, &(volley_mass){0}, sizeof mass));
        REQUIRE(volley_outline(shape, 1, NULL, 0) == 0);
        return true;
    }
    ASSUME(shape->turn == 0 && size_of(shape) < 0x1p28);
    convex form;
    oracle_form(shape, &form);
    return has_tight_bounds(shape, &form) &&
           has_a_close_outline(shape, &form, ldexp(1, -(int)(input->detail % 13))) &&
           has_its_outlines_mass(*shape);
}

/* ---- Transforms ---- */

static bool reaches_as_mapped(const volley_shape *mapped, const convex *form, const float matrix[6],
                              bool is_exact) {
    static float points[2 * 3000];
    const vector across = widen(matrix[0], matrix[1]), up = widen(matrix[2], matrix[3]),
                 shift = widen(matrix[4], matrix[5]);
    double reaches[64], width = 0, furthest = 0;
    for (size_t i = 0; i < 64; i++) {
        const vector direction = heading((double)i * HALF_TURN / 32),
                     back = {dot(across, direction), dot(up, direction)};
        reaches[i] = reach_in_world(form, normalised(back)) * length(back) + dot(shift, direction);
        width = i >= 32 ? fmax(width, reaches[i] + reaches[i - 32]) : width;
        furthest = fmax(furthest, fabs(reaches[i]));
    }
    const size_t count = volley_outline(mapped, (float)(0x1p-18 * width) + 0x1p-100F, points, 3000);
    REQUIRE(count > 0 && count <= 3000);
    for (size_t i = 0; i < 64; i++) {
        double reach = -HUGE_VAL;
        for (size_t j = 0; j < count; j++) {
            reach = fmax(reach, dot(widen(points[2 * j], points[2 * j + 1]),
                                    heading((double)i * HALF_TURN / 32)));
        }
        REQUIRE_THAT(fabs(reach - reaches[i]) <= (is_exact ? 0x1p-16 : 0x1p-9) * width +
                                                     0x1p-19 * (furthest + length(shift)),
                     "it reaches %.9g, not %.9g, with a width of %g", reach, reaches[i], width);
    }
    return true;
}

bool transforms_map_every_point(const trial *input) {
    ASSUME(input->a.count > 0 && oracle_faults(input->a.rows) == 0);
    dice random = {input->detail};
    volley_shape shape = input->a.rows[0];
    translate(&shape, -(double)shape.x, -(double)shape.y);
    shape = in_place(shape.kind == VOLLEY_INSTANCE ? shape.geometry : add_copy(shape));
    ASSUME(scaled_reach(&shape) < 0x1p24 && scaled_reach(&shape) > 0x1p-40);
    const bool is_even = one_in(&random, 3);
    const vector across = times(heading(between(&random, 0, 7)), between(&random, 0.25, 4));
    const vector slant = is_even
                             ? (vector){0, 1}
                             : times(heading(between(&random, 0.1, 3)), between(&random, 0.1, 8));
    const vector up = times(turned(across, slant), one_in(&random, 2) ? 1 : -1);
    const float matrix[] = {(float)across.x, (float)across.y,        (float)up.x,
                            (float)up.y,     (float)size_of(&shape), 0};
    convex form;
    oracle_form(&shape, &form);
    bool is_sharp = true;
    for (int i = 0; i < form.count; i++) {
        is_sharp &= form.discs[i].radius == 0;
    }
    /* The oracle has no record of the copy, so it is removed again. */
    volley_atlas *const atlas = (volley_atlas *)shared_atlas();
    volley_shape mapped = shape;
    REQUIRE(volley_atlas_add_transformed(atlas, shape.geometry, matrix, &mapped.geometry) ==
            VOLLEY_OK);
    const bool matches =
        reaches_as_mapped(&mapped, &form, matrix, is_even || is_sharp || form.count == 1);
    volley_atlas_remove(atlas, mapped.geometry);
    return matches;
}

/* An edge of a mirrored and sheared chain answers as that of the chain of the mapped points. */
bool transformed_edges_keep_their_side_and_neighbours(void) {
    static const float points[] = {8, 0, 6, 2, 4, 2, 3, 0, 0, 1, -2, 0};
    static const float matrices[][6] = {
        {-1, 0, 0, 1, 0, 0}, {2, 0, 0.5F, 1, 3, 4}, {0.5F, 1, 2, -1, 0, 8}};
    enum { COUNT = COUNT_OF(points) / 2 };
    volley_atlas *const atlas = (volley_atlas *)shared_atlas();
    dice random = {7};
    for (size_t which = 0; which < COUNT_OF(matrices); which++) {
        const float *const m = matrices[which];
        const bool mirrors = m[0] * m[3] < m[1] * m[2];
        float mapped[2 * COUNT];
        uint32_t edges[2][COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            float *const to = mapped + 2 * (mirrors ? COUNT - 1 - i : i);
            to[0] = m[0] * points[2 * i] + m[2] * points[2 * i + 1] + m[4];
            to[1] = m[1] * points[2 * i] + m[3] * points[2 * i + 1] + m[5];
        }
        REQUIRE(volley_atlas_add_chain(atlas, COUNT, points, false, edges[0]) == VOLLEY_OK);
        REQUIRE(volley_atlas_add_chain(atlas, COUNT, mapped, false, edges[1]) == VOLLEY_OK);
        for (size_t attempt = 0; attempt < 500; attempt++) {
            const size_t edge = attempt % (COUNT - 1), twin = mirrors ? COUNT - 2 - edge : edge;
            volley_shape rows[] = {in_place(0), in_place(edges[1][twin]),
                                   volley_circle(mapped[2 * twin], mapped[2 * twin + 1], 3)};
            REQUIRE(volley_atlas_add_transformed(atlas, edges[0][edge], m, &rows[0].geometry) ==
                    VOLLEY_OK);
            rows[2].x += (float)between(&random, -4, 4);
            rows[2].y += (float)between(&random, -4, 4);
            const volley_batch all = volley_shapes(3, rows, 0);
            volley_separation found[2];
            REQUIRE(volley_separations(&all, NULL, (volley_pair[]){{0, 2}, {1, 2}}, 2, found) ==
                    VOLLEY_OK);
            REQUIRE(found[0].distance == found[1].distance ||
                    fabsf(found[0].distance - found[1].distance) < 1e-4F);
            REQUIRE(length(widen(found[0].normal_x - found[1].normal_x,
                                 found[0].normal_y - found[1].normal_y)) < 1e-4);
        }
    }
    return true;
}

typedef struct known_transform {
    const char *name;
    size_t count; /* of its points, or 0 for a circle of radius 10 */
    float points[10], matrix[6];
    double area;
    float inside[2], outside[2];
} known_transform;

bool transforms_have_their_known_answers(void) {
    static const known_transform cases[] = {
        {"a mirrored ramp",
         3,
         {0, 0, 16, 0, 16, 16},
         {-1, 0, 0, 1, 0, 0},
         128,
         {-12, 8},
         {-12, -8}},
        {"a mirrored pentagon",
         5,
         {50, 0, 15, 48, -40, 29, -40, -20, 10, -60},
         {-1, 0, 0, 1, 400, 300},
         6157.5,
         {362.5F, 282.1F},
         {362.5F, 317.9F}},
        {"a skewed box",
         4,
         {-10, -10, 10, -10, 10, 10, -10, 10},
         {1, 0, -0.5F, 0.8660254F, 0, 0},
         346.410155,
         {11.25F, -4.33F},
         {-8.75F, -4.33F}},
        {"a skewed circle",
         0,
         {0},
         {1, 0, -0.5F, 0.8660254F, 0, 0},
         272.0699,
         {-10.09F, 4.33F},
         {-6.97F, -5}},
        {"a squashed circle",
         0,
         {0},
         {1, 0, 0, 0.5F, 0, 0},
         157.079633,
         {9.75F, -0.23F},
         {4.33F, 5}},
    };
    for (const known_transform *known = cases; known < cases + COUNT_OF(cases); known++) {
        forget_geometries();
        volley_shape shape = in_place(known->count > 0 ? add_hull(known->count, known->points, 0)
                                                       : add_copy(volley_circle(0, 0, 10)));
        REQUIRE(volley_atlas_add_transformed((volley_atlas *)shared_atlas(), shape.geometry,
                                             known->matrix, &shape.geometry) == VOLLEY_OK);
        const volley_shape inside = volley_circle(known->inside[0], known->inside[1], 0);
        const volley_shape outside = volley_circle(known->outside[0], known->outside[1], 0);
        const volley_batch one = volley_one(&shape);
        volley_mass mass;
        REQUIRE(volley_masses(&one, &mass) == VOLLEY_OK);
        REQUIRE_THAT(fabs((double)mass.area / known->area - 1) < 1e-6 &&
                         volley_test(&shape, &inside) && !volley_test(&shape, &outside),
                     "%s, with an area of %.9g", known->name, (double)mass.area);
    }
    return true;
}
