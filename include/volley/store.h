/* A store owns aligned columns that you read and write directly. */
#ifndef VOLLEY_STORE_H
#define VOLLEY_STORE_H

#include "batches.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    VOLLEY_WITH_MOTION = 1 << 4, /* move_x, move_y and turn */
    VOLLEY_WITH_MARGIN = 1 << 5,
    VOLLEY_WITH_FILTER = 1 << 6,
    VOLLEY_WITH_KINDS = 1 << 9 /* rows of any kinds: it has kinds, and the columns of every kind */
};

/* Columns that the kind and options do not call for are NULL; the others are 64-byte aligned and
 * hold capacity entries. Write to the columns, not to these fields. Growth moves the columns. A
 * call that fails changes nothing. While a call changes a store, no other thread may use it. */
typedef struct volley_store {
    volley_kind kind;
    size_t count, capacity;
    float *x, *y, *radius, *half_width, *half_height, *cos, *sin, *end_x, *end_y;
    float *move_x, *move_y, *margin;
    uint32_t *layer, *mask, *group;
    uint64_t *id; /* the caller's, follows its row */
    float *end_radius;
    uint32_t *geometry;
    const volley_atlas *atlas; /* of its instances; the one field that is yours to set */
    uint32_t *kinds;           /* each row's volley_kind */
    float *turn;
    /* The store's name for each row, by which a tracker follows it. It is never 0 and never given
     * again, and the same calls give the same handles on every machine. */
    const uint64_t *handle;
} volley_store;

/* An empty store with the optional columns named by the VOLLEY_WITH_ flags in with. NULL for an
 * unknown kind or flag, an allocator that lacks a function, or no memory. */
VOLLEY_API volley_store *volley_store_create(volley_kind kind, unsigned with,
                                             const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_store_destroy(volley_store *store);
/* Sets count. New rows are zero, but for cos 1, every layer and mask bit, and the store's kind.
 * Shrinking keeps the memory. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
VOLLEY_API volley_status volley_store_resize(volley_store *store, size_t count);
/* Appends a row. An instance sets the store's atlas if that is NULL.
 * Statuses: shape statuses, VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY; VOLLEY_BAD_ARGUMENT for a shape of
 * another atlas, or with a kind, motion, margin or filter that has no column here. */
VOLLEY_API volley_status volley_store_add(volley_store *store, const volley_shape *shape,
                                          uint64_t id);
/* The last row takes the removed one's place. Statuses: VOLLEY_BAD_ROW. */
VOLLEY_API volley_status volley_store_remove(volley_store *store, uint32_t row);
/* Keeps the rows whose bit is set, in order. bits holds VOLLEY_WORDS(store->count) words. */
VOLLEY_API volley_status volley_store_keep(volley_store *store, const uint64_t *bits);
/* Keeps the same rows in another order, as if volley_store_remove took the others from the last to
 * the first. It moves only as many rows as go, so it is the faster when few do. */
VOLLEY_API volley_status volley_store_cull(volley_store *store, const uint64_t *bits);
/* The row that has a handle now, or VOLLEY_NO_ROW. It does not scan the rows. */
VOLLEY_API uint32_t volley_store_find(const volley_store *store, uint64_t handle);
/* Makes to equal from, with its atlas, its handles and those that it will give: a save or a restore
 * for rollback. It allocates only to grow.
 * Statuses: VOLLEY_NO_MEMORY; VOLLEY_BAD_ARGUMENT unless both have the same kind and columns. */
VOLLEY_API volley_status volley_store_copy(volley_store *to, const volley_store *from);
/* The store's rows as a batch, good until the count changes or the store is destroyed. */
VOLLEY_API volley_batch volley_store_batch(const volley_store *store);

/* volley_store_keep for an array of your own, of count items of item_size bytes: moves the items
 * whose bit is set to the front, in order, and returns how many (0 if a pointer is NULL). */
VOLLEY_API size_t volley_keep(void *column, size_t item_size, size_t count, const uint64_t *bits);

/* Row i becomes what row order[i] was; the columns stay where they are. It allocates only to grow.
 * Statuses: VOLLEY_NO_MEMORY; VOLLEY_BAD_ROW unless order lists each of the store's rows once. */
VOLLEY_API volley_status volley_store_reorder(volley_store *store, const uint32_t *order,
                                              size_t count);
/* The same from an array of your own into another: to[i] = from[rows[i]], for count items of
 * item_size bytes. The rows are not checked. It does nothing if a pointer is NULL. */
VOLLEY_API void volley_gather(void *to, const void *from, size_t item_size, const uint32_t *rows,
                              size_t count);

#ifdef __cplusplus
}
#endif
#endif
