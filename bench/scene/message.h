/* Error messages, and a user's text made safe to show in them. */
#ifndef SCENE_MESSAGE_H
#define SCENE_MESSAGE_H

#include "scene.h"
#include "text.h"

typedef struct excerpt {
    char text[128];
} excerpt;

/* The start of text as valid UTF-8, with \xNN for each byte that is broken or could steer a
 * terminal, and "..." where it was cut. */
excerpt excerpt_of(span text);

/* Where a fault lies. Each part may be 0 or NULL. */
typedef struct place {
    size_t line, column;
    const char *name;
} place;

#define NOWHERE ((place){0, 0, NULL})

/* Fills error and returns false. */
__attribute__((format(printf, 3, 4))) bool scene_fail(scene_error *error, place where,
                                                      const char *format, ...);

/* Adds to error that --ignore-column with this name is a way past it. */
void scene_offer_ignoring(scene_error *error, const char *name);

static inline bool scene_fail_too_large(scene_error *error) {
    return scene_fail(error, NOWHERE, "the file is larger than the limit of %d MiB", SCENE_MAX_MIB);
}

#endif
