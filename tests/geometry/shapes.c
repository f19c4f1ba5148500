/* Sizes, directions and placements. */
#include "shapes.h"

#include "fields.h"
#include "geometries.h"
#include "oracle.h"
#include "trial.h"

double power_between(dice *random, int low, int high) {
    const double digits = between(random, 0.5, 1);
    return ldexp(digits, whole_between(random, low, high));
}

static double either_sign(dice *random, double value) { return one_in(random, 2) ? value : -value; }

static double snap(const world *place, double value) {
    return place->on_grid ? round(value / place->scale * 4) * place->scale / 4 : value;
}

vector snap_both(const world *place, vector value) {
    return (vector){snap(place, value.x), snap(place, value.y)};
}

void vary_options(world *place, dice *random) {
    place->margins = one_in(random, 3);
    place->motion = one_in(random, 3);
    place->filters = one_in(random, 4);
    place->faults = one_in(random, 4);
}

world random_world(dice *random) {
    world place = {.scale = 1, .axis = {1, 0}, .older_geometries = geometry_count()};
    place.all_kinds = one_in(random, 3);
    place.zoom = one_in(random, 2) ? 1 : ldexp(1, whole_between(random, -9, 9));
    if (one_in(random, 2)) {
        place.scale = ldexp(1, whole_between(random, -72, 28));
    }
    if (!one_in(random, 4)) {
        place.axis = heading(one_in(random, 8) ? HALF_TURN / 4 : between(random, 0, HALF_TURN));
    }
    place.on_grid = one_in(random, 4);
    place.stretch = one_in(random, 2) ? 2 : 14;
    if (one_in(random, 2)) {
        const double distance = fmin(place.scale * power_between(random, 0, 26), 0x1p30);
        place.origin = snap_both(&place, times(random_direction(&place, random), distance));
    }
    vary_options(&place, random);
    return place;
}

volley_kind random_rounded_box(dice *random) {
    static const volley_kind kinds[] = {VOLLEY_CIRCLE, VOLLEY_AABB, VOLLEY_OBB, VOLLEY_CAPSULE};
    return kinds[below(random, COUNT_OF(kinds))];
}

volley_kind random_kind(const world *place, dice *random) {
    static const volley_kind others[] = {VOLLEY_ELLIPSE, VOLLEY_TAPER, VOLLEY_INSTANCE,
                                         VOLLEY_INSTANCE, VOLLEY_INSTANCE};
    return place->all_kinds && !one_in(random, 4) ? others[below(random, COUNT_OF(others))]
                                                  : random_rounded_box(random);
}

vector random_direction(const world *place, dice *random) {
    if (one_in(random, 3)) {
        return heading(between(random, -HALF_TURN, HALF_TURN));
    }
    vector direction = one_in(random, 4) ? (vector){1, 0} : place->axis;
    for (size_t turns = below(random, 4); turns > 0; turns--) {
        direction = quarter_turn(direction);
    }
    if (one_in(random, 4)) {
        direction = turned(direction, heading(either_sign(random, power_between(random, -26, -2))));
    }
    return direction;
}

double random_length(const world *place, dice *random) {
    switch (below(random, 10)) {
    case 0:
        return 0;
    case 1:
        return snap(place, place->scale * power_between(random, -26, -1));
    case 2:
        return snap(place, fmin(place->scale * power_between(random, 1, place->stretch), 0x1p29));
    case 3:
        return place->scale;
    default:
        return snap(place, place->scale * between(random, 0.1, 2));
    }
}

/* A capsule's axis or a path: more often long than a size is. */
static vector random_span(const world *place, dice *random) {
    const double reach = one_in(random, 4) ? power_between(random, 1, place->stretch) : 2;
    const double span = fmin(reach * random_length(place, random), place->scale * 0x1p16);
    return snap_both(place, times(random_direction(place, random), fmin(span, 0x1p29)));
}

static void add_options(volley_shape *shape, const world *place, dice *random) {
    static const uint32_t sets[] = {0, 1, 2, 3, 0x80000000, 0x80000001, UINT32_MAX, UINT32_MAX};
    static const uint32_t groups[] = {0, 0, 1, 2, 0x80000000, UINT32_MAX};
    if (place->margins && !one_in(random, 4)) {
        shape->margin = (float)(random_length(place, random) / 2);
    }
    if (place->motion && !one_in(random, 6)) {
        const vector path = random_span(place, random);
        *shape = moving(*shape, (float)path.x, (float)path.y);
    }
    if (place->filters) {
        shape->layer = sets[below(random, COUNT_OF(sets))];
        shape->mask = sets[below(random, COUNT_OF(sets))];
        shape->group = groups[below(random, COUNT_OF(groups))];
    }
}

/* Some are nearly capsules, and in some one disc only just holds the other, or only just fails to.
 */
static double random_end_radius(const volley_shape *taper, const world *place, dice *random) {
    const double nearly_one = 1 + either_sign(random, power_between(random, -26, -4));
    switch (below(random, 6)) {
    case 0:
        return (double)taper->radius * nearly_one;
    case 1:
        return fmin(((double)taper->radius + length(widen(taper->end_x, taper->end_y))) *
                        nearly_one,
                    0x1p29);
    default:
        return random_length(place, random);
    }
}

/* Mostly 1 or nearly so, on either side of where the library changes its method; or a speed, or any
 * length that a float holds, or none. */
static double random_axis_length(dice *random) {
    switch (below(random, 16)) {
    case 0:
        return 0;
    case 1:
        return power_between(random, -149, 127);
    case 2:
    case 3:
        return power_between(random, -4, 10);
    case 4:
    case 5:
    case 6:
        return sqrt(1 + between(random, -1.5, 1.5) * 0x1p-10);
    default:
        return 1;
    }
}

volley_shape random_shape(const world *place, volley_kind kind, dice *random) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = kind;
    if (kind == VOLLEY_INSTANCE) {
        make_instance(&shape, place, random);
    } else if (kind == VOLLEY_AABB || kind == VOLLEY_OBB || kind == VOLLEY_ELLIPSE) {
        shape.half_width = (float)random_length(place, random);
        shape.half_height = (float)random_length(place, random);
    } else if (!one_in(random, 6)) {
        shape.radius = (float)random_length(place, random);
    }
    if (kind == VOLLEY_ELLIPSE && one_in(random, 4)) {
        /* Nearly round ones have the most ways out that are nearly as short. */
        shape.half_height =
            (float)((double)shape.half_width * (1 - power_between(random, -26, -1)));
    }
    if (shape.half_width > 0 && one_in(random, 4)) {
        shape.half_width = (float)either_sign(random, (double)shape.half_width);
        shape.half_height = (float)either_sign(random, (double)shape.half_height);
    }
    if (kind == VOLLEY_OBB || kind == VOLLEY_ELLIPSE) {
        const double axis_length = random_axis_length(random);
        const vector axis = times(random_direction(place, random), axis_length);
        shape.cos = (float)axis.x;
        shape.sin = (float)axis.y;
    }
    if (has_end(kind)) {
        const vector end = random_span(place, random);
        shape.end_x = (float)end.x;
        shape.end_y = (float)end.y;
    }
    if (kind == VOLLEY_TAPER) {
        shape.end_radius = (float)random_end_radius(&shape, place, random);
    }
    add_options(&shape, place, random);
    return shape;
}

static vector random_offset(double size, const world *place, dice *random) {
    double distance = 0;
    if (one_in(random, 4)) {
        distance = size * power_between(random, -24, 0);
    } else if (!one_in(random, 8)) {
        distance = size * between(random, 0, 1.2);
    }
    return snap_both(place, times(random_direction(place, random), distance));
}

/* Slides the shape until it just touches: at the start, at the end, or anywhere on its path. */
static vector slide_to_touch(const volley_shape *shape, const volley_shape *other, vector position,
                             dice *random) {
    const vector motion = oracle_motion(other, shape);
    const size_t when = below(random, 4);
    const vector path = times(motion, when >= 2 ? 1 : 0);
    const signed_gap gap =
        oracle_measure(other, shape, plus(position, times(motion, when == 1 ? 1 : 0)), path);
    const double size = oracle_size(other, shape) + length(path);
    const double miss = one_in(random, 3) ? 0 : size * power_between(random, -24, -12);
    const double wanted = oracle_margins(other, shape) + either_sign(random, miss);
    return plus(position, times(gap.normal, wanted - gap.distance));
}

/* Where shape's x, y must be for it to lie on other, though either's geometry is off-centre. */
static vector position_on(const volley_shape *other, const volley_shape *shape) {
    vector position = widen(other->x, other->y);
    position = other->kind == VOLLEY_INSTANCE ? plus(position, centre_of(other)) : position;
    return shape->kind == VOLLEY_INSTANCE ? minus(position, centre_of(shape)) : position;
}

void place_near(volley_shape *shape, const volley_shape *other, const world *place, dice *random) {
    const double meeting = one_in(random, 4) ? 0 : between(random, 0, 1.1);
    vector position = position_on(other, shape);
    position = plus(position, random_offset(oracle_size(other, shape), place, random));
    position = minus(position, snap_both(place, times(oracle_motion(other, shape), meeting)));
    if (one_in(random, 2)) {
        position = slide_to_touch(shape, other, position, random);
    }
    translate(shape, position.x, position.y);
}

void place_clear(volley_shape *shape, const volley_shape *other, const world *place, dice *random) {
    const double reach = oracle_size(other, shape) + length(oracle_motion(other, shape));
    const double factor = 1 + power_between(random, 0, one_in(random, 8) ? 24 : 3);
    const double distance = fmin((reach + place->scale) * factor, 0x1p30);
    const vector offset = snap_both(place, times(random_direction(place, random), distance));
    const vector position = plus(position_on(other, shape), offset);
    translate(shape, position.x, position.y);
}

void spoil(volley_shape *shape, dice *random) {
    /* NaNs, infinities, 2^30 and the float above it, the largest float, -1, -2^-20, -0 and 2. */
    static const uint32_t edges[] = {0x7fc00000, 0xffc00000, 0x7f800001, 0x7f800000, 0xff800000,
                                     0x4e800000, 0xce800000, 0x4e800001, 0xce800001, 0x7f7fffff,
                                     0xbf800000, 0xb5800000, 0x80000000, 0x40000000};
    /* Cosines whose squares miss 1 by a little more than 2^-10. */
    static const uint32_t off_unit[] = {0x3f801040, 0x3f7fdf80};
    /* No geometry, and numbers that were never given out. */
    static const uint32_t absent[] = {0, 1U << 20, 0x7fffffff, 0x80000000, UINT32_MAX};
    /* The fields up to the margin, and past the filter those that only the later kinds have. The
     * turn, which is last, has generators of its own. */
    enum { BEFORE_FILTER = 12, FILTER_FIELDS = 3 };
    const size_t pick = below(
        random, is_rounded_box(shape->kind) ? BEFORE_FILTER : FIELD_COUNT - FILTER_FIELDS - 1);
    const field *which = &fields[pick < BEFORE_FILTER ? pick : pick + FILTER_FIELDS];
    if (which->role == GEOMETRY) {
        shape->geometry = absent[below(random, COUNT_OF(absent))];
    } else if (which->role == ROTATION && one_in(random, 2)) {
        shape->cos = shape->sin = 0;
        set_field_bits(shape, which, off_unit[below(random, COUNT_OF(off_unit))]);
    } else {
        set_field_bits(shape, which, edges[below(random, COUNT_OF(edges))]);
    }
}
