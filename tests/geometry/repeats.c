/* Chains as files hold them: with closing points, repeats, and points that differ by rounding. */
#include "checks.h"
#include "single.h"
#include "vector.h"

#include <string.h>

enum { MOST_CORNERS = 12, MOST_COPIES = 4, MOST_POINTS = (MOST_CORNERS + 1) * MOST_COPIES };

typedef struct outline {
    size_t count;
    float points[2 * MOST_POINTS];
    uint32_t edges[MOST_POINTS];
} outline;

static void append(outline *own, float x, float y) {
    own->points[2 * own->count] = x;
    own->points[2 * own->count++ + 1] = y;
}

static volley_shape row_of(const volley_atlas *atlas, uint32_t edge) {
    return volley_instance(atlas, edge, 0, 0, (volley_rotation){1, 0});
}

static size_t edge_count_of(const outline *own, bool closed) { return own->count - !closed; }

/* By up to two steps of a float. */
static float nudged(float value, dice *random) {
    for (int step = 0; step < 2 && one_in(random, 2); step++) {
        value = nextafterf(value, one_in(random, 2) ? INFINITY : -INFINITY);
    }
    return value;
}

/* Follows each corner with copies of it. A closed one starts anywhere, even among the copies, which
 * makes a closing point; shift is then how many points came before its start. */
static outline with_repeats(const outline *clean, size_t shift, dice *random) {
    outline padded = {0}, shifted = {0};
    for (size_t i = 0; i < clean->count; i++) {
        const float x = clean->points[2 * i], y = clean->points[2 * i + 1];
        append(&padded, x, y);
        for (size_t copies = below(random, MOST_COPIES); copies > 0; copies--) {
            const float other_x = nudged(x, random);
            append(&padded, other_x, nudged(y, random));
        }
    }
    for (size_t i = 0; i < padded.count; i++) {
        const float *const point = &padded.points[2 * ((i + shift) % padded.count)];
        append(&shifted, point[0], point[1]);
    }
    return shifted;
}

/* Boxes around both ends of an edge get the same contacts from the other, bit for bit. */
static bool are_one_edge(const volley_shape *edge, const volley_shape *other, const float *ends,
                         dice *random) {
    for (size_t i = 0; i < 16; i++) {
        const vector aside = times(heading(between(random, 0, 7)), 0.4);
        const volley_shape box =
            volley_obb(ends[i % 2 * 2] + (float)aside.x, ends[i % 2 * 2 + 1] + (float)aside.y, 0.5F,
                       0.4F, volley_degrees((float)between(random, 0, 90)));
        const volley_manifold found = manifold_of(edge, &box), wanted = manifold_of(other, &box);
        REQUIRE(same_bits(&found, &wanted, sizeof found));
    }
    return true;
}

static bool acts_as_the_clean_chain(volley_atlas *atlas, dice *random) {
    const bool closed = one_in(random, 2);
    const vector middle =
        one_in(random, 2) ? (vector){0, 0} : times(heading(between(random, 0, 7)), 9000);
    outline clean = {0};
    for (size_t count = 2 + below(random, MOST_CORNERS - 1); clean.count < count;) {
        const vector way = heading(2 * HALF_TURN * (double)clean.count / (double)count);
        const vector corner = plus(middle, times(way, between(random, 3, 20)));
        append(&clean, (float)corner.x, (float)corner.y);
    }
    const size_t shift = closed ? below(random, MOST_POINTS) : 0;
    outline given = with_repeats(&clean, shift, random);
    REQUIRE(volley_atlas_add_chain(atlas, clean.count, clean.points, closed, clean.edges) ==
            VOLLEY_OK);
    REQUIRE(volley_atlas_add_chain(atlas, given.count, given.points, closed, given.edges) ==
            VOLLEY_OK);

    const volley_shape everything = volley_circle((float)middle.x, (float)middle.y, 100);
    size_t kept = 0;
    for (size_t i = 0; i < edge_count_of(&given, closed); i++) {
        const size_t place = (i + given.count - shift % given.count) % given.count;
        const volley_shape edge = row_of(atlas, given.edges[place]);
        const volley_batch one = volley_one(&edge);
        float ends[2 * VOLLEY_MAX_CORNERS], wanted[2 * VOLLEY_MAX_CORNERS];
        REQUIRE(volley_check(&one, NULL) == VOLLEY_OK);
        if (volley_atlas_corners(atlas, edge.geometry, ends) == 0) {
            REQUIRE(!volley_test(&edge, &everything) && manifold_of(&everything, &edge).count == 0);
            continue;
        }
        REQUIRE(kept < edge_count_of(&clean, closed));
        const volley_shape twin = row_of(atlas, clean.edges[kept++]);
        REQUIRE(volley_atlas_corners(atlas, twin.geometry, wanted) == 2);
        REQUIRE(same_bits(ends, wanted, 4 * sizeof *ends));
        STEP(are_one_edge(&edge, &twin, ends, random));
    }
    REQUIRE(kept == edge_count_of(&clean, closed));
    return true;
}

bool chains_with_repeats_act_as_clean_ones(void) {
    volley_atlas *const atlas = volley_atlas_create(NULL);
    dice random = {0};
    bool held = true;
    for (int i = 0; held && i < 500; i++) {
        held = acts_as_the_clean_chain(atlas, &random);
    }
    volley_atlas_destroy(atlas);
    return held;
}

bool chains_drop_rounding_and_keep_detail(void) {
    static const struct {
        const char *name, *kept; /* a mark for each edge */
        bool closed;
        size_t count;
        float points[16];
    } cases[] = {
        {"a closing point", "++++-", true, 5, {0, 0, 4, 0, 4, 3, 0, 3, 0, 0}},
        {"a step back along a floor", "+-+", false, 4, {20, 0, 10, 0, 10.000001F, 0, 0, 0}},
        {"the same in six digits", "+-+", false, 4, {20, 0, 10, 0, 10.0001F, 0, 0, 0}},
        {"noise around the origin", "+-+", false, 4, {9, 0, 0, 0, 1e-6F, -2e-6F, -9, 0}},
        {"a circle that all but closes",
         "++++-",
         true,
         5,
         {50, 0, 0, 50, -50, 0, 0, -50, 50, 9e-6F}},
        {"repeats at both open ends", "-+-", false, 4, {1, 1, 1, 1, 5, 1, 5.0000005F, 1}},
        {"one edge of one step", "+", false, 2, {1, 0, 1.0000001F, 0}},
        {"a thin box far out", "++++", true, 4, {5e6F, 0, 5000004, 0, 5000004, 0.25F, 5e6F, 0.25F}},
        {"stairs at the last digit",
         "++++",
         false,
         5,
         {8e6F, 8e6F, 8000001, 8e6F, 8000001, 8000001, 8000002, 8000001, 8000002, 8000002}},
        {"a step beside an endless floor", "+++", false, 4, {1e9F, 0, 0, 0, 0, 16, -200, 16}},
        {"a step between endless floors", "+++", false, 4, {1e9F, 0, 0, 0, 0, 1, -1e9F, 1}},
        {"a lip between long floors", "+++", false, 4, {9000, 0, 0, 0, 0, 1, -9000, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        volley_atlas *const atlas = volley_atlas_create(NULL);
        uint32_t edges[8] = {0};
        char kept[9] = {0};
        const volley_status status =
            volley_atlas_add_chain(atlas, cases[i].count, cases[i].points, cases[i].closed, edges);
        for (size_t edge = 0; edges[edge] != 0; edge++) {
            float ends[2 * VOLLEY_MAX_CORNERS];
            kept[edge] = volley_atlas_corners(atlas, edges[edge], ends) == 2 ? '+' : '-';
        }
        volley_atlas_destroy(atlas);
        REQUIRE_THAT(status == VOLLEY_OK && strcmp(kept, cases[i].kept) == 0, "%s keeps %s",
                     cases[i].name, kept);
    }
    return true;
}
