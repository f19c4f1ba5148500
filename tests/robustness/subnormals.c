/* No backend flushes subnormal numbers on its own, as NEON on 32-bit ARM would. */
#undef NDEBUG
#include "each.h"

#include <assert.h>

int main(void) {
    const volley_shape origin = volley_aabb(0, 0, 0, 0);
    const volley_shape beside = volley_aabb(0x1p-140F, 0, 0, 0);
    const volley_batch batch = volley_one(&beside);
    EACH_BACKEND {
        uint64_t bits = 1;
        assert(volley_overlap_bits(&origin, &batch, &bits) == VOLLEY_OK && bits == 0);
    }
    return 0;
}
