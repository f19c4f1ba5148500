/* The cells of one row under the header, sorted by field. */
#include "record.h"

bool record_read(csv *reader, const header *names, record *out, scene_error *error) {
    *out = (record){.line = reader->line, .is_blank = true};
    do {
        cell value;
        if (!csv_read(reader, &value, error)) {
            return false;
        }
        const bool is_blank = span_is_blank(value.text);
        if (value.where.column > names->width && !is_blank) {
            return scene_fail(error, value.where, "\"%s\" lies beyond the header's %zu columns%s",
                              excerpt_of(value.text).text, names->width,
                              reader->separator == ',' ? "; a cell with a comma needs quotes" : "");
        }
        if (out->is_blank && is_total_label(value.text)) {
            return scene_fail(error, value.where,
                              "\"%s\" looks like a row of totals; remove it, or rename it",
                              excerpt_of(value.text).text);
        }
        out->first = out->is_blank ? value.text : out->first;
        out->is_blank = out->is_blank && is_blank;
        for (field each = 0; each < FIELD_COUNT; each++) {
            if (names->column[each] == value.where.column) {
                value.where.name = header_name(names, each);
                out->cells[each] = value;
            }
        }
    } while (reader->column > 0);
    return true;
}

bool record_next(csv *reader, const header *names, record *out) {
    scene_error ignored;
    while (reader->rest.start < reader->rest.end && record_read(reader, names, out, &ignored)) {
        if (!out->is_blank) {
            return true;
        }
    }
    return false;
}
