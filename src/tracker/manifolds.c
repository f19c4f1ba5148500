/* Sorts pairs of placed rows by class, since those with a circle take a fraction of the time. */
#include "tracker/manifolds.h"

#include "batch/tile.h"

/* They are found at the start of out, and then move up to their places, the last first. */
static OUT_OF_LINE void find_other_manifolds(const manifold_source *from, const volley_pair *pairs,
                                             const place_list *list, volley_manifold *out) {
    volley_pair others[TILE_ROWS]; /* no more, since an update's stack is deepest here */
    for (size_t first = 0; first < list->count; first += TILE_ROWS) {
        const size_t count = smaller(list->count - first, TILE_ROWS);
        for (size_t i = 0; i < count; i++) {
            others[i] = pairs[list->places[first + i]];
        }
        (void)volley_manifolds(&from->bare, NULL, others, count, out + first);
    }
    for (size_t i = list->count; i-- > 0;) {
        move_manifold(&out[list->places[i]], &out[i]);
    }
}

static void find_by_class(const manifold_source *from, const volley_pair *pairs, size_t count,
                          volley_manifold *out) {
    place_list lists[PLACED_CLASSES];
    from->loops->sort_by_class(from->placed, pairs, count, lists);
    if (lists[PLACED_OTHER].count > 0) {
        find_other_manifolds(from, pairs, &lists[PLACED_OTHER], out);
    }
    from->loops->manifolds(from->placed, pairs, lists, out);
}

void volley_find_manifolds(const manifold_source *from, const volley_pair *pairs, size_t count,
                           volley_manifold *out) {
    if (from->placed == NULL) {
        (void)volley_manifolds(&from->bare, NULL, pairs, count, out);
        return;
    }
    for (size_t first = 0; first < count; first += CLASSED_PAIRS) {
        find_by_class(from, pairs + first, smaller(count - first, CLASSED_PAIRS), out + first);
    }
}
