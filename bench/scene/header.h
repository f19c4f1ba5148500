/* Finds a scene's header, and from it the separator, the columns and the kind of shape. */
#ifndef SCENE_HEADER_H
#define SCENE_HEADER_H

#include "csv.h"
#include "names.h"

typedef struct decimal_mark {
    char mark;
    bool is_assumed; /* from the separator, for want of anything better */
    size_t line;     /* of the number that showed it, or 0 */
} decimal_mark;

typedef struct header {
    const scene_options *options;
    decimal_mark decimal;
    volley_kind kind; /* unless there is a kind column */
    size_t line, width;
    size_t column[FIELD_COUNT]; /* from 1; 0 for a field that the file lacks */
    csv names;                  /* at the header itself */
    csv rows;                   /* at the first record after the header */
    scene_warnings warnings;
    const char *outline_alias; /* the name of the column that stands for wkt, or NULL */
    /* A mistyped cell, an ambiguous column or lost detail, or line 0. It refuses the file if this
     * reading of it is chosen. */
    scene_error doubt;
} header;

bool header_read(span text, const scene_options *options, header *out, scene_error *error);
/* Checks that the columns make a kind of shape, unless each row names its own. */
bool header_choose_kind(header *names, scene_error *error);
/* Steps reader, which starts as the header's names, to the next that the options do not ignore. */
bool header_next_name(const header *names, csv *reader, cell *name);
const char *header_name(const header *names, field which);
place header_place(const header *names, field which);
/* Stops reading an optional column, and warns with the reason. */
void header_ignore(header *names, field which, const scene_error *why);

#endif
