/* The separation, manifold and neighbor of one pair, against the oracle. */
#include "checks.h"
#include "edges.h"
#include "fields.h"
#include "geometries.h"
#include "single.h"
#include "witness.h"

static double contact_tolerance(const volley_shape *a, const volley_shape *b) {
    return oracle_distance_tolerance(a, b, oracle_gap_at(a, b, 0));
}

static bool is_the_gap(const volley_shape *a, const volley_shape *b, volley_separation found) {
    const double gap = oracle_gap_at(a, b, 0);
    const double tolerance = contact_tolerance(a, b);
    REQUIRE_THAT(fabs((double)found.distance - gap) <= tolerance,
                 "a distance of %.9g for a gap of %.9g; the tolerance is %.3g",
                 (double)found.distance, gap, tolerance);
    return leads_out(a, b, widen(found.normal_x, found.normal_y), tolerance);
}

/* A turned normal is not the shortest way out, but its depth still leaves the pair just touching.
 * A pair that is apart has the gap along it, as far as that stays on its side of the test.
 * Within its margins, one that reaches past the neighbour has its true distance. */
static bool clears_the_edge(const volley_shape *a, const volley_shape *b, volley_separation found) {
    const double tolerance = 2 * contact_tolerance(a, b);
    REQUIRE(isfinite(found.distance));
    const double gap = oracle_gap_at(a, b, 0), margins = oracle_margins(a, b);
    const double along = fmax(oracle_gap_along(a, b, 0, widen(found.normal_x, found.normal_y)), 0);
    const double expected = found.distance > a->margin + b->margin ? fmax(along, margins) : along;
    const bool is_true_distance = found.distance <= a->margin + b->margin &&
                                  may_pass_neighbour(a, b, widen(found.normal_x, found.normal_y)) &&
                                  fabs((double)found.distance - gap) <= tolerance / 2;
    REQUIRE_THAT(gap <= tolerance || is_true_distance ||
                     fabs((double)found.distance - expected) <= tolerance / 2,
                 "a distance of %.9g for a gap of %.9g along the normal", (double)found.distance,
                 along);
    if (gap < -tolerance) {
        const double after = oracle_gap_after(
            a, b, times(widen(found.normal_x, found.normal_y), -(double)found.distance));
        REQUIRE_THAT(fabs(after) <= tolerance, "a distance of %.9g leaves a gap of %.9g",
                     (double)found.distance, after);
    }
    return true;
}

bool separations_are_the_shortest_way_out(const trial *input) {
    TAKE_PAIR(input);
    const volley_separation found = separation_of(a, b);
    if (!is_answered(a, b)) {
        const volley_separation none = {INFINITY, 0, 0};
        REQUIRE(same_bits(&found, &none, sizeof none));
        return true;
    }
    STEP(normal_is_allowed(a, b, widen(found.normal_x, found.normal_y)));
    STEP((normal_is_turned(a, b, 0) ? clears_the_edge : is_the_gap)(a, b, found));

    const volley_shape bare[] = {unfiltered(held_still(*a)), unfiltered(held_still(*b))};
    const volley_separation when_bare = separation_of(&bare[0], &bare[1]);
    REQUIRE(same_bits(&found, &when_bare, sizeof found));
    REQUIRE(!ways_must_agree() ||
            (found.distance <= a->margin + b->margin) == volley_test(&bare[0], &bare[1]));
    if (a->kind == VOLLEY_CIRCLE && b->kind == VOLLEY_CIRCLE && a->x == b->x && a->y == b->y) {
        REQUIRE(found.normal_x == 1 && found.normal_y == 0);
    }
    return true;
}

static bool lies_midway(const volley_shape *a, const volley_shape *b, volley_contact contact,
                        vector normal) {
    const vector point = widen(contact.x, contact.y);
    REQUIRE(isfinite(length(point)) && isfinite(contact.distance));
    const vector half = times(normal, (double)contact.distance / 2);
    const double tolerance = contact_tolerance(a, b) + oracle_rounding(point);
    if (normal_is_turned(a, b, 0) && oracle_gap_at(a, b, 0) > -contact_tolerance(a, b)) {
        /* No line along the normal need meet the edge, and the test may have moved the distance. */
        const double moved =
            contact.distance > a->margin + b->margin ? oracle_margins(a, b) / 2 : 0;
        return is_edge(a) ? lies_on(b, 0, plus(point, half), 2 * tolerance + moved)
                          : lies_on(a, 0, minus(point, half), 2 * tolerance + moved);
    }
    return lies_on(a, 0, minus(point, half), tolerance) &&
           lies_on(b, 0, plus(point, half), tolerance);
}

bool manifolds_lie_between_the_surfaces(const trial *input) {
    TAKE_PAIR(input);
    static const volley_manifold none;
    const volley_manifold found = manifold_of(a, b);
    if (!is_answered(a, b)) {
        REQUIRE(same_bits(&found, &none, sizeof none));
        return true;
    }
    const volley_separation separation = separation_of(a, b);
    const vector normal = widen(found.normal_x, found.normal_y);
    REQUIRE(found.count == 1 || found.count == 2);
    REQUIRE(found.points[0].distance == separation.distance);
    REQUIRE(found.normal_x == separation.normal_x && found.normal_y == separation.normal_y);
    STEP(lies_midway(a, b, found.points[0], normal));
    if (found.count == 1) {
        REQUIRE(same_bits(&found.points[1], &none.points[1], sizeof(volley_contact)));
        return true;
    }
    REQUIRE(plain_kind(a) != VOLLEY_CIRCLE && plain_kind(b) != VOLLEY_CIRCLE);
    REQUIRE(found.points[1].distance >= found.points[0].distance);
    REQUIRE(found.points[1].feature != found.points[0].feature);
    return lies_midway(a, b, found.points[1], normal);
}

static volley_shape jostled(volley_shape box, dice *random) {
    const double x = between(random, -0.002, 0.002);
    translate(&box, x, between(random, -0.002, 0.002));
    const vector axis = turned(widen(box.cos, box.sin), heading(between(random, -0.002, 0.002)));
    box.cos = (float)axis.x;
    box.sin = (float)axis.y;
    return box;
}

static vector span_along(const volley_shape *box, vector direction) {
    convex form;
    oracle_form(box, &form);
    const double centre = dot(form.anchor, direction);
    return (vector){centre - convex_reach(&form, times(direction, -1)),
                    centre + convex_reach(&form, direction)};
}

/* Whether two parallel boxes rest face to face, with no corner so near another that a nudge would
 * change which of them bounds the contact. If so, shared is the stretch where the faces meet. */
static bool rest_face_to_face(const volley_shape *a, const volley_shape *b, vector *along,
                              vector *shared) {
    if (!oracle_both_valid(a, b) || fabs(oracle_gap_at(a, b, 0)) > 0.03) {
        return false;
    }
    *along = quarter_turn(oracle_measure(a, b, (vector){0, 0}, (vector){0, 0}).normal);
    const vector spans[] = {span_along(a, *along), span_along(b, *along)};
    *shared = (vector){fmax(spans[0].x, spans[1].x), fmin(spans[0].y, spans[1].y)};
    const vector turn = turned(widen(a->cos, -a->sin), widen(b->cos, b->sin));
    return fabs(turn.x * turn.y) < 1e-6 && shared->y - shared->x > 0.2 &&
           fabs(spans[0].x - spans[1].x) > 0.1 && fabs(spans[0].y - spans[1].y) > 0.1 &&
           fmin(thickness_of(a), thickness_of(b)) > 0.2;
}

bool faces_keep_two_points_and_their_features(const trial *input) {
    TAKE_PAIR(input);
    vector along;
    vector shared;
    ASSUME(rest_face_to_face(a, b, &along, &shared));
    dice random = {input->detail};
    uint32_t features[2] = {0, 0};
    for (int frame = 0; frame < 8; frame++) {
        const volley_shape nudged_a = frame == 0 ? *a : jostled(*a, &random);
        const volley_shape nudged_b = frame == 0 ? *b : jostled(*b, &random);
        const volley_manifold found = manifold_of(&nudged_a, &nudged_b);
        REQUIRE_THAT(found.count == 2, "one point in frame %d", frame);
        REQUIRE(found.points[0].feature != found.points[1].feature);
        for (int i = 0; i < 2; i++) {
            const volley_contact contact = found.points[i];
            const double place = dot(widen(contact.x, contact.y), along);
            const int end = place > (shared.x + shared.y) / 2;
            REQUIRE(fabs(place - (end ? shared.y : shared.x)) < 0.03);
            REQUIRE_THAT(frame == 0 || contact.feature == features[end],
                         "feature 0x%x became 0x%x in frame %d", (unsigned)features[end],
                         (unsigned)contact.feature, frame);
            features[end] = contact.feature;
        }
        REQUIRE(features[0] != features[1]);
    }
    return true;
}

static volley_shape moved_to(volley_shape shape, float x, float y, volley_rotation rotation) {
    translate(&shape, (double)x, (double)y);
    shape.cos = rotation.cos;
    shape.sin = rotation.sin;
    return shape;
}

/* A box rocks on one corner, from nearly flat on one side to nearly flat on the other. */
static bool rocks_on_one_feature(const volley_shape *floor, const volley_shape *upright, int corner,
                                 bool floor_first) {
    uint32_t feature = 0;
    for (int degrees = 1; degrees < 90; degrees++) {
        const volley_rotation rotation = volley_degrees((float)(90 * corner + degrees));
        volley_shape box = moved_to(*upright, 0.5F, 9, rotation);
        translate(&box, 0, -0.005 - oracle_gap_at(floor, &box, 0));
        const volley_manifold found =
            floor_first ? manifold_of(floor, &box) : manifold_of(&box, floor);
        REQUIRE_THAT(degrees == 1 || found.points[0].feature == feature,
                     "corner %d changes its feature at %d degrees", corner, degrees);
        feature = found.points[0].feature;
    }
    return true;
}

bool a_rocking_corner_keeps_its_feature(void) {
    const volley_shape floors[] = {volley_aabb(0, 0, 9, 1),
                                   volley_obb(0, 0, 1, 9, volley_degrees(90)),
                                   volley_capsule(-9, 0, 9, 0, 1),
                                   volley_taper(-9, 0, 9, 0, 1, 1),
                                   in_place(add_hull(3, (float[]){-9, 1, 9, 1, 0, -4}, 0)),
                                   in_place(add_edge(0, 2, (float[]){9, 1, -9, 1}))};
    const volley_shape boxes[] = {
        volley_obb(0, 0, 1, 0.5F, volley_degrees(0)),
        in_place(add_hull(4, (float[]){1, 0.5F, -1, 0.5F, -1, -0.5F, 1, -0.5F}, 0))};
    for (size_t i = 0; i < 8 * COUNT_OF(floors); i++) {
        STEP(rocks_on_one_feature(&floors[i / 8], &boxes[i / 4 % 2], (int)(i % 4), true));
        STEP(rocks_on_one_feature(&floors[i / 8], &boxes[i / 4 % 2], (int)(i % 4), false));
    }
    return true;
}

bool neighbors_lie_on_the_surface(const trial *input) {
    TAKE_PAIR(input);
    ASSUME(oracle_query_faults(a) == 0);
    const volley_neighbor none = no_neighbor();
    const volley_neighbor found = neighbor_of(a, b, INFINITY);
    if (!is_answered(a, b) || !oracle_filter_passes(a, b)) {
        REQUIRE(same_bits(&found, &none, sizeof none));
        return true;
    }
    REQUIRE(found.row == 0);
    const double gap = oracle_gap_at(a, b, 0);
    if ((is_edge(a) || is_edge(b)) && gap > -contact_tolerance(a, b)) {
        REQUIRE(gap <= contact_tolerance(a, b) ||
                fabs((double)found.distance - gap) <= contact_tolerance(a, b));
    } else {
        REQUIRE(found.distance == separation_of(a, b).distance);
    }
    REQUIRE(neighbor_of(a, b, fmaxf(found.distance, 0)).row == 0);
    if (found.distance > 0) {
        const volley_neighbor too_far = neighbor_of(a, b, nextafterf(found.distance, 0));
        REQUIRE(same_bits(&too_far, &none, sizeof none));
    }
    return faces(a, b, 0, widen(found.x, found.y), widen(found.normal_x, found.normal_y),
                 contact_tolerance(a, b));
}
