/* The store: columns that the library owns, in one block of memory. */
#include "base/allocation.h"
#include "batch/view.h"
#include "store/directory.h"

/* These come after the columns of 32 bits. */
enum { COLUMN_ID = COLUMNS, COLUMN_HANDLE, STORED_COLUMNS };
enum { LEAST_CAPACITY = 64, PAGE = 4096 };

typedef struct owned_store {
    volley_store shown; /* first, so that the two share an address */
    volley_allocator allocator;
    uint32_t used;
    unsigned char *columns[STORED_COLUMNS];
    row_directory directory;
    void *block;
    uint64_t block_size;
    buffer spare; /* a column's worth, once the rows have been reordered */
} owned_store;

static owned_store *owner_of(volley_store *store) { return (owned_store *)store; }

static size_t item_size(size_t number) {
    return number >= COLUMNS ? sizeof(uint64_t) : sizeof(uint32_t);
}

static unsigned char *item_at(const owned_store *owned, size_t number, size_t row) {
    return owned->columns[number] + row * item_size(number);
}

/* Where each column starts. Long ones start five cache lines further into a page each, so that a
 * scan's streams neither share cache sets nor seem to alias. */
static uint64_t lay_out(uint32_t used, size_t capacity, uint64_t offsets[STORED_COLUMNS]) {
    uint64_t size = 0, stagger = 0;
    FOR_COLUMNS (number, used) {
        if (capacity >= PAGE) {
            size += (stagger - size) % PAGE;
            stagger += UINT64_C(5) * CACHE_LINE;
        }
        offsets[number] = reserve(&size, capacity, item_size(number));
    }
    return size;
}

#define SHOW_COLUMN(name, field, type) owned->shown.field = (void *)owned->columns[COLUMN_##name];
static void show_columns(owned_store *owned) {
    EACH_COLUMN(SHOW_COLUMN)
    owned->shown.id = (void *)owned->columns[COLUMN_ID];
    owned->shown.handle = (void *)owned->columns[COLUMN_HANDLE];
}

static volley_status grow_store(owned_store *owned, size_t count) {
    volley_store *const store = &owned->shown;
    if (count <= store->capacity) {
        return VOLLEY_OK;
    }
    if (count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    const size_t doubled =
        store->capacity > 0 ? smaller(2 * store->capacity, VOLLEY_MAX_ROWS) : LEAST_CAPACITY;
    const size_t capacity = count > doubled ? count : doubled;
    uint64_t offsets[STORED_COLUMNS] = {0};
    uint64_t size = lay_out(owned->used, capacity, offsets);
    const uint64_t slots_at = reserve(&size, slots_for(capacity), sizeof(uint32_t));
    unsigned char *const block = volley_allocate(&owned->allocator, size);
    if (block == NULL) {
        return VOLLEY_NO_MEMORY;
    }
    FOR_COLUMNS (number, owned->used) {
        if (store->count > 0) {
            memcpy(block + offsets[number], owned->columns[number],
                   store->count * item_size(number));
        }
        owned->columns[number] = block + offsets[number];
    }
    show_columns(owned);
    owned->directory.slots = (void *)(block + slots_at);
    refill_directory(&owned->directory, store->handle, store->count);
    volley_release(&owned->allocator, owned->block, owned->block_size);
    owned->block = block;
    owned->block_size = size;
    store->capacity = capacity;
    return VOLLEY_OK;
}

static unsigned traits_of_flags(unsigned with) {
    return (with & VOLLEY_WITH_MOTION ? HAS_MOTION | HAS_TURN : 0U) |
           (with & VOLLEY_WITH_MARGIN ? HAS_MARGIN : 0U) |
           (with & VOLLEY_WITH_FILTER ? HAS_FILTER : 0U);
}

volley_store *volley_store_create(volley_kind kind, unsigned with,
                                  const volley_allocator *allocator) {
    const unsigned known =
        VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER | VOLLEY_WITH_KINDS;
    volley_allocator adopted;
    if (!is_kind(kind) || (with & ~known) != 0 || !volley_adopt_allocator(allocator, &adopted)) {
        return NULL;
    }
    owned_store *const owned = volley_allocate(&adopted, sizeof *owned);
    if (owned == NULL) {
        return NULL;
    }
    const volley_kind held = with & VOLLEY_WITH_KINDS ? MIXED_KINDS : kind;
    *owned = (owned_store){.shown.kind = kind,
                           .allocator = adopted,
                           .used = columns_with(held, traits_of_flags(with)) | 1U << COLUMN_ID |
                                   1U << COLUMN_HANDLE};
    /* From the start, a column is NULL only if the store does not have it. */
    if (grow_store(owned, 1) != VOLLEY_OK) {
        volley_store_destroy(&owned->shown);
        return NULL;
    }
    return &owned->shown;
}

void volley_store_destroy(volley_store *store) {
    if (store != NULL) {
        owned_store *const owned = owner_of(store);
        const volley_allocator allocator = owned->allocator;
        volley_release(&allocator, owned->block, owned->block_size);
        release_buffer(&owned->spare, &allocator);
        volley_release(&allocator, owned, sizeof *owned);
    }
}

#define BORROW_COLUMN(name, field, type) .field = {store->field, 0},
volley_batch volley_store_batch(const volley_store *store) {
    if (store == NULL) {
        return refused_batch();
    }
    return (volley_batch){.kind = store->kind,
                          .count = store->count,
                          .atlas = store->atlas,
                          .handle = {store->handle, 0},
                          EACH_COLUMN(BORROW_COLUMN)};
}

/* Appends copies of shape, or neutral rows for NULL, up to count rows, for which there is room. */
KERNEL void fill_rows(owned_store *owned, size_t count, const volley_shape *shape, uint64_t id) {
    const size_t first = owned->shown.count;
    FOR_COLUMNS (number, owned->used & ALL_COLUMNS) {
        const uint32_t neutral = number == COLUMN_KINDS ? owned->shown.kind : neutral_item(number);
        const uint32_t value = shape != NULL ? read_item(field_of(shape, number)) : neutral;
        unsigned char *const items = owned->columns[number];
        for (size_t row = first; row < count; row++) {
            memcpy(items + row * sizeof value, &value, sizeof value);
        }
    }
    for (size_t row = first; row < count; row++) {
        owned->shown.id[row] = id;
    }
    give_handles(&owned->directory, (void *)owned->columns[COLUMN_HANDLE], first, count);
    owned->shown.count = count;
}

volley_status volley_store_resize(volley_store *store, size_t count) {
    const volley_status status =
        store != NULL ? grow_store(owner_of(store), count) : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK) {
        fill_rows(owner_of(store), count, NULL, 0);
    }
    return status;
}

static bool fits_store(const volley_store *store, const volley_shape *shape) {
    const bool filtered = (shape->layer & shape->mask) != UINT32_MAX || shape->group != 0;
    return (!needs_atlas(shape->kind) || store->atlas == NULL || store->atlas == shape->atlas) &&
           (store->move_x != NULL || !(shape_traits(shape) & (HAS_MOTION | HAS_TURN))) &&
           (store->margin != NULL || shape->margin == 0) && (store->layer != NULL || !filtered);
}

volley_status volley_store_add(volley_store *store, const volley_shape *shape, uint64_t id) {
    if (store == NULL || shape == NULL || (store->kinds == NULL && shape->kind != store->kind)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    volley_status status = volley_shape_status(shape);
    if (status == VOLLEY_OK) {
        status = fits_store(store, shape) ? grow_store(owner_of(store), store->count + 1)
                                          : VOLLEY_BAD_ARGUMENT;
    }
    if (status == VOLLEY_OK) {
        fill_rows(owner_of(store), store->count + 1, shape, id);
        store->atlas = needs_atlas(shape->kind) ? shape->atlas : store->atlas;
    }
    return status;
}

KERNEL void move_items(unsigned char *items, size_t size, const uint32_t *holes, size_t count,
                       size_t end) {
    for (size_t i = 0; i < count; i++) {
        memmove(items + holes[i] * size, items + (end - 1 - i) * size, size);
    }
}

/* The last row fills each hole in turn. The holes descend. */
KERNEL void fill_holes(owned_store *owned, const uint32_t *holes, size_t count) {
    const size_t end = owned->shown.count;
    FOR_COLUMNS (number, owned->used & ALL_COLUMNS) {
        move_items(owned->columns[number], sizeof(uint32_t), holes, count, end);
    }
    move_items(owned->columns[COLUMN_ID], sizeof(uint64_t), holes, count, end);
    move_items(owned->columns[COLUMN_HANDLE], sizeof(uint64_t), holes, count, end);
    for (size_t i = 0; i < count; i++) {
        note_rows(&owned->directory, owned->shown.handle, holes[i], (size_t)holes[i] + 1);
    }
    owned->shown.count -= count;
}

volley_status volley_store_remove(volley_store *store, uint32_t row) {
    if (store == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (row >= store->count) {
        return VOLLEY_BAD_ROW;
    }
    fill_holes(owner_of(store), &row, 1);
    return VOLLEY_OK;
}

volley_status volley_store_cull(volley_store *store, const uint64_t *bits) {
    if (store == NULL || (bits == NULL && store->count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    uint32_t holes[2 * WORD_ROWS];
    size_t count = 0;
    for (size_t rows = store->count, word = VOLLEY_WORDS(rows); word-- > 0;) {
        for (uint64_t left = ~bits[word] & low_bits(rows - word * WORD_ROWS); left != 0;
             left ^= UINT64_C(1) << highest_bit(left)) {
            holes[count++] = (uint32_t)(word * WORD_ROWS) + highest_bit(left);
        }
        if (count > WORD_ROWS || word == 0) {
            fill_holes(owner_of(store), holes, count);
            count = 0;
        }
    }
    return VOLLEY_OK;
}

/* seen has a byte for each row. */
static bool is_permutation(const uint32_t *order, size_t count, unsigned char *seen) {
    memset(seen, 0, count);
    for (size_t i = 0; i < count; i++) {
        if (order[i] >= count || seen[order[i]]) {
            return false;
        }
        seen[order[i]] = 1;
    }
    return true;
}

/* The columns stay where they are, so that a batch of them stays good. */
volley_status volley_store_reorder(volley_store *store, const uint32_t *order, size_t count) {
    if (store == NULL || (order == NULL && count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (count != store->count) {
        return VOLLEY_BAD_ROW;
    }
    owned_store *const owned = owner_of(store);
    if (!volley_grow_buffer(&owned->spare, &owned->allocator,
                            (uint64_t)store->capacity * item_size(COLUMN_ID), 0)) {
        return VOLLEY_NO_MEMORY;
    }
    if (!is_permutation(order, count, owned->spare.data)) {
        return VOLLEY_BAD_ROW;
    }
    FOR_COLUMNS (number, owned->used) {
        memcpy(owned->spare.data, owned->columns[number], count * item_size(number));
        volley_gather(owned->columns[number], owned->spare.data, item_size(number), order, count);
    }
    note_rows(&owned->directory, store->handle, 0, count);
    return VOLLEY_OK;
}

KERNEL void close_up_items(unsigned char *to, const unsigned char *from, size_t size,
                           const uint8_t *places, size_t count) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        memmove(to + i * size, from + places[i] * size, size);
    }
}

/* These two move rows up behind those kept so far, and return how many are kept then. A word's rows
 * are listed once, for all the columns. */
static size_t keep_word(const owned_store *owned, size_t first, uint64_t bits, size_t kept) {
    uint8_t places[WORD_ROWS];
    size_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        places[count++] = (uint8_t)lowest_bit(bits);
    }
    FOR_COLUMNS (number, owned->used) {
        unsigned char *const to = item_at(owned, number, kept);
        if (item_size(number) == sizeof(uint32_t)) {
            close_up_items(to, item_at(owned, number, first), sizeof(uint32_t), places, count);
        } else {
            close_up_items(to, item_at(owned, number, first), sizeof(uint64_t), places, count);
        }
    }
    note_rows(&owned->directory, owned->shown.handle, kept, kept + count);
    return kept + count;
}

static size_t keep_run(const owned_store *owned, size_t first, size_t end, size_t kept) {
    if (kept < first && first < end) {
        FOR_COLUMNS (number, owned->used) {
            memmove(item_at(owned, number, kept), item_at(owned, number, first),
                    (end - first) * item_size(number));
        }
        note_rows(&owned->directory, owned->shown.handle, kept, kept + (end - first));
    }
    return kept + (end - first);
}

volley_status volley_store_keep(volley_store *store, const uint64_t *bits) {
    enum { FEW_GAPS = 4 /* in a word: up to so many, the runs between them move whole */ };
    if (store == NULL || (bits == NULL && store->count > 0)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    const owned_store *const owned = owner_of(store);
    size_t kept = 0, unmoved = 0;
    for (size_t first = 0; first < store->count; first += WORD_ROWS) {
        const uint64_t rows = low_bits(store->count - first);
        uint64_t gaps = rows & ~bits[first / WORD_ROWS];
        if (gaps != 0 && count_bits(gaps) > FEW_GAPS) {
            kept = keep_word(owned, first, rows - gaps, keep_run(owned, unmoved, first, kept));
            unmoved = smaller(first + WORD_ROWS, store->count);
            continue;
        }
        for (; gaps != 0; gaps &= gaps - 1) {
            kept = keep_run(owned, unmoved, first + lowest_bit(gaps), kept);
            unmoved = first + lowest_bit(gaps) + 1;
        }
    }
    store->count = keep_run(owned, unmoved, store->count, kept);
    return VOLLEY_OK;
}

uint32_t volley_store_find(const volley_store *store, uint64_t handle) {
    if (store == NULL) {
        return VOLLEY_NO_ROW;
    }
    const row_directory *const directory = &((const owned_store *)store)->directory;
    const uint32_t row = row_in_slot(directory, store->handle, store->count, handle);
    return row != VOLLEY_NO_ROW && store->handle[row] == handle ? row : VOLLEY_NO_ROW;
}

volley_status volley_store_copy(volley_store *to, const volley_store *from) {
    owned_store *const owned = owner_of(to);
    const owned_store *const source = (const owned_store *)from;
    if (to == NULL || from == NULL || to->kind != from->kind || owned->used != source->used) {
        return VOLLEY_BAD_ARGUMENT;
    }
    const volley_status status = grow_store(owned, source->directory.most_rows);
    if (status != VOLLEY_OK || to == from) {
        return status;
    }
    FOR_COLUMNS (number, owned->used) {
        memcpy(owned->columns[number], source->columns[number], from->count * item_size(number));
    }
    to->count = from->count;
    to->atlas = from->atlas;
    owned->directory.most_rows = source->directory.most_rows;
    owned->directory.last_handle = source->directory.last_handle;
    refill_directory(&owned->directory, to->handle, to->count);
    return VOLLEY_OK;
}
