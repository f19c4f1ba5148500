/* Solids and transforms with known answers. */
#include "checks.h"
#include "fields.h"
#include "regions.h"

#include <stdlib.h>

typedef struct known_outline {
    const char *name;
    double area;
    size_t counts[6];
    float points[48];
} known_outline;

static const known_outline outlines[] = {
    {"the last point twice", 738.5, {7}, {-3, 15, 8, -5, 28, 0, 36, 1, 23, 28, 23, 28, -3, 15}},
    {"holes that touch", 454.5, {4, 3, 3}, {0, 0,  20, 0,  20, 25, 0, 25, 3, 3,
                                            2, 12, 9,  15, 9,  21, 2, 12, 7, 22}},
    {"holes that share sides", 11, {4, 4, 4, 4, 4, 4}, {1, 1, 5, 1, 5, 5, 1, 5, 2, 2, 3, 2,
                                                        3, 3, 2, 3, 4, 4, 5, 4, 5, 5, 4, 5,
                                                        4, 3, 5, 3, 5, 4, 4, 4, 4, 2, 5, 2,
                                                        5, 3, 4, 3, 2, 1, 3, 1, 3, 2, 2, 2}},
    {"a deep notch", 100500, {7}, {0, 0, 300, 280, 200, 300, 150, 350, 0, 400, 400, 400, 400, 0}},
    {"corners in line",
     40000,
     {8},
     {200, 200, 300, 200, 300, 300, 100, 300, 100, 200, 0, 200, 0, 100, 200, 100}},
    {"a bow tie", 2, {4}, {0, 0, 2, 2, 2, 0, 0, 2}},
    {"a hair", 1, {4}, {0, 0, 1024, 0, 1024, 0x1p-10F, 0, 0x1p-10F}},
    {"a spike with no width", 4, {7}, {0, 0, 2, 0, 2, 1, 9, 1, 2, 1, 2, 2, 0, 2}},
};

static drawing drawing_of(const known_outline *known, bool backward) {
    drawing art = {0};
    for (size_t ring = 0, first = 0; ring < COUNT_OF(known->counts);
         first += known->counts[ring++]) {
        for (size_t i = 0, count = known->counts[ring]; i < count; i++) {
            const float *const point = known->points + 2 * (first + (backward ? count - 1 - i : i));
            draw_point(&art, widen(point[0], point[1]), i + 1 == count);
        }
    }
    return art;
}

static bool is_as_known(const known_outline *known, const drawing *art, const solid *made) {
    REQUIRE_THAT(fabs(area_of_solid(made) / known->area - 1) < 1e-6, "%s has an area of %g",
                 known->name, area_of_solid(made));
    for (size_t i = 0; i < 8 * art->point_count; i++) {
        const vector corner = widen(art->points[i / 8 * 2], art->points[i / 8 * 2 + 1]);
        const vector near = plus(corner, times(heading((double)(i % 8) + 0.1), 0.25));
        REQUIRE_THAT(hits_solid(made, volley_circle((float)near.x, (float)near.y, 0)) ==
                         is_drawn_at(art, near),
                     "%s, at (%g, %g)", known->name, near.x, near.y);
    }
    return true;
}

bool hard_outlines_have_their_known_areas(void) {
    bool known = true;
    for (size_t i = 0; known && i < 2 * COUNT_OF(outlines); i++) {
        const drawing art = drawing_of(&outlines[i / 2], i % 2);
        solid made;
        make_solid(&art, &made);
        known = is_as_known(&outlines[i / 2], &art, &made);
        free_solid(&made);
    }
    return known;
}

static bool stops_a_ball(const solid *made) {
    const volley_shape ball = moving(volley_circle(-40, 0, 4), 80, 0),
                       inside = volley_aabb(9, 1, 1, 2);
    volley_impact impact;
    volley_neighbor way_out;
    REQUIRE(made->count == 5 && volley_cast(&ball, &made->batch, 0, &impact) == VOLLEY_OK);
    REQUIRE(impact.time == 0.25F && impact.x == -16 && impact.normal_x == -1);
    REQUIRE(volley_nearest(&inside, &made->batch, 0, &way_out) == VOLLEY_OK);
    REQUIRE(way_out.distance == -4 && way_out.normal_x == 1 && way_out.x == 12 && way_out.y == 1);
    const volley_batch one = volley_one(&inside);
    const volley_pair pairs[] = {{way_out.row, 0}, {0, way_out.row}};
    volley_manifold contacts[2];
    REQUIRE(volley_manifolds(&made->batch, &one, pairs, 1, contacts) == VOLLEY_OK);
    REQUIRE(volley_manifolds(&one, &made->batch, pairs + 1, 1, contacts + 1) == VOLLEY_OK);
    for (size_t i = 0; i < 2; i++) {
        REQUIRE(contacts[i].count == 1 && contacts[i].normal_x == (i == 0 ? 1 : -1));
        REQUIRE(contacts[i].points[0].distance == -4 && contacts[i].points[0].x == 10);
    }
    const volley_shape leaving = volley_ray(9, 1, 40, 0), entering = volley_ray(9, 1, -1, 0);
    REQUIRE(volley_cast(&leaving, &made->batch, 0, &impact) == VOLLEY_OK && impact.time == 0);
    REQUIRE(volley_cast(&leaving, &made->batch, VOLLEY_SKIP_RECEDING, &impact) == VOLLEY_OK &&
            impact.row == VOLLEY_NO_ROW);
    REQUIRE(volley_cast(&entering, &made->batch, VOLLEY_SKIP_RECEDING, &impact) == VOLLEY_OK &&
            impact.time == 0);
    REQUIRE(volley_cast(&entering, &made->batch, VOLLEY_SKIP_INSIDE, &impact) == VOLLEY_OK &&
            impact.row == VOLLEY_NO_ROW);
    return true;
}

bool either_winding_is_solid(void) {
    static const known_outline tile = {"", 0, {4}, {-16, -16, -16, 16, 12, 16, 12, -16}};
    bool stops = true;
    for (size_t turn = 0; stops && take_turn(turn / 2, 0); turn++) {
        const drawing art = drawing_of(&tile, turn % 2);
        solid made;
        make_solid(&art, &made);
        stops = stops_a_ball(&made);
        free_solid(&made);
    }
    return stops;
}

/* A box that has sunk a little into the floor, anywhere along it. */
static bool is_smooth(const solid *made, float y) {
    for (int i = 0; i < 200; i++) {
        const volley_shape box = volley_aabb(0.1F + (float)i * 0.01F, y, 0.04F, 0.05F);
        const volley_batch one = volley_one(&box);
        volley_pair pairs[8];
        volley_separation contacts[8];
        volley_pairs hits = {.items = pairs, .capacity = 8};
        REQUIRE(volley_overlap_pairs(&made->batch, &one, &hits) == VOLLEY_OK && hits.count == 1);
        REQUIRE(volley_separations(&made->batch, &one, pairs, 1, contacts) == VOLLEY_OK);
        REQUIRE(contacts[0].normal_x == 0 && contacts[0].normal_y == 1 &&
                fabsf(contacts[0].distance + 0.02F) < 1e-6F);
    }
    return true;
}

/* A tenth has no exact float, so one tile's far side is seldom the next one's near side. */
bool tiles_merge_without_seams(void) {
    drawing art = {.options = VOLLEY_MERGE_RINGS};
    for (int tile = 0; tile < 36; tile++) {
        const float x = (float)tile * 0.1F, far = x + 0.1F;
        for (int i = 0; i < 4; i++) {
            const int corner = tile % 2 == 0 ? i : 3 - i;
            draw_point(&art, widen(corner % 3 != 0 ? far : x, corner > 1 ? 0.1F : 0), i == 3);
        }
    }
    solid made;
    make_solid(&art, &made);
    const size_t count = made.count;
    const bool smooth = is_smooth(&made, 0.13F);
    free_solid(&made);
    REQUIRE_THAT(count == 5, "%zu parts, not four edges and a piece", count);
    return smooth;
}

/* Where two squares touch at a corner, no normal may point from one into the other. */
bool parts_that_touch_make_concave_joints(void) {
    static const known_outline squares = {
        "", 0, {4, 4}, {0, 0, 1, 0, 1, 1, 0, 1, 1, 1, 2, 1, 2, 2, 1, 2}};
    const drawing art = drawing_of(&squares, false);
    const volley_shape ball = volley_circle(0.95F, 1.1F, 0.2F);
    const volley_batch one = volley_one(&ball);
    solid made;
    volley_pair pairs[10];
    volley_separation contacts[10];
    volley_pairs hits = {.items = pairs, .capacity = 10};
    make_solid(&art, &made);
    volley_overlap_pairs(&made.batch, &one, &hits);
    volley_separations(&made.batch, &one, pairs, hits.count, contacts);
    free_solid(&made);
    REQUIRE(hits.count == 2 && contacts[0].normal_x + contacts[1].normal_x == -1 &&
            contacts[0].normal_y + contacts[1].normal_y == 1);
    return true;
}

/* A paddle's far side comes round to the ball, though it starts with its back to it. */
bool a_turning_solid_strikes_with_any_side(void) {
    static const known_outline paddle = {"", 0, {4}, {0, -0.5F, 10, -0.5F, 10, 0.5F, 0, 0.5F}};
    const drawing art = drawing_of(&paddle, false);
    const volley_shape ball = volley_circle(0, -6, 0.5F);
    solid made;
    volley_impact impact;
    make_solid(&art, &made);
    for (size_t row = 0; row < made.count; row++) {
        made.rows[row].turn = 6;
    }
    volley_cast(&ball, &made.batch, 0, &impact);
    free_solid(&made);
    const double angle = 1.5 * HALF_TURN - asin(1.0 / 6);
    REQUIRE_THAT(fabs((double)impact.time - angle / 6) < 1e-4, "at %g, not %g", (double)impact.time,
                 angle / 6);
    REQUIRE(length(minus(widen(impact.normal_x, impact.normal_y), quarter_turn(heading(angle)))) <
            1e-3);
    return true;
}
