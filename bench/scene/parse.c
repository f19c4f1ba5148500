/* Turns the rows under a scene's header into colliders. */
#include "describe.h"
#include "encoding.h"
#include "kinds.h"
#include "optional.h"
#include "shape.h"

#include <stdlib.h>

static unsigned optional_columns(const header *names) {
    const size_t *column = names->column;
    return (column[FIELD_MOVE_X] > 0 || column[FIELD_MOVE_Y] > 0 ? VOLLEY_WITH_MOTION : 0U) |
           (column[FIELD_MARGIN] > 0 ? VOLLEY_WITH_MARGIN : 0U) |
           (column[FIELD_LAYER] > 0 ? VOLLEY_WITH_FILTER : 0U);
}

static bool add_rows(header *names, const scene_options *options, scene_file *scene,
                     scene_error *error) {
    if (scene == NULL) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    const decimal_mark decimal = options->decimal != '\0'
                                     ? (decimal_mark){options->decimal, false, 0}
                                     : value_find_mark(names);
    optional_check(names, decimal);
    scene->with = optional_columns(names);
    for (csv reader = names->rows; reader.rest.start < reader.rest.end;) {
        record next;
        if (!record_read(&reader, names, &next, error) ||
            (!next.is_blank && !shape_add(&next, names, decimal, options, scene, error))) {
            return false;
        }
    }
    return scene->count > 0 ||
           scene_fail(error, (place){names->line, 0, NULL}, "the header has no rows under it");
}

/* Only the library can tell whether a polygon is convex. */
static bool check_polygons(const scene_file *scene, scene_error *error) {
    scene_colliders colliders = {NULL, NULL};
    const bool valid = scene->corner_count == 0 || scene_load(scene, &colliders, error);
    scene_release(&colliders);
    return valid;
}

static scene_file *read_scene(header names, const scene_options *options, scene_error *error) {
    scene_file *scene = calloc(1, sizeof *scene);
    if (header_choose_kind(&names, options, error) && add_rows(&names, options, scene, error) &&
        check_polygons(scene, error) && describe_scene(&names, scene, error)) {
        return scene;
    }
    scene_destroy(scene);
    return NULL;
}

static bool is_meant_as_kinds(const header *names) {
    if (names->column[FIELD_HALF_WIDTH] > 0 && names->column[FIELD_RADIUS] > 0) {
        return true;
    }
    record row;
    for (csv reader = names->rows; record_next(&reader, names, &row);) {
        if (record_has(&row, FIELD_KIND) && kind_named(row.cells[FIELD_KIND].text, false) != NULL) {
            return true;
        }
    }
    return false;
}

/* A column named kind may hold mere labels, even such as "box". A file that cannot be read with the
 * column is read without it. If that fails too, the error is that of the likelier meaning. */
static scene_file *read_with_or_without_kinds(const header *names, const scene_options *options,
                                              scene_error *error) {
    scene_file *scene = read_scene(*names, options, error);
    if (scene != NULL || names->column[FIELD_KIND] == 0) {
        return scene;
    }
    header without = *names;
    header_ignore(&without, FIELD_KIND, error);
    scene_error unused;
    return read_scene(without, options, is_meant_as_kinds(names) ? &unused : error);
}

static bool check_arguments(size_t size, const scene_options *options, scene_error *error) {
    if (size > SCENE_MAX_BYTES) {
        return scene_fail_too_large(error);
    }
    if (options->has_radius && !(options->radius >= 0 && options->radius <= LARGEST)) {
        return scene_fail(error, NOWHERE, "--radius must be from 0 to 2^30");
    }
    return options->decimal == '\0' || options->decimal == '.' || options->decimal == ',' ||
           scene_fail(error, NOWHERE, "--decimal must be point or comma");
}

scene_file *scene_parse(const void *bytes, size_t size, const scene_options *options,
                        scene_error *error) {
    const scene_options given = options != NULL ? *options : (scene_options){0};
    if (!check_arguments(size, &given, error)) {
        return NULL;
    }
    const char *start = size > 0 ? bytes : "";
    span text = {start, start + size};
    char *copy = NULL;
    header names;
    scene_file *scene = NULL;
    if (encoding_decode(&text, &copy, error) && header_read(text, &names, error)) {
        scene = read_with_or_without_kinds(&names, &given, error);
    }
    free(copy);
    return scene;
}

void scene_destroy(scene_file *scene) {
    if (scene != NULL) {
        free(scene->rows);
        free(scene->corners);
        free(scene->description);
        free(scene);
    }
}
