/* Reads a polygon in well-known text, such as POLYGON ((0 0, 4 0, 0 3, 0 0)). */
#include "wkt.h"

#include "number.h"
#include "value.h"

static const char *const not_a_polygon = "is not a polygon such as POLYGON ((0 0, 4 0, 0 3, 0 0))";
static const char *const no_memory = "does not fit in memory";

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

static bool take_number(span *text, double *value) {
    return number_read(take_token(text), '.', value);
}

/* What stands before the brackets. */
typedef struct heading {
    uint32_t srid;
    size_t depth;      /* how many brackets open next */
    size_t dimensions; /* numbers in a corner, or 0 until Z, M or the first corner says */
} heading;

static bool take_heading(span *text, heading *out) {
    *out = (heading){0};
    if (take_word(text, "srid=")) {
        const char *end = memchr(text->start, ';', span_size(*text));
        if (end == NULL || !number_read_bits((span){text->start, end}, '.', &out->srid)) {
            return false;
        }
        text->start = end + 1;
    }
    out->depth = take_word(text, "polygon") ? 2 : take_word(text, "multipolygon") ? 3 : 0;
    /* GEOS writes an empty result of any type as a collection. */
    if (out->depth == 0 && !take_word(text, "geometrycollection")) {
        return false;
    }
    out->dimensions = take_word(text, "zm")                          ? 4
                      : take_word(text, "z") || take_word(text, "m") ? 3
                                                                     : 0;
    return true;
}

bool wkt_is_polygon(span text) {
    heading type;
    return take_heading(&text, &type) && type.depth > 0 && take_sign(&text, "(");
}

bool wkt_is_empty(span text) {
    heading type;
    return take_heading(&text, &type) && is_word(text, "empty");
}

/* Steps over a Z or an M, which is NaN where it is unknown. */
static bool skip_ordinate(span *text) {
    span rest = *text;
    const span token = take_token(&rest);
    const bool found = is_word(token, "nan") || number_read(token, '.', NULL);
    *text = found ? rest : *text;
    return found;
}

/* This and the next three return the fault, or NULL. */
static const char *read_corners(span *text, heading *type, draft *rows) {
    /* PostGIS writes Z and M unannounced. With no SRID, four numbers may be two with thousands. */
    const size_t most_unannounced = type->srid != 0 ? 4 : 3;
    do {
        scene_point corner;
        if (!take_number(text, &corner.x) || !take_number(text, &corner.y)) {
            return not_a_polygon;
        }
        size_t numbers = 2;
        while (skip_ordinate(text)) {
            numbers++;
        }
        if (type->dimensions == 0 && numbers <= most_unannounced) {
            type->dimensions = numbers;
        }
        if (numbers != type->dimensions) {
            return "has a corner with too many or too few numbers; use decimal points and no "
                   "thousands marks, and give Z and M to every corner or to none";
        }
        if (is_beyond_limit(corner.x) || is_beyond_limit(corner.y)) {
            return "has a number beyond the limit of 2^30 (about 1.07e9) either side of 0";
        }
        if (!draft_add_corner(rows, corner)) {
            return no_memory;
        }
    } while (take_sign(text, ","));
    rows->scene->is_flattened = rows->scene->is_flattened || type->dimensions > 2;
    return NULL;
}

/* An outer ring and its holes. */
static const char *read_rings(span *text, heading *type, draft *rows) {
    if (!take_sign(text, "(")) {
        return not_a_polygon;
    }
    bool is_hole = false;
    do {
        const size_t first = rows->scene->corner_count;
        const char *fault = take_sign(text, "(") ? read_corners(text, type, rows) : not_a_polygon;
        if (fault != NULL || !take_sign(text, ")")) {
            return fault != NULL ? fault : not_a_polygon;
        }
        const scene_ring ring = {(uint32_t)(rows->scene->corner_count - first), is_hole};
        if (!draft_add_ring(rows, ring)) {
            return no_memory;
        }
        is_hole = true;
    } while (take_sign(text, ","));
    return take_sign(text, ")") ? NULL : not_a_polygon;
}

/* GEOS keeps a member that an operation has emptied. */
static const char *read_members(span *text, heading *type, draft *rows) {
    const size_t first = rows->scene->ring_count;
    if (!take_sign(text, "(")) {
        return not_a_polygon;
    }
    do {
        const char *fault = take_word(text, "empty") ? NULL : read_rings(text, type, rows);
        if (fault != NULL) {
            return fault;
        }
    } while (take_sign(text, ","));
    if (!take_sign(text, ")")) {
        return not_a_polygon;
    }
    return rows->scene->ring_count > first ? NULL
                                           : "has only EMPTY parts; write MULTIPOLYGON EMPTY";
}

static const char *read_polygon(span text, draft *rows) {
    heading type;
    if (!take_heading(&text, &type) || type.depth == 0) {
        return not_a_polygon;
    }
    if (type.srid != 0 && rows->srid != 0 && type.srid != rows->srid) {
        return "has another SRID than the rows above it; convert them all to one system";
    }
    rows->srid = type.srid != 0 ? type.srid : rows->srid;
    const char *fault =
        type.depth == 2 ? read_rings(&text, &type, rows) : read_members(&text, &type, rows);
    return fault != NULL || span_is_blank(text) ? fault : not_a_polygon;
}

bool wkt_read(cell value, draft *rows, scene_row *row, scene_error *error) {
    _Static_assert(SCENE_MAX_BYTES <= UINT32_MAX, "a file's corners can be counted in 32 bits");
    if (span_is_blank(value.text)) {
        return scene_fail(error, value.where,
                          "the cell is empty; for a row with no shape, write POLYGON EMPTY");
    }
    row->first_corner = (uint32_t)rows->scene->corner_count;
    row->first_ring = (uint32_t)rows->scene->ring_count;
    const char *fault = read_polygon(value.text, rows);
    row->corner_count = (uint32_t)rows->scene->corner_count - row->first_corner;
    row->ring_count = (uint32_t)rows->scene->ring_count - row->first_ring;
    return fault == NULL ||
           scene_fail(error, value.where, "\"%s\" %s", excerpt_of(value.text).text, fault);
}
