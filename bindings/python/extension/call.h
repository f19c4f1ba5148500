/* One call into the library: what it has borrowed, the GIL, and its output or its error.
 *
 * A function starts a call, takes its steps while they succeed, and always ends it. */
#ifndef VOLLEY2D_CALL_H
#define VOLLEY2D_CALL_H

#include "rows.h"

/* An index or a tracker, its atlas, and those of two batches. */
enum { MOST_BORROWED = 4 };

typedef struct call {
    rows sides[2];
    size_t side_count;
    const volley_batch *a, *b; /* b is NULL if there is only one */
    double origin[2];
    /* A sort reads each row more than once, and would write out of bounds if another thread changed
     * one in between. So it gets a copy of the columns. */
    bool sorts;
    PyObject *borrowed[MOST_BORROWED];
    size_t borrowed_count;
    owner *written;
    PyObject *output;
    volley_pairs pairs;
    PyThreadState *thread; /* while the GIL is released */
    volley_status status;
    const char *message; /* for that status, where the library's own would mislead */
} call;

void start_call(call *self);

/* Each of these returns false or NULL with an exception. */

/* Keeps other threads from changing it, or with writes from using it at all. */
owner *borrow(call *self, PyObject *capsule, bool writes);
/* Opens one or two shapes or batches, and chooses their origin. b may be None. */
bool open_sides(call *self, PyObject *a, PyObject *b);
/* Makes a and b of them, about the call's origin. */
bool make_sides(call *self);
static inline bool take_sides(call *self, PyObject *a, PyObject *b) {
    return open_sides(self, a, b) && make_sides(self);
}
/* The same for one of them, about an origin that is already fixed. */
bool take_side_at(call *self, PyObject *a, const double origin[2]);
/* Sets shape to a side's one row. */
bool take_shape(const call *self, size_t side, volley_shape *shape);
/* Makes the call's output, a bytearray of count items. */
void *make_output(call *self, size_t count, size_t size);

/* A bytearray with a copy of the items. */
PyObject *copy_of(const void *items, size_t count, size_t size);

/* Releases the GIL, unless the work, in rows, takes less time than getting it back may. */
void release_gil(call *self, size_t work);
/* Takes the GIL back. Returns whether all went well, and otherwise leaves an exception. */
bool succeeded(call *self);

/* These end the call, and return NULL unless it succeeded. The first returns its output. */
PyObject *end_call(call *self);
/* The output, the origin, and whether the last side was a single row with no array. */
PyObject *end_with_origin(call *self);
PyObject *end_with_pairs(call *self);

/* Sets the output to the rows that find lists, of which there are at most count. */
typedef volley_status (*row_finder)(const void *source, const volley_shape *shape,
                                    volley_rows *hits);
void find_rows(call *self, row_finder find, const void *source, const volley_shape *shape,
               size_t count);

/* A new index of the batch, which the caller destroys even after a failure. */
volley_status build_index(volley_index **index, const volley_batch *batch);

/* The module's functions, by subject. */
extern PyMethodDef scan_functions[], atlas_functions[], index_functions[], step_functions[];

#endif
