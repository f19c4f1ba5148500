/* The public call that adds a chain of edges to an atlas. */
#include "atlas/atlas.h"

typedef struct chain {
    const float *points;
    size_t count;
    bool closed;
} chain;

static point2 edge_span(const chain *own, size_t edge) {
    return point2_sub(point2_at(own->points, (edge + 1) % own->count),
                      point2_at(own->points, edge));
}

/* How far normals may turn at a point: to the neighbour's at a convex joint, not at all at another,
 * and a quarter at an open end. A joint that doubles back counts as convex. */
static volley_rotation turn_at(const chain *own, size_t point) {
    if (!own->closed && (point == 0 || point == own->count - 1)) {
        return (volley_rotation){0, 1};
    }
    const point2 before = edge_span(own, (point + own->count - 1) % own->count);
    const point2 after = edge_span(own, point);
    const point2 turn =
        point2_direction((point2){point2_dot(before, after), point2_cross(before, after)});
    return turn.y >= 0 ? (volley_rotation){(float)turn.x, (float)turn.y} : (volley_rotation){1, 0};
}

static atlas_entry edge_entry(const chain *own, size_t edge) {
    const size_t next = (edge + 1) % own->count;
    const volley_rotation at_start = turn_at(own, edge), at_end = turn_at(own, next);
    atlas_entry entry = volley_discs_entry(point2_at(own->points, edge),
                                           point2_at(own->points, next), 0, 0, EDGE_RANK);
    entry.middle.family = EDGES;
    entry.turns.start_cos = at_start.cos;
    entry.turns.start_sin = at_start.sin;
    entry.turns.end_cos = at_end.cos;
    entry.turns.end_sin = at_end.sin;
    entry.kept_count = 2;
    return entry;
}

volley_status volley_atlas_add_chain(volley_atlas *atlas, size_t count, const float *points,
                                     bool closed, uint32_t *edges) {
    volley_status status =
        atlas != NULL && edges != NULL ? points_status(count, points, 2) : VOLLEY_BAD_ARGUMENT;
    if (status != VOLLEY_OK) {
        return status;
    }
    const chain own = {points, count, closed};
    const size_t edge_count = closed ? count : count - 1;
    for (size_t edge = 0; edge < edge_count; edge++) {
        if (point2_equal(edge_span(&own, edge), (point2){0, 0})) {
            return VOLLEY_BAD_GEOMETRY;
        }
    }
    status = volley_atlas_reserve(atlas, edge_count);
    for (size_t edge = 0; status == VOLLEY_OK && edge < edge_count; edge++) {
        const atlas_entry entry = edge_entry(&own, edge);
        edges[edge] = volley_atlas_insert(atlas, &entry);
    }
    return status;
}
