/* Batches and stores whose rows each have a kind: what they refuse, and which rows are invalid. */
#include <criterion/criterion.h>
#include <volley.h>

static uint64_t hits_of(volley_shape query, const volley_batch *batch) {
    uint64_t bits = 0;
    cr_assert_eq(volley_overlap_bits(&query, batch, &bits), VOLLEY_OK);
    return bits;
}

Test(kinds, an_array_of_shapes_reads_each_as_its_own_kind) {
    volley_shape shapes[] = {volley_capsule(50, 50, 60, 50, 1), volley_circle(20, 20, 1),
                             volley_aabb(40, 0, 5, 5)};
    const volley_batch batch = volley_shapes(3, shapes, 0);
    cr_assert_eq(hits_of(volley_circle(10, 10, 1), &batch), 0);
    cr_assert_eq(hits_of(volley_circle(44, 4, 0), &batch), 4);
    shapes[0] = volley_ellipse(44, 0, 1, 5, volley_degrees(0));
    cr_assert_eq(hits_of(volley_circle(44, 4, 0), &batch), 5);
}

Test(kinds, a_row_is_invalid_if_its_kind_is_unknown_or_lacks_a_column) {
    const float zeros[6] = {0}, ones[] = {1, 1, 1, 1, 1, 1};
    const uint32_t kinds[] = {VOLLEY_CIRCLE, VOLLEY_AABB, 0, VOLLEY_INSTANCE, 99, UINT32_MAX};
    volley_batch batch = volley_circles(6, zeros, zeros, ones);
    batch.kinds.data = kinds;
    for (size_t i = 0; volley_backend_name(i) != NULL; i++) {
        cr_assert_eq(volley_use_backend(volley_backend_name(i)), VOLLEY_OK);
        cr_assert_eq(hits_of(volley_circle(0, 0, 1), &batch), 1);
        for (uint32_t row = 1; row < 6; row++) {
            const volley_batch rest = volley_slice(&batch, row, 6);
            uint32_t named = VOLLEY_NO_ROW;
            cr_assert(volley_check(&rest, &named) != VOLLEY_OK && named == 0, "row %u", row);
            volley_manifold found;
            cr_assert_eq(volley_manifolds(&batch, NULL, &(volley_pair){0, row}, 1, &found),
                         VOLLEY_OK);
            cr_assert_eq(found.count, 0);
        }
    }
    batch.half_width.data = batch.half_height.data = ones;
    cr_assert_eq(hits_of(volley_circle(0, 0, 1), &batch), 3);
}

Test(kinds, instances_of_two_atlases_in_one_array_are_refused) {
    volley_atlas *atlases[] = {volley_atlas_create(NULL), volley_atlas_create(NULL)};
    const volley_shape disc = volley_circle(0, 0, 1);
    volley_shape shapes[] = {disc, disc, disc};
    for (size_t i = 0; i < 2; i++) {
        uint32_t geometry = 0;
        cr_assert_eq(volley_atlas_add(atlases[i], &disc, &geometry), VOLLEY_OK);
        shapes[i + 1] = volley_instance(atlases[i], geometry, 0, 0, volley_degrees(0));
    }
    const volley_batch of_one = volley_shapes(2, shapes, 0), of_both = volley_shapes(3, shapes, 0);
    cr_assert_eq(hits_of(disc, &of_one), 3);
    uint64_t bits = 0;
    cr_assert_eq(volley_overlap_bits(&disc, &of_both, &bits), VOLLEY_BAD_ARGUMENT);
    volley_atlas_destroy(atlases[0]);
    volley_atlas_destroy(atlases[1]);
}

Test(kinds, a_store_with_kinds_keeps_each_row_through_growth_and_removal) {
    enum { ROWS = 300 };
    volley_store *store = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_KINDS, NULL);
    volley_shape shapes[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
        const float x = (float)row;
        const volley_shape choices[] = {volley_circle(x, 0, 1),
                                        volley_aabb(x, 0, 1, 2),
                                        volley_capsule(x, 0, x, 3, 1),
                                        volley_obb(x, 0, 1, 2, volley_degrees(30)),
                                        volley_taper(x, 0, x, 3, 1, 0.5F),
                                        volley_ellipse(x, 0, 1, 2, volley_degrees(60))};
        shapes[row] = choices[row % 6];
        cr_assert_eq(volley_store_add(store, &shapes[row], row), VOLLEY_OK);
    }
    cr_assert_eq(volley_store_remove(store, 7), VOLLEY_OK);
    cr_assert_eq(store->count, ROWS - 1);
    const volley_batch batch = volley_store_batch(store);
    for (size_t row = 0; row < store->count; row++) {
        const volley_shape held = volley_row(&batch, row);
        cr_assert_arr_eq(&held, &shapes[store->id[row]], sizeof held, "row %zu", row);
    }
    cr_assert_eq(volley_store_resize(store, ROWS), VOLLEY_OK);
    cr_assert_eq(store->kinds[ROWS - 1], VOLLEY_CIRCLE);
    volley_store_destroy(store);

    store = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    cr_assert(store->kinds == NULL && volley_store_add(store, &shapes[1], 0) != VOLLEY_OK);
    volley_store_destroy(store);
}
