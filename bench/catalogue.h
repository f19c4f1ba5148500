/* The scenes. Each fills a trial with workloads, runs it and reports its figures. */
#ifndef BENCH_CATALOGUE_H
#define BENCH_CATALOGUE_H

#include "engine/trial.h"

typedef void scene_function(trial *self);

typedef struct scene_entry {
    const char *name, *group, *summary;
    scene_function *run;
} scene_entry;

/* The next built-in scene that a name, a group or "all" stands for, or NULL. Start with NULL. */
const scene_entry *next_scene(const char *wanted, const scene_entry *previous);
void print_scenes(void);

scene_function scan_scene, large_scan_scene, small_scan_scene, dense_scan_scene,
    filtered_scan_scene, shared_scan_scene, struct_scan_scene, interleaved_scan_scene,
    moving_scan_scene;
scene_function uniform_scene, mixed_scene, clustered_scene, resting_scene, awkward_scene,
    threads_scene;
scene_function fluid_pairs_scene, fluid_lists_scene, fluid_threads_scene, fluid_size_scene;
scene_function graze_scene, cull_scene;
scene_function manifolds_scene, separations_scene, rays_scene;
scene_function nearest_scene, eight_nearest_scene, homing_scene, areas_scene, long_rays_scene,
    impacts_scene, single_tests_scene;
scene_function polygons_scene, instances_scene, shape_scan_scene, one_batch_scene;
scene_function scan_lengths_scene, lopsided_scene, few_rows_scene, beams_scene, hard_nearest_scene,
    bars_scene, row_order_scene, big_polygons_scene, far_geometry_scene;
scene_function movers_scene, solids_scene;
scene_function bullet_hell_scene, horde_scene, particles_scene, physics_scene;
scene_function worlds_scene, level_scene, one_row_scene, tracked_circles_scene, pile_threads_scene,
    large_pile_scene, worst_step_scene, ordered_particles_scene;
/* The colliders in the file that --scene names. */
scene_function file_scene;

#endif
