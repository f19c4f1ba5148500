/* The guarded copies of a call's arguments. */
#undef NDEBUG
#include "guards.h"

#include "../geometry/platform.h"

#include <assert.h>
#include <string.h>

enum { MOST_OUTPUTS = 3 };

typedef struct output {
    void *original;
    const void *copy;
    size_t size;
} output;

static output outputs[MOST_OUTPUTS];
static size_t output_count;

static void *copy_of(const void *items, size_t size) {
    return items != NULL ? memcpy(before_guard(size), items, size) : NULL;
}

const void *guard_input(const void *items, size_t size) { return copy_of(items, size); }

static void copy_back_later(void *original, const void *copy, size_t size) {
    assert(original != NULL && output_count < MOST_OUTPUTS);
    outputs[output_count++] = (output){original, copy, size};
}

void *guard_output(void *items, size_t size) {
    void *copy = copy_of(items, size);
    copy_back_later(items, copy, size);
    return copy;
}

/* The released header leaves the padding after the kind uninitialised. */
const volley_batch *guard_batch(const volley_batch *batch) {
    char *copy = copy_of(batch, sizeof *batch);
    if (copy != NULL) {
        memset(copy + sizeof batch->kind, 0xff, offsetof(volley_batch, count) - sizeof batch->kind);
    }
    return (const void *)copy;
}

/* Of a list itself, a call changes only the count. */
volley_rows *guard_rows(volley_rows *hits) {
    volley_rows *copy = copy_of(hits, sizeof *hits);
    copy->items = OUTPUT(hits->items, hits->capacity);
    copy_back_later(&hits->count, &copy->count, sizeof copy->count);
    return copy;
}

volley_pairs *guard_pairs(volley_pairs *hits) {
    volley_pairs *copy = copy_of(hits, sizeof *hits);
    copy->items = OUTPUT(hits->items, hits->capacity);
    copy_back_later(&hits->count, &copy->count, sizeof copy->count);
    return copy;
}

void finish_call(void) {
    for (size_t i = 0; i < output_count; i++) {
        memcpy(outputs[i].original, outputs[i].copy, outputs[i].size);
    }
    output_count = 0;
    release_guarded();
}
