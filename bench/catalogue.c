/* The names, groups and summaries of the built-in scenes. */
#include "catalogue.h"

#include <stdio.h>
#include <string.h>

static const scene_entry scenes[] = {
    {"scan", "scans", "one shape against rows that fit the cache", scan_scene},
    {"scan-large", "scans", "one shape against rows that outgrow the cache", large_scan_scene},
    {"scan-small", "scans", "one shape against a few rows, call included", small_scan_scene},
    {"scan-dense", "scans", "a scan in which half the rows hit", dense_scan_scene},
    {"scan-filter", "scans", "a scan with layers, masks and groups", filtered_scan_scene},
    {"scan-shared", "scans", "a scan of rows that share one size", shared_scan_scene},
    {"scan-structs", "scans", "a scan of an array of structs", struct_scan_scene},
    {"scan-interleaved", "scans", "a scan of rows whose x and y alternate in one array",
     interleaved_scan_scene},
    {"scan-moving", "scans", "a swept scan of circles", moving_scan_scene},
    {"uniform", "pairs", "rebuild and all pairs, evenly spread circles", uniform_scene},
    {"mixed", "pairs", "rebuild and all pairs, 0.5% of circles 20 times larger", mixed_scene},
    {"clustered", "pairs", "rebuild and all pairs, circles in clusters", clustered_scene},
    {"resting", "pairs", "rebuild and all pairs, few circles moving", resting_scene},
    {"awkward", "pairs", "rebuild and all pairs, layouts that trouble an index", awkward_scene},
    {"threads", "pairs", "rebuild and all pairs, on several threads and on one", threads_scene},
    {"fluid-pairs", "crowds", "a crowd's pairs at 6, 12 and 30 neighbours, open and wrapped",
     fluid_pairs_scene},
    {"fluid-lists", "crowds", "its neighbour lists", fluid_lists_scene},
    {"fluid-threads", "crowds", "a crowd of a million, on several threads and on one",
     fluid_threads_scene},
    {"fluid-size", "crowds", "a crowd's time and memory, and with ten times the rows",
     fluid_size_scene},
    {"graze", "bullets", "hit and graze among mixed bullets, in structs and in a store",
     graze_scene},
    {"homing", "bullets", "each shot's nearest of a few enemies", homing_scene},
    {"cull", "bullets", "removing the few bullets that have left the field", cull_scene},
    {"manifolds", "contacts", "contact points of listed pairs of boxes", manifolds_scene},
    {"separations", "contacts", "depth and normal of listed pairs of circles", separations_scene},
    {"rays", "contacts", "closest-hit rays through an index of boxes", rays_scene},
    {"nearest", "queries", "the nearest of many points, through an index", nearest_scene},
    {"nearest-8", "queries", "the eight nearest of many points, through an index",
     eight_nearest_scene},
    {"areas", "queries", "the rows in small areas, through an index", areas_scene},
    {"long-rays", "queries", "closest-hit rays across clusters of boxes", long_rays_scene},
    {"impacts", "queries", "the first touch of listed pairs that move", impacts_scene},
    {"single-tests", "queries", "whether two shapes overlap, one call a pair", single_tests_scene},
    {"polygons", "shapes", "contact points of listed pairs of polygons", polygons_scene},
    {"instances", "shapes", "contact points of instances of circles, rectangles and polygons",
     instances_scene},
    {"scan-shapes", "shapes", "one circle against ellipses, tapers and instances",
     shape_scan_scene},
    {"one-batch", "shapes", "the physics frame as one batch of instances", one_batch_scene},
    {"movers", "levels", "characters that walk and jump on 10,000 edges", movers_scene},
    {"solids", "levels", "making solids of long outlines and of a large map", solids_scene},
    {"scan-lengths", "cliffs", "what one more row costs a scan", scan_lengths_scene},
    {"lopsided", "cliffs", "every pair of a long and a short batch, both ways", lopsided_scene},
    {"few-rows", "cliffs", "every pair among a few rows, with no index", few_rows_scene},
    {"beams", "cliffs", "the rows on a slanted line, by index and by scan", beams_scene},
    {"hard-nearest", "cliffs", "nearest queries that trouble an index", hard_nearest_scene},
    {"bars", "cliffs", "rebuild and all pairs, long level bars", bars_scene},
    {"row-order", "cliffs", "building from rows in spatial order, and shuffled", row_order_scene},
    {"big-polygons", "cliffs", "contact points of polygons with many corners", big_polygons_scene},
    {"far-geometry", "cliffs", "a scan of instances whose atlas holds a far edge",
     far_geometry_scene},
    {"worlds", "tracker", "a resting pyramid, a churning mix and sparse rain", worlds_scene},
    {"level", "tracker", "50 bodies that move among 46,000 tiles, and among ten times as many",
     level_scene},
    {"one-row", "tracker", "one row moved, added, removed, switched or teleported", one_row_scene},
    {"tracked-circles", "tracker", "pairs of circles, of which few or all move",
     tracked_circles_scene},
    {"pile-threads", "tracker", "a settled pile, on several threads and on one",
     pile_threads_scene},
    {"pile-large", "tracker", "a settled pile of 250,000, polygons among them", large_pile_scene},
    {"worst-step", "tracker", "a pile that keeps changing how it moves", worst_step_scene},
    {"particles-order", "tracker", "the dam break, with its rows kept in spatial order",
     ordered_particles_scene},
    {"bullet-hell", "frames", "hits, grazes, lasers, shots and culling", bullet_hell_scene},
    {"horde", "frames", "a crowd pushed apart and shot at", horde_scene},
    {"particles", "frames", "a dam break against static boxes and segments", particles_scene},
    {"physics", "frames", "pairs, manifolds and rays among three kinds of body", physics_scene},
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
