/* volley: batched 2D collision tests, with the same results on every machine. MIT licence.
 *
 * Describe your colliders as a batch of columns, then ask about them:
 *
 *     volley_shape player = volley_circle(240, 500, 3);
 *     volley_batch bullets = volley_circles(count, x, y, radius);
 *     volley_rows hits = {buffer, capacity, 0};
 *     volley_status status = volley_overlap(&player, &bullets, &hits);
 *
 * These hold for every call, unless its comment says otherwise:
 *
 * Hits      Touching is a hit. Margins add, and round the corners. Motion on either side makes a
 *           test swept: a hit at any time in 0..1 counts. A pair must also pass the filter.
 * Bad rows  A row that means no shape, as with NaN or a negative radius, hits nothing and disturbs
 *           no other row. volley_check finds it.
 * Statuses  A bad argument gets a status before any result is written.
 * Buffers   Any count and any 4-byte alignment serve, with no padding; structs need their natural
 *           alignment. A buffer of no items may be NULL. Outputs must not overlap inputs.
 * Lifetime  Pointers are borrowed until the call returns.
 * Threads   Any number of threads may call at once and share what is const, each with outputs of
 *           its own. Queries allocate nothing, start no threads and keep no state.
 *
 * Include this file alone. Each header below is the reference for its subject. */
#ifndef VOLLEY_H
#define VOLLEY_H

/* ---- Describe ---- */

/* One collider: volley_circle, _aabb, _obb, _capsule, _ellipse, _taper or _ray. Its fields add
 * motion, a margin and a filter. volley_degrees makes a rotation. */
#include "volley/shapes.h"
/* Many, in your own arrays or structs: volley_circles, volley_aabbs, volley_shapes and so on. */
#include "volley/batches.h"
/* Or in arrays that volley owns, for rows that come and go: volley_store_add, volley_store_cull. */
#include "volley/store.h"
/* Polygons, whole levels of any outline, and the fastest way to mix kinds: add each geometry to an
 * atlas once, and place it with volley_instances. */
#include "volley/atlas.h"
/* Its bounds, its mass, and an outline to draw: volley_bounds, volley_masses and volley_outline. */
#include "volley/measure.h"

/* ---- Ask ---- */

/* Which rows hit? volley_overlap for one shape, volley_overlap_pairs for a batch. */
#include "volley/overlap.h"
/* How deep, which way and where? volley_separations and volley_manifolds. */
#include "volley/contacts.h"
/* What is hit first, and what is closest? volley_cast, volley_impacts and volley_nearest. */
#include "volley/casts.h"
/* Hits go in lists of yours, volley_rows and volley_pairs. volley_pairs_grow makes room. */
#include "volley/outputs.h"

/* ---- Ask a lot ---- */

/* The same answers from a tree: volley_index_build, then volley_index_pairs for all pairs, or the
 * _many calls for thousands of areas, rays and nearest rows. */
#include "volley/index.h"
/* Particles and flocks: volley_crowd_update gives pairs or neighbour lists, in a world that may
 * wrap. */
#include "volley/crowd.h"
/* Characters, agents and bouncing shots: volley_index_move takes them through a level. */
#include "volley/mover.h"
/* A physics step: volley_tracker_update gives pairs, manifolds, and what began and ended. */
#include "volley/tracker.h"

/* ---- The rest ---- */

/* Statuses, the version, and your own allocator and threads. */
#include "volley/base.h"
/* Which instructions are in use. */
#include "volley/backends.h"

#endif
