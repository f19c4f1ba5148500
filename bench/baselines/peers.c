/* Lists the peers that were found when the build was configured. */
#include "peers.h"

#include <string.h>

peer peer_at(size_t index) {
    const peer peers[] = {
#ifdef BENCH_HAS_CHIPMUNK
        {CHIPMUNK, "Chipmunk " BENCH_CHIPMUNK_VERSION},
#endif
#ifdef BENCH_HAS_BOX2D
        {BOX2D, "Box2D " BENCH_BOX2D_VERSION},
#endif
#ifdef BENCH_HAS_BOX2D3
        {BOX2D3, box2d3_title()},
#endif
#ifdef BENCH_HAS_NANOFLANN
        {NANOFLANN, "nanoflann " BENCH_NANOFLANN_VERSION},
#endif
#ifdef BENCH_HAS_EMBREE
        {EMBREE, "Embree " BENCH_EMBREE_VERSION},
#endif
        {NULL, NULL},
    };
    return index < sizeof peers / sizeof *peers ? peers[index] : (peer){NULL, NULL};
}

const char *title_of(const char *name) {
    for (size_t i = 0; peer_at(i).name != NULL; i++) {
        if (strcmp(peer_at(i).name, name) == 0) {
            return peer_at(i).title;
        }
    }
    return name;
}
