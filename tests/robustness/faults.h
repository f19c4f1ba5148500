/* Every way in which a shape or a batch can be invalid, with the status that it earns. */
#ifndef FAULTS_H
#define FAULTS_H

#include "columns.h"

typedef struct fault {
    const field *where;
    uint32_t bits;
    volley_status status;
} fault;

enum { MOST_FAULTS = 128, MOST_BAD_BATCHES = 64 };

/* Fills faults with the bad values of each field that the kind uses, and returns how many. */
size_t list_faults(volley_kind kind, fault faults[MOST_FAULTS]);

typedef struct bad_batch {
    volley_batch batch;
    volley_status status;
} bad_batch;

/* The same for spoilt copies of a batch that has every optional column. */
size_t list_bad_batches(const volley_batch *good, bad_batch bad[MOST_BAD_BATCHES]);

#endif
