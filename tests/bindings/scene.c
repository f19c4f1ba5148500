/* Prints a scene and C's answers about it, which each package must repeat bit for bit.
 *
 * A line is a name and its numbers. Nine digits bring back a float exactly, and infinity is "inf".
 * Rows count from 0, and VOLLEY_NO_ROW is 4294967295. A struct's fields are in the header's order.
 */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <volley.h>

enum { ROWS = 300, QUERIES = 40, NEAREST = 3, MOST_PARTS = 64 };

#define FLOATS(name, array) print(name, "f", array, sizeof(array) / sizeof(float))
#define PAIRS "uu"
#define SEPARATIONS "fff"
#define MANIFOLDS "ffufffufffu"
#define FOUND "ufffff"
#define MOVED "ffffffuuuu"

/* fields has a letter for each word of an item: f for a float and u for an unsigned. */
static void print(const char *name, const char *fields, const void *items, size_t count) {
    const size_t width = strlen(fields);
    printf("%s", name);
    for (size_t i = 0; i < count * width; i++) {
        union {
            float real;
            uint32_t whole;
        } word;
        memcpy(&word, (const char *)items + i * sizeof word, sizeof word);
        if (fields[i % width] == 'f') {
            printf(" %.9g", (double)word.real);
        } else {
            printf(" %" PRIu32, word.whole);
        }
    }
    printf("\n");
}

static void must(volley_status status) {
    if (status != VOLLEY_OK) {
        (void)fprintf(stderr, "scene: %s\n", volley_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void random_column(const char *name, float *column, size_t count, float low, float high) {
    static uint32_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525U + 1013904223U;
        column[i] = low + (high - low) * ((float)(state >> 8) / 0x1p24f);
    }
    print(name, "f", column, count);
}

static volley_batch make_discs(void) {
    static float x[ROWS], y[ROWS], radius[ROWS];
    random_column("discs.x", x, ROWS, 0, 100);
    random_column("discs.y", y, ROWS, 0, 100);
    random_column("discs.radius", radius, ROWS, 0.5f, 3);
    return volley_circles(ROWS, x, y, radius);
}

static volley_batch make_ellipses(void) {
    static float x[ROWS], y[ROWS], half_width[ROWS], half_height[ROWS];
    static float degrees[ROWS], cosine[ROWS], sine[ROWS];
    random_column("ellipses.x", x, ROWS, 0, 100);
    random_column("ellipses.y", y, ROWS, 0, 100);
    random_column("ellipses.half_width", half_width, ROWS, 1, 4);
    random_column("ellipses.half_height", half_height, ROWS, 0.5f, 2);
    random_column("ellipses.degrees", degrees, ROWS, -180, 180);
    must(volley_degrees_many(ROWS, degrees, cosine, sine));
    FLOATS("ellipses.cos", cosine);
    FLOATS("ellipses.sin", sine);
    return volley_ellipses(ROWS, x, y, half_width, half_height, cosine, sine);
}

static volley_batch make_shots(void) {
    static float x[QUERIES], y[QUERIES], radius[QUERIES], move_x[QUERIES], move_y[QUERIES];
    random_column("shots.x", x, QUERIES, 15, 85);
    random_column("shots.y", y, QUERIES, 15, 85);
    random_column("shots.radius", radius, QUERIES, 0, 1);
    random_column("shots.move_x", move_x, QUERIES, -40, 40);
    random_column("shots.move_y", move_y, QUERIES, -60, 30);
    volley_batch shots = volley_circles(QUERIES, x, y, radius);
    shots.move_x.data = move_x;
    shots.move_y.data = move_y;
    return shots;
}

static void scans_and_contacts(const volley_batch *discs, const volley_batch *ellipses) {
    const volley_shape player = volley_circle(50, 50, 12), ray = volley_ray(-10, 20, 120, 60);
    uint32_t rows[ROWS];
    volley_rows hits = {rows, ROWS, 0};
    must(volley_overlap(&player, ellipses, &hits));
    print("overlap", "u", rows, hits.count);

    volley_impact impact;
    must(volley_cast(&ray, ellipses, 0, &impact));
    print("cast", FOUND, &impact, 1);
    volley_neighbor neighbor;
    must(volley_nearest(&player, ellipses, INFINITY, &neighbor));
    print("nearest", FOUND, &neighbor, 1);

    static volley_pair pairs[4 * ROWS];
    static volley_separation separations[4 * ROWS];
    static volley_manifold manifolds[4 * ROWS];
    volley_pairs found = {pairs, sizeof pairs / sizeof *pairs, 0, NULL, NULL};
    must(volley_overlap_pairs(discs, ellipses, &found));
    must(volley_separations(discs, ellipses, pairs, found.count, separations));
    must(volley_manifolds(discs, ellipses, pairs, found.count, manifolds));
    print("pairs", PAIRS, pairs, found.count);
    print("separations", SEPARATIONS, separations, found.count);
    print("manifolds", MANIFOLDS, manifolds, found.count);
}

static void index_queries(const volley_batch *discs, const volley_batch *shots) {
    volley_index *index = volley_index_create(NULL);
    must(volley_index_build(index, discs, NULL));
    volley_pairs found = {NULL, 0, 0, volley_pairs_grow, NULL};
    must(volley_index_pairs(index, NULL, &found));
    print("index.pairs", PAIRS, found.items, found.count);
    must(volley_index_overlap_many(index, shots, 0, 0, &found));
    print("index.overlap_many", PAIRS, found.items, found.count);

    volley_impact impacts[QUERIES];
    must(volley_index_cast_many(index, shots, 0, 0, 1, impacts));
    print("index.cast_many", FOUND, impacts, QUERIES);
    volley_neighbor neighbors[QUERIES * NEAREST];
    must(volley_index_nearest_many(index, shots, 0, 0, NEAREST, INFINITY, neighbors));
    print("index.nearest_many", FOUND, neighbors, sizeof neighbors / sizeof *neighbors);
    volley_pairs_release(&found);
    volley_index_destroy(index);
}

/* A room with a ramp, as a solid with a hole. Its parts are placed at 0, 0 with no turn. */
static void walk_a_level(const volley_batch *shots) {
    static const float points[] = {0,  0,  100, 0,  100, 100, 0,  100, 10,
                                   10, 60, 10,  90, 25,  90,  90, 10,  90};
    static const float zero[MOST_PARTS];
    const size_t counts[] = {4, 5};
    printf("level.counts %zu %zu\n", counts[0], counts[1]);
    FLOATS("level.points", points);

    volley_atlas *atlas = volley_atlas_create(NULL);
    const uint32_t *parts = NULL;
    size_t count = 0;
    must(volley_atlas_add_solid(atlas, 2, counts, points, 0, &parts, &count));
    must(count <= MOST_PARTS ? VOLLEY_OK : VOLLEY_TOO_MANY);
    print("level.geometry", "u", parts, count);

    const float one = 1;
    volley_batch level = volley_instances(count, atlas, parts, zero, zero, &one, zero);
    level.cos.stride = VOLLEY_SHARED;
    volley_index *index = volley_index_create(NULL);
    must(volley_index_build(index, &level, NULL));
    const volley_mover how = {.up_y = 1, .step = 0.5f, .snap = 0.25f};
    volley_moved moved[QUERIES];
    must(volley_index_move(index, shots, 0, 0, &how, moved));
    print("move", MOVED, moved, QUERIES);
    volley_index_destroy(index);
    volley_atlas_destroy(atlas);
}

/* The second update has the same discs at tracker.x. */
static void track(volley_batch discs) {
    static float x[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        x[i] = discs.x.data[i] + (float)(i % 3);
    }
    FLOATS("tracker.x", x);
    volley_tracker *tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    must(volley_tracker_update(tracker, &discs, NULL));
    discs.x.data = x;
    must(volley_tracker_update(tracker, &discs, NULL));
    print("tracker.pairs", PAIRS, tracker->pairs, tracker->count);
    print("tracker.previous", "u", tracker->previous, tracker->count);
    print("tracker.manifolds", MANIFOLDS, tracker->manifolds, tracker->count);
    print("tracker.ended", PAIRS, tracker->ended, tracker->ended_count);
    volley_tracker_destroy(tracker);
}

static void crowd_in_a_wrapped_world(const volley_batch *discs) {
    volley_crowd *crowd =
        volley_crowd_create(VOLLEY_WITH_SEPARATIONS | VOLLEY_WITH_NEIGHBORS, 100, 100, NULL);
    must(volley_crowd_update(crowd, discs, NULL));
    print("crowd.pairs", PAIRS, crowd->pairs, crowd->count);
    print("crowd.separations", SEPARATIONS, crowd->separations, crowd->count);
    print("crowd.spans", PAIRS, crowd->spans, ROWS);
    print("crowd.neighbors", "u", crowd->neighbors, 2 * crowd->count);
    print("crowd.order", "u", crowd->order, ROWS);
    volley_crowd_destroy(crowd);
}

int main(void) {
    const volley_batch discs = make_discs();
    const volley_batch ellipses = make_ellipses();
    const volley_batch shots = make_shots();
    scans_and_contacts(&discs, &ellipses);
    index_queries(&discs, &shots);
    walk_a_level(&shots);
    track(discs);
    crowd_in_a_wrapped_world(&discs);
    return EXIT_SUCCESS;
}
