// Box2D's narrow phase over listed pairs, and its rays and area queries through a dynamic tree.
#include "box2d.hpp"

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
    transform.q.c = bodies->cos != nullptr ? bodies->cos[row] : 1;
    transform.q.s = bodies->sin != nullptr ? bodies->sin[row] : 0;
    return transform;
}

struct Contact {
    b2WorldManifold world;
    int32 points;
};

struct NarrowPhase {
    std::vector<b2PolygonShape> polygons;
    std::vector<b2CircleShape> circles;
    std::vector<b2Transform> transforms;
    std::vector<Contact> contacts;

    template <typename Shape, typename Collide>
    void collide_all(const std::vector<Shape> &shapes, Collide collide_pair,
                     const listed_pairs *input) {
        for (size_t i = 0; i < input->count; i++) {
            const uint32_t a = input->pairs[i].a;
            const uint32_t b = input->pairs[i].b;
            b2Manifold manifold;
            collide_pair(&manifold, &shapes[a], transforms[a], &shapes[b], transforms[b]);
            contacts[i].points = manifold.pointCount;
            if (manifold.pointCount > 0) {
                contacts[i].world.Initialize(&manifold, transforms[a], shapes[a].m_radius,
                                             transforms[b], shapes[b].m_radius);
            }
        }
    }
};

struct RayTarget {
    b2AABB bounds;
    b2Transform transform;
    b2PolygonShape polygon;
};

struct RayTree {
    b2DynamicTree tree;
    std::vector<RayTarget> targets;
    bool turned = false;
};

// Returning the fraction shortens the ray, which is how Box2D finds the closest hit.
struct ClosestHit {
    const RayTree &world;
    volley_impact impact;

    float RayCastCallback(const b2RayCastInput &ray, int32 proxy) {
        const RayTarget *target = static_cast<const RayTarget *>(world.tree.GetUserData(proxy));
        b2RayCastOutput hit;
        if (!(world.turned ? target->polygon.RayCast(&hit, ray, target->transform, 0)
                           : target->bounds.RayCast(&hit, ray))) {
            return ray.maxFraction;
        }
        const b2Vec2 point = ray.p1 + hit.fraction * (ray.p2 - ray.p1);
        const uint32_t row = static_cast<uint32_t>(target - world.targets.data());
        impact = {row, hit.fraction, point.x, point.y, hit.normal.x, hit.normal.y};
        return hit.fraction;
    }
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
    self.circles.clear();
    self.transforms.clear();
    for (size_t row = 0; row < bodies->count; row++) {
        self.transforms.push_back(transform_of(bodies, row));
        if (bodies->kind == VOLLEY_CIRCLE) {
            self.circles.emplace_back();
            self.circles.back().m_radius = bodies->radius[row];
        } else {
            self.polygons.push_back(polygon_of(bodies, row));
        }
    }
}

void collide(void *state, const listed_pairs *input) {
    NarrowPhase &self = *static_cast<NarrowPhase *>(state);
    if (input->bodies->kind == VOLLEY_CIRCLE) {
        self.collide_all(self.circles, b2CollideCircles, input);
    } else {
        self.collide_all(self.polygons, b2CollidePolygons, input);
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

void *create_ray_tree(arena *memory, const volley_store *boxes) {
    RayTree *self = create_in<RayTree>(memory);
    self->turned = boxes->kind == VOLLEY_OBB;
    self->targets.resize(boxes->count);
    for (const uint32_t row : insertion_order(boxes->count, boxes->x, boxes->y, true)) {
        RayTarget &target = self->targets[row];
        target.polygon = polygon_of(boxes, row);
        target.transform = transform_of(boxes, row);
        target.polygon.ComputeAABB(&target.bounds, target.transform, 0);
        self->tree.CreateProxy(target.bounds, &target);
    }
    return self;
}

void cast_rays(const void *state, const query_list *queries, const answers *out) {
    const volley_store *rays = queries->columns;
    const RayTree &self = *static_cast<const RayTree *>(state);
    for (size_t i = 0; i < rays->count; i++) {
        const b2Vec2 start(rays->x[i], rays->y[i]);
        const b2RayCastInput ray = {start, start + b2Vec2(rays->move_x[i], rays->move_y[i]), 1};
        ClosestHit closest = {self, no_impact()};
        self.tree.RayCast(&closest, ray);
        out->earliest[i] = closest.impact;
    }
}

struct AreaTree {
    b2DynamicTree tree;
    std::vector<target> targets;
    bool round = false;
};

struct AreaSearch {
    const AreaTree &world;
    target area;
    size_t query;
    volley_pairs *hits;

    bool QueryCallback(int32 proxy) const {
        const target *row = static_cast<const target *>(world.tree.GetUserData(proxy));
        if (targets_overlap(world.round, &area, row)) {
            append_hit(hits, query, static_cast<uint32_t>(row - world.targets.data()));
        }
        return true;
    }
};

b2AABB aabb_of(target row) {
    const bounds box = bounds_around(row, 0);
    return {{box.low_x, box.low_y}, {box.high_x, box.high_y}};
}

void *create_area_tree(arena *memory, const volley_store *rows) {
    AreaTree *self = create_in<AreaTree>(memory);
    self->round = rows->kind == VOLLEY_CIRCLE;
    self->targets.resize(rows->count);
    for (const uint32_t row : insertion_order(rows->count, rows->x, rows->y, true)) {
        self->targets[row] = target_at(rows, row);
        self->tree.CreateProxy(aabb_of(self->targets[row]), &self->targets[row]);
    }
    return self;
}

void query_areas(const void *state, const query_list *queries, const answers *out) {
    const AreaTree &self = *static_cast<const AreaTree *>(state);
    for (size_t i = 0; i < queries->count; i++) {
        AreaSearch search = {self, target_at(queries->columns, i), i, out->hits};
        self.tree.Query(&search, aabb_of(search.area));
    }
}

} // namespace

const narrow_phase box2d_narrow_phase = {BOX2D, create_contacts, load_contacts, collide, deepest};
const query_method box2d_rays = {BOX2D, create_ray_tree, cast_rays};
const query_method box2d_areas = {BOX2D, create_area_tree, query_areas};
