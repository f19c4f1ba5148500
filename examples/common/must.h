/* The examples' whole error handling: say which call failed and why, then stop. */
#ifndef MUST_H
#define MUST_H

#include <stdio.h>
#include <stdlib.h>
#include <volley.h>

#define MUST(call) must_succeed(call, #call)

static inline void must_succeed(volley_status status, const char *call) {
    if (status != VOLLEY_OK) {
        fprintf(stderr, "%s: %s\n", call, volley_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static inline void *must_exist(void *allocated) {
    must_succeed(allocated != NULL ? VOLLEY_OK : VOLLEY_NO_MEMORY, "allocation");
    return allocated;
}

#endif
