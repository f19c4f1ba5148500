/* The corners that all points, segments and boxes share. */
#include "shapes/entry.h"

// clang-format off
#define POINT {0, 0, 1, 0}
#define SEGMENT {-1, 0, 0, -1}, {1, 0, 0, 1}
#define BOX {1, -1, 1, 0}, {1, 1, 0, 1}, {-1, 1, -1, 0}, {-1, -1, 0, -1}
// clang-format on

const polygon_corner volley_point_corners[] = {POINT, POINT, POINT, POINT, POINT,
                                               POINT, POINT, POINT, POINT, POINT};
const polygon_corner volley_segment_corners[] = {SEGMENT, SEGMENT, SEGMENT, SEGMENT, SEGMENT};
const polygon_corner volley_box_corners[] = {BOX, BOX, {1, -1, 1, 0}, {1, 1, 0, 1}};

#undef POINT
#undef SEGMENT
#undef BOX
