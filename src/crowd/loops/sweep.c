/* Tests each sorted row against the runs around it. No branch depends on a hit, and most runs take
 * the same number of vectors, so the CPU seldom guesses wrong.
 *
 * Neighbours are listed at once. Pairs take more steps, which would make a chain too long for the
 * CPU to overlap: so a test only notes its bits, and a second loop lists the hits of many notes. */
#include "crowd/loops.h"
#include "narrow/overlap.h"
#include "shapes/filters.h"

enum {
    MOST_VECTORS = 4,               /* of a run, that are tested with no branch */
    ROW_VECTORS = 3 * MOST_VECTORS, /* the same for a row */
    NOTES = 256,
    TAG_SHIFT = 8
};
_Static_assert(MOST_VECTORS *LANES <= STRIP_PADDING && ROW_VECTORS * LANES <= SPARE_ITEMS,
               "a sweep would overrun");

/* A note is the place of a vector of rows, and a tag: its hits' bits, and above them the row that
 * was tested, counted from the job's first. */
typedef struct hit_notes {
    const sweep_job *job;
    list_part *found;
    uint32_t firsts[NOTES + LANES], tags[NOTES + LANES];
} hit_notes;

KERNEL size_t drop_empty_notes(hit_notes *notes, size_t count) {
    size_t kept = 0;
    store(notes->tags + count, zero());
    store(notes->firsts + count, zero());
    for (size_t i = 0; i < count; i += LANES) {
        const mask empty =
            no_common_bits(load(notes->tags + i), splat_integer((1 << TAG_SHIFT) - 1));
        const uint32_t bits = lane_bits(empty) ^ (uint32_t)low_bits(LANES);
        list_items(notes->firsts + kept, notes->firsts + i, bits);
        kept += list_items(notes->tags + kept, notes->tags + i, bits);
    }
    return kept;
}

/* Once the part's room is full, hits are only counted. */
static OUT_OF_LINE void list_notes(hit_notes *notes, size_t count) {
    const uint32_t *const rows = notes->job->rows->row, *const own_rows = rows + notes->job->first;
    volley_pair *const pairs = notes->found->items;
    const uint64_t room = notes->found->room;
    uint64_t total = notes->found->count;
    count = drop_empty_notes(notes, count);
    UNROLLED_BY_2 for (size_t i = 0; i < count; i++) {
        const uint32_t tag = notes->tags[i];
        total += list_pairs(pairs + (total < room ? total : room), rows + notes->firsts[i],
                            (uint8_t)tag, read_lanes(own_rows + (tag >> TAG_SHIFT), true));
    }
    notes->found->count = total;
}

/* ---- Testing ---- */

/* Copies, which the stores cannot alias, stay in registers. */
typedef struct sweeper {
    const float *x, *y, *radius;
    const uint32_t *row;
    const batch_view *view;
    hit_notes *notes;
    uint32_t *list;
    size_t used, room; /* of the notes, or of the list */
    lanes alike_reach;
    row_variety variety;
    bool for_lists;
} sweeper;

typedef struct member {
    vec2 position;
    lanes radius, margin, row;
    filters filter;
    uint32_t tag;
} member;

KERNEL member load_sorted(const sweeper *from, size_t i, bool broadcast) {
    member found = {
        .position = {read_lanes(from->x + i, broadcast), read_lanes(from->y + i, broadcast)},
        .radius = read_lanes(from->radius + i, broadcast),
        .row = read_lanes(from->row + i, broadcast)};
    if (from->variety == ROWS_WITH_TRAITS) {
        const cursor at = broadcast ? at_one_row(from->view, i, 0) : at_row(from->view, i, 0);
        found.margin = read_column(at, COLUMN_MARGIN);
        found.filter = load_filters(at);
    }
    return found;
}

KERNEL lanes reach_between(const member *a, const member *b, bool with_margins) {
    placed one = circle_from(a->position, a->radius), other = circle_from(b->position, b->radius);
    one.margin = a->margin;
    other.margin = b->margin;
    return plain_reach(&one, &other, with_margins);
}

KERNEL mask members_hit(const sweeper *state, const member *own, const member *other) {
    const bool with_traits = state->variety == ROWS_WITH_TRAITS;
    const mask touching = point_near_origin(
        vec2_sub(own->position, other->position),
        state->variety == ALIKE_ROWS ? state->alike_reach : reach_between(own, other, with_traits));
    return with_traits ? but_not(touching, kept_apart(own->filter, other->filter)) : touching;
}

KERNEL void take_hits(sweeper *state, const member *own, size_t first, uint32_t bits) {
    if (state->for_lists) {
        state->used += list_items(state->list + state->used, state->row + first, bits);
    } else {
        state->notes->firsts[state->used] = (uint32_t)first;
        state->notes->tags[state->used++] = own->tag | bits;
    }
}

/* For the hits of ROW_VECTORS. A list that is full goes on among its part's spare items. */
KERNEL void make_room_for_hits(sweeper *state) {
    if (state->for_lists && UNLIKELY(state->used > state->room)) {
        state->notes->found->count += state->used - state->room;
        state->used = state->room;
    } else if (!state->for_lists && UNLIKELY(state->used > NOTES - ROW_VECTORS)) {
        list_notes(state->notes, state->used);
        state->used = 0;
    }
}

KERNEL sweeper start_sweep(hit_notes *notes, size_t used, row_variety variety, bool for_lists) {
    const sorted_rows *const rows = notes->job->rows;
    sweeper state = {rows->x,
                     rows->y,
                     rows->radius,
                     rows->row,
                     &rows->view,
                     notes,
                     notes->found->items,
                     used,
                     notes->found->room,
                     zero(),
                     ROWS_WITH_TRAITS,
                     for_lists};
    const member first = load_sorted(&state, notes->job->first, true);
    state.alike_reach = reach_between(&first, &first, true);
    state.variety = variety;
    return state;
}

KERNEL member load_own(const sweeper *state, size_t i, size_t first) {
    member own = load_sorted(state, i, true);
    own.tag = (uint32_t)(i - first) << TAG_SHIFT;
    return own;
}

/* ---- Across the seams ---- */

KERNEL size_t place_by(ruler by, float at) {
    uint32_t places[LANES];
    store(places, to_integers(measure_by(by, splat(at))));
    return places[0];
}

/* Tests the rows that lie twice half away. Each side moves by half, which rounds neither. */
KERNEL void sweep_image(sweeper *state, const sweep_job *job, size_t i, const float half[AXES]) {
    const cell_grid *const cells = job->grid;
    const float x = state->x[i] - 2 * half[0], y = state->y[i] - 2 * half[1];
    const float reach_x = cells->reach + cells->periods[0] * PLACE_PADDING;
    const float reach_y = cells->reach + cells->periods[1] * PLACE_PADDING;
    const size_t left = place_by(cells->along, x - reach_x) + cells->side_cells;
    const size_t right = place_by(cells->along, x + reach_x) + cells->side_cells + 1;
    const size_t last_strip = place_by(cells->across, y + reach_y);
    const vec2 shift = vec2_splat(half[0], half[1]);
    member own = load_own(state, i, job->first);
    own.position = vec2_sub(own.position, shift);
    for (size_t strip = place_by(cells->across, y - reach_y); strip <= last_strip; strip++) {
        const uint32_t *const starts = job->rows->starts + strip * cells->pitch;
        for (size_t first = starts[left]; first < starts[right]; first += LANES) {
            member other = load_sorted(state, first, false);
            other.position = vec2_add(other.position, shift);
            make_room_for_hits(state);
            take_hits(state, &own, first, lane_bits(members_hit(state, &own, &other)));
        }
    }
}

/* Half a period toward the seam that a coordinate is near, or 0. */
KERNEL float half_toward_seam(const cell_grid *cells, size_t axis, float at) {
    if (fabsf(at) <= seam_limit(cells, axis)) {
        return 0;
    }
    return cells->periods[axis] / (at < 0 ? -2.0f : 2.0f);
}

/* Of a pair's two rows, the one at the top lists it, or else the one at the right. Takes and
 * returns a sweeper's used. */
static OUT_OF_LINE size_t sweep_seams(hit_notes *notes, size_t used, size_t i) {
    sweeper state = start_sweep(notes, used, ROWS_WITH_TRAITS, notes->job->ends != NULL);
    const sweep_job *const job = notes->job;
    const float half_x = half_toward_seam(job->grid, 0, state.x[i]);
    const float half_y = half_toward_seam(job->grid, 1, state.y[i]);
    const bool by_x = state.for_lists ? half_x != 0 : half_x > 0;
    const bool by_y = state.for_lists ? half_y != 0 : half_y > 0;
    const float images[3][AXES] = {{half_x, 0}, {0, half_y}, {half_x, half_y}};
    const uint32_t wanted =
        (uint32_t)by_x | (uint32_t)by_y << 1 | (uint32_t)(by_y && half_x != 0) << 2;
    for (uint32_t left = wanted; left != 0; left &= left - 1) {
        sweep_image(&state, job, i, images[lowest_bit(left)]);
    }
    return state.used;
}

/* ---- Within the grid ---- */

KERNEL uint32_t test_vector(const sweeper *state, const member *own, size_t first, bool holds_own) {
    const member other = load_sorted(state, first, false);
    const mask hits = members_hit(state, own, &other);
    return lane_bits(holds_own ? but_not(hits, same_bits(own->row, other.row)) : hits);
}

/* It tests so many vectors or more. Rows past the run's end are too far to hit, or are padding. */
KERNEL void sweep_run(sweeper *state, const member *own, size_t first, size_t end, size_t vectors,
                      bool holds_own) {
    uint32_t bits[MOST_VECTORS];
    UNROLLED for (size_t i = 0; i < vectors; i++) {
        bits[i] = test_vector(state, own, first + i * LANES, holds_own);
    }
    UNROLLED for (size_t i = 0; i < vectors; i++) {
        take_hits(state, own, first + i * LANES, bits[i]);
    }
    UNROLLED_BY_1 for (first += vectors * LANES; UNLIKELY(first < end); first += LANES) {
        make_room_for_hits(state);
        take_hits(state, own, first, test_vector(state, own, first, holds_own));
    }
}

KERNEL void sweep_rows_by(hit_notes *notes, row_variety variety, bool for_lists, size_t vectors) {
    const sweep_job *const job = notes->job;
    list_part *const found = notes->found;
    const size_t listed =
        for_lists ? (size_t)(found->count < found->room ? found->count : found->room) : 0;
    sweeper state = start_sweep(notes, listed, variety, for_lists);
    found->count -= listed;
    const uint32_t *const cell = job->rows->cell;
    uint32_t *const list_ends = job->ends;
    const size_t pitch = job->grid->pitch, width = 2 * (size_t)job->grid->side_cells + 1;
    const uint32_t *const beside = job->rows->starts + job->strip * pitch;
    const bool has_below = for_lists && job->strip > 0,
               has_above = job->strip + 1 < job->grid->strip_count;
    for (size_t i = job->first, first = i, end = job->end; i < end; i++) {
        uint32_t left = cell[i];
        if (UNLIKELY(left >= NEAR_SEAM)) {
            left -= NEAR_SEAM;
            state.used = sweep_seams(notes, state.used, i);
        }
        make_room_for_hits(&state);
        const member own = load_own(&state, i, first);
        const uint32_t *const starts = beside + left, *const ends = starts + width;
        if (LIKELY(has_below)) {
            sweep_run(&state, &own, *(starts - pitch), *(ends - pitch), vectors, false);
        }
        sweep_run(&state, &own, for_lists ? *starts : i + 1, *ends,
                  for_lists ? vectors : (vectors + 1) / 2, for_lists);
        if (LIKELY(has_above)) {
            sweep_run(&state, &own, starts[pitch], ends[pitch], vectors, false);
        }
        if (for_lists) {
            list_ends[i] = (uint32_t)state.used;
        }
    }
    if (for_lists) {
        found->count += state.used;
    } else {
        list_notes(notes, state.used);
    }
}

/* The count of vectors that holds most runs changes only the time. */
KERNEL void sweep_rows(const sweep_job *job, list_part *found, row_variety variety,
                       bool for_lists) {
    hit_notes notes;
    notes.job = job;
    notes.found = found;
    const uint32_t spanned =
        ((job->rows->cell[job->end - 1] - job->rows->cell[job->first]) & ~NEAR_SEAM) + 1;
    const float mean =
        (float)((job->end - job->first) * (2 * job->grid->side_cells + 1)) / (float)spanned;
    const float usual = (mean + sqrtf(mean)) / LANES;
    if (!SMALL_BUILD && (usual <= 1 || LANES == 1)) {
        sweep_rows_by(&notes, variety, for_lists, 1);
    } else if (SMALL_BUILD || usual <= 2) {
        sweep_rows_by(&notes, variety, for_lists, 2);
    } else if (usual <= 3) {
        sweep_rows_by(&notes, variety, for_lists, 3);
    } else {
        sweep_rows_by(&notes, variety, for_lists, MOST_VECTORS);
    }
}

#define DEFINE_SWEEPS(variety)                                                                     \
    static void pairs_of_##variety(const sweep_job *job, list_part *found) {                       \
        sweep_rows(job, found, variety, false);                                                    \
    }                                                                                              \
    static void lists_of_##variety(const sweep_job *job, list_part *found) {                       \
        sweep_rows(job, found, variety, true);                                                     \
    }
DEFINE_SWEEPS(ALIKE_ROWS)
DEFINE_SWEEPS(SIZED_ROWS)
DEFINE_SWEEPS(ROWS_WITH_TRAITS)

const crowd_loops OWN(crowd_loops) = {
    OWN(survey_crowd),
    OWN(find_bands),
    OWN(find_band_cells),
    OWN(lay_out_strip),
    {pairs_of_ALIKE_ROWS, pairs_of_SIZED_ROWS, pairs_of_ROWS_WITH_TRAITS},
    {lists_of_ALIKE_ROWS, lists_of_SIZED_ROWS, lists_of_ROWS_WITH_TRAITS}};
