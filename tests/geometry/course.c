/* Builds courses, and takes a mover through them a frame at a time. */
#include "course.h"

#include "fields.h"

#include <stdlib.h>
#include <string.h>

vector in_world(const course *level, vector place) {
    return plus(level->origin, times((vector){place.x, place.y * level->y_sign}, level->unit));
}

vector in_metres(const course *level, float x, float y) {
    return times(widen(x, y * (float)level->y_sign), 1 / level->unit);
}

vector mover_place(const course *level) {
    const volley_shape *const own = &level->mover;
    const vector start = widen(own->x, own->y);
    const vector centre =
        has_end(own->kind) ? times(plus(start, widen(own->end_x, own->end_y)), 0.5) : start;
    const vector offset = times(minus(centre, level->origin), 1 / level->unit);
    return (vector){offset.x, offset.y * level->y_sign};
}

double mover_feet(const course *level) { return mover_place(level).y - level->half.y; }

bool is_on_floor(const course *level) { return level->moved.floor != VOLLEY_NO_ROW; }

/* ---- Building ---- */

static void write_points(const course *level, const vector *points, size_t count, float *to) {
    for (size_t i = 0; i < count; i++) {
        const vector point = in_world(level, points[i]);
        to[2 * i] = (float)point.x;
        to[2 * i + 1] = (float)point.y;
    }
}

static void add_in_place(course *level, uint32_t geometry) {
    level->rows[level->row_count++] =
        volley_instance(level->atlas, geometry, 0, 0, volley_degrees(0));
}

/* A column behind each stretch of floor and ceiling, no wider than a metre, and a wall each side.
 */
static size_t cut_tiles(const course *level, size_t floor_count, float *corners) {
    const vector *const points = level->points;
    double low = points[0].y, high = low;
    for (size_t i = 0; i < level->point_count; i++) {
        low = fmin(low, points[i].y - 2);
        high = fmax(high, points[i].y + 2);
    }
    size_t count = 0;
    for (size_t i = 0; i + 1 < level->point_count; i++) {
        const vector span = minus(points[i + 1], points[i]);
        const double back = i < floor_count ? low : high, parts = ceil(fabs(span.x));
        for (int part = 0; part < (int)parts; part++) {
            const vector one = plus(points[i], times(span, part / parts));
            const vector other =
                part + 1 < parts ? plus(points[i], times(span, (part + 1) / parts)) : points[i + 1];
            write_points(level, (vector[]){one, other, {other.x, back}, {one.x, back}}, 4,
                         corners + 8 * count++);
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        const double x = points[side < 0 ? 0 : floor_count - 1].x;
        write_points(level,
                     (vector[]){{x, low}, {x, high}, {x + 2 * side, high}, {x + 2 * side, low}}, 4,
                     corners + 8 * count++);
    }
    return count;
}

static bool lay_tiles(course *level, size_t floor_count) {
    static float corners[8 * MOST_COURSE_ROWS];
    static size_t counts[MOST_COURSE_ROWS];
    const uint32_t *parts = NULL;
    size_t count = cut_tiles(level, floor_count, corners);
    for (size_t i = 0; i < count; i++) {
        uint32_t tile = 0;
        counts[i] = 4;
        if (level->form == AS_TILES) {
            REQUIRE(volley_atlas_add_hull(level->atlas, 4, corners + 8 * i, 0, &tile) == VOLLEY_OK);
            add_in_place(level, tile);
        }
    }
    if (level->form == AS_SOLID) {
        REQUIRE(volley_atlas_add_solid(level->atlas, count, counts, corners, VOLLEY_MERGE_RINGS,
                                       &parts, &count) == VOLLEY_OK);
        for (size_t i = 0; i < count; i++) {
            add_in_place(level, parts[i]);
        }
    }
    return true;
}

static bool lay_chain(course *level) {
    const size_t count = level->point_count;
    float points[2 * MOST_COURSE_POINTS];
    uint32_t edges[MOST_COURSE_POINTS];
    for (size_t i = 0; i < count; i++) {
        write_points(level, &level->points[level->y_sign > 0 ? count - 1 - i : i], 1,
                     points + 2 * i);
    }
    REQUIRE(volley_atlas_add_chain(level->atlas, count, points, true, edges) == VOLLEY_OK);
    for (size_t i = 0; i < count; i++) {
        add_in_place(level, edges[i]);
    }
    return true;
}

bool index_course(course *level) {
    const volley_batch rows = volley_shapes(level->row_count, level->rows, 0);
    REQUIRE(volley_index_build(level->index, &rows, NULL) == VOLLEY_OK);
    return true;
}

bool lay_course(course *level, const vector *floor, size_t floor_count, const vector *ceiling,
                size_t ceiling_count) {
    const vector high[] = {{floor[0].x, 30}, {floor[floor_count - 1].x, 30}};
    const size_t count = level->point_count = floor_count + (ceiling != NULL ? ceiling_count : 2);
    for (size_t i = 0; i < count; i++) {
        level->points[i] =
            i < floor_count ? floor[i] : (ceiling != NULL ? ceiling : high)[count - 1 - i];
    }
    for (size_t i = 0; i < count; i++) {
        float ends[4];
        write_points(level, (vector[]){level->points[i], level->points[(i + 1) % count]}, 2, ends);
        level->fence[i] = volley_capsule(ends[0], ends[1], ends[2], ends[3], 0);
    }
    const volley_batch fence = volley_shapes(count, level->fence, 0);
    REQUIRE(volley_index_build(level->fence_index, &fence, NULL) == VOLLEY_OK);
    level->row_count = 0;
    if (level->form == AS_SEGMENTS) {
        memcpy(level->rows, level->fence, count * sizeof *level->fence);
        level->row_count = count;
    } else {
        STEP(level->form == AS_CHAIN ? lay_chain(level) : lay_tiles(level, floor_count));
    }
    for (size_t i = 1; i < level->row_count; i++) {
        const size_t other = below(&level->random, i + 1);
        const volley_shape row = level->rows[i];
        level->rows[i] = level->rows[other];
        level->rows[other] = row;
    }
    level->level_rows = level->row_count;
    return index_course(level);
}

volley_shape *add_block(course *level, vector centre, vector half, vector move) {
    const vector place = in_world(level, centre), size = times(half, level->unit);
    const vector way = minus(in_world(level, move), level->origin);
    level->rows[level->row_count] = moving(
        volley_obb((float)place.x, (float)place.y, (float)size.x, (float)size.y, volley_degrees(0)),
        (float)way.x, (float)way.y);
    return &level->rows[level->row_count++];
}

/* ---- Moving ---- */

void see_from_the_side(course *level, double step, double snap) {
    level->how = (volley_mover){.up_y = (float)(3 * level->y_sign),
                                .step = (float)(step * level->unit),
                                .snap = (float)(snap * level->unit),
                                .one_way = ONE_WAY_LAYER};
}

/* The polygon is a box with its upper corners cut off. */
static volley_shape figure_at_origin(course *level) {
    const float u = (float)level->unit, v = u * (float)level->y_sign;
    const float points[] = {-0.375F * u, -0.75F * v, 0.375F * u,  -0.75F * v,
                            0.375F * u,  0.5F * v,   0.125F * u,  0.75F * v,
                            -0.125F * u, 0.75F * v,  -0.375F * u, 0.5F * v};
    uint32_t geometry = 0;
    level->half = level->figure == A_POINT
                      ? (vector){0, 0}
                      : (vector){0.375, level->figure == A_CIRCLE ? 0.375 : 0.75};
    switch (level->figure) {
    case A_BOX:
        return volley_aabb(0, 0, 0.375F * u, 0.75F * u);
    case A_CAPSULE:
        return volley_capsule(0, -0.375F * u, 0, 0.375F * u, 0.375F * u);
    case A_POLYGON:
        volley_atlas_add_polygon(level->atlas, 6, points, 0, &geometry);
        return volley_instance(level->atlas, geometry, 0, 0, volley_degrees(0));
    case AN_ELLIPSE:
        return volley_ellipse(0, 0, 0.375F * u, 0.75F * u, volley_degrees(0));
    case A_TAPER:
        return volley_taper(0, -0.375F * v, 0, 0.375F * v, 0.375F * u, 0.25F * u);
    default:
        return volley_circle(0, 0, (float)level->half.x * u);
    }
}

void put_mover(course *level, vector centre) {
    const vector place = in_world(level, centre);
    level->mover = figure_at_origin(level);
    translate(&level->mover, place.x, place.y);
    level->moved.floor = VOLLEY_NO_ROW;
}

bool is_in_the_room(const course *level) {
    const vector place = mover_place(level);
    bool inside = false;
    for (size_t i = 0; i < level->point_count; i++) {
        const vector one = level->points[i], other = level->points[(i + 1) % level->point_count];
        inside ^= (one.y > place.y) != (other.y > place.y) &&
                  (cross(minus(other, one), minus(place, one)) > 0) == (other.y > one.y);
    }
    return inside;
}

static bool advance_blocks(course *level) {
    bool any_moved = false;
    for (volley_shape *row = level->rows + level->level_rows; row < level->rows + level->row_count;
         row++) {
        const volley_rotation turned_to =
            volley_compose((volley_rotation){row->cos, row->sin}, volley_radians(row->turn));
        translate(row, (double)row->move_x, (double)row->move_y);
        row->cos = turned_to.cos;
        row->sin = turned_to.sin;
        any_moved |= row->move_x != 0 || row->move_y != 0 || row->turn != 0;
    }
    return !any_moved || index_course(level);
}

bool run_any_frame(course *level, vector wish) {
    const volley_shape asked = moving(level->mover, (float)(wish.x * level->unit),
                                      (float)(wish.y * level->unit * level->y_sign));
    const volley_batch movers = volley_one(&asked);
    const vector before = mover_place(level);
    REQUIRE(volley_index_move(level->index, &movers, 0, 0, &level->how, &level->moved) ==
            VOLLEY_OK);
    translate(&level->mover, (double)level->moved.move_x, (double)level->moved.move_y);
    level->went = minus(mover_place(level), before);
    level->next = in_metres(level, level->moved.next_x, level->moved.next_y);
    return advance_blocks(level);
}

bool run_frame(course *level, vector wish) {
    volley_neighbor wall;
    STEP(run_any_frame(level, wish));
    REQUIRE(volley_index_nearest(level->fence_index, &level->mover, INFINITY, &wall) == VOLLEY_OK);
    REQUIRE_THAT(!level->moved.stuck && wall.distance > 0 && is_in_the_room(level),
                 "after (%g, %g) it is %s, %g from a wall", wish.x, wish.y,
                 level->moved.stuck      ? "stuck"
                 : is_in_the_room(level) ? "inside"
                                         : "outside",
                 (double)wall.distance);
    for (size_t row = level->level_rows; row < level->row_count; row++) {
        const volley_shape block = held_still(level->rows[row]);
        REQUIRE_THAT(block.layer == ONE_WAY_LAYER || !volley_test(&block, &level->mover),
                     "it is in row %zu", row);
    }
    return true;
}

bool drop_mover(course *level, vector feet) {
    put_mover(level, feet);
    put_mover(level, plus(feet, (vector){0, level->half.y + 0.4}));
    for (int frame = 0; !is_on_floor(level); frame++) {
        REQUIRE_THAT(frame < 20, "it does not land");
        STEP(run_frame(level, (vector){0, -0.11}));
    }
    return true;
}

bool walk_to(course *level, double goal, double speed) {
    const double step = goal > mover_place(level).x ? speed : -speed;
    for (int frame = 0; (goal - mover_place(level).x) * step > 0; frame++) {
        STEP(run_frame(level, (vector){step, level->next.y - GRAVITY}));
        REQUIRE_THAT(is_on_floor(level), "it leaves the floor");
        REQUIRE_THAT(fabs(level->went.x - step) <= 2 * level->slack &&
                         fabs(level->next.x - step) < 1e-6 && level->next.y == 0,
                     "it is slowed from %g, and may go on by (%g, %g)", step, level->next.x,
                     level->next.y);
        REQUIRE(frame < 5000);
    }
    return true;
}

bool push_for(course *level, int frames, double speed) {
    for (int frame = 0; frame < frames; frame++) {
        STEP(run_frame(level, (vector){speed, level->next.y - GRAVITY}));
    }
    return true;
}

/* ---- Settings ---- */

static bool check_course(bool (*check)(course *), course *level) {
    const double furthest = fmax(fabs(level->origin.x), fabs(level->origin.y)) / level->unit + 100;
    level->slack = 0.002 + 2e-6 * furthest;
    level->atlas = volley_atlas_create(NULL);
    level->index = volley_index_create(NULL);
    level->fence_index = volley_index_create(NULL);
    const bool passed = check(level);
    const size_t used = strlen(complaint);
    if (!passed) {
        (void)snprintf(
            complaint + used, sizeof complaint - used,
            "\n    at (%.5f, %.5f), having gone (%.5f, %.5f), for figure %d on form %d in "
            "units of %g, y %+g, from (%g, %g)",
            mover_place(level).x, mover_place(level).y, level->went.x, level->went.y,
            (int)level->figure, (int)level->form, level->unit, level->y_sign, level->origin.x,
            level->origin.y);
    }
    volley_index_destroy(level->index);
    volley_index_destroy(level->fence_index);
    volley_atlas_destroy(level->atlas);
    return passed;
}

bool on_every_course(bool (*check)(course *), size_t one_in_so_many) {
    static const vector origins[] = {{0, 0}, {-20.3, 100.7}, {9900.1, -9870.6}};
    const char *const seed = getenv("VOLLEY_SEED");
    course *const level = malloc(sizeof *level);
    bool passed = level != NULL;
    for (size_t i = 0; passed && i < COUNT_OF(origins) * 4 * LEVEL_FORMS * FIGURES; i++) {
        const size_t place = i / LEVEL_FORMS / FIGURES;
        *level = (course){.form = (level_form)(i % LEVEL_FORMS),
                          .figure = (figure)(i / LEVEL_FORMS % FIGURES),
                          .unit = place % 2 == 0 ? 1 : 32,
                          .y_sign = place / 2 % 2 == 0 ? 1 : -1,
                          .origin = origins[place / 4],
                          .random = {scramble(i) ^ (seed != NULL ? strtoull(seed, NULL, 0) : 0)}};
        if (one_in(&level->random, one_in_so_many)) {
            while (!take_turn(below(&level->random, 8), 1)) {
            }
            passed = check_course(check, level);
        }
    }
    free(level);
    return passed;
}
