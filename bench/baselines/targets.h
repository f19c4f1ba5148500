/* Boxes as a peer's callback wants them, in one struct each, with a ray's exact test. */
#ifndef BENCH_BASELINES_TARGETS_H
#define BENCH_BASELINES_TARGETS_H

#include "volley.h"

#include <math.h>

typedef struct target {
    float x, y, half_width, half_height, cos, sin;
} target;

static inline target target_at(const volley_store *rows, size_t row) {
    const bool turned = rows->kind == VOLLEY_OBB;
    const target made = {rows->x[row],
                         rows->y[row],
                         rows->half_width[row],
                         rows->half_height[row],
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

typedef struct ray_path {
    float x, y, move_x, move_y;
} ray_path;

/* The slab test in the box's frame. If the ray enters no later than the impact's time, it replaces
 * the impact. */
static inline bool shorten_ray(const ray_path *ray, const target *box, uint32_t row,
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
    const float time = enter_x > enter_y ? enter_x : enter_y;
    const float leave = leave_x < leave_y ? leave_x : leave_y;
    /* One branch, since whether a ray hits cannot be predicted. */
    if (!((time >= 0) & (time <= 1) & (time <= impact->time) & (time <= leave))) {
        return false;
    }
    const float by_x = (float)(enter_x > enter_y);
    const float normal_x = by_x * side_x, normal_y = (1 - by_x) * side_y;
    impact->row = row;
    impact->time = time;
    impact->x = ray->x + time * ray->move_x;
    impact->y = ray->y + time * ray->move_y;
    impact->normal_x = normal_x * box->cos - normal_y * box->sin;
    impact->normal_y = normal_x * box->sin + normal_y * box->cos;
    return true;
}

static inline volley_impact no_impact(void) {
    const volley_impact none = {VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
    return none;
}

#endif
