/* One row of a scene as an element of SVG. All but ellipses are the hull of a disc at each corner.
 */
#include "outline.h"

#include "kinds.h"

#include <assert.h>
#include <math.h>

typedef struct disc {
    double x, y, radius;
} disc;

typedef struct outline {
    const scene_file *scene;
    const scene_row *row;
    view frame;
    size_t count;
} outline;

static size_t count_corners(const scene_row *row) {
    const volley_kind kind = row->shape.kind;
    if (kind == VOLLEY_INSTANCE) {
        return row->corner_count;
    }
    return kind == VOLLEY_CIRCLE ? 1 : kind_has_ends(kind) ? 2 : 4;
}

static disc placed(const volley_shape *shape, float along, float across, float radius) {
    const scene_point centre = point_placed((scene_point){(double)along, (double)across}, shape,
                                            (scene_point){(double)shape->x, (double)shape->y});
    return (disc){centre.x, centre.y, (double)radius};
}

static disc corner_of(const scene_file *scene, const scene_row *row, size_t i) {
    const volley_shape *shape = &row->shape;
    if (shape->kind == VOLLEY_INSTANCE) {
        const float *corner = scene->corners + 2 * (row->first_corner + i);
        return placed(shape, corner[0], corner[1], shape->radius);
    }
    if (kind_has_ends(shape->kind) && i == 1) {
        const float radius = shape->kind == VOLLEY_TAPER ? shape->end_radius : shape->radius;
        return (disc){(double)shape->end_x, (double)shape->end_y, (double)radius};
    }
    if (kind_has_ends(shape->kind) || shape->kind == VOLLEY_CIRCLE) {
        return placed(shape, 0, 0, shape->radius);
    }
    return placed(shape, i == 0 || i == 3 ? -shape->half_width : shape->half_width,
                  i < 2 ? -shape->half_height : shape->half_height, 0);
}

static bounds ellipse_bounds(const volley_shape *shape) {
    const disc centre = placed(shape, 0, 0, 0);
    const disc along = placed(shape, shape->half_width, 0, 0);
    const disc across = placed(shape, 0, shape->half_height, 0);
    const double x = hypot(along.x - centre.x, across.x - centre.x);
    const double y = hypot(along.y - centre.y, across.y - centre.y);
    return (bounds){centre.x - x, centre.x + x, centre.y - y, centre.y + y};
}

bounds outline_bounds(const scene_file *scene, const scene_row *row) {
    if (row->shape.kind == VOLLEY_ELLIPSE) {
        return ellipse_bounds(&row->shape);
    }
    bounds box = NO_BOUNDS;
    for (size_t i = 0; i < count_corners(row); i++) {
        const disc corner = corner_of(scene, row, i);
        box = bounds_union(box, bounds_around((scene_point){corner.x, corner.y}, corner.radius));
    }
    return box;
}

static disc in_pixels(disc world, view frame) {
    return (disc){frame.pixel_x + (world.x - frame.left) * frame.scale,
                  frame.pixel_y + (frame.top - world.y) * frame.scale, world.radius * frame.scale};
}

static disc drawn_corner(const outline *shape, size_t i) {
    assert(shape->count > 0);
    return in_pixels(corner_of(shape->scene, shape->row, i % shape->count), shape->frame);
}

static const char *open_circle(FILE *file, disc circle, view frame) {
    fprintf(file, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", circle.x, circle.y,
            fmax(circle.radius, frame.least_radius));
    return "circle";
}

/* SVG draws nothing for a half axis of 0. */
static const char *open_ellipse(FILE *file, const volley_shape *shape, view frame) {
    const disc centre = in_pixels(placed(shape, 0, 0, 0), frame);
    fprintf(file,
            "<ellipse rx=\"%.2f\" ry=\"%.2f\" transform=\"matrix(%.6f %.6f %.6f %.6f %.2f %.2f)\"",
            fmax((double)shape->half_width * frame.scale, 0.25),
            fmax((double)shape->half_height * frame.scale, 0.25), (double)shape->cos,
            0 - (double)shape->sin, (double)shape->sin, (double)shape->cos, centre.x, centre.y);
    return "ellipse";
}

static const char *open_polygon(FILE *file, const outline *shape) {
    fputs("<polygon points=\"", file);
    for (size_t i = 0; i < shape->count; i++) {
        const disc corner = drawn_corner(shape, i);
        fprintf(file, "%s%.2f,%.2f", i > 0 ? " " : "", corner.x, corner.y);
    }
    fputs("\"", file);
    return "polygon";
}

static bool is_clockwise(const outline *shape) {
    const disc first = drawn_corner(shape, 0);
    double area = 0;
    for (size_t i = 2; i < shape->count; i++) {
        const disc a = drawn_corner(shape, i - 1);
        const disc b = drawn_corner(shape, i);
        area += (a.x - first.x) * (b.y - first.y) - (a.y - first.y) * (b.x - first.x);
    }
    return area >= 0;
}

/* The outer tangents from disc to disc, joined by arcs. The first one's start ends the last
 * arc. An arc is more than half a turn only around a taper's wider end. */
static const char *open_rounded(FILE *file, const outline *shape) {
    const bool clockwise = is_clockwise(shape);
    size_t last = shape->count;
    bool started = false;
    fputs("<path d=\"", file);
    for (size_t i = 0; i <= last; i++) {
        const disc from = drawn_corner(shape, i);
        const disc to = drawn_corner(shape, i + 1);
        const double length = hypot(to.x - from.x, to.y - from.y);
        if (length == 0) {
            continue;
        }
        const double lean = (from.radius - to.radius) / length;
        const double out = sqrt(fmax(1 - lean * lean, 0)) * (clockwise ? 1 : -1);
        const double normal_x = (lean * (to.x - from.x) + out * (to.y - from.y)) / length;
        const double normal_y = (lean * (to.y - from.y) - out * (to.x - from.x)) / length;
        if (started) {
            fprintf(file, "A%.2f %.2f 0 %d %d ", from.radius, from.radius, from.radius > to.radius,
                    clockwise);
        } else {
            fputc('M', file);
            last = i + shape->count;
            started = true;
        }
        fprintf(file, "%.2f %.2f", from.x + from.radius * normal_x,
                from.y + from.radius * normal_y);
        if (i < last) {
            fprintf(file, "L%.2f %.2f", to.x + to.radius * normal_x, to.y + to.radius * normal_y);
        }
    }
    fputs("z\"", file);
    return "path";
}

const char *outline_open(FILE *file, const scene_file *scene, const scene_row *row, view frame) {
    const bounds box = outline_bounds(scene, row);
    /* A shape too small to be seen becomes a dot. */
    if (hypot(box.right - box.left, box.top - box.bottom) * frame.scale < frame.least_radius) {
        const disc centre = {(box.left + box.right) / 2, (box.bottom + box.top) / 2, 0};
        return open_circle(file, in_pixels(centre, frame), frame);
    }
    if (row->shape.kind == VOLLEY_ELLIPSE) {
        return open_ellipse(file, &row->shape, frame);
    }
    const outline shape = {scene, row, frame, count_corners(row)};
    const disc first = drawn_corner(&shape, 0);
    const disc second = drawn_corner(&shape, 1);
    const disc widest = second.radius > first.radius ? second : first;
    double overhang = 0;
    for (size_t i = 0; i < shape.count; i++) {
        const disc corner = drawn_corner(&shape, i);
        overhang = fmax(overhang, hypot(corner.x - widest.x, corner.y - widest.y) + corner.radius -
                                      widest.radius);
    }
    if (overhang < 0.01) {
        return open_circle(file, widest, frame);
    }
    return widest.radius > 0 ? open_rounded(file, &shape) : open_polygon(file, &shape);
}
