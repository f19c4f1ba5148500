/* Cuts a region into convex pieces. Each filled gap between two edges has a piece, which grows
 * while it stays convex, and is otherwise cut along the sweep line. */
#include "atlas/solids/sweep.h"

#include "atlas/atlas.h"

/* A piece is a list of corners that grows at both ends, from its upper side round to its lower. */
typedef struct piece_corner {
    point2 point;
    uint32_t next;
} piece_corner;

typedef struct open_piece {
    uint32_t first, last, count;
} open_piece;

/* An edge's tag is the piece above it. */
typedef struct cutter {
    const line_sweep *line;
    pile corners, open;
    ring_list *pieces;
} cutter;

static open_piece *piece_above(const cutter *cuts, const sweep_edge *edge) {
    return (open_piece *)cuts->open.memory.data + edge->tag;
}

static void add_corner(cutter *cuts, open_piece *piece, point2 point, uint32_t side) {
    const uint32_t added = (uint32_t)cuts->corners.count;
    push_item(cuts->line->work, &cuts->corners, &(piece_corner){point, piece->first},
              sizeof(piece_corner));
    if (cuts->line->work->status != VOLLEY_OK) {
        return;
    }
    if (side == BELOW && piece->count > 0) {
        ((piece_corner *)cuts->corners.memory.data)[piece->last].next = added;
    }
    piece->first = side == ABOVE || piece->count == 0 ? added : piece->first;
    piece->last = side == BELOW || piece->count == 0 ? added : piece->last;
    piece->count++;
}

/* A side along the sweep line. */
static void add_cut(cutter *cuts, open_piece *piece, point2 low, point2 high) {
    add_corner(cuts, piece, low, BELOW);
    if (high.y > low.y) {
        add_corner(cuts, piece, high, ABOVE);
    }
}

static void start_piece(cutter *cuts, sweep_edge *below, point2 low, point2 high) {
    if (is_filled(cuts->line, below->winding)) {
        open_piece piece = {0, 0, 0};
        add_cut(cuts, &piece, low, high);
        below->tag = (uint32_t)cuts->open.count;
        push_item(cuts->line->work, &cuts->open, &piece, sizeof piece);
    }
}

static void finish_piece(cutter *cuts, const sweep_edge *below, point2 low, point2 high) {
    solid_work *const work = cuts->line->work;
    if (!is_filled(cuts->line, below->winding) || work->status != VOLLEY_OK) {
        return;
    }
    open_piece *const piece = piece_above(cuts, below);
    add_cut(cuts, piece, low, high);
    point2 *const points = extend_pile(work, &cuts->pieces->points, piece->count, sizeof *points);
    if (points != NULL) {
        const piece_corner *const corners = cuts->corners.memory.data;
        for (uint32_t i = 0, at = piece->first; i < piece->count; i++, at = corners[at].next) {
            points[i] = corners[at].point;
        }
        end_ring(work, cuts->pieces, volley_keep_left_turns(piece->count, points));
    }
}

/* Where an edge that passes the stop meets the sweep line. */
static point2 on_sweep_line(const line_sweep *line, uint32_t passing) {
    const sweep_edge *const edge = edge_numbered(line, passing);
    const point2 way = passing != 0 ? way_of_edge(line, edge) : (point2){0, 0};
    if (way.x == 0) {
        return line->point;
    }
    const point2 start = vertex_point(line, edge->from), end = vertex_point(line, edge->to);
    const double share = (line->point.x - start.x) / way.x;
    return (point2){line->point.x, share < 1 ? start.y + way.y * share : end.y};
}

/* Goes on with the piece above an edge, if its side bends inward at the stop and it has room. */
static bool grow_piece(cutter *cuts, const sweep_edge *below, uint32_t side) {
    const line_sweep *const line = cuts->line;
    if (!is_filled(line, below->winding) || line->work->status != VOLLEY_OK ||
        line->arriving.count == 0 || line->leaving.count == 0) {
        return false;
    }
    const point2 before =
        way_of_edge(line, arriving_edge(line, side == BELOW ? line->arriving.count - 1 : 0));
    const point2 after =
        way_of_edge(line, leaving_edge(line, side == BELOW ? line->leaving.count - 1 : 0));
    const double turn = side == BELOW ? point2_cross(before, after) : point2_cross(after, before);
    if (turn < 0 || piece_above(cuts, below)->count + 2 >= VOLLEY_MAX_CORNERS) {
        return false;
    }
    add_corner(cuts, piece_above(cuts, below), line->point, side);
    return true;
}

static void cut_at_stop(cutter *cuts) {
    const line_sweep *const line = cuts->line;
    const size_t arriving = line->arriving.count, leaving = line->leaving.count;
    const point2 point = line->point, low = on_sweep_line(line, line->below),
                 high = on_sweep_line(line, line->above);
    sweep_edge *const below = edge_numbered(line, line->below);
    if (!grow_piece(cuts, below, ABOVE)) {
        finish_piece(cuts, below, low, arriving > 0 ? point : high);
        start_piece(cuts, below, low, leaving > 0 ? point : high);
    }
    const bool top_grows =
        arriving > 0 && grow_piece(cuts, arriving_edge(line, arriving - 1), BELOW);
    for (size_t i = 0; i + top_grows < arriving; i++) {
        finish_piece(cuts, arriving_edge(line, i), point, i + 1 < arriving ? point : high);
    }
    for (size_t i = 0; i + top_grows < leaving; i++) {
        start_piece(cuts, leaving_edge(line, i), point, i + 1 < leaving ? point : high);
    }
    if (top_grows) {
        leaving_edge(line, leaving - 1)->tag = arriving_edge(line, arriving - 1)->tag;
    }
}

void volley_cut_pieces(line_sweep *line, const ring_list *outline, ring_list *pieces) {
    cutter cuts = {.line = line, .pieces = pieces};
    line->closes_cracks = false;
    volley_start_sweep(line, outline, POSITIVE_WINDING);
    while (volley_next_stop(line)) {
        cut_at_stop(&cuts);
    }
    release_pile(line->work, &cuts.corners);
    release_pile(line->work, &cuts.open);
}
