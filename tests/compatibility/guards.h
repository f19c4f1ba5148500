/* Makes a program pass the released header's structs, each in a copy that ends at a guard page.
 * A library that reads or writes more of a struct than that release had then crashes. */
#ifndef GUARDS_H
#define GUARDS_H

#include "released/volley.h"

/* These copy their argument, or give NULL for NULL. The copies last until the call is finished. */
const void *guard_input(const void *items, size_t size);
void *guard_output(void *items, size_t size);
const volley_batch *guard_batch(const volley_batch *batch);
volley_rows *guard_rows(volley_rows *hits);
volley_pairs *guard_pairs(volley_pairs *hits);
/* Copies the outputs back. */
void finish_call(void);

static inline volley_status finished(volley_status status) {
    finish_call();
    return status;
}

#define SHAPE(shape) guard_input(shape, sizeof(volley_shape))
#define ALLOCATOR(allocator) guard_input(allocator, sizeof(volley_allocator))
#define LISTED(a, b, pairs, count)                                                                 \
    guard_batch(a), guard_batch(b), guard_input(pairs, (count) * sizeof(volley_pair)), count
#define OUTPUT(items, count) guard_output(items, (count) * sizeof *(items))

/* Every call that takes a struct from its caller. */
#define volley_check(batch, row) finished(volley_check(guard_batch(batch), row))
#define volley_test(a, b) volley_test(SHAPE(a), SHAPE(b))
#define volley_overlap(shape, batch, hits)                                                         \
    finished(volley_overlap(SHAPE(shape), guard_batch(batch), guard_rows(hits)))
#define volley_overlap_bits(shape, batch, bits)                                                    \
    finished(volley_overlap_bits(SHAPE(shape), guard_batch(batch), bits))
#define volley_overlap_first(shape, batch, row)                                                    \
    finished(volley_overlap_first(SHAPE(shape), guard_batch(batch), row))
#define volley_overlap_rowwise(a, b, bits)                                                         \
    finished(volley_overlap_rowwise(guard_batch(a), guard_batch(b), bits))
#define volley_overlap_listed(a, b, pairs, count, hits)                                            \
    finished(volley_overlap_listed(LISTED(a, b, pairs, count), guard_pairs(hits)))
#define volley_overlap_pairs(a, b, hits)                                                           \
    finished(volley_overlap_pairs(guard_batch(a), guard_batch(b), guard_pairs(hits)))
#define volley_separations(a, b, pairs, count, out)                                                \
    finished(volley_separations(LISTED(a, b, pairs, count), OUTPUT(out, count)))
#define volley_manifolds(a, b, pairs, count, out)                                                  \
    finished(volley_manifolds(LISTED(a, b, pairs, count), OUTPUT(out, count)))
/* The client passes this one a compound literal, whose comma would split a named argument. */
static inline volley_status guarded_impacts(const volley_batch *a, const volley_batch *b,
                                            const volley_pair *pairs, size_t count,
                                            volley_impact *out) {
    return finished(volley_impacts(LISTED(a, b, pairs, count), OUTPUT(out, count)));
}
#define volley_impacts guarded_impacts
#define volley_cast(shape, batch, options, out)                                                    \
    finished(volley_cast(SHAPE(shape), guard_batch(batch), options, OUTPUT(out, 1)))
#define volley_nearest(shape, batch, distance, out)                                                \
    finished(volley_nearest(SHAPE(shape), guard_batch(batch), distance, OUTPUT(out, 1)))
#define volley_index_create(allocator) volley_index_create(ALLOCATOR(allocator))
#define volley_index_build(index, batch, workers)                                                  \
    finished(volley_index_build(index, guard_batch(batch),                                         \
                                guard_input(workers, sizeof(volley_workers))))
#define volley_index_overlap(index, shape, hits)                                                   \
    finished(volley_index_overlap(index, SHAPE(shape), guard_rows(hits)))
#define volley_index_nearest(index, shape, distance, out)                                          \
    finished(volley_index_nearest(index, SHAPE(shape), distance, OUTPUT(out, 1)))
#define volley_index_cast(index, queries, options, out)                                            \
    finished(volley_index_cast(index, guard_batch(queries), options, OUTPUT(out, (queries)->count)))
#define volley_index_pairs(a, b, hits) finished(volley_index_pairs(a, b, guard_pairs(hits)))
#define volley_index_pairs_part(a, b, part, parts, hits)                                           \
    finished(volley_index_pairs_part(a, b, part, parts, guard_pairs(hits)))
#define volley_sort_pairs(pairs, count)                                                            \
    (volley_sort_pairs(OUTPUT(pairs, count), count), finish_call())
#define volley_store_create(kind, with, allocator)                                                 \
    volley_store_create(kind, with, ALLOCATOR(allocator))
#define volley_store_add(store, shape, id) finished(volley_store_add(store, SHAPE(shape), id))

#endif
