/* Splits work into tasks, and runs them on the caller's workers. */
#ifndef VOLLEY_BASE_TASKS_H
#define VOLLEY_BASE_TASKS_H

#include "base/bits.h"
#include "volley.h"

enum { TASK_ITEMS = 4096 /* the least work that is worth a task */, MOST_TASKS = 32 };

static inline bool are_workers(const volley_workers *workers) {
    return workers == NULL || workers->run != NULL;
}

static inline size_t tasks_for(size_t items, size_t most) {
    return smaller(divide_up(items, TASK_ITEMS), most);
}

static inline void run_tasks(const volley_workers *workers, void (*task)(size_t i, void *context),
                             size_t count, void *context) {
    if (workers != NULL && count > 1) {
        workers->run(task, count, context, workers->user);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        task(i, context);
    }
}

/* Items cut into slices of whole units: at least one slice, and without workers no more. */
typedef struct slices {
    size_t count, length, items;
} slices;

static inline slices slices_of(size_t items, size_t unit, const volley_workers *workers) {
    if (workers == NULL || items == 0) {
        return (slices){1, items, items};
    }
    /* An even number, so that two threads finish together. */
    const size_t tasks = tasks_for(items, MOST_TASKS), wanted = tasks > 1 ? tasks + tasks % 2 : 1;
    const size_t length = divide_up(items, wanted * unit) * unit;
    return (slices){divide_up(items, length), length, items};
}

static inline size_t slice_start(const slices *all, size_t i) {
    return smaller(i * all->length, all->items);
}

#endif
