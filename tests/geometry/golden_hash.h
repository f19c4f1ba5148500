/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0x26886ff585048324U
#define GOLDEN_HASH_OF_OTHER_SHAPES 0x83122397cb8fd66dU
#define GOLDEN_HASH_OF_A_LEVEL 0xb6cddfcbe72bc3c3U

#endif
