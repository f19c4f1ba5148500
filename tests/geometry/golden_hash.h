/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0xda7d0ae0991219efU
#define GOLDEN_HASH_OF_OTHER_SHAPES 0xfe18398c32837b7bU

#endif
