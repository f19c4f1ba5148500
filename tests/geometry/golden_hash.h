/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0x1490275b2834802bU
#define GOLDEN_HASH_OF_OTHER_SHAPES 0x4c6e85c9544ecd75U

#endif
