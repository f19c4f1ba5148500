/* What holds of a whole chain: nothing catches on a joint, and nothing passes through one. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "slide.h"

enum { EDGES = 100, BODIES = 4 };
static const float margin = 0.02F;

typedef struct level {
    float points[2 * (EDGES + 1)];
    volley_shape rows[EDGES];
    terrain ground;
} level;

static void set_point(level *outline, size_t i, vector point) {
    outline->points[2 * i] = (float)point.x;
    outline->points[2 * i + 1] = (float)point.y;
}

static vector point_of(const level *outline, size_t i) {
    return widen(outline->points[2 * i], outline->points[2 * i + 1]);
}

static bool lay_chain(level *outline, bool closed) {
    forget_geometries();
    const uint32_t first = add_chain(closed ? EDGES : EDGES + 1, outline->points, closed);
    for (uint32_t i = 0; i < EDGES; i++) {
        outline->rows[i] = in_place(first + i);
    }
    return lay_terrain(&outline->ground, outline->rows, EDGES);
}

/* From x = EDGES back to 0, so that the edges face +y. */
static bool lay_hills(level *outline, double steepest, dice *random) {
    double height = 0;
    for (size_t i = 0; i <= EDGES; i++) {
        set_point(outline, EDGES - i, (vector){(double)i, height});
        height += between(random, -steepest, steepest);
    }
    return lay_chain(outline, false);
}

/* It turns from y toward x, so that the edges face inward. All of it is in view of its middle. */
static bool lay_room(level *outline, vector middle, dice *random) {
    for (size_t i = 0; i < EDGES; i++) {
        const vector way = heading(-2 * HALF_TURN * (double)i / EDGES);
        set_point(outline, i, plus(middle, times(way, between(random, 18, 22))));
    }
    return lay_chain(outline, true);
}

static bool in_each_level(int count, bool (*holds)(level *outline, int number, dice *random)) {
    level outline = {.ground.index = volley_index_create(NULL)};
    dice random = {0};
    bool held = true;
    for (int number = 0; held && number < count; number++) {
        held = holds(&outline, number, &random);
    }
    volley_index_destroy(outline.ground.index);
    return held;
}

/* With its lowest point at (0, 0). */
static volley_shape body_of(int number) {
    static const float wedge[] = {-0.6F, 0, 0.6F, 0, 0.3F, 0.8F, -0.2F, 0.9F};
    const volley_shape bodies[BODIES] = {
        volley_aabb(0, 0.5F, 0.5F, 0.5F), volley_circle(0, 0.5F, 0.5F),
        volley_capsule(-0.4F, 0.25F, 0.4F, 0.25F, 0.25F), in_place(add_hull(4, wedge, 0))};
    return with_margin(bodies[number % BODIES], margin);
}

/* Each contact takes away the velocity into it, as a solver with no friction would. */
static bool resolve(const level *outline, const volley_shape *body, vector *velocity) {
    uint32_t touched[8];
    volley_rows hits = {touched, COUNT_OF(touched), 0};
    const volley_batch own = volley_one(body);
    REQUIRE(volley_index_overlap(outline->ground.index, body, &hits) == VOLLEY_OK &&
            hits.count > 0);
    for (size_t i = 0; i < hits.count; i++) {
        volley_manifold contact;
        REQUIRE(volley_manifolds(&outline->ground.batch, &own, &(volley_pair){touched[i], 0}, 1,
                                 &contact) == VOLLEY_OK);
        const vector normal = widen(contact.normal_x, contact.normal_y);
        *velocity = minus(*velocity, times(normal, fmin(dot(*velocity, normal), 0)));
    }
    return true;
}

static bool keeps_its_speed(level *outline, int number, dice *random) {
    STEP(lay_hills(outline, 0, random));
    const double speed = between(random, 0.1, 0.4) * (number / BODIES % 2 == 0 ? 1 : -1);
    volley_shape body = body_of(number);
    translate(&body, speed > 0 ? 1.5 : EDGES - 1.5, between(random, -0.01, 0.015));
    vector velocity = {speed, 0};
    for (int step = 0; step * fabs(speed) < EDGES - 3; step++) {
        velocity.y -= 0.003;
        STEP(resolve(outline, &body, &velocity));
        REQUIRE_THAT(length(minus(velocity, (vector){speed, 0})) <= 1e-5,
                     "body %d moves by (%g, %g) at x = %g", number % BODIES, velocity.x, velocity.y,
                     (double)body.x);
        translate(&body, velocity.x, velocity.y);
    }
    return true;
}

bool bodies_keep_their_speed_over_flat_edges(void) {
    return in_each_level(6 * BODIES, keeps_its_speed);
}

static bool crosses_hills(level *outline, int number, dice *random) {
    STEP(lay_hills(outline, 0.6, random));
    const size_t start = number % 2 == 0 ? EDGES - 2 : 2;
    const vector move = {number % 2 == 0 ? 0.25 : -0.25, -0.125};
    volley_shape box = with_margin(volley_aabb(0, 1.5F, 0.4F, 0.9F), margin);
    translate(&box, point_of(outline, start).x, point_of(outline, start).y);
    for (int frame = 0; fabs((double)box.x - point_of(outline, start).x) < EDGES - 4; frame++) {
        REQUIRE_THAT(frame < 20 * EDGES, "in level %d it sticks at x = %g", number, (double)box.x);
        STEP(move_and_slide(&outline->ground, &box, move));
        const size_t edge = EDGES - 1 - (size_t)box.x;
        const vector along = minus(point_of(outline, edge + 1), point_of(outline, edge));
        const vector soles = {(double)box.x, (double)box.y - 0.9};
        REQUIRE_THAT(cross(along, minus(soles, point_of(outline, edge))) <= 0,
                     "in level %d it sinks in at x = %g", number, (double)box.x);
    }
    return true;
}

bool boxes_cross_a_chain_of_hills(void) { return in_each_level(40, crosses_hills); }

static vector middle_of_room(int number) {
    return times((vector){100.3, -70.7}, number % 4 * (number % 4));
}

static bool stops_rays(level *outline, int number, dice *random) {
    const vector middle = middle_of_room(number);
    STEP(lay_room(outline, middle, random));
    for (size_t i = 0; i < (size_t)100 * EDGES; i++) {
        /* From this near the middle, both edges of each joint face the ray. */
        const vector aside = heading(between(random, 0, 7));
        const vector start = plus(middle, times(aside, between(random, 0, 2)));
        volley_shape ray = volley_circle((float)start.x, (float)start.y, 0);
        const vector move = times(minus(point_of(outline, i % EDGES), widen(ray.x, ray.y)), 2);
        ray = moving(ray, (float)move.x, (float)move.y);
        const volley_batch query = volley_one(&ray);
        volley_impact impact;
        REQUIRE(volley_index_cast(outline->ground.index, &query, 0, &impact) == VOLLEY_OK);
        REQUIRE_THAT(fabs((double)impact.time - 0.5) <= 1e-3, "in room %d, ray %zu stops at %g",
                     number, i, (double)impact.time);
    }
    return true;
}

bool no_ray_leaks_through_a_joint(void) { return in_each_level(20, stops_rays); }

static bool keeps_ball(level *outline, int number, dice *random) {
    const vector middle = middle_of_room(number);
    STEP(lay_room(outline, middle, random));
    volley_shape ball = with_margin(
        volley_circle((float)middle.x, (float)middle.y, (float)(number % 3) / 4), margin);
    vector move = times(heading(between(random, 0, 7)), 50); /* further than the room is wide */
    for (int bounce = 0; bounce < 300; bounce++) {
        volley_impact impact;
        STEP(sliding_cast(&outline->ground, &ball, move, &impact));
        REQUIRE_THAT(impact.row != VOLLEY_NO_ROW, "it leaves room %d after %d bounces", number,
                     bounce);
        translate(&ball, move.x * (double)impact.time, move.y * (double)impact.time);
        const vector normal = widen(impact.normal_x, impact.normal_y);
        move = minus(move, times(normal, 2 * dot(move, normal)));
    }
    return true;
}

bool balls_stay_in_a_closed_room(void) { return in_each_level(36, keeps_ball); }
