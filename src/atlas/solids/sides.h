/* A solid's sides in a BVH, by which its pieces find the way out. */
#ifndef VOLLEY_ATLAS_SOLIDS_SIDES_H
#define VOLLEY_ATLAS_SOLIDS_SIDES_H

#include "atlas/atlas.h"
#include "atlas/solids/work.h"

/* The solid is on its left. */
typedef struct solid_side {
    float start[2], end[2];
} solid_side;

/* One block. Node i has the children 2i and 2i + 1, and those from leaf_count on are leaves. */
typedef struct solid_sides {
    uint64_t size;
    size_t users, count, leaf_count;
    volley_box *nodes;
    solid_side *sides;
} solid_sides;

/* With one user. NULL after a failure. */
solid_sides *volley_make_sides(solid_work *work, const ring_list *outline);
/* The last user frees them. NULL is allowed. */
void volley_let_go_of_sides(solid_sides *all, const volley_allocator *allocator);

/* The nearest point of a solid's outline, and the unit direction that leads out there. */
typedef struct way_out {
    point2 point, normal;
    double distance;
    bool is_deep; /* further than rounding could have put it */
} way_out;

/* Whether a piece that is placed at origin with a rotation holds a point. Each piece of a solid
 * sees the same point in its frame, so there are no cracks between them. */
bool volley_piece_holds(const atlas_entry *piece, point2 origin, point2 rotation, point2 point);
/* For a point that it holds. */
way_out volley_way_out(const atlas_entry *piece, point2 origin, point2 rotation, point2 point);

#endif
