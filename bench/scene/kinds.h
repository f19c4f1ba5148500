/* The kinds of shape that a file can hold: their words, and the columns that they take. */
#ifndef SCENE_KINDS_H
#define SCENE_KINDS_H

#include "names.h"

#include <volley.h>

#define FIELD_BIT(which) (UINT32_C(1) << (which))

typedef struct kind_format {
    volley_kind kind;
    const char *word;      /* in a kind column */
    const char *plural;    /* in the description */
    uint32_t needs, takes; /* the FIELD_BITs of cells that must be filled, and that may be */
} kind_format;

enum { KIND_COUNT = 7 };

extern const kind_format kind_formats[KIND_COUNT];

static inline bool kind_has_ends(volley_kind kind) {
    return kind == VOLLEY_CAPSULE || kind == VOLLEY_TAPER;
}

const kind_format *kind_format_of(volley_kind kind);
/* NULL for any other text. The word box is a turned box if the file has angles. */
const kind_format *kind_named(span text, bool has_angles);

#endif
