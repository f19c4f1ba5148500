/* Asks an index for pairs, and sorts them. */
#include "tracker/find.h"

#include "batch/tile.h"
#include "index/queries/areas.h"

/* Counting costs a pass over the rows, which pays from a pair for this many of them. */
enum { ROWS_PER_COUNTED_PAIR = 8 };

/* Counting sorts, by b and then by a. */
static void sort_found(volley_pair *pairs, size_t count, size_t row_count, uint32_t *tallies,
                       volley_pair *spare) {
    if (count <= row_count / ROWS_PER_COUNTED_PAIR) {
        volley_sort_pairs(pairs, count);
        return;
    }
    uint32_t *const a_places = memset(tallies, 0, 2 * row_count * sizeof *tallies);
    uint32_t *const b_places = a_places + row_count;
    for (size_t i = 0; i < count; i++) {
        a_places[pairs[i].a]++;
        b_places[pairs[i].b]++;
    }
    for (uint32_t row = 0, a_next = 0, b_next = 0; row < row_count; row++) {
        const uint32_t a_count = a_places[row], b_count = b_places[row];
        a_places[row] = a_next;
        b_places[row] = b_next;
        a_next += a_count;
        b_next += b_count;
    }
    for (size_t i = 0; i < count; i++) {
        spare[b_places[pairs[i].b]++] = pairs[i];
    }
    for (size_t i = 0; i < count; i++) {
        pairs[a_places[spare[i].a]++] = spare[i];
    }
}

bool volley_grow_scratch(finder_scratch *own, const row_update *rows) {
    return grow_array(&own->tallies, rows->allocator, rows->view.count, 2 * sizeof(uint32_t), 0) &&
           grow_array(&own->found, rows->allocator, rows->view.count / 4 + 1, sizeof(volley_pair),
                      0);
}

/* ---- All pairs ---- */

typedef struct gathering {
    const volley_index *index;
    pair_list *list;
    const volley_allocator *allocator;
    size_t most, parts;
    size_t counts[MOST_TASKS]; /* SIZE_MAX for a part that is yet to be found */
    volley_status failure;
} gathering;

/* Workers cannot allocate, so each part has an equal share of the list, or is left for later. */
static void gather_part(size_t part, void *context) {
    gathering *const own = context;
    const size_t share = smaller(own->list->capacity, own->most) / own->parts;
    volley_pairs hits = {own->list->pairs + part * share, share, 0, NULL, NULL};
    const volley_status status = volley_index_pairs_part(own->index, NULL, part, own->parts, &hits);
    own->counts[part] = status == VOLLEY_OK ? hits.count : SIZE_MAX;
}

/* hits is the end of the list, from its count on. */
static bool extend_list(volley_pairs *hits) {
    gathering *const own = hits->user;
    pair_list *const list = own->list;
    list->count += hits->count;
    if (list->count >= own->most) {
        own->failure = VOLLEY_TOO_MANY;
    } else if (!volley_grow_list(list, own->allocator, list->count + 1)) {
        own->failure = VOLLEY_NO_MEMORY;
    }
    hits->count = 0;
    if (own->failure != VOLLEY_OK) {
        return false;
    }
    hits->items = list->pairs + list->count;
    hits->capacity = smaller(list->capacity, own->most) - list->count;
    return true;
}

static volley_status gather_pairs(pair_finder *own, const row_update *rows, size_t most) {
    pair_list *const list = &own->list;
    gathering work = {.index = own->fitted.index,
                      .list = list,
                      .allocator = rows->allocator,
                      .most = most,
                      .parts = slices_of(rows->view.count, 1, rows->workers).count,
                      .counts = {SIZE_MAX}};
    if (work.parts > 1) {
        run_tasks(rows->workers, gather_part, work.parts, &work);
    }
    const size_t share = smaller(list->capacity, most) / work.parts;
    for (size_t part = 0; part < work.parts; part++) {
        if (work.counts[part] != SIZE_MAX) {
            memmove(list->pairs + list->count, list->pairs + part * share,
                    work.counts[part] * sizeof(volley_pair));
            list->count += work.counts[part];
        }
    }
    for (size_t part = 0; part < work.parts && work.failure == VOLLEY_OK; part++) {
        if (work.counts[part] == SIZE_MAX) {
            volley_pairs hits = {NULL, 0, 0, extend_list, &work};
            (void)volley_index_pairs_part(work.index, NULL, part, work.parts, &hits);
            list->count += hits.count;
        }
    }
    return work.failure;
}

volley_status volley_find_all_pairs(pair_finder *own, const row_update *rows,
                                    finder_scratch *scratch, size_t most) {
    pair_list *const list = &own->list;
    volley_age_list(list);
    /* A first guess at the pairs saves most of the growing. */
    if (!volley_rebuild_index(&own->fitted, rows) ||
        !volley_grow_list(list, rows->allocator, rows->view.count / 4 + 1)) {
        return VOLLEY_NO_MEMORY;
    }
    const size_t capacity = list->capacity;
    const volley_status status = gather_pairs(own, rows, most);
    if (status != VOLLEY_OK) {
        return status;
    }
    /* A list that had to grow ends with room to spare, wherever its last growth fell. */
    if (list->capacity > capacity &&
        !volley_grow_list(list, rows->allocator, list->count + list->count / 4)) {
        return VOLLEY_NO_MEMORY;
    }
    sort_found(list->pairs, list->count, rows->view.count, scratch->tallies.data, list->ended);
    volley_match_lists(list, rows->workers);
    return VOLLEY_OK;
}

/* ---- The pairs of the rows that changed ---- */

/* Rows that changed are gathered until they fill a tile, and then ask the index together. */
typedef struct lookup {
    const volley_index *index;
    const row_update *rows;
    finder_scratch *scratch;
    size_t count;
    size_t numbers[TILE_ROWS];
    tile picked;
} lookup;

/* hits is the end of the pairs found. */
static bool extend_found(volley_pairs *hits) {
    const lookup *const own = hits->user;
    finder_scratch *const scratch = own->scratch;
    const size_t count = scratch->found_count + hits->count;
    if (!grow_array(&scratch->found, own->rows->allocator, count + 1, sizeof(volley_pair), count)) {
        return false;
    }
    hits->items = (volley_pair *)scratch->found.data + scratch->found_count;
    hits->capacity = (size_t)(scratch->found.size / sizeof(volley_pair)) - scratch->found_count;
    return true;
}

static volley_status look_up(lookup *own, size_t most) {
    batch_view queries = *tile_pick(&own->picked, own->numbers, own->count);
    queries.count = own->count;
    own->count = 0;
    volley_pairs hits = {NULL, 0, 0, extend_found, own};
    if (!volley_find_overlaps(own->index, &queries, 0, 0, &hits)) {
        return VOLLEY_NO_MEMORY;
    }
    size_t kept = 0;
    for (size_t i = 0; i < hits.count; i++) {
        const uint32_t a = (uint32_t)own->numbers[hits.items[i].a], b = hits.items[i].b;
        hits.items[kept] = (volley_pair){a < b ? a : b, a < b ? b : a};
        /* A row finds itself, and two that changed find each other. */
        kept += (size_t)(a < b) | (size_t)!has_bit(own->rows->changed, b);
    }
    own->scratch->found_count += kept;
    return own->scratch->found_count <= most ? VOLLEY_OK : VOLLEY_TOO_MANY;
}

static OUT_OF_LINE volley_status gather_changed_pairs(const volley_index *index,
                                                      const row_update *rows,
                                                      finder_scratch *scratch, size_t most) {
    lookup work;
    work.index = index;
    work.rows = rows;
    work.scratch = scratch;
    work.count = scratch->found_count = 0;
    volley_tile_open(&work.picked, &rows->view);
    FOR_SET_BITS (row, rows->changed, rows->view.count) {
        work.numbers[work.count++] = (size_t)row;
        const volley_status status =
            work.count == work.picked.capacity ? look_up(&work, most) : VOLLEY_OK;
        if (status != VOLLEY_OK) {
            return status;
        }
    }
    return work.count > 0 ? look_up(&work, most) : VOLLEY_OK;
}

/* Bytes are quicker to look up than bits. Rows past a count that has shrunk are touched too. */
static const uint8_t *mark_touched(const row_update *rows, uint8_t *touched) {
    const size_t count = rows->view.count;
    memset(touched, 0, count);
    memset(touched + count, 1, rows->old_count - smaller(count, rows->old_count));
    FOR_SET_BITS (row, rows->changed, count) {
        touched[row] = 1;
    }
    return touched;
}

volley_status volley_find_changed_pairs(pair_finder *own, const row_update *rows,
                                        finder_scratch *scratch, size_t most) {
    pair_list *const list = &own->list;
    volley_age_list(list);
    if (!volley_refit_index(&own->fitted, rows)) {
        return VOLLEY_NO_MEMORY;
    }
    const volley_status status = gather_changed_pairs(own->fitted.index, rows, scratch, most);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (!volley_grow_list(list, rows->allocator, list->old_count + scratch->found_count)) {
        return VOLLEY_NO_MEMORY;
    }
    sort_found(scratch->found.data, scratch->found_count, rows->view.count, scratch->tallies.data,
               list->ended);
    volley_patch_list(list, mark_touched(rows, scratch->tallies.data), scratch->found.data,
                      scratch->found_count);
    return list->count <= most ? VOLLEY_OK : VOLLEY_TOO_MANY;
}
