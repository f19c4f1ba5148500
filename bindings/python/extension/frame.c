/* Chooses an origin, and converts the columns that the library cannot read in place. */
#include "frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 9 };

static bool has(const rows *self, size_t number) { return (self->given >> number & 1) != 0; }

static const char *item_at(const column *from, size_t row) {
    return from->data + (ptrdiff_t)row * from->step;
}

static double real_at(const column *from, size_t row) {
    if (from->type == FLOAT32) {
        float item;
        memcpy(&item, item_at(from, row), sizeof item);
        return (double)item;
    }
    double item;
    memcpy(&item, item_at(from, row), sizeof item);
    return item;
}

/* Memory that lasts until the rows are closed. */
static void *room_for(rows *self, size_t count, size_t size) {
    void *const room = count <= SIZE_MAX / size ? malloc(count > 0 ? count * size : 1) : NULL;
    if (room == NULL) {
        return PyErr_NoMemory();
    }
    return self->copies[self->copy_count++] = room;
}

bool place_pivots(rows *self) {
    if (!has(self, PIVOT_X)) {
        return true;
    }
    double(*const placed)[2] = room_for(self, self->count, sizeof *placed);
    if (placed == NULL) {
        return false;
    }
    column *const from = self->columns;
    for (size_t row = 0; row < self->count; row++) {
        const double x = real_at(&from[PIVOT_X], row), y = real_at(&from[PIVOT_Y], row);
        const double cosine = real_at(&from[COS], row), sine = real_at(&from[SIN], row);
        if (has(self, TURN) && real_at(&from[TURN], row) != 0 && (x != 0 || y != 0)) {
            PyErr_Format(PyExc_ValueError,
                         "row %zu has a turn, but its geometry was moved nearer its origin to keep "
                         "its precision: add it as a float32 polygon or solid",
                         row);
            return false;
        }
        placed[row][0] = real_at(&from[X], row) + (cosine * x - sine * y);
        placed[row][1] = real_at(&from[Y], row) + (sine * x + cosine * y);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        from[X + axis] = (column){(const char *)&placed[0][axis], sizeof *placed, FLOAT64, {0}};
    }
    return true;
}

bool is_rounded(const rows *self) { return self->count == 0 || self->columns[X].type == FLOAT32; }

double find_middle(const rows *self, double middle[2]) {
    const uint64_t samples = self->count < SAMPLES ? self->count : SAMPLES;
    double spread = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        double sorted[SAMPLES] = {0};
        size_t count = 0;
        for (uint64_t i = 0; i < samples; i++) {
            const size_t row = (size_t)((2 * i + 1) * self->count / (2 * samples));
            const double value = real_at(&self->columns[X + axis], row);
            if (isfinite(value)) {
                size_t place = count++;
                for (; place > 0 && sorted[place - 1] > value; place--) {
                    sorted[place] = sorted[place - 1];
                }
                sorted[place] = value;
            }
        }
        middle[axis] = sorted[count / 2];
        spread = fmax(spread, sorted[3 * count / 4] - sorted[count / 4]);
    }
    return spread;
}

static void round_reals(const column *from, size_t count, double origin, float *to) {
    const column reals = *from;
    for (size_t row = 0; row < count; row++) {
        to[row] = (float)(real_at(&reals, row) - origin);
    }
}

/* Leaves the column in a form that the library can read. */
static bool convert(rows *self, size_t number, double origin, bool must_copy) {
    column *const from = &self->columns[number];
    const bool is_real = from->type == FLOAT32 || from->type == FLOAT64;
    if (is_real && from->step == 0 && self->count > 0) {
        from->value.rounded = (float)(real_at(from, 0) - origin);
        from->data = (const char *)&from->value;
        return true;
    }
    if (from->type == UINT32 && from->step == 0 && self->count > 0) {
        memmove(&from->value.whole, from->data, sizeof from->value.whole);
        from->data = (const char *)&from->value;
        return true;
    }
    const size_t size = from->type == UINT64 ? sizeof(uint64_t) : sizeof(uint32_t);
    if (from->type != FLOAT64 && origin == 0 && !must_copy && from->step >= 0 &&
        (((uintptr_t)from->data | (uintptr_t)from->step) & (size - 1)) == 0) {
        return true;
    }
    void *const copy = room_for(self, self->count, size);
    if (copy == NULL) {
        return false;
    }
    if (is_real) {
        round_reals(from, self->count, origin, copy);
    } else {
        for (size_t row = 0; row < self->count; row++) {
            memcpy((char *)copy + row * size, item_at(from, row), size);
        }
    }
    from->data = copy;
    from->step = (ptrdiff_t)size;
    return true;
}

static size_t stride_of(const column *from) {
    if (from->step == 0) {
        return VOLLEY_SHARED;
    }
    return from->step == sizeof(float) ? 0 : (size_t)from->step;
}

static bool check_rows(const rows *self) {
    uint32_t row = VOLLEY_NO_ROW;
    const volley_status status = volley_check(&self->batch, &row);
    PyObject *const name = status != VOLLEY_OK ? PyType_GetName(Py_TYPE(self->object)) : NULL;
    if (name != NULL) {
        const char *const why = volley_status_text(status);
        if (self->counted != NULL && row != VOLLEY_NO_ROW) {
            PyErr_Format(PyExc_ValueError, "row %u of the %U is invalid: %s", row, name, why);
        } else {
            PyErr_Format(PyExc_ValueError, "invalid %U: %s", name, why);
        }
        Py_DECREF(name);
    }
    return status == VOLLEY_OK;
}

#define SET_COLUMN(name, field)                                                                    \
    self->batch.field.data = has(self, name) ? (const void *)self->columns[name].data : NULL;      \
    self->batch.field.stride = has(self, name) ? stride_of(&self->columns[name]) : 0;

bool make_batch(rows *self, const double origin[2], bool copies_all) {
    for (size_t number = 0; number < BATCH_COLUMNS; number++) {
        /* The library checks a geometry's number before it uses it, so no thread may change one. */
        const bool must_copy = copies_all || number == GEOMETRY;
        const double shift = number <= END_Y ? origin[number % 2] : 0;
        if (has(self, number) && !convert(self, number, shift, must_copy)) {
            return false;
        }
    }
    self->batch.kind = self->kind;
    self->batch.count = self->count;
    self->batch.atlas = self->atlas != NULL ? owner_of(self->atlas)->atlas : NULL;
    self->batch.kinds = (volley_uints){NULL, 0};
    EACH_COLUMN(SET_COLUMN)
    return check_rows(self);
}
