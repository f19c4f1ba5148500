/* What takes a new batch at each step: an index, a tracker and a crowd. */
#include "call.h"
#include "frame.h"

#include <math.h>
#include <string.h>

static PyObject *new_index(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    return own((owner){.index = volley_index_create(NULL)});
}

static PyObject *new_tracker(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned with;
    return PyArg_ParseTuple(args, "I", &with)
               ? own((owner){.tracker = volley_tracker_create(with, NULL)})
               : NULL;
}

static PyObject *new_crowd(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned with;
    float period_x, period_y;
    return PyArg_ParseTuple(args, "I(ff)", &with, &period_x, &period_y)
               ? own((owner){.crowd = volley_crowd_create(with, period_x, period_y, NULL)})
               : NULL;
}

/* Records what the owner now has a copy of. A failure leaves it empty. */
static bool remember_batch(call *job, owner *held) {
    const bool is_good = succeeded(job);
    PyObject *const old_atlas = held->borrowed_atlas;
    held->borrowed_atlas = Py_XNewRef(job->sides[0].atlas);
    Py_XDECREF(old_atlas);
    memcpy(held->origin, job->origin, sizeof held->origin);
    held->count = is_good ? job->a->count : 0;
    return is_good;
}

static PyObject *index_build(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *batch;
    owner *held;
    call job;
    start_call(&job);
    job.sorts = true;
    if (PyArg_ParseTuple(args, "OO", &capsule, &batch) &&
        (held = borrow(&job, capsule, true)) != NULL && take_sides(&job, batch, Py_None)) {
        release_gil(&job, job.a->count);
        job.status = volley_index_build(held->index, job.a, NULL);
        remember_batch(&job, held);
    }
    return end_call(&job);
}

/* Another origin would round the resting rows anew, so the last one serves until the scene has
 * moved further than its own size. */
static bool take_tracked(call *job, PyObject *batch, const owner *held) {
    if (!open_sides(job, batch, Py_None)) {
        return false;
    }
    if (held->count > 0 && !is_rounded(&job->sides[0])) {
        double middle[2];
        const double spread = find_middle(&job->sides[0], middle);
        if (fmax(fabs(middle[0] - held->origin[0]), fabs(middle[1] - held->origin[1])) <= spread) {
            memcpy(job->origin, held->origin, sizeof job->origin);
        }
    }
    return make_sides(job);
}

/* None for a list that was not asked for, or is empty. */
static PyObject *list_of(const void *items, size_t count, size_t size) {
    return items != NULL ? copy_of(items, count, size) : Py_NewRef(Py_None);
}
#define LIST_OF(items, count) list_of(items, count, sizeof *(items))

static PyObject *tracker_update(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *batch;
    owner *held;
    call job;
    start_call(&job);
    job.sorts = true;
    if (PyArg_ParseTuple(args, "OO", &capsule, &batch) &&
        (held = borrow(&job, capsule, true)) != NULL && take_tracked(&job, batch, held)) {
        const volley_tracker *const step = held->tracker;
        release_gil(&job, job.a->count);
        job.status = volley_tracker_update(held->tracker, job.a, NULL);
        job.message = job.status == VOLLEY_BAD_ROW ? "handle is the same for two rows" : NULL;
        if (remember_batch(&job, held)) {
            job.output = Py_BuildValue(
                "NNNNN", LIST_OF(step->pairs, step->count), LIST_OF(step->previous, step->count),
                LIST_OF(step->manifolds, step->count), LIST_OF(step->ended, step->ended_count),
                LIST_OF(step->ended_handles, step->ended_count));
        }
    }
    return end_with_origin(&job);
}

static PyObject *crowd_update(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *batch;
    const owner *held;
    call job;
    start_call(&job);
    job.sorts = true;
    if (PyArg_ParseTuple(args, "OO", &capsule, &batch) &&
        (held = borrow(&job, capsule, true)) != NULL && take_sides(&job, batch, Py_None)) {
        const volley_crowd *const crowd = held->crowd;
        release_gil(&job, job.a->count);
        job.status = volley_crowd_update(held->crowd, job.a, NULL);
        job.message = job.status == VOLLEY_BAD_SIZE ? "a row is wider than half the period" : NULL;
        if (succeeded(&job)) {
            job.output = Py_BuildValue(
                "NNNNN", LIST_OF(crowd->pairs, crowd->count),
                LIST_OF(crowd->separations, crowd->count), LIST_OF(crowd->spans, job.a->count),
                LIST_OF(crowd->neighbors, 2 * crowd->count), LIST_OF(crowd->order, job.a->count));
        }
    }
    return end_call(&job);
}

PyMethodDef step_functions[] = {
    {"new_index", new_index, METH_NOARGS, NULL},
    {"new_tracker", new_tracker, METH_VARARGS, NULL},
    {"new_crowd", new_crowd, METH_VARARGS, NULL},
    {"index_build", index_build, METH_VARARGS, NULL},
    {"tracker_update", tracker_update, METH_VARARGS, NULL},
    {"crowd_update", crowd_update, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
