/* Joins the stretches of edges that part filled from empty into rings. */
#include "atlas/solids/rings.h"

/* From one stop to the next, with the filled side on its left. */
typedef struct outline_link {
    float start[2];
    uint32_t next;
} outline_link;

#define NO_LINK UINT32_MAX

/* The links round a stop, as they are met turning from x toward y. Each that comes in goes on by
 * the next, across the empty wedge between them. So where two parts touch, the joints are concave.
 */
typedef struct joining {
    outline_link *links;
    point2 point;
    uint32_t incoming, first_outgoing;
} joining;

static bool is_boundary(const line_sweep *line, const sweep_edge *edge) {
    return is_filled(line, edge->winding) != is_filled(line, edge->winding - edge->weight);
}

static void join_link(joining *at, uint32_t link, bool outgoing) {
    if (!outgoing) {
        at->incoming = link;
        return;
    }
    at->links[link].start[0] = (float)at->point.x + 0;
    at->links[link].start[1] = (float)at->point.y + 0;
    *(at->incoming != NO_LINK ? &at->links[at->incoming].next : &at->first_outgoing) = link;
}

static void join_at_stop(const line_sweep *line, pile *links) {
    for (size_t i = 0; i < line->leaving.count; i++) {
        if (is_boundary(line, leaving_edge(line, i))) {
            leaving_edge(line, i)->tag = (uint32_t)links->count;
            push_item(line->work, links, &(outline_link){{0, 0}, NO_LINK}, sizeof(outline_link));
        }
    }
    if (line->work->status != VOLLEY_OK || links->memory.data == NULL) {
        return;
    }
    joining at = {links->memory.data, line->point, NO_LINK, NO_LINK};
    for (size_t i = 0; i < line->leaving.count + line->arriving.count; i++) {
        const bool leaves = i < line->leaving.count;
        const sweep_edge *const edge =
            leaves ? leaving_edge(line, i)
                   : arriving_edge(line, line->leaving.count + line->arriving.count - 1 - i);
        if (is_boundary(line, edge)) {
            join_link(&at, edge->tag, is_filled(line, edge->winding) == leaves);
        }
    }
    if (at.first_outgoing != NO_LINK) {
        at.links[at.incoming].next = at.first_outgoing;
    }
}

void volley_trace_outline(line_sweep *line, const ring_list *rings, fill_rule rule,
                          ring_list *outline) {
    solid_work *const work = line->work;
    pile links = {{NULL, 0}, 0};
    line->closes_cracks = true;
    volley_start_sweep(line, rings, rule);
    while (volley_next_stop(line)) {
        join_at_stop(line, &links);
    }
    outline_link *const all = links.memory.data;
    for (uint32_t first = 0; work->status == VOLLEY_OK && first < links.count; first++) {
        for (uint32_t link = first, next; (next = all[link].next) != NO_LINK; link = next) {
            push_item(work, &outline->points, all[link].start, sizeof all->start);
            all[link].next = NO_LINK;
        }
        volley_end_straightened(work, outline);
    }
    release_pile(work, &links);
}
