/* The crowd against the scans, in open and wrapping worlds, and across backends and workers. */
#include "checks.h"
#include "crowds.h"
#include "layout.h"
#include "oracle.h"
#include "outputs.h"
#include "platform.h"
#include "single.h"

#include <stdlib.h>
#include <string.h>

/* Past this, the index stands in for the scan of every pair. */
enum { SCANNED_ROWS = 1500 };

static bool can_hit(const volley_shape *row) {
    return oracle_faults(row) == 0 && row->layer != 0 && row->mask != 0;
}

static bool orders_every_row(const volley_crowd *crowd, const side *rows) {
    bool *const seen = memset(before_guard(rows->count), 0, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        const uint32_t row = crowd->order[i];
        REQUIRE(row < rows->count && !seen[row]);
        REQUIRE(i == 0 || !can_hit(&rows->rows[row]) || can_hit(&rows->rows[crowd->order[i - 1]]));
        seen[row] = true;
    }
    return true;
}

/* The lists must hold each pair twice, and lie side by side. */
static bool lists_hold(const volley_crowd *crowd, size_t row_count, const volley_pairs *sorted) {
    volley_pairs halves[2] = {growing_pairs(), growing_pairs()};
    bool inside = true;
    for (uint32_t row = 0; row < row_count; row++) {
        const volley_span span = crowd->spans[row];
        inside = inside && span.first + (size_t)span.count <= 2 * crowd->count;
        for (size_t i = 0; inside && i < span.count; i++) {
            const uint32_t other = crowd->neighbors[span.first + i];
            append_pair(&halves[other < row], other < row ? other : row, other < row ? row : other);
        }
    }
    bool same = true;
    for (size_t i = 0; i < 2; i++) {
        volley_sort_pairs(halves[i].items, halves[i].count);
        same = same && same_pairs(&halves[i], sorted);
        free(halves[i].items);
    }
    REQUIRE(inside);
    return same;
}

static volley_pairs sorted_pairs_of(const volley_crowd *crowd) {
    const size_t size = crowd->count * sizeof(volley_pair);
    const volley_pairs sorted = {memcpy(before_guard(size), crowd->pairs, size), crowd->count,
                                 crowd->count, NULL, NULL};
    volley_sort_pairs(sorted.items, sorted.count);
    return sorted;
}

static bool equals_reference(const volley_crowd *crowd, unsigned with, const volley_crowd *wanted,
                             size_t rows) {
    const size_t count = crowd->count;
    REQUIRE(count == wanted->count);
    REQUIRE(same_bits(crowd->order, wanted->order, rows * sizeof(uint32_t)));
    REQUIRE(with & (VOLLEY_WITH_PAIRS | VOLLEY_WITH_SEPARATIONS)
                ? same_bits(crowd->pairs, wanted->pairs, count * sizeof(volley_pair))
                : crowd->pairs == NULL);
    REQUIRE(with & VOLLEY_WITH_SEPARATIONS ? same_bits(crowd->separations, wanted->separations,
                                                       count * sizeof(volley_separation))
                                           : crowd->separations == NULL);
    REQUIRE(with & VOLLEY_WITH_NEIGHBORS
                ? same_bits(crowd->spans, wanted->spans, rows * sizeof(volley_span)) &&
                      same_bits(crowd->neighbors, wanted->neighbors, 2 * count * sizeof(uint32_t))
                : crowd->spans == NULL && crowd->neighbors == NULL);
    return true;
}

/* Each backend has other outputs, threads, layouts and an earlier scene, which must leave no trace.
 */
static bool backends_agree(const volley_crowd *wanted, const side *rows, const float periods[2],
                           uint64_t detail, dice *random) {
    bool agrees = true;
    for (size_t turn = 0; agrees && take_turn(turn, detail); turn++) {
        const unsigned with = (unsigned)(1 + below(random, 7)) * VOLLEY_WITH_PAIRS;
        volley_crowd *const crowd = volley_crowd_create(with, periods[0], periods[1], NULL);
        const volley_batch batch = lay_out(rows, random);
        const volley_batch earlier = volley_slice(&batch, 1, below(random, rows->count + 1));
        size_t threads = 1 + below(random, 8);
        const volley_workers workers = workers_on(&threads);
        agrees = volley_crowd_update(crowd, &earlier, one_in(random, 2) ? &workers : NULL) ==
                     VOLLEY_OK &&
                 volley_crowd_update(crowd, &batch, turn % 2 == 0 ? &workers : NULL) == VOLLEY_OK &&
                 equals_reference(crowd, with, wanted, rows->count);
        volley_crowd_destroy(crowd);
    }
    return agrees;
}

typedef bool crowd_check(const volley_crowd *crowd, const side *rows, const float periods[2],
                         const volley_pairs *sorted);

static bool crowd_holds(const side *rows, const float periods[2], crowd_check *is_right,
                        uint64_t detail) {
    dice random = {detail};
    volley_crowd *const crowd = volley_crowd_create(ALL_OF_A_CROWD, periods[0], periods[1], NULL);
    const volley_batch batch = lay_out(rows, &random);
    use_best_backend();
    const volley_status status = volley_crowd_update(crowd, &batch, NULL);
    const volley_pairs sorted = sorted_pairs_of(crowd);
    const bool held = status == VOLLEY_OK && orders_every_row(crowd, rows) &&
                      lists_hold(crowd, rows->count, &sorted) &&
                      is_right(crowd, rows, periods, &sorted) &&
                      backends_agree(crowd, rows, periods, detail, &random);
    volley_crowd_destroy(crowd);
    REQUIRE_THAT(status == VOLLEY_OK, "%s", volley_status_text(status));
    return held;
}

/* b NULL means a against itself. */
static void scan_pairs(const side *a, const side *b, volley_pairs *found) {
    const volley_batch rows = volley_shapes(a->count, a->rows, 0);
    const volley_batch others = b != NULL ? volley_shapes(b->count, b->rows, 0) : rows;
    if (a->count <= SCANNED_ROWS) {
        volley_overlap_pairs(&rows, b != NULL ? &others : NULL, found);
        return;
    }
    volley_index *const indexes[] = {volley_index_create(NULL), volley_index_create(NULL)};
    volley_index_build(indexes[0], &rows, NULL);
    volley_index_build(indexes[1], &others, NULL);
    volley_index_pairs(indexes[0], b != NULL ? indexes[1] : NULL, found);
    volley_sort_pairs(found->items, found->count);
    volley_index_destroy(indexes[0]);
    volley_index_destroy(indexes[1]);
}

static bool equals_scan(const volley_crowd *crowd, const side *rows, const float periods[2],
                        const volley_pairs *sorted) {
    (void)periods;
    volley_pairs scanned = growing_pairs();
    scan_pairs(rows, NULL, &scanned);
    const bool same = same_pairs(sorted, &scanned);
    free(scanned.items);
    STEP(same);
    const volley_batch batch = volley_shapes(rows->count, rows->rows, 0);
    volley_separation *const wanted = before_guard(crowd->count * sizeof *wanted);
    REQUIRE(volley_separations(&batch, NULL, crowd->pairs, crowd->count, wanted) == VOLLEY_OK);
    REQUIRE(same_bits(crowd->separations, wanted, crowd->count * sizeof *wanted));
    return true;
}

bool crowds_equal_scans(const trial *input) {
    return crowd_holds(&input->b, (const float[]){0, 0}, equals_scan, input->detail);
}

/* ---- A world that wraps. Its rows lie on a lattice, so moving one by a period rounds nothing.
 * ---- */

static volley_box bounds_of(const volley_shape *row) {
    const volley_batch one = volley_one(row);
    volley_box bounds;
    volley_bounds(&one, &bounds);
    return bounds;
}

static double middle_of(const volley_shape *row, size_t axis) {
    const volley_box bounds = bounds_of(row);
    return axis == 0 ? ((double)bounds.min_x + (double)bounds.max_x) / 2
                     : ((double)bounds.min_y + (double)bounds.max_y) / 2;
}

static void move_row(volley_shape *row, size_t axis, double by) {
    float *const fields[] = {axis == 0 ? &row->x : &row->y, axis == 0 ? &row->end_x : &row->end_y};
    for (size_t i = 0; i < 2; i++) {
        *fields[i] = (float)((double)*fields[i] + by);
    }
}

/* Its image whose middle is nearest to a point. */
static volley_shape image_near(volley_shape row, const float periods[2], const double point[2]) {
    for (size_t axis = 0; axis < 2 && oracle_faults(&row) == 0; axis++) {
        const double period = (double)periods[axis];
        move_row(&row, axis,
                 period > 0 ? period * round((point[axis] - middle_of(&row, axis)) / period) : 0);
    }
    return row;
}

static volley_shape image_beside(const volley_shape *row, const volley_shape *other,
                                 const float periods[2]) {
    return image_near(*row, periods, (const double[]){middle_of(other, 0), middle_of(other, 1)});
}

/* An instance rounds by where it is, so its pair may be judged as it lies, or with a at 0 along
 * either axis. found is NULL for a pair that was not listed. */
static bool may_be(const volley_separation *found, const side *rows, volley_pair pair,
                   const float periods[2]) {
    const volley_shape *const given = &rows->rows[pair.a];
    const volley_shape image = image_beside(&rows->rows[pair.b], given, periods);
    const bool has_instance = given->kind == VOLLEY_INSTANCE || image.kind == VOLLEY_INSTANCE;
    for (unsigned axes = 0; axes < (has_instance ? 4U : 1U); axes++) {
        volley_shape a = *given, b = image;
        for (size_t axis = 0; axis < 2; axis++) {
            const double by = axes >> axis & 1 ? -(double)(axis == 0 ? given->x : given->y) : 0;
            move_row(&a, axis, by);
            move_row(&b, axis, by);
        }
        const volley_separation wanted = separation_of(&a, &b);
        if (volley_test(&a, &b) ? found != NULL && same_bits(found, &wanted, sizeof wanted)
                                : found == NULL) {
            return true;
        }
    }
    return false;
}

static bool lists_the_pairs_of(const volley_pairs *found, const volley_pairs *sorted,
                               const side *rows, const float periods[2]) {
    for (size_t i = 0; i < found->count; i++) {
        const volley_pair pair = found->items[i];
        REQUIRE_THAT(pair.a >= pair.b || holds_pair(sorted, pair) ||
                         may_be(NULL, rows, pair, periods),
                     "the pair (%u, %u) is missing", (unsigned)pair.a, (unsigned)pair.b);
    }
    return true;
}

/* The first period against itself and the eight around it. */
static bool misses_no_image(const side *rows, const float periods[2], const volley_pairs *sorted) {
    const side home = new_side(rows->kind, rows->count), moved = new_side(rows->kind, rows->count);
    volley_pairs found = growing_pairs();
    bool complete = true;
    for (size_t row = 0; row < rows->count; row++) {
        home.rows[row] = image_near(rows->rows[row], periods, (const double[]){0, 0});
    }
    for (int image = 0; image < 9 && complete; image++) {
        const int steps[] = {image % 3 - 1, image / 3 - 1};
        for (size_t row = 0; row < rows->count; row++) {
            moved.rows[row] = home.rows[row];
            for (size_t axis = 0; axis < 2 && oracle_faults(&home.rows[row]) == 0; axis++) {
                move_row(&moved.rows[row], axis, steps[axis] * (double)periods[axis]);
            }
        }
        scan_pairs(&home, &moved, &found);
        complete = lists_the_pairs_of(&found, sorted, rows, periods);
    }
    free(found.items);
    free(home.rows);
    free(moved.rows);
    return complete;
}

static bool equals_images(const volley_crowd *crowd, const side *rows, const float periods[2],
                          const volley_pairs *sorted) {
    for (size_t i = 0; i < crowd->count; i++) {
        const volley_pair pair = crowd->pairs[i];
        REQUIRE(pair.a < pair.b && pair.b < rows->count);
        REQUIRE(i == 0 || compare_pairs(&sorted->items[i - 1], &sorted->items[i]) < 0);
        REQUIRE_THAT(may_be(&crowd->separations[i], rows, pair, periods),
                     "the pair (%u, %u) is no hit, or is not %.9g apart", (unsigned)pair.a,
                     (unsigned)pair.b, (double)crowd->separations[i].distance);
    }
    return misses_no_image(rows, periods, sorted);
}

static double widest_of(const side *rows) {
    double widest = 0x1p-40;
    for (size_t i = 0; i < rows->count; i++) {
        const volley_box box = bounds_of(&rows->rows[i]);
        const double reach = fmax(fabs((double)rows->rows[i].x - (double)box.min_x),
                                  fabs((double)rows->rows[i].y - (double)box.min_y));
        const double width =
            fmax((double)box.max_x - (double)box.min_x, (double)box.max_y - (double)box.min_y);
        widest = width >= 0 ? fmax(widest, fmax(width, reach / 4)) : widest;
    }
    return widest;
}

/* Folds a valid row into the period that starts at start, or one of the next few. */
static void fold_row(volley_shape *row, size_t axis, double period, double start, double unit) {
    float *const at = axis == 0 ? &row->x : &row->y, *const end =
                                                         axis == 0 ? &row->end_x : &row->end_y;
    const double span =
        row->kind == VOLLEY_CAPSULE || row->kind == VOLLEY_TAPER ? (double)*end - (double)*at : 0;
    const double folded = round((fmod(fabs((double)*at), period) + start) / unit) * unit;
    *at = (float)folded;
    *end = (float)(folded + trunc(span / unit) * unit);
}

bool wrapped_crowds_equal_scans_of_images(const trial *input) {
    dice random = {input->detail};
    const double widest = widest_of(&input->b), unit = ldexp(1, ilogb(widest) - 8);
    const double most = 3 + 2 * sqrt((double)input->b.count);
    const double least = input->b.count > 300 ? most / 6 : 2.02;
    ASSUME(widest * most < 0x1p26);
    const side rows = new_side(input->b.kind, input->b.count);
    memcpy(rows.rows, input->b.rows, rows.count * sizeof *rows.rows);
    const size_t open_axis = below(&random, 6),
                 laps = one_in(&random, 2) ? 1 : 1 + below(&random, 5);
    float periods[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double period = ceil(between(&random, least, most) * widest / unit) * unit;
        const double start = period * whole_between(&random, -2, 1) / 2;
        periods[axis] = axis == open_axis ? 0 : (float)period;
        for (size_t row = 0; row < rows.count; row++) {
            const size_t lap = axis == open_axis ? 0 : below(&random, laps);
            if (oracle_faults(&rows.rows[row]) == 0) {
                fold_row(&rows.rows[row], axis, period, start + period * (double)lap, unit);
            }
        }
    }
    const bool held = crowd_holds(&rows, periods, equals_images, input->detail);
    free(rows.rows);
    return held;
}
