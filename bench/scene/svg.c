/* Draws a scene as SVG, with y upward and the rows that hit in another colour. */
#include "message.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

/* In pixels. */
enum { SIDE = 960, BORDER = 20, CAPTION = 56 };
/* Past this many rows, marks are finer and have no tooltips. */
enum { FEW_ROWS = 5000 };

/* A row as the points within radius of a polygon. Doubles keep a far scene's detail. */
typedef struct outline {
    size_t count;
    double x[4], y[4], radius;
} outline;

typedef struct view {
    double left, top, scale, height, least_radius;
} view;

static outline outline_of(const volley_shape *shape) {
    const double x = (double)shape->x;
    const double y = (double)shape->y;
    if (shape->kind == VOLLEY_CIRCLE) {
        return (outline){1, {x}, {y}, (double)shape->radius};
    }
    if (shape->kind == VOLLEY_CAPSULE) {
        return (outline){
            2, {x, (double)shape->end_x}, {y, (double)shape->end_y}, (double)shape->radius};
    }
    outline box = {.count = 4};
    for (size_t i = 0; i < 4; i++) {
        const double along = (double)shape->half_width * (i == 0 || i == 3 ? -1 : 1);
        const double across = (double)shape->half_height * (i < 2 ? -1 : 1);
        box.x[i] = x + along * (double)shape->cos - across * (double)shape->sin;
        box.y[i] = y + along * (double)shape->sin + across * (double)shape->cos;
    }
    return box;
}

static view view_of(const scene_file *scene) {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;
    double bottom = HUGE_VAL;
    double top = -HUGE_VAL;
    for (size_t row = 0; row < scene->count; row++) {
        const outline shape = outline_of(&scene->rows[row].shape);
        for (size_t i = 0; i < shape.count; i++) {
            left = fmin(left, shape.x[i] - shape.radius);
            right = fmax(right, shape.x[i] + shape.radius);
            bottom = fmin(bottom, shape.y[i] - shape.radius);
            top = fmax(top, shape.y[i] + shape.radius);
        }
    }
    const double extent = fmax(right - left, top - bottom);
    const double scale = extent > 0 ? SIDE / extent : 1;
    return (view){.left = (left + right - SIDE / scale) / 2,
                  .top = top,
                  .scale = scale,
                  .height = fmax(top - bottom, 0) * scale,
                  .least_radius = scene->count <= FEW_ROWS ? 2 : 0.5};
}

/* Circles, capsules and boxes of no size are given a least radius, so that they can be seen. */
static const char *open_shape(FILE *file, outline shape, view frame) {
    const double radius = fmax(shape.radius * frame.scale, frame.least_radius);
    for (size_t i = 0; i < shape.count; i++) {
        shape.x[i] = BORDER + (shape.x[i] - frame.left) * frame.scale;
        shape.y[i] = BORDER + CAPTION + (frame.top - shape.y[i]) * frame.scale;
    }
    const size_t far = shape.count / 2;
    const double along_x = shape.x[far] - shape.x[0];
    const double along_y = shape.y[far] - shape.y[0];
    const double length = hypot(along_x, along_y);
    if (length < (shape.count == 4 ? frame.least_radius : 0.01)) {
        fprintf(file, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", shape.x[0] + along_x / 2,
                shape.y[0] + along_y / 2, radius);
        return "circle";
    }
    if (shape.count == 2) {
        const double half = fmax(shape.radius * frame.scale, 0.25);
        const double side_x = along_y / length * half;
        const double side_y = -along_x / length * half;
        fputs("<path d=\"", file);
        for (size_t i = 0; i < 2; i++) {
            const double sign = i == 0 ? -1 : 1;
            fprintf(file, "%c%.2f %.2fa%.2f %.2f 0 0 1 %.2f %.2f", i == 0 ? 'M' : 'L',
                    shape.x[i] + sign * side_x, shape.y[i] + sign * side_y, half, half,
                    -2 * sign * side_x, -2 * sign * side_y);
        }
        fputs("z\"", file);
        return "path";
    }
    fputs("<polygon points=\"", file);
    for (size_t i = 0; i < shape.count; i++) {
        fprintf(file, "%s%.2f,%.2f", i > 0 ? " " : "", shape.x[i], shape.y[i]);
    }
    fputs("\"", file);
    return "polygon";
}

static bool is_set(const uint64_t *bits, size_t row) { return bits[row / 64] >> (row % 64) & 1; }

static void draw_group(FILE *file, const scene_file *scene, const uint64_t *hit, bool hits,
                       view frame) {
    const char *colour = hits ? "#d9480f" : "#1971c2";
    const bool few = scene->count <= FEW_ROWS;
    fprintf(file,
            "<g id=\"%s\" fill=\"%s\" fill-opacity=\"0.35\" stroke=\"%s\" stroke-width=\"%s\">\n",
            hits ? "hit" : "clear", colour, colour, few ? "1" : "0.3");
    for (size_t row = 0; row < scene->count; row++) {
        if (is_set(hit, row) != hits) {
            continue;
        }
        const char *element = open_shape(file, outline_of(&scene->rows[row].shape), frame);
        if (few) {
            fprintf(file, "><title>line %zu</title></%s>\n", scene->rows[row].line, element);
        } else {
            fputs("/>\n", file);
        }
    }
    fputs("</g>\n", file);
}

static void draw_caption(FILE *file, const scene_file *scene, const uint64_t *hit,
                         const char *title) {
    size_t hits = 0;
    for (size_t row = 0; row < scene->count; row++) {
        hits += is_set(hit, row);
    }
    fprintf(file, "<text x=\"%d\" y=\"32\" font-size=\"18\">", BORDER);
    const excerpt shown = excerpt_of((span){title, title + strlen(title)});
    for (const char *at = shown.text; *at != '\0'; at++) {
        if (strchr("<>&", *at) != NULL) {
            fprintf(file, "&#%d;", *at);
        } else {
            fputc(*at, file);
        }
    }
    fprintf(file,
            "</text>\n<text x=\"%d\" y=\"54\" font-size=\"14\"><tspan fill=\"#d9480f\">%zu in "
            "orange overlap another</tspan>; <tspan fill=\"#1971c2\">%zu in blue do not</tspan>"
            "</text>\n",
            BORDER, hits, scene->count - hits);
}

bool scene_write_svg(const char *path, const scene_file *scene, const uint64_t *hit,
                     const char *title, scene_error *error) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return scene_fail(error, NOWHERE, "cannot create the picture: %s", strerror(errno));
    }
    const view frame = view_of(scene);
    const int width = SIDE + 2 * BORDER;
    const int height = (int)ceil(frame.height) + CAPTION + 2 * BORDER;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
    draw_caption(file, scene, hit, title);
    draw_group(file, scene, hit, false, frame);
    draw_group(file, scene, hit, true, frame);
    fputs("</svg>\n", file);
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) ||
           scene_fail(error, NOWHERE, "cannot write the picture: %s", strerror(errno));
}
