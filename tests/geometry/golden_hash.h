/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0xa02cf021fe9727ccU
#define GOLDEN_HASH_OF_OTHER_SHAPES 0x116479d4d3ce9a8aU

#endif
