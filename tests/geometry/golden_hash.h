/* What `volley-conformance --record` printed. It may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0x1490275b2834802bU

#endif
