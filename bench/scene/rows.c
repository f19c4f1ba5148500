/* Turns the rows under a header into colliders, once it is settled which columns to read. */
#include "rows.h"

#include "optional.h"
#include "shape.h"

#include <stdlib.h>

bool rows_prepare(header *names, scene_error *error) {
    if (!header_choose_kind(names, error)) {
        return false;
    }
    const char stated = names->options->decimal;
    names->decimal = stated != '\0' ? (decimal_mark){stated, false, 0} : value_find_mark(names);
    optional_check(names);
    return true;
}

static unsigned optional_columns(const header *names) {
    const size_t *column = names->column;
    return (column[FIELD_MOVE_X] > 0 || column[FIELD_MOVE_Y] > 0 ? VOLLEY_WITH_MOTION : 0U) |
           (column[FIELD_MARGIN] > 0 ? VOLLEY_WITH_MARGIN : 0U) |
           (column[FIELD_LAYER] > 0 ? VOLLEY_WITH_FILTER : 0U);
}

static bool add_rows(const header *names, scene_file *scene, scene_error *error) {
    for (csv reader = names->rows; reader.rest.start < reader.rest.end;) {
        record next;
        if (!record_read(&reader, names, &next, error) ||
            (!next.is_blank && !shape_add(&next, names, scene, error))) {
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

static scene_file *empty_scene(const header *names, scene_error *error) {
    scene_file *scene = calloc(1, sizeof *scene);
    if (scene == NULL) {
        scene_fail(error, NOWHERE, "out of memory");
        return NULL;
    }
    scene->with = optional_columns(names);
    return scene;
}

scene_file *rows_read(const header *names, scene_error *error) {
    scene_file *scene = empty_scene(names, error);
    if (scene != NULL && add_rows(names, scene, error) && check_polygons(scene, error)) {
        return scene;
    }
    scene_destroy(scene);
    return NULL;
}

bool row_is_valid(const record *row, const header *names) {
    scene_error unused;
    scene_file *scene = empty_scene(names, &unused);
    const bool is_valid =
        scene != NULL && shape_add(row, names, scene, &unused) && check_polygons(scene, &unused);
    scene_destroy(scene);
    return is_valid;
}
