/* Sorts pairs into classes, so that each routine gets full vectors of the pairs that it serves. */
#include "geometry/figure.h"
#include "shapes/bounds.h"
#include "shapes/filters.h"

enum { SORTED_PAIRS = 128, CLASSES = FAMILIES * FAMILIES };

typedef struct class_work {
    const pairing *pairs;
    inquiry asked;
    answer_taker *take;
    void *out;
    bool round[2];
    figure a, b;
    bool shape_at_hand; /* in a, where the last vector left it unchanged */
    mask shape_valid;
} class_work;

static cursor first_of_pair(const pairing *pairs, size_t number) {
    return pairs->shape != NULL ? at_shape(pairs->shape) : at_row(pairs->a, number, 0);
}

static void answer_vector(class_work *work, const cursor *in_a, const cursor *in_b,
                          pair_class families, const answered_pairs *which) {
    const bool boxes = families.higher == ROUNDED_BOXES;
    if (!work->shape_at_hand) {
        work->shape_valid = (boxes ? OWN(load_box_figure) : OWN(load_figure))(in_a, &work->a);
    }
    answers found;
    found.all.present =
        both(work->shape_valid, (boxes ? OWN(load_box_figure) : OWN(load_figure))(in_b, &work->b));
    if (work->asked.traits & HAS_FILTER) {
        found.all.present =
            but_not(found.all.present, kept_apart(load_filters(*in_a), load_filters(*in_b)));
    }
    if (which->count < LANES) {
        static const float places[GROUP_ROWS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
        found.all.present = both(found.all.present, less(load(places), splat((float)which->count)));
    }
    bool swapped = false;
    if (boxes) {
        OWN(answer_boxes)(&work->a, &work->b, work->round, &work->asked, &found);
    } else {
        swapped = OWN(answer_outlines)(&work->a, &work->b, families, &work->asked, &found);
    }
    work->shape_at_hand = in_a->of_shape && !swapped;
    work->take(&found, which, work->out);
}

/* ---- Pairs of many classes ---- */

/* A vector of rows from anywhere in a view. */
typedef struct picked_rows {
    alignas(sizeof(lanes)) uint32_t items[MOST_COLUMNS][LANES];
    const unsigned char *sources[MOST_COLUMNS];
    size_t source_count;
    batch_view view;
} picked_rows;

static void open_picked(picked_rows *own, const batch_view *from, size_t first) {
    own->view = *from;
    own->source_count = 0;
    FOR_COLUMNS (number, from->given) {
        if (from->columns[number].stride != VOLLEY_SHARED) {
            own->sources[own->source_count] = from->columns[number].data + first * sizeof(float);
            set_column(&own->view, number, own->items[own->source_count++], 0);
        }
    }
}

KERNEL void pick_rows(picked_rows *restrict own, const uint8_t *numbers) {
    size_t offsets[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) { offsets[i] = numbers[i] * sizeof(float); }
    for (size_t slot = 0; slot < own->source_count; slot++) {
        const unsigned char *const from = own->sources[slot];
        uint32_t items[LANES];
        UNROLLED for (size_t i = 0; i < LANES; i++) { items[i] = read_item(from + offsets[i]); }
        store(own->items[slot], load(items));
    }
}

static OUT_OF_LINE void load_bounds(const cursor *at, bodies *own) {
    if (at->of_shape) {
        load_into(own, at_shape(at->shape), at->shape->kind, true, false);
    } else {
        load_into(own, at_row(at->batch, at->row, 0), at->batch->kind, true, false);
    }
}

/* The pairs of a word whose bounds meet. */
static OUT_OF_LINE uint64_t pairs_in_reach(const pairing *pairs, size_t first, size_t count) {
    bodies a, b;
    uint64_t word = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const cursor in_a = first_of_pair(pairs, first + i);
        const cursor in_b = at_row(pairs->b, pairs->b_first + first + i, 0);
        if (i == 0 || !in_a.of_shape) {
            load_bounds(&in_a, &a);
        }
        load_bounds(&in_b, &b);
        word |= (uint64_t)lane_bits(swept_bounds_meet(a, b, true)) << i;
    }
    return word & low_bits(count);
}

/* The families that one side may have. If there are several, its geometries tell. */
typedef struct family_source {
    uint32_t set;
    const volley_atlas *atlas;
    const unsigned char *geometries;
} family_source;

static family_source one_family(family own) { return (family_source){1U << own, NULL, NULL}; }

/* A missing geometry counts as a rounded box, and is harmless to the routines for polygons too. */
static family_source families_of_rows(const batch_view *batch, size_t first) {
    const family own = facts_of(batch->kind).family;
    if (own != FAMILY_OF_ENTRY) {
        return one_family(own);
    }
    const uint32_t set = batch->atlas->families;
    const column numbers = batch->columns[COLUMN_GEOMETRY];
    if (set <= 1U << ROUNDED_BOXES) {
        return one_family(ROUNDED_BOXES);
    }
    return numbers.stride == VOLLEY_SHARED
               ? one_family(family_in(batch->atlas, read_item(numbers.data)))
               : (family_source){set, batch->atlas, numbers.data + first * sizeof(uint32_t)};
}

KERNEL const atlas_entry *entry_at(const family_source *from, size_t number) {
    return entry_of(from->atlas, read_item(from->geometries + number * sizeof(uint32_t)));
}

KERNEL family family_at(const family_source *from, size_t number) {
    return (family)(from->atlas == NULL ? lowest_bit(from->set)
                                        : entry_at(from, number)->middle.family);
}

/* An atlas of more entries than this does not stay in the nearer caches. */
enum { CACHED_ENTRIES = 1024 };

/* Asks for the entries of the vector after the next, and for the corners of the next, whose entries
 * have come by now. */
KERNEL void prefetch_ahead(const family_source *from, size_t first, size_t count) {
    if (from->atlas == NULL || from->atlas->count <= CACHED_ENTRIES) {
        return;
    }
    const size_t next = first + LANES, after = next + LANES;
    for (size_t i = first == 0 ? 0 : after; i < smaller(after + LANES, count); i++) {
        PREFETCH(entry_at(from, i));
        PREFETCH(&entry_at(from, i)->corners);
    }
    for (size_t i = next; i < smaller(after, count); i++) {
        PREFETCH(entry_at(from, i)->corners);
        PREFETCH(entry_at(from, i)->corners + CHUNK_CORNERS / 2);
    }
}

/* Sorting costs more than it saves when every pair goes to the routines for polygons, none is
 * large, and bounds can rule none out. */
static bool is_worth_sorting(const family_source from[2], question what) {
    const uint32_t few_corners = (1U << LARGE_POLYGONS) - 1;
    const bool alike = (from[0].set | from[1].set) <= few_corners &&
                       !(from[0].set & from[1].set & 1U << ROUNDED_BOXES);
    return (from[0].atlas != NULL || from[1].atlas != NULL) && !(alike && what >= ASK_SEPARATION);
}

/* Classes that do are neighbours in the order of their places. */
static bool share_routines(pair_class one, pair_class other) {
    return (one.higher == ROUNDED_BOXES) == (other.higher == ROUNDED_BOXES) &&
           form_of_family(one.lower) == form_of_family(other.lower) &&
           form_of_family(one.higher) == form_of_family(other.higher);
}

static pair_class class_at(size_t place) {
    return (pair_class){(family)(place % FAMILIES), (family)(place / FAMILIES)};
}

static void answer_listed(class_work *work, picked_rows picked[2], pair_class families,
                          const uint8_t *numbers, size_t first, size_t count) {
    const cursor in_a =
        work->pairs->shape != NULL ? at_shape(work->pairs->shape) : at_row(&picked[0].view, 0, 0);
    const cursor in_b = at_row(&picked[1].view, 0, 0);
    for (size_t done = 0; done < count; done += LANES) {
        /* Spare lanes repeat the last pair, since another class's would not fit these routines. */
        uint8_t own[LANES];
        for (size_t i = 0; i < LANES; i++) {
            own[i] = numbers[smaller(done + i, count - 1)];
        }
        if (!in_a.of_shape) {
            pick_rows(&picked[0], own);
        }
        pick_rows(&picked[1], own);
        const answered_pairs which = {own, first, smaller(LANES, count - done)};
        answer_vector(work, &in_a, &in_b, families, &which);
    }
}

/* A counting sort. */
static OUT_OF_LINE void answer_sorted(class_work *work, const family_source from[2], size_t first,
                                      size_t count) {
    uint8_t unsorted[SORTED_PAIRS], places[SORTED_PAIRS], sorted[SORTED_PAIRS], ends[CLASSES] = {0};
    uint64_t used = 0;
    size_t listed = 0;
    for (size_t done = 0; done < count; done += WORD_ROWS) {
        const size_t rows = smaller(count - done, WORD_ROWS);
        uint64_t left = work->asked.what < ASK_SEPARATION
                            ? pairs_in_reach(work->pairs, first + done, rows)
                            : low_bits(rows);
        for (; left != 0; left &= left - 1) {
            const size_t number = done + lowest_bit(left);
            const pair_class families =
                class_of(family_at(&from[0], first + number), family_at(&from[1], first + number));
            const size_t place = families.higher * FAMILIES + families.lower;
            unsorted[listed] = (uint8_t)number;
            places[listed++] = (uint8_t)place;
            ends[place]++;
            used |= UINT64_C(1) << place;
        }
    }
    size_t total = 0;
    for (uint64_t left = used; left != 0; left &= left - 1) {
        const size_t own = ends[lowest_bit(left)];
        ends[lowest_bit(left)] = (uint8_t)total;
        total += own;
    }
    for (size_t i = 0; i < listed; i++) {
        sorted[ends[places[i]]++] = unsorted[i];
    }

    picked_rows picked[2];
    if (work->pairs->shape == NULL) {
        open_picked(&picked[0], work->pairs->a, first);
    }
    open_picked(&picked[1], work->pairs->b, work->pairs->b_first + first);
    for (size_t start = 0; used != 0;) {
        const size_t place = lowest_bit(used);
        used &= used - 1;
        if (used == 0 || !share_routines(class_at(place), class_at(lowest_bit(used)))) {
            answer_listed(work, picked, class_at(place), sorted + start, first,
                          ends[place] - start);
            start = ends[place];
        }
    }
}

void OWN(answer_figures)(const pairing *pairs, inquiry asked, answer_taker *take, void *out) {
    const volley_shape *const shape = pairs->shape;
    class_work work;
    work.pairs = pairs;
    work.asked = asked;
    work.take = take;
    work.out = out;
    work.round[0] = facts_of(first_kind(pairs)).core == POINT_CORE;
    work.round[1] = facts_of(pairs->b->kind).core == POINT_CORE;
    work.shape_at_hand = false;
    const family_source from[] = {shape != NULL ? one_family(family_of_shape(shape))
                                                : families_of_rows(pairs->a, 0),
                                  families_of_rows(pairs->b, pairs->b_first)};
    if (is_worth_sorting(from, asked.what)) {
        for (size_t first = 0; first < pairs->count; first += SORTED_PAIRS) {
            answer_sorted(&work, from, first, smaller(pairs->count - first, SORTED_PAIRS));
        }
        return;
    }
    const pair_class families =
        class_of((family)lowest_bit(from[0].set), (family)lowest_bit(from[1].set));
    for (size_t first = 0; first < pairs->count; first += LANES) {
        const cursor in_a = first_of_pair(pairs, first);
        const cursor in_b = at_row(pairs->b, pairs->b_first + first, 0);
        const answered_pairs which = {NULL, first, smaller(LANES, pairs->count - first)};
        prefetch_ahead(&from[0], first, pairs->count);
        prefetch_ahead(&from[1], first, pairs->count);
        answer_vector(&work, &in_a, &in_b, families, &which);
    }
}

static void take_hits(const answers *found, const answered_pairs *which, void *out) {
    uint64_t *const bits = out;
    const uint64_t hits = lane_bits(found->all.present);
    if (which->numbers == NULL) {
        bits[which->first / WORD_ROWS] |= hits << which->first % WORD_ROWS;
        return;
    }
    for (size_t i = 0; i < which->count; i++) {
        const size_t number = answered_pair(which, i);
        bits[number / WORD_ROWS] |= (hits >> i & 1) << number % WORD_ROWS;
    }
}

void OWN(test_by_class)(const pairing *pairs, uint64_t *bits) {
    memset(bits, 0, VOLLEY_WORDS(pairs->count) * sizeof *bits);
    OWN(answer_figures)(pairs, (inquiry){ASK_HIT, pairs->traits, 0}, take_hits, bits);
}
