/* Lists the faults of shapes and batches. */
#include "faults.h"

#include "each.h"

#include <math.h>

static fault with_value(const field *where, float value, volley_status status) {
    volley_shape shape;
    set_field_value(&shape, where, (double)value);
    return (fault){where, field_bits(&shape, where), status};
}

size_t list_faults(volley_kind kind, fault faults[MOST_FAULTS]) {
    const float just_too_large = 0x1.000002p30F;
    const float numbers[] = {NAN, -NAN, INFINITY, -INFINITY, just_too_large, -just_too_large};
    size_t count = 0;
    EACH_FIELD(where) {
        if (!uses(kind, where) || where->role == FILTER) {
            continue;
        }
        if (where->role == GEOMETRY) {
            faults[count++] = (fault){where, 0, VOLLEY_BAD_GEOMETRY};
            faults[count++] = (fault){where, SAMPLE_COUNT + 1, VOLLEY_BAD_GEOMETRY};
            faults[count++] = (fault){where, 0x80000001, VOLLEY_BAD_GEOMETRY};
            faults[count++] = (fault){where, UINT32_MAX, VOLLEY_BAD_GEOMETRY};
            continue;
        }
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            if (!is_direction(kind, where) || !isfinite(numbers[i])) {
                faults[count++] = with_value(where, numbers[i], VOLLEY_BAD_NUMBER);
            }
        }
        if (is_turn(where)) {
            faults[count++] = with_value(where, -64.00001F, VOLLEY_BAD_NUMBER);
        }
        if (is_radius(where)) {
            faults[count++] = with_value(where, -0x1p-126F, VOLLEY_BAD_SIZE);
            faults[count++] = with_value(where, -3, VOLLEY_BAD_SIZE);
        }
        if (where->role == ROTATION && kind == VOLLEY_INSTANCE) {
            faults[count++] = with_value(where, 1025, VOLLEY_BAD_ROTATION);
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
    if (good->kind == VOLLEY_INSTANCE) {
        add_copy(good, bad, &count, VOLLEY_BAD_ARGUMENT)->atlas = NULL;
    }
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
