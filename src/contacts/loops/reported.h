/* A vector as users get it: zero where there is none, and never -0. */
#ifndef VOLLEY_CONTACTS_LOOPS_REPORTED_H
#define VOLLEY_CONTACTS_LOOPS_REPORTED_H

#include "base/vec2.h"

KERNEL vec2 reported(mask present, vec2 value) {
    return (vec2){only_if(present, add(value.x, zero())), only_if(present, add(value.y, zero()))};
}

#endif
