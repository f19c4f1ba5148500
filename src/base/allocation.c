/* The default allocator, and calls through any. */
#include "base/allocation.h"

#include <stdlib.h>
#include <string.h>

/* Only malloc is on every target: Windows and older Android and Apple systems lack aligned_alloc.
 * The byte before the aligned memory holds its distance from the start of the block. */
static void *default_allocate(size_t size, size_t alignment, void *user) {
    (void)user;
    uint8_t *const block = malloc(size + alignment);
    if (block == NULL) {
        return NULL;
    }
    const size_t offset = alignment - (uintptr_t)block % alignment;
    block[offset - 1] = (uint8_t)offset;
    return block + offset;
}

static void default_release(void *memory, size_t size, void *user) {
    (void)size;
    (void)user;
    uint8_t *const aligned = memory;
    free(aligned - aligned[-1]);
}

bool volley_adopt_allocator(const volley_allocator *given, volley_allocator *adopted) {
    *adopted = given != NULL ? (volley_allocator){given->allocate, given->release, given->user}
                             : (volley_allocator){default_allocate, default_release, NULL};
    return adopted->allocate != NULL && adopted->release != NULL;
}

void *volley_allocate(const volley_allocator *allocator, uint64_t size) {
    return size <= PTRDIFF_MAX ? allocator->allocate((size_t)size, CACHE_LINE, allocator->user)
                               : NULL;
}

void volley_release(const volley_allocator *allocator, void *memory, uint64_t size) {
    if (memory != NULL) {
        allocator->release(memory, (size_t)size, allocator->user);
    }
}

bool volley_grow_buffer(buffer *memory, const volley_allocator *allocator, uint64_t size,
                        size_t kept) {
    if (size <= memory->size) {
        return true;
    }
    void *const data = volley_allocate(allocator, size);
    if (data == NULL) {
        return false;
    }
    if (kept > 0) {
        memcpy(data, memory->data, kept);
    }
    release_buffer(memory, allocator);
    *memory = (buffer){data, size};
    return true;
}
