/* The trials that properties are run on. */
#ifndef GENERATORS_H
#define GENERATORS_H

#include "runner.h"
#include "shapes.h"

/* One row on each side. */
generator still_pair;   /* with no margins */
generator padded_pair;  /* still, with margins */
generator moving_pair;  /* valid and unfiltered, as the two above */
generator long_move;    /* the same, but the motion goes on far past the other */
generator any_pair;     /* any option, filters and invalid rows too */
generator whole_pair;   /* small whole numbers, aligned with the axes and touching */
generator resting_pair; /* two boxes, face to face */

/* Each row of b is placed by a row of a. */
generator short_scan;       /* up to 3 rows and up to 200 */
generator long_scan;        /* one row and up to 70,000, with hits sparse, dense or changing */
generator lopsided_scan;    /* up to 40 rows and up to 70,000 */
generator prefiltered_scan; /* one row and a few hundred, of which just few enough are near it */
generator framed_scan;      /* one large row and hundreds of small ones, half of them inside it */
generator culled_ellipses;  /* the same, with a screen and bullets */
generator row_by_row;       /* up to 200 rows on each side, as many on both */

/* Both sides are scattered over one field. */
generator few_of_a_kind;    /* up to 70 plain rows on each side */
generator crowd_of_circles; /* up to 40 rows and up to 900 */
generator small_crowd;      /* up to 1,200 rows */
generator covered_crowd;    /* up to 3 huge rows, over up to 1,800 */
generator large_crowd;      /* 5,000 to 70,000 rows in b */

/* What those are made by. The rows lie about spacing times their size apart. */
trial crowd_of(world place, size_t a_count, size_t b_count, double spacing, dice *random);

/* Crowds of hundreds, for which an index has ways of its own. */
generator drifting_crowd;      /* most rows share a move */
generator heaped_crowd;        /* most rows are copies */
generator crowd_of_rods;       /* long, slanted and parallel */
generator crowd_beside_giants; /* up to 12 huge rows, just outside it */

/* Still circles in b, of like sizes and at any density: in a square, a line, a lattice or clusters.
 */
generator swarm;       /* up to 1,000 rows */
generator large_swarm; /* 5,000 to 25,000 */

/* As short_scan, row_by_row and small_crowd, with kinds that change from row to row or in runs. */
generator mixed_scan; /* now and then of thousands of rows */
generator mixed_row_by_row;
generator mixed_framed_scan;
generator mixed_bullets; /* one still circle, and a few hundred still rows */
generator mixed_crowd;

/* As moving_pair and the three above, and some rows turn. */
generator turning_pair;
generator turning_scan;
generator turning_row_by_row;
generator turning_crowd;

generator no_rows; /* for a property that makes its own input from the detail */

#endif
