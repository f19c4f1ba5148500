/* Ellipses, tapers, polygons and mixed kinds, and the files that only seem to hold them. */
#include "parsing.h"

#define TRIANGLE "\"POLYGON ((0 0, 4 0, 0 3, 0 0))\""

Test(scene_kinds, each_row_of_a_mixed_file_has_its_own_kind) {
    scene_error error;
    scene_file *scene = scene_read("mixed.csv", NULL, &error);
    cr_assert_not_null(scene, "%s", error.text);
    EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_CIRCLE, VOLLEY_OBB, VOLLEY_CAPSULE,
                  VOLLEY_ELLIPSE, VOLLEY_TAPER, VOLLEY_INSTANCE, VOLLEY_INSTANCE);
    EXPECT_COLUMN(scene, shape.x, float, 0, 4, 0, 10, 8, 0, 9);
    EXPECT_COLUMN(scene, shape.radius, float, 1, 0, 0.5F, 0, 0.25F, 0, 0.5F);
    EXPECT_COLUMN(scene, shape.half_width, float, 0, 2, 0, 3, 0, 0, 0);
    EXPECT_COLUMN(scene, shape.end_radius, float, 0, 0, 0, 0, 1.5F, 0, 0);
    EXPECT_COLUMN(scene, first_corner, uint32_t, 0, 0, 0, 0, 0, 0, 3);
    EXPECT_COLUMN(scene, corner_count, uint32_t, 0, 0, 0, 0, 0, 3, 4);
    cr_expect_eq(scene->rows[6].shape.sin, 1);
    cr_expect_eq(scene->ignored_columns, 0);
    cr_expect_not_null(strstr(scene->description, "Read as circles and turned boxes and capsules "
                                                  "and ellipses and tapers and polygons, from x"));
    scene_destroy(scene);
}

Test(scene_kinds, unused_cells_may_hold_what_a_shape_has_by_default) {
    scene_file *scene = parse("kind,x,y,radius,half_width,half_height,cos,sin\naabb,0,0,0,2,1,1,"
                              "0\ncircle,0,0,1,0,0,1,0\n");
    EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_AABB, VOLLEY_CIRCLE);
    EXPECT_COLUMN(scene, shape.cos, float, 1, 1);
    scene_destroy(scene);
}

Test(scene_kinds, an_end_radius_makes_capsules_tapers) {
    scene_file *scene = parse("x,y,end_x,end_y,radius,end_radius\n0,0,4,0,1,2\n0,0,4,0,3,\n");
    EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_TAPER, VOLLEY_TAPER);
    EXPECT_COLUMN(scene, shape.end_radius, float, 2, 3);
    scene_destroy(scene);
}

Test(scene_kinds, every_spelling_gives_the_same_polygon) {
    static const char *const texts[] = {
        "wkt\n" TRIANGLE,
        "wkt;name\nPOLYGON\xc2\xa0((0\xc2\xa0"
        "0,4\xa0"
        "0,0\t3));a",
        "Yard\nname;WKT;margin\na;polygon((0 0,4 0,0 3));0,5",
        "WKT\tname\nMultiPolygon (((0.0 0, 4e0 0,0  +3 , 0 0)))\ta",
        "wkt\n\"SRID=4326;POLYGON((0 0,4 0,0 3,0 0))\"",
        "wkt\n\"srid = 25832 ; MULTIPOLYGON(((0 0 1 2,4 0 1 2,0 3 1 2)))\"",
        "wkt\n\"POLYGON Z ((0 0 5, 4 0 6, 0 3 7, 0 0 5))\"",
        "wkt\n\"POLYGON ((0 0 5, 4 0 6, 0 3 7))\"",
        "wkt\n\"POLYGON M ((0 0 NaN, 4 0 nan, 0 3 -1e38))\"",
        "wkt_geom\tid\nMultiPolygonZM (((0 0 1 2, 4 0 1 2, 0 3 1 2)))\t1",
        ",name,geometry\n0,a," TRIANGLE,
        "Geometry\nwkt\n" TRIANGLE,
        "geometry,wkt\n\"POLYGON ((0 0,1 0,0 1))\"," TRIANGLE,
        "Geometry,WKT_Geom\nPolygon," TRIANGLE,
        "kind,x,y,radius,geometry\npolygon,,,," TRIANGLE,
        "kind,wkt\nPolygon,\" POLYGON\n((0 0,\n4 0,\n0 3))\"",
    };
    const float corners[] = {0, 0, 4, 0, 0, 3};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        scene_file *scene = parse(texts[i]);
        EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_INSTANCE);
        cr_assert_eq(scene->rows[0].corner_count, 3, "%s", texts[i]);
        cr_expect_arr_eq(scene->corners, corners, sizeof corners, "%s", texts[i]);
        scene_destroy(scene);
    }
}

Test(scene_kinds, columns_that_only_seem_to_give_a_kind_are_ignored_with_a_warning) {
    static const char *const cases[][2] = {
        {"kind,x,y,radius\ncircle,0,0,1\nenemy,0,0,1", "\"enemy\" is not circle, box"},
        {"kind,x,y,radius\ncircle,0,0,1\n,0,0,1", "line 3: the row has no kind"},
        {"kind,x,y,radius\nbox,0,0,1", "upright boxes have no radius"},
        {"kind,x,y,radius\npolygon,0,0,1", "polygons need a column wkt"},
        {"kind,x,y,radius,wkt\npolygon,0,0,1,\"POLYGON((0 0,4 0,4 4,4 0))\"", "has no area"},
        {"WKT\nx,y,radius,wkt\n0,0,1," TRIANGLE, "(wkt): ignored: other columns give a shape"},
        {"x,y,radius,end_radius\n0,0,1,2", "it needs the columns of a capsule"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_file *scene = parse(cases[i][0]);
        cr_expect(scene->rows[0].shape.kind == VOLLEY_CIRCLE && scene->rows[0].shape.radius == 1);
        const char *warning = scene->warnings.items[0].text;
        cr_expect_not_null(strstr(warning, cases[i][1]), "%s\n%s", cases[i][0], warning);
        scene_destroy(scene);
    }
    scene_file *scene = parse("x,y,end_x,end_y,radius,end_radius\n0,0,4,0,1,wide");
    EXPECT_COLUMN(scene, shape.kind, volley_kind, VOLLEY_CAPSULE);
    scene_destroy(scene);
}

Test(scene_kinds, only_polygons_and_mixed_kinds_become_instances) {
    static const struct {
        const char *text;
        volley_kind kind;
        float x;
    } cases[] = {
        {"kind,x,y,half_width,half_height\nellipse,5,0,2,1", VOLLEY_ELLIPSE, 5},
        {"kind,x,y,half_width,half_height\nbox,5,0,2,1\naabb,0,0,1,1", VOLLEY_AABB, 5},
        {"kind,x,y,half_width,half_height\nbox,5,0,2,1\nellipse,0,0,1,1", VOLLEY_INSTANCE, 0},
        {"x,y,wkt\n5,0," TRIANGLE, VOLLEY_INSTANCE, 5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene_file *scene = parse(cases[i].text);
        scene_colliders colliders;
        scene_error error;
        cr_assert(scene_load(scene, &colliders, &error), "%s", error.text);
        cr_expect_eq(colliders.store->kind, cases[i].kind, "%s", cases[i].text);
        cr_expect_eq(colliders.store->x[0], cases[i].x, "%s", cases[i].text);
        cr_expect_eq(colliders.atlas != NULL, cases[i].kind == VOLLEY_INSTANCE);
        scene_release(&colliders);
        scene_destroy(scene);
    }
}
