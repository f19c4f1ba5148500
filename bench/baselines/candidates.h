/* The pairs whose fat boxes overlap, which a broad phase over a tree keeps from frame to frame. */
#ifndef BENCH_BASELINES_CANDIDATES_H
#define BENCH_BASELINES_CANDIDATES_H

#include "pairs.h"

/* No row's number has this bit, so a candidate's b carries its verdict there. */
#define TOUCHING 0x80000000U

typedef struct candidates {
    volley_pairs *list;
    bool *escaped; /* for each row, whether it left its fat box in this frame */
} candidates;

static inline candidates create_candidates(arena *memory, size_t rows) {
    const candidates made = {arena_pairs(memory), (bool *)arena_array(memory, rows, sizeof(bool))};
    return made;
}

static inline volley_pair tested_pair(const disc *a, const disc *b) {
    const volley_pair pair = {a->row, b->row | (discs_hit(a, b) ? TOUCHING : 0)};
    return pair;
}

/* An escaped row's pairs are dropped, since its query finds them again. So are pairs at rest,
 * as Box2D visits only the contacts that are awake. */
static inline void refresh_candidates(const candidates *self, const circle_rows *rows) {
    size_t kept = 0;
    for (size_t i = 0; i < self->list->count; i++) {
        const volley_pair pair = self->list->items[i];
        const uint32_t b = pair.b & ~TOUCHING;
        const bool awake = pair.a < rows->moving || b < rows->moving;
        if (awake && !self->escaped[pair.a] && !self->escaped[b]) {
            self->list->items[kept++] = tested_pair(&rows->discs[pair.a], &rows->discs[b]);
        }
    }
    self->list->count = kept;
}

/* When both rows escaped, the lower one lists the pair. */
static inline void add_candidate(const candidates *self, const disc *querying, const disc *other) {
    if (other->row > querying->row || !self->escaped[other->row]) {
        if (self->list->count == self->list->capacity) {
            reserve_pairs(self->list, 1);
        }
        self->list->items[self->list->count++] = tested_pair(querying, other);
    }
}

static inline void list_touching(const candidates *self, volley_pairs *found) {
    reserve_pairs(found, self->list->count);
    size_t count = found->count;
    for (size_t i = 0; i < self->list->count; i++) {
        const volley_pair pair = self->list->items[i];
        found->items[count].a = pair.a;
        found->items[count].b = pair.b & ~TOUCHING;
        count += pair.b / TOUCHING;
    }
    found->count = count;
}

#endif
