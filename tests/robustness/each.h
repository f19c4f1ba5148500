/* The loops that most robustness tests share. */
#ifndef EACH_H
#define EACH_H

#include "calls.h"
#include "columns.h"
#include "samples.h"

enum { KIND_COUNT = VOLLEY_INSTANCE };

#define EACH_KIND(kind) for (volley_kind kind = VOLLEY_CIRCLE; (kind) <= VOLLEY_INSTANCE; (kind)++)
#define EACH_CALL(which) for (call which = 0; (which) < CALL_COUNT; (which)++)
#define EACH_FIELD(which)                                                                          \
    for (const field *(which) = fields; (which) < fields + FIELD_COUNT; (which)++)
/* Switches to each backend in turn. */
#define EACH_BACKEND for (size_t backend = 0; use_backend_number(backend); backend++)

static inline bool use_backend_number(size_t number) {
    const char *name = volley_backend_name(number);
    return name != NULL && volley_use_backend(name) == VOLLEY_OK;
}

#endif
