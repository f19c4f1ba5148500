/* The k nearest circles to a circle. Each leaf's rows get the narrow phase's own distances where
 * they lie, so the descent never waits for a test. */
#include "index/queries/loops/gathering.h"
#include "index/queries/loops/shortlist.h"
#include "narrow/boxes.h"

#define LEAST_GAP 0x1p-50f /* the root of LEAST_KEY */

typedef struct circle_query {
    float x, y, radius, margin;
    uint32_t layer, mask, group, own_row;
    float furthest; /* that a row may now be */
} circle_query;

typedef struct circle_search {
    const query_set *set;
    const search_terms *terms;
    ranking *rankings;
    union { /* one for each query, as the method needs */
        shortlist *shortlists;
        gathered_rows *gathered;
    };
    circle_query queries[SET_QUERIES];
} circle_search;

/* For k = 1, for up to a vector of rows, and for more. */
typedef enum ranking_method { ONE_ROW, SHORTLIST, GATHERING } ranking_method;

/* Below, plain says that there are no extras or filters. */

KERNEL filters filters_of_circle(const circle_query *query) {
    return splat_filters(query->layer, query->mask, query->group);
}

/* A child's key is the square of its distance from the query's centre. Of those that hold the
 * centre, the one that it is deepest in is the likeliest, so theirs is minus that depth. */
KERNEL float open_circle_node(const circle_search *own, const circle_query *query, size_t height,
                              size_t number, bool plain, float *to) {
    const node *const parent = &own->set->index->levels[height - 1][number];
    const vec2 centre = vec2_splat(query->x, query->y);
    lanes keys[GROUP_VECTORS];
    UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const children boxes = boxes_in_node(parent, i * LANES);
        const vec2 apart = vec2_max(vec2_sub(boxes.low, centre), vec2_sub(centre, boxes.high));
        const lanes depth = maximum(apart.x, apart.y);
        lanes value =
            choose(less(depth, splat(-LEAST_KEY)), depth,
                   minimum(length_squared(vec2_max(apart, vec2_splat(LEAST_GAP, LEAST_GAP))),
                           splat(NO_KEY)));
        if (own->terms->most_copies != 0) {
            value = choose(spare_copies(own->terms, parent, i * LANES), splat(NO_KEY), value);
        }
        if (!plain && (own->set->traits & HAS_FILTER)) {
            value = choose(kept_apart(filters_of_circle(query), child_filters(parent, i * LANES)),
                           splat(NO_KEY), value);
        }
        keys[i] = with_places(value, i * LANES);
    }
    return store_keys(keys, to);
}

/* The greatest key of a node that could hold a row near enough. No row lies deeper around the
 * centre than its node does. */
KERNEL float limit_of_circle(const circle_query *query) {
    const float from_centre = query->furthest + query->radius * (1 + SIZE_PADDING);
    /* Of these two halves, one is 0 without a branch. */
    const float outside =
        (from_centre + fabsf(from_centre)) * (0.5f + SIZE_PADDING) + 4 * LEAST_GAP;
    const float inside = (from_centre - fabsf(from_centre)) * (0.5f - SIZE_PADDING);
    return outside * outside + inside;
}

/* +infinity for the rows that the query passes over. */
KERNEL void measure_circles(const query_set *set, const circle_query *query, size_t first,
                            bool plain, lanes keys[GROUP_VECTORS]) {
    const placed circle = circle_from(vec2_splat(query->x, query->y), splat(query->radius));
    UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const cursor at = at_leaf(&set->all->columns, first, i * LANES, false);
        const placed rows = load_placed(at, PARTICLE_KIND, false);
        const lanes numbers = load(set->all->row_numbers + first + i * LANES);
        answer found;
        separate_circles(&circle, &rows,
                         plain ? zero() : add(splat(query->margin), read_column(at, COLUMN_MARGIN)),
                         ASK_DISTANCE, &found);
        mask excluded = either(same_bits(numbers, splat_integer(VOLLEY_NO_ROW)),
                               same_bits(numbers, splat_integer(query->own_row)));
        if (!plain && (set->traits & HAS_FILTER)) {
            excluded = either(excluded, kept_apart(filters_of_circle(query), load_filters(at)));
        }
        keys[i] = maximum(found.key, choose(excluded, splat(INFINITY), splat(-INFINITY)));
    }
}

/* Returns the query's new limit. */
KERNEL float open_circle_leaf(circle_search *own, size_t query, uint32_t leaf,
                              ranking_method method, bool plain) {
    circle_query *const circle = &own->queries[query];
    const size_t first = leaf * own->set->all->stride;
    const uint32_t *const rows = own->set->all->row_numbers + first;
    lanes keys[GROUP_VECTORS];
    measure_circles(own->set, circle, first, plain, keys);
    ranking *const best = &own->rankings[query];
    if (method == ONE_ROW) {
        circle->furthest = keep_nearest(keys, rows, leaf, &best->to_beat);
    } else if (method == SHORTLIST) {
        circle->furthest = shortlist_leaf(&own->shortlists[query], keys, rows, leaf, own->terms->k,
                                          circle->furthest);
    } else {
        circle->furthest = gather_leaf(&own->gathered[query], keys, rows, leaf, own->terms->k,
                                       circle->furthest, best);
    }
    return limit_of_circle(circle);
}

KERNEL void circle_alone(circle_search *own, query_stack *stack, ranking_method method,
                         bool plain) {
    const size_t query = stack->query, top = own->terms->top;
    size_t height = top;
    uint32_t number = 0;
    float key, limit = stack->limit;
    do {
        if (height > 0) {
            key = open_circle_node(own, &own->queries[query], height, number, plain,
                                   stack->keys[height]);
        } else {
            limit = open_circle_leaf(own, query, number, method, plain);
            key = NO_KEY;
        }
    } while (take_child(own->set->index, stack, top, key, limit, &height, &number));
}

/* None takes a row, since no leaf's keys are ever open. */
KERNEL void circles_in_turns(circle_search *own, step_lists *lists, ranking_method method,
                             bool plain) {
    lists->leaf_count = lists->row_count = 0;
    for (lists->chooser_count = lists->node_count; lists->chooser_count > 0; choose_steps(lists)) {
        prefetch_leaves(own->set->index, lists);
        for (size_t i = 0; i < lists->node_count; i++) {
            query_stack *const stack = lists->choosers[i] = lists->nodes[i];
            stack->next[stack->height] =
                open_circle_node(own, &own->queries[stack->query], stack->height, stack->number,
                                 plain, stack->keys[stack->height]);
        }
        for (size_t i = 0; i < lists->leaf_count; i++) {
            query_stack *const stack = lists->choosers[lists->node_count + i] = lists->leaves[i];
            stack->limit = open_circle_leaf(own, stack->query, stack->number, method, plain);
        }
    }
}

KERNEL float first_lane(lanes all) {
    float first;
    memcpy(&first, &all, sizeof first);
    return first;
}

/* Returns whether it is valid. */
KERNEL bool read_circle(cursor at, bool plain, circle_query *query) {
    const placed body = load_placed(at, PARTICLE_KIND, !plain);
    query->x = first_lane(body.position.x);
    query->y = first_lane(body.position.y);
    query->radius = first_lane(body.radius);
    if (!plain) {
        const filters filter = load_filters(at);
        query->margin = first_lane(body.margin);
        query->layer = read_item(&filter.layer);
        query->mask = read_item(&filter.mask);
        query->group = read_item(&filter.group);
    }
    return any(body.valid);
}

/* For the queries from first up to end. */
KERNEL void search_circles_by(circle_search *own, size_t first, size_t end, ranking_method method,
                              bool plain) {
    const query_set *const set = own->set;
    alignas(64) key_group keys[KEY_GROUPS];
    query_stack stacks[SET_QUERIES];
    query_stack *no_rows[1];
    step_lists lists;
    lists.rows = no_rows;
    lists.node_count = 0;
    for (size_t query = first; query < end; query++) {
        circle_query *const circle = &own->queries[query];
        const bool valid = set->shape != NULL
                               ? read_circle(at_shape(set->shape), plain, circle)
                               : read_circle(at_one_row(set->queries, query, 0), plain, circle);
        circle->own_row = own->terms->own_rows[query];
        circle->furthest = own->rankings[query].to_beat.key;
        start_stack(&stacks[query], query, keys, own->terms->top, limit_of_circle(circle));
        lists.nodes[lists.node_count] = &stacks[query];
        lists.node_count += valid;
    }
    if (!SMALL_BUILD && lists.node_count == 1) {
        circle_alone(own, lists.nodes[0], method, plain);
    } else {
        circles_in_turns(own, &lists, method, plain);
    }
}

KERNEL void search_circles(circle_search *own, size_t first, size_t end, ranking_method method) {
    if (!SMALL_BUILD && own->set->traits == 0) {
        search_circles_by(own, first, end, method, true);
    } else {
        search_circles_by(own, first, end, method, false);
    }
}

/* As many queries at a time as there is room for. */
static OUT_OF_LINE void gather_circles(circle_search *own) {
    enum { ROOM = 3 * (MOST_GATHERED + MOST_GATHERED / 2 + 3 * GROUP_ROWS) };
    alignas(64) uint32_t room[ROOM];
    gathered_rows gathered[SET_QUERIES];
    const size_t k = own->terms->k, each = 3 * gathering_room(k);
    own->gathered = gathered;
    for (size_t first = 0, end = 0; first < own->set->count; first = end) {
        for (size_t used = 0; end < own->set->count && used + each <= ROOM; end++, used += each) {
            start_gathering(&gathered[end], room + used, k, own->rankings[end].to_beat.key);
        }
        search_circles(own, first, end, GATHERING);
        for (size_t query = first; query < end; query++) {
            drop_far_rows(&gathered[query], own->queries[query].furthest);
            rank_gathered(&gathered[query], k, &own->rankings[query]);
        }
    }
    own->gathered = NULL;
}

static OUT_OF_LINE void shortlist_circles(circle_search *own) {
    shortlist lists[SET_QUERIES];
    own->shortlists = lists;
    for (size_t query = 0; query < own->set->count; query++) {
        lists[query] = empty_shortlist(own->rankings[query].to_beat.key);
    }
    search_circles(own, 0, own->set->count, SHORTLIST);
    for (size_t query = 0; query < own->set->count; query++) {
        rank_shortlist(&lists[query], own->terms->k, &own->rankings[query]);
    }
    own->shortlists = NULL;
}

static OUT_OF_LINE void find_nearest_circles(circle_search *own) {
    search_circles(own, 0, own->set->count, ONE_ROW);
    for (ranking *best = own->rankings; best < own->rankings + own->set->count; best++) {
        best->count = best->to_beat.row != VOLLEY_NO_ROW;
        put_ranked(best, 0, best->to_beat);
    }
}

void OWN(rank_circles)(const query_set *set, const search_terms *terms, ranking *rankings) {
    circle_search own;
    own.set = set;
    own.terms = terms;
    own.rankings = rankings;
    (terms->k == 1       ? find_nearest_circles
     : terms->k <= LANES ? shortlist_circles
                         : gather_circles)(&own);
}
