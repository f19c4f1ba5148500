/* Finds a scene's header, and from it the separator, the columns and the kind of shape. */
#ifndef SCENE_HEADER_H
#define SCENE_HEADER_H

#include "csv.h"
#include "names.h"

typedef struct header {
    volley_kind kind; /* unless there is a kind column */
    size_t line, width;
    size_t column[FIELD_COUNT]; /* from 1; 0 for a field that the file lacks */
    csv names;                  /* at the header itself */
    csv rows;                   /* at the first record after the header */
    scene_warnings warnings;
} header;

bool header_read(span text, header *out, scene_error *error);
/* Checks that the columns make a kind of shape, unless each row names its own. */
bool header_choose_kind(header *names, const scene_options *options, scene_error *error);
place header_place(const header *names, field which);
/* Stops reading an optional column, and warns with the reason. */
void header_ignore(header *names, field which, const scene_error *why);

#endif
