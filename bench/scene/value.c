/* The value of a cell, read with the file's decimal mark and checked for its field. */
#include "value.h"

#include "number.h"

/* The first number that can be read in only one way decides. Optional columns may hold anything, so
 * they decide only where the choice cannot change the other columns. */
decimal_mark value_find_mark(const header *names) {
    const decimal_mark assumed = {names->rows.separator == ';' ? ',' : '.', true, 0};
    decimal_mark optional = assumed;
    bool matters = false;
    record row;
    for (csv reader = names->rows; record_next(&reader, names, &row);) {
        for (field each = 0; each < FIELD_COUNT; each++) {
            if (!record_has(&row, each) || holds_bits(each) || holds_text(each)) {
                continue;
            }
            const cell value = row.cells[each];
            const bool with_point = number_read(value.text, '.', NULL);
            const bool decides = with_point != number_read(value.text, ',', NULL);
            const decimal_mark shown = {with_point ? '.' : ',', false, value.where.line};
            if (each >= FIRST_OPTIONAL) {
                optional = decides && optional.is_assumed ? shown : optional;
            } else if (decides) {
                return shown;
            } else {
                matters = matters || span_holds(value.text, '.') || span_holds(value.text, ',');
            }
        }
    }
    return matters && optional.mark != assumed.mark ? assumed : optional;
}

field_value value_default(field which, const scene_options *options) {
    if (holds_bits(which)) {
        return (field_value){.bits = which == FIELD_GROUP ? 0 : UINT32_MAX};
    }
    const bool is_given = which == FIELD_RADIUS && options->has_radius;
    return (field_value){.number = is_given ? options->radius : 0};
}

static const char *mark_name(char mark) { return mark == '.' ? "point" : "comma"; }

static bool explain_bad_number(cell value, decimal_mark decimal, scene_error *error) {
    const char other = number_other_mark(decimal.mark);
    const excerpt shown = excerpt_of(value.text);
    if (span_is_blank(value.text)) {
        return scene_fail(error, value.where, "the cell is empty");
    }
    if (!number_read(value.text, other, NULL)) {
        return scene_fail(error, value.where, "\"%s\" is not a number", shown.text);
    }
    if (decimal.is_assumed) {
        return scene_fail(error, value.where,
                          "\"%s\" needs a decimal %s; pass --decimal %s if the whole file has it",
                          shown.text, mark_name(other), mark_name(other));
    }
    if (decimal.line == 0) {
        return scene_fail(error, value.where, "\"%s\" does not fit --decimal %s", shown.text,
                          mark_name(decimal.mark));
    }
    return scene_fail(error, value.where, "\"%s\" needs a decimal %s, but line %zu a decimal %s",
                      shown.text, mark_name(other), decimal.line, mark_name(decimal.mark));
}

bool value_read(cell value, field which, decimal_mark decimal, field_value *out,
                scene_error *error) {
    const bool is_size =
        which == FIELD_RADIUS || which == FIELD_MARGIN || which == FIELD_END_RADIUS;
    const char *fault = NULL;
    if (!holds_bits(which) && !number_read(value.text, decimal.mark, &out->unrounded)) {
        return explain_bad_number(value, decimal, error);
    }
    out->number = (float)out->unrounded;
    if (holds_bits(which) && !number_read_bits(value.text, decimal.mark, &out->bits)) {
        fault = "is not a whole number of 32 bits, with all its digits";
    } else if (decimal.is_assumed && span_holds(value.text, number_other_mark(decimal.mark))) {
        fault = "could have decimals or thousands, and no other number tells which; pass "
                "--decimal point or --decimal comma";
    } else if (holds_rotation(which)) {
        fault = isinf(out->number) ? "is too large for a 32-bit float" : NULL;
    } else if (is_beyond_limit(out->unrounded)) {
        fault = "is beyond the limit of 2^30 (about 1.07e9) either side of 0";
    } else if (is_size && out->number < 0) {
        fault = "is a negative size";
    }
    return fault == NULL ||
           scene_fail(error, value.where, "\"%s\" %s", excerpt_of(value.text).text, fault);
}
