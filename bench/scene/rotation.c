/* The turn that a row's cos and sin give. */
#include "rotation.h"

#include <math.h>

/* How far from 1 a squared length may be, for values that were written with four decimals. */
#define UNIT_TOLERANCE 0x1p-10

static bool read_part(const record *row, field which, decimal_mark decimal, double *part,
                      scene_error *error) {
    field_value value = {0};
    const bool is_right =
        !record_has(row, which) || value_read(row->cells[which], which, decimal, &value, error);
    *part = (double)value.number;
    return is_right;
}

bool rotation_read(const record *row, decimal_mark decimal, volley_rotation *out,
                   scene_error *error) {
    double cosine = 0;
    double sine = 0;
    if (!read_part(row, FIELD_COS, decimal, &cosine, error) ||
        !read_part(row, FIELD_SIN, decimal, &sine, error)) {
        return false;
    }
    const double length = hypot(cosine, sine);
    /* An empty cell may stand for 0 beside 1 or -1. Beside 0.5, it was forgotten. */
    const bool has_cosine = record_has(row, FIELD_COS);
    if (has_cosine != record_has(row, FIELD_SIN) && length > 0 &&
        fabs(length * length - 1) > UNIT_TOLERANCE) {
        const cell lone = row->cells[has_cosine ? FIELD_COS : FIELD_SIN];
        return scene_fail(error, lone.where, "\"%s\" has no %s beside it",
                          excerpt_of(lone.text).text, has_cosine ? "sin" : "cos");
    }
    *out = length > 0 ? (volley_rotation){(float)(cosine / length), (float)(sine / length)}
                      : (volley_rotation){1, 0};
    return true;
}
