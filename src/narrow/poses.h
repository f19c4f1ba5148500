/* One pair at a time, with each shape turned and shifted from where its row has it. It runs on one
 * lane whatever the backend, so every backend gets the same bits. */
#ifndef VOLLEY_NARROW_POSES_H
#define VOLLEY_NARROW_POSES_H

#include "atlas/points.h"
#include "narrow/loops.h"

/* A valid shape, turned by angle about its x, y and then shifted. Its motion is ignored. */
typedef struct posed_shape {
    const volley_shape *shape;
    double angle;
    point2 shift;
    bool plain; /* an edge counts as a segment, and a solid's piece as a polygon */
} posed_shape;

/* The normal points from a to b. */
typedef struct posed_contact {
    bool present; /* false if one ignores the other */
    float distance;
    point2 normal;
    point2 point; /* on b, for ASK_NEIGHBOR */
} posed_contact;

/* asked is ASK_SEPARATION or ASK_NEIGHBOR. */
posed_contact volley_posed_contact(const posed_shape pair[2], question asked);

#endif
