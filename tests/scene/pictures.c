/* The SVG shows each row where it is, and a title stays text. */
#define _POSIX_C_SOURCE 200809L

#include "parsing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char picture[16384];

static void draw(const char *text, uint64_t hit, const char *title) {
    char path[] = "/tmp/volley-picture-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "r");
    cr_assert_not_null(file);
    scene_file *scene = parse(text);
    scene_error error;
    scene_colliders colliders;
    cr_assert(scene_load(scene, &colliders, &error));
    cr_expect(scene_write_svg(path, scene, &colliders, &hit, title, &error));
    scene_release(&colliders);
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

typedef struct drawn {
    const char *start;
    size_t count, rings;
    scene_point points[256];
    double area; /* positive if it turns from x toward y in the scene */
} drawn;

/* The polygon or path of a line of the file. */
static drawn element_of(size_t line) {
    char title[32];
    snprintf(title, sizeof title, "<title>line %zu<", line);
    drawn shape = {.start = find(title)};
    while (shape.start[-1] != '\n') {
        shape.start--;
    }
    for (const char *at = strchr(shape.start, '"') + 1; *at != '"'; shape.rings++) {
        const size_t first = shape.count;
        at += *at == 'M';
        while (*at != 'z' && *at != '"') {
            cr_assert_lt(shape.count, sizeof shape.points / sizeof *shape.points);
            char *end = NULL;
            shape.points[shape.count].x = strtod(at, &end);
            cr_assert_eq(*end, ',', "%s", shape.start);
            shape.points[shape.count++].y = strtod(end + 1, &end);
            at = end;
        }
        at += *at == 'z';
        for (size_t i = first, before = shape.count - 1; i < shape.count; before = i++) {
            const scene_point a = shape.points[before];
            const scene_point b = shape.points[i];
            shape.area += (a.y * b.x - a.x * b.y) / 2;
        }
    }
    return shape;
}

#define EXPECT_CORNERS(line, ...)                                                                  \
    expect_corners(line, (const scene_point[]){__VA_ARGS__},                                       \
                   sizeof(scene_point[]){__VA_ARGS__} / sizeof(scene_point))

/* From any first corner. */
static void expect_corners(size_t line, const scene_point *corners, size_t count) {
    const drawn shape = element_of(line);
    cr_assert_eq(shape.count, count, "%s", shape.start);
    size_t first = 0;
    while (first < count &&
           (shape.points[first].x != corners[0].x || shape.points[first].y != corners[0].y)) {
        first++;
    }
    for (size_t i = 0; i < count; i++) {
        const scene_point point = shape.points[(first + i) % count];
        cr_expect(point.x == corners[i].x && point.y == corners[i].y, "%s", shape.start);
    }
}

typedef struct disc {
    double x, y, radius;
} disc;

/* In every direction it reaches as far as the discs do, to within an eighth of a pixel. squash
 * scales their heights. */
static void expect_hull(size_t line, const disc *discs, size_t count, double squash) {
    const drawn shape = element_of(line);
    for (int step = 0; step < 628; step++) {
        const scene_point way = {cos(step / 100.0), sin(step / 100.0)};
        double found = -HUGE_VAL;
        double expected = -HUGE_VAL;
        for (size_t i = 0; i < shape.count; i++) {
            found = fmax(found, shape.points[i].x * way.x + shape.points[i].y * way.y);
        }
        for (size_t i = 0; i < count; i++) {
            expected = fmax(expected, discs[i].x * way.x + discs[i].y * way.y +
                                          discs[i].radius * hypot(way.x, squash * way.y));
        }
        cr_assert_float_eq(found, expected, 0.125, "%g, not %g: %s", found, expected, shape.start);
    }
}

static void expect_circle(size_t line, disc circle) { expect_hull(line, &circle, 1, 1); }

/* These scenes are 96 wide, so a unit is 10 pixels. Their top left corner is drawn at (20, 76). */

Test(scene_pictures, hits_are_drawn_apart_from_the_rest_with_y_upward) {
    draw("x,y,radius\n0,0,1\n2,0,1\n92,10,3\n", 3, "");
    const char *hits = find("<g id=\"hit\"");
    cr_expect(element_of(4).start < hits && element_of(2).start > hits);
    expect_circle(4, (disc){950, 106, 30});
    expect_circle(2, (disc){30, 206, 10});
    find("2 in orange");
    find("1 in blue");
}

Test(scene_pictures, boxes_are_turned) {
    draw("x,y,half_width,half_height,degrees\n0,0,1,48,90\n", 0, "");
    EXPECT_CORNERS(2, {980, 96}, {980, 76}, {20, 76}, {20, 96});
}

Test(scene_pictures, capsules_have_round_ends) {
    draw("x,y,end_x,end_y,radius\n0,0,92,0,2\n", 0, "");
    expect_hull(2, (const disc[]){{40, 96, 20}, {960, 96, 20}}, 2, 1);
}

Test(scene_pictures, ellipses_are_turned) {
    draw("kind,x,y,half_width,half_height,degrees\nellipse,0,0,2,48,90\n", 0, "");
    expect_hull(2, &(disc){500, 96, 480}, 1, 20.0 / 480);
}

Test(scene_pictures, a_taper_has_the_tangents_of_its_ends) {
    draw("x,y,end_x,end_y,radius,end_radius\n0,0,50,0,8,38\n", 0, "");
    expect_hull(2, (const disc[]){{100, 456, 80}, {600, 456, 380}}, 2, 1);
}

Test(scene_pictures, a_taper_within_its_wider_end_is_a_circle) {
    draw("x,y,end_x,end_y,radius,end_radius\n0,0,5,0,1,48\n", 0, "");
    expect_circle(2, (disc){500, 556, 480});
}

Test(scene_pictures, polygons_are_placed_and_turned) {
    draw("x;y;degrees;wkt\n0;0;90;POLYGON ((0 0,3 0,0 48))\n48;1;0;POLYGON ((0 0,-1 0,0 1))", 0,
         "");
    EXPECT_CORNERS(2, {500, 106}, {500, 76}, {20, 106});
    EXPECT_CORNERS(3, {980, 96}, {980, 86}, {970, 96});
}

Test(scene_pictures, a_radius_grows_a_polygon_in_either_winding) {
    const disc corners[] = {{40, 96, 20}, {960, 96, 20}, {960, 106, 20}, {40, 106, 20}};
    draw("radius;wkt\n2;POLYGON ((0 0,0 0,92 0,92 1,0 1))", 0, "");
    expect_hull(2, corners, 4, 1);
    draw("radius;wkt\n2;POLYGON ((0 1,92 1,92 0,0 0))", 0, "");
    expect_hull(2, corners, 4, 1);
}

Test(scene_pictures, a_shape_is_shown_at_its_start_without_its_margin) {
    draw("x,y,radius,move_x,move_y,margin\n0,0,48,500,0,7\n", 0, "");
    expect_circle(2, (disc){500, 556, 480});
}

Test(scene_pictures, a_solid_is_one_outline_without_cuts_or_buried_sides) {
    draw("wkt;\nMULTIPOLYGON (((0 0,96 0,96 2,0 2)),((0 0,2 0,2 6,0 6)))\nPOLYGON ((9 4,10 4,9 5))",
         2, "");
    EXPECT_CORNERS(2, {20, 136}, {980, 136}, {980, 116}, {40, 116}, {40, 76}, {20, 76});
    const char *hits = find("<g id=\"hit\"");
    cr_expect(element_of(2).start < hits && element_of(3).start > hits);
    find("1 in blue");
}

Test(scene_pictures, a_hole_winds_against_its_outer_ring_so_that_it_stays_empty) {
    draw("wkt;\nPOLYGON ((0 0,96 0,96 10,0 10),(2 2,8 2,8 8,2 8))", 0, "");
    const drawn shape = element_of(2);
    cr_expect(shape.rings == 2 && shape.count == 8, "%s", shape.start);
    cr_expect_eq(shape.area, 960 * 100 - 60 * 60);
}

Test(scene_pictures, a_radius_grows_a_solid) {
    draw("radius;wkt\n2;POLYGON ((0 0,92 0,1 1,0 6))", 0, "");
    EXPECT_CORNERS(2, {40, 156}, {960, 156}, {50, 146}, {40, 96});
    find("z\" stroke-width=\"40.00\"");
    find("stroke-linejoin=\"round\"");
}

Test(scene_pictures, a_lone_far_point_can_be_seen) {
    draw("x,y,half_width,half_height\n1e9,-1e9,0,0\n", 0, "");
    find("<circle cx=\"500.00\" cy=\"76.00\" r=\"2.00\"");
}

Test(scene_pictures, a_far_scene_keeps_its_detail) {
    /* Floats hold the last two scenes' numbers exactly, so they are not brought near the origin. */
    draw("x,y,radius\n500000.1,5400000.1,1\n500092.1,5400010.3,3\n", 0, "");
    expect_circle(3, (disc){950, 106, 30});
    expect_circle(2, (disc){30, 208, 10});
    draw("x,y,end_x,end_y,radius\n0,5400000,92,5400000,2\n", 0, "");
    expect_hull(2, (const disc[]){{40, 96, 20}, {960, 96, 20}}, 2, 1);
    draw("kind,x,y,radius,half_width,half_height\ncircle,0,5400000,48\nbox,0,5400000,,1,1", 0, "");
    expect_circle(2, (disc){500, 556, 480});
}

Test(scene_pictures, a_title_stays_text) {
    draw("x,y,radius\n0,0,1\n", 0, "</text><a>&\x01\xff");
    find(">&lt;/text&gt;&lt;a&gt;&amp;\\x01\\xff</text>");
}

Test(scene_pictures, a_failure_to_write_is_reported) {
    scene_file *scene = parse("x,y,radius\n0,0,1\n");
    const uint64_t hit = 0;
    scene_error error;
    scene_colliders colliders;
    cr_assert(scene_load(scene, &colliders, &error));
    cr_expect_not(scene_write_svg("absent/picture.svg", scene, &colliders, &hit, "", &error));
    cr_expect_not_null(strstr(error.text, "cannot create the picture"));
    if (access("/dev/full", W_OK) == 0) {
        cr_expect_not(scene_write_svg("/dev/full", scene, &colliders, &hit, "", &error));
        cr_expect_not_null(strstr(error.text, "cannot write the picture"));
    }
    scene_release(&colliders);
    scene_destroy(scene);
}
