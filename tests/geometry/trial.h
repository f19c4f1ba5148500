/* One case of a property, and the words that properties are written in. */
#ifndef TRIAL_H
#define TRIAL_H

#include "dice.h"

#include <stdio.h>
#include <volley.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Rows of one kind, or of ANY_KIND. */
#define ANY_KIND ((volley_kind)0)
typedef struct side {
    volley_kind kind;
    size_t count;
    volley_shape *rows;
} side;

/* detail seeds all else that a property varies: layouts, capacities, lists and thread counts.
 * A property must hold for every trial, since shrinking hands it ones that no generator makes. */
typedef struct trial {
    side a, b;
    uint64_t detail;
} trial;

/* Zeroed rows, on the heap. */
side new_side(volley_kind kind, size_t count);
void free_trial(trial *input);

/* Why the last check failed. */
extern char complaint[512];
bool complain(const char *file, int line, const char *condition);

/* Fails the check at hand unless condition holds. REQUIRE_THAT adds figures, as printf would. */
#define REQUIRE(condition) REQUIRE_THAT(condition, "%s", #condition)
#define REQUIRE_THAT(condition, ...)                                                               \
    if (!(condition)) {                                                                            \
        char reason[320];                                                                          \
        (void)snprintf(reason, sizeof reason, __VA_ARGS__);                                        \
        return complain(__FILE__, __LINE__, reason);                                               \
    }                                                                                              \
    (void)0

/* Ends a case that the property says nothing about. A run fails if nearly all end so. */
extern bool discarded;
#define ASSUME(precondition)                                                                       \
    if (!(precondition)) {                                                                         \
        discarded = true;                                                                          \
        return true;                                                                               \
    }                                                                                              \
    (void)0

/* For steps that have already complained if they failed. */
#define STEP(step)                                                                                 \
    if (!(step)) {                                                                                 \
        return false;                                                                              \
    }                                                                                              \
    (void)0

bool same_bits(const void *a, const void *b, size_t size);
/* Two ways of asking agree exactly only in the default rounding mode. */
bool ways_must_agree(void);

/* Switches to the backend of that turn, scalar at turn 0, and is false past the last. The emulated
 * ones are slow, so they take a turn only if detail is a multiple of 8. */
bool take_turn(size_t turn, uint64_t detail);
void use_best_backend(void);
/* If set, no vector backend but the best takes a turn, and only it makes the golden hash. */
extern bool only_best_backend;

/* Runs a property from a clean start: on the scalar backend, with no guarded memory in use. */
typedef bool property(const trial *input);
bool attempt(property *holds, const trial *input);

#endif
