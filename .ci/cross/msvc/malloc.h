/* Stands in for Microsoft's header: what clang's intrinsics use of it. */
#include <stddef.h>

void *_aligned_malloc(size_t, size_t);
void _aligned_free(void *);
