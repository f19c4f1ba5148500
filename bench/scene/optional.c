/* Decides which of the optional columns hold what their names mean. */
#include "optional.h"

#include "rotation.h"

static void ignore_rotation(header *names, const scene_error *why) {
    header_ignore(names, FIELD_COS, why);
    header_ignore(names, FIELD_SIN, why);
}

static void check_row(header *names, const record *row, decimal_mark decimal) {
    field_value values[FIELD_COUNT] = {{0}};
    scene_error why;
    /* Where rows name their kinds, an end_radius can mean nothing else, so it has to be right. */
    const field end = names->column[FIELD_KIND] > 0 ? FIELD_END_RADIUS : FIELD_WKT;
    for (field each = FIRST_OPTIONAL; each < end; each++) {
        cell value = row->cells[each];
        value.where = (place){value.where.line, 0, NULL};
        if (record_has(row, each) && !value_read(value, each, decimal, &values[each], &why)) {
            header_ignore(names, each, &why);
        }
    }
    if (names->column[FIELD_COS] == 0 || names->column[FIELD_SIN] == 0 ||
        (!record_has(row, FIELD_COS) && !record_has(row, FIELD_SIN))) {
        return;
    }
    volley_rotation rotation;
    if (!rotation_read(row, decimal, &rotation, &why)) {
        ignore_rotation(names, &why);
    }
}

static void check_partner(header *names, field one, field needed) {
    if (names->column[needed] == 0) {
        scene_error why;
        scene_fail(&why, NOWHERE, "it needs a usable column %s beside it", field_names[needed]);
        header_ignore(names, one, &why);
    }
}

static bool has_optional(const header *names) {
    for (field each = FIRST_OPTIONAL; each < FIELD_WKT; each++) {
        if (names->column[each] > 0) {
            return true;
        }
    }
    return false;
}

static void check_fit(header *names) {
    scene_error why;
    if (names->column[FIELD_DEGREES] > 0) {
        scene_fail(&why, NOWHERE, "degrees gives the angle");
        ignore_rotation(names, &why);
    }
    if (names->kind == VOLLEY_CIRCLE || names->kind == VOLLEY_CAPSULE) {
        scene_fail(&why, NOWHERE, "circles and capsules are not turned");
        ignore_rotation(names, &why);
    }
    if (names->column[FIELD_KIND] == 0 && names->kind != VOLLEY_CAPSULE) {
        scene_fail(&why, NOWHERE, "it needs the columns of a capsule beside it");
        header_ignore(names, FIELD_END_RADIUS, &why);
    }
}

void optional_check(header *names, decimal_mark decimal) {
    check_fit(names);
    record row;
    for (csv reader = names->rows; has_optional(names) && record_next(&reader, names, &row);) {
        check_row(names, &row, decimal);
    }
    check_partner(names, FIELD_COS, FIELD_SIN);
    check_partner(names, FIELD_SIN, FIELD_COS);
    check_partner(names, FIELD_LAYER, FIELD_MASK);
    check_partner(names, FIELD_MASK, FIELD_LAYER);
    check_partner(names, FIELD_GROUP, FIELD_LAYER);
    if (names->kind == VOLLEY_AABB && names->column[FIELD_COS] > 0) {
        names->kind = VOLLEY_OBB;
    }
    if (names->kind == VOLLEY_CAPSULE && names->column[FIELD_END_RADIUS] > 0) {
        names->kind = VOLLEY_TAPER;
    }
}
