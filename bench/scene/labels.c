/* Tells columns of kinds and of outlines from mere labels, which may even be such as "box". */
#include "labels.h"

#include "kinds.h"
#include "rows.h"
#include "wkt.h"

static const kind_format *kind_in(const record *row) {
    return record_has(row, FIELD_KIND) ? kind_named(row->cells[FIELD_KIND].text, false) : NULL;
}

static bool is_meant_as_kinds(const header *names) {
    if (names->column[FIELD_HALF_WIDTH] > 0 && names->column[FIELD_RADIUS] > 0) {
        return true;
    }
    bool has_labels = false;
    record row;
    for (csv reader = names->rows; record_next(&reader, names, &row); has_labels = true) {
        if (kind_in(&row) != NULL) {
            return true;
        }
    }
    return !has_labels;
}

/* Whether a valid row of that kind is the same shape when it is read as the header's kind. */
static bool is_same_shape(const record *row, volley_kind kind, volley_kind plain) {
    if (kind == VOLLEY_AABB || kind == VOLLEY_OBB) {
        return plain == VOLLEY_AABB || plain == VOLLEY_OBB;
    }
    const bool has_ends = kind_has_ends(kind) && kind_has_ends(plain);
    return kind == plain || (has_ends && !record_has(row, FIELD_END_RADIUS));
}

static bool has_kind_that_matters(const header *with, volley_kind plain) {
    record row;
    for (csv reader = with->rows; record_next(&reader, with, &row);) {
        const kind_format *format = kind_in(&row);
        if (format != NULL && !is_same_shape(&row, format->kind, plain) &&
            row_is_valid(&row, with)) {
            return true;
        }
    }
    return false;
}

/* Beside x and y, a column geometry may hold points, names, or drawings of other kinds' rows. */
static bool alias_holds_outlines(const header *names) {
    record row;
    for (csv reader = names->rows; record_next(&reader, names, &row);) {
        const kind_format *format = kind_in(&row);
        const span text = row.cells[FIELD_WKT].text;
        if (record_has(&row, FIELD_WKT) && (wkt_is_polygon(text) || wkt_is_empty(text)) &&
            (format == NULL || format->kind == VOLLEY_INSTANCE)) {
            return true;
        }
    }
    return false;
}

static scene_file *read_rows(header *names, scene_error *error) {
    return rows_prepare(names, error) ? rows_read(names, error) : NULL;
}

scene_file *read_with_or_without_kinds(header *names, scene_error *error) {
    if (names->outline_alias != NULL && names->column[FIELD_X] > 0 &&
        !alias_holds_outlines(names)) {
        names->column[FIELD_WKT] = 0;
    }
    header without = *names;
    scene_file *scene = read_rows(names, error);
    if (scene != NULL || names->column[FIELD_KIND] == 0) {
        return scene;
    }
    /* If both readings fail, the error is that of the likelier meaning. */
    header_ignore(&without, FIELD_KIND, error);
    scene_error unused;
    scene = read_rows(&without, is_meant_as_kinds(names) ? &unused : error);
    if (scene != NULL && has_kind_that_matters(names, without.kind)) {
        scene_offer_ignoring(error, field_names[FIELD_KIND]);
        scene_destroy(scene);
        return NULL;
    }
    *names = without;
    return scene;
}
