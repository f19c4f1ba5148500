/* Turns the rows under a header into colliders, once it is settled which columns to read. */
#ifndef SCENE_ROWS_H
#define SCENE_ROWS_H

#include "record.h"

/* Sets the header's kind and decimal mark, and drops its unusable columns. */
bool rows_prepare(header *names, scene_error *error);
/* Every row under a prepared header, whose doubt it may set. The caller destroys the scene. NULL on
 * failure. */
scene_file *rows_read(header *names, scene_error *error);
/* Whether one of those rows can be read. */
bool row_is_valid(const record *row, const header *names);

#endif
