/* Paints discs, lines, shapes and text into pixels. */
#ifndef PAINT_H
#define PAINT_H

#include <volley.h>

/* Rows from the top down. Each pixel is 0xRRGGBB. */
typedef struct picture {
    uint32_t *pixels;
    int width, height;
} picture;

/* A world's x, y is at the pixel x * scale, y * scale, or with y up, that far above the bottom. */
typedef struct camera {
    float scale;
    bool is_y_up;
} camera;

/* A convex polygon in pixels, which turns from x toward y. */
typedef struct outline {
    size_t count;
    float corners[VOLLEY_MAX_CORNERS][2];
} outline;

/* part runs from 0, all old, to 256, all colour. */
static inline uint32_t mix(uint32_t old, uint32_t colour, uint32_t part) {
    const uint32_t red_blue = (colour & 0xff00ff) * part + (old & 0xff00ff) * (256 - part);
    const uint32_t green = (colour & 0xff00) * part + (old & 0xff00) * (256 - part);
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static inline void blend(picture *out, int x, int y, uint32_t colour, float opacity) {
    if (opacity > 0 && x >= 0 && x < out->width && y >= 0 && y < out->height) {
        const uint32_t part = opacity < 1 ? (uint32_t)(opacity * 256) : 256;
        out->pixels[y * out->width + x] = mix(out->pixels[y * out->width + x], colour, part);
    }
}

void fill(picture *out, int left, int top, int width, int height, uint32_t colour);
/* The edge fades out over blur pixels. */
void disc(picture *out, float x, float y, float radius, float blur, uint32_t colour);
void taper(picture *out, float x, float y, float end_x, float end_y, float radius, float end_radius,
           uint32_t colour);
void line(picture *out, float x, float y, float end_x, float end_y, float radius, uint32_t colour);
void trace(const picture *out, camera view, const volley_shape *shape, outline *rim);
void fill_outline(picture *out, const outline *rim, float opacity, uint32_t colour);
void stroke_outline(picture *out, const outline *rim, float radius, uint32_t colour);
/* Letters, digits and full stops, in dots that are dot pixels wide. */
void print(picture *out, int x, int y, int dot, uint32_t colour, const char *text);

#endif
