/* A geometry as an atlas keeps it, and as the loops read it. */
#ifndef VOLLEY_SHAPES_ENTRY_H
#define VOLLEY_SHAPES_ENTRY_H

#include "base/allocation.h"

#include <stdalign.h>

/* A corner, and the outward normal of the face that runs from it to the next. */
typedef struct polygon_corner {
    float x, y, normal_x, normal_y;
} polygon_corner;

/* A list of corners goes round again until it has this many, and then for two more. So lanes can
 * read small polygons in step, and any corner can be read with the two after it. */
enum { FEW_CORNERS = 8 };

/* Those of a point, a segment and a box, with half extents of 1. */
extern const polygon_corner volley_point_corners[FEW_CORNERS + 2];
extern const polygon_corner volley_segment_corners[FEW_CORNERS + 2];
extern const polygon_corner volley_box_corners[FEW_CORNERS + 2];

/* What a shape is, however it was given. Two families make a class of pairs, the lower first. */
typedef enum family {
    EDGES,
    CIRCLES,
    BOXES, /* an instance's may have a radius */
    CAPSULES,
    POLYGONS,
    TAPERS,
    ELLIPSES,
    PIECES, /* of solids: polygons to edges and to each other, and fills to all else */
    FAMILIES,
    FAMILY_OF_ROW = FAMILIES /* for a kind whose rows differ */
} family;

/* The set of those that lie between two ends. */
enum { SEGMENT_FAMILIES = 1 << EDGES | 1 << CAPSULES | 1 << TAPERS };

static inline bool has_ends(family of) { return (SEGMENT_FAMILIES >> of & 1) != 0; }

/* Pairs are sorted by their rows' keys. A key is a family and, for a polygon, a tier. Tier 0 has up
 * to FEW_CORNERS, none of them nearly flat or nearly a spike, and has faster routines. The others
 * have up to 16, 32 and 64, since a vector takes as long as its largest polygon. */
enum { TIER_SHIFT = 3, TIERS = 4, SORT_KEYS = TIERS << TIER_SHIFT, CORNERS_SHIFT = 8 };

static inline family family_of_key(uint32_t key) { return (family)(key % (1U << TIER_SHIFT)); }

/* An edge has no count of corners in its key, but this if it is a solid's. */
enum { SOLID_EDGE = EDGES | 1 << CORNERS_SHIFT };

/* Each struct of four in it is read as one quad. The first cache line places a row. */
typedef struct atlas_entry {
    /* A point that a float holds exactly: a centre, a first end or a first corner. reach is from
     * the origin. It is infinite for a free number, which makes its rows invalid. */
    alignas(CACHE_LINE) struct { float x, y, radius, reach; } anchor;
    /* The box that is or holds the core. */
    struct {
        float cos, sin, half_width, half_height;
    } box;
    struct {
        float x, y;      /* from the anchor to the middle of that box */
        uint32_t key;    /* with the count of corners from CORNERS_SHIFT up */
        float narrowing; /* a taper's first radius less its second */
    } middle;
    union {
        struct {
            float x, y;
        } end;
        bool only_overlaps; /* a polygon's radius is no part of its shape (atlas/atlas.h) */
    };
    const polygon_corner *corners; /* a polygon's, from the middle; else a point's */

    /* A disc that holds the geometry. */
    struct {
        float x, y, radius;
        uint32_t kept_count; /* what volley_atlas_corners returns */
    } disc;
    /* How far an edge's normal may turn at each end. All 0 for an edge between repeats. */
    struct {
        float start_cos, start_sin, end_cos, end_sin;
    } turns;
    union {
        struct {
            float x, y;
        } centroid; /* a polygon's, from the middle */
        struct {
            float before, after;
        } neighbours; /* an edge's: their lengths, or 0 at an open end */
    };
    uint64_t generation; /* the atlas's count of changes when the entry last changed */
    void *block;         /* a polygon's, a rectangle's or a piece's memory (atlas/atlas.h) */
} atlas_entry;

/* Reaches are counted by their exponents. The bounds of each hold since it was last empty. */
enum { REACH_OCTAVES = 64 };
typedef struct reach_octave {
    uint32_t count, first, last; /* of its entries, and bounds on their numbers */
    float reach;
} reach_octave;

struct volley_atlas {
    atlas_entry *entries; /* entry 0 is always free */
    uint32_t count, capacity;
    uint32_t keys; /* a bit for each sort key that an entry has */
    /* Most entries reach no further than this, and at least a quarter as far. The numbers of the
     * others are in a range, which is empty if there are none. */
    float usual_reach;
    uint32_t unusual_first, unusual_end;
    uint64_t changes;
    uint32_t serial;        /* tells it from an earlier atlas at the same address */
    uint32_t *free_numbers; /* those from 1 to count - 1, as a heap with the lowest on top */
    uint32_t free_count;
    buffer last_solid; /* the numbers of its parts */
    volley_allocator allocator;
    uint32_t key_counts[SORT_KEYS];
    uint64_t octaves_in_use; /* a bit for each */
    reach_octave octaves[REACH_OCTAVES];
};

/* A free one for any number that is not in the atlas. */
static inline const atlas_entry *entry_of(const volley_atlas *atlas, uint32_t geometry) {
    return &atlas->entries[geometry < atlas->count ? geometry : 0];
}

static inline uint32_t key_of_entry(const atlas_entry *entry) {
    return entry->middle.key % SORT_KEYS;
}

static inline bool is_free(const atlas_entry *entry) { return entry->anchor.reach > FLT_MAX; }

#endif
