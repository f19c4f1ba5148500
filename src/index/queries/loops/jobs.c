/* The loops that take overlap queries down the tree. */
#include "batch/outputs.h"
#include "index/queries/loops/children.h"
#include "index/queries/sets.h"
#include "narrow/overlap.h"

KERNEL void open_some_nodes(const query_set *restrict set, const node *level,
                            job_list *restrict parents, job_list *restrict found, bool plain) {
    size_t next = parents->next, count = 0;
    for (; next < parents->count && count <= LIST_JOBS; next++) {
        const uint32_t job = parents->jobs[next], query = job_query(job), number = job_target(job);
        count += list_bits(found->jobs + count, children_touched(set, query, &level[number], plain),
                           splat_integer(job + number * (GROUP_ROWS - 1)));
    }
    parents->next = next;
    found->next = 0;
    found->count = count;
}

static void open_nodes(const query_set *set, const node *level, job_list *parents,
                       job_list *found) {
    if (is_plain_set(set)) {
        open_some_nodes(set, level, parents, found, true);
    } else {
        open_some_nodes(set, level, parents, found, false);
    }
}

static void touch_rows(const query_set *set, const job_list *leaf_jobs, uint16_t *restrict bits) {
    for (size_t place = 0; place < leaf_jobs->count; place++) {
        const uint32_t job = leaf_jobs->jobs[place];
        bits[place] = (uint16_t)rows_touched(set, job_query(job), job_target(job));
    }
}

KERNEL uint32_t hits_of_shape(const placed *shape, const leaves *all, size_t first,
                              volley_kind kind) {
    mask hits[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const placed rows =
            load_placed(at_leaf(&all->columns, first, i * LANES, false), kind, false);
        hits[i] = hit(&rows, shape, false, 0);
    }
    return group_bits(pack_group(hits));
}

KERNEL void hit_rows(const query_set *set, const job_list *leaf_jobs, uint16_t *restrict bits,
                     volley_kind query_kind, volley_kind row_kind) {
    const batch_view *const columns = &set->all->columns;
    for (size_t place = 0; place < leaf_jobs->count; place++) {
        const uint32_t query = job_query(leaf_jobs->jobs[place]);
        const size_t first = job_target(leaf_jobs->jobs[place]) * set->all->stride;
        const placed shape =
            set->shape != NULL ? load_placed(at_shape(set->shape), query_kind, false)
                               : load_placed(at_one_row(set->queries, query, 0), query_kind, false);
        bits[place] = (uint16_t)hits_of_shape(&shape, set->all, first, row_kind);
        if (set->traits & HAS_FILTER) {
            bits[place] &=
                (uint16_t)admitted_bits(query_filters(&set->bounds, query), columns, first, 0);
        }
    }
}

#define DEFINE_HIT_ROWS(a, b)                                                                      \
    static void hit_rows_##a##_##b(const query_set *set, const job_list *jobs, uint16_t *bits) {   \
        hit_rows(set, jobs, bits, VOLLEY_##a, VOLLEY_##b);                                         \
    }
EACH_AREA_PAIR(DEFINE_HIT_ROWS)

static void list_rows(job_list *restrict leaf_jobs, const uint16_t *bits, job_list *restrict rows) {
    size_t next = leaf_jobs->next, count = 0;
    for (; next < leaf_jobs->count && count <= LIST_JOBS; next++) {
        count +=
            list_bits(rows->jobs + count, bits[next], splat_integer((uint32_t)next * GROUP_ROWS));
    }
    leaf_jobs->next = next;
    rows->count = count;
}

/* ---- One plain shape ---- */

KERNEL uint32_t children_in_area(const node *parent, spread area, const volley_shape *shape,
                                 bool filtered) {
    mask meet[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const children boxes = boxes_in_node(parent, i * LANES);
        meet[i] = both(vec2_within(boxes.low, area.high), vec2_within(area.low, boxes.high));
        if (filtered) {
            meet[i] = but_not(meet[i], kept_apart(load_filters(at_shape(shape)),
                                                  child_filters(parent, i * LANES)));
        }
    }
    return group_bits(pack_group(meet));
}

/* Returns whether all fitted. */
KERNEL bool emit_rows(volley_rows *hits, const uint32_t *rows, size_t count) {
    const size_t room = hits->capacity - hits->count;
    if (room > 0) {
        memcpy(hits->items + hits->count, rows, smaller(count, room) * sizeof *rows);
        hits->count += smaller(count, room);
    }
    return count <= room;
}

/* Lists the rows of a leaf that a shape hits, with no branch on any. Returns how many. */
KERNEL size_t list_hits(const placed *query, const volley_shape *shape, const leaves *all,
                        size_t leaf, volley_kind kind, uint32_t *rows) {
    const size_t first = leaf * all->stride;
    uint32_t bits = hits_of_shape(query, all, first, kind);
    if (all->traits & HAS_FILTER) {
        bits &= admitted_bits(load_filters(at_shape(shape)), &all->columns, first, 0);
    }
    size_t count = 0;
    UNROLLED for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const uint32_t *const numbers = all->row_numbers + first + i;
        const uint32_t holes = lane_bits(same_bits(load(numbers), splat_integer(VOLLEY_NO_ROW)));
        count += list_items(rows + count, numbers, bits >> i & ~holes & (uint32_t)low_bits(LANES));
    }
    return count;
}

/* Depth first. */
KERNEL volley_status plain_area(const volley_index *index, const volley_shape *shape,
                                volley_rows *hits, area_query *otherwise, volley_kind query_kind,
                                volley_kind row_kind) {
    const placed query = load_placed(at_shape(shape), query_kind, false);
    if (UNLIKELY(has_extras(shape) || shape->layer == 0 || shape->mask == 0 || !any(query.valid))) {
        return otherwise(index, shape, hits);
    }
    const leaves *const all = &index->all;
    const bool filtered = all->traits & HAS_FILTER;
    const vec2 half = vec2_grow(upright_half(&query, false), place_padding(query.position));
    const spread area = {vec2_sub(query.position, half), vec2_add(query.position, half)};
    const size_t top = top_level(index), most_waiting = smaller(hits->capacity, LIST_JOBS);
    uint32_t left[MOST_LEVELS], rows[LIST_JOBS + BLOCK_ROWS];
    size_t found = 0;
    for (size_t level = top, number = 0;; level--) {
        uint32_t met = children_in_area(&index->levels[level][number], area, shape, filtered);
        if (level == 0 && met != 0) {
            prefetch_leaf(index, number * GROUP_ROWS + highest_bit(met));
        }
        for (; level == 0 && met != 0; met &= met - 1) {
            found += list_hits(&query, shape, all, number * GROUP_ROWS + lowest_bit(met), row_kind,
                               rows + found);
        }
        if (UNLIKELY(found > most_waiting)) {
            if (!emit_rows(hits, rows, found)) {
                return VOLLEY_FULL;
            }
            found = 0;
        }
        for (; met == 0; number /= GROUP_ROWS) {
            if (++level > top) {
                return emit_rows(hits, rows, found) ? VOLLEY_OK : VOLLEY_FULL;
            }
            met = left[level];
        }
        left[level] = met & (met - 1);
        number = number * GROUP_ROWS + lowest_bit(met);
    }
}

#define DEFINE_PLAIN_AREA(a, b)                                                                    \
    static volley_status plain_area_##a##_##b(const volley_index *index,                           \
                                              const volley_shape *shape, volley_rows *hits,        \
                                              area_query *otherwise) {                             \
        return plain_area(index, shape, hits, otherwise, VOLLEY_##a, VOLLEY_##b);                  \
    }
EACH_AREA_PAIR(DEFINE_PLAIN_AREA)

#define LIST_PLAIN_AREA(a, b) [PAIR_##a##_##b] = plain_area_##a##_##b,
#define LIST_HIT_ROWS(a, b) [PAIR_##a##_##b] = hit_rows_##a##_##b,
const query_loops OWN(query_loops) = {OWN(bound_queries),  open_nodes,
                                      touch_rows,          {EACH_AREA_PAIR(LIST_HIT_ROWS)},
                                      list_rows,           {EACH_AREA_PAIR(LIST_PLAIN_AREA)},
                                      OWN(descent_for),    OWN(rank_circles),
                                      OWN(nearest_of_few), MOST_FEW_ROWS *LANES / 8};
