/* Steps a Box2D 3 world whose bodies are put where the pile's are. */
#include "peers.h"
#include "world.h"

#include <box2d/box2d.h>

enum { MOST_CONTACTS = 64 };

typedef struct pile_world {
    b2WorldId id;
    const pile *bodies;
    b2BodyId *body_ids;
    b2ShapeId *shape_ids;
} pile_world;

static void destroy_world(void *state) { b2DestroyWorld(((const pile_world *)state)->id); }

/* Setting a transform updates the tree, which so goes untimed. */
static void place_bodies(void *input, void *state) {
    (void)input;
    const pile_world *self = state;
    const volley_store *rows = self->bodies->instances;
    for (size_t row = 0; row < rows->count; row++) {
        b2Body_SetTransform(self->body_ids[row], (b2Pos){rows->x[row], rows->y[row]},
                            (b2Rot){.c = rows->cos[row], .s = rows->sin[row]});
        b2Body_SetLinearVelocity(self->body_ids[row], b2Vec2_zero);
        b2Body_SetAngularVelocity(self->body_ids[row], 0);
    }
}

static size_t step_world(void *input, void *state) {
    (void)input;
    const pile_world *self = state;
    b2World_Step(self->id, 1.0F / 60, 1);
    return (size_t)b2World_GetCounters(self->id).contactCount;
}

static double collision_seconds(const void *state) {
    const b2Profile profile = b2World_GetProfile(((const pile_world *)state)->id);
    return 1e-3 * (double)(profile.pairs + profile.collide);
}

static b2ShapeId add_shape(b2BodyId body, const volley_shape *shape) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    if (shape->kind == VOLLEY_CIRCLE) {
        return b2CreateCircleShape(body, &definition, &(b2Circle){{0, 0}, shape->radius});
    }
    if (shape->kind == VOLLEY_CAPSULE) {
        return b2CreateCapsuleShape(body, &definition,
                                    &(b2Capsule){{shape->x, 0}, {shape->end_x, 0}, shape->radius});
    }
    const b2Polygon box = b2MakeBox(shape->half_width, shape->half_height);
    return b2CreatePolygonShape(body, &definition, &box);
}

contender box2d3_world(arena *memory, const pile *bodies) {
    const volley_store *rows = bodies->instances;
    pile_world *self = arena_array(memory, 1, sizeof *self);
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = b2Vec2_zero;
    world.enableSleep = false;
    *self = (pile_world){b2CreateWorld(&world), bodies,
                         arena_array(memory, rows->count, sizeof(b2BodyId)),
                         arena_array(memory, rows->count, sizeof(b2ShapeId))};
    arena_own(memory, self, destroy_world);
    for (size_t row = 0; row < rows->count; row++) {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = b2_dynamicBody;
        body.position = (b2Pos){rows->x[row], rows->y[row]};
        body.rotation = (b2Rot){.c = rows->cos[row], .s = rows->sin[row]};
        self->body_ids[row] = b2CreateBody(self->id, &body);
        self->shape_ids[row] =
            add_shape(self->body_ids[row], &bodies->shapes[rows->geometry[row] - 1]);
    }
    step_world(NULL, self);
    return (contender){.name = BOX2D3,
                       .state = self,
                       .prepare = place_bodies,
                       .run = step_world,
                       .seconds = collision_seconds};
}

static bool are_touching(const pile_world *self, volley_pair pair) {
    b2ContactData contacts[MOST_CONTACTS];
    const int count = b2Body_GetContactData(self->body_ids[pair.a], contacts, MOST_CONTACTS);
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= B2_ID_EQUALS(contacts[i].shapeIdA, self->shape_ids[pair.b]) ||
                 B2_ID_EQUALS(contacts[i].shapeIdB, self->shape_ids[pair.b]);
    }
    return found;
}

bool box2d3_world_has(const void *state, const volley_tracker *tracker) {
    const pile_world *self = state;
    const float recycled = b2World_GetContactRecycleDistance(self->id);
    size_t missing = 0;
    for (size_t i = 0; i < tracker->count; i++) {
        if (!are_touching(self, tracker->pairs[i])) {
            if (tracker->manifolds[i].points[0].distance < -recycled) {
                return false;
            }
            missing++;
        }
    }
    return missing <= 2 + tracker->count / 20;
}
