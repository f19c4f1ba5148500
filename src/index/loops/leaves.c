/* The loops that test an index's leaves against each other. Each stage lists its results without
 * branching on them, since no predictor could guess which rows are near. */
#include "index/loops.h"
#include "narrow/overlap.h"
#include "shapes/filters.h"

/* Lists a job for each row of a's leaf that reaches the bounds of b's. A job is the upper half of
 * an entry of hits. */
KERNEL size_t list_jobs(leaf_work *restrict work, const uint32_t *a_leaves,
                        const uint32_t *b_leaves, volley_kind kind, bool extras) {
    const batch_view a = work->a->columns;
    const node *const b_blocks = work->b->blocks;
    const size_t a_stride = work->a->stride, b_stride = work->b->stride, pairs = work->pair_count;
    const drift b_frame = work->b->frame;
    lanes first_job = zero();
    size_t count = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        const size_t a_first = a_leaves[pair] * a_stride, b_leaf = b_leaves[pair];
        const box bounds = child_of(&b_blocks[b_leaf / GROUP_ROWS], b_leaf % GROUP_ROWS).bounds;
        work->a_first[pair] = a_first;
        work->b_first[pair] = b_leaf * b_stride;
        mask meet[GROUP_VECTORS];
        UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const placed body =
                load_in_frame(at_leaf(&a, a_first, i * LANES, false), kind, extras, b_frame);
            const upright extent = swept_bounds(&body, extras);
            const vec2 apart = vec2_max(vec2_sub(low_of(&bounds), extent.middle),
                                        vec2_sub(extent.middle, high_of(&bounds)));
            meet[i] = vec2_within(apart, extent.half);
        }
        count += list_bits(work->hits + count, group_bits(pack_group(meet)), first_job);
        first_job = add_integers(first_job, splat_integer(GROUP_ROWS));
    }
    return count;
}

/* What a row hits in a leaf, from one of its vectors on. For a costly pair, what it might hit. */
KERNEL uint32_t hits_in_leaf(const placed *shape, const batch_view *columns, size_t first,
                             size_t from_vector, volley_kind kind, bool extras, unsigned traits) {
    mask hits[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < from_vector; i++) { hits[i] = no_lanes(); }
    UNROLLED_BY_2 for (size_t i = from_vector; i < GROUP_VECTORS; i++) {
        const placed other = load_placed(at_leaf(columns, first, i * LANES, false), kind, extras);
        hits[i] = is_costly(specialisation_of(shape->kind, kind, 0))
                      ? swept_bounds_meet(*shape, other, extras)
                      : hit(&other, shape, extras, traits);
    }
    return group_bits(pack_group(hits));
}

KERNEL size_t test_between(leaf_work *restrict work, const uint32_t *a_leaves,
                           const uint32_t *b_leaves, volley_kind a_kind, volley_kind b_kind,
                           bool extras) {
    const batch_view a = work->a->columns, b = work->b->columns;
    const size_t job_count = list_jobs(work, a_leaves, b_leaves, a_kind, extras);
    size_t kept = 0;
    for (size_t i = 0; i < job_count; i++) {
        const size_t job = work->hits[i], pair = job / GROUP_ROWS;
        const placed shape =
            load_placed(at_leaf(&a, work->a_first[pair], job % GROUP_ROWS, true), a_kind, extras);
        const uint32_t bits =
            hits_in_leaf(&shape, &b, work->b_first[pair], 0, b_kind, extras, work->traits);
        work->hits[kept] = (uint32_t)job << HIT_ROW_SHIFT | bits;
        kept += bits != 0;
    }
    return kept;
}

/* Each row meets only those after it, so the later rows leave out the first half. */
KERNEL size_t test_within(leaf_work *restrict work, const uint32_t *a_leaves, volley_kind kind,
                          bool extras) {
    const batch_view a = work->a->columns;
    size_t kept = 0;
    for (size_t pair = 0; pair < work->pair_count; pair++) {
        const size_t first = a_leaves[pair] * work->a->stride;
        work->a_first[pair] = work->b_first[pair] = first;
        uint32_t entry = (uint32_t)pair << HIT_PAIR_SHIFT, later = ~1U;
        UNROLLED for (size_t half = 0; half < 2; half++) {
            const size_t vector = half * (GROUP_VECTORS / 2), middle = GROUP_ROWS / 2 - 1;
            UNROLLED_BY_1 for (size_t row = half * middle; row < middle + half * (middle + 1);
                               row++) {
                const placed shape = load_placed(at_leaf(&a, first, row, true), kind, extras);
                const uint32_t bits =
                    later & hits_in_leaf(&shape, &a, first, vector, kind, extras, work->traits);
                work->hits[kept] = entry | bits;
                kept += bits != 0;
                entry += 1U << HIT_ROW_SHIFT;
                later <<= 1;
            }
        }
    }
    return kept;
}

static size_t filter_hits(leaf_work *restrict work) {
    const batch_view a = work->a->columns, b = work->b->columns;
    for (size_t i = 0, count = work->hit_count; i < count; i++) {
        const uint32_t entry = work->hits[i];
        const size_t pair = entry >> HIT_PAIR_SHIFT, row = (entry >> HIT_ROW_SHIFT) % GROUP_ROWS;
        const filters filter = load_filters(at_leaf(&a, work->a_first[pair], row, true));
        work->hits[i] =
            entry & (~0U << HIT_ROW_SHIFT | admitted_bits(filter, &b, work->b_first[pair], 0));
    }
    return close_up_hits(work->hits, work->hit_count);
}

KERNEL void apply_filter(leaf_work *work) {
    if (work->traits & HAS_FILTER) {
        work->hit_count = filter_hits(work);
    }
}

KERNEL void test_leaves(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves,
                        volley_kind a_kind, volley_kind b_kind, bool extras) {
    work->hit_count = a_kind == b_kind && b_leaves == NULL
                          ? test_within(work, a_leaves, a_kind, extras)
                          : test_between(work, a_leaves, b_leaves, a_kind, b_kind, extras);
    apply_filter(work);
}

#define DEFINE_LEAF_TEST(name, a_kind, b_kind, extras)                                             \
    static void name(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves) {        \
        test_leaves(work, a_leaves, b_leaves, a_kind, b_kind, extras);                             \
    }
#define DEFINE_PLAIN_LEAF_TEST(a, b)                                                               \
    DEFINE_LEAF_TEST(test_leaves_##a##_##b, VOLLEY_##a, VOLLEY_##b, false)
EACH_ORDERED_PAIR(DEFINE_PLAIN_LEAF_TEST)
DEFINE_LEAF_TEST(test_particle_leaves, PARTICLE_KIND, PARTICLE_KIND, true)

static void test_any_leaves(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves) {
    work->hit_count = OWN(meet_row_bounds)(work, a_leaves, b_leaves);
    apply_filter(work);
}

#define LIST_LEAF_TEST(a, b) [PAIR_##a##_##b] = test_leaves_##a##_##b,
const index_loops OWN(index_loops) = {&OWN(build_loops),
                                      &OWN(node_loops),
                                      {[GENERAL_PAIR] = test_any_leaves,
                                       [PARTICLES_WITH_EXTRAS] = test_particle_leaves,
                                       EACH_ORDERED_PAIR(LIST_LEAF_TEST)},
                                      OWN(thin_slanted)};
