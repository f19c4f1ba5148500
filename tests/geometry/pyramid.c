/* A small sequential-impulse solver, warm started by the manifolds' features, and a pyramid. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "platform.h"
#include "vector.h"

#include <stdlib.h>

enum { BASE = 10, BODIES = 56, GROUND = 0, MOST_PAIRS = 400, STEPS = 600, ITERATIONS = 10 };
static const double step_time = 1.0 / 60;

typedef struct body {
    vector position, velocity;
    double angle, spin, inverse_mass, inverse_inertia;
} body;

typedef struct constraint {
    volley_pair pair;
    uint32_t feature;
    vector point, normal;
    double distance, push, friction;
} constraint;

typedef struct simulation {
    body bodies[BODIES];
    volley_shape shapes[BODIES];
    constraint constraints[2][2 * MOST_PAIRS]; /* this step's and the last one's, in turn */
    size_t counts[2], warm, cold;
    volley_index *index;
    uint32_t geometries[BODIES]; /* all 0 for plain boxes */
} simulation;

/* Unit boxes, each row resting on the halves of two below it. */
static void stack(simulation *world) {
    world->bodies[GROUND].position = (vector){0, -1};
    size_t next = GROUND + 1;
    for (int level = 0; level < BASE; level++) {
        for (int i = 0; i < BASE - level; i++) {
            const vector position = {(i - (BASE - level - 1) / 2.0) * 1.125, 0.5 + level * 1.01};
            world->bodies[next++] = (body){position, {0, 0}, 0, 0, 1, 6};
        }
    }
}

static void recall(simulation *world, constraint *contact, size_t last) {
    for (size_t i = 0; i < world->counts[last]; i++) {
        const constraint *old = &world->constraints[last][i];
        if (old->pair.a == contact->pair.a && old->pair.b == contact->pair.b &&
            old->feature == contact->feature) {
            contact->push = old->push;
            contact->friction = old->friction;
            world->warm++;
            return;
        }
    }
    world->cold++;
}

static bool collide(simulation *world, size_t now) {
    for (size_t i = 0; i < BODIES; i++) {
        const body *box = &world->bodies[i];
        world->shapes[i] = with_margin(volley_obb((float)box->position.x, (float)box->position.y,
                                                  i == GROUND ? 20 : 0.5F, i == GROUND ? 1 : 0.5F,
                                                  volley_radians((float)box->angle)),
                                       0.01F);
        if (world->geometries[i] != 0) {
            world->shapes[i].kind = VOLLEY_INSTANCE;
            world->shapes[i].atlas = shared_atlas();
            world->shapes[i].geometry = world->geometries[i];
        }
    }
    const volley_batch batch = volley_shapes(BODIES, world->shapes, sizeof(volley_shape));
    volley_pair items[MOST_PAIRS];
    volley_manifold manifolds[MOST_PAIRS];
    volley_pairs pairs = {.items = items, .capacity = MOST_PAIRS};
    REQUIRE(volley_index_build(world->index, &batch, NULL) == VOLLEY_OK);
    REQUIRE(volley_index_pairs(world->index, NULL, &pairs) == VOLLEY_OK);
    volley_sort_pairs(items, pairs.count);
    REQUIRE(volley_manifolds(&batch, NULL, items, pairs.count, manifolds) == VOLLEY_OK);
    world->counts[now] = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        for (uint32_t j = 0; j < manifolds[i].count; j++) {
            const volley_contact point = manifolds[i].points[j];
            constraint *contact = &world->constraints[now][world->counts[now]++];
            *contact = (constraint){.pair = items[i],
                                    .feature = point.feature,
                                    .point = widen(point.x, point.y),
                                    .normal = widen(manifolds[i].normal_x, manifolds[i].normal_y),
                                    .distance = (double)point.distance};
            recall(world, contact, 1 - now);
        }
    }
    return true;
}

static void apply(simulation *world, const constraint *contact, vector impulse) {
    for (int end = 0; end < 2; end++) {
        body *box = &world->bodies[end == 0 ? contact->pair.a : contact->pair.b];
        const vector felt = times(impulse, end == 0 ? -1 : 1);
        box->velocity = plus(box->velocity, times(felt, box->inverse_mass));
        box->spin += cross(minus(contact->point, box->position), felt) * box->inverse_inertia;
    }
}

/* The impulse along direction that makes the bodies part at that speed. */
static double impulse_for(const simulation *world, const constraint *contact, vector direction,
                          double speed) {
    double softness = 0;
    for (int end = 0; end < 2; end++) {
        const body *box = &world->bodies[end == 0 ? contact->pair.a : contact->pair.b];
        const double lever = cross(minus(contact->point, box->position), direction);
        speed -= (end == 0 ? -1 : 1) * (dot(box->velocity, direction) + box->spin * lever);
        softness += box->inverse_mass + box->inverse_inertia * lever * lever;
    }
    return speed / softness;
}

static void solve(simulation *world, constraint *contact) {
    const double overlap = fmax(-contact->distance - 0.002, 0);
    const double speed = (0.2 * overlap - fmax(contact->distance, 0)) / step_time;
    const double push =
        fmax(contact->push + impulse_for(world, contact, contact->normal, speed), 0);
    apply(world, contact, times(contact->normal, push - contact->push));
    contact->push = push;

    const vector tangent = quarter_turn(contact->normal);
    const double unlimited = contact->friction + impulse_for(world, contact, tangent, 0);
    const double friction = fmax(-0.6 * push, fmin(unlimited, 0.6 * push));
    apply(world, contact, times(tangent, friction - contact->friction));
    contact->friction = friction;
}

static bool advance(simulation *world, size_t now) {
    STEP(collide(world, now));
    for (size_t i = GROUND + 1; i < BODIES; i++) {
        world->bodies[i].velocity.y -= 10 * step_time;
    }
    constraint *contacts = world->constraints[now];
    for (size_t i = 0; i < world->counts[now]; i++) {
        const vector remembered = {contacts[i].push, contacts[i].friction};
        apply(world, &contacts[i], turned(remembered, contacts[i].normal));
    }
    for (size_t i = 0; i < ITERATIONS * world->counts[now]; i++) {
        solve(world, &contacts[i % world->counts[now]]);
    }
    for (body *box = world->bodies; box < world->bodies + BODIES; box++) {
        box->position = plus(box->position, times(box->velocity, step_time));
        box->angle += box->spin * step_time;
    }
    return true;
}

static bool stands(simulation *world) {
    stack(world);
    vector resting[BODIES];
    for (size_t i = GROUND + 1; i < BODIES; i++) {
        resting[i] =
            (vector){world->bodies[i].position.x, floor(world->bodies[i].position.y) + 0.5};
    }
    for (size_t step = 0; step < STEPS; step++) {
        if (step == STEPS / 2) {
            world->warm = world->cold = 0;
        }
        STEP(advance(world, step % 2));
    }
    for (size_t i = GROUND + 1; i < BODIES; i++) {
        const body *box = &world->bodies[i];
        const double drift = length(minus(box->position, resting[i]));
        REQUIRE_THAT(drift < 0.05 && fabs(box->angle) < 0.01 && length(box->velocity) < 0.005,
                     "box %zu drifted %.3g, turned %.3g and moves at %.3g", i, drift, box->angle,
                     length(box->velocity));
    }
    /* 100 pairs of faces touch, and once at rest none changes its features. */
    REQUIRE_THAT(world->cold == 0 && world->warm == (size_t)200 * (STEPS / 2),
                 "%zu points were warm started and %zu were not", world->warm, world->cold);
    return true;
}

/* A unit square whose left and right sides bulge, with that many corners on each. */
static uint32_t barrel(size_t side_corners, float radius) {
    float points[2 * VOLLEY_MAX_CORNERS];
    const double half = 0.5 - (double)radius;
    for (size_t i = 0; i < side_corners; i++) {
        const double height = 2 * (double)i / (double)(side_corners - 1) - 1;
        points[4 * i] = (float)(half + 0.03 * (1 - height * height));
        points[4 * i + 2] = -points[4 * i];
        points[4 * i + 1] = points[4 * i + 3] = (float)(half * height);
    }
    return add_hull(2 * side_corners, points, radius);
}

static bool pyramid_stands(bool mixed) {
    simulation *world = allocate(1, sizeof *world);
    world->index = volley_index_create(NULL);
    if (mixed) {
        const uint32_t blocks[] = {add_copy(volley_aabb(0, 0, 0.5F, 0.5F)),
                                   barrel(2, 0),
                                   barrel(3, 0),
                                   barrel(4, 0.05F),
                                   barrel(5, 0),
                                   barrel(32, 0),
                                   barrel(2, 0.05F)};
        for (size_t i = 0; i < BODIES; i++) {
            world->geometries[i] =
                i == GROUND ? add_copy(volley_aabb(0, 0, 20, 1)) : blocks[i % COUNT_OF(blocks)];
        }
    }
    const bool standing = stands(world);
    volley_index_destroy(world->index);
    free(world);
    return standing;
}

bool a_pyramid_of_boxes_stands(void) { return pyramid_stands(false); }

bool a_pyramid_of_mixed_polygons_stands(void) { return pyramid_stands(true); }
