/* Copies rows into guarded columns. */
#include "layout.h"

#include "fields.h"
#include "geometries.h"
#include "platform.h"

#include <string.h>

static bool all_equal(const side *rows, const field *which, uint32_t bits) {
    size_t row = 0;
    while (row < rows->count && field_bits(&rows->rows[row], which) == bits) {
        row++;
    }
    return row == rows->count;
}

static size_t choose_stride(const side *rows, const field *which, layout style, dice *random) {
    switch (style == MIXED ? (layout)below(random, STRUCTS) : style) {
    case STRIDE_4:
        return 4;
    case STRIDED:
        return 8 + 4 * below(random, 8);
    case SHARED:
        return all_equal(rows, which, field_bits(rows->rows, which)) ? VOLLEY_SHARED : 0;
    default:
        return 0;
    }
}

static const void *copy_column(const side *rows, const field *which, size_t stride, dice *random) {
    const size_t count = stride == VOLLEY_SHARED ? 1 : rows->count;
    const size_t step = stride == VOLLEY_SHARED || stride == 0 ? 1 : stride / 4;
    const size_t size = ((count - 1) * step + 1) * 4;
    uint32_t *column = one_in(random, 4) ? after_guard(size) : before_guard(size);
    for (size_t row = 0; row < count; row++) {
        column[row * step] = field_bits(&rows->rows[row], which);
    }
    return column;
}

static void set_column(volley_batch *batch, const field *which, const void *data, size_t stride) {
    void *column = (char *)batch + which->in_batch;
    if (!is_float(which)) {
        *(volley_uints *)column = (volley_uints){data, stride};
    } else {
        *(volley_floats *)column = (volley_floats){data, stride};
    }
}

static bool any_row_uses(const side *rows, const field *which) {
    size_t row = 0;
    while (rows->kind == ANY_KIND && row + 1 < rows->count && !uses(rows->rows[row].kind, which)) {
        row++;
    }
    return uses(rows->kind == ANY_KIND ? rows->rows[row].kind : rows->kind, which);
}

volley_batch lay_out_as(const side *rows, layout style, dice *random) {
    volley_batch batch = {.kind = rows->kind, .count = rows->count};
    batch.atlas = rows->kind == VOLLEY_INSTANCE ? shared_atlas() : before_guard(0);
    if (rows->kind == ANY_KIND) {
        batch = (volley_batch){.kind = VOLLEY_AABB, .count = rows->count, .atlas = shared_atlas()};
    }
    if (rows->count == 0) {
        return batch;
    }
    if (style == STRUCTS) {
        const size_t size = rows->count * sizeof *rows->rows;
        return volley_shapes(rows->count, memcpy(before_guard(size), rows->rows, size),
                             sizeof *rows->rows);
    }
    if (rows->kind == ANY_KIND) {
        static const field kinds = {.in_shape = offsetof(volley_shape, kind)};
        const size_t stride = choose_stride(rows, &kinds, style, random);
        batch.kinds = (volley_uints){copy_column(rows, &kinds, stride, random), stride};
    }
    const bool lean = !one_in(random, 4);
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        if (!any_row_uses(rows, which)) {
            /* A column that the kind does not use must not be read. */
            set_column(&batch, which, lean || rows->kind == ANY_KIND ? NULL : before_guard(0), 0);
        } else if (!is_optional(which) || !all_equal(rows, which, which->neutral) ||
                   (!lean && !is_turn(which) && one_in(random, 2))) {
            const size_t stride = choose_stride(rows, which, style, random);
            set_column(&batch, which, copy_column(rows, which, stride, random), stride);
        }
    }
    return batch;
}

volley_batch lay_out(const side *rows, dice *random) {
    const layout style = one_in(random, 3) ? PLAIN : (layout)below(random, LAYOUT_COUNT);
    return lay_out_as(rows, style, random);
}

volley_batch lay_out_queries(const side *rows, dice *random) {
    volley_batch batch = lay_out(rows, random);
    if (batch.layer.stride == VOLLEY_SHARED && *batch.layer.data == 0) {
        batch.mask.data = NULL;
    }
    return batch;
}

volley_batch lay_out_vectors(const side *rows, dice *random) {
    volley_batch batch = lay_out_as(rows, one_in(random, 2) ? PLAIN : SHARED, random);
    float *vectors = before_guard(rows->count * sizeof(float[2]));
    for (size_t row = 0; row < rows->count; row++) {
        memcpy(&vectors[2 * row], &rows->rows[row].x, sizeof(float));
        memcpy(&vectors[2 * row + 1], &rows->rows[row].y, sizeof(float));
    }
    batch.x = (volley_floats){vectors, sizeof(float[2])};
    batch.y = (volley_floats){vectors + 1, sizeof(float[2])};
    return batch;
}

/* A column of floats or of integers, which have one layout. */
static volley_uints column_at(const volley_batch *batch, size_t offset) {
    volley_uints found;
    memcpy(&found, (const char *)batch + offset, sizeof found);
    return found;
}

volley_batch lay_out_packed(const side *rows, dice *random) {
    const volley_batch plain = lay_out_as(rows, PLAIN, random);
    size_t offsets[FIELD_COUNT + 1] = {offsetof(volley_batch, kinds)}, places[FIELD_COUNT + 1];
    size_t width = 0, used = 0;
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const size_t other = below(random, i + 2);
        offsets[i + 1] = offsets[other];
        offsets[other] = fields[i].in_batch;
    }
    for (size_t i = 0; i <= FIELD_COUNT && rows->count > 0; i++) {
        const uint32_t *const items = column_at(&plain, offsets[i]).data;
        bool is_used = offsets[i] == offsetof(volley_batch, kinds);
        for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
            is_used |= which->in_batch == offsets[i] && any_row_uses(rows, which);
        }
        if (items != NULL && is_used) {
            const bool repeats =
                used > 0 && same_bits(items, column_at(&plain, offsets[used - 1]).data,
                                      rows->count * sizeof *items);
            width += repeats ? 0 : 1 + (size_t)one_in(random, 4);
            places[used] = width - 1;
            offsets[used++] = offsets[i];
        }
    }
    volley_batch batch = plain;
    uint32_t *const structs = before_guard(rows->count * width * sizeof *structs);
    for (size_t i = 0; i < used; i++) {
        for (size_t row = 0; row < rows->count; row++) {
            structs[row * width + places[i]] = column_at(&plain, offsets[i]).data[row];
        }
        const volley_uints packed = {structs + places[i], width * sizeof *structs};
        memcpy((char *)&batch + offsets[i], &packed, sizeof packed);
    }
    return batch;
}
