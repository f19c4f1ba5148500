/* Builds a world's bodies in Box2D 3, steps them, and copies their transforms back. */
#include "peers.h"
#include "world.h"

#include <box2d/box2d.h>

enum { MOST_CONTACTS = 64, SUB_STEPS = 4, SETTLING_STEPS = 120 };

struct simulation {
    b2WorldId id;
    body_world *world;
    b2BodyId *body_ids;
    b2ShapeId *shape_ids;
    bool has_stepped; /* since the rows were last given their transforms */
    double visited, recycled;
};

static void destroy_world(void *state) { b2DestroyWorld(((const simulation *)state)->id); }

static void take_step(simulation *self) {
    b2World_Step(self->id, STEP_SECONDS, SUB_STEPS);
    self->has_stepped = true;
}

/* Rain starts again from the top, and a level's runners keep their pace. */
static void drive_body(const simulation *self, size_t row) {
    const body_world *world = self->world;
    const world_body *body = &world->bodies[row];
    const b2BodyId id = self->body_ids[row];
    if (world->layout == WORLD_RAIN && b2Body_GetPosition(id).y < -2) {
        b2Body_SetTransform(id, (b2Pos){body->x, world->height + 2}, b2Rot_identity);
        b2Body_SetLinearVelocity(id, (b2Vec2){body->speed_x, body->speed_y});
    } else if (world->layout == WORLD_LEVEL) {
        const float speed = world->steps / 60 % 2 ? -body->speed_x : body->speed_x;
        b2Body_SetLinearVelocity(id, (b2Vec2){speed, b2Body_GetLinearVelocity(id).y});
    }
}

void box2d3_advance(void *input) {
    simulation *self = input;
    body_world *world = self->world;
    if (!self->has_stepped) {
        take_step(self);
    }
    self->has_stepped = false;
    world->steps++;
    for (size_t i = 0; i < world->moving.count; i++) {
        const uint32_t row = world->moving.items[i];
        drive_body(self, row);
        const b2WorldTransform place = b2Body_GetTransform(self->body_ids[row]);
        world->rows->x[row] = (float)place.p.x;
        world->rows->y[row] = (float)place.p.y;
        world->rows->cos[row] = place.q.c;
        world->rows->sin[row] = place.q.s;
    }
}

static b2ShapeId add_shape(b2BodyId body, const body_form *form) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    b2Vec2 points[MOST_FORM_POINTS] = {0};
    for (size_t i = 0; i < form->count; i++) {
        points[i] = (b2Vec2){form->points[2 * i], form->points[2 * i + 1]};
    }
    if (form->count == 1) {
        return b2CreateCircleShape(body, &definition, &(b2Circle){points[0], form->radius});
    }
    if (form->count == 2) {
        return b2CreateCapsuleShape(body, &definition,
                                    &(b2Capsule){points[0], points[1], form->radius});
    }
    const b2Hull hull = b2ComputeHull(points, (int)form->count);
    const b2Polygon polygon = b2MakePolygon(&hull, form->radius);
    return b2CreatePolygonShape(body, &definition, &polygon);
}

simulation *box2d3_simulate(arena *memory, body_world *world) {
    static const b2BodyType types[] = {[BODY_FIXED] = b2_staticBody,
                                       [BODY_DRIVEN] = b2_kinematicBody,
                                       [BODY_FREE] = b2_dynamicBody};
    const size_t count = world->rows->count;
    simulation *self = arena_array(memory, 1, sizeof *self);
    b2WorldDef settings = b2DefaultWorldDef();
    settings.enableSleep = world->layout == WORLD_LEVEL;
    *self = (simulation){.id = b2CreateWorld(&settings),
                         .world = world,
                         .body_ids = arena_array(memory, count, sizeof(b2BodyId)),
                         .shape_ids = arena_array(memory, count, sizeof(b2ShapeId))};
    arena_own(memory, self, destroy_world);
    for (size_t row = 0; row < count; row++) {
        const world_body *start = &world->bodies[row];
        b2BodyDef body = b2DefaultBodyDef();
        body.type = types[start->role];
        body.position = (b2Pos){start->x, start->y};
        body.rotation = (b2Rot){.c = world->rows->cos[row], .s = world->rows->sin[row]};
        body.linearVelocity = (b2Vec2){start->speed_x, start->speed_y};
        body.angularVelocity = start->spin;
        self->body_ids[row] = b2CreateBody(self->id, &body);
        self->shape_ids[row] =
            add_shape(self->body_ids[row], &world->forms[world->rows->geometry[row] - 1]);
    }
    b2World_RebuildStaticTree(self->id);
    for (size_t step = 0; step < SETTLING_STEPS; step++) {
        box2d3_advance(self);
    }
    return self;
}

static size_t run_step(void *input, void *state) {
    (void)input;
    take_step(state);
    return 0;
}

static size_t count_contacts(const void *input, const void *state) {
    (void)input;
    return (size_t)b2World_GetCounters(((const simulation *)state)->id).contactCount;
}

/* It runs before each step, and so tallies the one before. */
static void tally_recycled(void *input, void *state) {
    (void)input;
    simulation *self = state;
    const b2Counters counters = b2World_GetCounters(self->id);
    self->visited += counters.awakeContactCount;
    self->recycled += counters.recycledContactCount;
}

static double collision_seconds(const void *state) {
    const b2Profile profile = b2World_GetProfile(((const simulation *)state)->id);
    return 1e-3 * (double)(profile.pairs + profile.collide + profile.refit);
}

contender box2d3_stepper(simulation *self) {
    const bool whole = self->world->layout == WORLD_LEVEL;
    return (contender){.name = BOX2D3,
                       .state = self,
                       .prepare = whole ? NULL : tally_recycled,
                       .run = run_step,
                       .count = whole ? NULL : count_contacts,
                       .seconds = whole ? NULL : collision_seconds};
}

double box2d3_recycled_share(const simulation *self) {
    return self->visited > 0 ? self->recycled / self->visited : 0;
}

/* One of the two is free, and a free body has few contacts. */
static bool are_touching(const simulation *self, volley_pair pair) {
    const volley_pair asked =
        self->world->bodies[pair.a].role == BODY_FREE ? pair : (volley_pair){pair.b, pair.a};
    b2ContactData contacts[MOST_CONTACTS];
    const int count = b2Body_GetContactData(self->body_ids[asked.a], contacts, MOST_CONTACTS);
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= B2_ID_EQUALS(contacts[i].shapeIdA, self->shape_ids[asked.b]) ||
                 B2_ID_EQUALS(contacts[i].shapeIdB, self->shape_ids[asked.b]);
    }
    return found;
}

bool box2d3_world_has(const simulation *self, const volley_tracker *tracker) {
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
