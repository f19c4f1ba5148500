/* volley2d._core: its backends, and the constants and layouts that Python takes from the header. */
#include "call.h"
#include "pairs.h"

#include <stddef.h>

static PyObject *backend(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    return PyUnicode_FromString(volley_backend());
}

static PyObject *backends(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names != NULL && volley_backend_name(i) != NULL; i++) {
        PyObject *const name = PyUnicode_FromString(volley_backend_name(i));
        if (name == NULL || PyList_Append(names, name) != 0) {
            Py_CLEAR(names);
        }
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *use_backend(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s:use_backend", &name)) {
        return NULL;
    }
    return volley_use_backend(name) == VOLLEY_OK
               ? Py_NewRef(Py_None)
               : PyErr_Format(PyExc_ValueError, "no backend named '%s' runs on this CPU", name);
}

static PyMethodDef backend_functions[] = {
    {"backend", backend, METH_NOARGS, "The instructions in use. All give the same results."},
    {"backends", backends, METH_NOARGS, "The backends that this CPU runs, best first."},
    {"use_backend", use_backend, METH_VARARGS, "Switches the whole process to the one named."},
    {NULL, NULL, 0, NULL},
};

typedef struct named {
    const char *name;
    size_t value;
} named;

// clang-format off
#define CONSTANT(name) {#name, VOLLEY_##name}
static const named constants[] = {
    CONSTANT(CIRCLE), CONSTANT(AABB), CONSTANT(OBB), CONSTANT(CAPSULE), CONSTANT(ELLIPSE),
    CONSTANT(TAPER), CONSTANT(INSTANCE), CONSTANT(NO_ROW),
    CONSTANT(SKIP_RECEDING), CONSTANT(SKIP_INSIDE), CONSTANT(SKIP_OWN_ROW), CONSTANT(BARE_ROWS),
    CONSTANT(MERGE_RINGS), CONSTANT(PIECES_ONLY), CONSTANT(WITH_MANIFOLDS),
    CONSTANT(WITH_PAIRS), CONSTANT(WITH_SEPARATIONS), CONSTANT(WITH_NEIGHBORS),
    {"KIND_BITS", KIND_BITS}, {NULL, 0}};

/* A struct's size under its name, and a field's offset under both names. */
#define SIZE(type) {#type, sizeof(volley_##type)}
#define AT(type, field) {#type "." #field, offsetof(volley_##type, field)}
static const named layouts[] = {
    SIZE(separation), AT(separation, distance), AT(separation, normal_x),
    SIZE(contact), AT(contact, x), AT(contact, distance), AT(contact, feature),
    SIZE(manifold), AT(manifold, normal_x), AT(manifold, count), AT(manifold, points),
    SIZE(impact), AT(impact, row), AT(impact, time), AT(impact, x), AT(impact, normal_x),
    SIZE(neighbor), AT(neighbor, row), AT(neighbor, distance), AT(neighbor, x),
    AT(neighbor, normal_x),
    SIZE(moved), AT(moved, move_x), AT(moved, next_x), AT(moved, normal_x), AT(moved, floor),
    AT(moved, wall), AT(moved, ceiling), AT(moved, stuck),
    SIZE(mass), AT(mass, area), AT(mass, x), AT(mass, inertia),
    {NULL, 0}};
// clang-format on

static bool set_all(PyObject *dictionary, const named *each) {
    bool is_set = dictionary != NULL;
    for (; is_set && each->name != NULL; each++) {
        PyObject *const value = PyLong_FromSize_t(each->value);
        is_set = value != NULL && PyDict_SetItemString(dictionary, each->name, value) == 0;
        Py_XDECREF(value);
    }
    return is_set;
}

static bool fill(PyObject *module) {
    PyObject *const offsets = PyDict_New(), *const fields = name_fields();
    const bool is_filled = fields != NULL && make_pair_list_type() && set_all(offsets, layouts) &&
                           set_all(PyModule_GetDict(module), constants) &&
                           PyModule_AddObjectRef(module, "LAYOUTS", offsets) == 0 &&
                           PyModule_AddObjectRef(module, "FIELDS", fields) == 0 &&
                           PyModule_AddStringConstant(module, "VERSION", volley_version()) == 0 &&
                           PyModule_AddFunctions(module, scan_functions) == 0 &&
                           PyModule_AddFunctions(module, atlas_functions) == 0 &&
                           PyModule_AddFunctions(module, index_functions) == 0 &&
                           PyModule_AddFunctions(module, step_functions) == 0;
    Py_XDECREF(offsets);
    Py_XDECREF(fields);
    return is_filled;
}

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "volley2d._core",
                                     .m_size = -1, .m_methods = backend_functions};
    PyObject *const module = PyModule_Create(&definition);
    if (module != NULL && !fill(module)) {
        Py_DECREF(module);
        return NULL;
    }
    return module;
}
