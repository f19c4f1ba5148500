/* Takes pairs out of a stream: first those whose bounds are apart, and at last those that miss. */
#include "narrow/loops.h"

size_t OWN(sift_pairs)(const box *bounds, const volley_pair *candidates, size_t count,
                       volley_pair *pairs) {
    uint32_t places[STREAMED_PAIRS + GROUP_ROWS];
    size_t kept = 0, first = 0;
    for (; first + GROUP_ROWS <= count; first += GROUP_ROWS) {
        mask meet[GROUP_VECTORS];
        UNROLLED_BY_2 for (size_t i = 0; i < GROUP_VECTORS; i++) {
            const void *from[2][LANES];
            UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
                from[0][lane] = bounds + candidates[first + i * LANES + lane].a;
                from[1][lane] = bounds + candidates[first + i * LANES + lane].b;
            }
            lanes a[4], b[4];
            gather_quads(from[0], 0, a);
            gather_quads(from[1], 0, b);
            meet[i] = both(vec2_within(spread_of(a).low, spread_of(b).high),
                           vec2_within(spread_of(b).low, spread_of(a).high));
        }
        kept +=
            list_bits(places + kept, group_bits(pack_group(meet)), splat_integer((uint32_t)first));
    }
    for (; first < count; first++) {
        places[kept] = (uint32_t)first;
        kept += boxes_meet(bounds[candidates[first].a], bounds[candidates[first].b]);
    }
    UNROLLED_BY_4 for (size_t i = 0; i < kept; i++) { pairs[i] = candidates[places[i]]; }
    return kept;
}

/* The two may be one. Compilers copy a struct of this size in more pieces. */
KERNEL void move_manifold(volley_manifold *to, const volley_manifold *from) {
    enum { LAST = sizeof *to - sizeof(four_items) };
    four_items start[2], end;
    memcpy(start, from, sizeof start);
    memcpy(&end, (const char *)from + LAST, sizeof end);
    memcpy(to, start, sizeof start);
    memcpy((char *)to + LAST, &end, sizeof end);
}

size_t OWN(drop_misses)(pair_stream *stream) {
    uint32_t places[STREAMED_PAIRS + GROUP_ROWS];
    size_t kept = 0, unmoved = 0;
    memset(stream->verdicts + stream->count, 0, GROUP_ROWS * sizeof *stream->verdicts);
    for (size_t first = 0; first < stream->count; first += GROUP_ROWS) {
        mask hits[GROUP_VECTORS];
        UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
            hits[i] = same_bits(load(stream->verdicts + first + i * LANES), splat_integer(HIT));
        }
        kept +=
            list_bits(places + kept, group_bits(pack_group(hits)), splat_integer((uint32_t)first));
        unmoved = kept == smaller(first + GROUP_ROWS, stream->count) ? kept : unmoved;
    }
    volley_pair *const pairs = stream->pairs;
    volley_manifold *const manifolds = stream->manifolds;
    UNROLLED_BY_4 for (size_t i = unmoved; i < kept; i++) {
        const size_t place = places[i];
        pairs[i] = pairs[place];
        if (manifolds != NULL) {
            move_manifold(&manifolds[i], &manifolds[place]);
        }
    }
    return kept;
}
