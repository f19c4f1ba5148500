/* Upright bounds, in doubles, which keep a far scene's detail. */
#ifndef SCENE_BOUNDS_H
#define SCENE_BOUNDS_H

#include "scene.h"

#include <math.h>

typedef struct bounds {
    double left, right, bottom, top;
} bounds;

#define NO_BOUNDS ((bounds){HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL})

static inline bounds bounds_around(scene_point centre, double radius) {
    return (bounds){centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius};
}

static inline bounds bounds_union(bounds a, bounds b) {
    return (bounds){fmin(a.left, b.left), fmax(a.right, b.right), fmin(a.bottom, b.bottom),
                    fmax(a.top, b.top)};
}

static inline bounds bounds_with(bounds box, scene_point point) {
    return bounds_union(box, bounds_around(point, 0));
}

static inline bool bounds_hold(bounds box, scene_point point) {
    return box.left <= point.x && point.x <= box.right && box.bottom <= point.y &&
           point.y <= box.top;
}

static inline double bounds_longer_side(bounds box) {
    return fmax(box.right - box.left, box.top - box.bottom);
}

/* Where a point in a shape's own axes lies, when the shape stands at position. */
static inline scene_point point_placed(scene_point point, const volley_shape *shape,
                                       scene_point position) {
    const double cosine = (double)shape->cos;
    const double sine = (double)shape->sin;
    return (scene_point){position.x + point.x * cosine - point.y * sine,
                         position.y + point.x * sine + point.y * cosine};
}

#endif
