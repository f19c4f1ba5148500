/* The calls that need only batches: scans, contacts, casts and measures. */
#include "call.h"

/* With more rows than this on both sides, two indexes cost less than trying every pair. */
enum { MOST_TRIED_IN_FULL = 256 };

static PyObject *count(PyObject *Py_UNUSED(module), PyObject *batch) {
    rows side;
    const bool is_open = open_rows(&side, batch);
    close_rows(&side);
    return is_open ? PyLong_FromSize_t(side.count) : NULL;
}

static volley_status scan(const void *batch, const volley_shape *shape, volley_rows *hits) {
    return volley_overlap(shape, batch, hits);
}

static PyObject *overlap(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *batch, *query;
    volley_shape shape;
    call job;
    start_call(&job);
    if (PyArg_UnpackTuple(args, "overlap", 2, 2, &batch, &query) &&
        take_sides(&job, batch, query) && take_shape(&job, 1, &shape)) {
        release_gil(&job, job.a->count);
        find_rows(&job, scan, job.a, &shape, job.a->count);
    }
    return end_call(&job);
}

static bool have_equal_counts(const call *job) {
    const size_t other = job->b != NULL ? job->b->count : 0;
    if (job->b == NULL || job->a->count != other) {
        PyErr_Format(PyExc_ValueError, "other has %zu rows, but this has %zu", other,
                     job->a->count);
        return false;
    }
    return true;
}

static PyObject *rowwise(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *a, *b;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OO", &a, &b) && take_sides(&job, a, b) && have_equal_counts(&job)) {
        uint64_t *const bits = make_output(&job, VOLLEY_WORDS(job.a->count), sizeof *bits);
        if (bits != NULL) {
            release_gil(&job, job.a->count);
            job.status = volley_overlap_rowwise(job.a, job.b, bits);
        }
    }
    return end_call(&job);
}

static volley_status indexed_pairs(const volley_batch *a, const volley_batch *b,
                                   volley_pairs *hits) {
    volley_index *first = NULL, *second = NULL;
    volley_status status = build_index(&first, a);
    status = status == VOLLEY_OK && b != NULL ? build_index(&second, b) : status;
    status = status == VOLLEY_OK ? volley_index_pairs(first, second, hits) : status;
    volley_sort_pairs(hits->items, hits->count);
    volley_index_destroy(first);
    volley_index_destroy(second);
    return status;
}

static PyObject *pairs(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *a, *b;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OO", &a, &b) && open_sides(&job, a, b)) {
        const size_t first = job.sides[0].count, second = job.sides[job.side_count - 1].count;
        job.sorts = first > MOST_TRIED_IN_FULL && second > MOST_TRIED_IN_FULL;
        if (make_sides(&job)) {
            release_gil(&job, first + second);
            job.status =
                (job.sorts ? indexed_pairs : volley_overlap_pairs)(job.a, job.b, &job.pairs);
        }
    }
    return end_with_pairs(&job);
}

static bool are_listed_rows(const call *job, const volley_pair *listed, size_t count) {
    const size_t a = job->a->count, b = job->b != NULL ? job->b->count : a;
    for (size_t i = 0; i < count; i++) {
        if (listed[i].a >= a || listed[i].b >= b) {
            PyErr_Format(PyExc_IndexError, "pairs[%zu] is (%u, %u), but there are %zu and %zu rows",
                         i, listed[i].a, listed[i].b, a, b);
            return false;
        }
    }
    return true;
}

typedef enum listed_job { SEPARATIONS, MANIFOLDS, IMPACTS } listed_job;

/* The pairs come as bytes, which no other thread can change once they are checked. */
static PyObject *for_listed(PyObject *args, listed_job which, size_t size) {
    PyObject *a, *b;
    const char *bytes;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "OOy#", &a, &b, &bytes, &length)) {
        return NULL;
    }
    const volley_pair *const listed = (const void *)bytes;
    const size_t count = (size_t)length / sizeof *listed;
    call job;
    start_call(&job);
    void *const out = take_sides(&job, a, b) && are_listed_rows(&job, listed, count)
                          ? make_output(&job, count, size)
                          : NULL;
    if (out != NULL) {
        release_gil(&job, count);
        job.status = which == SEPARATIONS ? volley_separations(job.a, job.b, listed, count, out)
                     : which == MANIFOLDS ? volley_manifolds(job.a, job.b, listed, count, out)
                                          : volley_impacts(job.a, job.b, listed, count, out);
    }
    return end_with_origin(&job);
}

static PyObject *separations(PyObject *Py_UNUSED(module), PyObject *args) {
    return for_listed(args, SEPARATIONS, sizeof(volley_separation));
}

static PyObject *manifolds(PyObject *Py_UNUSED(module), PyObject *args) {
    return for_listed(args, MANIFOLDS, sizeof(volley_manifold));
}

static PyObject *impacts(PyObject *Py_UNUSED(module), PyObject *args) {
    return for_listed(args, IMPACTS, sizeof(volley_impact));
}

/* Room for the one answer of a shape against a batch. The GIL is released if it is there. */
static void *start_search(call *job, PyObject *batch, PyObject *query, volley_shape *shape,
                          size_t size) {
    void *const out = take_sides(job, batch, query) && take_shape(job, 1, shape)
                          ? make_output(job, 1, size)
                          : NULL;
    release_gil(job, out != NULL ? job->a->count : 0);
    return out;
}

static PyObject *cast(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *batch, *query;
    unsigned options;
    volley_shape shape;
    volley_impact *out;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOI", &batch, &query, &options) &&
        (out = start_search(&job, batch, query, &shape, sizeof *out)) != NULL) {
        job.status = volley_cast(&shape, job.a, options, out);
    }
    return end_with_origin(&job);
}

static PyObject *nearest(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *batch, *query;
    float max_distance;
    volley_shape shape;
    volley_neighbor *out;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOf", &batch, &query, &max_distance) &&
        (out = start_search(&job, batch, query, &shape, sizeof *out)) != NULL) {
        job.status = volley_nearest(&shape, job.a, max_distance, out);
    }
    return end_with_origin(&job);
}

static PyObject *measure(PyObject *batch, bool is_mass) {
    call job;
    start_call(&job);
    const size_t size = is_mass ? sizeof(volley_mass) : sizeof(volley_box);
    void *const out =
        take_sides(&job, batch, Py_None) ? make_output(&job, job.a->count, size) : NULL;
    if (out != NULL) {
        release_gil(&job, job.a->count);
        job.status = is_mass ? volley_masses(job.a, out) : volley_bounds(job.a, out);
    }
    return end_with_origin(&job);
}

static PyObject *bounds(PyObject *Py_UNUSED(module), PyObject *batch) {
    return measure(batch, false);
}

static PyObject *masses(PyObject *Py_UNUSED(module), PyObject *batch) {
    return measure(batch, true);
}

static PyObject *outline(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *query;
    float tolerance;
    volley_shape shape;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "Of", &query, &tolerance) && take_sides(&job, query, Py_None) &&
        take_shape(&job, 0, &shape)) {
        const size_t corners = volley_outline(&shape, tolerance, NULL, 0);
        float *const points = make_output(&job, corners, 2 * sizeof *points);
        if (points != NULL) {
            volley_outline(&shape, tolerance, points, corners);
        }
    }
    return end_with_origin(&job);
}

/* All the cosines, then all the sines. */
static PyObject *rotations(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *bytes;
    Py_ssize_t length;
    int in_degrees;
    if (!PyArg_ParseTuple(args, "y#p", &bytes, &length, &in_degrees)) {
        return NULL;
    }
    const size_t angles = (size_t)length / sizeof(float);
    call job;
    start_call(&job);
    float *const out = make_output(&job, angles, 2 * sizeof *out);
    if (out != NULL) {
        release_gil(&job, angles);
        job.status = (in_degrees ? volley_degrees_many : volley_radians_many)(
            angles, (const void *)bytes, out, out + angles);
    }
    return end_call(&job);
}

PyMethodDef scan_functions[] = {
    {"count", count, METH_O, NULL},
    {"overlap", overlap, METH_VARARGS, NULL},
    {"rowwise", rowwise, METH_VARARGS, NULL},
    {"pairs", pairs, METH_VARARGS, NULL},
    {"separations", separations, METH_VARARGS, NULL},
    {"manifolds", manifolds, METH_VARARGS, NULL},
    {"impacts", impacts, METH_VARARGS, NULL},
    {"cast", cast, METH_VARARGS, NULL},
    {"nearest", nearest, METH_VARARGS, NULL},
    {"bounds", bounds, METH_O, NULL},
    {"masses", masses, METH_O, NULL},
    {"outline", outline, METH_VARARGS, NULL},
    {"rotations", rotations, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
