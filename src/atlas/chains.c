/* The public call that adds a chain of edges to an atlas. */
#include "atlas/atlas.h"

#include "atlas/repeats.h"
#include "base/allocation.h"

typedef struct chain {
    const float *points;
    const uint32_t *originals; /* the point that stands for each */
    size_t count;
    bool closed;
} chain;

static size_t edge_count_of(const chain *polyline) {
    return polyline->closed ? polyline->count : polyline->count - 1;
}

/* Of an edge between repeats, the two ends are one point. */
static size_t start_of(const chain *polyline, size_t edge) { return polyline->originals[edge]; }
static size_t end_of(const chain *polyline, size_t edge) {
    return polyline->originals[(edge + 1) % polyline->count];
}
static bool is_dropped(const chain *polyline, size_t edge) {
    return start_of(polyline, edge) == end_of(polyline, edge);
}

static point2 edge_span(const chain *polyline, size_t edge) {
    return point2_sub(point2_at(polyline->points, end_of(polyline, edge)),
                      point2_at(polyline->points, start_of(polyline, edge)));
}

/* The first edge from this one on that is not dropped, or the count of edges if there is none. */
static size_t next_kept_edge(const chain *polyline, size_t edge) {
    for (size_t step = 0; step < (polyline->closed ? polyline->count : polyline->count - 1 - edge);
         step++) {
        if (!is_dropped(polyline, (edge + step) % polyline->count)) {
            return (edge + step) % polyline->count;
        }
    }
    return edge_count_of(polyline);
}

typedef struct joint {
    volley_rotation turn;
    float before, after; /* the lengths of the edges that meet there */
} joint;

/* Normals may turn to the neighbour's at a convex joint, not at all at another, and a quarter at an
 * open end. A joint that doubles back counts as convex. */
static joint joint_at(const chain *polyline, size_t point) {
    const size_t leaving = next_kept_edge(polyline, point);
    if (!polyline->closed && (point == 0 || leaving == edge_count_of(polyline))) {
        return (joint){{0, 1}, 0, 0};
    }
    const point2 before = edge_span(polyline, (point + polyline->count - 1) % polyline->count);
    const point2 after = edge_span(polyline, leaving);
    const point2 turn =
        point2_direction((point2){point2_dot(before, after), point2_cross(before, after)});
    return (joint){turn.y >= 0 ? (volley_rotation){(float)turn.x, (float)turn.y}
                               : (volley_rotation){1, 0},
                   (float)point2_length(before), (float)point2_length(after)};
}

static atlas_entry edge_entry(const chain *polyline, size_t edge) {
    const size_t start = start_of(polyline, edge), end = end_of(polyline, edge);
    atlas_entry entry = volley_discs_entry(point2_at(polyline->points, start),
                                           point2_at(polyline->points, end), 0, 0);
    entry.middle.key = EDGES;
    if (!is_dropped(polyline, edge)) {
        const joint at_start = joint_at(polyline, start), at_end = joint_at(polyline, end);
        entry.turns.start_cos = at_start.turn.cos;
        entry.turns.start_sin = at_start.turn.sin;
        entry.turns.end_cos = at_end.turn.cos;
        entry.turns.end_sin = at_end.turn.sin;
        entry.neighbours.before = at_start.before;
        entry.neighbours.after = at_end.after;
        entry.disc.kept_count = 2;
    }
    return entry;
}

static volley_status insert_edges(volley_atlas *atlas, const chain *polyline, uint32_t *edges) {
    if (next_kept_edge(polyline, 0) == edge_count_of(polyline)) {
        return VOLLEY_BAD_GEOMETRY;
    }
    const volley_status status = volley_atlas_reserve(atlas, edge_count_of(polyline));
    for (size_t edge = 0; status == VOLLEY_OK && edge < edge_count_of(polyline); edge++) {
        const atlas_entry entry = edge_entry(polyline, edge);
        edges[edge] = volley_atlas_insert(atlas, &entry);
    }
    return status;
}

volley_status volley_atlas_add_chain(volley_atlas *atlas, size_t count, const float *points,
                                     bool closed, uint32_t *edges) {
    volley_status status =
        atlas != NULL && edges != NULL ? points_status(count, points, 2) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    const uint64_t size = (uint64_t)count * sizeof(uint32_t);
    uint32_t *const originals = volley_allocate(&atlas->allocator, size);
    if (originals == NULL) {
        return VOLLEY_NO_MEMORY;
    }
    volley_find_repeats(count, points, closed, originals);
    status = insert_edges(atlas, &(chain){points, originals, count, closed}, edges);
    volley_release(&atlas->allocator, originals, size);
    return status;
}
