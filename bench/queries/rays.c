/* Closest-hit rays through static boxes, beside Embree. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/geometry.h"
#include "engine/random.h"
#include "workload.h"

#include <string.h>

/* A ray meets an evenly spread box about every 26 units, so most rays cross several. */
enum { RAY_LENGTH = 100 };

static bool near_a_box(const query_world *world, volley_shape spot) {
    volley_rows none = {NULL, 0, 0};
    spot.radius = 0.01F;
    return volley_index_overlap(world->index, &spot, &none) == VOLLEY_FULL;
}

/* Rays start in the open, because the peer's slab test passes over a box that holds the start. */
static volley_shape draw_ray(query_world *world, float length) {
    volley_shape ray = draw_point(world);
    while (near_a_box(world, ray)) {
        ray = draw_point(world);
    }
    const volley_rotation direction = random_rotation(&world->seed);
    ray.move_x = on_lattice(length * direction.cos);
    ray.move_y = on_lattice(length * direction.sin);
    return ray;
}

volley_shape draw_short_ray(query_world *world) { return draw_ray(world, RAY_LENGTH); }

static volley_shape draw_long_ray(query_world *world) { return draw_ray(world, world->side); }

static void cast_each(const void *index, const query_list *queries, const answers *out) {
    for (size_t i = 0; i < queries->count; i++) {
        const volley_batch ray = volley_one(&queries->shapes[i]);
        require(volley_index_cast(index, &ray, 0, &out->earliest[i]));
    }
}

static void cast_by_scan(const void *rows, const query_list *queries, const answers *out) {
    const volley_batch batch = volley_store_batch(rows);
    for (size_t i = 0; i < queries->count; i++) {
        require(volley_cast(&queries->shapes[i], &batch, 0, &out->earliest[i]));
    }
}

static void cast_many(const void *index, const query_list *queries, const answers *out) {
    const volley_batch rays = volley_store_batch(queries->columns);
    require(volley_index_cast(index, &rays, 0, out->earliest));
}

static size_t count_impacts(const answers *given, size_t entries) {
    size_t hits = 0;
    for (size_t i = 0; i < entries; i++) {
        hits += given->earliest[i].row != VOLLEY_NO_ROW;
    }
    return hits;
}

/* Whether the ray, at the impact's time, is on the surface of the box that the impact names. */
static bool lands_on_its_box(const query_world *world, const volley_shape *ray,
                             volley_impact impact, float tolerance) {
    if (impact.row == VOLLEY_NO_ROW) {
        return true;
    }
    const volley_shape box = shape_in_store(world->rows, impact.row);
    const volley_shape point =
        volley_circle(ray->x + impact.time * ray->move_x, ray->y + impact.time * ray->move_y, 0);
    return fabs(gap_along(&box, &point, (double)impact.normal_x, (double)impact.normal_y)) <=
           (double)tolerance;
}

/* Two impacts differ by rounding if they are equally far along the earlier one's normal, or if the
 * ray only grazes the earlier one's box. The peer rounds in world coordinates. */
static bool same_impact(const query_world *world, volley_shape ray, volley_impact ours,
                        volley_impact theirs) {
    const volley_impact first = ours.time <= theirs.time ? ours : theirs;
    if (first.row == VOLLEY_NO_ROW) {
        return true;
    }
    const float approach = fabsf(ray.move_x * first.normal_x + ray.move_y * first.normal_y);
    const float delay = fminf(fmaxf(ours.time, theirs.time), 1) - first.time;
    const float length = hypotf(ray.move_x, ray.move_y);
    const float tolerance = 0x1p-18F * length + 0x1p-22F * world->side;
    const volley_shape path =
        volley_obb(ray.x + ray.move_x / 2, ray.y + ray.move_y / 2, length / 2, 0,
                   (volley_rotation){ray.move_x / length, ray.move_y / length});
    const volley_shape box = shape_in_store(world->rows, first.row);
    return lands_on_its_box(world, &ray, ours, tolerance) &&
           (delay * approach <= tolerance || barely_touching(&path, &box));
}

static bool casts_agree(const query_world *world, const query_list *rays, const answers *ours,
                        const answers *theirs, bool exact) {
    if (exact) {
        return memcmp(ours->earliest, theirs->earliest, rays->count * sizeof(volley_impact)) == 0;
    }
    bool same = true;
    for (size_t i = 0; same && i < rays->count; i++) {
        same = same_impact(world, rays->shapes[i], ours->earliest[i], theirs->earliest[i]);
    }
    return same;
}

const question earliest_hit = {
    .count_hits = count_impacts,
    .agree = casts_agree,
    .methods = {{NULL, create_index, cast_each},
                {MANY_AT_ONCE, create_index, cast_many},
                {BY_SCAN, NULL, cast_by_scan}},
#ifdef BENCH_HAS_EMBREE
    .peer = &embree_rays,
#endif
};

static void add_rays(trial *self, const char *name, volley_kind kind, bool clustered) {
    const query_world world =
        create_world(&self->memory, kind, 0, trial_rows(self, USUAL_ROWS), clustered);
    add_queries(self,
                (query_plan){name, &earliest_hit, world, clustered ? draw_long_ray : draw_short_ray,
                             1, .with_peer = true});
}

void rays_scene(trial *self) {
    add_rays(self, "short, AABBs", VOLLEY_AABB, false);
    add_rays(self, "world-long, clustered AABBs", VOLLEY_AABB, true);
    add_rays(self, "short, OBBs", VOLLEY_OBB, false);
    run_queries(self);
}
