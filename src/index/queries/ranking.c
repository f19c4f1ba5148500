/* A short ranking is kept in order: rows mostly come that way. A long one is a heap with its worst
 * row first, so that no order of the rows makes it quadratic. */
#include "index/queries/ranking.h"

enum { LONGEST_SORTED_RANKING = 64 };

static void put_ranked(ranking *own, size_t place, ranked_row row) {
    memcpy(own->entries + place * ENTRY_SIZE, &row, sizeof row);
}

/* Fills the hole at the top of a heap of count rows. */
static void sift_down(ranking *own, size_t count, ranked_row row) {
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child +=
            child + 1 < count && ranks_before(ranked_at(own, child), ranked_at(own, child + 1));
        if (!ranks_before(row, ranked_at(own, child))) {
            break;
        }
        put_ranked(own, place, ranked_at(own, child));
    }
    put_ranked(own, place, row);
}

static void sift_up(ranking *own, size_t place, ranked_row row) {
    for (; place > 0 && ranks_before(ranked_at(own, (place - 1) / 2), row);
         place = (place - 1) / 2) {
        put_ranked(own, place, ranked_at(own, (place - 1) / 2));
    }
    put_ranked(own, place, row);
}

void volley_rank_row(ranking *own, size_t k, ranked_row found) {
    const bool sorted = k <= LONGEST_SORTED_RANKING;
    if (sorted) {
        size_t place = smaller(own->count, k - 1);
        for (; place > 0 && ranks_before(found, ranked_at(own, place - 1)); place--) {
            put_ranked(own, place, ranked_at(own, place - 1));
        }
        put_ranked(own, place, found);
    } else if (own->count < k) {
        sift_up(own, own->count, found);
    } else {
        sift_down(own, k, found);
    }
    own->count += own->count < k;
    if (own->count == k) {
        own->to_beat = ranked_at(own, sorted ? k - 1 : 0);
    }
}

void volley_finish_ranking(ranking *own, size_t k) {
    for (size_t count = own->count; k > LONGEST_SORTED_RANKING && count > 1; count--) {
        const ranked_row worst = ranked_at(own, 0);
        sift_down(own, count - 1, ranked_at(own, count - 1));
        put_ranked(own, count - 1, worst);
    }
}
