/* A geometry as an atlas keeps it, and as the loops read it. */
#ifndef VOLLEY_SHAPES_ENTRY_H
#define VOLLEY_SHAPES_ENTRY_H

#include "base/bits.h"
#include "volley.h"

#include <stdalign.h>

/* A corner, and the outward normal of the face that runs from it to the next. */
typedef struct polygon_corner {
    float x, y, normal_x, normal_y;
} polygon_corner;

/* Corners are read this many at a time. A list goes round again until it fills its last chunk, and
 * then holds one more, so that every face has its end. */
enum { CHUNK_CORNERS = 8 };

/* Those of a point, a segment and a box, with half extents of 1. */
extern const polygon_corner volley_point_corners[CHUNK_CORNERS + 1];
extern const polygon_corner volley_segment_corners[CHUNK_CORNERS + 1];
extern const polygon_corner volley_box_corners[CHUNK_CORNERS + 1];

/* What decides the routines that a pair needs. Polygons come in sizes, since lanes that work
 * together all take as long as the one with the most corners. */
typedef enum family {
    ROUNDED_BOXES, /* circles, boxes and capsules */
    EDGES,
    SMALL_POLYGONS,  /* up to half a chunk */
    MEDIUM_POLYGONS, /* up to a chunk */
    LARGE_POLYGONS,
    TAPERS,
    ELLIPSES,
    FAMILIES,
    FAMILY_OF_ENTRY = FAMILIES /* an instance's, which its geometry decides */
} family;

/* A pair is worked on with the lower rank first. The others' rank is their count of corners. */
enum { EDGE_RANK = 0, TAPER_RANK = VOLLEY_MAX_CORNERS + 1, ELLIPSE_RANK };

/* Each struct in it is read as one quad. The first three, in one cache line, give a rounded box
 * around the geometry, which for a circle, a box or a capsule is all there is to know. */
typedef struct atlas_entry {
    /* An anchor that a float holds exactly, and the box's axis. */
    alignas(CACHE_LINE) struct { float x, y, cos, sin; } frame;
    /* reach is from the origin. It is infinite for a free number, which makes its rows invalid. */
    struct {
        float half_width, half_height, radius, reach;
    } size;
    /* From the anchor to the middle of the box. */
    struct {
        float x, y, rank;
        uint32_t family;
    } middle;
    /* What the corners are multiplied by, and the centroid, from the middle. */
    struct {
        float stretch_x, stretch_y, centre_x, centre_y;
    } core;
    /* A segment's second end, the anchor being its first, and a taper's radii. */
    struct {
        float x, y, radius, end_radius;
    } end;
    /* How far an edge's normal may turn at each end. All 0 for an edge between repeats. */
    struct {
        float start_cos, start_sin, end_cos, end_sin;
    } turns;
    const polygon_corner *corners; /* from the middle */
    void *block;                   /* a polygon's own memory, which holds them */
    uint32_t kept_count;           /* what volley_atlas_corners returns */
    uint64_t generation;           /* the atlas's count of changes when the entry last changed */
} atlas_entry;

struct volley_atlas {
    atlas_entry *entries; /* entry 0 is always free */
    uint32_t count, capacity;
    uint32_t family_counts[FAMILIES];
    uint32_t families; /* a bit for each of those that is not 0 */
    float reach;       /* no entry has ever reached further */
    uint64_t changes;
    uint32_t serial;        /* tells it from an earlier atlas at the same address */
    uint32_t *free_numbers; /* those from 1 to count - 1, as a heap with the lowest on top */
    uint32_t free_count;
    volley_allocator allocator;
};

/* A free one for any number that is not in the atlas. */
static inline const atlas_entry *entry_of(const volley_atlas *atlas, uint32_t geometry) {
    return &atlas->entries[geometry < atlas->count ? geometry : 0];
}

static inline family family_in(const volley_atlas *atlas, uint32_t geometry) {
    return (family)entry_of(atlas, geometry)->middle.family;
}

static inline bool is_free(const atlas_entry *entry) { return entry->size.reach > FLT_MAX; }

#endif
