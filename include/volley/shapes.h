/* Single colliders, and rotations. */
#ifndef VOLLEY_SHAPES_H
#define VOLLEY_SHAPES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A point is a circle of radius 0, and a segment a capsule of radius 0. */
typedef enum volley_kind {
    VOLLEY_CIRCLE = 1,
    VOLLEY_AABB,    /* an upright box */
    VOLLEY_OBB,     /* a turned box */
    VOLLEY_CAPSULE, /* a segment with a radius around it */
    VOLLEY_ELLIPSE, /* has an OBB's fields; the half extents are its half axes, and may be 0 */
    VOLLEY_TAPER,   /* a capsule with a radius for each end: the hull of two discs */
    VOLLEY_INSTANCE /* a geometry of an atlas, such as a polygon, moved, turned and scaled */
} volley_kind;

typedef struct volley_atlas volley_atlas;

/* Where the x axis points after a turn; a positive angle turns it toward the y axis. To an OBB or
 * an ellipse this is a direction of any finite length, so a velocity serves, and (0, 0) is no turn.
 * To an instance, its length is a scale. */
typedef struct volley_rotation {
    float cos, sin;
} volley_rotation;

/* Unlike libm's, these give the same bits everywhere, within 2^-22 of the true values. An angle
 * that is NaN or above 2^30 in magnitude gives NaN, which makes its shape invalid. */
VOLLEY_API volley_rotation volley_degrees(float angle); /* exact at multiples of 90 */
VOLLEY_API volley_rotation volley_radians(float angle);
/* The same for arrays of count floats. cos or sin may be angles itself.
 * Statuses: VOLLEY_TOO_MANY. */
VOLLEY_API volley_status volley_degrees_many(size_t count, const float *angles, float *cos,
                                             float *sin);
VOLLEY_API volley_status volley_radians_many(size_t count, const float *angles, float *cos,
                                             float *sin);
/* One turn after the other, brought back to unit length: it never drifts, and drops any scale.
 * (0, 0) is no turn. A rotation with NaN or infinity in it gives NaN. */
VOLLEY_API volley_rotation volley_compose(volley_rotation a, volley_rotation b);

/* One collider. Fields that its kind does not use are ignored.
 * The filter: a pair can hit when (a.layer & b.mask) && (b.layer & a.mask), and they do not share
 * a group other than 0. Layer 0 switches a collider off. */
typedef struct volley_shape {
    volley_kind kind;
    float x, y;   /* centre; first end of a capsule or taper; an instance's origin */
    float radius; /* circle, capsule; a taper's first end */
    float half_width, half_height; /* AABB, OBB, ellipse; the sign does not matter */
    float cos, sin;                /* OBB, ellipse, instance */
    float end_x, end_y;            /* second end of a capsule or taper */
    float move_x, move_y;          /* displacement over the step, forward from x, y */
    float margin;                  /* a pair hits when its gap is within both margins together */
    uint32_t layer, mask, group;   /* the filter */
    float end_radius;              /* a taper's second end */
    uint32_t geometry;             /* instance: its number in the atlas */
    const volley_atlas *atlas;     /* instance */
    /* Radians turned during the step, evenly, about x, y, while it moves; at most 64 either way.
     * An AABB does not turn. A touch is never missed or late, but a pair with a turn may also hit
     * if it comes within 2^-10 of its sizes, which for an instance reach to its origin. */
    float turn;
    uint32_t reserved; /* ignored; with it there is no padding, so shapes compare as bytes */
} volley_shape;

/* These give no motion, margin or group, and every layer and mask bit. Set the fields to taste. */
VOLLEY_API volley_shape volley_circle(float x, float y, float radius);
VOLLEY_API volley_shape volley_aabb(float x, float y, float half_width, float half_height);
VOLLEY_API volley_shape volley_obb(float x, float y, float half_width, float half_height,
                                   volley_rotation rotation);
VOLLEY_API volley_shape volley_capsule(float x, float y, float end_x, float end_y, float radius);
VOLLEY_API volley_shape volley_ellipse(float x, float y, float half_width, float half_height,
                                       volley_rotation rotation);
VOLLEY_API volley_shape volley_taper(float x, float y, float end_x, float end_y, float radius,
                                     float end_radius);
/* The length of rotation scales the geometry and its radius, but not the margin or the motion; to
 * mirror or stretch one, see volley_atlas_add_transformed. It is invalid with a length outside
 * 2^-10..2^10 (VOLLEY_BAD_ROTATION), a geometry that is not in the atlas (VOLLEY_BAD_GEOMETRY), or
 * one that reaches further than 2^30 from x, y once scaled (VOLLEY_BAD_NUMBER). */
VOLLEY_API volley_shape volley_instance(const volley_atlas *atlas, uint32_t geometry, float x,
                                        float y, volley_rotation rotation);
/* A moving point. */
VOLLEY_API volley_shape volley_ray(float x, float y, float move_x, float move_y);

#ifdef __cplusplus
}
#endif
#endif
