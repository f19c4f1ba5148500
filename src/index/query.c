/* The public calls that ask an index about one shape at a time. */
#include "batch/outputs.h"
#include "batch/view.h"
#include "contacts/search.h"
#include "index/index.h"
#include "scan/loops.h"

/* The padded bounds and the filter of a valid shape, during the whole step or only at its start. */
static summary summary_of(const shape_view *shape, bool swept) {
    const bodies body = load_bodies(at_shape(shape), shape->kind, true);
    const upright own = swept ? swept_bounds(&body, true) : still_bounds(&body, true);
    const vec2 half = vec2_grow(own.half, place_padding(own.middle));
    const vec2 low = vec2_sub(own.middle, half), high = vec2_add(own.middle, half);
    return (summary){{low.x, low.y, high.x, high.y}, shape->layer, shape->mask, shape->group};
}

volley_status volley_index_overlap(const volley_index *index, const volley_shape *shape,
                                   volley_rows *hits) {
    shape_view view;
    const volley_status status =
        start_rows(hits) && index != NULL ? volley_view_shape(shape, &view) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK || index->row_count == 0) {
        return status;
    }
    const uint32_t backend = current_backend();
    const leaves *const all = &index->all;
    const unsigned traits = all->traits | shape_traits(&view);
    scan_loop *const scan =
        volley_scan_loops[backend]->exact[specialisation_of(view.kind, all->columns.kind, traits)];
    const summary query = summary_of(&view, true);
    walk touched;
    volley_walk_start(&touched, index, volley_index_loops[backend]->nodes, &query, WALK_LEAVES, 0);
    for (size_t leaf = 0; volley_walk_next(&touched, &leaf);) {
        uint64_t bits = 0;
        scan(&view, &all->columns, traits, leaf * all->stride, rows_in_leaf(index, leaf), &bits);
        for (; bits != 0; bits &= bits - 1) {
            if (!emit_row(hits, all->row_numbers[leaf * all->stride + lowest_bit(bits)])) {
                return VOLLEY_FULL;
            }
        }
    }
    return VOLLEY_OK;
}

/* A node or a leaf to visit, with the least time or squared distance of anything in it. */
typedef struct visit {
    float bound;
    uint32_t number, height; /* a leaf has height 0, and a node its level + 1 */
} visit;

/* Visits the most promising child first, so that an early find rules out the rest. For a cast,
 * along has the rates of the path; otherwise only its start counts. */
KERNEL volley_impact descend(const volley_index *index, const shape_view *shape, unsigned options,
                             float furthest, const path *along, bool casting) {
    const node_loops *const nodes = volley_index_loops[current_backend()]->nodes;
    const contact_loops *const loops = current_contact_loops();
    search state = {
        casting ? loops->impacts : loops->neighbors,
        pair_with_shape(shape, &index->all.columns, index->all.traits | shape_traits(shape), 0, 0),
        furthest, VOLLEY_NO_ROW};
    state.pairs.options = options;
    size_t best_place = 0;
    const leaves *const all = &index->all;
    visit stack[MOST_LEVELS * GROUP_ROWS];
    stack[0] = (visit){0, 0, (uint32_t)index->level_count};
    for (size_t depth = 1; depth > 0;) {
        const visit next = stack[--depth];
        const float reach = padded_distance(state.key);
        const float limit = casting ? state.key : reach * reach;
        if (next.bound > limit) {
            continue;
        }
        if (next.height == 0) {
            const size_t first = next.number * all->stride;
            state.pairs.b_first = first;
            state.pairs.count = rows_in_leaf(index, next.number);
            if (casting || loops->skip_far_rows(&state.pairs, state.key) < state.pairs.count) {
                const size_t place = volley_search_rows(&state, all->row_numbers + first, 0);
                best_place = place < state.pairs.count ? first + place : best_place;
            }
            continue;
        }
        const node *const parent = &index->levels[next.height - 1][next.number];
        float bounds[GROUP_ROWS];
        uint32_t met = casting ? nodes->entered(parent, along, limit, bounds)
                               : nodes->neared(parent, &along->start, limit, bounds);
        for (const size_t bottom = depth; met != 0; met &= met - 1) {
            const uint32_t child = lowest_bit(met);
            size_t place = depth++;
            for (; place > bottom && stack[place - 1].bound < bounds[child]; place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] =
                (visit){bounds[child], next.number * GROUP_ROWS + child, next.height - 1};
        }
    }
    return state.row != VOLLEY_NO_ROW ? volley_search_result(&state, &all->columns, best_place)
                                      : no_impact();
}

volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape,
                                   float max_distance, volley_neighbor *nearest) {
    if (nearest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *nearest = as_neighbor(no_impact());
    shape_view view;
    const volley_status status = index != NULL ? first_failure(volley_view_shape(shape, &view),
                                                               distance_status(max_distance))
                                               : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK && index->row_count > 0) {
        const path still = {summary_of(&view, false), 0, 0};
        *nearest = as_neighbor(descend(index, &view, 0, max_distance, &still, false));
    }
    return status;
}

/* The padding covers a move too small to divide by. */
static float rate_of(float move) { return fabsf(move) > 0x1p-62f ? 1 / move : 0x1p62f; }

volley_status volley_index_cast(const volley_index *index, const volley_batch *queries,
                                unsigned options, volley_impact *earliest) {
    batch_view rows;
    const volley_status status =
        first_failure(volley_view_batch(queries, &rows), options_status(options));
    if (status != VOLLEY_OK) {
        return status;
    }
    if (index == NULL || (earliest == NULL && queries->count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t row = 0; row < queries->count; row++) {
        shape_view shape;
        earliest[row] = no_impact();
        if (index->row_count > 0 && volley_view_row(&rows, row, &shape) == VOLLEY_OK) {
            const path along = {summary_of(&shape, false), rate_of(shape.move_x),
                                rate_of(shape.move_y)};
            earliest[row] = descend(index, &shape, options, 1, &along, true);
        }
    }
    return VOLLEY_OK;
}
