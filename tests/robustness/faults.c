/* Lists the faults of shapes and batches. */
#include "faults.h"

#include "each.h"

#include <math.h>

size_t list_faults(volley_kind kind, fault faults[MOST_FAULTS]) {
    const float just_too_large = 0x1.000002p30F;
    const float numbers[] = {NAN, -NAN, INFINITY, just_too_large, -INFINITY, -just_too_large};
    size_t count = 0;
    EACH_FIELD(where) {
        if (!uses(kind, where) || where->role == FILTER) {
            continue;
        }
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            faults[count++] = (fault){where, numbers[i], VOLLEY_BAD_NUMBER};
        }
        if (where->role == SIZE || where->role == MARGIN) {
            faults[count++] = (fault){where, -0x1p-126F, VOLLEY_BAD_SIZE};
            faults[count++] = (fault){where, -3, VOLLEY_BAD_SIZE};
        }
        if (where->role == ROTATION) {
            faults[count++] = (fault){where, 1.001F, VOLLEY_BAD_ROTATION};
        }
    }
    return count;
}

static volley_batch *add_copy(const volley_batch *good, bad_batch *bad, size_t *count,
                              volley_status status) {
    bad[*count] = (bad_batch){*good, status};
    return &bad[(*count)++].batch;
}

size_t list_bad_batches(const volley_batch *good, bad_batch bad[MOST_BAD_BATCHES]) {
    const size_t bad_strides[] = {1, 2, 7, SIZE_MAX - 1};
    size_t count = 0;
    add_copy(good, bad, &count, VOLLEY_BAD_ARGUMENT)->kind = (volley_kind)0;
    add_copy(good, bad, &count, VOLLEY_BAD_ARGUMENT)->kind = (volley_kind)(VOLLEY_INSTANCE + 1);
    add_copy(good, bad, &count, VOLLEY_TOO_MANY)->count = (size_t)VOLLEY_MAX_ROWS + 1;
    add_copy(good, bad, &count, VOLLEY_TOO_MANY)->count = SIZE_MAX;
    EACH_FIELD(which) {
        if (uses(good->kind, which)) {
            const size_t stride = bad_strides[(which - fields) % 4];
            set_column(add_copy(good, bad, &count, VOLLEY_BAD_ARGUMENT), which, good->x.data,
                       stride);
        }
        if (uses(good->kind, which) && !is_optional(which)) {
            set_column(add_copy(good, bad, &count, VOLLEY_BAD_ARGUMENT), which, NULL, 0);
        }
    }
    return count;
}
