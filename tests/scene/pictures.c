/* The SVG shows each row where it is, and a title stays text. */
#define _POSIX_C_SOURCE 200809L

#include "parsing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char picture[4096];

static void draw(const char *text, uint64_t hit, const char *title) {
    char path[] = "/tmp/volley-picture-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "r");
    cr_assert_not_null(file);
    scene_file *scene = parse(text);
    scene_error error;
    cr_expect(scene_write_svg(path, scene, &hit, title, &error));
    picture[fread(picture, 1, sizeof picture - 1, file)] = '\0';
    fclose(file);
    unlink(path);
    scene_destroy(scene);
}

static const char *find(const char *part) {
    const char *found = strstr(picture, part);
    cr_assert_not_null(found, "no %s in\n%s", part, picture);
    return found;
}

/* These scenes are 96 wide, so a unit is 10 pixels. Their top left corner is drawn at (20, 76). */

Test(scene_pictures, hits_are_drawn_apart_from_the_rest_with_y_upward) {
    draw("x,y,radius\n0,0,1\n2,0,1\n92,10,3\n", 3, "");
    const char *hits = find("<g id=\"hit\"");
    cr_expect(find("<circle cx=\"950.00\" cy=\"106.00\" r=\"30.00\"><title>line 4<") < hits);
    cr_expect(find("<circle cx=\"30.00\" cy=\"206.00\" r=\"10.00\"><title>line 2<") > hits);
    find("2 in orange");
    find("1 in blue");
}

Test(scene_pictures, boxes_are_turned) {
    draw("x,y,half_width,half_height,degrees\n0,0,1,48,90\n", 0, "");
    find("<polygon points=\"980.00,96.00 980.00,76.00 20.00,76.00 20.00,96.00\"");
}

Test(scene_pictures, capsules_have_round_ends) {
    draw("x,y,end_x,end_y,radius\n0,0,92,0,2\n", 0, "");
    find("M40.00 76.00L960.00 76.00A20.00 20.00 0 0 1 960.00 116.00L40.00 116.00"
         "A20.00 20.00 0 0 1 40.00 76.00z");
}

Test(scene_pictures, ellipses_are_turned) {
    draw("kind,x,y,half_width,half_height,degrees\nellipse,0,0,2,48,90\n", 0, "");
    find("<ellipse rx=\"20.00\" ry=\"480.00\" transform=\"matrix(");
    find(" -1.000000 1.000000 ");
    find(" 500.00 96.00)\"");
}

/* The radii differ by 0.6 of the length, so the sides' normals are (-0.6, 0.8) and (-0.6, -0.8). */
Test(scene_pictures, a_taper_has_the_tangents_of_its_ends) {
    draw("x,y,end_x,end_y,radius,end_radius\n0,0,50,0,8,38\n", 0, "");
    find("M52.00 392.00L372.00 152.00A380.00 380.00 0 1 1 372.00 760.00L52.00 520.00"
         "A80.00 80.00 0 0 1 52.00 392.00z");
}

Test(scene_pictures, a_taper_within_its_wider_end_is_a_circle) {
    draw("x,y,end_x,end_y,radius,end_radius\n0,0,5,0,1,48\n", 0, "");
    find("<circle cx=\"500.00\" cy=\"556.00\" r=\"480.00\"");
}

Test(scene_pictures, polygons_are_placed_and_turned) {
    draw("x;y;degrees;wkt\n0;0;90;POLYGON ((0 0,3 0,0 48))\n48;1;0;POLYGON ((0 0,-1 0,0 1))", 0,
         "");
    find("<polygon points=\"500.00,106.00 500.00,76.00 20.00,106.00\"");
    find("<polygon points=\"980.00,96.00 970.00,96.00 980.00,86.00\"");
}

Test(scene_pictures, a_radius_grows_a_polygon_in_either_winding) {
    draw("radius;wkt\n2;POLYGON ((0 0,0 0,92 0,92 1,0 1))", 0, "");
    find("M40.00 126.00L960.00 126.00A20.00 20.00 0 0 0 980.00 106.00L");
    find("A20.00 20.00 0 0 0 40.00 126.00z");
    draw("radius;wkt\n2;POLYGON ((0 1,92 1,92 0,0 0))", 0, "");
    find("M40.00 76.00L960.00 76.00A20.00 20.00 0 0 1 980.00 96.00L");
}

Test(scene_pictures, a_lone_far_point_can_be_seen) {
    draw("x,y,half_width,half_height\n1e9,-1e9,0,0\n", 0, "");
    find("<circle cx=\"500.00\" cy=\"76.00\" r=\"2.00\"");
}

Test(scene_pictures, a_far_scene_keeps_its_detail) {
    draw("x,y,radius\n500000.1,5400000.1,1\n500092.1,5400010.3,3\n", 0, "");
    find("<circle cx=\"950.00\" cy=\"106.00\" r=\"30.00\">");
    find("<circle cx=\"30.00\" cy=\"208.00\" r=\"10.00\">");
}

Test(scene_pictures, a_title_stays_text) {
    draw("x,y,radius\n0,0,1\n", 0, "</text><a>&\x01\xff");
    find(">&lt;/text&gt;&lt;a&gt;&amp;\\x01\\xff</text>");
}

Test(scene_pictures, a_failure_to_write_is_reported) {
    scene_file *scene = parse("x,y,radius\n0,0,1\n");
    const uint64_t hit = 0;
    scene_error error;
    cr_expect_not(scene_write_svg("absent/picture.svg", scene, &hit, "", &error));
    cr_expect_not_null(strstr(error.text, "cannot create the picture"));
    if (access("/dev/full", W_OK) == 0) {
        cr_expect_not(scene_write_svg("/dev/full", scene, &hit, "", &error));
        cr_expect_not_null(strstr(error.text, "cannot write the picture"));
    }
    scene_destroy(scene);
}
