/* The library's strings: statuses and the version. */
#include "volley.h"

const char *volley_status_text(volley_status status) {
    switch (status) {
    case VOLLEY_OK:
        return "ok";
    case VOLLEY_FULL:
        return "the output is full and another hit exists";
    case VOLLEY_BAD_ARGUMENT:
        return "a pointer, kind, column, stride, count or option is missing or wrong, or a query's "
               "layer and mask are both 0";
    case VOLLEY_BAD_NUMBER:
        return "a number is NaN, infinite or above 2^30 in magnitude";
    case VOLLEY_BAD_SIZE:
        return "a radius, margin or distance is negative";
    case VOLLEY_BAD_ROTATION:
        return "a rotation's length scales an instance by less than 2^-10 or more than 2^10";
    case VOLLEY_BAD_ROW:
        return "a listed row is not in its batch";
    case VOLLEY_TOO_MANY:
        return "there are more than VOLLEY_MAX_ROWS rows or VOLLEY_MAX_CORNERS corners";
    case VOLLEY_NO_MEMORY:
        return "out of memory";
    case VOLLEY_UNSUPPORTED:
        return "no such backend runs on this CPU";
    case VOLLEY_BAD_GEOMETRY:
        return "a geometry is not in its atlas, or points make no convex polygon or no chain";
    }
    return "unknown status";
}

const char *volley_version(void) { return VOLLEY_VERSION_TEXT; }
