/* Trials, complaints and the round of the backends. */
#include "trial.h"

#include "platform.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

char complaint[512];
bool discarded;
bool only_best_backend;

side new_side(volley_kind kind, size_t count) {
    return (side){kind, count, allocate(count, sizeof(volley_shape))};
}

void free_trial(trial *input) {
    free(input->a.rows);
    free(input->b.rows);
}

bool complain(const char *file, int line, const char *condition) {
    const char *folder_end = strrchr(file, '/');
    (void)snprintf(complaint, sizeof complaint, "%s:%d, on %s: %s",
                   folder_end != NULL ? folder_end + 1 : file, line, volley_backend(), condition);
    return false;
}

bool same_bits(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

bool ways_must_agree(void) { return fegetround() == FE_TONEAREST; }

/* Were a refusal ignored, one backend would be compared with itself. */
static void use_backend(const char *name) {
    if (volley_use_backend(name) != VOLLEY_OK || strcmp(volley_backend(), name) != 0) {
        (void)fprintf(stderr, "the backend %s could not be chosen\n", name);
        abort();
    }
}

bool take_turn(size_t turn, uint64_t detail) {
    const char *name = "scalar";
    for (size_t i = 0; turn > 0; i++) {
        name = volley_backend_name(i);
        if (name == NULL || (only_best_backend && i > 0)) {
            return false;
        }
        if (strcmp(name, "scalar") != 0 && (detail % 8 == 0 || strstr(name, "emulated") == NULL)) {
            turn--;
        }
    }
    use_backend(name);
    return true;
}

void use_best_backend(void) { use_backend(volley_backend_name(0)); }

bool attempt(property *holds, const trial *input) {
    use_backend("scalar");
    release_guarded();
    discarded = false;
    return holds(input);
}
