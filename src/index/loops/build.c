/* The loops that build an index: records, grid cells, leaves and their bounds. */
#include "index/loops.h"
#include "shapes/filters.h"

/* Even a centre within the grid is clamped: a host's rounding mode could take it past the edge. */
KERNEL lanes step_along(lanes from_edge, float scale, const grid *over) {
    const lanes scaled = subtract(times(from_edge, scale), splat(0.5f));
    return round_to_whole(clamp(scaled, zero(), splat(over->last)));
}

KERNEL lanes cell_of(vec2 centre, const grid *over) {
    const vec2 from_corner = vec2_sub(centre, vec2_splat(over->min_x, over->min_y));
    const vec2 cell = {step_along(from_corner.x, over->scale_x, over),
                       step_along(from_corner.y, over->scale_y, over)};
    return to_integers(add(dot(cell, vec2_splat(over->step_x, over->step_y)), splat(over->first)));
}

KERNEL void classify_kind(const batch_view *columns, unsigned traits, size_t count,
                          uint32_t first_row, grid over, uint32_t left_out,
                          uint32_t *restrict cells, record *restrict records, volley_kind kind,
                          bool extras) {
    const batch_view batch = *columns;
    lanes row_numbers = add_integers(splat_integer(first_row), places_from(0));
    for (size_t row = 0; row < count; row += LANES) {
        const cursor at = at_row(&batch, row, 0);
        const placed body = load_placed(at, kind, extras);
        const vec2 middle = middle_of(&body);
        mask wanted = body.valid;
        if (extras && (traits & HAS_FILTER)) {
            wanted = but_not(wanted, is_switched_off(at));
        }
        store(cells + row, choose(wanted, cell_of(middle, &over), splat_integer(left_out)));
        if (records != NULL) {
            const size_t third = lowest_bit(facts_of(kind).columns - POSITION_COLUMNS);
            const lanes fields[4] = {middle.x, middle.y, read_column(at, third), row_numbers};
            store_quads(records + row, sizeof *records, fields);
            row_numbers = add_integers(row_numbers, splat_integer(LANES));
        }
    }
}

static void classify(const batch_view *batch, unsigned traits, size_t count, uint32_t first_row,
                     const grid *over, uint32_t left_out, uint32_t *cells, record *records) {
    if (batch->kind == PARTICLE_KIND && !(traits & (HAS_EXTRAS | HAS_FILTER))) {
        classify_kind(batch, 0, count, first_row, *over, left_out, cells, records, PARTICLE_KIND,
                      false);
    } else {
        classify_kind(batch, traits, count, first_row, *over, left_out, cells, records, batch->kind,
                      true);
    }
}

KERNEL vec2 load_centres(const record *records) {
    lanes fields[4];
    load_quads(records, fields);
    return (vec2){fields[0], fields[1]};
}

/* The last few, with the very last repeated: what follows them may be another thread's. */
static vec2 load_last_centres(const record *records, size_t count) {
    record filled[LANES];
    for (size_t i = 0; i < LANES; i++) {
        filled[i] = records[smaller(i, count - 1)];
    }
    return load_centres(filled);
}

static box extent_of(const record *records, size_t count) {
    spread all = no_spread();
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        const vec2 centre = load_centres(records + done);
        all = widen(all, centre, centre);
    }
    if (done < count) {
        const vec2 centre = load_last_centres(records + done, count - done);
        all = widen(all, centre, centre);
    }
    return across_lanes(all);
}

static void find_cells(const record *records, size_t count, const grid *over, uint32_t *out) {
    const grid cells = *over; /* out cannot alias a copy, so it stays in registers */
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        store(out + done, cell_of(load_centres(records + done), &cells));
    }
    if (done < count) {
        store(out + done, cell_of(load_last_centres(records + done, count - done), &cells));
    }
}

static void unpack(const record *records, size_t leaf_count, size_t stride, uint32_t *first_leaf) {
    for (size_t leaf = 0; leaf < leaf_count; leaf++) {
        lanes fields[GROUP_VECTORS][4];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            load_quads(records + leaf * GROUP_ROWS + i * LANES, fields[i]);
        }
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            uint32_t *const to = first_leaf + leaf * stride + i * LANES;
            UNROLLED for (size_t field = 0; field < 3; field++) {
                store(to + field * GROUP_ROWS, fields[i][field]);
            }
            store(to + stride - GROUP_ROWS, fields[i][3]);
        }
    }
}

KERNEL void bound_kind(const leaves *all, uint32_t *items, size_t first_leaf, size_t leaf_count,
                       node *restrict block, volley_kind kind, bool extras) {
    for (size_t leaf = 0; leaf < leaf_count; leaf++) {
        spread rows = no_spread();
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const placed body = load_in_frame(
                at_leaf(&all->columns, (first_leaf + leaf) * all->stride, i * LANES, false), kind,
                extras, all->frame);
            const upright bounds = swept_bounds(&body, extras);
            if (keeps_bounds(kind)) {
                void *const numbers = items + (first_leaf + leaf + 1) * all->stride - GROUP_ROWS;
                store_row_bounds((leaf_bounds *)numbers - 1, i * LANES, bounds);
            }
            rows = widen(rows, vec2_sub(bounds.middle, bounds.half),
                         vec2_add(bounds.middle, bounds.half));
        }
        set_child_bounds(block, leaf, across_lanes(rows));
    }
}

/* Covers the rounding of the bounds themselves. */
KERNEL void pad(float *low, float *high, size_t leaf_count) {
    for (size_t leaf = leaf_count; leaf < GROUP_ROWS; leaf++) {
        low[leaf] = FLT_MAX;
        high[leaf] = -FLT_MAX;
    }
    UNROLLED for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const lanes place = maximum(absolute(load(low + i)), absolute(load(high + i)));
        const lanes padding = add(times(place, PLACE_PADDING), splat(LEAST_PADDING));
        store(low + i, subtract(load(low + i), padding));
        store(high + i, add(load(high + i), padding));
    }
}

static void bound_leaves(const leaves *all, uint32_t *items, size_t first_leaf, size_t leaf_count,
                         node *block) {
    if (all->columns.kind == PARTICLE_KIND && !(all->traits & HAS_EXTRAS)) {
        bound_kind(all, items, first_leaf, leaf_count, block, PARTICLE_KIND, false);
    } else {
        bound_kind(all, items, first_leaf, leaf_count, block, all->columns.kind, true);
    }
    pad(block->min_x, block->max_x, leaf_count);
    pad(block->min_y, block->max_y, leaf_count);
}

const build_loops OWN(build_loops) = {classify, extent_of, find_cells, unpack, bound_leaves};
