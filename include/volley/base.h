/* What every subject shares: the version, statuses, and the memory and threads that you lend. */
#ifndef VOLLEY_BASE_H
#define VOLLEY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VOLLEY_VERSION_MAJOR 0
#define VOLLEY_VERSION_MINOR 3
#define VOLLEY_VERSION_PATCH 0

/* Windows programs need no define: the same declarations link to the DLL and to the archive. */
#if defined(__GNUC__) && !defined(_WIN32)
#define VOLLEY_API __attribute__((visibility("default")))
#else
#define VOLLEY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A bad argument is refused before any result is written: counts become 0 and a single row
 * VOLLEY_NO_ROW. A missing pointer gives VOLLEY_BAD_ARGUMENT. The calls' comments name these sets:
 *
 * Batch statuses  VOLLEY_BAD_ARGUMENT (kind, column, stride or atlas) and VOLLEY_TOO_MANY.
 * Shape statuses  VOLLEY_BAD_ARGUMENT (kind or atlas), VOLLEY_BAD_NUMBER, VOLLEY_BAD_SIZE,
 *                 VOLLEY_BAD_ROTATION and VOLLEY_BAD_GEOMETRY.
 * Query statuses  Shape statuses, and VOLLEY_BAD_ARGUMENT if the shape's layer and mask are both 0,
 *                 as they are when no constructor made it. */
typedef enum volley_status {
    VOLLEY_OK = 0,
    VOLLEY_FULL,         /* the output filled and another hit exists */
    VOLLEY_BAD_ARGUMENT, /* null pointer, unknown kind, missing column, wrong option ... */
    VOLLEY_BAD_NUMBER,   /* NaN, infinity, a magnitude above 2^30, or a turn beyond 64 */
    VOLLEY_BAD_SIZE,     /* negative radius, margin or distance */
    VOLLEY_BAD_ROTATION, /* it scales an instance by less than 2^-10 or more than 2^10 */
    VOLLEY_BAD_ROW,      /* a listed row is not in its batch */
    VOLLEY_TOO_MANY,     /* more than VOLLEY_MAX_ROWS, or another stated limit */
    VOLLEY_NO_MEMORY,    /* an allocation failed */
    VOLLEY_UNSUPPORTED,  /* no such backend on this CPU */
    VOLLEY_BAD_GEOMETRY  /* no such geometry, or points that make no polygon, chain or solid */
} volley_status;

/* A phrase for messages, in static storage. Never NULL. */
VOLLEY_API const char *volley_status_text(volley_status status);

#define VOLLEY_MAX_ROWS 0x7fffffffu
#define VOLLEY_NO_ROW 0xffffffffu

/* The library's version, as "major.minor.patch". */
VOLLEY_API const char *volley_version(void);

/* NULL in its place means the C library. It is copied; user must outlive what was created with it.
 * allocate returns NULL on failure; alignment is a power of two, at most 64. release gets the size
 * that was allocated. Both run only on the thread that calls volley. */
typedef struct volley_allocator {
    void *(*allocate)(size_t size, size_t alignment, void *user);
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} volley_allocator;

/* NULL in its place means the calling thread. run calls task(i, context) for every i below count,
 * in any order on any threads, and returns when all have finished. */
typedef struct volley_workers {
    void (*run)(void (*task)(size_t i, void *context), size_t count, void *context, void *user);
    void *user;
} volley_workers;

#ifdef __cplusplus
}
#endif
#endif
