/* The Hilbert curve, and the counting sorts along it. */
#include "index/sort.h"

#include "index/stacks.h"

#include <string.h>

/* A turn of the curve: these two commute, so turns combine by exclusive or. */
enum { TRANSPOSED = 1, REVERSED = 2 };

enum { CELL_BATCH = 2048, FINE_ROWS_PER_CELL = 1 };

void volley_trace_curve(hilbert_curve *curve) {
    uint16_t *const cells = curve->cells;
    cells[0] = 0;
    for (size_t side = 1; side < GRID_SIDE; side *= 2) {
        const size_t quarter = side * side;
        for (size_t i = 0; i < quarter; i++) {
            const size_t x = cells[i] % GRID_SIDE, y = cells[i] / GRID_SIDE;
            cells[i] = (uint16_t)(y + GRID_SIDE * x);
            cells[quarter + i] = (uint16_t)(x + GRID_SIDE * (y + side));
            cells[2 * quarter + i] = (uint16_t)(x + side + GRID_SIDE * (y + side));
            cells[3 * quarter + i] = (uint16_t)(2 * side - 1 - y + GRID_SIDE * (side - 1 - x));
        }
    }
}

uint32_t volley_turn_in(const partition *outer, size_t position) {
    static const uint8_t quarter_turns[4] = {TRANSPOSED, 0, 0, TRANSPOSED | REVERSED};
    uint32_t turn = outer->turn;
    for (uint32_t level = 0; level < outer->bits; level++) {
        turn ^= quarter_turns[position >> 2 * level & 3];
    }
    return turn;
}

partition volley_fit_grid(box extent, axis_weights weights, size_t count, size_t rows_per_cell,
                          uint32_t turn) {
    /* One scale for both axes, or leaves in a long scene would be long too. */
    const float width = (extent.max_x - extent.min_x) * weights.x;
    const float height = (extent.max_y - extent.min_y) * weights.y;
    const float length = width > height ? width : height;
    if (!(length > LEAST_PADDING)) {
        return (partition){.turn = turn};
    }
    uint32_t bits = 1;
    while (bits < GRID_BITS && rows_per_cell << (2 * bits + 1) <= count) {
        bits++;
    }
    const float side = (float)(1U << bits);
    const bool transposed = ((turn & TRANSPOSED) != 0) != ((GRID_BITS - bits) % 2 != 0);
    const float sign = turn & REVERSED ? -1.0f : 1.0f;
    const float scale = side * (1 - 0x1p-16f) / length; /* the far edge is inside the last cell */
    const grid over = {extent.min_x,
                       extent.min_y,
                       scale * weights.x,
                       scale * weights.y,
                       side - 1,
                       turn & REVERSED ? (side - 1) * (GRID_SIDE + 1) : 0,
                       transposed ? sign * GRID_SIDE : sign,
                       transposed ? sign : sign * GRID_SIDE};
    return (partition){over, bits, turn};
}

/* Turns counts into places along the curve. Lists the crowded cells, and returns how many. */
static size_t plan_cells(const sorter *sorting, const partition *fitted, uint32_t first,
                         uint32_t *restrict places, run *restrict crowded) {
    const uint16_t *const curve = sorting->curve->cells;
    size_t crowded_count = 0;
    for (size_t four = 0; four < cell_count_of(fitted); four += 4) {
        UNROLLED for (size_t position = four; position < four + 4; position++) {
            const uint32_t count = places[curve[position]];
            if (UNLIKELY(count > UNSORTED_ROWS)) {
                crowded[crowded_count++] = (run){first, count, volley_turn_in(fitted, position)};
            }
            places[curve[position]] = first;
            first += count;
        }
    }
    return crowded_count;
}

/* Rows that come in spatial order often share a cell with the one before, and then wait for its
 * count. For them it pays to count only once, and keep each row's rank in its cell. */
enum { RANK_SHIFT = 2 * GRID_BITS, TRIED_NEIGHBOURS = 16 };
_Static_assert((int)TRIED_NEIGHBOURS <= (int)UNSORTED_ROWS, "every run has that many");

static bool repeats_cells(const uint32_t *cells) {
    uint32_t repeats = 0;
    for (size_t i = 0; i < TRIED_NEIGHBOURS; i++) {
        repeats += cells[i] == cells[i + 1];
    }
    return repeats > 1;
}

static void tally_ranks(uint32_t *restrict cells, size_t count, uint32_t *restrict counts) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        const uint32_t cell = cells[i];
        cells[i] = cell | counts[cell]++ << RANK_SHIFT;
    }
}

static void scatter_ranked(const uint32_t *restrict cells, const record *restrict from,
                           size_t count, const uint32_t *restrict places, record *restrict to) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        to[places[cells[i] % GRID_CELLS] + (cells[i] >> RANK_SHIFT)] = from[i];
    }
}

/* One counting sort. Lists the cells that are still crowded, and returns how many. */
static size_t sort_once(const sorter *sorting, run part, run *crowded) {
    const record *const from = sorting->records + part.first;
    const box extent = sorting->loops->extent(from, part.count);
    const size_t part_count =
        part.count >= LEAST_STACK ? volley_part_stack(sorting, part, extent, crowded) : SIZE_MAX;
    if (part_count != SIZE_MAX) {
        return part_count;
    }
    const partition fitted =
        volley_fit_grid(extent, sorting->weights, part.count, FINE_ROWS_PER_CELL, part.turn);
    if (fitted.bits == 0) {
        return 0;
    }
    memcpy(sorting->spare, from, part.count * sizeof *from);
    uint32_t places[GRID_CELLS], cells[CELL_BATCH];
    memset(places, 0, table_size_of(&fitted) * sizeof *places);
    bool ranked = false;
    /* Counting goes from the last batch to the first, whose cells then serve again. */
    for (size_t batch = divide_up(part.count, CELL_BATCH); batch-- > 0;) {
        const size_t first = batch * CELL_BATCH, rows = smaller(part.count - first, CELL_BATCH);
        sorting->loops->cells(sorting->spare + first, rows, &fitted.over, cells);
        ranked = rows == part.count && repeats_cells(cells);
        if (ranked) {
            tally_ranks(cells, rows, places);
        } else {
            tally(cells, rows, places);
        }
    }
    const size_t crowded_count = plan_cells(sorting, &fitted, part.first, places, crowded);
    if (ranked) {
        scatter_ranked(cells, sorting->spare, part.count, places, sorting->records);
        return crowded_count;
    }
    for (size_t first = 0; first < part.count; first += CELL_BATCH) {
        const size_t rows = smaller(part.count - first, CELL_BATCH);
        if (first > 0) {
            sorting->loops->cells(sorting->spare + first, rows, &fitted.over, cells);
        }
        scatter(cells, sorting->spare + first, rows, places, sorting->records, true);
    }
    return crowded_count;
}

void volley_sort_run(const sorter *sorting, run whole) {
    /* Pending runs are disjoint and longer than UNSORTED_ROWS, so they fit. Each is shorter than
     * the run it came from, whose outermost rows fall in different cells, or which was parted. */
    size_t count = whole.count > UNSORTED_ROWS ? sort_once(sorting, whole, sorting->pending) : 0;
    while (count > 0) {
        count--;
        count += sort_once(sorting, sorting->pending[count], sorting->pending + count);
    }
}
