/* Holds what a scene allocates, and releases it all at once. */
#include "arena.h"

#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

typedef struct holding {
    struct holding *older;
    void *object;
    void (*destroy)(void *object);
} holding;

static void *present(void *memory) {
    if (memory == NULL) {
        fail(EXIT_TROUBLE, "out of memory: try a smaller --count");
    }
    return memory;
}

void *arena_own(arena *memory, void *object, void (*destroy)(void *object)) {
    holding *held = present(malloc(sizeof *held));
    *held = (holding){memory->newest, present(object), destroy};
    memory->newest = held;
    return object;
}

void *arena_array(arena *memory, size_t count, size_t size) {
    /* Large blocks all start at one offset in a page, where they would share cache sets. */
    const size_t stagger = (1 + memory->blocks++ % 12 * 5) * CACHE_LINE;
    char *block = arena_own(memory, calloc(count + stagger / size + 1, size), free);
    return block + stagger - (uintptr_t)block % CACHE_LINE;
}

const char *arena_text(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_own(memory, malloc(size), free);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *arena_number(arena *memory, size_t number) {
    const char *groups = "";
    for (; number >= 1000; number /= 1000) {
        groups = arena_text(memory, ",%03zu%s", number % 1000, groups);
    }
    return arena_text(memory, "%zu%s", number, groups);
}

static void destroy_index(void *index) { volley_index_destroy(index); }

volley_index *arena_index(arena *memory) {
    return arena_own(memory, volley_index_create(NULL), destroy_index);
}

static void destroy_atlas(void *atlas) { volley_atlas_destroy(atlas); }

volley_atlas *arena_atlas(arena *memory) {
    return arena_own(memory, volley_atlas_create(NULL), destroy_atlas);
}

static void destroy_store(void *store) { volley_store_destroy(store); }

static void destroy_crowd(void *crowd) { volley_crowd_destroy(crowd); }

volley_crowd *arena_crowd(arena *memory, unsigned with, float period) {
    return arena_own(memory, volley_crowd_create(with, period, period, NULL), destroy_crowd);
}

volley_store *arena_store(arena *memory, volley_kind kind, unsigned with, size_t count) {
    volley_store *store = arena_own(memory, volley_store_create(kind, with, NULL), destroy_store);
    require(volley_store_resize(store, count));
    return store;
}

void reserve_pairs(volley_pairs *list, size_t count) {
    while (list->capacity - list->count < count) {
        require(volley_pairs_grow(list) ? VOLLEY_OK : VOLLEY_NO_MEMORY);
    }
}

static void destroy_pairs(void *list) { volley_pairs_release(list); }

volley_pairs *arena_pairs(arena *memory) {
    volley_pairs *list = arena_array(memory, 1, sizeof *list);
    list->make_room = volley_pairs_grow;
    reserve_pairs(list, 1);
    return arena_own(memory, list, destroy_pairs);
}

void arena_release(arena *memory) {
    while (memory->newest != NULL) {
        holding *held = memory->newest;
        memory->newest = held->older;
        held->destroy(held->object);
        free(held);
    }
}
