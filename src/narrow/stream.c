/* Takes candidates among placed rows to their hits and manifolds. The records settle nearly all of
 * them, and the rest go the way of the public calls. */
#include "batch/sort_pairs.h"
#include "narrow/loops.h"

static pairing both_sides(const placed_rows *rows, size_t count) {
    return (pairing){listed_rows(rows->view, NULL), listed_rows(rows->view, NULL), count,
                     rows->traits, 0};
}

enum {
    SETTLED_PAIRS = 128,
    CACHED_ROWS = 16384 /* the records of more have to be fetched ahead */
};

typedef struct open_pairs {
    size_t count;
    volley_pair pairs[SETTLED_PAIRS];
    uint16_t places[SETTLED_PAIRS];
} open_pairs;

static OUT_OF_LINE void keep_open_hits(const narrow_loops *loops, const placed_rows *rows,
                                       const pair_stream *stream, open_pairs *open) {
    open->count = volley_keep_hits(loops, both_sides(rows, open->count), open->pairs);
    for (size_t i = 0, next = 0; i < open->count; i++, next++) {
        while (pair_key(stream->pairs[open->places[next]]) != pair_key(open->pairs[i])) {
            next++;
        }
        open->places[i] = open->places[next];
    }
}

static OUT_OF_LINE void find_open_manifolds(const narrow_loops *loops, const placed_rows *rows,
                                            const pair_stream *stream, const open_pairs *open) {
    const volley_handles handles = {rows->handles, 0};
    pairing sides = both_sides(rows, open->count);
    sides.a.handles = sides.b.handles = rows->handles != NULL ? &handles : NULL;
    volley_manifold found[SETTLED_PAIRS];
    volley_find_contacts(loops, sides, open->pairs, ASK_MANIFOLD, found);
    for (size_t i = 0; i < open->count; i++) {
        stream->manifolds[open->places[i]] = found[i];
    }
}

/* With motion, a pair that misses at time 0 is open too. */
static OUT_OF_LINE void settle_open_pairs(const narrow_loops *loops, const placed_rows *rows,
                                          pair_stream *stream) {
    const bool moving = (rows->traits & (HAS_MOTION | HAS_TURN)) != 0;
    for (size_t place = 0; place < stream->count;) {
        open_pairs open;
        for (open.count = 0; place < stream->count && open.count < SETTLED_PAIRS; place++) {
            const uint32_t found = stream->verdicts[place];
            open.pairs[open.count] = stream->pairs[place];
            open.places[open.count] = (uint16_t)place;
            open.count += moving ? found != HIT : found == UNDECIDED;
        }
        keep_open_hits(loops, rows, stream, &open);
        for (size_t i = 0; i < open.count; i++) {
            stream->verdicts[open.places[i]] = HIT;
        }
        if (stream->manifolds != NULL) {
            find_open_manifolds(loops, rows, stream, &open);
        }
    }
}

size_t volley_stream_pairs(const narrow_loops *loops, const placed_rows *rows, bool by_bounds,
                           const volley_pair *candidates, size_t remaining, volley_pair *pairs,
                           volley_manifold *manifolds) {
    const size_t count = smaller(remaining, STREAMED_PAIRS);
    pair_stream stream;
    stream.pairs = pairs;
    stream.manifolds = manifolds;
    stream.by_bounds = by_bounds;
    stream.upcoming = candidates + count;
    stream.upcoming_count =
        rows->view->count > CACHED_ROWS ? smaller(remaining - count, STREAMED_PAIRS) : 0;
    stream.count = by_bounds ? loops->sift(rows->bounds, candidates, count, pairs) : count;
    stream.unwritten = (uintptr_t)manifolds + stream.count * sizeof *manifolds;
    if (!by_bounds) {
        memcpy(pairs, candidates, count * sizeof *pairs);
    }
    if (loops->answer_records(rows, &stream) || (rows->traits & (HAS_MOTION | HAS_TURN))) {
        settle_open_pairs(loops, rows, &stream);
    }
    return loops->drop_misses(&stream);
}
