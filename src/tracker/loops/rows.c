/* The loops that find the rows that changed, place them, and bound them. */
#include "shapes/filters.h"
#include "tracker/loops.h"

/* As shares of the lesser side of a row's bounds, so that thin rows stay thin: the skin all round,
 * and the most room ahead. That is room for this many steps like the last. */
#define SKIN 0.08f
#define MOST_AHEAD 0.6f
#define STEPS_AHEAD 8.0f

/* ---- Copying ---- */

KERNEL bool is_same_word(const uint32_t *items, const uint32_t *copy) {
    mask same = all_lanes();
    UNROLLED for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        same = both(same, same_bits(load(items + i), load(copy + i)));
    }
    return every(same);
}

/* Returns a bit for each row that differed. */
KERNEL uint64_t copy_word(const uint32_t *items, uint32_t *copy) {
    group_mask groups[WORD_GROUPS];
    UNROLLED for (size_t group = 0; group < WORD_GROUPS; group++) {
        mask same[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const size_t row = group * GROUP_ROWS + i * LANES;
            const lanes now = load(items + row);
            same[i] = same_bits(now, load(copy + row));
            store(copy + row, now);
        }
        groups[group] = pack_group(same);
    }
    return ~in_row_order(word_bits(groups));
}

static uint32_t copy_rows(const batch_view *rows, size_t first, size_t count,
                          const row_states *states) {
    uint32_t columns = 0;
    FOR_COLUMNS (number, rows->given) {
        const column from = rows->columns[number];
        uint32_t *const copy = states->columns[number] + first;
        for (size_t row = 0; row < count; row += WORD_ROWS) {
            const uint32_t *const items =
                (const uint32_t *)(const void *)from.data + (row & ~from.stride);
            if (!is_same_word(items, copy + row)) {
                const uint64_t bits = copy_word(items, copy + row);
                states->changed[(first + row) / WORD_ROWS] |= bits;
                if (has_column(FILTER_COLUMNS, number)) {
                    states->escaped[(first + row) / WORD_ROWS] |= bits;
                }
                columns |= 1U << number;
            }
        }
    }
    return columns;
}

/* ---- Placing ---- */

KERNEL spread load_boxes(const box *from) {
    lanes sides[4];
    load_quads(from, sides);
    return spread_of(sides);
}

KERNEL void store_boxes(box *to, spread boxes) {
    store_quads(to, sizeof *to,
                (const lanes[]){boxes.low.x, boxes.low.y, boxes.high.x, boxes.high.y});
}

KERNEL spread choose_boxes(mask condition, spread yes, spread no) {
    return (spread){vec2_choose(condition, yes.low, no.low),
                    vec2_choose(condition, yes.high, no.high)};
}

/* A small polygon's own bounds cost less than the candidates that its box would bring. */
KERNEL void fit_to_corners(const placed *whole, mask polygons, placed *body) {
    const vec2 turn = vec2_scale(whole->axis, whole->scale);
    const size_t most = (size_t)(int)greatest(only_if(polygons, corner_count_of(whole)));
    spread corners = no_spread();
    UNROLLED_BY_1 for (size_t i = 0; i < most; i++) {
        lanes fields[4];
        gather_quads(whole->corners, i * sizeof(polygon_corner), fields);
        const vec2 point = rotate((vec2){fields[0], fields[1]}, turn);
        corners = widen(corners, point, point);
    }
    const vec2 middle = vec2_half(vec2_add(corners.low, corners.high));
    body->offset = vec2_choose(polygons, vec2_add(body->offset, middle), body->offset);
    body->half = vec2_choose(polygons, vec2_sub(corners.high, middle), body->half);
    body->axis = vec2_choose(polygons, vec2_splat(1, 0), body->axis);
}

/* Keeps the records, and returns the bounds. */
KERNEL spread record_vector(const row_states *states, size_t row, placed *whole) {
    const cursor at = at_row(&states->view, row, 0);
    placed body;
    take_rounded_box(&body, whole);
    body.kind = loaded_as(MIXED_KINDS);
    load_extras(&body, at);
    load_swing(&body, at);
    enter_frame(&body, states->frame);
    whole->margin = body.margin;
    store_records(states->records + row, whole);
    const lanes key = recorded_key(whole);
    store(states->keys + row, key);
    const mask polygons = same_bits(key, splat_integer(POLYGONS));
    if (any(polygons)) {
        memcpy(states->corners + row, whole->corners, sizeof whole->corners);
        fit_to_corners(whole, polygons, &body);
    }
    const upright swept = swept_bounds(&body, true);
    const vec2 half = vec2_grow(swept.half, place_padding(swept.middle));
    const box none = no_bounds();
    return choose_boxes(but_not(body.valid, is_switched_off(at)),
                        (spread){vec2_sub(swept.middle, half), vec2_add(swept.middle, half)},
                        (spread){low_of(&none), high_of(&none)});
}

KERNEL uint32_t bits_of_vector(uint64_t word, size_t first) {
    return (uint32_t)(word >> first) & ((1U << LANES) - 1);
}

/* Returns the lanes that ceased to be live. */
KERNEL mask move_vector(const row_states *states, size_t row, spread now) {
    const spread old = load_boxes(states->bounds + row), fat = load_boxes(states->fat + row);
    store_boxes(states->bounds + row, now);
    const mask live = less_equal(now.low.x, now.high.x), lived = less_equal(old.low.x, old.high.x);
    const vec2 step = vec2_half(vec2_sub(vec2_add(now.low, now.high), vec2_add(old.low, old.high)));
    store(states->step_x + row, only_if(lived, step.x));
    store(states->step_y + row, only_if(lived, step.y));
    const mask held = both(vec2_within(fat.low, now.low), vec2_within(now.high, fat.high));
    states->escaped[row / WORD_ROWS] |=
        (uint64_t)lane_bits(either(but_not(live, held), differ(live, lived))) << row % WORD_ROWS;
    return but_not(lived, live);
}

static bool place_word(const row_states *states, size_t word) {
    /* The lowest keys are the families. With BOXES among them, no lane is taken for a circle. */
    const uint32_t families =
        (states->view.atlas != NULL ? states->view.atlas->keys : 0) | 1U << BOXES;
    const uint64_t changed = states->changed[word];
    mask died = no_lanes();
    for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        if (bits_of_vector(changed, i) != 0) {
            const size_t row = word * WORD_ROWS + i;
            placed whole;
            whole.scale = zero();
            OWN(place_rows)(&states->view, row, families, &whole);
            died = either(died, move_vector(states, row, record_vector(states, row, &whole)));
        }
    }
    return any(died);
}

/* ---- Fat bounds ---- */

static void fatten_word(const row_states *states, size_t word, uint64_t rows, bool with_skin) {
    for (size_t i = 0; i < WORD_ROWS; i += LANES) {
        if (bits_of_vector(rows, i) == 0) {
            continue;
        }
        const size_t row = word * WORD_ROWS + i;
        const spread tight = load_boxes(states->bounds + row);
        const vec2 sides = vec2_sub(vec2_max(tight.high, tight.low), tight.low);
        const lanes size = with_skin ? minimum(sides.x, sides.y) : zero();
        const mask moved = lanes_with_bits(bits_of_vector(states->changed[word], i));
        const lanes most = only_if(moved, times(size, MOST_AHEAD)), skin = times(size, SKIN);
        const vec2 ahead = {
            clamp(times(load(states->step_x + row), STEPS_AHEAD), negate(most), most),
            clamp(times(load(states->step_y + row), STEPS_AHEAD), negate(most), most)};
        const spread fat = {
            vec2_add(tight.low, vec2_grow(vec2_min(ahead, vec2_zero()), negate(skin))),
            vec2_add(tight.high, vec2_grow(vec2_max(ahead, vec2_zero()), skin))};
        store_boxes(states->fat + row, rows == UINT64_MAX
                                           ? fat
                                           : choose_boxes(lanes_with_bits(bits_of_vector(rows, i)),
                                                          fat, load_boxes(states->fat + row)));
    }
}

static box gather_bounds(const void *const boxes[GROUP_ROWS], leaf_bounds *to) {
    spread all = no_spread();
    UNROLLED for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        lanes sides[4];
        gather_quads(boxes + i, 0, sides);
        store(to->min_x + i, sides[0]);
        store(to->min_y + i, sides[1]);
        store(to->max_x + i, sides[2]);
        store(to->max_y + i, sides[3]);
        all = widen(all, spread_of(sides).low, spread_of(sides).high);
    }
    return across_lanes(all);
}

const tracker_loops OWN(tracker_loops) = {copy_rows, place_word, fatten_word, gather_bounds};
