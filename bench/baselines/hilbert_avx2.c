/* A packed Hilbert R-tree of AABBs, whose eight children a node are tested at once in AVX2. */
#include "curves.h"
#include "queries.h"
#include "targets.h"

#include <immintrin.h>

enum { FAN = 8 };

typedef struct node {
    float low_x[FAN], low_y[FAN], high_x[FAN], high_y[FAN];
} node;

/* Nodes are numbered as in a heap: the children of i are FAN * i + 1 and those after it. */
typedef struct tree {
    node *nodes;
    size_t first_leaf;
    uint32_t *rows; /* FAN for each leaf */
    uint32_t *queue;
    uint8_t set_bits[1 << FAN][FAN]; /* for each mask, the places of its bits */
} tree;

static const bounds no_bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static void set_child(node *level, size_t slot, bounds box) {
    node *const parent = &level[slot / FAN];
    parent->low_x[slot % FAN] = box.low_x;
    parent->low_y[slot % FAN] = box.low_y;
    parent->high_x[slot % FAN] = box.high_x;
    parent->high_y[slot % FAN] = box.high_y;
}

static bounds bounds_of(const node *parent) {
    bounds all = no_bounds;
    for (size_t i = 0; i < FAN; i++) {
        all.low_x = parent->low_x[i] < all.low_x ? parent->low_x[i] : all.low_x;
        all.low_y = parent->low_y[i] < all.low_y ? parent->low_y[i] : all.low_y;
        all.high_x = parent->high_x[i] > all.high_x ? parent->high_x[i] : all.high_x;
        all.high_y = parent->high_y[i] > all.high_y ? parent->high_y[i] : all.high_y;
    }
    return all;
}

static inline bounds bounds_of_row(const volley_store *boxes, size_t row) {
    const float x = boxes->x[row], half_width = boxes->half_width[row];
    const float y = boxes->y[row], half_height = boxes->half_height[row];
    return (bounds){x - half_width, y - half_height, x + half_width, y + half_height};
}

static size_t parents_of(size_t count) { return (count + FAN - 1) / FAN; }

static void *create_tree(arena *memory, const volley_store *boxes) {
    const curve_sorter sorter = create_sorter(memory, boxes->count);
    const uint32_t *const order = sort_along(&sorter, HILBERT, boxes);
    const size_t leaves = parents_of(boxes->count);
    tree *const self = arena_array(memory, 1, sizeof *self);
    for (size_t width = 1; width < leaves; width *= FAN) {
        self->first_leaf += width;
    }
    self->nodes = arena_array(memory, self->first_leaf + leaves, sizeof(node));
    self->rows = arena_array(memory, FAN * leaves, sizeof(uint32_t));
    self->queue = arena_array(memory, self->first_leaf + leaves + FAN, sizeof(uint32_t));
    for (size_t slot = 0; slot < FAN * leaves; slot++) {
        const bool used = slot < boxes->count;
        self->rows[slot] = used ? order[slot] : 0;
        set_child(self->nodes + self->first_leaf, slot,
                  used ? bounds_of_row(boxes, order[slot]) : no_bounds);
    }
    for (size_t first = self->first_leaf, count = leaves; first > 0;
         first /= FAN, count = parents_of(count)) {
        for (size_t slot = 0; slot < FAN * parents_of(count); slot++) {
            set_child(self->nodes + first / FAN, slot,
                      slot < count ? bounds_of(&self->nodes[first + slot]) : no_bounds);
        }
    }
    for (unsigned mask = 0; mask < 1U << FAN; mask++) {
        for (unsigned bits = mask, place = 0; bits != 0; bits &= bits - 1) {
            self->set_bits[mask][place++] = (uint8_t)__builtin_ctz(bits);
        }
    }
    return self;
}

static inline __m256 spans_meet(const float *lows, const float *highs, float low, float high) {
    return _mm256_and_ps(_mm256_cmp_ps(_mm256_load_ps(lows), _mm256_set1_ps(high), _CMP_LE_OQ),
                         _mm256_cmp_ps(_mm256_load_ps(highs), _mm256_set1_ps(low), _CMP_GE_OQ));
}

/* Writes the places of the children that meet the area, and returns how many do. */
static inline size_t test_children(const tree *self, const node *parent, bounds area,
                                   __m256i *places) {
    const unsigned mask = (unsigned)_mm256_movemask_ps(
        _mm256_and_ps(spans_meet(parent->low_x, parent->high_x, area.low_x, area.high_x),
                      spans_meet(parent->low_y, parent->high_y, area.low_y, area.high_y)));
    *places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)self->set_bits[mask]));
    return (size_t)__builtin_popcount(mask);
}

static inline void store_pairs(volley_pair *pairs, size_t query, __m128i rows) {
    const __m256i high = _mm256_slli_epi64(_mm256_cvtepu32_epi64(rows), 32);
    _mm256_storeu_si256((void *)pairs, _mm256_or_si256(high, _mm256_set1_epi64x((int64_t)query)));
}

/* Breadth first, so that the only branches are the ends of two loops, and cache misses overlap. */
static inline void search(const tree *self, size_t query, bounds area, volley_pairs *hits) {
    const node *const nodes = self->nodes;
    const size_t first_leaf = self->first_leaf;
    uint32_t *const queue = self->queue;
    size_t head = 0, tail = 1;
    __m256i places;
    for (queue[0] = 0; head < tail && queue[head] < first_leaf; head++) {
        const __m256i first_child = _mm256_set1_epi32((int)(FAN * queue[head] + 1));
        const size_t count = test_children(self, &nodes[queue[head]], area, &places);
        _mm256_storeu_si256((void *)(queue + tail), _mm256_add_epi32(first_child, places));
        tail += count;
    }
    if (hits->capacity - hits->count < FAN * (tail - head)) {
        reserve_pairs(hits, FAN * (tail - head));
    }
    volley_pair *next = hits->items + hits->count;
    for (; head < tail; head++) {
        const size_t count = test_children(self, &nodes[queue[head]], area, &places);
        const void *const leaf_rows = self->rows + FAN * (queue[head] - first_leaf);
        const __m256i rows = _mm256_permutevar8x32_epi32(_mm256_load_si256(leaf_rows), places);
        store_pairs(next, query, _mm256_castsi256_si128(rows));
        store_pairs(next + FAN / 2, query, _mm256_extracti128_si256(rows, 1));
        next += count;
    }
    hits->count = (size_t)(next - hits->items);
}

static void query_areas(const void *state, const query_list *queries, const answers *out) {
    for (size_t turn = 0; turn < queries->count; turn++) {
        const size_t i = query_in_turn(queries, turn);
        search(state, i, bounds_of_row(queries->columns, i), out->hits);
    }
}

const query_method hilbert_areas = {HILBERT_TREE, create_tree, query_areas};
