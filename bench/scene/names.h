/* The words of a scene file, in any letter case and spacing. */
#ifndef SCENE_NAMES_H
#define SCENE_NAMES_H

#include "text.h"

typedef enum field {
    FIELD_X,
    FIELD_Y,
    FIELD_RADIUS,
    FIELD_HALF_WIDTH,
    FIELD_HALF_HEIGHT,
    FIELD_DEGREES,
    FIELD_END_X,
    FIELD_END_Y,
    FIELD_COS,
    FIELD_SIN,
    FIELD_MOVE_X,
    FIELD_MOVE_Y,
    FIELD_MARGIN,
    FIELD_LAYER,
    FIELD_MASK,
    FIELD_GROUP,
    FIELD_END_RADIUS,
    FIELD_WKT,
    FIELD_KIND,
    FIELD_COUNT
} field;

/* A fault in a column before this one refuses the file. From here on it may only get the column
 * ignored, because files use these names for other things too. */
#define FIRST_OPTIONAL FIELD_COS

static inline bool holds_text(field which) { return which == FIELD_WKT || which == FIELD_KIND; }

static inline bool holds_rotation(field which) { return which == FIELD_COS || which == FIELD_SIN; }

static inline bool holds_bits(field which) {
    return which == FIELD_LAYER || which == FIELD_MASK || which == FIELD_GROUP;
}

extern const char *const field_names[FIELD_COUNT];

/* Steps over word, so that "Half Width", "halfWidth" and "half-width" all pass for half_width. */
bool take_word(span *name, const char *word);
bool is_word(span text, const char *word);
bool is_same_name(span one, span other);
bool is_named(span name, field which);
/* A column that was probably meant for the field. Passing over it would change the shapes. */
bool is_almost_named(span name, field which);
/* The label of a spreadsheet's summary row, whose numbers are no collider. */
bool is_total_label(span text);

#endif
