/* Takes the fields of a Python object as columns, without copying its arrays. */
#include "rows.h"

#include <stdlib.h>
#include <string.h>

typedef struct field {
    const char *name;
    uint32_t first, width; /* its columns */
    bool may_be_none;
} field;

/* Only a shape has the first, x. */
static const field fields[] = {
    {"x", X, 1, false},
    {"y", Y, 1, false},
    {"end_x", END_X, 1, false},
    {"end_y", END_Y, 1, false},
    {"half_width", HALF_WIDTH, 1, false},
    {"half_height", HALF_HEIGHT, 1, false},
    {"points", X, 2, false},
    {"ends", END_X, 2, false},
    {"half_size", HALF_WIDTH, 2, false},
    {"radius", RADIUS, 1, false},
    {"end_radius", END_RADIUS, 1, false},
    {"rotation", COS, 2, false},
    {"geometry", GEOMETRY, 1, false},
    {"move", MOVE_X, 2, true},
    {"turn", TURN, 1, true},
    {"margin", MARGIN, 1, true},
    {"layer", LAYER, 1, true},
    {"mask", MASK, 1, true},
    {"group", GROUP, 1, true},
    {"handle", HANDLE, 1, true},
    {"_pivot", PIVOT_X, 2, true},
};
enum { FIELDS = sizeof fields / sizeof *fields };

static PyObject *field_names[FIELDS], *layout_name;

PyObject *name_fields(void) {
    layout_name = PyUnicode_InternFromString("_layout");
    PyObject *const names = layout_name != NULL ? PyList_New(0) : NULL;
    for (size_t i = 0; names != NULL && i < FIELDS; i++) {
        field_names[i] = PyUnicode_InternFromString(fields[i].name);
        if (field_names[i] == NULL || PyList_Append(names, field_names[i]) != 0) {
            Py_DECREF(names);
            return NULL;
        }
    }
    return names;
}

static item_type widest_type(const field *of) {
    if (of->first == HANDLE) {
        return UINT64;
    }
    return of->first >= GEOMETRY && of->first < HANDLE ? UINT32 : FLOAT64;
}

/* Python's own numbers, in the common cases. The rest go by way of NumPy. */
static bool take_number(column *to, PyObject *value, item_type type) {
    to->data = (const char *)&to->value;
    to->step = 0;
    to->type = type;
    if (type == FLOAT64 && PyFloat_CheckExact(value)) {
        to->value.real = PyFloat_AsDouble(value);
        return true;
    }
    if (type == UINT64 || !PyLong_CheckExact(value)) {
        return false;
    }
    int overflow = 0;
    const long long whole = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (type == FLOAT64) {
        to->value.real = (double)whole;
        return overflow == 0;
    }
    to->value.whole = (uint32_t)whole;
    return overflow == 0 && whole == to->value.whole;
}

static bool take_numbers(rows *self, const field *of, PyObject *value) {
    column *const to = &self->columns[of->first];
    if (of->width == 1) {
        return take_number(to, value, widest_type(of));
    }
    return PyTuple_CheckExact(value) && PyTuple_Size(value) == 2 &&
           take_number(&to[0], PyTuple_GetItem(value, 0), FLOAT64) &&
           take_number(&to[1], PyTuple_GetItem(value, 1), FLOAT64);
}

/* Whether a buffer has native items that the field can take, and of which type. */
static bool type_of_view(const Py_buffer *view, const field *of, item_type *type) {
    const char *const format = view->format;
    if (format == NULL || format[0] == '\0' || format[1] != '\0') {
        return false;
    }
    *type = widest_type(of);
    if (*type != FLOAT64) {
        return strchr("ILQ", *format) != NULL && view->itemsize == (*type == UINT32 ? 4 : 8);
    }
    *type = *format == 'f' ? FLOAT32 : FLOAT64;
    return *format == 'f' || *format == 'd';
}

static bool has_form(const Py_buffer *view, const field *of) {
    if (of->width == 1) {
        return view->ndim <= 1;
    }
    return (view->ndim == 1 || view->ndim == 2) && view->shape[view->ndim - 1] == 2;
}

/* Holds the value's buffer if its items and its form serve as they are. */
static const Py_buffer *hold_buffer(rows *self, const field *of, PyObject *value, item_type *type) {
    Py_buffer *const view = &self->views[self->view_count];
    if (!PyObject_CheckBuffer(value) || PyObject_GetBuffer(value, view, PyBUF_RECORDS_RO) != 0) {
        PyErr_Clear();
        return NULL;
    }
    if (!type_of_view(view, of, type) || !has_form(view, of) ||
        (view->ndim > 0 && view->strides == NULL)) {
        PyBuffer_Release(view);
        return NULL;
    }
    self->view_count++;
    return view;
}

/* _arrays.column converts the value, or says what is wrong with it. */
static const Py_buffer *hold_copy(rows *self, const field *of, PyObject *value, item_type *type) {
    static const char *const dtypes[] = {[FLOAT64] = "f8", [UINT32] = "u4", [UINT64] = "u8"};
    PyObject *const arrays = PyImport_ImportModule("volley2d._arrays");
    if (arrays == NULL) {
        return NULL;
    }
    PyObject *const copy = PyObject_CallMethod(arrays, "column", "sOsI", of->name, value,
                                               dtypes[widest_type(of)], of->width);
    Py_DECREF(arrays);
    if (copy == NULL) {
        return NULL;
    }
    const Py_buffer *const view = hold_buffer(self, of, copy, type);
    Py_DECREF(copy);
    if (view == NULL) {
        PyErr_Format(PyExc_TypeError, "%s cannot be read as a column", of->name);
    }
    return view;
}

static bool take_count(rows *self, const field *of, size_t count) {
    if (self->counted != NULL && count != self->count) {
        PyErr_Format(PyExc_ValueError, "%s has %zu rows, but %s has %zu", of->name, count,
                     self->counted, self->count);
        return false;
    }
    if (count > VOLLEY_MAX_ROWS) {
        PyErr_Format(PyExc_ValueError, "%s has more than %u rows", of->name, VOLLEY_MAX_ROWS);
        return false;
    }
    self->counted = self->counted != NULL ? self->counted : of->name;
    self->count = count;
    return true;
}

static bool take_array(rows *self, const field *of, PyObject *value, bool is_shape) {
    item_type type = FLOAT64;
    const Py_buffer *view = hold_buffer(self, of, value, &type);
    view = view != NULL ? view : hold_copy(self, of, value, &type);
    if (view == NULL) {
        return false;
    }
    const bool has_rows = view->ndim == (int)of->width;
    if (has_rows && is_shape) {
        PyErr_Format(PyExc_TypeError, "%s of a single shape cannot have rows: use a batch",
                     of->name);
        return false;
    }
    for (uint32_t i = 0; i < of->width; i++) {
        column *const to = &self->columns[of->first + i];
        to->data = (const char *)view->buf + (i > 0 ? view->strides[view->ndim - 1] : 0);
        to->step = has_rows ? view->strides[0] : 0;
        to->type = type;
    }
    return !has_rows || take_count(self, of, (size_t)view->shape[0]);
}

static bool take_field(rows *self, size_t number, bool is_shape) {
    const field *const of = &fields[number];
    PyObject *const value = PyObject_GetAttr(self->object, field_names[number]);
    if (value == NULL) {
        return false;
    }
    bool taken = true;
    if (value != Py_None || !of->may_be_none) {
        taken = take_numbers(self, of, value) || take_array(self, of, value, is_shape);
        self->given |= ((1U << of->width) - 1) << of->first;
    }
    Py_DECREF(value);
    return taken;
}

bool open_rows(rows *self, PyObject *object) {
    self->object = object;
    self->count = 1;
    self->counted = NULL;
    self->given = 0;
    self->view_count = self->copy_count = 0;
    self->atlas = NULL;

    PyObject *const attribute = PyObject_GetAttr((PyObject *)Py_TYPE(object), layout_name);
    if (attribute == NULL) {
        PyErr_Format(PyExc_TypeError, "expected a shape or a batch, not %R", Py_TYPE(object));
        return false;
    }
    const unsigned long layout = PyLong_AsUnsignedLongMask(attribute);
    Py_DECREF(attribute);
    self->kind = (volley_kind)(layout % (1U << KIND_BITS));
    if (self->kind == VOLLEY_INSTANCE &&
        (self->atlas = PyObject_GetAttrString(object, "_atlas")) == NULL) {
        return false;
    }
    const unsigned long wanted = layout >> KIND_BITS;
    for (size_t number = 0; number < FIELDS; number++) {
        if ((wanted >> number & 1) != 0 && !take_field(self, number, wanted & 1)) {
            return false;
        }
    }
    return true;
}

void close_rows(rows *self) {
    for (size_t i = 0; i < self->view_count; i++) {
        PyBuffer_Release(&self->views[i]);
    }
    for (size_t i = 0; i < self->copy_count; i++) {
        free(self->copies[i]);
    }
    Py_XDECREF(self->atlas);
}
