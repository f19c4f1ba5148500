/* Stands in for Microsoft's header: what volley and SIMDe use of it. */
#include <stddef.h>

void *malloc(size_t);
void *realloc(void *, size_t);
void free(void *);
