/* A list of pairs that Python has taken over. NumPy reads it as a buffer, which spares a copy. */
#include "pairs.h"

typedef struct pair_list {
    PyObject head;
    volley_pairs pairs;
} pair_list;

static PyObject *pair_list_type;

static int lend(PyObject *self, Py_buffer *view, int flags) {
    const volley_pairs *const pairs = &((pair_list *)self)->pairs;
    const Py_ssize_t bytes = (Py_ssize_t)(pairs->count * sizeof *pairs->items);
    return PyBuffer_FillInfo(view, self, pairs->items, bytes, 0, flags);
}

static void destroy(PyObject *self) {
    PyObject *const type = (PyObject *)Py_TYPE(self);
    volley_pairs_release(&((pair_list *)self)->pairs);
    PyObject_Free(self);
    Py_DECREF(type);
}

/* Python's slots hold functions as object pointers, to which ISO C has no direct cast. */
#define SLOT(number, function) ((PyType_Slot){number, (void *)(uintptr_t)(function)})

bool make_pair_list_type(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    PyType_Slot slots[] = {SLOT(Py_bf_getbuffer, lend), SLOT(Py_tp_dealloc, destroy), {0, NULL}};
    PyType_Spec spec = {"volley2d._core.PairList", sizeof(pair_list), 0,
                        Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
    pair_list_type = PyType_FromSpec(&spec);
    return pair_list_type != NULL;
}

PyObject *take_pairs(volley_pairs *pairs) {
    pair_list *const list = PyObject_New(pair_list, (PyTypeObject *)pair_list_type);
    if (list != NULL) {
        list->pairs = *pairs;
        *pairs = (volley_pairs){0};
    }
    return (PyObject *)list;
}
