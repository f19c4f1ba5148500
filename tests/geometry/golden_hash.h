/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0xe3fb7b1596893289U
#define GOLDEN_HASH_OF_OTHER_SHAPES 0x5fc5cdae0cf81d29U
#define GOLDEN_HASH_OF_A_LEVEL 0xb6cddfcbe72bc3c3U

#endif
