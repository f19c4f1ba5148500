/* What Python holds of an atlas, an index, a tracker or a crowd: a capsule that frees it. */
#ifndef VOLLEY2D_OWNER_H
#define VOLLEY2D_OWNER_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <volley.h>

/* Exactly one of the first four is set. Only a thread that holds the GIL writes these fields. */
typedef struct owner {
    volley_atlas *atlas;
    volley_index *index;
    volley_tracker *tracker;
    volley_crowd *crowd;
    /* Of the batch that an index or a tracker was last given: */
    PyObject *borrowed_atlas; /* its atlas's capsule, or NULL */
    double origin[2];
    size_t count;
    /* Calls that are under way, since they run without the GIL. */
    size_t readers;
    bool has_writer;
} owner;

/* A capsule that owns what is set in made, or NULL with MemoryError if nothing is. */
PyObject *own(owner made);
/* NULL, with an exception, for any other object. */
owner *owner_of(PyObject *capsule);

#endif
