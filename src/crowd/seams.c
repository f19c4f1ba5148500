/* Only rows within a period of the far side of the scene can reach another's image. Their bounds
 * are brought into the first period, and those that stick out of it get a ghost on the other side.
 */
#include "crowd/seams.h"

#include "batch/sort_pairs.h"
#include "crowd/images.h"
#include "measure/measure.h"

/* Bounds may lie past the greatest valid number, so proxies are smaller by this. */
#define PROXY_SCALE 0.125

typedef struct seam_proxy {
    float middle[AXES], half[AXES];
    uint32_t layer, mask, group, row;
    double shift[AXES]; /* how far the row was moved: about a whole number of periods */
} seam_proxy;

typedef struct interval {
    double low, high;
} interval;

typedef struct seam_search {
    seam_rows *seams;
    const crowd_update *update;
    interval inside[AXES]; /* what lies wholly within this has no image that meets the scene */
} seam_search;

static interval side_of_box(box bounds, size_t axis) {
    return axis == 0 ? (interval){(double)bounds.min_x, (double)bounds.max_x}
                     : (interval){(double)bounds.min_y, (double)bounds.max_y};
}

static bool reaches_seam(const seam_search *search, size_t axis, interval side) {
    return search->update->periods[axis] > 0 &&
           (side.low <= search->inside[axis].low || side.high >= search->inside[axis].high);
}

static bool is_too_wide(const seam_search *search, size_t axis, interval side) {
    const double period = (double)search->update->periods[axis];
    return period > 0 && side.high - side.low > period / 2;
}

/* ghosts has a bit for each axis along which the proxy sticks out. */
static volley_status add_proxies(const seam_search *search, seam_proxy own, uint32_t ghosts) {
    seam_rows *const seams = search->seams;
    if (seams->count + 4 > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    if (!find_roomy_buffer(&seams->proxies, search->update,
                           ((uint64_t)seams->count + 4) * sizeof own, seams->count * sizeof own)) {
        return VOLLEY_NO_MEMORY;
    }
    for (uint32_t moved = 0; moved < 1 << AXES; moved++) {
        seam_proxy image = own;
        for (size_t axis = 0; axis < AXES; axis++) {
            const double period = moved >> axis & 1 ? (double)search->update->periods[axis] : 0;
            image.middle[axis] = (float)((double)own.middle[axis] - period * PROXY_SCALE);
            image.shift[axis] -= period;
        }
        if ((moved & ~ghosts) == 0) {
            ((seam_proxy *)seams->proxies.data)[seams->count++] = image;
        }
    }
    return VOLLEY_OK;
}

static volley_status look_at_row(const seam_search *search, uint32_t row) {
    volley_shape shape;
    (void)volley_read_row(&search->update->rows, row, &shape);
    const extent2 bounds = volley_shape_extent(&shape);
    const interval sides[AXES] = {{bounds.low.x, bounds.high.x}, {bounds.low.y, bounds.high.y}};
    const double origin[AXES] = {(double)shape.x, (double)shape.y};
    const double reach =
        fabs(bounds.low.x) + fabs(bounds.low.y) + fabs(bounds.high.x) + fabs(bounds.high.y);
    const double share = (double)(shape.turn != 0 ? TURN_PADDING : SIZE_PADDING);
    seam_proxy own = {.layer = shape.layer, .mask = shape.mask, .group = shape.group, .row = row};
    uint32_t ghosts = 0;
    bool wanted = false;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (is_too_wide(search, axis, sides[axis])) {
            return VOLLEY_BAD_SIZE;
        }
        const double period = (double)search->update->periods[axis];
        const double place = period > 0 ? period : fabs(origin[axis]);
        const double padding =
            reach * share + place * (double)PLACE_PADDING + (double)LEAST_PADDING;
        const double start = sides[axis].low - padding, width = sides[axis].high + padding - start;
        double low = origin[axis] + start;
        wanted |= reaches_seam(search, axis, (interval){low, low + width});
        if (period > 0 && !(low >= 0 && low < period)) {
            const double wrapped = fmod(fmod(origin[axis], period) + start, period);
            own.shift[axis] = wrapped + (wrapped < 0 ? period : 0) - low;
            low = wrapped + (wrapped < 0 ? period : 0);
        }
        ghosts |= (uint32_t)(period > 0 && low + width >= period) << axis;
        own.middle[axis] = (float)((low + width / 2) * PROXY_SCALE);
        own.half[axis] = (float)(width / 2 * PROXY_SCALE);
    }
    return wanted ? add_proxies(search, own, ghosts) : VOLLEY_OK;
}

static volley_status look_at_leaf(const seam_search *search, const volley_index *rows,
                                  size_t leaf) {
    const box bounds = child_of(&rows->levels[0][leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds;
    bool wanted = false;
    for (size_t axis = 0; axis < AXES; axis++) {
        wanted |= reaches_seam(search, axis, side_of_box(bounds, axis)) ||
                  is_too_wide(search, axis, side_of_box(bounds, axis));
    }
    const uint32_t *const numbers = rows->all.row_numbers + leaf * rows->all.stride;
    volley_status status = VOLLEY_OK;
    for (size_t i = 0; wanted && i < GROUP_ROWS && status == VOLLEY_OK; i++) {
        status = numbers[i] != VOLLEY_NO_ROW ? look_at_row(search, numbers[i]) : VOLLEY_OK;
    }
    return status;
}

/* Their count wanders from step to step. So once it has grown there is room for more, and the index
 * is given all of that room, switched off, so that it need not grow either. */
static volley_status index_proxies(seam_rows *seams, const crowd_update *update) {
    if (seams->count == 0) {
        empty_index(seams->index);
        return VOLLEY_OK;
    }
    const size_t held = seams->count * sizeof(seam_proxy);
    if (seams->count > seams->room) {
        const uint64_t room = seams->count + seams->count / 4 + WORD_ROWS;
        if (!volley_grow_buffer(&seams->proxies, update->allocator, (room + 4) * sizeof(seam_proxy),
                                held)) {
            return VOLLEY_NO_MEMORY;
        }
        seams->room = (size_t)room;
    }
    const size_t count =
        smaller(smaller(seams->room, 2 * seams->count + WORD_ROWS), VOLLEY_MAX_ROWS);
    seam_proxy *const all = seams->proxies.data;
    memset(all + seams->count, 0, count * sizeof *all - held);
    volley_batch boxes =
        volley_aabbs(count, &all->middle[0], &all->middle[1], &all->half[0], &all->half[1]);
    boxes.x.stride = boxes.y.stride = boxes.half_width.stride = boxes.half_height.stride =
        sizeof *all;
    boxes.layer = (volley_uints){&all->layer, sizeof *all};
    boxes.mask = (volley_uints){&all->mask, sizeof *all};
    boxes.group = (volley_uints){&all->group, sizeof *all};
    return volley_index_build(seams->index, &boxes, update->workers);
}

volley_status volley_find_seam_rows(seam_rows *seams, const volley_index *rows,
                                    const crowd_update *update) {
    seam_search search = {.seams = seams, .update = update};
    box scene = no_bounds();
    for (size_t i = 0; rows->row_count > 0 && i < GROUP_ROWS; i++) {
        scene = join_bounds(scene, child_of(rows->levels[rows->level_count - 1], i).bounds);
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        const interval side = side_of_box(scene, axis);
        const double period = (double)update->periods[axis];
        search.inside[axis] = (interval){side.high - period, side.low + period};
    }
    seams->count = 0;
    volley_status status = VOLLEY_OK;
    for (size_t leaf = 0; leaf < leaf_count_of(rows->row_count) && status == VOLLEY_OK; leaf++) {
        status = look_at_leaf(&search, rows, leaf);
    }
    return status != VOLLEY_OK ? status : index_proxies(seams, update);
}

/* ---- Their pairs ---- */

typedef struct crossing_search {
    const seam_proxy *proxies;
    const crowd_update *update;
    part_list *pairs;
    size_t waiting_count;
    volley_pair waiting[IMAGE_PAIRS];
    volley_status status;
} crossing_search;

static void test_waiting_images(crossing_search *search) {
    part_list *const pairs = search->pairs;
    const size_t hits =
        volley_keep_crossing_hits(search->update, search->waiting, search->waiting_count);
    const size_t held = pairs->count * sizeof(volley_pair), added = hits * sizeof(volley_pair);
    search->waiting_count = 0;
    if (hits > VOLLEY_MAX_ROWS - pairs->count) {
        search->status = VOLLEY_TOO_MANY;
    } else if (!find_roomy_buffer(&pairs->items, search->update, (uint64_t)held + added, held)) {
        search->status = VOLLEY_NO_MEMORY;
    } else {
        memcpy((unsigned char *)pairs->items.data + held, search->waiting, added);
        pairs->count += hits;
    }
}

/* Rows that were moved alike have met in the tree already. */
static bool lie_across_seam(const seam_proxy *a, const seam_proxy *b, const float periods[AXES]) {
    return a->row != b->row && (fabs(a->shift[0] - b->shift[0]) > (double)periods[0] / 2 ||
                                fabs(a->shift[1] - b->shift[1]) > (double)periods[1] / 2);
}

static bool take_proxy_pairs(volley_pairs *found) {
    crossing_search *const search = found->user;
    for (size_t i = 0; i < found->count && search->status == VOLLEY_OK; i++) {
        const seam_proxy *const a = &search->proxies[found->items[i].a];
        const seam_proxy *const b = &search->proxies[found->items[i].b];
        if (lie_across_seam(a, b, search->update->periods)) {
            search->waiting[search->waiting_count++] =
                a->row < b->row ? (volley_pair){a->row, b->row} : (volley_pair){b->row, a->row};
        }
        if (search->waiting_count == IMAGE_PAIRS) {
            test_waiting_images(search);
        }
    }
    found->count = 0;
    return search->status == VOLLEY_OK;
}

volley_status volley_add_crossing_pairs(const seam_rows *seams, part_list *pairs,
                                        const crowd_update *update) {
    crossing_search search = {.proxies = seams->proxies.data, .update = update, .pairs = pairs};
    const size_t first = pairs->count;
    volley_pair room[WORD_ROWS];
    volley_pairs found = {room, WORD_ROWS, 0, take_proxy_pairs, &search};
    (void)volley_index_pairs(seams->index, NULL, &found);
    if (take_proxy_pairs(&found)) {
        test_waiting_images(&search);
    }
    /* Ghosts that meet each other repeat a pair. */
    volley_pair *const all = pairs->items.data;
    volley_sort_pairs(all + first, pairs->count - first);
    size_t kept = first;
    for (size_t i = first; i < pairs->count; i++) {
        all[kept] = all[i];
        kept += kept == first || pair_key(all[kept - 1]) != pair_key(all[i]);
    }
    pairs->count = kept;
    return search.status;
}
