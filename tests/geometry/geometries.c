/* Adds geometries and notes their recipes. It does no float arithmetic, for the golden scene's
 * sake. */
#include "geometries.h"

#include "platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volley_atlas *atlas;
static recipe *recipes; /* by number, less 1 */
static uint32_t recipe_count, recipe_capacity;

static volley_atlas *open_atlas(void) {
    atlas = atlas != NULL ? atlas : volley_atlas_create(NULL);
    return atlas;
}

const volley_atlas *shared_atlas(void) { return open_atlas(); }

void forget_geometries(void) {
    volley_atlas_destroy(atlas);
    atlas = NULL;
    recipe_count = 0;
}

uint32_t geometry_count(void) { return recipe_count; }

const recipe *recipe_of(const volley_shape *shape) {
    static const recipe absent = {.form = ABSENT};
    const bool known = shape->kind == VOLLEY_INSTANCE && shape->atlas == atlas &&
                       shape->geometry >= 1 && shape->geometry <= recipe_count;
    return known ? &recipes[shape->geometry - 1] : &absent;
}

static recipe *note(volley_status status, uint32_t number, geometry_form form) {
    if (status != VOLLEY_OK || number != recipe_count + 1) {
        (void)fprintf(stderr, "geometry %u got the number %u: %s\n", (unsigned)recipe_count + 1,
                      (unsigned)number, volley_status_text(status));
        abort();
    }
    if (recipe_count == recipe_capacity) {
        recipe_capacity = 2 * recipe_capacity + 64;
        recipes = reallocate(recipes, recipe_capacity, sizeof *recipes);
    }
    recipes[recipe_count] = (recipe){.form = form};
    return &recipes[recipe_count++];
}

uint32_t add_copy(volley_shape shape) {
    uint32_t number = 0;
    const volley_status status = volley_atlas_add(open_atlas(), &shape, &number);
    note(status, number, COPY)->shape = shape;
    return number;
}

/* The kept corners define the polygon. hulls.c holds them to the points that were given. */
uint32_t add_hull(size_t count, const float *points, float radius) {
    uint32_t number = 0;
    const volley_status status =
        volley_atlas_add_hull(open_atlas(), count, points, radius, &number);
    recipe *const polygon = note(status, number, POLYGON);
    polygon->radius = radius;
    polygon->count = volley_atlas_corners(atlas, number, polygon->points);
    return number;
}

uint32_t add_chain(size_t count, const float *points, bool closed) {
    uint32_t *numbers = allocate(count, sizeof *numbers);
    const volley_status status =
        volley_atlas_add_chain(open_atlas(), count, points, closed, numbers);
    const uint32_t first = recipe_count + 1;
    const size_t point_size = 2 * sizeof *points;
    for (size_t i = 0; i < (closed ? count : count - 1); i++) {
        recipe *const edge = note(status, numbers[i], EDGE);
        edge->count = 2;
        edge->joined[0] = closed || i > 0;
        edge->joined[1] = closed || i + 2 < count;
        memcpy(edge->beyond[0], points + 2 * ((i + count - 1) % count), point_size);
        memcpy(edge->points, points + 2 * i, point_size);
        memcpy(edge->points + 2, points + 2 * ((i + 1) % count), point_size);
        memcpy(edge->beyond[1], points + 2 * ((i + 2) % count), point_size);
    }
    free(numbers);
    return first;
}

uint32_t add_edge(size_t index, size_t count, const float *points) {
    return add_chain(count, points, false) + (uint32_t)index;
}

volley_shape in_place(uint32_t geometry) {
    return volley_instance(shared_atlas(), geometry, 0, 0, (volley_rotation){1, 0});
}
