/* Answers for pairs of outlines: puts each pair in order, and calls the routines for its forms. */
#include "geometry/outline.h"

/* ---- Order ---- */

KERNEL void swap_lanes(mask which, lanes *a, lanes *b) {
    const lanes one = *a, other = *b;
    *a = choose(which, other, one);
    *b = choose(which, one, other);
}

static void swap_figures(mask which, figure *restrict a, figure *restrict b, pair_class families) {
    const bool plain = families.higher < TAPERS && !any(either(is_edge(a), is_edge(b)));
    const size_t end = plain ? offsetof(figure, end_radius) : offsetof(figure, corners);
    UNROLLED for (size_t i = 0; i < offsetof(figure, corners); i += sizeof(lanes)) {
        if (i < end) {
            swap_lanes(which, (lanes *)((char *)a + i), (lanes *)((char *)b + i));
        }
    }
    int32_t flags[LANES];
    store(flags, only_if(which, splat_integer(1)));
    for (size_t i = 0; i < LANES; i++) {
        const void *const one = a->corners[i], *const other = b->corners[i];
        a->corners[i] = flags[i] != 0 ? other : one;
        b->corners[i] = flags[i] != 0 ? one : other;
    }
}

/* Where one disc holds the other, both ends become the larger. */
KERNEL void open_taper(outline *own) {
    const figure *const of = own->of;
    const lanes length = times(of->half.x, 2), narrowing = subtract(of->radius, of->end_radius);
    const mask has_sides = less(absolute(narrowing), length);
    const vec2 end = vec2_scale(of->axis, of->half.x);
    const vec2 larger = vec2_negate_if(positive(narrowing), end);
    own->points[0] = own->points[2] = vec2_choose(has_sides, vec2_negate(end), larger);
    own->points[1] = own->points[3] = vec2_choose(has_sides, end, larger);
    own->radius =
        choose(has_sides, minimum(of->radius, of->end_radius), maximum(of->radius, of->end_radius));
    own->swell[0] = only_if(has_sides, subtract(of->radius, own->radius));
    own->swell[1] = only_if(has_sides, subtract(of->end_radius, own->radius));
    const lanes sine = only_if(has_sides, divide(narrowing, choose(has_sides, length, splat(1))));
    const lanes cosine = square_root(multiply(subtract(splat(1), sine), add(splat(1), sine)));
    own->normals[0] = own->normals[2] = rotate((vec2){sine, negate(cosine)}, of->axis);
    own->normals[1] = own->normals[3] = rotate((vec2){sine, cosine}, of->axis);
    own->count = 2;
}

/* Returns the size. */
static lanes open_outline(outline *own, const figure *of, family its) {
    own->of = of;
    own->form = form_of_family(its);
    own->first = own->count = 0;
    own->radius = of->radius;
    own->swell[0] = own->swell[1] = zero();
    if (own->form == TAPER_FORM) {
        open_taper(own);
    } else if (own->form == POLYGON_FORM) {
        own->count = (size_t)greatest(corner_count(of));
        own->first = SIZE_MAX;
    }
    return add(add(of->half.x, of->half.y), add(own->swell[0], own->swell[1]));
}

mask OWN(open_outlines)(outline_pair *pair, figure *a, figure *b, pair_class families) {
    const mask backward = points_backward(between_centres(a, b, between_figures(a, b)));
    const mask swapped = either(less(b->rank, a->rank), both(equal(a->rank, b->rank), backward));
    if (any(swapped)) {
        swap_figures(swapped, a, b, families);
    }
    pair->size =
        add(open_outline(&pair->a, a, families.lower), open_outline(&pair->b, b, families.higher));
    pair->radii = add(pair->a.radius, pair->b.radius);
    return swapped;
}

/* ---- Hits ---- */

KERNEL lanes hit_limit(const outline_pair *pair, vec2 delta) {
    return with_slack(reach_of_outlines(pair), outline_scale(pair, delta));
}

/* For polygons and tapers. A pair that shares its centre has no order, so it must surely hit. */
KERNEL mask within_limit(const outline_pair *pair, vec2 delta, lanes distance) {
    return either(less_equal(distance, hit_limit(pair, delta)),
                  vec2_is_zero(between_centres(pair->a.of, pair->b.of, delta)));
}

static mask outlines_hit_at_start(outline_pair *pair, vec2 delta, mask wanted) {
    if (pair->b.form == ELLIPSE_FORM) {
        return OWN(curves_meet)(pair, delta, vec2_zero(), reach_of_outlines(pair), wanted);
    }
    core_gap gap;
    OWN(separate_polygons)(pair, delta, hit_limit(pair, delta), wanted, &gap);
    return both(wanted, within_limit(pair, delta, gap.apart.distance));
}

static mask outlines_hit_on_the_way(outline_pair *pair, vec2 delta, vec2 move, mask wanted) {
    const mask moving = but_not(wanted, vec2_is_zero(move));
    const lanes reach = reach_of_outlines(pair);
    if (!any(moving)) {
        return moving;
    }
    return pair->b.form == POLYGON_FORM ? OWN(polygons_pass)(pair, delta, move, reach, moving)
                                        : OWN(curves_meet)(pair, delta, move, reach, moving);
}

/* ---- Contacts ---- */

typedef struct outline_contact {
    lanes distance; /* between the cores */
    vec2 normal;
    witnesses points; /* on the surfaces */
    mask at_corners;
} outline_contact;

static void contact_from_gap(outline_pair *pair, vec2 delta, const core_gap *gap, mask wanted,
                             facing_faces *faces, outline_contact *found) {
    *found = (outline_contact){
        gap->apart.distance, gap->apart.normal, {vec2_zero(), vec2_zero()}, gap->apart.at_corners};
    if (faces != NULL) {
        OWN(clip_faces)(pair, delta, gap->apart.normal, faces);
        found->points = OWN(find_witnesses)(pair, delta, gap, faces, wanted);
    }
}

/* With faces NULL, the points need not be found. Otherwise it gets those that meet, if any do. */
static void find_contact(outline_pair *pair, vec2 delta, mask wanted, facing_faces *faces,
                         outline_contact *found) {
    if (pair->b.form == ELLIPSE_FORM) {
        const summit top = OWN(separate_curves)(pair, delta, wanted);
        *found = (outline_contact){top.distance, top.normal,
                                   on_surfaces(pair, top.on_cores, top.normal), no_lanes()};
        return;
    }
    core_gap gap;
    OWN(separate_polygons)(pair, delta, splat(INFINITY), wanted, &gap);
    contact_from_gap(pair, delta, &gap, wanted, faces, found);
}

/* Where a pair that misses at time 0 first comes within reach. Returns the time. The distance is
 * not set, and the points need not be for faces NULL. */
static lanes find_touch(outline_pair *pair, vec2 delta, vec2 move, lanes reach, mask wanted,
                        facing_faces *faces, outline_contact *found) {
    if (pair->b.form == POLYGON_FORM) {
        core_gap gap;
        const lanes time = OWN(polygons_touch)(pair, delta, move, reach, wanted, &gap);
        contact_from_gap(pair, vec2_sub(delta, vec2_scale(move, time)), &gap, wanted, faces, found);
        return time;
    }
    witnesses on_cores;
    const touch first = OWN(curves_touch)(pair, delta, move, reach, &on_cores);
    const lanes time = clamp(first.time, zero(), splat(1));
    *found = (outline_contact){reach, first.normal, on_surfaces(pair, on_cores, first.normal),
                               no_lanes()};

    /* A path that only grazes may be nearest at an end of the step. */
    const mask cut_short = but_not(wanted, equal(time, first.time));
    if (any(cut_short)) {
        outline_contact nearest;
        find_contact(pair, vec2_sub(delta, vec2_scale(move, time)), cut_short, faces, &nearest);
        found->normal = vec2_choose(cut_short, nearest.normal, found->normal);
        found->points = choose_witnesses(cut_short, nearest.points, found->points);
    }
    return time;
}

/* Brings the normal into an edge's range. The rest of the contact follows it: where the pair
 * overlaps, b is lifted clear along it and let fall. */
static OUT_OF_LINE void turn_contact(outline_pair *pair, vec2 delta, mask wanted,
                                     facing_faces *faces, outline_contact *contact) {
    const mask turned = OWN(turn_normal)(pair, delta, &contact->normal, wanted);
    const mask overlapping = both(turned, less(contact->distance, pair->radii));
    if (any(overlapping)) {
        const lanes lift = add(subtract(pair->radii, gap_along(pair, delta, contact->normal)),
                               times(add(outline_scale(pair, delta), pair->radii), 0x1p-8f));
        const vec2 move = vec2_scale(contact->normal, lift);
        outline_contact landing;
        const lanes time = find_touch(pair, vec2_add(delta, move), move, pair->radii, overlapping,
                                      faces, &landing);
        const lanes distance = subtract(pair->radii, multiply(lift, subtract(splat(1), time)));
        contact->distance =
            choose(overlapping, minimum(distance, contact->distance), contact->distance);
        contact->points = choose_witnesses(overlapping, landing.points, contact->points);
    }
    if (any(turned) && faces != NULL && pair->b.form != ELLIPSE_FORM) {
        OWN(clip_again)
        (pair, delta, contact->normal, contact->distance, but_not(turned, overlapping), faces,
         &contact->points);
    }
    contact->at_corners = but_not(contact->at_corners, turned);
}

/* ---- Answers, for the pair in the caller's order ---- */

typedef struct ordered_pair {
    outline_pair outlines;
    vec2 delta;
    mask swapped;
} ordered_pair;

KERNEL vec2 point_on_second(const ordered_pair *pair, witnesses points, lanes time) {
    const figure *const a = pair->outlines.a.of, *const b = pair->outlines.b.of;
    const vec2 from_position = vec2_choose(pair->swapped, vec2_add(a->offset, points.on_a),
                                           vec2_add(b->offset, points.on_b));
    const vec2 moved = vec2_scale(vec2_choose(pair->swapped, a->move, b->move), time);
    return vec2_add(vec2_choose(pair->swapped, a->position, b->position),
                    vec2_add(moved, from_position));
}

static OUT_OF_LINE void answer_contact(ordered_pair *ordered, question what, answers *found) {
    outline_pair *const pair = &ordered->outlines;
    const vec2 delta = ordered->delta;
    facing_faces faces, *const wanted_faces = what != ASK_SEPARATION ? &faces : NULL;
    outline_contact contact;
    find_contact(pair, delta, found->all.present, wanted_faces, &contact);
    const bool curved = pair->b.form == ELLIPSE_FORM;
    const mask hitting = curved ? outlines_hit_at_start(pair, delta, found->all.present)
                                : within_limit(pair, delta, contact.distance);
    if (any(is_edge(pair->a.of))) {
        turn_contact(pair, delta, found->all.present, wanted_faces, &contact);
    }
    found->all.value = found->all.key =
        on_side_of_test(subtract(contact.distance, pair->radii), margins_of(pair), hitting);
    found->all.normal = vec2_negate_if(ordered->swapped, contact.normal);
    if (what == ASK_NEIGHBOR) {
        found->all.point = point_on_second(ordered, contact.points, zero());
    } else if (what == ASK_MANIFOLD) {
        const figure *const b = pair->b.of;
        const vec2 midway =
            vec2_half(vec2_add(contact.points.on_b, vec2_sub(contact.points.on_a, delta)));
        const contacts only = {vec2_add(b->position, vec2_add(b->offset, midway)), found->all.value,
                               zero()};
        found->points = only_contact(only);
        if (!curved) {
            OWN(finish_manifold)
            (pair, delta, contact.normal, &faces, contact.at_corners, ordered->swapped,
             &found->points);
        }
    }
}

static OUT_OF_LINE void answer_impact(ordered_pair *ordered, vec2 move, mask at_start,
                                      const inquiry *asked, answers *found) {
    outline_pair *const pair = &ordered->outlines;
    facing_faces faces, *const wanted_faces = asked->what == ASK_IMPACT ? &faces : NULL;
    const bool sliding = asked->options & VOLLEY_SKIP_RECEDING;
    const mask later = but_not(found->all.present, at_start);
    outline_contact contact = {zero(), vec2_zero(), {vec2_zero(), vec2_zero()}, no_lanes()};
    lanes time = zero();
    if (any(later)) {
        time = find_touch(pair, ordered->delta, move, reach_of_outlines(pair), later, wanted_faces,
                          &contact);
        /* Time 0 is kept for pairs that hit before they move. */
        time = only_if(later, maximum(time, splat(LEAST_TIME)));
    }
    found->all.value = found->all.key = time;
    if (asked->what == ASK_TIME && !sliding) {
        return;
    }
    OWN(turn_normal)
    (pair, vec2_sub(ordered->delta, vec2_scale(move, time)), &contact.normal, later);
    if (any(at_start)) {
        outline_contact still;
        find_contact(pair, ordered->delta, at_start, wanted_faces, &still);
        if (wanted_faces != NULL) {
            turn_contact(pair, ordered->delta, at_start, wanted_faces, &still);
        } else {
            OWN(turn_normal)(pair, ordered->delta, &still.normal, at_start);
        }
        contact.normal = vec2_choose(at_start, still.normal, contact.normal);
        contact.points = choose_witnesses(at_start, still.points, contact.points);
    }
    touch first = {time, contact.normal};
    const lanes delay = OWN(break_outline_tie)(pair, ordered->delta, move, ordered->swapped,
                                               found->all.present, &first);
    if (sliding) {
        const mask past =
            OWN(outline_slides_past)(pair, ordered->delta, move, ordered->swapped, first.normal);
        found->all.present = but_not(found->all.present, past);
        found->all.key = minimum(add(time, delay), splat(1));
    }
    found->all.normal = vec2_negate_if(ordered->swapped, first.normal);
    found->all.point = point_on_second(ordered, contact.points, time);
}

static void answer_motion(ordered_pair *ordered, const inquiry *asked, answers *found) {
    outline_pair *const pair = &ordered->outlines;
    const vec2 move = vec2_sub(pair->a.of->move, pair->b.of->move);
    const mask at_start = outlines_hit_at_start(pair, ordered->delta, found->all.present);
    found->all.present =
        either(at_start, outlines_hit_on_the_way(pair, ordered->delta, move,
                                                 but_not(found->all.present, at_start)));
    if (asked->what != ASK_HIT && any(found->all.present)) {
        answer_impact(ordered, move, at_start, asked, found);
    }
}

bool OWN(answer_outlines)(figure *a, figure *b, pair_class families, const inquiry *asked,
                          answers *found) {
    ordered_pair ordered;
    ordered.swapped = OWN(open_outlines)(&ordered.outlines, a, b, families);
    ordered.delta = between_figures(a, b);
    if (any(is_edge(a))) {
        found->all.present =
            but_not(found->all.present, OWN(ruled_out_by_edge)(&ordered.outlines, ordered.delta));
    }
    if (asked->what >= ASK_SEPARATION) {
        answer_contact(&ordered, asked->what, found);
    } else if (any(found->all.present)) {
        answer_motion(&ordered, asked, found);
    }
    return any(ordered.swapped);
}
