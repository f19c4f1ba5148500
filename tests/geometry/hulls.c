/* Hulls and outlines: which corners an atlas keeps, and what it refuses. */
#include "checks.h"
#include "convex.h"

#include <string.h>

enum { MOST_POINTS = 200, SYMMETRIES = 8 };

typedef struct cloud {
    size_t count;
    float points[2 * MOST_POINTS];
} cloud;

typedef volley_status adder(volley_atlas *atlas, size_t count, const float *points, float radius,
                            uint32_t *geometry);

static vector point_of(const cloud *all, size_t i) {
    return widen(all->points[2 * (i % all->count)], all->points[2 * (i % all->count) + 1]);
}

static void append(cloud *all, vector point) {
    all->points[2 * all->count] = (float)point.x;
    all->points[2 * all->count++ + 1] = (float)point.y;
}

/* A refusal must leave the atlas empty, so that the next geometry is number 1. */
static bool add_to_new_atlas(adder *add, const cloud *given, volley_status expected, cloud *kept) {
    volley_atlas *atlas = volley_atlas_create(NULL);
    uint32_t number = 0;
    const volley_status status = add(atlas, given->count, given->points, 0, &number);
    if (status != VOLLEY_OK) {
        const volley_shape point = volley_circle(0, 0, 0);
        volley_atlas_add(atlas, &point, &number);
    }
    kept->count = volley_atlas_corners(atlas, number, kept->points);
    volley_atlas_destroy(atlas);
    REQUIRE_THAT(status == expected, "the status is '%s'", volley_status_text(status));
    REQUIRE(number == 1 && (kept->count > 0) == (status == VOLLEY_OK));
    return true;
}

static bool contains(const cloud *all, vector point) {
    size_t i = 0;
    while (i < all->count && length(minus(point_of(all, i), point)) > 0) {
        i++;
    }
    return i < all->count;
}

/* The corners are given points, each turns from x toward y, and no point is outside by more than
 * dropping a flat corner explains. */
static bool is_hull_of(const cloud *kept, const cloud *given) {
    convex hull;
    make_disc(&hull, (vector){0, 0}, 0);
    hull.count = 0;
    double winding = 0;
    for (size_t i = 0; i < kept->count; i++) {
        const vector in = minus(point_of(kept, i + 1), point_of(kept, i));
        const vector out = minus(point_of(kept, i + 2), point_of(kept, i + 1));
        REQUIRE(contains(given, point_of(kept, i)));
        REQUIRE(kept->count < 3 ? kept->count == 1 || length(in) > 0 : cross(in, out) > 0);
        winding += atan2(cross(in, out), dot(in, out));
        add_disc(&hull, point_of(kept, i), 0);
    }
    REQUIRE(kept->count < 3 || fabs(winding - 2 * HALF_TURN) < 1);
    double largest = 0, size = 0;
    for (size_t i = 0; i < given->count; i++) {
        const vector point = point_of(given, i);
        largest = fmax(largest, fmax(fabs(point.x), fabs(point.y)));
        size = fmax(size, length(minus(point, point_of(given, 0))));
    }
    for (size_t i = 0; i < given->count; i++) {
        convex point;
        make_disc(&point, point_of(given, i), 0);
        const double outside = convex_gap(&hull, &point, (vector){0, 0}, (vector){0, 0}).distance;
        REQUIRE_THAT(outside <= 0x1p-23 * fmin(largest, size), "point %zu is %.3g outside", i,
                     outside);
    }
    return true;
}

/* Exactly the same figure: from another point on, turned by quarters, mirrored and scaled. */
static cloud rearranged(const cloud *original, size_t way) {
    static const double scales[] = {1, 0x1p-40, 0x1p14};
    cloud changed = {0};
    for (size_t i = 0; i < original->count; i++) {
        vector point = times(point_of(original, i + way), scales[way / SYMMETRIES % 3]);
        point.x = way & 4 ? -point.x : point.x;
        for (size_t turn = 0; turn < way % 4; turn++) {
            point = quarter_turn(point);
        }
        append(&changed, point);
    }
    return changed;
}

static bool gives_in_one_arrangement(const cloud *given, size_t corners, volley_status as_outline) {
    cloud kept;
    const bool fits = corners <= VOLLEY_MAX_CORNERS;
    STEP(add_to_new_atlas(volley_atlas_add_hull, given, fits ? VOLLEY_OK : VOLLEY_TOO_MANY, &kept));
    REQUIRE_THAT(!fits || kept.count == corners, "the hull has %zu corners", kept.count);
    STEP(!fits || is_hull_of(&kept, given));
    STEP(add_to_new_atlas(volley_atlas_add_polygon, given, as_outline, &kept));
    REQUIRE_THAT(as_outline != VOLLEY_OK || kept.count == corners, "the outline has %zu corners",
                 kept.count);
    return as_outline != VOLLEY_OK || is_hull_of(&kept, given);
}

static bool gives(const char *name, const cloud *original, size_t corners,
                  volley_status as_outline) {
    for (size_t way = 0; way < (size_t)3 * SYMMETRIES; way++) {
        const cloud given = rearranged(original, way);
        if (!gives_in_one_arrangement(&given, corners, as_outline)) {
            const size_t used = strlen(complaint);
            (void)snprintf(complaint + used, sizeof complaint - used,
                           "\n    for '%s' of %zu points, in arrangement %zu", name, given.count,
                           way);
            return false;
        }
    }
    return true;
}

bool hard_hulls_have_their_known_corners(void) {
    static const struct {
        const char *name;
        size_t corners;
        volley_status as_outline;
        cloud given;
    } cases[] = {
        {"a corner flatter than rounding",
         4,
         VOLLEY_OK,
         {5,
          {-1.7008221F, -1.4322171F, 0.5F, -0.5F, 0.10499287F, 0.97400856F, -0.65800285F,
           0.9266081F, -0.9945548F, 0.16533786F}}},
        {"points on one line", 2, VOLLEY_OK, {4, {0, 0, 10, 10, 5, 5, 3, 3}}},
        {"both zeros, in rows",
         4,
         VOLLEY_BAD_GEOMETRY,
         {8,
          {-0.2F, -0.1F, 0, -0.1F, 0.2F, -0.1F, -0.0F, -0.1F, -0.2F, 0.1F, 0, 0.1F, 0.2F, 0.1F,
           -0.0F, 0.1F}}},
        {"a small square far out",
         4,
         VOLLEY_OK,
         {4,
          {-15000.36F, -15000.36F, -14999.64F, -15000.36F, -14999.64F, -14999.64F, -15000.36F,
           -14999.64F}}},
        {"a thin box further out than floats have fractions",
         4,
         VOLLEY_OK,
         {4, {60000, 0, 60000.0625F, 0, 60000.0625F, 0x1p-9F, 60000, 0x1p-9F}}},
        {"the same with a notch",
         4,
         VOLLEY_BAD_GEOMETRY,
         {5,
          {60000, 0, 60000.0625F, 0, 60000.0625F, 0x1p-9F, 60000.03125F, 0x1p-10F, 60000,
           0x1p-9F}}},
        {"a point on a slope, saved with six digits",
         3,
         VOLLEY_OK,
         {4, {0, 0, 32, 0, 32, 16, 10.6667F, 5.33333F}}},
        {"a corner given twice, the later one first",
         5,
         VOLLEY_OK,
         {5, {0, 0, 8, 0, 7.9999F, 6, 8, 5.9999F, 0, 6}}},
        {"a long plank with a shallow notch",
         4,
         VOLLEY_BAD_GEOMETRY,
         {5, {0, 0, 1000, 0, 1000, 1, 500, 0.99F, 0, 1}}},
        {"a side that runs back over itself",
         4,
         VOLLEY_BAD_GEOMETRY,
         {6, {0, 0, 3, 0, 1, 0, 4, 0, 4, 3, 0, 3}}},
        {"a rectangle with two corners swapped",
         4,
         VOLLEY_BAD_GEOMETRY,
         {4, {100, 750, 200, 750, 100, 150, 200, 150}}},
        {"one point three times", 1, VOLLEY_OK, {3, {3, 4, 3, 4, 3, 4}}},
        {"the first corner again at the end", 4, VOLLEY_OK, {5, {0, 0, 4, 0, 4, 3, 0, 3, 0, 0}}},
        {"a triangle just thicker than rounding", 3, VOLLEY_OK, {3, {0, 0, 1000, 0, 500, 0.0001F}}},
        {"a star that turns one way throughout",
         5,
         VOLLEY_BAD_GEOMETRY,
         {5,
          {1, 0, -0.809017F, 0.58778524F, 0.309017F, -0.95105654F, 0.309017F, 0.95105654F,
           -0.809017F, -0.58778524F}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        STEP(gives(cases[i].name, &cases[i].given, cases[i].corners, cases[i].as_outline));
    }
    return true;
}

/* Every step-th corner of a regular polygon. They are even numbers, so midpoints are exact. */
static cloud ring(size_t count, size_t step) {
    cloud all = {0};
    for (size_t i = 0; i < count; i++) {
        const vector point =
            times(heading(2 * HALF_TURN * (double)(i * step % count) / (double)count), 4096);
        append(&all, (vector){2 * round(point.x), 2 * round(point.y)});
    }
    return all;
}

static bool rings_of_one_count_are_judged(size_t count) {
    const cloud plain = ring(count, 1);
    const volley_status status = count <= VOLLEY_MAX_CORNERS ? VOLLEY_OK : VOLLEY_TOO_MANY;
    STEP(gives("a ring", &plain, count, status));
    cloud padded = {0};
    for (size_t i = 0; i < count; i++) {
        append(&padded, point_of(&plain, i));
        append(&padded, point_of(&plain, i));
        append(&padded, times(plus(point_of(&plain, i), point_of(&plain, i + 1)), 0.5));
    }
    STEP(gives("a ring with repeats and midpoints", &padded, count, status));
    if (status != VOLLEY_OK) {
        return true;
    }
    cloud dented = plain;
    append(&dented, times(plus(point_of(&plain, 0), point_of(&plain, count - 1)), 0.497));
    STEP(gives("a ring with a dent", &dented, count, VOLLEY_BAD_GEOMETRY));
    cloud twice = plain;
    for (size_t i = 0; i < count; i++) {
        append(&twice, point_of(&plain, i));
    }
    STEP(gives("a ring that goes round twice", &twice, count, VOLLEY_BAD_GEOMETRY));
    const cloud star = ring(count, 2);
    return count < 5 || count % 2 == 0 || gives("a star", &star, count, VOLLEY_BAD_GEOMETRY);
}

bool outlines_are_taken_only_if_convex(void) {
    static const size_t counts[] = {3, 4, 5, 7, 8, 9, 63, 64, 65};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        STEP(rings_of_one_count_are_judged(counts[i]));
    }
    return true;
}

/* A box with points pushed in along each side, by up to a share of its height. */
static cloud dented_box(double share, dice *random) {
    const double height = ldexp(1, whole_between(random, -20, 20)),
                 width = height * between(random, 1, 8);
    const vector axis = heading(between(random, 0, 7));
    const vector place =
        times(heading(between(random, 0, 7)), one_in(random, 2) ? 0 : 100 * height);
    const vector corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}};
    const size_t deepest = below(random, 4);
    cloud box = {0};
    for (size_t i = 0; i < 4; i++) {
        const vector span = minus(corners[i + 1], corners[i]);
        const double depth = share * height * (i == deepest ? 1 : between(random, 0, 1));
        const vector dent = plus(times(span, between(random, 0.1, 0.9)),
                                 times(normalised(quarter_turn(span)), depth));
        append(&box, plus(place, turned(corners[i], axis)));
        append(&box, plus(place, turned(plus(corners[i], dent), axis)));
    }
    return box;
}

/* Its sides' midpoints are rounded to either side, and would be corners too many. */
static bool far_ring_with_midpoints_is_taken(void) {
    cloud given = {0}, kept;
    for (size_t i = 0; i < (size_t)2 * VOLLEY_MAX_CORNERS; i++) {
        const double step = HALF_TURN / VOLLEY_MAX_CORNERS;
        append(&given, plus((vector){1e5, 1e5},
                            times(heading(step * (double)i), i % 2 ? 100 * cos(step) : 100)));
    }
    STEP(add_to_new_atlas(volley_atlas_add_polygon, &given, VOLLEY_OK, &kept));
    REQUIRE(kept.count == VOLLEY_MAX_CORNERS);
    return true;
}

bool slight_dents_are_filled_at_any_size_and_place(void) {
    dice random = {0};
    for (size_t i = 0; i < 1000; i++) {
        const bool slight = i % 2 == 0;
        const cloud box = dented_box(slight ? 0x1p-10 : 0x1.1p-10, &random);
        const cloud given = rearranged(&box, i / 2 % SYMMETRIES);
        cloud kept;
        STEP(add_to_new_atlas(volley_atlas_add_polygon, &given,
                              slight ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY, &kept));
        STEP(!slight || is_hull_of(&kept, &given));
    }
    return far_ring_with_midpoints_is_taken();
}

/* On a small grid, points repeat and line up. Far out, the grid is only a few roundings wide. */
bool hulls_hold_all_their_points(void) {
    dice random = {0};
    for (int i = 0; i < 2000; i++) {
        const int width = whole_between(&random, 0, 6);
        const int height = whole_between(&random, 0, 6);
        const vector axis = one_in(&random, 2) ? (vector){1, 0} : heading(between(&random, 0, 7));
        const double far = one_in(&random, 2) ? 0 : ldexp(1, whole_between(&random, 0, 24));
        cloud given = {0};
        for (size_t left = 1 + below(&random, one_in(&random, 8) ? MOST_POINTS : 12); left > 0;
             left--) {
            const int x = whole_between(&random, 0, width);
            append(&given, turned((vector){far + x, whole_between(&random, 0, height)}, axis));
        }
        cloud kept;
        STEP(add_to_new_atlas(volley_atlas_add_hull, &given, VOLLEY_OK, &kept));
        STEP(is_hull_of(&kept, &given));
    }
    return true;
}
