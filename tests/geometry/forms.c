/* Shapes as hulls of discs and as ellipses. */
#include "forms.h"

#include "fields.h"
#include "geometries.h"

static void make_box(convex *form, vector anchor, vector axis, vector half) {
    static const vector corners[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    make_disc(form, anchor, 0);
    form->count = 0;
    for (int i = 0; i < 4; i++) {
        add_disc(form, turned((vector){corners[i].x * half.x, corners[i].y * half.y}, axis), 0);
    }
}

static vector corner_of(const recipe *made, size_t i) {
    return widen(made->points[2 * i], made->points[2 * i + 1]);
}

static vector span_of(const volley_shape *shape) {
    return minus(widen(shape->end_x, shape->end_y), widen(shape->x, shape->y));
}

static void make_polygon(convex *form, const recipe *made) {
    make_disc(form, corner_of(made, 0), (double)made->radius);
    for (size_t i = 1; i < made->count; i++) {
        add_disc(form, minus(corner_of(made, i), form->anchor), (double)made->radius);
    }
}

bool is_in_place(const volley_shape *instance) {
    return instance->x == 0 && instance->y == 0 && instance->cos == 1 && instance->sin == 0;
}

vector axis_of(const volley_shape *shape) {
    return shape->cos == 0 && shape->sin == 0 ? (vector){1, 0}
                                              : normalised(widen(shape->cos, shape->sin));
}

/* An instance is only a point here, until its geometry is known. */
static void make_plain(convex *form, const volley_shape *shape) {
    const vector anchor = widen(shape->x, shape->y);
    const vector half = widen(fabsf(shape->half_width), fabsf(shape->half_height));
    make_disc(form, anchor, (double)shape->radius);
    switch (shape->kind) {
    case VOLLEY_CIRCLE:
    case VOLLEY_INSTANCE:
        break;
    case VOLLEY_AABB:
        make_box(form, anchor, (vector){1, 0}, half);
        break;
    case VOLLEY_OBB:
        make_box(form, anchor, axis_of(shape), half);
        break;
    case VOLLEY_ELLIPSE:
        make_ellipse(form, anchor, axis_of(shape), half);
        break;
    case VOLLEY_CAPSULE:
        add_disc(form, span_of(shape), (double)shape->radius);
        break;
    case VOLLEY_TAPER:
        add_disc(form, span_of(shape), (double)shape->end_radius);
        break;
    }
}

void oracle_form(const volley_shape *shape, convex *form) {
    if (shape->kind != VOLLEY_INSTANCE) {
        make_plain(form, shape);
        return;
    }
    const recipe *const made = recipe_of(shape);
    if (made->form == COPY) {
        make_plain(form, &made->shape);
    } else {
        make_polygon(form, made);
    }
    /* It keeps its own anchor, so that a speck far from the frame's origin stays precise. */
    if (is_in_place(shape)) {
        return;
    }
    const vector rotation = widen(shape->cos, shape->sin);
    const double scale = length(rotation);
    for (disc *each = form->discs; each < form->discs + form->count; each++) {
        *each = (disc){turned(plus(form->anchor, each->centre), rotation), each->radius * scale};
    }
    for (int i = 0; i < 2; i++) {
        form->half_axes[i] = turned(form->half_axes[i], rotation);
    }
    form->anchor = widen(shape->x, shape->y);
}

static double plain_size(const volley_shape *shape) {
    double size = has_end(shape->kind) ? length(span_of(shape)) : 0;
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        size +=
            which->role == SIZE && uses(shape->kind, which) ? fabs(field_value(shape, which)) : 0;
    }
    return size;
}

static double polygon_size(const recipe *made) {
    double squared = 0;
    for (size_t i = 0; i < made->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const vector across = minus(corner_of(made, i), corner_of(made, j));
            squared = fmax(squared, dot(across, across));
        }
    }
    return sqrt(squared) + (double)made->radius;
}

double size_of(const volley_shape *shape) {
    if (shape->kind != VOLLEY_INSTANCE) {
        return plain_size(shape);
    }
    const recipe *const made = recipe_of(shape);
    return length(widen(shape->cos, shape->sin)) *
           (made->form == COPY ? plain_size(&made->shape) : polygon_size(made));
}

/* From the shape's x, y. */
static vector disc_centre(const volley_shape *shape, const convex *form, int i) {
    return plus(minus(form->anchor, widen(shape->x, shape->y)), form->discs[i].centre);
}

double scaled_reach(const volley_shape *shape) {
    if (shape->kind != VOLLEY_INSTANCE) {
        return 0;
    }
    convex form;
    oracle_form(shape, &form);
    double reach = 0;
    for (int i = 0; i < form.count; i++) {
        reach = fmax(reach, length(disc_centre(shape, &form, i)) + form.discs[i].radius);
    }
    return reach + fmax(length(form.half_axes[0]), length(form.half_axes[1]));
}

vector centre_of(const volley_shape *shape) {
    convex form;
    oracle_form(shape, &form);
    const vector first = form.discs[0].centre;
    vector mean = {0, 0};
    vector moment = {0, 0};
    double area = 0;
    for (int i = 1; i < form.count; i++) {
        const vector from = minus(form.discs[i - 1].centre, first);
        const vector to = minus(form.discs[i].centre, first);
        mean = plus(mean, times(to, 1.0 / form.count));
        moment = plus(moment, times(plus(from, to), cross(from, to) / 3));
        area += cross(from, to);
    }
    const bool has_centroid = recipe_of(shape)->form == POLYGON && area > 0;
    return plus(disc_centre(shape, &form, 0), has_centroid ? times(moment, 1 / area) : mean);
}

double thickness_of(const volley_shape *shape) {
    convex form;
    oracle_form(shape, &form);
    return -convex_gap(&form, &form, (vector){0, 0}, (vector){0, 0}).distance / 2;
}

volley_kind plain_kind(const volley_shape *shape) {
    const recipe *const made = recipe_of(shape);
    return made->form == COPY ? made->shape.kind : shape->kind;
}
