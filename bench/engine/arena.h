/* Memory and objects that last for one scene. Running out of memory ends the run. */
#ifndef BENCH_ARENA_H
#define BENCH_ARENA_H

#include "volley.h"

typedef struct arena {
    struct holding *newest;
    size_t blocks;
} arena;

/* Zeroed, and aligned to a cache line. */
void *arena_array(arena *memory, size_t count, size_t size);
__attribute__((format(printf, 2, 3))) const char *arena_text(arena *memory, const char *format,
                                                             ...);
/* With a comma between thousands. */
const char *arena_number(arena *memory, size_t number);
volley_index *arena_index(arena *memory);
volley_crowd *arena_crowd(arena *memory, unsigned with, float period);
volley_atlas *arena_atlas(arena *memory);
volley_store *arena_store(arena *memory, volley_kind kind, unsigned with, size_t count);
/* A list that grows when it is full, and keeps its room. */
volley_pairs *arena_pairs(arena *memory);
/* Grows such a list until count more pairs fit. */
void reserve_pairs(volley_pairs *list, size_t count);
/* Takes an object, NULL if it could not be made, and returns it. */
void *arena_own(arena *memory, void *object, void (*destroy)(void *object));
void arena_release(arena *memory);

#endif
