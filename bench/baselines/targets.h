/* Rows as a peer's callback wants them, in one struct each, with their exact tests. */
#ifndef BENCH_BASELINES_TARGETS_H
#define BENCH_BASELINES_TARGETS_H

#include "volley.h"

#include <math.h>

/* A box, or a circle whose radius is both half extents. */
typedef struct target {
    float x, y, half_width, half_height, cos, sin;
} target;

static inline target target_at(const volley_store *rows, size_t row) {
    const bool round = rows->kind == VOLLEY_CIRCLE;
    const bool turned = rows->kind == VOLLEY_OBB;
    const target made = {rows->x[row],
                         rows->y[row],
                         round ? rows->radius[row] : rows->half_width[row],
                         round ? rows->radius[row] : rows->half_height[row],
                         turned ? rows->cos[row] : 1,
                         turned ? rows->sin[row] : 0};
    return made;
}

typedef struct bounds {
    float low_x, low_y, high_x, high_y;
} bounds;

static inline bounds bounds_around(target row, float margin) {
    const float reach_x = fabsf(row.cos) * row.half_width + fabsf(row.sin) * row.half_height;
    const float reach_y = fabsf(row.sin) * row.half_width + fabsf(row.cos) * row.half_height;
    const bounds made = {row.x - reach_x - margin, row.y - reach_y - margin,
                         row.x + reach_x + margin, row.y + reach_y + margin};
    return made;
}

/* Both are circles, or both are upright boxes. */
static inline bool targets_overlap(bool round, const target *a, const target *b) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float reach = a->half_width + b->half_width;
    return round ? dx * dx + dy * dy <= reach * reach
                 : fabsf(dx) <= reach && fabsf(dy) <= a->half_height + b->half_height;
}

/* The slab test in the box's frame. If the ray enters no later than the impact's time, it replaces
 * the impact. */
static inline bool shorten_ray(const volley_shape *ray, const target *box, uint32_t row,
                               volley_impact *impact) {
    const float dx = ray->x - box->x;
    const float dy = ray->y - box->y;
    const float x = dx * box->cos + dy * box->sin;
    const float y = dy * box->cos - dx * box->sin;
    const float per_x = 1 / (ray->move_x * box->cos + ray->move_y * box->sin);
    const float per_y = 1 / (ray->move_y * box->cos - ray->move_x * box->sin);
    const float side_x = copysignf(1, -per_x);
    const float side_y = copysignf(1, -per_y);
    const float enter_x = (side_x * box->half_width - x) * per_x;
    const float enter_y = (side_y * box->half_height - y) * per_y;
    const float leave_x = (-side_x * box->half_width - x) * per_x;
    const float leave_y = (-side_y * box->half_height - y) * per_y;
    const bool by_x = enter_x > enter_y;
    const float time = by_x ? enter_x : enter_y;
    if (!(time >= 0 && time <= 1 && time <= impact->time && time <= leave_x && time <= leave_y)) {
        return false;
    }
    impact->row = row;
    impact->time = time;
    impact->x = ray->x + time * ray->move_x;
    impact->y = ray->y + time * ray->move_y;
    impact->normal_x = by_x ? side_x * box->cos : -side_y * box->sin;
    impact->normal_y = by_x ? side_x * box->sin : side_y * box->cos;
    return true;
}

static inline volley_impact no_impact(void) {
    const volley_impact none = {VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
    return none;
}

#endif
