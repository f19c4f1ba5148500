/* Merges the two lists or, where rows have other numbers, looks each old pair up. */
#include "tracker/match.h"

/* A slice of the new list goes with the stretch of the old one that has the same range of rows, and
 * writes the pairs that ended from where that stretch starts. */
typedef struct match_work {
    const pair_matching *list;
    slices pairs;
    size_t old_starts[MOST_TASKS + 1], ended_counts[MOST_TASKS];
} match_work;

enum { SAME_RUN = 8 };

KERNEL bool is_same_run(const volley_pair *pairs, const volley_pair *old_pairs) {
    uint64_t differing = 0;
    UNROLLED for (size_t i = 0; i < SAME_RUN; i++) {
        uint64_t rows[2];
        memcpy(&rows[0], &pairs[i], sizeof *rows);
        memcpy(&rows[1], &old_pairs[i], sizeof *rows);
        differing |= rows[0] ^ rows[1];
    }
    return differing == 0;
}

/* Where little has changed, most runs are the same. Elsewhere no branch could guess. */
static void match_slice(size_t i, void *context) {
    match_work *const own = context;
    const volley_pair *const pairs = own->list->pairs, *const old_pairs = own->list->old_pairs;
    uint32_t *const previous = own->list->previous;
    volley_pair *const ended = own->list->ended;
    const size_t end = slice_start(&own->pairs, i + 1), old_end = own->old_starts[i + 1];
    size_t place = slice_start(&own->pairs, i), old = own->old_starts[i], next_ended = old;
    while (place < end && old < old_end) {
        for (; place + SAME_RUN <= end && old + SAME_RUN <= old_end &&
               is_same_run(pairs + place, old_pairs + old);
             place += SAME_RUN, old += SAME_RUN) {
            for (uint32_t step = 0; step < SAME_RUN; step++) {
                previous[place + step] = (uint32_t)old + step;
            }
        }
        const size_t steps = smaller(smaller(end - place, old_end - old), SAME_RUN);
        for (size_t step = 0; step < steps; step++) {
            const uint64_t key = pair_key(pairs[place]), old_key = pair_key(old_pairs[old]);
            previous[place] = (uint32_t)old | (0U - (key != old_key));
            ended[next_ended] = old_pairs[old];
            next_ended += old_key < key;
            place += key <= old_key;
            old += old_key <= key;
        }
    }
    for (; place < end; place++) {
        previous[place] = VOLLEY_NO_ROW;
    }
    for (; old < old_end; old++) {
        ended[next_ended++] = old_pairs[old];
    }
    own->ended_counts[i] = next_ended - own->old_starts[i];
}

static size_t match_by_number(const pair_matching *lists, const volley_workers *workers) {
    match_work work = {.list = lists, .pairs = slices_of(lists->count, GROUP_ROWS, workers)};
    for (size_t i = 1; i < work.pairs.count; i++) {
        work.old_starts[i] =
            volley_place_of_pair(lists->old_pairs, lists->old_count, work.old_starts[i - 1],
                                 lists->pairs[slice_start(&work.pairs, i)]);
    }
    work.old_starts[work.pairs.count] = lists->old_count;
    run_tasks(workers, match_slice, work.pairs.count, &work);
    size_t ended_count = work.ended_counts[0];
    for (size_t i = 1; i < work.pairs.count; i++) {
        memmove(lists->ended + ended_count, lists->ended + work.old_starts[i],
                work.ended_counts[i] * sizeof *lists->ended);
        ended_count += work.ended_counts[i];
    }
    return ended_count;
}

/* Most rows keep their order, so a pair mostly follows the one before. */
static size_t match_by_handle(const pair_matching *lists) {
    const volley_pair *const pairs = lists->pairs;
    const size_t count = lists->count;
    size_t ended_count = 0, place = 0;
    memset(lists->previous, 0xff, count * sizeof *lists->previous);
    for (size_t old = 0; old < lists->old_count; old++) {
        const volley_pair before = lists->old_pairs[old];
        const volley_pair now = pair_of_rows(lists->went_to[before.a], lists->went_to[before.b]);
        if (now.b != VOLLEY_NO_ROW && !is_pair_at(pairs, count, place, now)) {
            place = volley_place_of_pair(pairs, count, place, now);
        }
        if (is_pair_at(pairs, count, place, now)) {
            lists->previous[place++] = (uint32_t)old;
        } else {
            lists->ended[ended_count++] = before;
        }
    }
    return ended_count;
}

size_t volley_match_pairs(const pair_matching *lists, const volley_workers *workers) {
    return lists->went_to != NULL ? match_by_handle(lists) : match_by_number(lists, workers);
}
