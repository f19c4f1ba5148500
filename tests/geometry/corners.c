/* Characters at corners: they neither stick where two meet nor pass through. */
#include "checks.h"
#include "fields.h"
#include "geometries.h"
#include "single.h"
#include "slide.h"

#include <string.h>

enum { MOST_ROWS = 48, SYMMETRIES = 8, ORDERS = 2, ORIGINS = 2 };

/* One way to put a scene in the world: turned by quarters, mirrored, moved, and its rows reversed.
 */
typedef struct setting {
    vector origin, right, up;
    bool reversed;
    volley_kind box_kind;
    volley_shape rows[MOST_ROWS];
    terrain ground;
} setting;

static vector direction_in(const setting *scene, vector local) {
    return plus(times(scene->right, local.x), times(scene->up, local.y));
}

static vector place_in(const setting *scene, double x, double y) {
    return plus(scene->origin, direction_in(scene, (vector){x, y}));
}

static vector place_of(const setting *scene, const volley_shape *shape) {
    const vector offset = minus(widen(shape->x, shape->y), scene->origin);
    return (vector){dot(offset, scene->right), dot(offset, scene->up)};
}

static volley_shape box_in(const setting *scene, double x, double y, float half_width,
                           float half_height) {
    const vector centre = place_in(scene, x, y);
    if (scene->box_kind == VOLLEY_INSTANCE) {
        const float corners[] = {half_width,  half_height,  -half_width, half_height,
                                 -half_width, -half_height, half_width,  -half_height};
        return volley_instance(shared_atlas(), add_hull(4, corners, 0), (float)centre.x,
                               (float)centre.y,
                               (volley_rotation){(float)scene->right.x, (float)scene->right.y});
    }
    if (scene->box_kind == VOLLEY_OBB) {
        return volley_obb((float)centre.x, (float)centre.y, half_width, half_height,
                          (volley_rotation){(float)scene->right.x, (float)scene->right.y});
    }
    const vector half = direction_in(scene, widen(half_width, half_height));
    return volley_aabb((float)centre.x, (float)centre.y, (float)fabs(half.x), (float)fabs(half.y));
}

static volley_shape segment_in(const setting *scene, vector from, vector to) {
    const vector ends[] = {place_in(scene, from.x, from.y), place_in(scene, to.x, to.y)};
    const vector first = ends[scene->box_kind == VOLLEY_OBB],
                 last = ends[scene->box_kind != VOLLEY_OBB];
    return volley_capsule((float)first.x, (float)first.y, (float)last.x, (float)last.y, 0);
}

static bool lay_rows(setting *scene, size_t count) {
    for (size_t i = 0; scene->reversed && i < count / 2; i++) {
        const volley_shape first = scene->rows[i];
        scene->rows[i] = scene->rows[count - 1 - i];
        scene->rows[count - 1 - i] = first;
    }
    return lay_terrain(&scene->ground, scene->rows, count);
}

static bool in_settings_of(volley_kind box_kind, bool (*holds)(setting *scene)) {
    setting scene = {.box_kind = box_kind, .ground.index = volley_index_create(NULL)};
    bool held = true;
    for (size_t i = 0; held && i < (size_t)SYMMETRIES * ORDERS * ORIGINS; i++) {
        scene.right = i % 4 == 0 ? (vector){1, 0} : quarter_turn(scene.right);
        scene.up = times(quarter_turn(scene.right), i & 4 ? -1 : 1);
        scene.reversed = i & 8;
        scene.origin = i & 16 ? (vector){3000.25, -2000.5} : (vector){0, 0};
        forget_geometries();
        held = holds(&scene);
        if (!held) {
            const size_t used = strlen(complaint);
            (void)snprintf(complaint + used, sizeof complaint - used,
                           "\n    in setting %zu of kind %d", i, (int)box_kind);
        }
    }
    volley_index_destroy(scene.ground.index);
    return held;
}

static bool in_every_setting(bool (*holds)(setting *scene)) {
    return in_settings_of(VOLLEY_AABB, holds) && in_settings_of(VOLLEY_OBB, holds);
}

static bool walk(const setting *scene, volley_shape *character, vector move, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        STEP(move_and_slide(&scene->ground, character, direction_in(scene, move)));
    }
    return true;
}

static bool ends_at(const setting *scene, volley_shape character, vector move, int frames,
                    vector goal) {
    const vector start = place_of(scene, &character);
    STEP(walk(scene, &character, move, frames));
    const vector end = place_of(scene, &character);
    REQUIRE_THAT(length(minus(end, goal)) <= 0.01,
                 "from (%g, %g), steps of (%g, %g) end at (%g, %g) in place of (%g, %g)", start.x,
                 start.y, move.x, move.y, end.x, end.y, goal.x, goal.y);
    return true;
}

/* Gravity is weaker than the walk, as strong, and stronger: one pair cannot tell floor from wall.
 */
static const double gravities[] = {0.5, 2, 7, 0.003};

static bool crosses_floor(const setting *scene) {
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        const vector move = {-2, -gravities[i]};
        STEP(ends_at(scene, box_in(scene, 500, 12, 8, 12), move, 20, (vector){460, 12}));
        /* It lands just as its corner reaches a seam. */
        STEP(ends_at(scene, box_in(scene, 489, 12 + gravities[i] / 2, 8, 12), move, 3,
                     (vector){483, 12}));
        /* Its soles are a rounding deep in the floor. */
        STEP(ends_at(scene, box_in(scene, 490, 12 - 0x1p-20, 8, 12), move, 3, (vector){484, 12}));
        STEP(ends_at(scene, box_in(scene, 482, 12, 0, 12), move, 3, (vector){476, 12}));
    }
    return true;
}

static bool crosses_seams(setting *scene) {
    enum { TILES = 40 };
    for (int i = 0; i < TILES; i++) {
        scene->rows[i] = box_in(scene, 16 * i + 8, -8, 8, 8);
    }
    STEP(lay_rows(scene, TILES) && crosses_floor(scene));
    STEP(ends_at(scene, box_in(scene, 500, 12, 8, 12), (vector){-2, -0.5}, 100, (vector){300, 12}));
    for (int i = 0; i < TILES; i++) {
        scene->rows[i] = segment_in(scene, (vector){16 * i, 0}, (vector){16 * i + 16, 0});
    }
    STEP(lay_rows(scene, TILES));
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        STEP(ends_at(scene, box_in(scene, 500, 12, 8, 12), (vector){-2, -gravities[i]}, 20,
                     (vector){460, 12}));
    }
    return true;
}

bool boxes_cross_seams_in_every_direction_and_row_order(void) {
    return in_every_setting(crosses_seams);
}

static bool rides_onto_ramp(setting *scene) {
    static const double rises[] = {2, 0.25, 4, 9};
    for (size_t i = 0; i < COUNT_OF(rises); i++) {
        const vector slope = times((vector){4, rises[i]}, 1 / hypot(4, rises[i]));
        const volley_shape ramp = segment_in(scene, (vector){4, 0}, (vector){8, rises[i]});
        const vector step = direction_in(scene, (vector){2, 0});
        for (int eighths = 0; eighths < 16; eighths++) {
            const volley_shape box =
                moving(box_in(scene, 3 - eighths / 8.0, 1, 1, 1), (float)step.x, (float)step.y);
            const volley_impact found = cast_at(&box, &ramp, VOLLEY_SKIP_RECEDING);
            const vector normal = widen(found.normal_x, found.normal_y);
            REQUIRE(fabs((double)found.time - eighths / 16.0) <= 1e-5);
            REQUIRE_THAT(length(minus(normal, direction_in(scene, quarter_turn(slope)))) <= 1e-5,
                         "%d eighths from the ramp, the normal is (%g, %g)", eighths, normal.x,
                         normal.y);
        }
        scene->rows[0] = segment_in(scene, (vector){-4, 0}, (vector){4, 0});
        scene->rows[1] = ramp;
        STEP(lay_rows(scene, 2));
        const vector move = {2, -0.125};
        volley_shape box = box_in(scene, 3, 1, 1, 1);
        STEP(walk(scene, &box, move, 1));
        REQUIRE(dot(minus(place_of(scene, &box), (vector){3, 1}), slope) >=
                dot(move, slope) - 0.01);
    }
    return true;
}

bool boxes_ride_onto_ramps(void) { return in_every_setting(rides_onto_ramp); }

/* Instances of a polygon with four corners, each a step from the last. */
static void lay_tiles(setting *scene, int count, const float tile[8], vector step) {
    float corners[8];
    for (size_t i = 0; i < COUNT_OF(corners); i += 2) {
        const vector corner = direction_in(scene, widen(tile[i], tile[i + 1]));
        corners[i] = (float)corner.x;
        corners[i + 1] = (float)corner.y;
    }
    const uint32_t geometry = add_hull(4, corners, 0);
    for (int i = 0; i < count; i++) {
        const vector place = place_in(scene, step.x * i, step.y * i);
        scene->rows[i] = in_place(geometry);
        translate(&scene->rows[i], place.x, place.y);
    }
}

/* A rectangle would take the routines for boxes. */
static bool crosses_trapezoids(setting *scene) {
    enum { TILES = 40 };
    lay_tiles(scene, TILES, (const float[]){0, 0, 16, 0, 12, -16, 4, -16}, (vector){16, 0});
    return lay_rows(scene, TILES) && crosses_floor(scene);
}

/* Whole numbers put the box's corner exactly on a joint, where the next tile's buried side touches
 * it too. */
static bool climbs_tiles(setting *scene) {
    enum { TILES = 12 };
    lay_tiles(scene, TILES, (const float[]){0, 0, 32, 32, 32, -32, 0, -32}, (vector){32, 32});
    STEP(lay_rows(scene, TILES));
    const volley_shape box = box_in(scene, 56, 80, 8, 16);
    const volley_shape onward = moving(box, (float)direction_in(scene, (vector){2, -1}).x,
                                       (float)direction_in(scene, (vector){2, -1}).y);
    for (size_t row = 0; row < TILES; row++) {
        const volley_impact found = cast_at(&onward, &scene->rows[row], VOLLEY_SKIP_RECEDING);
        const vector slope = direction_in(scene, (vector){-sqrt(0.5), sqrt(0.5)});
        REQUIRE(found.row == VOLLEY_NO_ROW ||
                length(minus(widen(found.normal_x, found.normal_y), slope)) <= 1e-5);
    }
    return ends_at(scene, box, (vector){2, -1}, 100, (vector){106, 130});
}

bool boxes_climb_a_ramp_of_tiles(void) { return in_every_setting(climbs_tiles); }

static const vector inward_moves[] = {
    {-2, -2}, {-2, -0.5}, {-0.5, -2}, {-64, -64}, {-0.25, -0.125}};

static bool stays_out_of_corner(setting *scene) {
    scene->rows[0] = box_in(scene, -8, -8, 8, 8);
    STEP(lay_rows(scene, 1));
    /* Boxes meet in closed form, which is exact for these numbers. */
    const double slack = scene->box_kind == VOLLEY_INSTANCE ? 1e-3 : 0;
    for (size_t i = 0; i < 3 * COUNT_OF(inward_moves); i++) {
        const vector move = inward_moves[i / 3];
        const double time = (double)(i % 3) / 4;
        volley_shape box = box_in(scene, 1 - move.x * time, 1 - move.y * time, 1, 1);
        volley_impact impact;
        STEP(sliding_cast(&scene->ground, &box, direction_in(scene, move), &impact));
        REQUIRE(impact.row == 0 && fabs((double)impact.time - time) <= slack);
        STEP(walk(scene, &box, move, 1));
        const vector end = place_of(scene, &box);
        REQUIRE_THAT(fabs(fmax(end.x, end.y) - 1) <= slack && fmin(end.x, end.y) < 1,
                     "it ends at (%g, %g)", end.x, end.y);
    }
    return true;
}

bool nothing_passes_through_a_corner(void) { return in_every_setting(stays_out_of_corner); }

/* Boxes down to a segment and a point are pushed at the place where two tiles meet. */
static bool stays_on_its_side(setting *scene) {
    static const float halves[][2] = {{1, 1}, {8, 8}, {0.015625F, 0.015625F},
                                      {0, 1}, {1, 0}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        const vector half = widen(halves[i][0], halves[i][1]);
        scene->rows[0] = box_in(scene, -8, 8, 8, 8);
        scene->rows[1] = box_in(scene, 8, -8, 8, 8);
        STEP(lay_rows(scene, 2));
        for (size_t j = 0; j < 2 * COUNT_OF(inward_moves); j++) {
            const vector move = inward_moves[j / 2];
            const vector start = minus(half, times(move, (double)(j % 2) / 16));
            STEP(ends_at(scene, box_in(scene, start.x, start.y, halves[i][0], halves[i][1]), move,
                         3, half));
        }
        /* Side by side, they leave a seam with no width. */
        scene->rows[0] = box_in(scene, -8, -8, 8, 8);
        scene->rows[1] = box_in(scene, 8, -8, 8, 8);
        STEP(lay_rows(scene, 2));
        for (int height = 0; height < 2; height++) {
            STEP(ends_at(scene, box_in(scene, 0, half.y + height, halves[i][0], halves[i][1]),
                         (vector){0, -2}, 3, (vector){0, half.y}));
        }
    }
    return true;
}

bool nothing_passes_between_tiles_that_meet(void) { return in_every_setting(stays_on_its_side); }

bool polygons_meet_corners_as_boxes_do(void) {
    return in_every_setting(crosses_trapezoids) && in_settings_of(VOLLEY_INSTANCE, crosses_seams) &&
           in_settings_of(VOLLEY_INSTANCE, rides_onto_ramp) &&
           in_settings_of(VOLLEY_INSTANCE, stays_out_of_corner) &&
           in_settings_of(VOLLEY_INSTANCE, stays_on_its_side);
}

static bool crosses_hills(setting *scene) {
    enum { SLOPES = 12 };
    dice random = {0};
    digest(&random.state, &scene->right, sizeof scene->right);
    random.state += 4U * scene->reversed + scene->box_kind;
    vector from = {0, 0};
    for (int i = 0; i < SLOPES; i++) {
        const double run = between(&random, 1, 3);
        const vector to = plus(from, (vector){run, run * between(&random, -0.6, 0.6)});
        scene->rows[i] = segment_in(scene, from, to);
        from = to;
    }
    STEP(lay_rows(scene, SLOPES));
    volley_shape box = with_margin(box_in(scene, 0.7, 2, 0.4F, 0.9F), 0.02F);
    for (int frame = 0; place_of(scene, &box).x < from.x - 1; frame++) {
        REQUIRE_THAT(frame < 400, "it sticks at %g", place_of(scene, &box).x);
        STEP(walk(scene, &box, (vector){0.25, -0.125}, 1));
        volley_neighbor ground;
        REQUIRE(volley_nearest(&box, &scene->ground.batch, INFINITY, &ground) == VOLLEY_OK);
        REQUIRE(ground.distance > 0);
    }
    return true;
}

bool a_margin_carries_boxes_over_hills(void) { return in_every_setting(crosses_hills); }

/* By casts alone: it has a margin, and restarts from time times move. */
static bool bounces_within(setting *scene) {
    enum { WALLS = 7, RADIUS = 10 };
    for (int i = 0; i < WALLS; i++) {
        scene->rows[i] =
            segment_in(scene, times(heading(2 * HALF_TURN * i / WALLS), RADIUS),
                       times(heading(2 * HALF_TURN * ((i + 1) % WALLS) / WALLS), RADIUS));
    }
    STEP(lay_rows(scene, WALLS));
    const vector start = place_in(scene, 0, 0);
    volley_shape point = with_margin(volley_circle((float)start.x, (float)start.y, 0), 0.02F);
    vector move = direction_in(scene, (vector){3 * RADIUS, 0}); /* at a joint */
    for (int bounce = 0; bounce < 50; bounce++) {
        volley_impact impact;
        STEP(sliding_cast(&scene->ground, &point, move, &impact));
        REQUIRE_THAT(impact.row != VOLLEY_NO_ROW, "it leaves after %d bounces", bounce);
        translate(&point, move.x * (double)impact.time, move.y * (double)impact.time);
        const vector normal = widen(impact.normal_x, impact.normal_y);
        move = minus(move, times(normal, 2 * dot(move, normal)));
    }
    return true;
}

bool a_point_with_a_margin_bounces_within_segments(void) {
    return in_every_setting(bounces_within);
}
