/* The cells of one row under the header, sorted by field. */
#ifndef SCENE_RECORD_H
#define SCENE_RECORD_H

#include "header.h"

typedef struct record {
    size_t line;
    bool is_blank;
    span first;              /* the first cell that is filled */
    cell cells[FIELD_COUNT]; /* where.line is 0 for a cell that the row lacks */
} record;

bool record_read(csv *reader, const header *names, record *out, scene_error *error);
/* For a look ahead: the next row that is not blank, or false at the end or at a broken row. */
bool record_next(csv *reader, const header *names, record *out);

static inline bool record_has(const record *row, field which) {
    return row->cells[which].where.line > 0 && !span_is_blank(row->cells[which].text);
}

#endif
