/* What `volley-conformance --record` printed. They may change only with a new release. */
#ifndef GOLDEN_HASH_H
#define GOLDEN_HASH_H

#define GOLDEN_HASH 0x7b4288efe3bbd9e3U
#define GOLDEN_HASH_OF_OTHER_SHAPES 0x156b8843f8eeb552U

#endif
