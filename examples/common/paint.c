/* Paints discs, lines, shapes and text into pixels. */
#include "paint.h"
#include "must.h"

#include <ctype.h>
#include <math.h>

#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

void fill(picture *out, int left, int top, int width, int height, uint32_t colour) {
    for (int y = top; y < top + height && y < out->height; y++) {
        for (int x = left; x < left + width && x < out->width; x++) {
            out->pixels[y * out->width + x] = colour;
        }
    }
}

void disc(picture *out, float x, float y, float radius, float blur, uint32_t colour) {
    const float reach = radius + blur / 2;
    for (int row = (int)(y - reach + 0.5F); row < (int)(y + reach + 0.5F); row++) {
        for (int column = (int)(x - reach + 0.5F); column < (int)(x + reach + 0.5F); column++) {
            const float across = (float)column + 0.5F - x;
            const float down = (float)row + 0.5F - y;
            blend(out, column, row, colour, (reach - sqrtf(across * across + down * down)) / blur);
        }
    }
}

void taper(picture *out, float x, float y, float end_x, float end_y, float radius, float end_radius,
           uint32_t colour) {
    const int steps = 1 + (int)hypotf(end_x - x, end_y - y);
    for (int i = 0; i <= steps; i++) {
        const float part = (float)i / (float)steps;
        disc(out, x + (end_x - x) * part, y + (end_y - y) * part,
             radius + (end_radius - radius) * part, 1, colour);
    }
}

void line(picture *out, float x, float y, float end_x, float end_y, float radius, uint32_t colour) {
    taper(out, x, y, end_x, end_y, radius, radius, colour);
}

void trace(const picture *out, camera view, const volley_shape *shape, outline *rim) {
    const float tolerance = 0.1F; /* in pixels */
    float points[2 * VOLLEY_MAX_CORNERS];
    rim->count = volley_outline(shape, tolerance / view.scale, points, VOLLEY_MAX_CORNERS);
    MUST(rim->count <= VOLLEY_MAX_CORNERS ? VOLLEY_OK : VOLLEY_FULL);
    for (size_t i = 0; i < rim->count; i++) {
        /* A flip would reverse the winding, unless the order is reversed too. */
        float *corner = rim->corners[view.is_y_up ? rim->count - 1 - i : i];
        const float y = points[2 * i + 1] * view.scale;
        corner[0] = points[2 * i] * view.scale;
        corner[1] = view.is_y_up ? (float)out->height - y : y;
    }
}

/* A pixel is covered by as much as its centre is inside the nearest side. */
void fill_outline(picture *out, const outline *rim, float opacity, uint32_t colour) {
    struct {
        float x, y, offset;
    } sides[VOLLEY_MAX_CORNERS];
    int left = out->width;
    int top = out->height;
    int right = -1;
    int bottom = -1;
    for (size_t i = 0; i < rim->count; i++) {
        const float *p = rim->corners[i];
        const float *q = rim->corners[i + 1 < rim->count ? i + 1 : 0];
        const float per_length =
            1 / sqrtf((q[0] - p[0]) * (q[0] - p[0]) + (q[1] - p[1]) * (q[1] - p[1]));
        sides[i].x = (p[1] - q[1]) * per_length;
        sides[i].y = (q[0] - p[0]) * per_length;
        sides[i].offset = 0.5F + sides[i].x * (0.5F - p[0]) + sides[i].y * (0.5F - p[1]);
        left = SMALLER(left, (int)p[0]);
        right = LARGER(right, (int)p[0]);
        top = SMALLER(top, (int)p[1]);
        bottom = LARGER(bottom, (int)p[1]);
    }
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float cover = 1;
            for (size_t i = 0; i < rim->count; i++) {
                const float inside =
                    sides[i].x * (float)x + sides[i].y * (float)y + sides[i].offset;
                cover = SMALLER(inside, cover);
            }
            blend(out, x, y, colour, cover * opacity);
        }
    }
}

void stroke_outline(picture *out, const outline *rim, float radius, uint32_t colour) {
    for (size_t i = 0; i < rim->count; i++) {
        const float *p = rim->corners[i];
        const float *q = rim->corners[(i + 1) % rim->count];
        line(out, p[0], p[1], q[0], q[1], radius, colour);
    }
}

/* A glyph is five rows of three dots, an octal digit to a row. */
void print(picture *out, int x, int y, int dot, uint32_t colour, const char *text) {
    static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    static const uint16_t letters[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                       055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                       025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                       055552, 055775, 055255, 055222, 071247};
    for (; *text != '\0'; text++, x += 4 * dot) {
        const int code = toupper((unsigned char)*text);
        const int glyph = isdigit(code)   ? digits[code - '0']
                          : isupper(code) ? letters[code - 'A']
                                          : (code == '.') * 2;
        for (int i = 0; i < 15; i++) {
            if (glyph >> (14 - i) & 1) {
                fill(out, x + i % 3 * dot, y + i / 3 * dot, dot, dot, colour);
            }
        }
    }
}
