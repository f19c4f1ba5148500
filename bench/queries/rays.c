/* Closest-hit rays through static boxes, beside Box2D's trees and Embree. */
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

/* Rays start in the open, because Box2D passes over a box that holds the start. */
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

static volley_shape draw_short_ray(query_world *world) { return draw_ray(world, RAY_LENGTH); }

static volley_shape draw_long_ray(query_world *world) { return draw_ray(world, world->side); }

static void cast_with_index(const void *index, const query_list *queries, const answers *out) {
    const volley_batch rays = volley_store_batch(queries->columns);
    require(volley_index_cast(index, &rays, 0, out->earliest));
}

static size_t count_impacts(const answers *given, size_t queries) {
    size_t hits = 0;
    for (size_t i = 0; i < queries; i++) {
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
 * ray only grazes the earlier one's box. Box2D rounds in world coordinates. */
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

static const question earliest_hit = {count_impacts, casts_agree, "ray", 1};
static const query_method by_index = {NULL, create_index, cast_with_index};
static const query_method *const methods[] = {&by_index, NULL};
static const query_method *const peers[] = {
#ifdef BENCH_HAS_BOX2D
    &box2d_rays,
#endif
#ifdef BENCH_HAS_BOX2D3
    &box2d3_rays,
#endif
#ifdef BENCH_HAS_EMBREE
    &embree_rays,
#endif
    NULL,
};

static void add_rays(trial *self, const char *name, volley_kind kind, bool clustered) {
    query_world world =
        create_world(&self->memory, kind, 0, trial_rows(self, USUAL_ROWS), clustered);
    world.index = create_index(&self->memory, world.rows);
    add_queries(self, (query_plan){name, &earliest_hit, world, usual_queries(&world),
                                   clustered ? draw_long_ray : draw_short_ray, methods, peers});
}

static void cast_through_boxes(trial *self, bool clustered) {
    add_rays(self, "AABBs", VOLLEY_AABB, clustered);
    add_rays(self, "OBBs", VOLLEY_OBB, clustered);
    run_queries(self);
}

void rays_scene(trial *self) { cast_through_boxes(self, false); }

void long_rays_scene(trial *self) { cast_through_boxes(self, true); }
