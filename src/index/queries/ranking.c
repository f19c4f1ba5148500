/* A short ranking is kept in order: rows mostly come that way. A long one is a heap with its worst
 * row first, so that no order of the rows makes it quadratic. */
#include "index/queries/ranking.h"

enum { LONGEST_SORTED_RANKING = 64 };

/* Fills the hole at the top of a heap of count rows. */
static void sift_down(ranking *best, size_t count, ranked_row row) {
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child +=
            child + 1 < count && ranks_before(ranked_at(best, child), ranked_at(best, child + 1));
        if (!ranks_before(row, ranked_at(best, child))) {
            break;
        }
        put_ranked(best, place, ranked_at(best, child));
    }
    put_ranked(best, place, row);
}

static void sift_up(ranking *best, size_t place, ranked_row row) {
    for (; place > 0 && ranks_before(ranked_at(best, (place - 1) / 2), row);
         place = (place - 1) / 2) {
        put_ranked(best, place, ranked_at(best, (place - 1) / 2));
    }
    put_ranked(best, place, row);
}

void volley_rank_row(ranking *best, size_t k, ranked_row found) {
    const bool sorted = k <= LONGEST_SORTED_RANKING;
    if (sorted) {
        size_t place = smaller(best->count, k - 1);
        for (; place > 0 && ranks_before(found, ranked_at(best, place - 1)); place--) {
            put_ranked(best, place, ranked_at(best, place - 1));
        }
        put_ranked(best, place, found);
    } else if (best->count < k) {
        sift_up(best, best->count, found);
    } else {
        sift_down(best, k, found);
    }
    best->count += best->count < k;
    if (best->count == k) {
        best->to_beat = ranked_at(best, sorted ? k - 1 : 0);
    }
}

void volley_finish_ranking(ranking *best, size_t k) {
    for (size_t count = best->count; k > LONGEST_SORTED_RANKING && count > 1; count--) {
        const ranked_row worst = ranked_at(best, 0);
        sift_down(best, count - 1, ranked_at(best, count - 1));
        put_ranked(best, count - 1, worst);
    }
}
