/* The one table of classes, and the steps that every class takes. */
#include "narrow/outline.h"

// clang-format off
#define BY_BOXES(overlap, sweep, contact) {OWN(overlap), OWN(overlap), OWN(sweep), OWN(contact), OWN(boxes_impact), false}
#define BY_OUTLINES(overlap, sweep) {OWN(overlap), OWN(overlap), OWN(sweep), OWN(outlines_contact), OWN(outlines_impact), true}

static const pair_class
    two_circles    = BY_BOXES(circles_overlap, circles_sweep, circles_contact),
    circle_box     = BY_BOXES(circle_box_overlap, circle_box_sweep, circle_box_contact),
    circle_capsule = BY_BOXES(circle_segment_overlap, circle_segment_sweep, circle_box_contact),
    two_boxes      = BY_BOXES(boxes_overlap, boxes_sweep, boxes_contact),
    box_capsule    = BY_BOXES(box_segment_overlap, boxes_sweep, boxes_contact),
    two_capsules   = BY_BOXES(segments_overlap, boxes_sweep, boxes_contact),
    edge_circle    = BY_OUTLINES(circle_segment_overlap, circle_segment_sweep),
    edge_box       = BY_OUTLINES(box_segment_overlap, boxes_sweep),
    edge_capsule   = BY_OUTLINES(segments_overlap, boxes_sweep),
    with_polygon   = BY_OUTLINES(polygons_overlap, polygons_sweep),
    with_taper     = BY_OUTLINES(tapers_overlap, curves_sweep),
    with_ellipse   = BY_OUTLINES(ellipses_overlap, curves_sweep),
    with_small_polygon = {OWN(small_polygons_overlap), OWN(small_polygons_decide), NULL,
                          OWN(small_polygons_contact), NULL, false};

/* By the later family, and then the earlier. Edges ignore each other. Polygons of tier 0 that
 * are held still have a class of their own. */
static const pair_class *const class_table[PIECES][PIECES] = {
    [CIRCLES]  = {&edge_circle, &two_circles},
    [BOXES]    = {&edge_box, &circle_box, &two_boxes},
    [CAPSULES] = {&edge_capsule, &circle_capsule, &box_capsule, &two_capsules},
    [POLYGONS] = {&with_polygon, &with_polygon, &with_polygon, &with_polygon, &with_polygon},
    [TAPERS]   = {&with_taper, &with_taper, &with_taper, &with_taper, &with_taper, &with_taper},
    [ELLIPSES] = {&with_ellipse, &with_ellipse, &with_ellipse, &with_ellipse, &with_ellipse,
                  &with_ellipse, &with_ellipse}};
// clang-format on

/* A shape thinner than rounding could miss both of two segments that share an end. The path of its
 * middle cannot, so that is tried too. A circle's sweep is that test already. */
static mask middle_crosses(const outline *mover, const outline *line, vec2 move, mask wanted) {
    const bool is_line = line->family == EDGES || line->family == CAPSULES;
    return is_line && mover->family != CIRCLES && mover->family != EDGES && any(wanted)
               ? both(wanted, OWN(path_near_segment)(mover->of, line->of, move, zero()))
               : no_lanes();
}

/* Tests at time 0, then on the way, and finds the impact of those that hit. */
static void answer_motion(shape_pair *pair, answer *found) {
    const mask at_start = both(found->present, pair->routines->overlap(pair, found->present));
    const mask open = but_not(found->present, either(at_start, vec2_is_zero(pair->move)));
    mask hits = at_start;
    if (pair->routines->sweep != NULL && any(open)) {
        hits = either(hits, both(open, pair->routines->sweep(pair, open)));
        hits = either(hits, middle_crosses(&pair->a, &pair->b, pair->move, but_not(open, hits)));
        hits = either(
            hits, middle_crosses(&pair->b, &pair->a, vec2_negate(pair->move), but_not(open, hits)));
    }
    found->present = pair->options & VOLLEY_SKIP_INSIDE ? but_not(hits, at_start) : hits;
    if (pair->asked != ASK_HIT && any(found->present)) {
        pair->routines->impact(pair, both(at_start, found->present), found);
    }
}

static void answer_pair(shape_pair *pair, answer *found) {
    if (pair->routines->by_outlines) {
        OWN(open_outlines)(pair);
    }
    pair->reach = add(pair->radii, pair->margins);
    if (pair->a.family == EDGES) {
        found->present = but_not(found->present, OWN(ignored_by_edge)(pair));
    }
    if (pair->asked >= ASK_DISTANCE) {
        pair->routines->contact(pair, found);
    } else {
        answer_motion(pair, found);
    }
}

static OUT_OF_LINE void answer_by_difference(shape_pair *pair, answer *found) {
    difference room;
    pair->minkowski = &room;
    answer_pair(pair, found);
    pair->minkowski = NULL;
}

static OUT_OF_LINE void answer_by_supports(shape_pair *pair, answer *found) {
    corner room[FEW_CORNERS];
    pair->a_cache = room;
    answer_pair(pair, found);
    pair->a_cache = NULL;
}

void OWN(answer_vector)(const pairing *pairs, question asked, placed shapes[2], row_class class,
                        answer *found) {
    family *const families = class.families;
    if (UNLIKELY(families[0] == PIECES || families[1] == PIECES)) {
        const size_t other = families[0] == PIECES;
        if (families[other] != PIECES && families[other] != EDGES) {
            OWN(answer_fill)(pairs->options, asked, shapes, other, families[other], found);
            return;
        }
        /* Two solids meet by their pieces alone. */
        found->present =
            but_not(found->present, same_bits(shapes[other].key, splat_integer(SOLID_EDGE)));
        families[other] = families[other] == PIECES ? POLYGONS : EDGES;
        families[1 - other] = POLYGONS;
        class.careful = true;
    }
    const size_t first = families[0] > families[1];
    shape_pair pair;
    pair.routines = class_table[families[1 - first]][families[first]];
    if (pair.routines == NULL || !any(found->present)) {
        found->present = no_lanes();
        return;
    }
    const bool held_still =
        asked >= ASK_DISTANCE || (asked == ASK_HIT && !(pairs->traits & HAS_MOTION));
    if (pair.routines == &with_polygon && held_still && !class.careful &&
        families[first] != EDGES) {
        pair.routines = &with_small_polygon;
    }
    placed *const a = pair.a.of = &shapes[first], *const b = pair.b.of = &shapes[1 - first];
    pair.a.family = families[first];
    pair.b.family = families[1 - first];
    pair.asked = asked;
    pair.options = pairs->options;
    pair.swapped = first == 0 ? no_lanes() : all_lanes();
    pair.delta = middle_to_middle(a, b);
    pair.move = vec2_sub(a->move, b->move);
    pair.radii = add(a->radius, b->radius);
    pair.margins = add(a->margin, b->margin);
    pair.a_cache = NULL;
    (!pair.routines->by_outlines ? answer_pair
     : pair.b.family <= POLYGONS ? answer_by_difference
                                 : answer_by_supports)(&pair, found);
}
