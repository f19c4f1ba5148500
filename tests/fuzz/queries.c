/* Fuzzes every query with any bits, counts, strides and capacities. */
#undef NDEBUG
#include "agreement.h"
#include "input.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ANGLES = 40, GEOMETRIES = 14 };

/* Mostly few, for speed; sometimes past a word of 64, or enough for a scan to prefilter them first.
 */
static size_t take_count(input *from) {
    const unsigned choice = take_below(from, 256);
    if (choice >= 244) {
        return 250 + 31 * (choice - 244);
    }
    return choice < 224 ? choice % 20 : 7 * (choice - 223);
}

static volley_pair *take_pairs(input *from, size_t count, size_t rows_a, size_t rows_b) {
    volley_pair *pairs = count == 0 ? NULL : malloc(count * sizeof *pairs);
    const size_t overreach = take_below(from, 16) == 15;
    for (size_t i = 0; pairs != NULL && i < count; i++) {
        pairs[i].a = (uint32_t)(take_below(from, 256) * (rows_a + overreach) / 256);
        pairs[i].b = (uint32_t)(take_below(from, 256) * (rows_b + overreach) / 256);
    }
    return pairs;
}

static void try_rotations(input *from) {
    float angles[MOST_ANGLES];
    float cosines[MOST_ANGLES];
    float sines[MOST_ANGLES];
    const bool degrees = take_below(from, 2);
    const size_t count = take_below(from, MOST_ANGLES + 1);
    for (size_t i = 0; i < count; i++) {
        cosines[i] = angles[i] = take_float(from);
    }
    assert((degrees ? volley_degrees_many : volley_radians_many)(count, cosines, cosines, sines) ==
           VOLLEY_OK);
    for (size_t i = 0; i < count; i++) {
        const volley_rotation expected =
            degrees ? volley_degrees(angles[i]) : volley_radians(angles[i]);
        const volley_rotation found = {cosines[i], sines[i]};
        const float length = found.cos * found.cos + found.sin * found.sin;
        assert(memcmp(&found, &expected, sizeof found) == 0);
        assert(fabsf(angles[i]) <= 0x1p30F ? fabsf(length - 1) < 1e-6F : isnan(length));
        const volley_rotation both = volley_compose(found, (volley_rotation){angles[i], angles[0]});
        assert(isfinite(length) && isfinite(angles[i]) && isfinite(angles[0])
                   ? fabsf(hypotf(both.cos, both.sin) - 1) < 1e-6F
                   : isnan(both.cos) && isnan(both.sin));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input from = {data, size, 0};
    if (!use_backend_number(take_below(&from, 4))) {
        use_backend_number(0);
    }
    const unsigned form = take_below(&from, 8);
    const size_t rows_a = take_count(&from);
    const bool alone = form == 7 && rows_a < 300;
    const size_t rows_b = alone || (form < 3 && rows_a < 100) ? rows_a : take_below(&from, 20);
    arguments given = {.pair_count = take_count(&from)};
    given.capacity = take_count(&from);
    given.parts = take_below(&from, 6);
    given.part = take_below(&from, 3);
    given.options = take_below(&from, 17) &
                    (take_below(&from, 2) ? ~0U : VOLLEY_BARE_ROWS | VOLLEY_SKIP_OWN_ROW);
    given.first = take_below(&from, 3);
    given.k = take_below(&from, 8) == 0 ? take_below(&from, 80) : 1 + take_below(&from, 3);
    given.max_distance = take_below(&from, 2) ? take_float(&from) : INFINITY;
    if (take_below(&from, 2)) {
        given.how.up_x = take_float(&from);
        given.how.up_y = take_float(&from);
        given.how.step = given.how.snap = fabsf(take_float(&from));
    }
    given.how.bounce = take_below(&from, 4) == 0 ? 1 : 0;
    given.how.one_way = take_below(&from, 4);
    volley_atlas *atlas = volley_atlas_create(NULL);
    input_atlas = atlas;
    for (size_t i = 0; i < GEOMETRIES; i++) {
        uint32_t numbers[MOST_POINTS];
        take_geometry(&from, atlas, numbers);
    }
    const volley_kind kind = take_kind(&from);
    const volley_shape shape = take_shape(&from, kind, flag_set(take_below(&from, FLAG_SETS)));
    owned_batch a = take_batch(&from, rows_a);
    owned_batch b = take_batch(&from, alone ? 0 : rows_b);
    volley_pair *pairs = take_pairs(&from, given.pair_count, rows_a, rows_b);

    /* A refused build leaves an empty index, which is queried all the same. */
    volley_index *index_a = volley_index_create(NULL);
    volley_index *index_b = volley_index_create(NULL);
    volley_index_build(index_a, &a.batch, NULL);
    volley_index_build(index_b, &b.batch, NULL);
    given.shape = &shape;
    given.a = &a.batch;
    given.b = alone ? NULL : &b.batch;
    given.index_a = index_a;
    given.index_b = alone ? NULL : index_b;
    given.pairs = pairs;

    require_backends_agree(&given);
    require_index_equals_scan(&given);
    require_one_predicate(&given);
    try_rotations(&from);

    volley_index_destroy(index_a);
    volley_index_destroy(index_b);
    volley_atlas_destroy(atlas);
    free_batch(&a);
    free_batch(&b);
    free(pairs);
    return 0;
}
