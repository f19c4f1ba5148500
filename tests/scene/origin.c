/* Far coordinates keep their detail, and near ones stay as they are. */
#include "parsing.h"

static void expect_origin(const scene_file *scene, double x, double y) {
    cr_expect(scene->origin.x == x && scene->origin.y == y, "%s", scene->description);
}

Test(scene_origin, positions_and_ends_are_shifted_before_they_are_rounded) {
    scene_file *scene = parse("kind,x,y,end_x,end_y,radius,move_x\n"
                              "capsule,-700000.1,6100000.2,-700004.3,6100008.1,1,0.3\n"
                              "circle,-700001.7,6100003.9,,,0.1,\n");
    expect_origin(scene, -700002, 6100004);
    EXPECT_COLUMN(scene, shape.x, float, 1.9F, 0.3F);
    EXPECT_COLUMN(scene, shape.y, float, -3.8F, -0.1F);
    EXPECT_COLUMN(scene, shape.end_x, float, -2.3F, 0);
    EXPECT_COLUMN(scene, shape.end_y, float, 4.1F, 0);
    EXPECT_COLUMN(scene, shape.move_x, float, 0.3F, 0);
    cr_expect_str_eq(strstr(scene->description, "none."),
                     "none. Coordinates are measured from (-700002, 6100004).");
    scene_destroy(scene);
}

Test(scene_origin, far_corners_are_shifted_however_they_are_placed) {
    static const struct {
        const char *text;
        double origin_y;
    } cases[] = {
        {"wkt;\nPOLYGON ((-2 6099998.7,2 6099998.7,0 6100001.6,-2 6099998.7))", 6100000},
        {"x;y;wkt\n0;7;POLYGON ((-2 6099998.7,2 6099998.7,0 6100001.6))", 6100007},
        {"x;y;wkt\n0;-6100000;POLYGON ((-2 6099998.7,2 6099998.7,0 6100001.6))", 0},
        {"degrees;wkt\n90;POLYGON ((6099998.7 2,6099998.7 -2,6100001.6 0))", 6100000},
    };
    const float corners[] = {-2, -1.3F, 2, -1.3F, 0, 1.6F};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_file *scene = parse(cases[i].text);
        expect_origin(scene, 0, cases[i].origin_y);
        const volley_shape *shape = &scene->rows[0].shape;
        cr_expect(shape->x == 0 && shape->y == 0 && shape->cos == 1 && shape->sin == 0);
        cr_assert_eq(scene->corner_count, 3);
        for (size_t k = 0; k < 6; k++) {
            cr_expect_eq(scene->corners[k], corners[k], "%s", cases[i].text);
        }
        scene_destroy(scene);
    }
}

Test(scene_origin, a_near_outline_at_a_far_position_keeps_its_corners) {
    scene_file *scene = parse("x;y;wkt\n0;6100000.1;POLYGON ((0 0,4 0,0 3))");
    expect_origin(scene, 0, 6100001);
    EXPECT_COLUMN(scene, shape.y, float, -0.9F);
    const float corners[] = {0, 0, 4, 0, 0, 3};
    cr_expect_arr_eq(scene->corners, corners, sizeof corners);
    scene_destroy(scene);
}

Test(scene_origin, far_is_measured_in_shapes_or_else_in_the_spread_of_points) {
    scene_file *degrees = parse("x,y,radius\n13.000011,52.000021,0.00001\n");
    EXPECT_COLUMN(degrees, shape.y, float, 0.000021F);
    scene_destroy(degrees);
    scene_file *points = parse("x,y,radius\n0,6100000.1,0\n0,6100000.2,0\n");
    EXPECT_COLUMN(points, shape.y, float, 0.1F, 0.2F);
    scene_destroy(points);
}

Test(scene_origin, an_outline_that_only_rounding_would_dent_is_convex) {
    scene_file *scene =
        parse("wkt;\nPOLYGON ((0 6100000,1 6100000.3,2 6100000.7,3 6100001.3,0 6100009))");
    EXPECT_COLUMN(scene, corner_count, uint32_t, 5);
    scene_destroy(scene);
}

Test(scene_origin, a_scene_that_floats_hold_stays_where_it_is) {
    scene_file *near = parse("x,y,radius\n300.1,0,1\n302.1,0,1\n");
    EXPECT_COLUMN(near, shape.x, float, 300.1F, 302.1F);
    scene_destroy(near);
    scene_file *exact = parse("x,y,radius\n0,6100000.5,1\n");
    EXPECT_COLUMN(exact, shape.y, float, 6100000.5F);
    cr_expect_str_eq(strstr(exact->description, "none."), "none.");
    scene_destroy(exact);
}

static void expect_coarse(const char *text, scene_options options) {
    scene_file *scene = parse_with(text, strlen(text), options);
    expect_origin(scene, 0, 0);
    cr_expect_str_eq(
        strstr(scene->description, "none."),
        "none. Near pairs may be wrong: rounding to 32-bit floats moves line 3 by 0.2.");
    scene_destroy(scene);
}

Test(scene_origin, detail_that_no_origin_can_keep_is_refused) {
    REFUSED("x,y,radius\n0,0.1,1\n0,6100000.2,1\n",
            "line 3: the scene is too wide for 32-bit floats, which would move this shape by 0.2.");
}

Test(scene_origin, detail_that_is_lost_on_request_is_reported) {
    const scene_options in_place = {.keep_origin = true};
    expect_coarse("x,y,radius\n0,0.1,1\n0,6100000.2,1\n", in_place);
    expect_coarse("x,y,radius\n0,6100000.1,1\n0,6100000.2,1\n", in_place);
}

Test(scene_origin, a_stray_row_costs_the_others_no_detail) {
    scene_file *discs = parse("x,y,radius\n-500000.1,6100000.2,1\n0,0,1\n-500002.3,6100002.4,1\n");
    expect_origin(discs, -500000, 6100000);
    EXPECT_COLUMN(discs, shape.x, float, -0.1F, 500000, -2.3F);
    EXPECT_COLUMN(discs, shape.y, float, 0.2F, -6100000, 2.4F);
    scene_destroy(discs);
    scene_file *outlines =
        parse("wkt;\nPOLYGON ((0 6100000.2,4 6100000.2,0 6100003))\nPOLYGON ((0 0,1 0,0 1))\n"
              "POLYGON ((0 6100003.1,4 6100003.1,0 6100009))");
    expect_origin(outlines, 0, 6100000);
    cr_expect_eq(outlines->corners[1], 0.2F);
    scene_destroy(outlines);
}

Test(scene_origin, a_tiny_shape_does_not_make_a_wide_level_too_wide) {
    scene_file *scene = parse("x,y,radius\n0.1,0,0.001\n90000.1,0,16\n");
    expect_origin(scene, 0, 0);
    cr_expect_str_eq(strstr(scene->description, "none."), "none.");
    scene_destroy(scene);
}
