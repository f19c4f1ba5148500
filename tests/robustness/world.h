/* Seeded scenes, and a full set of valid arguments for every call. */
#ifndef WORLD_H
#define WORLD_H

#include "../geometry/dice.h"
#include "calls.h"
#include "columns.h"
#include "samples.h"

/* Too many for a short scan, which takes none of the long one's short cuts. */
enum { LONG_SCAN_ROWS = 1280 };

/* At least 0 and below 1. */
float chance(dice *random);
/* count rows with about one pair each, in a square that starts at the origin. */
volley_store *scatter(volley_kind kind, unsigned with, size_t count, uint64_t seed);
volley_index *index_of(const volley_batch *batch);
/* Of one index against itself, without keeping them. */
size_t count_pairs(const volley_index *index, size_t part, size_t parts);
/* Runs the tasks on the calling thread, last first. */
extern const volley_workers backward_workers;

/* given points at the other fields, which a test may spoil. Every call finds several hits. */
typedef struct world {
    volley_store *store_a, *store_b;
    volley_index *index_a, *index_b;
    volley_batch a, b;
    volley_shape shape;
    volley_pair *pairs;
    arguments given;
} world;

/* The shape and the batch b are of kind_b. */
world *world_create(volley_kind kind_a, volley_kind kind_b, unsigned with, size_t rows);
/* Afresh, from the batches as they are now. */
void build_indexes(world *scene);
void world_destroy(world *scene);

#endif
