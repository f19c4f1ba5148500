/* Solids of generated outlines, held to the slabs of regions.h. */
#include "checks.h"
#include "fields.h"
#include "forms.h"
#include "geometries.h"
#include "regions.h"

#include <stdlib.h>
#include <string.h>

/* On a small grid, points and sides coincide in every way. A turned grid makes them all but do so.
 */
static drawing random_drawing(dice *random) {
    static const vector origins[] = {{0, 0}, {0, 0}, {-3, -3}, {1000.1, -300.7}, {-65536, 262144}};
    drawing art = {.options = one_in(random, 2) ? VOLLEY_MERGE_RINGS : 0};
    const vector origin = origins[below(random, COUNT_OF(origins))];
    const double unit = origin.y > 1e5 ? 64 : ldexp(1, whole_between(random, -1, 5));
    const vector axis = one_in(random, 4) ? heading(between(random, 0, 7)) : (vector){1, 0};
    const size_t style = below(random, 4), rings = 1 + below(random, style == 0 ? 24 : 4);
    const int cells = whole_between(random, 2, 7);
    for (size_t ring = 0; ring < rings; ring++) {
        const size_t count = style == 0 ? 4 : 3 + below(random, 24 / rings),
                     turn = 1 + 2 * below(random, 2);
        vector corner = {whole_between(random, 0, cells), 0};
        corner.y = whole_between(random, 0, cells);
        const double width = whole_between(random, 1, 2);
        for (size_t i = 0; i < count; i++) {
            vector point =
                plus(corner, (vector){(i * turn + 1) % 4 >= 2 ? width : 0, i * turn % 4 >= 2});
            if (style == 1) {
                point = times(heading(2 * HALF_TURN * (double)i / (double)count),
                              between(random, 0.2, 4));
            } else if (style > 1) {
                point.x = style == 2 ? whole_between(random, 0, cells) : between(random, 0, cells);
                point.y = style == 2 ? whole_between(random, 0, cells) : between(random, 0, cells);
            }
            const vector placed = plus(origin, times(turned(point, axis), unit));
            if (one_in(random, 12)) {
                draw_point(&art, placed, false);
            }
            draw_point(&art, placed, i + 1 == count);
        }
    }
    return art;
}

/* The drawing, and where it stands in the world. */
typedef struct exhibit {
    drawing art;
    region slabs, wide; /* the second lacks the slivers */
    solid made;
    vector origin, axis; /* the length of the second scales */
    double rounding;     /* in the drawing's units */
    dice random;
} exhibit;

static vector to_world(const exhibit *shown, vector local) {
    return plus(shown->origin, turned(local, shown->axis));
}

static vector unturned(const exhibit *shown, vector way) {
    return times((vector){dot(way, shown->axis), cross(shown->axis, way)},
                 1 / dot(shown->axis, shown->axis));
}

/* Often on the vertical through a corner, where the cuts are. */
static vector random_place(exhibit *shown) {
    const region *const slabs = &shown->slabs;
    vector place = {
        between(&shown->random, slabs->low.x - slabs->size / 8, slabs->high.x + slabs->size / 8),
        0};
    place.y =
        between(&shown->random, slabs->low.y - slabs->size / 8, slabs->high.y + slabs->size / 8);
    if (one_in(&shown->random, 3)) {
        place.x = (double)shown->art.points[2 * below(&shown->random, shown->art.point_count)];
    }
    return place;
}

static volley_shape random_probe(exhibit *shown) {
    dice *const random = &shown->random;
    const vector at = to_world(shown, random_place(shown));
    const float x = (float)at.x, y = (float)at.y;
    const float size =
        (float)(shown->slabs.size * length(shown->axis) * between(random, 0.002, 0.1));
    const volley_rotation rotation = volley_degrees((float)between(random, 0, 360));
    const float end_x = x + 2 * size * rotation.cos, end_y = y + 2 * size * rotation.sin;
    switch (below(random, 8)) {
    case 0:
        return volley_circle(x, y, size);
    case 1:
        return volley_obb(x, y, size, size / 2, rotation);
    case 2:
        return volley_capsule(x, y, end_x, end_y, one_in(random, 2) ? 0 : size / 2);
    case 3:
        return volley_taper(x, y, end_x, end_y, size, size / 3);
    case 4:
        return volley_ellipse(x, y, size, size / 3, rotation);
    case 5:
        return volley_instance(
            shared_atlas(), add_hull(3, (float[]){0, 0, size, 0, 0, 2 * size}, 0), x, y, rotation);
    default:
        return volley_circle(x, y, 0);
    }
}

static void form_in_drawing(const exhibit *shown, const volley_shape *shape, convex *form) {
    oracle_form(shape, form);
    form->anchor = unturned(shown, minus(form->anchor, shown->origin));
    for (disc *each = form->discs; each < form->discs + form->count; each++) {
        *each = (disc){unturned(shown, each->centre), each->radius / length(shown->axis)};
    }
    for (int i = 0; i < 2; i++) {
        form->half_axes[i] = unturned(shown, form->half_axes[i]);
    }
}

/* Where cells meet, the gap to one is no measure of the depth in all. So depth is judged from the
 * empty ones. */
static bool is_exact(exhibit *shown) {
    volley_shape probe = random_probe(shown);
    vector path = {0, 0};
    if (one_in(&shown->random, 3)) {
        const vector move = minus(to_world(shown, random_place(shown)), widen(probe.x, probe.y));
        probe = moving(probe, (float)move.x / 2, (float)move.y / 2);
        path = unturned(shown, widen(probe.move_x, probe.move_y));
    }
    convex form;
    form_in_drawing(shown, &probe, &form);
    const double gap = gap_to_cells(&shown->slabs, &form, path, true);
    const bool is_inside =
        gap_to_cells(&shown->wide, &form, path, true) < -shown->rounding ||
        gap_to_cells(&shown->slabs, &form, (vector){0, 0}, false) > shown->rounding;
    const bool hits = hits_solid(&shown->made, probe);
    REQUIRE_THAT(hits ? gap <= shown->rounding : !is_inside,
                 "kind %d at (%.9g, %.9g) %s with a gap of %g", (int)probe.kind, (double)probe.x,
                 (double)probe.y, hits ? "hits" : "misses", gap);
    return true;
}

/* From a point, the nearest row is the nearest side, inside and out. A ray meets a true side too.
 */
static bool is_filled_and_smooth(exhibit *shown) {
    const vector world = to_world(shown, random_place(shown));
    const volley_shape point = volley_circle((float)world.x, (float)world.y, 0);
    convex form, at_side;
    form_in_drawing(shown, &point, &form);
    const double scale = length(shown->axis), rounding = shown->rounding;
    const bool inside = is_drawn_at(&shown->art, form.anchor);
    const double distance = gap_to_cells(&shown->slabs, &form, (vector){0, 0}, !inside);
    volley_neighbor nearest;
    REQUIRE(volley_nearest(&point, &shown->made.batch, INFINITY, &nearest) == VOLLEY_OK);
    const double found = (double)nearest.distance / scale * (inside ? -1 : 1);
    /* A sliver that is thinner than the rounding may be lost. */
    REQUIRE_THAT(found >= distance - rounding, "(%.9g, %.9g) is %g from a side, not %g", world.x,
                 world.y, distance, found);
    const vector normal = unturned(shown, times(widen(nearest.normal_x, nearest.normal_y), scale));
    /* Where two rings touch, an edge of either may be the nearest, with a normal of its own. */
    make_disc(&at_side,
              inside ? plus(form.anchor, times(normal, found))
                     : unturned(shown, minus(widen(nearest.x, nearest.y), shown->origin)),
              0);
    REQUIRE(gap_to_cells(&shown->slabs, &at_side, (vector){0, 0}, !inside) <= 4 * rounding);
    for (int i = 0; i < 8 && found > 4 * rounding; i++) {
        const vector near = plus(form.anchor, times(heading(i + 0.5), found - 4 * rounding));
        make_disc(&at_side, near, 0);
        REQUIRE_THAT(is_drawn_at(&shown->art, near) == inside ||
                         gap_to_cells(&shown->slabs, &at_side, (vector){0, 0}, inside) <= rounding,
                     "(%.9g, %.9g) has a side nearer than %g", world.x, world.y, found);
    }
    return true;
}

static bool matches_its_drawing(exhibit *shown) {
    const region *const slabs = &shown->slabs;
    const volley_status status = make_solid(&shown->art, &shown->made);
    const double reach = fmax(length(slabs->low), length(slabs->high)) + slabs->size;
    shown->rounding = 0x1p-19 * reach + 0x1p-17 * slabs->size;
    const double area_rounding = 0x1p-22 * reach * slabs->size * (double)shown->art.point_count;
    REQUIRE_THAT(fabs(area_of_solid(&shown->made) - slabs->area) <= area_rounding,
                 "the area is %.9g, not %.9g", area_of_solid(&shown->made), slabs->area);
    REQUIRE(status == (shown->made.count > 0 ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY));
    if (slabs->area <= area_rounding) {
        return true;
    }
    shown->wide = without_slivers(slabs, shown->rounding);
    shown->axis = (vector){1, 0};
    if (one_in(&shown->random, 2)) {
        const vector axis =
            times(heading(between(&shown->random, 0, 7)), between(&shown->random, 0.5, 2));
        const volley_rotation rotation = {(float)axis.x, (float)axis.y};
        shown->axis = widen(rotation.cos, rotation.sin);
        shown->origin = (vector){3, -1};
        place_solid(&shown->made, shown->origin, rotation);
    }
    for (int probe = 0; probe < 12; probe++) {
        STEP(is_exact(shown) &&
             (shown->art.options & VOLLEY_PIECES_ONLY || is_filled_and_smooth(shown)));
    }
    return true;
}

bool solids_match_their_drawings(const trial *input) {
    exhibit shown = {.random = {input->detail}};
    shown.art = random_drawing(&shown.random);
    shown.art.options |= one_in(&shown.random, 4) ? VOLLEY_PIECES_ONLY : 0;
    shown.slabs = cut_into_slabs(&shown.art);
    while (!take_turn(below(&shown.random, 8), input->detail)) {
    }
    const bool matches = matches_its_drawing(&shown);
    free(shown.wide.cells);
    free(shown.slabs.cells);
    free_solid(&shown.made);
    return matches;
}

/* ---- Two solids, and a solid transformed ---- */

/* It stops at the first that is clearly an overlap. Cells thinner than width do not count. */
static double gap_between_drawings(const region slabs[2], double width, double rounding) {
    const region one = without_slivers(&slabs[0], width), other = without_slivers(&slabs[1], width);
    double gap = HUGE_VAL;
    for (const trapezoid *cell = one.cells; gap >= -rounding && cell < one.cells + one.count;
         cell++) {
        convex form;
        form_of_cell(&one, cell, &form);
        gap = cell->filled ? fmin(gap, gap_to_cells(&other, &form, (vector){0, 0}, true)) : gap;
    }
    free(one.cells);
    free(other.cells);
    return gap;
}

static bool meet_as_their_drawings_do(const region slabs[2], const solid made[2], double rounding) {
    const double gap = gap_between_drawings(slabs, 0, rounding);
    const bool must_hit =
        gap < -rounding && gap_between_drawings(slabs, rounding, rounding) < -rounding;
    for (size_t first = 0; first < 2; first++) {
        volley_pair pair;
        volley_pairs hits = {.items = &pair, .capacity = 1};
        volley_overlap_pairs(&made[first].batch, &made[1 - first].batch, &hits);
        REQUIRE_THAT(hits.count > 0 ? gap <= rounding : !must_hit, "%zu pairs at a gap of %g",
                     hits.count, gap);
        volley_manifold contact;
        REQUIRE(volley_manifolds(&made[first].batch, &made[1 - first].batch, &pair, hits.count,
                                 &contact) == VOLLEY_OK);
        REQUIRE(hits.count == 0 ||
                (contact.points[0].distance <= 0 &&
                 fabs(length(widen(contact.normal_x, contact.normal_y)) - 1) < 1e-5));
    }
    return true;
}

bool solids_meet_each_other_where_they_overlap(const trial *input) {
    dice random = {input->detail};
    drawing arts[2] = {random_drawing(&random), random_drawing(&random)};
    region slabs[2] = {cut_into_slabs(&arts[0]), cut_into_slabs(&arts[1])};
    const double scale = slabs[0].size / (slabs[1].size + 1) * between(&random, 0.05, 1);
    vector corner = {between(&random, slabs[0].low.x - slabs[0].size / 2, slabs[0].high.x), 0};
    corner.y = between(&random, slabs[0].low.y - slabs[0].size / 2, slabs[0].high.y);
    for (float *point = arts[1].points; point < arts[1].points + 2 * arts[1].point_count;
         point += 2) {
        const vector moved =
            plus(corner, times(minus(widen(point[0], point[1]), slabs[1].low), scale));
        point[0] = (float)moved.x;
        point[1] = (float)moved.y;
    }
    free(slabs[1].cells);
    slabs[1] = cut_into_slabs(&arts[1]);
    solid made[2];
    make_solid(&arts[0], &made[0]);
    make_solid(&arts[1], &made[1]);
    use_best_backend();
    discarded =
        made[0].count == 0 || made[1].count == 0 || slabs[0].count * slabs[1].count > 100000;
    const bool meet = discarded || meet_as_their_drawings_do(
                                       slabs, made, 0x1p-16 * (length(corner) + slabs[0].size));
    for (size_t i = 0; i < 2; i++) {
        free(slabs[i].cells);
        free_solid(&made[i]);
    }
    return meet;
}

static bool acts_as_the_mapped_drawing(exhibit *shown) {
    dice *const random = &shown->random;
    ASSUME(make_solid(&shown->art, &shown->made) == VOLLEY_OK);
    const vector across = times(heading(between(random, 0, 7)), between(random, 0.5, 2));
    const vector up =
        turned(across, times(heading(between(random, 0.5, 2.5)), one_in(random, 2) ? 1.5 : -0.75));
    const float matrix[] = {(float)across.x, (float)across.y, (float)up.x, (float)up.y, 7, -2};
    for (volley_shape *row = shown->made.rows; row < shown->made.rows + shown->made.count; row++) {
        const uint32_t original = row->geometry;
        REQUIRE(volley_atlas_add_transformed(shown->made.atlas, original, matrix, &row->geometry) ==
                VOLLEY_OK);
        REQUIRE(volley_atlas_remove(shown->made.atlas, original) == VOLLEY_OK);
    }
    /* The slabs stay upright in the drawing, so they are mapped cell by cell. */
    region *const slabs = &shown->slabs;
    const double rounding =
        0x1p-16 * (fmax(length(slabs->low), length(slabs->high)) + slabs->size + 10);
    const double determinant = cross(widen(matrix[0], matrix[1]), widen(matrix[2], matrix[3]));
    REQUIRE(fabs(area_of_solid(&shown->made) - slabs->area * fabs(determinant)) <=
            4 * rounding * slabs->size);
    shown->axis = (vector){1, 0};
    for (int probe = 0; probe < 20; probe++) {
        const vector local = random_place(shown);
        const vector world =
            plus(plus(times(across, local.x), times(up, local.y)), (vector){7, -2});
        const volley_shape point = volley_circle((float)world.x, (float)world.y, 0);
        const bool inside = is_drawn_at(&shown->art, local);
        convex form;
        make_disc(&form, local, 0);
        volley_neighbor nearest;
        if (gap_to_cells(slabs, &form, (vector){0, 0}, !inside) < 4 * rounding) {
            continue;
        }
        REQUIRE(volley_nearest(&point, &shown->made.batch, INFINITY, &nearest) == VOLLEY_OK);
        REQUIRE(hits_solid(&shown->made, point) == inside && (nearest.distance < 0) == inside);
        /* The nearest of the mapped edges, whichever way they face. */
        double least = HUGE_VAL;
        for (size_t row = 0; row < shown->made.count; row++) {
            float ends[2 * VOLLEY_MAX_CORNERS];
            if (volley_atlas_corners(shown->made.atlas, shown->made.rows[row].geometry, ends) ==
                2) {
                convex side;
                make_disc(&side, widen(ends[0], ends[1]), 0);
                add_disc(&side, minus(widen(ends[2], ends[3]), side.anchor), 0);
                make_disc(&form, widen(point.x, point.y), 0);
                least =
                    fmin(least, convex_gap(&side, &form, (vector){0, 0}, (vector){0, 0}).distance);
            }
        }
        const vector to_side = minus(widen(nearest.x, nearest.y), world);
        REQUIRE(fabs(fabs((double)nearest.distance) - least) <= rounding);
        REQUIRE(!inside || length(plus(to_side, times(widen(nearest.normal_x, nearest.normal_y),
                                                      (double)nearest.distance))) <= 4 * rounding);
    }
    return true;
}

bool transformed_solids_still_act_as_one(const trial *input) {
    exhibit shown = {.random = {input->detail}};
    shown.art = random_drawing(&shown.random);
    shown.slabs = cut_into_slabs(&shown.art);
    use_best_backend();
    const bool acts = acts_as_the_mapped_drawing(&shown);
    free(shown.slabs.cells);
    free_solid(&shown.made);
    return acts;
}
