/* Lays out crowds and moves them, always on the lattice where every test is exact. */
#include "crowd.h"

#include "engine/random.h"

#include <stdlib.h>

enum {
    CLUSTER_ROWS = 2000,
    CLUSTER_SPREAD = 24,
    FLUID_WIDTH = 32 /* of a circle, which is much more than a step */,
    STEPS_EACH_WAY = 32
};
static const float top_speed = 0.25F;

static disc in_square(uint64_t *seed, size_t count) {
    const float side = sqrtf(CROWD_AREA_PER_ROW * (float)count);
    disc made = {0};
    made.x = random_between(seed, 0, side);
    made.y = random_between(seed, 0, side);
    made.radius = random_between(seed, 1, 2);
    return made;
}

/* A normal distribution around one of the centres, which their numbers seed. */
static disc in_cluster(uint64_t *seed, size_t count) {
    uint64_t cluster = scramble(random_bits(seed) % (count / CLUSTER_ROWS + 1) + 1);
    disc made = in_square(&cluster, count);
    const volley_rotation direction = random_rotation(seed);
    const float distance = CLUSTER_SPREAD * sqrtf(-2 * logf(1 - random_between(seed, 0, 1)));
    made.x += distance * direction.cos;
    made.y += distance * direction.sin;
    made.radius = random_between(seed, 1, 2);
    return made;
}

static disc place(uint64_t *seed, crowd_layout layout, size_t row, size_t count) {
    disc made = in_square(seed, layout == CROWD_FAR_APART ? count / 2 : count);
    switch (layout) {
    case CROWD_MIXED:
        made.radius *= row % 200 == 0 ? 20 : 1;
        return made;
    case CROWD_CLUSTERED:
        return in_cluster(seed, count);
    case CROWD_OUTLIER:
        return row == count / 2 ? (disc){1e9F, 1e9F, made.radius, 0} : made;
    case CROWD_FAR_APART:
        return random_bits(seed) % 2 ? (disc){made.x + 1e6F, made.y + 1e6F, made.radius, 0} : made;
    case CROWD_LINE:
        return (disc){random_between(seed, 0, 3 * (float)count), 0, made.radius, 0};
    case CROWD_RUN_TWICE:
        return (disc){(float)(row % ((count + 1) / 2)), 0, 0, 0};
    case CROWD_NAN_ROWS:
        return row % 2 ? (disc){NAN, NAN, made.radius, 0} : made;
    case CROWD_IDENTICAL_BOXES:
        return (disc){0, 0, 1, 0};
    default:
        return made;
    }
}

static size_t moving_rows(crowd_layout layout, size_t count) {
    if (layout == CROWD_RUN_TWICE || layout == CROWD_IDENTICAL_BOXES) {
        return 0;
    }
    if (layout == CROWD_ASLEEP) {
        return (count + 999) / 1000;
    }
    return layout == CROWD_RESTING ? (count + 99) / 100 : count;
}

crowd *create_crowd(arena *memory, crowd_layout layout, size_t count) {
    const size_t total = layout == CROWD_NAN_ROWS ? 2 * count : count;
    const size_t moving = moving_rows(layout, total);
    crowd *self = arena_array(memory, 1, sizeof *self);
    float *radius = arena_array(memory, total, sizeof(float));
    disc *discs = arena_array(memory, total, sizeof(disc));
    self->x = arena_array(memory, total, sizeof(float));
    self->y = arena_array(memory, total, sizeof(float));
    self->move_x = arena_array(memory, total, sizeof(float));
    self->move_y = arena_array(memory, total, sizeof(float));
    uint64_t seed = 0;
    for (size_t row = 0; row < total; row++) {
        const disc made = place(&seed, layout, row, count);
        const float speed = row < moving ? top_speed : 0;
        self->x[row] = on_lattice(made.x);
        self->y[row] = on_lattice(made.y);
        radius[row] = on_lattice(made.radius);
        self->move_x[row] = on_lattice(random_between(&seed, -speed, speed));
        self->move_y[row] =
            layout == CROWD_LINE ? 0 : on_lattice(random_between(&seed, -speed, speed));
        discs[row] = (disc){self->x[row], self->y[row], radius[row], (uint32_t)row};
    }
    self->rows =
        (circle_rows){total, moving, self->x, self->y, radius, self->move_x, self->move_y, discs};
    self->batch = layout == CROWD_IDENTICAL_BOXES
                      ? volley_aabbs(total, self->x, self->y, radius, radius)
                      : volley_circles(total, self->x, self->y, radius);
    return self;
}

float fluid_side(size_t count, size_t neighbours) {
    return FLUID_WIDTH * fmaxf(4, floorf(sqrtf((float)count * 3.14159265F / (float)neighbours)));
}

static int compare_by_line(const void *one, const void *other) {
    const disc *const a = one, *const b = other;
    const int lines = (int)(a->y / FLUID_WIDTH) - (int)(b->y / FLUID_WIDTH);
    return lines != 0 ? lines : (a->x > b->x) - (a->x < b->x);
}

crowd *create_fluid(arena *memory, size_t count, size_t neighbours, bool in_order) {
    crowd *const self = create_crowd(memory, CROWD_UNIFORM, count);
    float *const radius = arena_array(memory, count, sizeof(float));
    const float side = fluid_side(count, neighbours);
    disc *const discs = self->rows.discs;
    uint64_t seed = neighbours;
    for (size_t row = 0; row < count; row++) {
        discs[row].x = on_lattice(random_between(&seed, 0, side));
        discs[row].y = on_lattice(random_between(&seed, 0, side));
    }
    qsort(discs, in_order ? count : 0, sizeof *discs, compare_by_line);
    for (size_t row = 0; row < count; row++) {
        self->x[row] = discs[row].x;
        self->y[row] = discs[row].y;
        discs[row].radius = radius[row] = FLUID_WIDTH / 2.0F;
        discs[row].row = (uint32_t)row;
    }
    self->batch.radius = (volley_floats){radius, VOLLEY_SHARED};
    self->rows.radius = radius;
    return self;
}

/* Rows turn back now and then, each at its own time, so that the layout lasts. */
void advance_crowd(void *input) {
    crowd *self = input;
    const size_t moving = self->rows.moving;
    for (size_t row = self->steps++ % STEPS_EACH_WAY; row < moving; row += STEPS_EACH_WAY) {
        self->move_x[row] = -self->move_x[row];
        self->move_y[row] = -self->move_y[row];
    }
    for (size_t row = 0; row < moving; row++) {
        self->rows.discs[row].x = self->x[row] += self->move_x[row];
        self->rows.discs[row].y = self->y[row] += self->move_y[row];
    }
}
