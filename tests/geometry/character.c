/* A character that walks by casts with VOLLEY_SKIP_RECEDING, as a platform game's would. */
#include "checks.h"
#include "fields.h"
#include "oracle.h"
#include "slide.h"

#include <string.h>

/* The floor's top is the line v = 0 of a frame (u, v); the wall's face is u = WALL_AT. */
enum { TILES = 24, WALL = TILES, WALL_AT = 20, FRAMES = 70 };
static const double stride = 0.37;

typedef struct course {
    vector origin, axis;
    volley_shape blocks[TILES + 1];
    terrain ground;
} course;

static vector to_world(const course *level, vector local) {
    return plus(level->origin, turned(local, level->axis));
}

static vector to_local(const course *level, const volley_shape *shape) {
    const vector offset = minus(widen(shape->x, shape->y), level->origin);
    return (vector){dot(offset, level->axis), cross(level->axis, offset)};
}

static volley_shape block(const course *level, vector local, float half_width, float half_height) {
    const vector centre = to_world(level, local);
    const volley_rotation rotation = {(float)level->axis.x, (float)level->axis.y};
    volley_shape shape =
        volley_obb((float)centre.x, (float)centre.y, half_width, half_height, rotation);
    shape.kind = level->axis.y == 0 ? VOLLEY_AABB : VOLLEY_OBB;
    return shape;
}

/* Half a unit wide, with its soles half a unit below x, y. */
static volley_shape character_of(const course *level, volley_kind kind, vector local) {
    const volley_shape box = block(level, local, 0.5F, 0.5F);
    const vector head = to_world(level, plus(local, (vector){0, 1}));
    if (kind == VOLLEY_CAPSULE) {
        return volley_capsule(box.x, box.y, (float)head.x, (float)head.y, 0.5F);
    }
    return kind == VOLLEY_CIRCLE ? volley_circle(box.x, box.y, 0.5F) : box;
}

/* On a slope, rounding each new place sinks the character further. This undoes that, so that each
 * frame is judged alone. Twice, for the floor and the wall. */
static bool climb_out(const course *level, volley_shape *character) {
    for (int push = 0; push < 2; push++) {
        volley_neighbor deepest;
        REQUIRE(volley_nearest(character, &level->ground.batch, INFINITY, &deepest) == VOLLEY_OK);
        const double depth = fmax((double)character->margin - (double)deepest.distance, 0);
        translate(character, depth * (double)deepest.normal_x, depth * (double)deepest.normal_y);
    }
    return true;
}

static bool walks_to_the_wall(const course *level, volley_kind kind, float margin) {
    const double clearance = 0.5 + (double)margin;
    const double slack = 0.002 + 16 * oracle_rounding(level->origin);
    volley_shape character = with_margin(character_of(level, kind, (vector){1.25, 2}), margin);
    STEP(move_and_slide(&level->ground, &character, turned((vector){0, -3}, level->axis)));

    volley_impact impact;
    STEP(sliding_cast(&level->ground, &character, times(level->axis, 30), &impact));
    REQUIRE_THAT(impact.row == WALL, "one long step stops at row %d", (int)impact.row);
    REQUIRE(fabs(1.25 + 30 * (double)impact.time - (WALL_AT - clearance)) <= slack);
    REQUIRE(length(plus(widen(impact.normal_x, impact.normal_y), level->axis)) <= slack);

    for (int frame = 0; frame < FRAMES; frame++) {
        const double goal = fmin(to_local(level, &character).x + stride, WALL_AT - clearance);
        STEP(move_and_slide(&level->ground, &character,
                            turned((vector){stride, -0.2}, level->axis)));
        const vector place = to_local(level, &character);
        STEP(level->axis.y == 0 || climb_out(level, &character));
        REQUIRE_THAT(fabs(place.x - goal) <= slack && fabs(place.y - clearance) <= slack,
                     "in frame %d it is at (%.6f, %.6f) in place of (%.6f, %.6f)", frame, place.x,
                     place.y, goal, clearance);
    }
    STEP(sliding_cast(&level->ground, &character, times(level->axis, -10), &impact));
    REQUIRE_THAT(impact.row == VOLLEY_NO_ROW, "walking back stops at row %d", (int)impact.row);
    return true;
}

static bool all_walk(course *level) {
    static const volley_kind kinds[] = {VOLLEY_OBB, VOLLEY_CIRCLE, VOLLEY_CAPSULE};
    for (int tile = 0; tile < TILES; tile++) {
        level->blocks[tile] = block(level, (vector){tile + 0.5, -0.5}, 0.5F, 0.5F);
    }
    level->blocks[WALL] = block(level, (vector){WALL_AT + 0.5, 2}, 0.5F, 2);
    STEP(lay_terrain(&level->ground, level->blocks, COUNT_OF(level->blocks)));
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const float margin = i % 2 == 0 ? 0 : 0.03F;
        if (!walks_to_the_wall(level, kinds[i / 2], margin)) {
            const size_t used = strlen(complaint);
            (void)snprintf(complaint + used, sizeof complaint - used,
                           "\n    for kind %d with margin %g, from (%g, %g) along (%g, %g)",
                           (int)kinds[i / 2], (double)margin, level->origin.x, level->origin.y,
                           level->axis.x, level->axis.y);
            return false;
        }
    }
    return true;
}

bool characters_slide_along_tiles_to_the_wall(void) {
    static const vector origins[] = {{0, 0}, {-7.3, 0.1}, {100.7, 33.3}, {3000.1, -2000.7}};
    static const double slopes[] = {0, 0.1, HALF_TURN / 6, -HALF_TURN / 4};
    course level = {.ground.index = volley_index_create(NULL)};
    bool walks = true;
    for (size_t i = 0; walks && i < COUNT_OF(origins) * COUNT_OF(slopes); i++) {
        level.origin = origins[i / COUNT_OF(slopes)];
        level.axis = heading(slopes[i % COUNT_OF(slopes)]);
        walks = all_walk(&level);
    }
    volley_index_destroy(level.ground.index);
    return walks;
}
