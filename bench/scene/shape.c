/* Makes a collider of one row's cells. */
#include "shape.h"

#include "kinds.h"
#include "rotation.h"
#include "wkt.h"

#include <math.h>

static volley_shape shape_of(volley_kind kind, const record *row, const field_value *values) {
    const bool has_cosine = record_has(row, FIELD_COS) || record_has(row, FIELD_SIN);
    const volley_rotation rotation =
        has_cosine ? (volley_rotation){values[FIELD_COS].number, values[FIELD_SIN].number}
                   : volley_degrees(values[FIELD_DEGREES].number);
    /* A negative half extent mirrors a box or an ellipse, which leaves it the same. */
    volley_shape shape = volley_obb(0, 0, fabsf(values[FIELD_HALF_WIDTH].number),
                                    fabsf(values[FIELD_HALF_HEIGHT].number), rotation);
    shape.kind = kind;
    shape.radius = values[FIELD_RADIUS].number;
    if (kind == VOLLEY_TAPER) {
        shape.end_radius =
            record_has(row, FIELD_END_RADIUS) ? values[FIELD_END_RADIUS].number : shape.radius;
    }
    shape.move_x = values[FIELD_MOVE_X].number;
    shape.move_y = values[FIELD_MOVE_Y].number;
    shape.margin = values[FIELD_MARGIN].number;
    shape.layer = values[FIELD_LAYER].bits;
    shape.mask = values[FIELD_MASK].bits;
    shape.group = values[FIELD_GROUP].bits;
    return shape;
}

static placement placement_of(volley_kind kind, const field_value *values) {
    const scene_point start = {values[FIELD_X].unrounded, values[FIELD_Y].unrounded};
    const scene_point end = {values[FIELD_END_X].unrounded, values[FIELD_END_Y].unrounded};
    return (placement){start, kind_has_ends(kind) ? end : start};
}

static bool check_present(const record *row, const header *names, const kind_format *format,
                          field which, scene_error *error) {
    if (names->column[which] == 0) {
        return scene_fail(error, (place){row->line, 0, NULL}, "%s need a column %s", format->plural,
                          field_names[which]);
    }
    return row->cells[which].where.line > 0 ||
           scene_fail(error, (place){row->line, names->column[which], header_name(names, which)},
                      "the row ends before this column; it starts with \"%s\"",
                      excerpt_of(row->first).text);
}

static const kind_format *read_kind(const record *row, const header *names, scene_error *error) {
    if (names->column[FIELD_KIND] == 0) {
        return kind_format_of(names->kind);
    }
    const cell word = row->cells[FIELD_KIND];
    if (!record_has(row, FIELD_KIND)) {
        scene_fail(error, (place){row->line, 0, NULL}, "the row has no kind");
        return NULL;
    }
    const bool has_angles = names->column[FIELD_DEGREES] > 0 || names->column[FIELD_COS] > 0;
    const kind_format *format = kind_named(word.text, has_angles);
    if (format == NULL) {
        scene_fail(error, word.where,
                   "\"%s\" is not circle, box, aabb, obb, capsule, ellipse, taper or polygon",
                   excerpt_of(word.text).text);
    }
    return format;
}

/* Passing over a box's radius or a capsule's angle would give another shape than was meant. */
static bool check_unused(cell value, field which, const kind_format *format, field_value held,
                         scene_error *error) {
    const bool is_neutral = !holds_text(which) && held.number == (which == FIELD_COS ? 1.0F : 0.0F);
    return is_neutral || scene_fail(error, value.where, "%s have no %s; leave the cell empty",
                                    format->plural, value.where.name);
}

static bool read_cells(const record *row, const header *names, const kind_format *format,
                       uint32_t needs, field_value *values, scene_error *error) {
    volley_rotation rotation;
    if (!rotation_read(row, names->decimal, &rotation, error)) {
        return false;
    }
    values[FIELD_COS].number = rotation.cos;
    values[FIELD_SIN].number = rotation.sin;
    for (field each = 0; each < FIELD_KIND; each++) {
        const cell value = row->cells[each];
        const bool is_needed = (needs & FIELD_BIT(each)) != 0;
        if (is_needed && !check_present(row, names, format, each, error)) {
            return false;
        }
        if (!is_needed && !record_has(row, each)) {
            continue;
        }
        const bool is_read = holds_text(each) || holds_rotation(each) ||
                             value_read(value, each, names->decimal, &values[each], error);
        const bool is_used = is_needed || (format->takes & FIELD_BIT(each)) != 0;
        if (!is_read || (!is_used && !check_unused(value, each, format, values[each], error))) {
            return false;
        }
    }
    return true;
}

bool shape_add(const record *row, const header *names, draft *rows, scene_error *error) {
    const kind_format *format = read_kind(row, names, error);
    if (format == NULL) {
        return false;
    }
    if (format->kind == VOLLEY_INSTANCE && record_has(row, FIELD_WKT) &&
        wkt_is_empty(row->cells[FIELD_WKT].text)) {
        rows->scene->empty_outlines++;
        return true;
    }
    field_value values[FIELD_COUNT];
    for (field each = 0; each < FIELD_COUNT; each++) {
        values[each] = value_default(each, names->options);
    }
    uint32_t needs = format->needs;
    if (names->options->has_radius) {
        needs &= ~FIELD_BIT(FIELD_RADIUS);
    }
    /* Without a kind column no row is expected to leave these out. */
    for (field each = 0; each < FIRST_OPTIONAL && names->column[FIELD_KIND] == 0; each++) {
        needs |= names->column[each] > 0 ? format->takes & FIELD_BIT(each) : 0;
    }
    scene_row added = {.line = row->line};
    if (!read_cells(row, names, format, needs, values, error) ||
        (format->kind == VOLLEY_INSTANCE &&
         !wkt_read(row->cells[FIELD_WKT], rows, &added, error))) {
        return false;
    }
    added.shape = shape_of(format->kind, row, values);
    return draft_add_row(rows, added, placement_of(format->kind, values)) ||
           scene_fail(error, NOWHERE, "out of memory");
}
