/* Outlines as map programs write them, and the columns that stand beside them. */
#include "parsing.h"

#define SQUARE "\"POLYGON ((10 10, 14 10, 14 14, 10 14))\""

Test(scene_outlines, an_empty_outline_has_no_row_and_is_counted) {
    scene_file *scene = parse("geometry,x,y\nPOLYGON EMPTY,,\n" SQUARE ",0,0\n"
                              "SRID=4326;MultiPolygonZ Empty,,\nGEOMETRYCOLLECTION EMPTY,nan,nan\n"
                              "\"POLYGON Z ((0 0 1,1 0 1,0 1 1))\",0,0\n");
    EXPECT_COLUMN(scene, line, size_t, 3, 6);
    cr_expect_str_eq(scene->description,
                     "Read as polygons, from x, y, geometry. Columns ignored: none. EMPTY outlines "
                     "left out: 3. Z and M are left out.");
    scene_destroy(scene);
    REFUSED("id,wkt\n1,\n", "line 2, column 2 (wkt): the cell is empty; for a row with no shape");
    REFUSED("wkt\nPOLYGON EMPTY\n", "line 1: every outline is EMPTY");
}

Test(scene_outlines, reference_systems_must_agree) {
    REFUSED("wkt\nSRID=4326;POLYGON((0 0))\nPOLYGON((0 0))\nSRID=4326;POLYGON((0 0))\n"
            "SRID=3857;POLYGON((0 0))\n",
            "line 5, column 1 (wkt): \"SRID=3857;POLYGON((0 0))\" has another SRID");
}

Test(scene_outlines, a_message_calls_the_column_by_its_own_name) {
    REFUSED("id,geometry\n1,POINT (1 2)", "line 2, column 2 (geometry): \"POINT (1 2)\" is not a");
    REFUSED("id,wkt_geom\n1", "line 2, column 2 (wkt_geom): the row ends");
}

Test(scene_outlines, a_column_geometry_leaves_other_shapes_alone) {
    scene_file *ellipses = parse("kind,x,y,half_width,half_height,geometry\n"
                                 "ellipse,0,0,2,1,mesh\nellipse,12,12,2,1," SQUARE);
    EXPECT_COLUMN(ellipses, shape.kind, volley_kind, VOLLEY_ELLIPSE, VOLLEY_ELLIPSE);
    scene_destroy(ellipses);
    scene_file *circles = parse("x,y,radius,geometry\n12,12,2," SQUARE);
    EXPECT_COLUMN(circles, shape.kind, volley_kind, VOLLEY_CIRCLE);
    scene_destroy(circles);
    REFUSED("x,y,geometry\n1,2,POINT (1 2)", "line 1: no size is given");
}

Test(scene_outlines, x_and_y_where_the_outline_already_lies_are_ambiguous) {
    /* A centroid, a corner, and two rows that say nothing against it. */
    const char text[] =
        "wkt,x,y\n" SQUARE ",0,0\n" SQUARE ",12,12\n" SQUARE ",10,10\n" SQUARE ",50,12\n";
    const scene_error error = REFUSED(text, "line 3, column 2 (x): the outline already lies at x");
    cr_expect_not_null(strstr(error.text, "pass --ignore-column x --ignore-column y"));

    const char *const names[] = {"x", "y"};
    scene_file *in_place =
        parse_with(text, sizeof text - 1, (scene_options){.ignored = names, .ignored_count = 2});
    EXPECT_COLUMN(in_place, shape.x, float, 0, 0, 0, 0);
    scene_destroy(in_place);
    scene_file *moved =
        parse_with(text, sizeof text - 1, (scene_options){.relative_outlines = true});
    EXPECT_COLUMN(moved, shape.x, float, 0, 12, 10, 50);
    scene_destroy(moved);
}

Test(scene_outlines, among_mixed_kinds_the_way_past_keeps_the_other_positions) {
    const scene_error error =
        REFUSED("kind,x,y,radius,wkt\ncircle,1,1,1,\ncircle,2,2,1,\npolygon,12,12,0," SQUARE,
                "line 4, column 2 (x): the outline already lies at x");
    cr_expect_not_null(strstr(error.text, "empty x and y in the rows of polygons"));
}

Test(scene_outlines, an_offset_that_falls_within_its_outline_by_chance_is_added) {
    scene_file *scene = parse("wkt,x,y\n" SQUARE ",12,12\n" SQUARE ",12,30\n" SQUARE ",30,12\n");
    EXPECT_COLUMN(scene, shape.x, float, 12, 12, 30);
    scene_destroy(scene);
}

Test(scene_outlines, an_angle_is_ambiguous_unless_another_column_gives_the_turn) {
    REFUSED("wkt,angle\n" SQUARE ",90", "line 1, column 2: \"angle\" beside outlines is ambiguous");
    REFUSED("kind,geometry,Rotation (rad)\npolygon," SQUARE ",1",
            "line 1, column 3: \"Rotation (rad)\" beside outlines");
    REFUSED("wkt,angle,cos,sin\n" SQUARE ",90,a,b", "line 1, column 2: \"angle\" beside outlines");
    static const char *const turned[] = {"wkt,angle,degrees\n" SQUARE ",1.57,90",
                                         "wkt,angle,cos,sin\n" SQUARE ",1.57,0,1"};
    for (size_t i = 0; i < sizeof turned / sizeof *turned; i++) {
        scene_file *scene = parse(turned[i]);
        EXPECT_COLUMN(scene, shape.sin, float, 1);
        scene_destroy(scene);
    }
    scene_file *circles = parse("x,y,radius,wkt,angle\n12,12,1," SQUARE ",90");
    EXPECT_COLUMN(circles, shape.kind, volley_kind, VOLLEY_CIRCLE);
    scene_destroy(circles);
}
