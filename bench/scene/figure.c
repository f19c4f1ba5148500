/* One row of a scene as an element of SVG, from the library's own bounds and outlines. */
#include "figure.h"

#include "kinds.h"

#include <assert.h>
#include <float.h>

/* In pixels. A circle that fills the picture then takes about 170 points. */
#define TOLERANCE 0.1
enum { MOST_POINTS = 512 };

bool figure_next(const scene_file *scene, const scene_colliders *colliders, figure *each) {
    const volley_store *store = colliders->store;
    const size_t first = each->end;
    if (first == store->count) {
        return false;
    }
    each->row = (size_t)store->id[first];
    while (each->end < store->count && store->id[each->end] == each->row) {
        each->end++;
    }
    volley_batch all = volley_still(volley_store_batch(store));
    all.margin.data = NULL;
    each->parts = volley_slice(&all, first, each->end - first);
    each->radius = each->parts.count > 1 ? (double)scene->rows[each->row].shape.radius : 0;
    return true;
}

bounds figure_bounds(const figure *shown) {
    const double radius = shown->radius;
    bounds all = NO_BOUNDS;
    for (size_t i = 0; i < shown->parts.count; i++) {
        const volley_batch part = volley_slice(&shown->parts, i, 1);
        volley_box box;
        if (volley_bounds(&part, &box) == VOLLEY_OK) {
            all =
                bounds_union(all, (bounds){(double)box.min_x - radius, (double)box.max_x + radius,
                                           (double)box.min_y - radius, (double)box.max_y + radius});
        }
    }
    return all;
}

static scene_point in_pixels(scene_point world, view frame) {
    return (scene_point){frame.pixel_x + (world.x - frame.left) * frame.scale,
                         frame.pixel_y + (frame.top - world.y) * frame.scale};
}

/* Fills pixels with one part's outline, and returns its count. An outline comes in floats, so the
 * part is first moved from its centre to (0, 0), where they keep a far shape's detail. */
static size_t trace(const figure *shown, size_t part, scene_point centre, view frame,
                    scene_point pixels[MOST_POINTS]) {
    const float shift_x = (float)centre.x;
    const float shift_y = (float)centre.y;
    volley_shape shape = volley_row(&shown->parts, part);
    shape.x -= shift_x;
    shape.y -= shift_y;
    if (kind_has_ends(shape.kind)) {
        shape.end_x -= shift_x;
        shape.end_y -= shift_y;
    }
    float points[2 * MOST_POINTS];
    const float tolerance = fmaxf((float)(TOLERANCE / frame.scale), FLT_MIN);
    const size_t count = volley_outline(&shape, tolerance, points, MOST_POINTS);
    assert(count <= MOST_POINTS);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = in_pixels((scene_point){(double)shift_x + (double)points[2 * i],
                                            (double)shift_y + (double)points[2 * i + 1]},
                              frame);
    }
    return count;
}

static const char *open_dot(FILE *file, scene_point centre, view frame) {
    const scene_point pixel = in_pixels(centre, frame);
    fprintf(file, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", pixel.x, pixel.y,
            frame.least_radius);
    return "circle";
}

static const char *open_convex(FILE *file, const figure *shown, scene_point centre, view frame) {
    scene_point pixels[MOST_POINTS];
    const size_t count = trace(shown, 0, centre, frame, pixels);
    fputs("<polygon points=\"", file);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "%s%.2f,%.2f", i > 0 ? " " : "", pixels[i].x, pixels[i].y);
    }
    fputs("\"", file);
    return "polygon";
}

/* Only its edges are drawn, which follow each other round each ring. Its pieces would show the
 * cuts. A radius is a stroke in the colour of the fill, with no darker rim. */
static const char *open_solid(FILE *file, const figure *shown, scene_point centre, view frame) {
    scene_point pixels[MOST_POINTS];
    scene_point ring_start = {0, 0};
    bool is_in_ring = false;
    fputs("<path d=\"", file);
    for (size_t part = 0; part < shown->parts.count; part++) {
        if (trace(shown, part, centre, frame, pixels) != 2) {
            continue;
        }
        ring_start = is_in_ring ? ring_start : pixels[0];
        fprintf(file, "%c%.2f,%.2f", is_in_ring ? ' ' : 'M', pixels[0].x, pixels[0].y);
        is_in_ring = pixels[1].x != ring_start.x || pixels[1].y != ring_start.y;
        fputs(is_in_ring ? "" : "z", file);
    }
    fputs("\"", file);
    if (shown->radius > 0) {
        fprintf(file, " stroke-width=\"%.2f\" fill-opacity=\"1\" opacity=\"" FILL_OPACITY "\"",
                2 * shown->radius * frame.scale);
    }
    return "path";
}

const char *figure_open(FILE *file, const figure *shown, view frame) {
    const bounds box = figure_bounds(shown);
    const scene_point centre = {(box.left + box.right) / 2, (box.bottom + box.top) / 2};
    if (bounds_longer_side(box) * frame.scale < 2 * frame.least_radius) {
        return open_dot(file, centre, frame);
    }
    return shown->parts.count > 1 ? open_solid(file, shown, centre, frame)
                                  : open_convex(file, shown, centre, frame);
}
