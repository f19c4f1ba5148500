/* What the two files of contact loops share. */
#ifndef VOLLEY_WIDE_CONTACTS_H
#define VOLLEY_WIDE_CONTACTS_H

#include "wide/table.h"
#include "wide/vec2.h"

contact_loop OWN(separations), OWN(manifolds);

/* A vector as users get it: zero where there is none, and never -0. */
KERNEL vec2 reported(mask present, vec2 value) {
    return (vec2){only_if(present, add(value.x, zero())), only_if(present, add(value.y, zero()))};
}

#endif
