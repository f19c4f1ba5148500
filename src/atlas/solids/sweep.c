/* Takes the sweep line from stop to stop. */
#include "atlas/solids/sweep.h"

/* A point is on an edge if its side is within this share of the products that decide it. That is
 * above their rounding in double, and far below what floats can tell apart. */
#define ON_EDGE 0x1p-47
/* A corner that was meant to lie on a slanted edge is off by the rounding of its floats, and would
 * leave a crack or a fin as thin as a hair. The second share limits how far up or down the sweep
 * line that may reach, which matters where the edge is steep. */
#define CORNER_ROUNDING 0x1p-22
#define MOST_BEND 0x1p-12

/* ---- Heaps, of crossings by their place and of edges by their slope ---- */

typedef struct queued_pair {
    point2 key;
    uint32_t lower, upper;
} queued_pair;

static bool comes_before(point2 a, point2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

static void enqueue(solid_work *work, pile *heap, queued_pair item) {
    if (extend_pile(work, heap, 1, sizeof item) != NULL) {
        queued_pair *const items = heap->memory.data;
        size_t place = heap->count - 1;
        for (; place > 0 && comes_before(item.key, items[(place - 1) / 2].key);
             place = (place - 1) / 2) {
            items[place] = items[(place - 1) / 2];
        }
        items[place] = item;
    }
}

static queued_pair dequeue(pile *heap) {
    queued_pair *const items = heap->memory.data;
    const queued_pair first = items[0], last = items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && comes_before(items[child + 1].key, items[child].key);
        if (!comes_before(items[child].key, last.key)) {
            break;
        }
        items[place] = items[child];
    }
    items[place] = last;
    return first;
}

/* ---- Starting ---- */

static void list_at_start(const line_sweep *line, uint32_t edge) {
    sweep_vertex *const start = vertex_numbered(line, edge_numbered(line, edge)->from);
    edge_numbered(line, edge)->parent = start->first_starting;
    start->first_starting = edge;
}

/* Numbers the different points in order, and makes each the start of the edge after its own number.
 */
static void find_vertices(line_sweep *line, size_t count, const float *points,
                          volley_pair *sorted) {
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = (volley_pair){key_of_float(points[2 * (size_t)i]), i};
    }
    volley_sort_pairs(sorted, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (const uint32_t x = sorted[first].a; end < count && sorted[end].a == x; end++) {
            sorted[end].a = key_of_float(points[2 * (size_t)sorted[end].b + 1]);
        }
        volley_sort_pairs(sorted + first, end - first);
        for (size_t i = first; i < end; i++) {
            const float *const point = points + 2 * (size_t)sorted[i].b;
            if (i == first || sorted[i].a != sorted[i - 1].a) {
                push_item(line->work, &line->vertices,
                          &(sweep_vertex){point[0] + 0, point[1] + 0, 0, 0}, sizeof(sweep_vertex));
            }
            edge_numbered(line, sorted[i].b + 1)->from = (uint32_t)line->vertices.count - 1;
        }
    }
}

void volley_start_sweep(line_sweep *line, const ring_list *rings, fill_rule rule) {
    const size_t count = ring_start(rings, rings->ends.count);
    line->rule = rule;
    line->next_vertex = line->vertices.count = line->crossings.count = 0;
    volley_pair *const sorted = refill_pile(line->work, &line->sorted, count, sizeof *sorted);
    sweep_edge *const edges = refill_pile(line->work, &line->edges, count + 1, sizeof *edges);
    if (edges == NULL) {
        return;
    }
    edges[0] = (sweep_edge){0};
    find_vertices(line, count, rings->points.memory.data, sorted);
    for (size_t ring = 0; line->work->status == VOLLEY_OK && ring < rings->ends.count; ring++) {
        const uint32_t first = (uint32_t)ring_start(rings, ring) + 1,
                       last = (uint32_t)ring_start(rings, ring + 1), closing = edges[first].from;
        for (uint32_t edge = first; edge <= last; edge++) {
            const uint32_t start = edges[edge].from,
                           end = edge < last ? edges[edge + 1].from : closing;
            edges[edge] = start < end ? (sweep_edge){.from = start, .to = end, .weight = 1}
                                      : (sweep_edge){.from = end, .to = start, .weight = -1};
            if (start != end) {
                list_at_start(line, edge);
            }
        }
    }
}

void volley_release_sweep(line_sweep *line) {
    pile *const all[] = {&line->sorted, &line->vertices, &line->edges,  &line->crossings,
                         &line->fan,    &line->arriving, &line->leaving};
    for (size_t i = 0; i < sizeof all / sizeof(pile *); i++) {
        release_pile(line->work, all[i]);
    }
}

/* ---- Crossings ---- */

/* Positive if the vertex is above the edge's line, in proportion to its distance; 0 if it is on it.
 */
static double height_over(const line_sweep *line, const sweep_edge *edge, size_t vertex) {
    const point2 way = way_of_edge(line, edge);
    const point2 offset = point2_sub(vertex_point(line, vertex), vertex_point(line, edge->from));
    const double rise = way.x * offset.y, fall = way.y * offset.x;
    return fabs(rise - fall) > ON_EDGE * (fabs(rise) + fabs(fall)) ? rise - fall : 0;
}

/* The same, but 0 for a vertex that the edge may bend to. */
static double clear_height_over(const line_sweep *line, const sweep_edge *edge, size_t vertex) {
    const double height = height_over(line, edge, vertex);
    const point2 start = vertex_point(line, edge->from), way = way_of_edge(line, edge);
    const double length = larger_double(way.x, fabs(way.y));
    const double largest = larger_double(fabs(start.x), fabs(start.y)) + length;
    const double bend = length * smaller_double(CORNER_ROUNDING * largest, MOST_BEND * way.x);
    return line->closes_cracks && way.y != 0 && fabs(height) <= bend ? 0 : height;
}

/* Whether two are the other way round where the first of them ends. Once swapped, they never are.
 */
static bool must_swap(const line_sweep *line, const sweep_edge *lower, const sweep_edge *upper) {
    return lower->to < upper->to ? clear_height_over(line, upper, lower->to) > 0
                                 : clear_height_over(line, lower, upper->to) < 0;
}

/* This makes it exact where an edge is level or upright. */
static point2 clamp_to_edge(const line_sweep *line, const sweep_edge *edge, point2 point) {
    const point2 ends[] = {vertex_point(line, edge->from), vertex_point(line, edge->to)};
    const extent2 sides = extent_of_points(2, ends);
    return (point2){clamp_double(point.x, sides.low.x, sides.high.x),
                    clamp_double(point.y, sides.low.y, sides.high.y)};
}

/* Two that rounding has let pass each other already cross here. */
static point2 crossing_of(const line_sweep *line, const sweep_edge *ending,
                          const sweep_edge *other) {
    const double start = height_over(line, other, ending->from),
                 end = height_over(line, other, ending->to);
    if (start == 0 || (start < 0) == (end < 0)) {
        return line->point;
    }
    const point2 point = point2_advance(vertex_point(line, ending->from), way_of_edge(line, ending),
                                        start / (start - end));
    return clamp_to_edge(line, ending, clamp_to_edge(line, other, point));
}

static void watch_above(line_sweep *line, uint32_t edge) {
    const sweep_edge *const lower = edge_numbered(line, edge);
    const sweep_edge *const upper = edge_numbered(line, lower->neighbours[ABOVE]);
    if (edge != 0 && lower->neighbours[ABOVE] != 0 && must_swap(line, lower, upper)) {
        const point2 place = lower->to < upper->to ? crossing_of(line, lower, upper)
                                                   : crossing_of(line, upper, lower);
        enqueue(line->work, &line->crossings, (queued_pair){place, edge, lower->neighbours[ABOVE]});
    }
}

/* ---- Stops ---- */

static void count_crossing(solid_work *work) {
    if (work->crossings_left-- == 0) {
        work->status = VOLLEY_TOO_MANY;
    }
}

static void take_out(line_sweep *line, uint32_t edge) {
    const sweep_edge *const taken = edge_numbered(line, edge);
    push_item(line->work, &line->arriving, taken, sizeof *taken);
    vertex_numbered(line, taken->to)->ending_count--;
    volley_unlink_edge(line->edges.memory.data, edge);
}

/* Puts an edge in above those that leave already, unless it changes nothing. */
static void put_in(line_sweep *line, uint32_t edge) {
    sweep_edge *const added = edge_numbered(line, edge);
    if (line->rule == ODD_WINDING ? added->weight % 2 == 0 : added->weight == 0) {
        return;
    }
    const uint32_t below = edge_numbered(line, line->above)->neighbours[BELOW];
    added->winding = edge_numbered(line, below)->winding + added->weight;
    vertex_numbered(line, added->to)->ending_count++;
    volley_link_edge(line->edges.memory.data, edge, below);
    push_item(line->work, &line->leaving, &edge, sizeof edge);
}

/* Returns false if the two have parted or swapped since. */
static bool stop_at_crossing(line_sweep *line, queued_pair crossing) {
    const sweep_edge *const lower = edge_numbered(line, crossing.lower), *const upper =
                                                                             edge_numbered(
                                                                                 line,
                                                                                 crossing.upper);
    if (edge_numbered(line, lower->neighbours[BELOW])->neighbours[ABOVE] != crossing.lower ||
        lower->neighbours[ABOVE] != crossing.upper || !must_swap(line, lower, upper)) {
        return false;
    }
    count_crossing(line->work);
    line->point = crossing.key;
    line->below = lower->neighbours[BELOW];
    line->above = upper->neighbours[ABOVE];
    take_out(line, crossing.lower);
    take_out(line, crossing.upper);
    put_in(line, crossing.upper);
    put_in(line, crossing.lower);
    return true;
}

/* Rounding may have left edges between the vertex and one that ends there. They are as near to it,
 * and count as passing through. */
static void reach_ending_edge(line_sweep *line, size_t vertex) {
    uint32_t *const bounds[] = {&line->below, &line->above};
    uint32_t probes[] = {line->below, line->above};
    for (uint32_t side = BELOW;; side = !side) {
        const sweep_edge *const edge = edge_numbered(line, probes[side]);
        if (probes[side] != 0) {
            probes[side] = edge->neighbours[side];
            if (edge->to == vertex) {
                *bounds[side] = probes[side];
                return;
            }
        }
    }
}

/* Sets the edges that pass below the vertex and above it. */
static void find_passing_edges(line_sweep *line, size_t vertex) {
    line->below = 0;
    for (uint32_t edge = edge_numbered(line, 0)->children[BELOW]; edge != 0;) {
        const bool is_below = height_over(line, edge_numbered(line, edge), vertex) > 0;
        line->below = is_below ? edge : line->below;
        edge = edge_numbered(line, edge)->children[is_below];
    }
    uint32_t missing = vertex_numbered(line, vertex)->ending_count;
    line->above = edge_numbered(line, line->below)->neighbours[ABOVE];
    while (line->above != 0 &&
           clear_height_over(line, edge_numbered(line, line->above), vertex) >= 0) {
        missing -= edge_numbered(line, line->above)->to == vertex;
        line->above = edge_numbered(line, line->above)->neighbours[ABOVE];
    }
    while (line->below != 0 &&
           clear_height_over(line, edge_numbered(line, line->below), vertex) <= 0) {
        missing -= edge_numbered(line, line->below)->to == vertex;
        line->below = edge_numbered(line, line->below)->neighbours[BELOW];
    }
    for (; missing > 0; missing--) {
        reach_ending_edge(line, vertex);
    }
}

static void add_to_fan(line_sweep *line, uint32_t edge) {
    const point2 way = way_of_edge(line, edge_numbered(line, edge));
    enqueue(line->work, &line->fan, (queued_pair){{way.y / (way.x + fabs(way.y)), edge}, edge, 0});
}

/* Of two edges that leave along one line, the longer carries both weights. The other is left to
 * take its own off again, from its end on. Returns the longer, or 0 if they part. */
static uint32_t merge_edges(const line_sweep *line, uint32_t one, uint32_t other) {
    const bool first_is_longer = edge_numbered(line, one)->to > edge_numbered(line, other)->to;
    const uint32_t kept = first_is_longer ? one : other, spare = first_is_longer ? other : one;
    sweep_edge *const longer = edge_numbered(line, kept), *const shorter =
                                                              edge_numbered(line, spare);
    if (clear_height_over(line, longer, shorter->to) != 0) {
        return 0;
    }
    longer->weight += shorter->weight;
    if (shorter->to != longer->to) {
        *shorter = (sweep_edge){.from = shorter->to, .to = longer->to, .weight = -shorter->weight};
        list_at_start(line, spare);
    }
    return kept;
}

static void stop_at_vertex(line_sweep *line, size_t vertex) {
    enum { UNCOUNTED_PASSES = 2 };
    line->point = vertex_point(line, vertex);
    line->fan.count = 0;
    find_passing_edges(line, vertex);
    for (uint32_t edge;
         (edge = edge_numbered(line, line->below)->neighbours[ABOVE]) != line->above;) {
        take_out(line, edge);
        if (edge_numbered(line, edge)->to != vertex) {
            add_to_fan(line, edge);
            if (line->fan.count > UNCOUNTED_PASSES) {
                count_crossing(line->work);
            }
        }
    }
    for (uint32_t edge = vertex_numbered(line, vertex)->first_starting; edge != 0;
         edge = edge_numbered(line, edge)->parent) {
        add_to_fan(line, edge);
    }
    uint32_t waiting = 0;
    while (line->fan.count > 0) {
        const uint32_t edge = dequeue(&line->fan).lower;
        const uint32_t merged = waiting != 0 ? merge_edges(line, waiting, edge) : edge;
        if (merged == 0) {
            put_in(line, waiting);
        }
        waiting = merged != 0 ? merged : edge;
    }
    put_in(line, waiting);
}

bool volley_next_stop(line_sweep *line) {
    line->arriving.count = line->leaving.count = 0;
    for (bool stopped = false; !stopped;) {
        if (line->work->status != VOLLEY_OK || line->next_vertex == line->vertices.count) {
            return false;
        }
        const queued_pair *const crossing = line->crossings.memory.data;
        if (line->crossings.count > 0 &&
            !comes_before(vertex_point(line, line->next_vertex), crossing->key)) {
            stopped = stop_at_crossing(line, dequeue(&line->crossings));
        } else {
            stop_at_vertex(line, line->next_vertex++);
            stopped = line->arriving.count + line->leaving.count > 0;
        }
    }
    watch_above(line, line->below);
    for (size_t i = 0; i < line->leaving.count; i++) {
        watch_above(line, ((const uint32_t *)line->leaving.memory.data)[i]);
    }
    return line->work->status == VOLLEY_OK;
}
