// Box2D 2.4's manifolds of listed pairs of polygons.
#include "objects.hpp"

#include <box2d/box2d.h>
#include <cmath>
#include <vector>

extern "C" {
#include "contacts.h"
}

namespace {

// Without Box2D's skin, so that both libraries see the same polygon.
b2PolygonShape polygon_of(const volley_store *bodies, size_t row) {
    b2PolygonShape polygon;
    if (bodies->kind == VOLLEY_INSTANCE) {
        float points[2 * VOLLEY_MAX_CORNERS];
        b2Vec2 corners[b2_maxPolygonVertices];
        const size_t count = volley_atlas_corners(bodies->atlas, bodies->geometry[row], points);
        for (size_t i = 0; i < count; i++) {
            corners[i].Set(points[2 * i], points[2 * i + 1]);
        }
        polygon.Set(corners, static_cast<int32>(count));
    } else {
        polygon.SetAsBox(bodies->half_width[row], bodies->half_height[row]);
    }
    polygon.m_radius = 0;
    return polygon;
}

b2Transform transform_of(const volley_store *bodies, size_t row) {
    b2Transform transform;
    transform.p.Set(bodies->x[row], bodies->y[row]);
    transform.q.c = bodies->cos[row];
    transform.q.s = bodies->sin[row];
    return transform;
}

struct Contact {
    b2WorldManifold world;
    int32 points;
};

struct NarrowPhase {
    std::vector<b2PolygonShape> polygons;
    std::vector<b2Transform> transforms;
    std::vector<Contact> contacts;
};

void *create_contacts(arena *memory, const listed_pairs *input) {
    NarrowPhase *self = create_in<NarrowPhase>(memory);
    self->contacts.resize(input->count);
    return self;
}

void load_contacts(void *state, const listed_pairs *input) {
    NarrowPhase &self = *static_cast<NarrowPhase *>(state);
    const volley_store *bodies = input->bodies;
    self.polygons.clear();
    self.transforms.clear();
    for (size_t row = 0; row < bodies->count; row++) {
        self.transforms.push_back(transform_of(bodies, row));
        self.polygons.push_back(polygon_of(bodies, row));
    }
}

void collide(void *state, const listed_pairs *input) {
    NarrowPhase &self = *static_cast<NarrowPhase *>(state);
    for (size_t i = 0; i < input->count; i++) {
        const uint32_t a = input->pairs[i].a;
        const uint32_t b = input->pairs[i].b;
        b2Manifold manifold;
        b2CollidePolygons(&manifold, &self.polygons[a], self.transforms[a], &self.polygons[b],
                          self.transforms[b]);
        self.contacts[i].points = manifold.pointCount;
        if (manifold.pointCount > 0) {
            self.contacts[i].world.Initialize(&manifold, self.transforms[a], 0, self.transforms[b],
                                              0);
        }
    }
}

volley_separation deepest(const void *state, size_t pair) {
    const Contact &contact = static_cast<const NarrowPhase *>(state)->contacts[pair];
    if (contact.points == 0) {
        return {INFINITY, 0, 0};
    }
    const b2WorldManifold &world = contact.world;
    return {b2Min(world.separations[0], world.separations[contact.points - 1]), world.normal.x,
            world.normal.y};
}

} // namespace

const narrow_phase box2d_narrow_phase = {BOX2D, create_contacts, load_contacts, collide, deepest};
