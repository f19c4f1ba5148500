/* The parts of one backend's table. Each file here is compiled once per backend, named by BACKEND.
 */
#ifndef VOLLEY_WIDE_TABLE_H
#define VOLLEY_WIDE_TABLE_H

#include "backend.h"

#define JOIN_NAME(backend_name, name) volley_##backend_name##_##name
#define EXPAND_NAME(backend_name, name) JOIN_NAME(backend_name, name)
#define OWN(name) EXPAND_NAME(BACKEND, name)

extern const overlap_loops OWN(overlap_loops);
extern const list_loops OWN(list_loops);
extern const contact_loops OWN(contact_loops);
extern const build_loops OWN(build_loops);
extern const node_loops OWN(node_loops);
extern const leaf_loops OWN(leaf_loops);
extern const rotation_loops OWN(rotation_loops);

extern split_loop *const OWN(splits)[FORMS];
extern glance_loop *const OWN(glances)[PLAIN_FORMS];
size_t OWN(sieve)(const sieve_job *job, const volley_batch *batch, size_t count, uint32_t first_row,
                  word_list *found);

/* Applies X(name, a, b, extras) to each form, in the order of form_of. Kind 0 is "as the data
 * says". */
#define EACH_FORM_OF(X, name, kind)                                                                \
    X(name##_circle, kind, VOLLEY_CIRCLE, false)                                                   \
    X(name##_aabb, kind, VOLLEY_AABB, false)                                                       \
    X(name##_obb, kind, VOLLEY_OBB, false)                                                         \
    X(name##_capsule, kind, VOLLEY_CAPSULE, false)
#define EACH_PLAIN_FORM(X)                                                                         \
    EACH_FORM_OF(X, circle, VOLLEY_CIRCLE)                                                         \
    EACH_FORM_OF(X, aabb, VOLLEY_AABB)                                                             \
    EACH_FORM_OF(X, obb, VOLLEY_OBB)                                                               \
    EACH_FORM_OF(X, capsule, VOLLEY_CAPSULE)
#define EACH_FORM(X)                                                                               \
    EACH_PLAIN_FORM(X)                                                                             \
    X(circles_with_extras, VOLLEY_CIRCLE, VOLLEY_CIRCLE, true)                                     \
    X(general, 0, 0, true)

#endif
