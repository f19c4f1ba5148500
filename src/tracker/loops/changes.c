/* The loops that find the rows that changed, how far they went, and whether they left their fat
 * bounds. */
#include "shapes/bounds.h"
#include "shapes/filters.h"
#include "tracker/loops.h"

/* Fat bounds leave room for this many steps like the last. That room, and the travel beyond which
 * a row is fast, are shares of the lesser half of its bounds, so thin rows stay thin. */
#define STEPS_OF_ROOM 8.0f
#define LEAST_ROOM 0.125f
#define MOST_ROOM 0.5f
#define FAST_TRAVEL 0.25f

/* This share of a row's size is well above the error of any distance, and of its travel. */
#define DISTANCE_PADDING 0x1p-10f
#define TRAVEL_PADDING 0x1p-7f

KERNEL uint32_t bits_of(const mask masks[GROUP_VECTORS]) { return group_bits(pack_group(masks)); }

KERNEL mask is_slow(lanes travel, vec2 half) {
    return less_equal(travel, times(minimum(half.x, half.y), FAST_TRAVEL));
}

/* A bit for each of up to a word's groups that is not as it was. */
KERNEL uint32_t differing_groups(const batch_view *rows, size_t row, const row_states *states,
                                 size_t place, size_t groups) {
    mask same[WORD_GROUPS];
    UNROLLED for (size_t group = 0; group < WORD_GROUPS; group++) { same[group] = all_lanes(); }
    FOR_COLUMNS (number, rows->given) {
        for (size_t group = 0; group < groups; group++) {
            UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
                const size_t offset = group * GROUP_ROWS + i * LANES;
                same[group] =
                    both(same[group], same_bits(read_column(at_row(rows, row, offset), number),
                                                load(states->columns[number] + place + offset)));
            }
        }
    }
    uint32_t bits = 0;
    UNROLLED for (size_t group = 0; group < WORD_GROUPS; group++) {
        bits |= (uint32_t)!every(same[group]) << group;
    }
    return bits;
}

/* No part of a body moves further than its columns do together, but for those of its rotation,
 * which act through a lever. */
typedef struct differences {
    lanes shift[GROUP_VECTORS], turn[GROUP_VECTORS];
    mask changed[GROUP_VECTORS];
} differences;

/* Copies a group of rows, and returns the set of columns that differed. */
KERNEL uint32_t take_group(const batch_view *rows, size_t row, const row_states *states,
                           size_t place, differences *found) {
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        found->shift[i] = found->turn[i] = zero();
        found->changed[i] = no_lanes();
    }
    uint32_t columns = 0;
    FOR_COLUMNS (number, rows->given) {
        mask differing = no_lanes();
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            uint32_t *const copy = states->columns[number] + place + i * LANES;
            const lanes now = read_column(at_row(rows, row, i * LANES), number), old = load(copy);
            const mask differs = but_not(all_lanes(), same_bits(now, old));
            store(copy, now);
            if (has_column(INTEGER_COLUMNS, number)) {
                found->shift[i] = choose(differs, splat(INFINITY), found->shift[i]);
            } else if (has_column(ROTATION_COLUMNS, number)) {
                found->turn[i] = add(found->turn[i], absolute(subtract(now, old)));
            } else {
                found->shift[i] = add(found->shift[i], absolute(subtract(now, old)));
            }
            found->changed[i] = either(found->changed[i], differs);
            differing = either(differing, differs);
        }
        columns |= (uint32_t)any(differing) << number;
    }
    return columns;
}

KERNEL void place_and_keep(placed *body, cursor at, placed_record *records) {
    placed whole;
    /* The lowest keys are the families. With BOXES among them, no lane is taken for a circle. */
    const uint32_t keys = at.batch->atlas != NULL ? at.batch->atlas->keys : 0;
    OWN(place_rows)(at.batch, at.row + at.offset, keys | 1U << BOXES, &whole);
    load_extras(&whole, at);
    store_records(records, &whole);
    take_rounded_box(body, &whole);
    body->kind = loaded_as(MIXED_KINDS);
    load_extras(body, at);
}

/* The most that a rotation's direction moved, given how far the rotation itself did: that distance
 * over the mean of the two lengths, by the Dunkl-Williams inequality. The length is kept from
 * overflowing, and is not trusted where its square is subnormal. */
KERNEL lanes relative_turn(lanes distance, vec2 rotation) {
    const lanes length = minimum(square_root(length_squared(rotation)), splat(0x1p60f));
    const lanes least_mean = subtract(length, add(times(distance, 0.5f), splat(LEAST_PADDING)));
    return only_if(but_not(all_lanes(), equal(distance, zero())),
                   divide(distance, maximum(least_mean, zero())));
}

typedef struct group_marks {
    uint32_t changed, live, fast;
} group_marks;

KERNEL group_marks measure_group(const batch_view *rows, size_t row, const row_states *states,
                                 size_t place, const differences *found) {
    mask live[GROUP_VECTORS], fast[GROUP_VECTORS];
    for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const cursor at = at_row(rows, row, i * LANES);
        placed body;
        if (states->records != NULL) {
            place_and_keep(&body, at, states->records + place + i * LANES);
        } else {
            load_into(&body, at, rows->kind, true);
        }
        live[i] = but_not(body.valid, is_switched_off(at));

        const vec2 origin = {read_column(at, COLUMN_X), read_column(at, COLUMN_Y)};
        const lanes lever = add(size_of(&body, false), taxicab_length(from_middle(&body, origin)));
        lanes travel = found->shift[i];
        if (rows->given & ROTATION_COLUMNS) {
            const vec2 rotation = {read_column(at, COLUMN_COS), read_column(at, COLUMN_SIN)};
            travel = add(travel, multiply(relative_turn(found->turn[i], rotation), lever));
        }
        travel = add(times(travel, 1 + TRAVEL_PADDING), splat(LEAST_PADDING));
        travel = only_if(found->changed[i], minimum(travel, splat(INFINITY))); /* never NaN */
        store(states->travel + place + i * LANES, travel);

        const lanes extras = add(body.margin, taxicab_length(body.move));
        store(states->allowance + place + i * LANES,
              add(add(extras, splat(LEAST_PADDING)), times(add(lever, extras), DISTANCE_PADDING)));

        const upright swept = swept_bounds(&body, true);
        const vec2 half = vec2_grow(swept.half, place_padding(swept.middle));
        const lanes fields[4] = {choose(live[i], swept.middle.x, splat(NAN)), swept.middle.y,
                                 half.x, half.y};
        store_quads(states->bounds + place + i * LANES, sizeof(tight_bounds), fields);
        fast[i] = but_not(live[i], is_slow(travel, half));
    }
    return (group_marks){bits_of(found->changed), bits_of(live), bits_of(fast)};
}

static void compare_rows(const batch_view *rows, size_t first, size_t count,
                         const row_states *states, change_counts *counts) {
    for (size_t row = 0; row < count; row += WORD_ROWS) {
        const size_t place = first + row, word = place / WORD_ROWS;
        uint32_t groups =
            count - row >= WORD_ROWS
                ? differing_groups(rows, row, states, place, WORD_GROUPS)
                : differing_groups(rows, row, states, place, divide_up(count - row, GROUP_ROWS));
        if (states->changed[word] != 0 && groups != (1 << WORD_GROUPS) - 1) {
            UNROLLED for (size_t i = 0; i < WORD_ROWS; i += LANES) {
                store(states->travel + place + i, zero());
            }
        }
        uint64_t changed = 0, fast = 0, live = states->live[word];
        for (; groups != 0; groups &= groups - 1) {
            const size_t offset = (size_t)lowest_bit(groups) * GROUP_ROWS;
            differences found;
            counts->columns |= take_group(rows, row + offset, states, place + offset, &found);
            const group_marks marks =
                measure_group(rows, row + offset, states, place + offset, &found);
            changed |= (uint64_t)marks.changed << offset;
            fast |= (uint64_t)marks.fast << offset;
            live = (live & ~(low_bits(GROUP_ROWS) << offset)) | (uint64_t)marks.live << offset;
        }
        const uint64_t present = low_bits(count - row);
        counts->rows += count_bits(changed & present);
        counts->fast += count_bits(fast & present);
        counts->came_or_went |= ((live ^ states->live[word]) & present) != 0;
        states->changed[word] = changed & present;
        states->live[word] = live;
    }
}

KERNEL void store_where(mask condition, float *to, lanes value) {
    store(to, choose(condition, value, load(to)));
}

/* The two paddings cover the rounding of the test for escape, and of that between fat bounds. A
 * fast row always escapes, and so does one with another filter, since its travel is infinite. */
KERNEL mask fatten_vector(const row_states *states, size_t row, bool all) {
    lanes fields[4];
    load_quads(states->bounds + row, fields);
    const vec2 middle = vec2_scale((vec2){fields[0], fields[1]}, splat(FAT_SCALE));
    const vec2 half = vec2_scale((vec2){fields[2], fields[3]}, splat(FAT_SCALE));
    const lanes travel = times(load(states->travel + row), FAT_SCALE);
    const vec2 fat_middle = {load(states->fat_x + row), load(states->fat_y + row)};
    const vec2 fat_half = {load(states->fat_half_width + row), load(states->fat_half_height + row)};
    const vec2 reached = vec2_add(vec2_abs(vec2_sub(middle, fat_middle)), half);
    const mask slow = is_slow(travel, half);
    const mask held = both(slow, vec2_within(vec2_scale(reached, splat(1 + 0x1p-20f)), fat_half));
    const mask escaped = all ? all_lanes() : but_not(positive(travel), held);
    if (any(escaped)) {
        const lanes girth = minimum(half.x, half.y);
        const lanes room = clamp(only_if(slow, times(travel, STEPS_OF_ROOM)),
                                 times(girth, LEAST_ROOM), times(girth, MOST_ROOM));
        const vec2 grown = vec2_scale(vec2_grow(half, room), splat(1 + 0x1p-19f));
        store_where(escaped, states->fat_x + row, middle.x);
        store_where(escaped, states->fat_y + row, middle.y);
        store_where(escaped, states->fat_half_width + row, grown.x);
        store_where(escaped, states->fat_half_height + row, grown.y);
    }
    return escaped;
}

static size_t fatten_rows(const row_states *states, size_t first, size_t end, bool all) {
    size_t count = 0;
    for (size_t row = first; row < end; row += WORD_ROWS) {
        uint64_t word = 0;
        const bool wanted = all || states->changed[row / WORD_ROWS] != 0;
        for (size_t group = 0; wanted && group < WORD_ROWS; group += GROUP_ROWS) {
            mask escaped[GROUP_VECTORS];
            UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
                escaped[i] = fatten_vector(states, row + group + i * LANES, all);
            }
            word |= (uint64_t)bits_of(escaped) << group;
        }
        states->escaped[row / WORD_ROWS] = word & low_bits(end - row);
        count += count_bits(states->escaped[row / WORD_ROWS]);
    }
    return count;
}

const tracker_loops OWN(tracker_loops) = {compare_rows, fatten_rows, OWN(close_gaps)};
