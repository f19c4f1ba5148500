/* Shrunk pairs that a property once caught. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "known.h"
#include "oracle.h"

static bool both_orders_match(volley_shape a, volley_shape b) {
    return pair_matches_the_oracle(a, b) && pair_matches_the_oracle(b, a);
}

static volley_shape speck(float x, float y, float cos, float sin) {
    return volley_obb(x, y, 0, 0, (volley_rotation){cos, sin});
}

/* Near a face's end, the face and the corner are equally far to within rounding. */
static bool corners_are_told_from_faces(void) {
    const struct {
        const char *name;
        volley_shape a, b;
        bool hit;
    } cases[] = {
        {"two tips face each other along an axis of one",
         volley_capsule(0, 0, 1.35258915e-10F, -1.35230493e-10F, 0),
         speck(-1.57967861e-10F, -1.57967861e-10F, 0.707366467F, 0.707366467F), false},
        {"far specks whose axes almost agree", speck(0, 0, 1, -0x1p-17F), speck(131072, 0, 1, 0),
         false},
        {"a speck on another's axis", speck(0, 0, 1, -0x1p-15F), volley_aabb(-1, 0, 0, 0), false},
        {"a speck far above a segment's end", volley_capsule(0, 0, 2, -0x1p-15F, 0),
         volley_aabb(0, 0x1p21F, 0, 0), false},
        {"a cap meets a point just off its axis", volley_capsule(0, 0, 0, 0, 0),
         moving(volley_capsule(-2, 0x1p-12F, -3.875F, 0, 1), 2, 0), true},
        {"a ball lands just past a face's end",
         volley_obb(0, 0, 8.18234369e-13F, 6.98996416e-13F, volley_degrees(0)),
         moving(volley_circle(2.31947794e-12F, -4.25953717e-12F, 2.39808173e-12F), -3.16724424e-12F,
                2.4531488e-12F),
         true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        STEP(overlap_is(cases[i].name, cases[i].a, cases[i].b, cases[i].hit));
    }
    return true;
}

/* These touch only to within the tolerance, so the oracle judges whichever answer is given. */
static bool grazes_are_consistent(void) {
    const volley_shape pairs[][2] = {
        /* It starts within rounding of the box and leaves. */
        {moving(volley_capsule(0, 0, -1.66869395e-05F, -1.08791382e-05F, 0x1p-18F), -0x1p-18F, 0),
         volley_obb(-4.56642147e-06F, -1.27705962e-05F, 4.38512279e-06F, 3.70052294e-06F,
                    (volley_rotation){-0.545202374F, 0.83830446F})},
        /* These enter a slab only after their closest approach to a corner. */
        {volley_capsule(0, 0, -0.25F, 0, 1.38744283F),
         moving(volley_obb(1.94567609F, 1.91796875F, 0.558220744F, 0, volley_degrees(0)),
                -1.30534172e-05F, -2)},
        {volley_capsule(0, 0, 0, 0, 0x1p-11F),
         moving(volley_aabb(-0.000488281483F, 0, 0, 0.000289916992F), 5.52972779e-10F,
                -0.000762939453F)},
        {volley_circle(0, 0, 1.54563022F),
         moving(
             volley_capsule(-0.85095942F, -1.91639936F, -0.84599638F, -1.91057217F, 0.457424879F),
             -0.527635574F, 0.449398994F)},
        /* Two tips meet, closer than the longer capsule's rounding. */
        {volley_capsule(0, 0, -210048, 338944, 0x1p-14F),
         moving(volley_capsule(2112, 0, 379627168.0F, 379625024.0F, 0), -3200, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        STEP(both_orders_match(pairs[i][0], pairs[i][1]));
    }
    return true;
}

static bool ties_among_outlines_are_consistent(void) {
    const volley_shape floor = in_place(add_edge(0, 2, (float[]){0.5F, 0, -0.5F, 0}));
    const volley_shape pairs[][2] = {
        /* Centred on an edge, these have a way out behind it that is as short as that in front. */
        {floor, volley_obb(0, 0, 1, 2, volley_degrees(0))},
        {floor, volley_obb(0, 0, 2, 1, volley_degrees(180))},
        {floor, volley_ellipse(0, 0, 1, 0.125F, volley_degrees(45))},
        {floor, volley_ellipse(0, 0, 1, 0.125F, volley_degrees(135))},
        {floor, volley_ellipse(0, 0, 0, 0.5F, volley_degrees(36))},
        /* A taper points at a corner, so that the lines to its two ends all but agree. */
        {volley_aabb(17.3554688F, -0.168945312F, 0.395507812F, 1.94824219F),
         volley_taper(2.34277344F, -7.79492188F, -0.727539062F, -8.99023438F, 0.809570312F,
                      1.10546875F)},
        /* A point is at the centre of a taper's end, so that every way out is as short. */
        {volley_taper(0, 0, 0, -0x1p-48F, 0x1p-49F, 0), volley_circle(1.1e-19F, 8e-20F, 0)},
        {volley_taper(0, 0, -4096, -3848, 2865.25F, 2498.5F),
         volley_taper(0, 0, -5416.29688F, 232, 0x1p24F, 0)},
        /* A polygon about that centre is so small that several of its faces tie. */
        {in_place(add_hull(4,
                           (float[]){-120.458473F, -14.7375259F, 55.4950409F, -22.2025089F,
                                     75.4043884F, 95.0874176F, 10.00284F, 58.9287186F},
                           0)),
         volley_taper(0, 0, 0, 0x1p24F, 0x1p23F, 0)},
        /* These flat ellipses are so small that the squares of their widths underflow. */
        {volley_ellipse(0, 0, 3.25260652e-18F, 0, (volley_rotation){0.860961914F, 0.5078125F}),
         volley_taper(0, 0, -5.85469173e-18F, -3.46944695e-18F, 3.46944695e-18F, 3.9437854e-18F)},
        {volley_circle(8.2e-20F, -4.4e-20F, 0),
         volley_ellipse(0x1p-50F, 0, 2.03287907e-19F, 0x1p-49F, volley_degrees(-90))},
        /* The path is too short to have a direction. */
        {volley_circle(8e-17F, -6.8e-21F, 0),
         moving(in_place(
                    add_hull(3, (float[]){-2.27e-17F, 0, -1.67e-17F, -1.39e-23F, 2.45e-17F, 0}, 0)),
                0, -8e-21F)},
        {volley_ellipse(0, 0, 0x1p-55F, 0x1p-56F, volley_degrees(0)),
         moving(volley_circle(0, 0x1.01p-56F, 0), 0, -0x1p-63F)},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        STEP(both_orders_match(pairs[i][0], pairs[i][1]));
    }
    return true;
}

/* From the centre of a regular polygon every face is as near, and a large radius rounds coarsely.
 */
static bool contacts_from_the_centre_follow_one_face(void) {
    const float outer = 1.47356498F, inner = 0.610370576F;
    const float corners[] = {-outer, -inner, -inner, -outer, inner,  -outer, outer,  -inner,
                             outer,  inner,  inner,  outer,  -inner, outer,  -outer, inner};
    volley_shape octagon = in_place(add_hull(8, corners, 50.0627594F));
    octagon.cos = octagon.sin = -0.86711061F;
    const volley_shape points[] = {volley_taper(0, 0, 0, 0, 0, 0), volley_circle(0, 0, 0)};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        for (int x = -12; x <= 12; x++) {
            for (int y = -12; y <= 12; y++) {
                octagon.x = ldexpf((float)x, -21);
                octagon.y = ldexpf((float)y, -21);
                STEP(both_orders_match(points[i], octagon));
            }
        }
    }
    return true;
}

/* The segment ends across from the middle corner of a sliver, and all their faces are nearly in
 * line. Its end must stay on it, whichever face gives the normal. */
static bool a_contact_keeps_to_the_end_of_a_face(void) {
    const float corners[] = {-0.703982592F, 0.1338761F,   -0.46974045F,
                             0.0893255249F, 0.939094841F, -0.178585023F};
    const float ends[] = {-0.112087898F, 0.021318892F, 0.939094841F, -0.178585023F};
    const volley_rotation down = volley_degrees(-90);
    const volley_shape sliver =
        volley_instance(shared_atlas(), add_hull(3, corners, 0), 0, 0, down);
    const volley_shape segment =
        volley_instance(shared_atlas(), add_hull(2, ends, 0), -1.1875F, 1.6875F, down);
    return both_orders_match(sliver, segment);
}

/* The taper is one disc with its tip on the rim, where the segment cuts across. */
static bool a_tip_on_the_rim_hides_no_overlap(void) {
    volley_shape segment =
        in_place(add_hull(2, (float[]){-1.68882191F, -7.81971121F, 1.68882191F, 7.81971121F}, 0));
    volley_shape taper = in_place(add_copy(volley_taper(0, 0, 12.8309908F, 0, 0, 12.8309908F)));
    segment.cos = -0.13089028F;
    segment.sin = 0.0282683577F;
    taper.cos = -0.118689328F;
    taper.sin = 0.0256333183F;
    REQUIRE(fabs(oracle_gap_at(&segment, &taper, 0) + 0.035111) < 1e-5);
    return pair_matches_the_oracle(segment, taper);
}

/* A long, flat ellipse through the tip of a spike has a way out to either side. Only one is
 * allowed, and both ends of the range are as far from theirs. */
static bool the_allowed_one_of_two_ways_out_is_found(void) {
    const volley_shape tip = in_place(add_edge(1, 4, (float[]){1, 1, 0, 1, 0, -1, 1, -1}));
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const volley_shape needle = volley_ellipse(0, 0, 1000, 0, volley_degrees((float)degrees));
        STEP(both_orders_match(tip, needle));
    }
    return true;
}

/* The best normal lies inside the range at the edge's free end, with a valley to each side. */
static bool a_summit_between_valleys_is_found(void) {
    volley_shape edge =
        in_place(add_edge(0, 3, (float[]){-0.573604882F, 0, 0.573604882F, 0, 1.14720976F, 0}));
    edge.cos = 1.4765625F;
    edge.sin = -1.3125F;
    for (int degrees = 0; degrees < 360; degrees++) {
        const volley_shape thin =
            volley_ellipse(0, 0, 1.3125F, 0.03125F, volley_degrees((float)degrees));
        STEP(both_orders_match(edge, thin));
    }
    return true;
}

/* From afar, a corner is as near as its face, to within rounding. Where that gives a normal just
 * outside an edge's range, the points must follow the normal as it is turned back. */
static bool far_points_follow_the_normal(volley_shape edge, volley_shape shape, vector direction) {
    for (int doublings = 3; doublings <= 20; doublings++) {
        for (int eighths = -16; eighths <= 16; eighths++) {
            const vector place = turned((vector){ldexp(1, doublings), eighths / 8.0}, direction);
            volley_shape far = shape;
            translate(&far, place.x, place.y);
            STEP(both_orders_match(edge, far));
        }
    }
    return true;
}

static bool far_contacts_lie_on_the_edge(void) {
    const volley_shape lone = in_place(add_edge(0, 2, (float[]){1, 0, -1, 0}));
    const volley_shape joined = in_place(add_edge(1, 4, (float[]){3, 0, 1, 0, -1, 0, -3, 0}));
    const volley_shape shapes[] = {
        volley_circle(0, 0, 0.25F),
        volley_aabb(0, 0, 1, 1.5F),
        volley_obb(0, 0, 0.125F, 0.25F, volley_degrees(20)),
        volley_capsule(0, -1, 0, 1.5F, 0.0625F),
        volley_ellipse(0, 0, 0.125F, 1.5F, volley_degrees(0)),
        volley_taper(0, -1, 0, 1.5F, 0.125F, 0.125F),
        in_place(add_hull(3, (float[]){-1, -1, 1, -1, -1, 1.5F}, 0)),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        STEP(far_points_follow_the_normal(joined, shapes[i], (vector){0, 1}));
        STEP(far_points_follow_the_normal(lone, shapes[i], (vector){1, 0}));
        STEP(far_points_follow_the_normal(lone, shapes[i], (vector){-1, 0}));
    }
    return true;
}

/* Far out, a slightly turned mover's own axis passes within rounding of the first row's corner. It
 * still meets that row by a face, and so must not yield to the second. */
static bool a_slight_turn_makes_no_corner(void) {
    const float triangle[] = {0, -0.125F, 0, 0.125F, -1, 0};
    const uint32_t geometries[] = {add_copy(volley_circle(0, 0, 0)),
                                   add_copy(volley_capsule(0, -0.125F, 0, 0.125F, 0)),
                                   add_hull(3, triangle, 0)};
    const volley_shape rows[] = {volley_aabb(1e5F + 1, 1e5F, 1, 0.5F),
                                 volley_aabb(1e5F + 1, 1e5F, 1, 50)};
    const volley_batch batch = volley_shapes(COUNT_OF(rows), rows, 0);
    for (size_t i = 0; i < COUNT_OF(geometries); i++) {
        volley_shape mover = moving(in_place(geometries[i]), 2, 0);
        mover.x = mover.y = 1e5F;
        mover.cos = volley_degrees(1).cos;
        mover.sin = volley_degrees(1).sin;
        for (size_t turn = 0; take_turn(turn, 0); turn++) {
            volley_impact first;
            REQUIRE(volley_cast(&mover, &batch, VOLLEY_SKIP_RECEDING, &first) == VOLLEY_OK);
            REQUIRE_THAT(first.row == 0 && first.time == 0, "mover %zu yields", i);
        }
    }
    return true;
}

/* Each has a segment that is too short to have a direction. Either answer is within the band. */
static bool specks_get_one_answer_on_every_backend(void) {
    const float triangle[] = {-8.47032947e-21F, -8.47032947e-21F, 8.47032947e-21F,
                              6.77626358e-21F,  1.69406589e-21F,  1.69406589e-21F};
    const float edge[] = {-1.60841564e-21F, -1.96727783e-21F, 1.60841564e-21F, 1.96727783e-21F};
    const volley_shape pairs[][2] = {{volley_instance(shared_atlas(), add_hull(3, triangle, 0), 0,
                                                      0, (volley_rotation){0.03125F, 0.5F}),
                                      volley_capsule(0, -1.86347248e-20F, 0, 1.86347248e-20F, 0)},
                                     {moving(in_place(add_edge(0, 2, edge)), 0, 2.71050543e-20F),
                                      volley_capsule(0, 0, -5.08219768e-21F, -5.08219768e-21F, 0)}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const volley_batch batch = volley_one(&pairs[i][1]);
        for (size_t turn = 0; take_turn(turn, 0); turn++) {
            uint32_t row = VOLLEY_NO_ROW;
            REQUIRE(volley_overlap_first(&pairs[i][0], &batch, &row) == VOLLEY_OK);
            REQUIRE_THAT((row == 0) == volley_test(&pairs[i][0], &pairs[i][1]), "pair %zu", i);
        }
    }
    return true;
}

bool past_failures_stay_mended(void) {
    return corners_are_told_from_faces() && grazes_are_consistent() &&
           ties_among_outlines_are_consistent() && contacts_from_the_centre_follow_one_face() &&
           a_contact_keeps_to_the_end_of_a_face() && a_tip_on_the_rim_hides_no_overlap() &&
           the_allowed_one_of_two_ways_out_is_found() && a_summit_between_valleys_is_found() &&
           far_contacts_lie_on_the_edge() && a_slight_turn_makes_no_corner() &&
           specks_get_one_answer_on_every_backend();
}
