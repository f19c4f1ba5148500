/* Lists the peers that were found when the build was configured. */
#include "peers.h"

#include <string.h>

peer peer_at(size_t index) {
    const peer peers[] = {
#ifdef BENCH_HAS_BOX2D3
        /* Before Box2D, with which its name starts. */
        {BOX2D3, box2d3_title()},
#endif
#ifdef BENCH_HAS_BOX2D
        {BOX2D, "Box2D " BENCH_BOX2D_VERSION},
#endif
#ifdef BENCH_HAS_PICO_TREE
        {PICO_TREE, "pico_tree " BENCH_PICO_TREE_VERSION},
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

const char *title_of(arena *memory, const char *name) {
    for (size_t i = 0; peer_at(i).name != NULL; i++) {
        const size_t length = strlen(peer_at(i).name);
        if (strncmp(peer_at(i).name, name, length) == 0) {
            return arena_text(memory, "%s%s", peer_at(i).title, name + length);
        }
    }
    return name;
}
