/* What is wrong with a scene file is said with its line, column and cause. */
#define _POSIX_C_SOURCE 200809L

#include "parsing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CIRCLES "x,y,radius\n"

Test(scene_refusals, files_that_are_not_tables) {
    expect_refusal(NULL, 0, (scene_options){0}, "the file is empty");
    REFUSED("\xef\xbb\xbf \r\n", "the file is empty");
    REFUSED("PK\x03\x04", "this is a workbook");
    REFUSED("\x1f\x8b\x08", "the file is compressed");
    REFUSED("\xff\xfex", "the file is UTF-16, but ends in half a character");
    REFUSED(CIRCLES "1,2,3\n4\0,5,6", "line 3: a zero byte");
}

Test(scene_refusals, headers) {
    REFUSED("\nlon,lat\r\n1,2\r\n", "line 2: found \"lon,lat\", but none of the first 100 lines");
    REFUSED(CIRCLES "\n", "line 1: the header has no rows");
    REFUSED("x,y\n1,2", "line 1: no size is given");
    REFUSED("x,y,radius,X\n", "line 1, column 4: x is already column 1");
    REFUSED("1,2,3\n" CIRCLES "4,5,6", "line 1, column 2: a row of numbers above the header");
    REFUSED("x,y,half_width\n", "line 1, column 3 (half_width): this column needs a column half_h");
    REFUSED("x,y,end_y,radius\n", "line 1, column 3 (end_y): this column needs a column end_x");
    REFUSED("x,y,radius,degrees\n", "line 1, column 4 (degrees): this column needs");
    REFUSED("x,y,radius,half_width,half_height\n", "line 1, column 3 (radius): this column is for");
    REFUSED("x,y,end_x,end_y,half_width,half_height\n", "line 1, column 3 (end_x): this column is");
}

Test(scene_refusals, full_sizes_and_spaces_are_named_as_the_cause) {
    REFUSED("x,y,width,height\n0,0,2,2", "line 1, column 3: \"width\" is a full size; boxes need");
    REFUSED("name;X;Y;W;H\na;0;0;2;2", "line 1, column 4: \"W\" is a full size");
    REFUSED("x y radius\n0 0 1", "line 1: the columns are separated by spaces");
    REFUSED("Level\n  \"x\"   \"y\"\n  0   0", "line 2: the columns are separated by spaces");
}

Test(scene_refusals, a_misnamed_column_is_not_passed_over) {
    REFUSED("x,y,half_width,half_height,Angle\n", "line 1, column 5: if \"Angle\" holds degrees");
    REFUSED("x,y,half_width,half_height,angle deg\n", "line 1, column 5: if \"angle deg\" holds");
    REFUSED("x,y,radius (cm)\n", "line 1, column 3: if \"radius (cm)\" holds radius");
}

Test(scene_refusals, options_that_do_not_fit) {
    REFUSED_WITH(CIRCLES, "line 1, column 3 (radius): the file has its own radii",
                 .has_radius = true);
    REFUSED_WITH("x,y,half_width,half_height\n", "line 1, column 3 (half_width): these are boxes",
                 .has_radius = true);
    REFUSED_WITH("x,y\n1,2", "--radius must be", .has_radius = true, .radius = -1);
    REFUSED_WITH("x,y\n1,2", "--radius must be", .has_radius = true, .radius = NAN);
    REFUSED_WITH(CIRCLES "1.5,2,3", "line 2, column 1 (x): \"1.5\" does not fit --decimal comma",
                 .decimal = ',');
}

Test(scene_refusals, rows) {
    REFUSED(CIRCLES "1,2", "line 2, column 3 (radius): the row ends before this column");
    REFUSED("name," CIRCLES "a,1,2,3\nTotal:,1,2,3",
            "line 3, column 1: \"Total:\" looks like a row");
    REFUSED("name," CIRCLES "a,1,2,3\n```",
            "line 3, column 2 (x): the row ends before this column; it starts with \"```\"");
    REFUSED(CIRCLES "1,,3", "line 2, column 2 (y): the cell is empty");
    REFUSED(CIRCLES "1,5,2,3", "line 2, column 4: \"3\" lies beyond the header's 3 columns");
    REFUSED(CIRCLES "1,2,\"3\n4,5,6\n", "line 2, column 3: a quote opens here and is never closed");
    REFUSED("x,y,radius,note\n1,2,3,\"a\n4,5,6,\"b\n",
            "line 2, column 4: a quote opens here, and the next one, on line 3");
}

#define MIXED "kind,x,y,radius,half_width,half_height\n"

Test(scene_refusals, mixed_kinds) {
    REFUSED(MIXED "cirle,0,0,1,,\nbox,0,0,,1,1",
            "line 2, column 1 (kind): \"cirle\" is not circle");
    REFUSED(MIXED, "line 1: the header has no rows");
    REFUSED(MIXED "disc,0,0,1,,", "line 2, column 1 (kind): \"disc\" is not circle");
    REFUSED(MIXED "box,0,0,0.5,1,1", "line 2, column 4 (radius): upright boxes have no radius");
    REFUSED(MIXED "ellipse,0,0,,1,", "line 2, column 6 (half_height): the cell is empty");
    REFUSED(MIXED "taper,0,0,1,,", "line 2: tapers need a column end_x");
    REFUSED("kind,x,y,radius\nenemy,0,0,1\nenemy,0,a,1", "line 3, column 3 (y): \"a\" is not");
}

static void expect_bad_polygon(const char *polygon, const char *why) {
    char text[2000];
    snprintf(text, sizeof text, "wkt\n\"%s\"", polygon);
    scene_error error;
    cr_assert_null(scene_parse(text, strlen(text), NULL, &error), "accepted: %s", text);
    cr_expect(error.line == 2 && strstr(error.text, why) != NULL, "%s", error.text);
}

Test(scene_refusals, polygons) {
    const char *broken[] = {"POINT (1 2)",
                            "POLYGON EMPTY ((0 0))",
                            "POLYGON (0 0,1 0,0 1)",
                            "POLYGON (())",
                            "POLYGON ((0 0,1 0,0",
                            "POLYGON ((0 0,1 0,0 1)))",
                            "POLYGON ((0 0,9 0,0 9),)",
                            "POLYGON ((0 0,9 0,0 9)(1 1,2 1,1 2))",
                            "POLYGON ((0 0,1 0,0 1)),((5 5,6 5,5 6))",
                            "MULTIPOLYGON ((0 0,1 0,0 1))",
                            "MULTIPOLYGON (((0 0,1 0,0 1)),((5 5,6 5,5 6))",
                            "POLYGON ((0 nan))",
                            "SRID=;POLYGON ((0 0))",
                            "SRID=4326 POLYGON ((0 0))",
                            "GEOMETRYCOLLECTION (0 0)"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        expect_bad_polygon(broken[i], "is not a polygon such as");
    }
    expect_bad_polygon("MULTIPOLYGON (EMPTY, EMPTY)", "has only EMPTY parts");
    const char *uneven[] = {
        "POLYGON ((0 0 7,1 0,0 1 7))",      "POLYGON ((0 0,1 0 7,0 1))",
        "POLYGON Z ((0 0,1 0,0 1))",        "POLYGON ((0 0,9 0,0 9),(1 1 7,2 1 7,1 2 7))",
        "POLYGON ZM ((0 0 7,1 0 7,0 1 7))", "POLYGON ((1 000 1 000,2 000 1 000,1 000 2 000))"};
    for (size_t i = 0; i < sizeof uneven / sizeof *uneven; i++) {
        expect_bad_polygon(uneven[i], "too many or too few numbers");
    }
    expect_bad_polygon("POLYGON ((0 0,2e9 0,0 1))", "beyond the limit");
    expect_bad_polygon("POLYGON ((0 0,4 0,4 4,4 0))", "has no area");
    expect_bad_polygon("POLYGON ((0 0,4 0,0 4),(0 4,4 0,0 0))", "has no area");
    REFUSED("wkt\nPOLYGON ((0 0,1 0,0 1))", "line 2, column 2: \"1 0\" lies beyond the header's");
    REFUSED("half_width;wkt\n1;POLYGON((0 0))", "line 2, column 1 (half_width): polygons have no");
    REFUSED("kind,x,y,radius,degrees,wkt\n", "line 1: the header has no rows under it");
    REFUSED("x,wkt\n", "line 1, column 1 (x): this column needs a column y");
    REFUSED("\"POLYGON ((0 0))\"\nwkt\n", "line 1, column 1: a row of numbers above the header");
}

Test(scene_refusals, numbers) {
    REFUSED(CIRCLES "1,2,-3", "line 2, column 3 (radius): \"-3\" is a negative size");
    REFUSED(CIRCLES "-2e9,2,3", "line 2, column 1 (x): \"-2e9\" is beyond the limit");
    REFUSED(CIRCLES "1e999,2,3", "line 2, column 1 (x): \"1e999\" is beyond the limit");
    REFUSED(CIRCLES "\"1,234\",2,3", "line 2, column 1 (x): \"1,234\" could have decimals or");
    REFUSED("x\ty\tradius\n1\t1,234\t3", "line 2, column 2 (y): \"1,234\" could have decimals or");
    REFUSED("x;y;radius\n1.234;2;3", "line 2, column 1 (x): \"1.234\" could have decimals or");
    REFUSED("x;y;radius\n1,5;2;3\n1;2.5;3",
            "line 3, column 2 (y): \"2.5\" needs a decimal point, but line 2 a decimal comma");
    const char *words[] = {"nan",   "inf", "0x10", "1e", "-",    ".",
                           "1.2.3", "1 2", "5%",   "(1", "(-1)", "#REF!"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        char text[64];
        char why[64];
        snprintf(text, sizeof text, CIRCLES "1,%s,3", words[i]);
        snprintf(why, sizeof why, "line 2, column 2 (y): \"%s\" is not a number", words[i]);
        expect_refusal(text, strlen(text), (scene_options){0}, why);
    }
}

Test(scene_refusals, quoted_text_is_harmless_and_short) {
    REFUSED(CIRCLES "\"\x1b[2J\n\xc2\x9b\xff\xc3\xa9\",2,3",
            "line 2, column 1 (x): \"\\x1b[2J\\x0a\\xc2\\x9b\\xff\xc3\xa9\" is not");
    /* A direction mark, a line separator, U+FFFF, a surrogate, an overlong form and half a letter.
     */
    REFUSED(CIRCLES "\xe2\x80\x8f\xe2\x80\xa8\xef\xbf\xbf\xed\xa0\x80\xc0\xaf\xc3,2,3",
            "line 2, column 1 (x): \"\\xe2\\x80\\x8f\\xe2\\x80\\xa8\\xef\\xbf\\xbf\\xed\\xa0\\x80"
            "\\xc0\\xaf\\xc3\" is not");
    char text[2000] = CIRCLES "1,2,";
    memset(text + strlen(text), '7', 1500);
    scene_error error;
    cr_assert_null(scene_parse(text, strlen(text), NULL, &error));
    cr_expect(error.line == 2 && error.column == 3);
    cr_expect_not_null(strstr(error.text, "777...\" is not a number"));
}

static void expect_unreadable(const char *path, const char *why) {
    scene_error error;
    cr_assert_null(scene_read(path, NULL, &error));
    cr_expect_not_null(strstr(error.text, why), "%s", error.text);
}

Test(scene_refusals, paths_that_are_not_files) {
    expect_unreadable("absent.csv", "cannot open the file");
    expect_unreadable(".", "cannot read the file");
}

Test(scene_refusals, a_file_past_the_limit_is_not_read) {
    FILE *file = tmpfile();
    cr_assert_not_null(file);
    cr_assert_eq(ftruncate(fileno(file), (off_t)SCENE_MAX_BYTES + 1), 0);
    cr_assert_eq(dup2(fileno(file), STDIN_FILENO), STDIN_FILENO);
    expect_unreadable("-", "larger than the limit of 256 MiB");
    cr_expect_eq(lseek(STDIN_FILENO, 0, SEEK_CUR), 0);
    fclose(file);
}

Test(scene_refusals, an_endless_stream_stops_at_the_limit) {
    expect_unreadable("/dev/zero", "larger than the limit of 256 MiB");
}
