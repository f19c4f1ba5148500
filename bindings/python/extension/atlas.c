/* The atlas. Points come as the bytes of float32 pairs, and geometries go as those of uint32. */
#include "call.h"

enum { POINT_SIZE = 2 * sizeof(float) };

static PyObject *new_atlas(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    return own((owner){.atlas = volley_atlas_create(NULL)});
}

/* The atlas to change, if geometries is given room for count numbers. */
static volley_atlas *start_adding(call *job, PyObject *capsule, size_t count,
                                  uint32_t **geometries) {
    const owner *const held = borrow(job, capsule, true);
    *geometries = held != NULL ? make_output(job, count, sizeof **geometries) : NULL;
    return *geometries != NULL ? held->atlas : NULL;
}

static PyObject *add_shape(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *object;
    double pivot[2];
    volley_shape shape;
    volley_atlas *atlas;
    uint32_t *geometry;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OO(dd)", &capsule, &object, &pivot[0], &pivot[1]) &&
        take_side_at(&job, object, pivot) && take_shape(&job, 0, &shape) &&
        (atlas = start_adding(&job, capsule, 1, &geometry)) != NULL) {
        job.status = volley_atlas_add(atlas, &shape, geometry);
    }
    return end_call(&job);
}

static PyObject *add_polygon(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    const char *points;
    Py_ssize_t length;
    float radius;
    int is_hull;
    volley_atlas *atlas;
    uint32_t *geometry;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "Oy#fp", &capsule, &points, &length, &radius, &is_hull) &&
        (atlas = start_adding(&job, capsule, 1, &geometry)) != NULL) {
        const size_t count = (size_t)length / POINT_SIZE;
        release_gil(&job, count);
        job.status = (is_hull ? volley_atlas_add_hull : volley_atlas_add_polygon)(
            atlas, count, (const void *)points, radius, geometry);
        if (job.status == VOLLEY_BAD_GEOMETRY || job.status == VOLLEY_TOO_MANY) {
            job.message = "points must make a convex polygon of 1 to " Py_STRINGIFY(
                VOLLEY_MAX_CORNERS) " corners; add_solid takes any outline";
        }
    }
    return end_call(&job);
}

static PyObject *add_chain(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    const char *points;
    Py_ssize_t length;
    int closed;
    if (!PyArg_ParseTuple(args, "Oy#p", &capsule, &points, &length, &closed)) {
        return NULL;
    }
    const size_t count = (size_t)length / POINT_SIZE;
    uint32_t *edges;
    call job;
    start_call(&job);
    volley_atlas *const atlas = start_adding(&job, capsule, count - (count > 0 && !closed), &edges);
    if (atlas != NULL) {
        release_gil(&job, count);
        job.status = volley_atlas_add_chain(atlas, count, (const void *)points, closed, edges);
        job.message = job.status == VOLLEY_BAD_GEOMETRY ? "points must have two that differ" : NULL;
    }
    return end_call(&job);
}

/* counts has a size_t for each ring, and they add up to the points. */
static PyObject *add_solid(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    const char *counts, *points;
    Py_ssize_t counts_length, length;
    unsigned options;
    const owner *held;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "Oy#y#I", &capsule, &counts, &counts_length, &points, &length,
                         &options) &&
        (held = borrow(&job, capsule, true)) != NULL) {
        const uint32_t *parts = NULL;
        size_t count = 0;
        release_gil(&job, (size_t)length / POINT_SIZE);
        job.status = volley_atlas_add_solid(held->atlas, (size_t)counts_length / sizeof(size_t),
                                            (const void *)counts, (const void *)points, options,
                                            &parts, &count);
        job.message = job.status == VOLLEY_BAD_GEOMETRY ? "rings must enclose some area"
                      : job.status == VOLLEY_TOO_MANY   ? "rings have too many points and crossings"
                                                        : NULL;
        job.output = succeeded(&job) ? copy_of(parts, count, sizeof *parts) : NULL;
    }
    return end_call(&job);
}

static PyObject *add_transformed(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    unsigned geometry;
    float m[6];
    volley_atlas *atlas;
    uint32_t *transformed;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OI(ffffff)", &capsule, &geometry, &m[0], &m[1], &m[2], &m[3], &m[4],
                         &m[5]) &&
        (atlas = start_adding(&job, capsule, 1, &transformed)) != NULL) {
        job.status = volley_atlas_add_transformed(atlas, geometry, m, transformed);
        job.message = job.status == VOLLEY_BAD_GEOMETRY ? "matrix is flat" : NULL;
    }
    return end_call(&job);
}

static PyObject *remove_geometry(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    unsigned geometry;
    const owner *held;
    call job;
    start_call(&job);
    if (PyArg_ParseTuple(args, "OI", &capsule, &geometry) &&
        (held = borrow(&job, capsule, true)) != NULL &&
        volley_atlas_remove(held->atlas, geometry) != VOLLEY_OK) {
        PyErr_Format(PyExc_ValueError, "geometry %u is not in the atlas", geometry);
    }
    return end_call(&job);
}

PyMethodDef atlas_functions[] = {
    {"new_atlas", new_atlas, METH_NOARGS, NULL},
    {"add_shape", add_shape, METH_VARARGS, NULL},
    {"add_polygon", add_polygon, METH_VARARGS, NULL},
    {"add_chain", add_chain, METH_VARARGS, NULL},
    {"add_solid", add_solid, METH_VARARGS, NULL},
    {"add_transformed", add_transformed, METH_VARARGS, NULL},
    {"remove_geometry", remove_geometry, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
