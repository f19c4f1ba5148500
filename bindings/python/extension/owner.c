/* Capsules for the library's objects. */
#include "owner.h"

static const char capsule_name[] = "volley2d.owner";

static void destroy_contents(const owner *held) {
    volley_atlas_destroy(held->atlas);
    volley_index_destroy(held->index);
    volley_tracker_destroy(held->tracker);
    volley_crowd_destroy(held->crowd);
    Py_XDECREF(held->borrowed_atlas);
}

static void destroy_capsule(PyObject *capsule) {
    owner *const held = owner_of(capsule);
    destroy_contents(held);
    PyMem_Free(held);
}

PyObject *own(owner made) {
    if (made.atlas == NULL && made.index == NULL && made.tracker == NULL && made.crowd == NULL) {
        return PyErr_NoMemory();
    }
    owner *const held = PyMem_Malloc(sizeof *held);
    PyObject *const capsule =
        held != NULL ? PyCapsule_New(held, capsule_name, destroy_capsule) : PyErr_NoMemory();
    if (held == NULL || capsule == NULL) {
        destroy_contents(&made);
        PyMem_Free(held);
        return NULL;
    }
    *held = made;
    return capsule;
}

owner *owner_of(PyObject *capsule) { return PyCapsule_GetPointer(capsule, capsule_name); }
