/* An atlas's memory and its numbers. */
#include "atlas/atlas.h"

#include "base/allocation.h"
#include "base/atomic.h"

#include <string.h>

enum { LEAST_ENTRIES = 16 };

static const atlas_entry free_entry = {
    .frame.cos = 1, .size.reach = INFINITY, .middle.rank = 1, .corners = volley_point_corners};

/* The entries and the free numbers share a block. */
static uint64_t atlas_block_size(uint64_t capacity) {
    return capacity * (sizeof(atlas_entry) + sizeof(uint32_t));
}

volley_status volley_atlas_reserve(volley_atlas *atlas, size_t count) {
    const uint64_t needed = (uint64_t)atlas->count - atlas->free_count + count;
    if (needed <= atlas->capacity) {
        return VOLLEY_OK;
    }
    if (needed > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    const size_t doubled = smaller(2 * (size_t)atlas->capacity, VOLLEY_MAX_ROWS);
    const uint32_t capacity = (uint32_t)(needed > doubled ? needed : doubled);
    atlas_entry *const entries = volley_allocate(&atlas->allocator, atlas_block_size(capacity));
    if (entries == NULL) {
        return VOLLEY_NO_MEMORY;
    }
    uint32_t *const free_numbers = (uint32_t *)(entries + capacity);
    if (atlas->entries != NULL) {
        memcpy(entries, atlas->entries, atlas->count * sizeof *entries);
        memcpy(free_numbers, atlas->free_numbers, atlas->free_count * sizeof *free_numbers);
    }
    volley_release(&atlas->allocator, atlas->entries, atlas_block_size(atlas->capacity));
    atlas->entries = entries;
    atlas->free_numbers = free_numbers;
    atlas->capacity = capacity;
    return VOLLEY_OK;
}

static uint32_t take_lowest_number(volley_atlas *atlas) {
    if (atlas->free_count == 0) {
        return atlas->count++;
    }
    uint32_t *const heap = atlas->free_numbers;
    const uint32_t lowest = heap[0], last = heap[--atlas->free_count];
    size_t place = 0;
    for (size_t child = 1; child < atlas->free_count; child = 2 * place + 1) {
        child += child + 1 < atlas->free_count && heap[child + 1] < heap[child];
        if (last < heap[child]) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return lowest;
}

static void give_number_back(volley_atlas *atlas, uint32_t number) {
    uint32_t *const heap = atlas->free_numbers;
    size_t place = atlas->free_count++;
    for (; place > 0 && number < heap[(place - 1) / 2]; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = number;
}

static void count_entry(volley_atlas *atlas, const atlas_entry *entry, bool added) {
    const uint32_t own = entry->middle.family;
    atlas->family_counts[own] += added ? 1 : UINT32_MAX;
    atlas->families = (atlas->families & ~(1U << own)) | (uint32_t)(atlas->family_counts[own] > 0)
                                                             << own;
    atlas->reach = entry->size.reach > atlas->reach ? entry->size.reach : atlas->reach;
}

static void set_entry(volley_atlas *atlas, uint32_t number, const atlas_entry *entry) {
    atlas->entries[number] = *entry;
    atlas->entries[number].generation = ++atlas->changes;
}

uint32_t volley_atlas_insert(volley_atlas *atlas, const atlas_entry *entry) {
    const uint32_t number = take_lowest_number(atlas);
    set_entry(atlas, number, entry);
    count_entry(atlas, entry, true);
    return number;
}

static void release_corners(const volley_atlas *atlas, const atlas_entry *entry) {
    if (entry->kept_count > 2) {
        volley_release(&atlas->allocator, entry->block, polygon_block_size(entry->kept_count));
    }
}

/* Atlases that are made at the same moment may get the same one, but never one made afterwards. */
static uint32_t next_serial(void) {
    static shared_number serials;
    const uint32_t serial = read_shared(&serials);
    replace_shared(&serials, serial, serial + 1);
    return serial;
}

volley_atlas *volley_atlas_create(const volley_allocator *allocator) {
    volley_allocator adopted;
    volley_atlas *const atlas = volley_adopt_allocator(allocator, &adopted)
                                    ? volley_allocate(&adopted, sizeof *atlas)
                                    : NULL;
    if (atlas == NULL) {
        return NULL;
    }
    *atlas = (volley_atlas){.serial = next_serial(), .allocator = adopted};
    if (volley_atlas_reserve(atlas, LEAST_ENTRIES) != VOLLEY_OK) {
        volley_atlas_destroy(atlas);
        return NULL;
    }
    set_entry(atlas, atlas->count++, &free_entry);
    return atlas;
}

void volley_atlas_destroy(volley_atlas *atlas) {
    if (atlas != NULL) {
        const volley_allocator allocator = atlas->allocator;
        for (size_t number = 0; number < atlas->count; number++) {
            release_corners(atlas, &atlas->entries[number]);
        }
        volley_release(&allocator, atlas->entries, atlas_block_size(atlas->capacity));
        volley_release(&allocator, atlas, sizeof *atlas);
    }
}

volley_status volley_atlas_remove(volley_atlas *atlas, uint32_t geometry) {
    if (atlas == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (is_free(entry_of(atlas, geometry))) {
        return VOLLEY_BAD_GEOMETRY;
    }
    release_corners(atlas, &atlas->entries[geometry]);
    count_entry(atlas, &atlas->entries[geometry], false);
    set_entry(atlas, geometry, &free_entry);
    give_number_back(atlas, geometry);
    return VOLLEY_OK;
}

size_t volley_atlas_corners(const volley_atlas *atlas, uint32_t geometry, float *points) {
    if (atlas == NULL || points == NULL) {
        return 0;
    }
    const atlas_entry *const entry = entry_of(atlas, geometry);
    const size_t count = entry->kept_count;
    const float ends[] = {entry->frame.x, entry->frame.y, entry->end.x, entry->end.y};
    memcpy(points, count > 2 ? (const void *)(entry->corners + listed_corners(count)) : ends,
           2 * count * sizeof *points);
    return count;
}
