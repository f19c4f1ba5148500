/* An atlas's memory and its numbers. */
#include "atlas/atlas.h"

#include "atlas/solids/sides.h"
#include "base/allocation.h"
#include "base/atomic.h"
#include "base/items.h"

#include <string.h>

enum { LEAST_ENTRIES = 16 };

static const atlas_entry free_entry = {
    .anchor.reach = INFINITY, .box.cos = 1, .middle.key = CIRCLES, .corners = volley_point_corners};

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

/* From 2^-32 up. No valid reach is past 2^32. */
static uint32_t octave_of(float reach) {
    enum { EXPONENT_SHIFT = 23, LOWEST_EXPONENT = 127 - REACH_OCTAVES / 2 };
    const uint32_t exponent = read_item(&reach) >> EXPONENT_SHIFT;
    return exponent > LOWEST_EXPONENT
               ? (uint32_t)smaller(exponent - LOWEST_EXPONENT, REACH_OCTAVES - 1)
               : 0;
}

/* The usual entries are those of the two adjacent octaves that have the most. */
static void find_usual_reach(volley_atlas *atlas) {
    const reach_octave *const octaves = atlas->octaves;
    uint32_t most = 0, lower = 0;
    for (uint64_t left = atlas->octaves_in_use; left != 0; left &= left - 1) {
        const uint32_t at = (uint32_t)smaller(lowest_bit(left), REACH_OCTAVES - 2);
        if (octaves[at].count + octaves[at + 1].count > most) {
            most = octaves[at].count + octaves[at + 1].count;
            lower = at;
        }
    }
    atlas->usual_reach = octaves[lower + (octaves[lower + 1].count > 0)].reach;
    atlas->unusual_first = atlas->count;
    atlas->unusual_end = 0;
    for (uint64_t left = atlas->octaves_in_use & ~(UINT64_C(3) << lower); left != 0;
         left &= left - 1) {
        const reach_octave *const unusual = &octaves[lowest_bit(left)];
        atlas->unusual_first = (uint32_t)smaller(unusual->first, atlas->unusual_first);
        atlas->unusual_end =
            unusual->last >= atlas->unusual_end ? unusual->last + 1 : atlas->unusual_end;
    }
}

/* Keeps what the atlas says of all its entries true, when one is removed too. */
static void count_entry(volley_atlas *atlas, uint32_t number, bool added) {
    const atlas_entry *const entry = &atlas->entries[number];
    const float reach = entry->anchor.reach;
    const uint32_t key = key_of_entry(entry);
    reach_octave *const octave = &atlas->octaves[octave_of(reach)];
    if (octave->count == 0) {
        *octave = (reach_octave){0, number, number, reach};
    }
    octave->first = number < octave->first ? number : octave->first;
    octave->last = number > octave->last ? number : octave->last;
    octave->reach = reach > octave->reach ? reach : octave->reach;
    /* A set changes when a count leaves 0, or comes back to it. */
    const uint32_t step = added ? 1 : UINT32_MAX;
    atlas->key_counts[key] += step;
    octave->count += step;
    atlas->keys ^= (uint32_t)(atlas->key_counts[key] == added) << key;
    atlas->octaves_in_use ^= (uint64_t)(octave->count == added) << octave_of(reach);
    find_usual_reach(atlas);
}

/* The disc around the entry's box, with room for the rounding of its centre. */
static void fit_disc(atlas_entry *entry) {
    const double corner = point2_length(point2_of(entry->box.half_width, entry->box.half_height));
    entry->disc.x = entry->anchor.x + entry->middle.x;
    entry->disc.y = entry->anchor.y + entry->middle.y;
    entry->disc.radius = (float)corner + entry->anchor.radius + entry->anchor.reach * PLACE_PADDING;
}

static void set_entry(volley_atlas *atlas, uint32_t number, const atlas_entry *entry) {
    atlas->entries[number] = *entry;
    atlas->entries[number].generation = ++atlas->changes;
}

uint32_t volley_atlas_insert(volley_atlas *atlas, const atlas_entry *entry) {
    const uint32_t number = take_lowest_number(atlas);
    set_entry(atlas, number, entry);
    fit_disc(&atlas->entries[number]);
    count_entry(atlas, number, true);
    return number;
}

volley_status volley_add_entry(volley_atlas *atlas, const atlas_entry *entry, uint32_t *geometry) {
    const volley_status status = volley_atlas_reserve(atlas, 1);
    if (status == VOLLEY_OK) {
        *geometry = volley_atlas_insert(atlas, entry);
    }
    return status;
}

static void release_corners(const volley_atlas *atlas, const atlas_entry *entry) {
    if (entry->block != NULL) {
        const family of = family_of_key(entry->middle.key);
        if (of == PIECES) {
            volley_let_go_of_sides(fill_of(entry)->sides, &atlas->allocator);
        }
        volley_release(&atlas->allocator, entry->block,
                       polygon_block_size(entry->disc.kept_count, of));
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
        release_buffer(&atlas->last_solid, &allocator);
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
    count_entry(atlas, geometry, false);
    set_entry(atlas, geometry, &free_entry);
    give_number_back(atlas, geometry);
    return VOLLEY_OK;
}

size_t volley_atlas_corners(const volley_atlas *atlas, uint32_t geometry, float *points) {
    if (atlas == NULL || points == NULL) {
        return 0;
    }
    const atlas_entry *const entry = entry_of(atlas, geometry);
    const size_t count = entry->disc.kept_count;
    const point2 ends[] = {point2_of(entry->anchor.x, entry->anchor.y),
                           point2_of(entry->end.x, entry->end.y)};
    const point2 *const kept = count > 2 ? kept_points(entry) : ends;
    for (size_t i = 0; i < count; i++) {
        points[2 * i] = (float)kept[i].x;
        points[2 * i + 1] = (float)kept[i].y;
    }
    return count;
}
