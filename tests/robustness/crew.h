/* Workers on real threads. The user data is how many. */
#ifndef CREW_H
#define CREW_H

#include <assert.h>
#include <pthread.h>
#include <stddef.h>

enum { MOST_THREADS = 8 };

typedef struct crew {
    void (*task)(size_t i, void *context);
    size_t count, threads;
    void *context;
} crew;

typedef struct member {
    const crew *team;
    size_t first;
    pthread_t thread;
} member;

/* Tasks are dealt out beforehand: a shared counter would order the threads and hide races. */
static inline void *work(void *argument) {
    const member *self = argument;
    for (size_t i = self->first; i < self->team->count; i += self->team->threads) {
        self->team->task(i, self->team->context);
    }
    return NULL;
}

static inline void run_on_threads(void (*task)(size_t, void *), size_t count, void *context,
                                  void *user) {
    const crew team = {task, count, *(const size_t *)user, context};
    member members[MOST_THREADS];
    for (size_t i = 0; i < team.threads; i++) {
        members[i] = (member){.team = &team, .first = i};
        assert(pthread_create(&members[i].thread, NULL, work, &members[i]) == 0);
    }
    for (size_t i = 0; i < team.threads; i++) {
        assert(pthread_join(members[i].thread, NULL) == 0);
    }
}

#endif
