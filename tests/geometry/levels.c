/* What levels are made of: long floors and rays, segments that share an end, edges, flush stacks.
 */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "single.h"
#include "vector.h"

static const float square[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0.5F, 0.5F, -0.5F, 0.5F};
static const float roof[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0, 0.5F};

static volley_shape placed_at(uint32_t geometry, float x, float y) {
    return volley_instance(shared_atlas(), geometry, x, y, volley_degrees(0));
}

static bool hit_is(volley_shape a, volley_shape b, bool expected) {
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        REQUIRE(volley_test(&a, &b) == expected && volley_test(&b, &a) == expected);
        REQUIRE((impact_of(&a, &b).row != VOLLEY_NO_ROW) == expected);
        REQUIRE((impact_of(&b, &a).row != VOLLEY_NO_ROW) == expected);
    }
    return true;
}

/* Each of these reaches 0.5 from its place, upward, downward and to the right. */
bool length_adds_no_slack(void) {
    forget_geometries();
    const float wedge[] = {-0.5F, 0, 0.5F, -0.5F, 0.5F, 0.5F};
    const volley_shape shapes[] = {
        in_place(add_copy(volley_aabb(0, 0, 0.5F, 0.5F))),
        in_place(add_copy(volley_circle(0, 0, 0.5F))),
        in_place(add_hull(3, wedge, 0)),
        volley_ellipse(0.25F, 0, 0.25F, 0.5F, volley_degrees(0)),
        volley_taper(0, 0, -2, 0, 0.5F, 0.25F),
    };
    const float gap = 0.02F;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (int power = 10; power < 30; power += 3) {
            const float length = ldexpf(1, power);
            STEP(hit_is(volley_ray(-5, 0.5F + gap, length, 0), shapes[i], false));
            STEP(hit_is(volley_ray(-5, 0.5F - gap, length, 0), shapes[i], true));
            STEP(hit_is(volley_ray(0.5F + gap, 0, length, 0), shapes[i], false));
            STEP(hit_is(volley_aabb(0, -1.5F - gap, length, 1), shapes[i], false));
            STEP(hit_is(volley_aabb(0, -1.5F + gap, length, 1), shapes[i], true));
        }
    }
    return true;
}

/* Joints of plain segments, of their instances, and for lasers as well as rays. */
bool nothing_passes_between_segments_that_share_an_end(void) {
    dice random = {20};
    for (int i = 0; i < 1500; i++) {
        forget_geometries();
        float spot[4];
        for (size_t j = 0; j < COUNT_OF(spot); j++) {
            spot[j] = (float)between(&random, 0, j < 2 ? 1 : 5);
        }
        const float x = 100 + spot[0], y = spot[1];
        const float move_x = 2.3F * (x - spot[2]), move_y = 2.3F * (y - spot[3]);
        volley_shape walls[] = {volley_capsule(90, -40, x, y, 0),
                                i % 2 == 0 ? volley_capsule(x, y, 95, 40, 0)
                                           : volley_capsule(95, 40, x, y, 0)};
        for (size_t j = 0; j < (size_t)i % 3; j++) {
            walls[j] = in_place(add_copy(walls[j]));
        }
        const volley_batch batch = volley_shapes(2, walls, 0);
        const volley_shape shots[] = {
            volley_ray(spot[2], spot[3], move_x, move_y),
            volley_capsule(spot[2], spot[3], spot[2] + move_x, spot[3] + move_y, 0)};
        for (size_t turn = 0; take_turn(turn, 1); turn++) {
            for (size_t j = 0; j < COUNT_OF(shots); j++) {
                uint32_t row = VOLLEY_NO_ROW;
                REQUIRE(volley_overlap_first(&shots[j], &batch, &row) == VOLLEY_OK);
                REQUIRE_THAT(row != VOLLEY_NO_ROW, "shot %zu passes through joint %d", j, i);
            }
        }
    }
    return true;
}

bool a_blast_hits_the_edge_that_it_is_on(void) {
    forget_geometries();
    const float ends[] = {747.553F, -553.575F, 667.291F, -495.079F};
    const volley_shape wall = in_place(add_chain(2, ends, false));
    for (int x = 668; x < 747; x++) {
        const volley_shape shot = volley_ray((float)x, -400, 0, -200);
        const volley_impact hit = cast_at(&shot, &wall, 0);
        REQUIRE(hit.row == 0);
        STEP(hit_is(volley_circle(hit.x, hit.y, 20), wall, true));
        STEP(hit_is(volley_circle(hit.x, hit.y - 0.01F, 20), wall, false));
    }
    return true;
}

/* A speculative solver lets a pair close along its normal by its distance. Each body is 10 above
 * the floor, and beside its first edge. */
bool an_edges_distance_is_along_its_normal(void) {
    forget_geometries();
    const float floor[] = {100, 0, 0, 0, -100, 0};
    const uint32_t first_edge = add_chain(3, floor, false);
    const volley_shape bodies[] = {
        volley_circle(-30, 11, 1),
        volley_aabb(-30, 12, 1, 2),
        volley_capsule(-31, 11, -29, 14, 1),
        volley_ellipse(-30, 12, 1, 2, volley_degrees(0)),
        volley_taper(-30, 12, -30, 16, 2, 1),
        placed_at(add_hull(3, roof, 0), -30, 10.5F),
    };
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        for (size_t i = 0; i < 2 * COUNT_OF(bodies); i++) {
            const volley_shape edge = in_place(first_edge + (uint32_t)i % 2);
            const volley_manifold found = manifold_of(&edge, &bodies[i / 2]);
            REQUIRE(length(minus(widen(found.normal_x, found.normal_y), (vector){0, 1})) < 1e-3);
            REQUIRE_THAT(fabsf(found.points[0].distance - 10) < 1e-3F, "body %zu is %g away", i / 2,
                         (double)found.points[0].distance);
        }
    }
    return true;
}

/* Whether a speculative solver lets a body with a wide margin take a step without an impulse. */
static bool moves_freely(const volley_shape *edge, const volley_shape *body, vector step) {
    const volley_manifold found = manifold_of(edge, body);
    return !volley_test(edge, body) ||
           dot(step, widen(found.normal_x, found.normal_y)) + (double)found.points[0].distance >= 0;
}

/* A short edge leads to a cliff: a bevel, more of the floor, or a lip. It faces left or right. */
bool no_shelf_stands_out_from_a_ledge(void) {
    for (int i = 0; i < 6; i++) {
        forget_geometries();
        const float rise = 0.05F * (float)(i % 3 - 1), side = i < 3 ? 1 : -1;
        const float rightward[] = {0.25F, -9, 0.25F, rise, 0, 0, -4, 0};
        const float leftward[] = {4, 0, 0, 0, -0.25F, rise, -0.25F, -9};
        const uint32_t first = add_chain(4, i < 3 ? rightward : leftward, false);
        for (int step = 0; step < 200; step++) {
            const float x = 0.85F * side, y = 1.5F - 0.01F * (float)step;
            const volley_shape ball = with_margin(volley_circle(x, y, 0.5F), 0.5F);
            const volley_shape box = with_margin(volley_aabb(x, y, 0.5F, 0.5F), 0.5F);
            for (uint32_t edge = first; edge < first + 3; edge++) {
                const volley_shape row = in_place(edge);
                REQUIRE_THAT(moves_freely(&row, &ball, (vector){0, -0.05}) &&
                                 moves_freely(&row, &box, (vector){0, -0.05}),
                             "edge %u of ledge %d holds a body at a height of %g", edge - first, i,
                             (double)y);
            }
        }
    }
    return true;
}

static bool keeps_its_features(volley_shape lower, uint32_t upper, bool swapped) {
    uint32_t features[2][2];
    for (size_t step = 0; step < 2; step++) {
        const volley_shape top = placed_at(upper, step == 0 ? -1e-6F : 1e-6F, 0.995F);
        const volley_manifold found =
            swapped ? manifold_of(&top, &lower) : manifold_of(&lower, &top);
        REQUIRE(found.count == 2 && found.points[0].x * found.points[1].x < 0);
        const size_t left = found.points[0].x > 0;
        features[step][0] = found.points[left].feature;
        features[step][1] = found.points[1 - left].feature;
    }
    REQUIRE(same_bits(features[0], features[1], sizeof features[0]));
    return true;
}

bool flush_faces_keep_their_features(void) {
    forget_geometries();
    const float ledge[] = {0.5F, 0.5F, -0.5F, 0.5F};
    const float keel[] = {0.5F, 0.5F, -0.5F, 0.5F, -0.7F, 0, 0, -1, 0.7F, 0};
    const float spire[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0.5F, 0, 0.49F, 1, 0, 2, -0.5F, 0};
    const volley_shape lowers[] = {in_place(add_hull(4, square, 0)), volley_aabb(0, 0, 0.5F, 0.5F),
                                   in_place(add_chain(2, ledge, false)),
                                   in_place(add_hull(5, keel, 0))};
    const uint32_t uppers[] = {add_hull(4, square, 0), add_hull(3, roof, 0), add_hull(6, spire, 0)};
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        for (size_t i = 0; i < COUNT_OF(lowers) * COUNT_OF(uppers); i++) {
            const volley_shape lower = lowers[i / COUNT_OF(uppers)];
            STEP(keeps_its_features(lower, uppers[i % COUNT_OF(uppers)], false));
            STEP(keeps_its_features(lower, uppers[i % COUNT_OF(uppers)], true));
        }
    }
    return true;
}

bool a_rectangle_keeps_its_corners_and_acts_as_a_box(void) {
    forget_geometries();
    const uint32_t outline = add_hull(4, square, 0), box = add_copy(volley_aabb(0, 0, 0.5F, 0.5F));
    float corners[2 * VOLLEY_MAX_CORNERS];
    REQUIRE(volley_atlas_corners(shared_atlas(), outline, corners) == 4);
    for (size_t i = 0; i < 8; i += 2) {
        REQUIRE(fabsf(corners[i]) == 0.5F && fabsf(corners[i + 1]) == 0.5F);
    }
    /* One that is skewed by more than the accuracy is no box. */
    for (int power = -15; power < -3; power++) {
        const float skew = ldexpf(1, power);
        const float skewed[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0.5F + skew, 0.5F, -0.5F + skew, 0.5F};
        const volley_shape rhombus = in_place(add_hull(4, skewed, 0));
        STEP(hit_is(volley_circle(0.5F + skew / 2, 0.49F, 0), rhombus, true));
        STEP(hit_is(volley_circle(0.5F + skew / 2, -0.49F, 0), rhombus, false));
    }
    dice random = {4};
    for (int i = 0; i < 500; i++) {
        const float x = (float)between(&random, -1.5, 1.5);
        const volley_rotation turn = volley_degrees((float)between(&random, 0, 360));
        const volley_shape other = volley_obb(x, 0.7F, 0.8F, 0.3F, volley_degrees(20));
        const volley_shape one = volley_instance(shared_atlas(), outline, 0, 0, turn);
        const volley_shape same = volley_instance(shared_atlas(), box, 0, 0, turn);
        const volley_separation found[] = {separation_of(&one, &other),
                                           separation_of(&same, &other)};
        REQUIRE(fabsf(found[0].distance - found[1].distance) < 1e-6F);
        REQUIRE(fabsf(found[0].normal_x - found[1].normal_x) < 1e-4F);
    }
    return true;
}
