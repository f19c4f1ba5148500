/* Turns the rows under a header into colliders, once it is settled which columns to read. */
#include "rows.h"

#include "ambiguity.h"
#include "optional.h"
#include "origin.h"
#include "shape.h"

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

static bool add_rows(const header *names, draft *rows, scene_error *error) {
    for (csv reader = names->rows; reader.rest.start < reader.rest.end;) {
        record next;
        if (!record_read(&reader, names, &next, error) ||
            (!next.is_blank && !shape_add(&next, names, rows, error))) {
            return false;
        }
    }
    return true;
}

/* Only the library can tell which polygons are solids, and whether it can take them. */
static bool check_polygons(scene_file *scene, scene_error *error) {
    if (scene->corner_count == 0) {
        return true;
    }
    scene_colliders colliders;
    if (!scene_load(scene, &colliders, error)) {
        return false;
    }
    scene->solid_count = colliders.solid_count;
    scene->part_count = colliders.store->count - (scene->count - scene->solid_count);
    scene_release(&colliders);
    return true;
}

static bool start(const header *names, draft *rows, scene_error *error) {
    if (!draft_create(rows)) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    rows->scene->with = optional_columns(names);
    return true;
}

static bool finish(const header *names, draft *rows, scene_error *error) {
    if (rows->scene->count == 0) {
        return scene_fail(error, (place){names->line, 0, NULL}, "%s",
                          rows->scene->empty_outlines > 0 ? "every outline is EMPTY"
                                                          : "the header has no rows under it");
    }
    return origin_round(rows, names->options) ? check_polygons(rows->scene, error)
                                              : scene_fail(error, NOWHERE, "out of memory");
}

static void doubt_rounding(header *names, scene_rounding coarse) {
    if (coarse.line > 0 && !names->options->keep_origin && names->doubt.line == 0) {
        scene_fail(&names->doubt, (place){coarse.line, 0, NULL},
                   "the scene is too wide for 32-bit floats, which would move this shape by %.2g. "
                   "Remove stray rows or split the file by region; to round it all the same, pass "
                   "--keep-origin",
                   coarse.distance);
    }
}

scene_file *rows_read(header *names, scene_error *error) {
    draft rows;
    const bool is_read = start(names, &rows, error) && add_rows(names, &rows, error);
    if (is_read && names->doubt.line == 0) {
        ambiguity_check(names, &rows, &names->doubt);
    }
    if (is_read && finish(names, &rows, error)) {
        doubt_rounding(names, rows.scene->coarse);
        return draft_release(&rows);
    }
    scene_destroy(draft_release(&rows));
    return NULL;
}

bool row_is_valid(const record *row, const header *names) {
    scene_error unused;
    draft rows;
    const bool is_valid = start(names, &rows, &unused) && shape_add(row, names, &rows, &unused) &&
                          finish(names, &rows, &unused);
    scene_destroy(draft_release(&rows));
    return is_valid;
}
