/* Chooses the backend, by the CPU or by name. */
#include "base/backend.h"
#include "volley.h"

#include <string.h>

typedef struct backend_entry {
    const char *name;
    cpu_level level;
} backend_entry;

#define BACKEND_ENTRY(backend, name, level, extra) {name, level},
static const backend_entry backends[] = {{NULL, CPU_BASELINE}, EACH_BACKEND(BACKEND_ENTRY, )};

shared_number volley_chosen_backend;

/* The place of one of those that run here, or 0 past the last. */
static uint32_t runnable_backend(size_t index) {
    for (uint32_t place = 1; place < sizeof backends / sizeof *backends; place++) {
        if (backends[place].level <= volley_cpu_level() && index-- == 0) {
            return place;
        }
    }
    return 0;
}

/* Another thread's volley_use_backend wins over this default. */
uint32_t volley_choose_backend(void) {
    replace_shared(&volley_chosen_backend, 0, runnable_backend(0));
    return read_shared(&volley_chosen_backend);
}

const char *volley_backend(void) { return backends[current_backend()].name; }

const char *volley_backend_name(size_t index) { return backends[runnable_backend(index)].name; }

volley_status volley_use_backend(const char *name) {
    if (name == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t i = 0; volley_backend_name(i) != NULL; i++) {
        if (strcmp(volley_backend_name(i), name) == 0) {
            write_shared(&volley_chosen_backend, runnable_backend(i));
            return VOLLEY_OK;
        }
    }
    return VOLLEY_UNSUPPORTED;
}
