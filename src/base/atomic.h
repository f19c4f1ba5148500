/* A number that threads share. It guards no other data, so it needs no ordering. */
#ifndef VOLLEY_BASE_ATOMIC_H
#define VOLLEY_BASE_ATOMIC_H

#include "base/bits.h"

#if defined(__STDC_NO_ATOMICS__) || defined(VOLLEY_STANDARD_C)
/* Atomics are optional in C11. Every CPU that volley runs on moves an aligned int whole. */
typedef volatile uint32_t shared_number;

static inline uint32_t read_shared(const shared_number *number) { return *number; }
static inline void write_shared(shared_number *number, uint32_t value) { *number = value; }
static inline void replace_shared(shared_number *number, uint32_t expected, uint32_t value) {
    if (*number == expected) {
        *number = value;
    }
}
#else
#include <stdatomic.h>

typedef _Atomic uint32_t shared_number;

static inline uint32_t read_shared(shared_number *number) {
    return atomic_load_explicit(number, memory_order_relaxed);
}
static inline void write_shared(shared_number *number, uint32_t value) {
    atomic_store_explicit(number, value, memory_order_relaxed);
}
static inline void replace_shared(shared_number *number, uint32_t expected, uint32_t value) {
    atomic_compare_exchange_strong(number, &expected, value);
}
#endif

#endif
