/* Turns the rows under a scene's header into colliders. */
#include "describe.h"
#include "encoding.h"
#include "optional.h"

#include <stdlib.h>

static volley_shape shape_of(volley_kind kind, const record *row, const field_value *values) {
    const bool has_cosine = record_has(row, FIELD_COS) || record_has(row, FIELD_SIN);
    const volley_rotation rotation =
        has_cosine ? (volley_rotation){values[FIELD_COS].number, values[FIELD_SIN].number}
                   : volley_degrees(values[FIELD_DEGREES].number);
    volley_shape shape =
        volley_obb(values[FIELD_X].number, values[FIELD_Y].number, values[FIELD_HALF_WIDTH].number,
                   values[FIELD_HALF_HEIGHT].number, rotation);
    shape.kind = kind;
    shape.radius = values[FIELD_RADIUS].number;
    shape.end_x = values[FIELD_END_X].number;
    shape.end_y = values[FIELD_END_Y].number;
    shape.move_x = values[FIELD_MOVE_X].number;
    shape.move_y = values[FIELD_MOVE_Y].number;
    shape.margin = values[FIELD_MARGIN].number;
    shape.layer = values[FIELD_LAYER].bits;
    shape.mask = values[FIELD_MASK].bits;
    shape.group = values[FIELD_GROUP].bits;
    return shape;
}

static bool read_shape(const record *row, const header *names, decimal_mark decimal, float radius,
                       volley_shape *shape, scene_error *error) {
    field_value values[FIELD_COUNT] = {[FIELD_RADIUS].number = radius,
                                       [FIELD_LAYER].bits = UINT32_MAX,
                                       [FIELD_MASK].bits = UINT32_MAX};
    for (field each = 0; each < FIELD_COUNT; each++) {
        if (names->column[each] == 0 || (each >= FIRST_OPTIONAL && !record_has(row, each))) {
            continue;
        }
        if (row->cells[each].where.line == 0) {
            return scene_fail(error, (place){row->line, names->column[each], field_names[each]},
                              "the row ends before this column; it starts with \"%s\"",
                              excerpt_of(row->first).text);
        }
        if (!value_read(row->cells[each], each, decimal, &values[each], error)) {
            return false;
        }
    }
    *shape = shape_of(names->kind, row, values);
    return true;
}

/* The rows double whenever their count is a power of two. */
static bool append(scene_file *scene, const scene_row *row, scene_error *error) {
    if ((scene->count & (scene->count - 1)) == 0) {
        const size_t capacity = scene->count > 0 ? 2 * scene->count : 1;
        scene_row *grown = capacity <= SIZE_MAX / sizeof *row
                               ? realloc(scene->rows, capacity * sizeof *row)
                               : NULL;
        if (grown == NULL) {
            return scene_fail(error, NOWHERE, "out of memory");
        }
        scene->rows = grown;
    }
    scene->rows[scene->count++] = *row;
    return true;
}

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
    const float radius = options->has_radius ? options->radius : 0;
    for (csv reader = names->rows; reader.rest.start < reader.rest.end;) {
        record next;
        scene_row row = {.line = reader.line};
        if (!record_read(&reader, names, &next, error) ||
            (!next.is_blank && !(read_shape(&next, names, decimal, radius, &row.shape, error) &&
                                 append(scene, &row, error)))) {
            return false;
        }
    }
    return scene->count > 0 ||
           scene_fail(error, (place){names->line, 0, NULL}, "the header has no rows under it");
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
    if (encoding_decode(&text, &copy, error) && header_read(text, &given, &names, error)) {
        scene = calloc(1, sizeof *scene);
        if (!add_rows(&names, &given, scene, error) || !describe_scene(&names, scene, error)) {
            scene_destroy(scene);
            scene = NULL;
        }
    }
    free(copy);
    return scene;
}

void scene_destroy(scene_file *scene) {
    if (scene != NULL) {
        free(scene->rows);
        free(scene->description);
        free(scene);
    }
}
