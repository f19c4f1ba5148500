/* Concave polygons, holes and several parts: each is one collider, of the region that is meant. */
#include "parsing.h"

#include <stdio.h>
#include <stdlib.h>

/* An L of area 20, and a square of area 100 less a hole of 36. */
#define ELL "POLYGON ((0 0,6 0,6 2,2 2,2 6,0 6,0 0))"
#define FRAME_RINGS "((0 0,10 0,10 10,0 10,0 0),(2 2,8 2,8 8,2 8,2 2))"

static scene_colliders load(const scene_file *scene) {
    scene_colliders colliders;
    scene_error error;
    cr_assert(scene_load(scene, &colliders, &error), "%s", error.text);
    return colliders;
}

static void expect_solid(const char *polygon, float area) {
    char text[2000];
    snprintf(text, sizeof text, "wkt\n\"%s\"", polygon);
    scene_file *scene = parse(text);
    scene_colliders colliders = load(scene);
    const volley_batch batch = volley_store_batch(colliders.store);
    volley_mass masses[100];
    cr_assert_leq(batch.count, sizeof masses / sizeof *masses);
    cr_assert_eq(volley_masses(&batch, masses), VOLLEY_OK);
    float sum = 0;
    for (size_t i = 0; i < batch.count; i++) {
        sum += masses[i].area;
    }
    cr_expect_float_eq(sum, area, area * 1e-6F, "%s has area %g", polygon, (double)sum);
    cr_expect(scene->count == 1 && scene->solid_count == 1, "%s", polygon);
    scene_release(&colliders);
    scene_destroy(scene);
}

/* expected is such as "2,3 2,5 ", by lines. */
static void expect_pairs(const char *text, const char *expected) {
    scene_file *scene = parse(text);
    scene_colliders colliders = load(scene);
    const volley_batch batch = volley_store_batch(colliders.store);
    volley_index *index = volley_index_create(NULL);
    volley_pair room[256];
    volley_pairs pairs = {.items = room, .capacity = sizeof room / sizeof *room};
    cr_assert_eq(volley_index_build(index, &batch, NULL), VOLLEY_OK);
    cr_assert_eq(volley_index_pairs(index, NULL, &pairs), VOLLEY_OK);
    scene_merge_pairs(&colliders, &pairs);
    char found[2000] = "";
    for (size_t i = 0; i < pairs.count; i++) {
        const size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%zu,%zu ", scene->rows[room[i].a].line,
                 scene->rows[room[i].b].line);
    }
    cr_expect_str_eq(found, expected, "%s\ngave %s", text, found);
    volley_index_destroy(index);
    scene_release(&colliders);
    scene_destroy(scene);
}

Test(scene_solids, rings_may_wind_either_way_repeat_touch_and_cross) {
    expect_solid(ELL, 20);
    expect_solid("POLYGON ((0 6,2 6,2 2,2 2,6 2,6 0,0 0))", 20);
    expect_solid("POLYGON " FRAME_RINGS, 64);
    expect_solid("POLYGON ((0 0,10 0,10 10,0 10),(2 8,8 8,8 2,2 2))", 64);
    expect_solid("POLYGON ((0 0,10 0,10 10,0 10),(0 0,4 2,2 4),(4 2,10 2,10 4))", 88);
    expect_solid("POLYGON ((0 0,4 4,4 0,0 4))", 8);
    expect_solid("POLYGON Z ((0 0 1,9 0 1,0 8 1),(1 1 2,3 1 2,1 2 2))", 35);
}

Test(scene_solids, a_multipolygon_is_the_union_of_its_parts_each_with_its_own_holes) {
    expect_solid("MULTIPOLYGON (((0 0,2 0,0 2)),EMPTY,((5 5,5 7,7 5)))", 4);
    expect_solid("MULTIPOLYGON (((0 0,4 0,4 4,0 4)),((2 2,2 6,6 6,6 2)))", 28);
    expect_solid("MULTIPOLYGON (" FRAME_RINGS "," FRAME_RINGS ")", 64);
    /* An island in the hole, and a bar that covers 12 of the hole. */
    expect_solid("MULTIPOLYGON (" FRAME_RINGS ",((4 4,6 4,6 6,4 6)))", 68);
    expect_solid("MULTIPOLYGON (((1 4,9 4,9 6,1 6))," FRAME_RINGS ")", 76);
    /* The second hole lies behind the first, as seen from the first corner. */
    expect_solid("MULTIPOLYGON (((20 0,22 0,20 2)),"
                 "((0 0,10 0,10 10,0 10),(1 2,3 2,3 4,1 4),(6 7,8 7,8 9,6 9)))",
                 94);
}

/* The corners are (x, x * x), so the area is (last^3 - last) / 6. */
static const char *parabola(int last) {
    static char text[1000];
    size_t used = (size_t)snprintf(text, sizeof text, "wkt;\nPOLYGON ((0 0");
    for (int x = 1; x <= last; x++) {
        used += (size_t)snprintf(text + used, sizeof text - used, ",%d %d", x, x * x);
    }
    snprintf(text + used, sizeof text - used, "))");
    return text;
}

Test(scene_solids, a_convex_polygon_is_one_geometry_up_to_the_most_corners) {
    scene_file *scene = parse(parabola(VOLLEY_MAX_CORNERS - 1));
    scene_colliders colliders = load(scene);
    cr_expect(colliders.store->count == 1 && colliders.store->group == NULL);
    cr_expect_null(strstr(scene->description, "Solids"));
    scene_release(&colliders);
    scene_destroy(scene);
    expect_solid(strstr(parabola(VOLLEY_MAX_CORNERS), "POLYGON"), 43680);
}

Test(scene_solids, a_shape_hits_a_solid_once_and_not_in_its_notch_or_hole) {
    expect_pairs("kind;x;y;radius;wkt\npolygon;;;;" ELL "\ncircle;4;4;1.9\ncircle;0.5;0.5;0\n",
                 "2,4 ");
    expect_pairs("kind;x;y;radius;wkt\ncircle;5;5;2.9\npolygon;;;;POLYGON " FRAME_RINGS
                 "\ncircle;5;5;20\n",
                 "2,4 3,4 ");
}

Test(scene_solids, two_solids_hit_only_where_they_overlap_even_if_no_edges_meet) {
    expect_pairs("wkt;\nPOLYGON " FRAME_RINGS "\nPOLYGON ((3 3,7 3,4 4,3 7))\n"
                 "POLYGON ((0.5 0.5,1.5 0.5,0.75 0.75,0.5 1.5))\n",
                 "2,4 ");
}

Test(scene_solids, placement_radius_margin_and_motion_apply_to_every_part) {
#define HEADER "kind;x;y;radius;degrees;margin;move_x;wkt\n"
    expect_pairs(HEADER "polygon;20;0;;90;;;" ELL "\ncircle;15;1;0\ncircle;25;1;0\ncircle;16;4;0",
                 "2,3 ");
    expect_pairs(HEADER "polygon;;;0.5;;0.25;;" ELL
                        "\ncircle;2.7;5;0\ncircle;2.8;5;0\ncircle;6.5;2.5;0\ncircle;6.6;2.6;0",
                 "2,3 2,5 ");
    expect_pairs("kind;x;y;radius;wkt\npolygon;;;0.5;" ELL "\ncircle;2.4;5;0\ncircle;2.6;5;0",
                 "2,3 ");
    expect_pairs(HEADER "polygon;;;;;;3;" ELL "\ncircle;4.5;5;0\ncircle;5.5;5;0\ncircle;8.5;1;0",
                 "2,3 2,5 ");
}

Test(scene_solids, a_solid_keeps_its_filter_and_takes_no_group_of_another_row) {
#define FILTER "kind;layer;mask;group;wkt;x;y;radius\n"
    expect_pairs(FILTER "polygon;;;;" ELL "\npolygon;;;;" ELL "\ncircle;;;1;;1;5;0\n"
                        "circle;;;2;;5;1;0\n",
                 "2,3 2,4 2,5 3,4 3,5 ");
    expect_pairs(FILTER "polygon;;;99;" ELL "\npolygon;;;99;" ELL "\ncircle;;;99;;1;5;0\n"
                        "circle;;;;;5;1;0\n",
                 "2,5 3,5 ");
    expect_pairs(FILTER "polygon;1;2;;" ELL "\ncircle;2;1;;;1;5;0\ncircle;1;1;;;5;1;0\n", "2,3 ");
}

Test(scene_solids, a_small_far_island_keeps_its_detail_in_a_wide_polygon) {
    scene_file *scene = parse("wkt;\nMULTIPOLYGON (((0 5370000,9 5370000,0 5430000)),"
                              "((20 5400000.1,21 5400000.1,20 5400000.2)))");
    cr_expect_eq(scene->origin.y, 5400000);
    cr_expect_eq(scene->corners[7], 0.1F);
    scene_destroy(scene);
}

Test(scene_solids, far_solids_that_share_a_side_touch_and_those_apart_do_not) {
    expect_pairs("wkt;\nPOLYGON ((0 5400000.1,6 5400000.1,1 5400001.1,0 5400006.1))\n"
                 "POLYGON ((0 5400000.1,6 5400000.1,1 5399999.1,0 5399994.1))\n"
                 "POLYGON ((0 5400006.2,6 5400006.2,1 5400007.2,0 5400012.2))\n",
                 "2,3 ");
}

Test(scene_solids, the_description_counts_solids_and_their_parts) {
    scene_file *scene = parse("wkt;\nPOLYGON ((0 0,1 0,0 1))\n"
                              "MULTIPOLYGON (((0 0,2 0,0 2)),((5 5,5 7,7 5)))");
    cr_expect_not_null(strstr(scene->description, " Solids: 1, of 8 edges and pieces."), "%s",
                       scene->description);
    scene_destroy(scene);
}

Test(scene_solids, a_polygon_past_the_limit_is_refused) {
    const size_t corners = VOLLEY_MAX_SOLID_POINTS + 1;
    char *text = malloc(4 * corners + 100);
    cr_assert_not_null(text);
    size_t used = (size_t)sprintf(text, "wkt;\nPOLYGON ((0 0,9 0,0 9),(1 1");
    for (size_t i = 4; i < corners; i++, used += 4) {
        memcpy(text + used, i % 2 != 0 ? ",2 1" : ",1 2", sizeof ",2 1");
    }
    used += (size_t)sprintf(text + used, "))");
    expect_refusal(text, used, (scene_options){0},
                   "line 2: the polygon has more than 4194304 corners and crossings");
    free(text);
}
