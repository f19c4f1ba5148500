/* Queries of an index, which may be a tracker's, and the mover. */
#include "call.h"

volley_status build_index(volley_index **index, const volley_batch *batch) {
    *index = volley_index_create(NULL);
    return *index != NULL ? volley_index_build(*index, batch, NULL) : VOLLEY_NO_MEMORY;
}

typedef struct borrowed_index {
    const volley_index *index;
    size_t count;
} borrowed_index;

/* Borrows the index, and takes the queries about its origin unless they are NULL. */
static bool start_queries(call *job, PyObject *capsule, PyObject *queries, borrowed_index *to) {
    const owner *const held = borrow(job, capsule, false);
    if (held == NULL) {
        return false;
    }
    *to = (borrowed_index){held->tracker != NULL ? held->tracker->index : held->index, held->count};
    return queries == NULL || take_side_at(job, queries, held->origin);
}

static PyObject *index_count(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const owner *const held = owner_of(capsule);
    return held != NULL ? PyLong_FromSize_t(held->count) : NULL;
}

static volley_status search(const void *index, const volley_shape *shape, volley_rows *hits) {
    return volley_index_overlap(index, shape, hits);
}

/* One area takes too little time to release the GIL for. */
static PyObject *index_overlap(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *query;
    borrowed_index of;
    volley_shape shape;
    call job;
    start_call(&job);
    if (PyArg_UnpackTuple(args, "overlap", 2, 2, &capsule, &query) &&
        start_queries(&job, capsule, query, &of) && take_shape(&job, 0, &shape)) {
        find_rows(&job, search, of.index, &shape, of.count);
    }
    return end_call(&job);
}

/* A query of an index takes about as long as a scan of this many rows. */
enum { QUERY_WORK = 32 };

static PyObject *index_overlap_many(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *queries;
    unsigned options;
    borrowed_index of;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOI", &capsule, &queries, &options) &&
        start_queries(&job, capsule, queries, &of)) {
        release_gil(&job, job.a->count * QUERY_WORK);
        job.status = volley_index_overlap_many(of.index, job.a, 0, options, &job.pairs);
    }
    return end_with_pairs(&job);
}

/* The other side is a batch, since an index of its own would have another origin. */
static PyObject *index_pairs(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *other;
    borrowed_index of;
    call job;
    start_call(&job);
    job.sorts = true;
    if (PyArg_ParseTuple(args, "OO", &capsule, &other) &&
        start_queries(&job, capsule, other != Py_None ? other : NULL, &of)) {
        release_gil(&job, of.count + (job.a != NULL ? job.a->count : 0));
        volley_index *second = NULL;
        job.status = job.a != NULL ? build_index(&second, job.a) : VOLLEY_OK;
        if (job.status == VOLLEY_OK) {
            job.status = volley_index_pairs(of.index, second, &job.pairs);
        }
        volley_index_destroy(second);
    }
    return end_with_pairs(&job);
}

static PyObject *index_order(PyObject *Py_UNUSED(module), PyObject *capsule) {
    borrowed_index of;
    call job;
    start_call(&job);
    if (start_queries(&job, capsule, NULL, &of)) {
        volley_rows order = {make_output(&job, of.count, sizeof *order.items), of.count, 0};
        if (order.items != NULL) {
            release_gil(&job, of.count);
            job.status = volley_index_order(of.index, &order);
        }
    }
    return end_call(&job);
}

/* Room for k answers to each query. The GIL is released if it is there. */
static void *start_answers(call *job, Py_ssize_t k, size_t size) {
    const size_t count = job->a->count;
    if (k < 1 || (count > 0 && (size_t)k > SIZE_MAX / QUERY_WORK / count)) {
        return PyErr_Format(PyExc_ValueError, "k cannot be %zd", k);
    }
    void *const out = make_output(job, count * (size_t)k, size);
    release_gil(job, out != NULL ? count * (size_t)k * QUERY_WORK : 0);
    return out;
}

static PyObject *index_cast(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *queries;
    unsigned options;
    Py_ssize_t k;
    borrowed_index of;
    volley_impact *out;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOIn", &capsule, &queries, &options, &k) &&
        start_queries(&job, capsule, queries, &of) &&
        (out = start_answers(&job, k, sizeof *out)) != NULL) {
        job.status = volley_index_cast_many(of.index, job.a, 0, options, (size_t)k, out);
    }
    return end_with_origin(&job);
}

static PyObject *index_nearest(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *queries;
    unsigned options;
    Py_ssize_t k;
    float max_distance;
    borrowed_index of;
    volley_neighbor *out;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOInf", &capsule, &queries, &options, &k, &max_distance) &&
        start_queries(&job, capsule, queries, &of) &&
        (out = start_answers(&job, k, sizeof *out)) != NULL) {
        job.status =
            volley_index_nearest_many(of.index, job.a, 0, options, (size_t)k, max_distance, out);
    }
    return end_with_origin(&job);
}

static PyObject *index_move(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *movers;
    unsigned options, one_way;
    volley_mover how;
    borrowed_index of;
    volley_moved *out;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OOI(ff)ffffI", &capsule, &movers, &options, &how.up_x, &how.up_y,
                         &how.max_slope, &how.step, &how.snap, &how.bounce, &one_way) &&
        start_queries(&job, capsule, movers, &of) &&
        (out = start_answers(&job, 1, sizeof *out)) != NULL) {
        how.one_way = one_way;
        job.status = volley_index_move(of.index, job.a, 0, options, &how, out);
    }
    return end_with_origin(&job);
}

PyMethodDef index_functions[] = {
    {"index_count", index_count, METH_O, NULL},
    {"index_overlap", index_overlap, METH_VARARGS, NULL},
    {"index_overlap_many", index_overlap_many, METH_VARARGS, NULL},
    {"index_pairs", index_pairs, METH_VARARGS, NULL},
    {"index_order", index_order, METH_O, NULL},
    {"index_cast", index_cast, METH_VARARGS, NULL},
    {"index_nearest", index_nearest, METH_VARARGS, NULL},
    {"index_move", index_move, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
