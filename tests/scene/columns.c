/* Optional columns are read when they hold what their names mean, and are named when not. */
#include "parsing.h"

#define BOXES "x,y,half_width,half_height,"

Test(scene_columns, cos_and_sin_turn_boxes) {
    scene_file *scene = parse(BOXES "cos,sin,angle\n0,0,4,1,0.6,-0.8,-53\n0,0,4,1,,,\n");
    EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_OBB, VOLLEY_OBB);
    EXPECT_COLUMN(scene, shape.cos, float, 0.6F, 1);
    EXPECT_COLUMN(scene, shape.sin, float, -0.8F, 0);
    scene_destroy(scene);
}

Test(scene_columns, cos_and_sin_are_a_direction_of_any_length) {
    scene_file *scene =
        parse(BOXES "cos,sin\n0,0,4,1,0.71,0.71\n0,0,4,1,-0.7,0.7\n0,0,4,1,3e20,4e20\n"
                    "0,0,4,1,0,0\n0,0,4,1,,-1\n");
    EXPECT_COLUMN(scene, shape.cos, float, 0.70710678F, -0.70710678F, 0.6F, 1, 0);
    EXPECT_COLUMN(scene, shape.sin, float, 0.70710678F, 0.70710678F, 0.8F, 0, -1);
    cr_expect_eq(scene->warnings.count, 0);
    scene_destroy(scene);
}

Test(scene_columns, a_long_direction_scales_no_polygon_and_a_zero_one_suits_any_kind) {
    scene_file *scene = parse("kind;x;y;half_width;half_height;cos;sin;wkt\n"
                              "polygon;0;0;;;0;5;POLYGON ((0 0,4 0,0 3))\naabb;0;0;1;1;0;0\n");
    EXPECT_COLUMN(scene, shape.cos, float, 0, 1);
    EXPECT_COLUMN(scene, shape.sin, float, 1, 0);
    scene_destroy(scene);
}

Test(scene_columns, a_negative_half_extent_is_a_mirrored_one) {
    scene_file *scene = parse("kind," BOXES "\nbox,0,0,-4,1\nellipse,0,0,2,-3\n");
    EXPECT_COLUMN(scene, shape.half_width, float, 4, 2);
    EXPECT_COLUMN(scene, shape.half_height, float, 1, 3);
    scene_destroy(scene);
}

Test(scene_columns, motion_margin_and_filter_are_read_and_empty_cells_mean_none) {
    scene_file *scene = parse("x,y,radius,Move X,moveY,margin,layer,mask,group\n"
                              "0,0,1,2,-3,0.5,16777217,0xFfFe,7.0\n"
                              "0,0,1,,,,,,\n"
                              "0,0,1\n"
                              "0,0,1,0,0,0,\"2,147,483,648\",-1,-2\n");
    cr_expect_eq(scene->with, VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER);
    EXPECT_COLUMN(scene, shape.move_x, float, 2, 0, 0, 0);
    EXPECT_COLUMN(scene, shape.move_y, float, -3, 0, 0, 0);
    EXPECT_COLUMN(scene, shape.margin, float, 0.5F, 0, 0, 0);
    EXPECT_COLUMN(scene, shape.layer, uint32_t, 16777217, UINT32_MAX, UINT32_MAX, 1U << 31);
    EXPECT_COLUMN(scene, shape.mask, uint32_t, 0xfffe, UINT32_MAX, UINT32_MAX, UINT32_MAX);
    EXPECT_COLUMN(scene, shape.group, uint32_t, 7, 0, 0, UINT32_MAX - 1);
    cr_expect_eq(scene->warnings.count, 0);
    scene_destroy(scene);
}

Test(scene_columns, the_description_names_the_kind_and_every_column) {
    static const char *const cases[][2] = {
        {"y,x,radius\n0,0,1", "Read as circles, from x, y, radius. Columns ignored: none."},
        {BOXES "theta,,\x1b\n0,0,1,1,2",
         "Read as upright boxes, from x, y, half_width, half_height. Columns ignored: \"theta\", "
         "column 6 (no name), \"\\x1b\"."},
        {BOXES "cos,sin\n0,0,1,1,0,1", "Read as turned boxes, from x, y, half_width, half_height, "
                                       "cos, sin. Columns ignored: none."},
        {"x,y,x2,y2,radius,margin (cm)\n0,0,1,1,2,3",
         "Read as circles, from x, y, radius. Columns ignored: \"x2\", \"y2\", \"margin (cm)\"."},
        {"x,y,end_x,end_y,radius,move_y,layer\n0,0,1,1,2,3,4",
         "Read as capsules, from x, y, radius, end_x, end_y, move_y. Columns ignored: \"layer\"."},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_file *scene = parse(cases[i][0]);
        cr_expect_str_eq(scene->description, cases[i][1]);
        scene_destroy(scene);
    }
}

Test(scene_columns, a_column_that_holds_something_else_is_ignored_in_every_row) {
    static const char *const cases[][2] = {
        {BOXES "layer,mask\n0,0,1,1,,2\n0,0,1,1,Ground,2",
         "line 1, column 5 (layer): ignored: line 3, column 5 (layer): \"Ground\" is not a whole "
         "number"},
        {BOXES "layer,mask\n0,0,1,1,1.5,2", "\"1.5\" is not a whole"},
        {BOXES "layer,mask\n0,0,1,1,1,4294967296", "\"4294967296\" is not a whole"},
        {BOXES "layer,mask\n0,0,1,1,1,-2147483649", "\"-2147483649\" is not a whole"},
        {BOXES "layer,mask\n0,0,1,1,1,2.14748E+09", "with all its digits"},
        {BOXES "layer,mask\n0,0,1,1,1,0x", "\"0x\" is not a whole"},
        {BOXES "layer\n0,0,1,1,1", "(layer): ignored: it needs a usable column mask"},
        {BOXES "mask\n0,0,1,1,1", "(mask): ignored: it needs a usable column layer"},
        {BOXES "group\n0,0,1,1,1", "(group): ignored: it needs a usable column layer"},
        {BOXES "margin\n0,0,1,1,-1", "\"-1\" is a negative size"},
        {BOXES "margin,Margin\n0,0,1,1,1,2", "column 6 has the same name"},
        {BOXES "move_x\n0,0,1,1,no\n0,0,1,1,yes", "\"no\" is not a number"},
        {BOXES "move_y\n0,0,1,1,1e10", "is beyond the limit"},
        {BOXES "cos\n0,0,1,1,0", "(cos): ignored: it needs a usable column sin"},
        {BOXES "sin\n0,0,1,1,1", "(sin): ignored: it needs a usable column cos"},
        {BOXES "cos,sin\n0,0,1,1,1e39,1", "\"1e39\" is too large"},
        {BOXES "cos,sin\n0,0,1,1,,0.5", "\"0.5\" has no cos beside it"},
    };
    const volley_shape plain = volley_aabb(0, 0, 1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_file *scene = parse(cases[i][0]);
        cr_expect_eq(scene->with, 0, "%s", cases[i][0]);
        cr_expect_arr_eq(&scene->rows[0].shape, &plain, sizeof plain, "%s", cases[i][0]);
        const char *warning = scene->warnings.items[0].text;
        cr_expect_not_null(strstr(warning, cases[i][1]), "%s\n%s", cases[i][0], warning);
        scene_destroy(scene);
    }
}

Test(scene_columns, cos_and_sin_yield_to_degrees_and_turn_no_circle) {
    scene_file *boxes = parse(BOXES "degrees,cos,sin\n0,0,1,1,90,1,0");
    EXPECT_COLUMN(boxes, shape.sin, float, 1);
    cr_expect_not_null(strstr(boxes->warnings.items[1].text, "(sin): ignored: degrees gives"));
    scene_destroy(boxes);
    scene_file *circles = parse("x,y,radius,cos,sin\n0,0,1,0,1");
    EXPECT_COLUMN(circles, shape.kind, volley_kind, VOLLEY_CIRCLE);
    cr_expect_eq(circles->warnings.count, 2);
    scene_destroy(circles);
}

Test(scene_columns, an_optional_column_shows_the_decimal_mark_only_if_no_position_changes) {
    scene_file *whole = parse("x;y;radius;margin\n1;0;1;0.5");
    EXPECT_COLUMN(whole, shape.margin, float, 0.5F);
    scene_destroy(whole);
    scene_file *ambiguous = parse("x;y;radius;margin\n1,234;0;1;0.5");
    EXPECT_COLUMN(ambiguous, shape.x, float, 1.234F);
    cr_expect_not_null(strstr(ambiguous->warnings.items[0].text, "\"0.5\" needs a decimal point"),
                       "%s", ambiguous->warnings.items[0].text);
    scene_destroy(ambiguous);
}
