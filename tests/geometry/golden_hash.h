/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0x234fae79fce43ca1U
#define GOLDEN_HASH_OF_OTHER_SHAPES 0xad72f238d8d2095eU
#define GOLDEN_HASH_OF_A_LEVEL 0xb6cddfcbe72bc3c3U

#endif
