/* Backends. All give the same results; the best is chosen for you. Names are static. */
#ifndef VOLLEY_BACKENDS_H
#define VOLLEY_BACKENDS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The one in use: "scalar", "sse", "avx2", "avx512" or "neon". */
VOLLEY_API const char *volley_backend(void);
/* Those that this CPU runs, best first; NULL past the end. */
VOLLEY_API const char *volley_backend_name(size_t index);
/* Switches the whole process, safely even while other threads query.
 * Statuses: VOLLEY_UNSUPPORTED, which changes nothing. */
VOLLEY_API volley_status volley_use_backend(const char *name);

#ifdef __cplusplus
}
#endif
#endif
