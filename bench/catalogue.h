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

scene_function scan_scene, large_scan_scene, small_scan_scene, scan_variants_scene;
scene_function uniform_scene, uneven_scene, awkward_scene, threads_scene;
scene_function fluid_pairs_scene, fluid_lists_scene, fluid_threads_scene;
scene_function graze_scene, homing_scene;
scene_function manifolds_scene, separations_scene;
scene_function rays_scene, nearest_scene, areas_scene, builds_scene;
scene_function movers_scene;
scene_function scan_lengths_scene, hard_pairs_scene, hard_nearest_scene, hard_rays_scene,
    big_polygons_scene;
scene_function worlds_scene, level_scene, one_row_scene, tracked_circles_scene, pile_threads_scene;
scene_function bullet_hell_scene, particles_scene, physics_scene;
/* The colliders in the file that --scene names. */
scene_function file_scene;

#endif
