/* The limits of valid numbers, and the padding that covers rounding. */
#ifndef VOLLEY_BASE_TOLERANCES_H
#define VOLLEY_BASE_TOLERANCES_H

/* The greatest valid magnitude. */
#define NUMBER_LIMIT 0x1p30f
/* The greatest valid turn, in radians. */
#define TURN_LIMIT 64.0f
/* Where cos^2 + sin^2 is this near to 1, one Newton step brings a direction to unit length. */
#define NEARLY_UNIT 0x1p-10f
/* Any other is scaled up or down by the second if it is past the first, or its inverse. Its square
 * then neither overflows nor vanishes. */
#define ORDINARY_LENGTH 0x1p40f
#define EXTREME_RESCALE 0x1p90f
/* An instance may be scaled up or down by this much. */
#define SCALE_LIMIT 0x1p10f
/* A squared length up to this has lost bits to underflow, and gives no direction. */
#define TINY_SQUARE 0x1p-124f
/* The bounds of two segments are widened by this, so that their rounding loses no crossing. */
#define STRADDLE_PADDING (1 + 0x1p-20f)
/* A vector is scaled by this before it is squared for its direction. Otherwise a CPU that flushes
 * subnormal numbers could drop one of two similar squares, and the direction would not be unit. */
#define DIRECTION_SCALE 0x1p16f

/* Whatever touches a shape within this limit, and is no larger itself, has a valid position. */
#define SAFE_LIMIT (NUMBER_LIMIT / 8)
enum { SAFE_SIZE_BITS = 0x4cffffff }; /* the float below it: all that its top byte allows */

/* Bounds must hold every hit that rounding allows, so they grow by a share of the shape's size, a
 * share of its coordinates, and a floor. */
#define SIZE_PADDING 0x1p-16f
#define PLACE_PADDING 0x1p-21f
#define LEAST_PADDING 0x1p-59f
/* A bound that follows a curve must allow for the lesser accuracy of distances to ellipses. */
#define SUPPORT_PADDING 0x1p-13f
/* A shape that turns may hit from further off, by less than this share of its reach. */
#define TURN_PADDING 0x1p-10f

/* Rows whose bounds are further apart than this cannot be within distance. */
static inline float padded_distance(float distance) {
    return distance > 0 ? distance * (1 + SIZE_PADDING) : 0;
}

#endif
