/* Decodes so that one changed byte changes one value. */
#undef NDEBUG
#include "input.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

unsigned take_below(input *from, unsigned limit) {
    if (from->size == 0) {
        return 0;
    }
    const size_t lap = from->position / from->size;
    const uint8_t byte = (uint8_t)(from->data[from->position % from->size] + 7 * lap);
    from->position++;
    return byte % limit;
}

static uint32_t take_bits(input *from) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 8 | take_below(from, 256);
    }
    return bits;
}

float take_float(input *from) {
    static const float edges[] = {
        0,        0x1p30F,  0x1.000002p30F, 0x1p29F,   0x1p24F, 9000,     0x1p-30F, 0x1p-60F,
        0x1p-64F, 0x1p-75F, FLT_MIN,        0x1p-149F, FLT_MAX, INFINITY, NAN,      0.1F};
    const unsigned style = take_below(from, 16);
    const uint32_t bits = take_bits(from);
    const float whole = (float)(bits % 32) - 16;
    float value = 0;
    switch (style) {
    case 15:
        memcpy(&value, &bits, sizeof value);
        return value;
    case 14:
        return bits & 16 ? -edges[bits % 16] : edges[bits % 16];
    case 13:
        return nextafterf(whole, bits & 32 ? INFINITY : -INFINITY);
    case 12:
        return ldexpf(whole, (int)(bits >> 24) % 128 - 101);
    case 11:
    case 10:
        return whole + (float)(bits >> 8) * 0x1p-24F;
    default:
        return whole;
    }
}

volley_kind take_kind(input *from) {
    const unsigned choice = take_below(from, 256);
    return (volley_kind)(choice < 254 ? VOLLEY_CIRCLE + choice % KIND_COUNT
                                      : (KIND_COUNT + 1) * (choice - 254));
}

const volley_atlas *input_atlas;

static size_t take_points(input *from, float points[2 * MOST_POINTS]) {
    const unsigned form = take_below(from, 8);
    const size_t count = take_below(from, form < 2 ? MOST_POINTS + 1 : 7);
    const float scale = form % 2 ? take_float(from) : 1;
    make_ring(count, points);
    for (size_t i = 0; i < 2 * count; i++) {
        points[i] = scale * (form < 3 ? points[i] : take_float(from));
    }
    return count;
}

volley_status take_geometry(input *from, volley_atlas *atlas, uint32_t numbers[MOST_POINTS]) {
    const unsigned form = take_below(from, 8);
    if (form < 3) {
        const volley_shape shape = take_shape(from, take_kind(from), 0);
        return volley_atlas_add(atlas, &shape, numbers);
    }
    float points[2 * MOST_POINTS];
    const size_t count = take_points(from, points);
    if (form > 5) {
        return volley_atlas_add_chain(atlas, count, points, form == 7, numbers);
    }
    const float radius = take_below(from, 2) ? fabsf(take_float(from)) / 4 : 0;
    return (form == 3 ? volley_atlas_add_polygon : volley_atlas_add_hull)(atlas, count, points,
                                                                          radius, numbers);
}

static const volley_atlas *atlas_for(volley_kind kind) {
    if (kind != VOLLEY_INSTANCE) {
        return NULL;
    }
    return input_atlas != NULL ? input_atlas : sample_atlas();
}

volley_shape take_shape(input *from, volley_kind kind, unsigned with) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = kind;
    shape.atlas = atlas_for(kind);
    const unsigned wild = take_below(from, 16);
    const volley_rotation rotation = volley_degrees(15 * take_float(from));
    EACH_FIELD(which) {
        if (!uses(kind, which) || (flag_for(which) & ~with) != 0) {
            continue;
        }
        if (!is_float(which)) {
            const unsigned limit = which->role == FILTER ? 8 : 16;
            set_field_bits(&shape, which, wild == 15 ? take_bits(from) : take_below(from, limit));
            continue;
        }
        float value = take_float(from);
        if ((which->role == SIZE || which->role == MARGIN) && wild != 15) {
            value = (is_radius(which) ? fabsf(value) : value) / 4;
        }
        if (is_turn(which) && wild != 15) {
            value /= 16; /* whole revolutions in a step are slow to sweep */
        }
        memcpy((char *)&shape + which->in_shape, &value, sizeof value);
    }
    if (wild != 15) {
        const float scale = wild > 9 ? take_float(from) : 1;
        const float length = wild == 14 ? 1.00048F : scale;
        shape.cos = rotation.cos * length;
        shape.sin = rotation.sin * length;
    }
    return shape;
}

static void lay_column(owned_batch *owned, const field *which, unsigned style,
                       const volley_shape *shapes) {
    static const size_t strides[] = {0, 0, 0, 0, 4, 8, 68, VOLLEY_SHARED};
    const size_t stride = strides[style % 8];
    const size_t offset = style / 8 % 16;
    const size_t rows = stride == VOLLEY_SHARED && owned->batch.count > 0 ? 1 : owned->batch.count;
    const size_t step = stride == 0 || stride == VOLLEY_SHARED ? 1 : stride / 4;
    if (rows == 0 || style == 255) {
        return;
    }
    uint32_t *block = malloc((offset + (rows - 1) * step + 1) * sizeof *block);
    assert(block != NULL);
    for (size_t row = 0; row < rows; row++) {
        block[offset + row * step] = field_bits(&shapes[row], which);
    }
    owned->blocks[which - fields] = block;
    set_column(&owned->batch, which, block + offset, style == 254 ? 6 : stride);
}

owned_batch take_batch(input *from, size_t rows) {
    owned_batch owned = {.batch = {.kind = take_kind(from), .count = rows}};
    const unsigned with = flag_set(take_below(from, FLAG_SETS));
    const unsigned form = take_below(from, 256);
    owned.batch.atlas = form == 254 ? NULL : atlas_for(owned.batch.kind);
    /* Rows that are strung out are seldom hit, which takes a scan down other paths. */
    const float spacing = form / 2 % 2 ? take_float(from) : 0;
    unsigned styles[FIELD_COUNT];
    EACH_FIELD(which) { styles[which - fields] = take_below(from, 256) * (form % 2); }
    volley_shape *shapes = malloc((rows + 1) * sizeof *shapes);
    assert(shapes != NULL);
    for (size_t row = 0; row < rows; row++) {
        shapes[row] = take_shape(from, owned.batch.kind, with);
        if (spacing != 0) {
            shapes[row].x += spacing * (float)row;
            shapes[row].end_x += spacing * (float)row;
        }
    }
    EACH_FIELD(which) {
        if ((flag_for(which) & ~with) == 0) {
            lay_column(&owned, which, styles[which - fields], shapes);
        }
    }
    free(shapes);
    owned.batch.count += form == 255 ? (size_t)VOLLEY_MAX_ROWS + 1 : 0;
    return owned;
}

void free_batch(owned_batch *owned) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        free(owned->blocks[i]);
    }
}
