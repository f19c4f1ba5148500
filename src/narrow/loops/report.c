/* Takes a vector's answers to their places in the caller's output. */
#include "narrow/report.h"

KERNEL void scatter_entries(const void *entries, size_t size, void *out, const destination *to) {
    const size_t count = smaller(to->count, LANES);
    const uint32_t *const places = to->places;
    unsigned char *const first = (unsigned char *)out + to->first * size;
    UNROLLED_BY_1 for (size_t i = 0; i < count; i++) {
        memcpy(first + (places != NULL ? places[i] : i) * size, (const char *)entries + i * size,
               size);
    }
}

static void report_hits(uint32_t hits, const destination *to) {
    uint64_t *const words = to->out;
    if (to->places == NULL) {
        words[to->first / WORD_ROWS] |= (uint64_t)hits << to->first % WORD_ROWS;
        return;
    }
    for (size_t i = 0; i < smaller(to->count, LANES); i++) {
        const size_t place = to->first + to->places[i];
        words[place / WORD_ROWS] |= (uint64_t)(hits >> i & 1) << place % WORD_ROWS;
    }
}

static void report_manifolds(const answer *found, const destination *to) {
    volley_manifold spare, *const first = (volley_manifold *)to->out + to->first;
    void *addresses[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        addresses[i] = i >= to->count ? &spare : first + (to->places != NULL ? to->places[i] : i);
    }
    scatter_manifolds(found, addresses);
}

void OWN(report)(const answer *found, question asked, const destination *to) {
    const bool in_place = to->places == NULL && to->count >= LANES;
    if (asked == ASK_HIT) {
        report_hits(lane_bits(found->present), to);
    } else if (asked == ASK_MANIFOLD) {
        report_manifolds(found, to);
    } else if (asked == ASK_SEPARATION) {
        volley_separation entries[LANES + 1];
        const bool has_room = in_place && to->count > LANES;
        write_separations(found, has_room ? (volley_separation *)to->out + to->first : entries);
        if (!has_room) {
            scatter_entries(entries, sizeof *entries, to->out, to);
        }
    } else if (to->places == NULL) {
        store(to->keys + to->first, keys_of(found));
    } else {
        const lanes keys = keys_of(found);
        scatter_entries(&keys, sizeof(float), to->keys, to);
    }
    if (asked == ASK_IMPACT || asked == ASK_NEIGHBOR) {
        volley_impact entries[LANES];
        write_impacts(found, zero(), in_place ? (volley_impact *)to->out + to->first : entries);
        if (!in_place) {
            scatter_entries(entries, sizeof *entries, to->out, to);
        }
    }
}
