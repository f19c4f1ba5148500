/* The scenes of listed pairs, and the geometries of their instances. */
#include "catalogue.h"

#include "baselines/peers.h"
#include "cliffs/cliff.h"
#include "listed.h"
#include "polygons.h"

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

static uint32_t make_either(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius) {
    return (number % 2 == 0 ? make_polygon : make_circle)(atlas, seed, number, radius);
}

static body_set polygons_by(const char *name, geometry_maker *make, size_t geometries) {
    return (body_set){name, VOLLEY_INSTANCE, 0.55F, 11.7F, make, geometries, false, BESIDE_ALL};
}

static void compare_contacts(trial *self) {
    run_trial(self);
    report_times(self);
    report_speed_ups(self, PER_PAIR_LOOP);
    report_peers(self);
}

void manifolds_scene(trial *self) {
    add_contacts(self, (body_set){.name = "box pairs", VOLLEY_OBB, 0.72F, 19});
    add_contacts(self, polygons_by("a polygon a body", make_polygon, SIZE_MAX));
    add_contacts(self, polygons_by("64 shared polygons", make_polygon, SHARED_GEOMETRIES));
    add_contacts(self, (body_set){"polygon and circle", VOLLEY_INSTANCE, 0.59F, 6, make_either,
                                  SHARED_GEOMETRIES, true, BESIDE_BOX2D3});
    compare_contacts(self);
}

void separations_scene(trial *self) {
    add_contacts(
        self,
        (body_set){.name = "circle pairs", VOLLEY_CIRCLE, 0.63F, 14.6F, .peers = BESIDE_NONE});
    compare_contacts(self);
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
    body_set sets[] = {polygons_by(ORDINARY "3 to 8 corners", make_polygon, SHARED_GEOMETRIES),
                       polygons_by("64 corners", make_64_gon, SHARED_GEOMETRIES),
                       polygons_by("one body in 16 has 64", make_few_large, 16)};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        sets[i].peers = BESIDE_NONE;
        add_contacts(self, sets[i]);
    }
    compare_contacts(self);
    report_twins(self);
}
