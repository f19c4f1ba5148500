/* Manifolds of instances, class by class. */
#include "catalogue.h"

#include "engine/figures.h"
#include "listed.h"
#include "shapes/polygons.h"

enum { SHARED_GEOMETRIES = 64 };

static uint32_t make_polygon(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    (void)number;
    *radius = 0;
    return add_random_polygon(atlas, seed, 1);
}

static uint32_t make_circle(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    (void)number;
    *radius = on_lattice(random_between(seed, 1, 2));
    const volley_shape circle = volley_circle(0, 0, *radius);
    uint32_t geometry = 0;
    require(volley_atlas_add(atlas, &circle, &geometry));
    return geometry;
}

static uint32_t make_rectangle(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    (void)number;
    *radius = 0;
    const float x = random_between(seed, 1, 2);
    const float y = random_between(seed, 1, 2);
    uint32_t geometry = 0;
    require(volley_atlas_add_polygon(atlas, 4, (const float[]){-x, -y, x, -y, x, y, -x, y}, 0,
                                     &geometry));
    return geometry;
}

static uint32_t make_either(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    return (number % 2 == 0 ? make_polygon : make_circle)(atlas, seed, number, radius);
}

static body_set polygons_by(const char *name, geometry_maker *make, size_t geometries) {
    return (body_set){name, VOLLEY_INSTANCE, 0.55F, 11.7F, make, geometries, false, BESIDE_ALL};
}

void polygons_scene(trial *self) {
    add_contacts(self, polygons_by("a polygon a body", make_polygon, SIZE_MAX));
    add_contacts(self, polygons_by("64 shared polygons", make_polygon, SHARED_GEOMETRIES));
    compare_contacts(self);
}

void instances_scene(trial *self) {
    add_contacts(self, (body_set){"circles", VOLLEY_INSTANCE, 0.63F, 13, make_circle,
                                  SHARED_GEOMETRIES, false, BESIDE_BOX2D3});
    add_contacts(self, (body_set){"rectangles", VOLLEY_INSTANCE, 0.72F, 17, make_rectangle,
                                  SHARED_GEOMETRIES, false, BESIDE_ALL});
    add_contacts(self, (body_set){"polygon and circle", VOLLEY_INSTANCE, 0.59F, 6, make_either,
                                  SHARED_GEOMETRIES, true, BESIDE_BOX2D3});
    compare_contacts(self);
}

static uint32_t make_16_gon(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    (void)number;
    *radius = 0;
    return add_polygon_of(atlas, seed, 1, VOLLEY_MAX_CORNERS / 4);
}

static uint32_t make_64_gon(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    (void)number;
    *radius = 0;
    return add_polygon_of(atlas, seed, 1, VOLLEY_MAX_CORNERS);
}

static uint32_t make_few_large(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    return (number == 0 ? make_64_gon : make_polygon)(atlas, seed, number, radius);
}

void big_polygons_scene(trial *self) {
    body_set sets[] = {polygons_by("3 to 8 corners", make_polygon, SHARED_GEOMETRIES),
                       polygons_by("16 corners", make_16_gon, SHARED_GEOMETRIES),
                       polygons_by("64 corners", make_64_gon, SHARED_GEOMETRIES),
                       polygons_by("one body in 16 has 64", make_few_large, 16)};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        sets[i].peers = BESIDE_NONE;
        add_contacts(self, sets[i]);
    }
    compare_contacts(self);
    for (size_t i = 1; i < self->workload_count; i++) {
        report_costs(self, "time, as a multiple of small polygons", self->workloads[i],
                     self->workloads[0], 1);
    }
}
