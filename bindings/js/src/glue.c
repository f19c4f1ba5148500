/* JavaScript cannot take the address of a C function, so the list that grows is made here. */
#include <volley.h>

volley_pairs *growing_pairs(void);

volley_pairs *growing_pairs(void) {
    static volley_pairs pairs = {.make_room = volley_pairs_grow};
    return &pairs;
}
