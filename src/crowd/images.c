/* Moves the rows of a pair to their nearest images. */
#include "crowd/images.h"

#include "measure/measure.h"

typedef struct image_pairs {
    size_t count;
    volley_shape shapes[IMAGE_PAIRS][2];
    volley_pair sides[IMAGE_PAIRS];
} image_pairs;

/* From a shape's x, y to the middle of its bounds. */
static point2 to_middle(const volley_shape *shape) {
    if (facts_of(shape->kind).centred && shape->move_x == 0 && shape->move_y == 0) {
        return (point2){0, 0};
    }
    const extent2 bounds = volley_shape_extent(shape);
    return point2_scale(point2_add(bounds.low, bounds.high), 0.5);
}

/* The period that takes a place within one and a half periods of 0 to within a half, or 0. */
static double lap_of(double at, double period) {
    return (at > period / 2 ? period : 0) - (at < -period / 2 ? period : 0);
}

/* Within half a period of 0. It does not round. */
static double nearest_to_zero(double at, double period) {
    at = fabs(at) > period ? fmod(at, period) : at;
    return at - lap_of(at, period);
}

static void move_along(volley_shape *shape, size_t axis, double to) {
    float *const at = axis == 0 ? &shape->x : &shape->y;
    float *const end = axis == 0 ? &shape->end_x : &shape->end_y;
    *end = (float)(to + ((double)*end - (double)*at));
    *at = (float)to;
}

/* On an axis where b's nearest image is another, a goes to 0 and that image beside it, so that
 * rounding goes by their sizes and not by the period. Returns the most periods that lay between
 * their middles, or 0 if nothing moved. */
static double take_nearest_images(volley_shape pair[2], const float periods[AXES]) {
    const point2 skew = point2_sub(to_middle(&pair[1]), to_middle(&pair[0]));
    double most = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        const double period = (double)periods[axis], offset = axis == 0 ? skew.x : skew.y;
        const double a = (double)(axis == 0 ? pair[0].x : pair[0].y);
        const double b = (double)(axis == 0 ? pair[1].x : pair[1].y);
        if (period > 0 && fabs(b - a + offset) > period / 2) {
            const double between = nearest_to_zero(b, period) - nearest_to_zero(a, period);
            const double rest = nearest_to_zero(offset, period);
            move_along(&pair[0], axis, 0);
            move_along(&pair[1], axis, between - lap_of(between + rest, period) - (offset - rest));
            most = larger_double(most, fabs(b - a + offset) / period);
        }
    }
    return most;
}

static void start_images(image_pairs *images) {
    images->count = 0;
    for (uint32_t i = 0; i < IMAGE_PAIRS; i++) {
        images->sides[i] = (volley_pair){2 * i, 2 * i + 1};
    }
}

static volley_shape *read_pair(image_pairs *images, const crowd_update *update, volley_pair rows) {
    volley_shape *const pair = images->shapes[images->count];
    (void)volley_read_row(&update->rows, rows.a, &pair[0]);
    (void)volley_read_row(&update->rows, rows.b, &pair[1]);
    return pair;
}

static volley_batch batch_of_images(const image_pairs *images, const crowd_update *update) {
    volley_batch batch = volley_shapes(2 * images->count, images->shapes[0], sizeof(volley_shape));
    batch.layer.data = batch.mask.data = batch.group.data = NULL;
    if (!(batch_traits(&update->rows) & HAS_MARGIN)) {
        batch.margin.data = NULL;
    }
    return batch_traits(&update->rows) & (HAS_MOTION | HAS_TURN) ? batch : volley_still(batch);
}

size_t volley_keep_crossing_hits(const crowd_update *update, volley_pair *pairs, size_t count) {
    image_pairs images;
    start_images(&images);
    for (size_t i = 0; i < count; i++) {
        volley_shape *const pair = read_pair(&images, update, pairs[i]);
        const volley_shape given[2] = {pair[0], pair[1]};
        const double periods = take_nearest_images(pair, update->periods);
        /* Two rows that are each half a period wide may touch on both sides. */
        if (periods > 0.75 || (periods > 0 && !volley_test(&given[0], &given[1]))) {
            pairs[images.count++] = pairs[i];
        }
    }
    if (images.count == 0) {
        return 0;
    }
    const volley_batch batch = batch_of_images(&images, update);
    volley_pairs hits = {.items = images.sides, .capacity = IMAGE_PAIRS};
    (void)volley_overlap_listed(&batch, NULL, images.sides, images.count, &hits);
    for (size_t i = 0; i < hits.count; i++) {
        pairs[i] = pairs[hits.items[i].a / 2];
    }
    return hits.count;
}

void volley_separate_images(const crowd_update *update, const volley_pair *pairs,
                            const size_t *places, size_t count, volley_separation *out) {
    image_pairs images;
    for (start_images(&images); images.count < count; images.count++) {
        take_nearest_images(read_pair(&images, update, pairs[places[images.count]]),
                            update->periods);
    }
    const volley_batch batch = batch_of_images(&images, update);
    volley_separation found[IMAGE_PAIRS];
    (void)volley_separations(&batch, NULL, images.sides, count, found);
    for (size_t i = 0; i < count; i++) {
        out[places[i]] = found[i];
    }
}
