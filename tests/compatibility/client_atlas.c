/* A user's program, written against release 0.2: it uses ellipses, tapers, instances and the atlas.
 * Every later release must compile and pass it. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>

static const float xs[] = {0, 10};
static const float zeros[] = {0, 0};
static const float ones[] = {1, 1};
static const float threes[] = {3, 3};

static uint32_t first_row_at(float x, float y, volley_batch batch) {
    const volley_shape point = volley_circle(x, y, 0);
    uint32_t row = 0;
    assert(volley_overlap_first(&point, &batch, &row) == VOLLEY_OK);
    return row;
}

static void use_curves(void) {
    const volley_rotation half_turn = volley_compose(volley_degrees(90), volley_degrees(90));
    assert(half_turn.cos == -1 && half_turn.sin == 0);
    const volley_shape ellipse = volley_ellipse(0, 0, 3, 1, half_turn);
    const volley_shape taper = volley_taper(5, 0, 9, 0, 2.5F, 1);
    assert(taper.end_radius == 1 && volley_test(&ellipse, &taper));

    const volley_batch ellipses = volley_ellipses(2, xs, zeros, threes, ones, ones, zeros);
    assert(first_row_at(12, 0.5F, ellipses) == 1);
    assert(first_row_at(12.5F, 0.9F, ellipses) == VOLLEY_NO_ROW);
    const volley_batch tapers = volley_tapers(2, xs, zeros, xs, threes, zeros, ones);
    assert(first_row_at(10.9F, 3, volley_slice(&tapers, 1, 1)) == 0);
    assert(volley_row(&tapers, 1).end_radius == 1);
}

static void use_a_store(const volley_shape *instance) {
    volley_store *const store = volley_store_create(VOLLEY_INSTANCE, 0, NULL);
    assert(store != NULL && store->atlas == NULL && store->end_radius == NULL);
    assert(volley_store_add(store, instance, 7) == VOLLEY_OK);
    assert(store->atlas == instance->atlas && store->geometry[0] == instance->geometry);
    assert(first_row_at(instance->x, instance->y, volley_store_batch(store)) == 0);
    volley_store_destroy(store);
}

static void use_an_atlas(void) {
    static const float triangle[] = {-1, -1, 1, -1, 0, 2};
    const volley_shape circle = volley_circle(0, 0, 1);
    volley_atlas *const atlas = volley_atlas_create(NULL);
    uint32_t geometries[5];
    assert(volley_atlas_add(atlas, &circle, &geometries[0]) == VOLLEY_OK);
    assert(volley_atlas_add_polygon(atlas, 3, triangle, 0, &geometries[1]) == VOLLEY_OK);
    assert(volley_atlas_add_hull(atlas, 3, triangle, 1, &geometries[2]) == VOLLEY_OK);
    assert(volley_atlas_add_chain(atlas, 3, triangle, false, &geometries[3]) == VOLLEY_OK);
    assert(geometries[0] == 1 && geometries[4] == 5);
    float corners[2 * VOLLEY_MAX_CORNERS];
    assert(volley_atlas_corners(atlas, geometries[1], corners) == 3);

    const volley_batch world = volley_instances(2, atlas, geometries, xs, zeros, threes, zeros);
    assert(first_row_at(10, 5.5F, world) == 1);
    const volley_shape row = volley_row(&world, 1);
    assert(row.atlas == atlas && row.geometry == geometries[1]);
    const volley_shape instance = volley_instance(atlas, geometries[1], 4, 5, volley_degrees(30));
    assert(first_row_at(4, 5, volley_one(&instance)) == 0);
    use_a_store(&instance);

    uint32_t bad_row = 0;
    assert(volley_atlas_remove(atlas, geometries[1]) == VOLLEY_OK);
    assert(volley_check(&world, &bad_row) == VOLLEY_BAD_GEOMETRY && bad_row == 1);
    volley_atlas_destroy(atlas);
}

_Static_assert(VOLLEY_VERSION_MAJOR * 100 + VOLLEY_VERSION_MINOR >= 2 && VOLLEY_VERSION_PATCH >= 0,
               "the header tells its version");

int main(void) {
    use_curves();
    use_an_atlas();
    return 0;
}
