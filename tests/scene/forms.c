/* The forms of a scene file that must go on being read, and what they hold. */
#include "parsing.h"

static scene_file *sample(const char *path) {
    scene_error error;
    scene_file *scene = scene_read(path, NULL, &error);
    cr_assert_not_null(scene, "%s: %s", path, error.text);
    return scene;
}

Test(scene_samples, circles_are_the_same_however_they_were_saved) {
    const char *paths[] = {"circles.csv", "circles-german.csv", "circles-unicode.txt"};
    for (size_t i = 0; i < 3; i++) {
        scene_file *scene = sample(paths[i]);
        cr_assert_eq(scene->rows[0].shape.kind, VOLLEY_CIRCLE);
        EXPECT_COLUMN(scene, shape.x, float, 0, 2.25F, 1200.5F, -7);
        EXPECT_COLUMN(scene, shape.y, float, 0, -0.5F, 40, 3);
        EXPECT_COLUMN(scene, shape.radius, float, 1.5F, 1, 0.25F, 0);
        scene_destroy(scene);
    }
}

Test(scene_samples, rows_know_their_lines_past_titles_empty_rows_and_quoted_breaks) {
    scene_file *scene = sample("circles-german.csv");
    EXPECT_COLUMN(scene, line, size_t, 4, 6, 8, 9);
    scene_destroy(scene);
}

Test(scene_samples, boxes) {
    scene_file *scene = sample("boxes.csv");
    cr_assert_eq(scene->rows[0].shape.kind, VOLLEY_AABB);
    EXPECT_COLUMN(scene, shape.x, float, 0, 2, -4);
    EXPECT_COLUMN(scene, shape.half_width, float, 10.5F, 1, 0.5F);
    EXPECT_COLUMN(scene, shape.half_height, float, 1, 1, 0.75F);
    scene_destroy(scene);
}

Test(scene_samples, turned_boxes) {
    scene_file *scene = sample("turned-boxes.csv");
    cr_assert_eq(scene->rows[0].shape.kind, VOLLEY_OBB);
    cr_expect_float_eq(scene->rows[0].shape.cos, 0.8660254F, 1e-6F);
    cr_expect_float_eq(scene->rows[0].shape.sin, 0.5F, 1e-6F);
    cr_expect(scene->rows[1].shape.cos == 0 && scene->rows[1].shape.sin == -1);
    scene_destroy(scene);
}

Test(scene_samples, capsules) {
    scene_file *scene = sample("capsules.csv");
    cr_assert_eq(scene->rows[0].shape.kind, VOLLEY_CAPSULE);
    EXPECT_COLUMN(scene, shape.end_x, float, 8, 4, 1);
    EXPECT_COLUMN(scene, shape.end_y, float, 3, 5, 5.5F);
    EXPECT_COLUMN(scene, shape.radius, float, 0.5F, 0, 1.25F);
    scene_destroy(scene);
}

/* Each holds one circle at (1234.5, -2), of radius 3, on the given line. */
static const struct {
    uint64_t line;
    const char *text;
} spellings[] = {
    {2, "x,y,radius\n1234.5,-2,3"},
    {2, "x,y,radius\r1234.5,-2,3\r"},
    {2, "x,y,radius\r\r\n1234.5,-2,3\r\r\n\x1a"},
    {2, "\xef\xbb\xbfx,y,radius\r\n1234.5,-2,3\r\n"},
    {2, "x\ty\tradius\n1234,5\t-2\t3\n"},
    {2, "x|y|radius\n1234.5|-2|3\n"},
    {2, "x;y;radius\n1234.5;-2;3\n"},
    {2, "x;y;radius\n1 234,5;-2,000;3\n"},
    {2, "x;y;radius\n1\xe2\x80\xaf"
        "234,5;-2;3\xa0\n"},
    {2, "x;y;radius\n1'234.5;-2;3\n"},
    {2, "x,y,radius\n\"1234,5\",-2,3\n"},
    {2, "x,y,radius\n1.2345E+03,-.2e1,+3.\n"},
    {2, " \"X\" , \"Y\" , RADIUS \n \"1234.5\" , -2 , 3 \n"},
    {2, "x,y,radius\n\"1,234.50 \",(2.00),3\n"},
    {2, "name,x,y,radius\nsummit,1234.5,-2,3\n"},
    {2, "# x,y,radius\n1234.5,-2,3\n"},
    {2, ",radius,note,y,x,\n,3,5\" \"\"nail,-2,1234.5,,,\n,,,\n \n"},
    {2, "x,y,radius,note\n1234.5,-2,3\n"},
    {2, "x,y,radius,note\n1234.5,-2,3,\"Big\" rock\n"},
    {2, "x,y,radius,x (old),angle\n1234.5,-2,3,7,7\n"},
    {2, "x;y;radius;a,x,y\n1234,5;-2;3;\n"},
    {3, "sep=:\nx:y:radius\n1234.5:-2:3\n"},
    {3, "\"a\nb\",x,y,radius\nc,1234.5,-2,3\n"},
    {5, "\"Level 3; draft, \n\n2031\nx,y,radius\n1234.5,-2,3\n"},
};

static void expect_the_circle(scene_file *scene, size_t spelling) {
    cr_expect(scene->count == 1 && scene->rows[0].shape.x == 1234.5F &&
                  scene->rows[0].shape.y == -2 && scene->rows[0].shape.radius == 3 &&
                  scene->rows[0].line == spellings[spelling].line,
              "%s", spellings[spelling].text);
    scene_destroy(scene);
}

Test(scene_forms, every_spelling_gives_the_same_circle) {
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const char *text = spellings[i].text;
        expect_the_circle(parse_with(text, strlen(text), (scene_options){0}), i);
    }
}

Test(scene_forms, utf16_is_read_in_both_orders_with_or_without_a_mark) {
    for (size_t form = 0; form < 4; form++) {
        const size_t big = form % 2;
        const size_t skipped = form / 2 * 2;
        char bytes[128] = {big ? '\xfe' : '\xff', big ? '\xff' : '\xfe'};
        size_t size = 2;
        for (const char *at = spellings[0].text; *at != '\0'; at++, size += 2) {
            bytes[size + big] = *at;
        }
        expect_the_circle(parse_with(bytes + skipped, size - skipped, (scene_options){0}), 0);
    }
}

Test(scene_forms, half_a_surrogate_pair_does_not_spoil_utf16) {
    const uint16_t text[] = u"x,y,radius,\xd83d\xde42\xe9\xde42\xd83d!\n1234.5,-2,3,\xd83d";
    scene_file *scene = parse_with((const char *)text, sizeof text - 2, (scene_options){0});
    cr_expect_not_null(strstr(scene->description, "\"\xf0\x9f\x99\x82\xc3\xa9?"
                                                  "?!\""));
    expect_the_circle(scene, 0);
}

Test(scene_forms, names_may_be_spaced_dashed_or_run_together) {
    const char text[] = "X,Y,Half Width,halfHeight,DEGREES\n1,2,3,4,90\n";
    scene_file *scene = parse_with(text, sizeof text - 1, (scene_options){0});
    cr_expect(scene->rows[0].shape.half_width == 3 && scene->rows[0].shape.half_height == 4 &&
              scene->rows[0].shape.sin == 1);
    scene_destroy(scene);
}

Test(scene_forms, a_name_that_only_begins_like_an_angle_is_an_extra_column) {
    const char text[] = "x,y,half_width,half_height,ROTOR,angler\n1,2,3,4,5,6\n";
    scene_file *scene = parse_with(text, sizeof text - 1, (scene_options){0});
    cr_expect_eq(scene->rows[0].shape.kind, VOLLEY_AABB);
    scene_destroy(scene);
}

Test(scene_forms, the_file_or_the_option_settles_decimals_against_thousands) {
    static const struct {
        const char *text;
        char decimal;
        float x;
    } cases[] = {
        {"x,y\n1.234,0\n", 0, 1.234F},        {"x\ty\n1.234\t0\n", 0, 1.234F},
        {"x;y\n1,234;0\n", 0, 1.234F},        {"x;y\n1.234;0\n0;0,5\n", 0, 1234},
        {"x;y\n1.234;0\n0;0.125", 0, 1.234F}, {"x\ty\n1,234\t0\n0\t2.5\n", 0, 1234},
        {"x\ty\n1,234\t0\n", ',', 1.234F},    {"x\ty\n1,234\t0\n", '.', 1234},
        {"x\ty\n1,234,567\t0\n", 0, 1234567}, {"x\ty\n1,234e2\t0\n", 0, 123.4F},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const scene_options options = {
            .has_radius = true, .radius = 0.5F, .decimal = cases[i].decimal};
        scene_file *scene = parse_with(cases[i].text, strlen(cases[i].text), options);
        cr_expect(scene->rows[0].shape.x == cases[i].x && scene->rows[0].shape.radius == 0.5F, "%s",
                  cases[i].text);
        scene_destroy(scene);
    }
}
