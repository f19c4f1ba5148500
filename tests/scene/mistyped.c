/* A wrong cell among right ones refuses the file, and --ignore-column is the way past. */
#include "parsing.h"

#include <stdio.h>

#define BOXES "x,y,half_width,half_height,"
#define CAPSULES "x,y,end_x,end_y,radius,"

static scene_file *parse_without(const char *text, const char *name) {
    return parse_with(text, strlen(text), (scene_options){.ignored = &name, .ignored_count = 1});
}

static void expect_same_shape(const volley_shape *shape, volley_shape plain, const char *text) {
    cr_expect_arr_eq(shape, &plain, sizeof plain, "%s", text);
}

/* Without the column, the first row is a box or a capsule of size 1 at the origin. */
static void expect_plain(scene_file *scene, const char *text) {
    const bool has_ends = strstr(text, "end_x") != NULL;
    cr_expect_eq(scene->count, 2, "%s", text);
    expect_same_shape(&scene->rows[0].shape,
                      has_ends ? volley_capsule(0, 0, 1, 1, 1) : volley_aabb(0, 0, 1, 1), text);
    scene_destroy(scene);
}

Test(scene_mistyped, every_optional_column_names_its_wrong_cell_and_the_way_past) {
    static const struct {
        const char *text, *name, *why;
    } cases[] = {
        {BOXES "cos,sin\n0,0,1,1,0,1\n0,0,1,1,O,1", "cos", "line 3, column 5 (cos): \"O\" is not"},
        {BOXES "cos,sin\n0,0,1,1,0,l\n0,0,1,1,0,1", "sin", "line 2, column 6 (sin): \"l\" is not"},
        {BOXES "cos,sin\n0,0,1,1,0,1\n0,0,1,1,.5,", "cos", "line 3, column 5 (cos): \".5\" has no"},
        {BOXES "move_x\n0,0,1,1,2\n0,0,1,1,2m", "move_x", "line 3, column 5 (move_x): \"2m\""},
        {BOXES "move_y\n0,0,1,1,2\n0,0,1,1,1e10", "move_y", "line 3, column 5 (move_y): \"1e10\""},
        {BOXES "margin\n0,0,1,1,2\n0,0,1,1,-2", "margin", "line 3, column 5 (margin): \"-2\""},
        {BOXES "layer,mask\n0,0,1,1,1,\n0,0,1,1,l,", "layer", "line 3, column 5 (layer): \"l\""},
        {BOXES "layer,mask\n0,0,1,1,-1,2\n0,0,1,1,l,", "layer", "line 3, column 5 (layer): \"l\""},
        {BOXES "layer,mask\n0,0,1,1,,0\n0,0,1,1,,0x", "mask", "line 3, column 6 (mask): \"0x\""},
        {BOXES "layer,mask,group\n0,0,1,1,,,3\n0,0,1,1,,,3.5", "group", "line 3, column 7 (group)"},
        {CAPSULES "end_radius\n0,0,1,1,1,2\n0,0,1,1,1,?", "end_radius", "line 3, column 6 (end_r"},
        {BOXES "kind\n0,0,1,1,ellipse\n0,0,1,1,elipse", "kind", "line 3, column 5 (kind): \"elip"},
        {BOXES "kind\n0,0,1,1,\n0,0,1,1,ellipse", "kind", "line 2: the row has no kind"},
        {BOXES "kind\n0,0,1,1,circle\n0,0,1,1,ellipse", "kind", "line 2: circles need a column"},
        {BOXES "kind,margin\n0,0,1,1,wall,2\n0,0,1,1,box,?", "margin", "line 3, column 6 (margin)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *text = cases[i].text;
        const scene_error error =
            expect_refusal(text, strlen(text), (scene_options){0}, cases[i].why);
        char way_past[64];
        snprintf(way_past, sizeof way_past, "pass --ignore-column %s", cases[i].name);
        cr_expect_not_null(strstr(error.text, way_past), "%s", error.text);
        expect_plain(parse_without(text, cases[i].name), text);
    }
}

Test(scene_mistyped, one_bad_row_does_not_turn_other_kinds_into_those_of_the_header) {
    REFUSED("kind;x;y;radius;wkt\npolygon;0;0;1;POLYGON((0 0,4 0,0 4))\n"
            "polygon;0;0;1;POLYGON((0 0,4 0,4 4,4 0))",
            "line 3: the polygon has no area");
    REFUSED("kind," CAPSULES "end_radius\ncapsule,0,0,1,1,1,0\ntapr,0,0,1,1,1,2",
            "line 3, column 1 (kind): \"tapr\"");
}

Test(scene_mistyped, right_cells_that_change_nothing_leave_only_a_warning) {
    static const char *const texts[] = {
        BOXES "cos,sin\n0,0,1,1,2,0\n0,0,1,1,a,b",
        BOXES "move_x,move_y\n0,0,1,1,0,0.0\n0,0,1,1,no,no",
        BOXES "margin\n0,0,1,1,0\n0,0,1,1,auto",
        BOXES "layer,mask\n0,0,1,1,-1,0xffffffff\n0,0,1,1,Sky,",
        BOXES "layer\n0,0,1,1,1\n0,0,1,1,Sky",
        BOXES "layer,mask,group\n0,0,1,1,1,yes,1\n0,0,1,1,Sky,no,red",
        BOXES "layer,mask,group\n0,0,1,1,,,0\n0,0,1,1,,,red",
        CAPSULES "end_radius\n0,0,1,1,1,1.0\n0,0,1,1,1,same",
        BOXES "kind\n0,0,1,1,obb\n0,0,1,1,crate",
        CAPSULES "kind\n0,0,1,1,1,taper\n0,0,1,1,1,rope",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        scene_file *scene = parse(texts[i]);
        cr_expect_gt(scene->warnings.count, 0, "%s", texts[i]);
        expect_plain(scene, texts[i]);
    }
}

Test(scene_ignoring, names_match_as_in_the_header_and_any_number_may_be_given) {
    const char text[] = BOXES "Move X,margin,MARGIN,Angle (\xb0),move_y\n0,0,1,1,5,5,5,5,7";
    const char *const names[] = {"move-x", "Margin", "angle (\\xb0)"};
    scene_file *scene =
        parse_with(text, sizeof text - 1, (scene_options){.ignored = names, .ignored_count = 3});
    cr_expect_str_eq(scene->description,
                     "Read as upright boxes, from x, y, half_width, half_height, move_y. Columns "
                     "ignored: \"Move X\", \"margin\", \"MARGIN\", \"Angle (\\xb0)\".");
    cr_expect_eq(scene->warnings.count, 0);
    scene_destroy(scene);
}

Test(scene_ignoring, a_column_of_a_shape_can_be_ignored_too) {
    const char *text = BOXES "radius\n0,0,1,1,5\n0,0,1,1,5";
    expect_plain(parse_without(text, "radius"), text);
}

Test(scene_ignoring, a_name_that_the_header_lacks_is_an_error) {
    const char *const names[] = {"margin", "marg\x1b"};
    REFUSED_WITH("Title\nx,y,radius,margin\n0,0,1,1",
                 "line 2: --ignore-column names \"marg\\x1b\", but the header has no such column",
                 .ignored = names, .ignored_count = 2);
}
