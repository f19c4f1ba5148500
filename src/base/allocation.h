/* Memory from the caller's allocator, and laying several arrays out in one block of it. */
#ifndef VOLLEY_BASE_ALLOCATION_H
#define VOLLEY_BASE_ALLOCATION_H

#include "base/bits.h"
#include "volley.h"

/* Copies given, or the C library's allocator for NULL. Returns false if it lacks a function. */
bool volley_adopt_allocator(const volley_allocator *given, volley_allocator *adopted);

/* Aligned to a cache line. Sizes are 64-bit so that they cannot wrap where size_t is shorter. */
void *volley_allocate(const volley_allocator *allocator, uint64_t size);
/* NULL is allowed. */
void volley_release(const volley_allocator *allocator, void *memory, uint64_t size);

/* Memory that only grows. */
typedef struct buffer {
    void *data;
    uint64_t size;
} buffer;

/* Makes it at least size bytes long, and keeps its first kept. A failure changes nothing. */
bool volley_grow_buffer(buffer *memory, const volley_allocator *allocator, uint64_t size,
                        size_t kept);

static inline void release_buffer(const buffer *memory, const volley_allocator *allocator) {
    volley_release(allocator, memory->data, memory->size);
}

/* Adds an array to a block of *size bytes, on a cache line of its own, and returns its offset. */
static inline uint64_t reserve(uint64_t *size, uint64_t count, size_t item_size) {
    const uint64_t offset = *size;
    *size += (count * item_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return offset;
}

#endif
