/* Reads a polygon in well-known text, such as POLYGON ((0 0, 4 0, 0 3, 0 0)). */
#include "wkt.h"

#include "growth.h"
#include "number.h"
#include "value.h"

#include <math.h>

static const char *const not_a_polygon = "is not a polygon such as POLYGON ((0 0, 4 0, 0 3, 0 0))";

static bool take_sign(span *text, const char *sign) {
    span_skip_blanks(text);
    return span_take(text, sign);
}

/* Up to the next blank, comma or bracket. */
static span take_token(span *text) {
    span_skip_blanks(text);
    const char *start = text->start;
    for (; text->start < text->end && strchr(",()", *text->start) == NULL; text->start++) {
        span rest = *text;
        span_skip_blanks(&rest);
        if (rest.start != text->start) {
            break;
        }
    }
    return (span){start, text->start};
}

static bool take_number(span *text, float *value) {
    return number_read(take_token(text), '.', value);
}

/* How many brackets open next, or 0. Map programs write MULTIPOLYGON for one polygon too. */
static size_t take_type(span *text) {
    const span type = take_token(text);
    return is_word(type, "polygon") ? 2 : is_word(type, "multipolygon") ? 3 : 0;
}

bool wkt_is_polygon(span text) { return take_type(&text) > 0 && take_sign(&text, "("); }

/* This and the next return the fault, or NULL. */
static const char *read_ring(span *text, scene_file *scene) {
    do {
        float corner[2];
        if (!take_number(text, &corner[0]) || !take_number(text, &corner[1])) {
            return not_a_polygon;
        }
        if (take_number(text, NULL)) {
            return "has a corner of more than two numbers; leave out Z and M, and use decimal "
                   "points";
        }
        if (fabsf(corner[0]) > LARGEST || fabsf(corner[1]) > LARGEST) {
            return "has a number beyond the limit of 2^30 (about 1.07e9) either side of 0";
        }
        float *corners = with_room(scene->corners, scene->corner_count, sizeof corner);
        if (corners == NULL) {
            return "does not fit in memory";
        }
        scene->corners = corners;
        memcpy(corners + 2 * scene->corner_count++, corner, sizeof corner);
    } while (take_sign(text, ","));
    return NULL;
}

static const char *read_polygon(span text, scene_file *scene) {
    const size_t depth = take_type(&text);
    if (depth == 0) {
        return not_a_polygon;
    }
    for (size_t i = 0; i < depth; i++) {
        if (!take_sign(&text, "(")) {
            return not_a_polygon;
        }
    }
    const char *fault = read_ring(&text, scene);
    for (size_t i = 0; fault == NULL && i < depth; i++) {
        if (i > 0 && take_sign(&text, ",")) {
            return "has a hole or several parts; give each convex part a row";
        }
        fault = take_sign(&text, ")") ? NULL : not_a_polygon;
    }
    return fault != NULL || span_is_blank(text) ? fault : not_a_polygon;
}

bool wkt_read(cell value, scene_file *scene, scene_row *row, scene_error *error) {
    _Static_assert(SCENE_MAX_BYTES <= UINT32_MAX, "a file's corners can be counted in 32 bits");
    row->first_corner = (uint32_t)scene->corner_count;
    const char *fault = read_polygon(value.text, scene);
    if (fault != NULL) {
        return scene_fail(error, value.where, "\"%s\" %s", excerpt_of(value.text).text, fault);
    }
    const float *first = scene->corners + 2 * (size_t)row->first_corner;
    const float *last = scene->corners + 2 * (scene->corner_count - 1);
    scene->corner_count -= last > first && last[0] == first[0] && last[1] == first[1];
    row->corner_count = (uint32_t)scene->corner_count - row->first_corner;
    return true;
}
