/* A closed room for movers, built in each of the ways that engines build levels. */
#ifndef COURSE_H
#define COURSE_H

#include "trial.h"
#include "vector.h"

typedef enum level_form { AS_CHAIN, AS_SOLID, AS_TILES, AS_SEGMENTS, LEVEL_FORMS } level_form;

typedef enum figure {
    A_POINT,
    A_CIRCLE,
    A_BOX,
    A_CAPSULE,
    A_POLYGON,
    AN_ELLIPSE,
    A_TAPER,
    FIGURES
} figure;

enum { MOST_COURSE_POINTS = 200, MOST_COURSE_ROWS = 800, ONE_WAY_LAYER = 2 };

#define GRAVITY 0.008

/* Tests speak in metres with y up. The course scales, mirrors and moves that into the world. */
typedef struct course {
    level_form form;
    figure figure;
    double unit, y_sign;
    vector origin;
    dice random;
    volley_mover how;

    size_t point_count, row_count, level_rows;
    vector points[MOST_COURSE_POINTS];
    volley_shape rows[MOST_COURSE_ROWS], fence[MOST_COURSE_POINTS];
    volley_atlas *atlas;
    volley_index *index, *fence_index;

    volley_shape mover;
    vector half;  /* of the mover */
    double slack; /* more than its gap and the rounding of its place */
    volley_moved moved;
    vector went, next;
} course;

/* Runs a check for each form, figure, unit, direction of y and place, or for one in so many. */
bool on_every_course(bool (*check)(course *), size_t one_in_so_many);

/* The floor and the ceiling each run from left to right, and may step straight up or down. A NULL
 * ceiling is level, and high above. */
bool lay_course(course *level, const vector *floor, size_t floor_count, const vector *ceiling,
                size_t ceiling_count);
#define LAY(level, floor) lay_course(level, floor, COUNT_OF(floor), NULL, 0)
/* Adds a box to the level. It is taken along by each frame. */
volley_shape *add_block(course *level, vector centre, vector half, vector move);
bool index_course(course *level);

/* Gives the mover's rules an up, and lengths in metres. */
void see_from_the_side(course *level, double step, double snap);
void put_mover(course *level, vector centre);
vector mover_place(const course *level);
double mover_feet(const course *level);
vector in_metres(const course *level, float x, float y);
vector in_world(const course *level, vector place);

/* One frame. It fails if the mover ends stuck, in a wall or out of the room. */
bool run_frame(course *level, vector wish);
/* The same without those checks. */
bool run_any_frame(course *level, vector wish);
bool is_in_the_room(const course *level);
/* From above a place until it stands. */
bool drop_mover(course *level, vector feet);
/* Under gravity, until it is past a place, at the full speed and on the floor in every frame. */
bool walk_to(course *level, double goal, double speed);
/* Under gravity, whatever comes of it. */
bool push_for(course *level, int frames, double speed);
bool is_on_floor(const course *level);

#endif
