/* The fields of a shape as a table, for code that treats them all alike. */
#ifndef FIELDS_H
#define FIELDS_H

#include <volley.h>

typedef enum field_role { POSITION, SIZE, ROTATION, GEOMETRY, MOTION, MARGIN, FILTER } field_role;

typedef struct field {
    const char *name;
    size_t in_shape, in_batch; /* offsets */
    field_role role;
    unsigned kinds;   /* bit k is set if kind k uses the field */
    uint32_t neutral; /* the bits that the constructors give it */
} field;

enum { FIELD_COUNT = 18 };
extern const field fields[FIELD_COUNT];

static inline bool uses(volley_kind kind, const field *which) { return (which->kinds >> kind) & 1; }
static inline bool is_optional(const field *which) { return which->role >= MOTION; }
static inline bool is_float(const field *which) {
    return which->role != FILTER && which->role != GEOMETRY;
}
/* These are invalid if negative. A half extent is then mirrored. */
static inline bool is_radius(const field *which) {
    return which->role == MARGIN || (which->role == SIZE && !uses(VOLLEY_AABB, which));
}
/* These may have any finite value. */
static inline bool is_direction(volley_kind kind, const field *which) {
    return which->role == ROTATION && kind != VOLLEY_INSTANCE;
}
static inline bool is_turn(const field *which) {
    return which->in_shape == offsetof(volley_shape, turn);
}
static inline bool has_end(volley_kind kind) {
    return kind == VOLLEY_CAPSULE || kind == VOLLEY_TAPER;
}
/* Circles, boxes and capsules. */
static inline bool is_rounded_box(volley_kind kind) {
    return kind != VOLLEY_ELLIPSE && kind != VOLLEY_TAPER && kind != VOLLEY_INSTANCE;
}

uint32_t field_bits(const volley_shape *shape, const field *which);
void set_field_bits(volley_shape *shape, const field *which, uint32_t bits);
double field_value(const volley_shape *shape, const field *which);
void set_field_value(volley_shape *shape, const field *which, double value);

/* Moves both ends of a capsule or a taper. */
void translate(volley_shape *shape, double x, double y);
volley_shape held_still(volley_shape shape);
volley_shape unfiltered(volley_shape shape);
volley_shape moving(volley_shape shape, float move_x, float move_y);
volley_shape with_margin(volley_shape shape, float margin);

#endif
