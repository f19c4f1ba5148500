/* Reads a polygon in well-known text, such as POLYGON ((0 0, 4 0, 0 3, 0 0)). */
#ifndef SCENE_WKT_H
#define SCENE_WKT_H

#include "csv.h"
#include "draft.h"

/* Whether text starts as a polygon does. */
bool wkt_is_polygon(span text);
/* Whether text is such as POLYGON EMPTY. */
bool wkt_is_empty(span text);
/* Appends its corners and rings to the draft's, and points row at them. What region they enclose is
 * left to the library. */
bool wkt_read(cell value, draft *rows, scene_row *row, scene_error *error);

#endif
