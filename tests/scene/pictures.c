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
    find("M40.00 116.00a20.00 20.00 0 0 1 0.00 -40.00L960.00 76.00a20.00 20.00 0 0 1 -0.00 40.00z");
}

Test(scene_pictures, a_lone_far_point_can_be_seen) {
    draw("x,y,half_width,half_height\n1e9,-1e9,0,0\n", 0, "");
    find("<circle cx=\"500.00\" cy=\"76.00\" r=\"2.00\"");
}

Test(scene_pictures, a_title_stays_text) {
    draw("x,y,radius\n0,0,1\n", 0, "</text><a>&\x01\xff");
    find(">&#60;/text&#62;&#60;a&#62;&#38;\\x01\\xff</text>");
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
