/* Brings rows near an origin, and rounds them to the batch that the library takes. */
#ifndef VOLLEY2D_FRAME_H
#define VOLLEY2D_FRAME_H

#include "rows.h"

/* Adds each instance's pivot to its position. False with an exception. */
bool place_pivots(rows *self);

/* Whether the positions are float32, which are taken as they are. */
bool is_rounded(const rows *self);

/* The median of a sample of the positions, and the largest distance between its quartiles. It moves
 * with the scene, and unlike a mean it ignores outliers and leaves whole numbers whole. */
double find_middle(const rows *self, double middle[2]);

/* Fills in the batch, and checks each row. False with an exception. */
bool make_batch(rows *self, const double origin[2], bool copies_all);

#endif
