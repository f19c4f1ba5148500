/* Contacts and impacts of the classes that go by outlines.
 *
 * 1. Find the normal and the distance, or the time, by the method of the later family.
 * 2. If points are wanted, clip the faces that meet.
 * 3. Bring the normal into an edge's range. */
#include "narrow/outline.h"

typedef struct outline_contact {
    lanes distance; /* between the cores */
    vec2 normal;
    witnesses points; /* on the surfaces */
    mask at_corners;
} outline_contact;

static void contact_from_gap(const shape_pair *pair, vec2 delta, const core_gap *gap,
                             const lanes *places, mask wanted, facing_faces *faces,
                             outline_contact *found) {
    *found = (outline_contact){
        gap->apart.distance, gap->apart.normal, {vec2_zero(), vec2_zero()}, gap->apart.at_corners};
    if (faces != NULL) {
        OWN(clip_faces)(pair, delta, gap->apart.normal, places, faces);
        found->points = OWN(find_witnesses)(pair, delta, gap, faces, wanted);
    }
}

/* With faces NULL, the points need not be found. Otherwise it gets those that meet, if any do. */
static OUT_OF_LINE void find_contact(shape_pair *pair, vec2 delta, mask wanted, facing_faces *faces,
                                     outline_contact *found) {
    core_gap gap;
    if (pair->b.family == ELLIPSES) {
        const gap_maximum top = OWN(separate_curves)(pair, delta, wanted);
        *found = (outline_contact){top.distance, top.normal,
                                   on_surfaces(pair, top.on_cores, top.normal), no_lanes()};
    } else if (pair->b.family == TAPERS) {
        OWN(separate_tapers)(pair, delta, &gap);
        contact_from_gap(pair, delta, &gap, NULL, wanted, faces, found);
    } else if (pair->b.family < POLYGONS) {
        OWN(separate_from_edge)(pair, delta, &gap);
        contact_from_gap(pair, delta, &gap, NULL, wanted, faces, found);
    } else {
        OWN(separate_polygons)(pair, delta, &gap);
        /* An edge's faces may be searched for again, which must not change any lane's. */
        contact_from_gap(pair, delta, &gap, pair->a.family != EDGES ? gap.places : NULL, wanted,
                         faces, found);
    }
}

/* Where a pair that misses at time 0 first comes within reach. Returns the time. The distance is
 * not set, and the points need not be for faces NULL. */
static OUT_OF_LINE lanes find_touch(shape_pair *pair, vec2 delta, vec2 move, lanes reach,
                                    mask wanted, facing_faces *faces, outline_contact *found) {
    if (pair->b.family <= POLYGONS) {
        core_gap gap;
        const lanes time = OWN(polygons_touch)(pair, delta, move, reach, wanted, &gap);
        contact_from_gap(pair, vec2_sub(delta, vec2_scale(move, time)), &gap, gap.places, wanted,
                         faces, found);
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

/* The depth along a turned normal: b is lifted clear along it, and let fall. */
static OUT_OF_LINE void measure_turned_depth(shape_pair *pair, mask overlapping,
                                             facing_faces *faces, outline_contact *contact) {
    const vec2 delta = pair->delta;
    const lanes lift = add(subtract(pair->radii, gap_along(pair, delta, contact->normal)),
                           times(add(outline_scale(pair, delta), pair->radii), 0x1p-8f));
    const vec2 move = vec2_scale(contact->normal, lift);
    outline_contact landing;
    const lanes time =
        find_touch(pair, vec2_add(delta, move), move, pair->radii, overlapping, faces, &landing);
    const lanes distance = subtract(pair->radii, multiply(lift, subtract(splat(1), time)));
    contact->distance =
        choose(overlapping, minimum(distance, contact->distance), contact->distance);
    contact->points = choose_witnesses(overlapping, landing.points, contact->points);
}

/* A solver lets a pair close along its normal by its distance. So a pair that is apart gets the gap
 * along the turned normal, as if the chain went straight on, and the point of b that leads along
 * it. Past the neighbour, that line may run through open air, and would be a shelf for a pair
 * within its margins. That keeps its true distance: the nearer edges are within the margins too,
 * and hold it. */
static OUT_OF_LINE void measure_turned_gap(const shape_pair *pair, mask apart, mask hitting,
                                           outline_contact *contact) {
    const vec2 normal = contact->normal, lead = OWN(outline_support)(&pair->b, vec2_negate(normal));
    lanes gap = minimum(gap_along(pair, pair->delta, normal), contact->distance);
    if (any(both(apart, hitting))) {
        gap =
            choose(both(hitting, OWN(past_neighbour)(pair, normal, lead)), contact->distance, gap);
    }
    gap = maximum(gap, pair->radii);
    const witnesses on_cores = {vec2_sub(vec2_add(pair->delta, lead), vec2_scale(normal, gap)),
                                lead};
    contact->distance = choose(apart, gap, contact->distance);
    contact->points = choose_witnesses(apart, on_surfaces(pair, on_cores, normal), contact->points);
}

/* Brings the normal at time 0 into an edge's range. The rest of the contact follows it. */
static OUT_OF_LINE void turn_contact(shape_pair *pair, mask wanted, mask hitting,
                                     facing_faces *faces, outline_contact *contact) {
    const mask turned = OWN(turn_normal)(pair, pair->delta, &contact->normal, wanted);
    const mask overlapping = both(both(turned, hitting), less(contact->distance, pair->radii));
    const mask apart = but_not(turned, overlapping);
    if (any(overlapping)) {
        measure_turned_depth(pair, overlapping, faces, contact);
    }
    if (any(apart) && pair->asked >= ASK_SEPARATION) {
        measure_turned_gap(pair, apart, hitting, contact);
    }
    if (any(turned) && faces != NULL && pair->b.family != ELLIPSES) {
        OWN(clip_again)
        (pair, pair->delta, contact->normal, contact->distance, apart, faces, &contact->points);
    }
    contact->at_corners = but_not(contact->at_corners, turned);
}

/* On the shape that the caller gave second. */
KERNEL vec2 point_on_second(const shape_pair *pair, witnesses points, lanes time) {
    const placed *const a = pair->a.of, *const b = pair->b.of;
    const vec2 from_position = vec2_choose(pair->swapped, vec2_add(a->offset, points.on_a),
                                           vec2_add(b->offset, points.on_b));
    const vec2 moved = vec2_scale(vec2_choose(pair->swapped, a->move, b->move), time);
    return vec2_add(vec2_choose(pair->swapped, a->position, b->position),
                    vec2_add(moved, from_position));
}

void OWN(outlines_contact)(shape_pair *pair, answer *found) {
    const bool curved = pair->b.family == ELLIPSES;
    const bool by_centre = pair->asked == ASK_MANIFOLD && pair->a.family == CIRCLES && !curved;
    const bool needs_points =
        (pair->asked == ASK_MANIFOLD && !by_centre) || pair->asked == ASK_NEIGHBOR;
    facing_faces faces, *const wanted_faces = needs_points ? &faces : NULL;
    outline_contact contact;
    find_contact(pair, pair->delta, found->present, wanted_faces, &contact);
    const mask hitting = hits_at_distance(pair, contact.distance, outline_scale(pair, pair->delta),
                                          curved ? ELLIPSE_DOUBT : DISTANCE_DOUBT, found->present);
    if (pair->a.family == EDGES) {
        turn_contact(pair, found->present, hitting, wanted_faces, &contact);
    }
    found->value = found->key =
        on_side_of_test(subtract(contact.distance, pair->radii), pair->margins, hitting);
    found->normal = vec2_negate_if(pair->swapped, contact.normal);
    found->has_second = no_lanes();
    if (by_centre) {
        found->first = circle_contact(pair->a.of, contact.normal, found->value);
    } else if (pair->asked == ASK_NEIGHBOR) {
        found->point = point_on_second(pair, contact.points, zero());
    } else if (pair->asked == ASK_MANIFOLD) {
        const placed *const b = pair->b.of;
        const vec2 midway =
            vec2_half(vec2_add(contact.points.on_b, vec2_sub(contact.points.on_a, pair->delta)));
        found->first = (contact_point){vec2_add(b->position, vec2_add(b->offset, midway)),
                                       found->value, zero()};
        if (!curved && pair->b.family != CIRCLES) {
            OWN(finish_manifold)(pair, contact.normal, &faces, contact.at_corners, found);
        }
    }
}

void OWN(outlines_impact)(shape_pair *pair, mask at_start, answer *found) {
    facing_faces faces, *const wanted_faces = pair->asked == ASK_IMPACT ? &faces : NULL;
    const bool sliding = pair->options & VOLLEY_SKIP_RECEDING;
    const mask later = but_not(found->present, at_start);
    outline_contact contact = {zero(), vec2_zero(), {vec2_zero(), vec2_zero()}, no_lanes()};
    lanes time = zero();
    if (any(later)) {
        time =
            find_touch(pair, pair->delta, pair->move, pair->reach, later, wanted_faces, &contact);
        time = only_if(later, maximum(time, splat(LEAST_TIME)));
    }
    found->value = found->key = time;
    if (pair->asked == ASK_TIME && !sliding) {
        return;
    }
    OWN(turn_normal)
    (pair, vec2_sub(pair->delta, vec2_scale(pair->move, time)), &contact.normal, later);
    if (any(at_start)) {
        outline_contact still;
        find_contact(pair, pair->delta, at_start, wanted_faces, &still);
        if (wanted_faces != NULL) {
            turn_contact(pair, at_start, at_start, wanted_faces, &still);
        } else {
            OWN(turn_normal)(pair, pair->delta, &still.normal, at_start);
        }
        contact.normal = vec2_choose(at_start, still.normal, contact.normal);
        contact.points = choose_witnesses(at_start, still.points, contact.points);
    }
    touch first = {time, contact.normal};
    const lanes delay = OWN(break_outline_tie)(pair, found->present, &first);
    if (sliding) {
        found->present = but_not(found->present, OWN(outline_slides_past)(pair, first.normal));
        found->key = minimum(add(time, delay), splat(1));
    }
    found->normal = vec2_negate_if(pair->swapped, first.normal);
    found->point = point_on_second(pair, contact.points, time);
}
