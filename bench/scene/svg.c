/* Draws a scene as SVG, with y upward and the rows that hit in another colour. */
#include "figure.h"
#include "message.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

/* In pixels. */
enum { SIDE = 960, BORDER = 20, CAPTION = 56 };
/* Past this many rows, marks are finer and have no tooltips. */
enum { FEW_ROWS = 5000 };

static view view_of(const scene_file *scene, const scene_colliders *colliders) {
    bounds box = NO_BOUNDS;
    for (figure each = {0}; figure_next(scene, colliders, &each);) {
        box = bounds_union(box, figure_bounds(&each));
    }
    const double extent = bounds_longer_side(box);
    const double scale = extent > 0 ? SIDE / extent : 1;
    return (view){.left = (box.left + box.right - SIDE / scale) / 2,
                  .top = box.top,
                  .pixel_x = BORDER,
                  .pixel_y = BORDER + CAPTION,
                  .scale = scale,
                  .height = fmax(box.top - box.bottom, 0) * scale,
                  .least_radius = scene->count <= FEW_ROWS ? 2 : 0.5};
}

static bool is_set(const uint64_t *bits, size_t row) { return bits[row / 64] >> (row % 64) & 1; }

static void draw_group(FILE *file, const scene_file *scene, const scene_colliders *colliders,
                       const uint64_t *hit, bool hits, view frame) {
    const char *colour = hits ? "#d9480f" : "#1971c2";
    const bool few = scene->count <= FEW_ROWS;
    fprintf(file,
            "<g id=\"%s\" fill=\"%s\" fill-opacity=\"" FILL_OPACITY
            "\" stroke=\"%s\" stroke-width=\"%s\" "
            "stroke-linejoin=\"round\">\n",
            hits ? "hit" : "clear", colour, colour, few ? "1" : "0.3");
    for (figure each = {0}; figure_next(scene, colliders, &each);) {
        if (is_set(hit, each.row) != hits) {
            continue;
        }
        const char *element = figure_open(file, &each, frame);
        if (few) {
            fprintf(file, "><title>line %zu</title></%s>\n", scene->rows[each.row].line, element);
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
    char *shown = g_markup_escape_text(excerpt_of(span_of(title)).text, -1);
    fprintf(file, "<text x=\"%d\" y=\"32\" font-size=\"18\">%s", BORDER, shown);
    g_free(shown);
    fprintf(file,
            "</text>\n<text x=\"%d\" y=\"54\" font-size=\"14\"><tspan fill=\"#d9480f\">%zu in "
            "orange overlap another</tspan>; <tspan fill=\"#1971c2\">%zu in blue do not</tspan>"
            "</text>\n",
            BORDER, hits, scene->count - hits);
}

bool scene_write_svg(const char *path, const scene_file *scene, const scene_colliders *colliders,
                     const uint64_t *hit, const char *title, scene_error *error) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return scene_fail(error, NOWHERE, "cannot create the picture: %s", strerror(errno));
    }
    const view frame = view_of(scene, colliders);
    const int width = SIDE + 2 * BORDER;
    const int height = (int)ceil(frame.height) + CAPTION + 2 * BORDER;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
    draw_caption(file, scene, hit, title);
    draw_group(file, scene, colliders, hit, false, frame);
    draw_group(file, scene, colliders, hit, true, frame);
    fputs("</svg>\n", file);
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) ||
           scene_fail(error, NOWHERE, "cannot write the picture: %s", strerror(errno));
}
