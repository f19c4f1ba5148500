/* The steps that all calls share. */
#include "call.h"

#include "frame.h"
#include "pairs.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_RELEASED_WORK = 512, FEW_ROWS = 1024 };

void start_call(call *self) {
    self->side_count = self->borrowed_count = 0;
    self->a = self->b = NULL;
    self->origin[0] = self->origin[1] = 0;
    self->sorts = false;
    self->written = NULL;
    self->output = NULL;
    self->pairs = (volley_pairs){.make_room = volley_pairs_grow};
    self->thread = NULL;
    self->status = VOLLEY_OK;
    self->message = NULL;
}

static owner *borrow_one(call *self, PyObject *capsule, bool writes) {
    owner *const held = owner_of(capsule);
    if (held == NULL) {
        return NULL;
    }
    if (held->has_writer || (writes && held->readers > 0)) {
        const char *const name = held->atlas   ? "atlas"
                                 : held->index ? "index"
                                 : held->crowd ? "crowd"
                                               : "tracker";
        PyErr_Format(PyExc_RuntimeError, "the %s cannot be changed and used by two calls at once",
                     name);
        return NULL;
    }
    held->readers++;
    held->has_writer = writes;
    self->written = writes ? held : self->written;
    self->borrowed[self->borrowed_count++] = Py_NewRef(capsule);
    return held;
}

owner *borrow(call *self, PyObject *capsule, bool writes) {
    owner *const held = borrow_one(self, capsule, writes);
    if (held != NULL && held->borrowed_atlas != NULL) {
        return borrow_one(self, held->borrowed_atlas, false) != NULL ? held : NULL;
    }
    return held;
}

static bool open_side(call *self, PyObject *object) {
    rows *const side = &self->sides[self->side_count++];
    return open_rows(side, object) &&
           (side->atlas == NULL || borrow_one(self, side->atlas, false) != NULL) &&
           place_pivots(side);
}

/* A single shape does not move the origin of float32 arrays, which would cost them a copy. */
bool open_sides(call *self, PyObject *a, PyObject *b) {
    if (!open_side(self, a) || (b != Py_None && !open_side(self, b))) {
        return false;
    }
    if (!is_rounded(&self->sides[0])) {
        find_middle(&self->sides[0], self->origin);
    } else if (b != Py_None && self->sides[1].counted != NULL && !is_rounded(&self->sides[1])) {
        find_middle(&self->sides[1], self->origin);
    }
    return true;
}

bool make_sides(call *self) {
    for (size_t i = 0; i < self->side_count; i++) {
        if (!make_batch(&self->sides[i], self->origin, self->sorts)) {
            return false;
        }
    }
    self->a = &self->sides[0].batch;
    self->b = self->side_count > 1 ? &self->sides[1].batch : NULL;
    return true;
}

bool take_side_at(call *self, PyObject *a, const double origin[2]) {
    memcpy(self->origin, origin, sizeof self->origin);
    return open_side(self, a) && make_sides(self);
}

bool take_shape(const call *self, size_t side, volley_shape *shape) {
    if (side >= self->side_count || self->sides[side].counted != NULL) {
        PyErr_Format(PyExc_TypeError, "expected a single shape, not %R",
                     Py_TYPE(side < self->side_count ? self->sides[side].object : Py_None));
        return false;
    }
    *shape = volley_row(&self->sides[side].batch, 0);
    return true;
}

PyObject *copy_of(const void *items, size_t count, size_t size) {
    if (count > (size_t)PY_SSIZE_T_MAX / size) {
        return PyErr_NoMemory();
    }
    return PyByteArray_FromStringAndSize(items, (Py_ssize_t)(count * size));
}

void *make_output(call *self, size_t count, size_t size) {
    self->output = copy_of(NULL, count, size);
    return self->output != NULL ? PyByteArray_AsString(self->output) : NULL;
}

void release_gil(call *self, size_t work) {
    if (work >= LEAST_RELEASED_WORK) {
        self->thread = PyEval_SaveThread();
    }
}

static void take_gil(call *self) {
    if (self->thread != NULL) {
        PyEval_RestoreThread(self->thread);
        self->thread = NULL;
    }
}

bool succeeded(call *self) {
    take_gil(self);
    /* The outputs grow, so one is full only if memory ran out. */
    if (self->status == VOLLEY_NO_MEMORY || self->status == VOLLEY_FULL) {
        PyErr_NoMemory();
    } else if (self->status != VOLLEY_OK) {
        PyErr_SetString(PyExc_ValueError,
                        self->message != NULL ? self->message : volley_status_text(self->status));
    }
    self->status = VOLLEY_OK;
    return PyErr_Occurred() == NULL;
}

PyObject *end_call(call *self) {
    const bool is_good = succeeded(self);
    volley_pairs_release(&self->pairs);
    if (self->written != NULL) {
        self->written->has_writer = false;
    }
    for (size_t i = 0; i < self->borrowed_count; i++) {
        owner_of(self->borrowed[i])->readers--;
        Py_DECREF(self->borrowed[i]);
    }
    for (size_t i = 0; i < self->side_count; i++) {
        close_rows(&self->sides[i]);
    }
    if (!is_good) {
        Py_XDECREF(self->output);
        return NULL;
    }
    return self->output != NULL ? self->output : Py_NewRef(Py_None);
}

PyObject *end_with_origin(call *self) {
    PyObject *const output = end_call(self);
    if (output == NULL) {
        return NULL;
    }
    const bool is_single = self->sides[self->side_count - 1].counted == NULL;
    return Py_BuildValue("N(dd)O", output, self->origin[0], self->origin[1],
                         is_single ? Py_True : Py_False);
}

PyObject *end_with_pairs(call *self) {
    if (succeeded(self)) {
        /* A short list is copied, since most of its room is spare. */
        self->output = self->pairs.count < FEW_ROWS
                           ? copy_of(self->pairs.items, self->pairs.count, sizeof(volley_pair))
                           : take_pairs(&self->pairs);
    }
    return end_call(self);
}

/* Most queries hit few rows, so only one that fills the stack's list gets room for them all. */
void find_rows(call *self, row_finder find, const void *source, const volley_shape *shape,
               size_t count) {
    uint32_t few[FEW_ROWS];
    volley_rows hits = {few, FEW_ROWS, 0};
    self->status = find(source, shape, &hits);
    if (self->status == VOLLEY_FULL) {
        hits = (volley_rows){malloc(count * sizeof *few), count, 0};
        self->status = hits.items != NULL ? find(source, shape, &hits) : VOLLEY_NO_MEMORY;
    }
    if (succeeded(self)) {
        self->output = copy_of(hits.items, hits.count, sizeof *few);
    }
    if (hits.items != few) {
        free(hits.items);
    }
}
