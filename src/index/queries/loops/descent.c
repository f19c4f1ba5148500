/* Takes a cast or a search for the nearest down the tree by bounds, to the rows worth testing. */
#include "index/queries/loops/keys.h"

/* Below, kind is that of plain rows in a plain set with no copies, or else 0. */

KERNEL float open_node_keys(const query_set *set, const search_terms *terms, size_t query,
                            const slabs *path, const node *parent, query_purpose purpose,
                            bool plain, float *to) {
    lanes keys[GROUP_VECTORS];
    UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const children boxes = children_of(set, query, parent, i * LANES, plain);
        keys[i] = purpose == FOR_CAST ? time_to_boxes(path, parent, i * LANES)
                                      : distance_to_boxes(set, query, boxes, i * LANES, plain);
        if (!plain) {
            keys[i] = choose(either(boxes.excluded, spare_copies(terms, parent, i * LANES)),
                             splat(NO_KEY), keys[i]);
        }
    }
    return store_keys(keys, to);
}

KERNEL lanes keys_of_rows(const query_set *set, size_t query, cursor at, volley_kind kind,
                          bool extras, query_purpose purpose, bool plain) {
    const near_boxes rows = near_rows(set, query, at, kind, extras, purpose);
    return purpose == FOR_CAST ? time_to_rows(&set->bounds, query, &rows, at.offset)
                               : distance_to_rows(set, query, &rows, at.offset, plain);
}

#define KEYS_OF_KIND(name, its_kind)                                                               \
    if (!keeps_bounds(its_kind) && set->all->columns.kind == (its_kind)) {                         \
        return purpose == FOR_CAST && (set->all->traits & HAS_EXTRAS)                              \
                   ? keys_of_rows(set, query, at, its_kind, true, purpose, false)                  \
                   : keys_of_rows(set, query, at, its_kind, false, purpose, false);                \
    }
KERNEL lanes keys_of_any_rows(const query_set *set, size_t query, const slabs *path, size_t leaf,
                              cursor at, query_purpose purpose) {
    EACH_KIND(KEYS_OF_KIND)
    return purpose == FOR_CAST
               ? time_to_boxes(path, kept_bounds_of(set->all, leaf), at.offset)
               : distance_to_boxes(set, query, kept_boxes(set->all, leaf, at.offset), at.offset,
                                   false);
}

KERNEL float open_leaf_keys(const query_set *set, size_t query, const slabs *path, size_t leaf,
                            query_purpose purpose, volley_kind kind, float *to) {
    const batch_view *const columns = &set->all->columns;
    const size_t first = leaf * set->all->stride;
    lanes keys[GROUP_VECTORS];
    PREFETCH(set->all->row_numbers + first);
    if (kind != 0) {
        UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const cursor at = at_leaf(columns, first, i * LANES, false);
            keys[i] = keys_of_rows(set, query, at, kind, false, purpose, true);
        }
        return store_keys(keys, to);
    }
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const cursor at = at_leaf(columns, first, i * LANES, false);
        keys[i] = keys_of_any_rows(set, query, path, leaf, at, purpose);
        if (set->traits & HAS_FILTER) {
            keys[i] = choose(kept_apart(query_filters(&set->bounds, query), load_filters(at)),
                             splat(NO_KEY), keys[i]);
        }
    }
    return store_keys(keys, to);
}

/* A bit for each key from least up to limit. */
KERNEL uint32_t keys_between(const float *keys, float least_key, float limit) {
    mask within[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const lanes some = load(keys + i * LANES);
        within[i] = both(less_equal(splat(least_key), some), less_equal(some, splat(limit)));
    }
    return group_bits(pack_group(within));
}

KERNEL size_t descend_alone(const query_set *restrict set, const search_terms *restrict terms,
                            query_stack *restrict stack, size_t quota, uint32_t *restrict positions,
                            query_purpose purpose, volley_kind kind) {
    const size_t query = stack->query;
    const slabs path = slabs_of(&set->bounds, query, purpose);
    const float limit = stack->limit;
    size_t height = stack->height, found = 0;
    uint32_t number = stack->number;
    for (bool waited = height == 0;; waited = false) {
        float key;
        if (height > 0) {
            key = open_node_keys(set, terms, query, &path, &set->index->levels[height - 1][number],
                                 purpose, kind != 0, stack->keys[height]);
        } else {
            key = waited ? stack->next[0]
                         : open_leaf_keys(set, query, &path, number, purpose, kind, stack->keys[0]);
            if (quota - found >= GROUP_ROWS) {
                found += list_bits(positions + found, keys_between(stack->keys[0], key, limit),
                                   splat_integer(number * GROUP_ROWS));
                key = NO_KEY;
            }
            while (key <= limit && found < quota) {
                positions[found++] = child_of_key(number, key);
                key = key_after(stack->keys[0], key);
            }
            if (found == quota) {
                stack->next[0] = key;
                break;
            }
        }
        if (!take_child(set->index, stack, terms->top, key, limit, &height, &number)) {
            break;
        }
    }
    stack->height = (uint32_t)height;
    stack->number = number;
    return found;
}

KERNEL size_t descend_in_turns(const query_set *restrict set, const search_terms *restrict terms,
                               query_stack **stacks, size_t count, query_purpose purpose,
                               volley_kind kind) {
    step_lists lists;
    const bool waited = stacks[0]->height == 0;
    for (size_t i = 0; i < count; i++) {
        lists.choosers[i] = lists.nodes[i] = stacks[i];
    }
    lists.rows = stacks;
    lists.node_count = waited ? 0 : count;
    lists.leaf_count = lists.row_count = 0;
    for (lists.chooser_count = count; lists.chooser_count > 0; choose_steps(&lists)) {
        prefetch_leaves(set->index, &lists);
        for (size_t i = 0; i < lists.node_count; i++) {
            query_stack *const stack = lists.choosers[i] = lists.nodes[i];
            const size_t height = stack->height;
            const slabs path = slabs_of(&set->bounds, stack->query, purpose);
            stack->next[height] = open_node_keys(set, terms, stack->query, &path,
                                                 &set->index->levels[height - 1][stack->number],
                                                 purpose, kind != 0, stack->keys[height]);
        }
        for (size_t i = 0; i < lists.leaf_count; i++) {
            query_stack *const stack = lists.choosers[lists.node_count + i] = lists.leaves[i];
            const slabs path = slabs_of(&set->bounds, stack->query, purpose);
            stack->next[0] = open_leaf_keys(set, stack->query, &path, stack->number, purpose, kind,
                                            stack->keys[0]);
        }
    }
    return lists.row_count;
}

#define DEFINE_DESCENT(name, purpose, kind)                                                        \
    static size_t name##_alone(const query_set *set, const search_terms *terms,                    \
                               query_stack *stack, size_t quota, uint32_t *positions) {            \
        return descend_alone(set, terms, stack, quota, positions, purpose, kind);                  \
    }                                                                                              \
    static size_t name##_in_turns(const query_set *set, const search_terms *terms,                 \
                                  query_stack **stacks, size_t count) {                            \
        return descend_in_turns(set, terms, stacks, count, purpose, kind);                         \
    }
#define DEFINE_PLAIN_DESCENTS(kind)                                                                \
    DEFINE_DESCENT(cast_##kind, FOR_CAST, VOLLEY_##kind)                                           \
    DEFINE_DESCENT(search_##kind, FOR_NEAREST, VOLLEY_##kind)
EACH_SEARCHED_KIND(DEFINE_PLAIN_DESCENTS)
DEFINE_DESCENT(cast_any, FOR_CAST, 0)
DEFINE_DESCENT(search_any, FOR_NEAREST, 0)

#define DESCENT_AMONG(rows)                                                                        \
    (casting ? (descent_loops){cast_##rows##_alone, cast_##rows##_in_turns}                        \
             : (descent_loops){search_##rows##_alone, search_##rows##_in_turns})
#define CHOOSE_PLAIN_DESCENT(kind)                                                                 \
    if (plain_rows == VOLLEY_##kind) {                                                             \
        return DESCENT_AMONG(kind);                                                                \
    }
descent_loops OWN(descent_for)(const query_set *set, const search_terms *terms) {
    const bool casting = set->purpose == FOR_CAST;
    const bool plain = is_plain_set(set) && terms->most_copies == 0 &&
                       !(casting && (set->all->traits & HAS_EXTRAS));
    const volley_kind plain_rows = plain ? set->all->columns.kind : 0;
    EACH_SEARCHED_KIND(CHOOSE_PLAIN_DESCENT)
    return DESCENT_AMONG(any);
}
