/* Guard pages, a crash message and threads. */
#define _DEFAULT_SOURCE
#include "platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if (defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__)
#define HAS_POSIX
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

enum { MARKER = 0xa5, MOST_REGIONS = 2048, MOST_THREADS = 8 };

typedef struct region {
    unsigned char *start;
    size_t size;
} region;

typedef struct share {
    void (*task)(size_t i, void *context);
    void *context;
    size_t first, step, count;
} share;

/* Regions are kept for reuse, since mapping pages costs more than most checks do. */
static region regions[MOST_REGIONS];
static size_t regions_used;

static void insist(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "the checks could not get %s\n", what);
        abort();
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    insist(memory != NULL, "memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size) {
    void *moved = realloc(memory, count > 0 ? count * size : 1);
    insist(moved != NULL, "memory");
    return moved;
}

static void *run_share(void *argument) {
    const share *mine = argument;
    for (size_t i = mine->first; i < mine->count; i += mine->step) {
        mine->task(mine->count - 1 - i, mine->context);
    }
    return NULL;
}

#ifdef HAS_POSIX

static const char *crash_text;
static struct sigaction earlier_action;

static void fit(region *place, size_t size) {
    if (place->start != NULL && place->size >= size) {
        return;
    }
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (place->start != NULL) {
        munmap(place->start - page, place->size + 2 * page);
    }
    place->size = (size / page + 1) * page;
    unsigned char *pages =
        mmap(NULL, place->size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    insist(pages != MAP_FAILED, "pages");
    place->start = pages + page;
    insist(mprotect(place->start, place->size, PROT_READ | PROT_WRITE) == 0, "writable pages");
}

/* Returning repeats the fault, which then reaches the earlier handler, such as a sanitizer's. */
static void on_crash(int number) {
    const ssize_t written = write(STDERR_FILENO, crash_text, strlen(crash_text));
    (void)written;
    sigaction(number, &earlier_action, NULL);
}

void say_on_crash(const char *text) {
    if (crash_text == NULL) {
        const struct sigaction action = {.sa_handler = on_crash};
        sigaction(SIGSEGV, &action, &earlier_action);
    }
    crash_text = text;
}

static void run_shares(share *shares, size_t count) {
    pthread_t threads[MOST_THREADS];
    for (size_t i = 0; i < count; i++) {
        insist(pthread_create(&threads[i], NULL, run_share, &shares[i]) == 0, "a thread");
    }
    for (size_t i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
}

#else

static void fit(region *place, size_t size) {
    place->start = reallocate(place->start, size, 1);
    place->size = size;
}

void say_on_crash(const char *text) { (void)text; }

static void run_shares(share *shares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        run_share(&shares[i]);
    }
}

#endif

static region next_region(size_t size) {
    insist(regions_used < MOST_REGIONS, "another guarded region");
    fit(&regions[regions_used], size);
    return regions[regions_used++];
}

void *before_guard(size_t size) {
    const region place = next_region(size);
    return memset(place.start + place.size - size, MARKER, size);
}

void *after_guard(size_t size) { return memset(next_region(size).start, MARKER, size); }

void release_guarded(void) { regions_used = 0; }

bool still_marked(const void *memory, size_t size) {
    const unsigned char *bytes = memory;
    return size == 0 || (bytes[0] == MARKER && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void run_tasks(void (*task)(size_t i, void *context), size_t count, void *context,
                      void *user) {
    const size_t threads = *(const size_t *)user;
    insist(threads <= MOST_THREADS, "so many threads");
    share shares[MOST_THREADS];
    for (size_t i = 0; i < threads; i++) {
        shares[i] = (share){task, context, i, threads, count};
    }
    run_shares(shares, threads);
}

volley_workers workers_on(size_t *threads) { return (volley_workers){run_tasks, threads}; }
