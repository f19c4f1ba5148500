/* Compares the handles with the last ones. Only those that differ go through the hash table. */
#include "tracker/identity.h"

/* ---- The table: linear probing, at most half full ---- */

static size_t home_slot(const row_identity *own, uint64_t handle) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15), mixed = handle * odd;
    return (size_t)((((mixed ^ mixed >> 32) * odd) >> 32) * own->slot_count >> 32);
}

static size_t next_slot(const row_identity *own, size_t slot) {
    return slot + 1 < own->slot_count ? slot + 1 : 0;
}

/* The slot that holds the handle's row, or else the empty one where it would go. */
static size_t find_slot(const row_identity *own, const uint64_t *handles, uint64_t handle) {
    size_t slot = home_slot(own, handle);
    while (own->slots[slot] != VOLLEY_NO_ROW && handles[own->slots[slot]] != handle) {
        slot = next_slot(own, slot);
    }
    return slot;
}

/* Returns false if another row has its handle. */
static bool enter_row(const row_identity *own, uint32_t row) {
    uint32_t *const slot = &own->slots[find_slot(own, own->handles, own->handles[row])];
    const bool is_new = *slot == VOLLEY_NO_ROW;
    *slot = row;
    return is_new;
}

/* Later rows move back into the gap, unless that would put them before their home. */
static void strike_row(const row_identity *own, uint32_t row) {
    size_t gap = find_slot(own, own->old_handles, own->old_handles[row]);
    for (size_t slot = next_slot(own, gap); own->slots[slot] != VOLLEY_NO_ROW;
         slot = next_slot(own, slot)) {
        const size_t home = home_slot(own, own->old_handles[own->slots[slot]]);
        if (gap < slot ? home <= gap || home > slot : home <= gap && home > slot) {
            own->slots[gap] = own->slots[slot];
            gap = slot;
        }
    }
    own->slots[gap] = VOLLEY_NO_ROW;
}

static bool enter_all_rows(const row_identity *own, size_t count) {
    memset(own->slots, 0xff, own->slot_count * sizeof *own->slots);
    bool distinct = true;
    for (uint32_t row = 0; distinct && row < count; row++) {
        distinct = enter_row(own, row);
    }
    return distinct;
}

static bool enter_renamed_rows(const row_identity *own, size_t count) {
    for (size_t i = 0; i < own->renamed_count; i++) {
        if (own->renamed[i] < own->count) {
            strike_row(own, own->renamed[i]);
        }
    }
    bool distinct = true;
    for (size_t i = 0; distinct && i < own->renamed_count; i++) {
        distinct = own->renamed[i] >= count || enter_row(own, own->renamed[i]);
    }
    return distinct;
}

/* ---- Memory ---- */

static void lay_out_identity(row_identity *own, block_layout *block) {
    own->handles = next_array(block, own->capacity, sizeof(uint64_t));
    own->old_handles = next_array(block, own->capacity, sizeof(uint64_t));
    own->went_to = next_array(block, own->capacity, sizeof(uint32_t));
    own->renamed = next_array(block, own->capacity, sizeof(uint32_t));
    own->slots = next_array(block, own->slot_count, sizeof(uint32_t));
}

/* The table is left empty. */
static bool grow_identity(row_identity *own, size_t count, const volley_allocator *allocator) {
    const size_t capacity = smaller(count + count / 4 + WORD_ROWS, VOLLEY_MAX_ROWS);
    row_identity grown = {
        .count = own->count, .capacity = capacity, .slot_count = 2 * capacity, .known = own->known};
    block_layout block = {0};
    lay_out_identity(&grown, &block);
    if (!volley_grow_buffer(&grown.memory, allocator, block.size, 0)) {
        return false;
    }
    lay_out_identity(&grown, &(block_layout){grown.memory.data, 0});
    copy_array(grown.handles, own->handles, own->count, sizeof(uint64_t));
    copy_array(grown.old_handles, own->handles, own->count, sizeof(uint64_t));
    for (uint32_t row = 0; row < capacity; row++) {
        grown.went_to[row] = row;
    }
    release_buffer(&own->memory, allocator);
    *own = grown;
    return true;
}

/* ---- Reading ---- */

static void read_handle(row_identity *own, volley_handles handles, size_t row) {
    const uint64_t handle = handle_of(handles, row);
    if (row >= own->count || handle != own->handles[row]) {
        own->handles[row] = handle;
        own->renamed[own->renamed_count++] = (uint32_t)row;
    }
}

static void list_renamed_rows(row_identity *own, const row_update *update) {
    enum { COMPARED_ROWS = 256 };
    const volley_handles handles = update->handles;
    const size_t count = update->view.count;
    for (size_t first = update->first_unknown; first < count; first += COMPARED_ROWS) {
        const size_t end = smaller(first + COMPARED_ROWS, count);
        const bool same = end <= own->count && step_of_handles(handles) == sizeof(uint64_t) &&
                          memcmp(address_of_handle(handles, first), own->handles + first,
                                 (end - first) * sizeof(uint64_t)) == 0;
        for (size_t row = first; !same && row < end; row++) {
            read_handle(own, handles, row);
        }
    }
    for (size_t i = 0; i < update->listed_count; i++) {
        if (update->listed[i] < update->first_unknown) {
            read_handle(own, handles, update->listed[i]);
        }
    }
    for (size_t row = count; row < own->count; row++) {
        own->renamed[own->renamed_count++] = (uint32_t)row;
    }
}

/* When handles first appear, each row is the one that had its number. */
static void adopt_handles(row_identity *own, size_t old_count, const row_update *update) {
    for (size_t row = 0; row < old_count; row++) {
        own->handles[row] = own->old_handles[row] =
            row < update->view.count ? handle_of(update->handles, row) : 0;
        own->went_to[row] = (uint32_t)row;
    }
    own->count = smaller(old_count, update->view.count);
}

volley_status volley_read_handles(row_identity *own, tracked_rows *rows, size_t old_count,
                                  const row_update *update) {
    const size_t count = update->view.count, most = count > old_count ? count : old_count;
    const bool was_known = own->known, grows = most >= own->capacity;
    own->known = update->handles.data != NULL;
    own->moved = false;
    own->renamed_count = 0;
    own->count = was_known ? own->count : 0;
    if (!own->known) {
        return VOLLEY_OK;
    }
    if (grows && !grow_identity(own, most, update->allocator)) {
        return VOLLEY_NO_MEMORY;
    }
    if (!was_known) {
        adopt_handles(own, old_count, update);
    }
    list_renamed_rows(own, update);
    const bool afresh = grows || !was_known || own->renamed_count > own->capacity / 4;
    if (!(afresh ? enter_all_rows(own, count) : enter_renamed_rows(own, count))) {
        return VOLLEY_BAD_ROW;
    }
    for (size_t i = 0; i < own->renamed_count; i++) {
        const uint32_t row = own->renamed[i];
        own->went_to[row] = row < own->count
                                ? own->slots[find_slot(own, own->handles, own->old_handles[row])]
                                : row;
        own->moved |= row < own->count && (row < count || own->went_to[row] != VOLLEY_NO_ROW);
        if (row < count) {
            mark_changed(rows, row);
        }
    }
    own->count = count;
    return VOLLEY_OK;
}

void volley_forget_old_handles(row_identity *own) {
    for (size_t i = 0; i < own->renamed_count; i++) {
        const uint32_t row = own->renamed[i];
        own->old_handles[row] = own->handles[row];
        own->went_to[row] = row;
    }
}
