/* Box2D 3's manifolds of listed pairs. */
#include "contacts.h"
#include "targets.h"

#include <box2d/box2d.h>
#include <stdio.h>

typedef struct shapes {
    b2Transform *transforms;
    b2Circle *circles;
    b2Polygon *polygons;
    b2LocalManifold *manifolds; /* turned into the world's frame */
} shapes;

const char *box2d3_title(void) {
    static char title[48];
    const b2Version version = b2GetVersion();
    (void)snprintf(title, sizeof title, "Box2D %d.%d.%d", version.major, version.minor,
                   version.revision);
    return title;
}

static void *create_shapes(arena *memory, const listed_pairs *input) {
    const size_t count = input->bodies->count;
    shapes *self = arena_array(memory, 1, sizeof *self);
    self->transforms = arena_array(memory, count, sizeof(b2Transform));
    self->circles = arena_array(memory, count, sizeof(b2Circle));
    self->polygons = arena_array(memory, count, sizeof(b2Polygon));
    self->manifolds = arena_array(memory, input->count, sizeof(b2LocalManifold));
    return self;
}

static b2Polygon polygon_of(const volley_store *instances, size_t row) {
    float points[2 * VOLLEY_MAX_CORNERS];
    b2Vec2 corners[B2_MAX_POLYGON_VERTICES];
    const size_t count = volley_atlas_corners(instances->atlas, instances->geometry[row], points);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (b2Vec2){points[2 * i], points[2 * i + 1]};
    }
    const b2Hull hull = b2ComputeHull(corners, (int)count);
    return b2MakePolygon(&hull, 0);
}

static void load_instances(const shapes *self, const volley_store *bodies, const float *radii) {
    for (size_t row = 0; row < bodies->count; row++) {
        self->transforms[row] = (b2Transform){{bodies->x[row], bodies->y[row]},
                                              {.c = bodies->cos[row], .s = bodies->sin[row]}};
        self->circles[row] = (b2Circle){b2Vec2_zero, radii[row]};
        if (radii[row] == 0) {
            self->polygons[row] = polygon_of(bodies, row);
        }
    }
}

static void load_shapes(void *state, const listed_pairs *input) {
    const shapes *self = state;
    if (input->bodies->kind == VOLLEY_INSTANCE) {
        load_instances(self, input->bodies, input->radii);
        return;
    }
    for (size_t row = 0; row < input->bodies->count; row++) {
        const target body = target_at(input->bodies, row);
        self->transforms[row] = (b2Transform){{body.x, body.y}, {.c = body.cos, .s = body.sin}};
        self->polygons[row] = b2MakeBox(body.half_width, body.half_height);
    }
}

/* Box2D works in the first shape's frame. */
static inline b2Transform b_from_a(const shapes *self, volley_pair pair) {
    return b2InvMulTransforms(self->transforms[pair.a], self->transforms[pair.b]);
}

static void collide(void *state, const listed_pairs *input) {
    const shapes *self = state;
    for (size_t i = 0; i < input->count; i++) {
        const bool swapped = self->circles[input->pairs[i].a].radius > 0;
        const volley_pair pair =
            swapped ? (volley_pair){input->pairs[i].b, input->pairs[i].a} : input->pairs[i];
        const b2Transform b = b_from_a(self, pair);
        b2LocalManifold *manifold = &self->manifolds[i];
        if (self->circles[pair.a].radius > 0) {
            *manifold = b2CollideCircles(&self->circles[pair.a], &self->circles[pair.b], b);
        } else if (self->circles[pair.b].radius > 0) {
            *manifold =
                b2CollidePolygonAndCircle(&self->polygons[pair.a], &self->circles[pair.b], b);
        } else {
            *manifold = b2CollidePolygons(&self->polygons[pair.a], &self->polygons[pair.b], b);
        }
        manifold->normal =
            b2MulSV(swapped ? -1 : 1, b2RotateVector(self->transforms[pair.a].q, manifold->normal));
        for (int k = 0; k < manifold->pointCount; k++) {
            b2Vec2 *point = &manifold->points[k].point;
            *point = b2TransformPoint(self->transforms[pair.a], *point);
        }
    }
}

static volley_separation contact(const void *state, size_t pair) {
    const b2LocalManifold *manifold = &((const shapes *)state)->manifolds[pair];
    if (manifold->pointCount == 0) {
        return (volley_separation){INFINITY, 0, 0};
    }
    const float last = manifold->points[manifold->pointCount - 1].separation;
    return (volley_separation){fminf(manifold->points[0].separation, last), manifold->normal.x,
                               manifold->normal.y};
}

const narrow_phase box2d3_narrow_phase = {BOX2D3, create_shapes, load_shapes, collide, contact};
