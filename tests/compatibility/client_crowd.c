/* A user's program, written against release 0.3: particles in a world that wraps, and culling.
 * Every later release must compile and pass it. */
#undef NDEBUG
#include <volley.h>

#include <assert.h>

int main(void) {
    volley_store *const store = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    const volley_shape rows[] = {volley_circle(50, 0, 1), volley_circle(0.5F, 0, 1),
                                 volley_circle(99, 0, 1)};
    for (size_t i = 0; i < 3; i++) {
        assert(volley_store_add(store, &rows[i], i) == VOLLEY_OK);
    }
    volley_crowd *const crowd =
        volley_crowd_create(VOLLEY_WITH_SEPARATIONS | VOLLEY_WITH_NEIGHBORS, 100, 0, NULL);
    const volley_batch batch = volley_store_batch(store);
    assert(volley_crowd_update(crowd, &batch, NULL) == VOLLEY_OK && crowd->count == 1);
    assert(crowd->pairs[0].a == 1 && crowd->pairs[0].b == 2);
    assert(crowd->separations[0].distance == -0.5F && crowd->separations[0].normal_x == -1);
    const volley_span span = crowd->spans[2];
    assert(crowd->spans[0].count == 0 && span.count == 1 && crowd->neighbors[span.first] == 1);
    assert(volley_store_reorder(store, crowd->order, store->count) == VOLLEY_OK);
    volley_crowd_destroy(crowd);

    const uint64_t last = store->id[2], keep = 6;
    assert(volley_store_cull(store, &keep) == VOLLEY_OK && store->count == 2 &&
           store->id[0] == last);
    volley_store_destroy(store);
    return 0;
}
