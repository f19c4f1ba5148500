/* Says what was read from a file and what was not, so that no column passes unseen. */
#define _POSIX_C_SOURCE 200809L

#include "describe.h"

#include "kinds.h"

#include <stdio.h>

static void list_kinds(FILE *text, const scene_file *scene) {
    const char *separator = "";
    for (size_t i = 0; i < KIND_COUNT; i++) {
        size_t row = 0;
        while (row < scene->count && scene->rows[row].shape.kind != kind_formats[i].kind) {
            row++;
        }
        if (row < scene->count) {
            fprintf(text, "%s%s", separator, kind_formats[i].plural);
            separator = " and ";
        }
    }
}

static bool is_read(const header *names, size_t column) {
    for (field each = 0; each < FIELD_COUNT; each++) {
        if (names->column[each] == column) {
            return true;
        }
    }
    return false;
}

static size_t list_ignored(FILE *text, const header *names) {
    size_t count = 0;
    csv reader = names->names;
    cell name;
    scene_error unused;
    for (size_t column = 1; column <= names->width && csv_read(&reader, &name, &unused); column++) {
        if (is_read(names, column)) {
            continue;
        }
        fputs(count++ > 0 ? ", " : "", text);
        if (span_is_blank(name.text)) {
            fprintf(text, "column %zu (no name)", column);
        } else {
            fprintf(text, "\"%s\"", excerpt_of(name.text).text);
        }
    }
    return count;
}

static void list_changes(FILE *text, const scene_file *scene) {
    if (scene->solid_count > 0) {
        fprintf(text, " Solids: %zu, of %zu edges and pieces.", scene->solid_count,
                scene->part_count);
    }
    if (scene->empty_outlines > 0) {
        fprintf(text, " EMPTY outlines left out: %zu.", scene->empty_outlines);
    }
    if (scene->is_flattened) {
        fputs(" Z and M are left out.", text);
    }
    if (scene->origin.x != 0 || scene->origin.y != 0) {
        fprintf(text, " Coordinates are measured from (%.0f, %.0f).", scene->origin.x,
                scene->origin.y);
    }
    if (scene->coarse.line > 0) {
        fprintf(text, " Near pairs may be wrong: rounding to 32-bit floats moves line %zu by %.2g.",
                scene->coarse.line, scene->coarse.distance);
    }
}

bool describe_scene(const header *names, scene_file *scene, scene_error *error) {
    size_t size = 0;
    FILE *text = open_memstream(&scene->description, &size);
    if (text == NULL) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    fputs("Read as ", text);
    list_kinds(text, scene);
    const char *separator = ", from ";
    for (field each = 0; each < FIELD_COUNT; each++) {
        if (names->column[each] > 0) {
            fprintf(text, "%s%s", separator, header_name(names, each));
            separator = ", ";
        }
    }
    fputs(". Columns ignored: ", text);
    scene->ignored_columns = list_ignored(text, names);
    fputs(scene->ignored_columns > 0 ? "." : "none.", text);
    list_changes(text, scene);
    scene->warnings = names->warnings;
    const bool written = !ferror(text);
    return (fclose(text) == 0 && written) || scene_fail(error, NOWHERE, "out of memory");
}
