/* The loops that take overlap queries down the tree, a level at a time. */
#include "index/queries/loops/children.h"
#include "narrow/overlap.h"

KERNEL void open_some_nodes(const query_set *restrict set, const node *level,
                            job_list *restrict parents, job_list *restrict found, bool plain) {
    size_t next = parents->next, count = 0;
    for (; next < parents->count && count <= LIST_JOBS; next++) {
        const uint32_t job = parents->jobs[next], query = job_query(job), number = job_target(job);
        mask meet[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const children boxes = children_of(set, query, &level[number], i * LANES, plain);
            meet[i] = touches(set, query, &boxes, plain);
        }
        count += list_bits(found->jobs + count, group_bits(pack_group(meet)),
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
        uint32_t touched = 0;
        UNROLLED_BY_1 for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
            const children boxes = rows_of(set, job_query(job), job_target(job), i, FOR_OVERLAP);
            touched |= lane_bits(touches(set, job_query(job), &boxes, false)) << i;
        }
        bits[place] = (uint16_t)touched;
    }
}

KERNEL void hit_rows(const query_set *set, const job_list *leaf_jobs, uint16_t *restrict bits,
                     volley_kind query_kind, volley_kind row_kind) {
    const batch_view *const columns = &set->all.columns;
    for (size_t place = 0; place < leaf_jobs->count; place++) {
        const uint32_t query = job_query(leaf_jobs->jobs[place]);
        const size_t first = job_target(leaf_jobs->jobs[place]) * set->all.stride;
        const placed shape =
            set->shape != NULL ? load_placed(at_shape(set->shape), query_kind, false)
                               : load_placed(at_one_row(set->queries, query, 0), query_kind, false);
        mask hits[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const placed rows =
                load_placed(at_leaf(columns, first, i * LANES, false), row_kind, false);
            hits[i] = hit(&rows, &shape, false, 0);
        }
        bits[place] = (uint16_t)group_bits(pack_group(hits));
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

#define LIST_HIT_ROWS(a, b) [PAIR_##a##_##b] = hit_rows_##a##_##b,
const query_loops OWN(query_loops) = {OWN(bound_queries),
                                      open_nodes,
                                      touch_rows,
                                      {EACH_AREA_PAIR(LIST_HIT_ROWS)},
                                      list_rows,
                                      OWN(descend),
                                      OWN(pick_alone),
                                      OWN(nearest_of_few),
                                      MOST_FEW_ROWS *LANES / 8};
