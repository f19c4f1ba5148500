/* Finds the rows that may reach another's image.
 *
 * The home is the period that holds most of the scene. Two rows within it have met in the tree
 * already. A stray, which is not within it, gets a proxy there, and a ghost on the other side if
 * that sticks out. The rows in the leaves that those touch get proxies too. */
#include "crowd/seams.h"

#include "crowd/home.h"
#include "measure/measure.h"

/* Bounds may lie past the greatest valid number, so proxies are smaller by this. */
#define PROXY_SCALE 0.125

typedef struct seam_search {
    seam_rows *seams;
    const volley_index *rows;
    const crowd_update *update;
    double home[AXES]; /* where it starts */
} seam_search;

typedef struct interval {
    double low, high;
} interval;

static bool leaves_home(const seam_search *search, size_t axis, interval side) {
    const double period = (double)search->update->periods[axis];
    return period > 0 &&
           (side.low < search->home[axis] || side.high >= search->home[axis] + period);
}

static bool is_too_wide(const seam_search *search, size_t axis, interval side) {
    const double period = (double)search->update->periods[axis];
    return period > 0 && side.high - side.low > period / 2;
}

/* Its bounds are padded for its own rounding to floats. */
static volley_status add_proxy(const seam_search *search, seam_proxy own,
                               const interval sides[AXES]) {
    seam_rows *const seams = search->seams;
    if (seams->count == VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    if (!find_roomy_buffer(&seams->proxies, search->update,
                           ((uint64_t)seams->count + 1) * sizeof own, seams->count * sizeof own)) {
        return VOLLEY_NO_MEMORY;
    }
    for (size_t axis = 0; axis < AXES; axis++) {
        const double middle = (sides[axis].low + sides[axis].high) / 2,
                     half = sides[axis].high - middle;
        own.middle[axis] = (float)(middle * PROXY_SCALE);
        own.half[axis] =
            (float)((half + (fabs(middle) + half) * (double)PLACE_PADDING) * PROXY_SCALE);
    }
    ((seam_proxy *)seams->proxies.data)[seams->count++] = own;
    return VOLLEY_OK;
}

/* Moves a row's sides home, and adds it there with its ghosts. */
static volley_status add_images(const seam_search *search, seam_proxy own,
                                const interval sides[AXES]) {
    uint32_t ghosts = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        const double period = (double)search->update->periods[axis], home = search->home[axis];
        if (leaves_home(search, axis, sides[axis])) {
            const double within = fmod(sides[axis].low - home, period);
            own.shift[axis] = home + within + (within < 0 ? period : 0) - sides[axis].low;
            ghosts |= (uint32_t)(sides[axis].high + own.shift[axis] >= home + period) << axis;
        }
    }
    volley_status status = VOLLEY_OK;
    for (uint32_t moved = 0; moved < 1 << AXES && status == VOLLEY_OK; moved++) {
        seam_proxy image = own;
        interval placed_sides[AXES];
        for (size_t axis = 0; axis < AXES; axis++) {
            image.shift[axis] -= moved >> axis & 1 ? (double)search->update->periods[axis] : 0;
            placed_sides[axis] = (interval){sides[axis].low + image.shift[axis],
                                            sides[axis].high + image.shift[axis]};
        }
        status = (moved & ~ghosts) == 0 ? add_proxy(search, image, placed_sides) : VOLLEY_OK;
    }
    return status;
}

/* Adds the row if it is a stray, or else if it is not, as wanted. */
static volley_status look_at_row(const seam_search *search, uint32_t row, bool wants_strays) {
    volley_shape shape;
    (void)volley_read_row(&search->update->rows, row, &shape);
    const extent2 bounds = volley_shape_extent(&shape);
    interval sides[AXES] = {{bounds.low.x, bounds.high.x}, {bounds.low.y, bounds.high.y}};
    const double reach =
        fabs(bounds.low.x) + fabs(bounds.low.y) + fabs(bounds.high.x) + fabs(bounds.high.y);
    const double share = (double)(shape.turn != 0 ? TURN_PADDING : SIZE_PADDING);
    bool strays = false;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (is_too_wide(search, axis, sides[axis])) {
            return VOLLEY_BAD_SIZE;
        }
        /* It covers the test's rounding, and that of the doubles here. */
        const double origin = (double)(axis == 0 ? shape.x : shape.y);
        const double padding = reach * share + (double)LEAST_PADDING +
                               (fabs(origin) + fabs(search->home[axis])) * 0x1p-48;
        sides[axis] =
            (interval){origin + (sides[axis].low - padding), origin + (sides[axis].high + padding)};
        strays |= leaves_home(search, axis, sides[axis]);
    }
    const seam_proxy own = {
        .layer = shape.layer, .mask = shape.mask, .group = shape.group, .row = row};
    return strays == wants_strays ? add_images(search, own, sides) : VOLLEY_OK;
}

static volley_status look_at_leaf(const seam_search *search, size_t leaf, bool wants_strays) {
    const uint32_t *const numbers = search->rows->all.row_numbers + leaf * search->rows->all.stride;
    volley_status status = VOLLEY_OK;
    for (size_t i = 0; i < GROUP_ROWS && status == VOLLEY_OK; i++) {
        status =
            numbers[i] != VOLLEY_NO_ROW ? look_at_row(search, numbers[i], wants_strays) : VOLLEY_OK;
    }
    return status;
}

/* Whether a leaf may hold a stray, or a row that is too wide. */
static bool is_suspect(const seam_search *search, size_t leaf) {
    const box bounds = bounds_of_leaf(search->rows, leaf);
    const interval sides[AXES] = {{(double)bounds.min_x, (double)bounds.max_x},
                                  {(double)bounds.min_y, (double)bounds.max_y}};
    return leaves_home(search, 0, sides[0]) || leaves_home(search, 1, sides[1]) ||
           is_too_wide(search, 0, sides[0]) || is_too_wide(search, 1, sides[1]);
}

static void mark_leaves_near(const seam_search *search, const seam_proxy *own, bool *marks) {
    const float x = own->middle[0] / (float)PROXY_SCALE, half_x = own->half[0] / (float)PROXY_SCALE;
    const float y = own->middle[1] / (float)PROXY_SCALE, half_y = own->half[1] / (float)PROXY_SCALE;
    const summary query = {
        {x - half_x, y - half_y, x + half_x, y + half_y}, own->layer, own->mask, own->group};
    walk walker;
    volley_walk_start(&walker, search->rows, volley_index_loops[current_backend()]->nodes, &query,
                      WALK_LEAVES, 0);
    for (size_t leaf = 0; volley_walk_next(&walker, &leaf);) {
        marks[leaf] = true;
    }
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
        if (!volley_grow_buffer(&seams->proxies, update->allocator, room * sizeof(seam_proxy),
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
    const size_t leaf_count = leaf_count_of(rows->row_count);
    const seam_search search = {seams,
                                rows,
                                update,
                                {volley_find_home(rows, 0, update->periods[0]),
                                 volley_find_home(rows, 1, update->periods[1])}};
    if (!find_roomy_buffer(&seams->marks, update, leaf_count_of(update->rows.count) * sizeof(bool),
                           0)) {
        return VOLLEY_NO_MEMORY;
    }
    bool *const marks = memset(seams->marks.data, 0, leaf_count * sizeof *marks);
    seams->count = 0;
    volley_status status = VOLLEY_OK;
    for (size_t leaf = 0; leaf < leaf_count && status == VOLLEY_OK; leaf++) {
        status = is_suspect(&search, leaf) ? look_at_leaf(&search, leaf, true) : VOLLEY_OK;
    }
    for (size_t i = 0; i < seams->count && status == VOLLEY_OK; i++) {
        const seam_proxy *const own = (const seam_proxy *)seams->proxies.data + i;
        if (lies_across_seam(own, &(seam_proxy){.row = VOLLEY_NO_ROW}, update->periods)) {
            mark_leaves_near(&search, own, marks);
        }
    }
    for (size_t leaf = 0; leaf < leaf_count && status == VOLLEY_OK; leaf++) {
        status = marks[leaf] ? look_at_leaf(&search, leaf, false) : VOLLEY_OK;
    }
    return status != VOLLEY_OK ? status : index_proxies(seams, update);
}
