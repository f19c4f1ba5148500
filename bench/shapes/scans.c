/* One circle against many ellipses, tapers and instances, beside per-pair loops. */
#include "catalogue.h"

#include "engine/figures.h"
#include "polygons.h"
#include "scan/workload.h"

enum { USUAL_ROWS = 16384, GEOMETRIES = 16 };

/* Both are about SCAN_MEAN_SIZE in radius. */
static volley_shape random_curve(uint64_t *seed, volley_kind kind, float x, float y) {
    const volley_rotation heading = random_rotation(seed);
    const float length = random_between(seed, 3, 7);
    const float width = random_between(seed, 1, 4);
    return kind == VOLLEY_ELLIPSE
               ? volley_ellipse(x, y, length, width, heading)
               : volley_taper(x, y, x + length * heading.cos, y + length * heading.sin, width,
                              random_between(seed, 0, 3));
}

/* The atlas is for instances, which take its geometries at random. */
static const volley_store *scatter_rows(trial *self, volley_kind kind, const volley_atlas *atlas) {
    volley_store *rows = arena_store(&self->memory, kind, 0, 0);
    uint64_t seed = kind;
    for (size_t i = 0; i < trial_rows(self, USUAL_ROWS); i++) {
        const float x = random_between(&seed, 0, SCAN_FIELD);
        const float y = random_between(&seed, 0, SCAN_FIELD);
        const uint32_t geometry = 1 + (uint32_t)(random_bits(&seed) % GEOMETRIES);
        const volley_shape shape =
            kind == VOLLEY_INSTANCE ? volley_instance(atlas, geometry, x, y, random_rotation(&seed))
                                    : random_curve(&seed, kind, x, y);
        require(volley_store_add(rows, &shape, i));
    }
    return rows;
}

/* Returns the polygon's bounding radius. */
static float copy_sides(const volley_atlas *atlas, uint32_t geometry, polygon_sides *polygon) {
    float points[2 * VOLLEY_MAX_CORNERS];
    float radius = 0;
    polygon->count = (uint32_t)volley_atlas_corners(atlas, geometry, points);
    for (size_t i = 0; i < polygon->count; i++) {
        const float *from = &points[2 * i];
        const float *to = &points[2 * ((i + 1) % polygon->count)];
        const float length = hypotf(to[0] - from[0], to[1] - from[1]);
        polygon->sides[i] = (struct polygon_side){from[0], from[1], (to[0] - from[0]) / length,
                                                  (to[1] - from[1]) / length, length};
        radius = fmaxf(radius, hypotf(from[0], from[1]));
    }
    return radius;
}

static shape_rows scatter_polygons(trial *self, volley_atlas *atlas) {
    polygon_sides *polygons = arena_array(&self->memory, 1 + GEOMETRIES, sizeof *polygons);
    float *radii = arena_array(&self->memory, 1 + GEOMETRIES, sizeof *radii);
    uint64_t seed = 0;
    for (size_t i = 0; i < GEOMETRIES; i++) {
        const uint32_t geometry = add_random_polygon(atlas, &seed, 0.75F * SCAN_MEAN_SIZE);
        radii[geometry] = copy_sides(atlas, geometry, &polygons[geometry]);
    }
    return (shape_rows){scatter_rows(self, VOLLEY_INSTANCE, atlas), polygons, radii};
}

static void add_race(trial *self, const char *name, shape_rows shapes, scan_function *loop) {
    add_scan_baseline(self, add_shape_scan(self, name, shapes), PER_PAIR_LOOP, loop);
}

void shape_scan_scene(trial *self) {
    add_race(self, "ellipses", (shape_rows){.store = scatter_rows(self, VOLLEY_ELLIPSE, NULL)},
             loop_over_ellipses);
    add_race(self, "tapers", (shape_rows){.store = scatter_rows(self, VOLLEY_TAPER, NULL)},
             loop_over_tapers);
    add_race(self, "instances", scatter_polygons(self, arena_atlas(&self->memory)),
             loop_over_polygons);
    run_trial(self);
    report_times(self);
    report_speed_ups(self, PER_PAIR_LOOP);
}

void far_geometry_scene(trial *self) {
    volley_atlas *atlas = arena_atlas(&self->memory);
    const workload *even =
        add_shape_scan(self, "instances", scatter_polygons(self, arena_atlas(&self->memory)));
    const workload *uneven =
        add_shape_scan(self, "with an unused far edge", scatter_polygons(self, atlas));
    uint32_t edge = 0;
    require(volley_atlas_add_chain(atlas, 2, (const float[]){SCAN_FIELD, 0, SCAN_FIELD + 1, 0},
                                   false, &edge));
    run_trial(self);
    report_times(self);
    report_costs(self, "time over plain", uneven, even, 1);
}
