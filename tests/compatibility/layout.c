/* The numbers that compiled programs and foreign bindings rely on. Add to it and never edit it. */
#include <volley.h>

#define PINNED(fact) _Static_assert(fact, #fact)
#define AT(type, member, offset) PINNED(offsetof(type, member) == (size_t)(offset))
#define WORD sizeof(void *)

PINNED(VOLLEY_OK == 0);
PINNED(VOLLEY_FULL == 1);
PINNED(VOLLEY_BAD_ARGUMENT == 2);
PINNED(VOLLEY_BAD_NUMBER == 3);
PINNED(VOLLEY_BAD_SIZE == 4);
PINNED(VOLLEY_BAD_ROTATION == 5);
PINNED(VOLLEY_BAD_ROW == 6);
PINNED(VOLLEY_TOO_MANY == 7);
PINNED(VOLLEY_NO_MEMORY == 8);
PINNED(VOLLEY_UNSUPPORTED == 9);
PINNED(VOLLEY_CIRCLE == 1 && VOLLEY_AABB == 2 && VOLLEY_OBB == 3 && VOLLEY_CAPSULE == 4);
PINNED(VOLLEY_WITH_MOTION == 1 && VOLLEY_WITH_MARGIN == 2 && VOLLEY_WITH_FILTER == 4);
PINNED(VOLLEY_SKIP_RECEDING == 1);
PINNED(VOLLEY_MAX_ROWS == 2147483647 && VOLLEY_NO_ROW == 4294967295 && VOLLEY_SHARED + 1 == 0);
PINNED(sizeof(volley_status) == 4 && sizeof(volley_kind) == 4);

/* These come in arrays or inside other structs, so they cannot even grow. */
PINNED(sizeof(volley_rotation) == 8 && sizeof(volley_pair) == 8 && sizeof(volley_separation) == 12);
PINNED(sizeof(volley_contact) == 16 && sizeof(volley_manifold) == 44);
PINNED(sizeof(volley_impact) == 24 && sizeof(volley_neighbor) == 24);
PINNED(sizeof(volley_floats) == 2 * WORD && sizeof(volley_uints) == 2 * WORD);

AT(volley_rotation, cos, 0);
AT(volley_rotation, sin, 4);

AT(volley_shape, kind, 0);
AT(volley_shape, x, 4);
AT(volley_shape, y, 8);
AT(volley_shape, radius, 12);
AT(volley_shape, half_width, 16);
AT(volley_shape, half_height, 20);
AT(volley_shape, cos, 24);
AT(volley_shape, sin, 28);
AT(volley_shape, end_x, 32);
AT(volley_shape, end_y, 36);
AT(volley_shape, move_x, 40);
AT(volley_shape, move_y, 44);
AT(volley_shape, margin, 48);
AT(volley_shape, layer, 52);
AT(volley_shape, mask, 56);
AT(volley_shape, group, 60);

AT(volley_floats, data, 0);
AT(volley_floats, stride, WORD);
AT(volley_uints, data, 0);
AT(volley_uints, stride, WORD);

AT(volley_batch, kind, 0);
AT(volley_batch, count, WORD);
AT(volley_batch, x, 2 * WORD);
AT(volley_batch, y, 4 * WORD);
AT(volley_batch, radius, 6 * WORD);
AT(volley_batch, half_width, 8 * WORD);
AT(volley_batch, half_height, 10 * WORD);
AT(volley_batch, cos, 12 * WORD);
AT(volley_batch, sin, 14 * WORD);
AT(volley_batch, end_x, 16 * WORD);
AT(volley_batch, end_y, 18 * WORD);
AT(volley_batch, move_x, 20 * WORD);
AT(volley_batch, move_y, 22 * WORD);
AT(volley_batch, margin, 24 * WORD);
AT(volley_batch, layer, 26 * WORD);
AT(volley_batch, mask, 28 * WORD);
AT(volley_batch, group, 30 * WORD);

AT(volley_rows, items, 0);
AT(volley_rows, capacity, WORD);
AT(volley_rows, count, 2 * WORD);

AT(volley_pair, a, 0);
AT(volley_pair, b, 4);

AT(volley_pairs, items, 0);
AT(volley_pairs, capacity, WORD);
AT(volley_pairs, count, 2 * WORD);
AT(volley_pairs, make_room, 3 * WORD);
AT(volley_pairs, user, 4 * WORD);

AT(volley_separation, distance, 0);
AT(volley_separation, normal_x, 4);
AT(volley_separation, normal_y, 8);

AT(volley_contact, x, 0);
AT(volley_contact, y, 4);
AT(volley_contact, distance, 8);
AT(volley_contact, feature, 12);

AT(volley_manifold, normal_x, 0);
AT(volley_manifold, normal_y, 4);
AT(volley_manifold, count, 8);
AT(volley_manifold, points, 12);

AT(volley_impact, row, 0);
AT(volley_impact, time, 4);
AT(volley_impact, x, 8);
AT(volley_impact, y, 12);
AT(volley_impact, normal_x, 16);
AT(volley_impact, normal_y, 20);

AT(volley_neighbor, row, 0);
AT(volley_neighbor, distance, 4);
AT(volley_neighbor, x, 8);
AT(volley_neighbor, y, 12);
AT(volley_neighbor, normal_x, 16);
AT(volley_neighbor, normal_y, 20);

AT(volley_allocator, allocate, 0);
AT(volley_allocator, release, WORD);
AT(volley_allocator, user, 2 * WORD);

AT(volley_workers, run, 0);
AT(volley_workers, user, WORD);

AT(volley_store, kind, 0);
AT(volley_store, count, WORD);
AT(volley_store, capacity, 2 * WORD);
AT(volley_store, x, 3 * WORD);
AT(volley_store, y, 4 * WORD);
AT(volley_store, radius, 5 * WORD);
AT(volley_store, half_width, 6 * WORD);
AT(volley_store, half_height, 7 * WORD);
AT(volley_store, cos, 8 * WORD);
AT(volley_store, sin, 9 * WORD);
AT(volley_store, end_x, 10 * WORD);
AT(volley_store, end_y, 11 * WORD);
AT(volley_store, move_x, 12 * WORD);
AT(volley_store, move_y, 13 * WORD);
AT(volley_store, margin, 14 * WORD);
AT(volley_store, layer, 15 * WORD);
AT(volley_store, mask, 16 * WORD);
AT(volley_store, group, 17 * WORD);
AT(volley_store, id, 18 * WORD);

/* Since 0.2. */
PINNED(VOLLEY_BAD_GEOMETRY == 10 && VOLLEY_MAX_CORNERS == 64);
PINNED(VOLLEY_ELLIPSE == 5 && VOLLEY_TAPER == 6 && VOLLEY_INSTANCE == 7);

AT(volley_shape, end_radius, 64);
AT(volley_shape, geometry, 68);
AT(volley_shape, atlas, 72);

AT(volley_batch, end_radius, 32 * WORD);
AT(volley_batch, geometry, 34 * WORD);
AT(volley_batch, atlas, 36 * WORD);

AT(volley_store, end_radius, 19 * WORD);
AT(volley_store, geometry, 20 * WORD);
AT(volley_store, atlas, 21 * WORD);

PINNED(VOLLEY_WITH_MANIFOLDS == 256);
AT(volley_tracker, count, 0);
AT(volley_tracker, pairs, WORD);
AT(volley_tracker, previous, 2 * WORD);
AT(volley_tracker, manifolds, 3 * WORD);
AT(volley_tracker, ended_count, 4 * WORD);
AT(volley_tracker, ended, 5 * WORD);
AT(volley_tracker, index, 6 * WORD);
