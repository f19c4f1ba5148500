/* The words of a scene file, in any letter case and spacing. */
#include "names.h"

#include <ctype.h>

const char *const field_names[FIELD_COUNT] = {
    "x",     "y",     "radius",     "half_width", "half_height", "degrees", "end_x",
    "end_y", "cos",   "sin",        "move_x",     "move_y",      "margin",  "layer",
    "mask",  "group", "end_radius", "wkt",        "kind"};

static void skip_filler(span *name) {
    do {
        span_skip_blanks(name);
    } while (span_take(name, "_") || span_take(name, "-") || span_take(name, "#"));
}

bool take_word(span *name, const char *word) {
    span rest = *name;
    for (; *word != '\0'; word++) {
        skip_filler(&rest);
        if (*word != '_' &&
            (rest.start == rest.end || tolower((unsigned char)*rest.start++) != *word)) {
            return false;
        }
    }
    span_skip_blanks(&rest);
    *name = rest;
    return true;
}

/* "angle" starts "angle_z", "Angle (deg)" and "angleZ", but not "angler". */
static bool starts_with_word(span name, const char *word) {
    if (!take_word(&name, word)) {
        return false;
    }
    const int last = (unsigned char)name.start[-1];
    const int next = name.start < name.end ? (unsigned char)*name.start : 0;
    return !isalpha(last) || !isalpha(next) || (islower(last) && isupper(next));
}

bool is_word(span text, const char *word) {
    return take_word(&text, word) && text.start == text.end;
}

bool is_same_name(span one, span other) {
    for (;; one.start++, other.start++) {
        skip_filler(&one);
        skip_filler(&other);
        if (one.start == one.end || other.start == other.end) {
            return one.start == one.end && other.start == other.end;
        }
        if (tolower((unsigned char)*one.start) != tolower((unsigned char)*other.start)) {
            return false;
        }
    }
}

bool is_named(span name, field which) { return is_word(name, field_names[which]); }

bool is_almost_named(span name, field which) {
    static const char *const angles[] = {"degrees", "degree", "deg",      "angle",
                                         "radians", "rot",    "rotation", "orientation"};
    for (size_t i = 0; which == FIELD_DEGREES && i < sizeof angles / sizeof *angles; i++) {
        if (starts_with_word(name, angles[i])) {
            return !is_named(name, which);
        }
    }
    return take_word(&name, field_names[which]) && (span_take(&name, "(") || span_take(&name, "["));
}

bool is_total_label(span text) {
    static const char *const labels[] = {"total", "totals", "subtotal", "grand_total",
                                         "sum",   "summe",  "average"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        span rest = text;
        if (take_word(&rest, labels[i]) && (rest.start == rest.end || *rest.start == ':')) {
            return true;
        }
    }
    return false;
}
