/* The public calls that find the pairs within an index or between two. Each block of the larger
 * walks the other's tree for blocks, which give pairs of leaves, which give pairs of rows. */
#include "batch/outputs.h"
#include "index/queries/areas.h"

/* Blocks are taken in this many runs, in bit-reversed order. Any stretch of that order samples the
 * whole scene, so equal stretches are about equal work, wherever the crowds are. */
enum { RUN_BITS = 7, RUNS = 1 << RUN_BITS };

#define COARSER_LEAVES 5.0f

typedef struct finder {
    const volley_index *a, *b;
    const node_loops *loops;
    leaf_loop *test;
    void (*thin_slanted)(leaf_work *work);
    const narrow_loops *confirm; /* NULL if test is exact */
    volley_pairs *hits;
    /* Free entries of hits, and how many of them have been used. Threads' lists often share a cache
     * line, so hits->count is written only when they run out. */
    volley_pair *room;
    size_t room_size, room_used;
    bool within_one, swapped;
    bool by_bounds; /* which meet nothing where there is no row */
    leaf_work work;
    size_t waiting; /* pairs of leaves */
    uint32_t a_leaves[LEAF_PAIRS + BLOCK_ROWS + GROUP_ROWS];
    uint32_t b_leaves[LEAF_PAIRS + BLOCK_ROWS + GROUP_ROWS];
} finder;

static uint32_t a_number(const leaf_work *work, const uint32_t *row_numbers, uint32_t entry) {
    return row_numbers[work->a_first[entry >> HIT_PAIR_SHIFT] +
                       (entry >> HIT_ROW_SHIFT) % GROUP_ROWS];
}

/* Drops the hits of filling and of holes. */
static void drop_filling(leaf_work *work) {
    for (size_t i = 0; i < work->hit_count; i++) {
        uint32_t entry = work->hits[i];
        const uint32_t *const numbers =
            work->b->row_numbers + work->b_first[entry >> HIT_PAIR_SHIFT];
        for (uint32_t left = (uint16_t)entry; left != 0; left &= left - 1) {
            entry ^= (uint32_t)(numbers[lowest_bit(left)] == VOLLEY_NO_ROW) << lowest_bit(left);
        }
        work->hits[i] = a_number(work, work->a->row_numbers, entry) != VOLLEY_NO_ROW ? entry : 0;
    }
    work->hit_count = close_up_hits(work->hits, work->hit_count);
}

/* Lists and clears the lowest hit of count entries, from next on. Most have just one, and this way
 * no branch has to guess. */
KERNEL void list_lowest(leaf_work *restrict work, size_t next, size_t count,
                        volley_pair *restrict pairs, bool within_one, bool swapped) {
    const uint32_t *const a_numbers = work->a->row_numbers, *const b_numbers = work->b->row_numbers;
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = work->hits[next + i];
        const uint32_t a = a_number(work, a_numbers, entry);
        const uint32_t b = b_numbers[work->b_first[entry >> HIT_PAIR_SHIFT] + lowest_bit(entry)];
        if (within_one) {
            pairs[i] = (volley_pair){a < b ? a : b, a > b ? a : b};
        } else {
            pairs[i] = swapped ? (volley_pair){b, a} : (volley_pair){a, b};
        }
        work->hits[next + i] = entry & (entry - 1);
    }
}

/* This and the calls below return false when the output is full. */
static bool find_room(finder *search) {
    search->hits->count += search->room_used;
    search->room_used = 0;
    search->room_size = volley_find_room(search->hits);
    if (search->room_size == 0) {
        return false;
    }
    search->room = search->hits->items + search->hits->count;
    return true;
}

static bool emit_hits(finder *search) {
    leaf_work *const work = &search->work;
    while (work->hit_count > 0) {
        for (size_t next = 0, count = 0; next < work->hit_count; next += count) {
            if (search->room_used == search->room_size && !find_room(search)) {
                return false;
            }
            count = smaller(work->hit_count - next, search->room_size - search->room_used);
            volley_pair *const pairs = search->room + search->room_used;
            if (search->within_one) {
                list_lowest(work, next, count, pairs, true, false);
            } else {
                list_lowest(work, next, count, pairs, false, search->swapped);
            }
            search->room_used += count;
        }
        work->hit_count = close_up_hits(work->hits, work->hit_count);
    }
    return true;
}

static bool test_waiting(finder *search, bool within_leaves, bool may_have_filling) {
    for (size_t first = 0; first < search->waiting; first += LEAF_PAIRS) {
        search->work.pair_count = smaller(search->waiting - first, LEAF_PAIRS);
        search->test(&search->work, search->a_leaves + first,
                     within_leaves ? NULL : search->b_leaves + first);
        if (search->confirm != NULL) {
            search->thin_slanted(&search->work);
            volley_confirm_hits(&search->work, search->confirm);
        }
        if (may_have_filling && !search->by_bounds) {
            drop_filling(&search->work);
        }
        if (!emit_hits(search)) {
            return false;
        }
    }
    search->waiting = 0;
    return true;
}

static summary block_summary(const volley_index *index, size_t block, drift frame) {
    summary whole = child_of(&index->levels[1][block / GROUP_ROWS], block % GROUP_ROWS);
    whole.bounds = box_in_frame(whole.bounds, index->all.frame, frame);
    return whole;
}

static bool has_filling(const volley_index *index, size_t block) {
    return index->positions != NULL || block + 1 == block_count_of(index->row_count);
}

static bool pair_within_leaves(finder *search, size_t block) {
    const node *const parent = &search->a->levels[0][block];
    for (size_t leaf = 0; leaf < GROUP_ROWS; leaf++) {
        search->a_leaves[search->waiting] = (uint32_t)(block * GROUP_ROWS + leaf);
        search->waiting +=
            (parent->layer[leaf] & parent->mask[leaf]) != 0 && parent->group[leaf] == 0;
    }
    return test_waiting(search, true, has_filling(search->a, block));
}

/* Nothing waits from one block to the next, so the order does not depend on where parts start. */
static bool pair_block(finder *search, size_t a_block) {
    if (search->within_one && !pair_within_leaves(search, a_block)) {
        return false;
    }
    const drift a_frame = search->a->all.frame, b_frame = search->b->all.frame;
    const bool plain = !(search->work.traits & HAS_FILTER) && is_same_frame(a_frame, b_frame);
    const summary a_all = block_summary(search->a, a_block, b_frame);
    bool filling_seen = has_filling(search->a, a_block);
    walk blocks;
    volley_walk_start(&blocks, search->b, search->loops, &a_all, WALK_BLOCKS,
                      search->within_one ? a_block : 0);
    for (size_t b_block = 0; volley_walk_next(&blocks, &b_block);) {
        if (search->waiting > LEAF_PAIRS && !test_waiting(search, false, filling_seen)) {
            return false;
        }
        const block_pair pair = {&search->a->levels[0][a_block],
                                 &search->b->levels[0][b_block],
                                 block_summary(search->b, b_block, a_frame),
                                 a_frame,
                                 b_frame,
                                 (uint32_t)a_block * GROUP_ROWS,
                                 (uint32_t)b_block * GROUP_ROWS,
                                 search->within_one && a_block == b_block,
                                 plain};
        search->waiting += search->loops->pair_leaves(&pair, search->a_leaves + search->waiting,
                                                      search->b_leaves + search->waiting);
        filling_seen |= has_filling(search->b, b_block);
    }
    return test_waiting(search, false, filling_seen);
}

static size_t reverse_bits(size_t position) {
    size_t reversed = 0;
    for (size_t bit = 0; bit < RUN_BITS; bit++) {
        reversed = reversed << 1 | (position >> bit & 1);
    }
    return reversed;
}

/* The blocks that come from first up to end in the order of the runs. */
static bool pair_blocks(finder *search, size_t first, size_t end) {
    const size_t blocks = block_count_of(search->a->row_count);
    size_t position = 0;
    for (size_t i = 0; i < RUNS && position < end; i++) {
        const size_t number = reverse_bits(i);
        for (size_t block = blocks * number / RUNS; block < blocks * (number + 1) / RUNS; block++) {
            if (position >= first && position < end && !pair_block(search, block)) {
                return false;
            }
            position++;
        }
    }
    return true;
}

/* blocks * part / parts. Shortening both numbers keeps it from overflowing, and in order. */
static size_t start_of_part(size_t blocks, uint64_t part, uint64_t parts) {
    for (; parts > UINT32_MAX; parts /= 2) {
        part /= 2;
    }
    return (size_t)(blocks * part / parts);
}

OUT_OF_LINE bool volley_pair_rows(const volley_index *a, const volley_index *b, bool by_bounds,
                                  size_t part, size_t parts, volley_pairs *hits) {
    const volley_index *const other = b != NULL ? b : a;
    if (a->row_count == 0 || other->row_count == 0) {
        return true;
    }
    finder search;
    search.swapped = other->row_count > a->row_count;
    search.a = search.swapped ? other : a;
    search.b = search.swapped ? a : other;
    search.hits = hits;
    search.room = NULL;
    search.waiting = search.room_size = search.room_used = 0;
    search.work.a = &search.a->all;
    search.work.b = &search.b->all;
    search.work.traits = a->all.traits | other->all.traits;
    search.within_one = b == NULL;
    search.by_bounds = by_bounds;
    const index_loops *const loops = volley_index_loops[current_backend()];
    search.loops = loops->nodes;
    search.thin_slanted = loops->thin_slanted;
    const size_t pair = specialisation_of(search.a->all.columns.kind, search.b->all.columns.kind,
                                          search.work.traits);
    search.test = loops->test_leaves[by_bounds ? GENERAL_PAIR : pair];
    search.confirm = is_costly(pair) && !by_bounds ? current_narrow_loops() : NULL;
    const size_t blocks = block_count_of(search.a->row_count);
    const bool fitted = pair_blocks(&search, start_of_part(blocks, part, parts),
                                    start_of_part(blocks, (uint64_t)part + 1, parts));
    hits->count += search.room_used;
    return fitted;
}

/* Whether the rows of few are so sparse or so long, beside those of many, that their leaves' bounds
 * would rule out little. Each row then does better as a query. */
static bool is_far_coarser(const volley_index *few, const volley_index *many) {
    return few->row_count > 0 && many->row_count > BLOCK_ROWS &&
           few->row_count <= many->row_count && few->leaf_size > COARSER_LEAVES * many->leaf_size;
}

volley_status volley_index_pairs_part(const volley_index *a, const volley_index *b, size_t part,
                                      size_t parts, volley_pairs *hits) {
    if (!start_pairs(hits) || a == NULL || part >= parts) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (b != NULL && (is_far_coarser(a, b) || is_far_coarser(b, a))) {
        const bool b_asks = b->leaf_size > a->leaf_size;
        const size_t leaf_count = leaf_count_of((b_asks ? b : a)->row_count);
        return volley_ask_by_leaves(a, b, b_asks, start_of_part(leaf_count, part, parts),
                                    start_of_part(leaf_count, (uint64_t)part + 1, parts), hits)
                   ? VOLLEY_OK
                   : VOLLEY_FULL;
    }
    return volley_pair_rows(a, b, false, part, parts, hits) ? VOLLEY_OK : VOLLEY_FULL;
}

volley_status volley_index_pairs(const volley_index *a, const volley_index *b, volley_pairs *hits) {
    return volley_index_pairs_part(a, b, 0, 1, hits);
}
