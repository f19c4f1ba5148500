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

/* Normals may turn to the neighbour's at a convex joint, not at all at another, and a quarter at an
 * open end. A joint that doubles back counts as convex. */
static volley_rotation turn_at_joint(point2 before, point2 after) {
    if (point2_is_zero(before) || point2_is_zero(after)) {
        return (volley_rotation){0, 1};
    }
    const point2 turn = point2_direction(point2_unrotate(after, before));
    return turn.y >= 0 ? (volley_rotation){(float)turn.x, (float)turn.y} : (volley_rotation){1, 0};
}

atlas_entry volley_edge_entry(point2 start, point2 end, point2 before, point2 after) {
    atlas_entry entry = volley_discs_entry(start, end, 0, 0);
    entry.middle.key = EDGES;
    if (!point2_equal(start, end)) {
        const point2 span = point2_sub(end, start);
        const volley_rotation at_start = turn_at_joint(before, span),
                              at_end = turn_at_joint(span, after);
        entry.turns.start_cos = at_start.cos;
        entry.turns.start_sin = at_start.sin;
        entry.turns.end_cos = at_end.cos;
        entry.turns.end_sin = at_end.sin;
        entry.neighbours.before = (float)point2_length(before);
        entry.neighbours.after = (float)point2_length(after);
        entry.disc.kept_count = 2;
    }
    return entry;
}

point2 volley_neighbour_of(const atlas_entry *edge, point2 way, bool at_end) {
    const point2 turn = at_end ? point2_of(edge->turns.end_cos, edge->turns.end_sin)
                               : point2_of(edge->turns.start_cos, -edge->turns.start_sin);
    return point2_scale(point2_rotate(point2_direction(way), turn),
                        (double)(at_end ? edge->neighbours.after : edge->neighbours.before));
}

static atlas_entry edge_entry(const chain *polyline, size_t edge) {
    const size_t start = start_of(polyline, edge), end = end_of(polyline, edge);
    point2 before = {0, 0}, after = {0, 0};
    if (!is_dropped(polyline, edge)) {
        const size_t leaving = next_kept_edge(polyline, end);
        if (polyline->closed || start > 0) {
            before = edge_span(polyline, (start + polyline->count - 1) % polyline->count);
        }
        if (leaving < edge_count_of(polyline)) {
            after = edge_span(polyline, leaving);
        }
    }
    return volley_edge_entry(point2_at(polyline->points, start), point2_at(polyline->points, end),
                             before, after);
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
