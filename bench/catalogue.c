/* The names, groups and summaries of the built-in scenes. */
#include "catalogue.h"

#include <stdio.h>
#include <string.h>

static const scene_entry scenes[] = {
    {"scan", "scans", "one shape against rows that fit the cache", scan_scene},
    {"scan-large", "scans", "one shape against rows that outgrow the cache", large_scan_scene},
    {"scan-small", "scans", "one shape against a few rows, call included", small_scan_scene},
    {"scan-variants", "scans", "what an option or a layout costs a scan", scan_variants_scene},
    {"uniform", "pairs", "rebuild and all pairs, evenly spread circles", uniform_scene},
    {"uneven", "pairs", "rebuild and all pairs, mixed sizes and clusters", uneven_scene},
    {"awkward", "pairs", "rebuild and all pairs, layouts that trouble an index", awkward_scene},
    {"threads", "pairs", "rebuild and all pairs, on several threads and on one", threads_scene},
    {"fluid-pairs", "crowds", "a crowd's pairs at 6, 12 and 30 neighbours", fluid_pairs_scene},
    {"fluid-lists", "crowds", "its neighbour lists", fluid_lists_scene},
    {"fluid-threads", "crowds", "a crowd of a million, on several threads and on one",
     fluid_threads_scene},
    {"graze", "bullets", "hit and graze among mixed bullets, in structs and in a store",
     graze_scene},
    {"homing", "bullets", "each shot's nearest of a few enemies", homing_scene},
    {"manifolds", "contacts", "contact points of listed pairs of boxes and polygons",
     manifolds_scene},
    {"separations", "contacts", "depth and normal of listed pairs of circles", separations_scene},
    {"rays", "queries", "closest-hit rays through an index of boxes", rays_scene},
    {"nearest", "queries", "the k nearest of many points, through an index", nearest_scene},
    {"areas", "queries", "the rows in small areas, through an index", areas_scene},
    {"builds", "queries", "building the index for those queries", builds_scene},
    {"movers", "levels", "characters that walk and jump on 10,000 edges", movers_scene},
    {"scan-lengths", "cliffs", "what one more row costs a scan", scan_lengths_scene},
    {"hard-pairs", "cliffs", "common moves, long diagonals and stacked rows", hard_pairs_scene},
    {"hard-nearest", "cliffs", "nearest queries that trouble an index or a scan",
     hard_nearest_scene},
    {"hard-rays", "cliffs", "rays far from the origin and down corridors", hard_rays_scene},
    {"big-polygons", "cliffs", "contact points of polygons with many corners", big_polygons_scene},
    {"worlds", "tracker", "a resting pyramid, a churning mix and sparse rain", worlds_scene},
    {"level", "tracker", "50 bodies that move among 46,000 tiles, and among ten times as many",
     level_scene},
    {"one-row", "tracker", "one row moved, added, removed, switched or teleported", one_row_scene},
    {"tracked-circles", "tracker", "pairs of circles, of which few or all move",
     tracked_circles_scene},
    {"pile-threads", "tracker", "a settled pile, on several threads and on one",
     pile_threads_scene},
    {"bullet-hell", "frames", "a frame of the example bullet-hell", bullet_hell_scene},
    {"particles", "frames", "a step of the example particles", particles_scene},
    {"physics", "frames", "a step of the example physics-step", physics_scene},
    {NULL, NULL, NULL, NULL}};

const scene_entry *next_scene(const char *wanted, const scene_entry *previous) {
    for (const scene_entry *entry = previous != NULL ? previous + 1 : scenes; entry->name != NULL;
         entry++) {
        if (strcmp(wanted, "all") == 0 || strcmp(wanted, entry->group) == 0 ||
            strcmp(wanted, entry->name) == 0) {
            return entry;
        }
    }
    return NULL;
}

void print_scenes(void) {
    const char *group = "";
    for (const scene_entry *entry = scenes; entry->name != NULL; entry++) {
        if (strcmp(group, entry->group) != 0) {
            group = entry->group;
            printf("\nGroup %s:\n", group);
        }
        printf("  %-16s %s\n", entry->name, entry->summary);
    }
}
