/* Release 0.1's queries on every pair of its kinds and on every backend, where the client has
 * mostly circles. Every row touches every other, so the answers are known. */
#undef NDEBUG
#include "guards.h"

#include <assert.h>

enum { MOST_ROWS = 600, LAST_KIND = VOLLEY_CAPSULE };

static volley_pair listed[MOST_ROWS];
static volley_pair found_pairs[MOST_ROWS];
static uint32_t found_rows[MOST_ROWS];
static volley_impact impacts[MOST_ROWS];

static void use_overlaps(const volley_shape *shape, const volley_batch *batch) {
    const volley_batch one = volley_one(shape);
    volley_rows rows = {found_rows, batch->count, 0};
    volley_pairs pairs = {.items = found_pairs, .capacity = batch->count};
    uint64_t bits[VOLLEY_WORDS(MOST_ROWS)];
    uint32_t row = 0;
    assert(volley_check(batch, &row) == VOLLEY_OK);
    assert(volley_overlap(shape, batch, &rows) == VOLLEY_OK && rows.count == batch->count);
    assert(volley_overlap_bits(shape, batch, bits) == VOLLEY_OK && (bits[0] & 7) == 7);
    assert(volley_overlap_first(shape, batch, &row) == VOLLEY_OK && row == 0);
    assert(volley_overlap_rowwise(batch, batch, bits) == VOLLEY_OK && (bits[0] & 7) == 7);
    assert(volley_overlap_listed(&one, batch, listed, batch->count, &pairs) == VOLLEY_OK);
    assert(pairs.count == batch->count);
    assert(volley_overlap_pairs(&one, batch, &pairs) == VOLLEY_OK && pairs.count == batch->count);
    assert(volley_overlap_pairs(batch, &one, &pairs) == VOLLEY_OK && pairs.count == batch->count);
}

static void use_contacts(const volley_shape *shape, const volley_batch *batch) {
    static volley_separation separations[MOST_ROWS];
    static volley_manifold manifolds[MOST_ROWS];
    const volley_batch one = volley_one(shape);
    const size_t last = batch->count - 1;
    assert(volley_separations(&one, batch, listed, batch->count, separations) == VOLLEY_OK);
    assert(volley_manifolds(&one, batch, listed, batch->count, manifolds) == VOLLEY_OK);
    assert(volley_impacts(&one, batch, listed, batch->count, impacts) == VOLLEY_OK);
    assert(separations[last].distance < 0 && manifolds[last].count > 0);
    assert(impacts[last].row == last);
    volley_neighbor neighbor;
    assert(volley_nearest(shape, batch, 1, &neighbor) == VOLLEY_OK && neighbor.row == 0);
    assert(volley_cast(shape, batch, 0, impacts) == VOLLEY_OK && impacts[0].row == 0);
}

static void use_indexes(const volley_shape *shape, const volley_batch *batch) {
    const volley_batch one = volley_one(shape);
    volley_index *many = volley_index_create(NULL);
    volley_index *single = volley_index_create(NULL);
    assert(volley_index_build(many, batch, NULL) == VOLLEY_OK);
    assert(volley_index_build(single, &one, NULL) == VOLLEY_OK);
    volley_rows rows = {found_rows, batch->count, 0};
    volley_pairs pairs = {.items = found_pairs, .capacity = batch->count};
    volley_neighbor neighbor;
    assert(volley_index_overlap(many, shape, &rows) == VOLLEY_OK && rows.count == batch->count);
    assert(volley_index_pairs(single, many, &pairs) == VOLLEY_OK && pairs.count == batch->count);
    assert(volley_index_nearest(many, shape, 1, &neighbor) == VOLLEY_OK && neighbor.row == 0);
    assert(volley_index_cast(single, batch, 0, impacts) == VOLLEY_OK);
    assert(impacts[batch->count - 1].row == 0);
    volley_index_destroy(many);
    volley_index_destroy(single);
}

static volley_shape shape_of(volley_kind kind, unsigned with) {
    volley_shape shape = volley_obb(0, 0, 1, 2, volley_degrees(30));
    shape.kind = kind;
    shape.radius = shape.end_x = 1;
    shape.move_x = shape.margin = with != 0 ? 0.5F : 0;
    return shape;
}

static void use_kinds(volley_kind shape_kind, volley_kind row_kind, unsigned with, size_t count) {
    const volley_shape shape = shape_of(shape_kind, with);
    const volley_shape row = shape_of(row_kind, with);
    assert(volley_test(&shape, &row));
    volley_store *store = volley_store_create(row_kind, with, NULL);
    for (size_t i = 0; i < count; i++) {
        assert(volley_store_add(store, &row, i) == VOLLEY_OK);
    }
    const volley_batch batch = volley_store_batch(store);
    use_overlaps(&shape, &batch);
    use_contacts(&shape, &batch);
    use_indexes(&shape, &batch);
    volley_store_destroy(store);
}

int main(void) {
    const unsigned everything = VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER;
    for (uint32_t row = 0; row < MOST_ROWS; row++) {
        listed[row].b = row;
    }
    for (size_t backend = 0; volley_backend_name(backend) != NULL; backend++) {
        assert(volley_use_backend(volley_backend_name(backend)) == VOLLEY_OK);
        for (unsigned kinds = 0; kinds < LAST_KIND * LAST_KIND; kinds++) {
            const volley_kind shape_kind = (volley_kind)(1 + kinds / LAST_KIND);
            const volley_kind row_kind = (volley_kind)(1 + kinds % LAST_KIND);
            for (unsigned with = 0; with <= everything; with += everything) {
                use_kinds(shape_kind, row_kind, with, 3);
                use_kinds(shape_kind, row_kind, with, MOST_ROWS);
            }
        }
    }
    return 0;
}
